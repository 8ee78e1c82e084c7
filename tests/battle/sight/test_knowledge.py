"""What is chosen for a figure rests on what its side knows."""

import pytest

from hexbattle.battle.fight.engagement import foes_by_distance, retreat_hex, situation
from hexbattle.battle.fight.placing import facing_foes, place
from hexbattle.battle.moving import advance, movement
from hexbattle.battle.sight.knowledge import known_foes, sought_foes
from hexbattle.hexes import Hex
from hexbattle.messages import Problem
from tests.support.battles import figure
from tests.support.secrets import BEYOND, HERO, joined, lurker, two_rooms, with_door, with_map

ORC = figure("Orc", [8, 7], "foes")


def names(figures):
    return [one.name for one in figures]


def test_a_side_knows_what_any_of_it_sees():
    fight = joined(two_rooms(), lurker(BEYOND))
    hero, foe = fight.figure("Hero"), fight.figure("lurker")
    assert known_foes(fight, hero) == known_foes(fight, foe) == []
    for clear in (with_door(fight, open=True), with_map(fight, fog=False)):
        assert (known_foes(clear, hero), known_foes(clear, foe)) == ([foe], [hero])
    assert known_foes(joined(two_rooms(ORC), foe), foe) == [hero]


def test_only_the_gms_sides_search_for_a_foe_that_they_do_not_know_of():
    fight = joined(two_rooms(), lurker(BEYOND))
    assert names(sought_foes(fight, fight.figure("lurker"))) == ["Hero"]
    with pytest.raises(Problem, match="No foe is in sight"):
        advance.checked_plan(fight, advance.Order(["Hero"]))


def test_a_hidden_scout_knows_what_it_sees_and_keeps_it_to_itself():
    fight = joined(two_rooms(figure("Scout", [11, 7], hidden=True)), lurker(BEYOND))
    assert names(known_foes(fight, fight.figure("Scout"))) == ["Lurker"]
    assert known_foes(fight, fight.figure("Hero")) == []


@pytest.mark.parametrize("fog", [True, False])
@pytest.mark.parametrize("side", ["foes", "party"])
@pytest.mark.parametrize("spot", [Hex(5, 7), Hex(6, 7), Hex(9, 7), Hex(3, 7)])
def test_a_hidden_figure_sways_no_choice(fog, side, spot):
    def choices(fight):
        hero, orc = fight.figure("Hero"), fight.figure("Orc")
        return [
            (
                names(foes_by_distance(fight, one)),
                situation(fight, one, other),
                retreat_hex(fight, one, other),
                advance.plan(fight, advance.Order([one.id])).walks,
                movement.move(fight, one.id, Hex(6, 7), force=True).paths,
                facing_foes(fight, one.but(id="new", hex=Hex(5, 5))).facing,
            )
            for one, other in ((hero, orc), (orc, hero))
        ]

    plain = two_rooms(ORC, fog=fog, rules={"tactical": True})
    assert choices(joined(plain, lurker(spot, hidden=True).but(side=side))) == choices(plain)


def test_a_walk_stops_short_of_a_foe_that_it_comes_upon():
    fight = two_rooms(walls=[{"from": [8.2, 0], "to": [8.2, 6.5]}])
    (_, path), *_ = movement.move(fight, "Hero", Hex(7, 5)).paths
    met = joined(fight, lurker(path[-2]))
    assert known_foes(met, met.figure("Hero")) == []
    assert movement.move(met, "Hero", Hex(7, 5)).paths == (("Hero", path[:-2]),)


def test_a_namesake_placed_out_of_sight_renames_nobody_in_sight():
    plain = two_rooms(ORC)
    for newcomer in (lurker(BEYOND, name="Orc"), lurker(HERO.neighbor(0), name="Orc", hidden=True)):
        assert names(place(plain, [newcomer]).battle.figures) == ["Hero", "Orc", "Orc 2"]


def test_a_namesake_out_of_sight_gives_up_its_number_to_one_placed_in_sight():
    newcomer = lurker(HERO.neighbor(0), name="Orc")
    alone = joined(two_rooms(), lurker(BEYOND, name="Orc"))
    assert names(place(alone, [newcomer]).battle.figures) == ["Orc 2", "Hero", "Orc"]
    second = joined(two_rooms(ORC), lurker(BEYOND, name="Orc 2"))
    assert names(place(second, [newcomer]).battle.figures) == ["Orc 3", "Hero", "Orc 1", "Orc 2"]
    pair = place(alone, [newcomer, newcomer]).battle
    assert names(pair.figures) == ["Orc 3", "Hero", "Orc 1", "Orc 2"]


def test_namesakes_that_are_all_out_of_sight_are_numbered_as_usual():
    fight = place(joined(two_rooms(), lurker(BEYOND, name="Orc")), [lurker(BEYOND, name="Orc")]).battle
    assert names(fight.figures) == ["Orc 1", "Hero", "Orc 2"]
