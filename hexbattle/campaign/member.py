"""A character that the campaign owns, with its wounds and its ledger."""

import datetime
from typing import Annotated

from pydantic import Field, StringConstraints

from hexbattle.battle.party import Adventurer
from hexbattle.model import Amount, Count, Model, Name, Number
from hexbattle.rules.character import Character
from hexbattle.rules.names import name_id
from hexbattle.rules.skills import Skill
from hexbattle.rules.spells import Spell

MOST_POINTS = 1000
MOST_ENTRIES = 10_000

MemberName = Annotated[Name, StringConstraints(min_length=1)]


class Lesson(Model):
    """A course of training as it turned out. Later settings do not change it."""

    skill: Name
    hours: Count = 0
    teacher: bool = True
    earned: Amount = 0  # points made by hours alone
    level_before: int | None = None  # None: unlearned
    level_after: int | None = None


class LedgerLine(Model):
    """A ledger line other than a module's award: training, or the GM's own."""

    points: Annotated[Number, Field(ge=-1_000_000, le=1_000_000)] = 0  # the change in free points
    note: Name = ""
    lesson: Lesson | None = None
    date: datetime.date | None = None
    after_modules: Count = 0  # places it among the awards


class SpareHours(Model):
    """Hours of training, counted as with a teacher, that have not yet made a point."""

    skill: Name
    hours: Annotated[Number, Field(ge=0, le=1000)]


class Clash(Model):
    """A trained skill that a newer sheet has otherwise, or lacks."""

    skill: Name
    on_sheet: Skill | None = None


class Member(Adventurer):
    """What goes from battle to battle, and what only the campaign knows."""

    name: MemberName
    character: Character = Field(default_factory=Character)
    retired: bool = False  # has left the party, and is kept for the record
    entries: Annotated[tuple[LedgerLine, ...], Field(max_length=MOST_ENTRIES)] = ()
    spare: Annotated[tuple[SpareHours, ...], Field(max_length=2000)] = ()
    clashes: Annotated[tuple[Clash, ...], Field(max_length=2000)] = ()

    @property
    def is_playing(self) -> bool:
        return not (self.retired or self.dead)

    @property
    def adventurer(self) -> Adventurer:
        """The copy that a battle takes."""
        return Adventurer(**{field: getattr(self, field) for field in Adventurer.model_fields})

    def with_wounds_of(self, other: Adventurer) -> "Member":
        return self.but(
            lost=other.lost,
            fatigue=other.fatigue,
            effects=other.effects,
            dead=other.dead,
            healed_by=other.healed_by,
        )

    def spare_hours(self, skill: str) -> float:
        return next((spare.hours for spare in self.spare if name_id(spare.skill) == name_id(skill)), 0)

    def with_skill(self, name: str, skill: Skill | None) -> "Member":
        """With this skill in the place of the named one; None forgets it."""
        old = self.character.learned(name)
        listed = [skill if known is old else known for known in self.character.skills]
        skills = tuple(known for known in (listed if old else [*listed, skill]) if known)
        spell = _spell_trained_as(self.character, name)
        gain = skill.level - old.level if old and skill and spell and spell.level == old.level else 0
        spells = tuple(
            one.but(level=one.level + gain) if one is spell else one for one in self.character.spells
        )
        return self.but(character=self.character.but(skills=skills, spells=spells))


def _spell_trained_as(character: Character, skill: str) -> Spell | None:
    """An imported sheet lists a spell among its skills too, and that is where it is trained.

    One that is named like a true skill is listed as "Shield spell", and then "Shield" is not it.
    """
    return None if character.learned(f"{skill} spell") else character.spell(skill.removesuffix(" spell"))
