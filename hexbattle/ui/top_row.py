"""The controls beside the menus: the rule set, the grid, and commands that ask for a button."""

from PySide6.QtWidgets import QWidget

from hexbattle.text import tr
from hexbattle.text.labels import rules_name
from hexbattle.ui.actions import Actions, CommandAction
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import ActionButton, Segmented, button, menu_text, row, tip


class TopRow(QWidget):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session = session
        self.rules = button("", lambda: actions.by_id["rules.choose"].trigger(), icon="rules")
        tip(self.rules, tr("The rules of this battle. Click to change them."))
        self.grid = Segmented([("small", tr("Small")), ("large", tr("Large"))], name=tr("Hex size"))
        tip(self.grid.button("small"), tr("Small hexes: the approach, with everyone in view (G)"))
        tip(self.grid.button("large"), tr("Large hexes: the melee, at the size of miniatures (G)"))
        self.grid.chosen.connect(session.set_grid)
        self.buttons: dict[str, ActionButton] = {}
        self._row = row(self.rules, 8, self.grid, 8, spacing=4)
        self._row.setContentsMargins(0, 3, 6, 3)
        self.setLayout(self._row)
        actions.added.connect(self._add)
        session.changed.connect(self._follow)
        session.grid_changed.connect(self._follow)
        self._follow()

    def _add(self, action: CommandAction) -> None:
        if action.command.toolbar:
            self.buttons[action.command.id] = ActionButton(action)
            self._row.addWidget(self.buttons[action.command.id])

    def _follow(self) -> None:
        self.rules.setText(menu_text(rules_name(self._session.battle.rules)))
        self.grid.set_value(self._session.grid)
