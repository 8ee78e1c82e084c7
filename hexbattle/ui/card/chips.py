"""The choices of any action, as chips in words."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from hexbattle.battle.actions.choices import Amount, Choice, OneOf, Switch, Value
from hexbattle.messages import Msg, Term
from hexbattle.text import say, term
from hexbattle.text.labels import capital
from hexbattle.ui import theme
from hexbattle.ui.card.picker import Entry, Picker
from hexbattle.ui.widgets import FlowLayout, PlainLabel, Spin, button, clear, holder, row, rule, tip

_MOST_CHIPS = 5  # of one choice; more go in a drop-down list


def worded(name: Msg | Term | None) -> str:
    return capital(say(name) if isinstance(name, Msg) else term(name.name)) if name else ""


def chip(text: str, on_click: Callable[[], object] | None = None, tooltip: str = "") -> QPushButton:
    face = button(text, on_click, tooltip=tooltip)
    face.setCheckable(True)
    face.setFont(theme.font(theme.SMALL + 1))
    theme.mark(face, "chip")
    return face


class Chips(QWidget):
    chosen = Signal(str, object)  # a choice's key, and its new value

    def __init__(self) -> None:
        super().__init__()
        self._flow = FlowLayout(self, spacing=4)
        self._shape: list[Choice] = []
        self._chips: dict[tuple[str, Value], QPushButton] = {}
        self._fields: dict[str, Spin | Picker] = {}

    def chip(self, key: str, value: Value = True) -> QPushButton:
        return self._chips[key, value]

    def field(self, key: str) -> Spin | Picker:
        return self._fields[key]

    def keys(self) -> list[str]:
        return [choice.key for choice in self._shape]

    def show_choices(self, choices: Sequence[Choice]) -> None:
        """The controls stay, and keep the keyboard, while only the values change."""
        choices = open_choices(choices)
        blank: dict[str, Any] = {"value": None}
        shape = [replace(choice, **blank) for choice in choices]
        if shape != self._shape:
            self._shape, self._chips, self._fields = shape, {}, {}
            clear(self._flow)
            for before, choice in zip((None, *choices), choices, strict=False):
                # A switch right after the chips of another choice would seem to be one of them.
                is_parted = isinstance(before, OneOf) and isinstance(choice, Switch)
                for widget in [*([_divider()] if is_parted else []), *self._build(choice)]:
                    self._flow.addWidget(widget)
                    widget.show()
        values = {choice.key: choice.value for choice in choices}
        for (key, value), face in self._chips.items():
            face.setChecked(values[key] == value)
        for choice in choices:
            field = self._fields.get(choice.key)
            if isinstance(field, Spin) and isinstance(choice, Amount):
                field.show_value(choice.value)
            elif isinstance(field, Picker) and isinstance(choice, OneOf):
                field.offer([Entry(o.value, worded(o.name)) for o in choice.options], choice.value)
        self.setVisible(bool(choices))

    def _build(self, choice: Choice) -> list[QWidget]:
        name, meaning, announce = (
            worded(choice.name),
            worded(choice.meaning),
            partial(self.chosen.emit, choice.key),
        )
        if isinstance(choice, Switch):
            face = self._chips[choice.key, True] = chip(name, lambda: announce(face.isChecked()), meaning)
            return [face]
        caption = tip(PlainLabel(name, tone="muted", size=theme.SMALL + 1), meaning)
        parts: list[QWidget]
        if isinstance(choice, Amount):
            parts = [self._chip(choice.key, amount, str(amount), meaning) for amount in choice.usual]
            if len(parts) <= choice.most - choice.least:
                parts.append(tip(self._spin(choice, name), meaning))
            # A bare number that wrapped by itself would not say whose it is.
            return [holder(row(caption, *parts, spacing=4))]
        if len(choice.options) > _MOST_CHIPS:
            picker = self._fields[choice.key] = tip(Picker(name), meaning)
            picker.setMinimumWidth(150)
            picker.chosen.connect(announce)
            parts = [picker]
        else:
            parts = [
                self._chip(choice.key, o.value, worded(o.name), worded(o.meaning)) for o in choice.options
            ]
        # The caption stays with its first control when the row wraps.
        return [holder(row(caption, parts[0], spacing=4)), *parts[1:]]

    def _chip(self, key: str, value: Value, text: str, tooltip: str) -> QPushButton:
        face = self._chips[key, value] = chip(text, partial(self.chosen.emit, key, value), tooltip)
        return face

    def _spin(self, choice: Amount, name: str) -> Spin:
        field = self._fields[choice.key] = Spin(name, choice.least, choice.most, 56)
        field.setProperty("enter_is_shortcut", True)
        field.valueChanged.connect(partial(self.chosen.emit, choice.key))
        return field


def _divider() -> QWidget:
    line = rule()
    line.setFixedSize(2, 20)
    return line


def open_choices(choices: Sequence[Choice]) -> list[Choice]:
    """Those that have more than one answer."""
    return [choice for choice in choices if _is_open(choice)]


def _is_open(choice: Choice) -> bool:
    if isinstance(choice, OneOf):
        return len(choice.options) > 1 and not choice.is_entry
    return isinstance(choice, Switch) or choice.least < choice.most
