"""The rows of the turn order: which there are, what each says, and how it is painted."""

from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPointF,
    QRect,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QPainter, QPolygonF
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from hexbattle.battle.battle import Battle
from hexbattle.battle.board import Token, hp_fraction, token_of
from hexbattle.battle.figure import BYSTANDERS, Figure
from hexbattle.battle.token_numbers import ids_by_number
from hexbattle.rules import derived
from hexbattle.text import later, number, tr
from hexbattle.text.isolation import listed
from hexbattle.text.labels import condition_name, side_name
from hexbattle.ui import icons, theme
from hexbattle.ui.likeness import face
from hexbattle.ui.scene.badges import BADGES, TROUBLE
from hexbattle.ui.scene.inks import HARM
from hexbattle.ui.scene.sides import side_styles
from hexbattle.ui.scene.text import number_size, number_tag
from hexbattle.ui.scene.tokens import health_color
from hexbattle.ui.widgets import Index, as_tooltip
from hexbattle.ui.widgets.labels import heading_font

ROW_HEIGHT = 24
_TOKEN, _MARK, _MOST_MARKS = 22, 14, 3
_NUMBER = 11  # pixels
_MARK_COLORS = {HARM: theme.DANGER, TROUBLE: theme.WARNING}
_STATES = {
    "waiting": later("waiting; its turns are skipped"),
    "fled": later("fled; its turns are skipped"),
    "surrendered": later("surrendered; its turns are skipped"),
    "hidden": later("hidden from the players"),
}
_NO_PARENT = QModelIndex()


class TurnRows(QAbstractListModel):
    """The figures in turn order, then a heading (None) and the bystanders."""

    def __init__(self, battle: Battle) -> None:
        super().__init__()
        self.battle = battle
        self.figures = _listed(battle)
        self.numbered = ids_by_number(battle)
        self.styles = side_styles(figure.side for figure in battle.figures)

    def show(self, battle: Battle) -> None:
        """An action changes a figure or two, so only their rows are painted again."""
        old, old_figures, old_styles = self.battle, self.figures, self.styles
        if _keeps_order(old, battle):
            by_id = {figure.id: figure for figure in battle.figures}
            figures = [figure and by_id[figure.id] for figure in old_figures]
        else:
            figures = _listed(battle)
            self.styles = side_styles(figure.side for figure in battle.figures)
        is_same_list = [f and f.id for f in figures] == [f and f.id for f in old_figures]
        old_numbered, self.numbered = self.numbered, ids_by_number(battle)
        if not is_same_list or battle.rules is not old.rules or self.styles != old_styles:
            self.beginResetModel()
            self.battle, self.figures = battle, figures
            self.endResetModel()
            return
        self.battle, self.figures = battle, figures
        marked = {*old.acted} ^ {*battle.acted} | {old.turn, battle.turn}
        marked |= {key for _, key in {*enumerate(old_numbered)} ^ {*enumerate(self.numbered)}}
        for row, figure in enumerate(figures):
            if figure and (figure is not old_figures[row] or figure.id in marked):
                self.dataChanged.emit(self.index(row), self.index(row))

    def row_of(self, figure_id: str | None) -> int | None:
        return next((row for row, f in enumerate(self.figures) if f and f.id == figure_id), None)

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.figures)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.isValid() and self.figures[index.row()]:
            return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        figure = self.figures[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return figure.name if figure else side_name(BYSTANDERS)
        if figure and role == Qt.ItemDataRole.ToolTipRole:
            return as_tooltip(self.describe(figure))
        if figure and role == Qt.ItemDataRole.AccessibleTextRole:
            return self.describe(figure)
        return None

    def describe(self, figure: Figure) -> str:
        """In words, all that its row shows in marks and colors."""
        battle = self.battle
        numbers = tr(
            "HP {hp} of {full} · Speed {speed} · Move {move}",
            hp=battle.hp(figure),
            full=battle.full_hp(figure),
            speed=number(derived.speed(figure.character)),
            move=derived.move(figure, battle.rules),
        )
        marks = _marks(token_of(figure, battle.rules))
        states = [tr(_STATES[mark]) if mark in _STATES else condition_name(mark) for mark in marks]
        if battle.is_turn_of(figure):
            states.insert(0, tr("acts now"))
        elif figure.id in battle.acted:
            states.insert(0, tr("has acted this round"))
        return "\n".join([listed((figure.name, side_name(figure.side)), " · "), numbers, *states])


def _listed(battle: Battle) -> list[Figure | None]:
    order = battle.order()
    fighters: list[Figure | None] = [figure for figure in order if figure.side != BYSTANDERS]
    bystanders = [figure for figure in order if figure.side == BYSTANDERS]
    return [*fighters, None, *bystanders] if bystanders else fighters


def _keeps_order(old: Battle, new: Battle) -> bool:
    """A quick test that errs only toward sorting again."""
    rules = new.rules
    if old.rules is not rules or len(old.figures) != len(new.figures):
        return False
    return all(
        (was.id, was.side, was.first_weapons_weight) == (now.id, now.side, now.first_weapons_weight)
        and was.character is now.character
        for was, now in zip(old.figures, new.figures, strict=True)
        if was is not now
    )


def _marks(token: Token) -> tuple[Any, ...]:
    badges = token.badges[:1] if token.is_down else token.badges
    return (*badges, "hidden") if token.hidden else badges


class TurnRowPainter(QStyledItemDelegate):
    def __init__(self, rows: TurnRows) -> None:
        super().__init__(rows)
        self._rows = rows
        self._plain, self._bold, self._small = theme.font(), theme.font(bold=True), theme.font(12)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(120, ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        figure, battle = self._rows.figures[index.row()], self._rows.battle
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if figure is None:
            painter.setFont(heading_font())
            painter.setPen(QColor(theme.MUTED))
            painter.drawText(option.rect.adjusted(8, 8, 0, 0), Qt.AlignmentFlag.AlignVCenter, index.data())
        else:
            is_current = battle.is_turn_of(figure)
            _paint_ground(painter, option, is_current)
            if not figure.takes_turns and figure.side != BYSTANDERS:
                painter.setOpacity(0.5)
            self._paint_figure(painter, option.rect.adjusted(15, 0, -9, 0), figure, is_current)
        painter.restore()

    def _paint_figure(self, painter: QPainter, area: QRect, figure: Figure, is_current: bool) -> None:
        battle, ratio = self._rows.battle, painter.device().devicePixelRatioF()
        token = token_of(figure, battle.rules)
        painter.drawPixmap(
            area.left(), area.top() + 1, face(token, _TOKEN, ratio, self._rows.styles[figure.side])
        )
        if figure.id in self._rows.numbered:
            text = str(self._rows.numbered.index(figure.id) + 1)
            width, height = number_size(text, _NUMBER)
            corner = area.left() + _TOKEN + 4 - width, area.top() + ROW_HEIGHT - height
            painter.drawPixmap(*corner, number_tag(text, _NUMBER, ratio))
        area.setLeft(area.left() + _TOKEN + 7)

        painter.setFont(self._small)
        hp = hp_fraction(battle.hp(figure), battle.full_hp(figure))
        width = max(34, painter.fontMetrics().horizontalAdvance(hp))
        box = QRect(area.right() - width, area.top() + 2, width, 15)
        painter.setPen(QColor(theme.TEXT if figure.lost else theme.MUTED))
        painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, hp)
        bar = QRectF(box.left(), area.top() + 18, width, 3)
        painter.setPen(Qt.PenStyle.NoPen)
        for color, share in (
            (QColor(theme.FIELD), 1.0),
            (health_color(token.health).darker(115), token.health),
        ):
            painter.setBrush(color)
            painter.drawRoundedRect(
                QRectF(bar.topLeft(), bar.size()).adjusted(0, 0, width * (share - 1), 0), 1.5, 1.5
            )
        area.setRight(box.left() - 6)

        for mark in reversed(_marks(token)[:_MOST_MARKS]):
            name, kind = BADGES[mark]
            picture = icons.pixmap(name, _MARK, _MARK_COLORS.get(kind, theme.TEXT), ratio)
            painter.drawPixmap(area.right() - _MARK, area.top() + (ROW_HEIGHT - _MARK) // 2, picture)
            area.setRight(area.right() - _MARK - 2)

        painter.setFont(self._bold if is_current else self._plain)
        has_acted = figure.id in battle.acted
        painter.setPen(
            QColor(theme.ACCENT_BRIGHT if is_current else theme.MUTED if has_acted else theme.TEXT)
        )
        name = painter.fontMetrics().elidedText(figure.name, Qt.TextElideMode.ElideMiddle, area.width())
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, name)


def _paint_ground(painter: QPainter, option: QStyleOptionViewItem, is_current: bool) -> None:
    is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
    is_hovered = bool(option.state & QStyle.StateFlag.State_MouseOver)
    has_focus = bool(option.state & QStyle.StateFlag.State_HasFocus)
    if is_current or is_selected or is_hovered or has_focus:
        painter.setBrush(QColor(theme.ACCENT_DIM if is_current else theme.RAISED))
        painter.setPen(Qt.PenStyle.NoPen)
        if is_selected or has_focus:
            painter.setPen(QColor(theme.TEXT if has_focus else theme.ACCENT if is_current else theme.FAINT))
        painter.drawRoundedRect(QRectF(option.rect).adjusted(3.5, 0.5, -3.5, -0.5), 5, 5)
    if is_current:
        left, middle = option.rect.left() + 7.5, option.rect.top() + ROW_HEIGHT / 2
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.ACCENT_BRIGHT))
        corners = (QPointF(left, middle - 4.5), QPointF(left + 6, middle), QPointF(left, middle + 4.5))
        painter.drawPolygon(QPolygonF(corners))
