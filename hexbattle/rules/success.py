"""Success rolls, and what each total means."""

from collections.abc import Callable
from functools import cache
from typing import Literal, NamedTuple

from hexbattle.rules.dice import ways

AttackGrade = Literal["critical", "hit", "near_miss", "miss", "fumble"]
# 17 and 18 blunder. A 17 against 16 or more also fails by just 1.
DefenseGrade = Literal["perfect", "holds", "near_fail", "near_blunder", "fails", "blunder"]
CheckGrade = Literal["made", "failed"]


def margin(total: int, score: int) -> int:
    """By how much the roll is made, or missed if negative. 3-4 always succeed and 17-18 always fail."""
    if total <= 4:
        return max(0, score - total)
    if total >= 17:
        return min(score, 16) - total
    return score - total


def is_critical_success(total: int, score: int) -> bool:
    return total <= 4 or (total <= 6 and score >= total + 10)


def is_critical_failure(total: int, score: int) -> bool:
    return total == 18 or (total == 17 and score <= 15) or margin(total, score) <= -10


@cache
def attack_reader(
    critical_penalty: int = 0, fumbles_by_margin: bool = True
) -> Callable[[int, int], AttackGrade]:
    """Reads an attack roll. Critical hits go by the score less `critical_penalty`."""

    def read(total: int, score: int) -> AttackGrade:
        if is_critical_success(total, score - critical_penalty):
            return "critical"
        if is_critical_failure(total, score) and (fumbles_by_margin or total >= 17):
            return "fumble"
        by = margin(total, score)
        return "hit" if by >= 0 else "near_miss" if by == -1 else "miss"

    return read


def defense_grade(total: int, score: int) -> DefenseGrade:
    outcome = defense_outcome(total, score)
    if total >= 17:
        return "near_blunder" if outcome == "near_fail" else "blunder"
    return "perfect" if total <= 4 else outcome


def defense_outcome(total: int, score: int) -> DefenseGrade:
    """All of the grade that the injury depends on. The odds have fewer branches to walk by it."""
    by = margin(total, score)
    return "holds" if by >= 0 else "near_fail" if by == -1 else "fails"


def check_grade(total: int, score: int) -> CheckGrade:
    return "made" if margin(total, score) >= 0 else "failed"


class Attempt(NamedTuple):
    outcome: Literal["critical_success", "made", "failed", "critical_failure"]
    margin: int


def attempt(total: int, score: int) -> Attempt:
    """A success roll whose margin or criticals matter."""
    if is_critical_success(total, score):
        return Attempt("critical_success", margin(total, score))
    if is_critical_failure(total, score):
        return Attempt("critical_failure", margin(total, score))
    return Attempt(check_grade(total, score), margin(total, score))


def contested(total: int, score: int) -> Attempt:
    """One side of a contest. Its margin is the score less the roll, even on a 3 or an 18."""
    return Attempt("made" if total <= score else "failed", score - total)


def ways_to_make(score: int) -> int:
    """How many throws of three dice succeed against it."""
    return sum(count for total, count in ways(3).items() if margin(total, score) >= 0)
