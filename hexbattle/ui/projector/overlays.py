"""The widgets that lie on the players' window: a plate that can fade, and a picture that dissolves."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QTransform
from PySide6.QtWidgets import QWidget

DISSOLVE_MS = 320


def turned(box: QRectF, turn: QTransform, window: QWidget) -> QRect:
    """Where an upright box, measured from the window's middle, is in the window."""
    return turn.mapRect(box).translated(QRectF(window.rect()).center()).toRect()


def box_in(area: QRectF, size: QSizeF, across: float, down: float) -> QRectF:
    """A box of that size, so far across and down the play that it has in an area."""
    play = area.size() - size
    return QRectF(area.topLeft() + QPointF(play.width() * across, play.height() * down), size)


class Fading(QWidget):
    """A picture that goes by fading out."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.hide()
        self._picture, self._opacity = QPixmap(), 1.0
        self.fading = QVariantAnimation(self)
        self.fading.setStartValue(1.0)
        self.fading.setEndValue(0.0)
        self.fading.valueChanged.connect(self._fade)

    def show_picture(self, picture: QPixmap) -> None:
        self._picture = picture
        self.setVisible(not picture.isNull())
        self.update()

    def fade_out(self, milliseconds: int) -> None:
        self.fading.setDuration(milliseconds)
        self.fading.start()

    def stop_fading(self) -> None:
        if self._opacity != 1 or self.fading.state() == QVariantAnimation.State.Running:
            self.fading.stop()
            self._fade(1.0)

    def _fade(self, opacity: float) -> None:
        self._opacity = opacity
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(self._opacity)
            painter.drawPixmap(0, 0, self._picture)


class Dissolve(Fading):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.fading.finished.connect(self._end)

    def start(self, picture: QPixmap) -> None:
        self.show_picture(picture)
        self.stop_fading()
        self.fade_out(DISSOLVE_MS)

    def _end(self) -> None:
        self.show_picture(QPixmap())


class Panel(Fading):
    """One plate. It is drawn again only when what it depends on has changed."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._key: object = None
        self._turn = QTransform()
        self.box = QRectF()  # upright, from the window's middle

    def draw(self, turn: QTransform, make: Callable[..., QPixmap], *args: object) -> None:
        if (turn, args) != (self._turn, self._key):
            picture = make(*args)
            self._key, self._turn = args, turn
            shown = picture if picture.isNull() else picture.transformed(turn)
            shown.setDevicePixelRatio(picture.devicePixelRatio())
            self.show_picture(shown)

    def put(self, box: QRectF) -> None:
        self.box = box
        self.setGeometry(turned(box, self._turn, self._window))
