"""What lies under a big figure's token: the hexes that it covers, and a line figure's body."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from hexbattle.frozen import frozen
from hexbattle.hexes import Hex, HexSet, Layout
from hexbattle.hexes.footprints import covered, is_line, radius_of
from hexbattle.ui.scene.hints import region_path
from hexbattle.ui.scene.inks import DARK, GOLD, TARGET
from hexbattle.ui.scene.text import canvas
from hexbattle.ui.scene.tokens import Look, opacity_of, token_colors

PLATE = 0.27  # yards along the spine


@frozen
class Body:
    """All that the picture depends on. It is centered on the head or the center, like the token."""

    look: Look
    layout: Layout
    scale: float

    @property
    def side(self) -> int:
        footprint = self.look.token.footprint
        yards = radius_of(footprint) or footprint - 1
        return 2 * math.ceil((yards + 0.6) * self.scale + 3)


@lru_cache(maxsize=32)
def body_sprite(body: Body, ratio: float) -> QPixmap:
    pixmap, token = canvas(body.side, body.side, ratio), body.look.token
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(body.side / 2, body.side / 2)
        painter.scale(body.scale, body.scale)
        _paint_hexes(painter, body)
        if is_line(token.footprint):
            painter.setOpacity(opacity_of(token))
            painter.rotate(180 - body.layout.angle(token.bearing))
            _paint_line(painter, body)
    return pixmap


def _paint_hexes(painter: QPainter, body: Body) -> None:
    """The exact edge, since that is where the figure is struck."""
    look, pixel = body.look, 1 / body.scale
    edge = region_path(HexSet(covered(Hex(0, 0), look.token.bearing, look.token.footprint)), body.layout)
    color = token_colors(look)[0]
    tint = QColor(color.darker(150))
    tint.setAlphaF((0.2 if look.token.is_down else 0.42) * opacity_of(look.token))
    painter.fillPath(edge, tint)
    mark = TARGET if look.is_target else GOLD if look.is_current else "white" if look.is_selected else None
    width = max(0.03 if mark else 0.02, (1.6 if mark else 1) * pixel)
    painter.strokePath(edge, _pen(QColor(0, 0, 0, 90), width + 1.5 * pixel))
    painter.strokePath(edge, _pen(QColor(mark) if mark else color.lighter(125), width))


def _paint_line(painter: QPainter, body: Body) -> None:
    """A plated back that tapers from under the head, along x, to a tail."""
    rim, hide = token_colors(body.look)
    length, pixel = body.look.token.footprint - 0.53, 1 / body.scale
    outline = _spindle(length)
    if not body.look.token.is_down:
        painter.strokePath(outline, _pen(QColor(0, 0, 0, 60), 0.14))
    painter.fillPath(outline, _across(rim))
    painter.strokePath(outline, _pen(DARK, max(0.02, pixel)))
    painter.scale((length - 0.16) / length, 0.72)
    painter.fillPath(outline, _across(hide.lighter(115)))
    painter.strokePath(outline, _pen(DARK, max(0.025, pixel)))
    if body.scale < 22:
        return
    painter.setClipPath(outline)
    for number in range(1, int(length / PLATE)):
        x = 0.2 + number * PLATE
        painter.setPen(_pen(QColor(0, 0, 0, 110), max(0.025, pixel)))
        painter.drawArc(QRectF(x - 0.5, -0.45, 0.56, 0.9), -80 * 16, 160 * 16)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(rim.lighter(130))
    for number in range(1, int(length / PLATE) - 1):
        x, half = 0.2 + number * PLATE, 0.11 * (1 - number * PLATE / length / 1.4)
        corners = ((x - 0.06, 0), (x + 0.02, -half), (x + 0.18, 0), (x + 0.02, half))
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))


def _spindle(length: float) -> QPainterPath:
    path = QPainterPath(QPointF(0, -0.22))
    path.cubicTo(0.3, -0.24, 0.4, -0.37, 0.4 + length * 0.2, -0.37)
    path.cubicTo(length * 0.8, -0.37, length * 0.8, -0.1, length, 0)
    path.cubicTo(length * 0.8, 0.1, length * 0.8, 0.37, 0.4 + length * 0.2, 0.37)
    path.cubicTo(0.4, 0.37, 0.3, 0.24, 0, 0.22)
    path.closeSubpath()
    return path


def _across(color: QColor) -> QLinearGradient:
    """Lighter along the spine, so that the body looks round."""
    sheen = QLinearGradient(0, -0.37, 0, 0.37)
    sheen.setStops([(0, color.darker(130)), (0.5, color.lighter(125)), (1, color.darker(130))])
    return sheen


def _pen(color: QColor, width: float) -> QPen:
    return QPen(color, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
