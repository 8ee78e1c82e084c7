"""How sides are told apart: by the shape of a token's rim as well as by its color."""

import math
from collections.abc import Iterable
from functools import cache
from zlib import crc32

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF

from hexbattle.battle.figure import BYSTANDERS, FOES, PARTY
from hexbattle.frozen import frozen


@frozen
class SideStyle:
    color: str
    points: int  # of the rim; 0 is round
    dent: float = 1  # how far in the rim falls between its points; 1 is a plain polygon


_KNOWN = {
    PARTY: SideStyle("#4a9bf0", 0),
    FOES: SideStyle("#e5493f", 10, 0.79),
    BYSTANDERS: SideStyle("#c9c5b9", 4),
}
_OTHERS = (
    SideStyle("#f08c2e", 6, 0.76),
    SideStyle("#b56be8", 5),
    SideStyle("#e85fa4", 16, 0.84),
    SideStyle("#2fc4b2", 6),
    SideStyle("#d9d23f", 7, 0.76),
)


def side_styles(sides: Iterable[str]) -> dict[str, SideStyle]:
    """A side's look follows from its name, and gives way only when two would look alike."""
    styles: dict[str, SideStyle] = {}
    for side in sorted(set(sides)):
        first = crc32(side.encode(errors="replace")) % len(_OTHERS)
        free = (style for style in _OTHERS[first:] + _OTHERS[:first] if style not in styles.values())
        styles[side] = _KNOWN.get(side) or next(free, _OTHERS[first])
    return styles


@cache
def rim_path(style: SideStyle) -> QPainterPath:
    """The rim around the origin, about 1 in radius."""
    path = QPainterPath()
    if style.points == 0:
        path.addEllipse(QPointF(), 0.96, 0.96)
    elif style.points == 4:
        path.addRoundedRect(QRectF(-0.88, -0.88, 1.76, 1.76), 0.3, 0.3)
    else:
        between = math.cos(math.pi / style.points) if style.dent == 1 else style.dent
        outer = 0.87 / between if style.dent == 1 else 0.84 / between
        corners = QPolygonF()
        for corner in range(2 * style.points):
            angle, radius = corner * math.pi / style.points, outer * (between if corner % 2 else 1)
            corners.append(QPointF(math.sin(angle), -math.cos(angle)) * radius)
        path.addPolygon(corners)
        path.closeSubpath()
    return path
