"""Hit locations: the penalty to strike each, and the armor on it."""

from typing import Literal, get_args

from hexbattle.memo import remembered
from hexbattle.rules.arms import PIERCING, DamageType
from hexbattle.rules.book.rows import Location as Location
from hexbattle.rules.character import Character
from hexbattle.rules.equipment import Armor, Cover, Mode
from hexbattle.rules.facts import Strays
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.table import Table
from hexbattle.rules.tolerance import tolerance

Aim = Location | Literal["random"]

LOCATIONS: tuple[Location, ...] = get_args(Location)
EYES: frozenset[Location] = frozenset({"eye", "eye_slit"})
HEAD: frozenset[Location] = EYES | {"brain", "head"}
POINTED: frozenset[DamageType] = PIERCING | {"imp"}
# What a piece of armor must cover to protect each part. Nothing protects a slit or a weapon.
ARMOR_ON: dict[Location, Cover] = {
    "brain": "brain",
    "head": "head",
    "eye": "eyes",
    "neck": "neck",
    "torso": "torso",
    "vitals": "torso",
    "groin": "groin",
    "weapon_arm": "arms",
    "shield_arm": "arms",
    "weapon_hand": "hands",
    "shield_hand": "hands",
    "near_leg": "legs",
    "far_leg": "legs",
    "foot": "feet",
}
_FORELEGS: dict[Cover | None, Cover] = {"arms": "legs", "hands": "feet"}


def has_locations(target: Fighter, rules: RuleSet) -> bool:
    return rules.hit_locations and target.character.body != "solid"


def has_closed_helm(target: Fighter) -> bool:
    return any(armor.closed for armor in target.character.armor)


def known_locations(rules: RuleSet) -> list[Location]:
    """Those that the rule book has."""
    return [location for location in LOCATIONS if rules.book.locations[location].exists]


def locations(target: Fighter, rules: RuleSet) -> list[Location]:
    """Those that this target has."""
    if not has_locations(target, rules):
        return ["torso"]
    absent = {"eye" if has_closed_helm(target) else "eye_slit", None if target.held else "weapon"}
    absent |= tolerance(target.character.traits).lacks
    return [location for location in known_locations(rules) if location not in absent]


def to_hit(target: Fighter, aim: Aim, rules: RuleSet) -> int:
    """A shield doubles the penalty for its arm, and a weapon's size counts, unless the house has set it."""
    if aim == "random":
        return 0
    book = rules.book
    penalty = book.locations[aim].to_hit
    if ("locations", aim, "to_hit") in book.changed:
        return penalty
    if aim == "weapon" and target.held:
        weapon = target.held[0]
        if weapon.style == "small":
            return penalty - 1
        is_long = any(mode.reach and mode.reach.yards[-1] >= 2 for mode in weapon.modes)
        return penalty + 1 if is_long else penalty
    is_shielded = target.character.shield is not None and aim in ("shield_arm", "shield_hand")
    return 2 * penalty if is_shielded else penalty


def armor_on(target: Fighter, location: Location) -> list[Armor]:
    return armor_of(target.character, location)


@remembered()
def armor_of(character: Character, location: Location) -> list[Armor]:
    cover = ARMOR_ON.get(location)
    covers = {cover, _FORELEGS.get(cover, cover)} if character.body == "beast" else {cover}
    return [armor for armor in character.armor if not covers.isdisjoint(armor.covers)]


def protection(target: Fighter, location: Location, kind: DamageType, rules: RuleSet) -> tuple[int, int]:
    """The armor's PD, and all the DR, on that part."""
    return protection_of(target.character, added_dr(target), location, kind, rules)


def added_dr(target: Fighter) -> int:
    """By spells and other effects."""
    return sum(effect.dr for effect in target.effects) if target.effects else 0


def protection_of(
    character: Character, more_dr: int, location: Location, kind: DamageType, rules: RuleSet
) -> tuple[int, int]:
    pd, dr = _worn_protection(character, location, kind)
    dr += rules.book.locations[location].dr
    return pd, max(0, dr if location in EYES else dr + character.dr + more_dr)


@remembered()
def _worn_protection(character: Character, location: Location, kind: DamageType) -> tuple[int, int]:
    worn = armor_of(character, location)
    return max((armor.pd_against(kind) for armor in worn), default=0), sum(a.dr_against(kind) for a in worn)


def near_miss_strikes_torso(aim: Aim, mode: Mode, kind: DamageType, rules: RuleSet) -> bool:
    when = "never" if aim == "random" else rules.book.locations[aim].near_miss
    return when == "always" or (when == "swung" and mode.is_swung) or (when == "pointed" and kind in POINTED)


def _side(total: int, _score: int) -> Literal["right", "left"]:
    return "right" if total <= 3 else "left"


def roll_location(table: Table, roller: str, target: Fighter, rules: RuleSet) -> Location:
    """The weapon is in the right hand. Which leg or foot it is changes nothing but the story."""
    location = table.roll("location", roller, rules.book.random_location)
    if location in tolerance(target.character.traits).lacks:
        table.note(Strays(roller))
        return "torso"
    cover = ARMOR_ON[location]
    if cover in ("hands", "feet") or (cover in ("arms", "legs") and target.character.shield is None):
        is_right = table.roll("side", roller, _side, dice=1) == "right"
        if cover == "arms":
            return "weapon_arm" if is_right else "shield_arm"
        if cover == "hands":
            return "weapon_hand" if is_right else "shield_hand"
    return location
