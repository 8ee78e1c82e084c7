"""The GM's own picture of the place."""

from PySide6.QtGui import QPainter

from hexbattle.battle.board import Board
from hexbattle.ui.scene.layer import PICTURE, Frame, Layer, map_rect
from hexbattle.ui.scene.pictures import draw_background


class PictureLayer(Layer):
    z = PICTURE

    def key(self, board: Board) -> object:
        return board.map.background

    def paint(self, painter: QPainter, frame: Frame) -> None:
        if background := frame.board.map.background:
            painter.setClipRect(map_rect(frame.board))
            draw_background(painter, background, frame.scale * frame.ratio)


LAYERS = (PictureLayer,)
