"""What props do to movement and sight."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import get_args

from hexbattle.battle.ground.joints import opaque_segments
from hexbattle.battle.map import MAX_THINGS, MAX_YARDS, Map, Prop, Terrain
from hexbattle.battle.prop_kinds import BUILDS, Effect
from hexbattle.hexes import Hex, HexSet, Layout, Point, plane
from hexbattle.memo import by_identity

Edge = tuple[Point, Point]


def outline(prop: Prop) -> list[Point]:
    """The corners of what stands on the ground."""
    build = BUILDS[prop.kind]
    size = plane.times(build.body, prop.scale)
    if build.is_round:
        return [plane.plus(prop.at, plane.turned((size[0] / 2, 0), 22.5 + 45 * n)) for n in range(8)]
    return plane.corners(prop.at, size, prop.angle)


def holds(prop: Prop, size: Point, point: Point) -> bool:
    """Whether the point lies in a shape of this size, placed and scaled as the prop is."""
    x, y = plane.times(plane.turned(plane.minus(point, prop.at), -prop.angle), 2 / prop.scale)
    if BUILDS[prop.kind].is_round:
        return math.hypot(x, y) <= size[0]
    return abs(x) <= size[0] and abs(y) <= size[1]


@lru_cache(maxsize=MAX_THINGS)
def footprint(prop: Prop, layout: Layout) -> tuple[Hex, ...]:
    """The hexes whose centers it covers, and those along its middle, so that a thin one has no gap."""
    width, depth = body = BUILDS[prop.kind].body
    reach = math.hypot(width, depth) * prop.scale / 2
    if BUILDS[prop.kind].is_round and width * prop.scale < 1:
        return (layout.hex_at(*prop.at),)  # too small to reach another hex's center
    near = layout.hex_at(*prop.at).within(int((reach + 0.58) / 0.866))
    covered = {place for place in near if holds(prop, body, layout.center(place))}
    steps = int(abs(width - depth) * prop.scale / 2 / 0.1 - 0.01)
    step = plane.turned((0.1, 0) if width > depth else (0, 0.1), prop.angle)
    spine = (plane.plus(prop.at, plane.times(step, n)) for n in range(-steps, steps + 1))
    return tuple(covered | {layout.hex_at(*point) for point in spine})


def terrain_with_props(map: Map) -> Terrain:
    """The terrain that movement goes by: the painted one, less bridges, plus what props block or clutter."""
    if not map.props:
        return map.terrain
    painted, bridged = map.terrain, bridged_hexes(map)
    return Terrain(
        rough=(painted.rough - bridged) | _taken(map.props, map.layout)["rough"],
        water=painted.water - bridged,
        blocked=(painted.blocked - bridged) | solid_hexes(map),
        drop=painted.drop - bridged,
    )


def solid_hexes(map: Map) -> HexSet:
    return _taken(map.props, map.layout)["solid"]


def bridged_hexes(map: Map) -> HexSet:
    return _taken(map.props, map.layout)["bridge"]


def sight_edges(map: Map) -> tuple[Edge, ...]:
    """The outlines of the props that stop sight and shots."""
    return _edges(map.props)


def sight_segments(map: Map) -> Iterator[tuple[float, float, float, float]]:
    """Everything that stops sight: walls, shut doors and tall props."""
    yield from opaque_segments(map.walls)
    yield from ((*start, *end) for start, end in sight_edges(map))


@by_identity
def _taken(props: tuple[Prop, ...], layout: Layout) -> dict[Effect, HexSet]:
    taken: dict[Effect, list[Hex]] = {effect: [] for effect in get_args(Effect)}
    for prop in props:
        if (effect := BUILDS[prop.kind].effect) != "none" and not prop.hidden and _is_near(prop):
            taken[effect] += footprint(prop, layout)
    taken["solid"] += taken["tall"]
    return {effect: HexSet(hexes) for effect, hexes in taken.items()}


@by_identity
def _edges(props: tuple[Prop, ...]) -> tuple[Edge, ...]:
    rings = (outline(prop) for prop in props if BUILDS[prop.kind].effect == "tall" and not prop.hidden)
    return tuple((ring[n - 1], ring[n]) for ring in rings for n in range(len(ring)))


def _is_near(prop: Prop) -> bool:
    """A file may put a prop far off any map, where a HexSet has no room for it."""
    return all(-20 < yards < MAX_YARDS + 20 for yards in prop.at)
