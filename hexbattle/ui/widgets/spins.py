"""Fields for whole numbers."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QWheelEvent
from PySide6.QtWidgets import QSpinBox

_MOST_MODIFIER = 99


class Spin(QSpinBox):
    """A `width` suits its usual values, not its extremes. The wheel turns it only once it is clicked."""

    def __init__(self, name: str, least: int, most: int, width: int = 0) -> None:
        super().__init__(minimum=least, maximum=most)
        self._width = width
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_value(self, value: int) -> None:
        """Follows a change made elsewhere, and tells nobody."""
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)

    def sizeHint(self) -> QSize:
        usual = super().sizeHint()
        return QSize(self._width or usual.width(), usual.height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        QTimer.singleShot(0, self, self._select_untouched)  # after the click has placed the cursor

    def _select_untouched(self) -> None:
        if self.hasFocus() and not self.lineEdit().isModified():
            self.selectAll()


class ModifierSpin(Spin):
    """A bonus or a penalty, with its sign."""

    def __init__(self, name: str) -> None:
        super().__init__(name, -_MOST_MODIFIER, _MOST_MODIFIER, 52)

    def textFromValue(self, value: int) -> str:
        return f"{value:+}" if value else "0"
