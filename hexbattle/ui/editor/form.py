"""The character being edited, and the way each control reaches its part of it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import QObject, Signal

from hexbattle.frozen import frozen
from hexbattle.messages import Problem
from hexbattle.model import Model
from hexbattle.rules.book.edition import Book
from hexbattle.rules.character import Character
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.ruleset import RuleSet

Edit = Callable[[Character], Character]


@frozen
class Lens:
    """Reads and replaces one part of a character, as in `SHEET["weapons"][0]["name"]`."""

    get: Callable[[Character], Any]
    put: Callable[[Character, Any], Character]

    def __getitem__(self, key: str | int) -> Lens:
        def get(character: Character) -> Any:
            holder = self.get(character)
            return getattr(holder, str(key)) if isinstance(holder, Model) else holder[key]

        def put(character: Character, value: Any) -> Character:
            holder = self.get(character)
            if isinstance(key, int):
                return self.put(character, (*holder[:key], value, *holder[key + 1 :]))
            changed = {key: value}
            return self.put(
                character, holder | changed if isinstance(holder, dict) else holder.but(**changed)
            )

        return Lens(get, put)

    def setting(self, value: Any) -> Edit:
        return lambda character: self.put(character, value)

    def changing(self, change: Callable[[Any], Any]) -> Edit:
        return lambda character: self.put(character, change(self.get(character)))

    def adding(self, item: Any) -> Edit:
        return self.changing(lambda items: (*items, item))

    def dropping(self, index: int) -> Edit:
        return self.changing(lambda items: (*items[:index], *items[index + 1 :]))

    def member(self, item: str) -> Lens:
        """Whether a tuple holds the item."""

        def put(character: Character, is_in: bool) -> Character:
            others = tuple(other for other in self.get(character) if other != item)
            return self.put(character, (*others, item) if is_in else others)

        return Lens(lambda character: item in self.get(character), put)

    def checked(self) -> Lens:
        """Refuses a record that no file could hold, such as a mode with both an area and a cone."""

        def put(character: Character, changed: Model) -> Character:
            try:
                type(changed).model_validate(dict(changed))
            except ValidationError as error:
                problem = error.errors()[0].get("ctx", {}).get("error")
                if isinstance(problem, Problem):
                    raise problem from None
            return self.put(character, changed)

        return Lens(self.get, put)


SHEET = Lens(lambda character: character, lambda _, character: character)


class Form(QObject):
    """What is being typed shows at once, and becomes one step of undo when its field is left."""

    changed = Signal()
    settled = Signal(object)  # Character
    said = Signal(str)  # a line for the foot of the window
    refused = Signal(str)  # the same, for what could not be done
    offered = Signal(str, object)  # the title and the work of a button beside that line

    def __init__(self, character: Character, rules: RuleSet, parent: QObject) -> None:
        super().__init__(parent)
        self.character = self._settled = character
        self.rules = rules
        self.is_typing = False

    @property
    def book(self) -> Book:
        return self.rules.book

    @property
    def fighter(self) -> Fighter:
        """The character unhurt, for the rules to work on."""
        return Fighter(name="", character=self.character)

    @property
    def is_unsettled(self) -> bool:
        """Whether something is typed that has not been handed over yet."""
        return self.character != self._settled

    def load(self, character: Character, rules: RuleSet) -> None:
        """Follows a change made elsewhere, such as an undo."""
        if character != self._settled:
            self.character = self._settled = character
            self.is_typing = False
        elif rules == self.rules:
            return
        self.rules = rules
        self.changed.emit()

    def preview(self, edit: Edit) -> None:
        """Each call starts again from the settled character. After a Problem, that is what is left."""
        try:
            self.character = edit(self._settled)
        except Problem:
            self.character = self._settled
            raise
        finally:
            self.is_typing = True

    def settle(self) -> None:
        was_typing, self.is_typing = self.is_typing, False
        if self.character != self._settled:
            self._settled = self.character
            self.settled.emit(self.character)
        elif not was_typing:
            return
        self.changed.emit()

    def apply(self, edit: Edit) -> None:
        self.settle()
        self.character = edit(self._settled)
        self.settle()
