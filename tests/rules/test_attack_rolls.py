"""Success rolls, the modifiers to skill, and what the rules refuse."""

import pytest

from hexbattle.messages import Refusal
from hexbattle.rules.success import attack_reader, defense_grade
from tests.support.battles import AXE, BOW, KNIFE, SPEAR, SWORD, duel, twin, weapon
from tests.support.fights import fight, judged

GREAT_HELM = {"name": "Great helm", "pd": 4, "dr": 7, "covers": ["brain", "head", "eyes"], "closed": True}


@pytest.mark.parametrize(
    ("total", "skill", "grade"),
    [
        *[(4, 3, "critical"), (5, 14, "hit"), (5, 15, "critical"), (6, 15, "hit"), (6, 16, "critical")],
        *[(7, 25, "hit"), (12, 12, "hit"), (13, 12, "near_miss"), (14, 12, "miss"), (16, 15, "near_miss")],
        *[(17, 15, "fumble"), (17, 16, "near_miss"), (17, 30, "near_miss"), (18, 30, "fumble")],
        *[(14, 5, "miss"), (15, 5, "fumble")],
    ],
)
def test_attack_grades(total, skill, grade):
    assert attack_reader()(total, skill) == grade


@pytest.mark.parametrize(
    ("total", "score", "grade"),
    [
        *[(4, 0, "perfect"), (5, 4, "near_fail"), (5, 3, "fails"), (8, 8, "holds"), (16, 20, "holds")],
        *[(17, 20, "near_blunder"), (17, 15, "blunder"), (18, 20, "blunder")],
    ],
)
def test_defense_grades(total, score, grade):
    assert defense_grade(total, score) == grade


@pytest.mark.parametrize(
    ("sheet", "state", "light", "melee", "ranged"),
    [
        ({}, {}, -3, -3, -3),
        ({}, {}, -10, -10, -10),
        ({"traits": ["one_eye"]}, {}, 0, -1, -3),
        ({"traits": ["blind"]}, {}, -2, -6, -6),
        ({"traits": ["blind"]}, {}, -9, -9, -9),
        ({"traits": ["blind", "one_eye"]}, {}, 0, -7, -9),
        ({}, {"effects": [{"kind": "blinded"}]}, -2, -10, -10),
        ({}, {"effects": [{"kind": "eye_blinded"}]}, 0, -1, -3),
        ({}, {"effects": [{"kind": "eye_blinded"}, {"kind": "blinded"}]}, 0, -10, -10),
        ({"traits": ["one_eye"]}, {"effects": [{"kind": "blinded"}]}, 0, -10, -10),
        ({}, {"posture": "lying"}, 0, -4, 0),
        ({}, {"posture": "sitting"}, 0, -2, 0),
        ({}, {"posture": "kneeling"}, 0, -2, 0),
        ({}, {"gear": [{"weapon": "w1", "held": True, "off_hand": True}]}, 0, -4, -4),
        ({"traits": ["ambidextrous"]}, {"gear": [{"weapon": "w1", "held": True, "off_hand": True}]}, 0, 0, 0),
        ({"shield": "large"}, {}, 0, -2, 0),
        ({"shield": "medium"}, {}, 0, 0, 0),
        ({"st": 7}, {}, 0, -3, -3),
        ({}, {"shock": 9}, 0, -9, -9),
        ({"traits": ["high_pain_threshold"]}, {"shock": 9}, 0, 0, 0),
        ({}, {"effects": [{"name": "Bless", "attack": 2}]}, 0, 2, 2),
    ],
)
def test_modifiers_to_skill(sheet, state, light, melee, ranged):
    for arm, modifier in ((SWORD, melee), (BOW | {"min_st": 10}, ranged)):
        battle = duel(twin(arm, skill=30, **sheet), a_state=state, map={"light": light})
        assert judged(battle).skill.total == 30 + modifier


@pytest.mark.parametrize(
    ("at", "bare", "shielded"),
    [
        *[("brain", -7, -7), ("head", -5, -5), ("eye", -9, -9), ("eye_slit", -10, -10), ("torso", 0, 0)],
        *[("shield_arm", -2, -4), ("weapon_hand", -4, -4), ("shield_hand", -4, -8), ("weapon_arm", -2, -2)],
        *[("far_leg", -2, -2), ("near_leg", -2, -2), ("foot", -4, -4), ("vitals", -3, -3), ("random", 0, 0)],
        *[("weapon", -4, -4), ("neck", -5, -5), ("groin", -3, -3)],
    ],
)
def test_location_penalties(at, bare, shielded):
    assert judged(duel(), at=at).skill.total == 14 + bare
    assert judged(duel(b=twin(shield="small")), at=at).skill.total == 14 + shielded
    assert judged(duel(hit_locations=False), at=at).skill.total == 14


def test_a_long_weapon_is_easier_to_strike_than_a_small_one():
    pike = weapon("Pike", "thr imp", "1,2*")
    assert [judged(duel(b=twin(arm)), at="weapon").skill.total for arm in (pike, KNIFE)] == [11, 9]


@pytest.mark.parametrize(
    ("battle", "choices", "reason"),
    [
        (duel(twin(KNIFE), yards=2), {}, "2 yd away; reach C,1"),
        (duel(twin(weapon("Pike", "thr imp", "1,2*")), yards=2), {}, "takes a Ready"),
        (duel(twin(skill=9)), {"at": "brain"}, "effective skill 2 is under 3"),
        (duel(a_state={"stunned": True}), {}, "stunned"),
        (duel(a_state={"unconscious": True}), {}, "unconscious"),
        (duel(twin(AXE)), {"all_out": "double"}, "cannot strike twice"),
        (duel(twin(BOW), yards=5), {"all_out": "double"}, "cannot strike twice"),
        (duel(twin(BOW), yards=5, edition="4e"), {"all_out": "damage"}, "only add to skill"),
        (duel(twin(BOW | {"ammo": 0}), yards=5), {}, "no ammunition"),
        (duel(twin(st=41)), {}, "table ends at ST 40"),
        (duel(), {"at": "neck"}, "no such hit location"),
        (duel(edition="4e"), {"at": "vitals"}, "only impaling and piercing"),
        (duel(twin(SPEAR, skill=20), twin(armor=[GREAT_HELM])), {"at": "eye"}, "closed helm"),
        (duel(twin(skill=20), twin(armor=[GREAT_HELM])), {"at": "eye_slit"}, "only a thrust"),
        (duel(b=twin() | {"weapons": []}), {"at": "weapon"}, "holds no weapon"),
        (duel(), {"defense": "block"}, "no shield"),
        (duel(b=twin(BOW)), {"defense": "parry"}, "nothing to parry with"),
        (duel(b_state={"maneuver": "all_out_defense"}), {"second_defense": "parry"}, "a different defense"),
        (duel(map={"walls": [{"from": [5.5, 0], "to": [5.5, 20], "kind": "window"}]}), {}, "in the way"),
        (duel(twin(BOW), yards=4, map={"walls": [{"from": [6.5, 0], "to": [6.5, 20]}]}), {}, "in the way"),
    ],
)
def test_each_refusal_says_why_and_can_be_overruled(battle, choices, reason):
    with pytest.raises(Refusal, match=reason):
        fight(battle, **choices)
    assert fight(battle, force=True, **choices).change.events


def test_an_arrow_flies_through_a_window():
    window = {"walls": [{"from": [6.5, 0], "to": [6.5, 20], "kind": "window"}]}
    assert judged(duel(twin(BOW), yards=4, map=window)).refusal is None


@pytest.mark.parametrize(
    ("edition", "tactical", "mode", "skill", "damage", "reaches"),
    [
        ("3e", False, 0, 9, "1d-3 cr", True),
        ("3e", True, 0, 9, "1d-3 cr", False),
        ("3e", True, 1, 7, "1d-1 cr", True),
        ("4e", False, 0, 9, "1d-2 cr", True),
    ],
)
def test_anyone_can_punch_and_kick(edition, tactical, mode, skill, damage, reaches):
    blow = judged(duel(twin() | {"weapons": []}, edition=edition, tactical=tactical), mode=mode)
    assert (blow.skill.total, str(blow.force.damage), blow.refusal is None) == (skill, damage, reaches)


@pytest.mark.parametrize(("skill", "effective"), [(17, 13), (16, 8)])
def test_a_snap_shot_counts_the_skill_after_range(skill, effective):
    assert judged(duel(twin(BOW, skill=skill), yards=10)).skill.total == effective


@pytest.mark.parametrize(
    ("edition", "turns", "yards", "bonus"),
    [
        *[("3e", 1, 10, 2), ("3e", 2, 10, 3), ("3e", 9, 10, 5), ("3e", 1, 180, 2), ("3e", 2, 181, 1)],
        *[("4e", 9, 10, 4), ("4e", 1, 200, 2)],
    ],
)
def test_aim(edition, turns, yards, bonus):
    battle = duel(twin(BOW), yards=yards, a_state={"aim": {"target": "B", "amount": turns}}, edition=edition)
    modifiers = judged(battle).skill.modifiers
    assert modifiers["aim"] == bonus
    assert "snap_shot" not in modifiers


@pytest.mark.parametrize(
    ("edition", "yards", "halved"), [("3e", 180, False), ("3e", 181, True), ("4e", 180, True)]
)
def test_half_damage_range(edition, yards, halved):
    assert judged(duel(twin(BOW), yards=yards, edition=edition)).force.halved_by == (
        "range" if halved else None
    )


def test_size_counts_in_fourth_edition():
    totals = [
        judged(duel(twin(arm, skill=20), twin(size=2), edition=edition)).skill.total
        for arm, edition in ((BOW, "4e"), (BOW, "3e"), (SWORD, "4e"))
    ]
    assert totals == [22, 20, 22]


def test_all_out_attack_in_fourth_edition():
    assert judged(duel(twin(st=18), edition="4e"), all_out="damage").force.bonus == 3
    assert judged(duel(twin(st=18)), all_out="damage").force.bonus == 2
    assert judged(duel(twin(BOW), edition="4e"), all_out="skill").skill.total == 15
