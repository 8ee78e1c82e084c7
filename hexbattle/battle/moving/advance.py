"""A group's advance: several figures walk at once, for one turn or more, each within its Move."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from hexbattle.battle.battle import Battle
from hexbattle.battle.board import Walk
from hexbattle.battle.events import Change, Event, event
from hexbattle.battle.facing import sides_between
from hexbattle.battle.fight.aftermath import settle
from hexbattle.battle.fight.turns import pass_turn, unmoved
from hexbattle.battle.figure import Figure
from hexbattle.battle.headlines import Advanced, Moved, TurnEnded
from hexbattle.battle.moving import movement
from hexbattle.battle.moving.crowd import Crowd
from hexbattle.battle.moving.reach import Reach, Step, Walker
from hexbattle.battle.occupancy import distance_to, nearest_to
from hexbattle.battle.sight.fog_view import seen_ids
from hexbattle.battle.sight.knowledge import has_foes, known_figures, sought_foes, unseen_figures
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex
from hexbattle.hexes.axial import bearings
from hexbattle.hexes.footprints import FARTHEST, is_line
from hexbattle.messages import Msg, Problem, Refusal, counted
from hexbattle.rules import upkeep
from hexbattle.rules.table import Table

MOST_TURNS = 60
HEEDED = 3  # yards past its Move within which a figure minds the others

Report = Callable[[int], object]  # is told the percentage that is done


@frozen
class Order:
    """Who advances, where to, and for how long at most."""

    figures: Sequence[str]
    goals: Mapping[str, Hex] | None = None  # None: each makes for its nearest foe
    turns: int = 1
    halt: int = 1  # With no goals, all stop after the turn that brings one this near a foe.


@frozen
class Plan:
    battle: Battle
    walks: tuple[Walk, ...]
    turns: int  # that were needed


class _Outlook:
    """What those of one side know as a turn of the advance begins."""

    def __init__(self, battle: Battle, figure: Figure) -> None:
        self.known = {other.id for other in known_figures(battle, figure)}
        self.unseen = {other.id for other in unseen_figures(battle, figure) if other.is_up}
        self.sought = Crowd(sought_foes(battle, figure))


def plan(battle: Battle, order: Order, force: bool = False, report: Report = lambda _: None) -> Plan:
    """Where the group gets to. Those who have had their turn this round sit the first one out."""
    crowd, acted = Crowd(battle.figures), set(() if force else battle.acted)
    hexes = {key: [crowd.by_id[key].hex] for key in order.figures}
    turns, most = 0, min(order.turns, MOST_TURNS)
    if most > 1 and 0 < len(seen := seen_ids(battle).intersection(hexes)) < len(hexes):
        # The players count the rounds, so no more pass than those whom they see would take alone.
        alone = replace(order, figures=[key for key in hexes if key in seen])
        most = max(1, plan(battle, alone, force).turns)
    # Where a hidden figure gets to must not halt those whom the players see.
    leaders = {key for key in hexes if not crowd.by_id[key].hidden} or set(hexes)
    for turn in range(most):
        group = [crowd.by_id[key] for key in hexes if turn > 0 or key not in acted]
        has_arrived = False
        for number, (figure, goal, outlook) in enumerate(_marching_order(battle, group, order)):
            report(100 * (turn * len(group) + number) // (most * len(group)))
            limit = movement.allowance(battle, figure, is_later=turn > 0 or force)[1]
            if turn > 0 or force or not battle.is_turn_of(figure):
                figure = unmoved(figure)
            if way := _way(battle, _walker(battle, figure, limit, crowd, outlook), goal, order):
                figure = movement.walked(figure, way, limit)
                # A line figure's way has already turned it so that its body has room.
                is_facing = (
                    battle.rules.tactical and order.goals is None and not is_line(figure.character.footprint)
                )
                crowd.put(_turned_toward(figure, goal) if is_facing else figure)
                hexes[figure.id] += [step.hex for step in way]
                turns = turn + 1
                has_arrived |= figure.id in leaders and distance_to(figure, goal) <= order.halt
        if turns > turn:
            battle = battle.but(figures=tuple(crowd.by_id.values()))
        if (has_arrived and order.goals is None) or (turn > 0 and turns <= turn):
            break
    walks = tuple(Walk(key, tuple(path), crowd.by_id[key].facing) for key, path in hexes.items())
    return Plan(battle, walks, turns)


def checked_plan(battle: Battle, order: Order, force: bool = False, report: Report = lambda _: None) -> Plan:
    """A plan in which somebody moves."""
    planned = plan(battle, order, force, report)
    if planned.turns:
        return planned
    if not force and plan(battle, order, True, report).turns:
        raise Refusal(Msg("They have had their turn in this round"))
    ordered = set(order.figures)
    askers = {(f.side, f.hidden): f for f in battle.figures if f.id in ordered}.values()
    if order.goals is None and not any(sought_foes(battle, figure) for figure in askers):
        if any(has_foes(battle, figure) for figure in askers):
            raise Problem(Msg("No foe is in sight to advance on"))
        raise Problem(Msg("There is no foe to advance on"))
    raise Problem(Msg("None of them can get any nearer"))


def advance(battle: Battle, planned: Plan, table: Table) -> Change:
    """The walk is the turn of each who takes part. Over several turns the rounds pass for everyone."""
    walks = [walk for walk in planned.walks if len(walk.hexes) > 1]
    events = [event(battle, Advanced(turns=planned.turns, figures=len(walks)))]
    # A group is told as one even if only one moves, or the players' log would show whether an unseen one did.
    if len(planned.walks) == planned.turns == 1:
        walker = battle.figure(walks[0].figure)
        events = [event(battle, Moved(yards=len(walks[0].hexes) - 1), walker)]
    after = planned.battle
    # The one whose turn it is, moving alone, may still attack.
    if planned.turns > 1 or len(planned.walks) > 1 or walks[0].figure != battle.turn:
        last_round = battle.round + planned.turns - 1
        while after.current and after.round < last_round:
            after = _spend_turns(after, after.order(), table, events, has_acted=False)
            after, passed = pass_turn(after, table)
            events += passed
        by_id = {figure.id: figure for figure in after.figures}
        after = _spend_turns(after, [by_id[walk.figure] for walk in walks], table, events, has_acted=True)
        if _ends_turn(after, planned):
            after, passed = pass_turn(after, table)
            events += passed
    return Change(
        counted("Advance for {n} turn", "Advance for {n} turns", planned.turns),
        after,
        tuple(events),
        tuple((walk.figure, walk.hexes) for walk in walks),
    )


def _ends_turn(after: Battle, planned: Plan) -> bool:
    """Whether the current figure is of the group, and has walked now or earlier in its turn."""
    if all(
        walk.figure != after.turn or not planned.battle.figure(walk.figure).steps for walk in planned.walks
    ):
        return False
    # If only unseen figures have moved, a turn that passed would give them away.
    seen = seen_ids(after)
    return after.turn not in seen or any(walk.figure in seen and walk.hexes[1:] for walk in planned.walks)


def _spend_turns(
    battle: Battle, figures: Sequence[Figure], table: Table, events: list[Event], *, has_acted: bool
) -> Battle:
    """A whole turn for each but the current figure, ahead of its place in the order.

    They are put back all at once, since passing the turn among thousands, one by one, takes minutes.
    """
    acted, done, spent = set(battle.acted), [], []
    for figure in (unmoved(figure) for figure in figures if figure.id != battle.turn):
        if figure.takes_turns and figure.id not in acted:
            begun = upkeep.begin_turn(table, figure, battle.rules)
            spent.append(upkeep.finish_turn(table, begun, battle.rules, has_acted))
            if facts := table.take_facts():
                events.append(event(battle, TurnEnded(), spent[-1], facts=facts))
        elif has_acted:
            done.append(figure)
    battle = settle(battle.with_figures(*done), table, *spent)
    return battle.but(acted=(*battle.acted, *(figure.id for figure in spent)))


def _marching_order(battle: Battle, group: list[Figure], order: Order) -> list[tuple[Figure, Hex, _Outlook]]:
    """Those who can walk, each with its goal. The foremost go first, and so make room for those behind.

    Those in a hold stay where they are.
    """
    outlooks: dict[tuple[str, bool], _Outlook] = {}
    marchers = []
    for figure in (figure for figure in group if figure.is_up and not figure.is_in_hold):
        if (asker := (figure.side, figure.hidden)) not in outlooks:
            outlooks[asker] = _Outlook(battle, figure)
        outlook = outlooks[asker]
        if order.goals is None:
            foe = outlook.sought.nearest(figure.hex) or figure
            marchers.append((figure, nearest_to(foe, figure.hex), outlook))
        else:
            marchers.append((figure, order.goals[figure.id], outlook))
    return sorted(marchers, key=lambda marcher: marcher[0].hex.distance(marcher[1]))


def _walker(battle: Battle, figure: Figure, limit: int, crowd: Crowd, outlook: _Outlook) -> Walker:
    """Only those near enough to matter in this turn are looked at. Nobody stops on a foe who lies there."""
    near = crowd.around(figure.hex, limit + HEEDED + (FARTHEST if figure.character.footprint > 1 else 0))
    known = [other for other in near if other.id in outlook.known]
    walker = movement.walker(battle, figure, limit, known)
    lying = {place for f in known if f.is_foe_of(figure) and f.is_fighting for place in f.hexes}
    lying -= {*walker.foes, *figure.hexes}
    unseen = frozenset(place for other in near if other.id in outlook.unseen for place in other.hexes)
    return replace(walker, no_room=walker.no_room | lying, unseen=unseen)


def _turned_toward(figure: Figure, foe: Hex) -> Figure:
    """By the one side that is free at the end of any move."""
    sides = min((sides_between(figure.facing, facing) for facing in bearings(figure.hex, foe)), key=abs)
    if not sides:
        return figure
    return figure.but(facing=(figure.facing + (1 if sides > 0 else -1)) % 6, heading=figure.facing)


def _way(battle: Battle, walker: Walker, goal: Hex, order: Order) -> list[Step]:
    """One turn's steps. A group never blunders into close combat."""
    halt = order.halt + walker.radius if order.goals is None else 0
    if walker.hex.distance(goal) <= halt:
        return []
    search = Reach(battle.map, walker, movement.DETOUR + walker.hex.distance(goal))
    stops = walker.foes | walker.unseen
    way = list(takewhile(lambda step: not walker.meets(stops, step.hex), search.way_to(goal)))
    if order.goals is None:
        near = (n for n, step in enumerate(way) if step.hex.distance(goal) <= halt)
        way = way[: next(near, len(way)) + 1]
    paid = search.affordable(way)
    wanted = next((step.hex for step in reversed(way) if step.cost <= walker.points), None)
    if wanted is None or not search.is_crowded(wanted):
        return paid
    # An ally stands where it would stop, so it draws level and does not queue behind.
    free, end = search.hexes(), paid[-1].hex if paid else walker.hex
    beside = [
        place
        for place in wanted.within(2 + walker.radius)
        if place in free and not walker.meets(stops, place)
    ]
    best = min([end, *beside], key=lambda place: max(place.distance(goal), halt))
    return paid if best == end else search.affordable(search.way_to(best))
