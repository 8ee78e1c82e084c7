"""The card, and the keys that play a turn."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from hexbattle.battle.actions.attack import Attack
from hexbattle.document.document import Update
from hexbattle.document.job import Job
from hexbattle.text import tr
from hexbattle.ui.card import telling
from hexbattle.ui.card.aiming import Aiming
from hexbattle.ui.card.card import Card
from hexbattle.ui.card.flow import Flow
from hexbattle.ui.card.repeating import next_target
from hexbattle.ui.command import Command
from hexbattle.ui.context import ContextSpot
from hexbattle.ui.session import REFUSAL, Notice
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


def _may_quit(window: MainWindow, flow: Flow) -> bool:
    """A result on the card is in no file, so quitting over it asks."""
    flow.leaving.emit()
    job = flow.job if flow.has_dice else next(reversed(flow.aside), None)
    if job is None:
        return True
    answer = QMessageBox.StandardButton
    box = QMessageBox(window)
    box.setWindowTitle(tr("Not applied"))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(tr("The dice of “{title}” are not applied. Quit without them?", title=telling.title(job)))
    box.setStandardButtons(answer.Discard | answer.Cancel)
    box.setDefaultButton(answer.Cancel)
    box.button(answer.Discard).setText(tr("Discard"))
    chosen = box.exec()
    box.deleteLater()
    return chosen == answer.Discard


def install(window: MainWindow) -> None:
    session = window.session
    card = Card(session)
    flow = card.flow
    dock = window.add_dock("card", tr("Actions and dice"), card, icon="attack", order=300)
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
        if flow.pending or focused is None or not (focused is card or card.isAncestorOf(focused)):
            return
        if not (focused.isVisible() and focused.property("keeps_keys")):
            window.view.setFocus()

    def refresh_own_commands() -> None:
        for command_id in ("attack.next_step", "attack.back", "attack.options"):
            window.action(command_id).refresh()

    def take_up_the_play_tool() -> None:
        if session.pick and window.view.tool.id != "play":
            window.use_tool("play")

    def find_action() -> None:
        reveal()
        card.find_action()

    def bring_back(job: Job) -> None:
        """A result from a battle that was open before comes back with that battle."""
        document, home = session.document, job.home
        if not job.belongs_to(document):
            if not window.may_discard():
                return
            its_jobs = [other for other in flow.aside if other.belongs_to(home)]
            document.load(home.battle, home.log, home.path)
            if home.is_modified:
                document.mark_unsaved()
            for other in its_jobs:
                other.move_to(document)
        flow.bring_back(job)

    def with_a_foe(run: Callable[[], None]) -> Callable[[], None]:
        def run_or_say_why_not() -> None:
            before = session.battle
            run()
            if flow.job is None and session.battle is before and session.actor:
                session.notify(Notice(telling.why_no_foe(before, session.actor), key=REFUSAL))

        return run_or_say_why_not

    Aiming(flow, window.view)
    card.aside.wanted.connect(bring_back)
    card.keyboard_freed.connect(window.view.setFocus)
    window.rebuilt.connect(lambda old: flow.take_over(old.dock("card").content.flow))
    window.add_guard(lambda: _may_quit(window, flow))
    flow.opened.connect(take_up_the_play_tool)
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
            Command(
                "attack.this", text, "battle", lambda: session.take(Attack(actor.id, foe.id)), icon="attack"
            )
        ]

    window.add_context(attack_entry, order=50)
    window.add_commands(
        [
            Command(
                "turn.end",
                tr("End turn"),
                "battle",
                card.end_turn,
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
                submenu=tr("The card"),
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
                submenu=tr("The card"),
                shortcut="Backspace",
                icon="back",
                enabled=lambda: flow.pending is not None,
            ),
            Command(
                "attack.actions",
                tr("Find an action"),
                "battle",
                find_action,
                order=35,
                shortcut="Space",
                icon="search",
                tip=tr("Lists everything that the figure can do now"),
                enabled=lambda: can_attack() and not session.battle.setup,
            ),
            Command(
                "attack.target",
                tr("Next target"),
                "battle",
                with_a_foe(lambda: next_target(flow)),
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
                with_a_foe(card.repeat),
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
                submenu=tr("The card"),
                shortcut="O",
                icon="chart",
                tip=tr("Ranks every mode, hit location and maneuver against this foe"),
                enabled=lambda: flow.draft is not None,
            ),
        ]
    )
