"""The line at the foot of the window: what can be done now, and whether the battle is saved."""

from PySide6.QtWidgets import QStatusBar

from hexbattle.files import readable
from hexbattle.text import tr
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import ElidedLabel, PlainLabel, tip


class StatusLine(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setSizeGripEnabled(False)
        self.setContentsMargins(6, 0, 8, 0)
        self.hint = ElidedLabel()
        self.saved = PlainLabel(tone="muted", size=12)
        self.addWidget(self.hint, 1)
        self.addPermanentWidget(self.saved)
        session.hinted.connect(self.hint.setText)
        session.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        document = self._session.document
        if document.is_modified:
            self.saved.setText(tr("Unsaved changes"))
        else:
            self.saved.setText(tr("Saved") if document.path else "")
        tip(self.saved, readable(document.path) if document.path else "")
