"""Names that end in a copy's number, such as `Bandit 2` and `Ёж №2`."""

import re

from hexbattle.model import LONGEST_NAME

_NUMBERED = re.compile(r"(.*)([ #№])(\d{1,6})")
_LONGEST_STEM = LONGEST_NAME - 10


def split_number(name: str) -> tuple[str, int]:
    """What a number is written after, and the name's own number, or 0."""
    match = _NUMBERED.fullmatch(name)
    stem, gap, number = (match[1], match[2], int(match[3])) if match else (name, " ", 0)
    return (stem[:_LONGEST_STEM].rstrip() if len(stem) > _LONGEST_STEM else stem) + gap, number


def numbered(name: str, number: int) -> str:
    """With this number in place of its own."""
    return f"{split_number(name)[0]}{number}"
