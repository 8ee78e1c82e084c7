"""What an edit gives back: the next battle, and what to put into the log."""

from __future__ import annotations

from dataclasses import dataclass

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.hexes import Hex
from hexbattle.messages import Msg
from hexbattle.model import Count, Model, Name
from hexbattle.rules.facts import Fact


class Who(Model):
    """A figure as it was at the time."""

    id: Name = ""
    name: Name = ""
    side: Name = ""


class Event(Model):
    """One entry of the log: a headline, and the rolls and results under it."""

    headline: Fact
    round: Count = 0
    actor: Who | None = None
    target: Who | None = None
    facts: tuple[Fact, ...] = ()
    secret: bool = False  # the GM's alone, whoever could see it
    seen: Event | None = None  # what the players saw of it, if anything


def event(
    battle: Battle,
    headline: Fact,
    actor: Figure | None = None,
    target: Figure | None = None,
    facts: tuple[Fact, ...] = (),
    secret: bool = False,
) -> Event:
    actor_was, target_was = (f and Who(id=f.id, name=f.name, side=f.side) for f in (actor, target))
    return Event(
        headline=headline, round=battle.round, actor=actor_was, target=target_was, facts=facts, secret=secret
    )


@dataclass(frozen=True)
class Change:
    """One undoable step."""

    label: Msg
    battle: Battle
    events: tuple[Event, ...] = ()
    paths: tuple[tuple[str, tuple[Hex, ...]], ...] = ()  # figure ids and the hexes they walked, start first
