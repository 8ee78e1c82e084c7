"""The fog's place among the layers. Its painter loads only when a battle has fog."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexbattle.battle.board import Board
from hexbattle.ui.scene.layer import FOG, Frame, Layer


class FogLayer(Layer):
    z = FOG

    def key(self, board: Board) -> object:
        return board.fog

    def changed(self, old: Board, new: Board) -> QRectF | None:
        if old.fog is None or new.fog is None:
            return None
        from hexbattle.ui.scene.fog_painter import changed_yards

        return changed_yards(old.fog, new.fog)

    def paint(self, painter: QPainter, frame: Frame) -> None:
        if frame.board.fog is not None:
            from hexbattle.ui.scene.fog_painter import paint_fog

            paint_fog(painter, frame, frame.board.fog)


LAYERS = (FogLayer,)
