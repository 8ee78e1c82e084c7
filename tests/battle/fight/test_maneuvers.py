"""Maneuvers over several turns, and facing."""

import pytest

from hexbattle.battle.actions.focus import Aim, Evaluate, Feint
from hexbattle.battle.actions.maneuvers import (
    AllOutDefense,
    ChangePosture,
    Wait,
)
from hexbattle.battle.actions.ready import Ready
from hexbattle.battle.fight import maneuvers
from hexbattle.battle.fight.engagement import arc, strike_distances
from hexbattle.hexes import Hex
from hexbattle.messages import Refusal
from hexbattle.rules.landing import defense_scores
from tests.support.battles import BOW, battle, duel, figure, twin, weapon
from tests.support.fights import after_turns, do, fight, judged

CROSSBOW = weapon("Crossbow", "thr+4 imp", None, mode={"range": "x20/x25", "acc": 4, "ss": 12})
MISS = {"attack": 16}


def readied(state):
    return do(state, Ready.offered(state, state.figure("A"))[0])


@pytest.mark.parametrize(("arm", "turns"), [(BOW, 2), (CROSSBOW, 4)])
def test_reloading_takes_turns_and_shots_are_counted(arm, turns):
    state = after_turns(fight(duel(twin(arm, skill=15), yards=3), MISS).battle, 2)
    for _ in range(turns):
        assert "not loaded" in str(judged(state).refusal)
        state = readied(state)
        assert bool(maneuvers.why_not_move(state, state.current)) == (arm is CROSSBOW)
        state = after_turns(state, 2)
    assert maneuvers.why_not_move(state, state.current) is None
    assert fight(state, MISS).attacker.held[0].ammo == 18


def test_a_thrown_weapon_is_gone_and_lies_by_its_target():
    javelin = weapon("Javelin", "thr imp", None, mode={"range": "x1/x2", "thrown": True})
    fought = fight(duel(twin(javelin), yards=4), MISS)
    assert (fought.attacker.character.weapons, fought.battle.dropped[0].hex) == ((), (6, 6))


def test_a_halberd_takes_two_readies_after_a_swing():
    halberd = weapon("Halberd", "sw+5 cut", "1,2*", unbalanced=True, mode={"readies": 2})
    state = readied(after_turns(fight(duel(twin(halberd)), MISS).battle, 2))
    assert judged(state).refusal
    assert judged(readied(after_turns(state, 2))).refusal is None


def test_changing_reach_takes_a_ready():
    state = duel(twin(weapon("Spear", "thr+3 imp", "1,2*")), yards=2)
    assert strike_distances(state.current, state.rules) == {1}
    state = readied(state)
    assert strike_distances(state.current, state.rules) == {2}
    assert judged(state).refusal is None


def aimed(turns):
    state = duel(twin(BOW), yards=2)
    for _ in range(turns):
        state = after_turns(do(state, Aim("A", "B")), 2)
    return state


def test_aim_builds_up_and_is_spent_or_lost():
    assert [judged(aimed(turns)).skill.total for turns in (1, 2)] == [16, 17]
    assert fight(aimed(1), MISS).attacker.aim is None
    assert after_turns(aimed(1), 2).current.aim is None


@pytest.mark.parametrize(
    ("rolls", "defense", "kept"),
    [({"defense": 5}, "dodge", False), ({"damage": 6}, "none", False), (MISS, None, True)],
)
def test_defending_or_injury_spoils_aim(rolls, defense, kept):
    assert bool(fight(aimed(1), rolls, "B", "A", force=True, defense=defense).target.aim) == kept


@pytest.mark.parametrize(("ours", "theirs", "penalty"), [(10, 12, 2), (10, 16, 4), (12, 10, 0), (15, 18, 0)])
def test_a_feint_lowers_defenses_for_one_turn(ours, theirs, penalty):
    state = after_turns(do(duel(), Feint("A", "B"), contest=ours, resist=theirs), 2)
    assert judged(state).tries[0].active == 7 - penalty
    assert judged(after_turns(state, 2)).tries[0].active == 7


def test_evaluate_adds_up_to_three():
    state = duel(edition="4e")
    for _ in range(4):
        state = after_turns(do(state, Evaluate("A", "B")), 2)
    assert judged(state).skill.total == 17


def test_only_a_waiting_figure_may_strike_out_of_turn():
    waiting = after_turns(do(duel(), Wait("A")))
    assert maneuvers.why_not_turn(waiting, waiting.figure("A"), may_wait=True) is None
    struck = fight(waiting, MISS).battle
    assert "not the turn of A" in str(maneuvers.why_not_turn(struck, struck.figure("A"), may_wait=True))


def test_one_maneuver_a_turn():
    state = fight(duel(), MISS).battle
    with pytest.raises(Refusal, match="already acted"):
        do(state, AllOutDefense("A"))
    assert do(state, AllOutDefense("A"), force=True).current.maneuver == "all_out_defense"


def test_all_out_attack_leaves_no_defense_until_the_next_turn():
    state = after_turns(fight(duel(), MISS, all_out="skill").battle)
    assert judged(state, "B", "A").tries == ()
    assert judged(after_turns(state), "B", "A").tries


def test_standing_up_goes_by_the_knees():
    state = duel(a_state={"posture": "lying"})
    with pytest.raises(Refusal, match="kneel first"):
        do(state, ChangePosture("A", posture="standing"))
    state = after_turns(do(state, ChangePosture("A", posture="kneeling")), 2)
    assert do(state, ChangePosture("A", posture="standing")).current.posture == "standing"


def test_arcs_near_and_far():
    state = duel(tactical=True)
    center = state.figure("A")
    near = [arc(state, center, place) for place in center.hex.neighbors()]
    assert near == ["front", "front", "left", "rear", "right", "front"]
    boundaries = [arc(state, center, Hex(2 + q, 6 + r)) for q, r in ((1, -2), (-1, -1), (-2, 1), (-1, 2))]
    assert boundaries == ["front", "left", "right", "front"]


@pytest.mark.parametrize(
    ("facing", "scores"),
    [
        (3, {"dodge": 9, "block": 11, "parry": 11}),
        (1, {"dodge": 7, "block": 9}),
        (5, {"dodge": 5, "parry": 7}),
        (0, {}),
    ],
)
def test_defending_each_arc(facing, scores):
    state = duel(b=twin(shield="small", skills={"Shield": 14}), b_state={"facing": facing}, tactical=True)
    blows = {kind: judged(state, defense=kind) for kind in ("dodge", "block", "parry")}
    assert {k: defense_scores(blow, "torso")[0] for k, blow in blows.items() if not blow.refusal} == scores
    assert defense_scores(judged(state, defense="none"), "torso") == [4 if facing in (3, 1) else 2]


def test_running_around_counts_as_from_the_side():
    state = duel(a_state={"began_at": [4, 5], "steps": 3, "moved": 4}, b_state={"facing": 0}, tactical=True)
    assert judged(state).situation.arc == "left"


@pytest.mark.parametrize(
    ("edition", "state", "all_out", "skills"),
    [
        ("3e", {"steps": 1, "moved": 2}, None, (12, 20)),
        ("3e", {"steps": 2, "moved": 2}, None, (7, 9)),
        ("4e", {"steps": 2, "moved": 2}, None, (8, 9)),
        ("3e", {"steps": 2, "moved": 2}, "damage", (12, 20)),
        ("3e", {"steps": 3, "moved": 3}, "damage", (7, 9)),
        ("3e", {"facing": 2}, None, (7, 9)),
    ],
)
def test_wild_swings(edition, state, all_out, skills):
    for skill, expected in zip((12, 20), skills, strict=True):
        tactical = duel(twin(skill=skill), a_state=state, tactical=True, edition=edition)
        assert judged(tactical, all_out=all_out).skill.total == expected
        assert judged(duel(twin(skill=skill), a_state=state), all_out=all_out).skill.total == skill


@pytest.mark.parametrize(("side", "melee", "shot"), [("foes", -4, -4), ("party", 0, -4)])
def test_through_another_figure(side, melee, shot):
    for arm, penalty in ((weapon("Pike", "thr imp", "2"), melee), (BOW, shot)):
        line = figure("A", [2, 6], character=twin(arm, skill=20)), figure("C", [3, 6], side)
        state = battle(*line, figure("B", [4, 6], "foes", facing=3), rules={"tactical": True})
        assert judged(state).skill.total == 20 + penalty


def test_maneuvers_limit_movement_only_in_tactical_play():
    for tactical, all_out, limit in ((False, None, 5), (True, None, 1), (True, "skill", 2)):
        state = fight(duel(tactical=tactical), MISS, all_out=all_out).battle
        assert maneuvers.movement_limit(state, state.current) == limit
    with pytest.raises(Refusal, match="moved too far"):
        do(duel(a_state={"steps": 2}, tactical=True), AllOutDefense("A"))


@pytest.mark.parametrize(("most", "words"), [(5, "up to +5"), (1, "up to +1"), (0, "add nothing")])
def test_aim_tells_what_further_turns_add_in_these_rules(most, words):
    state = duel(twin(BOW), yards=3, house={"most_extra_aim": most})
    (note,) = Aim("A", "B").notes(state)
    assert words in str(note)
