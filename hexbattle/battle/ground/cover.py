"""Cover: the penalty to hit someone behind a bush or a table."""

import math

from hexbattle.battle.ground.props import outline
from hexbattle.battle.map import Map, Prop
from hexbattle.battle.prop_kinds import BUILDS
from hexbattle.hexes import Hex, Point, plane
from hexbattle.memo import by_identity, by_map

LEAN = 1  # yards: an attacker this close to a prop strikes or shoots over it


@by_map
def cover_penalty(map: Map, attacker: Hex, target: Hex) -> int:
    """The best cover between two hexes, as 0 or less. Several covers do not add up."""
    if attacker == target:
        return 0
    start, end = map.layout.center(attacker), map.layout.center(target)
    length = math.dist(start, end)
    (x, y), (dx, dy) = start, plane.times(plane.minus(end, start), 1 / length)
    near = (
        prop
        for (px, py), radius, prop in _covers(map.props)
        if abs((px - x) * dy - (py - y) * dx) <= radius
        and -radius <= (px - x) * dx + (py - y) * dy <= length + radius
    )
    return min((BUILDS[prop.kind].cover for prop in near if _shields(prop, start, end)), default=0)


@by_identity
def _covers(props: tuple[Prop, ...]) -> list[tuple[Point, float, Prop]]:
    """The props that give cover, each with a circle that holds it."""
    giving = (prop for prop in props if BUILDS[prop.kind].cover and not prop.hidden)
    return [(prop.at, math.hypot(*BUILDS[prop.kind].body) * prop.scale / 2, prop) for prop in giving]


def _shields(prop: Prop, attacker: Point, target: Point) -> bool:
    import shapely

    shape = shapely.Polygon(outline(prop))
    if not shape.intersects(shapely.LineString([attacker, target])):
        return False
    to_attacker, to_target = (round(shape.distance(shapely.Point(end)), 3) for end in (attacker, target))
    return to_attacker > LEAN or 0 < to_attacker >= to_target
