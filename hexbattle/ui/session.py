"""What the GM's panels share: the open battle, and the things that are not part of it, like the selection."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QObject, Signal, SignalInstance

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.figure import Figure
from hexbattle.document.document import Document, Series, Update
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex
from hexbattle.messages import Problem, Refusal
from hexbattle.text import say, tr
from hexbattle.ui.settling import Settling

if TYPE_CHECKING:
    from hexbattle.battle.actions.action import Action
    from hexbattle.document.pending import Edit

Grid = Literal["small", "large"]
REFUSAL = "refusal"  # the key of the notice that says why not


@frozen
class Notice:
    """A line over the map that asks for nothing. A new one replaces the one with the same key."""

    text: str
    level: Literal["info", "warning", "error"] = "info"
    buttons: tuple[tuple[str, Callable[[], object]], ...] = ()
    key: str = ""
    stays: bool = False  # until it is closed; otherwise it goes by itself


@frozen
class CalledRoll:
    """A roll that the card is waiting for."""

    figure: str  # the roller's id
    key: str  # "attack", "defense", "knockdown", ...
    score: int


class Session(QObject):
    preparing = Signal(object)  # the coming Battle, while all is still as it was: the time for slow work
    changed = Signal(object)  # Update, after the selection has followed it
    selection_changed = Signal()
    target_changed = Signal()
    grid_changed = Signal()
    noticed = Signal(object)  # Notice
    notice_withdrawn = Signal(str)  # its key
    hinted = Signal(str)  # for the status line
    drag_changed = Signal(object)  # the play tool's preview, or None
    roll_called = Signal()
    card_busy_changed = Signal()
    intention_shown_changed = Signal()
    rolls_requested = Signal(str, object, bool)  # the arguments of `roll`, for the card
    throw_requested = Signal()
    action_requested = Signal(object, bool)  # the arguments of `take`, likewise

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.settling = Settling(self)
        self.grid: Grid = "small"
        self.selection = self._current()
        self.engagement: tuple[str, str] | None = None  # the attacker's and the target's ids on the card
        self.called_rolls: tuple[CalledRoll, ...] = ()
        self.is_card_busy = False  # it holds an action or a roll
        self.is_intention_shown = False  # the card says what the current figure's tactic would do
        # Set while the card waits for a click on the map. It says whether it has used the click.
        self.pick: Callable[[Figure | None, Hex], bool] | None = None
        self._due: list[SignalInstance] = []  # for what `_catch_up` has changed
        document.preparers.append(self._prepare)
        document.dependents.append(self._catch_up)
        document.listeners.append(self._announce)

    def close(self) -> None:
        """Lets go of the document, which may live on in another session."""
        self.settling.cancel()
        if self._announce in self.document.listeners:
            self.document.preparers.remove(self._prepare)
            self.document.dependents.remove(self._catch_up)
            self.document.listeners.remove(self._announce)

    @property
    def battle(self) -> Battle:
        return self.document.battle

    @property
    def selected(self) -> list[Figure]:
        by_id = {figure.id: figure for figure in self.battle.figures}
        return [by_id[figure_id] for figure_id in self.selection]

    @property
    def actor(self) -> Figure | None:
        """Who would act now: the one selected figure, or else the one whose turn it is."""
        return self.battle.find(self.selection[0]) if len(self.selection) == 1 else self.battle.current

    def commit(self, change: Change, series: Series | None = None) -> None:
        self.document.commit(change, series)

    def attempt(self, edit: Callable[[bool], Change]) -> bool:
        """Commits `edit(force)`. A refusal is shown with an offer to do it anyway."""
        return self._attempt(edit, False)

    def _attempt(self, edit: Callable[[bool], Change], force: bool) -> bool:
        try:
            change = edit(force)
        except Refusal as refusal:
            self.refuse(refusal, lambda: self._attempt(edit, True))
            return False
        except Problem as problem:
            self.decline(problem)
            return False
        self.commit(change)
        return True

    def roll(self, title: str, edit: "Edit", secret: bool = False) -> None:
        """Puts it on the card, which takes real dice or rolls them. With no dice, it is committed at once.

        The edit is given the battle, since it is run again with the same dice when that changes.
        """
        self.rolls_requested.emit(title, edit, secret)

    def take(self, action: "Action", is_settled: bool = False) -> None:
        """Puts it on the card. If it needs no dice and is not refused, it is done at once.

        One that has choices waits on the card for them, unless they are settled already.
        """
        self.action_requested.emit(action, is_settled)

    def throw(self) -> None:
        """Has the card roll what it holds, as its Roll button does. It still waits for Apply."""
        self.throw_requested.emit()

    def select(self, ids: Iterable[str]) -> None:
        present = {figure.id for figure in self.battle.figures}
        selection = tuple(dict.fromkeys(figure_id for figure_id in ids if figure_id in present))
        if selection != self.selection:
            self.selection = selection
            self.selection_changed.emit()

    def select_current(self) -> None:
        self.select(self._current())

    def aim_at(self, target: str | None, attacker: str | None = None) -> None:
        """Opens the attack card on this figure; None closes it. The attacker is `actor` unless given."""
        actor = self.battle.find(attacker) or self.actor
        engagement = (actor.id, target) if actor and target and target != actor.id else None
        if engagement != self.engagement:
            self.engagement = engagement
            self.target_changed.emit()

    @property
    def target(self) -> str | None:
        return self.engagement[1] if self.engagement else None

    def set_grid(self, grid: Grid) -> None:
        if grid != self.grid:
            self.grid = grid
            self.grid_changed.emit()

    def call_rolls(self, rolls: tuple[CalledRoll, ...]) -> None:
        if rolls != self.called_rolls:
            self.called_rolls = rolls
            self.roll_called.emit()

    def set_card_busy(self, is_busy: bool) -> None:
        if is_busy != self.is_card_busy:
            self.is_card_busy = is_busy
            self.card_busy_changed.emit()

    def set_intention_shown(self, is_shown: bool) -> None:
        if is_shown != self.is_intention_shown:
            self.is_intention_shown = is_shown
            self.intention_shown_changed.emit()

    def notify(self, notice: Notice) -> None:
        self.noticed.emit(notice)

    def report(self, problem: Problem) -> None:
        self.notify(Notice(say(problem.message), "error", key="problem", stays=True))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Shows a Problem that is raised inside."""
        try:
            yield
        except Problem as problem:
            self.report(problem)

    def refuse(self, refusal: Refusal, overrule: Callable[[], object]) -> None:
        """Offers to do it anyway. The offer is withdrawn when the battle changes, so it is never stale."""
        anyway = (tr("Do it anyway"), overrule)
        self.notify(Notice(say(refusal.message), "warning", (anyway,), key=REFUSAL))

    def decline(self, problem: Problem) -> None:
        """Says why an edit cannot be made at all, such as a step into a wall. It goes when play goes on."""
        self.notify(Notice(say(problem.message), "warning", key=REFUSAL))

    def _current(self) -> tuple[str, ...]:
        current = self.battle.current
        return (current.id,) if current else ()

    def _prepare(self, coming: Battle) -> None:
        self.preparing.emit(coming)

    def _catch_up(self, update: Update) -> None:
        """Forgets the figures that are gone. It emits nothing: the session is not whole until it ends."""
        battle, selection, engagement = self.battle, self.selection, self.engagement
        is_new_turn = update.cause == "load" or (battle.moment != update.before.moment and not battle.setup)
        if is_new_turn:
            self.selection = self._current()
        else:
            self.selection = tuple(figure_id for figure_id in selection if battle.find(figure_id))
        if is_new_turn or not all(battle.find(figure_id) for figure_id in engagement or ()):
            self.engagement = None
        if self.selection != selection:
            self._due.append(self.selection_changed)
        if self.engagement != engagement:
            self._due.append(self.target_changed)
        if any(update.cause == "load" or not battle.find(roll.figure) for roll in self.called_rolls):
            self.called_rolls = ()
            self._due.append(self.roll_called)

    def _announce(self, update: Update) -> None:
        due, self._due = self._due, []
        self.settling.begin()
        if update.cause != "save":
            self.notice_withdrawn.emit(REFUSAL)
        self.changed.emit(update)
        for signal in due:
            signal.emit()
        if update.cause in ("load", "save"):
            self.settling.end()
        else:
            self.settling.wait()
