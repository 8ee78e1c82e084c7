"""How far a fighter jumps, and the roll to land well."""

from typing import Literal

from hexbattle.rules import derived
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.modifiers import score_of
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.success import check_grade, is_critical_failure
from hexbattle.rules.table import Table

RUN = 3  # hexes
JumpGrade = Literal["made", "failed", "critical_failure"]


def hexes_cleared(fighter: Fighter, has_run: bool, rules: RuleSet) -> int:
    """How many may lie between the hex that it leaves and the one where it lands."""
    by_move = rules.book.jumps_by == "move"
    feet = (2 * derived.move(fighter, rules) if by_move else fighter.character.st) - 3
    return max(0, feet // (3 if has_run else 6))


def roll_jump(table: Table, fighter: Fighter, rules: RuleSet) -> JumpGrade:
    skill = max(fighter.character.dx, fighter.character.level("Jumping"))
    return table.roll("skill", fighter.id, _jump_grade, score_of(fighter, "skill", skill, rules).total)


def _jump_grade(total: int, score: int) -> JumpGrade:
    return "critical_failure" if is_critical_failure(total, score) else check_grade(total, score)
