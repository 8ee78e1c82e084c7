"""Neither the turn order nor a sheet's list of weapons is reshuffled by the fight."""

import pytest

from hexbattle.battle.fight import ending, readying, rulings
from tests.support.battles import AXE, KNIFE, SWORD, battle, duel, figure, twin, weapon


def names(fight):
    return [f.name for f in fight.order()]


def weapons(fight, who="A"):
    return [w.name for w in fight.figure(who).character.weapons]


def dropping(fight, who, *wanted):
    for name in wanted:
        held = next(w for w in fight.figure(who).character.weapons if w.name == name)
        fight = readying.drop(fight, who, held).battle
    return fight


@pytest.mark.parametrize("edition", ["3e", "4e"])
def test_a_bad_wound_leaves_equal_bandits_in_their_order(edition):
    fight = battle(*(figure(name, [n, 2]) for n, name in enumerate("ABC")), rules={"edition": edition})
    wounded = fight.with_figures(fight.figure("A").but(lost=11))
    assert names(wounded) == ["A", "B", "C"]


def test_dropping_a_heavy_weapon_does_not_win_a_tie():
    fight = duel(twin(weapon("Maul", "sw+4 cr", weight=20)), twin())
    assert names(fight) == names(dropping(fight, "A", "Maul")) == ["B", "A"]


def test_in_fourth_edition_load_breaks_no_tie():
    fight = duel(twin(gear_weight=60), twin())
    assert names(fight) == ["B", "A"]
    assert names(rulings.set_rules(fight, fight.rules.but(edition="4e")).battle) == ["A", "B"]


@pytest.mark.parametrize("lost", [["Broadsword"], ["Broadsword", "Large knife"], ["Axe", "Broadsword"]])
def test_weapons_that_are_picked_up_go_back_to_their_places(lost):
    fight = dropping(duel(twin(SWORD, KNIFE, AXE)), "A", *lost)
    assert weapons(ending.gather_weapons(fight).battle) == ["Broadsword", "Large knife", "Axe"]


def test_a_foes_weapon_does_not_take_the_place_of_a_lost_one():
    fight = dropping(dropping(duel(twin(SWORD, KNIFE), twin(AXE)), "A", "Broadsword"), "B", "Axe")
    fight = ending.hand_over(fight, fight.dropped[1], "A").battle
    assert weapons(ending.gather_weapons(fight).battle) == ["Broadsword", "Large knife", "Axe"]
