"""Which walls and props the party has come upon, judged by points about each."""

from itertools import compress
from typing import Generic, TypeVar

import numpy as np

from hexbattle.battle import plane
from hexbattle.battle.area import CELLS_PER_YARD, Area
from hexbattle.battle.map import Prop, Wall
from hexbattle.battle.memo import by_identity
from hexbattle.battle.props import outline
from hexbattle.battle.sight import Floats, Indices

Thing = TypeVar("Thing", Wall, Prop)

# Yards. More than half a cell's diagonal, so a point's cell lies on the same side of the wall as the point.
CLEARANCE = 0.2
STEP = 0.5  # yards between the points along a wall
MOST_POINTS = 400_000


class _Probes(Generic[Thing]):
    """Things, and the points of which one must be known for each to be."""

    def __init__(self, things: tuple[Thing, ...], owners: Indices, points: Floats) -> None:
        self._things: tuple[Thing, ...] = things
        on_map = (points >= 0).all(axis=1)
        self._owners = owners[on_map]
        self._columns, self._rows = (points[on_map] * CELLS_PER_YARD).astype(np.intp).T
        self._last: tuple[bytes, tuple[Thing, ...]] = (b"", ())

    def within(self, known: Area) -> tuple[Thing, ...]:
        stride = known.columns // 8 + 1
        cells = np.frombuffer(known.packed(stride), dtype=np.uint8)
        near = np.flatnonzero((self._rows < len(known.rows)) & (self._columns < known.columns))
        rows, columns = self._rows[near], self._columns[near]
        is_known = cells[rows * stride + (columns >> 3)] >> (columns & 7) & 1
        found = np.zeros(len(self._things), dtype=bool)
        found[self._owners[near[is_known > 0]]] = True
        # The very same tuple while nothing new is found, since later steps cache by identity.
        if found.tobytes() != self._last[0]:
            self._last = found.tobytes(), tuple(compress(self._things, found.tolist()))
        return self._last[1]


def walls(standing: tuple[Wall, ...], known: Area) -> tuple[Wall, ...]:
    return _about_walls(standing).within(known)


def props(standing: tuple[Prop, ...], known: Area) -> tuple[Prop, ...]:
    return _about_props(standing).within(known)


@by_identity
def _about_walls(standing: tuple[Wall, ...]) -> _Probes[Wall]:
    """Off both faces and clear of the ends, so that a wall abutting a known one from behind stays unknown."""
    ends = np.array([wall.start + wall.end for wall in standing], dtype=float).reshape(-1, 4)
    starts, spans = ends[:, :2], ends[:, 2:] - ends[:, :2]
    lengths = np.hypot(*spans.T).clip(min=1e-9)
    counts = (lengths / max(STEP, lengths.sum() / MOST_POINTS)).astype(np.intp).clip(min=1)
    owners = np.repeat(np.arange(len(standing)), counts)
    shares = (np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners] + 0.5) / counts[owners]
    along = starts[owners] + spans[owners] * shares[:, None]
    off = (spans[:, ::-1] * (CLEARANCE, -CLEARANCE) / lengths[:, None])[owners]
    return _Probes(standing, np.tile(owners, 2), np.concatenate([along + off, along - off]))


@by_identity
def _about_props(standing: tuple[Prop, ...]) -> _Probes[Prop]:
    """Well inside each, so that one which leans on the far side of a wall stays unknown."""
    points = [
        (number, *plane.along(prop.at, corner, 0.5))
        for number, prop in enumerate(standing)
        for corner in (prop.at, *outline(prop))
    ]
    table = np.array(points, dtype=float).reshape(-1, 3)
    return _Probes(standing, table[:, 0].astype(np.intp), table[:, 1:])
