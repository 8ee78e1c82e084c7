"""Undo and redo over immutable snapshots."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import field
from typing import Generic, Self, TypeVar

from hexbattle.frozen import frozen
from hexbattle.messages import Msg

State = TypeVar("State")
UNDO_STEPS = 500


@frozen
class Revision(Generic[State]):
    """A state and the action that led to it. No two steps of a history share a number."""

    label: Msg | None
    state: State
    number: int = 0
    time: float = field(default_factory=time.time)


class History(Generic[State]):
    """A list of labelled states and a cursor."""

    def __init__(self, state: State) -> None:
        self._steps = [Revision(None, state)]
        self._cursor = 0

    @classmethod
    def of(cls, steps: Iterable[Revision[State]], cursor: int) -> Self:
        """A history that was kept elsewhere."""
        history = cls.__new__(cls)
        history._steps, history._cursor = list(steps), cursor
        return history

    @property
    def steps(self) -> Sequence[Revision[State]]:
        return self._steps

    @property
    def cursor(self) -> int:
        return self._cursor

    @property
    def step(self) -> Revision[State]:
        return self._steps[self._cursor]

    @property
    def state(self) -> State:
        return self.step.state

    @property
    def undo_label(self) -> Msg | None:
        """None when there is nothing to undo."""
        return self.step.label if self._cursor else None

    @property
    def redo_label(self) -> Msg | None:
        return self._steps[self._cursor + 1].label if self._cursor + 1 < len(self._steps) else None

    def commit(self, label: Msg, state: State) -> None:
        self._steps[self._cursor + 1 :] = [Revision(label, state, self._steps[-1].number + 1)]
        del self._steps[: -UNDO_STEPS - 1]
        self._cursor = len(self._steps) - 1

    def amend(self, label: Msg, state: State) -> None:
        """Puts it in place of the present step, so that one undo takes back both."""
        self.go_to(self._cursor - 1)
        self.commit(label, state)

    def go_to(self, cursor: int) -> None:
        self._cursor = max(0, min(len(self._steps) - 1, cursor))
