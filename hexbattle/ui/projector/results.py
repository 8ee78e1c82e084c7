"""Puts into a few large words what the players saw happen."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, takewhile

from hexbattle.battle.events import Event
from hexbattle.battle.fall_headlines import Fell, KnockedBack
from hexbattle.battle.headlines import (
    Attacked,
    FightBegan,
    FightEnded,
    Harmed,
    TurnBegan,
    TurnEnded,
    Wrestled,
)
from hexbattle.battle.magic_headlines import SpellStruck
from hexbattle.rules.facts import Became
from hexbattle.rules.gun_facts import Caught
from hexbattle.text import term, trn
from hexbattle.text.close_combat import move_name
from hexbattle.text.events import details, headline, outcome, parties
from hexbattle.text.guns import shape_name
from hexbattle.text.isolation import isolated
from hexbattle.text.labels import capital, condition_name
from hexbattle.ui.projector.plates import Result
from hexbattle.ui.scene.floating import Tone
from hexbattle.ui.scene.inks import GOLD
from hexbattle.ui.scene.results import TOLD, tone

MOST_BLOWS = 8  # on one plate, which would otherwise grow until it hid the map
_BLOWS = Attacked | Caught | Wrestled  # what can knock a figure back
_COLORS: dict[Tone, str] = {"plain": GOLD, "warning": GOLD, "harm": "#ff8672", "good": "#8ff08a"}


def recent_result(log: Sequence[Event], round: int | None) -> Result | None:
    """The last result, unless a whole round has passed since."""
    seen = (event.seen for event in reversed(log) if event.seen)
    recent = takewhile(lambda event: round is None or event.round >= round - 1, seen)
    return last_result(recent)


def last_result(latest_first: Iterable[Event | None]) -> Result | None:
    """Takes the `seen` of each event. Steps and the like are passed over: the map shows those."""
    events = filter(None, latest_first)
    for seen in events:
        if isinstance(seen.headline, KnockedBack):
            return _with_knockback(seen, events)
        if isinstance(seen.headline, Fell):
            return _of_fall(seen, events)
        if isinstance(seen.headline, Caught):
            return _of_blast(seen, events)
        if isinstance(seen.headline, Attacked):
            return _of_attack(seen, events)
        if isinstance(seen.headline, FightBegan | FightEnded):
            return Result(headline(seen)) if isinstance(seen.headline, FightEnded) else None
        if seen.facts or outcome(seen):
            return _result(seen)
    return None


def floats(seen: Event) -> Iterator[tuple[str, str, Tone]]:
    """What rises over the map, and from whom: the outcome, and the gravest new condition."""
    if seen.target and (word := outcome(seen)):
        yield seen.target.id, word, tone(seen)
    became: dict[str, str] = {fact.condition: fact.who for fact in seen.facts if isinstance(fact, Became)}
    if gravest := next((name for name in TOLD if name in became), None):
        yield became[gravest], condition_name(gravest), "warning"


def _with_knockback(last: Event, earlier: Iterator[Event]) -> Result:
    """Knockback is a line on the plate of the blow that caused it."""
    pushes, cause = [last], next(earlier, None)
    while cause and isinstance(cause.headline, KnockedBack):
        pushes.append(cause)
        cause = next(earlier, None)
    is_blow = cause is not None and isinstance(cause.headline, _BLOWS)
    if not is_blow or (blow := last_result(chain([cause], earlier))) is None:
        return _result(last)
    lines = (", ".join((headline(push), *details(push))) for push in reversed(pushes))
    return replace(blow, details=(*blow.details, *lines))


def _of_fall(last: Event, earlier: Iterator[Event]) -> Result:
    """A fall's plate also names the blow that sent the figure over, and those who fell with it."""
    lines: list[str] = []
    was_pushed = False
    for seen in takewhile(lambda event: event.round == last.round, earlier):
        if isinstance(seen.headline, Fell):
            lines.append(headline(seen))
        elif isinstance(seen.headline, KnockedBack):
            was_pushed = True
        else:
            if was_pushed and isinstance(seen.headline, _BLOWS):
                lines.append(headline(seen))
            break
    fall = _result(last)
    return replace(fall, details=(*fall.details, *reversed(lines)))


def _of_attack(last: Event, earlier: Iterator[Event]) -> Result:
    """All the blows of one attack on one plate, or a last miss would hide two wounds."""

    def is_of_it(seen: Event) -> bool:
        is_same_turn = last.actor is not None and (seen.actor, seen.round) == (last.actor, last.round)
        return is_same_turn and isinstance(seen.headline, Attacked)

    blows = [last, *islice(takewhile(is_of_it, earlier), MOST_BLOWS - 1)][::-1]
    if len(blows) == 1 or last.actor is None:
        return _result(last)
    rolls = tuple(piece for seen in blows for piece in details(seen) if piece)
    color = _COLORS["harm" if any(tone(seen) == "harm" for seen in blows) else "plain"]
    if all(seen.target == last.target for seen in blows):
        return Result(parties(last), ", ".join(map(outcome, blows)), color, rolls)
    lines = tuple(f"{parties(seen)} {outcome(seen)}" for seen in blows)
    return Result(isolated(last.actor.name), ", ".join(map(outcome, blows)), color, (*lines, *rolls))


def _of_blast(last: Event, earlier: Iterator[Event]) -> Result:
    """All the victims whom the players saw, on one plate."""
    assert isinstance(last.headline, Caught)
    struck, title = [last], capital(shape_name(last.headline.shape))
    for seen in takewhile(lambda event: event.round == last.round, earlier):
        if not isinstance(seen.headline, Caught):
            # An attack with no target was aimed at a hex, so it is the one that went off.
            if isinstance(seen.headline, Attacked) and seen.headline.weapon and not seen.target:
                title = f"{parties(seen)}: {isolated(term(seen.headline.weapon))}"
            break
        struck.append(seen)
    lines = tuple(f"{parties(seen)} {outcome(seen)}" for seen in reversed(struck))
    worst: Tone = "harm" if any(tone(seen) == "harm" for seen in struck) else "plain"
    count = trn("{n} figure", "{n} figures", len(struck))
    return Result(title, count, _COLORS[worst], lines)


def _result(seen: Event) -> Result:
    names = parties(seen)
    pieces = [piece for piece in details(seen) if piece]
    if word := outcome(seen):
        return Result(names, word, _COLORS[tone(seen)], tuple(filter(None, (_means(seen), *pieces))))
    is_upkeep = isinstance(seen.headline, TurnBegan | TurnEnded)
    return Result(names if is_upkeep else headline(seen), details=tuple(pieces))


def _means(seen: Event) -> str:
    """The headline, less what the title and the outcome say already."""
    match seen.headline:
        case Attacked(result="miss" | "defended", weapon=weapon):
            return term(weapon or "")
        case SpellStruck(known_as=name):
            return term(name or "")
        case Wrestled() as wrestled:
            return move_name(wrestled)
        case Attacked() | Fell() | Harmed() as blow:
            return headline(Event(headline=replace(blow, injury=None)))
    return ""
