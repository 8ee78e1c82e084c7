"""Dice, such as 2d+1, and how people type them in English or Russian."""

from __future__ import annotations

import re
from functools import cache

from pydantic_core import core_schema

from hexbattle.frozen import frozen
from hexbattle.messages import Msg, Problem
from hexbattle.model import written_as_text
from hexbattle.rules.notation import quoted, squeezed

MAX_DICE = 100

# `k` is how a Latin keyboard gives `к`. A bare `d6` is one die.
DICE_PATTERN = (
    r"(?P<dice>(?P<count>[0-9]{1,3})[dкkд]6?|[dкд]6)?"
    r"(?P<adds>(?:[+-]|(?<![0-9dкkд]))[0-9]{1,6}(?:[+-][0-9]{1,6})*)?"
    r"(?:[xх*](?P<times>[1-9][0-9]{0,3}))?"
)


@frozen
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

    def repeated(self, count: int) -> Dice:
        """So many such rolls as one: three of 1d+1 are 3d+3."""
        return Dice(self.count * count, self.adds * count, self.times)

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


def matched_dice(match: re.Match[str]) -> Dice | None:
    """From a match of `DICE_PATTERN`. None if the adds are absurdly large."""
    count = int(match["count"] or bool(match["dice"]))
    adds = sum(map(int, re.findall(r"[+-]?[0-9]+", match["adds"] or "")))
    times = int(match["times"] or 1)
    if count > MAX_DICE:
        raise Problem(Msg("at most {most} dice can be rolled", most=MAX_DICE))
    dice = Dice(count, adds, times) if count else Dice(0, adds * times)
    return dice if abs(dice.adds) < 10**6 else None


def parse_dice(text: str) -> Dice:
    match = re.fullmatch(DICE_PATTERN, squeezed(text))
    if match and (match["dice"] or match["adds"]) and (dice := matched_dice(match)):
        return dice
    raise Problem(Msg("“{text}” is not dice; write them like 1d+2", text=quoted(text)))
