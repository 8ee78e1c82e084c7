"""The ground that a spell lies on for as long as it is on, with the spell's name."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from hexbattle.battle.board import Board
from hexbattle.text import language, term
from hexbattle.ui.scene.hints import SHADOW, line_pen, region_path
from hexbattle.ui.scene.layer import HINTS, Frame, Layer
from hexbattle.ui.scene.text import draw_tag

TINT = QColor(160, 70, 255, 80)
EDGE = "#d3b0ff"


class SpellsLayer(Layer):
    z = HINTS + 1

    def key(self, board: Board) -> object:
        return board.spells and (board.spells, board.map.hexes, language())

    def paint(self, painter: QPainter, frame: Frame) -> None:
        weight, named = frame.px(frame.text_scale), list[QRectF]()
        for spell in frame.board.spells:
            path = region_path(spell.hexes, frame.board.map.layout)
            painter.fillPath(path, TINT)
            painter.strokePath(path, line_pen(SHADOW, 4 * weight))
            painter.strokePath(path, line_pen(EDGE, 2 * weight, Qt.PenStyle.DashLine))
            if not spell.name:
                continue
            # The name sits on the top edge, clear of the tokens, and above any other spell's that is there.
            box = path.boundingRect()
            top = box.top() - 20 * weight * named.count(box)
            draw_tag(painter, frame, (box.center().x(), top), term(spell.name), ink=EDGE)
            named.append(box)


LAYERS = (SpellsLayer,)
