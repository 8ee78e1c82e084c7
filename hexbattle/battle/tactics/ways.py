"""Getting there: round walls, through doors, and up to a foe."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from hexbattle.battle.actions.moving import Face, Move, UseDoor, doors_beside, hexes_behind
from hexbattle.battle.fight.engagement import faces
from hexbattle.battle.figure import Figure
from hexbattle.battle.ground.barriers import is_line_blocked, is_step_blocked
from hexbattle.battle.map import Map
from hexbattle.battle.moving import movement
from hexbattle.battle.moving.reach import HORIZON, Reach, Walker
from hexbattle.battle.occupancy import distance_to, nearest_to
from hexbattle.battle.tactics.outlook import Outlook, Plan, Plans, rivals
from hexbattle.hexes import Hex, HexSet
from hexbattle.hexes.footprints import radius_of
from hexbattle.memo import by_identity, by_map, remembered
from hexbattle.messages import Msg

_COMPARED = 6  # of the nearest foes, when a search picks the one with the shortest way
_FAR = HORIZON // 2  # yards beyond which no way is looked for, and it heads straight on

_Crowd = tuple[tuple[Hex, ...], ...]  # the hexes of each of some figures


@by_identity
def reach_of(outlook: Outlook) -> Reach:
    """Where it can walk now. It plans no way round anyone that it does not know of."""
    battle, figure, known = outlook.battle, outlook.figure, {foe.id for foe in outlook.foes}
    unknown = {foe.id for foe in rivals(battle, figure) if not foe.hidden} - known
    if not (unknown or battle.map.fog or figure.hidden):
        return movement.reach(battle, figure)  # The walk itself will go on with this search.
    return movement.reach(battle, figure, [*outlook.foes, *outlook.harmless])


def can_walk(outlook: Outlook) -> bool:
    spent, limit = movement.allowance(outlook.battle, outlook.figure)
    return spent < limit


def places_to_strike(outlook: Outlook, foe: Figure, distances: frozenset[int]) -> list[Hex]:
    """Those that it can walk to in this turn, the cheapest first."""
    figure, search = outlook.figure, reach_of(outlook)
    radius = radius_of(figure.character.footprint)
    if distance_to(foe, figure.hex) - radius - max(distances, default=0) > max(1, search.walker.points):
        return []
    others = tuple([other.hexes for other in outlook.foes if other is not foe])
    return _places(outlook.battle.map, search, foe.hexes, distances, others)


@remembered(kept=8, answers=1024)
def _places(
    map: Map, search: Reach, struck: tuple[Hex, ...], distances: frozenset[int], others: _Crowd
) -> list[Hex]:
    ends, taken, start = search.hexes(), set(chain(*others)), search.walker.hex
    spots = _spots(map, struck, distances, search.walker.radius)
    found = [place for place in spots if place in ends and place not in taken]
    return sorted(found, key=lambda place: (search.cost(place) or 0, _yards(map, start, place)))


@by_map
def _spots(map: Map, struck: tuple[Hex, ...], distances: frozenset[int], radius: int) -> list[Hex]:
    """Where a figure of this radius is at one of the distances from those hexes, with no wall between."""
    rings = (place for one in struck for yards in distances for place in one.ring(yards + radius))
    nearest = {place: min(struck, key=place.distance) for place in rings}
    return [
        place
        for place, end in nearest.items()
        if place.distance(end) - radius in distances and not is_line_blocked(map, place, end, True)
    ]


def steps_to_strike(outlook: Outlook, foe: Figure, distances: frozenset[int]) -> list[Hex]:
    """Those that are one step away, which need no search."""
    figure, map = outlook.figure, outlook.battle.map
    near = [place for place in figure.hex.neighbors() if distance_to(foe, place) in distances]
    if not near or figure.character.footprint > 1:
        return []
    taken = {place for other in (*outlook.foes, *outlook.friends) for place in other.hexes}
    return [
        place
        for place in near
        if place not in taken and not is_step_blocked(map, figure.hex, place)
        if not is_line_blocked(map, place, nearest_to(foe, place), True)
    ]


def facing(outlook: Outlook, foe: Figure) -> Plans:
    battle, figure = outlook.battle, outlook.figure
    if battle.rules.tactical and not faces(battle, figure, foe):
        yield Plan(Face(figure.id, foe.id), Msg("{name} is not in front of it", name=foe.name))


def closing(outlook: Outlook, can_shoot: bool, pace: int | None = None) -> Plans:
    """Toward the nearest foe that a way leads to; or where it last saw one; or in search of one."""
    figure, map = outlook.figure, outlook.battle.map
    for foe in outlook.foes:
        if _cost(outlook, foe.hex) is not None:
            if distance_to(foe, figure.hex) > 1 or is_line_blocked(map, figure.hex, foe.hex, True):
                yield from toward(outlook, foe.hex, Msg("to close in on {name}", name=foe.name), pace)
            return
    if outlook.foes:
        if can_shoot:
            foe = outlook.foes[0]
            yield from _straight(outlook, foe.hex, Msg("to get a shot at {name}", name=foe.name))
    elif (seen := outlook.sighting) and _cost(outlook, seen.hex) is not None:
        yield from toward(outlook, seen.hex, Msg("to look where it last saw a foe"))
    elif goal := _nearest_by_way(outlook, [foe.hex for foe in outlook.sought()]):
        yield from toward(outlook, goal, Msg("it knows of no foe, and searches"))


def toward(outlook: Outlook, goal: Hex, why: Msg, pace: int | None = None) -> Plans:
    """As far along the shortest way as its Move or `pace` goes, and then through the door that stops it."""
    battle, figure = outlook.battle, outlook.figure
    if figure.hex.distance(goal) > _FAR:
        yield from _straight(outlook, goal, why)
        return
    field, now = _field(battle.map, goal, *_build(figure)), _cost(outlook, goal)
    if now is None:
        return
    if can_walk(outlook):
        foes = tuple([foe.hexes for foe in outlook.foes])
        if (best := _best_end(battle.map, reach_of(outlook), field, foes, pace)) and best[0] < now:
            yield Plan(Move(figure.id, hex=best[1]), why)
    if battle.map.walls and not figure.has_acted:
        for door in doors_beside(battle, figure):
            beyond = field.cheapest(HexSet(hexes_behind(battle, figure, door)))
            if not battle.map.walls[door].open and beyond[1] and beyond[0] < now:
                yield Plan(UseDoor(figure.id, door=str(door)), why)


@remembered(kept=8, answers=1024)
def _best_end(
    map: Map, search: Reach, field: Reach, foes: _Crowd, pace: int | None
) -> tuple[int, Hex] | None:
    """Of the hexes where the walk can end, the one with the least way left to go; and that way's cost."""
    ends = search.hexes() - HexSet(chain(*foes))
    cost, best = field.cheapest(ends & _around(search.walker.hex, pace) if pace else ends)
    return (cost, min(best, key=lambda place: _yards(map, place, field.walker.hex))) if best else None


def farthest_from(outlook: Outlook, foes: list[Figure], places: Iterable[Hex]) -> Hex | None:
    """None if it is no farther from them than the figure is already."""

    def gap(place: Hex) -> int:
        return min(distance_to(foe, place) for foe in foes)

    best = max(places, key=gap, default=None)
    return best if best and gap(best) > gap(outlook.figure.hex) else None


def _straight(outlook: Outlook, goal: Hex, why: Msg) -> Plans:
    if can_walk(outlook):
        best = min(reach_of(outlook).hexes(), key=goal.distance, default=None)
        if best and 0 < best.distance(goal) < outlook.figure.hex.distance(goal):
            yield Plan(Move(outlook.figure.id, hex=best), why)


def _nearest_by_way(outlook: Outlook, goals: list[Hex]) -> Hex | None:
    found: list[tuple[int, Hex]] = []
    for goal in goals:
        if (cost := _cost(outlook, goal)) is not None:
            found.append((cost, goal))
        if len(found) == _COMPARED:
            break
    return min(found)[1] if found else None


def has_way_to(outlook: Outlook, goal: Hex) -> bool:
    return _cost(outlook, goal) is not None


def _cost(outlook: Outlook, goal: Hex) -> int | None:
    """Of the shortest way, with every door open and nobody on it. None if there is no way."""
    figure = outlook.figure
    if (yards := figure.hex.distance(goal)) > _FAR:
        return yards
    return _cost_from(outlook.battle.map, figure.hex, goal, *_build(figure))


@by_map
def _cost_from(map: Map, start: Hex, goal: Hex, footprint: int, flies: bool) -> int | None:
    return _field(map, goal, footprint, flies).cost(start)


def _build(figure: Figure) -> tuple[int, bool]:
    """What decides where it can pass. A line figure goes wherever its head does."""
    footprint = figure.character.footprint
    return footprint if radius_of(footprint) else 1, figure.character.has("flight")


@remembered(kept=32, answers=1000)
def _field(map: Map, goal: Hex, footprint: int, flies: bool) -> Reach:
    """The ways from the goal to everywhere. A round figure's start from as near the goal as it has room."""
    walker = Walker(goal, points=HORIZON, footprint=footprint, flies=flies)
    return Reach(_with_doors_open(map), walker).from_around(radius_of(footprint))


@by_map
def _with_doors_open(map: Map) -> Map:
    """A secret door stays a wall."""
    if not any(wall.kind == "door" and not wall.open and not wall.secret for wall in map.walls):
        return map
    walls = (w.but(open=True) if w.kind == "door" and not w.secret else w for w in map.walls)
    return map.but(walls=tuple(walls))


@lru_cache(maxsize=4096)
def _around(place: Hex, yards: int) -> HexSet:
    return HexSet(place.within(yards))


@by_map
def _yards(map: Map, start: Hex, end: Hex) -> float:
    return round(math.dist(map.layout.center(start), map.layout.center(end)), 6)
