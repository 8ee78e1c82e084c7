"""One fight of the forecast, to watch. It has a document of its own, which nothing saves or projects."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QDialog, QWidget

from hexbattle.battle.figure import BYSTANDERS
from hexbattle.battle.tactics.playing import winner
from hexbattle.document.document import Document
from hexbattle.forecast.fights import Trial
from hexbattle.text import tr
from hexbattle.text.forecast import verdict
from hexbattle.ui.icons import icon
from hexbattle.ui.log.panel import LogPanel
from hexbattle.ui.scene.framing import LARGE_HEX, SMALL_HEX, around
from hexbattle.ui.scene.view import MapView
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import ElidedLabel, PlainLabel, Segmented, button, column, row
from hexbattle.ui.widgets.labels import title_text

_TURN_MS = 900
_MARGIN = 3  # yards around the figures


class Replay(QDialog):
    """Turns are played as they are needed. Those already seen are the document's history."""

    def __init__(self, parent: QWidget, trial: Trial, number: int, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title_text(title))
        self._changes = trial.replay(number)
        start = next(self._changes)
        self._coming = next(self._changes, None)
        self._zoom: float | None = None  # as it was last framed
        self.document = Document(start.battle, start.events)
        self.session = Session(self.document)
        self.view, self.log = MapView(self.session), LogPanel(self.session)
        self.view.setAccessibleName(tr("Battle map"))
        self.log.setFixedWidth(300)
        self.log.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._timer = QTimer(self, interval=_TURN_MS)
        self._timer.timeout.connect(self._step)
        self.play = button(tr("Pause"), self._toggle, icon="pause", tooltip="Space")
        self.play.setMinimumWidth(120)
        self.back = button(tr("Turn back"), self._step_back, icon="back", tooltip="←")
        self.forward = button(tr("Next turn"), self._step_forward, icon="forward", tooltip="→")
        self.pace = Segmented([(times, f"×{times}") for times in (1, 3, 10)], name=tr("Pace"))
        self.pace.set_value(1)
        self.pace.chosen.connect(lambda times: self._timer.setInterval(_TURN_MS // times))
        self.status = ElidedLabel(bold=True)
        note = PlainLabel(tr("The real battle is untouched."), tone="muted")
        controls = row(self.back, self.play, self.forward, 6, self.pace, 10, self.status, note, margin=8)
        controls.setStretchFactor(self.status, 1)
        self.setLayout(column(row(self.view, self.log, spacing=0), controls, spacing=0))
        self.resize(QSize(1180, 680).boundedTo(self.screen().availableSize() - QSize(20, 60)))
        for key, run in (("Space", self._toggle), ("Left", self._step_back), ("Right", self._step_forward)):
            QShortcut(QKeySequence(key), self, run)
        self.finished.connect(self.view.stop_gliding)
        self.view.tool_dismissed.connect(self.close)
        self.view.setFocus()
        self._timer.start()

    @property
    def is_at_end(self) -> bool:
        return self._coming is None and self.document.redo_label is None

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._zoom = None
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def _toggle(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
        else:
            if self.is_at_end:
                self.document.go_to(0)
            self._timer.start()
        self._refresh()

    def _step_back(self) -> None:
        self._timer.stop()
        if self.document.undo_label:
            self.document.undo()
        self._refresh()

    def _step_forward(self) -> None:
        self._timer.stop()
        self._step()

    def _step(self) -> None:
        if self.document.redo_label:
            self.document.redo()
        elif self._coming:
            self.document.commit(self._coming)
            self._coming = next(self._changes, None)
        self._refresh()

    def _refresh(self) -> None:
        battle = self.document.battle
        if self.is_at_end:
            self._timer.stop()
        is_playing = self._timer.isActive()
        self.play.setText(
            tr("Pause") if is_playing else tr("From the start") if self.is_at_end else tr("Watch")
        )
        self.play.setIcon(icon("pause" if is_playing else "play"))
        self.back.setEnabled(self.document.undo_label is not None)
        self.forward.setEnabled(not self.is_at_end)
        if self.is_at_end:
            self.status.setText(verdict(winner(battle), battle.round))
        else:
            self.status.setText(tr("Round {number}", number=battle.round))
            self._frame()

    def _frame(self) -> None:
        """All who still fight stay in view, so that the camera rests. Once the GM zooms, it follows turns."""
        board = self.view.map_scene.board
        shown = {f.id for f in self.document.battle.figures if f.is_fighting and f.side != BYSTANDERS}
        tokens = [token for token in board.tokens if token.id in shown]
        if not tokens or self._zoom not in (None, self.view.zoom):
            return
        area = around(board, tokens, _MARGIN)
        zoom = min(self.view.zoom_to_fit(area), LARGE_HEX[0])
        is_in_view = self.view.visible_yards().contains(around(board, tokens, 1.2))
        if self._zoom is None or not is_in_view or zoom > 1.3 * self._zoom:
            self.view.map_scene.set_large(zoom > SMALL_HEX)
            self.view.look_at(area.center(), zoom)
            self._zoom = self.view.zoom
