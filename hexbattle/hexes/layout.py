"""Where hexes lie on the map, in yards, with y downward."""

import math
from dataclasses import dataclass

from hexbattle.hexes.axial import Hex, nearest_hex

Point = tuple[float, float]

ROW = math.sqrt(3) / 2
RADIUS = 1 / math.sqrt(3)


@dataclass(frozen=True)
class Layout:
    """A grid of hexes one yard across their sides, with hex (0, 0) centered on the origin."""

    is_flat: bool

    def center(self, place: Hex) -> Point:
        q, r = place
        return (q * ROW, r + q / 2) if self.is_flat else (q + r / 2, r * ROW)

    def hex_at(self, x: float, y: float) -> Hex:
        if self.is_flat:
            return nearest_hex(x / ROW, y - x / ROW / 2)
        return nearest_hex(x - y / ROW / 2, y / ROW)

    def angle(self, facing: int) -> float:
        """The facing in degrees, counterclockwise from east as seen on the screen."""
        return facing * 60 - (30 if self.is_flat else 0)

    def corners(self, place: Hex) -> list[Point]:
        """Corners `n` and `n + 1` bound the side that faces `n`."""
        x, y = self.center(place)
        angles = (math.radians(self.angle(facing) - 30) for facing in range(6))
        return [(x + RADIUS * math.cos(angle), y - RADIUS * math.sin(angle)) for angle in angles]


POINTY = Layout(is_flat=False)
FLAT = Layout(is_flat=True)
