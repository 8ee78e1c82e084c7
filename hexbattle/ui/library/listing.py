"""The library's list: groups of entries, each with its token and a line about it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPainter, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from hexbattle.battle.board import weapon_emblem
from hexbattle.battle.party import Party
from hexbattle.rules.character import Character
from hexbattle.rules.equipment import Armor, Weapon
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.spells import Spell
from hexbattle.text import term, tr
from hexbattle.ui import icons, theme
from hexbattle.ui.library.entries import Entry
from hexbattle.ui.likeness import emblem_picture, likeness
from hexbattle.ui.widgets import Index, as_tooltip
from hexbattle.ui.widgets.keyboard import ENTERS, is_delete, overrides
from hexbattle.ui.widgets.labels import heading_font

PICTURE = 34
_ROW, _HEADING = 42, 24


def picture_of(entry: Entry, side: str | None, ratio: float) -> QPixmap:
    match entry.thing:
        case Character():
            return likeness(entry.thing, side or entry.side, PICTURE, ratio)
        case Party():
            return icons.pixmap("party", PICTURE - 8, theme.ACCENT, ratio)
        case Weapon():
            return emblem_picture(weapon_emblem(entry.thing), PICTURE - 6, ratio)
        case Spell():
            return icons.pixmap("concentrate", PICTURE - 10, theme.ACCENT, ratio)
        case Armor():
            is_helm = set(entry.thing.covers) <= {"brain", "head", "eyes", "neck"}
            return (
                emblem_picture("helm", PICTURE - 6, ratio)
                if is_helm
                else icons.pixmap("armor", PICTURE - 8, ratio=ratio)
            )
    return emblem_picture("shield", PICTURE - 6, ratio)


class Listing(QListWidget):
    used = Signal()
    dragged = Signal()
    removal_asked = Signal()

    def __init__(self, rules: Callable[[], RuleSet], side: Callable[[], str | None]) -> None:
        super().__init__()
        self.rules, self.side = rules, side
        self.entries: list[Entry | None] = []  # by row; None is a heading
        self.setAccessibleName(tr("Library"))
        self.setItemDelegate(_Rows(self))
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragEnabled(True)
        self.setMouseTracking(True)
        theme.mark(self, "bare")
        self.itemDoubleClicked.connect(self.used)

    @property
    def chosen(self) -> list[Entry]:
        rows = sorted(index.row() for index in self.selectedIndexes())
        return [entry for row in rows if (entry := self.entries[row])]

    def fill(self, groups: dict[str, list[Entry]]) -> None:
        self.clear()
        self.entries = [entry for entries in groups.values() if entries for entry in (None, *entries)]
        for title, entries in groups.items():
            if entries:
                QListWidgetItem(title, self).setFlags(Qt.ItemFlag.NoItemFlags)
            for entry in entries:
                item, summary = QListWidgetItem(term(entry.name), self), entry.summary(self.rules())
                item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, summary)
                item.setToolTip(as_tooltip(f"{item.text()}\n{summary}"))

    def choose(self, entry: Entry) -> None:
        self.setCurrentRow(self.entries.index(entry))

    def startDrag(self, supported: Qt.DropAction) -> None:
        self.dragged.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTERS:
            self.used.emit()
        elif is_delete(event):
            self.removal_asked.emit()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        # Here Delete is for the chosen entry, not for the figures selected on the map.
        if overrides(event, Qt.Key.Key_Delete):
            event.accept()
            return True
        return super().event(event)


class _Rows(QStyledItemDelegate):
    def __init__(self, listing: Listing) -> None:
        super().__init__(listing)
        self._listing = listing

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, _ROW if self._listing.entries[index.row()] else _HEADING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, box = self._listing.entries[index.row()], option.rect
        painter.save()
        if entry is None:
            self._write(painter, box.adjusted(8, 8, -8, 0), index.data(), heading_font(), theme.MUTED)
        else:
            is_chosen = bool(option.state & QStyle.StateFlag.State_Selected)
            if is_chosen or option.state & QStyle.StateFlag.State_MouseOver:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QColor(theme.ACCENT if is_chosen else theme.RAISED))
                painter.setBrush(QColor(theme.ACCENT_DIM if is_chosen else theme.RAISED))
                painter.drawRoundedRect(QRectF(box).adjusted(2.5, 1.5, -2.5, -0.5), 5, 5)
            picture = picture_of(entry, self._listing.side(), self._listing.devicePixelRatioF())
            half = round(picture.deviceIndependentSize().width()) // 2
            painter.drawPixmap(box.left() + 24 - half, box.center().y() + 1 - half, picture)
            summary = index.data(Qt.ItemDataRole.AccessibleDescriptionRole)
            self._write(
                painter, box.adjusted(48, 4, -8, -20), index.data(), theme.font(bold=True), theme.TEXT
            )
            self._write(painter, box.adjusted(48, 21, -8, -4), summary, theme.font(theme.SMALL), theme.MUTED)
        painter.restore()

    def _write(self, painter: QPainter, box: QRect, text: str, font: QFont, color: str) -> None:
        painter.setFont(font)
        painter.setPen(QColor(color))
        shown = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
