"""Results that show on a figure and fade."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QElapsedTimer, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap
from PySide6.QtWidgets import QGraphicsPixmapItem, QGraphicsScene

from hexbattle.ui import theme
from hexbattle.ui.scene.arrangement import Seat
from hexbattle.ui.scene.inks import DARK, GOLD
from hexbattle.ui.scene.items import FLOATING, put
from hexbattle.ui.scene.layer import Frame
from hexbattle.ui.scene.pieces import Pieces
from hexbattle.ui.scene.text import canvas

Tone = Literal["plain", "harm", "good", "warning"]

# The letters, and their outline.
INKS: dict[Tone, tuple[str, str]] = {
    "plain": ("#ffffff", DARK.name()),
    "harm": ("#ffffff", "#c4190f"),
    "good": ("#ffffff", "#1a7a2e"),
    "warning": (GOLD, DARK.name()),
}
LIFE_MS = 1400
FADING = 0.2  # of its life
MOST = 60
UNHURRIED = 3  # results that may wait on one token; with more, all go by faster
RISE = 0.12  # of the token's width


class _Shown(NamedTuple):
    item: QGraphicsPixmapItem
    course: QRectF  # all that it covers as it rises
    rise: float
    born: float


class FloatingResults:
    """A result stays on its own token, and waits its turn if it would cover another."""

    def __init__(self, scene: QGraphicsScene, pieces: Pieces, frame: Callable[[], Frame]) -> None:
        self._scene, self._pieces, self._frame = scene, pieces, frame
        self._waiting: list[tuple[str, QPixmap]] = []
        self._shown: list[_Shown] = []
        self._clock = QElapsedTimer()
        self._now = 0.0  # milliseconds, which run faster while many results wait
        self._timer = QTimer(scene, interval=16)
        self._timer.timeout.connect(self._rise)

    def add(self, token_id: str, text: str, tone: Tone) -> None:
        seat, frame = self._pieces.seats.get(token_id), self._frame()
        if seat is None or len(self._shown) + len(self._waiting) >= MOST:
            return
        share, least, most = (0.5, 20, 38) if tone in ("harm", "good") else (0.24, 15, 21)
        pixels = min(max(seat.diameter * share, frame.letters(least)), frame.letters(most))
        self._waiting.append((token_id, _outlined(text, round(pixels), *INKS[tone], frame.ratio)))
        self._show_waiting()
        if not self._timer.isActive():
            self._clock.start()
            self._timer.start()

    def clear(self) -> None:
        self._timer.stop()
        self._waiting.clear()
        while self._shown:
            self._scene.removeItem(self._shown.pop().item)

    def _show_waiting(self) -> None:
        waiting, self._waiting = self._waiting, []
        for token_id, picture in waiting:
            if seat := self._pieces.seats.get(token_id):
                shift = 0.0
                if number := self._pieces.labels.numbers.get(token_id):  # It keeps clear of that.
                    shift = seat.diameter * (-0.14 if number.y + number.pixels * 0.6 >= seat.y else 0.2)
                is_next = all(token_id != earlier for earlier, _ in self._waiting)
                if not (is_next and self._show(seat, picture, shift)):
                    self._waiting.append((token_id, picture))

    def _show(self, seat: Seat, picture: QPixmap, shift: float) -> bool:
        """False if there is no room on the token yet."""
        size, rise = picture.deviceIndependentSize(), seat.diameter * RISE
        course = QRectF(0, 0, size.width(), size.height() + rise)
        course.moveCenter(QPointF(seat.x, seat.y - rise / 2 + shift))
        if any(course.intersects(other.course) for other in self._shown):
            return False
        item = QGraphicsPixmapItem(picture)
        item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        item.setZValue(FLOATING)
        item.setPos(round(course.x()), round(course.y() + rise))
        self._scene.addItem(item)
        self._shown.append(_Shown(item, course, rise, self._now))
        return True

    def _rise(self) -> None:
        longest = max(Counter(token_id for token_id, _ in self._waiting).values(), default=0)
        now = self._now = self._now + self._clock.restart() * (1 + max(0, longest - UNHURRIED) ** 2)
        for item, course, rise, born in self._shown:
            age = min((now - born) / LIFE_MS, 1)
            put(item, round(course.x()), round(course.y() + rise * (1 - age) ** 3))
            item.setOpacity(min(1, (1 - age) / FADING))
        while self._shown and now - self._shown[0].born >= LIFE_MS:
            self._scene.removeItem(self._shown.pop(0).item)
        self._show_waiting()
        if not self._shown:
            self._timer.stop()


@lru_cache(maxsize=64)
def _outlined(text: str, pixels: int, ink: str, edging: str, ratio: float) -> QPixmap:
    letters, edge = QPainterPath(), pixels / 8
    letters.addText(0, 0, theme.font(pixels, heavy=True), text)
    box = letters.boundingRect().adjusted(-edge - 1, -edge - 1, edge + 1, edge + 1)
    pixmap = canvas(box.width(), box.height(), ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(-box.topLeft())
        outline = QPen(QColor(edging), 2 * edge)
        outline.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.strokePath(letters.translated(1, 1), QPen(DARK, 2 * edge, j=outline.joinStyle()))
        painter.strokePath(letters, outline)
        painter.fillPath(letters, QColor(ink))
    return pixmap
