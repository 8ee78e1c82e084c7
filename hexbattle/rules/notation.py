"""Dice, damage, reach and range as people type them, in English or Russian."""

import re
import unicodedata
from fractions import Fraction
from typing import Literal, get_args

from hexbattle.messages import Msg, Problem
from hexbattle.rules.arms import Damage, DamageType, Distance, Range, Reach
from hexbattle.rules.dice import Dice

MAX_DICE = 100
MAX_REACH = 100

_SIGNS = str.maketrans("−–—‑‐×х", "-----xx")
_BASES: dict[str, Literal["thr", "sw"]] = {"thr": "thr", "прям": "thr", "sw": "sw", "амп": "sw"}
_TYPES: dict[str, DamageType] = {name: name for name in get_args(DamageType)} | {
    "дроб": "cr",
    "реж": "cut",
    "прон": "imp",
    "кол": "imp",
}
_DICE = r"(?:(?P<count>\d{1,3})[dк]6?)?(?P<adds>[+-]?\d{1,6})?(?:x(?P<times>\d{1,4}))?"
_DAMAGE = re.compile(
    rf"(?P<base>{'|'.join(_BASES)})?\+?{_DICE}(?:\((?P<divisor>\d{{1,4}}(?:[.,]\d{{1,3}})?)\))?(?P<type>\D+)"
)


def _squeezed(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().translate(_SIGNS).split())


def _dice(match: re.Match[str]) -> Dice:
    dice = Dice(int(match["count"] or 0), int(match["adds"] or 0), int(match["times"] or 1))
    if dice.count > MAX_DICE:
        raise Problem(Msg("at most {most} dice can be rolled", most=MAX_DICE))
    return dice


def parse_dice(text: str) -> Dice:
    match = re.fullmatch(_DICE, _squeezed(text))
    if not match or not (match["count"] or match["adds"]):
        raise Problem(Msg("“{text}” is not dice; write them like 1d+2", text=text))
    return _dice(match)


def parse_damage(text: str) -> Damage:
    match = _DAMAGE.fullmatch(_squeezed(text))
    if match and match["type"] in _TYPES and (match["base"] or match["count"] or match["adds"]):
        divisor = Fraction((match["divisor"] or "1").replace(",", "."))
        if divisor:
            return Damage(_BASES.get(match["base"]), _dice(match), _TYPES[match["type"]], divisor)
    raise Problem(Msg("“{text}” is not damage; write it like sw+1 cut or 2d+2 cr", text=text))


def parse_reach(text: str) -> Reach:
    plain = _squeezed(text).replace("с", "0").replace("c", "0")
    yards: set[int] = set()
    for part in plain.removesuffix("*").split(","):
        match = re.fullmatch(r"(\d{1,3})(?:-(\d{1,3}))?", part)
        if not match or not int(match[1]) <= int(match[2] or match[1]) <= MAX_REACH:
            raise Problem(Msg("“{text}” is not a reach; write it like C,1 or 1-3*", text=text))
        yards.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return Reach(tuple(sorted(yards)), plain.endswith("*"))


def _distance(text: str) -> Distance | None:
    if match := re.fullmatch(r"(?:st|сл)([+-]\d{1,4})?", text):
        return Distance(Fraction(1), Fraction(match[1] or 0))
    if match := re.fullmatch(r"x(\d{1,5}(?:[.,]\d{1,3})?)", text):
        return Distance(Fraction(match[1].replace(",", ".")), Fraction(0))
    if re.fullmatch(r"(\d{1,9}|\d{1,3}(,\d{3}){1,2})(\.\d{1,3})?", text):
        return Distance(Fraction(0), Fraction(text.replace(",", "")))
    return None


def parse_range(text: str) -> Range:
    match [_distance(part) for part in _squeezed(text).split("/")]:
        case [Distance() as maximum]:
            return Range(None, maximum)
        case [Distance() as half, Distance() as maximum]:
            return Range(half, maximum)
    raise Problem(Msg("“{text}” is not a range; write it like x15/x20 or 120/1300", text=text))
