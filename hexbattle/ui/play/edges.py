"""What a drag means near a drop, and what the GM is told of a figure that hangs over one."""

from functools import partial

from hexbattle.battle.actions.falls import Fall, Jump
from hexbattle.battle.actions.moving import Move
from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.knockback import hangs
from hexbattle.battle.figure import Figure
from hexbattle.battle.ground import barriers
from hexbattle.battle.moving import leaps
from hexbattle.battle.moving.reach import Reach
from hexbattle.document.document import Update
from hexbattle.hexes import Hex
from hexbattle.text import tr
from hexbattle.ui.session import Notice, Session

_HANGING = "hanging"  # the key of the notice


def daring_move(battle: Battle, figure: Figure, search: Reach, goal: Hex) -> Jump | Move | None:
    """The jump, or the step over the edge, that a drag asks for. A goal that a walk reaches is walked to."""
    map = battle.map
    if not map.has(goal) or goal == figure.hex or search.walker.flies or goal in search.hexes():
        return None
    if barriers.is_impassable(barriers.without_drops(map), goal):
        return None
    if figure.is_in_hold:
        is_over = barriers.is_drop(map, goal) and figure.hex.distance(goal) == 1
        return Move(figure.id, hex=goal) if is_over else None
    if takeoff := leaps.best_takeoff(battle, figure, search, goal):
        return Jump(figure.id, hex=goal, takeoff=takeoff)
    # At the very edge, with no way round, it can only mean a jump. The card says why that is refused.
    ahead = (*figure.hex.between(goal), goal)[0]
    if barriers.is_drop(map, ahead) and goal not in (step.hex for step in search.way_to(goal)):
        return Jump(figure.id, hex=goal)
    return None


def tell_of_hanging(session: Session, update: Update) -> None:
    """Nobody falls unasked when the ground is painted away, or when the GM knocks out a flyer."""
    battle = session.battle
    if update.cause == "save" or not (battle.map.terrain.drop or update.before.map.terrain.drop):
        return
    figure = next((figure for figure in battle.figures if hangs(battle, figure)), None)
    if figure is None:
        session.notice_withdrawn.emit(_HANGING)
        return
    fall = tr("Roll the fall"), partial(session.take, Fall(figure.id), True)
    text = tr("{name} is over the drop, with nothing to stand on.", name=figure.name)
    session.notify(Notice(text, "warning", (fall,), key=_HANGING, stays=True))
