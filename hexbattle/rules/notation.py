"""Dice, damage, reach, range and numbers as people type them, in English or Russian."""

import re
import unicodedata
from fractions import Fraction
from typing import Literal

from hexbattle.messages import Msg, Problem
from hexbattle.model import whole
from hexbattle.rules.arms import Damage, DamageType, Distance, Range, RateOfFire, Reach, Resistance
from hexbattle.rules.dice import Dice

MAX_DICE = 100
MAX_REACH = 100
MAX_SHOTS = MAX_PELLETS = 300

_LONGEST = 100
_SIGNS = str.maketrans("−–—―‒‑‐×⁄∕\\", "-------x///", "\u200b\u200e\u200f\u2060\ufeff\u00ad")
_BASES: dict[str, Literal["thr", "sw"]] = {
    **dict.fromkeys(("thrust", "thr", "прямой", "прям", "пр"), "thr"),
    **dict.fromkeys(("swing", "sw", "амплитудный", "амп"), "sw"),
}
# A type may be written as any beginning of these words, from three letters up.
_TYPE_WORDS: dict[DamageType, tuple[str, ...]] = {
    "cr": ("crushing", "дробящий", "дробящее", "тупой"),
    "cut": ("cutting", "режущий", "режущее", "рубящий", "рубящее"),
    "imp": ("impaling", "проникающий", "проникающее", "колющий", "колющее"),
    "pi": ("piercing", "пробивающий", "пробивающее"),
    "burn": ("burning", "ожог", "обжигающий"),
    "cor": ("corrosion", "коррозия", "разъедающий"),
    "tox": ("toxic", "токсичный", "токсический"),
    "fat": ("fatigue", "усталость", "изнуряющий"),
}
_PIERCING_SIZES: dict[str, DamageType] = {"-": "pi-", "+": "pi+", "++": "pi++"}
_SHORT_TYPES: dict[str, DamageType] = {"cr": "cr", "pi": "pi", "др": "cr"}

# `k` is how a Latin keyboard gives `к`. A bare `d6` is one die.
_DICE = (
    r"(?P<dice>(?P<count>[0-9]{1,3})[dкkд]6?|[dкд]6)?"
    r"(?P<adds>(?:[+-]|(?<![0-9dкkд]))[0-9]{1,6}(?:[+-][0-9]{1,6})*)?"
    r"(?:[xх*](?P<times>[1-9][0-9]{0,3}))?"
)
_DAMAGE = (
    rf"(?:(?P<base>{'|'.join(_BASES)})\.?(?![0-9]))?(?:\+(?=[0-9]*[dкkд]))?{_DICE}"
    r"(?:\((?P<divisor>[0-9]{1,4}(?:[.,][0-9]{1,3})?)\))?,?(?P<type>[^\W\d_]*)(?P<size>-|\+\+?)?\.?"
)
_EXPLOSIVE = r",?(?:ex(?:p(?:l(?:osive|osion)?)?)?|взр(?:ыв(?:ной)?)?)\.?"
_FRAGMENTS = r"\[([^\]]*?)(?:cut|реж)?\.?\]"
_RESISTING = {
    **dict.fromkeys(("st", "сл"), "ST"),
    **dict.fromkeys(("dx", "лв"), "DX"),
    **dict.fromkeys(("iq", "ин"), "IQ"),
    **dict.fromkeys(("ht", "зд"), "HT"),
    **dict.fromkeys(("will", "воля"), "Will"),
    **dict.fromkeys(("per", "восприятие"), "Per"),
}
_YARDS = r"(?:yds?|yards?|ярд(?:а|ов)?)\.?$"


class Ambiguous(Problem):
    """Text that could be read in two ways."""


def _squeezed(text: str) -> str:
    """Lower case, plain signs and no spaces. One between digits becomes `|`: `1 2` is not 12."""
    if len(text) > _LONGEST:
        return ""
    plain = unicodedata.normalize("NFKC", text).casefold().translate(_SIGNS)
    return "".join(re.sub(r"(?<=[0-9])\s+(?=[0-9])", "|", plain).split())


def _quoted(text: str) -> str:
    return text if len(text) <= 40 else f"{text[:39]}…"


def _decimal(digits: str) -> Fraction:
    return Fraction(digits.replace(",", "."))


def parse_number(text: str) -> float:
    """`5.5`, `5,5` or `1 300`. `1,300` could be either of two numbers, and is refused."""
    plain = _squeezed(text)
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}", plain):
        one, other = plain.replace(",", ""), plain.replace(",", ".")
        raise Ambiguous(Msg("“{text}” is ambiguous; write {one} or {other}", text=text, one=one, other=other))
    if not re.fullmatch(r"[+-]?(?=[.,]?[0-9])([0-9]{0,12}|[0-9]{1,3}(\|[0-9]{3}){1,3})([.,][0-9]*)?", plain):
        raise Problem(Msg("“{text}” is not a number", text=_quoted(text)))
    return whole(float(plain.replace("|", "").replace(",", ".")))


def _dice(match: re.Match[str]) -> Dice | None:
    count = int(match["count"] or bool(match["dice"]))
    adds = sum(map(int, re.findall(r"[+-]?[0-9]+", match["adds"] or "")))
    times = int(match["times"] or 1)
    if count > MAX_DICE:
        raise Problem(Msg("at most {most} dice can be rolled", most=MAX_DICE))
    dice = Dice(count, adds, times) if count else Dice(0, adds * times)
    return dice if abs(dice.adds) < 10**6 else None


def parse_dice(text: str) -> Dice:
    match = re.fullmatch(_DICE, _squeezed(text))
    if match and (match["dice"] or match["adds"]) and (dice := _dice(match)):
        return dice
    raise Problem(Msg("“{text}” is not dice; write them like 1d+2", text=_quoted(text)))


def _damage_type(word: str, size: str | None) -> DamageType | None:
    kinds = {kind for kind, names in _TYPE_WORDS.items() if any(name.startswith(word) for name in names)}
    kind = kinds.pop() if len(kinds) == 1 and len(word) >= 3 else _SHORT_TYPES.get(word)
    if size:
        return _PIERCING_SIZES[size] if kind == "pi" else None
    return kind


def damage_type_of(text: str) -> DamageType | None:
    """The type that a whole word names, such as `cr`, `crushing` or `дроб`."""
    match = re.fullmatch(r"([^\W\d_]+)(-|\+\+?)?", _squeezed(text))
    return _damage_type(match[1], match[2]) if match else None


def parse_damage(text: str) -> Damage:
    # With the spaces gone, the first letter of `2 кол` or `2 дроб` would pass for a die.
    plain = re.sub(r",?(кол|кор|др)", r",\1", _squeezed(text))
    bracket = re.search(_FRAGMENTS, plain)
    plain, blasts = re.subn(_EXPLOSIVE, "", re.sub(_FRAGMENTS, "", plain, count=1), count=1)
    fragments = parse_dice(bracket[1]) if bracket else None
    if fragments and not (blasts and fragments.count):
        raise Problem(Msg("“{text}”: fragments are written like 4d cr ex [2d]", text=_quoted(text)))
    match = re.fullmatch(_DAMAGE, plain)
    if match and (match["base"] or match["dice"] or match["adds"]) and (dice := _dice(match)):
        if not match["type"] and not match["size"]:
            raise Problem(Msg("“{text}” needs a type of damage, such as cut, imp or cr", text=_quoted(text)))
        kind, divisor = _damage_type(match["type"], match["size"]), _decimal(match["divisor"] or "1")
        # Thrust or swing cannot be multiplied, and dropping the multiplier would be a misreading.
        if kind and divisor and not (match["base"] and match["times"] and not dice.count):
            return Damage(_BASES.get(match["base"]), dice, kind, divisor, blasts > 0, fragments)
    raise Problem(Msg("“{text}” is not damage; write it like sw+1 cut or 2d+2 cr", text=_quoted(text)))


def parse_reach(text: str) -> Reach:
    plain = re.sub(_YARDS, "", _squeezed(text))
    yards: set[int] = set()
    # Close combat is a Latin C, the Cyrillic letter that looks the same, or Б for "ближний".
    for part in re.split(
        r"[,;/|]", re.sub(r"[cсб](?=[0-9])", "c,", plain).replace("*,", ",").removesuffix("*")
    ):
        match = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", re.sub(r"^[cсб](?=-|$)", "0", part))
        if not match or not int(match[1]) <= int(match[2] or match[1]) <= MAX_REACH:
            raise Problem(Msg("“{text}” is not a reach; write it like C,1 or 1-3*", text=_quoted(text)))
        yards.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return Reach(tuple(sorted(yards)), "*" in plain)


def _distance(text: str) -> Distance | None:
    if match := re.fullmatch(r"(?:st|сл)([+-][0-9]{1,4})?", text):
        return Distance(Fraction(1), Fraction(match[1] or 0))
    if match := re.fullmatch(r"(?:st|сл)?[xх*]([0-9]{1,5}(?:[.,][0-9]{1,3})?)", text):
        return Distance(_decimal(match[1]), Fraction(0))
    if re.fullmatch(r"[1-9][0-9]{0,2}([,|][0-9]{3}){1,2}(\.[0-9]{1,3})?", text):
        return Distance(Fraction(0), Fraction(re.sub(r"[,|]", "", text)))
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,3}|,[0-9]{1,2})?", text):
        return Distance(Fraction(0), _decimal(text))
    return None


def parse_range(text: str) -> Range:
    parts = re.sub(_YARDS, "", _squeezed(text)).removeprefix("-/").split("/")
    match [_distance(part) for part in parts]:
        case [Distance() as maximum]:
            return Range(None, maximum)
        case [Distance() as half, Distance() as maximum]:
            return Range(half, maximum)
    raise Problem(Msg("“{text}” is not a range; write it like x15/x20 or 120/1300", text=_quoted(text)))


def parse_rate_of_fire(text: str) -> RateOfFire:
    match = re.fullmatch(r"([1-9][0-9]*)(?:\.0)?(?:[xх*]([1-9][0-9]*))?", _squeezed(text))
    if not match:
        raise Problem(Msg("“{text}” is not a rate of fire; write it like 10 or 3x9", text=_quoted(text)))
    rate = RateOfFire(int(match[1]), int(match[2] or 1))
    if rate.shots > MAX_SHOTS:
        raise Problem(Msg("the rate of fire is at most {most} shots", most=MAX_SHOTS))
    if rate.pellets > MAX_PELLETS:
        raise Problem(Msg("a shell holds at most {most} pellets", most=MAX_PELLETS))
    return rate


def parse_resistance(text: str) -> Resistance:
    match = re.fullmatch(rf"({'|'.join(_RESISTING)})([+-][0-9]{{1,3}})?", _squeezed(text))
    if not match:
        raise Problem(Msg("“{text}” is not a roll to resist; write it like HT-2 or Will", text=_quoted(text)))
    return Resistance(_RESISTING[match[1]], int(match[2] or 0))
