"""What the other figures keep of one that leaves the battle or changes sides."""

from hexbattle.battle.actions.cast import Cast
from hexbattle.battle.fight import roster
from hexbattle.hexes import Hex
from tests.support.battles import battle, figure
from tests.support.fights import dice, do


def after_casting(spell, target="B", place=None):
    mage = {"dx": 14, "fp": 30, "spells": [{"name": "S", "level": 14} | spell]}
    start = battle(
        figure("A", [2, 6], "party", mage), figure("B", [3, 6], "foes"), figure("C", [9, 9], "foes")
    )
    return do(start, Cast("A", target, place, "S"), skill=9)


def test_a_spell_on_a_figure_ends_when_that_figure_is_removed():
    on = after_casting({"duration": 9, "maintain": 1, "effect": {"dr": 2}})
    assert roster.remove(on, ["C"], dice()).battle.figure("A").spells_on
    assert roster.remove(on, ["B"], dice()).battle.figure("A").spells_on == ()


def test_a_spell_on_the_ground_outlasts_those_whom_it_caught():
    on = after_casting({"kind": "area", "duration": 9, "effect": "dazed"}, None, Hex(3, 6))
    assert on.figure("B").effects
    assert roster.remove(on, ["B"], dice()).battle.figure("A").spells_on


def test_the_log_tells_of_one_who_wakes_because_the_caster_is_removed():
    change = roster.remove(after_casting({"duration": 9, "effect": "unconscious"}), ["A"], dice())
    assert not change.battle.figure("B").unconscious
    assert ("B", "condition") in [(told.actor.id, told.headline.kind) for told in change.events]
