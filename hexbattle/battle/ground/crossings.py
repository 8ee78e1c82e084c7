"""Which steps between neighboring hexes a set of segments cuts, for a whole map at once.

The lines through hex centers form three families. A segment crosses a run of lines in each, and
every crossing falls between two centers, so the work grows with the walls and not with the map.
"""

from itertools import chain

import numpy as np
from numpy.typing import NDArray

from hexbattle.hexes import HexSet, Layout, Point
from hexbattle.hexes.hexset import LIMIT

Floats = NDArray[np.float64]

BATCH = 1000  # segments at a time, which bounds the memory that very long ones take
ON_CENTER = 1e-9


def as_segments(ends: list[tuple[float, float, float, float]]) -> Floats:
    return np.fromiter(chain.from_iterable(ends), float, 4 * len(ends)).reshape(-1, 4)


def meeting(segments: Floats, start: Point, end: Point) -> bool:
    """Whether any of the segments crosses or touches the one from `start` to `end`."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    ax, ay, bx, by = (segments - start * 2).T
    straddles = (dx * ay - dy * ax) * (dx * by - dy * bx) <= 0
    ax, ay, bx, by = ax[straddles], ay[straddles], bx[straddles], by[straddles]
    is_straddled = (ax * by - ay * bx) * ((ax - dx) * (by - dy) - (ay - dy) * (bx - dx)) <= 0
    # A segment on the very same line passes both tests, however far along it lies.
    a_along, b_along = ax * dx + ay * dy, bx * dx + by * dy
    overlaps = (np.maximum(a_along, b_along) >= 0) & (np.minimum(a_along, b_along) <= dx * dx + dy * dy)
    return bool((is_straddled & overlaps).any())


def within_bounds(points: Floats, lines: Floats, margin: float) -> NDArray[np.int64]:
    """Two rows, which pair the place of a point with that of each line whose widened bounds hold it."""
    low, high = lines.min(axis=1) - margin, lines.max(axis=1) + margin
    # Sorted by column of a yard and then by y, as complex numbers are, a line's points in a column are a run.
    keys = np.floor(points[:, 0]) + 1j * points[:, 1]
    order = np.argsort(keys)
    keys, pairs = keys[order], []
    for first in range(0, len(lines), BATCH):
        left, right = (np.floor(bound[first : first + BATCH, 0]).astype(np.int64) for bound in (low, high))
        line, column = _runs(left, right + 1)
        line += first
        run, place = _runs(
            keys.searchsorted(column + 1j * low[line, 1]),
            keys.searchsorted(column + 1j * high[line, 1], "right"),
        )
        point, line = order[place], line[run]
        is_held = (low[line, 0] <= points[point, 0]) & (points[point, 0] <= high[line, 0])
        pairs.append(np.stack([point[is_held], line[is_held]]))
    return np.hstack(pairs)


def _runs(starts: NDArray[np.int64], stops: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Every number of these ranges, after the place of its range."""
    owner, nth = counted_out(stops - starts)
    return owner, starts[owner] + nth


def counted_out(counts: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For counts of 2 and 3, their places (0, 0, 1, 1, 1) and the numbers (0, 1, 0, 1, 2)."""
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) - (np.cumsum(counts) - counts)[owner]


def cut_steps(segments: Floats, layout: Layout, shift: Point, span: int) -> tuple[HexSet, ...]:
    """For facings 0, 1 and 2: the hexes, up to `span` from the origin, whose step that way is cut."""
    q, r = layout.axial(segments[:, 0::2] - shift[0], segments[:, 1::2] - shift[1])
    cut = np.zeros((3, 2 * span + 1, 2 * span + 1), dtype=bool)

    def mark(facing: int, qs: NDArray[np.int64], rs: NDArray[np.int64]) -> None:
        near = (abs(qs) <= span) & (abs(rs) <= span)
        cut[facing, rs[near] + span, qs[near] + span] = True

    for first in range(0, len(segments), BATCH):
        qs, rs = q[first : first + BATCH], r[first : first + BATCH]
        line, before = _crossings(rs, qs, span)
        mark(0, before, line)
        line, before = _crossings(qs + rs, qs, 2 * span)
        mark(1, before, line - before)
        line, before = _crossings(qs, rs, span)
        mark(2, line, before + 1)
    return tuple(_as_hexes(plane, span) for plane in cut)


def _crossings(across: Floats, along: Floats, span: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Where segments meet the lines on which `across` is whole: each line, and the center before."""
    low = np.maximum(np.ceil(across.min(axis=1)), -span)
    high = np.minimum(np.floor(across.max(axis=1)), span)
    counts = np.where(across[:, 0] == across[:, 1], 0, np.maximum(high - low + 1, 0)).astype(np.int64)
    owner, nth = counted_out(counts)
    line = low[owner] + nth
    (a, b), (start, end) = across[owner].T, along[owner].T
    at = start + (end - start) * (line - a) / (b - a)
    # A wall through the very center meets the steps on both sides of it.
    before = np.floor(np.concatenate([at - ON_CENTER, at + ON_CENTER]))
    return np.tile(line, 2).astype(np.int64), before.astype(np.int64)


def _as_hexes(plane: NDArray[np.bool_], span: int) -> HexSet:
    packed = np.packbits(plane, axis=1, bitorder="little")
    rows = np.flatnonzero(packed.any(axis=1)).tolist()
    return HexSet.of_rows(
        {row - span: int.from_bytes(packed[row].tobytes(), "little") << (LIMIT - span) for row in rows}
    )
