"""Working the map tools as a user does. Places are points in yards."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support.mouse import LEFT, PLAIN, RIGHT, Mouse


class Hand(Mouse):
    def __init__(self, window):
        super().__init__(window.view)
        self.window = window

    def pixel(self, place):
        return self.view.position_of(place) if isinstance(place, tuple) else super().pixel(place)

    @property
    def map(self):
        return self.window.session.battle.map

    def take(self, tool_id):
        """Clicks the tool's button in the strip."""
        self.push(self.window.stage.strip.widgetForAction(self.window.action(f"tool.{tool_id}")))
        assert self.view.tool.id == tool_id
        return self.view.tool

    def push(self, button):
        QApplication.processEvents()
        assert button.isVisible() and button.isEnabled()
        QTest.mouseClick(button, LEFT)

    def key(self, key, keys=PLAIN):
        QTest.keyClick(QApplication.focusWidget(), key, keys)

    def type(self, text):
        """Into the box that has the keyboard, then Enter."""
        QApplication.focusWidget().insertPlainText(text)
        self.key(Qt.Key.Key_Return)

    def pick(self, place, entry):
        """An entry of the right click's menu."""
        self.click(place, RIGHT)
        menu = QApplication.activePopupWidget()
        action = next(action for action in menu.actions() if action.text() == entry)
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())

    def drop(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        how, point = (Qt.DropAction.CopyAction, data, LEFT, PLAIN), self.window.rect().center()
        QApplication.sendEvent(self.window.windowHandle(), QDragEnterEvent(point, *how))
        QApplication.sendEvent(self.window.windowHandle(), QDropEvent(QPointF(point), *how))

    def undo(self):
        self.window.action("edit.undo").trigger()
