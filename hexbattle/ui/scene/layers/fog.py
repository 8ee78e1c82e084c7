"""The fog's place among the layers. Its painter loads only when a battle has fog."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexbattle.battle.board import Board
from hexbattle.ui.scene.layer import FOG, Frame, Layer


class FogLayer(Layer):
    z = FOG

    def key(self, board: Board) -> object:
        return board.veil

    def changed(self, old: Board, new: Board) -> QRectF | None:
        if old.veil is None or new.veil is None:
            return None
        from hexbattle.ui.scene.mist import changed_yards

        return changed_yards(old.veil, new.veil)

    def paint(self, painter: QPainter, frame: Frame) -> None:
        if frame.board.veil is not None:
            from hexbattle.ui.scene.mist import paint_veil

            paint_veil(painter, frame, frame.board.veil)


LAYERS = (FogLayer,)
