from fractions import Fraction
from itertools import product

import pytest

from hexbattle.battle.fight import checks, health, rulings
from hexbattle.battle.fight.turns import end_turn
from hexbattle.messages import Problem
from hexbattle.rules.arms import parse_damage
from hexbattle.rules.dice import Dice, ways
from hexbattle.rules.fighter import Effect
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.table import RollingTable, Table
from hexbattle.text.events import details
from tests.support.battles import AXE, duel, twin

AIMING = {"aim": {"target": "B", "amount": 1}}


def dice(**totals):
    return RollingTable(given=totals)


def a(change):
    return change.battle.figure("A")


def test_lost_hp_stay_lost_in_another_edition():
    change = rulings.set_rules(duel(a_state={"hp": 9}), RuleSet(edition="4e"))
    assert change.battle.hp(a(change)) == 8 and len(change.events) == 1


def test_hp_by_hand_bring_no_shock_and_may_pass_full():
    assert (a(rulings.set_hp(duel(), "A", -30)).shock, a(rulings.set_hp(duel(), "A", -30)).dead) == (0, False)
    assert a(rulings.set_hp(duel(), "A", 20)).lost == -7


def test_setting_up_is_not_logged():
    change = rulings.set_hp(duel().but(setup=True), "A", 5)
    assert a(change).lost == 8 and change.events == ()


@pytest.mark.parametrize(
    ("flag", "posture"), [("stunned", "standing"), ("unconscious", "lying"), ("dead", "lying")]
)
def test_a_condition_spoils_aim_and_may_fell(flag, posture):
    figure = a(rulings.set_flag(duel(a_state=AIMING), ["A"], flag, True, dice()))
    assert (getattr(figure, flag), figure.posture, figure.aim) == (True, posture, None)


def test_only_those_whom_a_ruling_changes_are_logged():
    change = rulings.set_flag(duel(a_state={"stunned": True}), ["A", "B"], "stunned", True, dice())
    assert [event.actor.id for event in change.events] == ["B"]


def test_the_first_to_wake_gets_the_turn():
    out = {"unconscious": True}
    fight = duel(a_state=out, b_state=out)
    assert fight.turn is None
    assert rulings.set_flag(fight, ["B"], "unconscious", False, dice()).battle.turn == "B"


def test_shock_set_after_the_figure_has_acted_counts_next_turn():
    fight = rulings.set_shock(duel(a_state={"has_acted": True}), ["A"], 3).battle
    assert a(end_turn(fight, Table())).shock == 3


def test_a_crippled_arm_drops_its_weapon_and_a_leg_fells():
    arm = rulings.set_affliction(duel(), ["A"], Effect(kind="crippled", limb="weapon_arm"), True)
    assert a(arm).held == () and arm.battle.dropped[0].owner == "A"
    both = rulings.set_affliction(arm.battle, ["A"], Effect(kind="crippled", limb="foot"), True)
    assert a(both).posture == "lying"
    mended = rulings.set_affliction(both.battle, ["A"], Effect(kind="crippled", limb="foot"), False)
    assert a(mended).crippled == {"weapon_arm"}


def test_an_affliction_is_not_given_twice():
    fight = duel(a_state={"effects": [{"kind": "eye_blinded", "turns": 2}]})
    change = rulings.set_affliction(fight, ["A", "B"], Effect(kind="eye_blinded"), True)
    assert [[effect.turns for effect in f.effects] for f in change.battle.figures] == [[2], [None]]


def test_an_effect_of_the_same_name_is_renewed_and_others_stay():
    fight = duel(a_state={"effects": [{"name": "Haste", "turns": 1}, {"name": "Curse"}]})
    change = rulings.add_effect(fight, ["A"], Effect(name="haste", turns=5))
    assert [(effect.name, effect.turns) for effect in a(change).effects] == [("Curse", None), ("haste", 5)]
    assert len(a(rulings.remove_effect(change.battle, "A", Effect(name="Curse"))).effects) == 1


def test_an_effect_injures_once_for_each_of_its_turns():
    fight = rulings.add_effect(duel(), ["B"], Effect(name="Poison", turns=2, injury=Dice(0, 1))).battle
    for _ in range(8):
        fight = end_turn(fight, Table()).battle
    assert (fight.figure("B").lost, fight.figure("B").effects) == (2, ())


def test_a_waived_maneuver_gives_the_action_back():
    gear = [{"weapon": "w1", "held": True, "readies": 2}]
    state = {"maneuver": "wait", "has_acted": True, "gear": gear, "shield_ready": False} | AIMING
    fight = duel(twin(AXE), a_state=state)
    assert not a(rulings.waive(fight, "A", "maneuver")).has_acted
    assert a(rulings.waive(fight, "A", "aim")).aim is None
    readied = a(rulings.waive(fight, "A", "unready"))
    assert readied.shield_ready and readied.states[0].readies == 0


def test_numbered_names_stay_within_the_limit():
    names = [figure.name for figure in rulings.rename(duel(), ["B", "A"], "x" * 200).battle.figures]
    assert names == ["x" * 198 + " 1", "x" * 198 + " 2"]
    with pytest.raises(Problem):
        rulings.rename(duel(), ["A"], " \t")


@pytest.mark.parametrize(
    ("skill", "level"),
    [
        ("HT", 13),
        ("Per", 15),
        ("Broadsword", 14),
        ("Knife", 5),
        ("First Aid", 11),
        ("Tactics", 9),
        ("Traps", 3),
    ],
)
def test_levels_and_their_defaults(skill, level):
    assert duel(twin(iq=15, skills={"Traps": 3})).figure("A").character.level(skill) == level


def test_a_roll_changes_nothing_but_the_log():
    fight = duel()
    change = checks.roll_against(fight, ["B", "A"], "HT", -1, dice(check=[12, 13]), secret=True)
    assert change.battle is fight and all(event.secret for event in change.events)
    assert [details(e) for e in change.events] == [["12 vs 12: success by 0"], ["13 vs 12: failure by 1"]]


@pytest.mark.parametrize(("resist", "outcome"), [(12, "A wins by 1"), (11, "a tie"), (8, "B wins by 3")])
def test_the_better_margin_wins_a_contest(resist, outcome):
    change = checks.quick_contest(duel(), ("A", "ST", 0), ("B", "DX", 4), dice(contest=[10], resist=[resist]))
    assert details(change.events[0])[-1] == outcome


def test_harm_meets_armor_and_brings_the_injury_rolls():
    change = health.harm(duel(), ["A"], parse_damage("2d cut"), "torso", dice(damage=[8], knockdown=[14]))
    assert (a(change).lost, a(change).shock, a(change).stunned, a(change).posture) == (9, 9, True, "lying")


@pytest.mark.parametrize(
    ("at", "rules", "ignores_dr", "lost"),
    [
        ("torso", {}, False, 1),
        ("torso", {}, True, 3),
        ("near_leg", {}, False, 3),
        ("random", {"hit_locations": False}, False, 1),
    ],
)
def test_harm_by_location(at, rules, ignores_dr, lost):
    change = health.harm(duel(**rules), ["A"], parse_damage("3 cr"), at, Table(), ignores_dr=ignores_dr)
    assert a(change).lost == lost


def test_fixed_damage_rolls_no_dice_for_harm():
    assert a(health.harm(duel(damage="fixed"), ["A"], parse_damage("2d cr"), "torso", Table())).lost == 5


def test_healing_stops_at_full_hp_and_never_harms():
    fight = duel(a_state={"hp": 11}, b_state={"hp": 5})
    change = health.heal(fight, ["A", "B"], Dice(1, -2), dice(healing=[6, 1]))
    assert [figure.lost for figure in change.battle.figures] == [0, 8]


def test_healing_wakes_above_zero_and_leaves_the_dead():
    fight = duel(a_state={"hp": -3, "unconscious": True}, b_state={"hp": -3, "dead": True})
    assert a(health.heal(fight, ["A"], Dice(0, 3), Table())).unconscious
    woken = health.heal(fight, ["A", "B"], Dice(0, 4), Table())
    assert not a(woken).unconscious and woken.battle.turn == "A"
    assert woken.battle.figure("B").lost == 16


def test_full_healing_also_rests_and_wakes():
    fight = duel(a_state={"hp": -3, "fatigue": 5}, b_state={"unconscious": True})
    figures = health.restore(fight, ["A", "B"], Table()).battle.figures
    assert [(f.lost, f.fatigue, f.unconscious) for f in figures] == [(0, 0, False)] * 2


def test_full_healing_mends_limbs_and_gives_the_turn_to_one_who_gets_up():
    down = {"hp": -3, "unconscious": True, "effects": [{"kind": "crippled", "limb": "foot"}]}
    fight = duel(a_state=down, b_state={"hp": -70, "dead": True})
    healed = health.restore(fight, ["A", "B"], Table())
    assert (a(healed).crippled, a(healed).posture, healed.battle.turn) == (frozenset(), "standing", "A")


def test_the_chance_of_a_contest_is_that_of_rolling_it_every_way():
    wins = 0
    for (ours, m), (theirs, n) in product(ways(3).items(), repeat=2):
        table = dice(contest=[ours], resist=[theirs])
        change = checks.quick_contest(duel(), ("A", "ST", 5), ("B", "DX", -6), table)
        wins += m * n * (change.events[0].facts[-1].who == "A")
    assert checks.chance_to_win(17, 3) == Fraction(wins, 6**6)
    assert [checks.chance_to_make(score) * 216 for score in (0, 10, 30)] == [4, 108, 212]
