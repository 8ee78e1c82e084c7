"""The battle's rule set and its switches. Each choice takes effect at once, and can be undone."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from hexbattle.rules.ruleset import RuleSet
from hexbattle.text import tr
from hexbattle.text.rule_sets import changes_count
from hexbattle.ui import theme
from hexbattle.ui.rule_set.chooser import RuleSetChooser
from hexbattle.ui.rule_set.offers import play_by
from hexbattle.ui.rule_set.switches import Switches
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import STRETCH, Heading, PlainLabel, button, column, row, rule


class RuleSetPopup(QFrame):
    def __init__(self, session: Session, parent: QWidget, edit: Callable[[], object]) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName(tr("Rule set"))
        theme.mark(self, "card")
        self._session = session
        self.chooser, self.switches, self.count = RuleSetChooser(), Switches(), PlainLabel()
        self.chooser.chosen.connect(self._play_by)
        self.switches.changed.connect(self._play_by)
        self.edit = button(tr("House rules…"), self.close, icon="edit")
        self.edit.clicked.connect(lambda: edit())
        house = row(self.count, STRETCH, self.edit)
        self.setLayout(
            column(Heading(tr("Rule set")), self.chooser, house, 2, rule(), 2, self.switches, margin=12)
        )
        self.setFixedWidth(360)
        self._opened_with = session.battle.rules
        self._show_rules()

    def _play_by(self, rules: RuleSet) -> None:
        play_by(self._session, rules)
        self._show_rules()

    def _show_rules(self) -> None:
        rules = self._session.battle.rules
        self.chooser.show_rules(rules, also=[self._opened_with])
        self.switches.show_rules(rules)
        self.count.setText(changes_count(rules))
        self.count.set_tone("accent" if rules.house else "muted")
