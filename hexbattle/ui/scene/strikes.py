"""Who attacks whom: an arrow while the dice roll, then a shot that flies or a blow that cuts."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsScene

from hexbattle.ui.scene.inks import DARK, GOLD
from hexbattle.ui.scene.items import NAMES, SKETCHES, Sketch
from hexbattle.ui.scene.layer import Frame

SHOT_MS, BLOW_MS = 420, 380
TRAIL = 2.2  # yards


class Strike(NamedTuple):
    line: QLineF  # in yards, from the attacker to what is attacked
    is_shot: bool


class Strikes:
    def __init__(self, scene: QGraphicsScene, frame: Callable[[], Frame]) -> None:
        self.arrow: QLineF | None = None
        self.playing: Sequence[Strike] = ()
        self._scene, self._frame = scene, frame
        self._sketches: dict[int, Sketch] = {}  # by height
        self._clock = QVariantAnimation(scene)
        self._clock.setStartValue(0.0)
        self._clock.setEndValue(1.0)
        self._clock.valueChanged.connect(self._advance)
        self._clock.finished.connect(self.stop)

    def show_arrow(self, line: QLineF | None) -> None:
        """From rim to rim, in yards."""
        if line == self.arrow:
            return
        self.arrow = line
        if line is None:
            self._erase(NAMES)
        else:
            self._sketch(NAMES).draw(_bounds(line, 0.5), 40, lambda p, frame: _paint_arrow(p, frame, line))

    def play(self, strikes: Sequence[Strike]) -> None:
        self.stop()
        if strikes:
            self._clock.setDuration(SHOT_MS if any(strike.is_shot for strike in strikes) else BLOW_MS)
            self.playing = strikes
            self._clock.start()

    def stop(self) -> None:
        self._clock.stop()
        self.playing = ()
        self._erase(SKETCHES)

    def fit(self) -> None:
        for sketch in self._sketches.values():
            sketch.fit()

    def _advance(self, progress: float) -> None:
        strikes, area = self.playing, QRectF()
        if not strikes:
            return
        for strike in strikes:
            area |= _bounds(_trail(strike.line, progress) if strike.is_shot else strike.line, 0.9)

        def paint(painter: QPainter, frame: Frame) -> None:
            for line, is_shot in strikes:
                (_paint_shot if is_shot else _paint_blow)(painter, frame, line, progress)

        self._sketch(SKETCHES).draw(area, 20, paint)

    def _sketch(self, z: int) -> Sketch:
        if z not in self._sketches:
            self._sketches[z] = Sketch(self._frame, z)
            self._sketches[z].setZValue(z - 0.05)
            self._scene.addItem(self._sketches[z])
        return self._sketches[z]

    def _erase(self, z: int) -> None:
        if sketch := self._sketches.pop(z, None):
            self._scene.removeItem(sketch)


def _bounds(line: QLineF, margin: float) -> QRectF:
    return QRectF(line.p1(), line.p2()).normalized().adjusted(-margin, -margin, margin, margin)


def _round(color: QColor | QLinearGradient, width: float) -> QPen:
    return QPen(color, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)


def _paint_arrow(painter: QPainter, frame: Frame, line: QLineF) -> None:
    size = max(0.2, frame.px(11 * frame.text_scale))
    painter.translate(line.p2())
    painter.rotate(-line.angle())
    tail, half = -max(line.length(), size * 2.2), size * 0.22
    side = ((size * 0.3, 0), (-size * 1.2, size * 0.85), (-size * 0.95, half), (tail, half * 0.6))
    outline = QPolygonF([QPointF(x, y) for x, y in (*side, *((x, -y) for x, y in reversed(side)))])
    painter.setPen(_round(DARK, size * 0.16))
    painter.setBrush(QColor(GOLD))
    painter.drawPolygon(outline)


def _trail(line: QLineF, progress: float) -> QLineF:
    return QLineF(line.pointAt(max(0, progress - TRAIL / max(line.length(), TRAIL))), line.pointAt(progress))


def _paint_shot(painter: QPainter, frame: Frame, line: QLineF, progress: float) -> None:
    trail, width = _trail(line, progress), max(0.07, frame.px(4 * frame.text_scale))
    for color, times in ((QColor(20, 22, 27, 110), 3.0), (QColor("#ffa62e"), 2.1), (QColor("white"), 0.9)):
        fading = QLinearGradient(trail.p1(), trail.p2())
        fading.setStops([(0, QColor(color.red(), color.green(), color.blue(), 0)), (1, color)])
        painter.setPen(_round(fading, width * times))
        painter.drawLine(trail)


def _paint_blow(painter: QPainter, frame: Frame, line: QLineF, progress: float) -> None:
    """A crescent that sweeps across the victim, as seen from the attacker, and fades."""
    sweep = -48 + 96 * min(1, progress * 2)
    painter.save()
    painter.setOpacity(min(1, 2.5 * (1 - progress)))
    painter.translate(line.p2())
    painter.rotate(-line.angle())
    painter.translate(-1, 0)

    def at(degrees: float, radius: float) -> QPointF:
        return QPointF(math.cos(math.radians(degrees)), math.sin(math.radians(degrees))) * radius

    crescent, middle = QPainterPath(at(-48, 1)), (sweep - 48) / 2
    bulge = 2 - math.cos(math.radians(sweep - middle))
    crescent.quadTo(at(middle, bulge + 0.1), at(sweep, 1))
    crescent.quadTo(at(middle, bulge - 0.22), at(-48, 1))
    painter.strokePath(crescent, _round(QColor(255, 166, 46, 170), 0.07))
    painter.fillPath(crescent, QColor("white"))
    painter.restore()
