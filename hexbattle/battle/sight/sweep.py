"""What one eye sees among plain segments: an angular sweep, in numpy.

Seen from the eye, a wall's nearness (1 / distance) along a direction d is the linear `w . d`, so
the wall in front is the one with the greatest value, and two walls cross where theirs are equal.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from hexbattle.frozen import frozen
from hexbattle.hexes import Point

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Box = tuple[float, float, float, float]  # left, top, right and bottom

FIRST_BATCH = 256
EDGE_ON = 1e-10  # Radians: a wall or a gap narrower than this is rounding, not geometry.
TIE = 1e-9


@frozen(eq=False)
class Sight:
    """The star-shaped area seen from an eye: wedges in order of angle, each ending at a wall."""

    eye: Point
    angles: Floats
    """Where each wedge begins."""
    nearness: Floats
    """The `w` of each wedge's wall."""
    outline: Floats
    """The corners, in yards. Walls out of sight leave no trace in them."""

    @cached_property
    def bounds(self) -> Box:
        (left, top), (right, bottom) = self.outline.min(axis=0).tolist(), self.outline.max(axis=0).tolist()
        return left, top, right, bottom

    def sees(self, points: Floats) -> Mask:
        """Which of the points, an (n, 2) array, are in sight."""
        x, y = points[:, 0] - self.eye[0], points[:, 1] - self.eye[1]
        wall = self.nearness[np.searchsorted(self.angles, np.arctan2(y, x), side="right") - 1]
        seen: Mask = wall[:, 0] * x + wall[:, 1] * y < 1
        return seen

    def meets(self, box: Box) -> bool:
        """Whether it comes into the box, or touches it."""
        middle, half = np.add(box[2:], box[:2]) / 2, np.subtract(box[2:], box[:2]) / 2
        starts = self.outline - middle
        ends = np.roll(starts, 1, axis=0)
        is_near = ((np.minimum(starts, ends) <= half) & (np.maximum(starts, ends) >= -half)).all(axis=1)
        (x, y), (dx, dy) = starts[is_near].T, (ends - starts)[is_near].T
        is_crossed = abs(x * dy - y * dx) <= half[0] * abs(dy) + half[1] * abs(dx)
        return bool(is_crossed.any() or self.sees(middle[None])[0])


class Occluders:
    """Everything that stops sight inside a box. Segments may cross, touch or have no length."""

    def __init__(self, segments: Iterable[Iterable[float]], box: tuple[float, ...]) -> None:
        """Segments are (x1, y1, x2, y2); the box is (left, top, right, bottom)."""
        left, top, right, bottom = box
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        frame = [(*corners[i - 1], *corners[i]) for i in range(4)]
        walls = segments if isinstance(segments, np.ndarray) else np.array([*segments])
        self.segments: Floats = np.concatenate([frame, walls.reshape(-1, 4)], dtype=float).T.copy()
        x1, y1, x2, y2 = self.segments
        self._middle = (x1 + x2) / 2, (y1 + y2) / 2
        self._half = abs(x2 - x1) / 2, abs(y2 - y1) / 2

    def sight(self, eye: Point) -> Sight:
        """What is seen from a point inside the box."""
        return _sweep(self._in_front(eye), eye)

    def _in_front(self, eye: Point) -> "_Fan":
        """The walls that may be seen: a window grows, and near walls rule out those behind."""
        gap = np.maximum(
            abs(self._middle[0] - eye[0]) - self._half[0],
            abs(self._middle[1] - eye[1]) - self._half[1],
        )
        gap[:4] = 0  # The frame is in the first batch, so each direction ends somewhere.
        size = FIRST_BATCH
        window = _least(gap, size)
        fan = _Fan.around(eye, self.segments[:, np.flatnonzero(gap <= window)])
        reach = gap.max()
        while window < reach:
            horizon = _Horizon(fan)
            reach = min(reach, horizon.farthest)
            size *= 5
            inner, window = window, min(reach, _least(gap, size))
            ring = np.flatnonzero((gap > inner) & (gap <= window))
            fan = fan.joined(_Fan.around(eye, self.segments[:, ring]))
            fan = fan.only(horizon.may_show(fan))
        return fan


def _least(values: Floats, count: int) -> float:
    """A bound that about `count` of the values stay within; never negative."""
    place = min(count, len(values) - 1)
    return max(0.0, float(np.partition(values, place)[place]))


@frozen
class _Fan:
    """Walls as the eye meets them: the angles that each spans, its `w` and its least distance."""

    start: Floats
    end: Floats
    wx: Floats
    wy: Floats
    distance: Floats

    @classmethod
    def around(cls, eye: Point, segments: Floats) -> Self:
        ax, ay, bx, by = segments - np.array([*eye, *eye])[:, None]
        cross = ax * by - ay * bx
        facing = abs(cross) > EDGE_ON * abs(ax * bx + ay * by)
        if not facing.all():
            ax, ay, bx, by, cross = (values[facing] for values in (ax, ay, bx, by, cross))
        dx, dy = bx - ax, by - ay
        along = (-(ax * dx + ay * dy) / (dx * dx + dy * dy)).clip(0, 1)
        distance = np.sqrt((ax + along * dx) ** 2 + (ay + along * dy) ** 2)
        a, b, forward = np.arctan2(ay, ax), np.arctan2(by, bx), cross > 0
        start, end = np.where(forward, a, b), np.where(forward, b, a)
        return cls(start, end, dy / cross, -dx / cross, distance)

    def joined(self, other: Self) -> Self:
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return type(self)(*(np.concatenate(pair) for pair in pairs))

    def only(self, kept: Mask) -> Self:
        rows = np.flatnonzero(kept)
        return type(self)(*(values[rows] for values in vars(self).values()))


class _Wedges:
    """The circle cut at given angles, with a row for each wall in each wedge that it spans."""

    def __init__(self, fan: _Fan, angles: Floats) -> None:
        self.count = count = len(angles)
        first = np.searchsorted(angles, fan.start)
        spans = (np.searchsorted(angles, fan.end) - first) % count
        self.wall: Indices = np.repeat(np.arange(len(first)), spans)
        opening = np.arange(len(self.wall)) + (first - np.cumsum(spans) + spans)[self.wall]
        self.wedge: Indices = opening % count
        closing = (opening + 1) % count
        self.cos, self.sin = np.cos(angles), np.sin(angles)
        wx, wy = fan.wx[self.wall], fan.wy[self.wall]
        self.at_start: Floats = wx * self.cos[self.wedge] + wy * self.sin[self.wedge]
        self.at_end: Floats = wx * self.cos[closing] + wy * self.sin[closing]

    def greatest(self, nearness: Floats) -> Floats:
        best = np.full(self.count, 1e-9)
        np.maximum.at(best, self.wedge, nearness)
        return best

    def in_front(self, nearness: Floats) -> Mask:
        return nearness >= self.greatest(nearness)[self.wedge] * (1 - TIE)

    def walls(self, chosen: Mask) -> Indices:
        """One chosen wall for each wedge, or -1."""
        walls = np.full(self.count, -1)
        walls[self.wedge[chosen]] = self.wall[chosen]
        return walls


class _Horizon:
    """How far sight can reach at most in each direction, judged by some of the walls."""

    def __init__(self, fan: _Fan) -> None:
        self._angles = _sorted_once(fan.start, fan.end)
        wedges = _Wedges(fan, self._angles)
        reach = (1 + 1e-6) / wedges.greatest(np.minimum(wedges.at_start, wedges.at_end))
        self.farthest = float(reach.max())
        # Row k holds the greatest reach of 2**k wedges running, twice round the circle.
        self._runs = np.empty(((wedges.count + 1).bit_length(), 2 * wedges.count + 1))
        self._runs[:] = np.concatenate([reach[-1:], reach, reach])
        for k in range(1, len(self._runs)):
            step, shorter = 1 << (k - 1), self._runs[k - 1]
            np.maximum(shorter[:-step], shorter[step:], out=self._runs[k, :-step])

    def may_show(self, fan: _Fan) -> Mask:
        first = np.searchsorted(self._angles, fan.start, side="right")
        last = np.searchsorted(self._angles, fan.end) + np.where(fan.end < fan.start, len(self._angles), 0)
        last = np.maximum(first, last)
        k = np.frexp(last - first + 1)[1] - 1
        shown: Mask = fan.distance <= np.maximum(self._runs[k, first], self._runs[k, last + 1 - (1 << k)])
        return shown


def _sorted_once(*angles: Floats) -> Floats:
    values = np.sort(np.concatenate(angles))
    distinct: Floats = values[np.concatenate([[True], values[1:] != values[:-1]])]
    return distinct


def _sweep(fan: _Fan, eye: Point) -> Sight:
    """Cut wedges where their front walls cross, until one wall is in front throughout each."""
    angles = _sorted_once(fan.start, fan.end)
    while True:
        wedges = _Wedges(fan, angles)
        opens, closes = wedges.in_front(wedges.at_start), wedges.in_front(wedges.at_end)
        front = wedges.walls(opens & closes)
        crossed = np.flatnonzero(front < 0)
        if not len(crossed):
            return _outlined(eye, fan, angles, front)
        one, other = wedges.walls(opens)[crossed], wedges.walls(closes)[crossed]
        cuts = np.arctan2(fan.wx[one] - fan.wx[other], fan.wy[other] - fan.wy[one])
        finer = _sorted_once(angles, cuts)
        if len(finer) == len(angles):
            front[crossed] = one
            return _outlined(eye, fan, angles, front)
        angles = finer


def _outlined(eye: Point, fan: _Fan, angles: Floats, front: Indices) -> Sight:
    wide = np.diff(angles, append=angles[0] + 2 * np.pi) > EDGE_ON
    angles, front = angles[wide], front[wide]
    walls = np.column_stack([fan.wx[front], fan.wy[front]])
    # Wedges on one line are joined, or the corners would betray a secret door's ends.
    before = np.roll(walls, 1, axis=0)
    turns = abs(walls - before).sum(axis=1) > 1e-7 * abs(walls).sum(axis=1)
    angles, walls, before = angles[turns], walls[turns], before[turns]
    rays = np.column_stack([np.cos(angles), np.sin(angles)])
    ends = [rays / (rays * side).sum(axis=1, keepdims=True) for side in (before, walls)]
    corners = (np.stack(ends, axis=1).reshape(-1, 2) + eye).round(6)
    distinct = (corners != np.roll(corners, 1, axis=0)).any(axis=1)
    return Sight(eye, angles, walls, corners[distinct])
