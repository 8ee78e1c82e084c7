"""Hit locations: the penalty to strike each, the armor on it, and what it multiplies."""

from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar

from hexbattle.rules.arms import PIERCING, DamageType
from hexbattle.rules.equipment import Cover, Mode
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.table import Table

Location = Literal[
    "brain",
    "head",
    "eye",
    "eye_slit",
    "neck",
    "torso",
    "vitals",
    "groin",
    "weapon_arm",
    "shield_arm",
    "weapon_hand",
    "shield_hand",
    "near_leg",
    "far_leg",
    "foot",
    "weapon",
]
Aim = Location | Literal["random"]
Row = TypeVar("Row")

SKULL_DR = 2
EYES: frozenset[Location] = frozenset({"eye", "eye_slit"})
HEAD: frozenset[Location] = EYES | {"brain", "head"}
POINTED: frozenset[DamageType] = PIERCING | {"imp"}


class Chart(Generic[Row]):
    """A table that 3d is read on. Rows are given as `(totals, row)`."""

    def __init__(self, *rows: tuple[tuple[int, ...], Row]) -> None:
        self.rows = {total: row for totals, row in rows for total in totals}
        assert sorted(total for totals, _ in rows for total in totals) == list(range(3, 19))

    def __call__(self, total: int, _score: int = 0) -> Row:
        return self.rows[total]


class Part(NamedTuple):
    to_hit: int
    armor: Cover | None
    cripples: int | None = None  # injury over HP divided by this


PARTS: dict[Location, Part] = {
    "brain": Part(-7, "brain"),
    "head": Part(-5, "head"),
    "eye": Part(-9, "eyes"),
    "eye_slit": Part(-10, None),
    "neck": Part(-5, "neck"),
    "torso": Part(0, "torso"),
    "vitals": Part(-3, "torso"),
    "groin": Part(-3, "groin"),
    "weapon_arm": Part(-2, "arms", 2),
    "shield_arm": Part(-2, "arms", 2),
    "weapon_hand": Part(-4, "hands", 3),
    "shield_hand": Part(-4, "hands", 3),
    "near_leg": Part(-2, "legs", 2),
    "far_leg": Part(-2, "legs", 2),
    "foot": Part(-4, "feet", 3),
    "weapon": Part(-4, None),
}
_FORELEGS: dict[Cover | None, Cover] = {"arms": "legs", "hands": "feet"}
# Halves are exact in floating point.
_ORDINARY: dict[DamageType, float] = {
    "cut": 1.5,
    "imp": 2,
    "pi-": 0.5,
    "pi+": 1.5,
    "pi++": 2,
}


@dataclass(frozen=True, eq=False)
class Anatomy:
    """An edition's hit locations."""

    random: Chart[Location]
    absent: frozenset[Location]
    multipliers: dict[tuple[Location, DamageType], float]  # beyond the brain's and the eye's
    eye_is_brain: bool  # for any type of damage
    pointed_only: frozenset[Location]
    near_misses: frozenset[Location]  # any attack that misses these by 1 strikes the torso


_VITALS: dict[tuple[Location, DamageType], float] = {("vitals", kind): 3 for kind in POINTED}
_ANATOMIES = {
    "3e": Anatomy(
        random=Chart[Location](
            ((3, 4), "brain"),
            ((5,), "head"),
            ((6,), "shield_arm"),
            ((7,), "weapon_hand"),
            ((8,), "weapon_arm"),
            ((9, 10, 11), "torso"),
            ((12,), "far_leg"),
            ((13, 14), "near_leg"),
            ((15, 16), "foot"),
            ((17, 18), "vitals"),
        ),
        absent=frozenset({"neck", "groin"}),
        multipliers=_VITALS,
        eye_is_brain=False,
        pointed_only=frozenset(),
        near_misses=frozenset(),
    ),
    "4e": Anatomy(
        random=Chart[Location](
            ((3, 4), "brain"),
            ((5,), "head"),
            ((6, 7), "near_leg"),
            ((8,), "weapon_arm"),
            ((9, 10), "torso"),
            ((11,), "groin"),
            ((12,), "shield_arm"),
            ((13, 14), "far_leg"),
            ((15,), "weapon_hand"),
            ((16,), "foot"),
            ((17, 18), "neck"),
        ),
        absent=frozenset(),
        multipliers={
            **_VITALS,
            ("neck", "cr"): 1.5,
            ("neck", "cut"): 2,
            **{
                (location, kind): 1
                for location, part in PARTS.items()
                for kind in POINTED - {"pi-"}
                if part.cripples
            },
        },
        eye_is_brain=True,
        pointed_only=EYES | {"vitals"},
        near_misses=HEAD | {"neck", "vitals", "groin"},
    ),
}


def anatomy(rules: RuleSet) -> Anatomy:
    return _ANATOMIES[rules.edition]


def has_locations(target: Fighter, rules: RuleSet) -> bool:
    return rules.hit_locations and target.character.body != "solid"


def has_closed_helm(target: Fighter) -> bool:
    return any(armor.closed for armor in target.character.armor)


def locations(target: Fighter, rules: RuleSet) -> list[Location]:
    """Those that this target has."""
    if not has_locations(target, rules):
        return ["torso"]
    absent = {*anatomy(rules).absent, "eye" if has_closed_helm(target) else "eye_slit"}
    return [place for place in PARTS if place not in absent and (place != "weapon" or target.held)]


def to_hit(target: Fighter, aim: Aim) -> int:
    if aim == "random":
        return 0
    if aim == "weapon" and target.held:
        weapon = target.held[0]
        is_long = any(mode.reach and mode.reach.yards[-1] >= 2 for mode in weapon.modes)
        return -5 if weapon.style == "small" else -3 if is_long else -4
    is_shielded = target.character.shield is not None and aim in ("shield_arm", "shield_hand")
    return PARTS[aim].to_hit * (2 if is_shielded else 1)


def protection(target: Fighter, location: Location, kind: DamageType) -> tuple[int, int]:
    """The armor's PD, and all the DR, on that part."""
    character, cover = target.character, PARTS[location].armor
    covers = {cover, _FORELEGS.get(cover, cover)} if character.body == "beast" else {cover}
    worn = [armor for armor in character.armor if not covers.isdisjoint(armor.covers)]
    dr = sum(armor.dr_against(kind) for armor in worn) + (SKULL_DR if location == "brain" else 0)
    if location not in EYES:
        dr += character.dr + sum(effect.dr for effect in target.effects)
    return max((armor.pd_against(kind) for armor in worn), default=0), max(0, dr)


def reaches_brain(location: Location, kind: DamageType, is_missile: bool, rules: RuleSet) -> bool:
    return location == "brain" or (
        location in EYES and (anatomy(rules).eye_is_brain or is_missile or kind in POINTED)
    )


def multiplier(location: Location, kind: DamageType, rules: RuleSet) -> float:
    """For a blow that does not reach the brain."""
    return anatomy(rules).multipliers.get((location, kind)) or _ORDINARY.get(kind, 1)


def near_miss_strikes_torso(aim: Aim, mode: Mode, kind: DamageType, rules: RuleSet) -> bool:
    return (
        aim in anatomy(rules).near_misses
        or (aim in ("brain", "head") and mode.is_swung)
        or (aim == "vitals" and kind in POINTED)
    )


def _side(total: int, _score: int) -> Literal["right", "left"]:
    return "right" if total <= 3 else "left"


def roll_location(table: Table, roller: str, target: Fighter, rules: RuleSet) -> Location:
    """The weapon is in the right hand. Which leg or foot it is changes nothing but the story."""
    location = table.roll("location", roller, anatomy(rules).random)
    part = PARTS[location]
    if part.cripples == 3 or (part.cripples and target.character.shield is None):
        is_right = table.roll("side", roller, _side, dice=1) == "right"
        if part.armor == "arms":
            return "weapon_arm" if is_right else "shield_arm"
        if part.armor == "hands":
            return "weapon_hand" if is_right else "shield_hand"
    return location
