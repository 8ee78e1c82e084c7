"""Keeps the GM's keys working while the players' window has the keyboard.

Wayland gives it to every new window, and any desktop does after a click on one.
"""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from hexbattle.ui.keys import is_kept


class KeyRelay(QObject):
    def __init__(self, players_window: QWidget, gm_window: QWidget) -> None:
        super().__init__(players_window)
        self._gm_window = gm_window
        players_window.addActions(gm_window.actions())
        for part in players_window.findChildren(QWidget):
            part.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        players_window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        control = self._gm_window.focusWidget() or self._gm_window
        if event.type() == QEvent.Type.ShortcutOverride and is_kept(control, event):
            event.accept()
        else:
            QApplication.sendEvent(control, event)
        # Wayland lets a program move the keyboard only in answer to a key.
        if event.type() == QEvent.Type.KeyRelease and not QApplication.activeModalWidget():
            self._gm_window.activateWindow()
        return True
