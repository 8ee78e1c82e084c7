"""What the editor's pages are built on."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QFrame,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from hexbattle.ui import theme
from hexbattle.ui.editor.codecs import Codec
from hexbattle.ui.editor.fields import Choice, Field, Lines
from hexbattle.ui.editor.form import Edit, Form, Lens
from hexbattle.ui.widgets import (
    ElidedLabel,
    PlainLabel,
    clear,
    column,
    holder,
    icon_button,
    menu_text,
    tip,
)
from hexbattle.ui.widgets.keyboard import order_tabs

NUMBER_WIDTH = 58
SIDE_WIDTH = 206  # of a page's left column


class Panel(QWidget):
    """Controls that follow a form. They are built when first shown, and again when `shape` changes."""

    def __init__(self, form: Form) -> None:
        super().__init__()
        self.form = form
        self._built_for: object = None
        self._refreshers: list[Callable[[], object]] = []
        self._frame = column(spacing=0)
        self.setLayout(self._frame)
        form.changed.connect(self.refresh)

    def shape(self) -> object:
        """Whatever decides which controls there are, besides the edition."""
        return ()

    @abstractmethod
    def build(self) -> QLayout:
        """The controls for the present shape."""

    def refresh(self) -> None:
        if not self.isVisible():
            return
        if (shape := (self.form.book, self.shape())) != self._built_for:
            self._built_for, self._refreshers = shape, []
            for old in typed_fields(self):
                old.fault = ""
            clear(self._frame)
            content = holder(self.build())
            self._frame.addWidget(content)
            content.show()
            order_tabs(self.window())
        for refresh in self._refreshers:
            refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def scroll_to(self, control: QWidget) -> None:
        """Once it has been laid out."""
        QTimer.singleShot(0, control, lambda: self._reveal(control))

    def _reveal(self, control: QWidget) -> None:
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea):
            area.ensureWidgetVisible(control)

    def follow(self, refresh: Callable[[], object]) -> None:
        self._refreshers.append(refresh)

    def field(
        self,
        name: str,
        lens: Lens,
        codec: Codec,
        width: int | None = NUMBER_WIDTH,
        help: str = "",
        usual: Callable[[], object] | None = None,
    ) -> Field:
        field = Field(self.form, lens, codec, name, help)
        field.usual = usual or ((lambda: 0) if codec.is_number else None)
        if width:
            field.setFixedWidth(width)
        self.follow(field.refresh)
        return field

    def lines(self, name: str, lens: Lens, codec: Codec) -> Lines:
        lines = Lines(self.form, lens, codec, name)
        self.follow(lines.refresh)
        return lines

    def choice(self, name: str, lens: Lens, options: Mapping[Any, str]) -> Choice:
        choice = Choice(self.form, lens, options, name)
        self.follow(choice.refresh)
        return choice

    def check(self, name: str, lens: Lens, help: str = "") -> QAbstractButton:
        return self.switch(tip(QCheckBox(menu_text(name)), help, name=name), lens)

    def switch(self, button: QAbstractButton, lens: Lens) -> QAbstractButton:
        """Makes a button stand for a yes or no."""
        button.setCheckable(True)
        button.clicked.connect(lambda is_on: self.form.apply(lens.setting(is_on)))
        self.follow(lambda: button.setChecked(lens.get(self.form.character)))
        return button

    def label(self, text: Callable[[], str], tone: str = "muted") -> ElidedLabel:
        label = ElidedLabel(tone=tone)
        self.follow(lambda: label.setText(text()))
        return label

    def remover(self, name: str, edit: Edit) -> QAbstractButton:
        return icon_button("remove", name, lambda: self.form.apply(edit))


def typed_fields(root: QWidget) -> list[Field | Lines]:
    """The controls that can hold a mistake."""
    return [*root.findChildren(Field), *root.findChildren(Lines)]


def titled(control: QWidget, title: str = "") -> QWidget:
    """The control under a small caption, which is its accessible name unless given."""
    box = QWidget()
    caption = PlainLabel(title or control.accessibleName(), tone="muted", size=theme.SMALL)
    caption.setToolTip(control.toolTip())
    box.setLayout(column(caption, control, spacing=2))
    return box


def card(layout: QVBoxLayout) -> QFrame:
    frame = QFrame()
    theme.mark(frame, "card")
    layout.setContentsMargins(10, 8, 10, 10)
    layout.addStretch(1)  # Aligning it to the top would leave a wrapped row the height of one line.
    frame.setLayout(layout)
    return frame
