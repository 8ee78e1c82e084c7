"""A sheet's damage, reach, range and shots. People type these freely, so only the certain part is taken."""

import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from hexbattle.messages import Problem
from hexbattle.rules.arms import (
    PIERCING,
    Damage,
    DamageType,
    Distance,
    Range,
    Reach,
    damage_type_of,
    parse_damage,
    parse_range,
    parse_reach,
)
from hexbattle.rules.dice import Dice, parse_dice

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
_DICE = r"\d+d6?(?:[+-]\d+)?"
_DAMAGE = re.compile(
    rf"(?P<dice>(?:(?:thr|sw)(?: ?\+ ?\d+d)?(?:[+-]\d+)?|{_DICE}|[+-]?\d+)(?:[x×]\d+)?) ?"
    rf"(?P<divisor>\([\d.]+\))? ?(?P<early_fragments>\[{_DICE}\] )?(?:points? (?:of )?)?"
    rf"(?P<type>{_TYPE})(?![a-z])(?: ?(?P<late_divisor>\([\d.]+\)))?(?P<rest>.*)",
    re.IGNORECASE,
)
_SECOND_TYPE = re.compile(rf" ?(/|or ) ?({_TYPE})(?![a-z])", re.IGNORECASE)
_EXPLOSIVE = re.compile(r"(?<![a-z])ex(p|plosive|plosion)?(?![a-z])", re.IGNORECASE)
_FRAGMENTS = re.compile(rf"\[({_DICE})(?: cut)?\]", re.IGNORECASE)


def read_damage(text: str) -> tuple[Damage | None, str]:
    """The damage, if both its dice and its type are certain, and what else the text says."""
    match = _DAMAGE.fullmatch(text)
    if match is None:
        with suppress(Problem):
            return parse_damage(text), ""  # in Russian
        return None, text
    damage = _damage(match)
    if damage is None:
        return None, text
    rest, blasts = _EXPLOSIVE.subn("", (match["early_fragments"] or "") + match["rest"], count=1)
    if blasts:
        bracket = _FRAGMENTS.search(rest)
        fragments = read_dice(bracket[1]) if bracket else None
        damage = replace(
            damage, is_explosive=True, fragments=fragments if fragments and fragments.count else None
        )
        rest = _FRAGMENTS.sub("", rest, count=1) if damage.fragments else rest
    return damage, rest.strip()


def find_damage(text: str) -> tuple[Damage, str] | None:
    """The first plain dice and type in a sentence, and the words that say them."""
    for start in re.finditer(r"(?<![\w+/-])\d", text):
        if (match := _DAMAGE.match(text, start.start())) and (damage := _damage(match)):
            return damage, text[match.start() : match.start("rest")]
    return None


def _damage(match: re.Match[str]) -> Damage | None:
    if _SECOND_TYPE.match(match["rest"]) or (match["divisor"] and match["late_divisor"]):
        return None
    divisor = match["divisor"] or match["late_divisor"] or ""
    with suppress(Problem):
        return parse_damage(f"{match['dice']}{divisor} {DAMAGE_TYPES[match['type'].casefold()]}")
    return None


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
    # GCS writes a minimum range as "(min 5)" or "5-100", and no half-damage range as a dash or nothing.
    plain = re.sub(r" ?\(min[^)]*\)|(?<![^/])[x\d.,]+ ?- ?(?=[x\d])", "", text.lower())
    plain = re.sub(r"^[-–—0]?/| ?(yds?|yards)\.?$", "", plain)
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
    is_singly: bool = False  # the turns are for one round


def read_shots(text: str) -> Shots | None:
    """`T`, `1(2)`, `8+1(3)`, `6(3i)` if loaded singly, or `25x2s` for a jet. Nothing means no reloading."""
    plain = text.replace(" ", "").replace(",", "").lower()
    if re.fullmatch(r"t(\(\w*\))?|[-–—]?", plain):
        return Shots(1, 0, plain.startswith("t"))
    match = re.fullmatch(r"(\d{1,5})(?:\+(\d{1,2}))?(?:x\d+s)?(?:\((\d{1,3})(i?)\))?", plain)
    if not match:
        return None
    shots = min(100_000, max(1, int(match[1]) + int(match[2] or 0)))
    return Shots(shots, int(match[3] or 0), False, bool(match[4]))


def leading_number(text: str) -> int | None:
    """The 12 of `12R†`, or the -1 of `-1U`."""
    match = re.match(r"[+-]?\d{1,5}", text)
    return int(match[0]) if match else None
