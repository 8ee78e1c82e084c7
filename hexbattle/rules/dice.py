"""Dice, such as 2d+1."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from pydantic_core import core_schema

from hexbattle.model import written_as_text


@dataclass(frozen=True)
class Dice:
    """`count` six-sided dice plus `adds`, all multiplied by `times`. Adds never turn into dice."""

    count: int
    adds: int = 0
    times: int = 1

    def __add__(self, other: Dice) -> Dice:
        return Dice(self.count + other.count, self.adds + other.adds, self.times * other.times)

    def __str__(self) -> str:
        if not self.count:
            return str(self.adds * self.times)
        adds = f"{self.adds:+}" if self.adds else ""
        return f"{self.count}d{adds}" + (f"x{self.times}" if self.times != 1 else "")

    def result(self, total: int) -> int:
        """The value when the dice themselves show `total`."""
        return (total + self.adds) * self.times

    @property
    def mean(self) -> float:
        return (3.5 * self.count + self.adds) * self.times

    @property
    def full(self) -> int:
        return self.result(6 * self.count)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        from hexbattle.rules.notation import parse_dice

        return written_as_text(cls, parse_dice)


@cache
def ways(count: int) -> dict[int, int]:
    """In how many of their 6 ** count throws the dice show each total."""
    totals = {0: 1}
    for _ in range(count):
        before, totals = totals, {}
        for total, number in before.items():
            for face in range(1, 7):
                totals[total + face] = totals.get(total + face, 0) + number
    return totals
