"""Where hexes lie on the map, in yards, with y downward."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeVar

from hexbattle.frozen import frozen
from hexbattle.hexes.axial import Hex, nearest_hex

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Point = tuple[float, float]
Yards = TypeVar("Yards", float, "NDArray[np.float64]")

ROW = math.sqrt(3) / 2
RADIUS = 1 / math.sqrt(3)


@frozen
class Layout:
    """A grid of hexes one yard across their sides, with hex (0, 0) centered on the origin."""

    is_flat: bool

    def center(self, place: Hex) -> Point:
        q, r = place
        return (q * ROW, r + q / 2) if self.is_flat else (q + r / 2, r * ROW)

    @property
    def steps(self) -> tuple[Point, Point]:
        """How far a center moves for one more q, and for one more r."""
        return self.center(Hex(1, 0)), self.center(Hex(0, 1))

    def hex_at(self, x: float, y: float) -> Hex:
        return nearest_hex(*self.axial(x, y))

    def axial(self, x: Yards, y: Yards) -> tuple[Yards, Yards]:
        """Fractional (q, r) of a point, or of arrays of them."""
        return (x / ROW, y - x / ROW / 2) if self.is_flat else (x - y / ROW / 2, y / ROW)

    def rows(self, width: float, height: float, first: int, last: int) -> Iterator[tuple[int, int, int]]:
        """The hexes of a map with r from `first` to `last`, as `(r, first q, last q)`."""
        lines = _last_line(width if self.is_flat else height)
        for r in range(first, last + 1):
            if self.is_flat:
                low, high = max(0, -2 * r), min(lines, math.floor(2 * height) - 2 * r)
            else:
                low, high = -(r // 2), (math.floor(2 * width) - r) // 2
            if low <= high and (self.is_flat or 0 <= r <= lines):
                yield r, low, high

    def last_center(self, width: float, height: float) -> Point:
        """The greatest x and the greatest y that a center on such a map has."""
        if self.is_flat:
            return _last_line(width) * ROW, math.floor(2 * height) / 2
        return math.floor(2 * width) / 2, _last_line(height) * ROW

    def angle(self, facing: int) -> float:
        """The facing in degrees, counterclockwise from east as seen on the screen."""
        return facing * 60 - (30 if self.is_flat else 0)

    def corners(self, place: Hex) -> list[Point]:
        """Corners `n` and `n + 1` bound the side that faces `n`."""
        x, y = self.center(place)
        angles = (math.radians(self.angle(facing) - 30) for facing in range(6))
        return [(x + RADIUS * math.cos(angle), y - RADIUS * math.sin(angle)) for angle in angles]


def _last_line(yards: float) -> int:
    """The last line of centers within a length, by the very product that `center` uses."""
    line = round(yards / ROW)
    return line if line * ROW <= yards else line - 1


POINTY = Layout(is_flat=False)
FLAT = Layout(is_flat=True)
