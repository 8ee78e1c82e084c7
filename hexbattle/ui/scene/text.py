"""Lettering on the map: light type on a dark plate, the same size at every zoom."""

import math
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPixmap

from hexbattle.ui import theme
from hexbattle.ui.scene.inks import DARK
from hexbattle.ui.scene.layer import Frame

INK = "#f6f3ea"
PLATE = "#d8151920"
TAG_SIZE = 13
_DARK = DARK.name()


@lru_cache(maxsize=64)
def map_font(pixels: int) -> QFont:
    return theme.font(pixels, bold=True)


@lru_cache(maxsize=4096)
def _ems(text: str) -> float:
    """Measured once for all sizes: the font is hinted only vertically, so widths keep in proportion."""
    return QFontMetricsF(map_font(64)).horizontalAdvance(text) / 64


@lru_cache(maxsize=4096)
def tag_size(text: str, pixels: int) -> tuple[int, int]:
    return math.ceil((_ems(text) + 0.8) * pixels), round(pixels * 1.42)


def canvas(width: float, height: float, ratio: float) -> QPixmap:
    """A clear pixmap of so many logical pixels."""
    pixmap = QPixmap(math.ceil(width * ratio), math.ceil(height * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


@lru_cache(maxsize=768)
def tag(text: str, pixels: int, ratio: float, ink: str = INK, plate: str = PLATE) -> QPixmap:
    """One line of plain text on its plate."""
    width, height = tag_size(text, pixels)
    pixmap, box = canvas(width, height, ratio), QRectF(0, 0, width, height)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(0, 0, 0, QColor(plate).alpha() // 3), 1))
        painter.setBrush(QColor(plate))
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), pixels * 0.4, pixels * 0.4)
        painter.setFont(map_font(pixels))
        painter.setPen(QColor(ink))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine, text)
    return pixmap


def number_size(text: str, pixels: int) -> tuple[int, int]:
    return round(pixels * (0.56 + 0.66 * len(text))), round(pixels * 1.22)


@lru_cache(maxsize=512)
def number_tag(text: str, pixels: int, ratio: float, ink: str = _DARK, plate: str = INK) -> QPixmap:
    """A figure's number, as it looks on its token and in the turn lists."""
    width, height = number_size(text, pixels)
    pixmap, box, rim = canvas(width, height, ratio), QRectF(0, 0, width, height), max(0.5, pixels / 36)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(DARK, 2 * rim))
        painter.setBrush(QColor(plate))
        painter.drawRoundedRect(box.adjusted(rim, rim, -rim, -rim), height / 2 - rim, height / 2 - rim)
        painter.setFont(theme.font(pixels, heavy=True))
        painter.setPen(QColor(ink))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
    return pixmap


def draw_tag(
    painter: QPainter,
    frame: Frame,
    at: tuple[float, float],
    text: str,
    ink: str = INK,
    plate: str = PLATE,
) -> None:
    """Center a tag on a point, with a painter that works in yards."""
    pixels = round(frame.letters(TAG_SIZE))
    width, height = tag_size(text, pixels)
    painter.save()
    painter.scale(1 / frame.scale, 1 / frame.scale)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    x, y = at[0] * frame.scale - width / 2, at[1] * frame.scale - height / 2
    painter.drawPixmap(round(x), round(y), tag(text, pixels, frame.ratio, ink, plate))
    painter.restore()
