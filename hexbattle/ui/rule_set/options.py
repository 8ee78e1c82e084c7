"""A page of the book's options: each has a name, a sentence on what it does, and its control."""

from collections.abc import Mapping

from PySide6.QtWidgets import QGridLayout, QLayout

from hexbattle.text import tr
from hexbattle.text.house import kind_at
from hexbattle.text.house_labels import Label
from hexbattle.text.labels import capital
from hexbattle.ui import theme
from hexbattle.ui.rule_set.draft import RulesDraft
from hexbattle.ui.rule_set.fields import ChoiceField, TypedField
from hexbattle.ui.rule_set.page import Page
from hexbattle.ui.widgets import STRETCH, PlainLabel, column, row, rule

_ACROSS = 3


class OptionsPage(Page):
    def __init__(self, draft: RulesDraft, title: str, labels: Mapping[str, Label]) -> None:
        super().__init__(draft, title)
        for name, label in labels.items():
            self.body.addWidget(rule())
            self.body.addLayout(
                self._table(name, label) if kind_at((name,)).is_table else self._option(name, label)
            )
        self.body.addStretch(1)

    def _option(self, name: str, label: Label) -> QLayout:
        title, field = PlainLabel(tr(label.title), wrap=True), self.add_field((name,))
        if isinstance(field, ChoiceField):
            field.setFixedWidth(250)
        elif isinstance(field, TypedField):
            field.setFixedWidth(96)
        line = row(_explained(title, label), field, self.add_reset(title, [(name,)]), spacing=8)
        line.setStretch(0, 1)
        return line

    def _table(self, name: str, label: Label) -> QLayout:
        """A value for each of a few keys, such as the types of damage."""
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        lines = -(-len(label.choices) // _ACROSS)
        for index, (key, text) in enumerate(label.choices.items()):
            title, field = PlainLabel(capital(tr(text))), self.add_field((name, key))
            field.setFixedWidth(56)
            grid.addLayout(
                row(field, title, self.add_reset(title, [(name, key)]), STRETCH),
                index % lines,
                index // lines,
            )
        return column(_explained(PlainLabel(tr(label.title)), label), grid)


def _explained(title: PlainLabel, label: Label) -> QLayout:
    words = column(title, spacing=0)
    if label.note:
        words.addWidget(PlainLabel(tr(label.note), tone="muted", size=theme.SMALL, wrap=True))
    return words
