"""What the panel's pages share: a heading, whom they are for, an answer to the input, Enter and Esc."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QComboBox, QLayout, QLineEdit, QSizePolicy, QWidget

from hexbattle.messages import Problem
from hexbattle.model import LONGEST_NAME
from hexbattle.text import say, tr
from hexbattle.text.labels import capital
from hexbattle.ui import theme
from hexbattle.ui.figure.parts import names
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import STRETCH, ElidedLabel, PlainLabel, button, column, icon_button, row, scrolled
from hexbattle.ui.widgets.keyboard import ENTERS, overrides, overrides_with_ctrl
from hexbattle.ui.widgets.layouts import Part

Key = Qt.Key
# Within a page these never reach the window, where they would roll dice, remove figures or step back.
_OWN_KEYS = (*ENTERS, Key.Key_Escape, Key.Key_Delete, Key.Key_Backspace)


class Page(QWidget):
    """A subclass lays its fields out, then says in `plan` what they would do."""

    closed = Signal()
    left = Signal()  # it stays open, but is done with the keyboard
    is_for_selection = True

    def __init__(self, session: Session, title: str, verb: str) -> None:
        super().__init__()
        self.session = session
        self.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.back = icon_button("back", tr("Back to the figure (Esc)"), self.closed.emit)
        self.title = ElidedLabel(title, size=theme.LARGE, bold=True)
        self.whom = ElidedLabel(tone="accent", size=12)
        self.answer = PlainLabel(tone="muted", size=12, wrap=True)
        self.answer.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.go = button(verb, self.submit, primary=True)
        self._first: QWidget = self

    def lay_out(self, *parts: Part, first: QWidget | None = None, pinned: Sequence[Part] = ()) -> None:
        """`first` takes the keyboard when the page opens. What is `pinned` stays still at the foot."""
        self._first = first or self
        words = column(self.title, self.whom, spacing=0)
        head = row(self.back, words, spacing=4, margin=4)
        head.setStretchFactor(words, 1)
        body = QWidget()
        answer = () if self.answer in parts else (self.answer,)
        inner = column(*parts, *answer, STRETCH, spacing=5)
        inner.setContentsMargins(7, 0, 7, 0)
        body.setLayout(inner)
        foot = column(*pinned, self.go, spacing=3)
        foot.setContentsMargins(7, 4, 7, 6)
        self.setLayout(column(head, scrolled(body), foot, spacing=0))

    def begin(self, start: object = None) -> None:
        for field in (*self.findChildren(QComboBox), *self.findChildren(QLineEdit)):
            field.installEventFilter(self)
        self.follow()
        self._first.setFocus(Qt.FocusReason.TabFocusReason)
        if line := _line_of(self._first):
            line.setText(line.text())  # What was typed last time is no longer Undo's business.
            line.selectAll()

    def follow(self) -> None:
        """The battle or the selection has changed."""
        self.whom.setText(names(self.session.selected))
        self.whom.setVisible(self.is_for_selection)
        self.check()

    def plan(self) -> tuple[str, Callable[[], object]]:
        """What the fields would do, in words and as a call. Raises `Problem` if they cannot be read."""
        return "", lambda: None

    def check(self, *_: object, is_insisted: bool = False) -> None:
        """Half-typed input is not yet an error, so it is red only after Enter."""
        try:
            text, tone = self.plan()[0], "muted"
        except Problem as problem:
            text, tone = capital(say(problem.message)), "danger" if is_insisted else "warning"
        self.answer.setText(text)
        self.answer.set_tone(tone)
        self.answer.setVisible(bool(text))

    def submit(self) -> None:
        try:
            run = self.plan()[1]
        except Problem:
            self.check(is_insisted=True)
            return
        self.leave()  # first, so that the card can take the keyboard
        run()

    def leave(self) -> None:
        self.closed.emit()

    def event(self, event: QEvent) -> bool:
        if overrides(event, *_OWN_KEYS) and not overrides_with_ctrl(event):
            event.accept()
            return True
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """An editable list would swallow Enter, and a field with nothing to undo the window's Undo."""
        if not isinstance(event, QKeyEvent) or not (line := _line_of(watched)):
            return False
        if event.type() == QEvent.Type.KeyPress and event.key() in ENTERS and watched is not line:
            self.submit()
            return True
        is_undo = overrides_with_ctrl(event) and event.matches(QKeySequence.StandardKey.Undo)
        return is_undo and not line.isUndoAvailable()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTERS:
            self.submit()
        elif event.key() == Key.Key_Escape:
            self.closed.emit()
        else:
            super().keyPressEvent(event)

    def field(self, name: str, example: str = "") -> QLineEdit:
        result = QLineEdit(placeholderText=example, maxLength=LONGEST_NAME)
        result.setAccessibleName(name)
        result.textChanged.connect(self.check)
        return result


def _line_of(widget: QObject) -> QLineEdit | None:
    line = widget.lineEdit() if isinstance(widget, QComboBox) else widget
    return line if isinstance(line, QLineEdit) else None


def labeled(text: str, widget: QWidget) -> QLayout:
    """A name on the left and its field on the right."""
    label = ElidedLabel(text, tone="muted", size=12)
    layout = row(label, widget, spacing=4)
    layout.setStretchFactor(label, 1)
    return layout


def caption(text: str) -> PlainLabel:
    return ElidedLabel(text, tone="muted", size=12)


def narrow(box: QComboBox, name: str) -> QComboBox:
    """A list that does not widen the panel to its longest entry."""
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(4)
    box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    box.setMaxVisibleItems(18)
    return box
