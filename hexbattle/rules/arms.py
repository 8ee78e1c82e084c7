"""What a weapon mode is made of: damage, reach, range and rate of fire."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from pydantic_core import core_schema

from hexbattle.model import written_as_text
from hexbattle.rules.dice import Dice

DamageType = Literal["cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "cor", "tox", "fat"]
PIERCING: frozenset[DamageType] = frozenset({"pi-", "pi", "pi+", "pi++"})


def _decimal(number: Fraction) -> str:
    return f"{float(number):.12g}"


@dataclass(frozen=True)
class Damage:
    """`sw+1 cut`, `2d+2(2) pi` or `4d cr ex [2d]`: thrust, swing or neither, plus dice and adds."""

    base: Literal["thr", "sw"] | None
    dice: Dice
    type: DamageType
    divisor: Fraction = Fraction(1)
    is_explosive: bool = False
    fragments: Dice | None = None  # of an explosion

    def __str__(self) -> str:
        amount = str(self.dice)
        if self.base:
            amount = self.base + ("" if amount == "0" else amount if amount[0] == "-" else f"+{amount}")
        divisor = f"({_decimal(self.divisor)})" if self.divisor != 1 else ""
        blast = (" ex" if self.is_explosive else "") + (f" [{self.fragments}]" if self.fragments else "")
        return f"{amount}{divisor} {self.type}{blast}"

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        from hexbattle.rules.notation import parse_damage

        return written_as_text(cls, parse_damage)


@dataclass(frozen=True)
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
        from hexbattle.rules.notation import parse_reach

        return written_as_text(cls, parse_reach)


@dataclass(frozen=True)
class Distance:
    """`120`, `x15` or `ST-2` yards."""

    times_st: Fraction
    plus: Fraction

    def yards(self, st: int) -> int:
        return max(0, int(self.times_st * st + self.plus))

    def __str__(self) -> str:
        if not self.times_st:
            return _decimal(self.plus)
        return f"ST{int(self.plus):+}" if self.plus else f"x{_decimal(self.times_st)}"


@dataclass(frozen=True)
class Range:
    """The half-damage range, if there is one, and the maximum."""

    half: Distance | None
    maximum: Distance

    def __str__(self) -> str:
        return f"{self.half}/{self.maximum}" if self.half else str(self.maximum)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        from hexbattle.rules.notation import parse_range

        return written_as_text(cls, parse_range)


@dataclass(frozen=True)
class RateOfFire:
    """`10` shots in one attack, or `3x9`: 3 shells of 9 pellets each."""

    shots: int = 1
    pellets: int = 1

    def __str__(self) -> str:
        return f"{self.shots}x{self.pellets}" if self.pellets > 1 else str(self.shots)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        from hexbattle.rules.notation import parse_rate_of_fire

        return written_as_text(cls, parse_rate_of_fire)


@dataclass(frozen=True)
class Resistance:
    """`HT-2`: the roll that stops a poison."""

    attribute: str
    modifier: int = 0

    def __str__(self) -> str:
        return f"{self.attribute}{self.modifier:+}" if self.modifier else self.attribute

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        from hexbattle.rules.notation import parse_resistance

        return written_as_text(cls, parse_resistance)
