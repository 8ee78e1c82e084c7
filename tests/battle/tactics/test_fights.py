"""Whole fights. They are seeded, so a count that passes once passes always."""

import random
from pathlib import Path

import pytest

from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.tactics.listing import TACTICS
from hexbattle.battle.tactics.playing import decision, play_turn
from hexbattle.document.opening import open_battle
from hexbattle.forecast.fights import Trial
from hexbattle.rules.table import RollingTable
from tests.support.battles import BOW, KNIFE, SPEAR, SWORD, duel, twin, weapon

SAMPLES = sorted((Path(__file__).parents[3] / "maps").glob("*.json"))
PLAIN = {"tactic": "plain"}


def winners(scene, fights):
    trial = Trial.of(scene, 1)
    return [trial.ending(number).winner for number in range(fights)]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_is_decided(path):
    assert None not in winners(open_battle(path, None).battle, 2)


@pytest.mark.parametrize(
    ("sheet", "rules"),
    [
        (twin(SWORD, shield="medium", skills={"Shield": 14}), {"edition": "4e"}),
        (twin(SPEAR), {"damage": "fixed", "tactical": True}),
        (twin(KNIFE, skill=16), {}),
    ],
)
def test_skilled_beats_a_faster_plain_twin(sheet, rules):
    assert winners(duel(sheet, sheet, a_state=PLAIN, **rules), 100).count("foes") > 65


def test_a_duel_that_arithmetic_can_settle():
    """Any hit kills, and nobody defends: the first to strike wins p / (1 - (1 - p)²) of the time."""
    ray = weapon("Ray", "1000 burn", natural=True, mode={"can_parry": False})
    sheet = twin(ray, skill=10, armor=[], body="solid", dodge=0, move=0)
    scene = duel(sheet, sheet, a_state=PLAIN, b_state=PLAIN, edition="4e")
    hit = float(Attack("A", "B").odds(scene).success)
    expected = hit / (1 - (1 - hit) ** 2)
    assert winners(scene, 1000).count("party") / 1000 == pytest.approx(expected, abs=0.04)


def test_archers_with_empty_quivers_finish_the_fight():
    archer = twin(BOW | {"ammo": 1}, SWORD, skill=9)
    assert None not in winners(duel(archer, archer, yards=25), 10)


def test_sides_that_cannot_meet_draw_at_once():
    chasm = {"terrain": {"drop": [[8 - r // 2, r] for r in range(24)] + [[9 - r // 2, r] for r in range(24)]}}
    ending = Trial.of(duel(yards=12, map=chasm), 1).ending(0)
    assert (ending.winner, ending.rounds) == (None, 2)


@pytest.mark.parametrize("tactic", TACTICS)
def test_every_action_is_one_that_the_rules_allow(tactic):
    scene = open_battle(SAMPLES[0], None).battle
    scene, table = (
        scene.with_figures(*(f.but(tactic=tactic) for f in scene.figures)),
        RollingTable(random.Random(2)),
    )
    for _ in range(25):
        looked, plan = decision(scene, at_the_table=False)
        turn = play_turn(scene, table, at_the_table=False)
        assert plan.action.why_not(looked) is None
        assert [one.action for one in turn.plans[:1]] == (
            [] if plan.action.key == "end_turn" else [plan.action]
        )
        scene = turn.change.battle


def test_a_fight_does_not_depend_on_what_was_remembered_before_it():
    def ending(number):
        return Trial.of(open_battle(SAMPLES[0], None).battle, 7).ending(number)

    first = ending(0)
    ending(1)
    assert ending(0) == first
