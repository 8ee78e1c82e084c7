"""Walls as the rules meet them: ends that all but touch another wall are joined to it.

Maps that were drawn by hand, or in another program, are full of gaps too fine to see.
"""

from hexbattle.battle.ground.doors import Walls, by_walls, doors_among, fixed_walls, plan_of
from hexbattle.battle.map import Wall

GAP = 0.1  # yards
_ROUNDING = 1e-9

Ends = tuple[float, float, float, float]


def opaque_segments(walls: Walls) -> list[Ends]:
    """What stops sight, shots and steps."""
    return solid_segments(fixed_walls(walls)) + door_and_joint_segments(walls)


@by_walls
def solid_segments(fixed: Walls) -> list[Ends]:
    """The part of `opaque_segments` that no door changes."""
    return [wall.start + wall.end for wall in fixed if wall.kind == "wall"]


@by_walls
def door_and_joint_segments(walls: Walls) -> list[Ends]:
    """The rest of `opaque_segments`."""
    joints = (ends for one, other, ends in _joints(walls) if one.blocks_sight and other.blocks_sight)
    return [*(door.start + door.end for door in doors_among(walls) if door.blocks_sight), *joints]


@by_walls
def window_segments(walls: Walls) -> list[Ends]:
    """What stops steps and blows, but is seen and shot through."""
    joints = (
        ends
        for one, other, ends in _joints(walls)
        if one.blocks_steps and other.blocks_steps and "window" in (one.kind, other.kind)
    )
    return [*_panes(fixed_walls(walls)), *joints]


@by_walls
def _panes(fixed: Walls) -> list[Ends]:
    return [wall.start + wall.end for wall in fixed if wall.kind == "window"]


def _joints(walls: Walls) -> list[tuple[Wall, Wall, Ends]]:
    gaps = _gaps(plan_of(walls)) if len(walls) > 1 else []
    return [(walls[one], walls[other], ends) for one, other, ends in gaps]


@by_walls
def _gaps(plan: Walls) -> list[tuple[int, int, Ends]]:
    """The places of two walls, and the gap between them."""
    import numpy as np

    from hexbattle.battle.ground.crossings import as_segments, within_bounds

    lines = as_segments([wall.start + wall.end for wall in plan]).reshape(-1, 2, 2)
    ends = lines.reshape(-1, 2)
    end, other = within_bounds(ends, lines, GAP + _ROUNDING)

    # A curve is a run of short walls, each near the next few. Only the run's two ends can be loose from it.
    is_first = np.concatenate([[True], (lines[1:, 0] != lines[:-1, 1]).any(axis=1)])
    run, is_loose = np.cumsum(is_first), np.column_stack([is_first, np.roll(is_first, -1)]).ravel()
    may_gape = is_loose[end] | (run[end // 2] != run[other])
    end, other = end[may_gape], other[may_gape]

    start, along = lines[other, 0], lines[other, 1] - lines[other, 0]
    share = ((ends[end] - start) * along).sum(axis=1) / (along * along).sum(axis=1).clip(_ROUNDING**2)
    nearest = start + along * share.clip(0, 1)[:, None]
    width = np.hypot(*(nearest - ends[end]).T)
    is_gap = (width > _ROUNDING) & (width <= GAP + _ROUNDING)
    bridges = map(tuple, np.hstack([ends[end], nearest])[is_gap].tolist())
    return list(zip((end[is_gap] // 2).tolist(), other[is_gap].tolist(), bridges, strict=True))
