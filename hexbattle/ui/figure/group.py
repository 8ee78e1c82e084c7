"""The panel's view of several figures."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.rules.conditions import conditions
from hexbattle.text import later, tr, trn
from hexbattle.text.isolation import isolated
from hexbattle.text.labels import condition_name, side_name, status_name
from hexbattle.text.wording import minus
from hexbattle.ui import icons, theme
from hexbattle.ui.figure.menus import drop_down
from hexbattle.ui.figure.parts import WideButton, compact, more_button, names, shortened, two_columns
from hexbattle.ui.figure.rulings import STATUS_ICONS, Rulings
from hexbattle.ui.widgets import (
    STRETCH,
    ElidedLabel,
    Heading,
    PlainLabel,
    column,
    holder,
    row,
    scrolled,
)
from hexbattle.ui.window import MainWindow

_ACTIONS = {
    "roll": later("Roll"),
    "contest": later("Contest"),
    "damage": later("Damage"),
    "heal": later("Heal"),
    "conditions": later("Conditions"),
    "effect": later("Effect"),
}


class GroupView(QWidget):
    def __init__(self, window: MainWindow, commands: Rulings) -> None:
        super().__init__()
        self._window = window
        self.title = ElidedLabel(size=theme.LARGE, bold=True)
        self.names = PlainLabel(size=12, wrap=True)
        self.summary = PlainLabel(tone="muted", size=12, wrap=True)
        self.more = more_button(window)
        self.buttons = {
            name: compact(WideButton(tr(text), window.action(f"figure.{name}")))
            for name, text in _ACTIONS.items()
        }
        self.statuses = {}
        for status in STATUS_ICONS:
            action = window.action(f"figure.{status}")
            self.statuses[status] = compact(WideButton(action.iconText(), action))
            self.statuses[status].setCheckable(True)
            self.statuses[status].clicked.connect(self._show_statuses)
        self.side = compact(WideButton(tr("Side")))
        self.side.setIcon(icons.icon("swap"))
        self.side.clicked.connect(lambda: drop_down(self.side, window.session, commands.side_choices()))
        self.remove = compact(WideButton(tr("Remove"), window.action("figure.remove")))
        head = row(self.title, self.more, spacing=0)
        head.setStretchFactor(self.title, 1)
        body = holder(
            column(
                head,
                self.names,
                self.summary,
                4,
                two_columns([*self.buttons.values()]),
                4,
                Heading(tr("Status")),
                two_columns([*self.statuses.values()]),
                4,
                two_columns([self.side, self.remove]),
                STRETCH,
                spacing=4,
                margin=7,
            )
        )
        self.setLayout(column(scrolled(body)))

    def show_figures(self, battle: Battle, figures: Sequence[Figure]) -> None:
        self.title.setText(trn("{n} figure", "{n} figures", len(figures)))
        self.names.setText(names(figures))
        sides = Counter(side_name(figure.side) for figure in figures)
        states = Counter(condition_name(name) for f in figures for name in conditions(f, battle.rules)[:1])
        states.update(status_name(figure.status) for figure in figures if figure.status != "active")
        hp, full = sum(map(battle.hp, figures)), sum(map(battle.full_hp, figures))
        lines = (_counted(sides), tr("HP {hp} of {full}", hp=minus(hp), full=full), _counted(states))
        self.summary.setText("\n".join(filter(None, lines)))
        self._show_statuses()

    def _show_statuses(self) -> None:
        found = {figure.status for figure in self._window.session.selected}
        for status, face in self.statuses.items():
            face.setChecked(found == {status})


def _counted(counts: Counter[str]) -> str:
    return " · ".join(f"{isolated(shortened(name))}: {count}" for name, count in counts.most_common(6))
