"""The rule book's pages, with their list at the left. A page is built when it is first opened."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QScrollArea, QStackedWidget, QTreeWidget, QTreeWidgetItem, QWidget

from hexbattle.text import tr
from hexbattle.text.house import point_at, section_titles
from hexbattle.text.house_labels import SECTIONS, TABLES, WOUNDING_BY_LOCATION
from hexbattle.ui import theme
from hexbattle.ui.rule_set.changes import ChangesPage
from hexbattle.ui.rule_set.charts import ChartPage
from hexbattle.ui.rule_set.draft import RulesDraft
from hexbattle.ui.rule_set.options import OptionsPage
from hexbattle.ui.rule_set.page import Page
from hexbattle.ui.rule_set.switches import SwitchesPage
from hexbattle.ui.rule_set.tables import LocationsPage, RandomLocationPage, StrengthPage, WoundingPage
from hexbattle.ui.widgets import row, scrolled

Maker = Callable[[RulesDraft], Page]


def _makers() -> dict[str, Maker]:
    """By their titles, in order."""
    book: dict[str, Maker] = {
        tr(WOUNDING_BY_LOCATION.title): WoundingPage,
        tr(TABLES["locations",].title): LocationsPage,
        tr(TABLES["random_location",].title): RandomLocationPage,
        tr(TABLES["strength",].title): StrengthPage,
    }
    for table in (("criticals", "body"), ("criticals", "head"), ("fumbles",)):
        book[tr(TABLES[table].title)] = partial(ChartPage, table=table)
    for title, labels in SECTIONS.items():
        book[tr(title)] = partial(OptionsPage, title=tr(title), labels=labels)
    first, last = tr("Edition and switches"), tr("All changes")
    return {
        first: partial(SwitchesPage, title=first),
        **{title: book[title] for title in section_titles()},
        last: partial(ChangesPage, title=last),
    }


class BookView(QWidget):
    def __init__(self, draft: RulesDraft) -> None:
        super().__init__()
        self._draft, self._makers = draft, _makers()
        self._built: dict[str, QScrollArea] = {}
        self._edition = draft.rules.edition
        self._stack = QStackedWidget()
        self.contents = QTreeWidget(columnCount=2)
        self.contents.setHeaderHidden(True)
        self.contents.setAccessibleName(tr("Pages of the rule book"))
        self.contents.setFixedWidth(236)
        self.contents.setIndentation(0)
        header = self.contents.header()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(30)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(1, 30)
        self.entries = {title: QTreeWidgetItem(self.contents, [title]) for title in self._makers}
        for entry in self.entries.values():
            entry.setSizeHint(0, QSize(0, 30))
            entry.setForeground(1, QColor(theme.ACCENT_BRIGHT))
            entry.setFont(1, theme.font(bold=True))
            entry.setTextAlignment(1, Qt.AlignmentFlag.AlignCenter)
        self.setLayout(row(self.contents, self._stack, spacing=16))
        self.contents.currentItemChanged.connect(self.refresh)
        self.turn_to(tr("Edition and switches"))

    @property
    def page(self) -> Page:
        page = self._built[self._title].widget()
        assert isinstance(page, Page)
        return page

    @property
    def _title(self) -> str:
        return list(self.entries)[self.contents.currentIndex().row()]

    def turn_to(self, title: str) -> None:
        self.contents.setCurrentItem(self.entries[title])

    def refresh(self) -> None:
        rules, title = self._draft.rules, self._title
        if rules.edition != self._edition:  # The editions name some locations differently.
            self._edition = rules.edition
            for other in list(self._built.keys() - {tr("Edition and switches")}):
                self._built.pop(other).deleteLater()
        if title not in self._built:
            self._built[title] = scrolled(self._makers[title](self._draft))
            self._stack.addWidget(self._built[title])
        self.page.refresh()
        self._stack.setCurrentWidget(self._built[title])
        counts = Counter(point_at(path, rules).section for path in rules.house.changes)
        counts[tr("All changes")] = counts.total()
        for section, entry in self.entries.items():
            entry.setText(1, str(counts[section] or ""))
