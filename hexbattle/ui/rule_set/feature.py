"""Choosing the rule set and writing house rules, before a fight or in the middle of one."""

from pathlib import Path

from PySide6.QtCore import QPoint

from hexbattle.hexes import Hex
from hexbattle.storage.rule_files import SUFFIX
from hexbattle.text import tr
from hexbattle.ui.command import Command
from hexbattle.ui.rule_set.offers import Offers
from hexbattle.ui.window import MainWindow


def install(window: MainWindow) -> None:
    def choose() -> None:
        from hexbattle.ui.rule_set.popup import RuleSetPopup

        popup = RuleSetPopup(window.session, window, edit)
        popup.adjustSize()
        # Over the right column, so that the map stays in view.
        popup.move(window.mapToGlobal(QPoint(window.width() - popup.width() - 4, window.stage.y())))
        popup.show()

    def edit() -> None:
        from hexbattle.ui.rule_set.editor import editor_of

        editor_of(window).bring_up()

    def open_file(paths: list[Path], _at: Hex | None) -> None:
        from hexbattle.storage.rule_sets import read_named
        from hexbattle.ui.rule_set.editor import editor_of

        rules = read_named(paths[0])  # first, so that a damaged file opens no editor
        editor = editor_of(window)
        editor.bring_up()
        editor.show_file(rules)

    def take_over(old: MainWindow) -> None:
        from hexbattle.ui.rule_set.editor import RulesEditor, editor_of

        if (before := old.findChild(RulesEditor)) and before.was_shown:
            editor_of(window).take_over(before)

    Offers(window)
    window.rebuilt.connect(take_over)
    window.add_opener([SUFFIX], open_file, tr("Rule sets"))
    window.add_commands(
        [
            Command("rules.choose", tr("Rule set…"), "battle", choose, 950, shortcut="Ctrl+R", icon="rules"),
            Command(
                "rules.edit", tr("House rules…"), "battle", edit, 951, shortcut="Ctrl+Shift+R", icon="edit"
            ),
        ]
    )
