"""The plates over the players' map: the last result, and rolls to make. Sizes are for a screen 1080 high."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPixmap

from hexbattle.battle.board import Token
from hexbattle.frozen import frozen
from hexbattle.text import tr
from hexbattle.ui import theme
from hexbattle.ui.projector.glass import CENTER, INK, PLAIN, SOFT, Scale, Type, paint_token, plate
from hexbattle.ui.scene.sides import side_styles

DOT = "  ·  "
MOST_LINES = 4  # of details, on a plate as wide as the map
NARROW = 600
MOST_CALLS = 5


@frozen
class Result:
    """The last thing that the players saw happen, in words."""

    title: str
    outcome: str = ""
    color: str = INK  # of the outcome
    details: tuple[str, ...] = ()


@frozen
class Call:
    """A roll that one of the party must make."""

    token: Token
    what: str
    score: int


@lru_cache(maxsize=4)  # A layout may try it wide and narrow, with its details and without.
def result_plate(result: Result | None, room: float, scale: Scale) -> QPixmap:
    """At most `room` wide."""
    if result is None:
        return QPixmap()
    large, edge = (Type(30), 12) if room < NARROW else (Type(40), 32)
    heavy, inner = Type(large.size + 4, True), room - 2 * edge
    title, outcome = large.wrap(result.title, inner), heavy.wrap(result.outcome, inner)
    details = _lines(result.details, inner, 2 * MOST_LINES if room < NARROW else MOST_LINES)
    title_width = large.width(result.title) + (28 if outcome else 0)
    head_width = title_width + heavy.width(result.outcome)
    is_one_line = head_width <= inner
    head = heavy.height([""]) if is_one_line else large.height(title) + heavy.height(outcome)
    width = min(inner, max([head_width, *map(PLAIN.width, details)]))
    with plate(width + 2 * edge, head + PLAIN.height(details) + 28, scale) as (pixmap, painter):
        box = QRectF(edge, 12, width, head)
        if is_one_line:
            line = box.adjusted((width - head_width) / 2, 0, 0, 0)
            large.write(painter, line, title, INK)
            heavy.write(painter, line.adjusted(title_width, 0, 0, 0), outcome, result.color)
        else:
            large.write(painter, box.adjusted(0, 0, 0, -heavy.height(outcome)), title, INK, CENTER)
            heavy.write(painter, box.adjusted(0, large.height(title), 0, 0), outcome, result.color, CENTER)
        PLAIN.write(
            painter, QRectF(edge, box.bottom() + 2, width, PLAIN.height(details)), details, SOFT, CENTER
        )
    return pixmap


def _lines(pieces: Sequence[str], width: float, most: int) -> list[str]:
    """Whole pieces, side by side where they fit. Of too many, those in the middle are passed over."""

    def without(count: int) -> list[str]:
        joined: list[str] = []
        for piece in (*pieces[:1], *pieces[1 + count :]):
            if joined and PLAIN.width(joined[-1] + DOT + piece) <= width:
                joined[-1] += DOT + piece
            else:
                joined.append(piece)
        return [line for text in joined for line in PLAIN.wrap(text, width)]

    # The first and the last always stay.
    return without(bisect_left(range(len(pieces) - 2), True, key=lambda count: len(without(count)) <= most))


def call_plate(calls: tuple[Call, ...], room: float, scale: Scale) -> QPixmap:
    """The number to roll against, larger than anything else on the screen. At most `room` wide."""
    if not calls:
        return QPixmap()
    make = _narrow_call_plate if room < NARROW else _wide_call_plate
    return make(calls[:MOST_CALLS], tuple(tr("or\nless").split("\n")), room, scale)


@lru_cache(maxsize=1)
def _wide_call_plate(calls: tuple[Call, ...], aside: tuple[str, ...], room: float, scale: Scale) -> QPixmap:
    bold, large = Type(38, True), Type(104 if len(calls) < 3 else 80, True)
    number = max(large.width(str(call.score)) for call in calls)
    rest = 120 + 28 + number + 12 + max(map(PLAIN.width, aside)) + 26
    words = max(max(bold.width(call.token.name), PLAIN.width(call.what)) for call in calls)
    words = max(min(words, 420, room - rest), 150)
    texts = [(bold.wrap(call.token.name, words), PLAIN.wrap(call.what, words)) for call in calls]
    line = max(large.size * 1.25, *(bold.height(name) + PLAIN.height(what) + 20 for name, what in texts))
    with plate(rest + words, line * len(calls), scale, theme.ACCENT_BRIGHT) as (pixmap, painter):
        for place, (call, (name, what)) in enumerate(zip(calls, texts, strict=True)):
            box, side = QRectF(120, place * line, words, line), call.token.side
            paint_token(
                painter, QPointF(64, box.center().y()), 88, call.token, side_styles([side])[side], scale
            )
            bold.write(painter, box.adjusted(0, 0, 0, -PLAIN.height(what)), name, INK)
            PLAIN.write(painter, box.adjusted(0, bold.height(name), 0, 0), what, SOFT)
            box.moveLeft(box.right() + 28)
            large.write(painter, box, [str(call.score)], theme.ACCENT_BRIGHT)
            PLAIN.write(painter, box.translated(number + 12, 0), aside, SOFT)
    return pixmap


@lru_cache(maxsize=2)
def _narrow_call_plate(calls: tuple[Call, ...], aside: tuple[str, ...], room: float, scale: Scale) -> QPixmap:
    """Each number goes under its words, and there is no room for the token."""
    bold, large, edge = Type(32, True), Type(88 if len(calls) < 3 else 64, True), 16
    inner, gold = room - 2 * edge, theme.ACCENT_BRIGHT
    parts = [(bold.for_whole_words(call.token.name, inner), call) for call in calls]
    texts = [(type, type.wrap(c.token.name, inner), PLAIN.wrap(c.what, inner), c.score) for type, c in parts]
    height = sum(type.height(name) + PLAIN.height(what) + large.height([""]) for type, name, what, _ in texts)
    with plate(room, height + edge, scale, gold) as (pixmap, painter):
        box = QRectF(edge, edge * 0.75, inner, 0)
        for type, name, what, score in texts:
            for letters, lines, ink in ((type, name, INK), (PLAIN, what, SOFT), (large, [str(score)], gold)):
                box = QRectF(edge, box.bottom(), inner, letters.height(lines))
                letters.write(painter, box, lines, ink)
            PLAIN.write(painter, box.translated(large.width(str(score)) + 12, 0), aside, SOFT)
    return pixmap
