"""A module, its game sessions and their scores."""

import datetime
from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, field_validator

from hexbattle.campaign.member import MemberName
from hexbattle.messages import Msg, Problem
from hexbattle.model import Model, Name
from hexbattle.rules.awards import SCALES, module_gain

MOST_SESSIONS = 500
MOST_MEMBERS = 500


def checked(scale: str, score: int) -> int:
    """The score, if it is on that scale."""
    allowed = SCALES[scale]
    if score in allowed:
        return score
    if scale == "failure":
        raise Problem(Msg("{score} is not one of the scores {allowed}", score=score, allowed=allowed))
    raise Problem(
        Msg("{score} is outside the scale of {low} to {high}", score=score, low=allowed[0], high=allowed[-1])
    )


def _not_yes_or_no(score: object) -> object:
    if isinstance(score, bool):
        raise Problem(Msg("a score is a whole number, not true or false"))
    return score


def _on(scale: str) -> AfterValidator:
    return AfterValidator(lambda score: checked(scale, score))


Score = Annotated[int, BeforeValidator(_not_yes_or_no)]
Progress = Annotated[Score, _on("progress")]
Failure = Annotated[Score, _on("failure")]


def repeated(names: Iterable[str]) -> str | None:
    """The first name that comes twice."""
    seen = set()
    for name in names:
        if name in seen:
            return name
        seen.add(name)
    return None


class Award(Model):
    """One character's scores for one session. Whoever missed the session has none."""

    character: MemberName
    progress: Progress | None = None  # None: the party's
    failure: Failure | None = None
    roleplay: Annotated[Score, _on("roleplay")] = 0
    bonus: Annotated[Score, _on("bonus")] = 0
    why: Name = ""


class GameSession(Model):
    """One evening of play."""

    date: datetime.date | None = None
    progress: Progress = 0
    failure: Failure = 0
    why: Name = ""
    awards: Annotated[tuple[Award, ...], Field(max_length=MOST_MEMBERS)] = ()

    @field_validator("awards")
    @classmethod
    def _each_character_once(cls, awards: tuple[Award, ...]) -> tuple[Award, ...]:
        if name := repeated(award.character for award in awards):
            raise Problem(Msg("{name} is listed twice", name=name))
        return awards

    def award(self, name: str) -> Award | None:
        return next((award for award in self.awards if award.character == name), None)

    def scores(self, award: Award) -> dict[str, int]:
        """By scale, with the party's where the character has none of its own."""
        return {
            "progress": self.progress if award.progress is None else award.progress,
            "failure": self.failure if award.failure is None else award.failure,
            "roleplay": award.roleplay,
            "bonus": award.bonus,
        }

    def total(self, name: str) -> int | None:
        """None for one who was not there."""
        award = self.award(name)
        return sum(self.scores(award).values()) if award else None

    def pooled(self) -> "GameSession":
        """With a score that a file repeats for every character made the party's."""
        session = self
        for scale in ("progress", "failure"):
            given = {self.scores(award)[scale] for award in self.awards}
            if len(given) == 1:
                session = session.with_party_score(scale, given.pop())
        return session

    def with_party_score(self, scale: str, score: int) -> "GameSession":
        awards = tuple(award.but(**{scale: None}) for award in self.awards)
        return self.but(awards=awards, **{scale: score})


class Module(Model):
    name: Name = ""
    finished: bool = False
    gives_points: bool = True  # false: it was closed while the campaign gave none
    sessions: Annotated[tuple[GameSession, ...], Field(max_length=MOST_SESSIONS)] = ()

    @field_validator("sessions")
    @classmethod
    def _pool_scores(cls, sessions: tuple[GameSession, ...]) -> tuple[GameSession, ...]:
        return tuple(session.pooled() for session in sessions)

    def characters(self) -> list[str]:
        """Everyone who played in it, in the order of first appearing."""
        return list(dict.fromkeys(award.character for session in self.sessions for award in session.awards))

    def totals(self, name: str) -> list[int]:
        return [total for session in self.sessions if (total := session.total(name)) is not None]

    def gain(self, name: str) -> int:
        """What closing it gives, or has given."""
        return module_gain(self.totals(name)) if self.gives_points else 0
