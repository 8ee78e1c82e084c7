"""Keeps what is being typed on the disk, so that a kill loses at most half a second of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QLockFile, QObject, QTimer

from hexbattle.files import patiently, readable
from hexbattle.folders import data_folder
from hexbattle.messages import Msg, Problem
from hexbattle.model import new_id

if TYPE_CHECKING:
    from hexbattle.storage.unfinished import Work

SUFFIX = ".slip"
_BETWEEN_WRITES = 500  # ms


def slips_folder() -> Path:
    return data_folder() / "unfinished"


class SlipFile:
    """Its lock tells the slip of a running program from one that was left behind."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(readable(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # Only the end of its program makes a lock stale.

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def discard(self) -> None:
        with suppress(OSError):
            patiently(lambda: self.path.unlink(missing_ok=True))
        self.release()


def left_behind() -> Iterator[SlipFile]:
    """The slips that nobody is typing on, now claimed."""
    for path in sorted(slips_folder().glob(f"*{SUFFIX}")):
        file = SlipFile(path)
        if file.claim() and path.exists():
            yield file


class Slip(QObject):
    """The unfinished work of one editor or field. If that goes without clearing it, it is offered back."""

    def __init__(self, parent: QObject, on_failure: Callable[[Problem], object]) -> None:
        super().__init__(parent)
        self._on_failure, self._has_failed = on_failure, False
        self._file: SlipFile | None = None
        self._work: Work | None = None
        self._written: Work | None = None
        self._pause = QTimer(self, singleShot=True, interval=_BETWEEN_WRITES)
        self._pause.timeout.connect(self._write)
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self.leave_behind)

    def hold(self, work: Work | None) -> None:
        """None once the work is kept elsewhere, or given up."""
        self._work = work
        if work is None and self._file:
            self._file.discard()
            self._file = self._written = None
            self._pause.stop()
        elif not self._pause.isActive():  # never restarted, or steady typing would put it off for ever
            self._write()

    def leave_behind(self) -> None:
        """The work can be neither finished nor kept now, as when another battle is opened."""
        self._write()
        if self._file:
            self._file.release()
        self._file = self._work = self._written = None

    def _write(self) -> None:
        if self._work is None or self._work == self._written:
            return
        from hexbattle.storage.unfinished import write_slip

        self._pause.start()
        self._file = self._file or SlipFile(slips_folder() / f"{new_id()}{SUFFIX}")
        with suppress(OSError):  # the write names the cause
            slips_folder().mkdir(parents=True, exist_ok=True)
        self._file.claim()
        try:
            write_slip(self._file.path, self._work)
        except Problem as problem:
            if not self._has_failed:
                self._has_failed = True
                warning = Msg("A crash would lose what you are typing. {reason}", reason=problem.message)
                self._on_failure(Problem(warning))
        else:
            self._written, self._has_failed = self._work, False
