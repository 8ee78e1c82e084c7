"""Picks the battle to start with, and keeps one window on it through changes of language."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog

from hexbattle.battle.battle import Battle
from hexbattle.battle.map import Map
from hexbattle.document.document import Document
from hexbattle.files import native
from hexbattle.folders import SAMPLES
from hexbattle.messages import Problem
from hexbattle.rules.ruleset import RuleSet
from hexbattle.storage.battles import Saved, load_battle
from hexbattle.text import language, say, tr
from hexbattle.ui.app import LANGUAGE, speak_chosen_language
from hexbattle.ui.files.battle_files import BATTLE_SUFFIXES, as_shown, note_opened
from hexbattle.ui.files.recent import LAST_BATTLE
from hexbattle.ui.rule_set.offers import play_by
from hexbattle.ui.session import Notice, Session
from hexbattle.ui.window import MainWindow

FIRST_SAMPLE = SAMPLES / "skirmish.json"


class Launcher(QObject):
    def __init__(self, path: Path | None = None, rules: RuleSet | None = None) -> None:
        super().__init__()
        self._rules = rules  # to play by, in place of the battle's own
        self._unopened = path  # a map, a sheet, a campaign or a damaged file: the window deals with it
        self._trouble = ""
        self._fresh_sample: Battle | None = None
        saved = self._asked_for(path) or self._last() or self._sample()
        session = Session(Document(saved.battle, saved.log, saved.path))
        # As after any change, the map is shown first, and the figure and its actions a moment later.
        session.settling.begin()
        self.window = MainWindow(session)
        if self.window.was_placed:
            self.window.show()
        else:
            _show_at_first_size(self.window)
        session.settling.wait_for(self.window.view.viewport())
        LANGUAGE.watch(self, lambda: QTimer.singleShot(0, self, self._rebuild))
        QTimer.singleShot(0, self, self._start)

    def open_path(self, path: Path) -> None:
        self.window.open_path(path)

    def dispose(self) -> None:
        """Take the window apart while Python is still whole."""
        self.window.retire()
        self.window.deleteLater()
        self.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _asked_for(self, path: Path | None) -> Saved | None:
        if path and path.suffix.lower() in BATTLE_SUFFIXES:
            with suppress(Problem):
                saved = as_shown(path, load_battle(path))
                note_opened(path)
                self._unopened = None
                return saved
        return None

    def _last(self) -> Saved | None:
        if name := LAST_BATTLE.get():
            try:
                return load_battle(native(name))
            except Problem as problem:
                self._trouble = tr("The last battle did not open. {reason}", reason=say(problem.message))
        return None

    def _sample(self) -> Saved:
        try:
            saved = as_shown(FIRST_SAMPLE, load_battle(FIRST_SAMPLE))
            self._fresh_sample = saved.battle
            return saved
        except Problem as problem:
            self._trouble = say(problem.message)
            return Saved(Battle(map=Map(lighting=True)))

    def _start(self) -> None:
        if self._trouble:
            self.window.session.notify(Notice(self._trouble, "warning", stays=True))
        if self._unopened:
            self.window.open_path(self._unopened)
        self.window.started.emit()
        if self._rules:
            play_by(self.window.session, self._rules)

    def _rebuild(self) -> None:
        old, spoken = self.window, language()
        speak_chosen_language()
        if language() == spoken:
            return
        # Its first word loads the catalog, which is better done while there is still a window.
        old.statusBar().showMessage(tr("Changing the language…"))
        old.docks.remember()
        preferences = [dialog for dialog in old.findChildren(QDialog, "preferences") if dialog.isVisible()]
        for dialog in preferences:
            dialog.close()
        # With no window on the screen for a moment, Qt must not take the program for finished.
        QGuiApplication.setQuitOnLastWindowClosed(False)
        old.retire()
        document = old.session.document
        if document.battle is self._fresh_sample and not (document.path or document.redo_label):
            document.load(self._sample().battle)  # Nothing was played yet, so its names change too.
        session = Session(document)
        session.set_grid(old.session.grid)
        session.select(old.session.selection)
        self.window = MainWindow(session)
        self.window.show()
        QGuiApplication.setQuitOnLastWindowClosed(True)
        old.deleteLater()
        self.window.rebuilt.emit(old)
        if preferences:
            self.window.action("edit.preferences").trigger()


def _show_at_first_size(window: MainWindow) -> None:
    """The map wants the whole screen. Its size is set first, for a desktop that cannot maximize."""
    window.setGeometry(window.screen().availableGeometry())
    window.docks.reset()
    window.showMaximized()
