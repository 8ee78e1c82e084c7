"""Real mouse events on the GM's map. A place is a hex, a figure's id, or a pixel of the view."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QCursor, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
PLAIN, ALT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.AltModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier
_NONE = Qt.MouseButton.NoButton


class Mouse:
    def __init__(self, view):
        self.view = view
        self.held = _NONE

    def pixel(self, place):
        if isinstance(place, QPoint):
            return place
        return (
            self.view.position_of_figure(place)
            if isinstance(place, str)
            else self.view.position_of_hex(place)
        )

    def press(self, place, button=LEFT, keys=PLAIN):
        self.held |= button
        self._send(QEvent.Type.MouseButtonPress, place, button, keys)

    def move(self, place, keys=PLAIN):
        self._send(QEvent.Type.MouseMove, place, _NONE, keys)

    def rest_at(self, place):
        """Moves the screen's own pointer, so that a widget that appears under it takes it away."""
        port, window = self.view.viewport(), self.view.window()
        pixel = self.pixel(place)
        if port.rect().contains(pixel):  # a figure may be out of view
            QCursor.setPos(port.mapToGlobal(pixel))
            QTest.mouseMove(window.windowHandle(), port.mapTo(window, pixel))

    def release(self, place, button=LEFT, keys=PLAIN):
        self.held &= ~button
        self._send(QEvent.Type.MouseButtonRelease, place, button, keys)

    def click(self, place, button=LEFT, keys=PLAIN):
        pixel = self.pixel(place)
        self.press(pixel, button, keys)
        self.release(pixel, button, keys)

    def double_click(self, place):
        pixel = self.pixel(place)
        self.click(pixel)
        self.held |= LEFT
        self._send(QEvent.Type.MouseButtonDblClick, pixel, LEFT, PLAIN)
        self.release(pixel)

    def drag(self, start, end, button=LEFT, keys=PLAIN):
        start, end = self.pixel(start), self.pixel(end)
        self.press(start, button, keys)
        self.move((start + end) / 2, keys)
        self.move(end, keys)
        self.release(end, button, keys)

    def wheel(self, place, notches):
        at, port = QPointF(self.pixel(place)), self.view.viewport()
        turn = QPoint(0, round(120 * notches))
        event = QWheelEvent(
            at, port.mapToGlobal(at), QPoint(), turn, _NONE, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
        )
        QApplication.sendEvent(port, event)

    def _send(self, kind, place, button, keys):
        at, port = QPointF(self.pixel(place)), self.view.viewport()
        QApplication.sendEvent(port, QMouseEvent(kind, at, port.mapToGlobal(at), button, self.held, keys))
