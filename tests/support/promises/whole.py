"""Nobody sees a half-changed session, and nothing stays on the screen after its work."""

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QApplication

from hexbattle.ui.progress import ProgressCard
from hexbattle.ui.session import Session
from tests.support.promises import Promise


class WholeSession(Promise):
    """Looks from the document's first listener, from every signal of the session, and from every paint."""

    def watch(self, window):
        self.window, self.faults = window, []
        session, listeners = window.session, window.session.document.listeners

        def first_listener(update):
            self._look(f"a listener to “{update.cause}”")

        listeners.insert(0, first_listener)
        window.closed.connect(lambda: listeners.remove(first_listener))
        for name, signal in vars(Session).items():
            if isinstance(signal, Signal):
                getattr(session, name).connect(lambda *_, name=name: self._look(f"a slot of {name}"))
        _Paints(window.view.viewport(), self._look_at_map)

    def after_step(self):
        assert not self.faults, self.faults[0]
        assert not any(card.isVisible() for card in self.window.findChildren(ProgressCard))
        assert QApplication.overrideCursor() is None

    def _look(self, who):
        session = self.window.session
        named = {*session.selection, *(session.engagement or ()), *(r.figure for r in session.called_rolls)}
        if gone := named - {figure.id for figure in session.battle.figures}:
            self.faults.append(f"{who} saw a session that names {sorted(gone)}, who are not in its battle")

    def _look_at_map(self):
        self._look("a paint")
        shown, battle = self.window.view.map_scene.board.map, self.window.session.battle
        if (shown.background, shown.width) != (battle.map.background, battle.map.width):
            self.faults.append("one map was painted while the session had another")


class _Paints(QObject):
    def __init__(self, widget, look):
        super().__init__(widget)
        self._look = look
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self._look()
        return False
