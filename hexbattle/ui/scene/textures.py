"""The ground textures, at the size the screen needs."""

from functools import cache, lru_cache

from PySide6.QtCore import QBuffer, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QImage, QImageReader, QPainter, QTransform

from hexbattle.folders import ASSETS

LARGEST_COPY = 1700  # Pixels a side; closer than that, the brush itself stretches the texture.
_YARDS = {"forest": 24, "chasm": 24, "water": 16, "rock": 13, "stone": 11, "rubble": 9}


@cache
def texture(name: str, side: int = 0) -> QImage:
    """A seamless square picture of a kind of ground. A JPEG decodes much quicker to a half or a quarter."""
    data = QBuffer()
    data.setData(next((ASSETS / "textures").glob(f"{name}.*")).read_bytes())
    reader = QImageReader(data)
    if side:
        reader.setScaledSize(QSize(side, side))
    image = reader.read()
    if image.hasAlphaChannel():
        image.convertTo(QImage.Format.Format_ARGB32_Premultiplied)
    return image


@lru_cache(maxsize=14)
def _resized(name: str, side: int) -> QImage:
    source = texture(name, next((less for less in (128, 256, 512) if less >= side), 0))
    return source.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)


def texture_brush(name: str, pixels_a_yard: float) -> QBrush:
    """A brush in device pixels from the map's origin. Copying is six times quicker than scaling."""
    side = max(8, round(_YARDS.get(name, 12) * pixels_a_yard))
    if side <= LARGEST_COPY:
        return QBrush(_resized(name, side))
    brush, stretch = QBrush(whole := texture(name, 0)), side / whole.width()
    brush.setTransform(QTransform.fromScale(stretch, stretch))
    return brush


def use_pixels(painter: QPainter) -> float:
    """Turn a layer's painter from yards to device pixels; returns how many make a yard."""
    yards = painter.worldTransform()
    painter.setWorldTransform(QTransform.fromTranslate(yards.dx(), yards.dy()))
    return yards.m11()


def pixel_rect(yards: QRectF, pixels_a_yard: float) -> QRect:
    """Yards as whole pixels, rounded so that neighbors neither overlap nor part."""
    x, y = round(yards.left() * pixels_a_yard), round(yards.top() * pixels_a_yard)
    return QRect(x, y, round(yards.right() * pixels_a_yard) - x, round(yards.bottom() * pixels_a_yard) - y)
