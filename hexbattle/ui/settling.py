"""Lets the maps show a change first. The panels follow a moment later, and always before a key or a click."""

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication

MOMENT_MS = 40
_INPUT = {
    QEvent.Type.ShortcutOverride,
    QEvent.Type.KeyPress,
    QEvent.Type.InputMethod,
    QEvent.Type.MouseButtonPress,
    QEvent.Type.MouseButtonRelease,
    QEvent.Type.Wheel,
    QEvent.Type.Drop,
}


class Settling(QObject):
    """What only shows the battle may connect to `ended`, in place of the session's `changed`."""

    ended = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_on = False
        self._moment = QTimer(self, singleShot=True, interval=MOMENT_MS)
        self._moment.timeout.connect(self.end)

    def begin(self) -> None:
        """Before the listeners hear of a change."""
        self.is_on = True

    def wait(self) -> None:
        """After they have heard."""
        self._moment.start()
        # Input passes through a native window before any widget or shortcut gets it.
        for window in QGuiApplication.allWindows():
            window.installEventFilter(self)

    def wait_for(self, widget: QObject) -> None:
        """As `wait`, but the moment is counted anew from the widget's first painting."""
        self.wait()
        widget.installEventFilter(self)

    def soon(self) -> None:
        """After something other than a change of the battle, such as the opening of the card."""
        if not self.is_on:
            self.begin()
            self.wait()

    def end(self) -> None:
        if self.is_on:
            self.cancel()
            self.ended.emit()

    def cancel(self) -> None:
        self._moment.stop()
        self.is_on = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not self.is_on:
            watched.removeEventFilter(self)  # It would slow every frame of a drag.
        elif event.type() in _INPUT:
            self.end()
        elif event.type() == QEvent.Type.Paint and watched.isWidgetType():
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self, self._moment.start)
        return False
