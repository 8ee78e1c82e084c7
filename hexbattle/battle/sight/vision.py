"""What the party sees together. This loads numpy, so it is imported only where there is fog."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np

from hexbattle.battle.area import Area
from hexbattle.battle.battle import Battle
from hexbattle.battle.ground import props
from hexbattle.battle.ground.barriers import edge_array, shifted_center, sight_array
from hexbattle.battle.ground.doors import replaced_walls
from hexbattle.battle.ground.joints import GAP
from hexbattle.battle.map import Map, Prop, Wall
from hexbattle.battle.prop_kinds import BUILDS
from hexbattle.battle.sight.eyes import Eye, eye_of, is_watching
from hexbattle.battle.sight.fog_picture import RIM, FogPicture, Gaze, Outline
from hexbattle.battle.sight.light import lighting
from hexbattle.battle.sight.pools import Lighting
from hexbattle.battle.sight.sweep import Box, Floats, Mask, Occluders, Sight
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex, Point, plane
from hexbattle.memo import by_identity, once

MARGIN = 0.75  # yards: sight passes the map's edge, as the hexes on it do
KEPT_EYES = 600
SKIN = 0.01  # yards: this close to a thing, a point is in sight when the thing is
SKIN_POINTS = 16
FEW_WALLS = 8
DOORSTEP = 0.25  # yards from a door to the ground whose light shows it

Seen = TypeVar("Seen")


@frozen(eq=False)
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
        walls = sight_array(map.walls)
        self._occluders = Occluders(np.concatenate([walls, edge_array(props.sight_edges(map))]), box)
        self._sights: dict[Point, Sight] = {}
        self._looks: dict[Point, _Look] = {}
        self._tall, self._skins = _tall_props(map.props)
        self._walls = walls.T.copy()
        self._bodies: dict[int, tuple[Mask, Area]] = {}
        self._doubtful: dict[Point, _Look] = {}  # looks that came near the walls which have changed since
        self._changed: Box = (0, 0, 0, 0)  # round those walls and the props beside them
        if earlier and (changed := earlier._changed_box(map)):
            self._inherit(earlier, *changed)

    def stands_on(self, map: Map) -> bool:
        return self.map.walls is map.walls and self._shares_props(map)

    def sight(self, eye: Point) -> Sight:
        return _kept(self._sights, eye, self._occluders.sight)

    def look(self, eye: Point) -> _Look:
        return _kept(self._looks, eye, self._new_look)

    def _new_look(self, eye: Point) -> _Look:
        if (old := self._doubtful.pop(eye, None)) and not old.sight.meets(self._changed):
            self._sights[eye] = old.sight
            return old
        sight = self.sight(eye)
        outline = tuple(map(tuple, sight.outline.tolist()))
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

    def _changed_box(self, map: Map) -> tuple[Floats, Floats] | None:
        """The corners of a box round the few walls in which the map differs, as after a door."""
        if len(map.walls) != len(self.map.walls) or not self._shares_props(map):
            return None
        pairs = replaced_walls(self.map.walls, map.walls)
        changed = [end for a, b in pairs for end in (a.start, a.end, b.start, b.end)]
        if not 0 < len(changed) <= 4 * FEW_WALLS:
            return None
        return np.min(changed, axis=0) - GAP - SKIN, np.max(changed, axis=0) + GAP + SKIN

    def _inherit(self, earlier: "_Scenery", low: Floats, high: Floats) -> None:
        """Keeps all that was seen without coming near the box."""
        (left, top), (right, bottom) = low.tolist(), high.tolist()

        def is_clear(box: Box) -> bool:
            return bool(box[2] < left or box[3] < top or box[0] > right or box[1] > bottom)

        self._sights = {eye: sight for eye, sight in earlier._sights.items() if is_clear(sight.bounds)}
        self._looks = {eye: look for eye, look in earlier._looks.items() if is_clear(look.sight.bounds)}
        self._doubtful = {eye: look for eye, look in earlier._looks.items() if eye not in self._looks}
        self._bodies = {n: body for n, body in earlier._bodies.items() if is_clear(_prop_box(self._tall[n]))}
        boxes = np.array(
            [(*low, *high), *(_prop_box(self._tall[n]) for n in earlier._bodies.keys() - self._bodies)]
        )
        self._changed = (*boxes[:, :2].min(axis=0).tolist(), *boxes[:, 2:].max(axis=0).tolist())


def _kept(cache: dict[Point, Seen], eye: Point, make: Callable[[Point], Seen]) -> Seen:
    seen = cache[eye] = cache.pop(eye, None) or make(eye)  # The least lately used comes first.
    if len(cache) > KEPT_EYES:
        del cache[next(iter(cache))]
    return seen


def _prop_box(prop: Prop) -> Box:
    """Round its art, at any angle."""
    (x, y), radius = prop.at, math.hypot(*BUILDS[prop.kind].size) * prop.scale / 2 + 2 * SKIN
    return x - radius, y - radius, x + radius, y + radius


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

    def __init__(
        self,
        eyes: tuple[Eye, ...],
        looks: tuple[_Look, ...],
        shining: Lighting | None,
        revealed: Area,
        concealed: Area,
    ) -> None:
        self._eyes, self._looks, self._shining = eyes, looks, shining
        self._revealed, self._concealed = revealed, concealed
        cells, bodies = Area.union(look.cells for look in looks), Area.union(look.bodies for look in looks)
        if shining:
            pairs = list(zip(eyes, looks, strict=True))
            in_the_dark = Area.union(_cells_within(look, eye.dark_range) for eye, look in pairs)
            in_dim_light = Area.union(_cells_within(look, eye.dim_range) for eye, look in pairs)
            cells = in_the_dark | (in_dim_light & shining.reached_cells) | (cells & shining.bright_cells)
            bodies &= cells
        self.seen = (revealed | cells) - concealed
        self._shown = revealed | bodies
        self._answers: dict[Hex, bool] = {}

    def sees_hexes(self, map: Map, places: Sequence[Hex]) -> list[bool]:
        if asked := [place for place in places if place not in self._answers]:
            points = [shifted_center(map.layout, place) for place in asked]
            in_range = _in_range(self._eyes, asked, self._shining)
            self._answers |= zip(asked, self._sees(points, in_range), strict=True)
        return [self._answers[place] for place in places]

    def sees_doors(self, doors: Sequence[Wall]) -> list[bool]:
        """A door is seen when a point just off either of its faces is."""
        if not doors:
            return []
        seen = np.array(self._sees([point for door in doors for point in _faces(door, SKIN)]))
        if self._shining:
            seen &= [self.seen.has(*point) for door in doors for point in _faces(door, DOORSTEP)]
        return [bool(faces.any()) for faces in seen.reshape(len(doors), -1)]

    @by_identity
    def added_to(self, explored: Area) -> Area:
        return explored | self.seen

    def picture(self, explored: Area, *, faint: bool = False) -> FogPicture:
        known = self.added_to(explored) - self._concealed
        return FogPicture(self._gazes, self._shown, known, self._concealed, faint)

    @once
    def _gazes(self) -> tuple[Gaze, ...]:
        return tuple(Gaze(eye, look.outline) for eye, look in zip(self._eyes, self._looks, strict=True))

    def _sees(self, points: Sequence[Point], in_range: Mask | None = None) -> list[bool]:
        packed, in_sight = np.array(points, dtype=float).tobytes(), np.zeros(len(points), dtype=bool)
        for number, look in enumerate(self._looks):
            in_line = _in_line(look, packed)
            in_sight |= in_line if in_range is None else in_line & in_range[number]
        return [
            (is_in_sight or self._revealed.has(*point)) and not self._concealed.has(*point)
            for point, is_in_sight in zip(points, in_sight.tolist(), strict=True)
        ]


@lru_cache(maxsize=KEPT_EYES)
def _in_line(look: _Look, packed_points: bytes) -> Mask:
    """When one of the party moves, the others are asked about the same figures as before."""
    return look.sight.sees(np.frombuffer(packed_points).reshape(-1, 2))


@lru_cache(maxsize=2 * KEPT_EYES)
def _cells_within(look: _Look, yards: float) -> Area:
    return look.cells if math.isinf(yards) else look.cells & Area.disc(look.sight.eye, yards + RIM)


def _in_range(eyes: Sequence[Eye], places: Sequence[Hex], shining: Lighting | None) -> Mask | None:
    """A row for each eye: which places are near enough to see in their light. None if all are."""
    if shining is None or not eyes:
        return None
    steps = np.array([eye.hex for eye in eyes])[:, None] - np.array(places)
    yards = np.maximum(abs(steps).max(axis=2), abs(steps.sum(axis=2)))
    ranges = np.array([(eye.dark_range, eye.dim_range, math.inf) for eye in eyes])
    columns = [2 if at in shining.bright else 1 if at in shining.reached else 0 for at in places]
    in_range: Mask = yards <= ranges[:, columns]
    return in_range


def _faces(door: Wall, yards_off: float) -> list[Point]:
    off = plane.turned((0, yards_off), plane.heading(door.start, door.end))
    points = [plane.along(door.start, door.end, share) for share in (0.1, 0.5, 0.9)]
    return [side(point, off) for point in points for side in (plane.plus, plane.minus)]


def hexes_seen_from(battle: Battle, eyes: Collection[Eye], places: Collection[Hex]) -> set[Hex]:
    """Those of the places that any of the eyes has in a clear line, and has light enough to see."""
    if not eyes or not places:
        return set()
    map, looking, asked = battle.map, list(eyes), list(places)
    in_range = _in_range(looking, asked, lighting(battle))
    seen = np.ones((len(looking), len(asked)), dtype=bool) if in_range is None else in_range
    if map.walls or props.sight_edges(map):
        _keep_clear_lines(map, seen, [eye.hex for eye in looking], asked)
    return {asked[number] for number in np.flatnonzero(seen.any(axis=0)).tolist()}


def _keep_clear_lines(map: Map, seen: Mask, eyes: list[Hex], places: list[Hex]) -> None:
    """`seen` has a row for each eye and a column for each place. The blocked pairs are struck from it."""
    starts, ends = ([shifted_center(map.layout, at) for at in hexes] for hexes in (eyes, places))
    # A clear line is clear both ways, so the sweeps are made from whichever are fewer.
    origins, goals, rows = (ends, starts, seen.T) if len(ends) <= len(starts) else (starts, ends, seen)
    scenery, points = _scenery(map), np.array(goals)
    for number in np.flatnonzero(rows.any(axis=1)).tolist():
        rows[number] &= scenery.sight(origins[number]).sees(points)


def vision(battle: Battle, passed: Iterable[Eye] = ()) -> Vision:
    """What the party sees from where it stands, and through these eyes too."""
    map, scenery = battle.map, _scenery(battle.map)
    eyes = tuple(sorted({eye_of(f, map) for f in battle.figures if is_watching(f)}.union(passed)))
    looks = tuple(scenery.look(shifted_center(map.layout, eye.hex)) for eye in eyes)
    return _vision(eyes, looks, lighting(battle), battle.sight.revealed, battle.sight.concealed)


_vision = lru_cache(maxsize=6)(Vision)
