from fractions import Fraction

import pytest

from hexbattle.battle.actions.end_turn import EndTurn
from hexbattle.battle.actions.falls import Fall, Jump
from hexbattle.battle.actions.holds import Grapple
from hexbattle.battle.actions.moving import Move
from hexbattle.battle.fight.engagement import foes_by_distance, retreat_hex
from hexbattle.battle.moving import movement
from hexbattle.hexes import Hex, HexSet
from hexbattle.messages import Problem, Refusal
from hexbattle.rules.conditions import conditions
from hexbattle.rules.falling import collision_dice, fall_dice
from hexbattle.storage.battles import Saved, load_battle, save_battle
from hexbattle.text import say
from tests.support.battles import battle, figure
from tests.support.fights import after_turns, dice, do


def trench(*columns):
    return [[q, r] for q in columns for r in range(24)]


def edge(*columns, at=3, edition="4e", sheet=None, others=(), kind="drop", map=None, **state):
    """A is quick enough to act first, and has Move 5. The trench runs right across the map."""
    return battle(
        figure("A", [at, 6], character={"speed": 9, "move": 5} | (sheet or {}), **state),
        figure("Z", [20, 6], "foes"),
        *others,
        rules={"edition": edition},
        map={"terrain": {kind: trench(*columns)}, "drop_yards": 5, "height": 7} | (map or {}),
    )


def why_not(state, q, **more):
    reason = Jump("A", hex=Hex(q, 6), **more).why_not(state)
    return reason and say(reason)


@pytest.mark.parametrize(
    ("hundredths", "rolled"),
    [
        (25, "1d-3"),
        (26, "1d-2"),
        (50, "1d-2"),
        (51, "1d-1"),
        (99, "1d-1"),
        (100, "1d"),
        (149, "1d"),
        (250, "3d"),
    ],
)
def test_the_dice_of_a_collision(hundredths, rolled):
    assert str(collision_dice(hundredths, 1)) == rolled


@pytest.mark.parametrize(
    ("edition", "hp", "yards", "rolled"),
    [
        ("4e", 10, 1, "1d"),
        ("4e", 10, 5, "2d"),
        ("4e", 10, 10, "3d"),
        ("4e", 10, 17, "4d"),
        ("4e", 10, 5000, "12d"),
        ("4e", 25, 2, "4d"),
        ("4e", 2, 1, "1d-3"),
        ("3e", 10, 1, "1d-4"),
        ("3e", 10, 2, "2d-8"),
        ("3e", 10, 3, "3d-9"),
        ("3e", 10, 4, "4d-12"),
        ("3e", 99, 5, "5d-10"),
        ("3e", 10, 51, "50d-100"),
    ],
)
def test_the_dice_of_a_fall(edition, hp, yards, rolled):
    state = edge(edition=edition, sheet={"hp": hp})
    assert str(fall_dice(state.figure("A"), yards, state.rules)) == rolled


PLATE, HIDE = {"dr": 12}, {"dr": 12, "natural": True}


@pytest.mark.parametrize(
    ("edition", "sheet", "total", "injury"),
    [
        ("4e", {"armor": [PLATE]}, 11, 2),
        ("4e", {"armor": [PLATE]}, 4, 0),
        ("4e", {"armor": [{"dr": 6}]}, 11, 5),
        ("4e", {"armor": [HIDE]}, 11, 0),
        ("4e", {"armor": [PLATE], "dr": 1}, 11, 0),
        ("3e", {"armor": [PLATE]}, 20, 7),
        ("3e", {"armor": [{"dr": 2}, {"dr": 2}], "dr": 4}, 20, 3),
        ("3e", {"armor": [{"dr": 2}]}, 20, 8),
        ("3e", {"armor": [HIDE]}, 20, 0),
        ("3e", {"armor": [PLATE]}, 13, 0),
        ("3e", {}, 7, 0),
    ],
)
def test_armor_in_a_fall_of_five_yards(edition, sheet, total, injury):
    faller = do(edge(edition=edition, sheet=sheet), Fall("A", yards=5), damage=total).figure("A")
    assert (faller.lost, faller.posture, faller.fallen, faller.has_acted) == (injury, "lying", False, False)


def test_a_fall_causes_no_knockback():
    state = edge(sheet={"hp": 50})
    after = do(state.but(rules=state.rules.but(knockback=True)), Fall("A"), damage=40)
    assert after.figure("A").hex == (3, 6)


def test_no_way_leads_through_a_drop_but_the_gm_may_insist():
    state = edge(4, 5, 6)
    assert all(place.q < 4 for place in movement.destinations(state, state.figure("A")))
    with pytest.raises(Problem, match="no way"):
        do(state, Move("A", hex=Hex(7, 6)), force=True)
    for q in (4, 5):
        with pytest.raises(Refusal, match="through a drop"):
            do(state, Move("A", hex=Hex(q, 6)))
        after = do(state, Move("A", hex=Hex(q, 6)), force=True, damage=4)
        assert (after.figure("A").hex, after.figure("A").lost, after.map) == ((q, 6), 4, state.map)
        assert {"fallen", "lying"} <= set(conditions(after.figure("A"), after.rules))


def test_a_holder_takes_its_captive_over_unrefused_and_falls_first():
    state = edge(4, at=2, others=[figure("C", [3, 6], "bystanders", {"st": 9})])
    state = after_turns(do(state, Grapple("A", "C")), 2)
    after = do(state, Move("A", hex=Hex(4, 6)), damage=[3, 4])
    assert [(f.lost, f.fallen) for f in map(after.figure, "AC")] == [(3, True), (4, True)]


def test_the_fallen_is_out_of_the_fight_until_it_is_moved(tmp_path):
    state = do(edge(4, 5), Move("A", hex=Hex(4, 6)), force=True, damage=2)
    save_battle(tmp_path / "b.hexbattle", Saved(state))
    state = load_battle(tmp_path / "b.hexbattle").battle
    assert [after_turns(state, turns).turn for turns in (1, 2)] == ["Z", "Z"]
    assert foes_by_distance(state, state.figure("Z")) == movement.destinations(state, state.figure("A")) == []
    along = do(state, Move("A", hex=Hex(5, 6))).figure("A")
    assert (along.fallen, along.lost) == (True, 2)
    back = do(after_turns(state), Move("A", hex=Hex(9, 6)))
    assert (back.figure("A").fallen, back.figure("A").posture, after_turns(back).turn) == (
        False,
        "lying",
        "A",
    )


@pytest.mark.parametrize("kind", ["drop", "water", "rough"])
def test_a_flyer_pays_one_a_hex_over_anything(kind):
    state = edge(4, 5, 6, kind=kind, sheet={"traits": ["flight"]})
    assert {(5, 6), (8, 6)} <= set(movement.destinations(state, state.figure("A")))
    flyer = do(state, Move("A", hex=Hex(5, 6))).figure("A")
    assert (flyer.moved, flyer.fallen, flyer.lost) == (2, False, 0)


def test_only_a_flyer_retreats_over_a_drop():
    for traits, step in (([], None), (["flight"], (4, 6))):
        state = edge(4, sheet={"traits": traits}, others=[figure("C", [2, 6], "foes")])
        state = state.but(map=state.map.but(terrain=state.map.terrain.but(blocked=HexSet([(3, 7)]))))
        assert retreat_hex(state, state.figure("C"), state.figure("A")) == step


def test_a_flyer_is_still_blocked_and_falls_when_it_passes_out():
    walled = edge(4, kind="blocked", sheet={"traits": ["flight"]})
    assert (5, 6) not in movement.destinations(walled, walled.figure("A"))
    state = after_turns(edge(3, sheet={"traits": ["flight"]}, hp=0))
    flyer = do(state, EndTurn("Z"), consciousness=18, damage=5).figure("A")
    assert (flyer.unconscious, flyer.fallen, flyer.lost) == (True, True, 15)


@pytest.mark.parametrize(
    ("edition", "sheet", "standing", "running"),
    [
        ("4e", {"move": 9}, 2, 5),
        ("4e", {"move": 8}, 2, 4),
        ("4e", {"move": 7, "st": 30}, 1, 3),
        ("3e", {"move": 20, "st": 8}, 0, 1),
        ("3e", {"move": 20, "st": 9}, 1, 2),
        ("3e", {"move": 20, "st": 14}, 1, 3),
        ("3e", {"move": 20, "st": 15}, 2, 4),
    ],
)
def test_how_many_hexes_a_jump_clears(edition, sheet, standing, running):
    for steps, cleared in ((0, standing), (2, standing), (3, running)):
        state = edge(edition=edition, sheet=sheet, steps=steps)
        assert why_not(state, 4 + cleared) is None
        assert "jump" in why_not(state, 5 + cleared)


@pytest.mark.parametrize(
    ("total", "result", "q", "posture", "fallen"),
    [
        (12, "success", 5, "standing", False),
        (13, "failure", 5, "lying", False),
        (17, "failure", 4, "lying", True),
    ],
)
def test_the_landing(total, result, q, posture, fallen):
    state, jump = edge(4, sheet={"skills": {"Jumping": 12}}), Jump("A", hex=Hex(5, 6))
    outcome = jump.perform(state, dice(skill=total, damage=3))
    jumper = outcome.change.battle.figure("A")
    assert (outcome.result, outcome.skill, jump.odds(state).success) == (result, 12, Fraction(160, 216))
    assert (jumper.hex, jumper.posture, jumper.fallen) == ((q, 6), posture, fallen)
    assert (jumper.moved, jumper.has_acted, jumper.lost) == (q - 3, False, 3 if fallen else 0)


def test_water_costs_nothing_more_to_clear_and_a_short_jump_ends_in_it():
    state = edge(4, kind="water")
    assert do(state, Jump("A", hex=Hex(5, 6)), skill=10).figure("A").moved == 2
    wet = do(state, Jump("A", hex=Hex(5, 6)), skill=18).figure("A")
    assert (wet.hex, wet.posture, wet.lost) == ((4, 6), "lying", 0)


def test_a_low_prop_is_cleared_and_a_short_jump_stops_before_it():
    state = edge(map={"props": [{"kind": "barrel", "at": [7, 5.2]}]})
    assert do(state, Jump("A", hex=Hex(5, 6)), skill=10).figure("A").hex == (5, 6)
    assert do(state, Jump("A", hex=Hex(5, 6)), skill=18).figure("A").hex == (3, 6)


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        (edge(4, kind="blocked"), "in the way"),
        (edge(map={"props": [{"kind": "pillar", "at": [7, 5.2]}]}), "in the way"),
        (edge(4, map={"walls": [{"from": [7.5, 0], "to": [7.5, 7], "kind": "window"}]}), "in the way"),
        (edge(others=[figure("C", [4, 6], "foes")]), "in the way"),
        (edge(4, others=[figure("C", [5, 6])]), "somebody stands"),
        (edge(5, kind="blocked"), "Nobody can enter"),
        (edge(4, posture="kneeling"), "must be standing"),
        (edge(4, stunned=True), "stunned"),
        (edge(4, moved=4, steps=4), "too little Move"),
    ],
)
def test_what_refuses_a_jump(state, reason):
    assert reason in why_not(state, 5)


def test_a_jump_that_needs_a_run_offers_it():
    state, jump = edge(4, 5, at=0, sheet={"move": 6}), Jump("A", hex=Hex(6, 6))
    assert "too long" in why_not(state, 6)
    running = jump.preparation(state)
    jumper = do(state, running, skill=10).figure("A")
    assert (running.takeoff, jumper.hex, jumper.moved) == ((3, 6), (6, 6), 6)


def test_a_jump_into_the_drop_rolls_only_the_fall():
    outcome = Jump("A", hex=Hex(5, 6)).perform(edge(4, 5), dice(damage=4, skill=18))
    jumper = outcome.change.battle.figure("A")
    assert (outcome.result, jumper.hex, jumper.fallen, jumper.lost) == ("success", (5, 6), True, 4)


def test_a_big_figure_that_falls_short_comes_down_where_it_fits():
    barrel = {"props": [{"kind": "barrel", "at": [8, 5.2]}], "height": 10}
    state = edge(sheet={"footprint": 7, "move": 20}, map=barrel)
    assert do(state, Jump("A", hex=Hex(7, 6)), skill=10).figure("A").hex == (7, 6)
    assert do(state, Jump("A", hex=Hex(7, 6)), skill=18).figure("A").hex == (3, 6)
