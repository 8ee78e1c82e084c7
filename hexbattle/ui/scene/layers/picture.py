"""The GM's own picture of the place."""

from PySide6.QtGui import QColor, QPainter

from hexbattle.battle.board import Board
from hexbattle.ui.scene.layer import PICTURE, Frame, Layer, map_rect
from hexbattle.ui.scene.pictures import draw_background

MAT = QColor("#22252b")  # around a picture that is the whole map, where a rim of grass would look odd


class PictureLayer(Layer):
    z = PICTURE

    def key(self, board: Board) -> object:
        return board.map.background

    def paint(self, painter: QPainter, frame: Frame) -> None:
        map = frame.board.map
        if background := map.background:
            if background.width * background.height > 0.8 * map.width * map.height:
                painter.fillRect(map_rect(frame.board), MAT)
            painter.setClipRect(map_rect(frame.board))
            draw_background(painter, background, frame.scale * frame.ratio)


LAYERS = (PictureLayer,)
