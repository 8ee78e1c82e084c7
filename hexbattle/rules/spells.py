"""A spell as a sheet has it, and what a fighter keeps of the spells that it casts."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator
from pydantic_core import core_schema

from hexbattle.frozen import frozen
from hexbattle.messages import Msg, Problem
from hexbattle.model import Bonus, Count, Integer, Model, Name, Notes, written_as_text
from hexbattle.rules.arms import Damage, Range, Resistance
from hexbattle.rules.dice import MAX_DICE, Dice
from hexbattle.rules.effects import Inflicted
from hexbattle.rules.equipment import MAX_AREA
from hexbattle.rules.light import Radius
from hexbattle.rules.skills import HIGHEST_LEVEL, LOWEST_LEVEL

MOST_ENERGY = 1000
MOST_SPELLS = 2000  # on one sheet
MOST_SPELLS_ON = 100
LONGEST_TIME = 1_000_000  # turns, of casting or of duration

SpellKind = Literal["regular", "area", "missile"]
# The numbers that a sheet may give only in words, such as "Varies".
Unknown = Literal["cost", "time", "duration", "maintain"]
DOINGS = ("damage", "heal", "per", "effect", "light")  # the fields that say what a spell does
Energy = Annotated[Integer, Field(ge=0, le=MOST_ENERGY)]
Seconds = Annotated[Integer, Field(ge=1, le=LONGEST_TIME)]


@frozen
class Cost:
    """The energy that may go into a spell: `2`, `1-3`, or `1+` for as much as the caster likes."""

    least: int
    most: int

    def __str__(self) -> str:
        if self.least == self.most:
            return str(self.least)
        return f"{self.least}+" if self.most == MOST_ENERGY else f"{self.least}-{self.most}"

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        return written_as_text(cls, parse_cost)


def parse_cost(text: str) -> Cost:
    match = re.fullmatch(r"\s*([0-9]{1,30})(?:\.0)?\s*(?:[-−–—]\s*([0-9]{1,30})|(\+))?\s*", text)
    if not match or (match[2] and int(match[2]) < int(match[1])):
        raise Problem(Msg("“{text}” is not a spell's cost; write it like 2 or 1-3", text=text[:40]))
    least, most = int(match[1]), MOST_ENERGY if match[3] else int(match[2] or match[1])
    if max(least, most) > MOST_ENERGY:
        raise Problem(Msg("a spell costs at most {most}", most=MOST_ENERGY))
    return Cost(least, most)


class Spell(Model):
    """With no damage, healing, effect or light it is rolled, paid for and logged, and that is all."""

    name: Name
    level: Annotated[Integer, Field(ge=LOWEST_LEVEL, le=HIGHEST_LEVEL)] = 10
    kind: SpellKind = "regular"
    cost: Cost = Cost(1, 1)
    time: Seconds = 1
    resist: Resistance | None = None
    duration: Seconds | None = None  # with one, the spell stays on
    maintain: Energy | Literal["half", "same"] | None = None  # None: it cannot be maintained
    damage: Damage | None = None  # this and `heal` are for each `per` points of energy
    heal: Dice | None = None
    per: Annotated[Energy, Field(ge=1)] = 1
    effect: Inflicted | None = None
    light: Radius = 0
    range: Range | None = None  # this and the next two are a missile's
    acc: Bonus = 0
    skill: Name = "Innate Attack"
    asks: tuple[Unknown, ...] = ()  # the card asks for these at the first casting
    notes: Notes = ""

    @field_validator("maintain", mode="before")
    @classmethod
    def _read_maintenance(cls, given: Any) -> Any:
        """Says what is wrong once, and not for each thing that it might have been."""
        word = str(given).strip().casefold()
        if given is None or word in ("half", "same"):
            return given and word
        if not word.isdecimal() or len(word) > 9 or int(word) > MOST_ENERGY:
            raise Problem(Msg("maintenance is half, same, or a number from 0 to {most}", most=MOST_ENERGY))
        return int(word)

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if self.damage and self.damage.base:
            raise Problem(Msg("a spell's damage is plain dice, such as 1d burn"))
        if self.cost.least > self.most_energy:
            raise Problem(Msg("at most {most} dice can be rolled", most=MAX_DICE))
        return self

    @property
    def most_energy(self) -> int:
        """The top of its cost, or less if that would take too many dice."""
        dice = max(self.damage.dice.count if self.damage else 0, self.heal.count if self.heal else 0)
        return min(self.cost.most, MAX_DICE // dice * self.per) if dice else self.cost.most

    @property
    def is_hostile(self) -> bool:
        """Whether it is likelier to be cast on a foe than on a friend."""
        if self.damage or self.resist or isinstance(self.effect, str):
            return True
        effect = self.effect
        if effect is None:
            return False
        is_worse = effect.attack + effect.defense + effect.move + effect.dr < 0
        return is_worse or effect.injury is not None or effect.kind != "named"


class Casting(Model):
    """A spell that takes several turns, part of the way through."""

    spell: Name
    energy: Energy = 1
    radius: Annotated[Integer, Field(ge=1, le=MAX_AREA)] = 1
    turns: Count = 1  # spent so far
    target: Name | None = None  # a figure's id
    at: tuple[int, int] | None = None  # a hex


class SpellOn(Model):
    """A spell that its caster has on. The effects that it has laid on figures bear its `id`."""

    id: Name
    name: Name
    turns: Count = 1  # of the caster's that have yet to begin; at 0 it is maintained or it ends
    duration: Seconds = 1
    maintain: Annotated[Integer, Field(ge=0, le=10**9)] | None = None  # in FP, all reckoned
    at: tuple[int, int] | None = None  # the hex that it lies on, if it is not on a figure
    radius: Annotated[Integer, Field(ge=1, le=MAX_AREA)] = 1
    light: Radius = 0  # at that hex
    sleepers: tuple[Name, ...] = ()  # the ids of those whom it has made unconscious
