"""Walls in two parts, so that what is worked out for the fixed ones outlasts the opening of a door."""

from collections import deque
from collections.abc import Iterator
from itertools import compress, count
from operator import is_not

from hexbattle.battle.map import Wall
from hexbattle.memo import by_identities

Walls = tuple[Wall, ...]

# Enough for the GM's walls, the players' picture of them, and those near a walker, before and after an edit.
by_walls = by_identities(12)
_plans: deque[Walls] = deque(maxlen=12)


@by_walls
def plan_of(walls: Walls) -> Walls:
    """The same walls in the same order, and the same object whatever state their doors are in."""
    plan = next((plan for plan in _plans if _differ_in_doors_only(plan, walls)), walls)
    others = [other for other in _plans if other is not plan]
    _plans.clear()
    _plans.extend([*others, plan])
    return plan


def fixed_walls(walls: Walls) -> Walls:
    """All but the doors. It stays the same object when a door opens."""
    return _parts(plan_of(walls))[0]


@by_walls
def doors_among(walls: Walls) -> Walls:
    return tuple([walls[place] for place in _parts(plan_of(walls))[1]])


@by_walls
def _parts(plan: Walls) -> tuple[Walls, list[int]]:
    is_door = [wall.kind == "door" for wall in plan]
    fixed = tuple([wall for wall in plan if wall.kind != "door"])
    return fixed, list(compress(count(), is_door))


def replaced_walls(old: Walls, new: Walls) -> Iterator[tuple[Wall, Wall]]:
    """Of two equally long tuples, the pairs in one place that are not the very same wall."""
    return compress(zip(old, new, strict=True), map(is_not, old, new))


def _differ_in_doors_only(old: Walls, new: Walls) -> bool:
    return len(old) == len(new) and all(
        a.kind == b.kind == "door" and (a.start, a.end) == (b.start, b.end)
        for a, b in replaced_walls(old, new)
    )
