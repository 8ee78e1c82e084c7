"""Curves that are measured in yards or in radii.

Qt cuts a curve shorter than one unit into pieces much smaller than a pixel, which takes five times as long
to paint. So each is enlarged here, and the painter is shrunk to match.
"""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPainterPath, QTransform

TIMES = 64
_ENLARGED = QTransform.fromScale(TIMES, TIMES)


def draw_curve(painter: QPainter, path: QPainterPath) -> None:
    """As `drawPath`."""
    pen, brush = painter.pen(), painter.brush()
    pen.setWidthF(pen.widthF() * TIMES)
    brush.setTransform(brush.transform() * _ENLARGED)
    painter.save()
    painter.scale(1 / TIMES, 1 / TIMES)
    painter.setPen(pen)
    painter.setBrush(brush)
    painter.drawPath(_ENLARGED.map(path))
    painter.restore()


def draw_circle(painter: QPainter, radius: float, center: QPointF | None = None) -> None:
    path = QPainterPath()
    path.addEllipse(center or QPointF(), radius, radius)
    draw_curve(painter, path)
