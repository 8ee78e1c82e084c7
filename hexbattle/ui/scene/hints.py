"""The hexes that a figure can move to and strike, its arcs, and its range lines."""

import math
from collections.abc import Iterator
from functools import lru_cache, reduce
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from hexbattle.battle.board import Board, Marks, RangeLine, Token
from hexbattle.hexes import Hex, HexSet, Layout
from hexbattle.hexes.footprints import is_line, radius_of
from hexbattle.ui.scene.curves import draw_curve
from hexbattle.ui.scene.inks import SHADOW, TARGET
from hexbattle.ui.scene.layer import HINTS, SMOOTH, Frame, Layer

MOVE_TINT = QColor(13, 23, 38)  # It is added to the ground, which so keeps its color and grain.
NIGHT_MOVE_TINT = QColor(5, 8, 12)  # More would wash the warmth out of torchlight.
MOVE_EDGE = QColor(205, 236, 255, 240)
NIGHT_MOVE_EDGE = QColor(205, 236, 255, 130)  # on the players' map, where it would outshine the lights
MOVE_SHADOW = QColor(10, 40, 80, 200)
STRIKE = QColor("#ff7d55")


class _Outline(NamedTuple):
    """Of a set of hexes, in yards."""

    path: QPainterPath  # which fills far quicker than a polygon a hex
    edges: list[QLineF]  # which Qt draws several times quicker than the path


@lru_cache(maxsize=8)
def _outline(hexes: HexSet, layout: Layout) -> _Outline:
    (q_x, q_y), (r_x, r_y), path = *layout.steps, QPainterPath()
    edges: list[QLineF] = []
    for loop in hexes.outlines():
        corners = [QPointF((q * q_x + r * r_x) / 3, (q * q_y + r * r_y) / 3) for q, r in loop]
        path.addPolygon(QPolygonF(corners))
        path.closeSubpath()
        edges += _sides(corners)
    return _Outline(path, edges)


def _sides(corners: list[QPointF]) -> Iterator[QLineF]:
    return map(QLineF, corners, [*corners[1:], corners[0]])


def region_path(hexes: HexSet, layout: Layout) -> QPainterPath:
    return _outline(hexes, layout).path


def _around(layout: Layout, *places: Hex) -> QRectF:
    boxes = (QRectF(-0.7, -0.7, 1.4, 1.4).translated(*layout.center(place)) for place in places)
    return reduce(QRectF.united, boxes, QRectF())


def line_pen(color: QColor | str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(color), width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.BevelJoin)


class Hints(Layer):
    z = HINTS

    def __init__(self) -> None:
        self.marks = Marks()

    def key(self, board: Board) -> object:
        token = board.token(self.marks.arcs)
        return board.map.hexes, token and (token.hexes, token.facing)

    def changed(self, old: Board, new: Board, kept: QRectF) -> list[QRectF] | None:
        if old.map.hexes != new.map.hexes:
            return None
        return [_arcs_area(self.marks, board) for board in (old, new)]

    def show_marks(self, marks: Marks, board: Board) -> list[QRectF]:
        """Gives the yards in which these are painted otherwise than the last ones."""
        old, self.marks, layout = self.marks, marks, board.map.layout
        _outline(marks.moves, layout)  # now, or the next change of the fog would wait for it
        areas = [_around(layout, line.start, line.end) for line in set(old.ranges) ^ set(marks.ranges)]
        if old.arcs != marks.arcs:
            areas += _arcs_area(old, board), _arcs_area(marks, board)
        for before, after in ((old.moves, marks.moves), (old.strikes, marks.strikes)):
            runs = ((before - after) | (after - before)).runs() if before != after else ()
            areas += (_around(layout, Hex(first, r), Hex(last, r)) for r, first, last in runs)
        return areas

    def paint(self, painter: QPainter, frame: Frame) -> None:
        marks, layout = self.marks, frame.board.map.layout
        weight = frame.px(frame.text_scale)
        outline = _outline(marks.moves, layout)
        if marks.moves and outline.path.controlPointRect().adjusted(-1, -1, 1, 1).intersects(frame.area):
            _add_tint(painter, outline.path, NIGHT_MOVE_TINT if frame.board.light else MOVE_TINT)
            _paint_edge(painter, frame, outline.edges)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        _paint_strikes(painter, marks.strikes, layout, weight)
        token = frame.board.token(marks.arcs)
        if token and token.facing is not None and _arcs_area(marks, frame.board).intersects(frame.area):
            _paint_arcs(painter, frame, token, token.facing)
        for line in marks.ranges:
            _paint_range(painter, frame, line)


def _add_tint(painter: QPainter, path: QPainterPath, tint: QColor) -> None:
    # Qt adds a picture's pixels three times as quickly as a plain color.
    strip = QImage(512, 1, QImage.Format.Format_ARGB32_Premultiplied)
    strip.fill(tint)
    in_pixels = painter.transform().map(path)
    painter.save()
    painter.resetTransform()
    painter.setRenderHints(SMOOTH, False)
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Plus)
    painter.fillPath(in_pixels, QBrush(strip))
    painter.restore()


def _paint_edge(painter: QPainter, frame: Frame, edges: list[QLineF]) -> None:
    weight, light = frame.px(frame.text_scale), frame.board.light
    painter.translate(weight, weight)
    painter.setPen(line_pen(MOVE_SHADOW, 0))
    painter.drawLines(edges)
    painter.translate(-weight, -weight)
    color = NIGHT_MOVE_EDGE if light and not light.is_faint else MOVE_EDGE
    painter.setPen(line_pen(color, weight * (2 if frame.large else 1.25)))
    painter.drawLines(edges)


def _paint_strikes(painter: QPainter, places: HexSet, layout: Layout, weight: float) -> None:
    sides: list[QLineF] = []
    for place in places:
        center = QPointF(*layout.center(place))
        inset = [center + (QPointF(*corner) - center) * 0.9 for corner in layout.corners(place)]
        sides += _sides(inset)
    shadow, ink = line_pen(SHADOW, weight * 3.2), line_pen(STRIKE, weight * 1.7)
    ink.setCapStyle(Qt.PenCapStyle.SquareCap)
    for pen in (shadow, ink) if sides else ():
        painter.setPen(pen)
        painter.drawLines(sides)


def _arcs_area(marks: Marks, board: Board) -> QRectF:
    token = board.token(marks.arcs)
    return _around(board.map.layout, *token.hexes).adjusted(-0.3, -0.3, 0.3, 0.3) if token else QRectF()


def _paint_arcs(painter: QPainter, frame: Frame, token: Token, facing: int) -> None:
    """A band through its neighbors: solid in front, dashed at the sides, dotted behind."""
    layout, radius = frame.board.map.layout, 0.8 + radius_of(token.footprint)
    ring = QRectF(-radius, -radius, 2 * radius, 2 * radius)
    head = ring.translated(*layout.center(token.hex))
    tail = ring.translated(*layout.center(token.hexes[-1])) if is_line(token.footprint) else head
    # Each runs from its front end backward, so that a line figure's sides stretch from head to tail.
    for first, last, start, span, color, style in (
        (head, head, -86, 172, "#ffffff", Qt.PenStyle.SolidLine),
        (head, tail, 94, 52, "#ffc233", Qt.PenStyle.DashLine),
        (head, tail, -94, -52, "#ffc233", Qt.PenStyle.DashLine),
        (tail, tail, 154, 52, TARGET, Qt.PenStyle.DotLine),
    ):
        band = QPainterPath()
        band.arcMoveTo(first, layout.angle(facing) + start)
        band.arcTo(last, layout.angle(facing) + start, span)
        for pen in (line_pen(SHADOW, 0.055), line_pen(color, 0.032, style)):
            painter.setPen(pen)
            draw_curve(painter, band)


def _paint_range(painter: QPainter, frame: Frame, line: RangeLine) -> None:
    center = frame.board.map.layout.center
    whole = QLineF(*center(line.start), *center(line.end))
    if math.isclose(whole.length(), 0):
        return
    width = frame.px(frame.text_scale * (2.5 if line.is_aimed else 1.5))
    style = Qt.PenStyle.DotLine if line.is_blocked else Qt.PenStyle.SolidLine
    if not line.is_blocked:
        painter.setPen(line_pen(SHADOW, width + frame.px(2)))
        painter.drawLine(whole)
    painter.setPen(line_pen("#ff7a66" if line.is_aimed else "#e6fff4d6", width, style))
    painter.drawLine(whole)
