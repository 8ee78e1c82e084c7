"""A list of two-line rows, each with a time at its right. Rows are worded only when they are shown."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractListModel, QModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from hexbattle.frozen import frozen
from hexbattle.ui import icons, theme
from hexbattle.ui.widgets import Index, as_tooltip

_ROOT = QModelIndex()
_MARGIN = 6
_ICON = 16


@frozen
class Row:
    title: str
    detail: str
    time: str
    icon: str = ""
    is_faint: bool = False
    note: str = ""  # for the tooltip alone


class Rows(QAbstractListModel):
    """So many rows, each made on demand from its number."""

    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._count = 0
        self.row: Callable[[int], Row] = lambda _: Row("", "", "")
        view.setModel(self)
        view.setItemDelegate(_RowPainter(self))
        view.setUniformItemSizes(True)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show(self, count: int, row: Callable[[int], Row]) -> None:
        self.beginResetModel()
        self._count, self.row = count, row
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._count

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        row = self.row(index.row())
        text = "\n".join(filter(None, (row.title, row.detail, row.time, row.note)))
        return as_tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text


class _RowPainter(QStyledItemDelegate):
    def __init__(self, rows: Rows) -> None:
        super().__init__(rows)
        self._rows = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        lines = QFontMetrics(theme.font()).height() + QFontMetrics(theme.font(theme.SMALL)).height()
        return QSize(120, lines + 2 * _MARGIN)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        row = self._rows.row(index.row())
        area = option.rect.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        painter.save()
        if row.icon:
            sign = icons.pixmap(row.icon, _ICON, theme.ACCENT, painter.device().devicePixelRatioF())
            painter.drawPixmap(area.left(), area.center().y() - _ICON // 2, sign)
        area.setLeft(area.left() + _ICON + _MARGIN)
        top, bottom = Qt.AlignmentFlag.AlignTop, Qt.AlignmentFlag.AlignBottom
        painter.setFont(theme.font(theme.SMALL))
        painter.setPen(QColor(theme.MUTED))
        small = painter.fontMetrics()
        painter.drawText(
            area, bottom, small.elidedText(row.detail, Qt.TextElideMode.ElideMiddle, area.width())
        )
        painter.drawText(area.adjusted(0, 2, 0, 0), top | Qt.AlignmentFlag.AlignRight, row.time)
        room = area.width() - small.horizontalAdvance(row.time) - _MARGIN
        font = theme.font(bold=bool(option.state & QStyle.StateFlag.State_Selected))
        font.setItalic(row.is_faint)
        painter.setFont(font)
        painter.setPen(QColor(theme.MUTED if row.is_faint else theme.TEXT))
        painter.drawText(
            area, top, painter.fontMetrics().elidedText(row.title, Qt.TextElideMode.ElideRight, room)
        )
        painter.restore()
