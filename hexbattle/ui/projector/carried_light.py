"""Moves a pool of light along with its bearer's gliding token, a hex at a time."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QEasingCurve, QVariantAnimation

from hexbattle.battle.area import Area
from hexbattle.battle.battle import Battle
from hexbattle.battle.board import Board
from hexbattle.battle.players.view import Paths, on_the_way
from hexbattle.hexes import Hex
from hexbattle.ui.projector.window import PlayersWindow
from hexbattle.ui.scene.pieces import glide_ms


class CarriedLight(QVariantAnimation):
    def __init__(self, window: PlayersWindow) -> None:
        super().__init__(window)
        self._window = window
        self._battle: Battle | None = None
        self._paths: dict[str, Sequence[Hex]] = {}
        self._places: dict[str, Hex] = {}
        self._known = Area()
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.setEasingCurve(QEasingCurve.Type.InOutSine)
        self.valueChanged.connect(self._advance)

    def follow(self, battle: Battle, before: Board, paths: Paths) -> None:
        """Call it when the window has been given the view of this battle. `before` is what it showed."""
        self.stop()
        board = self._window.view.board
        self._paths, self._places = {key: path for key, path in paths if board.token(key)}, {}
        is_changed = (board.light, board.fog) != (before.light, before.fog)
        if self._window.scene.animated and self._paths and board.light and is_changed:
            self._battle, self._known = battle, before.fog.known if before.fog else Area()
            self.setDuration(glide_ms(self._paths.values()))
            self.start()
            self._advance(0.0)

    def _advance(self, progress: float) -> None:
        places = {key: path[round(progress * (len(path) - 1))] for key, path in self._paths.items()}
        if self._battle is None or self.state() != QVariantAnimation.State.Running:
            return
        board = self._window.view.board
        if progress >= 1:
            self._window.scene.show_board(board)
        elif places != self._places:
            fog, light = on_the_way(self._battle, places, self._known)
            self._places, self._known = places, fog.known if fog else Area()
            self._window.scene.show_board(replace(board, fog=fog, light=light))
