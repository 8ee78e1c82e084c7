"""Cover: the penalty to hit someone behind a bush or a table."""

import math

from hexbattle.battle import plane
from hexbattle.battle.map import Map, Prop
from hexbattle.battle.prop_kinds import BUILDS
from hexbattle.battle.props import outline
from hexbattle.hexes import Hex, Point

LEAN = 1  # yards: an attacker this close to a prop strikes or shoots over it


def cover_penalty(map: Map, attacker: Hex, target: Hex) -> int:
    """The best cover between two hexes, as 0 or less. Several covers do not add up."""
    start, end = map.layout.center(attacker), map.layout.center(target)
    giving = (prop for prop in map.props if BUILDS[prop.kind].cover and not prop.hidden)
    return min((BUILDS[prop.kind].cover for prop in giving if _shields(prop, start, end)), default=0)


def _shields(prop: Prop, attacker: Point, target: Point) -> bool:
    radius = math.hypot(*BUILDS[prop.kind].body) * prop.scale / 2
    if attacker == target or math.dist(prop.at, plane.nearest_on(attacker, target, prop.at)) > radius:
        return False
    import shapely

    shape = shapely.Polygon(outline(prop))
    if not shape.intersects(shapely.LineString([attacker, target])):
        return False
    to_attacker, to_target = (round(shape.distance(shapely.Point(end)), 3) for end in (attacker, target))
    return to_attacker > LEAN or 0 < to_attacker >= to_target
