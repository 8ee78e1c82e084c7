"""What a weapon mode is made of: damage, reach, range and rate of fire, and how people type each."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Literal

from pydantic_core import core_schema

from hexbattle.frozen import frozen
from hexbattle.messages import Msg, Problem
from hexbattle.model import written_as_text
from hexbattle.rules.dice import DICE_PATTERN, Dice, matched_dice, parse_dice
from hexbattle.rules.notation import quoted, squeezed

DamageType = Literal["cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "cor", "tox", "fat"]
PIERCING: frozenset[DamageType] = frozenset({"pi-", "pi", "pi+", "pi++"})
MAX_REACH = 100
MAX_SHOTS = MAX_PELLETS = 300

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

_DAMAGE = (
    rf"(?:(?P<base>{'|'.join(_BASES)})\.?(?![0-9]))?(?:\+(?=[0-9]*[dкkд]))?{DICE_PATTERN}"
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


def _decimal(number: Fraction) -> str:
    return f"{float(number):.12g}"


@frozen
class Damage:
    """`sw+1 cut`, `2d+2(2) pi` or `4d cr ex [2d]`: thrust, swing or neither, plus dice and adds."""

    base: Literal["thr", "sw"] | None
    dice: Dice
    type: DamageType
    divisor: Fraction = Fraction(1)
    is_explosive: bool = False
    fragments: Dice | None = None  # of an explosion

    def __hash__(self) -> int:
        """It is in many a cache's key, and a Fraction is slow to hash."""
        return hash((self.dice.count, self.dice.adds, self.type))

    def __str__(self) -> str:
        amount = str(self.dice)
        if self.base:
            amount = self.base + ("" if amount == "0" else amount if amount[0] == "-" else f"+{amount}")
        divisor = f"({_decimal(self.divisor)})" if self.divisor != 1 else ""
        blast = (" ex" if self.is_explosive else "") + (f" [{self.fragments}]" if self.fragments else "")
        return f"{amount}{divisor} {self.type}{blast}"

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        return written_as_text(cls, parse_damage)


@frozen
class Reach:
    """The distances a melee mode strikes at; 0 is C. With `*`, only one of them at a time."""

    yards: tuple[int, ...]
    needs_ready: bool = False

    def __str__(self) -> str:
        names = [str(yards or "C") for yards in self.yards]
        is_span = len(names) > 2 and self.yards[-1] - self.yards[0] == len(names) - 1
        return (f"{names[0]}-{names[-1]}" if is_span else ",".join(names)) + "*" * self.needs_ready

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        return written_as_text(cls, parse_reach)


@frozen
class Distance:
    """`120`, `x15` or `ST-2` yards."""

    times_st: Fraction
    plus: Fraction

    def yards(self, st: int) -> int:
        (times, per), (plus, over) = self.times_st.as_integer_ratio(), self.plus.as_integer_ratio()
        return max(0, (times * st * over + plus * per) // (per * over))  # Fractions are many times slower.

    def __str__(self) -> str:
        if not self.times_st:
            return _decimal(self.plus)
        return f"ST{int(self.plus):+}" if self.plus else f"x{_decimal(self.times_st)}"


@frozen
class Range:
    """The half-damage range, if there is one, and the maximum."""

    half: Distance | None
    maximum: Distance

    def __str__(self) -> str:
        return f"{self.half}/{self.maximum}" if self.half else str(self.maximum)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        return written_as_text(cls, parse_range)


@frozen
class RateOfFire:
    """`10` shots in one attack, or `3x9`: 3 shells of 9 pellets each."""

    shots: int = 1
    pellets: int = 1

    @property
    def is_burst(self) -> bool:
        return self.shots * self.pellets > 1

    def __str__(self) -> str:
        return f"{self.shots}x{self.pellets}" if self.pellets > 1 else str(self.shots)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        return written_as_text(cls, parse_rate_of_fire)


@frozen
class Resistance:
    """`HT-2`: the roll that stops a poison."""

    attribute: str
    modifier: int = 0

    def __str__(self) -> str:
        return f"{self.attribute}{self.modifier:+}" if self.modifier else self.attribute

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        return written_as_text(cls, parse_resistance)


def _fraction(digits: str) -> Fraction:
    return Fraction(digits.replace(",", "."))


def _damage_type(word: str, size: str | None) -> DamageType | None:
    kinds = {kind for kind, names in _TYPE_WORDS.items() if any(name.startswith(word) for name in names)}
    kind = kinds.pop() if len(kinds) == 1 and len(word) >= 3 else _SHORT_TYPES.get(word)
    if size:
        return _PIERCING_SIZES[size] if kind == "pi" else None
    return kind


def damage_type_of(text: str) -> DamageType | None:
    """The type that a whole word names, such as `cr`, `crushing` or `дроб`."""
    match = re.fullmatch(r"([^\W\d_]+)(-|\+\+?)?", squeezed(text))
    return _damage_type(match[1], match[2]) if match else None


def parse_damage(text: str) -> Damage:
    # With the spaces gone, the first letter of `2 кол` or `2 дроб` would pass for a die.
    plain = re.sub(r",?(кол|кор|др)", r",\1", squeezed(text))
    bracket = re.search(_FRAGMENTS, plain)
    plain, blasts = re.subn(_EXPLOSIVE, "", re.sub(_FRAGMENTS, "", plain, count=1), count=1)
    fragments = parse_dice(bracket[1]) if bracket else None
    if fragments and not (blasts and fragments.count):
        raise Problem(Msg("“{text}”: fragments are written like 4d cr ex [2d]", text=quoted(text)))
    match = re.fullmatch(_DAMAGE, plain)
    if match and (match["base"] or match["dice"] or match["adds"]) and (dice := matched_dice(match)):
        if not match["type"] and not match["size"]:
            raise Problem(Msg("“{text}” needs a type of damage, such as cut, imp or cr", text=quoted(text)))
        kind, divisor = _damage_type(match["type"], match["size"]), _fraction(match["divisor"] or "1")
        # Thrust or swing cannot be multiplied, and dropping the multiplier would be a misreading.
        if kind and divisor and not (match["base"] and match["times"] and not dice.count):
            return Damage(_BASES.get(match["base"]), dice, kind, divisor, blasts > 0, fragments)
    raise Problem(Msg("“{text}” is not damage; write it like sw+1 cut or 2d+2 cr", text=quoted(text)))


def parse_reach(text: str) -> Reach:
    plain = re.sub(_YARDS, "", squeezed(text))
    yards: set[int] = set()
    # Close combat is a Latin C, the Cyrillic letter that looks the same, or Б for "ближний".
    for part in re.split(
        r"[,;/|]", re.sub(r"[cсб](?=[0-9])", "c,", plain).replace("*,", ",").removesuffix("*")
    ):
        match = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", re.sub(r"^[cсб](?=-|$)", "0", part))
        if not match or not int(match[1]) <= int(match[2] or match[1]) <= MAX_REACH:
            raise Problem(Msg("“{text}” is not a reach; write it like C,1 or 1-3*", text=quoted(text)))
        yards.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return Reach(tuple(sorted(yards)), "*" in plain)


def _distance(text: str) -> Distance | None:
    if match := re.fullmatch(r"(?:st|сл)([+-][0-9]{1,4})?", text):
        return Distance(Fraction(1), Fraction(match[1] or 0))
    if match := re.fullmatch(r"(?:st|сл)?[xх*]([0-9]{1,5}(?:[.,][0-9]{1,3})?)", text):
        return Distance(_fraction(match[1]), Fraction(0))
    if re.fullmatch(r"[1-9][0-9]{0,2}([,|][0-9]{3}){1,2}(\.[0-9]{1,3})?", text):
        return Distance(Fraction(0), Fraction(re.sub(r"[,|]", "", text)))
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,3}|,[0-9]{1,2})?", text):
        return Distance(Fraction(0), _fraction(text))
    return None


def parse_range(text: str) -> Range:
    parts = re.sub(_YARDS, "", squeezed(text)).removeprefix("-/").split("/")
    match [_distance(part) for part in parts]:
        case [Distance() as maximum]:
            return Range(None, maximum)
        case [Distance() as half, Distance() as maximum]:
            return Range(half, maximum)
    raise Problem(Msg("“{text}” is not a range; write it like x15/x20 or 120/1300", text=quoted(text)))


def parse_rate_of_fire(text: str) -> RateOfFire:
    match = re.fullmatch(r"([1-9][0-9]*)(?:\.0)?(?:[xх*]([1-9][0-9]*))?", squeezed(text))
    if not match:
        raise Problem(Msg("“{text}” is not a rate of fire; write it like 10 or 3x9", text=quoted(text)))
    rate = RateOfFire(int(match[1]), int(match[2] or 1))
    if rate.shots > MAX_SHOTS:
        raise Problem(Msg("the rate of fire is at most {most} shots", most=MAX_SHOTS))
    if rate.pellets > MAX_PELLETS:
        raise Problem(Msg("a shell holds at most {most} pellets", most=MAX_PELLETS))
    return rate


def parse_resistance(text: str) -> Resistance:
    match = re.fullmatch(rf"({'|'.join(_RESISTING)})([+-][0-9]{{1,3}})?", squeezed(text))
    if not match:
        raise Problem(Msg("“{text}” is not a roll to resist; write it like HT-2 or Will", text=quoted(text)))
    return Resistance(_RESISTING[match[1]], int(match[2] or 0))
