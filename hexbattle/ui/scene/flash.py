"""The flash of a blast on the ground, which blooms and then fades by itself."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEasingCurve, QPointF, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QRadialGradient
from PySide6.QtWidgets import QGraphicsScene

from hexbattle.hexes import Hex, HexSet
from hexbattle.ui.scene.hints import line_pen, region_path
from hexbattle.ui.scene.items import PATH, Sketch
from hexbattle.ui.scene.layer import Frame

LIFE_MS = 2600
BLOOM_MS = 320
# From the heart of the blast to its rim.
_GLOW = (
    (0.0, QColor(255, 250, 215, 245)),
    (0.25, QColor(255, 196, 70, 205)),
    (0.6, QColor(245, 110, 30, 150)),
    (1.0, QColor(190, 40, 20, 110)),
)
_RIM = QColor(255, 190, 110)


class Flash:
    def __init__(self, scene: QGraphicsScene, frame: Callable[[], Frame]) -> None:
        self.hexes = HexSet()
        self._scene, self._frame = scene, frame
        self._sketch: Sketch | None = None
        self._heart = QPointF()
        self._fading = QVariantAnimation(scene)
        self._fading.setDuration(LIFE_MS)
        self._fading.setEasingCurve(QEasingCurve.Type.InQuad)
        self._fading.setStartValue(1.0)
        self._fading.setEndValue(0.0)
        self._fading.valueChanged.connect(self._fade)
        self._fading.finished.connect(self.clear)

    def show(self, hexes: Iterable[Hex]) -> None:
        """It is brightest at the first of them."""
        places = list(hexes)
        if not places:
            return
        self.clear()
        self.hexes, layout = HexSet(places), self._frame().board.map.layout
        path, (x, y) = region_path(self.hexes, layout), layout.center(places[0])
        glow = QRadialGradient(x, y, max(map(places[0].distance, places)) + 0.6)
        for stop, color in _GLOW:
            glow.setColorAt(stop, color)

        def paint(painter: QPainter, frame: Frame) -> None:
            painter.fillPath(path, glow)
            painter.strokePath(path, line_pen(_RIM, frame.px(2.5)))

        self._sketch = Sketch(self._frame, PATH)
        self._scene.addItem(self._sketch)
        self._sketch.draw(path.boundingRect(), 4, paint)
        self._heart = QPointF(x, y)
        self._fading.start()
        self._fade(1.0)

    def fit(self) -> None:
        if self._sketch:
            self._sketch.fit()

    def clear(self) -> None:
        self._fading.stop()
        if self._sketch:
            self._scene.removeItem(self._sketch)
        self._sketch, self.hexes = None, HexSet()

    def _fade(self, opacity: float) -> None:
        if self._sketch:
            left = max(0, 1 - self._fading.currentTime() / BLOOM_MS)
            self._sketch.setTransformOriginPoint(self._heart * self._frame().scale)
            self._sketch.setScale(1 - 0.85 * left**2)
            self._sketch.setOpacity(opacity)
