"""What the players remember of ground that the GM has edited out of their sight.

Only a battle with fog comes here, so numpy is loaded already.
"""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from hexbattle.battle.area import Area
from hexbattle.battle.fog import Memory
from hexbattle.battle.ground.doors import doors_among, fixed_walls
from hexbattle.battle.map import Drawing, Floor, Label, Map, Prop, Terrain, Wall
from hexbattle.battle.players import discovered
from hexbattle.hexes import Hex, HexSet, Layout, plane
from hexbattle.memo import by_identity

Thing = Floor | Prop | Label | Drawing

_LISTS = ("floors", "props", "labels", "drawings")
_ON_A_WALL = 0.005  # yards
_MOST_CUTS = 250_000  # walls times points that are compared


def recalled(map: Map, memory: Memory) -> Map:
    """The map as the players take it to be."""
    if memory.is_empty:
        return map
    fields = {
        name: kept for name in (*_LISTS, "terrain", "looks") if (kept := getattr(memory, name)) is not None
    }
    return map.but(walls=_recalled_walls(map.walls, memory.old_walls, memory.new_walls), **fields)


def updated(memory: Memory, before: Map, map: Map, explored: Area, seen: Area) -> Memory:
    """After the map has been edited, or the party has looked again. It stays the same object if it can."""
    fields: dict[str, Any] = {}
    fields["old_walls"], fields["new_walls"] = _walls(memory, before.walls, map.walls, explored, seen)
    for name in _LISTS:
        old, new = _as_remembered(memory, before, name), getattr(map, name)
        fields[name] = None if old is new else _things(old, new, explored, seen)

    def hexes(old: HexSet, new: HexSet) -> HexSet:
        return _hexes(old, new, map.layout, explored, seen)

    terrain, looks = _as_remembered(memory, before, "terrain"), _as_remembered(memory, before, "looks")
    if terrain is not map.terrain:
        terrain = Terrain(**{going: hexes(old, getattr(map.terrain, going)) for going, old in terrain})
        fields["terrain"] = None if terrain == map.terrain else terrain
    if looks is not map.looks:
        pairs = ((ground, looks.get(ground, HexSet())) for ground in looks | map.looks)
        looks = {
            ground: kept for ground, old in pairs if (kept := hexes(old, map.looks.get(ground, HexSet())))
        }
        fields["looks"] = (
            None if looks == {g: painted for g, painted in map.looks.items() if painted} else looks
        )
    # Later steps cache by identity, so what is equal is not replaced.
    changes = {name: value for name, value in fields.items() if value != getattr(memory, name)}
    return memory.but(**changes) if changes else memory


def _as_remembered(memory: Memory, before: Map, name: str) -> Any:
    kept = getattr(memory, name)
    return getattr(before, name) if kept is None else kept


def _things(
    old: Sequence[Thing], new: Sequence[Thing], explored: Area, seen: Area
) -> tuple[Thing, ...] | None:
    """None when there is nothing to remember otherwise than it is."""
    old, new = ([thing for thing in things if not getattr(thing, "hidden", False)] for things in (old, new))
    missed = {
        thing for thing in set(old) ^ set(new) if _touches(thing, explored) and not _touches(thing, seen)
    }
    if not missed:
        return None
    staying = {*new, *missed}
    kept = [thing for thing in old if thing in staying]
    accounted = {*kept, *missed}
    return (*kept, *(thing for thing in new if thing not in accounted))


def _touches(thing: Thing, area: Area) -> bool:
    match thing:
        case Floor():
            return Area.inside(thing.outline).meets(area)
        case Prop():
            points = discovered.points_in(thing)
        case Drawing():
            points = list(thing.points)
        case Label():
            points = [thing.at]
    return any(area.has(*point) for point in points)


def _hexes(old: HexSet, new: HexSet, layout: Layout, explored: Area, seen: Area) -> HexSet:
    differing = list((old - new) | (new - old)) if old != new else []
    if not differing:
        return new
    centers = np.array(differing) @ np.array(layout.steps)
    offsets = np.array([(0, 0), *layout.corners(Hex(0, 0))]) * 0.8
    x, y = (centers[:, None] + offsets).reshape(-1, 2).T
    is_known, is_seen = (
        discovered.holds(area, x, y).reshape(len(differing), -1).any(axis=1) for area in (explored, seen)
    )
    missed = HexSet(differing[number] for number in np.flatnonzero(is_known & ~is_seen).tolist())
    return (new - missed) | (old & missed)


def _walls(
    memory: Memory, before: tuple[Wall, ...], walls: tuple[Wall, ...], explored: Area, seen: Area
) -> tuple[tuple[Wall, ...], tuple[Wall, ...]]:
    """The walls that are remembered, and those of the map whose place they take."""
    old, new = dict.fromkeys(memory.old_walls), dict.fromkeys(memory.new_walls)
    if before is not walls:
        if fixed_walls(before) is fixed_walls(walls):
            before, walls = doors_among(before), doors_among(walls)
        for wall in _only_in(before, walls):
            if new.pop(wall, True):
                old[wall] = None
        new |= dict.fromkeys(_only_in(walls, before))
    old, new = ({wall: None for wall in one if wall not in other} for one, other in ((old, new), (new, old)))
    if not (old or new):
        return (), ()
    # A door may be cut into the far end of a wall whose near end is in sight, so they are compared in pieces.
    was, now = _cut_at_ends_of(old, new), _cut_at_ends_of(new, old)
    differing = tuple({*was} ^ {*now})
    missed = {*discovered.walls_on(differing, explored)} - {*discovered.walls_on(differing, seen)}
    if not missed:
        return (), ()
    staying, accounted = {*now, *missed}, {*was, *missed}
    kept = [wall for wall in was if wall in staying] + [wall for wall in now if wall not in accounted]
    return tuple(kept), tuple(new)


def _shut(wall: Wall) -> Wall:
    """Whether a door stands open is remembered apart, and which end comes first does not matter."""
    start, end = sorted((wall.start, wall.end))
    return wall.but(start=start, end=end, open=False)


def _only_in(walls: tuple[Wall, ...], others: tuple[Wall, ...]) -> list[Wall]:
    shared = set(map(id, others))
    return [_shut(wall) for wall in walls if id(wall) not in shared]


def _cut_at_ends_of(walls: Iterable[Wall], others: Iterable[Wall]) -> list[Wall]:
    whole, ends = list(walls), {end for wall in others for end in (wall.start, wall.end)}
    if len(whole) * len(ends) > _MOST_CUTS:
        return whole
    pieces = []
    for wall in whole:
        on_it = (
            end for end in ends if math.dist(end, plane.nearest_on(wall.start, wall.end, end)) < _ON_A_WALL
        )
        points = {wall.start, wall.end, *(on_it if wall.kind == "wall" else ())}
        in_order = sorted(points, key=partial(math.dist, wall.start))
        pieces += [_shut(wall.but(start=start, end=end)) for start, end in pairwise(in_order)]
    return pieces


@by_identity
def _recalled_walls(
    walls: tuple[Wall, ...], old: tuple[Wall, ...], new: tuple[Wall, ...]
) -> tuple[Wall, ...]:
    if not (old or new):
        return walls
    unknown, ends = set(new), {end for wall in new for end in (wall.start, wall.end)}
    return (*(wall for wall in walls if wall.start not in ends or _shut(wall) not in unknown), *old)
