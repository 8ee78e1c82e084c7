"""The band around a holder and its captive, which shows the two as joined."""

import math
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPainterPathStroker, QPen, QPixmap

from hexbattle.ui.scene.arrangement import Seat
from hexbattle.ui.scene.inks import DARK
from hexbattle.ui.scene.text import canvas

BAND = "#f08a24"


class Band(NamedTuple):
    """Where its picture goes, in pixels, and the two seats within that."""

    x: int
    y: int
    width: int
    height: int
    seats: tuple[Seat, Seat]


def band_around(one: Seat, other: Seat) -> Band:
    room = 2 * _thickness(one, other) + 2
    left = math.floor(min(seat.x - seat.diameter / 2 for seat in (one, other)) - room)
    top = math.floor(min(seat.y - seat.diameter / 2 for seat in (one, other)) - room)
    right = math.ceil(max(seat.x + seat.diameter / 2 for seat in (one, other)) + room)
    bottom = math.ceil(max(seat.y + seat.diameter / 2 for seat in (one, other)) + room)
    first, second = (Seat(round(s.x) - left, round(s.y) - top, s.diameter) for s in (one, other))
    return Band(left, top, right - left, bottom - top, (first, second))


@lru_cache(maxsize=32)
def band_picture(width: int, height: int, seats: tuple[Seat, Seat], ratio: float) -> QPixmap:
    thickness = _thickness(*seats)
    line = QPainterPath(QPointF(seats[0].x, seats[0].y))
    line.lineTo(seats[1].x, seats[1].y)
    stroker = QPainterPathStroker()
    stroker.setWidth(min(seat.diameter for seat in seats) + 2 * thickness)
    stroker.setCapStyle(Qt.PenCapStyle.FlatCap)
    shape = stroker.createStroke(line)
    for seat in seats:
        disc, radius = QPainterPath(), seat.diameter / 2 + thickness
        disc.addEllipse(QPointF(seat.x, seat.y), radius, radius)
        shape = shape.united(disc)
    pixmap = canvas(width, height, ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(shape, QColor(20, 22, 27, 170))
        for color, pen_width in ((DARK, thickness + 2), (QColor(BAND), thickness)):
            painter.strokePath(shape, QPen(color, pen_width))
    return pixmap


def _thickness(one: Seat, other: Seat) -> float:
    return max(2.5, min(one.diameter, other.diameter) * 0.1)
