"""The controls beside the menus: the rule set, the grid, and commands that ask for a button."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow, QWidget

from hexbattle.text import tr
from hexbattle.text.labels import rules_name
from hexbattle.text.rule_sets import set_title
from hexbattle.ui.actions import Actions, CommandAction
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import ActionButton, Segmented, button, menu_text, row, tip

_MENU_PADDING = 20
_WIDEST_TITLE = 300


class TopRow(QWidget):
    def __init__(self, session: Session, actions: Actions, window: QMainWindow) -> None:
        super().__init__()
        self._menus = window.menuBar()
        self._window = window
        self._fitted = ("", 0)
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
        if self._menus.isNativeMenuBar():  # It is at the top of the screen, and takes no widgets.
            bar = window.addToolBar(tr("Tools"))
            bar.setObjectName("top_row")
            bar.setMovable(False)
            bar.addWidget(self)
        else:
            self._menus.setCornerWidget(self)
        self._follow()

    def fit(self) -> None:
        """In a narrow window the buttons give up their text one by one, so the menus keep their room."""
        fitted = self.rules.text(), self._window.width()
        if fitted == self._fitted or self._menus.isNativeMenuBar():
            return
        self._fitted = fitted
        titles = (self._menus.fontMetrics().horizontalAdvance(a.text()) for a in self._menus.actions())
        room = self._window.width() - sum(width + _MENU_PADDING for width in titles)
        for each in self.buttons.values():
            each.show_text(True)
        for each in self.buttons.values():
            if self.sizeHint().width() > room:
                each.show_text(False)
        self._menus.setCornerWidget(self)  # Only this makes the menu bar measure it again.

    def _add(self, action: CommandAction) -> None:
        if action.command.toolbar:
            self.buttons[action.command.id] = ActionButton(action)
            self._row.addWidget(self.buttons[action.command.id])

    def _follow(self) -> None:
        rules = self._session.battle.rules
        title = set_title(rules) if rules.house else rules_name(rules)
        self.rules.setText(
            menu_text(self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, _WIDEST_TITLE))
        )
        self.grid.set_value(self._session.grid)
        if self.isVisible():
            self.fit()
