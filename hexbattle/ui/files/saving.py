"""What saving a battle and saving a campaign have in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from hexbattle.messages import Problem, Refusal
from hexbattle.text import say, tr
from hexbattle.ui import icons, theme
from hexbattle.ui.session import Notice

SAVE_NOTICE = "save"


def saved_or_given_up(parent: QWidget, name: str, save: Callable[[], bool]) -> bool:
    """Asks about unsaved work. False if the GM cancels, or the save fails."""
    answer = QMessageBox.StandardButton
    box = QMessageBox(parent)
    box.setWindowTitle(tr("Unsaved changes"))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(tr("Save the changes to “{name}”?", name=name))
    box.setIconPixmap(icons.pixmap("save", 36, theme.ACCENT, parent.devicePixelRatioF()))
    box.setStandardButtons(answer.Save | answer.Discard | answer.Cancel)
    box.setDefaultButton(answer.Save)
    box.button(answer.Discard).setText(tr("Don't save"))
    theme.mark(box.button(answer.Save), "primary")
    chosen = box.exec()
    box.deleteLater()
    return save() if chosen == answer.Save else chosen == answer.Discard


def failed_save(problem: Problem, save_as: Callable[[], object], overwrite: Callable[[], object]) -> Notice:
    """Offers another place; and the same one again if only another program's change stood in the way."""
    offers = (tr("Save as…"), save_as), (tr("Replace it"), overwrite)
    offered = offers if isinstance(problem, Refusal) else offers[:1]
    return Notice(say(problem.message), "error", offered, SAVE_NOTICE, stays=True)


@contextmanager
def busy() -> Iterator[None]:
    """Shows the waiting cursor."""
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QApplication.restoreOverrideCursor()
