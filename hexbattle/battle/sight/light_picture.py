"""The light as a scene draws it."""

from typing import NamedTuple

from hexbattle.battle.sight.fog_picture import RIM, Outline
from hexbattle.hexes import Point
from hexbattle.rules.light import DIM_RADII


class Source(NamedTuple):
    """Anything that shines: a lamp, a fire, a torch or a spell."""

    at: Point
    radius: float
    color: str | None = None  # None is a flame's
    is_baked: bool = False  # the background picture shows its glow already

    @property
    def reach(self) -> float:
        """The yards at which its glow has faded to nothing."""
        return DIM_RADII * self.radius + RIM


class Glow(NamedTuple):
    source: Source
    outline: Outline  # of the ground that no shadow covers


class LightPicture(NamedTuple):
    glows: tuple[Glow, ...]
    is_faint: bool = False  # the GM's map is only dimmed, and has every glow whole
