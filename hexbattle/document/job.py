"""What is on the card: the GM's choices and the dice so far. It outlives changes to the battle."""

from copy import copy
from typing import Protocol

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.fight.aftermath import follow_through
from hexbattle.document.document import Document, Series
from hexbattle.document.pending import Edit, Pending, Procedure
from hexbattle.messages import Msg, Problem
from hexbattle.rules.table import Question, Table


class Choices(Protocol):
    """What the card needs of an attack, of any other action, and of a roll that the GM calls for."""

    battle: Battle
    is_overruled: bool

    @property
    def figures(self) -> tuple[str, ...]:
        """The ids of those without whom it makes no sense."""

    def follow(self, battle: Battle, has_dice: bool) -> list[Msg]:
        """Keeps every choice that is still possible in the changed battle, and says which are not."""

    def procedure(self) -> Procedure: ...

    def rolls_after(self, asked: Question) -> list[Question]:
        """Those that are likely to follow, so that all the dice on the table can be typed in at once."""


class Ruling:
    """An edit with dice that is no figure's action: a trap's damage, or the rolls between turns."""

    figures = ()

    def __init__(self, battle: Battle, title: str, edit: Edit, is_secret: bool = False) -> None:
        self.battle, self.title, self.is_secret, self.is_overruled = battle, title, is_secret, False
        self._edit, self._begun_on = edit, battle

    def follow(self, battle: Battle, has_dice: bool) -> list[Msg]:
        self.battle = battle
        return []

    def procedure(self) -> Procedure:
        battle = self.battle

        def run(table: Table) -> Change:
            try:
                return follow_through(battle, self._edit(battle, table), table)
            except KeyError as error:
                if gone := self._begun_on.find(str(error.args[0])):
                    raise Problem(_is_gone(gone.name)) from error
                raise

        return run

    def rolls_after(self, asked: Question) -> list[Question]:
        return []


class Job:
    """The choices with their dice. Nothing has happened until its change is committed."""

    def __init__(self, choices: Choices, document: Document) -> None:
        self.choices = choices
        self.pending = Pending(choices.procedure(), document.dice)
        self.lost: list[Msg] = []  # the choices that the last change of the battle made impossible
        self.series: Series | None = None  # the turn that it is a part of, if a tactic chose it
        self.home = copy(document)  # Its history, log and file stay these when another battle is opened.

    @property
    def has_dice(self) -> bool:
        return bool(self.pending.answers or self.pending.amendments)

    def belongs_to(self, document: Document) -> bool:
        return self.home.history is document.history

    def move_to(self, document: Document) -> None:
        """Says that the document, as it is now, holds this job's battle."""
        self.home = copy(document)

    def is_of_this_turn(self, document: Document) -> bool:
        then, now = self.choices.battle.moment, document.battle.moment
        return self.belongs_to(document) and then == now

    def why_not_follow(self, battle: Battle) -> Msg | None:
        gone = next((key for key in self.choices.figures if not battle.find(key)), None)
        return _is_gone(self.choices.battle.figure(gone).name) if gone else None

    def follow(self, document: Document) -> None:
        """Works the result out again on the document's battle, with the same dice."""
        self.move_to(document)
        if document.battle is not self.choices.battle:
            lost = self.choices.follow(document.battle, self.has_dice)
            self.pending.replace(self.choices.procedure())
            self.lost = lost or self.lost

    def rethink(self) -> None:
        """The GM has changed a choice."""
        self.pending.replace(self.choices.procedure())
        self.lost = []


def _is_gone(name: str) -> Msg:
    return Msg("{name} is no longer in the battle.", name=name)
