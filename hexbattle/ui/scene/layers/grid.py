"""The hex lines, and on the small grid the guides that count by tens."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QTransform

from hexbattle.battle.board import Board
from hexbattle.hexes.layout import RADIUS, ROW
from hexbattle.ui.scene.layer import GRID, LABELS, Frame, Layer, map_rect
from hexbattle.ui.scene.text import draw_tag
from hexbattle.ui.scene.textures import pixel_rect, use_pixels

FAINTEST_SCALE = 7  # Pixels a yard under which hex lines would only gray the map.
STRIP_PIXELS = 360
GUIDE = 10


@lru_cache(maxsize=16)
def _strip(density: float, phase: float, width: float, alpha: int, is_flat: bool) -> QImage:
    """The left and upper sides of a row of hexes, which rows share out between them with no overlap."""
    count, margin = _strip_hexes(density), math.ceil(width)
    size = QSize(math.ceil(count * density) + 1, math.ceil(ROW * density) + 2 * margin)
    strip = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    strip.fill(0)
    corners = ((0, ROW), (0, RADIUS / 2), (0.5, 0), (1, RADIUS / 2))
    ends = [
        ((x * density, y * density), (to_x * density, to_y * density))
        for (x, y), (to_x, to_y) in pairwise(corners)
    ]
    sides = [
        QLineF(x + left, y, to_x + left, to_y)
        for left in (number * density for number in range(-1, count + 1))
        for (x, y), (to_x, to_y) in ends
    ]
    # A pale line beside the dark one keeps the grid in sight on dark ground.
    inks = ((QColor(255, 255, 235, alpha // 2), width * 0.8), (QColor(16, 22, 14, alpha), 0))
    with QPainter(strip) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for color, shift in inks:
            painter.setPen(QPen(color, width, c=Qt.PenCapStyle.FlatCap))
            painter.setTransform(QTransform.fromTranslate(phase + shift, margin + shift))
            painter.drawLines(sides)
    return strip.transformed(QTransform(0, 1, 1, 0, 0, 0)) if is_flat else strip


def _strip_hexes(density: float) -> int:
    return math.ceil(STRIP_PIXELS / density)


class Grid(Layer):
    """One strip of hexes is drawn, then copied row by row: ten times as quick as drawing every line."""

    z = GRID

    def key(self, board: Board) -> object:
        return board.map.hexes

    def paint(self, painter: QPainter, frame: Frame) -> None:
        area = frame.area & map_rect(frame.board)
        if area.isEmpty():
            return
        density = use_pixels(painter)
        painter.setClipRect(pixel_rect(area, density))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        if frame.scale > FAINTEST_SCALE:
            self._paint_hexes(painter, frame, area, density)
        if not frame.large:
            across, down = _guides(frame, area)
            box, width = pixel_rect(area, density), round(frame.ratio)
            for color, shift in ((QColor(16, 22, 14, 96), 0), (QColor(255, 255, 235, 84), width)):
                for _, x in across:
                    painter.fillRect(round(x * density) + shift, box.top(), width, box.height(), color)
                for _, y in down:
                    painter.fillRect(box.left(), round(y * density) + shift, box.width(), width, color)

    def _paint_hexes(self, painter: QPainter, frame: Frame, area: QRectF, density: float) -> None:
        is_flat = frame.board.map.layout.is_flat
        area = QRectF(area.y(), area.x(), area.height(), area.width()) if is_flat else area
        width = frame.ratio * (max(1.2, frame.scale / 70) if frame.large else 1)
        alpha = 84 if frame.large else round(min(58, 14 + (frame.scale - FAINTEST_SCALE) * 3))
        count = _strip_hexes(density)

        def strips(stagger: float) -> Iterator[tuple[int, int, QImage]]:
            """Of one row: where each starts, and how much of it is used."""
            first = math.floor((area.left() - stagger) / count)
            for number in range(first, math.ceil((area.right() - stagger) / count) + 1):
                start = (number * count + stagger) * density
                x = math.floor(start)
                strip = _strip(density, int((start - x) * 2) / 2 + 0.25, width, alpha, is_flat)
                yield x, math.floor(start + count * density) - x, strip

        even_and_odd = list(strips(0.5)), list(strips(0))
        for row in range(math.floor(area.top() / ROW) - 1, math.ceil(area.bottom() / ROW) + 2):
            y = round((row * ROW - RADIUS) * density) - math.ceil(width)
            for x, length, strip in even_and_odd[row % 2]:
                if is_flat:
                    painter.drawImage(y, x, strip, 0, 0, -1, length)
                else:
                    painter.drawImage(x, y, strip, 0, 0, length, -1)


def _guides(frame: Frame, area: QRectF) -> tuple[list[tuple[int, float]], list[tuple[int, float]]]:
    """Every tenth column and row of hexes within the area: its number, and its place in yards."""
    step = GUIDE if frame.scale > 2.5 else GUIDE * 10

    def along(low: float, high: float, pitch: float) -> list[tuple[int, float]]:
        numbers = range(max(1, math.floor(low / pitch / step)), math.ceil(high / pitch / step) + 1)
        return [(number * step, number * step * pitch) for number in numbers]

    wide, high = (ROW, 1.0) if frame.board.map.layout.is_flat else (1.0, ROW)
    return along(area.left(), area.right(), wide), along(area.top(), area.bottom(), high)


class GuideNumbers(Layer):
    z = LABELS

    def key(self, board: Board) -> object:
        return board.map.hexes

    def paint(self, painter: QPainter, frame: Frame) -> None:
        ground, gap = map_rect(frame.board), frame.px(14 * frame.text_scale)
        if frame.large or ground.contains(frame.area):
            return
        across, down = _guides(frame, frame.area)
        spots = [(number, (x, ground.top() - gap)) for number, x in across if x <= ground.right()]
        spots += [(number, (ground.left() - 1.4 * gap, y)) for number, y in down if y <= ground.bottom()]
        for number, at in spots:
            draw_tag(painter, frame, at, str(number), "#8b909a", "transparent")


LAYERS = (Grid, GuideNumbers)
