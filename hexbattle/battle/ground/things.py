"""Finding, adding, moving and removing the things on a map, whatever their kind."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import TypeVar

from hexbattle.battle.ground.props import holds
from hexbattle.battle.ground.walls import wall_at, with_opening
from hexbattle.battle.map import (
    MAX_THINGS,
    MAX_WALLS,
    MAX_YARDS,
    Background,
    Drawing,
    Floor,
    Label,
    Light,
    Map,
    Note,
    Prop,
    Wall,
)
from hexbattle.battle.prop_kinds import BUILDS
from hexbattle.hexes import Point, plane
from hexbattle.messages import Msg, Problem

Thing = Wall | Floor | Prop | Light | Label | Note | Drawing
T = TypeVar("T", bound=Thing | Background)

_FIELD_OF = {
    Wall: "walls",
    Floor: "floors",
    Prop: "props",
    Light: "lights",
    Label: "labels",
    Note: "notes",
    Drawing: "drawings",
}
FIELDS = tuple(_FIELD_OF.values())
_FARTHEST = 10 * MAX_YARDS


def all_things(map: Map) -> Iterable[Thing]:
    return (thing for field in FIELDS for thing in getattr(map, field))


def points_of(thing: Thing) -> tuple[Point, ...]:
    match thing:
        case Wall():
            return thing.start, thing.end
        case Floor():
            return thing.outline
        case Drawing():
            return thing.points
    return (thing.at,)


def moved_by(thing: T, move: Callable[[Point], Point]) -> T:
    """With each of its points moved."""

    def to(point: Point) -> Point:
        x, y = (min(max(yards, -_FARTHEST), _FARTHEST) for yards in move(point))
        return point if (x, y) == point else plane.tidy((x, y))

    changes: dict[str, object]
    shape: Thing | Background = thing
    match shape:
        case Wall():
            changes = {"start": to(shape.start), "end": to(shape.end)}
        case Floor():
            changes = {"outline": tuple(map(to, shape.outline))}
        case Drawing():
            changes = {"points": tuple(map(to, shape.points))}
        case _:
            changes = {"at": to(shape.at)}
    return thing.model_copy(update=changes)  # type: ignore[return-value]


def thing_at(map: Map, point: Point, within: float) -> Thing | None:
    """The topmost thing under a point, floors aside."""
    pins: tuple[Light | Label | Note, ...] = (*map.lights, *map.labels, *map.notes)
    for pinned in reversed(pins):
        if math.dist(pinned.at, point) <= 1.5 * within:
            return pinned
    for drawing in reversed(map.drawings):
        legs = pairwise((drawing.points[0], *drawing.points))
        if any(math.dist(point, plane.nearest_on(*leg, point)) <= within + drawing.width / 2 for leg in legs):
            return drawing
    if (index := wall_at(map, point, within)) is not None:
        return map.walls[index]
    under = [prop for prop in map.props if holds(prop, BUILDS[prop.kind].size, point)]
    # The smallest, so that a chair on a rug or a bush under a tree can be had.
    return min(
        reversed(under), key=lambda prop: math.prod(BUILDS[prop.kind].size) * prop.scale**2, default=None
    )


def floor_at(map: Map, point: Point) -> Floor | None:
    if not map.floors:
        return None
    import shapely

    topmost = reversed(map.floors)
    return next(
        (floor for floor in topmost if shapely.contains_xy(shapely.Polygon(floor.outline), *point)), None
    )


def things_in(map: Map, corner: Point, opposite: Point) -> list[Thing]:
    """Those that lie wholly in a box."""
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(corner, opposite, strict=True))
    return [
        thing
        for thing in all_things(map)
        if all(left <= x <= right and top <= y <= bottom for x, y in points_of(thing))
    ]


def added(map: Map, *things: Thing) -> Map:
    for thing in things:
        field = _FIELD_OF[type(thing)]
        limit = MAX_WALLS if field == "walls" else MAX_THINGS
        if len(getattr(map, field)) >= limit:
            raise Problem(Msg("A map holds at most {limit} things of one kind.", limit=limit))
        map = map.but(**{field: (*getattr(map, field), thing)})
    return map


def replaced(map: Map, changes: Mapping[Thing, Thing | None]) -> Map:
    """With other things in these things' places. None removes one."""
    fields = {_FIELD_OF[type(thing)] for thing in changes}
    swapped = {field: (changes.get(thing, thing) for thing in getattr(map, field)) for field in fields}
    return map.but(**{field: tuple(filter(None, things)) for field, things in swapped.items()})


def rearranged(map: Map, moves: Mapping[Thing, Thing]) -> Map:
    """As `replaced`, but a door or window that moves alone is walled up behind and cut in anew."""
    match list(moves.items()):
        case [(Wall(kind="door" | "window") as old, Wall() as new)]:
            return with_opening(replaced(map, {old: Wall(start=old.start, end=old.end)}), new)
    return replaced(map, moves)


def turned_together(things: Sequence[Thing], degrees: float) -> list[Thing]:
    """About their common middle."""
    points = [point for thing in things for point in points_of(thing)]
    x, y = ((min(yards) + max(yards)) / 2 for yards in zip(*points, strict=True))

    def turn(point: Point) -> Point:
        return plane.plus((x, y), plane.turned(plane.minus(point, (x, y)), degrees))

    moved = (moved_by(thing, turn) for thing in things)
    return [t.but(angle=(t.angle + degrees) % 360) if isinstance(t, Prop) else t for t in moved]


def hidden_or_shown(things: Sequence[Thing]) -> list[Thing]:
    """All hidden from the players, or all shown if they were. A hidden door is a secret one."""

    def flag(thing: Thing) -> str:
        if isinstance(thing, Wall):
            return "secret" if thing.kind == "door" else ""
        return "" if isinstance(thing, Floor | Note) else "hidden"

    hide = not all(getattr(thing, flag(thing)) for thing in things if flag(thing))
    return [thing.but(**{flag(thing): hide}) if flag(thing) else thing for thing in things]


def without_secrets(map: Map) -> Map:
    """As it may be printed for the players. They see only its lights' glow, which is worked out apart."""
    return map.but(
        notes=(),
        walls=tuple(_as_it_looks(wall) if wall.secret else wall for wall in map.walls),
        props=tuple(prop for prop in map.props if not prop.hidden),
        lights=(),
        labels=tuple(label for label in map.labels if not label.hidden),
        drawings=tuple(drawing for drawing in map.drawings if not drawing.hidden),
    )


def _as_it_looks(door: Wall) -> Wall:
    return door.but(secret=False, kind="wall" if door.blocks_steps else "door")
