"""The whole state of a campaign, as one immutable snapshot."""

import datetime
import unicodedata
from typing import Annotated, TypeVar

from pydantic import Field, StringConstraints, ValidationInfo, field_validator

from hexbattle.campaign.member import Member
from hexbattle.campaign.module import MOST_MEMBERS, Module, repeated
from hexbattle.frozen import frozen
from hexbattle.messages import Msg, Problem
from hexbattle.model import Count, Model, Name, Picture
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.training import TrainingRules

MOST_MODULES = 1000
MOST_BATTLES = 1000

Item = TypeVar("Item")


class BattleRecord(Model):
    """A battle that the party fought. The battle itself is kept apart, and read only when asked for."""

    name: Name = ""
    date: datetime.date | None = None
    module: Name = ""
    rounds: Count = 0
    fought: Annotated[tuple[Name, ...], Field(max_length=MOST_MEMBERS)] = ()
    fell: Annotated[tuple[Name, ...], Field(max_length=MOST_MEMBERS)] = ()
    digest: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]
    pictures: Annotated[tuple[Picture, ...], Field(max_length=5000)] = ()


class Campaign(Model):
    name: Name = ""
    training: TrainingRules = Field(default_factory=TrainingRules)
    rules: RuleSet | None = None  # for its battles; with none, each keeps its own
    export_reasons: bool = False  # the GM's words on why go to the players too
    modules: Annotated[tuple[Module, ...], Field(max_length=MOST_MODULES)] = ()
    party: Annotated[tuple[Member, ...], Field(max_length=MOST_MEMBERS, validate_default=True)] = ()
    battles: Annotated[tuple[BattleRecord, ...], Field(max_length=MOST_BATTLES)] = ()

    @field_validator("party")
    @classmethod
    def _everyone_scored_is_in_it(cls, party: tuple[Member, ...], info: ValidationInfo) -> tuple[Member, ...]:
        """A file written by hand may name its characters in the awards alone."""
        if name := repeated(member.name for member in party):
            raise Problem(Msg("{name} is listed twice", name=name))
        listed = {member.name for member in party}
        scored = dict.fromkeys(
            name for module in info.data.get("modules", ()) for name in module.characters()
        )
        if len(listed | scored.keys()) > MOST_MEMBERS:
            raise Problem(Msg("the list is too long; the limit of entries is {limit}", limit=MOST_MEMBERS))
        unlisted = [name for name in scored if name not in listed]
        _refuse_misspellings(listed, unlisted)
        return party + tuple(Member(name=name) for name in unlisted)

    def find(self, name: str | None) -> Member | None:
        return next((member for member in self.party if member.name == name), None)

    def member(self, name: str) -> Member:
        member = self.find(name)
        if member is None:
            raise KeyError(name)
        return member

    @property
    def playing(self) -> list[Member]:
        return [member for member in self.party if member.is_playing]

    def with_members(self, *changed: Member) -> "Campaign":
        """With these in place of the members of the same names."""
        by_name = {member.name: member for member in changed}
        return self.but(party=tuple(by_name.get(member.name, member) for member in self.party))


def _refuse_misspellings(listed: set[str], unlisted: list[str]) -> None:
    """Taking `mage` and `Mage` for two characters would silently split one's points."""

    def loose(name: str) -> str:
        return unicodedata.normalize("NFKC", name).casefold().replace("ё", "е").rstrip(".")

    spellings = {loose(name): name for name in listed}
    for name in unlisted:
        if (other := spellings.setdefault(loose(name), name)) != name:
            raise Problem(
                Msg(
                    "“{name}” and “{other}” look like one character; spell them alike", name=name, other=other
                )
            )


@frozen
class Edit:
    """One undoable step."""

    label: Msg
    campaign: Campaign


def replaced(items: tuple[Item, ...], index: int, *new: Item) -> tuple[Item, ...]:
    """With these, or with nothing, in the place of one item."""
    return (*items[:index], *new, *items[index + 1 :])


def appended(items: tuple[Item, ...], item: Item, limit: int) -> tuple[Item, ...]:
    """Refuses what would make a file that does not open again."""
    if len(items) >= limit:
        raise Problem(Msg("There is no room for more: the limit is {limit}.", limit=limit))
    return (*items, item)
