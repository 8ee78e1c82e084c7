"""What the party sees together. This loads numpy, so it is imported only where there is fog."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

import numpy as np

from hexbattle.battle.area import Area
from hexbattle.battle.battle import Battle
from hexbattle.battle.ground import props
from hexbattle.battle.ground.barriers import shifted_center
from hexbattle.battle.ground.joints import GAP, opaque_segments
from hexbattle.battle.map import Map, Prop, Wall
from hexbattle.battle.memo import by_identity
from hexbattle.battle.prop_kinds import BUILDS
from hexbattle.battle.sight.eyes import is_watching
from hexbattle.battle.sight.fog_picture import FogPicture, Outline
from hexbattle.battle.sight.sweep import Floats, Mask, Occluders, Sight
from hexbattle.hexes import Hex, Point, plane

MARGIN = 0.75  # yards: sight passes the map's edge, as the hexes on it do
KEPT_EYES = 600
SKIN = 0.01  # yards: this close to a thing, a point is in sight when the thing is
SKIN_POINTS = 16
FEW_WALLS = 8


@dataclass(frozen=True, eq=False)
class _Look:
    """What is seen from one point."""

    sight: Sight
    outline: Outline
    bodies: Area  # of the tall props in sight, which stop the outline at their near side
    cells: Area


class _Scenery:
    """A map's walls and tall props, with the looks taken among them."""

    def __init__(self, map: Map, earlier: "_Scenery | None") -> None:
        self.map = map
        box = (-MARGIN, -MARGIN, map.width + MARGIN, map.height + MARGIN)
        walls = opaque_segments(map.walls)
        occluders = Occluders([*walls, *(start + end for start, end in props.sight_edges(map))], box)
        self.sight = lru_cache(maxsize=KEPT_EYES)(occluders.sight)
        self._looks = earlier._still_true(map) if earlier else {}
        self._tall, self._skins = _tall_props(map.props)
        self._walls = np.array(walls, dtype=float).reshape(-1, 4).T.copy()
        self._bodies: dict[int, tuple[Mask, Area]] = {}

    def stands_on(self, map: Map) -> bool:
        return self.map.walls is map.walls and self._shares_props(map)

    def look(self, eye: Point) -> _Look:
        look = self._looks.pop(eye, None) or self._new_look(eye)
        self._looks[eye] = look  # The least lately used comes first.
        if len(self._looks) > KEPT_EYES:
            del self._looks[next(iter(self._looks))]
        return look

    def _new_look(self, eye: Point) -> _Look:
        sight = self.sight(eye)
        outline = tuple((x, y) for x, y in sight.outline.tolist())
        in_sight = sight.sees(self._skins.reshape(-1, 2)).reshape(self._skins.shape[:2])
        touched = [(in_sight[n], *self._body(n)) for n in np.flatnonzero(in_sight.any(axis=1)).tolist()]
        bodies = Area.union(cells for seen, is_bare, cells in touched if (seen & is_bare).any())
        return _Look(sight, outline, bodies, Area.inside(outline) | bodies)

    def _body(self, number: int) -> tuple[Mask, Area]:
        """Which points of a tall prop's skin are bare, and the cells that its art covers.

        Both stop at walls, so that a shelf or a tree's crown gives away nothing on a wall's other side.
        """
        if number not in self._bodies:
            prop, skin, (x1, y1, x2, y2) = self._tall[number], self._skins[number], self._walls
            art = _art_outline(prop)
            (left, top), (right, bottom) = np.min(art, axis=0) - 2 * SKIN, np.max(art, axis=0) + 2 * SKIN
            is_off = ((x1 < left) & (x2 < left)) | ((x1 > right) & (x2 > right))
            is_off |= ((y1 < top) & (y2 < top)) | ((y1 > bottom) & (y2 > bottom))
            is_bare, cells = np.ones(len(skin), dtype=bool), Area.inside(art)
            if not is_off.all():
                box = (left - 1, top - 1, right + 1, bottom + 1)
                own_side = Occluders(self._walls[:, ~is_off].T, box).sight(prop.at)
                is_bare, cells = own_side.sees(skin), cells & Area.inside(own_side.outline.tolist())
            self._bodies[number] = is_bare, cells
        return self._bodies[number]

    def _shares_props(self, map: Map) -> bool:
        return self.map.props is map.props and (self.map.width, self.map.height) == (map.width, map.height)

    def _still_true(self, map: Map) -> dict[Point, _Look]:
        """The looks that come nowhere near the few walls in which this map differs, as after a door."""
        if len(map.walls) != len(self.map.walls) or not self._shares_props(map):
            return {}
        pairs = zip(self.map.walls, map.walls, strict=True)
        changed = [end for a, b in pairs if a is not b for end in (a.start, a.end, b.start, b.end)]
        if not 0 < len(changed) <= 4 * FEW_WALLS:
            return {}
        low, high = np.min(changed, axis=0) - GAP - SKIN, np.max(changed, axis=0) + GAP + SKIN
        return {
            eye: look
            for eye, look in self._looks.items()
            if ((look.sight.outline.max(axis=0) < low) | (look.sight.outline.min(axis=0) > high)).any()
        }


@by_identity
def _tall_props(standing: tuple[Prop, ...]) -> tuple[list[Prop], Floats]:
    """Those that stop sight, each with its skin: a ring of points just outside it."""
    tall = [prop for prop in standing if not prop.hidden and BUILDS[prop.kind].effect == "tall"]
    return tall, np.array([list(_skin(prop)) for prop in tall], dtype=float).reshape(-1, SKIN_POINTS, 2)


def _art_outline(prop: Prop) -> list[Point]:
    build = BUILDS[prop.kind]
    size = plane.times(build.size, prop.scale)
    if build.is_round:
        return [plane.plus(prop.at, plane.turned((size[0] * 0.47, 0), 22.5 * n)) for n in range(16)]
    return plane.corners(prop.at, size, prop.angle)


def _skin(prop: Prop) -> Iterable[Point]:
    ring = props.outline(prop)
    for step in range(SKIN_POINTS):
        side, share = divmod((step + 0.5) * len(ring) / SKIN_POINTS, 1)
        point = plane.along(ring[int(side) - 1], ring[int(side)], share)
        yield plane.along(prop.at, point, 1 + SKIN / math.dist(prop.at, point))


_recent: list[_Scenery] = []


def _scenery(map: Map) -> _Scenery:
    for scenery in _recent:
        if scenery.stands_on(map):
            return scenery
    _recent[:] = [_Scenery(map, _recent[0] if _recent else None), *_recent[:2]]
    return _recent[0]


class Vision:
    """What is in sight from some points, with the GM's brush work over it."""

    def __init__(self, looks: tuple[_Look, ...], revealed: Area, concealed: Area) -> None:
        self._looks, self._revealed, self._concealed = looks, revealed, concealed
        self.lit = Area.union([revealed, *(look.cells for look in looks)]) - concealed
        self._shown = Area.union([revealed, *(look.bodies for look in looks)])
        self._answers: dict[Point, bool] = {}

    def sees(self, points: Sequence[Point]) -> list[bool]:
        if asked := [point for point in points if point not in self._answers]:
            array = np.array(asked, dtype=float)
            in_sight = np.zeros(len(asked), dtype=bool)
            for look in self._looks:
                in_sight |= look.sight.sees(array)
            for point, is_in_sight in zip(asked, in_sight.tolist(), strict=True):
                is_shown = is_in_sight or self._revealed.has(*point)
                self._answers[point] = is_shown and not self._concealed.has(*point)
        return [self._answers[point] for point in points]

    def sees_hexes(self, map: Map, places: Iterable[Hex]) -> list[bool]:
        return self.sees([shifted_center(map.layout, place) for place in places])

    def sees_doors(self, doors: Sequence[Wall]) -> list[bool]:
        """A door is seen when a point just off either of its faces is."""
        faces = [_faces(door) for door in doors]
        self.sees([point for points in faces for point in points])
        return [any(self.sees(points)) for points in faces]

    def picture(self, explored: Area, *, faint: bool = False) -> FogPicture:
        known = (explored | self.lit) - self._concealed
        return FogPicture(
            tuple(look.outline for look in self._looks), self._shown, known, self._concealed, faint
        )


def _faces(door: Wall) -> list[Point]:
    off = plane.turned((0, SKIN), plane.heading(door.start, door.end))
    points = [plane.along(door.start, door.end, share) for share in (0.1, 0.5, 0.9)]
    return [side(point, off) for point in points for side in (plane.plus, plane.minus)]


def hexes_seen_from(map: Map, eyes: Collection[Hex], places: Collection[Hex]) -> set[Hex]:
    """Those of the places that are in a clear line from any of the eyes."""
    if not eyes or not places:
        return set()
    if not map.walls and not props.sight_edges(map):
        return set(places)
    scenery, asked = _scenery(map), list(places)
    starts, ends = ([shifted_center(map.layout, at) for at in hexes] for hexes in (eyes, asked))
    # A clear line is clear both ways, so the sweeps are made from whichever are fewer.
    if len(ends) <= len(starts):
        points = np.array(starts)
        return {at for at, end in zip(asked, ends, strict=True) if scenery.sight(end).sees(points).any()}
    points = np.array(ends)
    in_sight = np.logical_or.reduce([scenery.sight(start).sees(points) for start in starts])
    return set(compress(asked, in_sight.tolist()))


def vision(battle: Battle, passed: Iterable[Hex] = ()) -> Vision:
    """What the party sees from where it stands, and from these hexes too."""
    places = {figure.hex for figure in battle.figures if is_watching(figure)}.union(passed)
    scenery = _scenery(battle.map)
    looks = tuple(scenery.look(shifted_center(battle.map.layout, place)) for place in sorted(places))
    return _vision(looks, battle.sight.revealed, battle.sight.concealed)


_vision = lru_cache(maxsize=6)(Vision)
