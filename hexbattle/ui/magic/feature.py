"""Has the card ask whether to maintain a spell that has run out."""

from hexbattle.battle.actions.keep_spell import Maintain
from hexbattle.battle.battle import Battle
from hexbattle.document.document import Update
from hexbattle.ui.window import MainWindow


def install(window: MainWindow) -> None:
    session = window.session

    def ask(update: Update) -> None:
        """Once for each spell: a GM who closes the card finds the question again in the list."""
        question = _question(session.battle)
        if question and question != _question(update.before) and not session.is_card_busy:
            session.take(question)

    session.changed.connect(ask)


def _question(battle: Battle) -> Maintain | None:
    return Maintain.urgent(battle, battle.current) if battle.current else None
