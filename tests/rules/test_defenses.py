"""Dodge, Block and Parry: scores, limits, and what comes of extreme rolls."""

import pytest

from hexbattle.rules.landing import defense_scores
from tests.support.battles import AXE, BOW, KNIFE, SWORD, duel, twin, weapon
from tests.support.fights import after_turns, fight, judged

STAFF = weapon("Staff", "sw+2 cr", weight=4, style="staff")
RAPIER = weapon("Rapier", "thr+1 imp", weight=1.5, style="fencing")
FLAIL = weapon("Flail", "sw+4 cr", weight=4, style="flail")
DART = weapon("Dart", "thr imp", None, style="small", mode={"range": "10/20", "thrown": True})
SHIELD = {"shield": "small", "skills": {"Shield": 14}}


def active(battle, defense, **choices):
    blow = judged(battle, defense=defense, **choices)
    assert blow.refusal is None
    return blow.tries[0].active


@pytest.mark.parametrize(
    ("sheet", "defense", "third", "fourth"),
    [
        (twin(), "dodge", 5, 8),
        (twin(gear_weight=20), "dodge", 4, 7),
        (twin(dodge=9), "dodge", 9, 9),
        (twin(**SHIELD), "block", 7, 11),
        (twin(shield="large", st=20), "block", 2, 8),
        (twin(), "parry", 7, 10),
        (twin(KNIFE), "parry", 6, 9),
        (twin(STAFF), "parry", 9, 12),
        (twin(RAPIER), "parry", 9, 10),
        (twin(RAPIER, gear_weight=20), "parry", 9, 9),
        (twin(RAPIER, gear_weight=40), "parry", 7, 9),
        (twin(traits=["combat_reflexes"]), "parry", 8, 11),
        (twin() | {"weapons": []}, "parry", 1, 4),  # DX 9 against a swing
    ],
)
def test_scores(sheet, defense, third, fourth):
    assert [active(duel(b=sheet, edition=edition), defense) for edition in ("3e", "4e")] == [third, fourth]


@pytest.mark.parametrize(
    ("state", "parry"),
    [
        *[({"stunned": True}, 3), ({"posture": "kneeling"}, 5), ({"posture": "sitting"}, 5)],
        *[({"posture": "lying"}, 4), ({"effects": [{"kind": "off_balance"}]}, 5), ({"shock": 4}, 7)],
        ({"effects": [{"name": "Blur", "defense": 2}]}, 9),
    ],
)
def test_states(state, parry):
    assert active(duel(b_state=state), "parry") == parry


def test_an_active_score_is_never_below_zero_before_pd():
    blow = judged(duel(b_state={"stunned": True, "posture": "lying"}), defense="dodge")
    assert defense_scores(blow, "torso") == [2]


def test_ties_go_to_dodge_then_block_then_parry():
    even = twin(skill=10, shield="buckler", skills={"Shield": 10})
    assert judged(duel(b=even)).tries[0].kind == "dodge"
    assert judged(duel(b=even | {"move": 4})).tries[0].kind == "block"


@pytest.mark.parametrize(
    "state", [{"maneuver": "all_out_attack"}, {"unconscious": True}, {"surprised": True}]
)
def test_without_an_active_defense_pd_is_rolled_unmodified(state):
    helpless = state | {"stunned": True}
    assert fight(duel(b_state=helpless)).landing.defense == 2
    assert fight(duel(b=twin(armor=[]), b_state=helpless)).landing.defense is None
    assert fight(duel(b_state=helpless, edition="4e")).landing.defense is None


def defenses_used(battle, blows):
    used = []
    for _ in range(blows):
        fought = fight(battle, {"defense": 5})
        used.append((fought.blows[0].blow.tries[0].kind, fought.landing.defense))
        battle = fought.battle
    return used


def test_a_swordsman_blocks_the_first_parries_the_second_and_dodges_the_third():
    battle = duel(b=twin(**SHIELD))
    assert defenses_used(battle, 4) == [("block", 11), ("parry", 11), ("dodge", 9), ("dodge", 9)]


@pytest.mark.parametrize(
    ("arm", "maneuver", "parries"),
    [(SWORD, None, 1), (SWORD, "all_out_defense", 2), (RAPIER, None, 2), (RAPIER, "all_out_defense", 5)],
)
def test_parries_a_turn(arm, maneuver, parries):
    battle = duel(twin(KNIFE), twin(arm), b_state={"maneuver": maneuver})
    assert [kind for kind, _ in defenses_used(battle, 5)].count("parry") == parries


@pytest.mark.parametrize(("arm", "scores"), [(SWORD, [18, 14, 10]), (RAPIER, [18, 16, 14])])
def test_further_parries_in_fourth_edition(arm, scores):
    battle = duel(twin(KNIFE), twin(arm, skill=30), edition="4e")
    assert defenses_used(battle, 3) == [("parry", score) for score in scores]


def test_a_miss_spends_no_defense_and_a_turn_brings_it_back():
    assert fight(duel(), {"attack": 16}).target.parries == 0
    spent = fight(duel(), {"defense": 5}).battle
    assert judged(spent).tries[0].kind == "dodge"
    assert judged(after_turns(spent)).tries[0].kind == "parry"


def test_a_graze_spends_a_defense():
    assert fight(duel(damage="fixed"), {"attack": 15}).target.parries == 1


def test_an_unbalanced_weapon():
    assert judged(fight(duel(b=twin(AXE)), {"defense": 5}).battle, "B", "A").refusal
    assert judged(fight(duel(twin(AXE))).battle).refusal
    swung = fight(duel(twin(AXE), edition="4e"), {"attack": 16}).battle
    assert judged(swung).refusal is None
    assert "cannot parry after attacking" in str(judged(swung, "B", "A", defense="parry").refusal)


def test_against_a_flail():
    assert active(duel(twin(FLAIL), twin(**SHIELD)), "block") == 7
    assert active(duel(twin(FLAIL), twin(**SHIELD), edition="4e"), "block") == 9
    assert active(duel(twin(FLAIL), edition="4e"), "parry") == 6
    assert judged(duel(twin(FLAIL), twin(RAPIER), edition="4e"), defense="parry").refusal


def test_a_small_thrown_weapon_is_parried_at_two_less_in_fourth_edition():
    assert active(duel(twin(DART), yards=4, edition="4e"), "parry") == 8


def test_arrows_can_be_blocked():
    assert active(duel(twin(BOW), twin(**SHIELD), yards=4), "block") == 7


@pytest.mark.parametrize(
    ("edition", "arm", "defense", "bonus"),
    [
        ("3e", SWORD, "parry", 3),
        ("4e", SWORD, "parry", 1),
        ("4e", RAPIER, "parry", 3),
        ("4e", SWORD, "dodge", 3),
    ],
)
def test_retreat(edition, arm, defense, bonus):
    battle = duel(b=twin(arm), edition=edition)
    assert active(battle, defense, retreat=True) == active(battle, defense) + bonus


def test_a_retreat_steps_straight_back_once_a_turn():
    long = weapon("Staff", "sw cr", "1,2")
    fought = fight(duel(twin(long)), {"defense": 5}, retreat=True)
    assert fought.target.hex == (4, 6)
    assert "already retreated" in str(judged(fought.battle, retreat=True).refusal)
    assert fight(duel(), {"attack": 16}, retreat=True).target.hex == (3, 6)


def test_there_is_no_retreat_into_a_wall():
    walled = duel(map={"walls": [{"from": [6.2, 0], "to": [6.2, 20]}]})
    assert "nowhere" in str(judged(walled, retreat=True).refusal)


def test_fourth_edition_may_guard_instead_of_trying_twice():
    blow = judged(duel(b_state={"maneuver": "all_out_defense", "guard": "dodge"}, edition="4e"))
    assert [(defense.kind, defense.active) for defense in blow.tries] == [("dodge", 10)]


def test_the_better_of_two_failed_defenses_stands():
    battle = duel(b_state={"maneuver": "all_out_defense"}, damage="fixed")
    assert fight(battle, {"defense": 10, "second_defense": 15}).landing.share == 2
    assert fight(battle, {"defense": 15, "second_defense": 8}).landing.share == 2
    assert fight(battle, {"defense": 15, "second_defense": 15}).landing.share == 1


@pytest.mark.parametrize(
    ("edition", "striking", "parrying", "die", "broken"),
    [
        *[("3e", 3.5, 1, 2, "B"), ("3e", 3.5, 1, 3, ""), ("3e", 3, 1, 1, ""), ("3e", 1, 4, 1, "A")],
        *[("4e", 3, 1, 2, "B"), ("4e", 3, 1, 3, ""), ("4e", 5, 1, 4, "B"), ("4e", 1, 4, 1, "")],
    ],
)
def test_breakage(edition, striking, parrying, die, broken):
    battle = duel(twin(SWORD | {"weight": striking}), twin(SWORD | {"weight": parrying}), edition=edition)
    fought = fight(battle, {"defense": 6, "breakage": die}, defense="parry")
    assert fought.landing.result == "defended"
    assert "".join(f.id for f in fought.battle.figures if not f.character.weapons) == broken
    assert not fought.battle.dropped


def test_a_superb_defense_makes_only_a_melee_attacker_fumble():
    assert fight(duel(), {"defense": 4, "fumble": 9}).battle.dropped[0].owner == "A"
    assert "fumble" not in fight(duel(twin(BOW)), {"defense": 4}).rolls
    assert "fumble" not in fight(duel(), {"defense": 4}, defense="none").rolls


def test_blunders_come_after_the_blow():
    battle, rolls = duel(b=twin(**SHIELD)), {"defense": 17, "damage": 1, "fumble": 9}
    assert fight(battle, rolls, defense="dodge").target.posture == "lying"
    assert not fight(battle, rolls, defense="block").target.shield_ready
    parried = fight(battle, rolls, defense="parry")
    assert (parried.rolls, parried.target.held) == (["attack", "defense", "damage", "fumble"], ())


def test_a_double_attack_meets_what_the_first_blow_left():
    fought = fight(duel(), {"defense": [5, 16], "damage": 1}, all_out="double", defense="parry")
    assert [(blow.landing.result, blow.landing.defense) for blow in fought.blows] == [
        ("defended", 9),
        ("hit", 7),
    ]
    assert fought.attacker.maneuver == "all_out_attack"


def test_a_double_attack_with_an_axe_uses_the_knife_in_the_other_hand():
    gear = [{"weapon": "w1", "held": True}, {"weapon": "w2", "held": True, "off_hand": True}]
    fought = fight(duel(twin(AXE, KNIFE), a_state={"gear": gear}), {"damage": 1}, all_out="double")
    assert [(b.blow.strike.weapon.name, b.blow.skill.total) for b in fought.blows] == [
        ("Axe", 14),
        ("Large knife", 10),
    ]


def test_no_second_blow_with_a_dropped_weapon():
    assert len(fight(duel(), {"attack": 18, "fumble": 9}, all_out="double").blows) == 1


@pytest.mark.parametrize(("first", "scores"), [(16, [None, 10]), (9, [10, 7])])
def test_a_retreat_waits_for_the_first_blow_that_would_land(first, scores):
    fought = fight(
        duel(), {"attack": [first, 9], "defense": 5}, all_out="double", defense="dodge", retreat=True
    )
    assert [blow.landing.defense for blow in fought.blows] == scores
    assert fought.target.hex == (4, 6)


def test_a_retreat_from_an_arrow_and_a_second_try_without_all_out_defense_do_nothing():
    fought = fight(duel(twin(BOW), yards=2), retreat=True, second_defense="dodge")
    assert (fought.landing.defenses, fought.landing.defense, fought.target.hex) == (("fails",), 7, (4, 6))
