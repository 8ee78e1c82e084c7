"""How values are shown in text fields, and read back as people type them."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from hexbattle.messages import Msg, Problem
from hexbattle.model import LONGEST_NAME, LONGEST_NOTES, whole
from hexbattle.rules.arms import parse_damage, parse_range, parse_reach, parse_resistance
from hexbattle.rules.character import MOST_REMINDERS
from hexbattle.rules.dice import parse_dice
from hexbattle.text import notation, number, term

_MINUSES = str.maketrans("−–—", "---")


class Codec(NamedTuple):
    show: Callable[[Any], str]
    parse: Callable[[str], Any]
    is_number: bool = False
    longest: int = LONGEST_NAME


def integer(low: int, high: int) -> Codec:
    def parse(text: str) -> int:
        plain = "".join(text.translate(_MINUSES).split())
        if not (re.fullmatch(r"[+-]?\d{1,9}", plain) and low <= int(plain) <= high):
            raise Problem(Msg("type a whole number from {low} to {high}", low=low, high=high))
        return int(plain)

    return Codec(str, parse, is_number=True)


def _amount(text: str) -> float:
    plain = "".join(text.split()).replace(",", ".")
    if not re.fullmatch(r"\d{1,8}\.?\d*|\.\d+", plain):
        raise Problem(Msg("type a number, such as 5 or 5.5"))
    return whole(float(plain))


def _name(text: str) -> str:
    if not text.strip():
        raise Problem(Msg("type a name"))
    return text.strip()


def _reminders(text: str) -> tuple[str, ...]:
    lines = tuple(line.strip() for line in text.splitlines() if line.strip())
    if len(lines) > MOST_REMINDERS:
        raise Problem(Msg("there is room for {limit} lines", limit=MOST_REMINDERS))
    if any(len(line) > LONGEST_NAME for line in lines):
        raise Problem(Msg("a line holds at most {limit} characters", limit=LONGEST_NAME))
    return lines


def optional(codec: Codec, nothing: object = None) -> Codec:
    """An empty field stands for `nothing`."""
    return codec._replace(
        show=lambda value: "" if value == nothing else codec.show(value),
        parse=lambda text: codec.parse(text) if text.strip() else nothing,
    )


SCORE = integer(0, 100_000)
COUNT = optional(integer(0, 1_000_000), 0)
OVERRIDE = optional(integer(0, 1_000_000))
BONUS = optional(integer(-1000, 1000), 0)._replace(show=lambda value: f"{value:+}" if value else "")
AMOUNT = Codec(lambda value: number(value, 4), _amount, is_number=True)
WEIGHT = optional(AMOUNT, 0)
NAME = Codec(term, _name)
TEXT = optional(NAME, "")
NOTE = Codec(str, str.strip, longest=LONGEST_NOTES)
REMINDERS = Codec(
    lambda names: "\n".join(map(term, names)), _reminders, longest=MOST_REMINDERS * LONGEST_NAME
)
DICE = optional(Codec(notation, parse_dice))
DAMAGE = optional(Codec(notation, parse_damage))
RESISTANCE = optional(Codec(notation, parse_resistance))
REACH = Codec(notation, parse_reach)
RANGE = Codec(notation, parse_range)
