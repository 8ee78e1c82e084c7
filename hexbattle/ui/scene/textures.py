"""The ground textures, at the size the screen needs."""

from functools import cache, lru_cache

from PySide6.QtCore import QBuffer, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QImage, QImageReader, QPainter, QTransform

from hexbattle.folders import ASSETS

LARGEST_COPY = 1024  # Pixels a side; closer than that, the texture is stretched as it is painted.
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
    if 2 * side < source.width():
        return source.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)
    resized = QImage(side, side, source.format())
    with QPainter(resized) as painter:  # twice as quick, and as good down to a half
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(resized.rect(), source)
    return resized


def texture_brush(name: str, pixels_a_yard: float) -> QBrush:
    """A brush in device pixels from the map's origin. Copying is six times quicker than scaling."""
    side = _side(name, pixels_a_yard)
    if side <= LARGEST_COPY:
        return QBrush(_resized(name, side))
    brush, stretch = QBrush(whole := texture(name, 0)), side / whole.width()
    brush.setTransform(QTransform.fromScale(stretch, stretch))
    return brush


def fill_with(painter: QPainter, box: QRect, name: str, pixels_a_yard: float) -> None:
    """As a fill with its brush. Up close, stretching each copy is twice as quick as that."""
    side = _side(name, pixels_a_yard)
    if side <= LARGEST_COPY:
        painter.fillRect(box, texture_brush(name, pixels_a_yard))
        return
    painter.save()
    painter.setClipRect(box)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for x in range(box.left() // side * side, box.right() + 1, side):
        for y in range(box.top() // side * side, box.bottom() + 1, side):
            painter.drawImage(QRect(x, y, side, side), texture(name, 0))
    painter.restore()


def _side(name: str, pixels_a_yard: float) -> int:
    return max(8, round(_YARDS.get(name, 12) * pixels_a_yard))


def use_pixels(painter: QPainter) -> float:
    """Turn a layer's painter from yards to device pixels; returns how many make a yard."""
    yards = painter.worldTransform()
    painter.setWorldTransform(QTransform.fromTranslate(yards.dx(), yards.dy()))
    return yards.m11()


def pixel_rect(yards: QRectF, pixels_a_yard: float) -> QRect:
    """Yards as whole pixels, rounded so that neighbors neither overlap nor part."""
    x, y = round(yards.left() * pixels_a_yard), round(yards.top() * pixels_a_yard)
    return QRect(x, y, round(yards.right() * pixels_a_yard) - x, round(yards.bottom() * pixels_a_yard) - y)
