"""The options of attack and defense, and the finer points of defending in fourth edition."""

from dataclasses import replace

import pytest

from hexbattle.battle.fight.attacks import attack
from hexbattle.messages import Refusal
from hexbattle.rules.odds import odds
from tests.support.battles import AXE, KNIFE, SWORD, battle, duel, figure, twin, weapon
from tests.support.fights import dice, fight, judged, orders

MASTER = twin(skill=20)
BITE, CLAW = (weapon(name, "2 cut", "C,1", "DX", natural=True) for name in ("Bite", "Claw"))


def fourth(a=MASTER, b=None, **more):
    return duel(a, b, edition="4e", **more)


def two_handed_duel():
    gear = [{"weapon": "w1", "held": True}, {"weapon": "w2", "held": True, "off_hand": True}]
    return fourth(twin(SWORD, KNIFE, skill=20), twin(hp=60), a_state={"gear": gear})


@pytest.mark.parametrize(
    ("ground", "options", "reason"),
    [
        (duel(MASTER), {"deceptive": 1}, "fourth edition"),
        (fourth(), {"deceptive": 6}, "10 or more, not 8"),
        (fourth(), {"deceptive": 1, "telegraphic": 1}, "cannot go with"),
        (fourth(), {"dual_weapon": 1}, "each hand"),
        (fourth(), {"chinks": 1}, "impaling and piercing"),
        (fourth(), {"acrobatic": 1}, "not learned"),
        (fourth(), {"drop": 1}, "ranged attacks only"),
        (fourth(), {"extra_attack": 1}, "does not have"),
        (
            fourth(twin(AXE), house={"unbalanced_needs_ready": True}),
            {"rapid_strike": 1},
            "cannot strike twice",
        ),
    ],
)
def test_a_refused_option_says_why(ground, options, reason):
    with pytest.raises(Refusal, match=reason):
        fight(ground, options=options)


def test_only_the_two_blows_of_a_rapid_strike_take_its_penalty():
    fought = fight(fourth(b=twin(hp=60)), options={"rapid_strike": 1}, all_out="double")
    assert [struck.blow.skill.total for struck in fought.blows] == [14, 14, 20]


def test_a_dual_weapon_attack_takes_the_other_hand_and_its_penalty():
    fought = fight(two_handed_duel(), options={"dual_weapon": 1}, defense="dodge")
    blows = [(s.blow.strike.weapon.name, s.blow.skill.total, s.landing.defense) for s in fought.blows]
    assert blows == [("Broadsword", 16, 7), ("Large knife", 12, 7)]


def test_extra_attacks_take_the_weapons_in_turn_and_may_have_their_own_targets():
    beast = twin(BITE, CLAW, body="beast", traits=["extra_attack 2"])
    ground = battle(
        figure("A", [2, 6], character=beast), figure("B", [3, 6], "foes"), figure("C", [2, 7], "foes")
    )
    plain = orders(ground, options={"extra_attack": 1})
    made = attack(ground, "A", "B", replace(plain, later={2: replace(plain.first, target="C")}), dice())
    assert [(s.blow.strike.weapon.name, s.blow.target.id) for s in made.blows] == [
        ("Bite", "B"),
        ("Claw", "B"),
        ("Bite", "C"),
    ]
    assert [event.target.id for event in made.change.events] == ["B", "B", "C"]


@pytest.mark.parametrize(("total", "fatigue"), [(8, 1), (17, 0)])
def test_a_feverish_defense_is_paid_for_only_if_it_is_rolled(total, fatigue):
    assert fight(fourth(), {"attack": total}, options={"feverish": 1}).target.fatigue == fatigue


@pytest.mark.parametrize(("total", "scores"), [(12, [10, 8]), (13, [6, 8])])
def test_an_acrobatic_dodge_is_tried_once_a_turn(total, scores):
    ground = fourth(b=twin(hp=60, skills={"Acrobatics": 12}))
    fought = fight(ground, {"skill": total}, options={"acrobatic": 1, "rapid_strike": 1}, defense="dodge")
    assert [struck.landing.defense for struck in fought.blows] == scores


@pytest.mark.parametrize("edition", ["3e", "4e"])
def test_an_all_out_feint_counts_for_its_own_blow(edition):
    ground = duel(MASTER, edition=edition)
    plain = fight(ground, defense="parry").landing.defense
    fought = fight(ground, {"contest": 12, "resist": 9}, all_out="feint", defense="parry")
    assert fought.landing.defense == plain - 3
    assert odds(judged(ground, all_out="feint")).chance("hit") > odds(judged(ground)).chance("hit")


def test_a_retreat_serves_against_that_foes_next_blow_with_no_second_step():
    spear = twin(weapon("Spear", "thr+2 imp", "1,2"))
    first = fight(fourth(spear), {"defense": 5}, defense="dodge", retreat=True)
    second = fight(first.battle, {"defense": 5}, defense="dodge")
    assert (first.landing.defense, second.landing.defense) == (11, 11)
    assert second.target.hex == first.target.hex == (4, 6)


def test_the_kneeling_cannot_retreat():
    with pytest.raises(Refusal, match="cannot retreat"):
        fight(fourth(b_state={"posture": "kneeling"}), retreat=True)


@pytest.mark.parametrize(("steps", "kinds"), [(0, ["dodge"]), (1, ["dodge", "block", "parry"])])
def test_close_combat_limits_defenses_but_not_in_the_turn_of_entering(steps, kinds):
    blow = judged(fourth(twin(KNIFE), twin(shield="small"), yards=0, a_state={"steps": steps}))
    assert [option.kind for option in blow.defenses if not option.why_not] == kinds


@pytest.mark.parametrize(("edition", "grade"), [("3e", "fumble"), ("4e", "miss")])
def test_a_wide_shot_fumbles_in_third_edition_only(edition, grade):
    sling = weapon("Sling", "1d cr", None, mode={"range": "50"})
    assert fight(duel(twin(sling, skill=5), edition=edition), {"attack": 16}).landing.grade == grade


@pytest.mark.parametrize(
    ("damage", "armor", "injury"),
    [
        ("3(0.5) cr", [], 2),
        ("10 cr", [{"dr": 10, "flexible": True}], 2),
        ("10 cut", [{"dr": 10, "flexible": True}], 1),
        ("10 burn", [{"dr": 10, "flexible": True}], 0),
        ("10 cr", [{"dr": 9, "flexible": True}, {"dr": 1}], 0),
        ("11 cr", [{"dr": 10, "flexible": True}], 1),
    ],
)
def test_weak_blows_and_blunt_trauma(damage, armor, injury):
    assert fight(fourth(twin(weapon("Club", damage)), twin(armor=armor))).injury == injury


@pytest.mark.parametrize("option", ["extra_attack", "rapid_strike"])
def test_an_all_out_attack_of_several_blows_feints_once(option):
    ground = fourth(twin(skill=20, traits=["extra_attack 1"] * (option == "extra_attack")), twin(hp=60))
    choices = {"options": {option: 1}, "defense": "dodge"}
    first, second = (blow.landing.defense for blow in fight(ground, **choices).blows)
    fought = fight(ground, {"contest": 12, "resist": 9}, all_out="feint", **choices)
    assert fought.rolls.count("contest") == 1
    assert [blow.landing.defense for blow in fought.blows] == [first - 3, second]
