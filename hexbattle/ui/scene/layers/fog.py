"""The place of fog and light among the layers. Their painters load only when a battle has either."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexbattle.battle.board import Board
from hexbattle.ui.scene.layer import FOG, Frame, Layer


def _setting(board: Board) -> object:
    """What changes the picture everywhere."""
    night = board.light and (board.light.is_faint, board.map.light, board.map.background, board.map.hexes)
    return board.fog is None, night


class FogLayer(Layer):
    z = FOG

    def key(self, board: Board) -> object:
        return _setting(board), board.fog, board.light

    def changed(self, old: Board, new: Board, kept: QRectF) -> list[QRectF] | None:
        if _setting(old) != _setting(new):
            return None
        from hexbattle.ui.scene import fog_changes, light_painter

        areas: list[QRectF] | None = []
        if old.fog and new.fog:
            areas = fog_changes.changed_yards(old.fog, new.fog, kept, is_dark=new.light is not None)
        if areas is not None and old.light and new.light:
            areas += light_painter.changed_yards(old.light, new.light)
        return areas

    def paint(self, painter: QPainter, frame: Frame) -> None:
        if frame.board.fog or frame.board.light:
            from hexbattle.ui.scene.fog_painter import paint_fog

            paint_fog(painter, frame)


LAYERS = (FogLayer,)
