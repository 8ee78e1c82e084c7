"""The bar at the foot of the map while several figures are selected."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QSpinBox, QWidget

from hexbattle.battle.moving.advance import MOST_TURNS
from hexbattle.text import tr, trn
from hexbattle.ui import theme
from hexbattle.ui.widgets import PlainLabel, button, row, tip

GAP = 10


class GroupBar(QFrame):
    def __init__(self, view: QWidget, advance: Callable[[], object]) -> None:
        super().__init__(view)
        self._view = view
        theme.mark(self, "card")
        self._count = PlainLabel(bold=True)
        self.turns = QSpinBox(minimum=1, maximum=MOST_TURNS)
        self.turns.editingFinished.connect(view.setFocus)
        tip(self.turns, tr("How many turns an advance or a drag of the group may take"), name=tr("Turns"))
        self.go = button(tr("Advance"), advance, icon="advance")
        self.go.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        tip(self.go, tr("Each walks toward its nearest foe, within its Move"))
        label = PlainLabel(tr("Turns"), tone="muted")
        self.setLayout(row(self._count, label, self.turns, self.go, margin=7, spacing=10))
        view.installEventFilter(self)

    def show_count(self, count: int) -> None:
        self._count.setText(trn("{n} figure selected", "{n} figures selected", count))
        self._place()
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        self.adjustSize()
        self.move((self._view.width() - self.width()) // 2, self._view.height() - self.height() - GAP)
