"""One damage roll dealt to many, and an explosion's fragments. `battle.fight.templates` finds the victims."""

from dataclasses import replace
from fractions import Fraction

from hexbattle.rules.arms import Damage
from hexbattle.rules.damage import Amount, Force, Hit, Wound, amended, hit_on, hurt, hurt_by, roll_amount
from hexbattle.rules.dice import Dice
from hexbattle.rules.fighter import F, Fighter
from hexbattle.rules.gun_facts import RolledForAll
from hexbattle.rules.injury import take_wound
from hexbattle.rules.locations import has_locations, roll_location
from hexbattle.rules.ranges import range_penalty
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.success import check_grade
from hexbattle.rules.table import Table

HEX_BONUS = 4
DIVE_BONUS = 3
_FRAGMENT_SKILL = 15
_BLAST_YARDS_A_DIE, _FRAGMENT_YARDS_A_DIE = 2, 5


def blast_radius(damage: Damage) -> int:
    """6dx2 counts as twelve dice."""
    return _BLAST_YARDS_A_DIE * damage.dice.count * damage.dice.times if damage.is_explosive else 0


def fragment_radius(damage: Damage) -> int:
    return _FRAGMENT_YARDS_A_DIE * damage.fragments.count * damage.fragments.times if damage.fragments else 0


def scatter_yards(off_by: int, distance: int) -> int:
    return min(off_by, (distance + 1) // 2)


def scatter_facing(die: int, facing: int) -> int:
    """A 1 is the attacker's facing. The die counts clockwise, and facings count the other way."""
    return (facing - (die - 1)) % 6


def roll_for_all(table: Table, roller: str, dice: Dice, rules: RuleSet) -> Amount:
    amount = roll_amount(table, roller, dice, rules.book)
    table.note(RolledForAll(roller, str(dice), amount.points))
    return amount


def area_hit(victim: Fighter, force: Force, rules: RuleSet, yards: int = 0) -> Hit:
    """On the torso. `yards` from an explosion thin it out; with none it strikes whole."""
    force = force._replace(is_area=True, finds_chink=False)
    if yards:
        force = force._replace(damage=replace(force.damage, divisor=Fraction(1)), divided_by=3 * yards)
    return hit_on(victim, force, "torso", rules)


def deal(table: Table, victim: F, hit: Hit, amount: Amount, rules: RuleSet) -> tuple[F, Wound]:
    """The victim after its share of a roll that was made for all."""
    wound = amended(table, victim.id, hurt_by(table, victim.id, hit, amount))
    return take_wound(table, victim, wound, rules), wound


def fragment_score(yards: int) -> int:
    return _FRAGMENT_SKILL + range_penalty(yards)


def fragment_hit(table: Table, victim: Fighter, dice: Dice, rules: RuleSet) -> Hit:
    location = roll_location(table, victim.id, victim, rules) if has_locations(victim, rules) else "torso"
    return hit_on(victim, Force(Damage(None, dice, "cut"), is_missile=True), location, rules)


def throw_fragments(
    table: Table, victim: F, dice: Dice, yards: int, rules: RuleSet
) -> tuple[F, Wound | None]:
    if table.roll("fragment", victim.id, check_grade, fragment_score(yards)) == "failed":
        return victim, None
    wound = amended(table, victim.id, hurt(table, victim.id, fragment_hit(table, victim, dice, rules)))
    return take_wound(table, victim, wound, rules), wound
