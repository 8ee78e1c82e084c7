"""The small discs on a token's rim that tell its conditions."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hexbattle.rules.conditions import CONDITIONS, Tone
from hexbattle.ui import icons
from hexbattle.ui.scene.text import map_font

HARM, TROUBLE, STANCE, INTENT, MAGIC, PLAIN = "#b8322a", "#a85f0c", "#55606f", "#1f6bb0", "#7a43b5", "#343942"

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
    size = min(max(0.33 * radius * trim, 6.5), 0.6 * radius)
    painter.save()
    painter.scale(1 / radius, 1 / radius)
    for place, (badge, seat) in enumerate(zip(shown, seats, strict=False)):
        name, color = BADGES[badge]
        left_out = len(shown) - place if place == len(seats) - 1 else 0
        center = QPointF(math.cos(math.radians(seat)), -math.sin(math.radians(seat))) * radius * 0.98
        painter.setPen(QPen(QColor("#f7f1e1"), max(1, size / 10)))
        painter.setBrush(QColor(PLAIN if left_out > 1 else color))
        painter.drawEllipse(center, size, size)
        side = round(size * 1.45)
        box = QRectF(center.x() - side / 2, center.y() - side / 2, side, side)
        if left_out > 1:
            painter.setFont(map_font(round(size * 1.05)))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, f"+{left_out}")
        else:
            picture = icons.pixmap(name, side, "#ffffff", painter.device().devicePixelRatioF())
            # Twice, since the icons' strokes are thin for so small a size.
            painter.drawPixmap(box.topLeft(), picture)
            painter.drawPixmap(box.topLeft(), picture)
    painter.restore()
