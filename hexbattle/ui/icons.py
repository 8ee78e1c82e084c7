"""Our own SVG icons, tinted for the theme and drawn sharp at any size and scaling."""

from functools import cache, lru_cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from hexbattle.folders import ASSETS
from hexbattle.ui import theme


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


def app_icon() -> QIcon:
    """The program's own icon, in its own colors."""
    return QIcon(str(ASSETS / "icons" / "hexbattle.svg"))


@cache
def _source(name: str) -> bytes:
    return (ASSETS / "icons" / f"{name}.svg").read_bytes()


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
        return pixmap(self._name, min(size.width(), size.height()), color, scale)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        return self.scaledPixmap(size, mode, state, 1.0)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        side = min(rect.width(), rect.height())
        picture = self.scaledPixmap(rect.size(), mode, state, painter.device().devicePixelRatioF())
        left, top = rect.x() + (rect.width() - side) // 2, rect.y() + (rect.height() - side) // 2
        painter.drawPixmap(left, top, picture)

    def clone(self) -> QIconEngine:
        return _TintedEngine(self._name, self._color)
