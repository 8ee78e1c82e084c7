"""A sheet's damage, reach, range and shots. People type these freely, so only the certain part is taken."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from hexbattle.messages import Problem
from hexbattle.rules.arms import PIERCING, Damage, DamageType, Distance, Range, Reach
from hexbattle.rules.dice import Dice
from hexbattle.rules.notation import damage_type_of, parse_damage, parse_dice, parse_range, parse_reach

DAMAGE_TYPES: dict[str, DamageType] = {
    **{name: name for name in ("cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "cor", "tox", "fat")},
    "crush": "cr",
    "crushing": "cr",
    "cutting": "cut",
    "impaling": "imp",
    "small piercing": "pi-",
    "piercing": "pi",
    "large piercing": "pi+",
    "huge piercing": "pi++",
    "burning": "burn",
    "corr": "cor",
    "corrosion": "cor",
    "corrosive": "cor",
    "toxic": "tox",
    "fatigue": "fat",
}
YARDS_IN_A_MILE = 1760

_TYPE = "|".join(map(re.escape, sorted(DAMAGE_TYPES, key=len, reverse=True)))
_DAMAGE = re.compile(
    r"(?P<dice>(?:\d+d6?(?:[+-]\d+)?|[+-]?\d+)(?:[x×]\d+)?) ?(?P<divisor>\([\d.]+\))? ?(?:points? )?"
    rf"(?P<type>{_TYPE})(?![a-z])(?: ?(?P<late_divisor>\([\d.]+\)))?(?P<rest>.*)",
    re.IGNORECASE,
)
_SECOND_TYPE = re.compile(rf" ?(/|or ) ?({_TYPE})(?![a-z])", re.IGNORECASE)


def read_damage(text: str) -> tuple[Damage | None, bool]:
    """The damage, if both its dice and its type are certain, and whether that is all that the text says."""
    match = _DAMAGE.fullmatch(text)
    if not match or _SECOND_TYPE.match(match["rest"]) or (match["divisor"] and match["late_divisor"]):
        return None, False
    divisor = match["divisor"] or match["late_divisor"] or ""
    try:
        damage = parse_damage(f"{match['dice']}{divisor} {DAMAGE_TYPES[match['type'].lower()]}")
    except Problem:
        return None, False
    return damage, not match["rest"].strip()


def types_named(text: str) -> tuple[list[DamageType], list[str]]:
    """The types of damage in a list such as `cutting and piercing`, and its words that name none."""
    types: list[DamageType] = []
    unknown = []
    for word in filter(None, re.split(r" ?[/,&] ?(?:and )?| and | or | и ", text.casefold().strip())):
        kind = DAMAGE_TYPES.get(word) or damage_type_of(word)
        if kind is None:
            unknown.append(word)
        else:
            types += sorted(PIERCING) if kind == "pi" else [kind]
    return types, unknown


def read_dice(text: str) -> Dice | None:
    with suppress(Problem):
        return parse_dice(text)
    return None


def read_reach(text: str) -> Reach | None:
    with suppress(Problem):
        return parse_reach(text.replace("*", "") + "*" * ("*" in text))
    return None


def read_range(text: str) -> Range | None:
    # GCS writes a minimum range as "(min 5)", and no half-damage range as a dash or nothing.
    plain = re.sub(r"^[-–—0]?/| ?\(min[^)]*\)| ?(yds?|yards)\.?$", "", text.lower())
    plain, in_miles = re.subn(r" ?mi(les?|\.)?$", "", plain)
    try:
        found = parse_range(plain)
    except Problem:
        return None
    if not in_miles:
        return found
    return Range(found.half and _from_miles(found.half), _from_miles(found.maximum))


def _from_miles(miles: Distance) -> Distance:
    return Distance(miles.times_st * YARDS_IN_A_MILE, Fraction(int(miles.plus * YARDS_IN_A_MILE)))


class Shots(NamedTuple):
    shots: int
    reload: int  # turns
    thrown: bool


def read_shots(text: str) -> Shots | None:
    """`T`, `1(2)`, `8+1(3)`, or `6(3i)` where each shot is loaded singly. Nothing means no reloading."""
    plain = text.replace(" ", "").replace(",", "").lower()
    if re.fullmatch(r"t(\(\w*\))?|[-–—]?", plain):
        return Shots(1, 0, plain.startswith("t"))
    match = re.fullmatch(r"(\d{1,5})(?:\+(\d{1,2}))?(?:\((\d{1,3})(i?)\))?", plain)
    if not match:
        return None
    shots = min(100_000, max(1, int(match[1]) + int(match[2] or 0)))
    return Shots(shots, min(1000, int(match[3] or 0) * (shots if match[4] else 1)), False)


def leading_number(text: str) -> int | None:
    """The 12 of `12R†`, or the -1 of `-1U`."""
    match = re.match(r"[+-]?\d{1,5}", text)
    return int(match[0]) if match else None
