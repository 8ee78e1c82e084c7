"""What every plate over the players' map is made of. Sizes are pixels on a screen 1080 high."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPixmap, QTextLayout, QTextOption

from hexbattle.battle.board import Token
from hexbattle.ui import theme
from hexbattle.ui.scene.layer import SMOOTH
from hexbattle.ui.scene.sides import SideStyle
from hexbattle.ui.scene.text import canvas
from hexbattle.ui.scene.tokens import token_picture

LEAST_TEXT = 28  # over 1/40 of the picture's height, which reads from three meters
LEADING = 1.16  # from line to line, in heights of the letters
SHADOW = 12  # room around each plate
INK, SOFT = "#f7f4ec", "#c3c7cf"
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
CENTER = Qt.AlignmentFlag.AlignCenter


class Scale(NamedTuple):
    unit: float  # logical pixels to one of a screen 1080 high
    ratio: float  # device pixels to a logical one


@contextmanager
def surface(width: float, height: float, scale: Scale) -> Iterator[tuple[QPixmap, QPainter]]:
    pixmap = canvas(math.ceil(width * scale.unit), math.ceil(height * scale.unit), scale.ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHints(SMOOTH)
        painter.scale(scale.unit, scale.unit)
        yield pixmap, painter


@contextmanager
def plate(
    width: float, height: float, scale: Scale, rim: str = "#30ffffff"
) -> Iterator[tuple[QPixmap, QPainter]]:
    """Dark glass with a soft shadow, and a painter whose origin is its corner."""
    box = QRectF(0, 0, width, height)
    with surface(width + 2 * SHADOW, height + 2 * SHADOW, scale) as (pixmap, painter):
        painter.translate(SHADOW, SHADOW)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for spread, opacity in ((1.5, 60), (4.5, 34), (7.5, 16), (10.5, 6)):
            painter.setPen(QPen(QColor(0, 0, 0, opacity), 3))
            painter.drawRoundedRect(box.adjusted(-spread, -spread, spread, spread), 20 + spread, 20 + spread)
        painter.setBrush(QColor(17, 20, 26, 243))
        painter.setPen(QPen(QColor(rim), 3 if QColor(rim).alpha() == 255 else 1.5))
        painter.drawRoundedRect(box, 20, 20)
        yield pixmap, painter


_token_picture = lru_cache(maxsize=128)(token_picture)


def paint_token(
    painter: QPainter, center: QPointF, side: int, token: Token, style: SideStyle, scale: Scale
) -> None:
    picture = _token_picture(token, style, max(2, round(side * scale.unit)), scale.ratio)
    box = QRectF(center.x() - side / 2, center.y() - side / 2, side, side)
    painter.drawPixmap(box, picture, QRectF(picture.rect()))


class Type(NamedTuple):
    """A size and a weight of lettering. It never cuts a text: a long one takes more lines."""

    size: int
    is_heavy: bool = False

    def width(self, text: str) -> float:
        return _width(self, text)

    def height(self, lines: Sequence[str]) -> float:
        return self.size * LEADING * len(lines)

    def for_whole_words(self, text: str, width: float) -> "Type":
        """Smaller, down to the least size, and then lighter, if a word would otherwise have to be broken."""
        types = (self._replace(size=size) for size in range(self.size, LEAST_TEXT - 1, -1))
        return next((type for type in types if all(type.width(w) <= width for w in text.split())), PLAIN)

    def wrap(self, text: str, width: float) -> tuple[str, ...]:
        return _wrapped(self, text, width) if text else ()

    def write(
        self, painter: QPainter, box: QRectF, lines: Sequence[str], color: str, align: Qt.AlignmentFlag = LEFT
    ) -> None:
        """Plain lines, midway between the top and the bottom of the box."""
        painter.setFont(_font(self))
        painter.setPen(QColor(color))
        top, pitch = box.center().y() - self.height(lines) / 2, self.size * LEADING
        flags = align | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip
        for number, line in enumerate(lines):
            painter.drawText(QRectF(box.left(), top + number * pitch, box.width(), pitch), flags, line)


PLAIN = Type(LEAST_TEXT)


@lru_cache(maxsize=32)
def _font(type: Type) -> QFont:
    font = theme.font(type.size, bold=True, heavy=type.is_heavy)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # It is drawn scaled.
    return font


@lru_cache(maxsize=1024)
def _width(type: Type, text: str) -> float:
    return QFontMetricsF(_font(type)).horizontalAdvance(text) + 2


@lru_cache(maxsize=512)
def _wrapped(type: Type, text: str, width: float) -> tuple[str, ...]:
    text, option, lines = text.replace("\n", " "), QTextOption(), []
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout, units = QTextLayout(text, _font(type)), text.encode("utf-16-le", "replace")  # Qt counts these.
    layout.setTextOption(option)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        start, end = 2 * line.textStart(), 2 * (line.textStart() + line.textLength())
        lines.append(units[start:end].decode("utf-16-le", "replace").strip())
    layout.endLayout()
    return tuple(lines)
