"""The control for one point of the book. What the book's model declares there decides which it is."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QToolButton

from hexbattle.messages import Problem
from hexbattle.model import whole
from hexbattle.rules.book.rows import LONGEST_TEXT, Critical, built_in_criticals
from hexbattle.rules.notation import parse_number
from hexbattle.text import say, tr
from hexbattle.text.house import Point, row_effect
from hexbattle.ui import theme
from hexbattle.ui.rule_set.draft import RulesDraft
from hexbattle.ui.widgets import icon_button, tip

_LONGEST_NUMBER = 20


class Choice(QComboBox):
    """A drop-down list of values. The wheel scrolls the page past it, and changes nothing."""

    chosen = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        self.setMaxVisibleItems(18)
        self._offered: list[tuple[Any, str]] = []
        self.activated.connect(lambda: self.chosen.emit(self.value()))

    def offer(self, choices: Mapping[Any, str]) -> None:
        if list(choices.items()) != self._offered:
            self._offered = list(choices.items())
            self.clear()
            self.addItems(list(choices.values()))

    def value(self) -> Any:
        return self._offered[self.currentIndex()][0] if self._offered else None

    def show_value(self, value: object) -> None:
        self.setCurrentIndex([offered for offered, _ in self._offered].index(value))

    def showPopup(self) -> None:
        """The list is as wide as its longest entry, however narrow the box."""
        widest = max(self.fontMetrics().horizontalAdvance(text) for _, text in self._offered)
        self.view().setMinimumWidth(min(widest + 36, 640))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class ChoiceField(Choice):
    def __init__(self, draft: RulesDraft, point: Point) -> None:
        super().__init__(point.title)
        self._draft, self.point = draft, point
        self.chosen.connect(lambda value: draft.set(self.point.path, value))

    def refresh(self) -> None:
        point, value = self.point, self._draft.value(self.point.path)
        choices = dict(point.choices)
        if point.kind.type is Critical:  # a row that stands in for another: a built-in one, or the file's
            value = None if value is None else Critical.model_validate(value)
            choices = {row: row_effect(row) for row in (*built_in_criticals(), value) if row}
        self.offer(({None: point.blank} if point.kind.is_optional else {}) | choices)
        self.show_value(value)
        _mark(self, self._draft)


class TickField(QCheckBox):
    def __init__(self, draft: RulesDraft, point: Point) -> None:
        super().__init__()
        self._draft, self.point = draft, point
        self.clicked.connect(lambda: draft.set(self.point.path, self.isChecked()))

    def refresh(self) -> None:
        self.setChecked(self._draft.value(self.point.path))
        _mark(self, self._draft)


class TypedField(QLineEdit):
    """Takes effect with each key. While its text is bad, the value is what it was before the typing."""

    def __init__(self, draft: RulesDraft, point: Point) -> None:
        super().__init__()
        self._draft, self.point = draft, point
        self._before = draft.rules  # as they were when the typing began
        self._is_typed_in = False
        self._is_taking = False
        is_words = point.kind.type is str
        self.setMaxLength(LONGEST_TEXT if is_words else _LONGEST_NUMBER)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft if is_words else Qt.AlignmentFlag.AlignCenter)
        self.textEdited.connect(self._take)

    @property
    def is_refused(self) -> bool:
        return bool(self.property("invalid"))

    def refresh(self) -> None:
        if not self._is_taking:
            self._is_typed_in = False
            value = self._draft.value(self.point.path)
            self.setText("" if value is None else self.point.words(value))
            self.setCursorPosition(0)
            theme.mark(self, "invalid", False)
        book = None if self.point.kind.is_optional else self._draft.book_value(self.point.path)
        self.setPlaceholderText(self.point.words(book))
        _mark(self, self._draft)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.point.kind.type is not str and not self._is_typed_in:
            QTimer.singleShot(0, self, self._select_untouched)  # after the click has placed the cursor

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        is_left = event.reason() not in (
            Qt.FocusReason.ActiveWindowFocusReason,
            Qt.FocusReason.PopupFocusReason,
        )
        if self._is_typed_in and is_left:
            self.refresh()

    def _select_untouched(self) -> None:
        if self.hasFocus() and not self._is_typed_in:
            self.selectAll()

    def _take(self, text: str) -> None:
        if not self._is_typed_in:
            self._before, self._is_typed_in = self._draft.rules, True
        self._is_taking = True
        try:
            self._write(text.strip())
            theme.mark(self, "invalid", False)
        except Problem as problem:
            self._draft.replace(self._before, self.point.path)
            theme.mark(self, "invalid")
            kept = self.point.words(self._draft.value(self.point.path))
            reason = {"name": self.point.title, "reason": say(problem.message).rstrip("."), "value": kept}
            self._draft.refused.emit(tr("{name}: {reason}. It stays as it was: {value}.", **reason))
        finally:
            self._is_taking = False

    def _write(self, text: str) -> None:
        path, kind = self.point.path, self.point.kind
        if text:
            self._draft.set(path, whole(parse_number(text)) if kind.type is int else text, path)
        elif kind.is_optional:
            self._draft.set(path, None, path)
        else:
            self._draft.reset(path, typing=path)


Field = ChoiceField | TickField | TypedField


def field_for(draft: RulesDraft, point: Point) -> Field:
    if point.kind.type is bool:
        return TickField(draft, point)
    if point.choices or point.kind.type is Critical:
        return ChoiceField(draft, point)
    return TypedField(draft, point)


def reset_button(name: str, reset: Callable[[], object]) -> QToolButton:
    """It keeps its room while it is hidden, so that nothing moves when a value is changed."""
    made = icon_button("undo", tr("Back to the book: {name}", name=name), reset, size=14)
    policy = made.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    made.setSizePolicy(policy)
    return made


def _mark(field: Field, draft: RulesDraft) -> None:
    point, is_changed = field.point, draft.is_changed(field.point.path)
    theme.mark(field, "changed", is_changed)
    book = point.words(draft.book_value(point.path)) if is_changed else ""
    lines = (point.title, point.note, tr("In the book: {value}", value=book) if book else "")
    tip(field, "\n".join(filter(None, lines)), name=point.title)
