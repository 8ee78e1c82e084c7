"""Where a camera looks on each grid."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, QSizeF

from hexbattle.battle.board import Board, Token
from hexbattle.battle.figure import BYSTANDERS
from hexbattle.ui.scene.layer import map_rect

FIGHT_YARDS = 11
# Pixels a yard: the most for small hexes, and the least and the most for large ones.
SMALL_HEX = 34
LARGE_HEX = (58, 100)


def around(board: Board, tokens: Iterable[Token], margin: float) -> QRectF:
    area = QRectF()
    for place in (place for token in tokens for place in token.hexes):
        square = QRectF(-margin, -margin, 2 * margin, 2 * margin)
        area |= square.translated(*board.map.layout.center(place))
    return area


def framing(board: Board, size: QSizeF, *, large: bool, focus: str | None = None) -> tuple[QPointF, float]:
    """A center and a scale: on small hexes every figure, on large ones the fight around the `focus` token."""

    def fitting(area: QRectF) -> float:
        return min(size.width() / area.width(), size.height() / area.height())

    ground, tokens = map_rect(board), [token for token in board.tokens if "fled" not in token.badges]
    if not tokens:
        area, scale = ground, LARGE_HEX[0] if large else fitting(ground)
    elif large:
        area, middle = _fight(board, tokens, focus)
        scale = min(max(fitting(area), LARGE_HEX[0]), LARGE_HEX[1])
        if fitting(area) < scale:
            area.moveCenter(_within(area.center(), middle, size / scale - QSizeF(4, 4)))
    else:
        area = around(board, tokens, 1)
        margin = max(2.0, 44 / fitting(area))
        area = area.adjusted(-margin, -margin, margin, margin)
        # The whole map is worth somewhat smaller hexes; a small map fills the view.
        cover = max(size.width() / ground.width(), size.height() / ground.height())
        scale = min(fitting(area), max(SMALL_HEX, fitting(ground)), max(cover, SMALL_HEX * 0.75))
        if cover * 1.25 > scale > cover:
            scale = cover
    return _within(area.center(), ground.center(), ground.size() - size / scale), scale


def _fight(board: Board, tokens: list[Token], focus: str | None) -> tuple[QRectF, QPointF]:
    """The figures near the focus, or, if none of them is its foe, those where the sides are closest."""
    fighters = [token for token in tokens if token.side != BYSTANDERS and not token.is_down] or tokens
    middle = board.token(focus) or board.token(board.current) or fighters[0]

    def nearest_foe(token: Token) -> int:
        return min((token.hex.distance(t.hex) for t in fighters if t.side != token.side), default=10_000)

    if nearest_foe(middle) > FIGHT_YARDS:
        closest = min(
            (token for token in fighters if token.side == middle.side), key=nearest_foe, default=middle
        )
        middle = closest if nearest_foe(closest) <= FIGHT_YARDS else middle
    near = [middle, *(token for token in fighters if token.hex.distance(middle.hex) <= FIGHT_YARDS)]
    return around(board, near, 1.8), QPointF(*board.map.layout.center(middle.hex))


def _within(point: QPointF, middle: QPointF, play: QSizeF) -> QPointF:
    """The point, kept in a box of this size around the middle."""
    across, down = max(play.width(), 0) / 2, max(play.height(), 0) / 2
    offset = point - middle
    return middle + QPointF(min(max(offset.x(), -across), across), min(max(offset.y(), -down), down))
