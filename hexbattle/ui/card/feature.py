"""The attack card, and the keys that play a turn."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from hexbattle.document.document import Update
from hexbattle.text import tr
from hexbattle.ui.card.card import Card
from hexbattle.ui.command import Command
from hexbattle.ui.context import ContextSpot
from hexbattle.ui.window import MainWindow


class _DigitsToCard(QObject):
    """A called number goes into the waiting field, even if the GM last clicked the map."""

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self._card = card

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if self._card.dice.take_digit(event):
            return True
        if event.key() == Qt.Key.Key_Escape and self._card.flow.pending and not self._card.flow.draft:
            self._card.flow.close()
        return False


def install(window: MainWindow) -> None:
    session = window.session
    card = Card(session)
    flow = card.flow
    dock = window.add_dock("card", tr("Attack and dice"), card, icon="attack", order=300)
    window.view.installEventFilter(_DigitsToCard(card))

    def reveal() -> None:
        if not dock.is_in_front:
            dock.reveal()
            card.dice.focus_open_roll()

    def come_forward(update: Update) -> None:
        """The library, which shares the card's place, has done its work when the fight starts."""
        if update.before.setup and not session.battle.setup and not dock.isHidden():
            reveal()

    def give_the_map_its_keys() -> None:
        focused = QApplication.focusWidget()
        if flow.pending is None and focused is not None and (focused is card or card.isAncestorOf(focused)):
            window.view.setFocus()

    def refresh_own_commands() -> None:
        for command_id in ("attack.next_step", "attack.back", "attack.options"):
            window.action(command_id).refresh()

    flow.opened.connect(reveal)
    session.changed.connect(come_forward)
    card.figures_wanted.connect(lambda: window.action("figures.add").trigger())
    flow.changed.connect(give_the_map_its_keys)
    flow.changed.connect(refresh_own_commands)

    def has_turns() -> bool:
        return session.battle.setup or session.battle.turn is not None

    def can_attack() -> bool:
        return session.actor is not None

    def attack_entry(spot: ContextSpot) -> list[Command]:
        actor, foe = session.battle.current, session.battle.find(spot.figure)
        if actor is None or foe is None or foe is actor:
            return []
        text = tr("Attack by {name}", name=actor.name)
        return [
            Command("attack.this", text, "battle", lambda: session.aim_at(foe.id, actor.id), icon="attack")
        ]

    window.add_context(attack_entry, order=50)
    window.add_commands(
        [
            Command(
                "turn.end",
                tr("End turn"),
                "battle",
                flow.end_turn,
                order=10,
                shortcut="N",
                icon="end-turn",
                tip=tr("In set-up mode, starts the fight"),
                enabled=has_turns,
            ),
            Command(
                "attack.next_step",
                tr("Roll, Apply or End turn"),
                "battle",
                card.step_on,
                order=20,
                shortcut="Return",
                icon="dice",
                tip=tr("The next step on the card"),
                enabled=lambda: flow.pending is not None or has_turns(),
            ),
            Command(
                "attack.back",
                tr("Take one step back"),
                "battle",
                card.step_back,
                order=30,
                shortcut="Backspace",
                icon="back",
                enabled=lambda: flow.pending is not None,
            ),
            Command(
                "attack.target",
                tr("Next target"),
                "battle",
                flow.next_target,
                order=40,
                shortcut="T",
                icon="target",
                tip=tr("Opens the card on each foe in turn, the nearest first"),
                enabled=can_attack,
            ),
            Command(
                "attack.repeat",
                tr("Repeat the attack, or reload"),
                "battle",
                card.repeat,
                order=50,
                shortcut="R",
                icon="repeat",
                enabled=can_attack,
            ),
            Command(
                "attack.options",
                tr("Best options"),
                "battle",
                card.best.click,
                order=60,
                shortcut="O",
                icon="chart",
                tip=tr("Ranks every mode, hit location and maneuver against this foe"),
                enabled=lambda: flow.draft is not None,
            ),
        ]
    )
