"""The page that lists every house rule beside the book's, each with a button that takes it back."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from hexbattle.text import tr
from hexbattle.text.house import by_the_book, changes
from hexbattle.text.rule_sets import set_title, switches_summary
from hexbattle.ui.rule_set.draft import RulesDraft
from hexbattle.ui.rule_set.fields import reset_button
from hexbattle.ui.rule_set.page import Page
from hexbattle.ui.widgets import STRETCH, Heading, PlainLabel, button, clear, column, row, rule

_TOP = Qt.AlignmentFlag.AlignTop


class ChangesPage(Page):
    def __init__(self, draft: RulesDraft, title: str) -> None:
        super().__init__(draft, title)
        self.switches = PlainLabel(tone="muted", wrap=True)
        self._list = column()
        self.reset_all = button(tr("Reset all"), lambda: draft.replace(by_the_book(draft.rules)), icon="undo")
        self.body.addLayout(column(self.switches, self._list, 6, row(self.reset_all, STRETCH), STRETCH), 1)

    def refresh(self) -> None:
        rules = self.draft.rules
        self.heading.setText(set_title(rules))
        self.switches.setText(switches_summary(rules))
        self.reset_all.setVisible(bool(rules.house))
        clear(self._list)
        if rules.house:
            self._list.addLayout(self._table())
        else:
            self._list.addWidget(PlainLabel(tr("Everything is played by the book.")))

    def _table(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        for place, stretch in enumerate((4, 5, 4)):
            grid.setColumnStretch(place, stretch)
        grid.setRowMinimumHeight(0, 26)
        for place, head in enumerate((tr("At our table"), tr("In the book")), 1):
            grid.addWidget(Heading(head), 0, place, Qt.AlignmentFlag.AlignBottom)
        for section, changed in groupby(changes(self.draft.rules), key=lambda each: each.point.section):
            grid.addWidget(rule(), grid.rowCount(), 0, 1, 4)
            grid.addWidget(PlainLabel(section, bold=True), grid.rowCount(), 0, 1, 4)
            for each in changed:
                line, point = grid.rowCount(), each.point
                for place, (text, tone) in enumerate(
                    ((point.title, ""), (each.now, "accent"), (each.by_book, "muted"))
                ):
                    label = PlainLabel(text, tone=tone, wrap=True)
                    label.setAlignment(_TOP)
                    label.setContentsMargins(0, 3, 0, 0)
                    grid.addWidget(label, line, place)
                grid.addWidget(
                    reset_button(point.title, partial(self.draft.reset, point.path)), line, 3, _TOP
                )
        return grid
