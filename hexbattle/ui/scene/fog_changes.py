"""Where two pictures of the fog differ, so that only those yards are painted again."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRect, QRectF

from hexbattle.battle.area import Area
from hexbattle.battle.sight.fog_picture import FogPicture, Outline
from hexbattle.hexes import Point
from hexbattle.memo import by_identities, by_identity
from hexbattle.ui.scene.fog_painter import is_smoothed
from hexbattle.ui.scene.raster import SOLID, Bytes, Raster, shape_of

BLUR = 0.75  # yards by which a soft edge passes the sharp one
WHOLLY = 250  # of 255: a shadow so thin in a square yard is blurred away
BAND = 4  # yards: rows whose changes are given as one

Mask = NDArray[np.bool_]  # a value for each square yard


def changed_yards(old: FogPicture, new: FogPicture, kept: QRectF, *, is_dark: bool) -> list[QRectF] | None:
    """Those beyond the `kept` yards may be left out. None if it may be anywhere."""
    if (old.is_faint, is_smoothed(old)) != (new.is_faint, is_smoothed(new)):
        return None
    was, now = dict(old.gazes), dict(new.gazes)
    same = [outline for eye, outline in now.items() if was.get(eye) is outline]
    gone, come = ([one[eye] for eye in one.keys() - other] for one, other in ((was, now), (now, was)))
    # An eye that has stayed sees the same, but for what lies between the sides that have come or gone.
    sides = (_sides(was[eye]) ^ _sides(now[eye]) for eye in was.keys() & now if was[eye] is not now[eye])
    boxes = [_box([end for side in differing for end in side]) for differing in sides if differing]
    cells = _differing(old.shown, new.shown, old.known, new.known, old.concealed, new.concealed)
    area = reduce(QRectF.united, (shape_of(outline).bounds for outline in gone + come), QRectF())
    if cells:
        left, top, right, bottom = cells.bounds()
        area |= _box([(left, top), (right, bottom)])
    area &= kept.adjusted(-1, -1, 1, 1)
    if area.isEmpty():
        return boxes
    raster = _by_the_yard(area)
    before, after = _covered(raster, gone), _covered(raster, come)
    changed = _spread((before > 0) | (after > 0) | raster.touched(cells))
    # What stays in plain sight stays clear. In the dark it also matters who looks.
    if not (is_dark or old.concealed or new.concealed):
        changed &= _spread(np.maximum(_covered(raster, same), np.minimum(before, after)) < WHOLLY)
    return boxes + _boxes(changed, raster.yards.topLeft())


@by_identity
def _differing(*areas: Area) -> Area:
    """The cells in which any pair differs. Both windows ask the same."""
    pairs = zip(areas[::2], areas[1::2], strict=True)
    return Area.union(before ^ after for before, after in pairs if before != after)


def _sides(outline: Outline) -> set[tuple[Point, Point]]:
    return set(pairwise(outline + outline[:1]))


def _box(points: Sequence[Point]) -> QRectF:
    xs, ys = zip(*points, strict=True)
    return QRectF(QPointF(min(xs) - BLUR, min(ys) - BLUR), QPointF(max(xs) + BLUR, max(ys) + BLUR))


def _by_the_yard(area: QRectF) -> Raster:
    return Raster(area, scale=1)


@by_identities(1024)
def _coverage(outline: Outline) -> tuple[QRect, Bytes]:
    """Of each square yard in a box round it."""
    raster = _by_the_yard(shape_of(outline).bounds)
    return raster.yards.toRect(), raster.drawn([(outline, SOLID)], smooth=True)


def _covered(raster: Raster, outlines: Iterable[Outline]) -> Bytes:
    """Of each square yard, the most that any one of them covers."""
    window = raster.yards.toRect()
    covered = np.zeros((window.height(), window.width()), dtype=np.uint8)
    for box, coverage in map(_coverage, outlines):
        if shared := box & window:
            part = _part(covered, window, shared)
            np.maximum(part, _part(coverage, box, shared), out=part)
    return covered


def _part(values: Bytes, box: QRect, part: QRect) -> Bytes:
    left, top = part.x() - box.x(), part.y() - box.y()
    return values[top : top + part.height(), left : left + part.width()]


def _spread(mask: Mask) -> Mask:
    """A yard farther on every side, which is more than the blur."""
    down = mask.copy()
    down[1:] |= mask[:-1]
    down[:-1] |= mask[1:]
    both = down.copy()
    both[:, 1:] |= down[:, :-1]
    both[:, :-1] |= down[:, 1:]
    return both


def _boxes(mask: Mask, corner: QPointF) -> list[QRectF]:
    """The runs along each band of rows."""
    bands = np.logical_or.reduceat(mask, range(0, len(mask), BAND))
    rows, columns = np.nonzero(np.diff(bands, prepend=False, append=False))
    (x, y), runs = corner.toTuple(), zip(rows[::2].tolist(), columns.reshape(-1, 2).tolist(), strict=True)
    return [QRectF(x + start, y + row * BAND, end - start, BAND) for row, (start, end) in runs]
