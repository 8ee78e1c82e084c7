"""The picture of a move being tried out: its path, the token where it would land, and the cost."""

import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap, QPolygonF, QTransform
from PySide6.QtWidgets import QGraphicsPixmapItem, QGraphicsScene

from hexbattle.battle.board import Drag
from hexbattle.hexes import Hex
from hexbattle.hexes.footprints import is_line, radius_of
from hexbattle.hexes.layout import RADIUS, ROW
from hexbattle.text import later, tr
from hexbattle.ui.scene import items
from hexbattle.ui.scene.arrangement import token_diameter
from hexbattle.ui.scene.bodies import Body, body_sprite
from hexbattle.ui.scene.inks import DARK, HARM, SHADOW
from hexbattle.ui.scene.layer import Frame
from hexbattle.ui.scene.pieces import Pieces
from hexbattle.ui.scene.text import INK, canvas, tag
from hexbattle.ui.scene.tokens import Look, sprite

# What draws a picture, from what; the pixel that it is centered on; and its height.
Part = tuple[Callable[..., QPixmap], tuple[Hashable, ...], int, int, float]

WIDEST_GHOST = 130  # pixels. Repainting a round figure at its full size in every frame would slow the drag.
BRACKET_HOOK = 0.25  # yards


class DragPicture:
    """Made of small ready pictures, so that a frame repaints only the steps that changed."""

    def __init__(self, scene: QGraphicsScene, pieces: Pieces, frame: Callable[[], Frame]) -> None:
        self._scene, self._pieces, self._frame = scene, pieces, frame
        self._shown: dict[Part, QGraphicsPixmapItem] = {}
        self.drag: Drag | None = None

    def show(self, drag: Drag | None) -> None:
        self.drag = drag
        parts = list(self._parts(drag)) if drag and drag.walks else []
        before = self._shown
        self._shown = {part: item for part in parts if (item := before.pop(part, None))}
        spare = list(before.values())
        items.vacate(*spare)
        for part in parts:
            if part not in self._shown:
                draw, args, x, y, z = part
                pixmap = draw(*args)
                size = pixmap.deviceIndependentSize()
                self._shown[part] = item = spare.pop() if spare else self._new_item()
                item.setPixmap(pixmap)
                item.setPos(x - size.width() // 2, y - size.height() // 2)
                item.setZValue(z)
        for item in spare:
            self._scene.removeItem(item)

    def _new_item(self) -> QGraphicsPixmapItem:
        item = QGraphicsPixmapItem()
        item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        self._scene.addItem(item)
        return item

    def _parts(self, drag: Drag) -> Iterator[Part]:
        frame, looks = self._frame(), self._pieces.looks
        layout, scale, ratio = frame.board.map.layout, frame.scale, frame.ratio
        diameter, width = token_diameter(frame), max(2.5, scale * 0.06)

        def pixel(place: Hex) -> tuple[int, int]:
            x, y = layout.center(place)
            return round(x * scale), round(y * scale)

        for walk in drag.walks:
            if look := looks.get(walk.figure):
                points = [pixel(place) for place in walk.hexes]
                for (x, y), (to_x, to_y) in pairwise(points if drag.cost is not None else ()):
                    link = to_x - x, to_y - y, width, ratio
                    draw = _arc if drag.is_jump and (to_x, to_y) == points[-1] else _link
                    yield draw, link, (x + to_x) // 2, (y + to_y) // 2, items.PATH
                yield from _landing(frame, look, walk.facing, points[-1])
        leader = looks.get(drag.walks[0].figure)
        above = _ghost_diameter(frame, leader.token.footprint if leader else 1) / 2 + diameter * 0.12
        if not drag.fits:
            (x, y), pixels = pixel(drag.goal), round(frame.letters(14))
            words = tr("No room"), pixels, ratio, INK, HARM
            yield tag, words, x, y - round(above) - pixels, items.SKETCHES
        if drag.cost is not None:
            end = drag.walks[0].hexes[-1]
            (x, y), pixels = pixel(end), round(frame.letters(14))
            wording = later("Turns: {cost} of {limit}") if drag.walks[1:] else later("{cost} of {limit}")
            text = tr(wording, cost=drag.cost, limit=drag.limit)
            colors = (DARK.name(), "white") if end == drag.goal else (INK, HARM)
            yield tag, (text, pixels, ratio, *colors), x, y - round(above) - pixels, items.SKETCHES
            if end != drag.goal:
                yield _cross, (max(10, diameter // 3), ratio), *pixel(drag.goal), items.GHOSTS + 0.5


def _landing(frame: Frame, look: Look, facing: int, at: tuple[int, int]) -> Iterator[Part]:
    """The token where it would land. Brackets show a round figure's extent, and leave the map in view."""
    layout, footprint = frame.board.map.layout, look.token.footprint
    angle = None if look.angle is None else layout.angle(facing)
    yield _ghost, (look, angle, _ghost_diameter(frame, footprint), frame.ratio), *at, items.GHOSTS
    if is_line(footprint):
        lying = replace(look, token=replace(look.token, bearing=facing), is_current=False, is_selected=True)
        yield body_sprite, (Body(lying, layout, frame.scale), frame.ratio), *at, items.GHOSTS - 0.5
    elif radius := radius_of(footprint):
        far = (radius + 0.5 - BRACKET_HOOK * ROW / 2) * frame.scale
        for side in range(6):
            x, y = layout.center(Hex(0, 0).neighbor(side))
            bracket = layout.angle(side), frame.scale, frame.ratio
            yield _bracket, bracket, at[0] + round(x * far), at[1] + round(y * far), items.GHOSTS


def _ghost_diameter(frame: Frame, footprint: int) -> int:
    return max(token_diameter(frame), min(token_diameter(frame, footprint), WIDEST_GHOST))


def _centered(pixmap: QPixmap) -> QPainter:
    painter, size = QPainter(pixmap), pixmap.deviceIndependentSize()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(size.width() / 2, size.height() / 2)
    return painter


def _pens(color: str, width: float) -> list[QPen]:
    solid, cap = Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap
    return [QPen(SHADOW, width + 2, solid, cap), QPen(QColor(color), width, solid, cap)]


@lru_cache(maxsize=64)
def _ghost(look: Look, angle: float | None, diameter: int, ratio: float) -> QPixmap:
    look = replace(look, angle=angle, diameter=diameter, is_current=False, is_selected=True)
    pixmap = canvas(look.side, look.side, ratio)
    with QPainter(pixmap) as painter:
        painter.setOpacity(0.9)
        painter.drawPixmap(0, 0, sprite(look, ratio))
    return pixmap


@lru_cache(maxsize=24)
def _bracket(angle: float, scale: float, ratio: float) -> QPixmap:
    """The side of a hex that lies at this angle, with the beginnings of the two next to it."""
    width, corner, hook = max(2, scale * 0.045), RADIUS / 2, BRACKET_HOOK
    ends = [(-hook * ROW, -corner - hook / 2), (0, -corner), (0, corner), (-hook * ROW, corner + hook / 2)]
    turned = QTransform().rotate(-angle).scale(scale, scale)
    line = turned.map(QPolygonF([QPointF(x + hook * ROW / 2, y) for x, y in ends]))
    box = line.boundingRect()
    across, down = max(-box.left(), box.right()), max(-box.top(), box.bottom())
    pixmap = canvas(2 * math.ceil(across + width + 1), 2 * math.ceil(down + width + 1), ratio)
    with _centered(pixmap) as painter:
        for pen in _pens("white", width):
            painter.setPen(pen)
            painter.drawPolyline(line)
    return pixmap


@lru_cache(maxsize=64)
def _link(across: int, down: int, width: float, ratio: float) -> QPixmap:
    """A step, with a bead at each end, so that it makes no difference which of two lies on top."""
    room = 2 * math.ceil(width * 1.4) + 4
    pixmap, half = canvas(abs(across) + room, abs(down) + room, ratio), QPointF(across, down) / 2
    with _centered(pixmap) as painter:
        for line, bead in zip(_pens("white", width), _pens("white", width * 2.8), strict=True):
            painter.setPen(line)
            painter.drawLine(-half, half)
            painter.setPen(bead)
            painter.drawPoint(-half)
            painter.drawPoint(half)
    return pixmap


@lru_cache(maxsize=16)
def _arc(across: int, down: int, width: float, ratio: float) -> QPixmap:
    """A jump: a dotted curve that bows toward the top of the screen, or sideways if it runs straight up."""
    half, bow = QPointF(across, down) / 2, QPointF(down, -across) * (0.5 if across >= 0 else -0.5)
    room = math.ceil(math.hypot(across, down) / 2 + 4 * width)
    pixmap, curve = canvas(abs(across) + room, abs(down) + room, ratio), QPainterPath(-half)
    curve.quadTo(bow, half)
    beads = max(6, round(curve.length() / (width * 3)))
    with _centered(pixmap) as painter:
        for pen in _pens("#ffd76a", width * 1.6):
            painter.setPen(pen)
            painter.drawPoints([curve.pointAtPercent(n / beads) for n in range(beads + 1)])
    return pixmap


@lru_cache(maxsize=8)
def _cross(side: int, ratio: float) -> QPixmap:
    pixmap, half = canvas(side + 8, side + 8, ratio), side / 2
    with _centered(pixmap) as painter:
        for pen in _pens("#ff6a55", 3):
            painter.setPen(pen)
            painter.drawLine(QPointF(-half, -half), QPointF(half, half))
            painter.drawLine(QPointF(-half, half), QPointF(half, -half))
    return pixmap
