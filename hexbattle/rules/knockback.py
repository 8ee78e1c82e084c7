"""How far a blow pushes its target, and the roll to stay on its feet."""

from collections.abc import Iterable

from hexbattle.rules import derived
from hexbattle.rules.consequences import Push
from hexbattle.rules.damage import Force, Wound
from hexbattle.rules.fighter import F, Fighter
from hexbattle.rules.injury import fall
from hexbattle.rules.locations import protection
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.success import check_grade
from hexbattle.rules.table import Table


def knockback_yards(target: Fighter, damage: int, rules: RuleSet) -> int:
    """For so many points of basic damage, whether the `knockback` switch is on or not."""
    points = rules.book.knockback_points
    if points is None:
        points = (target.character.st or derived.full_hp(target.character, rules)) - 2
    return max(0, damage) // max(1, points)


def knock_back(
    table: Table,
    attacker: str,
    target: Fighter,
    wounds: Iterable[Wound],
    rules: RuleSet,
    center: tuple[int, int] | None = None,
) -> None:
    """Leaves the push that the hits of one blow, burst or blast add up to. `center` is a blast's hex."""
    if not rules.knockback:
        return
    damage = sum(wound.basic for wound in wounds if _pushes(wound, rules))
    if yards := knockback_yards(target, damage, rules):
        table.cause(Push(target.id, attacker, yards, center))


def most_knockback(target: Fighter, force: Force, rules: RuleSet, hits: int = 1) -> int:
    """The yards that the highest roll of this damage would give, criticals aside."""
    if not rules.knockback or force.damage.type not in ("cr", "cut"):
        return 0
    most = force.damage.dice.full + force.bonus
    if force.damage.type == "cut" and not rules.book.any_cut_knocks_back:
        most = min(most, protection(target, "torso", "cut", rules)[1])
    return knockback_yards(target, most * hits, rules)


def _pushes(wound: Wound, rules: RuleSet) -> bool:
    if wound.type == "cut":
        return rules.book.any_cut_knocks_back or wound.is_stopped
    return wound.type == "cr"


def balance_score(fighter: Fighter, yards: int) -> int:
    """To stay up after so many yards of knockback, even if something stopped it sooner."""
    character = fighter.character
    return max(character.dx, character.level("Acrobatics"), character.level("Judo")) - (yards - 1)


def roll_balance(table: Table, fighter: F, score: int) -> F:
    """It falls if it fails. One that lies already has no roll to make."""
    if fighter.posture == "lying" or fighter.is_down:
        return fighter
    is_steady = table.roll("balance", fighter.id, check_grade, score) == "made"
    return fighter if is_steady else fall(table, fighter)
