"""The fog as a scene draws it."""

from dataclasses import dataclass

from hexbattle.battle.area import Area
from hexbattle.hexes import Point

Outline = tuple[Point, ...]


@dataclass(frozen=True)
class FogPicture:
    """Clear where the party sees, dim where it remembers, and dark elsewhere."""

    outlines: tuple[Outline, ...]  # what each of the party sees
    shown: Area  # clear besides: what the GM reveals, and the trees and pillars in sight
    known: Area  # all that is not dark
    concealed: Area  # dark even within an outline
    is_faint: bool = False  # on the GM's map it only tints
