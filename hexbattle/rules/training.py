"""What a skill's levels cost, and what hours of training buy."""

import math
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from hexbattle.frozen import frozen
from hexbattle.model import Model, Number, whole
from hexbattle.rules.character import Character
from hexbattle.rules.names import name_id
from hexbattle.rules.skills import RELATED, Attribute, Difficulty, Skill, bounded_level

HOURS_TO_EARN = 200
HOURS_TO_SPEND = (12, 20)
SLOWDOWN = (1, 10)
MOST_HOURS = 10_000

_HARDER: dict[Difficulty, int] = {"easy": 0, "average": 1, "hard": 2, "very_hard": 3}
_PHYSICAL = ("st", "dx", "ht")


class TrainingRules(Model):
    edition: Literal["3e", "4e"] = "3e"
    free_points: bool = True  # false: modules give none, and skills rise by hours alone
    hours_per_point: Annotated[int, Field(ge=HOURS_TO_SPEND[0], le=HOURS_TO_SPEND[1])] = 16
    untaught_slowdown: Annotated[Number, Field(ge=SLOWDOWN[0], le=SLOWDOWN[1])] = 2


@frozen
class CostTable:
    """The total points for each level of one skill."""

    lowest: int  # the level that the first total buys
    totals: tuple[float, ...]
    then: int  # for each level after those

    def points_for(self, level: int) -> float:
        place = level - self.lowest
        if place < len(self.totals):
            return self.totals[place] if place >= 0 else 0
        return self.totals[-1] + self.then * (place - len(self.totals) + 1)

    def level_for(self, points: float) -> int | None:
        """None when they are too few for the first level."""
        listed = sum(points >= total for total in self.totals)
        beyond = int(max(0, points - self.totals[-1]) // self.then)
        return self.lowest + listed - 1 + beyond if listed else None


def cost_table(edition: str, attribute: Attribute, difficulty: Difficulty, score: int) -> CostTable:
    """The table of a skill whose attribute stands at `score`."""
    level = score - _HARDER[difficulty]
    if edition == "4e":
        return CostTable(level, (1, 2, 4), 4)
    if attribute in _PHYSICAL:
        return CostTable(level - 1, (0.5, 1, 2, 4, 8, 16), 8)
    return CostTable(level - 1, (0.5, 1, 2, 4), 4 if difficulty == "very_hard" else 2)


@frozen
class Course:
    """What a character sets out to train, and how."""

    skill: str
    attribute: Attribute
    difficulty: Difficulty
    hours: int = 0
    has_teacher: bool = True
    spends_points: bool = True


@frozen
class Outcome:
    """What a course costs and gives. Hours here are hours with a teacher."""

    level_before: int | None  # None: never learned
    points_before: float
    skill: Skill | None  # afterwards; None while still unlearned
    spent: float  # free points
    earned: float  # points made by hours alone
    spare_hours: float


@frozen
class Student:
    """A character with the free points, and the spare hours in this skill, that it brings to a course."""

    character: Character
    free_points: float = 0
    spare_hours: float = 0


class Study:
    """One student's standing in one skill, and where a course would take it."""

    def __init__(self, student: Student, course: Course, rules: TrainingRules) -> None:
        self._student, self._course, self._rules = student, course, rules
        score = student.character.attribute(course.attribute)
        self.table = cost_table(rules.edition, course.attribute, course.difficulty, score)
        self.known = student.character.learned(course.skill)
        self.points: float = 0
        if self.known:
            stated = self.known.points
            self.points = self.table.points_for(self.known.level) if stated is None else stated
        self._free = student.free_points if course.spends_points and rules.free_points else 0
        self._slowdown = 1 if course.has_teacher else _exact(rules.untaught_slowdown)

    def outcome(self) -> Outcome:
        hours = _exact(self._student.spare_hours) + Fraction(self._course.hours) / self._slowdown
        spent = earned = 0.0
        while True:
            points, takes, is_free_point = self._next_purchase(spent, earned)
            if takes > hours:
                break
            hours -= takes
            spent, earned = (spent + points, earned) if is_free_point else (spent, earned + points)
        before = self.known.level if self.known else None
        skill = self._skill_with(self.points + spent + earned) if spent or earned else self.known
        return Outcome(before, self.points, skill, whole(spent), whole(earned), whole(float(hours)))

    def points_for_next_level(self) -> float:
        """The total at which the skill next rises."""
        now = self.known.level if self.known else self._related_default()
        bought = self.table.level_for(self.points)
        level = self.table.lowest if bought is None else bought + 1
        if now is not None:
            level = max(level, now + 1 - self._bonus())
        return self.table.points_for(level)

    def hours_for_next_level(self) -> int:
        """How long this course must last for the skill to rise."""
        wanted = self.points_for_next_level() - self.points
        hours = -_exact(self._student.spare_hours)
        spent = earned = 0.0
        while spent + earned < wanted and hours <= MOST_HOURS:
            points, takes, is_free_point = self._next_purchase(spent, earned)
            hours += takes
            spent, earned = (spent + points, earned) if is_free_point else (spent, earned + points)
        return min(MOST_HOURS, max(0, math.ceil(hours * self._slowdown)))

    def _next_purchase(self, spent: float, earned: float) -> tuple[float, Fraction, bool]:
        """Its points, its hours, and whether free points pay. Only a skill's first point has halves."""
        held = self.points + spent + earned
        points = 0.5 if held % 1 == 0.5 or held + 0.5 == self.table.totals[0] else 1
        is_free_point = spent + points <= self._free
        rate = self._rules.hours_per_point if is_free_point else HOURS_TO_EARN
        return points, Fraction(points) * rate, is_free_point

    def _skill_with(self, points: float) -> Skill:
        course, bought = self._course, self.table.level_for(points)
        levels = (
            self.known.level if self.known else self._related_default(),
            (self.table.lowest - 1 if bought is None else bought) + self._bonus(),
        )
        return Skill(
            name=self.known.name if self.known else course.skill,
            level=bounded_level(max(level for level in levels if level is not None)),
            attribute=course.attribute,
            difficulty=course.difficulty,
            points=points,
        )

    def _bonus(self) -> int:
        """What the sheet has beyond the table, such as a talent. A default from another skill is not that."""
        bought = self.table.level_for(self.points)
        if self.known is None or bought is None:
            return 0
        default = self._related_default()
        is_by_default = default is not None and bought < self.known.level <= default
        return 0 if is_by_default else self.known.level - bought

    def _related_default(self) -> int | None:
        other, penalty = RELATED.get(name_id(self._course.skill), ("", 0))
        related = self._student.character.learned(other) if other else None
        return related.level + penalty if related else None


def _exact(number: float) -> Fraction:
    """Three thirds of an hour make an hour, though a file holds each as a decimal."""
    return Fraction(number).limit_denominator(10_000)
