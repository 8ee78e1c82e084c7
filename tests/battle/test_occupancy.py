from hexbattle.battle.fight.engagement import situation
from hexbattle.battle.occupancy import distance, distance_to, nearest_hexes, occupancy
from hexbattle.hexes import Hex
from tests.support.battles import battle, duel, figure


def test_a_body_takes_its_hex_but_is_not_in_the_way_and_the_fled_are_nowhere():
    crowd = battle(
        figure("Up", [2, 6]),
        figure("Body", [2, 6], dead=True),
        figure("Sleeper", [3, 6], unconscious=True),
        figure("Gone", [4, 6], status="fled"),
    )
    found = occupancy(crowd.figures)
    assert [one.name for one in found.at(Hex(2, 6))] == ["Up", "Body"]
    assert [one.name for one in found.up_at(Hex(2, 6))] == ["Up"]
    assert found.at(Hex(4, 6)) == []
    assert found.taken == {Hex(2, 6), Hex(3, 6)}


def test_it_is_worked_out_once_for_the_same_figures():
    fight = duel()
    assert occupancy(fight.but(round=2).figures) is occupancy(fight.figures)
    moved = fight.with_figures(fight.figure("A").but(hex=Hex(9, 6)))
    assert Hex(2, 6) not in occupancy(moved.figures).taken


def test_everything_follows_the_hexes_that_a_figure_covers():
    fight = duel(b={"footprint": 7}, yards=4)
    a, b = fight.figures
    assert nearest_hexes(a, b) == (Hex(2, 6), Hex(5, 6))
    assert distance(a, b) == distance(b, a) == distance_to(b, a.hex) == situation(fight, a, b).yards == 3
    assert fight.at(Hex(7, 6)) == [b]
