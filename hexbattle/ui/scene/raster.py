"""A coarse picture of a part of the map, on which fog and light are worked out with soft edges."""

from collections.abc import Iterable
from itertools import starmap
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPolygonF, QTransform

from hexbattle.battle.area import CELLS_PER_YARD, Area
from hexbattle.battle.players.discovered import bits
from hexbattle.battle.sight.fog_picture import Outline
from hexbattle.memo import by_identities

Bytes = NDArray[np.uint8]
Unsigned = TypeVar("Unsigned", np.uint8, np.uint16)
Fill = tuple[Outline, QBrush]

LIP = 0.13  # yards that the clear area passes a wall's middle, to show the wall whole
BORDER = 3  # cells of margin that blurring needs
COARSEST = 3  # screen pixels to one of the coarse picture
MASK, COLORS = QImage.Format.Format_Alpha8, QImage.Format.Format_ARGB32_Premultiplied
SOLID = QBrush(Qt.GlobalColor.white)


class Raster:
    """Its pixels lie on one lattice for the whole map, so that pieces join up."""

    def __init__(self, area: QRectF, scale: float, coarsest: float = COARSEST, finest: float = 1) -> None:
        """One of its pixels covers about `coarsest` of the screen's, and from afar no fewer than `finest`."""
        # From afar only every so many cells are read.
        self._skip = max(1, round(CELLS_PER_YARD / scale * finest))
        cell = self._skip / CELLS_PER_YARD
        self._per_cell = max(1, min(8, round(scale * cell / coarsest)))
        self._per_yard = self._per_cell / cell
        cells = QTransform.fromScale(1 / cell, 1 / cell).mapRect(area).toAlignedRect()
        self._cells = cells.adjusted(-BORDER, -BORDER, BORDER, BORDER)
        self._size = self._cells.size() * self._per_cell
        self._blur = max(1, round(LIP * self._per_yard))  # pixels
        self.is_blurred_little = self._blur == 1
        self.yards = QTransform.fromScale(cell, cell).mapRect(QRectF(self._cells))

    def softened(self, area: Area) -> Bytes:
        """The area's cells with their steps rounded off."""
        cells = _cells(area, self._cells, self._skip)
        if not cells.any():
            return np.zeros((self._size.height(), self._size.width()), dtype=np.uint8)
        return _looked_up(_EDGE, self._stretched(_box_sums(cells, 1) * np.uint8(255 // 9)))

    def touched(self, area: Area) -> NDArray[np.bool_]:
        """Which pixels hold any of the area's cells. It is for a raster no finer than the cells."""
        skip = self._skip
        cells = _cells(area, QRect(self._cells.topLeft() * skip, self._cells.size() * skip), 1)
        rows = np.maximum.reduce([cells[first::skip] for first in range(skip)])
        touched: NDArray[np.bool_] = np.maximum.reduce([rows[:, first::skip] for first in range(skip)]) > 0
        return touched

    def drawn(self, shapes: Iterable[Fill], *, smooth: bool = False) -> Bytes:
        """How much of each pixel the shapes cover."""
        return self._painted(shapes, MASK, QPainter.CompositionMode.CompositionMode_SourceOver, smooth)

    def brightest(self, shapes: Iterable[Fill]) -> Bytes:
        """The brightest of the shapes' colors, as four planes: blue, green, red and opacity."""
        pixels = self._painted(shapes, COLORS, QPainter.CompositionMode.CompositionMode_Lighten, False)
        return np.moveaxis(pixels.reshape(len(pixels), -1, 4), 2, 0).copy()

    def blurred(self, values: Bytes) -> Bytes:
        return _blurred(values, self._blur)

    def spilled(self, values: Bytes) -> Bytes:
        """With soft edges that lie a little outside the sharp ones."""
        return _looked_up(_SPILL, self.blurred(values))

    def tiled(self, pattern: Bytes, yards: int) -> Bytes:
        """A square pattern that repeats after so many yards."""
        rows, columns = (
            (np.arange(length) + first * self._per_cell)
            * len(pattern)
            // (yards * CELLS_PER_YARD * self._per_cell)
            for first, length in (
                (self._cells.y(), self._size.height()),
                (self._cells.x(), self._size.width()),
            )
        )
        return pattern.take(rows, axis=0, mode="wrap").take(columns, axis=1, mode="wrap")

    def show(self, painter: QPainter, pixels: NDArray[np.uint32]) -> None:
        """Stretches premultiplied colors over the map."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawImage(self.yards, QImage(pixels.data, pixels.shape[1], len(pixels), COLORS))

    def _painted(
        self, shapes: Iterable[Fill], format: QImage.Format, mode: QPainter.CompositionMode, smooth: bool
    ) -> Bytes:
        image = self._blank(format)
        with QPainter(image) as painter:
            painter.setTransform(self._from_yards())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setCompositionMode(mode)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
            for outline, brush in shapes:
                if (shape := shape_of(outline)).bounds.intersects(self.yards):
                    painter.setBrush(brush)
                    painter.drawPolygon(shape.polygon)
        return _as_array(image)

    def _stretched(self, values: Bytes) -> Bytes:
        if self._per_cell == 1:
            return values
        height, width = values.shape
        image = self._blank(MASK)
        with QPainter(image) as painter:
            painter.setTransform(self._from_yards())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self.yards, QImage(values.data, width, height, width, MASK))
        return _as_array(image)

    def _blank(self, format: QImage.Format) -> QImage:
        image = QImage(self._size, format)
        image.fill(0)
        return image

    def _from_yards(self) -> QTransform:
        return QTransform.fromScale(self._per_yard, self._per_yard).translate(
            -self.yards.x(), -self.yards.y()
        )


class Shape(NamedTuple):
    polygon: QPolygonF
    bounds: QRectF


@by_identities(1024)
def shape_of(outline: Outline) -> Shape:
    polygon = QPolygonF(list(starmap(QPointF, outline)))
    return Shape(polygon, polygon.boundingRect())


def _ramp(low: float, high: float) -> bytes:
    """A table that eases the values between two shares of 255 from nothing to full."""
    share = ((np.arange(256) / 255 - low) / (high - low)).clip(0, 1)
    return bytes((share * share * (3 - 2 * share) * 255).round().astype(np.uint8))


def _looked_up(table: bytes, values: Bytes) -> Bytes:
    """numpy's own `take` would first widen every byte to eight."""
    return np.frombuffer(values.tobytes().translate(table), dtype=np.uint8).reshape(values.shape)


_EDGE = _ramp(0.1, 0.75)
_SPILL = _ramp(0.0, 0.62)


def _as_array(image: QImage) -> Bytes:
    lines = np.frombuffer(image.constBits(), dtype=np.uint8).reshape(image.height(), -1)
    return lines[:, : image.width() * image.depth() // 8].copy()


def _cells(area: Area, cells: QRect, skip: int) -> Bytes:
    """Ones and zeros. The first row and column run on a little, as the ground passes the map's edge."""
    packed, window = bits(area), np.zeros((cells.height(), cells.width()), dtype=np.uint8)
    held = cells & QRect(-BORDER, -BORDER, 8 * packed.shape[1] // skip + BORDER, len(packed) // skip + BORDER)
    if len(packed) >= skip and 8 * packed.shape[1] >= skip and not held.isEmpty():
        first, last = max(held.left(), 0) * skip, max(held.right(), 0) * skip
        rows = packed[:, first // 8 : last // 8 + 1][np.arange(held.top(), held.bottom() + 1).clip(0) * skip]
        columns = np.unpackbits(rows, axis=1, bitorder="little")[
            :, first % 8 : last - first // 8 * 8 + 1 : skip
        ]
        held.translate(-cells.topLeft())
        part = window[held.top() : held.bottom() + 1, held.left() : held.right() + 1]
        part[:, :BORDER] = columns[:, :1]
        part[:, -columns.shape[1] :] = columns
    return window


def _blurred(values: Bytes, radius: int) -> Bytes:
    """The mean of the square around each value."""
    return (_box_sums(values.astype(np.uint16), radius) // (2 * radius + 1) ** 2).astype(np.uint8)


def _box_sums(values: NDArray[Unsigned], radius: int) -> NDArray[Unsigned]:
    """Of the square around each value. The border, which is never shown, comes out as 0."""
    side, (height, width) = 2 * radius + 1, values.shape
    sums = np.zeros_like(values)
    if side <= min(height, width):
        down, both = values[: height - side + 1].copy(), sums[radius:-radius, radius:-radius]
        for n in range(1, side):
            down += values[n : height - side + 1 + n]
        for n in range(side):
            both += down[:, n : width - side + 1 + n]
    return sums
