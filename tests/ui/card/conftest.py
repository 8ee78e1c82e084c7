import pytest
from PySide6.QtWidgets import QApplication

from tests.support.card import CardUser


@pytest.fixture
def table(open_window):
    """`table(battle)` gives a GM with the keyboard on the map."""

    def start(state=None):
        gm = CardUser(open_window(state))
        gm.session.document.dice.seed(3)
        gm.window.view.setFocus()
        QApplication.processEvents()
        return gm

    return start
