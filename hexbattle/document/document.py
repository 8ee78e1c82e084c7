"""The open battle, with its history and its log."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, Event
from hexbattle.battle.players.witness import witnessed
from hexbattle.document.history import History
from hexbattle.files import readable
from hexbattle.files.watching import FileState, fingerprint
from hexbattle.messages import Msg, Problem, Refusal
from hexbattle.storage.battles import Saved, save_battle


@dataclass(frozen=True)
class Update:
    """What listeners are told after the document has changed."""

    cause: Literal["commit", "undo", "redo", "load", "save"]
    before: Battle
    change: Change | None = None  # of a commit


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


class Document:
    """The one battle that is open. Listeners hear of every change to it."""

    def __init__(self, battle: Battle, log: Iterable[Event] = (), path: Path | None = None) -> None:
        self.dice = random.Random()  # undo does not rewind it
        self.listeners: list[Callable[[Update], None]] = []
        self._start(battle, log, path)

    def _start(self, battle: Battle, log: Iterable[Event], path: Path | None) -> None:
        self.path = path
        self.fingerprint = fingerprint(path) if path else None
        self.events = list(log)  # the log, and undone events until the next commit
        self.history = History(Moment(battle, len(self.events)))
        self.saved_step: int | None = self.history.step.number

    @property
    def battle(self) -> Battle:
        return self.history.state.load()

    @property
    def log(self) -> Sequence[Event]:
        return self.events[: self.history.state.log_length]

    @property
    def is_modified(self) -> bool:
        return self.history.step.number != self.saved_step

    @property
    def undo_label(self) -> Msg | None:
        return self.history.undo_label

    @property
    def redo_label(self) -> Msg | None:
        return self.history.redo_label

    def commit(self, change: Change) -> None:
        """The only way to change the battle."""
        before = self.battle
        if not change.events and change.battle == before:
            return
        try:
            change = witnessed(before, change)
        finally:
            # A fault in the players' sight must not cost the GM the action; unwitnessed, it stays secret.
            self.events[self.history.state.log_length :] = change.events
            self.history.commit(change.label, Moment(change.battle, len(self.events)))
            self._tell(Update("commit", before, change))

    def undo(self) -> None:
        self.go_to(self.history.cursor - 1)

    def redo(self) -> None:
        self.go_to(self.history.cursor + 1)

    def go_to(self, cursor: int) -> None:
        """Undoes or redoes as far as this place in the history."""
        before, was = self.battle, self.history.cursor
        if cursor == was or not 0 <= cursor < len(self.history.steps):
            return
        self.history.steps[cursor].state.load()  # if it cannot be read, nothing has moved
        self.history.go_to(cursor)
        self._tell(Update("undo" if cursor < was else "redo", before))

    def load(self, battle: Battle, log: Iterable[Event] = (), path: Path | None = None) -> None:
        """Puts another battle in this one's place, with a new history."""
        before = self.battle
        self._start(battle, log, path)
        self._tell(Update("load", before))

    def resume(self, other: "Document") -> None:
        """Takes over another document's battle, history and file."""
        before = self.battle
        self.path, self.fingerprint, self.saved_step = other.path, other.fingerprint, other.saved_step
        self.events, self.history = other.events, other.history
        self._tell(Update("load", before))

    def save(self, path: Path, force: bool = False) -> Problem | None:
        """Writes the battle and makes `path` its file. Returns a warning, if there is one.

        Refuses to replace what another program has written there since, unless forced.
        """
        if not force and path == self.path and self.file_state(thorough=True) == "changed":
            name = readable(path.name)
            raise Refusal(Msg("{file} was not saved: another program has changed it.", file=name))
        warning = save_battle(path, Saved(self.battle, tuple(self.log)))
        self.mark_saved(path)
        return warning

    def mark_saved(self, path: Path) -> None:
        self.path, self.fingerprint = path, fingerprint(path)
        self.saved_step = self.history.step.number
        self._tell(Update("save", self.battle))

    def leave_file(self) -> None:
        """Save will ask for another. The history stays, and unsaved work is still unsaved."""
        self.path = self.fingerprint = None
        self._tell(Update("save", self.battle))

    def mark_unsaved(self) -> None:
        """Says that no file holds this battle any more."""
        if self.saved_step is not None:
            self.saved_step = None
            self._tell(Update("save", self.battle))

    def file_state(self, thorough: bool = False) -> FileState:
        """Whether the file is still as it was opened or saved."""
        return self.fingerprint.state(thorough) if self.fingerprint else "same"

    def _tell(self, update: Update) -> None:
        """One listener's failure is raised only after the others have heard."""
        failures = []
        for listener in list(self.listeners):
            try:
                listener(update)
            except Exception as failure:
                failures.append(failure)
        if failures:
            raise failures[0]
