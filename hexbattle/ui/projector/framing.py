"""Where a camera that follows the action looks. It goes by the players' board alone."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF

from hexbattle.battle.board import Board, Token
from hexbattle.battle.figure import PARTY
from hexbattle.ui.scene.layer import map_rect

# Pixels a yard on a screen 1080 high.
LARGE_HEX = 96
LEAST_LARGE_HEX = 68
GREATEST_SMALL_HEX = 54
LEAST_FOR_SCENERY = 34  # the whole known map is shown only if hexes stay this large
NAME_ROOM = 40  # pixels round the edge, for the names of those who stand there
ELBOW_ROOM = 2.8  # yards kept in view all round the acting figure
NEAR = 14  # yards from the acting figure: who belongs in a close shot


class Shot(NamedTuple):
    center: QPointF  # of the room that the panels leave, in yards
    zoom: float
    subject: QRectF  # what must stay in view
    scenery: QRectF | None  # the whole known map, if the shot takes it in


def frame_action(board: Board, room: QSizeF, unit: float, *, large: bool, zoom: float | None = None) -> Shot:
    """`unit` is the screen's size against 1080 lines. A given zoom is kept."""
    world = _world(board)
    cast = _close_cast(board, room / (zoom or LEAST_LARGE_HEX * unit)) if large else board.tokens
    subject = _around(board, cast) if cast else world
    if large and cast:
        subject |= _around(board, cast[:1], ELBOW_ROOM)
    scenery = None
    if zoom is None:
        padded = subject.marginsAdded(QMarginsF(1, 1, 1, 1) * (0.4 if large else 1))
        inner = room.shrunkBy(QMarginsF(1, 1, 1, 1) * (0 if large else NAME_ROOM * unit))
        zoom = min(_fitting(padded, inner), (LARGE_HEX if large else GREATEST_SMALL_HEX) * unit)
        if large:
            zoom = max(zoom, LEAST_LARGE_HEX * unit)
        elif (whole := _fitting(world | subject, room)) >= min(LEAST_FOR_SCENERY * unit, zoom * 0.8):
            zoom, scenery = min(whole, GREATEST_SMALL_HEX * unit), world
    edge = QMarginsF(1, 1, 1, 1) * (0 if large else NAME_ROOM * unit / zoom)
    world, half, middle = world | subject.marginsAdded(edge), room / zoom / 2, subject.center()
    x = _within(middle.x(), world.left() + half.width(), world.right() - half.width())
    y = _within(middle.y(), world.top() + half.height(), world.bottom() - half.height())
    return Shot(QPointF(x, y), zoom, subject, scenery)


def _world(board: Board) -> QRectF:
    if not (board.fog and board.fog.known):
        return map_rect(board)
    left, top, right, bottom = board.fog.known.bounds()
    return QRectF(left, top, right - left, bottom - top).adjusted(-1, -1, 1, 1) & map_rect(board)


def _close_cast(board: Board, yards: QSizeF) -> list[Token]:
    """The acting figure, and as many of those nearest to it as fit."""
    party = (token for token in board.tokens if token.side == PARTY)
    lead = board.token(board.current) or next(party, board.tokens[0] if board.tokens else None)
    if lead is None:
        return []
    cast, area = [lead], _around(board, [lead], ELBOW_ROOM)
    for token in sorted(board.tokens, key=lambda token: token.hex.distance(lead.hex)):
        if token.hex.distance(lead.hex) > NEAR:
            break
        wider = area | _around(board, [token])
        if not token.is_down and wider.width() <= yards.width() and wider.height() <= yards.height():
            cast, area = [*cast, token], wider
    return cast


def _around(board: Board, tokens: Iterable[Token], margin: float = 1.2) -> QRectF:
    xs, ys = zip(*(board.map.layout.center(place) for token in tokens for place in token.hexes), strict=True)
    return QRectF(QPointF(min(xs), min(ys)), QPointF(max(xs), max(ys))).marginsAdded(
        QMarginsF(1, 1, 1, 1) * margin
    )


def _fitting(area: QRectF, room: QSizeF) -> float:
    return min(room.width() / area.width(), room.height() / area.height())


def _within(value: float, low: float, high: float) -> float:
    """The middle, where there is no room between the bounds."""
    return min(max(value, low), high) if low <= high else (low + high) / 2
