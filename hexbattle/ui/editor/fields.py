"""Controls that show and change one part of a form's character."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit

from hexbattle.messages import Problem
from hexbattle.text import say
from hexbattle.ui import theme
from hexbattle.ui.editor.codecs import DICE, Codec
from hexbattle.ui.editor.form import Form, Lens
from hexbattle.ui.widgets import as_tooltip, tip
from hexbattle.ui.widgets.limits import LimitedText

_HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
_STEPS = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}


def complete(field: QLineEdit, words: Iterable[str]) -> QCompleter:
    completer = QCompleter(sorted(set(words)), field)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    completer.setFilterMode(Qt.MatchFlag.MatchContains)
    field.setCompleter(completer)
    return completer


class Field(QLineEdit):
    """A mistake stays as typed and is marked, while the character keeps its last good value."""

    def __init__(self, form: Form, lens: Lens, codec: Codec, name: str, help: str = "") -> None:
        super().__init__()
        self.fault = ""
        self.usual: Callable[[], object] | None = None  # what an empty field comes to
        self._form, self._lens, self._codec, self._help = form, lens, codec, help
        self._value: Any = None
        self.setMaxLength(codec.longest)
        if codec.is_number or codec is DICE:
            self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        tip(self, help, name=name)
        self.textEdited.connect(self._type)
        self.returnPressed.connect(form.settle)

    def offer(self, words: Iterable[str]) -> None:
        complete(self, words).activated.connect(self._type)

    def refresh(self) -> None:
        if self.usual:
            self.setPlaceholderText(str(self.usual()))
        value = self._lens.get(self._form.character)
        is_being_typed = self._form.is_typing and self.isModified()
        if not is_being_typed and not (self.fault and value == self._value):
            self._mark("")
            self.setModified(False)
            if self.text() != (text := self._codec.show(value)):
                self.setText(text)
                self.setCursorPosition(0)
        self._value = value

    def event(self, event: QEvent) -> bool:
        # While nothing is being typed, Ctrl+Z is the window's, and takes back the last change.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            is_history = any(map(event.matches, _HISTORY_KEYS))
            if is_history and not self.isModified():
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._codec.is_number and (step := _STEPS.get(Qt.Key(event.key()))):
            with suppress(Problem):
                value = self._codec.parse(self.text() or self.placeholderText()) or 0
                self._type(self._codec.show(self._codec.parse(str(value + step))))
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._form.settle()

    def _type(self, text: str) -> None:
        if self.text() != text:
            self.setText(text)
        self.setModified(True)
        try:
            self._form.preview(lambda character: self._lens.put(character, self._codec.parse(text)))
            self._mark("")
        except Problem as problem:
            self._mark(say(problem.message))
        self._form.changed.emit()

    def _mark(self, fault: str) -> None:
        if fault != self.fault:
            self.fault = fault
            theme.mark(self, "invalid", bool(fault))
            self.setToolTip(as_tooltip(fault or self._help))


class Lines(LimitedText):
    """Text of several lines. A mistake is marked as in a `Field`."""

    def __init__(self, form: Form, lens: Lens, codec: Codec, name: str) -> None:
        super().__init__(codec.longest)
        self.fault = ""
        self._form, self._lens, self._codec = form, lens, codec
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.textChanged.connect(self._type)

    def refresh(self) -> None:
        text = self._codec.show(self._lens.get(self._form.character))
        is_being_typed = self._form.is_typing and self.hasFocus()
        if text != self.toPlainText() and not is_being_typed and not self.fault:
            with QSignalBlocker(self):
                self.setPlainText(text)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._form.settle()

    def _type(self) -> None:
        try:
            self._form.preview(lambda sheet: self._lens.put(sheet, self._codec.parse(self.toPlainText())))
            self.fault = ""
        except Problem as problem:
            self.fault = say(problem.message)
        theme.mark(self, "invalid", bool(self.fault))
        self._form.changed.emit()


class Choice(QComboBox):
    def __init__(self, form: Form, lens: Lens, options: Mapping[Any, str], name: str) -> None:
        super().__init__()
        self._form, self._lens, self._values = form, lens, list(options)
        self.addItems(list(options.values()))
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.activated.connect(self._choose)

    def refresh(self) -> None:
        self.setCurrentIndex(self._values.index(self._lens.get(self._form.character)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a page must not change what passes under the pointer

    def _choose(self, index: int) -> None:
        self._form.apply(self._lens.setting(self._values[index]))
