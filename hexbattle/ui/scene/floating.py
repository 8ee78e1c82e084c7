"""Results that rise from a figure and fade."""

from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QElapsedTimer, QPointF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap
from PySide6.QtWidgets import QGraphicsPixmapItem

from hexbattle.hexes import Hex
from hexbattle.ui import theme
from hexbattle.ui.scene.arrangement import token_diameter
from hexbattle.ui.scene.items import FLOATING, put
from hexbattle.ui.scene.text import canvas

if TYPE_CHECKING:
    from hexbattle.ui.scene.scene import MapScene

Tone = Literal["plain", "harm", "good", "warning"]

# The letters, and their outline.
INKS: dict[Tone, tuple[str, str]] = {
    "plain": ("#ffffff", "#14161b"),
    "harm": ("#ffffff", "#c4190f"),
    "good": ("#ffffff", "#1a7a2e"),
    "warning": ("#ffd45e", "#14161b"),
}
LIFE_MS = 1700
MOST = 60


class FloatingResults:
    def __init__(self, scene: "MapScene") -> None:
        self._scene = scene
        self._rising: list[tuple[QGraphicsPixmapItem, Hex, QPointF, int]] = []
        self._clock = QElapsedTimer()
        self._clock.start()
        self._timer = QTimer(scene, interval=16)
        self._timer.timeout.connect(self._rise)

    def add(self, place: Hex, text: str, tone: Tone) -> None:
        """Several at one hex stack upward."""
        if len(self._rising) >= MOST:
            return
        frame, now = self._scene.frame, self._clock.elapsed()
        pixels = round(frame.text_scale * (34 if tone == "harm" else 20) * (1 if frame.large else 0.8))
        item = QGraphicsPixmapItem(_outlined(text, pixels, *INKS[tone], frame.ratio))
        item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        item.setZValue(FLOATING)
        size = item.pixmap().deviceIndependentSize()
        center = QPointF(*frame.board.map.layout.center(place)) * frame.scale
        tops = [other.y() for other, at, _, _ in self._rising if at == place]
        bottom = min([center.y() - token_diameter(frame) * 0.2, *tops])
        item.setPos(QPointF(center.x() - size.width() / 2, bottom - size.height()).toPoint())
        self._scene.addItem(item)
        self._rising.append((item, place, item.pos(), now))
        self._timer.start()

    def clear(self) -> None:
        self._timer.stop()
        while self._rising:
            self._scene.removeItem(self._rising.pop()[0])

    def _rise(self) -> None:
        now, height = self._clock.elapsed(), 42 * self._scene.frame.text_scale
        for item, _, start, born in self._rising:
            age = min((now - born) / LIFE_MS, 1)
            put(item, start.x(), start.y() - round(height * (1 - (1 - age) ** 3)))
            item.setOpacity(min(1, (1 - age) * 4))
        while self._rising and now - self._rising[0][3] >= LIFE_MS:
            self._scene.removeItem(self._rising.pop(0)[0])
        if not self._rising:
            self._timer.stop()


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
        painter.strokePath(letters.translated(1, 1), QPen(QColor("#14161b"), 2 * edge, j=outline.joinStyle()))
        painter.strokePath(letters, outline)
        painter.fillPath(letters, QColor(ink))
    return pixmap
