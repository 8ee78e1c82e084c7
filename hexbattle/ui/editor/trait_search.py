"""The field that finds a trait by its name in either language, or by its meaning."""

import re

from PySide6.QtCore import QRect, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QCompleter, QLineEdit, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from hexbattle.messages import Problem
from hexbattle.model import LONGEST_NAME
from hexbattle.rules.traits import TRAITS
from hexbattle.text import say, tr
from hexbattle.text.traits import general_meaning, traits_matching
from hexbattle.ui import theme
from hexbattle.ui.editor import codecs
from hexbattle.ui.widgets import Index
from hexbattle.ui.widgets.keyboard import ENTERS

_TITLE, _MARGIN = 21, 8  # pixels
_WRAPPED = Qt.TextFlag.TextWordWrap


class TraitSearch(QLineEdit):
    chosen = Signal(str, object)  # a key of `TRAITS`, and the level if one was typed after the name
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__(maxLength=LONGEST_NAME, placeholderText=tr("Add a trait: Night Vision 5"))
        self.setAccessibleName(tr("New trait"))
        self._found = QStringListModel(self)
        # It is not set as the field's completer, which would type the chosen key into the field.
        self._offers = QCompleter(self._found, self)
        self._offers.setWidget(self)
        self._offers.setMaxVisibleItems(7)
        popup = self._offers.popup()
        assert popup
        self.popup = popup
        popup.setItemDelegate(_Rows(self))
        popup.setMouseTracking(True)
        self._offers.activated.connect(self._choose)
        self.textEdited.connect(self._offer)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._offer()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTERS and self.popup.isVisible():
            self.popup.hide()
            self._choose(self.popup.currentIndex().data())
        elif event.key() in ENTERS and self.text().strip():
            self._choose(next(iter(traits_matching(self._typed()[0])), ""))
        elif event.key() == Qt.Key.Key_Down:
            self._offer()
        else:
            super().keyPressEvent(event)

    def _typed(self) -> tuple[str, str]:
        """The words, and the level after them if there is one."""
        match = re.fullmatch(r"(.*\S)\s+[x×х+]?(\d+)\s*", self.text())
        return (match[1], match[2]) if match else (self.text(), "")

    def _offer(self) -> None:
        self._found.setStringList(traits_matching(self._typed()[0]))
        self._offers.complete()
        self.popup.setCurrentIndex(self.popup.model().index(0, 0))

    def _choose(self, name: str) -> None:
        words, digits = self._typed()
        if not name:
            self.refused.emit(
                tr("No trait like “{text}” is played. Write it among the reminders.", text=words)
            )
            return
        kind = TRAITS[name]
        try:
            level = (
                codecs.integer(kind.least, kind.levels[-1]).parse(digits) if digits and kind.levels else None
            )
        except Problem as problem:
            self.refused.emit(f"{say(kind.title)}: {say(problem.message)}")
            return
        self.clear()
        self.chosen.emit(name, level)


class _Rows(QStyledItemDelegate):
    """A trait's name over its meaning."""

    def __init__(self, search: TraitSearch) -> None:
        super().__init__(search)
        self._search = search

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        room = QRect(0, 0, self._search.width() - 4 * _MARGIN, 0)
        meaning = general_meaning(index.data())
        height = QFontMetrics(theme.font(theme.SMALL)).boundingRect(room, _WRAPPED, meaning).height()
        return QSize(0, _TITLE + height + _MARGIN)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(theme.ACCENT_DIM))
        elif option.state & QStyle.StateFlag.State_MouseOver:
            painter.fillRect(option.rect, QColor(theme.RAISED))
        box = option.rect.adjusted(_MARGIN, 4, -_MARGIN // 2, 0)
        painter.setFont(theme.font(theme.BODY, bold=True))
        painter.setPen(QColor(theme.TEXT))
        painter.drawText(box, Qt.AlignmentFlag.AlignTop, say(TRAITS[index.data()].title))
        painter.setFont(theme.font(theme.SMALL))
        painter.setPen(QColor(theme.MUTED))
        painter.drawText(box.adjusted(0, _TITLE - 3, 0, 0), _WRAPPED, general_meaning(index.data()))
        painter.restore()
