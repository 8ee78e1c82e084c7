"""Building walls, cutting doors and windows into them, and opening doors."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, event
from hexbattle.battle.ground.joints import GAP
from hexbattle.battle.headlines import DoorUsed
from hexbattle.battle.map import MAX_WALLS, Map, Wall, WallKind
from hexbattle.hexes import Point, plane
from hexbattle.memo import by_map
from hexbattle.messages import Msg, Problem

FLUSH = 0.02  # yards: walls this close lie on one line, and a shorter piece is no wall


def wall_at(map: Map, point: Point, within: float, kind: WallKind | None = None) -> int | None:
    """The index of the nearest wall, door or window."""
    x, y = point
    found, least = None, within
    for index, wall in enumerate(map.walls):
        (x1, y1), (x2, y2) = wall.start, wall.end
        if (x1 - x > least < x2 - x) or (x - x1 > least < x - x2) or (y1 - y > least < y2 - y):
            continue  # most walls are ruled out without a square root
        if kind in (None, wall.kind):
            gap = math.dist(point, plane.nearest_on(wall.start, wall.end, point))
            if gap <= least:
                found, least = index, gap
    return found


def door_at(map: Map, point: Point, within: float) -> int | None:
    """Of doors that lie on one another, a shut one stands for the doorway."""
    index = wall_at(map, point, within, "door")
    if index is None:
        return None
    return next((other for other in doorway(map, index) if not map.walls[other].open), index)


def doorway(map: Map, index: int) -> list[int]:
    """The indexes of this door and of those that lie on it, as when a map's maker put it in twice."""
    doors = {number: wall for number, wall in enumerate(map.walls) if wall.kind == "door" and number != index}
    found = [index]
    for door in (map.walls[number] for number in found):
        for number, other in list(doors.items()):
            low, high = _overlap(door, other, GAP)
            if low < high:
                found.append(number)
                del doors[number]
    return found


def toggle_door(battle: Battle, index: int) -> Change:
    door = battle.map.walls[index]
    label = Msg("Shut the door") if door.open else Msg("Open the door")
    events = () if battle.setup else (event(battle, DoorUsed(open=not door.open)),)
    return Change(label, battle.but(map=_with_door_moved(battle.map, index)), events)


@by_map
def _with_door_moved(map: Map, index: int) -> Map:
    """Every fight of a forecast gets the very same map, and with it all that is known of that map."""
    walls = list(map.walls)
    for number in doorway(map, index):
        walls[number] = walls[number].but(open=not map.walls[index].open)
    return map.but(walls=tuple(walls))


def with_walls(map: Map, points: Sequence[Point]) -> Map:
    """With walls from point to point. Stretches that are walled already stay as they are, doors and all."""
    walls = list(map.walls)
    for start, end in pairwise(points):
        pieces = [Wall(start=plane.tidy(start), end=plane.tidy(end))] if math.dist(start, end) > FLUSH else []
        for standing in walls:
            pieces = _without(pieces, standing)
        walls += pieces
    return _counted(map, walls)


def opening_at(map: Map, index: int, point: Point, width: float) -> tuple[Point, Point]:
    """The ends of a door or window put into a wall at this point. An opening keeps the ends it has."""
    wall = map.walls[index]
    length = math.dist(wall.start, wall.end)
    if wall.kind != "wall" or length <= width:
        return wall.start, wall.end
    before = round((plane.share_at(wall.start, wall.end, point) * length - width / 2) * 4) / 4
    before = min(max(before, 0), length - width)
    start, end = (plane.along(wall.start, wall.end, yards / length) for yards in (before, before + width))
    return plane.tidy(start), plane.tidy(end)


def with_opening(map: Map, opening: Wall) -> Map:
    """With a door or window in place of whatever stood along it."""
    return _counted(map, [*_without(map.walls, opening), opening])


def _counted(map: Map, walls: list[Wall]) -> Map:
    if len(walls) > MAX_WALLS:
        raise Problem(Msg("A map holds at most {limit} walls.", limit=MAX_WALLS))
    return map.but(walls=tuple(walls))


def _without(walls: Iterable[Wall], gap: Wall) -> list[Wall]:
    """What is left of the walls when the stretch that `gap` covers is taken out."""
    left: list[Wall] = []
    for wall in walls:
        low, high = _overlap(wall, gap)
        if low >= high:
            left.append(wall)
            continue
        for first, last in ((0, low), (high, 1)):
            start, end = (plane.tidy(plane.along(wall.start, wall.end, share)) for share in (first, last))
            if math.dist(start, end) > FLUSH:
                left.append(wall.but(start=start, end=end))
    return left


def _overlap(wall: Wall, other: Wall, flush: float = FLUSH) -> tuple[float, float]:
    """The shares of `wall` between which `other` runs along it. They are equal if it does not."""
    (x1, y1), (x2, y2), (x3, y3), (x4, y4) = wall.start, wall.end, other.start, other.end
    if (
        abs(x1 + x2 - x3 - x4) > abs(x2 - x1) + abs(x4 - x3) + 1
        or abs(y1 + y2 - y3 - y4) > abs(y2 - y1) + abs(y4 - y3) + 1
    ):
        return 0, 0  # far apart, as nearly all are
    low, high = sorted(plane.share_at(wall.start, wall.end, end) for end in (other.start, other.end))
    low, high = max(low, 0), min(high, 1)
    if (high - low) * math.dist(wall.start, wall.end) <= flush:
        return 0, 0
    ends = (plane.along(wall.start, wall.end, share) for share in (low, high))
    is_flush = all(math.dist(end, plane.nearest_on(other.start, other.end, end)) <= flush for end in ends)
    return (low, high) if is_flush else (0, 0)
