"""What follows from a sheet, row by row."""

import pytest

from hexbattle.rules import derived
from hexbattle.rules.character import Character
from hexbattle.rules.dice import Dice
from hexbattle.rules.ranges import range_penalty
from hexbattle.rules.revision import updated
from hexbattle.rules.ruleset import RuleSet
from tests.support.battles import duel, twin, weapon
from tests.support.fights import judged

THIRD, FOURTH = RuleSet(), RuleSet(edition="4e")
STRENGTH = """1-4 0 0; 5 1d-5 1d-5; 6 1d-4 1d-4; 7 1d-3 1d-3; 8 1d-3 1d-2; 9 1d-2 1d-1; 10 1d-2 1d;
11 1d-1 1d+1; 12 1d-1 1d+2; 13 1d 2d-1; 14 1d 2d; 15 1d+1 2d+1; 16 1d+1 2d+2; 17 1d+2 3d-1; 18 1d+2 3d;
19 2d-1 3d+1; 20 2d-1 3d+2; 21 2d 4d-1; 22 2d 4d; 23 2d+1 4d+1; 24 2d+1 4d+2; 25 2d+2 5d-1; 26 2d+2 5d;
27-28 3d-1 5d+1; 29-30 3d 5d+2; 31-32 3d+1 6d-1; 33-34 3d+2 6d; 35-36 4d-1 6d+1; 37-38 4d 6d+2;
39-40 4d+1 7d-1"""
WEAK_IN_FOURTH = "1-2 1d-6 1d-5; 3-4 1d-5 1d-4; 5-6 1d-4 1d-3; 7-8 1d-3 1d-2; 9 1d-2 1d-1"


@pytest.mark.parametrize(
    ("rules", "row"),
    [(THIRD, row) for row in STRENGTH.split(";")] + [(FOURTH, row) for row in WEAK_IN_FOURTH.split(";")],
)
def test_thrust_and_swing(rules, row):
    span, thrust, swing = row.split()
    for st in map(int, span.split("-")):
        character = Character(st=st)
        assert (str(derived.thrust(character, rules)), str(derived.swing(character, rules))) == (
            thrust,
            swing,
        )


@pytest.mark.parametrize(
    ("rules", "pounds", "level", "move"),
    [
        *[
            (THIRD, *row)
            for row in [(20, 0, 5), (20.5, 1, 4), (40, 1, 4), (60, 2, 3), (120, 3, 2), (121, 4, 1)]
        ],
        *[
            (FOURTH, *row)
            for row in [(20, 0, 5), (21, 1, 4), (40, 1, 4), (60, 2, 3), (120, 3, 2), (121, 4, 1)]
        ],
    ],
)
def test_load_slows(rules, pounds, level, move):
    figure = duel({"gear_weight": pounds}).figure("A")
    assert (derived.encumbrance(figure.character, rules), derived.move(figure, rules)) == (level, move)


@pytest.mark.parametrize(
    ("edition", "hp", "move"), [("3e", 4, 5), ("3e", 3, 2), ("4e", 4, 5), ("4e", 3, 3), ("3e", -5, 2)]
)
def test_low_hp_halves_move(edition, hp, move):
    battle = duel(twin(), a_state={"hp": hp}, edition=edition)
    assert derived.move(battle.figure("A"), battle.rules) == move


def test_halving_leaves_a_move_of_one():
    battle = duel(b=twin(move=1), b_state={"hp": 2})
    assert judged(battle, defense="dodge").tries[0].active == 1


@pytest.mark.parametrize(
    ("skill", "level"),
    [
        *[(name, 8) for name in ("Knife", "Shield", "Crossbow", "Knife Throwing", "щит")],
        *[(name, 7) for name in ("Spear", "Broadsword", "Blackjack")],
        *[(name, 6) for name in ("Flail", "Bow", "Sling")],
        ("ЛВ", 12),
    ],
)
def test_defaults(skill, level):
    assert Character(dx=12).level(skill) == level


def test_spear_defaults_to_staff_when_that_is_better():
    assert Character.model_validate({"dx": 12, "skills": {"Staff": 15}}).level("Spear") == 13
    assert Character.model_validate({"dx": 12, "skills": {"Staff": 8}}).level("Spear") == 7


def test_a_russian_skill_serves_an_english_weapon():
    assert judged(duel(twin() | {"skills": {"палаш": 15}})).skill.total == 15


@pytest.mark.parametrize(
    ("dice", "average", "full"), [(Dice(1), 4, 6), (Dice(2), 7, 12), (Dice(3, -1), 10, 17)]
)
def test_average_and_full(dice, average, full):
    assert (THIRD.book.average(dice), dice.full) == (average, full)


@pytest.mark.parametrize(("edition", "damage"), [("3e", "3d+2 cut"), ("4e", "2d+1 cut")])
def test_fourth_edition_counts_three_times_the_minimum_st(edition, damage):
    battle = duel(twin(weapon("Knife", "sw cut", min_st=5), st=20), edition=edition)
    assert str(judged(battle).force.damage) == damage


def test_range_table():
    steps = [2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500]
    assert [range_penalty(yards) for yards in steps] == [-n for n in range(15)]
    assert [range_penalty(yards + 1) for yards in steps] == [-n for n in range(1, 16)]
    assert range_penalty(0) == 0


def test_a_newer_sheet_keeps_the_tactic_that_the_gm_chose():
    newer = updated(Character(tactic="cautious"), Character(st=12))
    assert (newer.st, newer.tactic) == (12, "cautious")
