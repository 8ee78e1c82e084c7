import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexbattle.rules.character import Character
from hexbattle.rules.training import Course, Student, Study, TrainingRules, cost_table

PHYSICAL = [0.5, 1, 2, 4, 8, 16, 24, 32]
MENTAL = [0.5, 1, 2, 4, 6, 8, 10]
FOURTH = [1, 2, 4, 8, 12, 16]
# The edition, attribute and difficulty; the first level, with the attribute at 10; the totals from there.
TABLES = [
    ("3e", "dx", "easy", 9, PHYSICAL),
    ("3e", "dx", "average", 8, PHYSICAL),
    ("3e", "ht", "hard", 7, PHYSICAL),
    ("3e", "dx", "very_hard", 6, PHYSICAL),
    ("3e", "iq", "easy", 9, MENTAL),
    ("3e", "per", "average", 8, MENTAL),
    ("3e", "iq", "hard", 7, MENTAL),
    ("3e", "iq", "very_hard", 6, [0.5, 1, 2, 4, 8, 12, 16]),
    ("4e", "dx", "easy", 10, FOURTH),
    ("4e", "iq", "average", 9, FOURTH),
    ("4e", "dx", "hard", 8, FOURTH),
    ("4e", "iq", "very_hard", 7, FOURTH),
]


def study(
    hours, skills=None, free=0, spare=0, teacher=True, pay=True, kind=("dx", "average"), name="Net", **rules
):
    student = Student(Character.model_validate({"skills": skills or {}}), free, spare)
    return Study(student, Course(name, *kind, hours, teacher, pay), TrainingRules(**rules))


def level(outcome):
    return outcome.skill and outcome.skill.level


@pytest.mark.parametrize(("edition", "attribute", "difficulty", "first", "totals"), TABLES)
def test_each_boundary_is_reached_by_its_last_hour_and_not_before(
    edition, attribute, difficulty, first, totals
):
    table = cost_table(edition, attribute, difficulty, 10)
    for step, total in enumerate(totals):
        assert table.points_for(first + step) == total
        exact, short = (
            study(int(total * 16) - less, free=100, kind=(attribute, difficulty), edition=edition).outcome()
            for less in (0, 1)
        )
        assert (level(exact), exact.spent, exact.spare_hours) == (first + step, total, 0)
        assert level(short) == (first + step - 1 if step else None)


def test_64_hours_with_a_teacher_spend_4_points():
    outcome = study(64, {"Net": 11}, free=7).outcome()
    assert (outcome.points_before, outcome.spent, level(outcome), outcome.skill.points) == (4, 4, 12, 8)


@pytest.mark.parametrize(
    ("hours", "earned", "raised", "spare"), [(199, 0, 9, 199), (200, 1, 10, 0), (410, 2, 10, 10)]
)
def test_with_no_free_points_200_hours_earn_one(hours, earned, raised, spare):
    outcome = study(hours, {"Net": 9}).outcome()
    assert (outcome.spent, outcome.earned, level(outcome), outcome.spare_hours) == (0, earned, raised, spare)


def test_hours_go_on_earning_when_the_free_points_run_out():
    outcome = study(2 * 16 + 200 + 5, {"Net": 9}, free=2).outcome()
    assert (outcome.spent, outcome.earned, outcome.spare_hours, level(outcome)) == (2, 1, 5, 11)


@pytest.mark.parametrize("way", [{"pay": False}, {"free_points": False}])
def test_free_points_can_be_left_alone(way):
    outcome = study(200, {"Net": 9}, free=7, **way).outcome()
    assert (outcome.spent, outcome.earned) == (0, 1)


def test_the_settings_change_the_hours():
    assert study(48, {"Net": 9}, free=9, hours_per_point=12).outcome().spent == 4
    assert study(64, {"Net": 9}, free=9, teacher=False).outcome().spent == 2
    assert study(64, {"Net": 9}, free=9, teacher=False, untaught_slowdown=1).outcome().spent == 4
    assert study(399, {"Net": 9}, teacher=False).outcome().earned == 0


def test_spare_thirds_of_an_hour_add_up_to_a_point():
    spare = 0
    for _ in range(3):
        outcome = study(16, {"Net": 9}, free=1, spare=spare, teacher=False, untaught_slowdown=3).outcome()
        spare = outcome.spare_hours
    assert (outcome.spent, spare) == (1, 0)


def test_a_talent_on_the_sheet_stays_on_top_of_the_table():
    assert level(study(64, {"Net": {"level": 13, "points": 4}}, free=4, edition="4e").outcome()) == 14


def test_a_default_from_another_skill_is_neither_lost_nor_taken_for_a_talent():
    assert level(study(8, {"Staff": 13}, free=9, name="Spear").outcome()) == 11
    begun = {"Staff": 13, "Spear": {"level": 11, "points": 0.5}}
    assert level(study(8, begun, free=9, name="Spear").outcome()) == 11
    assert study(0, begun, free=9, name="Spear").points_for_next_level() == 8


@given(
    known=st.none() | st.integers(6, 14),
    free=st.integers(0, 20).map(lambda halves: halves / 2),
    teacher=st.booleans(),
    edition=st.sampled_from(["3e", "4e"]),
)
def test_the_hours_offered_for_the_next_level_are_just_enough(known, free, teacher, edition):
    way = {"skills": {"Net": known} if known else {}, "free": free, "teacher": teacher, "edition": edition}
    hours = study(0, **way).hours_for_next_level()
    enough, short = study(hours, **way).outcome(), study(hours - 1, **way).outcome()
    assert level(enough) > (known or 0)
    assert level(short) == known
    assert enough.spent <= free
