"""The rule set's switches. Each takes effect at once, and can be undone."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from hexbattle.battle.fight.rulings import set_rules
from hexbattle.text import later, tr
from hexbattle.ui import theme
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import Heading, PlainLabel, Segmented, column

_CHOICES = {
    "edition": (
        later("Edition"),
        {
            "3e": (later("Classic 3e"), later("Passive defense, Dodge equal to Move, HP equal to HT.")),
            "4e": (later("Fourth edition"), later("No passive defense; HP equal to ST. Wounds are kept.")),
        },
    ),
    "damage": (
        later("Damage"),
        {
            "rolled": (later("Rolled damage"), later("Damage dice are rolled after each hit.")),
            "fixed": (
                later("Fixed damage"),
                later("A hit does average damage; a miss or a defense off by 1 grazes."),
            ),
        },
    ),
}
_SWITCHES = {
    "hit_locations": (later("Hit locations"), later("Off: every blow strikes the torso.")),
    "shock": (later("Shock"), later("Injury lowers skill on the next turn.")),
    "tactical": (later("Facing and tactical movement"), later("Arcs, turning costs and maneuver limits.")),
    "block_two_thirds": (
        later("Block at two thirds of Shield"),
        later("In place of a half. Third edition only."),
    ),
}


class RuleSetPopup(QFrame):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName(tr("Rule set"))
        theme.mark(self, "card")
        self._session = session
        self.choices: dict[str, Segmented] = {}
        self.switches: dict[str, QCheckBox] = {}
        self._meanings: dict[str, PlainLabel] = {}
        layout = column(spacing=3, margin=12)
        for name, (title, values) in _CHOICES.items():
            choice = Segmented([(value, tr(text)) for value, (text, _) in values.items()], name=tr(title))
            choice.chosen.connect(partial(self._set, name))
            self.choices[name], self._meanings[name] = choice, _note("")
            self._meanings[name].setFixedHeight(32)
            for widget in (Heading(tr(title)), choice, self._meanings[name]):
                layout.addWidget(widget)
        for name, (title, meaning) in _SWITCHES.items():
            self.switches[name] = QCheckBox(tr(title))
            self.switches[name].toggled.connect(partial(self._set, name))
            layout.addWidget(self.switches[name])
            layout.addWidget(_note(tr(meaning), indent=21))
            layout.addSpacing(4)
        self.setLayout(layout)
        self.setFixedWidth(340)
        self._show_rules()

    def _set(self, name: str, value: object) -> None:
        battle = self._session.battle
        self._session.commit(set_rules(battle, battle.rules.but(**{name: value})))
        self._show_rules()

    def _show_rules(self) -> None:
        rules = self._session.battle.rules
        for name, choice in self.choices.items():
            choice.set_value(getattr(rules, name))
            self._meanings[name].setText(tr(_CHOICES[name][1][getattr(rules, name)][1]))
        for name, switch in self.switches.items():
            with QSignalBlocker(switch):
                switch.setChecked(getattr(rules, name))
        self.switches["block_two_thirds"].setEnabled(rules.edition == "3e")


def _note(text: str, indent: int = 0) -> PlainLabel:
    label = PlainLabel(text, tone="muted", size=theme.SMALL, wrap=True)
    label.setAlignment(Qt.AlignmentFlag.AlignTop)
    label.setContentsMargins(indent, 0, 0, 0)
    return label
