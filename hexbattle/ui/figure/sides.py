"""The panel's view when nobody is selected: how each side stands."""

from functools import partial

from PySide6.QtWidgets import QWidget

from hexbattle.battle.battle import Battle
from hexbattle.text import tr
from hexbattle.text.labels import side_name
from hexbattle.ui.figure.parts import WideButton
from hexbattle.ui.widgets import STRETCH, PlainLabel, clear, column, holder, scrolled, tip
from hexbattle.ui.window import MainWindow


class SidesView(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._session = window.session
        self._counts: dict[str, tuple[int, int]] = {}
        self.buttons: dict[str, WideButton] = {}
        self._list = column(spacing=3)
        hint = tr("Click a figure to see it here. Shift+click or a box selects several.")
        self.aftermath = WideButton(tr("Wounds and healing"), window.action("fight.aftermath"))
        body = holder(
            column(PlainLabel(hint, tone="muted", wrap=True), self._list, STRETCH, self.aftermath, margin=7)
        )
        self.setLayout(column(scrolled(body)))

    def show_battle(self, battle: Battle) -> None:
        counts: dict[str, tuple[int, int]] = {}
        for figure in battle.figures:
            up, total = counts.get(figure.side, (0, 0))
            counts[figure.side] = up + figure.is_fighting, total + 1
        self.aftermath.setVisible(bool(battle.dropped) or any(f.lost > 0 for f in battle.figures))
        if counts == self._counts:
            return
        self._counts, self.buttons = counts, {}
        clear(self._list)
        for side, (up, total) in counts.items():
            face = WideButton(tr("{side}: {up} of {total} up", side=side_name(side), up=up, total=total))
            face.clicked.connect(partial(self._select, side))
            self.buttons[side] = tip(face, tr("Select the whole side"))
            self._list.addWidget(face)

    def _select(self, side: str, _checked: bool = False) -> None:
        self._session.select(f.id for f in self._session.battle.figures if f.side == side)
