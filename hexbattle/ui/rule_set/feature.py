"""Choosing the rule set, before a fight or in the middle of one."""

from PySide6.QtCore import QPoint

from hexbattle.text import tr
from hexbattle.ui.command import Command
from hexbattle.ui.window import MainWindow


def install(window: MainWindow) -> None:
    def choose() -> None:
        from hexbattle.ui.rule_set.dialog import RuleSetPopup

        popup = RuleSetPopup(window.session, window)
        popup.adjustSize()
        # Over the right column, so that the map stays in view.
        popup.move(window.mapToGlobal(QPoint(window.width() - popup.width() - 4, window.stage.y())))
        popup.show()

    command = Command(
        "rules.choose", tr("Rule set…"), "battle", choose, order=950, shortcut="Ctrl+R", icon="rules"
    )
    window.add_commands([command])
