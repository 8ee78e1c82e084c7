"""Which figures see anything, and how far."""

import math
from typing import NamedTuple

from hexbattle.battle.figure import PARTY, Figure
from hexbattle.battle.map import Map
from hexbattle.hexes import Hex
from hexbattle.memo import remembered
from hexbattle.rules.character import Character
from hexbattle.rules.derived import felt_darkness
from hexbattle.rules.light import DIM, sight_range


class Eye(NamedTuple):
    """A place to look from. A hex with no penalty is seen at any distance."""

    hex: Hex
    dark_range: float = math.inf  # how far it sees the hexes that no light reaches
    dim_range: float = math.inf  # and those at the edge of a light
    relief: int = 0  # how much of the map's darkness it does not feel


def can_see(figure: Figure) -> bool:
    return figure.is_up and not figure.is_blind


def is_watching(figure: Figure) -> bool:
    """Whether the players see through this figure's eyes. A hidden one's sight would give it away."""
    return figure.side == PARTY and not figure.hidden and can_see(figure)


def eye_of(figure: Figure, map: Map) -> Eye:
    return _eye_in_the_dark(figure.character, figure.hex, map.light) if map.is_dark else Eye(figure.hex)


@remembered()
def _eye_in_the_dark(character: Character, place: Hex, darkness: int) -> Eye:
    dark, dim = (felt_darkness(character, light) for light in (darkness, max(darkness, DIM)))
    return Eye(place, sight_range(dark), sight_range(dim), dark - darkness)
