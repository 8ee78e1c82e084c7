"""The fumble table."""

from functools import lru_cache
from typing import Literal, NamedTuple

from hexbattle.rules import derived
from hexbattle.rules.arms import Damage
from hexbattle.rules.book.edition import Book
from hexbattle.rules.book.rows import Critical, FumbleEffect
from hexbattle.rules.damage import Force, hit_on, hurt, roll_amount, wound_of
from hexbattle.rules.dice import Dice
from hexbattle.rules.equipment import Mode, Weapon
from hexbattle.rules.facts import HouseRow, Stubbed
from hexbattle.rules.fighter import F, Limb
from hexbattle.rules.hands import MISSILE, drop, shatter
from hexbattle.rules.injury import afflict, cripple, fall, suffer
from hexbattle.rules.locations import Location, has_locations
from hexbattle.rules.names import name_id
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.table import Reader, Table

_OF_THE_WEAPON = ("breaks", "unready", "dropped")
_STUBBED = Dice(1, -3)


class _Result(NamedTuple):
    outcome: FumbleEffect | Literal["stubs"]
    text: str


@lru_cache(maxsize=64)
def _reader(book: Book, is_natural: bool, is_spell: bool) -> Reader[_Result]:
    """A claw or a spell cannot break, turn in the hand or be dropped."""

    def read(total: int, score: int) -> _Result:
        row = book.fumbles(total, score)
        if is_natural and row.effect in _OF_THE_WEAPON:
            return _Result("nothing" if is_spell else "stubs", row.text)
        return _Result(row.effect, row.text)

    return read


def fumble(table: Table, fighter: F, weapon: Weapon, mode: Mode, rules: RuleSet) -> F:
    result = table.roll("fumble", fighter.id, _reader(rules.book, weapon.natural, weapon.id == MISSILE))
    if result.text:
        table.note(HouseRow.of(fighter.id, Critical(text=result.text)))
    is_held = weapon.id in (held.id for held in fighter.held)
    match result.outcome:
        case "stubs":
            return _stub(table, fighter, "foot" if name_id(mode.name) == "kick" else "weapon_hand", rules)
        case "breaks" if is_held:
            return shatter(table, fighter, weapon)
        case "dropped":
            return drop(table, fighter, *(held for held in fighter.held if held.id == weapon.id))
        case "unready" if is_held:
            return fighter.with_state(weapon, readies=fighter.state(weapon).readies + 1)
        case "hits_self" | "grazes_self":
            return _hit_self(table, fighter, weapon, mode, result.outcome == "grazes_self", rules)
        case "strains_arm":
            arm: Limb = "shield_arm" if fighter.state(weapon).off_hand else "weapon_arm"
            return cripple(table, fighter, arm, for_fight=True)
        case "falls" if mode.is_melee:
            return fall(table, fighter)
        case "off_balance" | "falls":
            return afflict(table, fighter, "off_balance")
    return fighter


def _own_limb(total: int, _score: int) -> Location:
    return "shield_arm" if total <= 3 else "near_leg"


def _hit_self(table: Table, fighter: F, weapon: Weapon, mode: Mode, is_half: bool, rules: RuleSet) -> F:
    damage = derived.damage(fighter.character, weapon, mode, rules)
    if damage is None:
        return fighter
    limb = table.roll("side", fighter.id, _own_limb, dice=1) if has_locations(fighter, rules) else "torso"
    hit = hit_on(fighter, Force(damage, halved_by="fumble" if is_half else None), limb, rules)
    return suffer(table, fighter, hurt(table, fighter.id, hit), rules)


def _stub(table: Table, fighter: F, limb: Location, rules: RuleSet) -> F:
    """Unarmed, a result about the weapon is injury that no armor stops."""
    amount = roll_amount(table, fighter.id, _STUBBED, rules.book, key="self_injury").points
    location = limb if has_locations(fighter, rules) else "torso"
    hit = hit_on(fighter, Force(Damage(None, _STUBBED, "cr"), skips_dr=True), location, rules)
    wound = wound_of(hit, amount)
    table.note(Stubbed(fighter.id, location=location, injury=wound.injury))
    return suffer(table, fighter, wound, rules)
