"""The FP that a fight costs, First Aid and rest."""

import pytest

from hexbattle.battle.actions.first_aid import FirstAid
from hexbattle.battle.fight import care, ending, health, rulings
from hexbattle.messages import Problem, Refusal
from hexbattle.rules import derived
from hexbattle.rules.dice import parse_dice
from hexbattle.rules.recovery import DAY
from hexbattle.text.events import details
from tests.support.battles import battle, figure
from tests.support.fights import dice, do

AID = FirstAid("A", "B")
COLLAPSED = {"fatigue": 12, "unconscious": True, "collapsed": True, "posture": "lying"}


def camp(medic=None, patient=None, round=1, edition="4e", tech_level=3, **state):
    return battle(
        figure("A", [2, 6], character=medic or {"skills": {"First Aid": 12}}),
        figure("B", [3, 6], character=patient or {"hp": 20}, **{"hp": 5} | state),
        rules={"edition": edition, "tech_level": tech_level},
        round=round,
    )


def vitals(on, who="B"):
    return on.hp(on.figure(who)), derived.fp(on.figure(who), on.rules), on.figure(who).unconscious


@pytest.mark.parametrize(
    ("tech_level", "most"), list(zip(range(13), (2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 7, 7, 7), strict=True))
)
def test_first_aid_heals_by_tech_level(tech_level, most):
    on = camp(tech_level=tech_level)
    assert vitals(do(on, AID, skill=10, healing=6))[0] == 5 + most
    assert vitals(do(on, AID, skill=4, healing=1))[0] == 5 + most
    assert vitals(do(on, AID, skill=10, healing=1))[0] == 5 + max(1, most - 5)


@pytest.mark.parametrize(
    ("skill", "result", "hp"), [(12, "success", 8), (13, "failure", 6), (17, "failure", 3)]
)
def test_a_failure_heals_1_and_a_critical_one_costs_2(skill, result, hp):
    outcome = AID.perform(camp(), dice(skill=skill, healing=6))
    assert (outcome.result, outcome.skill, vitals(outcome.change.battle)[0]) == (result, 12, hp)


def test_the_log_shows_why_a_5_heals_2():
    (told,) = AID.perform(camp(), dice(skill=10, healing=5)).change.events
    assert any(line.endswith("1d-3 rolls 2") for line in details(told))


def test_first_aid_defaults_to_iq_less_4_and_stops_at_full_hp():
    outcome = AID.perform(camp(medic={"iq": 13}, hp=19), dice(skill=9, healing=6))
    assert (outcome.skill, vitals(outcome.change.battle)[0]) == (9, 20)


def test_a_patient_gets_first_aid_once_after_each_fight_and_the_dead_none():
    aided = do(camp(), AID, skill=15)
    with pytest.raises(Refusal, match="already had First Aid"):
        do(aided, FirstAid("B", "B"))
    assert vitals(do(ending.end_fight(aided).battle, AID, skill=15))[0] == 7
    with pytest.raises(Problem, match="dead"):
        do(camp(dead=True), AID, force=True)


@pytest.mark.parametrize(("rounds", "load", "cost"), [(10, 50, 0), (11, 0, 1), (11, 30, 2), (40, 50, 3)])
def test_a_fight_of_over_10_rounds_costs_1_fp_and_the_encumbrance_level_once(rounds, load, cost):
    ended = ending.end_fight(camp(patient={"gear_weight": load}, round=rounds)).battle
    assert ended.figure("B").fatigue == 0
    charged = care.charge_fatigue(ended, ["B"], dice()).battle
    assert [f.fatigue for f in care.charge_fatigue(charged, ["B"], dice()).battle.figures] == [0, cost]
    assert care.owed(care.rest(ended, ["B"], 10, dice()).battle, ["B"]) == []


@pytest.mark.parametrize(("minutes", "fp"), [(9, 3), (10, 4), (59, 8), (600, 10)])
def test_rest_gives_back_1_fp_for_10_minutes(minutes, fp):
    assert vitals(care.rest(camp(fatigue=7), ["B"], minutes, dice()).battle) == (5, fp, False)


def test_a_day_gives_back_1_hp_on_an_ht_roll_and_lets_healing_spells_work_afresh():
    on = camp(healed_by=["Mend"], fatigue=3)
    rested = care.rest(on, ["B"], 3 * DAY + 600, dice(recovery=[10, 11, 3, 3])).battle
    assert (vitals(rested), rested.figure("B").healed_by) == ((7, 10, False), ())
    assert care.rest(on, ["B"], DAY - 1, dice()).battle.figure("B").healed_by == ("Mend",)
    assert vitals(care.rest(camp(hp=19), ["B"], 30 * DAY, dice(recovery=3)).battle)[0] == 20
    assert vitals(care.rest(camp(dead=True, fatigue=2), ["B"], DAY, dice(recovery=3)).battle)[:2] == (5, 8)


def test_the_collapsed_come_round_with_fp_and_not_with_hp():
    on = camp(**COLLAPSED)
    assert vitals(health.heal(on, ["B"], parse_dice("5"), dice()).battle) == (10, -2, True)
    assert vitals(do(on, AID, skill=15)) == (6, -2, True)
    assert vitals(care.rest(on, ["B"], 20, dice()).battle) == (5, 0, True)
    assert vitals(rulings.set_fatigue(on, "B", 10, dice()).battle) == (5, 0, True)
    for woken in (
        care.rest(on, ["B"], 30, dice()),
        rulings.set_fatigue(on, "B", 9, dice()),
        health.restore(on, ["B"], dice()),
        rulings.set_flag(on, ["B"], "unconscious", False, dice()),
    ):
        assert (woken.battle.figure("B").unconscious, woken.battle.figure("B").collapsed) == (False, False)


def test_one_who_is_knocked_out_comes_round_with_rest_only_above_0_hp():
    assert vitals(care.rest(camp(unconscious=True), ["B"], 10, dice()).battle) == (5, 10, False)
    assert vitals(care.rest(camp(unconscious=True, hp=0, fatigue=1), ["B"], 60, dice()).battle) == (
        0,
        10,
        True,
    )


def test_one_who_is_healed_with_no_fp_left_stays_down_until_it_has_some():
    healed = health.heal(
        camp(edition="3e", unconscious=True, hp=0, fatigue=10), ["B"], parse_dice("3"), dice()
    )
    assert vitals(healed.battle) == (3, 0, True)
    assert vitals(rulings.set_fatigue(healed.battle, "B", 9, dice()).battle) == (3, 1, False)


def test_what_lasts_for_turns_is_over_after_a_rest():
    effects = [
        {"name": "Poisoned", "turns": 6, "injury": "1"},
        {"kind": "crippled", "limb": "near_leg", "turns": 6},
        {"name": "Cursed", "turns": 1000},
        {"kind": "crippled", "limb": "weapon_arm"},
    ]
    on = camp(effects=effects, stunned=True, shock=4, unconscious=True, posture="lying")
    rested = care.rest(on, ["B"], 10, dice()).battle.figure("B")
    assert [(effect.name or effect.limb, effect.turns) for effect in rested.effects] == [
        ("Cursed", 400),
        ("weapon_arm", None),
    ]
    assert (rested.stunned, rested.shock, rested.posture) == (False, 0, "standing")
