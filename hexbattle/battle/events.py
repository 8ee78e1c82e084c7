"""What an edit gives back: the next battle, and what to put into the log."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.battle.headlines import FatigueSet, HpSet, Moved, ShockSet
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex
from hexbattle.messages import Msg
from hexbattle.model import Count, Model, Name
from hexbattle.rules.fact import Fact, Headline


class Who(Model):
    """A figure as it was at the time."""

    id: Name = ""
    name: Name = ""
    side: Name = ""


@lru_cache(maxsize=1024)
def _who(id: str, name: str, side: str) -> Who:
    return Who(id=id, name=name, side=side)


class Event(Model):
    """One entry of the log: a headline, and the rolls and results under it."""

    headline: Headline
    round: Count = 0
    actor: Who | None = None
    target: Who | None = None
    facts: tuple[Fact, ...] = ()
    secret: bool = False  # the GM's alone, whoever could see it
    seen: Event | None = None  # what the players saw of it, if anything


def event(
    battle: Battle,
    headline: Headline,
    actor: Figure | None = None,
    target: Figure | None = None,
    facts: tuple[Fact, ...] = (),
    secret: bool = False,
) -> Event:
    return _blank().but(
        headline=headline,
        round=battle.round,
        actor=_who(actor.id, actor.name, actor.side) if actor else None,
        target=_who(target.id, target.name, target.side) if target else None,
        facts=facts,
        secret=secret,
    )


@cache
def _blank() -> Event:
    """Copying it is quicker than checking each new event's fields."""
    return Event(headline=Moved(0))


def continues(earlier: Event, later: Event) -> bool:
    """Whether the log tells the two as one entry."""
    return (
        _joined(earlier.headline, later.headline) is not None
        and bool(later.actor and later.actor.id)
        and (earlier.actor, earlier.round, earlier.secret) == (later.actor, later.round, later.secret)
    )


def _joined(earlier: Headline, later: Headline) -> Headline | None:
    """Each step of a walk and each click on a number's arrow is an event, but only the whole is news."""
    match earlier, later:
        case Moved(yards=first), Moved(yards=second):
            return Moved(first + second)
        case HpSet(before=before, after=reached), HpSet(before=start, after=after) if reached == start:
            return HpSet(before, after)
        case (FatigueSet(), FatigueSet()) | (ShockSet(), ShockSet()):
            return later
    return None


def entries(log: Iterable[Event]) -> Iterator[tuple[Event, list[Event]]]:
    """Each entry as it is told, with the events that it stands for."""
    runs: list[list[Event]] = []
    for logged in log:
        if runs and continues(runs[-1][-1], logged):
            runs[-1].append(logged)
        else:
            runs.append([logged])
    for run in runs:
        told = run[0]
        for part in run[1:]:
            told = told.but(headline=_joined(told.headline, part.headline) or part.headline)
        yield told, run


@frozen
class Change:
    """One undoable step."""

    label: Msg
    battle: Battle
    events: tuple[Event, ...] = ()
    paths: tuple[tuple[str, tuple[Hex, ...]], ...] = ()  # figure ids and the hexes they walked, start first
    blast: tuple[Hex, ...] = ()  # the hexes that an explosion, an area or a cone has swept
