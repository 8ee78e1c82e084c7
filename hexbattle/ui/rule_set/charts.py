"""The page of a critical or fumble table: its sixteen rows, and under them the fields of the chosen one."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QGridLayout, QHeaderView, QTreeWidget, QTreeWidgetItem

from hexbattle.rules.book.edition import Path
from hexbattle.rules.book.rows import Critical
from hexbattle.rules.book.values import TOTALS
from hexbattle.rules.dice import ways
from hexbattle.text import notation, tr
from hexbattle.text.house import kind_at, point_at, row_effect
from hexbattle.text.house_labels import COLUMNS, TABLES
from hexbattle.text.labels import capital
from hexbattle.text.wording import percent
from hexbattle.ui import theme
from hexbattle.ui.rule_set.draft import RulesDraft
from hexbattle.ui.rule_set.fields import TickField, TypedField, field_for, reset_button
from hexbattle.ui.rule_set.page import Page
from hexbattle.ui.widgets import PlainLabel, as_tooltip

_ROLL, _CHANCE, _EFFECT, _WORDS, _RESET = range(5)
# Where the fields of a row go: the line, the first of three places, and how many places they take.
_PLACES = {
    "text": (0, 0, 3),
    "effect": (1, 0, 2),
    "if_wounded": (1, 2, 1),
    "damage": (2, 0, 1),
    "dr": (2, 1, 1),
    "times": (2, 2, 1),
    "from_behind": (3, 0, 1),
    "off_trunk": (3, 1, 1),
    "most": (3, 2, 1),
}


class ChartPage(Page):
    def __init__(self, draft: RulesDraft, table: Path) -> None:
        super().__init__(draft, tr(TABLES[table].title))
        self._paths = [(*table, str(total)) for total in TOTALS]
        self._model = kind_at(self._paths[0]).type
        self.rows = self._list()
        self.columns = {
            name: field_for(draft, point_at((*self._paths[0], name), draft.rules))
            for name in COLUMNS
            if name in self._model.model_fields
        }
        self.unused = PlainLabel(tr("Not rolled on: a critical hit does maximum damage."), tone="warning")
        self.body.addWidget(self.unused)
        self.body.addWidget(self.rows, 1)
        self.body.addWidget(self._form())
        self.rows.setCurrentItem(self._items[0])
        self.rows.currentItemChanged.connect(self.refresh)
        self.rows.itemClicked.connect(self._start_writing)
        self.rows.itemActivated.connect(self._start_writing)

    def _list(self) -> QTreeWidget:
        rows = QTreeWidget()
        rows.setAccessibleName(self.accessibleName())
        rows.setRootIsDecorated(False)
        rows.setUniformRowHeights(True)
        rows.setAlternatingRowColors(True)
        rows.setHeaderLabels(["3" + notation("d"), tr("Chance"), tr("What happens"), tr("In your words"), ""])
        rows.header().setStretchLastSection(False)
        rows.header().setMinimumSectionSize(26)
        rows.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        rows.header().setSectionResizeMode(_EFFECT, QHeaderView.ResizeMode.Stretch)
        rows.header().setSectionResizeMode(_WORDS, QHeaderView.ResizeMode.Fixed)
        rows.header().resizeSection(_WORDS, 260)
        self._items = [QTreeWidgetItem(rows, [str(n), percent(Fraction(ways(3)[n], 216), 1)]) for n in TOTALS]
        for item in self._items:
            item.setFont(_ROLL, theme.font(bold=True))
            item.setTextAlignment(_ROLL, Qt.AlignmentFlag.AlignCenter)
            item.setTextAlignment(_CHANCE, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            item.setForeground(_CHANCE, QColor(theme.FAINT))
        return rows

    def _form(self) -> QFrame:
        grid = QGridLayout()
        grid.setContentsMargins(10, 8, 10, 8)
        grid.setVerticalSpacing(4)
        for name, field in self.columns.items():
            line, place, span = _PLACES.get(name, (len(_PLACES) + list(self.columns).index(name), 0, 3))
            if isinstance(field, TickField):
                field.setText(field.point.title)
                grid.addWidget(field, line, 2 * place, 1, 2 * span)
            else:
                grid.addWidget(PlainLabel(field.point.title, tone="muted"), line, 2 * place)
                grid.addWidget(field, line, 2 * place + 1, 1, 2 * span - 1)
        for place, stretch in ((1, 3), (3, 3), (5, 1)):
            grid.setColumnStretch(place, stretch)
        grid.setColumnMinimumWidth(5, 96)
        frame = QFrame()
        theme.mark(frame, "card")
        frame.setLayout(grid)
        return frame

    def refresh(self) -> None:
        self.unused.setVisible(self._model is Critical and self.draft.rules.book.critical_damage == "maximum")
        has_words = False
        for item, path in zip(self._items, self._paths, strict=True):
            row, is_changed = self._model.model_validate(self.draft.value(path)), self.draft.is_changed(path)
            for place, text in ((_EFFECT, capital(row_effect(row))), (_WORDS, " ".join(row.text.split()))):
                item.setText(place, text)
                item.setToolTip(place, as_tooltip(text))
            for place in (_ROLL, _EFFECT, _WORDS):
                item.setForeground(place, QColor(theme.ACCENT_BRIGHT if is_changed else theme.TEXT))
            self._show_reset(item, path, is_changed)
            has_words = has_words or bool(row.text)
        self.rows.setColumnHidden(_WORDS, not has_words)
        chosen = self._paths[self.rows.currentIndex().row()]
        for name, field in self.columns.items():
            field.point = point_at((*chosen, name), self.draft.rules)
            field.refresh()
        words = self.columns["text"]
        assert isinstance(words, TypedField)
        words.setPlaceholderText(tr("What the card reads out on a roll of {total}", total=chosen[-1]))

    def _show_reset(self, item: QTreeWidgetItem, path: Path, is_changed: bool) -> None:
        if not is_changed:
            self.rows.removeItemWidget(item, _RESET)
        elif self.rows.itemWidget(item, _RESET) is None:
            button = reset_button(point_at(path, self.draft.rules).title, partial(self.draft.reset, path))
            button.setFixedHeight(self.rows.sizeHintForRow(0))
            self.rows.setItemWidget(item, _RESET, button)

    def _start_writing(self) -> None:
        self.columns["text"].setFocus(Qt.FocusReason.TabFocusReason)
