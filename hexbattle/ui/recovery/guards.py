"""Keeps the open battle safe, and says so at once when it cannot."""

from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer

from hexbattle.document.document import Update
from hexbattle.document.opening import open_battle
from hexbattle.document.recorder import Recorder
from hexbattle.files import readable
from hexbattle.files.watching import FileState
from hexbattle.messages import Problem
from hexbattle.storage.recovery.journal import recovery_folder
from hexbattle.text import say, tr
from hexbattle.ui.session import Notice
from hexbattle.ui.widgets import PlainLabel, tip
from hexbattle.ui.window import MainWindow

_QUIET_AFTER = 1500  # ms without an action
_RETRY_AFTER = 10_000
_WRITER_DONE_AFTER = 300  # another program's save may come in several steps
_RECOVERY_NOTICE = "recovery"
_FILE_NOTICE = "file"


class RecoveryGuard(QObject):
    """Runs the document's recorder for as long as this window is open."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.recorder = Recorder.of(window.session.document)
        # A notice can be closed; this stays for as long as it is true.
        self.sign = PlainLabel(tr("Recovery is off"), tone="danger", bold=True)
        window.statusBar().addPermanentWidget(self.sign)
        self.sign.hide()
        self._quiet = QTimer(self, singleShot=True)
        self._quiet.timeout.connect(self._settle)
        self._quiet.start(_QUIET_AFTER)
        self.recorder.watchers.append(self._show_failure)
        window.session.changed.connect(self._wait_for_quiet)
        window.leaving.connect(self.recorder.leave)
        window.closed.connect(self._stop)
        if self.recorder.failure:
            self._show_failure()

    def _wait_for_quiet(self) -> None:
        self._quiet.start(_QUIET_AFTER)

    def _settle(self) -> None:
        self.recorder.settle()
        if self.recorder.failure:
            self._quiet.start(_RETRY_AFTER)

    def _stop(self) -> None:
        self._quiet.stop()
        self.recorder.watchers.remove(self._show_failure)

    def _show_failure(self) -> None:
        failure, session = self.recorder.failure, self._window.session
        self.sign.setVisible(failure is not None)
        if failure is None:
            text = tr("Recovery works again, and holds every action.")
            session.notify(Notice(text, key=_RECOVERY_NOTICE))
            return
        text = tr(
            "Recovery cannot be written: {cause}. You can play on, but a crash would lose what is not saved.",
            cause=say(failure),
        )
        tip(self.sign, f"{text}\n{readable(recovery_folder())}")
        save = (tr("Save as…"), self._window.files.save_as)
        session.notify(Notice(text, "error", (save,), _RECOVERY_NOTICE, stays=True))


class FileGuard(QObject):
    """Warns when the battle's file is changed by another program, or is gone."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._document = window.session.document
        self._told: FileState = "same"
        self._watcher = QFileSystemWatcher(self)
        self._pause = QTimer(self, singleShot=True, interval=_WRITER_DONE_AFTER)
        self._pause.timeout.connect(self._check)
        self._watcher.fileChanged.connect(self._check_soon)
        window.session.changed.connect(self._follow)
        window.closed.connect(self._pause.stop)
        # Network drives tell no watcher, so the file is also checked when the GM comes back to the window.
        window.activated.connect(self._check_soon)
        self._watch(self._document.path)

    def _check_soon(self) -> None:
        self._pause.start()

    def _follow(self, update: Update) -> None:
        if update.cause == "load" or (update.cause == "save" and not self._document.is_modified):
            self._told = "same"
            self._window.session.notice_withdrawn.emit(_FILE_NOTICE)
            self._watch(self._document.path)
            self._check_soon()

    def _watch(self, path: Path | None) -> None:
        if watched := self._watcher.files():
            self._watcher.removePaths(watched)
        if path:
            self._watcher.addPath(readable(path.absolute()))

    def _check(self) -> None:
        path, state = self._document.path, self._document.file_state()
        if state != "gone":
            self._watch(path)  # a file that is replaced by renaming is watched no longer
        if path is None or state == self._told:
            return
        self._told = state
        session, name = self._window.session, readable(path.name)
        if state == "same":
            session.notice_withdrawn.emit(_FILE_NOTICE)
            return
        self._document.mark_unsaved()
        buttons = [(tr("Save as…"), self._window.files.save_as)]
        if state == "changed":
            text = tr("Another program has changed {file}. The battle here is as you left it.", file=name)
            buttons.append((tr("Open that version"), self._reopen))
        else:
            text = tr("{file} is gone, or its drive is disconnected. The battle is still open.", file=name)
        session.notify(Notice(text, "warning", tuple(buttons), _FILE_NOTICE, stays=True))

    def _reopen(self) -> bool:
        """Nothing is asked: the battle it replaces stays among the earlier states."""
        if Recorder.of(self._document).failure and not self._window.may_discard():
            return False
        try:
            saved = open_battle(self._document.path or Path())
        except Problem as problem:
            self._window.session.report(problem)
            return False
        self._document.load(saved.battle, saved.log, saved.path)
        return True
