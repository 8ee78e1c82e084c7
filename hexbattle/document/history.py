"""Undo and redo over immutable snapshots."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from hexbattle.messages import Msg

State = TypeVar("State")
UNDO_STEPS = 500


@dataclass(frozen=True)
class Step(Generic[State]):
    label: Msg | None
    state: State


class History(Generic[State]):
    """A list of labelled states and a cursor."""

    def __init__(self, state: State) -> None:
        self._steps = [Step(None, state)]
        self._cursor = 0

    @property
    def state(self) -> State:
        return self._steps[self._cursor].state

    @property
    def undo_label(self) -> Msg | None:
        """None when there is nothing to undo."""
        return self._steps[self._cursor].label if self._cursor else None

    @property
    def redo_label(self) -> Msg | None:
        return self._steps[self._cursor + 1].label if self._cursor + 1 < len(self._steps) else None

    def commit(self, label: Msg, state: State) -> None:
        self._steps[self._cursor + 1 :] = [Step(label, state)]
        del self._steps[: -UNDO_STEPS - 1]
        self._cursor = len(self._steps) - 1

    def undo(self) -> None:
        self._cursor = max(0, self._cursor - 1)

    def redo(self) -> None:
        self._cursor = min(len(self._steps) - 1, self._cursor + 1)
