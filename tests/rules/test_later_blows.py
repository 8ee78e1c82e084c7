"""What a later blow of one attack takes over from those before it."""

from dataclasses import replace

import pytest

from hexbattle.battle.fight.attacks import attack, targets_of
from hexbattle.document.draft import Draft
from hexbattle.messages import Refusal
from hexbattle.rules.exchange import expected_blow
from tests.support.battles import AXE, SPEAR, SWORD, duel, figure, twin, weapon
from tests.support.fights import dice, fight, orders
from tests.support.guns import dummy, field, gunner
from tests.support.wrestling import hold

EXTRA = {"extra_attack": 1}
CLAW = weapon("Claw", "1d cut", "C,1", natural=True)
BREATH = weapon("Breath", "2d burn", None, natural=True, mode={"range": "8", "cone": 4})
SPIT = weapon("Spit", "2d cor", None, natural=True, mode={"range": "8"})


def monster(*weapons):
    return twin(*weapons, body="beast", traits=["extra_attack 1"])


def test_a_blow_is_not_lost_because_its_target_can_no_longer_retreat():
    stunning = {"attack": [3, 8], "damage": 6, "knockdown": [14, 4]}
    fought = fight(duel(edition="4e"), stunning, all_out="double", retreat=True)
    assert fought.target.stunned
    assert [struck.blow.strike.retreat for struck in fought.blows] == [True, False]


@pytest.mark.parametrize("other", [CLAW, BREATH])
def test_another_weapon_that_cannot_aim_at_the_first_blows_part_strikes_the_torso(other):
    start = duel(monster(SPEAR, other), dummy(), edition="4e")
    fought = fight(start, at="vitals", options=EXTRA)
    assert [struck.blow.at for struck in fought.blows] == ["vitals", "torso"]


@pytest.mark.parametrize(("edition", "bonuses"), [("4e", [2, 0]), ("3e", [2, 2])])
def test_all_out_damage_goes_to_a_later_shot_only_where_it_could_go_to_the_first(edition, bonuses):
    start = duel(monster(CLAW, SPIT), dummy(), edition=edition)
    fought = fight(start, all_out="damage", options=EXTRA)
    assert [struck.blow.force.bonus for struck in fought.blows] == bonuses


def test_a_blow_after_a_blast_meets_what_the_blast_has_left():
    start = duel(monster(BREATH, CLAW), {"st": 10}, edition="4e")
    fought = fight(start, {"damage": [7, 1], "knockdown": 12}, options=EXTRA)
    assert fought.blows[1].blow.tries[0].score.modifiers == {"stunned": -4, "posture": -3}
    assert fought.target.lost == 8


def test_one_whom_a_blast_has_put_down_is_spared_the_next_blow():
    start = duel(monster(BREATH, CLAW), {"st": 10}, edition="4e")
    sparing = replace(orders(start, options=EXTRA), spares_the_fallen=True)
    assert len(attack(start, "A", "B", sparing, dice(damage=[7], knockdown=16)).blows) == 1


def test_a_captive_who_stuns_its_holder_strikes_again_unhindered():
    start = hold(b=twin(CLAW, body="beast"))
    fought = fight(start, {"damage": [6, 1], "knockdown": 12}, by="B", on="A", all_out="double")
    assert [struck.blow.skill.total for struck in fought.blows] == [10, 14]


def test_no_blow_is_hindered_by_a_hold_that_the_one_before_has_ended_or_strays_in_it():
    start = hold(others=[figure("C", [4, 6], "foes", twin(SWORD))])
    rolls = {"attack": [8, 16, 8], "damage": [4, 1], "knockdown": 12}
    fought = fight(start, rolls, by="C", on="A", all_out="double")
    assert [(struck.blow.skill.total, struck.stray) for struck in fought.blows] == [(12, None), (14, None)]


def shown_and_struck(start, chosen, **rolls):
    attacker = start.figure("A")
    shown = expected_blow(attacker, targets_of(start, attacker, "B", chosen), chosen, start.rules, 1)
    return shown, attack(start, "A", "B", chosen, dice(**rolls)).blows[1].blow


@pytest.mark.parametrize(
    ("option", "spent"), [("drop", 0), ("acrobatic", 0), ("feverish", 6), ("feverish", 19)]
)
def test_the_card_shows_the_defense_that_the_first_one_leaves(option, spent):
    shooter = gunner(damage="1d pi", shots=6) | {"traits": ["extra_attack 1"]}
    start = field(shooter, ([4, 6], dummy(skills={"Acrobatics": 12}), {"fatigue": spent}))
    shown, struck = shown_and_struck(start, orders(start, options=EXTRA | {option: 1}), defense=5)
    assert (shown.chosen, shown.active_scores) == (struck.chosen, struck.active_scores)


def test_the_card_shows_the_burst_that_the_first_one_leaves():
    start = field(gunner(damage="1d pi", rof=10, shots=12), [4, 6], edition="3e")
    shown, struck = shown_and_struck(start, orders(start, all_out="double"))
    assert (shown.volley.shots, shown.skill) == (2, struck.skill)


def test_the_card_shows_no_second_blow_with_an_axe_that_the_first_leaves_unready():
    start = duel(twin(AXE, traits=["extra_attack 1"]))
    attacker, chosen = start.figure("A"), orders(start, options=EXTRA)
    shown = expected_blow(attacker, targets_of(start, attacker, "B", chosen), chosen, start.rules, 1)
    assert shown.refusal and len(attack(start, "A", "B", chosen, dice()).blows) == 1


def test_the_card_shows_the_fist_that_follows_a_thrown_weapon():
    dart = weapon("Dart", "thr imp", None, mode={"range": "9", "thrown": True})
    start = duel(twin(dart, traits=["extra_attack 1"]))
    shown, struck = shown_and_struck(start, orders(start, options=EXTRA))
    assert shown.strike.weapon.name == struck.strike.weapon.name == "Bare hands"


def with_second_blow(start, weapon, **choices):
    """The card, once the GM has chosen the weapon at this place on the sheet for the second blow."""
    draft, arm = Draft(start, "A", "B"), start.figure("A").character.weapons[weapon]
    draft.adopt(orders(start, **choices))
    draft.editing = 1
    draft.choose(weapon=arm, mode=arm.modes[0])
    return draft


@pytest.mark.parametrize(
    ("edition", "choices", "reason"),
    [
        ("4e", {"options": {"rapid_strike": 1}}, "for melee attacks only"),
        ("4e", {"all_out": "double"}, "can only add to skill"),
        ("4e", {"options": EXTRA}, None),
        ("3e", {"all_out": "double"}, None),
    ],
)
def test_a_shot_is_refused_as_the_second_blow_of_what_takes_melee_blows(edition, choices, reason):
    draft = with_second_blow(duel(monster(CLAW, SPIT), dummy(), edition=edition), 1, **choices)
    if reason:
        with pytest.raises(Refusal, match=reason):
            draft.procedure()(dice())
        draft.is_overruled = True
    assert len(draft.procedure()(dice()).events) == 2


@pytest.mark.parametrize(("second", "is_refused"), [(0, True), (1, False)])
def test_a_dual_weapon_attack_takes_the_other_hand_for_its_second_blow(second, is_refused):
    gear = [{"weapon": "w1", "held": True}, {"weapon": "w2", "held": True, "off_hand": True}]
    start = duel(twin(SWORD, SPEAR), dummy(), a_state={"gear": gear}, edition="4e")
    assert bool(with_second_blow(start, second, options={"dual_weapon": 1}).blow().refusal) == is_refused
