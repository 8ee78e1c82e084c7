"""The open battle, with its history and its log."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, Event
from hexbattle.battle.fight.holding import with_holds_kept
from hexbattle.battle.players.witness import witnessed
from hexbattle.document.base import BaseDocument, tell
from hexbattle.document.history import Revision
from hexbattle.frozen import frozen
from hexbattle.messages import Msg, Problem
from hexbattle.storage.battles import Saved, save_battle


@frozen
class Update:
    """What listeners are told after the document has changed."""

    cause: Literal["commit", "undo", "redo", "load", "save"]
    before: Battle
    change: Change | None = None  # of a commit
    series: "Series | None" = None  # that the commit is a part of


@dataclass(eq=False)
class Series:
    """Changes that are shown one by one and undone as one, such as a foe's walk, blow and end of turn.

    Any other change between two of them is a step of its own, and so parts them.
    """

    label: Msg
    step: "Revision[Moment] | None" = None  # that holds those committed so far


class Moment:
    """A battle and how much of the log had been written. A recovered one is read when first needed."""

    __slots__ = ("_battle", "log_length")

    def __init__(self, battle: Battle | Callable[[], Battle], log_length: int) -> None:
        self._battle = battle
        self.log_length = log_length

    def load(self) -> Battle:
        if not isinstance(self._battle, Battle):
            self._battle = self._battle()
        return self._battle


class Document(BaseDocument[Moment, Update]):
    """The one battle that is open.

    A change goes in three steps, so that nobody sees half of it. `preparers` are shown the coming battle
    while all is still as it was. `dependents` bring their own state in line with it, and tell nobody.
    Only then do `listeners` hear.
    """

    def __init__(self, battle: Battle, log: Iterable[Event] = (), path: Path | None = None) -> None:
        self.dice = random.Random()  # undo does not rewind it
        self.events = list(log)  # the log, and undone events until the next commit
        self.preparers: list[Callable[[Battle], None]] = []
        self.dependents: list[Callable[[Update], None]] = []
        super().__init__(Moment(battle, len(self.events)), path)

    @property
    def battle(self) -> Battle:
        return self.history.state.load()

    @property
    def log(self) -> Sequence[Event]:
        return self.events[: self.history.state.log_length]

    def commit(self, change: Change, series: Series | None = None) -> None:
        """The only way to change the battle."""
        before = self.battle
        change = with_holds_kept(before, change)
        if not change.events and change.battle == before:
            return
        try:
            tell(self.preparers, change.battle)
            change = witnessed(before, change)
        finally:
            # A fault in the players' sight must not cost the GM the action; unwitnessed, it stays secret.
            self.events[self.history.state.log_length :] = change.events
            self._record(change.label, Moment(change.battle, len(self.events)), series)
            self._tell(Update("commit", before, change, series))

    def go_to(self, cursor: int) -> None:
        before, was = self.battle, self.history.cursor
        if cursor == was or not 0 <= cursor < len(self.history.steps):
            return
        coming = self.history.steps[cursor].state.load()  # if it cannot be read, nothing has moved
        tell(self.preparers, coming)
        self.history.go_to(cursor)
        self._tell(Update("undo" if cursor < was else "redo", before))

    def load(self, battle: Battle, log: Iterable[Event] = (), path: Path | None = None) -> None:
        """Puts another battle in this one's place, with a new history."""
        self.resume(Document(battle, log, path))

    def resume(self, other: "Document") -> None:
        """Takes over another document's battle, history and file."""
        before = self.battle
        tell(self.preparers, other.battle)
        self.path, self.fingerprint, self.saved_step = other.path, other.fingerprint, other.saved_step
        self.events, self.history = other.events, other.history
        self._tell(Update("load", before))

    def _record(self, label: Msg, moment: Moment, series: Series | None) -> None:
        if series is None:
            self.history.commit(label, moment)
            return
        if series.step is self.history.step:
            self.history.amend(series.label, moment)
        else:
            self.history.commit(series.label, moment)
        series.step = self.history.step

    def _write(self, path: Path) -> Problem | None:
        return save_battle(path, Saved(self.battle, tuple(self.log)))

    def _tell_of_file(self) -> None:
        self._tell(Update("save", self.battle))

    def _tell(self, update: Update) -> None:
        tell([*self.dependents, *self.listeners], update)
