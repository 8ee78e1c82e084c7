"""What the other figures keep of one that leaves the battle or changes sides."""

from hexbattle.battle.actions.cast import Cast
from hexbattle.battle.fight import roster
from hexbattle.battle.tactics.playing import play_turn
from hexbattle.hexes import Hex
from tests.support.battles import battle, figure
from tests.support.fights import after_turns, dice, do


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


def test_a_spell_begun_at_a_foe_is_not_finished_on_it_once_it_is_a_friend():
    on = after_turns(after_casting({"time": 2, "damage": "2d burn"}), 3)
    assert roster.set_side(on, ["C"], "party", dice()).battle.figure("A").casting.target == "B"
    on = roster.set_side(on, ["B"], "party", dice()).battle
    assert on.figure("A").casting.turns == 1
    assert play_turn(on, dice(skill=9)).change.battle.figure("B").lost == 0


def test_nobody_goes_to_look_for_a_foe_that_has_joined_its_side():
    seeker = figure("A", [3, 3], "foes", last_seen={"foe": "B", "hex": [3, 12]})
    start = battle(seeker, figure("B", [9, 3]), figure("C", [12, 3]))
    assert roster.set_side(start, ["C"], "foes", dice()).battle.figure("A").last_seen
    for who, side in (("B", "foes"), ("A", "party")):
        assert roster.set_side(start, [who], side, dice()).battle.figure("A").last_seen is None
