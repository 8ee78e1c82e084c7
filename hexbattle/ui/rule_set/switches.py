"""The rule set's switches, for the quick popup and for the editor's first page."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from hexbattle.rules.ruleset import HIGHEST_TECH_LEVEL, RuleSet
from hexbattle.text import tr
from hexbattle.text.house_labels import MEANINGS, SWITCHES
from hexbattle.text.rule_sets import switch_values
from hexbattle.ui import theme
from hexbattle.ui.rule_set.draft import RulesDraft
from hexbattle.ui.rule_set.page import Page
from hexbattle.ui.widgets import STRETCH, Heading, PlainLabel, Segmented, Spin, column, row, tip


class Switches(QWidget):
    changed = Signal(object)  # the RuleSet with the switch thrown

    def __init__(self) -> None:
        super().__init__()
        self._rules = RuleSet()
        self.controls: dict[str, Segmented | QCheckBox | Spin] = {}
        self._meanings: dict[str, PlainLabel] = {}
        layout = column(spacing=3)
        for name, value in switch_values(self._rules).items():
            label, set_it = SWITCHES[name], partial(self._set, name)
            if label.choices:
                choice = Segmented(
                    [(key, tr(text)) for key, text in label.choices.items()], name=tr(label.title)
                )
                choice.chosen.connect(set_it)
                self.controls[name], self._meanings[name] = choice, _note("")
                self._meanings[name].setFixedHeight(32)
                layout.addLayout(column(Heading(tr(label.title)), choice, self._meanings[name], spacing=3))
            elif isinstance(value, bool):
                self.controls[name] = tick = QCheckBox(tr(label.title))
                tick.clicked.connect(partial(self._tick, name, tick))
                layout.addLayout(column(tick, _note(tr(label.note), indent=21), 4, spacing=1))
            else:
                self.controls[name] = spin = tip(
                    Spin(tr(label.title), 0, HIGHEST_TECH_LEVEL, 56), tr(label.note)
                )
                spin.setKeyboardTracking(False)
                spin.valueChanged.connect(set_it)
                layout.addLayout(row(PlainLabel(tr(label.title)), spin, STRETCH))
        self.setLayout(layout)

    def show_rules(self, rules: RuleSet) -> None:
        self._rules = rules
        for name, value in switch_values(rules).items():
            match self.controls[name], value:
                case Segmented() as choice, str():
                    choice.set_value(value)
                    self._meanings[name].setText(tr(MEANINGS[value]))
                case QCheckBox() as tick, bool():
                    tick.setChecked(value)
                case Spin() as spin, int():
                    spin.show_value(value)
        self.controls["block_two_thirds"].setEnabled(rules.edition == "3e")

    def _tick(self, name: str, tick: QCheckBox, *_: object) -> None:
        self._set(name, tick.isChecked())

    def _set(self, name: str, value: object) -> None:
        follows_tactical = name == "maneuver_limits" and value == self._rules.tactical
        self.changed.emit(self._rules.but(**{name: None if follows_tactical else value}))


class SwitchesPage(Page):
    def __init__(self, draft: RulesDraft, title: str) -> None:
        super().__init__(
            draft, title, tr("These choose the book. House rules, on the other pages, lie over it.")
        )
        self.switches = Switches()
        self.switches.setMaximumWidth(420)
        self.switches.changed.connect(draft.replace)
        self.body.addLayout(column(6, self.switches, STRETCH), 1)

    def refresh(self) -> None:
        self.switches.show_rules(self.draft.rules)


def _note(text: str, indent: int = 0) -> PlainLabel:
    label = PlainLabel(text, tone="muted", size=theme.SMALL, wrap=True)
    label.setAlignment(Qt.AlignmentFlag.AlignTop)
    label.setContentsMargins(indent, 0, 0, 0)
    return label
