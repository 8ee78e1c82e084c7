"""Whose turn it is, and passing it on."""

from collections.abc import Callable
from dataclasses import replace

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, Event, event
from hexbattle.battle.fight.aftermath import settle
from hexbattle.battle.fight.spells_on import lapse
from hexbattle.battle.figure import Figure
from hexbattle.battle.headlines import FightBegan, TurnBegan, TurnEnded
from hexbattle.memo import by_identities
from hexbattle.messages import Msg, Problem
from hexbattle.rules import upkeep
from hexbattle.rules.fact import Headline
from hexbattle.rules.table import Table


def end_turn(battle: Battle, table: Table) -> Change:
    """Ends the current figure's turn and begins the next one's. In set-up mode it starts the fight."""
    if battle.setup:
        return set_setup(battle, False, table)
    if battle.current is None:
        raise Problem(Msg("Nobody is left to take a turn."))
    label = Msg("End of turn: {name}", name=battle.current.name)
    return Change(label, *pass_turn(battle, table))


def set_setup(battle: Battle, is_on: bool, table: Table) -> Change:
    """Enters or leaves set-up mode. A fight that is under way goes on from the same turn."""
    if is_on:
        return Change(Msg("Set-up mode"), battle.but(setup=True))
    battle = battle.but(setup=False)
    is_new = battle.turn is None and any(figure.takes_turns for figure in battle.figures)
    if is_new:
        battle = battle.with_figures(
            *(f.but(first_weapons_weight=None) for f in battle.figures if f.first_weapons_weight)
        )
    opening = (event(battle, FightBegan()),) if is_new else ()
    battle, events = keep_turning(battle, table)
    return Change(Msg("Start the fight"), battle, opening + events)


def keep_turning(battle: Battle, table: Table) -> tuple[Battle, tuple[Event, ...]]:
    """Passes the turn on if nobody has it, or if the one who has it has left the fight."""
    current = battle.current
    if battle.setup or (current and (current.takes_turns or current.is_down)):
        return battle, ()
    return pass_turn(battle, table)


def pass_turn(
    battle: Battle, table: Table, is_over: Callable[[Battle], bool] | None = None
) -> tuple[Battle, tuple[Event, ...]]:
    """`is_over` is asked when a figure faints as its turn begins; if it is, no later roll is made."""
    events: list[Event] = []
    if current := battle.current:
        battle = _finish(battle, current, table, events)
    while (upcoming := _next(battle)) is not None:
        battle, figure = upcoming
        figure = upkeep.begin_turn(table, unmoved(figure), battle.rules)
        battle = settle(battle.but(turn=figure.id), table, figure)
        _record(battle, TurnBegan, figure, table, events)
        battle, ended = lapse(battle, spared=figure)
        events += ended
        if figure.takes_turns or (is_over and is_over(battle)):
            return battle, tuple(events)
        battle = _finish(battle, battle.figure(figure.id), table, events)
    return battle.but(turn=None, acted=()), tuple(events)


def unmoved(figure: Figure) -> Figure:
    if (
        not (figure.has_acted or figure.moved or figure.steps or figure.late_shock or figure.began_at)
        and figure.heading is None
    ):
        return figure
    return figure.but(moved=0, steps=0, began_at=None, heading=None, has_acted=False, late_shock=0)


def _finish(battle: Battle, figure: Figure, table: Table, events: list[Event]) -> Battle:
    finished = upkeep.finish_turn(table, figure, battle.rules, figure.has_acted)
    finished = unmoved(finished.but(shock=figure.late_shock) if figure.late_shock else finished)
    _record(battle, TurnEnded, finished, table, events)
    acted = battle.acted if figure.id in battle.acted else (*battle.acted, figure.id)
    return battle.but(figures=battle.figures_with(finished), acted=acted)


def _next(battle: Battle) -> tuple[Battle, Figure] | None:
    """The next to act, in this round or a new one. Those passed over have had their place in the round."""
    order, acted = battle.order(), set(battle.acted)
    passed: list[Figure] = []
    for figure in order:
        if figure.id in acted:
            continue
        if figure.takes_turns:
            return _with_passed(battle, passed), figure
        passed.append(figure)
    if not any(figure.takes_turns for figure in order):
        return None
    return _next(_with_passed(battle, passed).but(round=battle.round + 1, acted=()))


def _with_passed(battle: Battle, passed: list[Figure]) -> Battle:
    if not passed:
        return battle
    acted = (*battle.acted, *[figure.id for figure in passed])
    changed = [after for figure in passed if (after := _passed_over(figure)) is not figure]
    return battle.but(figures=battle.figures_with(*changed), acted=acted)


@by_identities(64)
def _passed_over(figure: Figure) -> Figure:
    """A second passes for it too: its defenses come back, and its shock, Evaluate and Feint end."""
    rested = upkeep.rested(figure).but(shock=0, shock_doubled=False, evaluate=None, feint=None)
    return figure if rested == figure else rested


def _record(
    battle: Battle, headline: type[Headline], figure: Figure, table: Table, events: list[Event]
) -> None:
    if facts := table.take_facts():
        events.append(event(battle, headline(), figure, facts=facts))


def with_turn(change: Change, table: Table) -> Change:
    """The change, with a turn begun if nobody had one, as when all were down and one gets up."""
    if change.battle.turn is not None:
        return change
    battle, events = keep_turning(change.battle, table)
    return replace(change, battle=battle, events=change.events + events)
