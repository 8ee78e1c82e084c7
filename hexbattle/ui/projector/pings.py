"""Rings that spread from a place and draw the eye."""

from PySide6.QtCore import QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPen

from hexbattle.ui.scene.inks import GOLD
from hexbattle.ui.scene.items import FLOATING
from hexbattle.ui.scene.layer import Frame
from hexbattle.ui.scene.scene import MapScene

LIFE_MS = 2200
RADIUS = 84  # pixels on a desk
RINGS = 4
RING_LIFE = 0.46  # of the whole
SHADE = QColor(10, 14, 20, 150)


class Ping(QVariantAnimation):
    """It starts at once, and deletes itself."""

    def __init__(self, scene: MapScene, at: QPointF) -> None:
        super().__init__(scene)
        self._scene, self.at = scene, at
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.setDuration(LIFE_MS)
        self.valueChanged.connect(self._draw)
        self.finished.connect(self._erase)
        self.start(QVariantAnimation.DeletionPolicy.DeleteWhenStopped)
        self._draw()

    def _draw(self) -> None:
        margin = (RADIUS + 8) * self._scene.frame.text_scale
        self._scene.sketch(self, QRectF(self.at, self.at), self._paint, margin, FLOATING)

    def _erase(self) -> None:
        self._scene.erase(self)

    def _paint(self, painter: QPainter, frame: Frame) -> None:
        time, pixel = self.currentValue(), frame.px(frame.text_scale)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for ring in range(RINGS):
            age = (time - ring * (1 - RING_LIFE) / (RINGS - 1)) / RING_LIFE
            if 0 <= age < 1:
                radius = (8 + (RADIUS - 8) * (1 - (1 - age) ** 2)) * pixel
                painter.setOpacity(min(1, (1 - age) * 1.8))
                for color, width in ((SHADE, 8 - 3 * age), (QColor(GOLD), 5 - 3 * age)):
                    painter.setPen(QPen(color, width * pixel))
                    painter.drawEllipse(self.at, radius, radius)
        painter.setOpacity(min(1, (1 - time) * 6))
        painter.setPen(QPen(SHADE, 2 * pixel))
        painter.setBrush(QColor(GOLD))
        painter.drawEllipse(self.at, 6 * pixel, 6 * pixel)
