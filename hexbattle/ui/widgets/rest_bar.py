"""Choosing how long to rest, after a fight or in the campaign."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from hexbattle.rules.recovery import DAY, HOUR
from hexbattle.text import tr
from hexbattle.text.magic import rest_time
from hexbattle.ui import theme
from hexbattle.ui.widgets import Spin, button, column, row, tip

_USUAL = (10, HOUR, DAY, 3 * DAY)
_MOST = {1: DAY, HOUR: 72, DAY: 30}  # of each unit, in one rest


class RestBar(QWidget):
    chosen = Signal(int)  # minutes

    def __init__(self) -> None:
        super().__init__()
        meaning = tr("1 FP comes back for 10 minutes, and 1 HP for a day on an HT roll.")
        self.usual = {n: button(rest_time(n), partial(self.chosen.emit, n), tooltip=meaning) for n in _USUAL}
        self.amount = Spin(tr("How long to rest"), 1, _MOST[HOUR], 52)
        self.amount.setValue(8)
        self.unit = tip(QComboBox(), "", name=tr("Unit of time"))
        for minutes, name in {1: tr("minutes"), HOUR: tr("hours"), DAY: tr("days")}.items():
            self.unit.addItem(name, minutes)
        self.unit.setCurrentIndex(1)
        self.unit.currentIndexChanged.connect(lambda: self.amount.setMaximum(_MOST[self.unit.currentData()]))
        self.go = button(tr("Rest"), self._choose, tooltip=meaning)
        for face in (*self.usual.values(), self.go):
            theme.mark(face, "compact")
            face.setFont(theme.font(12))
            face.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        other = row(self.amount, self.unit, self.go, spacing=3)
        other.setStretchFactor(self.go, 1)
        self.setLayout(column(row(*self.usual.values(), spacing=3), other, spacing=3))

    def _choose(self) -> None:
        self.amount.interpretText()
        self.chosen.emit(self.amount.value() * self.unit.currentData())
