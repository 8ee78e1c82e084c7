import pytest

from hexbattle.document.document import Document
from hexbattle.ui.session import Session
from hexbattle.ui.window import MainWindow
from tests.support.battles import duel
from tests.support.figure_panel import Hands


@pytest.fixture(scope="module")
def kept_windows():
    windows = []
    yield windows
    for window in windows:
        window.retire()
        window.deleteLater()


@pytest.fixture
def play(qtbot, modals, kept_windows):
    """`play(battle)` opens it in an English window that a module's tests share: one is slow to build."""
    if not kept_windows:
        kept_windows.append(MainWindow(Session(Document(duel()))))
    (window,) = kept_windows

    def load(battle=None):
        window.session.document.load(battle or duel())
        for notice in list(window.notices.cards):
            notice.dismiss()
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return Hands(window)

    yield load
    window.hide()
    window.destroy()  # Offscreen, a window that is only hidden keeps the focus and is never activated again.
