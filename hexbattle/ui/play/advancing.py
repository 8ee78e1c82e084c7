"""Giving a group its order to advance."""

from functools import partial
from typing import TYPE_CHECKING

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.moving import advance
from hexbattle.messages import Problem, Refusal
from hexbattle.rules.table import Table
from hexbattle.text import tr
from hexbattle.ui.progress import with_progress

if TYPE_CHECKING:
    from hexbattle.ui.scene.view import MapView


def give_order(view: "MapView", order: advance.Order, force: bool = False) -> None:
    """Turns pass, and they may need dice, so this goes by the card and not by `Session.attempt`."""
    session = view.session
    try:
        plan = with_progress(
            view, tr("Advancing…"), partial(advance.checked_plan, session.battle, order, force)
        )
    except Refusal as refusal:
        session.refuse(refusal, partial(give_order, view, order, True))
    except Problem as problem:
        session.decline(problem)
    else:
        planned_on = session.battle

        def edit(battle: Battle, table: Table) -> Change:
            way = plan if battle is planned_on else advance.checked_plan(battle, order, force)
            return advance.advance(battle, way, table)

        session.roll(tr("Advance"), edit)
        # So that the same key sends them on.
        if session.battle.turn in order.figures:
            session.select(order.figures)
