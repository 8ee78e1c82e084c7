"""The small discs on a token's rim that tell its conditions."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QRadialGradient

from hexbattle.rules.conditions import CONDITIONS, Tone
from hexbattle.ui import icons
from hexbattle.ui.scene.inks import CREAM, HARM

TROUBLE, STANCE, INTENT, MAGIC, PLAIN = "#a85f0c", "#55606f", "#1f6bb0", "#7a43b5", "#343942"
EMBER = "#6b2c05"

_TONES: dict[Tone, str] = {
    "harm": HARM, "trouble": TROUBLE, "stance": STANCE, "intent": INTENT, "magic": MAGIC, "plain": PLAIN,
}  # fmt: skip

# The icon and the color of each.
BADGES = {
    **{name: (row.icon, _TONES[row.tone]) for name, row in CONDITIONS.items()},
    "waiting": ("wait", PLAIN),
    "surrendered": ("flag", PLAIN),
    "fled": ("retreat", PLAIN),
    "hidden": ("hidden", PLAIN),
}
# Where they sit, in degrees, clear of a name below the token or above it.
_SEATS = (48, 6, 132, 174, 90)
_LOW_SEATS = (14, 166, -26, 206)


def faces_down(front: float | None) -> bool:
    """Then the name goes above the token, or it would hide the front."""
    return front is not None and math.sin(math.radians(front)) < -0.6


def paint_badges(
    painter: QPainter,
    badges: tuple[str, ...],
    radius: float,
    front: float | None,
    trim: float,
    *,
    is_compact: bool,
) -> None:
    """The painter's unit is the token's radius, which is so many pixels. `trim` shrinks a big token's."""
    if is_compact:  # The band around a hold says as much, and two small tokens have no room to spare.
        badges = tuple(badge for badge in badges if badge not in ("held", "holding"))
    shown = badges[:1] if is_compact or {"dead", "unconscious"} & set(badges) else badges
    around = _LOW_SEATS if faces_down(front) else _SEATS
    seats = [seat for seat in around if front is None or abs((seat - front + 180) % 360 - 180) > 32][:4]
    size = _size(radius, trim)
    painter.save()
    painter.scale(1 / radius, 1 / radius)
    for place, (badge, seat) in enumerate(zip(shown, seats, strict=False)):
        name, color = BADGES[badge]
        left_out = len(shown) - place if place == len(seats) - 1 else 0
        center = QPointF(math.cos(math.radians(seat)), -math.sin(math.radians(seat))) * radius * 0.98
        painter.setPen(QPen(QColor(CREAM), max(1, size / 10)))
        painter.setBrush(QColor(PLAIN if left_out > 1 else color))
        painter.drawEllipse(center, size, size)
        _paint_icon(painter, "more" if left_out > 1 else name, center, size, "#ffffff")
    painter.restore()


def paint_light(painter: QPainter, kind: str, radius: float, front: float | None, trim: float) -> None:
    """A torch or a lantern that glows low on the rim, clear of the front. The units are the badges'."""
    seat = math.radians(210 if front is None or abs((210 - front + 180) % 360 - 180) > 32 else 330)
    size, center = _size(radius, trim), QPointF(math.cos(seat), -math.sin(seat)) * radius * 0.95
    glow = QRadialGradient(center, size * 1.6)
    glow.setStops([(0.5, QColor(255, 190, 70, 230)), (1, QColor(255, 150, 40, 0))])
    painter.save()
    painter.scale(1 / radius, 1 / radius)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(glow)
    painter.drawEllipse(center, size * 1.6, size * 1.6)
    painter.setPen(QPen(QColor(EMBER), max(1, size / 12)))
    painter.setBrush(QColor("#ffe08a"))
    painter.drawEllipse(center, size, size)
    _paint_icon(painter, kind, center, size, EMBER)
    painter.restore()


def _size(radius: float, trim: float) -> float:
    return min(max(0.33 * radius * trim, 6.5), 0.6 * radius)


def _paint_icon(painter: QPainter, name: str, center: QPointF, size: float, color: str) -> None:
    side = round(size * 1.45)
    picture = icons.pixmap(name, side, color, painter.device().devicePixelRatioF())
    # Twice, since the icons' strokes are thin for so small a size.
    for _ in range(2):
        painter.drawPixmap(center - QPointF(side, side) / 2, picture)
