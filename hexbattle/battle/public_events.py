"""The players' side of an event. A kind or a value that is not listed here stays the GM's."""

from collections.abc import Set
from typing import NamedTuple

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Event, Who
from hexbattle.battle.figure import PARTY
from hexbattle.rules.facts import Fact


class Public(NamedTuple):
    """The names of a fact's values that players may learn, parted by spaces."""

    plain: str = ""  # of anyone whom they see
    numbers: str = ""  # of their own figures, and of others while the GM shows numbers


HEADLINES: dict[str, Public] = {"moved": Public("yards")}
FACTS: dict[str, Public] = {"became": Public("condition limb body", "turns")}


def as_seen(event: Event, battle: Battle, seen: Set[str]) -> Event | None:
    return None
