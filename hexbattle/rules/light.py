"""How far a light shines, and how far an eye sees by it. Lengths are in yards."""

import math
from typing import Annotated

from pydantic import Field

from hexbattle.model import Number
from hexbattle.rules.ranges import longest_range

TORCH, LANTERN = 2, 4  # their radii
MAX_RADIUS = 100
DIM = -3  # the penalty beyond a light's radius
DIM_RADII = 3  # how many radii from the light that penalty holds
PITCH_DARK = -10

Radius = Annotated[Number, Field(ge=0, le=MAX_RADIUS)]  # within it there is no penalty; 0 is no light


def sight_range(darkness: int) -> float:
    """How far off a hex is seen, when its penalty is this to the eyes that look."""
    if not darkness:
        return math.inf
    return 1 if darkness <= PITCH_DARK else longest_range(PITCH_DARK - darkness)
