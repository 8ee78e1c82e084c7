"""The turn order beside the players' map. Sizes are pixels on a screen 1080 high."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from hexbattle.battle.players.view import Health, Place, PlayerView
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex
from hexbattle.memo import by_identities
from hexbattle.text import later, tr
from hexbattle.ui import theme
from hexbattle.ui.projector.glass import CENTER, INK, PLAIN, SOFT, Scale, Type, paint_token, surface
from hexbattle.ui.scene.inks import GOLD
from hexbattle.ui.scene.sides import SideStyle, side_styles
from hexbattle.ui.scene.text import number_size, number_tag
from hexbattle.ui.scene.tokens import health_color

WIDTH = 372
LEAST_ROOM = 260  # for its title and the acting figure
MOST_ROWS = 24
PAD, TITLE, DIVIDER = 10, 66, 40
WORDS_LEFT = 124  # beyond the number and the token
GROUND = "#11141a"
HEALTH: dict[Health, str] = {
    "unhurt": later("unhurt"),
    "hurt": later("hurt"),
    "badly hurt": later("badly hurt"),
    "down": later("down"),
}
HEADING, CURRENT, NAME = Type(34, True), Type(33, True), Type(30)


@frozen
class Order:
    """All that the turn order's picture depends on: a step does not draw it again."""

    round: int | None
    places: tuple[Place, ...]
    numbers: tuple[int | None, ...]
    in_this_round: int
    left_out: int
    sides: frozenset[str]

    @classmethod
    def of(cls, view: PlayerView) -> "Order":
        places = (*view.this_round, *view.next_round)
        listed = [_off_the_map(place) for place in places[:MOST_ROWS]]
        numbers = tuple(view.board.numbers.get(place.token.id) for place in listed)
        sides = frozenset(token.side for token in view.board.tokens)
        return cls(view.round, tuple(listed), numbers, len(view.this_round), len(places) - len(listed), sides)


@by_identities(2 * MOST_ROWS)
def _off_the_map(place: Place) -> Place:
    return replace(place, token=replace(place.token, hex=Hex(0, 0), facing=None))


class _Row(NamedTuple):
    place: Place
    number: int | None
    type: Type
    name: tuple[str, ...]
    health: tuple[str, ...]
    is_current: bool

    @property
    def height(self) -> float:
        return self.type.height(self.name) + PLAIN.height(self.health) + (24 if self.is_current else 10)


def order_column(order: Order | None, width: float, height: float, room: float, scale: Scale) -> QPixmap:
    """Who acts now and who follows, as many as fit in the `room` at its top."""
    if order is None:
        return QPixmap()
    rows, styles = _fitting_rows(order, width, room), side_styles(order.sides)
    with surface(width, height, scale) as (pixmap, painter):
        painter.fillRect(QRectF(0, 0, width + 9, height + 9), QColor(GROUND))
        painter.fillRect(QRectF(width - 2, 0, 9, height + 9), QColor(220, 171, 78, 70))
        title = tr("Round {number}", number=order.round) if order.round else tr("Turn order")
        top: float = TITLE
        if rows:
            HEADING.write(painter, QRectF(2 * PAD, 4, width, TITLE - 4), [title], theme.ACCENT_BRIGHT)
        for count, row in enumerate(rows):
            if order.round and count == order.in_this_round:
                _divide(painter, QRectF(0, top, width, DIVIDER), tr("Round {number}", number=order.round + 1))
                top += DIVIDER
            _paint_row(painter, QRectF(0, top, width, row.height), row, styles[row.place.token.side], scale)
            top += row.height
        if left_out := order.left_out + len(order.places) - len(rows):
            PLAIN.write(
                painter, QRectF(0, top, width, DIVIDER), [tr("and {n} more", n=left_out)], SOFT, CENTER
            )
    return pixmap


def _fitting_rows(order: Order, width: float, height: float) -> list[_Row]:
    """The list explains the numbers on the map, so a long one spares words of health before it drops rows."""
    words, room = width - WORDS_LEFT - PAD - 6, height - TITLE - DIVIDER
    rows = []
    for count, (place, number) in enumerate(zip(order.places, order.numbers, strict=True)):
        is_current = order.round is not None and count == 0
        type = (CURRENT if is_current else NAME).for_whole_words(place.token.name, words)
        health = PLAIN.wrap(place.hp or tr(HEALTH[place.health]), words)
        rows.append(_Row(place, number, type, type.wrap(place.token.name, words), health, is_current))

    def overflows(spare: float = 0) -> bool:
        return sum(row.height for row in rows) > room - spare

    if overflows():
        rows = [row._replace(health=()) if row.place.health == "unhurt" else row for row in rows]
    if overflows():
        rows = [row if row.is_current else row._replace(health=()) for row in rows]
    if overflows() or order.left_out:
        while len(rows) > 1 and overflows(DIVIDER):
            rows.pop()
    return rows


def _paint_row(painter: QPainter, box: QRectF, row: _Row, style: SideStyle, scale: Scale) -> None:
    middle, place = box.center().y(), row.place
    if row.is_current:
        painter.setBrush(QColor(220, 171, 78, 64))
        painter.setPen(QPen(QColor(theme.ACCENT_BRIGHT), 2))
        painter.drawRoundedRect(box.adjusted(PAD / 2, 4, -PAD, -4), 13, 13)
    if row.number:
        text, pixels = str(row.number), round(30 * scale.unit)
        width, height = (side / scale.unit for side in number_size(text, pixels))
        picture = number_tag(text, pixels, scale.ratio, plate=GOLD if row.is_current else INK)
        painter.drawPixmap(
            QRectF(35 - width / 2, middle - height / 2, width, height), picture, picture.rect()
        )
    paint_token(painter, QPointF(90, middle), min(56, round(box.height()) - 2), place.token, style, scale)
    above, below = row.type.height(row.name), PLAIN.height(row.health)
    name = QRectF(WORDS_LEFT, middle - (above + below) / 2, box.width() - WORDS_LEFT, above)
    row.type.write(painter, name, row.name, INK)
    color = SOFT if place.health == "unhurt" else health_color(min(place.token.health, 0.6)).name()
    PLAIN.write(painter, QRectF(name.left(), name.bottom(), name.width(), below), row.health, color)


def _divide(painter: QPainter, box: QRectF, text: str) -> None:
    PLAIN.write(painter, box.adjusted(2 * PAD, 0, 0, 0), [text], theme.ACCENT)
    painter.setPen(QPen(QColor(220, 171, 78, 90), 1.5))
    middle = box.center().y()
    painter.drawLine(QPointF(3 * PAD + PLAIN.width(text), middle), QPointF(box.right() - 2 * PAD, middle))
