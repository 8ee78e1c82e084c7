"""The picture of a move being tried out: its path, the token where it would land, and the cost."""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QGraphicsPixmapItem

from hexbattle.battle.board import Drag, Walk
from hexbattle.hexes import Hex
from hexbattle.text import later, tr
from hexbattle.ui.scene import items
from hexbattle.ui.scene.arrangement import token_diameter
from hexbattle.ui.scene.text import INK, canvas, tag
from hexbattle.ui.scene.tokens import DARK, Look, sprite

if TYPE_CHECKING:
    from hexbattle.ui.scene.scene import MapScene


class DragPicture:
    """Made of small ready pictures, so that a frame repaints only the steps that changed."""

    def __init__(self, scene: "MapScene") -> None:
        self._scene = scene
        self._shown: dict[tuple[int, int, int], QGraphicsPixmapItem] = {}
        self._spare: list[QGraphicsPixmapItem] = []
        self.drag: Drag | None = None

    def show(self, drag: Drag | None) -> None:
        self.drag = drag
        wanted = {}
        for pixmap, center, z in self._parts(drag) if drag and drag.walks else ():
            size = pixmap.deviceIndependentSize()
            x, y = round(center.x() - size.width() / 2), round(center.y() - size.height() / 2)
            wanted[pixmap.cacheKey(), x, y] = pixmap, z
        for key in self._shown.keys() - wanted.keys():
            self._spare.append(self._shown.pop(key))
            self._spare[-1].hide()
        for key, (pixmap, z) in wanted.items():
            if key not in self._shown:
                self._shown[key] = item = self._spare.pop() if self._spare else self._new_item()
                item.setPixmap(pixmap)
                item.setPos(key[1], key[2])
                item.setZValue(z)
                item.show()

    def _new_item(self) -> QGraphicsPixmapItem:
        item = QGraphicsPixmapItem()
        item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        self._scene.addItem(item)
        return item

    def _parts(self, drag: Drag) -> list[tuple[QPixmap, QPointF, float]]:
        frame, looks = self._scene.frame, self._scene.pieces.looks
        diameter, parts = token_diameter(frame), []
        for walk in drag.walks:
            if walk.figure in looks:
                parts += self._trail(walk) if drag.cost is not None else []
                look = looks[walk.figure]
                angle = None if look.angle is None else frame.board.map.layout.angle(walk.facing)
                ghost = _ghost(replace(look, angle=angle, diameter=diameter), frame.ratio)
                parts.append((ghost, self._pixel(walk.hexes[-1]), items.GHOSTS))
        if drag.cost is not None:
            end = drag.walks[0].hexes[-1]
            falls_short, pixels = end != drag.goal, round(14 * frame.text_scale)
            wording = later("Turns: {cost} of {limit}") if drag.walks[1:] else later("{cost} of {limit}")
            text = tr(wording, cost=drag.cost, limit=drag.limit)
            plate = tag(
                text, pixels, frame.ratio, *((INK, "#b8322a") if falls_short else (DARK.name(), "white"))
            )
            parts.append((plate, self._pixel(end) - QPointF(0, diameter * 0.62 + pixels), items.SKETCHES))
            if falls_short:
                cross = _cross(max(10, diameter // 3), frame.ratio)
                parts.append((cross, self._pixel(drag.goal), items.NAMES))
        return parts

    def _trail(self, walk: Walk) -> list[tuple[QPixmap, QPointF, float]]:
        frame, parts = self._scene.frame, []
        width = max(2.5, frame.scale * 0.06)
        points = [self._pixel(place) for place in walk.hexes]
        for start, end in pairwise(points):
            step = end - start
            link = _link(round(step.x()), round(step.y()), width, frame.ratio)
            parts += [
                (link, (start + end) / 2, items.PATH),
                (_dot(width, frame.ratio), end, items.PATH + 0.5),
            ]
        return parts

    def _pixel(self, place: Hex) -> QPointF:
        return QPointF(*self._scene.board.map.layout.center(place)) * self._scene.frame.scale


def _centered(pixmap: QPixmap) -> QPainter:
    painter, size = QPainter(pixmap), pixmap.deviceIndependentSize()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(size.width() / 2, size.height() / 2)
    return painter


def _pens(color: str, width: float) -> list[QPen]:
    solid, cap = Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap
    return [QPen(QColor(10, 14, 20, 170), width + 2, solid, cap), QPen(QColor(color), width, solid, cap)]


@lru_cache(maxsize=64)
def _ghost(look: Look, ratio: float) -> QPixmap:
    pixmap = canvas(look.side, look.side, ratio)
    with QPainter(pixmap) as painter:
        painter.setOpacity(0.85)
        painter.drawPixmap(0, 0, sprite(replace(look, is_current=False, is_selected=True), ratio))
    return pixmap


@lru_cache(maxsize=64)
def _link(across: int, down: int, width: float, ratio: float) -> QPixmap:
    pixmap = canvas(abs(across) + width + 4, abs(down) + width + 4, ratio)
    with _centered(pixmap) as painter:
        for pen in _pens("white", width):
            painter.setPen(pen)
            painter.drawLine(QPointF(-across, -down) / 2, QPointF(across, down) / 2)
    return pixmap


@lru_cache(maxsize=8)
def _dot(width: float, ratio: float) -> QPixmap:
    pixmap = canvas(width * 3 + 4, width * 3 + 4, ratio)
    with _centered(pixmap) as painter:
        painter.setPen(QPen(QColor(10, 14, 20, 170), 1))
        painter.setBrush(QColor("white"))
        painter.drawEllipse(QPointF(), width * 1.4, width * 1.4)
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
