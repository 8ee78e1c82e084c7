"""Answers modal dialogs from inside their own event loops, as a user would."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLineEdit

PATIENCE = 500  # looks, about five seconds


class Modals:
    """Gives each modal dialog to the next expected answer. One that nobody answers is closed, and fails."""

    def __init__(self):
        self._answers = []
        self._faults = []
        self._busy = []
        self._waited = 0
        self._timer = QTimer(interval=10)
        # Through a second timer, because one whose slot is still running does not fire again.
        self._timer.timeout.connect(lambda: QTimer.singleShot(0, self._look))
        self._timer.start()

    def expect(self, *answers):
        """Each answer is a function that takes the dialog and closes it."""
        self._answers += answers

    def finish(self):
        self._timer.stop()
        unused, self._answers = self._answers, []
        if self._faults:
            raise self._faults[0]
        assert not unused, "an expected dialog never came"

    def _look(self):
        dialog = QApplication.activeModalWidget()
        if not isinstance(dialog, QDialog) or dialog in self._busy:
            self._waited = 0
        elif self._answers:
            self._waited = 0
            self._answer(dialog, self._answers.pop(0))
        elif (waited := self._waited + 1) < PATIENCE:
            self._waited = waited
        else:
            self._fail(dialog, AssertionError(f"nobody answered the dialog “{dialog.windowTitle()}”"))

    def _answer(self, dialog, answer):
        self._busy.append(dialog)
        try:
            owner = dialog.parentWidget()
            answer(dialog)
            if owner and not QApplication.activeModalWidget():
                owner.activateWindow()  # as a window manager would
        except Exception as fault:
            self._fail(dialog, fault)
        finally:
            self._busy.remove(dialog)

    def _fail(self, dialog, fault):
        self._waited = 0
        self._faults.append(fault)
        dialog.reject()


def press(text):
    """An answer: click the button with this text."""

    def answer(dialog):
        buttons = {
            b.text().replace("&", ""): b for b in dialog.findChildren(QAbstractButton) if b.isVisible()
        }
        QTest.mouseClick(buttons[text], Qt.MouseButton.LeftButton)

    return answer


def choose(path):
    """An answer: type this path into a file chooser and accept it."""

    def answer(dialog):
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return answer
