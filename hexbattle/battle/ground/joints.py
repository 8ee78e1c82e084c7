"""Walls as the rules meet them: ends that all but touch another wall are joined to it.

Maps that were drawn by hand, or in another program, are full of gaps too fine to see.
"""

from functools import lru_cache

from hexbattle.battle.map import Wall
from hexbattle.memo import by_identity

GAP = 0.1  # yards
_ROUNDING = 1e-9

Ends = tuple[float, float, float, float]


@by_identity
def opaque_segments(walls: tuple[Wall, ...]) -> list[Ends]:
    """What stops sight, shots and steps."""
    joints = (ends for one, other, ends in _joints(walls) if one.blocks_sight and other.blocks_sight)
    return [*(wall.start + wall.end for wall in walls if wall.blocks_sight), *joints]


def window_segments(walls: tuple[Wall, ...]) -> list[Ends]:
    """What stops steps and blows, but is seen and shot through."""
    joints = (
        ends
        for one, other, ends in _joints(walls)
        if one.blocks_steps and other.blocks_steps and "window" in (one.kind, other.kind)
    )
    return [*(wall.start + wall.end for wall in walls if wall.kind == "window"), *joints]


@by_identity
def _joints(walls: tuple[Wall, ...]) -> list[tuple[Wall, Wall, Ends]]:
    if len(walls) < 2:
        return []
    gaps = _gaps(tuple([wall.start + wall.end for wall in walls]))
    return [(walls[one], walls[other], ends) for one, other, ends in gaps]


@lru_cache(maxsize=2)
def _gaps(segments: tuple[Ends, ...]) -> list[tuple[int, int, Ends]]:
    """The places of two walls, and the gap between them. It is kept, since opening a door moves no end."""
    import numpy as np
    import shapely

    lines = np.array(segments, dtype=float).reshape(-1, 2, 2)
    ends = lines.reshape(-1, 2)
    boxes = shapely.box(*(ends - GAP - _ROUNDING).T, *(ends + GAP + _ROUNDING).T)
    end, other = shapely.STRtree(np.asarray(shapely.linestrings(lines))).query(boxes)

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
