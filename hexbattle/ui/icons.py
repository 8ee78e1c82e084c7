"""Our own SVG icons, tinted for the theme and drawn sharp at any size and scaling."""

from functools import cache, lru_cache

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton

from hexbattle.folders import ASSETS
from hexbattle.ui import theme

# Qt sets a button's text hard against its icon. An icon of this size brings its own gap.
BESIDE_TEXT = QSize(20, 16)


@cache
def icon(name: str, color: str = theme.TEXT) -> QIcon:
    """The icon `assets/icons/<name>.svg`. On a primary button, pass `theme.ON_ACCENT`."""
    _source(name)  # A wrong name fails here, not in the middle of a repaint.
    return QIcon(_TintedEngine(name, color))


@lru_cache(maxsize=1024)
def pixmap(name: str, size: int, color: str = theme.TEXT, ratio: float = 1.0) -> QPixmap:
    """An icon as a square picture, for code that paints; `ratio` is the device pixel ratio."""
    side = max(1, round(size * ratio))
    picture = QPixmap(side, side)
    picture.fill(Qt.GlobalColor.transparent)
    renderer = QSvgRenderer(_source(name).replace(b"currentColor", color.encode()))
    with QPainter(picture) as painter:
        renderer.render(painter, QRectF(0, 0, side, side))
    picture.setDevicePixelRatio(ratio)
    return picture


def show_on(button: QAbstractButton, picture: QIcon) -> None:
    """Qt lays the whole window out again for a button's icon, even when it is the one that is there."""
    if button.icon().cacheKey() != picture.cacheKey():
        button.setIcon(picture)


def app_icon() -> QIcon:
    """The program's own icon, in its own colors."""
    return QIcon(str(ASSETS / "icons" / "hexbattle.svg"))


@cache
def _source(name: str) -> bytes:
    return (ASSETS / "icons" / f"{name}.svg").read_bytes()


def _widened(square: QPixmap, width: int) -> QPixmap:
    picture = QPixmap(round(width * square.devicePixelRatio()), square.height())
    picture.setDevicePixelRatio(square.devicePixelRatio())
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.drawPixmap(0, 0, square)
    return picture


class _TintedEngine(QIconEngine):
    """Draws an icon only when it is shown: faint when disabled, brass when switched on."""

    def __init__(self, name: str, color: str) -> None:
        super().__init__()
        self._name = name
        self._color = color

    def scaledPixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State, scale: float) -> QPixmap:
        color = self._color
        if mode == QIcon.Mode.Disabled:
            color = theme.FAINT
        elif state == QIcon.State.On and color == theme.TEXT:
            color = theme.ACCENT_BRIGHT
        square = pixmap(self._name, min(size.width(), size.height()), color, scale)
        return _widened(square, size.width()) if size == BESIDE_TEXT else square

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        return self.scaledPixmap(size, mode, state, 1.0)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        picture = self.scaledPixmap(rect.size(), mode, state, painter.device().devicePixelRatioF())
        place = QRect(QPoint(), picture.deviceIndependentSize().toSize())
        place.moveCenter(rect.center())
        painter.drawPixmap(place.topLeft(), picture)

    def clone(self) -> QIconEngine:
        return _TintedEngine(self._name, self._color)
