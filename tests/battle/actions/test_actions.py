"""What holds for every action in the list, and then each of the first ones."""

import random
from fractions import Fraction
from itertools import product

import pytest

from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.actions.choices import Amount, OneOf
from hexbattle.battle.actions.end_turn import EndTurn
from hexbattle.battle.actions.focus import Aim, Feint
from hexbattle.battle.actions.listing import KINDS, actions_of
from hexbattle.battle.actions.maneuvers import ChangePosture, DoNothing, Wait
from hexbattle.battle.actions.moving import Advance, Move, UseDoor
from hexbattle.battle.actions.ready import Ready
from hexbattle.battle.tactics.next_step import next_action
from hexbattle.folders import ASSETS
from hexbattle.hexes import Hex
from hexbattle.messages import Problem, Refusal
from hexbattle.rules.table import RollingTable
from tests.support.battles import BOW, KNIFE, SWORD, battle, duel, figure, twin
from tests.support.fights import dice, do, fight, legal_actions

DOOR = {"from": [5.5, 4], "to": [5.5, 6.5], "kind": "door"}
SCENES = {
    "duel": lambda: duel(twin(SWORD, KNIFE)),
    "fourth": lambda: duel(twin(SWORD, KNIFE, shield="medium"), edition="4e", tactical=True),
    "archer": lambda: duel(twin(BOW, KNIFE), yards=12),
    "stunned": lambda: duel(a_state={"stunned": True}),
    "door": lambda: duel(yards=4, map={"walls": [DOOR]}),
    "alone": lambda: battle(figure("A", [2, 6])),
    "setup": lambda: duel().but(setup=True, turn=None),
}


@pytest.fixture(params=SCENES)
def scene(request):
    return SCENES[request.param]()


def listed(scene):
    return [action for one in scene.figures for action in actions_of(scene, one)]


def test_keys_are_distinct_and_icons_exist():
    assert len({kind.key for kind in KINDS}) == len(KINDS)
    assert all((ASSETS / "icons" / f"{kind.icon}.svg").exists() for kind in KINDS)


def test_an_action_is_performed_just_when_it_gives_no_reason_against(scene):
    for action in listed(scene):
        reason, obstacle = action.why_not(scene), action.why_impossible(scene)
        if reason is None:
            assert action.perform(scene, dice()).change.battle != scene, action
            continue
        with pytest.raises(Problem) as raised:
            action.perform(scene, dice())
        assert raised.value.message == reason
        assert isinstance(raised.value, Refusal) == (obstacle is None)
        if obstacle is None:
            assert action.perform(scene, dice(), force=True).change.battle != scene, action


def test_every_entry_has_words_an_icon_and_odds_that_add_up(scene):
    for action in listed(scene):
        assert str(action.title(scene))
        assert (ASSETS / "icons" / f"{action.picture()}.svg").exists()
        assert all(scene.map.has(place) for place in action.hexes(scene))
        if odds := action.odds(scene):
            assert sum(odds.results.values()) == 1


def test_every_choice_can_be_taken_and_has_a_flag(scene):
    for action in listed(scene):
        for choice in action.choices(scene):
            assert choice.key in action.choice_keys()
            values = [True, False]
            if isinstance(choice, OneOf):
                values = [option.value for option in choice.options]
            elif isinstance(choice, Amount):
                values = [choice.least, choice.most]
            for value in values:
                after = action.choose(scene, choice.key, value).choices(scene)
                assert next(c.value for c in after if c.key == choice.key) == value


def test_legal_actions_name_every_foe_in_reach_and_nothing_refused():
    scene = battle(
        figure("A", [2, 6]), *(figure(n, h, "foes") for n, h in (("B", [3, 6]), ("C", [2, 7]), ("D", [9, 6])))
    )
    legal = list(legal_actions(scene, scene.figure("A")))
    assert {action.target for action in legal if isinstance(action, Attack)} == {"B", "C"}
    assert not any(action.why_not(scene) for action in legal)


def test_a_feints_odds_are_those_of_all_the_throws():
    scene, feint = duel(), Feint("A", "B")
    ways = {total: sum(sum(t) == total for t in product(range(1, 7), repeat=3)) for total in range(3, 19)}
    won = sum(
        ways[ours] * ways[theirs]
        for ours, theirs in product(ways, repeat=2)
        if feint.perform(scene, dice(contest=ours, resist=theirs)).result == "success"
    )
    assert feint.odds(scene).success == Fraction(won, 6**6)


def test_the_outcome_tells_the_result_and_the_first_score():
    outcome = Attack("A", "B").perform(duel(), dice(attack=9, defense=3))
    assert (outcome.result, outcome.skill) == ("defended", 14)
    assert Wait("A").perform(duel(), dice()).skill is None


def test_any_turn_waives_the_turn_and_nothing_else():
    assert "not the turn" in str(Wait("B").why_not(duel()))
    assert Wait("B").why_not(duel(), any_turn=True) is None
    assert "stunned" in str(Wait("B").why_not(duel(b_state={"stunned": True}), any_turn=True))


def test_a_walk_beyond_its_move_is_refused_and_not_cut_short():
    scene, far = duel(yards=20), Move("A", hex=Hex(10, 6))
    assert "too little Move" in str(far.why_not(scene))
    assert far.perform(scene, dice(), force=True).change.battle.figure("A").hex == Hex(10, 6)
    assert list(Move("A", hex=Hex(4, 6)).hexes(scene)) == [Hex(3, 6), Hex(4, 6)]


def test_a_door_opens_from_the_next_hex_for_a_ready():
    scene = SCENES["door"]()
    (door,) = UseDoor.offered(scene, scene.figure("A"))
    change = door.perform(scene, dice()).change
    after = change.battle
    assert change.events[0].actor.name == "A"
    assert after.map.walls[0].open
    assert (after.figure("A").maneuver, after.figure("A").has_acted) == ("ready", True)
    assert not UseDoor.offered(scene, scene.figure("B"))
    secret = duel(yards=4, map={"walls": [DOOR | {"secret": True}]})
    assert not UseDoor.offered(secret, secret.figure("A"))


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        (duel(), Attack("A", "B")),
        (duel(yards=9), Advance("A")),
        (duel(a_state={"stunned": True}), DoNothing("A")),
        (duel(a_state={"posture": "lying"}), ChangePosture("A", posture="kneeling")),
        (duel(twin(BOW), yards=9, a_state={"posture": "kneeling"}), Attack("A", "B")),
        (duel(a_state={"has_acted": True}), EndTurn("A")),
    ],
)
def test_the_next_action(scene, expected):
    assert next_action(scene, scene.figure("A")) == expected


def test_a_wish_is_prepared_for():
    def first(scene):
        return next_action(scene, scene.figure("A"), Attack("A", "B"))

    assert first(duel()) == Attack("A", "B")
    assert first(far := duel(yards=3)).hexes(far)[-1] == Hex(4, 6)
    assert first(duel(twin(BOW, skill=10), yards=60)) == Aim("A", "B")
    reload = first(fight(duel(twin(BOW), yards=5), {"attack": 15}).battle)
    assert isinstance(reload, Ready)
    assert reload.readying.task == "reload"


def test_next_actions_alone_fight_a_duel_to_its_end():
    scene, table = duel(twin(BOW, SWORD), yards=15), RollingTable(random.Random(3))
    for _ in range(2000):
        if any(one.is_down for one in scene.figures):
            break
        scene = next_action(scene, scene.current).perform(scene, table).change.battle
    assert any(one.is_down for one in scene.figures)


def test_a_walk_says_nothing_of_an_unseen_foe_and_stops_before_it():
    wall = {"from": [5.5, 0], "to": [5.5, 6], "kind": "wall"}
    lurker, goal = figure("Lurker", [3, 6], "foes"), Hex(4, 5)
    empty = battle(figure("A", [2, 6]), map={"fog": True, "walls": [wall]})
    lurking = battle(figure("A", [2, 6]), lurker, map={"fog": True, "walls": [wall]})
    walk = Move("A", hex=goal)
    path = walk.hexes(empty)
    assert (walk.why_not(lurking), walk.hexes(lurking)) == (walk.why_not(empty), path)
    assert do(empty, walk).figure("A").hex == goal
    assert do(lurking, walk).figure("A").hex == path[path.index(Hex(3, 6)) - 1]
