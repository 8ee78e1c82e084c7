"""A group's advance: several figures walk at once, for one turn or more, each within its Move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from hexbattle.battle.battle import Battle
from hexbattle.battle.board import Walk
from hexbattle.battle.events import Change, Event, event
from hexbattle.battle.fight.aftermath import settle
from hexbattle.battle.fight.engagement import foes_by_distance
from hexbattle.battle.fight.turns import pass_turn, unmoved
from hexbattle.battle.figure import Figure
from hexbattle.battle.headlines import Advanced, Moved, TurnEnded
from hexbattle.battle.moving import movement
from hexbattle.battle.moving.reach import Reach, Step
from hexbattle.battle.players.knowledge import has_foes, sought_foes
from hexbattle.hexes import Hex
from hexbattle.hexes.axial import bearings
from hexbattle.messages import Msg, Problem, Refusal, counted
from hexbattle.rules import upkeep
from hexbattle.rules.table import Table

MOST_TURNS = 60


@dataclass(frozen=True)
class Order:
    """Who advances, where to, and for how long at most."""

    figures: Sequence[str]
    goals: Mapping[str, Hex] | None = None  # None: each makes for its nearest foe
    turns: int = 1
    halt: int = 1  # With no goals, all stop after the turn that brings one this near a foe.


@dataclass(frozen=True)
class Plan:
    battle: Battle
    walks: tuple[Walk, ...]
    turns: int  # that were needed


def plan(battle: Battle, order: Order, force: bool = False) -> Plan:
    """Where the group gets to. Those who have had their turn this round sit the first one out."""
    hexes = {key: [battle.figure(key).hex] for key in order.figures}
    turns = 0
    for turn in range(min(order.turns, MOST_TURNS)):
        before, has_arrived = battle, False
        goals = {key: _goal(battle, battle.figure(key), order) for key in order.figures}
        # The foremost go first, and so make room for those behind.
        for key in sorted(order.figures, key=lambda key: battle.figure(key).hex.distance(goals[key])):
            figure = battle.figure(key)
            if figure.is_down or not figure.is_present or (turn == 0 and key in battle.acted and not force):
                continue
            limit = movement.allowance(battle, figure, is_later=turn > 0 or force)[1]
            if turn > 0 or force or not battle.is_turn_of(figure):
                figure = unmoved(figure)
            if way := _way(battle, figure, limit, goals[key], order):
                figure = movement.walked(figure, way, limit)
                is_facing = battle.rules.tactical and order.goals is None
                battle = battle.with_figures(_turned_toward(figure, goals[key]) if is_facing else figure)
                hexes[key] += [step.hex for step in way]
                has_arrived |= order.goals is None and way[-1].hex.distance(goals[key]) <= order.halt
        if battle is not before:
            turns = turn + 1
        if has_arrived or (battle is before and turn > 0):
            break
    walks = tuple(Walk(key, tuple(path), battle.figure(key).facing) for key, path in hexes.items())
    return Plan(battle, walks, turns)


def checked_plan(battle: Battle, order: Order, force: bool = False) -> Plan:
    """A plan in which somebody moves."""
    planned = plan(battle, order, force)
    if planned.turns:
        return planned
    if not force and plan(battle, order, force=True).turns:
        raise Refusal(Msg("They have had their turn in this round"))
    if order.goals is None and not any(sought_foes(battle, battle.figure(key)) for key in order.figures):
        if any(has_foes(battle, battle.figure(key)) for key in order.figures):
            raise Problem(Msg("No foe is in sight to advance on"))
        raise Problem(Msg("There is no foe to advance on"))
    raise Problem(Msg("None of them can get any nearer"))


def advance(battle: Battle, planned: Plan, table: Table) -> Change:
    """The walk is the turn of each who takes part. Over several turns the rounds pass for everyone."""
    walks = [walk for walk in planned.walks if len(walk.hexes) > 1]
    events = [event(battle, Advanced(turns=planned.turns, figures=len(walks)))]
    if len(walks) == planned.turns == 1:
        walker = battle.figure(walks[0].figure)
        events = [event(battle, Moved(yards=len(walks[0].hexes) - 1), walker)]
    after = planned.battle
    # The one whose turn it is, moving alone, may still attack.
    if planned.turns > 1 or len(planned.walks) > 1 or walks[0].figure != battle.turn:
        last_round = battle.round + planned.turns - 1
        while after.current and after.round < last_round:
            after, passed = pass_turn(after, table)
            events += passed
        for walk in walks:
            after = _spend_turn(after, after.figure(walk.figure), table, events)
        if any(
            walk.figure == after.turn and planned.battle.figure(walk.figure).steps for walk in planned.walks
        ):
            after, passed = pass_turn(after, table)
            events += passed
    return Change(
        counted("Advance for {n} turn", "Advance for {n} turns", planned.turns),
        after,
        tuple(events),
        tuple((walk.figure, walk.hexes) for walk in walks),
    )


def _spend_turn(battle: Battle, figure: Figure, table: Table, events: list[Event]) -> Battle:
    """A whole turn, ahead of the figure's place in the order."""
    if figure.id == battle.turn:
        return battle
    if figure.id in battle.acted or not figure.takes_turns:
        return battle.with_figures(unmoved(figure))
    figure = upkeep.begin_turn(table, unmoved(figure), battle.rules)
    figure = upkeep.finish_turn(table, figure, battle.rules, has_acted=True)
    if facts := table.take_facts():
        events.append(event(battle, TurnEnded(), figure, facts=facts))
    return settle(battle, figure).but(acted=(*battle.acted, figure.id))


def _goal(battle: Battle, figure: Figure, order: Order) -> Hex:
    if order.goals is not None:
        return order.goals[figure.id]
    return min((foe.hex for foe in sought_foes(battle, figure)), key=figure.hex.distance, default=figure.hex)


def _turned_toward(figure: Figure, foe: Hex) -> Figure:
    """By the one side that is free at the end of any move."""
    sides = min(((facing - figure.facing + 3) % 6 - 3 for facing in bearings(figure.hex, foe)), key=abs)
    if not sides:
        return figure
    return figure.but(facing=(figure.facing + (1 if sides > 0 else -1)) % 6, heading=figure.facing)


def _way(battle: Battle, figure: Figure, limit: int, goal: Hex, order: Order) -> list[Step]:
    """One turn's steps. A group never blunders into close combat."""
    halt = order.halt if order.goals is None else 0
    if figure.hex.distance(goal) <= halt:
        return []
    walker = movement.walker(battle, figure, limit)
    lying = {foe.hex for foe in foes_by_distance(battle, figure)} - walker.foes - {figure.hex}
    walker = replace(walker, no_room=walker.no_room | lying)
    search = Reach(battle.map, walker, movement.DETOUR + figure.hex.distance(goal))
    way = list(takewhile(lambda step: step.hex not in walker.foes, search.way_to(goal)))
    if order.goals is None:
        near = (n for n, step in enumerate(way) if step.hex.distance(goal) <= order.halt)
        way = way[: next(near, len(way)) + 1]
    paid = search.affordable(way)
    wanted = next((step.hex for step in reversed(way) if step.cost <= walker.points), None)
    if wanted is None or wanted not in walker.no_room:
        return paid
    # An ally stands where it would stop, so it draws level and does not queue behind.
    free, end = search.hexes(), paid[-1].hex if paid else figure.hex
    beside = [place for place in wanted.within(2) if place in free and place not in walker.foes]
    best = min([end, *beside], key=lambda place: max(place.distance(goal), halt))
    return paid if best == end else search.affordable(search.way_to(best))
