"""The open battle, with its history and its log."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, Event
from hexbattle.document.history import History
from hexbattle.messages import Msg


@dataclass(frozen=True)
class Update:
    """What listeners are told after the document has changed."""

    cause: Literal["commit", "undo", "redo", "load", "save"]
    before: Battle
    change: Change | None = None  # of a commit


@dataclass(frozen=True)
class _Moment:
    battle: Battle
    log_length: int


class Document:
    def __init__(self, battle: Battle, log: Iterable[Event] = (), path: Path | None = None) -> None:
        self.dice = random.Random()  # undo does not rewind it
        self.listeners: list[Callable[[Update], None]] = []
        self._start(battle, log, path)

    def _start(self, battle: Battle, log: Iterable[Event], path: Path | None) -> None:
        self.path = path
        self._log = list(log)  # undone events stay until the next commit
        self._history = History(_Moment(battle, len(self._log)))
        self._saved = self._history.state

    @property
    def battle(self) -> Battle:
        return self._history.state.battle

    @property
    def log(self) -> Sequence[Event]:
        return self._log[: self._history.state.log_length]

    @property
    def is_modified(self) -> bool:
        return self._history.state is not self._saved

    @property
    def undo_label(self) -> Msg | None:
        return self._history.undo_label

    @property
    def redo_label(self) -> Msg | None:
        return self._history.redo_label

    def commit(self, change: Change) -> None:
        """The only way to change the battle."""
        before = self.battle
        if not change.events and change.battle == before:
            return
        self._log[self._history.state.log_length :] = change.events
        self._history.commit(change.label, _Moment(change.battle, len(self._log)))
        self._tell(Update("commit", before, change))

    def undo(self) -> None:
        before = self.battle
        self._history.undo()
        self._tell(Update("undo", before))

    def redo(self) -> None:
        before = self.battle
        self._history.redo()
        self._tell(Update("redo", before))

    def load(self, battle: Battle, log: Iterable[Event] = (), path: Path | None = None) -> None:
        """Puts another battle in this one's place, with a new history."""
        before = self.battle
        self._start(battle, log, path)
        self._tell(Update("load", before))

    def mark_saved(self, path: Path) -> None:
        self.path = path
        self._saved = self._history.state
        self._tell(Update("save", self.battle))

    def _tell(self, update: Update) -> None:
        for listener in list(self.listeners):
            listener(update)
