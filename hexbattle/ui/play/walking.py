"""Sending one figure to a hex."""

from collections.abc import Mapping
from functools import partial

from hexbattle.battle.events import Change
from hexbattle.battle.fight.knockback import hangs
from hexbattle.battle.fight.turns import with_turn
from hexbattle.battle.moving import movement
from hexbattle.battle.players.fog_edits import switch_hidden
from hexbattle.hexes import Hex
from hexbattle.messages import Problem, Refusal
from hexbattle.text import say, tr
from hexbattle.ui.session import REFUSAL, Notice, Session


def walk_to(session: Session, figure_id: str, goal: Hex, force: bool = False) -> None:
    """Where no walk leads, the GM is told why, and may put the figure there all the same."""
    figure = session.battle.figure(figure_id)
    if figure.fallen:
        put_at(session, figure_id, goal)
        return
    try:
        change = movement.move(session.battle, figure_id, goal, force)
    except Refusal as refusal:
        session.refuse(refusal, partial(walk_to, session, figure_id, goal, True))
    except Problem as problem:
        anyway = tr("Place it there anyway"), partial(put_at, session, figure_id, goal, True)
        buttons = (anyway,) if session.battle.map.has(goal) else ()
        session.notify(Notice(say(problem.message), "warning", buttons, key=REFUSAL))
    else:
        reason = movement.why_too_big(session.battle, figure, goal)
        session.commit(change)
        if reason:  # It went as far as it could, which would look like a slip of the hand.
            session.notify(Notice(say(reason), "warning", key=REFUSAL))


def put_at(session: Session, figure_id: str, place: Hex, is_forced: bool = False) -> None:
    put(session, {figure_id: place}, is_forced)


def put(session: Session, places: Mapping[str, Hex], is_forced: bool = False) -> None:
    """Putting a figure into a drop takes the dice of its fall, and one that is taken out may begin a turn."""
    battle = session.battle
    is_back = battle.turn is None and any(battle.figure(key).fallen for key in places)
    if is_back or any(hangs(battle, battle.figure(key).but(hex=place)) for key, place in places.items()):
        session.roll(tr("Drop"), lambda battle, table: with_turn(movement.place(battle, places, True), table))
    else:
        session.attempt(lambda force: movement.place(session.battle, places, force or is_forced))


def ambush_notice(session: Session, change: Change) -> Notice | None:
    """A hidden figure is in nobody's way, so the GM is told when a foe walks into its hex."""
    lying = {place: f for f in change.battle.figures if f.hidden and f.is_up for place in f.hexes}
    for walker_id, path in change.paths if lying else ():
        for hidden in (lying[place] for place in path[1:] if place in lying):
            walker = change.battle.figure(walker_id)
            if hidden.is_foe_of(walker):
                text = tr(
                    "{name} enters the hex of {hidden}, who is hidden.", name=walker.name, hidden=hidden.name
                )
                reveal = tr("Show to the players"), partial(_reveal, session, hidden.id)
                return Notice(text, "warning", (reveal,), key=REFUSAL)
    return None


def _reveal(session: Session, figure_id: str) -> None:
    session.commit(switch_hidden(session.battle, [figure_id]))
