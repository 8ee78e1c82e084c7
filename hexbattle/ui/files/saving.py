"""Saving from a window, for a battle and a campaign alike. Unsaved work is never dropped unasked."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from hexbattle.document.base import BaseDocument
from hexbattle.files import readable
from hexbattle.messages import Problem, Refusal
from hexbattle.text import say, tr
from hexbattle.ui import icons, theme
from hexbattle.ui.session import Notice

SAVE_NOTICE = "save"

Answer = QMessageBox.StandardButton
Opened = TypeVar("Opened")


class DocumentFiles(ABC):
    """Save, Save as, and the question about unsaved work."""

    def __init__(self, window: QWidget, document: BaseDocument[Any, Any]) -> None:
        self._window, self._document = window, document

    @abstractmethod
    def _title(self) -> str:
        """What the GM calls the document."""

    @abstractmethod
    def _choose_path(self, name: str) -> Path | None:
        """Asks where to save, suggesting this name."""

    @abstractmethod
    def _show(self, notice: Notice | None) -> None:
        """Says how a save went. None takes down what was said of the last one."""

    @abstractmethod
    def _remember(self, path: Path) -> None:
        """Makes this the file that the next start opens."""

    def _saves_in_place(self, path: Path) -> bool:
        return True

    def save(self) -> bool:
        path = self._document.path
        return self._write(path) if path and self._saves_in_place(path) else self.save_as()

    def save_as(self) -> bool:
        _finish_typing()
        old = self._document.path
        path = self._choose_path(readable(old.stem) if old else self._title())
        # The chooser has asked about replacing the file, whoever wrote it.
        return path is not None and self._write(path, force=True)

    def may_discard(self) -> bool:
        """Asks about unsaved work. False if the GM cancels, or the save fails."""
        _finish_typing()
        if not self._document.is_modified:
            return True
        self._window.show()
        answer = _ask_to_save(self._window, self._title())
        return self.save() if answer == Answer.Save else answer == Answer.Discard

    def _make_way(self, opened: Opened, read_again: Callable[[], Opened]) -> Opened | None:
        """What to open in the document's place, or None if the GM keeps the document."""
        last_saved = self._document.fingerprint
        if not self.may_discard():
            return None
        # The GM may just have saved over this very file.
        return opened if self._document.fingerprint is last_saved else read_again()

    def _write(self, path: Path, force: bool = False) -> bool:
        _finish_typing()
        try:
            with busy():
                warning = self._document.save(path, force)
        except Problem as problem:
            offers: list[tuple[str, Callable[[], object]]] = [(tr("Save as…"), self.save_as)]
            if isinstance(problem, Refusal):  # only another program's change stands in the way
                offers.append((tr("Replace it"), partial(self._write, path, True)))
            self._show(Notice(say(problem.message), "error", tuple(offers), SAVE_NOTICE, stays=True))
            return False
        self._show(Notice(say(warning.message), "warning", key=SAVE_NOTICE) if warning else None)
        self._remember(path)
        return True


def _finish_typing() -> None:
    """A field commits its text when it loses the keyboard, which a shortcut does not take from it."""
    if field := QApplication.focusWidget():
        field.clearFocus()
        field.setFocus()


def _ask_to_save(parent: QWidget, name: str) -> int:
    box = QMessageBox(parent)
    box.setWindowTitle(tr("Unsaved changes"))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(tr("Save the changes to “{name}”?", name=name))
    box.setIconPixmap(icons.pixmap("save", 36, theme.ACCENT, parent.devicePixelRatioF()))
    box.setStandardButtons(Answer.Save | Answer.Discard | Answer.Cancel)
    box.setDefaultButton(Answer.Save)
    box.button(Answer.Discard).setText(tr("Don't save"))
    theme.mark(box.button(Answer.Save), "primary")
    chosen = box.exec()
    box.deleteLater()
    return chosen


@contextmanager
def busy() -> Iterator[None]:
    """Shows the waiting cursor."""
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QApplication.restoreOverrideCursor()
