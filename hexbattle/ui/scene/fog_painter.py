"""Paints the fog: a coarse picture of it is worked out with soft edges, then stretched over the map."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPolygonF, QTransform

from hexbattle.battle.area import CELLS_PER_YARD, Area
from hexbattle.battle.players.discovered import bits
from hexbattle.battle.sight.fog_picture import FogPicture, Outline
from hexbattle.ui.scene.layer import Frame, map_rect

Bytes = NDArray[np.uint8]

LIP = 0.13  # yards that the clear area passes a wall's middle, to show the wall whole
BORDER = 3  # cells of margin that blurring needs
COARSEST = 3  # screen pixels to one of the coarse picture
CLOUD_YARDS = 48  # after which the clouds repeat
CLOUD_SIDE = 192
LEVELS = 32


@dataclass(frozen=True)
class _Tints:
    """Red, green, blue and opacity."""

    remembered: tuple[int, int, int, float]
    dark: tuple[int, int, int, float]
    cloud: tuple[int, int, int, float]  # the dark at its lightest


PLAYERS = _Tints((13, 18, 32, 0.62), (8, 10, 15, 1), (25, 30, 42, 1))
GM = _Tints((16, 22, 40, 0.24), (12, 16, 30, 0.48), (24, 30, 48, 0.48))


def changed_yards(old: FogPicture, new: FogPicture) -> QRectF | None:
    """Where two pictures of the fog may be painted differently."""
    if old.is_faint != new.is_faint:
        return None
    area = QRectF()
    for outline in set(old.outlines) ^ set(new.outlines):
        area |= _polygon(outline).boundingRect()
    for before, after in ((old.shown, new.shown), (old.known, new.known), (old.concealed, new.concealed)):
        if before != after:
            left, top, right, bottom = ((before - after) | (after - before)).bounds()
            area |= QRectF(left, top, right - left, bottom - top)
    return area.adjusted(-2, -2, 2, 2)


def paint_fog(painter: QPainter, frame: Frame, fog: FogPicture) -> None:
    area = frame.area & map_rect(frame.board) if fog.is_faint else frame.area
    if area.isEmpty():
        return
    sheet = _Sheet(area, frame.scale)
    known = sheet.softened(fog.known)
    clear = np.maximum(sheet.outlined(fog.outlines), sheet.softened(fog.shown))
    if fog.concealed:
        allowed = 255 - sheet.softened(fog.concealed)
        known, clear = np.minimum(known, allowed), np.minimum(clear, allowed)
    shade = (clear >> 3).astype(np.uint16) << 10 | (known >> 3).astype(np.uint16) << 5 | sheet.clouds()
    pixels = _palette(GM if fog.is_faint else PLAYERS).take(shade)
    image = QImage(pixels.data, pixels.shape[1], len(pixels), QImage.Format.Format_ARGB32_Premultiplied)
    if fog.is_faint:
        painter.setClipRect(map_rect(frame.board), Qt.ClipOperation.IntersectClip)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawImage(sheet.yards, image)


class _Sheet:
    """The coarse picture's pixels. They lie on one lattice for the whole map, so that pieces join up."""

    def __init__(self, area: QRectF, scale: float) -> None:
        # From very far off cells are smaller than the screen's pixels, and only every so many are read.
        self._skip = max(1, round(CELLS_PER_YARD / scale))
        cell = self._skip / CELLS_PER_YARD
        self._per_cell = max(1, min(8, round(scale * cell / COARSEST)))
        self._per_yard = self._per_cell / cell
        cells = QTransform.fromScale(1 / cell, 1 / cell).mapRect(area).toAlignedRect()
        self._cells = cells.adjusted(-BORDER, -BORDER, BORDER, BORDER)
        self._size = self._cells.size() * self._per_cell
        self.yards = QTransform.fromScale(cell, cell).mapRect(QRectF(self._cells))

    def softened(self, area: Area) -> Bytes:
        """The area's cells with their steps rounded off."""
        cells = _cells(area, self._cells, self._skip)
        if not cells.any():
            return np.zeros((self._size.height(), self._size.width()), dtype=np.uint8)
        rounded = self._stretched(_blurred(cells * np.uint8(255), 1), self.yards)
        return _EDGE.take(rounded)

    def outlined(self, outlines: tuple[Outline, ...]) -> Bytes:
        image = self._blank()
        with QPainter(image) as painter:
            painter.setTransform(self._from_yards())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(Qt.GlobalColor.white)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, len(outlines) <= 12)
            for polygon in map(_polygon, outlines):
                if polygon.boundingRect().intersects(self.yards):
                    painter.drawPolygon(polygon)
        return _SPILL.take(_blurred(_as_array(image), max(1, round(LIP * self._per_yard))))

    def clouds(self) -> Bytes:
        """Five bits a pixel."""
        rows, columns = (
            (np.arange(length) + first * self._per_cell)
            * CLOUD_SIDE
            // (CLOUD_YARDS * CELLS_PER_YARD * self._per_cell)
            for first, length in (
                (self._cells.y(), self._size.height()),
                (self._cells.x(), self._size.width()),
            )
        )
        return _clouds().take(rows, axis=0, mode="wrap").take(columns, axis=1, mode="wrap")

    def _stretched(self, values: Bytes, yards: QRectF) -> Bytes:
        if self._per_cell == 1:
            return values
        height, width = values.shape
        image = self._blank()
        with QPainter(image) as painter:
            painter.setTransform(self._from_yards())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(yards, QImage(values.data, width, height, width, QImage.Format.Format_Alpha8))
        return _as_array(image)

    def _blank(self) -> QImage:
        image = QImage(self._size, QImage.Format.Format_Alpha8)
        image.fill(0)
        return image

    def _from_yards(self) -> QTransform:
        return QTransform.fromScale(self._per_yard, self._per_yard).translate(
            -self.yards.x(), -self.yards.y()
        )


def _ramp(low: float, high: float) -> Bytes:
    """A table that eases the values between two shares of 255 from nothing to full."""
    share = ((np.arange(256) / 255 - low) / (high - low)).clip(0, 1)
    eased: Bytes = (share * share * (3 - 2 * share) * 255).round().astype(np.uint8)
    return eased


_EDGE = _ramp(0.1, 0.75)
_SPILL = _ramp(0.0, 0.62)


def _as_array(image: QImage) -> Bytes:
    lines = np.frombuffer(image.constBits(), dtype=np.uint8).reshape(image.height(), -1)
    return lines[:, : image.width()].copy()


def _cells(area: Area, cells: QRect, skip: int) -> Bytes:
    """Ones and zeros. The first row and column run on a little, as the ground passes the map's edge."""
    packed, window = bits(area), np.zeros((cells.height(), cells.width()), dtype=np.uint8)
    held = cells & QRect(-BORDER, -BORDER, 8 * packed.shape[1] // skip + BORDER, len(packed) // skip + BORDER)
    if len(packed) >= skip and 8 * packed.shape[1] >= skip and not held.isEmpty():
        rows = np.arange(held.top(), held.bottom() + 1).clip(min=0) * skip
        columns = np.arange(held.left(), held.right() + 1).clip(min=0) * skip
        first = columns[0] // 8
        unpacked = np.unpackbits(packed[rows, first : columns[-1] // 8 + 1], axis=1, bitorder="little")
        top, left = held.top() - cells.top(), held.left() - cells.left()
        window[top : top + held.height(), left : left + held.width()] = unpacked[:, columns - 8 * first]
    return window


def _blurred(values: Bytes, radius: int) -> Bytes:
    """The mean of the square around each value. The border, which is never shown, comes out dark."""
    side, (height, width) = 2 * radius + 1, values.shape
    blurred = np.zeros_like(values)
    if side <= min(height, width):
        wide = values.astype(np.uint16)
        down = sum((wide[n : height - side + 1 + n] for n in range(1, side)), wide[: height - side + 1])
        both = sum((down[:, n : width - side + 1 + n] for n in range(1, side)), down[:, : width - side + 1])
        blurred[radius:-radius, radius:-radius] = both // (side * side)
    return blurred


@lru_cache(maxsize=512)
def _polygon(outline: Outline) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in outline])


@cache
def _clouds() -> Bytes:
    """Noise that tiles, from waves whose phases are scrambled by a fixed rule."""
    waves = np.fft.fftfreq(CLOUD_SIDE, 1 / CLOUD_SIDE)
    frequency = np.hypot(*np.meshgrid(waves, waves))
    phases = np.sin(np.arange(frequency.size).reshape(frequency.shape) * 12.9898) * 43758.5453
    noise = np.fft.ifft2(np.exp(1j * phases - frequency / 24) * (frequency > 0) / (frequency + 2) ** 1.7).real
    share = (noise - noise.min()) / np.ptp(noise)
    levels: Bytes = (share**1.5 * (LEVELS - 1)).round().astype(np.uint8)
    return levels


@cache
def _palette(tints: _Tints) -> NDArray[np.uint32]:
    """The premultiplied color for each level of clearness, knowledge and cloud."""
    remembered, dark, cloud = (
        np.array([blue, green, red, 255]) * opacity
        for red, green, blue, opacity in (tints.remembered, tints.dark, tints.cloud)
    )
    share = np.linspace(0, 1, LEVELS)
    clear, known, cloudy = share[:, None, None, None], share[:, None, None], share[:, None]
    color = (1 - clear) * (known * remembered + (1 - known) * (dark + cloudy * (cloud - dark)))
    colors: NDArray[np.uint32] = (color.round() @ 256.0 ** np.arange(4)).astype(np.uint32)
    return colors.ravel()
