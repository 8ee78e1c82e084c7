"""Which hexes, walls and props the party has come upon, judged by points about each."""

from itertools import compress
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from hexbattle.battle.area import CELLS_PER_YARD, Area
from hexbattle.battle.ground.barriers import SHIFT
from hexbattle.battle.ground.crossings import as_segments, counted_out
from hexbattle.battle.ground.doors import doors_among, fixed_walls
from hexbattle.battle.ground.props import outline
from hexbattle.battle.map import Prop, Wall
from hexbattle.battle.moving.reach import HORIZON
from hexbattle.battle.sight.sweep import Floats, Indices, Mask
from hexbattle.hexes import Hex, HexSet, Layout, Point, plane
from hexbattle.hexes.hexset import LIMIT
from hexbattle.memo import by_identities, by_identity

Thing = TypeVar("Thing", Wall, Prop)

# Yards. More than half a cell's diagonal, so a point's cell lies on the same side of the wall as the point.
CLEARANCE = 0.2
STEP = 0.5  # yards between the points along a wall
MOST_POINTS = 400_000


class _Probes(Generic[Thing]):
    """Things, and the points of which one must be known for each to be."""

    def __init__(self, things: tuple[Thing, ...], owners: Indices, points: Floats) -> None:
        self._things: tuple[Thing, ...] = things
        self._owners, self._cells = owners, _cells_at(*points.T)
        self._last: tuple[bytes, tuple[Thing, ...]] = (b"", ())

    @by_identity
    def within(self, known: Area) -> tuple[Thing, ...]:
        found = np.zeros(len(self._things), dtype=bool)
        found[self._owners[_has_cells(known, *self._cells)]] = True
        # The very same tuple while nothing new is found, since later steps cache by identity.
        if found.tobytes() != self._last[0]:
            self._last = found.tobytes(), tuple(compress(self._things, found.tolist()))
        return self._last[1]


@by_identities(16)  # both windows' fog, each of several areas
def bits(area: Area) -> NDArray[np.uint8]:
    """Its rows, eight cells to a byte, with at least one empty cell after each."""
    stride = area.columns // 8 + 1
    return np.frombuffer(area.packed(stride), dtype=np.uint8).reshape(-1, stride)


def holds(area: Area, x: Floats, y: Floats) -> Mask:
    """`Area.has` for many points at once."""
    return _has_cells(area, *_cells_at(x, y))


def _cells_at(x: Floats, y: Floats) -> tuple[Indices, Indices, NDArray[np.uint8]]:
    """Each point's row, its byte in that row, and its bit in that byte: none, if it is before the first."""
    columns, rows = (np.floor(yards * CELLS_PER_YARD).astype(np.intp) for yards in (x, y))
    masks = np.where((rows >= 0) & (columns >= 0), 1 << (columns & 7), 0).astype(np.uint8)
    return rows.clip(min=0), columns.clip(min=0) >> 3, masks


def _has_cells(area: Area, rows: Indices, places: Indices, masks: NDArray[np.uint8]) -> Mask:
    cells = bits(area)
    if not len(cells):
        return np.zeros(rows.shape, dtype=bool)
    stride = cells.shape[1]
    held: Mask = (cells.take(rows * stride + places, mode="clip") & masks).astype(bool)
    held &= (rows < len(cells)) & (places < stride)
    return held


def dark_hexes(known: Area, layout: Layout, around: Hex, radius: int) -> HexSet:
    """The hexes within so many of one whose centers are not known."""
    steps = np.arange(-min(radius, HORIZON), min(radius, HORIZON) + 1)
    qs, rs = np.meshgrid(around.q + steps, around.r + steps)
    (q_x, q_y), (r_x, r_y) = layout.steps
    is_dark = ~holds(known, qs * q_x + rs * r_x + SHIFT[0], qs * q_y + rs * r_y + SHIFT[1])
    rows, first = np.packbits(is_dark, axis=1, bitorder="little"), int(qs[0, 0]) + LIMIT
    masks = (int.from_bytes(row.tobytes(), "little") << first for row in rows)
    return HexSet.of_rows(dict(zip(rs[:, 0].tolist(), masks, strict=True)))


def walls(standing: tuple[Wall, ...], known: Area) -> tuple[Wall, ...]:
    parts = fixed_walls(standing), doors_among(standing)
    return _together(*(_about_walls(part).within(known) for part in parts))


@by_identity
def _together(fixed: tuple[Wall, ...], doors: tuple[Wall, ...]) -> tuple[Wall, ...]:
    return fixed + doors


def walls_on(few: tuple[Wall, ...], area: Area) -> tuple[Wall, ...]:
    """As `walls`, for a handful that must not push the map's own out of the cache."""
    return _wall_probes(few).within(area)


def props(standing: tuple[Prop, ...], known: Area) -> tuple[Prop, ...]:
    return _about_props(standing).within(known)


def _wall_probes(standing: tuple[Wall, ...]) -> _Probes[Wall]:
    """Off both faces and clear of the ends, so that a wall abutting a known one from behind stays unknown."""
    ends = as_segments([wall.start + wall.end for wall in standing])
    starts, spans = ends[:, :2], ends[:, 2:] - ends[:, :2]
    lengths = np.hypot(*spans.T).clip(min=1e-9)
    counts = (lengths / max(STEP, lengths.sum() / MOST_POINTS)).astype(np.intp).clip(min=1)
    owners, nth = counted_out(counts)
    shares = (nth + 0.5) / counts[owners]
    along = starts[owners] + spans[owners] * shares[:, None]
    off = (spans[:, ::-1] * (CLEARANCE, -CLEARANCE) / lengths[:, None])[owners]
    return _Probes(standing, np.tile(owners, 2), np.concatenate([along + off, along - off]))


_about_walls = by_identity(_wall_probes)


def points_in(prop: Prop) -> list[Point]:
    """Well inside it, so that one which leans on the far side of a wall stays unknown."""
    return [plane.along(prop.at, corner, 0.5) for corner in (prop.at, *outline(prop))]


@by_identity
def _about_props(standing: tuple[Prop, ...]) -> _Probes[Prop]:
    points = [(number, *point) for number, prop in enumerate(standing) for point in points_in(prop)]
    table = np.array(points, dtype=float).reshape(-1, 3)
    return _Probes(standing, table[:, 0].astype(np.intp), table[:, 1:])
