"""How far a light shines, and how far an eye sees by it. Lengths are in yards."""

import math
from typing import Annotated, Literal

from pydantic import Field

from hexbattle.model import Number
from hexbattle.rules.ranges import longest_range

TORCH, LANTERN = 2, 4  # their radii
MAX_RADIUS = 100
DIM = -3  # the penalty beyond a light's radius
DIM_RADII = 3  # how many radii from the light that penalty holds
TOTAL_DARKNESS = -10

Radius = Annotated[Number, Field(ge=0, le=MAX_RADIUS)]  # within it there is no penalty; 0 is no light
LightKind = Literal["torch", "lantern"]
RADII: dict[LightKind, int] = {"torch": TORCH, "lantern": LANTERN}


def light_kind(radius: float) -> LightKind:
    """What a carried light of this radius is called."""
    return "torch" if radius <= TORCH else "lantern"


def sight_range(darkness: int) -> float:
    """How far off a hex is seen, when its penalty is this to the eyes that look."""
    if not darkness:
        return math.inf
    return 1 if darkness <= TOTAL_DARKNESS else longest_range(TOTAL_DARKNESS - darkness)
