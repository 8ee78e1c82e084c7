"""Axial coordinates. They mean the same on pointy and on flat grids."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

# Facings 0 to 5: east on a pointy grid, then counterclockwise.
DIRECTIONS = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))


class Hex(NamedTuple):
    q: int
    r: int

    def neighbor(self, facing: int) -> Hex:
        dq, dr = DIRECTIONS[facing % 6]
        return Hex(self.q + dq, self.r + dr)

    def neighbors(self) -> list[Hex]:
        return [Hex(self.q + dq, self.r + dr) for dq, dr in DIRECTIONS]

    def distance(self, other: Hex) -> int:
        dq, dr = other.q - self.q, other.r - self.r
        return (abs(dq) + abs(dr) + abs(dq + dr)) // 2

    def ring(self, radius: int) -> Iterator[Hex]:
        """The hexes exactly `radius` away."""
        if radius == 0:
            yield self
        place = Hex(self.q - radius, self.r + radius)
        for facing in range(6):
            for _ in range(radius):
                yield place
                place = place.neighbor(facing)

    def within(self, radius: int) -> Iterator[Hex]:
        """The hexes up to `radius` away, nearest first."""
        for distance in range(radius + 1):
            yield from self.ring(distance)

    def between(self, other: Hex, lean: int = 1) -> list[Hex]:
        """The hexes on the line to `other`, without its ends. Along an edge, `lean` picks a side."""
        steps = self.distance(other)
        return [
            nearest_hex(
                self.q + (other.q - self.q) * step / steps + lean * 1e-6,
                self.r + (other.r - self.r) * step / steps + lean * 2e-6,
            )
            for step in range(1, steps)
        ]


def nearest_hex(q: float, r: float) -> Hex:
    s = -q - r
    whole_q, whole_r, whole_s = round(q), round(r), round(s)
    off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s - s)
    if off_q > off_r and off_q > off_s:
        return Hex(-whole_r - whole_s, whole_r)
    if off_r > off_s:
        return Hex(whole_q, -whole_q - whole_s)
    return Hex(whole_q, whole_r)


def bearings(origin: Hex, target: Hex) -> tuple[int, ...]:
    """The facing whose neighbor the line to `target` crosses: two on a boundary, all six in one hex."""
    dq, dr = target.q - origin.q, target.r - origin.r
    along = [dq * q + dr * r + (dq + dr) * (q + r) for q, r in DIRECTIONS]
    return tuple(facing for facing in range(6) if along[facing] == max(along))
