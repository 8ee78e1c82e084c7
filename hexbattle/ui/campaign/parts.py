"""The small pieces that the campaign's pages are made of."""

import datetime
from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QDate, QEvent, QLocale, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPixmap
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QFrame,
    QHeaderView,
    QLayout,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from hexbattle.battle.board import token_of
from hexbattle.battle.figure import PARTY
from hexbattle.battle.party import Adventurer
from hexbattle.campaign.member import Member
from hexbattle.hexes import Hex
from hexbattle.model import LONGEST_NAME
from hexbattle.rules.ruleset import RuleSet
from hexbattle.ui import theme
from hexbattle.ui.likeness import face
from hexbattle.ui.widgets import Spin, as_tooltip, tip

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _LeavesUndo(QObject):
    """What is typed is in the campaign at once, so Undo belongs to the window and not to the field."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)


def leave_undo(field: QLineEdit | QAbstractSpinBox) -> None:
    field.installEventFilter(_LeavesUndo(field))


class Field(QLineEdit):
    """A line of text that reports each keystroke. A `size` makes it a title."""

    def __init__(self, name: str, on_typed: Callable[[str], object] | None = None, *, size: int = 0) -> None:
        super().__init__()
        self.setMaxLength(LONGEST_NAME)
        self.setAccessibleName(name)
        self.setPlaceholderText(name)
        if size:
            self.setFont(theme.font(size, bold=True))
        if on_typed:
            self.textEdited.connect(lambda text: on_typed(text.strip()))
            leave_undo(self)

    def show_text(self, text: str) -> None:
        """Leaves the cursor, and a space just typed, where they are."""
        if self.text().strip() != text:
            self.setText(text)
            self.setCursorPosition(0)


class NumberField(Spin):
    def __init__(
        self, name: str, low: int, high: int, on_change: Callable[[int], object], why: str = ""
    ) -> None:
        super().__init__(name, low, high)
        self.setAlignment(RIGHT)
        self.valueChanged.connect(lambda value: on_change(value))
        tip(self, why)
        leave_undo(self)


class Table(QTreeWidget):
    """Plain text in rows. The `wide` column takes the spare room; `numbers` columns stand at the right."""

    def __init__(
        self, name: str, heads: Sequence[str] = (), wide: int = 0, numbers: Iterable[int] = ()
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionsMovable(False)
        self.set_heads(heads, wide, numbers)

    def set_heads(self, heads: Sequence[str], wide: int = 0, numbers: Iterable[int] = ()) -> None:
        self._numbers, self._wide = list(numbers), wide
        self.setColumnCount(max(1, len(heads)))
        self.setHeaderLabels(list(heads))
        self.setHeaderHidden(not heads)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(wide, QHeaderView.ResizeMode.Stretch)
        for column in self._numbers:
            self.headerItem().setTextAlignment(column, RIGHT)

    def fill(self, rows: Iterable[Sequence[str]], current: int = -1) -> list[QTreeWidgetItem]:
        """Items are reused, which keeps the scroll position and is safe inside a click on one."""
        with QSignalBlocker(self):
            items = []
            for index, cells in enumerate(rows):
                item = self.topLevelItem(index) or QTreeWidgetItem(self)
                for column, text in enumerate(cells):
                    item.setText(column, text)
                    item.setData(column, Qt.ItemDataRole.ForegroundRole, None)
                for column in self._numbers:
                    item.setTextAlignment(column, RIGHT)
                item.setToolTip(self._wide, as_tooltip(cells[self._wide]))
                items.append(item)
            while self.topLevelItemCount() > len(items):
                self.takeTopLevelItem(len(items))
            if 0 <= current < len(items):
                self.setCurrentItem(items[current])
        return items

    def fit_height(self) -> None:
        """Just tall enough for its rows, and for a scroll bar under them."""
        rows = sum(self.sizeHintForRow(line) for line in range(self.topLevelItemCount()))
        self.setFixedHeight(self.header().sizeHint().height() + rows + 14)

    def current(self) -> int:
        return self.currentIndex().row()

    def on_choice(self, react: Callable[[int], object]) -> None:
        self.currentItemChanged.connect(lambda: react(self.current()))


def tint(item: QTreeWidgetItem, column: int, color: str) -> None:
    item.setForeground(column, QColor(color))


def card(layout: QLayout) -> QFrame:
    frame = QFrame()
    theme.mark(frame, "card")
    layout.setContentsMargins(14, 10, 14, 12)
    frame.setLayout(layout)
    return frame


def portrait(member: Adventurer, rules: RuleSet, size: int, shown_on: QWidget) -> QPixmap:
    """The token that this character has on the map."""
    adventurer = member.adventurer if isinstance(member, Member) else member
    token = token_of(adventurer.as_figure(PARTY, Hex(0, 0)), rules)
    return face(token, size, shown_on.devicePixelRatioF())


def day(date: datetime.date | None) -> str:
    return QLocale().toString(QDate(date.year, date.month, date.day), "d MMM yyyy") if date else ""
