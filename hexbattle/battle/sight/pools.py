"""The ground that each light reaches. This loads numpy, so it is imported only for a dark map."""

from functools import cached_property, lru_cache
from itertools import compress

import numpy as np

from hexbattle.battle.area import Area
from hexbattle.battle.ground.barriers import SHIFT, edge_array, sight_array
from hexbattle.battle.ground.props import Edge, sight_edges
from hexbattle.battle.map import Map, Wall
from hexbattle.battle.sight.fog_picture import RIM
from hexbattle.battle.sight.light_picture import Glow, Source
from hexbattle.battle.sight.sweep import Floats, Occluders
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex, HexSet, Layout, plane
from hexbattle.hexes.layout import ROW
from hexbattle.memo import by_identities
from hexbattle.rules.light import DIM, DIM_RADII

KEPT_POOLS = 4096
ROUNDING = 1e-3  # yards: a lamp that was put in a hex's center is saved a little off it
SHY = 0.02  # yards that a glow stops short of a wall, so that no rounding carries it through


@frozen(eq=False)
class Pool:
    """What one source lights."""

    glow: Glow
    bright: HexSet  # with no penalty
    reached: HexSet  # bright or dim

    @cached_property
    def reached_cells(self) -> Area:
        return Area.inside(self.glow.outline) & Area.disc(self.glow.source.at, self.glow.source.reach)

    @cached_property
    def bright_cells(self) -> Area:
        return self.reached_cells & Area.disc(self.glow.source.at, self.glow.source.radius + RIM)


class Lighting:
    """What several sources light together. Those that stand still are summed once, as `base`."""

    def __init__(
        self, darkness: int, ground: Area, added: tuple[Pool, ...], base: "Lighting | None" = None
    ) -> None:
        # Light that slips round the end of a wall, in the margin beyond the map, must show nothing.
        self.ground = ground
        self.darkness, self.dim = darkness, max(darkness, DIM)  # the penalties away from and near a light
        self.pools: tuple[Pool, ...] = (*base.pools, *added) if base else added
        self._parts: tuple[Lighting | Pool, ...] = (base, *added) if base else added
        self.bright: HexSet = HexSet.union(part.bright for part in self._parts)
        self.reached: HexSet = HexSet.union(part.reached for part in self._parts)

    def penalty(self, place: Hex) -> int:
        if place not in self.reached:
            return self.darkness
        return 0 if place in self.bright else self.dim

    @cached_property
    def reached_cells(self) -> Area:
        return Area.union(part.reached_cells for part in self._parts) & self.ground

    @cached_property
    def bright_cells(self) -> Area:
        return Area.union(part.bright_cells for part in self._parts) & self.ground

    def glows_on(self, seen: Area) -> tuple[Glow, ...]:
        """Those of which some part falls on this ground."""
        seen &= self.ground
        return tuple(pool.glow for pool in self.pools if pool.reached_cells.meets(seen))


def lighting_of(map: Map, standing: tuple[Source, ...], carried: tuple[Source, ...]) -> Lighting:
    shadows = _shadows(map.walls, sight_edges(map), map.layout)
    return _with_carried(shadows, _of_standing(shadows, standing).on(map), carried)


class _Shadows:
    """What stops light on a map."""

    def __init__(self, walls: tuple[Wall, ...], edges: tuple[Edge, ...], layout: Layout) -> None:
        solid = sight_array(walls)
        self._segments = np.concatenate([solid, edge_array(edges)])
        self._is_wall = np.arange(len(self._segments)) < len(solid)
        xs, ys = self._segments[:, 0::2], self._segments[:, 1::2]
        self._extents = xs.min(axis=1), ys.min(axis=1), xs.max(axis=1), ys.max(axis=1)
        self._layout = layout
        self.pool = lru_cache(maxsize=KEPT_POOLS)(self._new_pool)

    def _new_pool(self, source: Source) -> Pool:
        (x, y), reach, (left, top, right, bottom) = source.at, source.reach, self._extents
        near = np.flatnonzero(
            (left < x + reach) & (right > x - reach) & (top < y + reach) & (bottom > y - reach)
        )
        x1, y1, x2, y2 = self._segments[near].T
        # A prop's shadow starts at its far side, so that the prop itself is lit.
        is_far_side = (x1 - x) * (y2 - y) > (x2 - x) * (y1 - y)
        return _pool(source, self._layout, self._segments[near[self._is_wall[near] | is_far_side]].tobytes())


_shadows = by_identities(16)(_Shadows)


class _Standing:
    """The lighting of a map's lamps and fires, for each darkness and size that the map is given."""

    def __init__(self, shadows: _Shadows, sources: tuple[Source, ...]) -> None:
        self._shadows, self._sources = shadows, sources
        self._made: dict[tuple[float, ...], Lighting] = {}

    def on(self, map: Map) -> Lighting:
        key = map.light, map.width, map.height
        if key not in self._made:
            shining = (self._shadows.pool(source) for source in self._sources if _is_on(map, source))
            self._made[key] = Lighting(map.light, Area.box(0, 0, map.width, map.height), tuple(shining))
        return self._made[key]


_of_standing = by_identities(16)(_Standing)


def _is_on(map: Map, source: Source) -> bool:
    """What has fallen off the edge of a shrunken map is kept unseen, and so it must not shine."""
    return -RIM <= source.at[0] <= map.width + RIM and -RIM <= source.at[1] <= map.height + RIM


@lru_cache(maxsize=16)
def _with_carried(shadows: _Shadows, standing: Lighting, carried: tuple[Source, ...]) -> Lighting:
    return (
        Lighting(standing.darkness, standing.ground, tuple(map(shadows.pool, carried)), standing)
        if carried
        else standing
    )


@lru_cache(maxsize=KEPT_POOLS)
def _pool(source: Source, layout: Layout, near: bytes) -> Pool:
    """It is kept by the segments near it, so a door that opens elsewhere costs nothing."""
    (x, y), half = plane.plus(source.at, SHIFT), source.reach + RIM
    segments = np.frombuffer(near).reshape(-1, 4).tolist()
    sight = Occluders(segments, (x - half, y - half, x + half, y + half)).sight((x, y))
    places, centers = _hexes_about(source, layout)
    yards = np.hypot(*(centers - source.at).T) - ROUNDING
    is_reached = sight.sees(centers + SHIFT) & (yards <= DIM_RADII * source.radius)
    rays = sight.outline - (x, y)
    shares = (1 - SHY / np.hypot(*rays.T).clip(min=SHY))[:, None]
    outline = tuple((a, b) for a, b in (rays * shares + (x, y)).round(4).tolist())
    bright, reached = (
        HexSet(compress(places, mask.tolist()))
        for mask in (is_reached & (yards <= source.radius), is_reached)
    )
    return Pool(Glow(source, outline), bright, reached)


def _hexes_about(source: Source, layout: Layout) -> tuple[list[tuple[int, int]], Floats]:
    """All that it could reach and some more, with their centers."""
    middle, most = layout.hex_at(*source.at), int(source.reach / ROW) + 1
    steps = np.arange(-most, most + 1)
    axial = np.stack(np.meshgrid(middle.q + steps, middle.r + steps), axis=-1).reshape(-1, 2)
    return [(q, r) for q, r in axial.tolist()], axial @ np.array(layout.steps)
