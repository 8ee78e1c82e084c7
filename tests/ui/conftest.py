"""Windows for tests. No test leaks one, and no modal dialog can hang a test."""

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from hexbattle.document.document import Document
from hexbattle.ui.app import application
from hexbattle.ui.session import Session
from hexbattle.ui.settling import Settling
from tests.support.battles import duel
from tests.support.dialogs import Modals


@pytest.fixture(scope="session")
def qapp(qapp):
    return application()


@pytest.fixture(autouse=True)
def no_leaked_windows(qapp):
    """A window that a test shows must be gone or hidden at its end: see `qtbot.addWidget`."""
    yield
    parts = [part for top in QApplication.topLevelWidgets() for part in (top, *top.findChildren(QObject))]
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    # The Python side of a deleted window lives on, and with it pictures that add up to gigabytes in a run.
    for part in parts:
        if not isValid(part):
            vars(part).clear()
    leaked = [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
    names = [type(widget).__name__ for widget in leaked]
    for widget in leaked:
        widget.hide()
    assert not names, f"still on the screen: {names}"


@pytest.fixture(autouse=True)
def modals(qapp, no_leaked_windows):
    """Answers modal dialogs, as in `modals.expect(press("Cancel"))`. Any other fails the test."""
    watcher = Modals()
    yield watcher
    watcher.finish()


@pytest.fixture(autouse=True)
def prompt_panels(monkeypatch):
    """The panels follow each change at once, so that a test need not wait a moment to read them."""
    monkeypatch.setattr(Settling, "wait", Settling.end)


@pytest.fixture
def open_window(qtbot, modals):
    """`open_window(battle)` gives the GM's window at 1366x768, shown and active."""
    from hexbattle.ui.window import MainWindow

    windows = []

    def make(battle=None, log=(), path=None, size=(1366, 768)):
        window = MainWindow(Session(Document(battle or duel(), log, path)))
        windows.append(window)
        window.resize(*size)
        if size != (1366, 768):
            window.docks.reset()
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    yield make
    for window in windows:
        window.retire()
        window.deleteLater()


@pytest.fixture
def window(open_window):
    """The window on `duel()`: A of the party and B of the foes, face to face.

    Ask for `russian` before it to have it in Russian.
    """
    return open_window()
