"""Walls with their shadows, doors and windows."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from hexbattle.battle.board import Board
from hexbattle.battle.ground.doors import Walls
from hexbattle.battle.map import Wall, WallStyle
from hexbattle.hexes import Point, plane
from hexbattle.ui.scene.layer import WALLS, Frame, Layer, map_rect
from hexbattle.ui.scene.map_marks import FLAT, SECRET, SQUARE, draw_secret_mark, pen
from hexbattle.ui.scene.names import Box

INK = "#1d1a19"
DETAILED = 14  # pixels a yard from which shadows and masonry are drawn
_MARK_PIXELS = 12  # from a secret door to the rim of its mark
SWING = 70  # degrees that an open door stands ajar
_KINDS = "wall", "window", "door", "open", "secret"


class _Look(NamedTuple):
    width: float
    face: str
    courses: tuple[tuple[str, float, tuple[float, ...]], ...]  # color, share of the width, dashes


LOOKS: dict[WallStyle, _Look] = {
    "stone": _Look(
        0.3,
        "#8f8c86",
        (
            ("#a9a59c", 1, (0.55, 0.8, 0.7, 1.15)),
            ("#7b7975", 1, (0.001, 1.0, 0.35, 1.199, 0.65, 0.0)),
            ("#45423f", 1, (0.03, 0.52, 0.03, 0.42, 0.03, 0.32, 0.03, 0.67, 0.03, 0.47, 0.03, 0.62)),
            ("#28ffffff", 0.45, ()),
        ),
    ),
    "timber": _Look(0.28, "#3f2a19", (("#5a3d24", 0.55, ()), ("#7a5834", 0.14, (0.9, 0.4, 0.5, 0.7)))),
    "thin": _Look(0.04, "#cfc6b4", ()),
}


class _Piece(NamedTuple):
    """A straight run of wall, or one opening."""

    kind: str
    start: Point
    end: Point

    def box(self) -> Box:
        (x1, y1), (x2, y2) = self.start, self.end
        rim = 0.8 + (math.dist(self.start, self.end) if self.kind == "open" else 0)
        return min(x1, x2) - rim, min(y1, y2) - rim, max(x1, x2) + rim, max(y1, y2) + rim


def _openings(walls: Iterable[Wall]) -> Iterator[_Piece]:
    def kind(wall: Wall) -> str:
        if wall.kind == "door" and (wall.open or wall.secret):
            return "open" if wall.open else "secret"
        return wall.kind

    return (_Piece(kind(wall), wall.start, wall.end) for wall in walls if wall.kind != "wall")


def _solid(walls: Iterable[Wall]) -> list[Wall]:
    return [
        wall
        for wall in walls
        if wall.kind == "wall" or (wall.kind == "door" and wall.secret and not wall.open)
    ]


def _runs(lines: Iterable[Wall | _Piece]) -> set[_Piece]:
    """Walls in line are joined, since a seam would give a secret door away."""
    solid = [(min(ends), max(ends)) for line in lines if (ends := (line.start, line.end))[0] != ends[1]]
    starts: dict[Point, list[Point]] = {}  # of the runs that end at a point
    for start, end in sorted(solid):
        for first in starts.get(start, ()):
            if math.dist(start, plane.nearest_on(first, end, start)) < 0.001:
                starts[start].remove(first)
                start = first
                break
        starts.setdefault(end, []).append(start)
    return {_Piece("wall", start, end) for end, firsts in starts.items() for start in firsts}


class _Shelf:
    """The pieces of one kind, from which those near an area are picked all at once."""

    def __init__(self) -> None:
        self.lines: dict[_Piece, QLineF] = {}
        self._boxes: dict[_Piece, Box] = {}  # in the same order
        self._table: NDArray[np.float64] | None = None  # of the boxes, until they change

    def toggle(self, piece: _Piece) -> None:
        self._table = None
        if piece in self.lines:
            del self.lines[piece], self._boxes[piece]
        else:
            self.lines[piece], self._boxes[piece] = QLineF(*piece.start, *piece.end), piece.box()

    def near(self, area: QRectF) -> list[QLineF]:
        if self._table is None:
            self._table = np.fromiter(chain(*self._boxes.values()), float).reshape(-1, 4).T
        left, top, right, bottom = self._table
        is_near = (
            (left < area.right()) & (right > area.left()) & (top < area.bottom()) & (bottom > area.top())
        )
        return list(compress(self.lines.values(), is_near.tobytes()))


class WallsLayer(Layer):
    z = WALLS

    def __init__(self) -> None:
        self._walls: tuple[Wall, ...] = ()
        self._by_id: dict[int, Wall] = {}  # by identity, since a wall is slow to hash
        self._runs_at: defaultdict[Point, set[_Piece]] = defaultdict(set)  # by either end
        self._openings = Counter[_Piece]()  # Two may lie on one another.
        self._shelves = {kind: _Shelf() for kind in _KINDS}

    def key(self, board: Board) -> object:
        return board.map.walls, board.map.wall_style

    def changed(self, old: Board, new: Board, kept: QRectF) -> list[QRectF] | None:
        if old.map.wall_style != new.map.wall_style:
            return None
        self._follow(old.map.walls)
        boxes = (piece.box() for piece in self._follow(new.map.walls))
        return [QRectF(QPointF(*box[:2]), QPointF(*box[2:])) for box in boxes]

    def _follow(self, walls: Walls) -> set[_Piece]:
        """Gives the pieces that came or went."""
        if walls is self._walls:
            return set()
        before, now = self._by_id, dict(zip(map(id, walls), walls, strict=True))
        gone = [before[key] for key in before.keys() - now.keys()]
        come = [now[key] for key in now.keys() - before.keys()]
        self._walls, self._by_id = walls, now
        self._openings.subtract(_openings(gone))
        self._openings.update(_openings(come))
        differing = {
            piece
            for piece in _openings(gone + come)
            if (self._openings[piece] > 0) != (piece in self._shelves[piece.kind].lines)
        }
        differing |= self._differing_runs(_solid(gone), _solid(come))
        for piece in differing:
            self._shelves[piece.kind].toggle(piece)
            for end in (piece.start, piece.end) if piece.kind == "wall" else ():
                self._runs_at[end] ^= {piece}
        return differing

    def _differing_runs(self, gone: list[Wall], come: list[Wall]) -> set[_Piece]:
        """Exploring only adds walls, which can lengthen only the runs that they touch."""
        runs = self._shelves["wall"].lines.keys()
        if gone:
            return _runs(_solid(self._walls)) ^ runs
        touched = {run for wall in come for end in (wall.start, wall.end) for run in self._runs_at[end]}
        joined = _runs([*touched, *come])
        return (touched - joined) | {run for run in joined if run not in runs}

    def paint(self, painter: QPainter, frame: Frame) -> None:
        self._follow(frame.board.map.walls)
        rim = frame.px(_MARK_PIXELS * frame.text_scale)
        area = frame.area.adjusted(-rim, -rim, rim, rim)
        lines = {kind: shelf.near(area) for kind, shelf in self._shelves.items()}
        painter.setClipRect(map_rect(frame.board))
        look = LOOKS[frame.board.map.wall_style]
        _draw_walls(painter, frame, look, lines["wall"])
        _draw_windows(painter, frame, look, lines["window"])
        _draw_doors(painter, frame, lines["door"], lines["open"])
        _stroke(painter, lines["secret"], pen(SECRET, max(0.16, frame.px(3)), FLAT))
        for line in lines["secret"]:
            draw_secret_mark(painter, frame, (line.center().x(), line.center().y()))


def _stroke(painter: QPainter, lines: list[QLineF], *pens: QPen) -> None:
    """Qt draws lines with square or flat ends many times quicker than round ones, or a path."""
    for one in pens if lines else ():
        painter.setPen(one)
        painter.drawLines(lines)


def _draw_walls(painter: QPainter, frame: Frame, look: _Look, lines: list[QLineF]) -> None:
    if not look.courses:
        _stroke(painter, lines, pen("#70000000", frame.px(3), FLAT), pen(look.face, frame.px(0.99), FLAT))
        return
    if frame.scale < DETAILED:
        _stroke(painter, lines, pen(INK, frame.px(3.2), SQUARE), pen(look.face, frame.px(0.99), SQUARE))
        return
    painter.translate(0.09, 0.12)
    spreads = (0.5, 0.3, 0.12) if frame.scale > 2 * DETAILED else (0.2,)
    shade = f"#{84 // len(spreads):02x}080a14"
    _stroke(painter, lines, *(pen(shade, look.width + spread, SQUARE) for spread in spreads))
    painter.translate(-0.09, -0.12)
    rim = max(0.07, frame.px(2))
    _stroke(painter, lines, pen(INK, look.width + rim, SQUARE), pen(look.face, look.width, SQUARE))
    if frame.scale > 1.5 * DETAILED:
        _stroke(
            painter, lines, *(pen(c, look.width * share, FLAT, dashes) for c, share, dashes in look.courses)
        )


def _draw_windows(painter: QPainter, frame: Frame, look: _Look, lines: list[QLineF]) -> None:
    if look.courses:
        _stroke(painter, lines, pen(INK, look.width + 0.07, FLAT), pen("#d8cfba", look.width - 0.03, FLAT))
    glass = max(0.12, min(0.3, frame.px(4)), frame.px(2))
    _stroke(painter, lines, pen("#23445a", glass + frame.px(2), FLAT), pen("#8fd3f0", glass, FLAT))


def _draw_doors(painter: QPainter, frame: Frame, shut: list[QLineF], opened: list[QLineF]) -> None:
    _stroke(painter, opened, pen("#b0f3e6c2", max(0.04, frame.px(1)), FLAT, (0.12, 0.1)))
    leaves = list(shut)
    for line in opened:
        leaves.append(QLineF(line))
        leaves[-1].setAngle(line.angle() + SWING)
    width = max(0.24, min(0.45, frame.px(7)), frame.px(3))
    _stroke(painter, leaves, pen(INK, width + max(0.06, frame.px(2)), FLAT), pen("#f0c477", width, FLAT))
    if frame.scale < DETAILED:
        return
    _stroke(painter, leaves if frame.scale > 3 * DETAILED else [], pen("#a06c2c", 0.02, FLAT))
    bands = [
        QLineF(leaf.pointAt(at - 0.02), leaf.pointAt(at + 0.02)) for leaf in leaves for at in (0.28, 0.72)
    ]
    _stroke(painter, bands, pen("#3a3b40", width + 0.02, FLAT))
    doorways = [line for line in (*shut, *opened) if line.length()]
    # The posts stand just outside the doorway, over the ends of the wall.
    ends = [*doorways, *(QLineF(line.p2(), line.p1()) for line in doorways)]
    posts = [QLineF(end.pointAt(-0.04 / end.length()), end.pointAt(-0.05 / end.length())) for end in ends]
    side = 0.14 if frame.board.map.wall_style == "thin" else 0.3
    _stroke(painter, posts, pen(INK, side + 0.06, SQUARE), pen("#8a6238", side - 0.02, SQUARE))


LAYERS = (WallsLayer,)
