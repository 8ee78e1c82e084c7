"""Puts into a few large words what the players saw happen."""

from collections.abc import Iterable

from hexbattle.battle.events import Event
from hexbattle.text import tr
from hexbattle.text.events import details, headline, outcome
from hexbattle.ui.projector.plates import Result
from hexbattle.ui.scene.floating import INKS, Tone

_ENDS = ("fight_begins", "fight_ends")


def last_result(latest_first: Iterable[Event | None]) -> Result | None:
    """Takes the `seen` of each event. Steps and the like are passed over: the map shows those."""
    for seen in latest_first:
        if seen and seen.headline.kind in _ENDS:
            return Result(headline(seen)) if seen.headline.kind == "fight_ends" else None
        if seen and (seen.facts or outcome(seen)):
            return _result(seen)
    return None


def tone(seen: Event) -> Tone:
    values = seen.headline.values
    if seen.headline.kind == "healed":
        return "good"
    return "harm" if values.get("injury") else "warning" if values.get("grade") == "fumble" else "plain"


def _result(seen: Event) -> Result:
    names = " → ".join(who.name or tr("Someone") for who in (seen.actor, seen.target) if who)
    what = headline(seen.but(actor=None, target=None))
    pieces = [piece for piece in details(seen) if piece]
    if word := outcome(seen):
        color = INKS["warning" if tone(seen) == "plain" else tone(seen)]
        return Result(names, word, color, (what, *pieces))
    is_upkeep = seen.headline.kind in ("turn_begins", "turn_ends")
    return Result(names if is_upkeep else headline(seen), details=tuple(pieces))
