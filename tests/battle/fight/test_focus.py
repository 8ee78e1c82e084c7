"""How long an Aim, an Evaluate and a Feint last, and who can take them."""

import pytest

from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.actions.bodily import Slam
from hexbattle.battle.actions.focus import Aim, Evaluate, Feint
from hexbattle.battle.actions.maneuvers import Wait
from hexbattle.battle.fight import rulings
from hexbattle.rules.fighter import Effect
from tests.support.battles import BOW, duel, twin
from tests.support.fights import after_turns, dice, do, fight, judged

AIMING = {"aim": {"target": "A", "amount": 1}}


def prepared(action):
    """At the start of the other's turn."""
    return after_turns(do(duel(edition="4e"), action, contest=10, resist=15))


def profit(state):
    blow = judged(state)
    return blow.skill.modifiers.get("evaluate", 0) - blow.tries[0].score.modifiers.get("feint", 0)


@pytest.mark.parametrize(("action", "gain"), [(Evaluate("A", "B"), 1), (Feint("A", "B"), 4)])
def test_a_wait_keeps_it_for_the_blow_out_of_turn_and_no_longer(action, gain):
    waiting = after_turns(do(after_turns(prepared(action)), Wait("A")))
    assert (waiting.turn, profit(waiting)) == ("B", gain)
    assert profit(after_turns(waiting)) == 0
    assert profit(after_turns(fight(waiting, {"defense": 5}).battle)) == 0


@pytest.mark.parametrize("action", [Evaluate("A", "B"), Feint("A", "B")])
def test_it_does_not_outlast_a_turn_that_is_skipped(action):
    out = after_turns(rulings.set_flag(prepared(action), ["A"], "unconscious", True, dice()).battle)
    awake = after_turns(rulings.set_flag(out, ["A"], "unconscious", False, dice()).battle)
    assert (awake.turn, profit(awake)) == ("A", 0)


def test_being_bowled_over_spoils_an_aim():
    archer = do(duel(b=twin(BOW), b_state=AIMING), Slam("A", "B"), contest=9, resist=10).figure("B")
    assert (archer.posture, archer.aim) == ("lying", None)


@pytest.mark.parametrize(("traits", "effects"), [(["blind"], []), ([], [{"kind": "blinded"}])])
def test_the_blind_neither_aim_nor_evaluate(traits, effects):
    state = duel(twin(BOW, skill=8, traits=traits), yards=3, a_state={"effects": effects}, edition="4e")
    assert "is blind" in str(Aim("A", "B").why_not(state))
    assert "is blind" in str(Evaluate("A", "B").why_not(state))
    assert Attack("A", "B").preparation(state) is None


def test_being_blinded_spoils_an_aim():
    blinded = rulings.add_effect(duel(b=twin(BOW), b_state=AIMING), ["B"], Effect(kind="blinded"))
    assert blinded.battle.figure("B").aim is None
