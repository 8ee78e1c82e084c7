import pytest
from PySide6.QtWidgets import QApplication

from hexbattle.ui.grids.feature import ANIMATED
from hexbattle.ui.projector.control import Projector


class Table:
    """The GM's window with the projector on."""

    def __init__(self, window, size):
        self.window, self.session, self.view = window, window.session, window.view
        self.projector = window.findChild(Projector)
        window.action("projector.show").trigger()
        self.show = self.projector.show
        self.screen, self.camera = self.show.window, self.show.window.camera
        self.screen.resize(*size)
        QApplication.processEvents()

    def picture(self):
        QApplication.processEvents()
        return self.screen.grab().toImage()


@pytest.fixture
def open_table(open_window, qtbot):
    def make(battle, size=(800, 450), animated=False):
        ANIMATED.set(animated)
        table = Table(open_window(battle), size)
        with qtbot.waitActive(table.window):
            table.window.activateWindow()
        return table

    return make
