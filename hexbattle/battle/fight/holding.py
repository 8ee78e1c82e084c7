"""What a hold means on the map: how far the two can walk, and what the log says when it ends by itself."""

from dataclasses import replace

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, event
from hexbattle.battle.figure import Figure
from hexbattle.battle.headlines import Released, Wrestled
from hexbattle.battle.holds import joined
from hexbattle.messages import Msg


def why_held_back(battle: Battle, figure: Figure) -> Msg | None:
    """Why a hold, its own or another's, lets it walk no further."""
    if not figure.is_in_hold:
        return None
    for other in joined(battle.figures, figure):
        if other.id in figure.held_by:
            if figure.pinned or figure.character.st < 2 * other.character.st:
                return Msg("{name} is held, and cannot walk without twice the holder's ST", name=figure.name)
        elif figure.grip and other.character.st > figure.character.st:
            return Msg("{name} must let go to walk: {other} is stronger", name=figure.name, other=other.name)
    if figure.grip and figure.steps:
        return Msg("{name} is holding a foe, and walks only one hex a turn", name=figure.name)
    return None


def move_in_hold(battle: Battle, figure: Figure, move: int) -> int:
    """As much of that Move as a hold leaves it."""
    if why_held_back(battle, figure):
        return 0
    return min(move, 1) if figure.grip else move


def with_holds_kept(before: Battle, change: Change) -> Change:
    """The change with true holds, and with a line of the log for each that has ended untold."""
    after = change.battle.with_true_holds()
    told = {
        frozenset((logged.actor.id, logged.target.id))
        for logged in change.events
        if logged.actor and logged.target and _ends_a_hold(logged.headline)
    }
    ended = tuple(
        event(before, Released(), holder, foe)
        for holder in before.figures
        if holder.grip and not after.setup and frozenset((holder.id, holder.grip.target)) not in told
        if (now := after.find(holder.id)) and now.grip is None and (foe := after.find(holder.grip.target))
    )
    if after is change.battle and not ended:
        return change
    return replace(change, battle=after, events=change.events + ended)


def _ends_a_hold(headline: object) -> bool:
    if isinstance(headline, Wrestled):
        return headline.move == "break_free" and headline.result == "success"
    return isinstance(headline, Released)
