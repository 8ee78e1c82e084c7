"""A field for every roll. What is typed is real dice; what the program rolled shows in brass."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QObject, QRegularExpression, Qt, Signal
from PySide6.QtGui import QKeyEvent, QRegularExpressionValidator, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from hexbattle.document.pending import Pending
from hexbattle.messages import Problem
from hexbattle.rules.table import Question, Slot
from hexbattle.text import tr
from hexbattle.text.isolation import isolated
from hexbattle.text.labels import roll_name
from hexbattle.text.wording import minus
from hexbattle.ui import theme
from hexbattle.ui.widgets import DiceField, FlowLayout, PlainLabel, column, row, tip

_LONGEST_NAME, _LONGEST_IN_CAPTION = 14, 22
_TALLEST = 140  # pixels: three lines of fields


def short_name(name: str, most: int = _LONGEST_NAME) -> str:
    """A number at its end is kept, since it is all that tells one of a crowd from the next."""
    if len(name) <= most:
        return name
    number = name[len(name.rstrip("0123456789")) :][-4:]
    return f"{name[: most - 1 - len(number)]}…{number}"


class InjuryField(DiceField):
    """Takes any number, in place of the injury that was worked out."""

    def __init__(self) -> None:
        super().__init__(name=tr("Injury"))
        self.setValidator(QRegularExpressionValidator(QRegularExpression(r"[0-9]{0,5}"), self))
        self.setPlaceholderText("")
        self.textChanged.connect(self._explain)
        self._explain()

    def value(self) -> int | None:
        return int(self.text()) if self.text() else None

    def _explain(self) -> None:
        tip(self, tr("Type another injury to overrule the arithmetic."))


class _Cell(QWidget):
    def __init__(self, field: DiceField) -> None:
        super().__init__()
        self.field = field
        field.setFixedWidth(50)
        self.caption = PlainLabel(tone="muted", size=theme.SMALL)
        self.score = PlainLabel(tone="muted", size=theme.SMALL + 1)
        fields = row(field, self.score, spacing=3)
        fields.addStretch(1)
        self.setLayout(column(self.caption, fields, spacing=1))
        self._is_rolled = False
        field.installEventFilter(self)

    def show_value(self, typed: int | None, rolled: int | None) -> None:
        if (rolled is not None) != self._is_rolled:
            self._is_rolled = rolled is not None
            self.field.setStyleSheet(f"color: {theme.ACCENT_BRIGHT}" if self._is_rolled else "")
        if not self.field.isModified():
            self.field.set_value(rolled if typed is None else typed)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # After a click, typing replaces the number.
        if event.type() == QEvent.Type.MouseButtonRelease:
            self.field.selectAll()
        return False


class DiceRow(QWidget):
    edited = Signal()  # a key was typed
    left = Signal()  # the keyboard has gone on from a field
    arranged = Signal()
    focused = Signal(object)  # the field that was given the keyboard

    def __init__(self) -> None:
        super().__init__()
        self._flow = FlowLayout(self, spacing=7)
        self._cells: dict[Slot, _Cell] = {}
        self._spare: list[_Cell] = []  # making a field costs as much as a body part's odds
        self._questions: dict[Slot, Question] = {}
        self._pending: Pending | None = None
        self._has_unneeded_dice = False

    def field(self, key: str, blow: int = 0, roller: str | None = None) -> DiceField:
        return next(
            cell.field
            for slot, cell in self._cells.items()
            if (slot.key, slot.blow) == (key, blow) and roller in (None, slot.roller)
        )

    def keys(self) -> list[str]:
        return [slot.key for slot in self._cells]

    def show_rolls(
        self, pending: Pending | None, coming: Sequence[Question], names: Mapping[str, str]
    ) -> None:
        """`names` are those of the rollers that need naming."""
        is_new, self._pending = pending is not self._pending, pending
        self._has_unneeded_dice &= not is_new
        self._questions = {q.slot: q for q in (*pending.questions, *coming)} if pending else {}
        slots = [*self._questions, *(pending.amendable if pending else ())]
        if is_new or slots != list(self._cells):
            self._arrange(slots, is_new)
        for slot, cell in self._cells.items():
            assert pending is not None
            name = short_name(names.get(slot.roller, ""), _LONGEST_IN_CAPTION)
            caption = (f"{isolated(name)}: " if name else "") + roll_name(slot.key)
            caption += f" {slot.blow + 1}" if slot.blow else ""
            cell.caption.setText(caption)
            cell.field.setAccessibleName(caption)
            self._show_value(pending, slot, cell)
        self.arranged.emit()

    def _show_value(self, pending: Pending, slot: Slot, cell: _Cell) -> None:
        question, answer = self._questions.get(slot), pending.answers.get(slot)
        if question is None:
            typed, rolled = pending.amendments.get(slot), pending.amendable.get(slot)
        else:
            cell.field.set_dice(question.dice)
            typed = answer.total if answer and answer.is_typed else None
            rolled = answer.total if answer and not answer.is_typed and question in pending.answered else None
        has_score = question is not None and question.score is not None
        cell.score.setText(f"≤{minus(question.score)}" if question and has_score else "")
        cell.score.setVisible(has_score)
        cell.show_value(typed, rolled)

    def _arrange(self, slots: list[Slot], is_new: bool) -> None:
        """Fields that stay keep their text and the keyboard."""
        while self._flow.takeAt(0):
            pass
        old, self._cells = self._cells, {}
        for slot in slots:
            kept = old.pop(slot, None)
            cell = kept or self._spare_cell(slot)
            if is_new or not kept:
                cell.field.clear()
                cell.field.setModified(False)
            self._cells[slot] = cell
            self._flow.addWidget(cell)
            cell.show()
        for cell in old.values():
            if cell.field.hasFocus():
                self.setFocus()
            cell.hide()
            self._spare.append(cell)
        self._flow.invalidate()

    def _spare_cell(self, slot: Slot) -> _Cell:
        kind = DiceField if slot in self._questions else InjuryField
        if cell := next((spare for spare in self._spare if type(spare.field) is kind), None):
            self._spare.remove(cell)
            return cell
        cell = _Cell(kind())
        cell.field.installEventFilter(self)
        cell.field.textEdited.connect(self.edited)
        # Queued, since taking the value may hide the very field that is losing the keyboard.
        cell.field.editingFinished.connect(self.left, Qt.ConnectionType.QueuedConnection)
        return cell

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Tab from typed dice goes to the next roll, which they may only now have called for."""
        is_tab = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Tab
        if not is_tab or event.type() != QEvent.Type.KeyPress:
            return False
        slot = next((slot for slot in self._questions if self._cells[slot].field is watched), None)
        if slot is None or not self._cells[slot].field.isModified() or self.faulty():
            return False
        self.left.emit()
        rolls = list(self._questions)
        self._focus(rolls[rolls.index(slot) + 1] if slot in rolls[:-1] else None)
        return True

    @property
    def is_edited(self) -> bool:
        return self._has_unneeded_dice or any(cell.field.isModified() for cell in self._cells.values())

    def take(self) -> None:
        """Gives the pending rolls what has been typed. Raises at a total that the dice cannot show."""
        pending, self._has_unneeded_dice = self._pending, False
        for slot, cell in self._cells.items():
            if pending is None or not cell.field.isModified():
                continue
            value = cell.field.value()
            cell.field.setModified(False)
            if slot in self._questions:
                pending.answer(self._questions[slot], value)
            else:
                pending.amend(slot, value)

    def forget_typing(self) -> None:
        self._has_unneeded_dice = False
        for cell in self._cells.values():
            cell.field.setModified(False)

    def faulty(self) -> DiceField | None:
        for cell in self._cells.values():
            try:
                cell.field.value()
            except Problem:
                return cell.field
        return None

    def focus_open_roll(self) -> DiceField | None:
        """The field of the roll that is waited for. With none, no field keeps the keyboard."""
        waited = self._pending.question if self._pending else None
        return self._focus(waited.slot if waited else None)

    def take_digit(self, event: QKeyEvent) -> bool:
        """A digit typed outside the fields begins the open roll, or replaces the first that was rolled."""
        pending = self._pending
        if pending is None or not event.text().isdigit():
            return False
        rolled = (asked for asked in pending.answered if not pending.answers[asked.slot].is_typed)
        question = pending.question or next(rolled, None)
        if field := self._focus(question.slot if question else None):
            field.insert(event.text())
        else:
            # A defense typed after a miss. Its Enter must not apply, or a miss would take one Enter
            # fewer than a hit, and the GM's last one would end the next figure's turn.
            self._has_unneeded_dice = True
            self.edited.emit()
        return True

    def _focus(self, slot: Slot | None) -> DiceField | None:
        cell = self._cells.get(slot) if slot else None
        if cell:
            cell.field.setFocus()
            cell.field.selectAll()
            self.focused.emit(cell.field)
        elif self._cells:
            self.setFocus()
        return cell.field if cell else None


class DiceArea(QScrollArea):
    """As tall as its fields, up to three lines. The rolls of many victims scroll."""

    def __init__(self, dice: DiceRow) -> None:
        super().__init__()
        self._dice = dice
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(dice)
        self.setFixedHeight(0)
        dice.arranged.connect(self._fit)
        dice.focused.connect(self.ensureWidgetVisible)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # Only now do the fields know their new widths.
            self._fit()
        return super().eventFilter(watched, event)

    def _fit(self) -> None:
        wanted = self._dice.heightForWidth(self.width()) if self._dice.keys() else 0
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOn if wanted > _TALLEST else policy.ScrollBarAlwaysOff
        )
        self.setFixedHeight(min(wanted, _TALLEST))
