"""A part of a map as big integers with a bit a hex, so that a step by a whole set of hexes is one shift."""

from collections.abc import Iterable

from hexbattle.battle.ground import barriers
from hexbattle.battle.map import Map
from hexbattle.battle.moving.room import shift
from hexbattle.hexes import DIRECTIONS, Hex, HexSet
from hexbattle.hexes.hexset import LIMIT
from hexbattle.memo import remembered

_SMALL = 80  # yards: a map that is no longer is one grid, which every search on it shares


class Grid:
    def __init__(self, map: Map, center: Hex, radius: int) -> None:
        q, r = center
        rows = list(map.layout.rows(map.width, map.height, r - radius, r + radius))
        rows = [(row, max(first, q - radius), min(last, q + radius)) for row, first, last in rows]
        rows = [run for run in rows if run[1] <= run[2]]
        on_the_map = HexSet.of_runs(rows)
        rows.append((r, q, q))
        self._left, self._top = min(run[1] for run in rows), min(run[0] for run in rows)
        # One spare column keeps a step off the edge from wrapping into the next row.
        self._width = max(run[2] for run in rows) - self._left + 2
        self._height = max(run[0] for run in rows) - self._top + 1

        self.offsets = [dq + dr * self._width for dq, dr in DIRECTIONS]
        self.ground = self.bits(on_the_map) & ~self.bits(barriers.impassable(map))
        self.slow = self.bits(barriers.slow(map))
        # By direction, the hexes whose step that way meets a wall.
        self.walled = [self.bits(hexes) for hexes in barriers.walled_steps(map)]
        self.walled += [shift(bits, offset) for bits, offset in zip(self.walled, self.offsets, strict=False)]

    def index(self, place: Hex) -> int:
        return (place.r - self._top) * self._width + place.q - self._left

    def holds(self, bits: int, place: Hex) -> bool:
        column, line = place.q - self._left, place.r - self._top
        if not (0 <= column < self._width and 0 <= line < self._height):
            return False
        return bool(bits >> (line * self._width + column) & 1)

    def bits(self, hexes: HexSet) -> int:
        bits, row = 0, (1 << self._width - 1) - 1
        for r, mask in hexes.rows.items():
            if 0 <= r - self._top < self._height:
                bits |= (mask >> (self._left + LIMIT) & row) << (r - self._top) * self._width
        return bits

    def bits_of(self, places: Iterable[Hex]) -> int:
        bits = 0
        for q, r in places:
            column, line = q - self._left, r - self._top
            if 0 <= column < self._width - 1 and 0 <= line < self._height:
                bits |= 1 << line * self._width + column
        return bits

    def hexes(self, bits: int) -> HexSet:
        width, row = self._width, (1 << self._width) - 1
        lines = (
            range(((bits & -bits).bit_length() - 1) // width, bits.bit_length() // width + 1) if bits else ()
        )
        return HexSet.of_rows(
            {self._top + n: (bits >> n * width & row) << (self._left + LIMIT) for n in lines}
        )


def grid_round(map: Map, center: Hex, radius: int) -> Grid:
    """One that holds all the map's hexes within the radius."""
    if max(map.width, map.height) <= _SMALL and map.has(center):
        return _grid(map, Hex(0, 0), 2 * _SMALL)
    return _grid(map, center, radius)


_grid = remembered(kept=32, answers=8)(Grid)
