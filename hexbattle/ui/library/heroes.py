"""The report's list of imported characters, in which the GM ticks the heroes."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from hexbattle.battle.figure import BYSTANDERS, FOES, PARTY
from hexbattle.text import tr
from hexbattle.text.labels import side_name
from hexbattle.ui import theme
from hexbattle.ui.widgets import PlainLabel, Segmented, column, row

_ROW = 24
Choose = Callable[[Sequence[int], str], object]  # the rows, and the side that they join


class Heroes(QWidget):
    def __init__(self, names: Sequence[str], sides: Sequence[str], choose: Choose) -> None:
        super().__init__()
        self._sides, self._choose = list(sides), choose
        self.names = QListWidget()
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names.setAccessibleName(tr("Tick the heroes"))
        for name in names:
            # Left to the style, the rows grow at the first tick and move from under the pointer.
            QListWidgetItem(name, self.names).setSizeHint(QSize(0, _ROW))
        self.everyone = Segmented(
            [(one, side_name(one)) for one in (PARTY, FOES, BYSTANDERS)], name=tr("Side")
        )
        self.everyone.chosen.connect(lambda side: self._set(range(len(names)), side))
        hint = PlainLabel(
            tr("Give all a side, then tick the heroes."), tone="muted", size=theme.SMALL, wrap=True
        )
        self.setLayout(column(hint, row(self.everyone), self.names, spacing=6))
        self._show()
        self.names.itemChanged.connect(self._ticked)

    def _ticked(self, item: QListWidgetItem) -> None:
        index, is_hero = self.names.row(item), item.checkState() == Qt.CheckState.Checked
        if is_hero != (self._sides[index] == PARTY):
            self._set([index], PARTY if is_hero else FOES)

    def _set(self, rows: Sequence[int], side: str) -> None:
        if changed := [index for index in rows if self._sides[index] != side]:
            for index in changed:
                self._sides[index] = side
            self._show()
            self._choose(changed, side)

    def _show(self) -> None:
        for index, side in enumerate(self._sides):
            self.names.item(index).setCheckState(
                Qt.CheckState.Checked if side == PARTY else Qt.CheckState.Unchecked
            )
        with QSignalBlocker(self.everyone):
            self.everyone.set_value(self._sides[0] if len(set(self._sides)) == 1 else None)
