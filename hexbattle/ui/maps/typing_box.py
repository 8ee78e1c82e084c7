"""A small box for typing at a place on the map, in place of a dialog."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from hexbattle.document.document import Update
from hexbattle.hexes import Point
from hexbattle.messages import Problem
from hexbattle.text import say
from hexbattle.ui import theme
from hexbattle.ui.scene.view import MapView
from hexbattle.ui.slips import Slip
from hexbattle.ui.widgets import PlainLabel, column
from hexbattle.ui.widgets.keyboard import ENTERS


class TypingBox(QFrame):
    """Enter or a click elsewhere hands the text to `on_done`, and Esc drops it. A Problem keeps it open."""

    def __init__(
        self,
        view: MapView,
        at: Point,
        prompt: str,
        text: str,
        on_done: Callable[[str], object],
        lines: int = 1,
    ) -> None:
        super().__init__(view)
        theme.mark(self, "card")
        self._view, self._on_done, self._is_open = view, on_done, True
        self.slip = Slip(self, view.session.report)
        self.prompt = PlainLabel(prompt, tone="muted", size=12, wrap=True)
        self.field = _Field(self, lines)
        self.field.setAccessibleName(prompt)
        self.field.setPlainText(text)
        self.field.selectAll()
        self.setLayout(column(self.prompt, self.field, spacing=4, margin=8))
        self._place(view.position_of(at) + QPoint(-30, 16))
        view.session.changed.connect(self._follow)
        self.show()
        self.field.setFocus()

    def finish(self, keep: bool) -> None:
        if not self._is_open:
            return
        self._is_open = False
        try:
            if keep:
                self._on_done(self.field.toPlainText().strip())
        except Problem as problem:
            self._is_open = True
            self.prompt.setText(say(problem.message))
            self.prompt.set_tone("danger")
            self._place(self.pos())
            return
        self.slip.hold(None)
        if self.field.hasFocus():
            self._view.setFocus()
        self.hide()
        self.deleteLater()

    def _follow(self, update: Update) -> None:
        if update.cause == "load":
            self.slip.leave_behind()
            self.finish(keep=False)

    def _place(self, corner: QPoint) -> None:
        self.resize(300, self.heightForWidth(300))
        room = self._view.size() - self.size()
        self.move(max(0, min(corner.x(), room.width())), max(0, min(corner.y(), room.height())))


class _Field(QPlainTextEdit):
    def __init__(self, box: TypingBox, lines: int) -> None:
        super().__init__()
        self._box, self._lines = box, lines
        self.setFixedHeight(self.fontMetrics().lineSpacing() * lines + 18)
        self.setTabChangesFocus(True)
        if lines == 1:
            self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # every key is text here, and none a command
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in ENTERS
        if event.key() == Qt.Key.Key_Escape:
            self._box.finish(keep=False)
        elif is_enter and self._lines > 1 and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        elif is_enter:
            self._box.finish(keep=True)
        else:
            super().keyPressEvent(event)
        event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self._box.finish(keep=True)
