"""The shapes of figures that cover several hexes: a line behind the head, or a round patch."""

from functools import lru_cache

from hexbattle.hexes.axial import DIRECTIONS, Hex

FARTHEST = 2  # No hex of any figure is farther than this from its head or center.
_RADII = {7: 1, 19: 2}


def radius_of(footprint: int) -> int:
    """How many rings of hexes lie about the center. A line has none."""
    return _RADII.get(footprint, 0)


def is_line(footprint: int) -> bool:
    return footprint in (2, 3)


@lru_cache(maxsize=4096)
def covered(place: Hex, facing: int, footprint: int) -> tuple[Hex, ...]:
    """The hexes of a figure whose head or center is at `place`, which comes first."""
    if radius := radius_of(footprint):
        return tuple(place.within(radius))
    dq, dr = DIRECTIONS[facing]
    return tuple(Hex(place.q - dq * back, place.r - dr * back) for back in range(footprint))
