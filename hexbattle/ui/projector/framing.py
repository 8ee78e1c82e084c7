"""Where a camera that follows the action looks. It goes by the players' board alone."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF

from hexbattle.battle.board import Board, Token
from hexbattle.battle.figure import PARTY
from hexbattle.hexes import Hex
from hexbattle.ui.projector.participants import NEAR, melee_near
from hexbattle.ui.scene.layer import map_rect

# Pixels a yard on a screen 1080 high.
MELEE_HEX = 150
LARGE_HEX = 110
LEAST_LARGE_HEX = 68
GREATEST_SMALL_HEX = 54
LEAST_FOR_SCENERY = 34  # the whole known map is shown only if hexes stay this large
NAME_ROOM = 44  # pixels round the edge, for the names of those who stand there
ELBOW_ROOM = 2.8  # yards kept in view all round an acting figure that is not in a melee
SLACK = 0.45  # yards more than a shot needs, so that a step does not move the camera


class Shot(NamedTuple):
    center: QPointF  # of the room that the panels leave, in yards
    zoom: float
    subject: QRectF  # what must stay in view
    scenery: QRectF | None  # the whole known map, if the shot takes it in


def frame_action(
    board: Board,
    room: QSizeF,
    unit: float,
    *,
    large: bool,
    zoom: float | None = None,
    focus: Sequence[str] = (),
    blast: Sequence[Hex] = (),
) -> Shot:
    """`unit` is the screen's size against 1080 lines. A given zoom is kept.

    `focus` holds the ids of an attacker and its targets. Without any, the acting figure leads.
    """
    world, inner, scenery = (
        _world(board),
        room.shrunkBy(_margins(NAME_ROOM * unit)).expandedTo(room / 2),
        None,
    )
    leads = [token for token in map(board.token, focus) if token] or _acting(board)
    melee = melee_near(board, leads) if leads and (large or board.current) else []
    if melee or (large and leads):
        subject = _around(board, leads, blast)
        if not focus and leads[0] not in melee:
            subject = subject.marginsAdded(_margins(0.6 if melee else ELBOW_ROOM - 0.6))
        widest = inner / (zoom or (GREATEST_SMALL_HEX if melee else LEAST_LARGE_HEX) * unit)
        if zoom and not _fits(subject, widest):
            subject = _around(board, leads[-1:])  # A fixed zoom cannot show both ends of a long shot.
        subject = _widened(board, subject, melee or _neighbors(board, leads[0]), widest)
        closest = (MELEE_HEX if melee else LARGE_HEX) * unit
        zoom = zoom or min(_fitting(subject.marginsAdded(_margins(SLACK)), inner), closest)
    else:
        subject = _around(board, board.tokens, blast).marginsAdded(_margins(0.6)) if board.tokens else world
        if zoom is None:
            zoom = min(_fitting(subject.marginsAdded(_margins(1)), inner), GREATEST_SMALL_HEX * unit)
            if (whole := _fitting(world | subject, room)) >= min(LEAST_FOR_SCENERY * unit, zoom * 0.8):
                zoom, scenery = min(whole, GREATEST_SMALL_HEX * unit), world
    edge = _margins(NAME_ROOM * unit / zoom)
    world, half, middle = world | subject.marginsAdded(edge), room / zoom / 2, subject.center()
    x = _within(middle.x(), world.left() + half.width(), world.right() - half.width())
    y = _within(middle.y(), world.top() + half.height(), world.bottom() - half.height())
    return Shot(QPointF(x, y), zoom, subject, scenery)


def _world(board: Board) -> QRectF:
    if not (board.fog and board.fog.known):
        return map_rect(board)
    left, top, right, bottom = board.fog.known.bounds()
    return QRectF(left, top, right - left, bottom - top).adjusted(-1, -1, 1, 1) & map_rect(board)


def _acting(board: Board) -> list[Token]:
    party = (token for token in board.tokens if token.side == PARTY)
    lead = board.token(board.current) or next(party, board.tokens[0] if board.tokens else None)
    return [lead] if lead else []


def _neighbors(board: Board, lead: Token) -> list[Token]:
    near = (token for token in board.tokens if not token.is_down and token.hex.distance(lead.hex) <= NEAR)
    return sorted(near, key=lambda token: token.hex.distance(lead.hex))


def _widened(board: Board, area: QRectF, tokens: Iterable[Token], yards: QSizeF) -> QRectF:
    """To as many of these as fit in so many yards, or in the area's own size."""
    yards = yards.expandedTo(area.size())
    for token in tokens:
        if _fits(wider := area | _around(board, [token]), yards):
            area = wider
    return area


def _around(board: Board, tokens: Iterable[Token], more: Iterable[Hex] = ()) -> QRectF:
    places = (*(place for token in tokens for place in token.hexes), *more)
    xs, ys = zip(*map(board.map.layout.center, places), strict=True)
    return QRectF(QPointF(min(xs), min(ys)), QPointF(max(xs), max(ys))).marginsAdded(_margins(0.6))


def _margins(width: float) -> QMarginsF:
    return QMarginsF(width, width, width, width)


def _fits(area: QRectF, yards: QSizeF) -> bool:
    return area.width() <= yards.width() and area.height() <= yards.height()


def _fitting(area: QRectF, room: QSizeF) -> float:
    return min(room.width() / area.width(), room.height() / area.height())


def _within(value: float, low: float, high: float) -> float:
    """The middle, where there is no room between the bounds."""
    return min(max(value, low), high) if low <= high else (low + high) / 2
