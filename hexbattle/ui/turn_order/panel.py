"""The turn order: who acts now and who is next, and the button that passes the turn."""

from collections.abc import Callable, Iterable, Sequence
from typing import cast

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QListView, QWidget

from hexbattle.document.document import Update
from hexbattle.text import tr
from hexbattle.ui import theme
from hexbattle.ui.session import Session
from hexbattle.ui.turn_order.rows import ROW_HEIGHT, TurnRowPainter, TurnRows
from hexbattle.ui.widgets import Index, PlainLabel, button, column, row, tip

_MOST_PARTS = 4  # of the list that are painted apart


class TurnList(QListView):
    """Its selection is the session's."""

    sought = Signal(str)  # the id of a figure to bring into view
    context_requested = Signal(str, QPoint)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._is_following = False
        self.rows = TurnRows(session.battle)
        self.rows.setParent(self)
        self.setModel(self.rows)
        self.setItemDelegate(TurnRowPainter(self.rows))
        self.setUniformItemSizes(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(2 * ROW_HEIGHT)
        # A click selects, and leaves the arrow keys to step the figure.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setProperty("enter_is_shortcut", True)
        self.setAccessibleName(tr("Turn order"))
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        theme.mark(self, "bare")
        self.selectionModel().selectionChanged.connect(self._tell_selection)
        self.clicked.connect(self._seek)
        session.changed.connect(self._follow_load)
        session.settling.ended.connect(self._follow)
        session.selection_changed.connect(self._follow_selection)
        self._follow_selection()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        is_by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        index = self.currentIndex() if is_by_key else self.indexAt(event.pos())
        if index.isValid() and (figure := self.rows.figures[index.row()]):
            self.context_requested.emit(figure.id, event.globalPos())

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """Rows keep their height, so they are not all laid out and painted again, as a list's would be."""
        QAbstractItemView.dataChanged(self, first, last, roles)

    def paintEvent(self, event: QPaintEvent) -> None:
        """A list would also paint every row between two that have changed."""
        parts = list(cast(Iterable[QRect], event.region()))
        for part in parts if len(parts) <= _MOST_PARTS else [event.rect()]:
            super().paintEvent(QPaintEvent(part))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_current()

    def _seek(self, index: QModelIndex) -> None:
        if figure := self.rows.figures[index.row()]:
            self.sought.emit(figure.id)

    def _follow(self) -> None:
        battle, before = self._session.battle, self.rows.battle
        if battle is not before:
            self._is_following = True
            self.rows.show(battle)
            self._mark_selection()
            if battle.turn != before.turn:
                self._show_current()

    def _follow_load(self, update: Update) -> None:
        if update.cause == "load":
            self._follow()
            self._show_current()

    def _show_current(self) -> None:
        if (current := self.rows.row_of(self._session.battle.turn)) is not None:
            self.scrollTo(self.rows.index(min(current + 1, len(self.rows.figures) - 1)))  # who is next
            self.scrollTo(self.rows.index(current))

    def _follow_selection(self) -> None:
        self._follow()
        if set(self._session.selection) != set(self._marked()):
            self._mark_selection()
            if self.selectionModel().hasSelection():
                self.scrollTo(self.currentIndex())

    def _mark_selection(self) -> None:
        chosen = set(self._session.selection)
        marked = QItemSelection()
        for place, figure in enumerate(self.rows.figures):
            if figure and figure.id in chosen:
                marked.select(self.rows.index(place), self.rows.index(place))
        self._is_following = True
        self.setAutoScroll(False)
        flag = QItemSelectionModel.SelectionFlag
        self.selectionModel().select(marked, flag.ClearAndSelect)
        if chosen and not marked.contains(self.currentIndex()):
            self.selectionModel().setCurrentIndex(marked.first().topLeft(), flag.NoUpdate)
        self.setAutoScroll(True)
        self._is_following = False

    def _marked(self) -> list[str]:
        figures = (self.rows.figures[index.row()] for index in self.selectedIndexes())
        return [figure.id for figure in figures if figure]

    def _tell_selection(self) -> None:
        if not self._is_following:
            self._session.select(self._marked())


class TurnOrderPanel(QWidget):
    def __init__(self, session: Session, end_turn: Callable[[], object]) -> None:
        super().__init__()
        self._session = session
        self.list = TurnList(session)
        self.round = PlainLabel(size=theme.LARGE, bold=True)
        self.end_turn = button("", end_turn)
        self.empty = PlainLabel(
            tr("No figures yet. Add some from the library (Ctrl+L)."), tone="muted", wrap=True
        )
        self.empty.setContentsMargins(10, 0, 10, 0)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        head = row(self.round, self.end_turn, spacing=4)
        head.setStretchFactor(self.round, 1)
        head.setContentsMargins(8, 5, 6, 0)
        layout = column(head, self.list, self.empty, spacing=5)
        layout.setStretchFactor(self.empty, 1)
        self.setLayout(layout)
        session.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        battle = self._session.battle
        self.list.setVisible(bool(battle.figures))
        self.empty.setVisible(not battle.figures)
        self.end_turn.setEnabled(any(figure.takes_turns for figure in battle.figures))
        theme.mark(self.end_turn, "primary", battle.setup)
        if battle.setup:
            self.round.setText(tr("Set-up"))
            tip(self.round, tr("Figures go anywhere, and no turn passes"))
            self.end_turn.setText(tr("Start fight"))
            tip(self.end_turn, tr("The fastest figure takes the first turn (N)"))
        else:
            self.round.setText(tr("Round {number}", number=battle.round))
            tip(self.round, tr("A round is one second. Figures act in order of Speed."))
            self.end_turn.setText(tr("End turn"))
            tip(self.end_turn, tr("Pass the turn to the next figure (N)"))
