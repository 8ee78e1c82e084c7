"""The map as the players may see it, built from its public fields alone."""

import math
from collections import defaultdict
from typing import TYPE_CHECKING

from hexbattle.battle.area import Area
from hexbattle.battle.battle import Battle
from hexbattle.battle.ground.doors import by_walls, doors_among, fixed_walls
from hexbattle.battle.ground.props import Edge
from hexbattle.battle.map import Drawing, Label, Map, Prop, Wall
from hexbattle.hexes import Point, plane
from hexbattle.memo import by_identity

if TYPE_CHECKING:
    from hexbattle.battle.sight.vision import Vision

# Shown as they are, under the fog. A field that is neither here nor in `public_map` stays the GM's.
PLAIN_FIELDS = (
    "width", "height", "hexes", "light", "fog", "ground", "terrain", "looks", "floors", "background",
    "wall_style", "lighting", "drop_yards",
)  # fmt: skip
STRAIGHT = 0.005  # yards: a joint this near the line of two walls is no corner


def public_map(battle: Battle, vision: "Vision | None" = None, known: Area | None = None) -> Map:
    """With fog, pass what the party sees and all that it knows."""
    map = _as_known(battle, vision)
    walls = _as_they_look(map.walls, open_doors(battle, vision))
    props, labels, drawings = _unhidden(map.props, map.labels, map.drawings)
    if known is not None:
        from hexbattle.battle.players import discovered

        walls, props = discovered.walls(walls, known), discovered.props(props, known)
        labels = tuple(label for label in labels if known.has(*label.at))
        drawings = tuple(line for line in drawings if any(known.has(*point) for point in line.points))
    plain = {name: getattr(map, name) for name in PLAIN_FIELDS}
    return Map.model_construct(None, walls=walls, props=props, labels=labels, drawings=drawings, **plain)


def open_doors(battle: Battle, vision: "Vision | None") -> frozenset[Edge]:
    """The doors that the players take to be open: one out of sight stays as they last saw it."""
    return _open_among(doors_among(_as_known(battle, vision).walls), battle.sight.open_doors, vision)


@by_identity
def _open_among(
    doors: tuple[Wall, ...], last_open: tuple[Edge, ...], vision: "Vision | None"
) -> frozenset[Edge]:
    places = _places(doors)
    if vision is None:
        return frozenset(ends for ends, door in places if door.open)
    remembered = set(last_open)
    moved = [door for ends, door in places if door.open != (ends in remembered)]
    noticed = {_ends(door) for door, is_seen in zip(moved, vision.sees_doors(moved), strict=True) if is_seen}
    return frozenset(remembered.intersection(ends for ends, _ in places) ^ noticed)


@by_walls
def _places(doors: tuple[Wall, ...]) -> list[tuple[Edge, Wall]]:
    return [(_ends(door), door) for door in doors]


def _as_known(battle: Battle, vision: "Vision | None") -> Map:
    if vision is None:
        return battle.map
    from hexbattle.battle.players.memory import recalled

    return recalled(battle.map, battle.sight.memory)


def _ends(wall: Wall) -> Edge:
    return (wall.start, wall.end) if wall.start <= wall.end else (wall.end, wall.start)


@by_identity
def _unhidden(
    props: tuple[Prop, ...], labels: tuple[Label, ...], drawings: tuple[Drawing, ...]
) -> tuple[tuple[Prop, ...], tuple[Label, ...], tuple[Drawing, ...]]:
    return (
        tuple(prop for prop in props if not prop.hidden),
        tuple(label for label in labels if not label.hidden),
        tuple(drawing for drawing in drawings if not drawing.hidden),
    )


class _Looks:
    """How walls look to the players. The last answer is kept: mostly nothing has changed, or one door."""

    def __init__(self) -> None:
        self._asked: tuple[tuple[Wall, ...], frozenset[Edge]] = (), frozenset()
        self._plain: list[Wall] = []
        self._runs: list[Wall] = []
        self._answer: tuple[Wall, ...] = ()

    def __call__(self, walls: tuple[Wall, ...], opened: frozenset[Edge]) -> tuple[Wall, ...]:
        if walls is self._asked[0] and opened == self._asked[1]:
            return self._answer
        plain, openings = map(list, _solid_and_windows(fixed_walls(walls)))
        for ends, wall in _places(doors_among(walls)):
            is_open = ends in opened
            if wall.secret and not is_open:
                plain.append(wall)
            elif (wall.open, wall.secret) == (is_open, False):
                openings.append(wall)
            else:
                openings.append(wall.but(open=is_open, secret=False))
        if plain != self._plain:
            self._plain, self._runs = plain, _joined(plain)
        self._asked, self._answer = (walls, opened), (*self._runs, *openings)
        return self._answer


_as_they_look = _Looks()


@by_walls
def _solid_and_windows(fixed: tuple[Wall, ...]) -> tuple[list[Wall], list[Wall]]:
    windows = [wall for wall in fixed if wall.kind == "window" and not wall.secret]
    solid = [wall for wall in fixed if wall.kind == "wall" or wall.secret]
    return solid, [window.but(open=False) if window.open else window for window in windows]


def _joined(walls: list[Wall]) -> list[Wall]:
    """Straight runs as single walls in a fixed order, so that no joint marks a secret door."""
    pieces = {_ends(wall): wall for wall in walls}
    onward: defaultdict[Point, list[Point]] = defaultdict(list)
    order = sorted(pieces)
    for start, end in order:
        onward[start].append(end)
    joined = []
    for start, first in order:
        if first not in onward[start]:
            continue  # An earlier run took it.
        onward[start].remove(end := first)
        while further := next((to for to in onward[end] if _is_straight(start, end, to)), None):
            onward[end].remove(further)
            end = further
        wall = pieces[start, first]
        is_whole = (wall.start, wall.end, wall.kind) == (start, end, "wall") and not (
            wall.secret or wall.open
        )
        joined.append(wall if is_whole else Wall(start=start, end=end))
    return joined


def _is_straight(start: Point, joint: Point, end: Point) -> bool:
    return math.dist(joint, plane.nearest_on(start, end, joint)) < STRAIGHT
