"""The upper half of the panel: HP and fatigue, the attributes, and the defenses."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent
from PySide6.QtWidgets import QFrame, QWidget

from hexbattle.battle.battle import Battle
from hexbattle.battle.fight import rulings
from hexbattle.battle.figure import Figure
from hexbattle.rules import derived
from hexbattle.rules.fighter import DefenseKind
from hexbattle.rules.skills import Attribute
from hexbattle.text import number, tr
from hexbattle.text.labels import capital, defense_name
from hexbattle.text.sheets import ATTRIBUTES
from hexbattle.ui import theme
from hexbattle.ui.figure import readings
from hexbattle.ui.figure.fields import Bar, Counter
from hexbattle.ui.figure.readings import Reading
from hexbattle.ui.scene.tokens import health_color
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import STRETCH, ElidedLabel, PlainLabel, column, row, rule, tip

_MOST_HP, _MOST_FP = 9_999_999, 1_000_000
_SHOWN: tuple[Attribute, ...] = ("st", "dx", "iq", "ht")


class Vitals(QWidget):
    """HP and fatigue, each a field over a bar."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._id = session, ""
        self.hp = Counter(tr("HP"), -_MOST_HP, _MOST_HP, self._set_hp, width=84)
        self.fp = Counter(tr("Fatigue points"), -_MOST_FP, _MOST_FP, self._set_fp, width=74)
        self.hp.setFont(theme.font(bold=True))
        self.hp_bar, self.fp_bar = Bar(), Bar()
        tip(
            self.hp,
            tr("Hit points. Setting them here brings no shock and no rolls; for a wound, use Damage."),
        )
        tip(self.fp, tr("Fatigue points left. With few of them, Move and Dodge are halved."))
        parts = []
        for name, field, bar in ((tr("HP"), self.hp, self.hp_bar), (tr("FP"), self.fp, self.fp_bar)):
            line = row(PlainLabel(name, tone="muted", size=theme.SMALL), field, spacing=4)
            line.setStretchFactor(field, 1)
            parts.append(column(line, bar, spacing=3))
        self.setLayout(row(*parts, spacing=8))

    def show_figure(self, battle: Battle, figure: Figure) -> None:
        self._id = figure.id
        hp, full_hp, full_fp = battle.hp(figure), battle.full_hp(figure), self._full_fp(figure)
        for field, left, full in ((self.hp, hp, full_hp), (self.fp, full_fp - figure.fatigue, full_fp)):
            if field.suffix() != f" / {full}":
                field.setSuffix(f" / {full}")
            field.show_for(figure.id, left)
        health = hp / max(1, full_hp)
        self.hp_bar.show_share(health, health_color(health).darker(115))
        self.fp_bar.show_share(1 - figure.fatigue / max(1, full_fp), QColor(theme.INFO))

    def _full_fp(self, figure: Figure) -> int:
        return derived.full_fp(figure.character, self._session.battle.rules)

    def _set_hp(self, hp: int) -> None:
        if self._session.battle.find(self._id):
            self._session.commit(rulings.set_hp(self._session.battle, self._id, hp))

    def _set_fp(self, left: int) -> None:
        session = self._session
        if figure := session.battle.find(self._id):
            spent = min(max(0, self._full_fp(figure) - left), _MOST_FP)
            key = figure.id
            session.roll(
                tr("Rolls between turns"), lambda b, table: rulings.set_fatigue(b, key, spent, table)
            )
            self.show_figure(session.battle, session.battle.figure(self._id))


class Tile(QWidget):
    """A number under its name."""

    clicked = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name, self.reading = name, Reading("", "")
        caption = ElidedLabel(name, tone="muted", size=theme.SMALL)
        caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        caption.setContentsMargins(2, 0, 2, 0)
        self.value = ElidedLabel(size=14, bold=True)
        self.note = PlainLabel(tone="muted", size=theme.SMALL)
        self.note.setContentsMargins(0, 2, 0, 0)
        self.setLayout(column(caption, row(STRETCH, self.value, self.note, STRETCH, spacing=3), spacing=0))
        for label in (caption, self.value, self.note):
            label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_reading(self, reading: Reading) -> None:
        if reading == self.reading:
            return
        self.reading = reading
        self.value.set_tone(reading.tone)  # first, since restyling resets the font
        font = self.value.font()
        font.setStrikeOut(reading.is_struck)
        self.value.setFont(font)
        # The spaces draw the stroke out past a single digit.
        self.value.setText(f" {reading.value} " if reading.is_struck else reading.value)
        self.note.setText(reading.note)
        self.note.setVisible(bool(reading.note))
        tip(self, reading.why, name=f"{self._name} {reading.value} {reading.note}".strip())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self.clicked.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()  # or the release would go to the parent


class Scores(QFrame):
    """Attributes, Speed and Move over the defenses and DR. A click on an attribute offers to roll it."""

    def __init__(self, roll: Callable[[Attribute], object]) -> None:
        super().__init__()
        theme.mark(self, "card")
        self.attributes = {key: Tile(tr(ATTRIBUTES[key])) for key in _SHOWN}
        for key, tile in self.attributes.items():
            tile.setCursor(Qt.CursorShape.PointingHandCursor)
            tile.clicked.connect(partial(roll, key))
        self.speed, self.move_left, self.dr = Tile(tr("Speed")), Tile(tr("Move")), Tile(tr("DR"))
        self.defenses = {kind: Tile(capital(defense_name(kind))) for kind in get_args(DefenseKind)}
        upper = row(*self.attributes.values(), self.speed, self.move_left, spacing=1)
        layout = column(upper, rule(), row(*self.defenses.values(), self.dr, spacing=1), spacing=3)
        layout.setContentsMargins(2, 3, 2, 3)
        self.setLayout(layout)

    def show_figure(self, battle: Battle, figure: Figure) -> None:
        for key, tile in self.attributes.items():
            why = tr("Click to roll against {attribute}", attribute=tr(ATTRIBUTES[key]))
            tile.show_reading(Reading(number(figure.character.attribute(key), 0), why))
        self.speed.show_reading(readings.speed(figure))
        self.move_left.show_reading(readings.move(battle, figure))
        self.dr.show_reading(readings.armor(figure, battle.rules))
        for kind, reading in readings.defenses(figure, battle.rules).items():
            self.defenses[kind].show_reading(reading)
