"""The strip that offers back a result which left the card before it was applied."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from hexbattle.text import tr
from hexbattle.text.events import headline
from hexbattle.ui import theme
from hexbattle.ui.card import telling
from hexbattle.ui.card.flow import Flow
from hexbattle.ui.widgets import ElidedLabel, PlainLabel, button, column, row


class Aside(QFrame):
    """It shows the newest. The one before comes up when that is brought back or discarded."""

    wanted = Signal(object)  # Job

    def __init__(self, flow: Flow) -> None:
        super().__init__()
        self._flow = flow
        theme.mark(self, "notice", "hint")
        self.heading = PlainLabel(tone="accent", size=theme.SMALL + 1, bold=True)
        self.text = ElidedLabel(size=theme.SMALL + 1)
        self.bring_back = button(tr("Bring back"), lambda: self.wanted.emit(flow.aside[-1]))
        self.discard = button(tr("Discard"), lambda: flow.forget(flow.aside[-1]))
        for face in (self.bring_back, self.discard):
            theme.mark(face, "compact")
        top = row(self.heading, self.bring_back, self.discard, spacing=4)
        top.setStretch(0, 1)
        self.setLayout(column(top, self.text, spacing=1, margin=5))

    def refresh(self) -> None:
        jobs = self._flow.aside
        self.setVisible(bool(jobs))
        if not jobs:
            return
        change = jobs[-1].pending.change
        rolled = [event for event in change.events if event.facts] if change else []
        self.heading.setText(tr("Not applied") + (f" ({len(jobs)})" if jobs[1:] else ""))
        self.text.setText(" · ".join(map(headline, rolled[:3])) or telling.title(jobs[-1]))
