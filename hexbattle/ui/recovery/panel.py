"""The Earlier states panel: this battle's actions, other battles' last states, and replaced versions."""

from PySide6.QtCore import QModelIndex, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListView, QWidget

from hexbattle.battle.battle import Battle
from hexbattle.document.document import Update
from hexbattle.document.opening import open_battle
from hexbattle.document.recorder import last_state
from hexbattle.files import readable
from hexbattle.messages import Problem
from hexbattle.storage.recovery.journal import Head
from hexbattle.storage.recovery.shelf import Recoverable, recoverable
from hexbattle.storage.versions import Version, list_versions
from hexbattle.text import later, say, tr, trn
from hexbattle.text.events import headline
from hexbattle.ui import theme
from hexbattle.ui.recovery.preview import Preview
from hexbattle.ui.recovery.restoring import holds_battle, name_of, open_version, recover, when
from hexbattle.ui.recovery.rows import Row, Rows
from hexbattle.ui.widgets import PlainLabel, Segmented, button, column
from hexbattle.ui.window import MainWindow

# Each page's title, what it says with rows, and what it says without.
_PAGES = {
    "actions": (
        later("This battle"),
        later("Click an action to go back to it. Later ones stay until you do something new."),
        "",
    ),
    "battles": (
        later("Other battles"),
        later("Battles as they were left, saved or not, each with its undo history."),
        later("Battles that you leave, or that a crash interrupts, will be listed here."),
    ),
    "versions": (
        later("Saved versions"),
        later("What each save replaced. Opening one changes no file."),
        later("When a save replaces a file, the version before it will be listed here."),
    ),
}
_PREVIEW_AFTER = 120  # ms, so that a held arrow key reads no battle on its way


class EarlierStates(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window = window
        self._document = window.session.document
        self._others: list[Recoverable] | list[Version] = []
        self._is_filling = False
        self.pages = Segmented(
            [(page, tr(texts[0])) for page, texts in _PAGES.items()], name=tr("Earlier states")
        )
        self.pages.set_value("actions")
        theme.mark(self.pages, "compact")
        self.explanation = PlainLabel(tone="muted", size=theme.SMALL, wrap=True)
        self.list = QListView()
        self.list.setAccessibleName(tr("Earlier states"))
        self.rows = Rows(self.list)
        self.preview = Preview()
        self.open_button = button(tr("Open this state"), self._open, primary=True)
        self.setLayout(
            column(self.pages, self.explanation, self.list, self.preview, self.open_button, margin=8)
        )
        self.setFocusProxy(self.list)
        self._pause = QTimer(self, singleShot=True, interval=_PREVIEW_AFTER)
        self._pause.timeout.connect(self._show_preview)
        self.pages.chosen.connect(self._fill)
        self.list.selectionModel().currentChanged.connect(self._choose)
        self.list.activated.connect(self._open)
        window.session.changed.connect(self._follow)

    def show_page(self, page: str) -> None:
        self.pages.set_value(page)
        self._fill()

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()
        super().showEvent(event)

    @property
    def _is_history(self) -> bool:
        return self.pages.value() == "actions"

    def _follow(self, update: Update) -> None:
        if not self.isVisible():
            self.rows.show(0, self._action_row)  # its rows would outlive their steps
        elif self._is_history and update.cause in ("undo", "redo"):
            self._select(self._flipped(self._document.history.cursor))
            self.list.viewport().update()
        elif self._is_history or update.cause in ("load", "save"):
            self._fill()

    def _fill(self) -> None:
        page, history = str(self.pages.value()), self._document.history
        if self._is_history:
            self._others = []
            self.rows.show(len(history.steps), self._action_row)
        else:
            self._others = recoverable() if page == "battles" else list_versions()
            self.rows.show(len(self._others), self._other_row)
        _, with_rows, without = _PAGES[page]
        self.explanation.setText(tr(with_rows if self.rows.rowCount() else without))
        self.preview.setVisible(bool(self._others))
        self.open_button.setVisible(bool(self._others))
        self._select(self._flipped(history.cursor) if self._is_history else 0)

    def _select(self, row: int) -> None:
        self._is_filling = True
        self.list.setCurrentIndex(self.rows.index(row))
        self._is_filling = False

    def _flipped(self, place: int) -> int:
        """The newest step is the first row."""
        return len(self._document.history.steps) - 1 - place

    def _action_row(self, row: int) -> Row:
        history, place = self._document.history, self._flipped(row)
        step = history.steps[place]
        marks = [
            tr("Shown now") if place == history.cursor else "",
            tr("Undone") if place > history.cursor else "",
            tr("As in the file") if step.number == self._document.saved_step and self._document.path else "",
            self._outcome(place),
        ]
        return Row(
            say(step.label) if step.label else tr("The battle is opened"),
            " · ".join(filter(None, marks)),
            when(step.time),
            "chevron-right" if place == history.cursor else "",
            is_faint=place > history.cursor,
        )

    def _outcome(self, place: int) -> str:
        """The first thing that a step put into the log, or else the round it came in."""
        steps, events = self._document.history.steps, self._document.events
        end = steps[place].state.log_length
        start = steps[place - 1].state.log_length if place else end
        if start < end:
            return headline(events[start])
        return tr("Round {number}", number=events[end - 1].round) if end and events[end - 1].round else ""

    def _other_row(self, row: int) -> Row:
        other = self._others[row]
        if isinstance(other, Version):
            folder = readable(other.origin.parent)
            return Row(readable(other.origin.name), folder, when(other.saved_at), "file")
        head = other.head
        marks = (
            _state(head),
            tr("Round {number}", number=head.round),
            trn("{n} action", "{n} actions", other.actions),
        )
        note = tr("Last action: {action}", action=say(other.label)) if other.label else ""
        sign = "history" if head.is_closed else "warning"
        return Row(name_of(other), " · ".join(marks), when(other.time), sign, note=note)

    def _choose(self, index: QModelIndex) -> None:
        if not index.isValid():
            return
        if not self._is_history:
            self._pause.start()
        elif not self._is_filling:
            with self._window.session.reporting():
                self._document.go_to(self._flipped(index.row()))

    def _chosen(self) -> Recoverable | Version | None:
        row = self.list.currentIndex().row()
        return self._others[row] if 0 <= row < len(self._others) else None

    def _show_preview(self) -> None:
        try:
            self.preview.show_battle(_battle_of(self._chosen()))
        except Problem as problem:
            self.preview.show_text(say(problem.message))

    def _open(self) -> None:
        match self._chosen():
            case Recoverable() as battle:
                recover(self._window, battle)
            case Version() as version:
                open_version(self._window, version)


def _state(head: Head) -> str:
    if not head.is_closed:
        return tr("Interrupted")
    if head.is_branch:
        return tr("Before undoing")
    return tr("Saved") if head.step == head.saved_step else tr("Not saved")


def _battle_of(other: Recoverable | Version | None) -> Battle | None:
    if isinstance(other, Recoverable):
        return last_state(other.journal)
    return open_battle(other.copy).battle if other and holds_battle(other) else None
