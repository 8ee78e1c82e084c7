"""A whole map as one picture, for export and for thumbnails."""

import math
from dataclasses import replace

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from hexbattle.battle.battle import Battle
from hexbattle.battle.board import Board, gm_board
from hexbattle.battle.ground.things import without_secrets
from hexbattle.battle.sight.light import gm_light
from hexbattle.ui.scene.backdrop import Backdrop
from hexbattle.ui.scene.layer import GRID, map_rect
from hexbattle.ui.scene.layers import all_layers
from hexbattle.ui.scene.scene import MapScene

_BAND = 768  # pixels painted at a time, so that a large picture needs little memory beside itself


def sheet_board(battle: Battle, figures: bool, secrets: bool) -> Board:
    """The whole map, without fog. Without secrets, the figures are as the players see them."""
    if secrets:
        board = gm_board(battle)
    else:
        from hexbattle.battle.players.view import player_view

        board = replace(player_view(battle).board, map=without_secrets(battle.map))
    drawn = {token.id for token in board.tokens if figures}
    light = gm_light(battle.but(figures=tuple(figure for figure in battle.figures if figure.id in drawn)))
    board = replace(board, fog=None, light=light, current=None)
    return board if figures else replace(board, tokens=(), dropped=(), spells=())


def sheet_size(board: Board, pixels_a_yard: float) -> QSize:
    size = map_rect(board).size() * pixels_a_yard
    return QSize(max(1, math.floor(size.width())), max(1, math.floor(size.height())))


def draw_sheet(board: Board, pixels_a_yard: float, grid: bool = True, area: QRectF | None = None) -> QImage:
    """`area` is in yards; without it, the whole map."""
    area = area or map_rect(board)
    scene = _Sheet(board, pixels_a_yard, grid)
    size = area.size() * pixels_a_yard
    image = QImage(max(1, int(size.width())), max(1, int(size.height())), QImage.Format.Format_RGB32)
    left, top = math.ceil(area.left() * pixels_a_yard), math.ceil(area.top() * pixels_a_yard)
    with QPainter(image) as painter:
        for y in range(0, image.height(), _BAND):
            band = QRectF(0, y, image.width(), min(_BAND, image.height() - y))
            scene.render(painter, band, band.translated(left, top))
    scene.deleteLater()
    return image


class _Sheet(MapScene):
    """A scene whose grid can be left out."""

    def __init__(self, board: Board, pixels_a_yard: float, grid: bool) -> None:
        super().__init__(text_scale=max(1, pixels_a_yard / 60), animated=False)
        self.pieces.labels.names_all = True
        self.set_scale(pixels_a_yard)
        self.set_large(pixels_a_yard >= 50)
        self.show_board(board)
        self._ground = Backdrop([layer for layer in all_layers() if grid or layer.z != GRID], self.frame)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        self._ground.draw(painter, QRectF(rect))
