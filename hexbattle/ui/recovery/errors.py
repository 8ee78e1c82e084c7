"""Logs and reports an unexpected exception, and lets play go on."""

import sys
import threading
import time
import traceback
from functools import partial
from types import TracebackType

from PySide6.QtCore import QCoreApplication, QObject, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QGuiApplication

from hexbattle.document.crashes import error_log, log_error
from hexbattle.files import readable
from hexbattle.messages import Problem
from hexbattle.text import tr
from hexbattle.ui.session import Notice
from hexbattle.ui.window import MainWindow

# A fault in painting comes again with every frame, and its notice causes one.
_REPEATS_IGNORED_FOR = 30  # seconds
_INTERRUPTED = 130


class ErrorReporter(QObject):
    """Takes the interpreter's exception hooks while its window is the running program's."""

    _caught = Signal(object, str)  # the error and its entry in the log

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._session = window.session
        self._hooks = sys.excepthook, threading.excepthook
        self._last_seen: dict[object, float] = {}
        # Queued: the error may come from another thread, or from the middle of a paint.
        self._caught.connect(self._report, Qt.ConnectionType.QueuedConnection)
        window.started.connect(self._arm)
        window.rebuilt.connect(self._arm)
        window.closed.connect(self._disarm)

    def _arm(self) -> None:
        if sys.excepthook != self._catch:
            self._hooks = sys.excepthook, threading.excepthook
            sys.excepthook, threading.excepthook = self._catch, self._catch_in_thread

    def _disarm(self) -> None:
        if sys.excepthook == self._catch:
            sys.excepthook, threading.excepthook = self._hooks

    def _catch_in_thread(self, failure: threading.ExceptHookArgs) -> None:
        if isinstance(failure.exc_value, Exception):
            self._catch(failure.exc_type, failure.exc_value, failure.exc_traceback)

    def _catch(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            QCoreApplication.exit(_INTERRUPTED)  # as after a kill, the next start offers the battle
        elif isinstance(error, Problem):
            self._caught.emit(error, "")
        else:
            place = kind, *[(frame.f_code, line) for frame, line in traceback.walk_tb(trace)][-1:]
            now = time.monotonic()
            if place not in self._last_seen or now - self._last_seen[place] > _REPEATS_IGNORED_FOR:
                self._last_seen[place] = now
                self._caught.emit(error, log_error(error))

    def _report(self, error: BaseException, entry: str) -> None:
        if isinstance(error, Problem):
            self._session.report(error)
            return
        text = tr("Unexpected error ({kind}). Check your last action and play on.", kind=type(error).__name__)
        copy = (tr("Copy details"), partial(QGuiApplication.clipboard().setText, entry))
        self._session.notify(Notice(text, "error", (copy,), "error", stays=True))


def open_error_log() -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(readable(error_log())))
