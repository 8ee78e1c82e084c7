"""What the pages of weapons and of spells share: a list, and beside it the form of the chosen item."""

from abc import abstractmethod
from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from hexbattle.ui.editor.panel import SIDE_WIDTH, Panel
from hexbattle.ui.widgets import STRETCH, column, row, scrolled


class ItemForm(Panel):
    index = 0  # of the item that it shows


class ListPage(QWidget):
    def __init__(self, name: str, details: ItemForm, most: int) -> None:
        super().__init__()
        self._form, self._details, self._most = details.form, details, most
        self._list = QListWidget()
        self._list.setAccessibleName(name)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(self._choose)

    @abstractmethod
    def _count(self) -> int:
        """How many items the character has."""

    @abstractmethod
    def _describe(self, lines: Sequence[QListWidgetItem]) -> None:
        """Makes the lines of the list stand for the items."""

    def _lay_out(self, add: QWidget, tools: Sequence[QWidget]) -> None:
        """`tools` act on the chosen item."""
        self._add, self._tools = add, tools
        side = QWidget()
        side.setFixedWidth(SIDE_WIDTH)
        side.setLayout(column(add, self._list, row(*tools, STRETCH)))
        side.setContentsMargins(0, 14, 0, 4)
        layout = row(side, scrolled(self._details), spacing=0)
        layout.setContentsMargins(14, 0, 0, 0)
        self.setLayout(layout)
        self._form.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        count = self._count()
        with QSignalBlocker(self._list):
            while self._list.count() > count:
                self._list.takeItem(0)
            self._list.addItems([""] * (count - self._list.count()))
            self._describe([self._list.item(index) for index in range(count)])
            self._list.setCurrentRow(min(self._details.index, count - 1))
        self._add.setEnabled(count < self._most)
        for tool in self._tools:
            tool.setEnabled(count > 0)

    def _choose(self, index: int) -> None:
        self._form.settle()
        self._details.index = index
        self._form.changed.emit()
