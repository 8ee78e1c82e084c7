"""Painting the ground: its looks, what the rules make of it, and rooms' floors."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from hexbattle.battle.ground.barriers import SHIFT
from hexbattle.battle.ground.walls import with_walls
from hexbattle.battle.map import Floor, Ground, Map, Paint, Terrain
from hexbattle.hexes import Hex, HexSet, Point, plane
from hexbattle.hexes.hexset import LIMIT


def painted(map: Map, hexes: HexSet, paint: Paint) -> Map:
    old = {going: getattr(map.terrain, going) for going in Terrain.model_fields}
    terrain = {going: had | hexes if going == paint.going else had - hexes for going, had in old.items()}
    map = map.but(terrain=Terrain(**terrain))
    if paint.look == "keep":
        return map
    looks = {ground: had - hexes for ground, had in map.looks.items()}
    shows_through = paint.look == map.ground and not map.floors and not map.background
    if paint.look != "none" and not shows_through:
        looks[paint.look] = looks.get(paint.look, HexSet()) | hexes
    return map.but(looks={ground: where for ground, where in looks.items() if where})


def hexes_in(map: Map, shape: BaseGeometry) -> HexSet:
    """The map's hexes whose centers lie in the shape."""
    left, top, right, bottom = shape.bounds
    left, top, right, bottom = max(left, 0), max(top, 0), min(right, map.width), min(bottom, map.height)
    qs, rs = zip(*(map.layout.hex_at(x, y) for x in (left, right) for y in (top, bottom)), strict=True)
    first = min(qs) - 1
    along, down = map.layout.center(Hex(1, 0)), map.layout.center(Hex(0, 1))
    q = np.arange(first, max(qs) + 2)
    shapely.prepare(shape)
    rows = {}
    for r in range(min(rs) - 1, max(rs) + 2) if left <= right and top <= bottom else ():
        x, y = q * along[0] + r * down[0], q * along[1] + r * down[1]
        inside = (x >= 0) & (x <= map.width) & (y >= 0) & (y <= map.height)
        inside &= shapely.contains_xy(shape, x + SHIFT[0], y + SHIFT[1])
        rows[r] = int.from_bytes(np.packbits(inside, bitorder="little").tobytes(), "little") << (
            first + LIMIT
        )
    return HexSet.of_rows(rows)


def with_floor(map: Map, outline: Sequence[Point], ground: Ground) -> Map:
    """With a floor that takes the place of the looks and terrain under it, and of a floor just like it."""
    shape = shapely.Polygon(outline)
    map = painted(map, hexes_in(map, shape), Paint("none", "clear"))
    return _floored(map, shape, ground)


def with_room(map: Map, corner: Point, opposite: Point, floor: Ground | None) -> Map:
    outline = [corner, (opposite[0], corner[1]), opposite, (corner[0], opposite[1])]
    map = with_walls(map, [*outline, corner])
    return with_floor(map, outline, floor) if floor else map


def filled(map: Map, point: Point, paint: Paint) -> Map:
    """Paints what is like the hex at this point and joined to it, as far as the walls."""
    start = map.layout.hex_at(*point)
    everything = shapely.box(-1, -1, map.width + 1, map.height + 1)
    space = _space_at(map, point, everything)
    walled_in = hexes_in(map, space)
    look = next((where for where in map.looks.values() if start in where), None)
    alike = walled_in & look if look else reduce(HexSet.__sub__, map.looks.values(), walled_in)
    if paint.look == "keep":
        for _, marked in map.terrain:
            alike = alike & marked if start in marked else alike - marked
    joined = _joined(alike, start)
    if look is None and paint.look != "keep" and paint.look != "none":
        # Bare ground keeps its straight edges along the walls.
        if not space.intersects(everything.exterior):
            return _floored(painted(map, alike, Paint("keep", paint.going)), space, paint.look)
        if joined == alike and not map.background:
            return painted(map, alike, Paint("keep", paint.going)).but(ground=paint.look)
    return painted(map, joined, paint)


def _floored(map: Map, shape: shapely.Polygon, ground: Ground) -> Map:
    new = Floor(outline=tuple(plane.tidy((x, y)) for x, y in shape.exterior.coords[:-1]), ground=ground)
    holes = shapely.union_all([shapely.Polygon(ring) for ring in shape.interiors]).buffer(0.01)
    covered = shape.buffer(0.01)
    under, over = [], []
    for floor in map.floors:
        other = shapely.make_valid(shapely.Polygon(floor.outline))
        if holes.covers(other):
            over.append(floor)
        elif not covered.covers(other):
            under.append(floor)
    return map.but(floors=(*under, new, *over))


def _space_at(map: Map, point: Point, everything: shapely.Polygon) -> shapely.Polygon:
    """The area around a point that walls, doors and windows close in."""
    lines = [shapely.LineString([wall.start, wall.end]) for wall in map.walls]
    noded = shapely.union_all([everything.exterior, *lines], grid_size=0.001)
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(noded)))
    x, y = plane.plus(point, SHIFT)
    return next((face for face in faces if shapely.contains_xy(face, x, y)), everything)


def _joined(hexes: HexSet, start: Hex) -> HexSet:
    """The part of the set that can be walked from `start`. It spreads a run at a time, not a hex."""
    rows: dict[int, list[tuple[int, int]]] = {}
    for r, first, last in hexes.runs():
        rows.setdefault(r, []).append((first, last))
    found = []
    waiting = [(start.r, start.q, start.q)]
    while waiting:
        r, low, high = waiting.pop()
        for first, last in [run for run in rows.get(r, ()) if run[0] <= high and run[1] >= low]:
            rows[r].remove((first, last))
            found.append((r, first, last))
            waiting += [(r - 1, first, last + 1), (r + 1, first - 1, last)]
    return HexSet.of_runs(found)
