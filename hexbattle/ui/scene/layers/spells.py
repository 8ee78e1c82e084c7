"""The ground that a spell lies on for as long as it is on, with the spell's name."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter

from hexbattle.battle.board import Board
from hexbattle.hexes import Point
from hexbattle.text import language, term
from hexbattle.ui.scene.hints import line_pen, region_path
from hexbattle.ui.scene.inks import SHADOW
from hexbattle.ui.scene.layer import HINTS, Frame, Layer
from hexbattle.ui.scene.text import draw_tag

TINT = QColor(160, 70, 255, 80)
EDGE = "#d3b0ff"
_NAME_HALF_WIDTH = 2  # yards, at a usual zoom
_TOKEN_DROP = 1.2  # yards from a token's middle to the foot of its own name


class SpellsLayer(Layer):
    z = HINTS + 1

    def key(self, board: Board) -> object:
        return board.spells and (board.spells, board.map.hexes, name_spots(board), language())

    def paint(self, painter: QPainter, frame: Frame) -> None:
        if not frame.board.spells:
            return
        weight, spots = frame.px(frame.text_scale), name_spots(frame.board)
        for place, spell in enumerate(frame.board.spells):
            path = region_path(spell.hexes, frame.board.map.layout)
            painter.fillPath(path, TINT)
            painter.strokePath(path, line_pen(SHADOW, 4 * weight))
            painter.strokePath(path, line_pen(EDGE, 2 * weight, Qt.PenStyle.DashLine))
            if spell.name:
                x, y = spots[place]
                above_others = 20 * weight * spots[:place].count((x, y))
                draw_tag(painter, frame, (x, y - above_others), term(spell.name), ink=EDGE)


def name_spots(board: Board) -> list[Point]:
    """For each spell, the place on its top or bottom edge, or a yard beyond, that the fewest tokens hide."""
    layout, spots = board.map.layout, []
    tokens = [layout.center(place) for token in board.tokens for place in token.hexes]

    def hiding(spot: Point) -> int:
        return sum(
            abs(x - spot[0]) < _NAME_HALF_WIDTH and -0.7 < spot[1] - y < _TOKEN_DROP for x, y in tokens
        )

    for spell in board.spells:
        box = region_path(spell.hexes, layout).boundingRect()
        heights = box.top(), box.bottom(), box.top() - 1, box.bottom() + 1
        spots.append(min(((box.center().x(), y) for y in heights), key=hiding))
    return spots


LAYERS = (SpellsLayer,)
