"""Pens and small signs that the map's layers and tools share."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hexbattle.hexes import Point
from hexbattle.ui import icons
from hexbattle.ui.scene.layer import Frame

SECRET = "#c9a4ff"
ROUND, SQUARE, FLAT = Qt.PenCapStyle.RoundCap, Qt.PenCapStyle.SquareCap, Qt.PenCapStyle.FlatCap


def pen(color: str, width: float, cap: Qt.PenCapStyle = ROUND, dashes: tuple[float, ...] = ()) -> QPen:
    """`dashes` are lengths in the same unit as `width`."""
    result = QPen(QColor(color), width, Qt.PenStyle.SolidLine, cap, Qt.PenJoinStyle.RoundJoin)
    if dashes:
        result.setDashPattern([length / width for length in dashes])
    return result


def draw_badge(painter: QPainter, at: Point, radius: float, icon: str, color: str, pixels: float) -> None:
    """An icon on a colored disc. `radius` is in yards, of which each has `pixels`."""
    center, half = QPointF(*at), radius * 0.68
    painter.setPen(pen("#1a1622", radius * 0.14))
    painter.setBrush(QColor(color))
    painter.drawEllipse(center, radius, radius)
    picture = icons.pixmap(icon, max(4, round(2 * half * pixels)), "#1a1622")
    painter.drawPixmap(QRectF(at[0] - half, at[1] - half, 2 * half, 2 * half), picture, picture.rect())


def draw_secret_mark(painter: QPainter, frame: Frame, at: Point) -> None:
    """Tells the GM that the players do not see this."""
    draw_badge(painter, at, min(0.45, frame.px(9)), "hidden", SECRET, frame.scale * frame.ratio)
