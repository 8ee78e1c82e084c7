"""The fields of an attack that is on no sheet, or of one whose damage the sheet does not give."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from hexbattle.document.draft import Draft
from hexbattle.messages import Problem
from hexbattle.rules.arms import Damage, Range, Reach, parse_damage, parse_range, parse_reach
from hexbattle.rules.situation import Strike
from hexbattle.text import notation, say, term, tr
from hexbattle.ui import theme
from hexbattle.ui.widgets import PlainLabel, Segmented, column, row, tip

Parsed = TypeVar("Parsed")
_USUAL_SPANS: dict[object, str] = {"reach": "C,1", "range": "25/50"}


class OtherAttack(QWidget):
    """It keeps what was typed, since the same fireball tends to come again."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.name = self._field(tr("What it is"), "")
        self.damage = self._field(tr("Damage"), notation("1d cr"))
        self.span = self._field(tr("Reach or range"), _USUAL_SPANS["reach"])
        self.span.setFixedWidth(64)
        self.skill = QSpinBox(minimum=0, maximum=99, value=10)
        self.skill.setAccessibleName(tr("Skill"))
        self.skill.setProperty("enter_is_shortcut", True)
        self.skill.valueChanged.connect(self.edited)
        self.kind = Segmented([("reach", tr("Melee")), ("range", tr("Ranged"))], name=tr("Reach or range"))
        self.kind.set_value("reach")
        self.kind.chosen.connect(self._change_kind)
        self.fault = PlainLabel(tone="danger", size=theme.SMALL, wrap=True)
        self.fault.hide()
        label = PlainLabel(tr("Skill"), tone="muted")
        self._beside_damage = (self.name, label, self.skill, self.kind, self.span)
        top, bottom = row(self.name, label, self.skill), row(self.damage, self.kind, self.span, spacing=4)
        self.setLayout(column(top, bottom, self.fault, spacing=4))

    def ask_for_damage_only(self, is_only: bool) -> None:
        for widget in self._beside_damage:
            widget.setVisible(not is_only)

    def show_strike(self, draft: Draft, strike: Strike, is_damage_only: bool) -> None:
        """Fills the fields for an attack that comes back to the card with what was typed before."""
        mode = strike.mode
        if is_damage_only or not strike.weapon.id:
            self.damage.setText(notation(mode.damage) if mode.damage else "")
        if not strike.weapon.id:
            self.name.setText(term(strike.weapon.name))
            self.span.setText(notation(mode.reach or mode.range))
            self.kind.set_value("reach" if mode.reach else "range")
            with QSignalBlocker(self.skill):
                self.skill.setValue(draft.attacker.character.dx + mode.skill_offset)

    def typed_damage(self) -> Damage | None:
        return self._read(self.damage, parse_damage)

    def fill(self, draft: Draft) -> None:
        """With a fault in either field the damage stays unknown, so nothing can be rolled."""
        parsers: dict[object, Callable[[str], Reach | Range]] = {"reach": parse_reach, "range": parse_range}
        span = self._read(self.span, parsers[self.kind.value()])
        damage = self.typed_damage() if span else None
        draft.choose_other(self.name.text().strip(), self.skill.value(), damage, span or Reach((0, 1)))

    def _field(self, name: str, text: str) -> QLineEdit:
        field = QLineEdit(text, placeholderText=name, maxLength=60)
        field.setProperty("enter_is_shortcut", True)
        field.textEdited.connect(self.edited)
        return tip(field, name, name=name)

    def _change_kind(self, kind: object) -> None:
        if self.span.text() in _USUAL_SPANS.values():
            self.span.setText(_USUAL_SPANS[kind])
        self.edited.emit()

    def _read(self, field: QLineEdit, parse: Callable[[str], Parsed]) -> Parsed | None:
        value, fault = None, ""
        try:
            value = parse(field.text())
        except Problem as problem:
            fault = (
                say(problem.message)
                if field.text().strip()
                else tr("Fill in: {field}", field=field.accessibleName())
            )
        theme.mark(field, "invalid", bool(fault))
        self.fault.setText(fault)
        self.fault.setVisible(bool(fault))
        return value
