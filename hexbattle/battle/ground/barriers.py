"""Whether walls, doors, terrain and props stop a step, a blow or a shot.

numpy is loaded only for a map that has walls or tall props.
"""

from typing import TYPE_CHECKING

from hexbattle.battle.ground.doors import by_walls, fixed_walls
from hexbattle.battle.ground.joints import Ends, door_and_joint_segments, solid_segments, window_segments
from hexbattle.battle.ground.props import Edge, bridged_hexes, sight_edges, solid_hexes, terrain_with_props
from hexbattle.battle.map import Map, Wall
from hexbattle.hexes import DIRECTIONS, Hex, HexSet, Layout, Point
from hexbattle.hexes.layout import ROW
from hexbattle.memo import by_identity, by_map, remembered

if TYPE_CHECKING:
    from hexbattle.battle.ground.crossings import Floats

# Every center counts as this far off, so that none lies on a snapped wall.
SHIFT = (0.001, 0.0007)
_NO_STEPS = (HexSet(),) * 3


def shifted_center(layout: Layout, place: Hex) -> Point:
    x, y = layout.center(place)
    return x + SHIFT[0], y + SHIFT[1]


@by_map
def impassable(map: Map) -> HexSet:
    """The hexes that no way leads through."""
    terrain = terrain_with_props(map)
    return terrain.blocked | terrain.drop if terrain.drop else terrain.blocked


@by_map
def without_drops(map: Map) -> Map:
    """The map as it is to one who flies, or is flung."""
    return map.but(terrain=map.terrain.but(drop=HexSet())) if map.terrain.drop else map


@by_map
def slow(map: Map) -> HexSet:
    """The hexes that cost one more to enter."""
    terrain = terrain_with_props(map)
    return terrain.rough | terrain.water


@by_map
def is_drop(map: Map, place: Hex) -> bool:
    return place in map.terrain.drop and place not in bridged_hexes(map)


def is_impassable(map: Map, place: Hex) -> bool:
    if is_drop(map, place):
        return True
    return place in solid_hexes(map) or (place in map.terrain.blocked and place not in bridged_hexes(map))


@by_map
def walled_steps(map: Map) -> tuple[HexSet, ...]:
    """For facings 0, 1 and 2, the hexes whose step that way meets a wall, window or shut door."""
    span = int(max(map.width, map.height) / ROW) + 2
    return _walled_steps(map.walls, map.layout, span) if map.walls else _NO_STEPS


@by_map
def is_step_blocked(map: Map, start: Hex, end: Hex) -> bool:
    """For two neighbors. The map's edge blocks too."""
    if not map.has(end) or is_impassable(map, end):
        return True
    facing = DIRECTIONS.index((end.q - start.q, end.r - start.r))
    return (start if facing < 3 else end) in walled_steps(map)[facing % 3]


@by_map
def is_line_blocked(map: Map, start: Hex, end: Hex, melee: bool = False) -> bool:
    """Whether a shot between two hexes is stopped. A window stops only a melee blow."""
    edges = sight_edges(map)
    if start == end or not (map.walls or edges):
        return False
    from hexbattle.battle.ground.crossings import meeting

    line = shifted_center(map.layout, start), shifted_center(map.layout, end)
    walls = _step_segments(map.walls) if melee else sight_array(map.walls)
    return meeting(walls, *line) or meeting(edge_array(edges), *line)


@by_walls
def sight_array(walls: tuple[Wall, ...]) -> "Floats":
    """The walls' `opaque_segments`, a row for each."""
    import numpy as np

    return np.concatenate(
        [_array(solid_segments(fixed_walls(walls))), _array(door_and_joint_segments(walls))]
    )


@by_walls
def _step_segments(walls: tuple[Wall, ...]) -> "Floats":
    import numpy as np

    return np.concatenate([_array(window_segments(walls)), sight_array(walls)])


@remembered(kept=8, answers=2)
def _walled_steps(walls: tuple[Wall, ...], layout: Layout, span: int) -> tuple[HexSet, ...]:
    from hexbattle.battle.ground.crossings import as_segments, cut_steps

    openings = as_segments(window_segments(walls) + door_and_joint_segments(walls))
    by_solid = _cut_by_solid(solid_segments(fixed_walls(walls)), layout, span)
    return tuple(map(HexSet.union, zip(by_solid, cut_steps(openings, layout, SHIFT, span), strict=True)))


@remembered(kept=8, answers=2)
def _cut_by_solid(solid: list[Ends], layout: Layout, span: int) -> tuple[HexSet, ...]:
    from hexbattle.battle.ground.crossings import cut_steps

    return cut_steps(_array(solid), layout, SHIFT, span)


@by_walls
def _array(segments: list[Ends]) -> "Floats":
    from hexbattle.battle.ground.crossings import as_segments

    return as_segments(segments)


@by_identity
def edge_array(edges: tuple[Edge, ...]) -> "Floats":
    """A map's `sight_edges`, a row for each."""
    from hexbattle.battle.ground.crossings import as_segments

    return as_segments([start + end for start, end in edges])
