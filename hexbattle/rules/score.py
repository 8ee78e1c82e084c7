"""A number to roll against, with its reasons."""

from collections.abc import Mapping
from typing import NamedTuple


class Score(NamedTuple):
    base: int
    modifiers: Mapping[str, int]  # by reason, as `text.labels` words them

    @property
    def total(self) -> int:
        return self.base + sum(self.modifiers.values())


def score(base: int, found: Mapping[str, int], changed: Mapping[str, int]) -> Score:
    """The modifiers that the program found, with the GM's own in their place or beside them."""
    return Score(base, {reason: value for reason, value in found.items() if value} | dict(changed))
