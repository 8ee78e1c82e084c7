"""Working the map tools as a user does. Places are points in yards."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support import user
from tests.support.mouse import PLAIN, RIGHT, Mouse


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
        user.click(button)

    def key(self, key, keys=PLAIN):
        QTest.keyClick(QApplication.focusWidget(), key, keys)

    def type(self, text):
        """Into the box that has the keyboard, then Enter."""
        QApplication.focusWidget().insertPlainText(text)
        self.key(Qt.Key.Key_Return)

    def pick(self, place, entry):
        """An entry of the right click's menu."""
        self.click(place, RIGHT)
        user.click_entry(QApplication.activePopupWidget(), entry)

    def drop(self, path):
        user.drop(self.window, user.as_dragged([path]), self.window.rect().center())

    def undo(self):
        self.window.action("edit.undo").trigger()
