"""The rules being written in the editor, before any battle is played by them."""

from collections.abc import Hashable
from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import QObject, Signal

from hexbattle.files.faults import what_is_wrong
from hexbattle.messages import Problem
from hexbattle.rules.book.edition import Path
from hexbattle.rules.book.rows import Critical, Fumble
from hexbattle.rules.ruleset import RuleSet
from hexbattle.text.house import by_the_book, kind_at, value_in_force


class RulesDraft(QObject):
    changed = Signal()
    refused = Signal(str)  # why a typed value was not taken

    def __init__(self, rules: RuleSet, parent: QObject) -> None:
        super().__init__(parent)
        self.rules = rules
        self._earlier: list[RuleSet] = []
        self._typing: Hashable = None

    def replace(self, rules: RuleSet, typing: Hashable = None) -> None:
        """Keys typed into one field, which `typing` names, are undone together."""
        if rules != self.rules:
            if typing is None or typing != self._typing:
                self._earlier.append(self.rules)
            elif rules == self._earlier[-1]:  # The typing has come back to where it began.
                self._earlier.pop()
                typing = None
            self.rules, self._typing = rules, typing
        self.changed.emit()

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def undo(self) -> None:
        if self._earlier:
            self.rules, self._typing = self._earlier.pop(), None
            self.changed.emit()

    def value(self, path: Path) -> Any:
        return value_in_force(self.rules.book, path)

    def book_value(self, path: Path) -> Any:
        return value_in_force(by_the_book(self.rules).book, path)

    def is_changed(self, path: Path) -> bool:
        """Whether a house rule stands at this path, or anywhere under it."""
        if _is_in_row(path):
            return self.is_changed(path[:-1]) and self.value(path) != self.book_value(path)
        return any(changed[: len(path)] == path for changed in self.rules.house.changes)

    def set(self, path: Path, value: object, typing: Hashable = None) -> None:
        """The book's own value is no house rule. A bad one raises a Problem, and changes nothing."""
        if _is_in_row(path):
            path, value = path[:-1], self.value(path[:-1]) | {path[-1]: value}
        try:
            house = self.rules.house.with_change(path, value)
        except ValidationError as error:
            raise Problem(what_is_wrong(error.errors()[0])) from None
        if house.changes[path] == self.book_value(path):
            house = house.without(path)
        self.replace(self.rules.but(house=house), typing)

    def reset(self, *paths: Path, typing: Hashable = None) -> None:
        """Back to the book, at these paths and under them."""
        if len(paths) == 1 and _is_in_row(paths[0]):
            self.set(paths[0], self.book_value(paths[0]), typing)
            return
        house = self.rules.house
        for path in paths:
            house = house.without(path)
        self.replace(self.rules.but(house=house), typing)


def _is_in_row(path: Path) -> bool:
    """A critical's or a fumble's row is one house rule, whichever of its fields are changed."""
    return kind_at(path[:-1]).type in (Critical, Fumble)
