"""What is chosen for a figure rests on what its side knows."""

import pytest

from hexbattle.battle.fight.engagement import foes_by_distance, retreat_hex, situation
from hexbattle.battle.fight.placing import facing_foes
from hexbattle.battle.moving import advance, movement
from hexbattle.battle.players.knowledge import known_foes, sought_foes
from hexbattle.hexes import Hex
from hexbattle.messages import Problem
from tests.support.battles import figure
from tests.support.secrets import BEYOND, joined, lurker, two_rooms, with_door, with_map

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
@pytest.mark.parametrize("place", [Hex(5, 7), Hex(6, 7), Hex(9, 7), Hex(3, 7)])
def test_a_hidden_figure_sways_no_choice(fog, side, place):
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
    assert choices(joined(plain, lurker(place, hidden=True).but(side=side))) == choices(plain)


def test_a_walk_stops_short_of_a_foe_that_it_comes_upon():
    fight = two_rooms(walls=[{"from": [8.2, 0], "to": [8.2, 6.5]}])
    (_, path), *_ = movement.move(fight, "Hero", Hex(7, 5)).paths
    met = joined(fight, lurker(path[-2]))
    assert known_foes(met, met.figure("Hero")) == []
    assert movement.move(met, "Hero", Hex(7, 5)).paths == (("Hero", path[:-2]),)
