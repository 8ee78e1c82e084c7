from fractions import Fraction

import pytest

from hexbattle.battle.actions.bodily import Shove, Slam
from hexbattle.battle.actions.holds import Grapple
from hexbattle.battle.actions.moving import Move
from hexbattle.battle.fight.checks import chance_to_win
from hexbattle.battle.players.witness import witnessed
from hexbattle.hexes import Hex
from hexbattle.rules.facts import DamageDone
from hexbattle.text import say
from tests.support.battles import LEATHER, battle, duel, figure
from tests.support.fights import do
from tests.support.wrestling import PLAIN, hold, rolls_of, states, tried

SHOVE, SLAM = Shove("A", "B", defense="dodge"), Slam("A", "B", defense="dodge")


def pair(a=PLAIN, b=PLAIN, yards=1, edition="4e", **more):
    return duel(a, b, yards, edition=edition, **more).but(turn="A")


def damages(outcome):
    return [fact for event in outcome.change.events for fact in event.facts if isinstance(fact, DamageDone)]


@pytest.mark.parametrize(
    ("rules", "st", "damage", "yards"),
    [
        ({}, 10, 3, 0),
        ({}, 10, 4, 1),
        ({}, 6, 6, 3),
        ({"edition": "3e"}, 6, 6, 1),
        ({"damage": "fixed"}, 6, 1, 2),
    ],
)
def test_twice_the_thrust_of_a_shove_counts_for_knockback_and_injures_nothing(rules, st, damage, yards):
    foe = do(pair({"st": 13}, {"st": st}, **rules), SHOVE, damage=damage, balance=3).figure("B")
    assert (foe.hex, foe.lost) == (Hex(3 + yards, 6), 0)


def test_a_shove_is_made_with_dx_and_in_third_edition_meets_pd():
    state = pair({"dx": 12, "skills": {"Sumo Wrestling": 16}}, {"armor": [LEATHER]}, edition="3e")
    done = tried(state, SHOVE, defense=7)
    assert (done.result, rolls_of(done)) == ("defended", [("attack", 12), ("defense", 7)])


@pytest.mark.parametrize("action", [SHOVE, SLAM])
def test_neither_has_grazes_or_tables(action):
    state = pair(damage="fixed")
    assert tried(state, action, attack=11).result == "failure"
    assert [one.share for one in damages(tried(state, action, defense=9))] in ([], [None, None])
    assert {"defense", "critical"}.isdisjoint(dict(rolls_of(tried(state, action, attack=3))))
    fumbled = tried(state, action, attack=18)
    assert (rolls_of(fumbled), states(fumbled.change.battle, "A")) == ([("attack", 10)], {"lying"})


@pytest.mark.parametrize("edition", ["3e", "4e"])
@pytest.mark.parametrize("kind", [Shove, Slam])
def test_neither_moves_the_diffuse_and_the_held_cannot_make_them(edition, kind):
    assert "Diffuse" in say(kind("A", "B").why_not(pair(b={"traits": ["diffuse"]}, edition=edition)))
    state = hold(others=[figure("C", [4, 6])], edition=edition)
    assert "reach C" in say(kind("B", "C").why_not(state, any_turn=True))


def test_a_shove_takes_both_of_a_hold():
    state = hold(others=[figure("C", [2, 6], "foes", {"st": 13, "dx": 14})])
    after = tried(state, Shove("C", "A"), damage=5, balance=3).change.battle
    assert [one.hex for one in after.figures[:2]] == [Hex(4, 6)] * 2 and after.figure("B").held_by == ("A",)


@pytest.mark.parametrize(
    ("hp", "yards", "dice"),
    [(25, 1, "1d-3"), (13, 2, "1d-2"), (10, 5, "1d-2"), (10, 6, "1d-1"), (29, 5, "1d"), (30, 5, "2d")],
)
def test_a_slams_dice_go_by_hp_and_velocity(hp, yards, dice):
    done = tried(pair({"hp": hp}, {"hp": 100}, yards, a_state={"hp": hp - 2}), SLAM)
    assert [one.dice for one in damages(done)] == [dice, f"{yards}d"]
    assert done.change.battle.figure("A").hex == Hex(1 + yards, 6)


def test_hexes_walked_earlier_in_the_turn_count_and_use_up_move():
    walked = do(pair(b={"hp": 100}, yards=6), Move("A", hex=Hex(4, 6)))
    assert damages(tried(walked, SLAM))[1].dice == "6d"
    assert "a slam reaches 6 yd" in say(SLAM.why_not(pair(yards=7)))
    assert "too little Move" in say(SLAM.why_not(do(pair(yards=6), Move("A", hex=Hex(2, 7)))))


@pytest.mark.parametrize(
    ("sheet", "skill", "dice"),
    [
        ({"skills": {"Brawling": 13, "Shield": 15}}, 13, "1d-2"),
        ({"skills": {"Brawling": 13, "Shield": 15}, "shield": "medium"}, 15, "1d"),
    ],
)
def test_a_slam_has_no_penalty_for_moving_and_a_shield_helps(sheet, skill, dice):
    done = tried(pair(sheet, yards=4, tactical=True), SLAM)
    assert (done.skill, damages(done)[0].dice) == (skill, dice)


@pytest.mark.parametrize(
    ("dealt", "taken", "balance", "fallen"),
    [
        (6, 4, None, "B"),
        (3, 4, None, "A"),
        (5, 4, 11, "B"),
        (4, 4, 10, ""),
        (4, 5, None, ""),
        (2, 1, None, ""),
    ],
)
def test_who_falls_after_a_slam(dealt, taken, balance, fallen):
    done = tried(pair(yards=5), SLAM, damage=[dealt, taken], balance=balance or 18)  # Each deals 1d-2.
    assert "".join(one.id for one in done.change.battle.figures if one.posture == "lying") == fallen
    assert ("balance" in dict(rolls_of(done))) == (balance is not None)


def test_with_knockback_on_a_slam_pushes_like_any_crushing_blow():
    for knockback, q in ((False, 7), (True, 8)):
        state = pair({"hp": 40}, {"hp": 20}, 5, knockback=knockback)
        assert do(state, SLAM, damage=[9, 1]).figure("B").hex == Hex(q, 6)


def test_a_slam_goes_round_what_is_in_the_way_or_says_that_it_cannot():
    state = battle(figure("A", [2, 6]), figure("B", [5, 6], "foes"), figure("C", [4, 6]), turn="A")
    assert tried(state, SLAM, contest=18, resist=9).change.battle.figure("A").hex in set(
        Hex(5, 6).neighbors()
    ) - {Hex(4, 6)}
    walled = pair(yards=3, map={"walls": [{"from": [7.5, -1], "to": [7.5, 21]}]})
    assert "no way" in say(SLAM.why_impossible(walled))


def test_the_odds_of_a_slam_give_the_foes_injury():
    odds = Slam("A", "B", defense="none").odds(pair(yards=5))
    assert odds.success == Fraction(1, 2) and odds.injury[4] == Fraction(1, 12)


def test_the_players_learn_nothing_of_the_armor_of_a_foe_who_slams_them():
    state = pair(b={"armor": [LEATHER]}, yards=4)
    (*_, told) = witnessed(state, tried(state, Slam("B", "A"), damage=[6, 6]).change).events
    assert [fact.who for fact in told.seen.facts if isinstance(fact, DamageDone)] == ["B"]


@pytest.mark.parametrize(
    ("contests", "resists", "result", "a", "b"),
    [
        ([11], [10], "failure", (4, "standing"), (5, "standing")),
        ([10, 12], [10, 10], "failure", (4, "standing"), (5, "standing")),
        ([10, 11], [10, 10], "success", (4, "standing"), (5, "lying")),
        ([10, 8], [10, 10], "success", (4, "standing"), (7, "lying")),
        ([10, 15], [10, 10], "failure", (3, "lying"), (5, "standing")),
    ],
)
def test_in_third_edition_a_slam_is_two_contests(contests, resists, result, a, b):
    done = tried(pair(yards=3, edition="3e"), Slam("A", "B"), contest=contests, resist=resists)
    assert done.result == result and "balance" not in dict(rolls_of(done))
    assert [(one.hex.q, one.posture) for one in done.change.battle.figures] == [a, b]


@pytest.mark.parametrize(("yards", "st"), [(2, 10), (3, 12)])
def test_a_run_of_two_hexes_adds_2_to_st(yards, st):
    odds = Slam("A", "B").odds(pair(yards=yards, edition="3e"))
    assert odds.success == (1 - chance_to_win(10, 10)) * chance_to_win(st, 10)


@pytest.mark.parametrize("kind", [Grapple, Shove, Slam])
def test_a_miss_from_outside_a_hold_is_rolled_again_against_the_other(kind):
    state = hold(others=[figure("C", [2, 6], "party", {"dx": 14})])
    done = tried(state, kind("C", "B", defense="none"), attack=[13, 9], damage=6)
    assert (done.result, rolls_of(done)[:2]) == ("failure", [("attack", 12), ("attack", 9)])
    told = [(event.target.id, event.headline.result) for event in done.change.events[:2]]
    assert told == [("B", "failure"), ("A", "success")]


def test_an_unconscious_foe_is_not_offered_for_a_slam_and_cannot_win_its_contest():
    state = pair(edition="3e", b_state={"unconscious": True})
    assert Slam("A").targets(state) == []
    assert say(SLAM.why_not(state)) == "B is down, and can take no part in a contest"
