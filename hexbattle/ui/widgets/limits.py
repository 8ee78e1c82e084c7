"""A field that holds only so much says so, under itself, when it is given more."""

from PySide6.QtCore import QMimeData, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDoubleSpinBox,
    QFrame,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from hexbattle.text import number, tr
from hexbattle.ui import theme
from hexbattle.ui.widgets.labels import PlainLabel
from hexbattle.ui.widgets.layouts import row

_SHOWN_FOR = 8000  # ms
_WIDTH = 300


class _Sign(QFrame):
    """Unlike a notice, it can be seen in any window and dialog."""

    def __init__(self, field: QWidget, text: str) -> None:
        window = field.window()
        for old in window.findChildren(_Sign):
            old.hide()
        super().__init__(window)
        theme.mark(self, "notice", "warning")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(row(PlainLabel(text, wrap=True), margin=8))
        self.resize(_WIDTH, self.heightForWidth(_WIDTH))
        corner, room = field.mapTo(window, QPoint(0, field.height() + 2)), window.size() - self.size()
        self.move(max(0, min(corner.x(), room.width())), max(0, min(corner.y(), room.height())))
        self.show()
        QTimer.singleShot(_SHOWN_FOR, self, self.deleteLater)


class LimitWatcher(QObject):
    """Names the limit of any number field or line with a `maxLength`, which Qt enforces in silence."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow)

    def _follow(self, _old: QWidget | None, new: QWidget | None) -> None:
        field = new.findChild(QLineEdit) if isinstance(new, QComboBox | QSpinBox | QDoubleSpinBox) else new
        if isinstance(field, QLineEdit) and not field.property("names_limit"):
            field.setProperty("names_limit", True)
            field.inputRejected.connect(self._explain)

    def _explain(self) -> None:
        field = self.sender()
        if not isinstance(field, QLineEdit):
            return
        length = len(field.text().encode("utf-16-le", "surrogatepass")) // 2  # Qt counts an emoji as two.
        if isinstance(spin := field.parentWidget(), QSpinBox | QDoubleSpinBox):
            low, high = number(spin.minimum(), 4), number(spin.maximum(), 4)
            _Sign(spin, tr("This field takes a number from {low} to {high}.", low=low, high=high))
        elif length >= field.maxLength() - 1:  # Otherwise it was a validator that rejected the input.
            text = tr("This field holds at most {limit} characters.", limit=field.maxLength())
            _Sign(field, f"{text}\n{tr('The rest was left out.')}")


class LimitedText(QPlainTextEdit):
    """Text of several lines. What does not fit is cut from the new text, never from what was there."""

    def __init__(self, longest: int) -> None:
        super().__init__()
        self._longest = longest
        self.textChanged.connect(self._drop_overflow)  # first, so that no other listener sees too much

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = source.text().replace("\r\n", "\n")
        room = max(0, self._longest - len(self.toPlainText()) + len(self.textCursor().selectedText()))
        self.insertPlainText(text[:room])
        self.ensureCursorVisible()
        if len(text) > room:
            self._explain(len(text) - room)

    def _drop_overflow(self) -> None:
        """Typed text ends at the cursor."""
        if (excess := len(self.toPlainText()) - self._longest) > 0:
            cursor = self.textCursor()
            cursor.movePosition(
                QTextCursor.MoveOperation.PreviousCharacter, cursor.MoveMode.KeepAnchor, excess
            )
            cursor.removeSelectedText()
            self._explain(excess)

    def _explain(self, excess: int) -> None:
        text = tr("This field holds at most {limit} characters.", limit=self._longest)
        _Sign(self, f"{text}\n{tr('Left out: {count}.', count=excess)}")
