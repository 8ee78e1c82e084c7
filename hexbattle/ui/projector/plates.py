"""The panels over the players' map, each drawn as one picture. Sizes are pixels on a screen 1080 high."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QLinearGradient, QPainter, QPen, QPixmap

from hexbattle.battle.board import Token
from hexbattle.battle.players.view import Health, Place, PlayerView
from hexbattle.hexes import Hex
from hexbattle.text import later, tr
from hexbattle.ui import theme
from hexbattle.ui.scene.sides import SideStyle, side_styles
from hexbattle.ui.scene.text import canvas
from hexbattle.ui.scene.tokens import health_color, token_picture

ORDER_WIDTH = 360
SHADOW = 14  # room around each plate
PAD = 16
MOST_ROWS = 12
TITLE, CURRENT, ROW, DIVIDER = 60, 92, 66, 40
INK, SOFT = "#f7f4ec", "#c3c7cf"
HEALTH: dict[Health, str] = {"unhurt": later("unhurt"), "hurt": later("hurt"), "down": later("down")}
DOT = "  ·  "
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
CENTER = Qt.AlignmentFlag.AlignCenter


class Scale(NamedTuple):
    unit: float  # logical pixels to one of a screen 1080 high
    ratio: float  # device pixels to a logical one


@dataclass(frozen=True)
class Result:
    """The last thing that the players saw happen, in words."""

    title: str
    outcome: str = ""
    color: str = INK  # of the outcome
    details: tuple[str, ...] = ()


@dataclass(frozen=True)
class Call:
    """A roll that one of the party must make."""

    token: Token
    what: str
    score: int


@dataclass(frozen=True)
class Order:
    """All that the turn order's picture depends on: a step does not draw it again."""

    round: int | None
    places: tuple[Place, ...]
    in_this_round: int
    left_out: int
    sides: frozenset[str]

    @classmethod
    def of(cls, view: PlayerView) -> "Order":
        places = (*view.this_round, *view.next_round)
        listed = (replace(p, token=replace(p.token, hex=Hex(0, 0), facing=None)) for p in places[:MOST_ROWS])
        sides = frozenset(token.side for token in view.board.tokens)
        return cls(view.round, tuple(listed), len(view.this_round), max(0, len(places) - MOST_ROWS), sides)


def order_plate(order: Order | None, room: float, scale: Scale) -> QPixmap:
    """Who acts now and who follows, as many as fit in so much height."""
    if order is None or not order.places:
        return QPixmap()
    places, is_fight = order.places, order.round is not None
    fixed = TITLE + (CURRENT - ROW) * is_fight + 8
    fitting = max(1, int((room - fixed - 2 * DIVIDER) // ROW))
    shown, left_out = places[:fitting], order.left_out + max(0, len(places) - fitting)
    has_divider = len(shown) > order.in_this_round
    height = fixed + ROW * len(shown) + DIVIDER * (has_divider + bool(left_out))
    styles, inner = side_styles(order.sides), ORDER_WIDTH - 2 * PAD
    with _plate(ORDER_WIDTH, height, scale) as (pixmap, painter):
        title = tr("Round {number}", number=order.round) if is_fight else tr("Turn order")
        _write(painter, QRectF(PAD + 4, 2, inner, TITLE), title, _font(30, heavy=True), theme.ACCENT_BRIGHT)
        top = TITLE
        for number, place in enumerate(shown):
            if order.round and number == order.in_this_round:
                _divide(painter, top, tr("Round {number}", number=order.round + 1))
                top += DIVIDER
            is_current = is_fight and number == 0
            box = QRectF(8, top, ORDER_WIDTH - 16, CURRENT - 6 if is_current else ROW)
            _paint_place(painter, box, place, styles[place.token.side], scale, is_current=is_current)
            top += CURRENT if is_current else ROW
        if left_out:
            more = tr("and {n} more", n=left_out)
            _write(painter, QRectF(PAD, top, inner, DIVIDER), more, _font(24), SOFT, CENTER)
    return pixmap


def _paint_place(
    painter: QPainter, box: QRectF, place: Place, style: SideStyle, scale: Scale, *, is_current: bool
) -> None:
    if is_current:
        glow = QLinearGradient(box.topLeft(), box.topRight())
        glow.setColorAt(0, QColor(220, 171, 78, 105))
        glow.setColorAt(1, QColor(220, 171, 78, 26))
        painter.setBrush(glow)
        painter.setPen(QPen(QColor(theme.ACCENT_BRIGHT), 2))
        painter.drawRoundedRect(box, 13, 13)
    side, size = (72, 34) if is_current else (56, 27)
    _paint_token(painter, QPointF(box.left() + 43, box.center().y()), side, place.token, style, scale)
    words = box.adjusted(86, 0, -10, 0)
    name = QRectF(words.left(), words.center().y() - size * 1.08, words.width(), size * 1.3)
    _write(painter, name, place.token.name, _font(size, heavy=is_current), INK, least=22)
    is_whole = place.health == "unhurt"
    color = SOFT if is_whole else health_color(min(place.token.health, 0.6)).name()
    health = QRectF(words.left(), name.bottom() - 3, words.width(), size)
    _write(painter, health, place.hp or tr(HEALTH[place.health]), _font(round(size * 0.78)), color)


def _divide(painter: QPainter, top: float, text: str) -> None:
    font, middle = _font(21), top + DIVIDER / 2
    _write(painter, QRectF(PAD + 4, top, ORDER_WIDTH - 2 * PAD, DIVIDER), text, font, theme.ACCENT)
    painter.setPen(QPen(QColor(220, 171, 78, 90), 1.5))
    painter.drawLine(QPointF(PAD + 18 + _width(text, font), middle), QPointF(ORDER_WIDTH - PAD, middle))


def result_plate(result: Result | None, room: float, scale: Scale) -> QPixmap:
    """At most `room` wide."""
    if result is None:
        return QPixmap()
    large, heavy, small, edge = _font(40), _font(44, heavy=True), _font(28), 36
    outcome = min(_width(result.outcome, heavy), room * 0.55) if result.outcome else 0
    gap = 28 * bool(outcome)
    title = min(_width(result.title, large), room - 2 * edge - outcome - gap)
    lines = _two_lines(result.details, small, room - 2 * edge)
    width = min(room, max([title + gap + outcome, *(_width(line, small) for line in lines)]) + 2 * edge)
    with _plate(width, 82 + 37 * len(lines), scale) as (pixmap, painter):
        left = (width - title - gap - outcome) / 2
        _write(painter, QRectF(left, 10, title, 60), result.title, large, INK, least=28)
        _write(
            painter, QRectF(left + title + gap, 9, outcome, 60), result.outcome, heavy, result.color, least=28
        )
        for number, line in enumerate(lines):
            _write(
                painter, QRectF(edge, 67 + 37 * number, width - 2 * edge, 37), line, small, SOFT, CENTER, 23
            )
    return pixmap


def _two_lines(pieces: Sequence[str], font: QFont, width: float) -> list[str]:
    """One line, or two of about one length. If they overflow, the middle goes: the end matters most."""
    kept = list(pieces)
    if _width(DOT.join(kept), font) <= width or len(kept) < 2:
        return [DOT.join(kept)] if kept else []
    while True:
        splits = ([DOT.join(kept[:n]), DOT.join(kept[n:])] for n in range(1, len(kept)))
        longest, lines = min((max(_width(line, font) for line in split), split) for split in splits)
        if longest <= width or len(kept) == 2:
            return lines
        del kept[1]


def call_plate(calls: Sequence[Call], scale: Scale) -> QPixmap:
    """The number to roll against, larger than anything else on the screen."""
    if not calls:
        return QPixmap()
    shown, line = calls[:5], 150 if len(calls) < 3 else 116
    name_font, what_font, number_font = (
        _font(38, heavy=True),
        _font(29),
        _font(round(line * 0.74), heavy=True),
    )
    words = max(max(_width(c.token.name, name_font), _width(c.what, what_font)) for c in shown)
    words, number = min(max(words, 170), 420), max(_width(str(c.score), number_font) for c in shown)
    aside = max(_width(word, _font(25)) for word in tr("or\nless").split("\n"))
    width = 124 + words + 34 + number + 12 + aside + 30
    with _plate(width, line * len(shown), scale, theme.ACCENT_BRIGHT) as (pixmap, painter):
        for place, call in enumerate(shown):
            middle, style = (place + 0.5) * line, side_styles([call.token.side])[call.token.side]
            _paint_token(painter, QPointF(66, middle), 92, call.token, style, scale)
            _write(painter, QRectF(124, middle - 46, words, 50), call.token.name, name_font, INK, least=28)
            _write(painter, QRectF(124, middle + 2, words, 40), call.what, what_font, SOFT, least=22)
            box = QRectF(124 + words + 34, middle - line / 2, number, line)
            _write(painter, box, str(call.score), number_font, theme.ACCENT_BRIGHT, CENTER)
            for row, word in enumerate(tr("or\nless").split("\n")):
                _write(
                    painter,
                    QRectF(box.right() + 12, middle - 22 + row * 30, aside, 32),
                    word,
                    _font(25),
                    SOFT,
                )
    return pixmap


@contextmanager
def _plate(
    width: float, height: float, scale: Scale, rim: str = "#30ffffff"
) -> Iterator[tuple[QPixmap, QPainter]]:
    """Dark glass with a soft shadow, and a painter whose origin is its corner."""
    size = (math.ceil((side + 2 * SHADOW) * scale.unit) for side in (width, height))
    pixmap, box = canvas(next(size), next(size), scale.ratio), QRectF(0, 0, width, height)
    with QPainter(pixmap) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(scale.unit, scale.unit)
        painter.translate(SHADOW, SHADOW)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for spread, opacity in ((1.5, 60), (4.5, 34), (7.5, 16), (10.5, 6)):
            painter.setPen(QPen(QColor(0, 0, 0, opacity), 3))
            painter.drawRoundedRect(box.adjusted(-spread, -spread, spread, spread), 20 + spread, 20 + spread)
        painter.setBrush(QColor(17, 20, 26, 243))
        painter.setPen(QPen(QColor(rim), 3 if QColor(rim).alpha() == 255 else 1.5))
        painter.drawRoundedRect(box, 20, 20)
        yield pixmap, painter


def _paint_token(
    painter: QPainter, center: QPointF, side: int, token: Token, style: SideStyle, scale: Scale
) -> None:
    picture = token_picture(token, style, max(2, round(side * scale.unit)), scale.ratio)
    box = QRectF(center.x() - side / 2, center.y() - side / 2, side, side)
    painter.drawPixmap(box, picture, QRectF(picture.rect()))


def _font(size: int, *, heavy: bool = False) -> QFont:
    font = theme.font(size, bold=True, heavy=heavy)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # It is drawn scaled.
    return font


def _width(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text) + 2


def _write(
    painter: QPainter,
    box: QRectF,
    text: str,
    font: QFont,
    color: str,
    align: Qt.AlignmentFlag = LEFT,
    least: int = 0,
) -> None:
    """One plain line. If it is too long, it shrinks as far as `least`, and then loses its middle."""
    if least and (width := _width(text, font)) > box.width():
        font = QFont(font)
        font.setPixelSize(max(min(least, font.pixelSize()), int(font.pixelSize() * box.width() / width)))
    painter.setFont(font)
    painter.setPen(QColor(color))
    fitted = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideMiddle, box.width() + 1)
    painter.drawText(box, align | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip, fitted)
