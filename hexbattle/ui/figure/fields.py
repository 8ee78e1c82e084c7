"""The panel's fields: numbers that the GM can set by hand, and notes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import (
    QCoreApplication,
    QEvent,
    QObject,
    QRectF,
    QSignalBlocker,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hexbattle.model import LONGEST_NOTES
from hexbattle.text import tr
from hexbattle.ui import theme
from hexbattle.ui.widgets import Spin, tip
from hexbattle.ui.widgets.keyboard import ENTERS, overrides, overrides_with_ctrl
from hexbattle.ui.widgets.limits import LimitedText

_LONGEST_TIP = 1500
_NOTES_PAUSE = 1500  # ms without a key, after which what is typed is kept


class Counter(Spin):
    """A number of the battle. Enter sets it, Esc leaves it, and both hand the keyboard back."""

    left = Signal()

    def __init__(
        self, name: str, least: int, most: int, put: Callable[[int], object], width: int = 58
    ) -> None:
        super().__init__(name, least, most, width)
        self._owner: object = None
        self.setKeyboardTracking(False)
        self.valueChanged.connect(put)

    def show_for(self, owner: object, value: int) -> None:
        """What was typed for one owner is never set on the next."""
        value = min(max(value, self.minimum()), self.maximum())
        is_other, self._owner = owner != self._owner, owner
        if is_other or value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)
        if is_other and self.hasFocus():
            self.left.emit()

    def event(self, event: QEvent) -> bool:
        if overrides(event, Qt.Key.Key_Escape):
            event.accept()
            return True
        return super().event(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Only a click on an arrow comes here. Nobody means to type after that, so the keys go back."""
        super().mouseReleaseEvent(event)
        self.left.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setValue(self.value())
        else:
            super().keyPressEvent(event)
        if event.key() in (*ENTERS, Qt.Key.Key_Escape):
            event.accept()
            self.left.emit()


class Bar(QWidget):
    """How much is left, as a length."""

    def __init__(self) -> None:
        super().__init__()
        self.share, self._color = 1.0, QColor(theme.GOOD)
        self.setFixedHeight(5)

    def show_share(self, share: float, color: QColor) -> None:
        self.share, self._color = min(max(share, 0), 1), color
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for color, share in ((QColor(theme.FIELD), 1.0), (self._color, self.share)):
                painter.setBrush(color)
                painter.drawRoundedRect(QRectF(0, 0, self.width() * share, self.height()), 2.5, 2.5)


class _Clicks(QObject):
    def __init__(self, parent: QObject, before_click: Callable[[], object]) -> None:
        super().__init__(parent)
        self._before_click = before_click

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self._before_click()
        return False


class NotesField(LimitedText):
    """Keeps what is typed after a pause, and before any click or Ctrl key can start something else."""

    left = Signal()
    typed = Signal(str, str)  # the owner, and text that is not kept yet

    def __init__(self, keep: Callable[[str, str], object]) -> None:
        super().__init__(LONGEST_NOTES)
        self._keep, self._owner = keep, ""
        self._pause = QTimer(self, singleShot=True, interval=_NOTES_PAUSE)
        self._pause.timeout.connect(self._hand_in)
        self._clicks = _Clicks(self, self._hand_in)
        self.textChanged.connect(self._note_typing)
        self.setPlaceholderText(tr("GM's notes"))
        self.setFont(theme.font(12))
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.MinimumExpanding)
        self.setMaximumHeight(120)
        self.setAccessibleName(tr("GM's notes"))

    def sizeHint(self) -> QSize:
        return QSize(100, 28)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_notes(self, owner: str, notes: str) -> None:
        if owner != self._owner and self._pause.isActive():
            # Not at once: this may be the middle of another change.
            self.forget()
            QTimer.singleShot(0, self, partial(self._keep, self._owner, self.toPlainText()))
        if owner != self._owner and self.hasFocus():
            self.left.emit()
        self._owner = owner
        tip(self, notes[:_LONGEST_TIP] or tr("The players never see these."))  # The field may show one line.
        if not self._pause.isActive() and notes != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(notes)

    def forget(self) -> None:
        """Nothing waits to be kept any more."""
        self._pause.stop()
        if app := QCoreApplication.instance():
            app.removeEventFilter(self._clicks)

    def event(self, event: QEvent) -> bool:
        if overrides(event, Qt.Key.Key_Escape):
            event.accept()
            return True
        if overrides_with_ctrl(event) and self._pause.isActive():
            self._hand_in()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self._pause.isActive():
            self._hand_in()

    def _note_typing(self) -> None:
        if not self._pause.isActive() and (app := QCoreApplication.instance()):
            app.installEventFilter(self._clicks)  # for so long only, since it slows every event
        self._pause.start()
        self.typed.emit(self._owner, self.toPlainText())

    def _hand_in(self) -> None:
        self.forget()
        self._keep(self._owner, self.toPlainText())
