"""The fog as a scene draws it."""

from typing import NamedTuple

from hexbattle.battle.area import Area
from hexbattle.battle.sight.eyes import Eye
from hexbattle.frozen import frozen
from hexbattle.hexes import Point

RIM = 0.5  # yards that light and sight are drawn past their range, to show the last hex whole

Outline = tuple[Point, ...]


class Gaze(NamedTuple):
    """What one of the party could see, were there light."""

    eye: Eye
    outline: Outline


@frozen
class FogPicture:
    """Clear where the party sees, dim where it remembers, and dark elsewhere."""

    gazes: tuple[Gaze, ...]
    shown: Area  # clear besides: what the GM reveals, and the trees and pillars in sight
    known: Area  # all that is not dark
    concealed: Area  # dark even within a gaze
    is_faint: bool = False  # on the GM's map it only tints
