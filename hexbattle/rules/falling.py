"""What a fall from a height does, and the dice of any collision."""

import math
from typing import Annotated

from pydantic import Field

from hexbattle.model import Integer
from hexbattle.rules import derived
from hexbattle.rules.arms import Damage
from hexbattle.rules.damage import Force, Hit, Wound, amended, hit_on, hurt
from hexbattle.rules.dice import Dice
from hexbattle.rules.fighter import F, Fighter
from hexbattle.rules.injury import fall, suffer
from hexbattle.rules.locations import armor_on
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.table import Table

DEEPEST = 10_000  # yards
Depth = Annotated[Integer, Field(ge=1, le=DEEPEST)]
_TOP_VELOCITY = 60
_MOST_YARDS = 50  # that count, where each yard is a die


def collision_dice(hp: int, velocity: int) -> Dice:
    """What a body of so many HP deals at so many yards a second."""
    hundredths = hp * velocity
    if hundredths >= 100:
        return Dice((hundredths + 50) // 100)
    return Dice(1, -3 if hundredths <= 25 else -2 if hundredths <= 50 else -1)


def fall_dice(fighter: Fighter, yards: int, rules: RuleSet) -> Dice:
    if rules.book.falls_by == "velocity":
        velocity = min(_TOP_VELOCITY, round(math.sqrt(21.4 * yards)))
        return collision_dice(2 * derived.full_hp(fighter.character, rules), velocity)
    counted = min(yards, _MOST_YARDS)
    return Dice(counted, counted * (-4 if yards <= 2 else -3 if yards <= 4 else -2))


def fall_hit(fighter: Fighter, yards: int, rules: RuleSet) -> Hit:
    """The ground's blow. Worn armor is less help against it than against a weapon."""
    force = Force(Damage(None, fall_dice(fighter, yards, rules), "cr"))
    hit, armor = hit_on(fighter, force, "torso", rules), armor_on(fighter, "torso")
    soft = sum(piece.dr_against("cr") for piece in armor if piece.flexible or not piece.natural)
    worn = sum(piece.dr_against("cr") for piece in armor if not piece.natural)
    most = rules.book.armor_in_a_fall
    if most is not None and worn > most:
        hit, soft = hit._replace(dr=max(0, hit.dr - worn + most)), soft - worn + most
    return hit._replace(is_flexible=0 < hit.dr == soft)


def take_fall(table: Table, fighter: F, yards: int, rules: RuleSet) -> tuple[F, Wound]:
    """It ends lying, so no roll to stay standing is made."""
    wound = amended(table, fighter.id, hurt(table, fighter.id, fall_hit(fighter, yards, rules)))
    return suffer(table, fall(table, fighter), wound, rules), wound


def flies(fighter: Fighter) -> bool:
    """Whether it is in the air, or can take to it now."""
    return fighter.character.has("flight") and not fighter.is_down
