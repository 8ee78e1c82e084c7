"""The switches and house rules that a battle is played with."""

from typing import Annotated, Literal

from pydantic import Field

from hexbattle.model import Integer, Model, Name
from hexbattle.rules.book.edition import Book
from hexbattle.rules.book.house import EditionName, House, book_of

HIGHEST_TECH_LEVEL = 12


class RuleSet(Model):
    name: Name = ""
    edition: EditionName = "3e"
    damage: Literal["rolled", "fixed"] = "rolled"
    hit_locations: bool = True
    shock: bool = True
    tactical: bool = False
    knockback: bool = False
    block_two_thirds: bool = False
    maneuver_limits: bool | None = None  # None: as `tactical` is
    tech_level: Annotated[Integer, Field(ge=0, le=HIGHEST_TECH_LEVEL)] = 3
    house: House = House()

    @property
    def limits_maneuvers(self) -> bool:
        """Whether an Attack allows only one step, and so on."""
        return self.tactical if self.maneuver_limits is None else self.maneuver_limits

    @property
    def blocks_at_two_thirds(self) -> bool:
        """The switch is third edition's. In fourth it keeps its value, and does nothing."""
        return self.block_two_thirds and self.edition == "3e"

    @property
    def book(self) -> Book:
        """The edition's numbers and tables, with the house rules in them."""
        rules, book = _last_asked[0]
        if rules is not self or book is None:
            book = book_of(self.edition, self.damage == "fixed", self.house)
            _last_asked[0] = self, book
        return book


# The rules ask for nothing more often, and nearly always of the same rule set.
_last_asked: list[tuple[RuleSet | None, Book | None]] = [(None, None)]
