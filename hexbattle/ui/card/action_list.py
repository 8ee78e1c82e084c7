"""The one list of everything that a figure can do now, with odds, reasons and a search box."""

from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QObject,
    QPoint,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.actions.blast import AttackArea
from hexbattle.battle.actions.cast import SPELLS
from hexbattle.battle.actions.choices import Amount
from hexbattle.battle.actions.holds import Grapple
from hexbattle.battle.actions.listing import actions_of
from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.engagement import foes_by_distance
from hexbattle.battle.figure import Figure
from hexbattle.messages import Msg
from hexbattle.rules.names import folded
from hexbattle.text import say, tr
from hexbattle.text.labels import capital
from hexbattle.text.wording import in_every_language, percent
from hexbattle.ui import icons, theme
from hexbattle.ui.widgets import Index, PlainLabel, as_tooltip, column
from hexbattle.ui.widgets.keyboard import ENTERS

_FOES_LISTED = 3  # the nearest, each with an attack of its own
_KEEP_TARGET = Qt.TextElideMode.ElideMiddle  # A title ends in the name of its target.
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_LINE, _SECOND_LINE, _HEADING = 25, 13, 20  # pixels
_CHIP = QSize(22, 17)


@dataclass
class Line:
    """The odds are worked out only when the line is first painted."""

    battle: Battle
    action: Action

    @cached_property
    def title(self) -> str:
        return capital(say(self.action.title(self.battle)))

    @cached_property
    def lacks_a_hex(self) -> bool:
        action = self.action
        return action.target is None and action.aimed_at(self.battle) in ("hex", "figure_or_hex")

    @cached_property
    def reason(self) -> str:
        """Why it is refused. That its hex is still to be chosen is no refusal."""
        action = self.action
        reason = action.why_not_now(self.battle) if self.lacks_a_hex else action.why_not(self.battle)
        return capital(say(reason)) if reason else ""

    @cached_property
    def second_line(self) -> str:
        """A refusal comes first, since a long line loses its end."""
        detail = self.action.detail(self.battle)
        return " · ".join(filter(None, (self.reason, say(detail) if detail else "")))

    @cached_property
    def odds(self) -> str:
        chances = None if self.reason else self.action.odds(self.battle)
        if chances is None:
            return ""
        if isinstance(self.action, Attack | AttackArea):
            return tr("lands {chance}", chance=percent(chances.success))
        return tr("succeeds {chance}", chance=percent(chances.success))

    @cached_property
    def amount(self) -> Amount | None:
        """An aimed spell's energy or radius. Choosing it in the list saves the click that aiming costs."""
        action = self.action
        if action.section != SPELLS or self.reason or not action.asks_for_target(self.battle):
            return None
        amounts = (one for one in action.choices(self.battle) if isinstance(one, Amount))
        return next((amount for amount in amounts if len(amount.usual) > 1), None)

    def chips(self, box: QRect) -> dict[int, QRect]:
        """Where each usual value of `amount` is, in the line's box."""
        usual = self.amount.usual if self.amount else ()
        corner = box.bottomRight() - QPoint(3 + _CHIP.width() * len(usual), _CHIP.height() - 1)
        return {value: QRect(corner, _CHIP).translated(n * _CHIP.width(), 0) for n, value in enumerate(usual)}

    def clicked(self, box: QRect, at: QPoint) -> Action:
        value = next((value for value, chip in self.chips(box).items() if chip.contains(at)), None)
        return (
            self.action.choose(self.battle, self.amount.key, value) if self.amount and value else self.action
        )

    def looks_like(self, painted: "Line") -> bool:
        """Odds that were never painted are not worked out to be compared."""
        if (self.title, self.second_line) != (painted.title, painted.second_line):
            return False
        return "odds" not in vars(painted) or self.odds == painted.odds

    @cached_property
    def words(self) -> str:
        names = (self.action.title(self.battle), *self.action.other_names())
        return folded(" ".join(text for name in names for text in in_every_language(name)))


class _Painter(QStyledItemDelegate):
    def __init__(self, owner: "ActionList") -> None:
        super().__init__(owner)
        self._owner = owner
        self.pressed = QPoint()  # where the list was last clicked

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, box = self._owner.shown[index.row()], option.rect
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if heading := self._owner.heading(index.row()):
            band = QRect(box.left() + 5, box.top() + 3, box.width() - 10, _HEADING - 3)
            _write(painter, band, heading.upper(), theme.SMALL, theme.MUTED)
            box = box.adjusted(0, _HEADING, 0, 0)
        is_chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        if is_chosen or option.state & QStyle.StateFlag.State_MouseOver:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.ACCENT_DIM if is_chosen else theme.RAISED))
            painter.drawRoundedRect(box, 4, 4)
        color = theme.MUTED if line.reason else theme.TEXT
        picture = icons.pixmap(line.action.picture(), 16, color, self._owner.devicePixelRatioF())
        painter.drawPixmap(box.left() + 5, box.top() + 4, picture)
        top = QRect(box.left() + 28, box.top(), box.width() - 33, _LINE)
        painter.setFont(theme.font(theme.SMALL + 1, bold=True))
        painter.setPen(QColor(theme.ACCENT))
        painter.drawText(top, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, line.odds)
        taken = painter.fontMetrics().horizontalAdvance(line.odds) + 6
        _write(painter, top.adjusted(0, 0, -taken, 0), line.title, theme.BODY, color, _KEEP_TARGET)
        below = top.translated(0, _SECOND_LINE + 2)
        if line.amount:
            below.setRight(_draw_chips(painter, line.chips(box), say(line.amount.name).lower()))
        _write(
            painter,
            below,
            line.second_line,
            theme.SMALL,
            theme.FAINT if line.reason else theme.MUTED,
        )
        painter.restore()

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        if isinstance(event, QMouseEvent):
            self.pressed = event.position().toPoint()
        return False


class ActionList(QWidget):
    chosen = Signal(object)  # Action
    left = Signal()  # Esc in the search box

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[Line] = []
        self._listed: tuple[Battle | None, str, str] = (None, "", "")
        self.shown: list[Line] = []
        self.search = QLineEdit(placeholderText=tr("Find an action (Space)"), maxLength=60)
        self.search.setAccessibleName(tr("Find an action"))
        self.search.setProperty("keeps_keys", True)  # also while the card is empty
        self.search.textChanged.connect(self._filter)
        self.search.installEventFilter(self)
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Actions"))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setMouseTracking(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setMinimumHeight(3 * _LINE)
        self._painter = _Painter(self)
        self.list.setItemDelegate(self._painter)
        self.list.itemClicked.connect(lambda item: self._choose(self.list.row(item), self._painter.pressed))
        theme.mark(self.list, "bare")
        self.nothing = PlainLabel(tr("This figure has no such action."), tone="muted")
        self.setLayout(column(self.search, self.nothing, self.list, spacing=4))

    def show_actions(self, battle: Battle, figure: Figure, target: Figure | None) -> None:
        """What the rules allow comes first, but a foe to attack is always at the top."""
        listed = (battle, figure.id, target.id if target else "")
        if listed[0] is self._listed[0] and listed[1:] == self._listed[1:]:
            return
        if listed[1] != self._listed[1]:
            self.search.clear()  # What was sought for one figure would hide the next one's actions.
            self.list.scrollToTop()
        self._listed = listed
        actions = actions_of(battle, figure, target)
        nearest = [Attack(figure.id, foe.id) for foe in foes_by_distance(battle, figure)[:_FOES_LISTED]]
        others = [attack for attack in nearest if attack not in actions]
        entries: list[Action] = []
        for action in (AttackArea.in_place_of(battle, one) for one in (*actions[:1], *others, *actions[1:])):
            if action not in entries:
                entries.append(action)
        lines = [Line(battle, action) for action in entries]
        usable = {line.action.section for line in lines if line.action.section and not line.reason}
        self._lines = lines[:1] + sorted(lines[1:], key=lambda line: _place(line, usable))
        if battle.setup:  # Between fights there are still wounds to heal and spells to put on.
            self._lines = [line for line in lines if line.action.section == SPELLS]
        self._filter()

    def heading(self, place: int) -> str:
        """That of the part of the list that begins at this line, if one does."""
        section = self.shown[place].action.section
        if section == (self.shown[place - 1].action.section if place else None):
            return ""
        return say(section) if section else tr("Other actions")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.list.setCurrentRow(0 if event.type() == QEvent.Type.FocusIn else -1)
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in ENTERS:
            self._choose(self.list.currentRow())
        elif event.key() == Qt.Key.Key_Escape:
            self.search.clear()
            self.left.emit()
        elif step := _STEPS.get(Qt.Key(event.key())):
            self.list.setCurrentRow((self.list.currentRow() + step) % max(1, len(self.shown)))
        else:
            return False
        return True

    def _filter(self) -> None:
        wanted = folded(self.search.text()).split()
        before = self.shown
        self.shown = [line for line in self._lines if all(word in line.words for word in wanted)]
        if [line.action for line in self.shown] == [line.action for line in before]:
            # Most changes of the battle leave most lines as they are.
            stale = [place for place, line in enumerate(self.shown) if not line.looks_like(before[place])]
        else:
            self.list.clear()
            self.list.addItems([line.title for line in self.shown])
            stale = list(range(len(self.shown)))
        for place in stale:
            self._describe(place)
        self.list.setCurrentRow(0 if self.search.hasFocus() else -1)
        self.nothing.setVisible(not self.shown)

    def _describe(self, place: int) -> None:
        line, item = self.shown[place], self.list.item(place)
        meaning = say(line.action.meaning) if line.action.meaning else ""
        item.setText(line.title)
        item.setToolTip(as_tooltip("\n".join(filter(None, (line.title, line.reason, meaning)))))
        height = _LINE + (_SECOND_LINE if line.second_line else 0) + (_HEADING if self.heading(place) else 0)
        item.setSizeHint(QSize(0, height))
        self.list.update(self.list.indexFromItem(item))

    def _choose(self, place: int, at: QPoint | None = None) -> None:
        if 0 <= place < len(self.shown):
            line, box = self.shown[place], self.list.visualItemRect(self.list.item(place))
            action = line.action if at is None else line.clicked(box, at)
            self.search.clear()
            self.chosen.emit(action)


def _place(line: Line, usable: set[Msg]) -> tuple[bool, ...]:
    """Attacks that can be made, then the headed parts that are of use now, then the rest.

    The refused go last, so that a held mage need not scroll past every spell.
    """
    is_near = isinstance(line.action, Grapple) and line.action.is_a_walk_away(line.battle)
    is_open_attack = line.action.maneuver == "attack" and (is_near or not line.reason)
    section = line.action.section
    return not is_open_attack, section not in usable, bool(line.reason), section is not None


def _draw_chips(painter: QPainter, chips: dict[int, QRect], caption: str) -> int:
    """Gives the left edge of what it drew."""
    painter.setFont(theme.font(theme.SMALL))
    for value, chip in chips.items():
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.HOVER))
        painter.drawRoundedRect(chip.adjusted(1, 1, -1, -1), 7, 7)
        painter.setPen(QColor(theme.TEXT))
        painter.drawText(chip, Qt.AlignmentFlag.AlignCenter, str(value))
    first, width = next(iter(chips.values())), painter.fontMetrics().horizontalAdvance(caption) + 3
    _write(
        painter,
        QRect(first.left() - width, first.top(), width, first.height()),
        caption,
        theme.SMALL,
        theme.MUTED,
    )
    return first.left() - width - 4


def _write(
    painter: QPainter,
    box: QRect,
    text: str,
    size: int,
    color: str,
    cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> None:
    painter.setFont(theme.font(size))
    painter.setPen(QColor(color))
    shown = painter.fontMetrics().elidedText(text, cut, box.width())
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, shown)
