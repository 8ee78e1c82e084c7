"""Puts into a few large words what the players saw happen."""

from collections.abc import Iterable, Iterator

from hexbattle.battle.events import Event
from hexbattle.text import term, tr
from hexbattle.text.events import details, headline, outcome
from hexbattle.text.labels import condition_name
from hexbattle.ui.projector.plates import Result
from hexbattle.ui.scene.floating import Tone
from hexbattle.ui.scene.results import TOLD

_COLORS: dict[Tone, str] = {"plain": "#ffd45e", "warning": "#ffd45e", "harm": "#ff8672", "good": "#8ff08a"}
_ENDS = ("fight_begins", "fight_ends")


def last_result(latest_first: Iterable[Event | None]) -> Result | None:
    """Takes the `seen` of each event. Steps and the like are passed over: the map shows those."""
    for seen in latest_first:
        if seen and seen.headline.kind in _ENDS:
            return Result(headline(seen)) if seen.headline.kind == "fight_ends" else None
        if seen and (seen.facts or outcome(seen)):
            return _result(seen)
    return None


def floats(seen: Event) -> Iterator[tuple[str, str, Tone]]:
    """What rises over the map, and from whom: the outcome, and the gravest new condition."""
    if seen.target and (word := outcome(seen)):
        yield seen.target.id, word, tone(seen)
    became = {fact.values.get("condition"): fact.who for fact in seen.facts if fact.kind == "became"}
    if gravest := next((name for name in TOLD if name in became), None):
        yield became[gravest], condition_name(gravest), "warning"


def tone(seen: Event) -> Tone:
    values = seen.headline.values
    if seen.headline.kind == "healed":
        return "good"
    return "harm" if values.get("injury") else "warning" if values.get("grade") == "fumble" else "plain"


def _result(seen: Event) -> Result:
    names = " → ".join(who.name or tr("Someone") for who in (seen.actor, seen.target) if who)
    pieces = [piece for piece in details(seen) if piece]
    if word := outcome(seen):
        return Result(names, word, _COLORS[tone(seen)], tuple(filter(None, (_means(seen), *pieces))))
    is_upkeep = seen.headline.kind in ("turn_begins", "turn_ends")
    return Result(names if is_upkeep else headline(seen), details=tuple(pieces))


def _means(seen: Event) -> str:
    """The headline, less what the title and the outcome say already."""
    values = {name: value for name, value in seen.headline.values.items() if name != "injury"}
    if values.get("result") in ("miss", "defended"):
        return term(str(values.get("weapon", "")))
    is_healing = seen.headline.kind == "healed"
    return "" if is_healing else headline(Event(headline=seen.headline.but(values=values)))
