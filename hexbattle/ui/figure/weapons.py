"""What a figure has in its hands."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from hexbattle.battle.actions.ready import Drop
from hexbattle.battle.battle import Battle
from hexbattle.battle.fight import rulings
from hexbattle.battle.figure import Figure
from hexbattle.rules import hands
from hexbattle.rules.equipment import Weapon
from hexbattle.text import term, tr
from hexbattle.ui import theme
from hexbattle.ui.figure import readings
from hexbattle.ui.figure.fields import Counter
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import ElidedLabel, column, icon_button, row, tip

_ROWS = 2  # one for each hand
_MOST_AMMO = 1_000_000


class WeaponRow(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: tuple[str, Weapon] | None = None
        self.name = ElidedLabel(bold=True)
        self.state = ElidedLabel(size=theme.SMALL)
        self.ammo = Counter(tr("Ammunition"), 0, _MOST_AMMO, self._set_ammo, width=54)
        tip(self.ammo, tr("All the ammunition left, with what is loaded."))
        self.drop = icon_button("drop", tr("Drop the weapon"), self._drop)
        words = column(self.name, self.state, spacing=0)
        layout = row(words, self.ammo, self.drop, spacing=2)
        layout.setStretchFactor(words, 1)
        self.setLayout(layout)

    def show_weapon(self, battle: Battle, figure: Figure, weapon: Weapon) -> None:
        self._shown = figure.id, weapon
        reading = readings.weapon(figure, weapon, battle.rules)
        self.name.setText(reading.value)
        self.state.setText(reading.note)
        self.state.set_tone(reading.tone)
        for label in (self.name, self.state):
            tip(label, reading.why)
        self.ammo.show_for((figure.id, weapon.id), weapon.ammo or 0)
        is_counted = weapon.ammo is not None and not weapon.natural and bool(hands.missile_mode(weapon))
        self.ammo.setVisible(is_counted)
        self.drop.setVisible(not weapon.natural)
        name = tr("Drop: {weapon}", weapon=term(weapon.name))
        tip(self.drop, f"{name}\n{tr('Letting go takes no time.')}", name=name)

    def _set_ammo(self, ammo: int) -> None:
        if self._shown and self._session.battle.find(self._shown[0]):
            self._session.commit(rulings.set_ammo(self._session.battle, *self._shown, ammo))

    def _drop(self) -> None:
        if self._shown:
            figure_id, weapon = self._shown
            self._session.take(Drop(figure_id, weapon=weapon.id), is_settled=True)


class Weapons(QWidget):
    """The weapons that it holds; with none, its claws or its fists."""

    left = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.rows = [WeaponRow(session) for _ in range(_ROWS)]
        for line in self.rows:
            line.ammo.left.connect(self.left)
        self.setLayout(column(*self.rows, spacing=2))

    def show_figure(self, battle: Battle, figure: Figure) -> None:
        weapons = hands.at_hand(figure, battle.rules)[
            : max(1, len(figure.held) + (1 if figure.missile else 0))
        ]
        for place, line in enumerate(self.rows):
            if place < len(weapons):
                line.show_weapon(battle, figure, weapons[place])
            line.setVisible(place < len(weapons))
