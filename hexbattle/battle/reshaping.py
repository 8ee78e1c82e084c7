"""Changing a map's size, its hexes and its scale, and lining up its picture."""

import math
from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import TypeVar

from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.placing import given_room
from hexbattle.battle.figure import Figure
from hexbattle.battle.fitting import fits
from hexbattle.battle.fog import Fog, Memory
from hexbattle.battle.ground.barriers import SHIFT, is_drop
from hexbattle.battle.ground.things import FIELDS, moved_by
from hexbattle.battle.map import MAX_YARDS, Background, Map, Orientation, Terrain
from hexbattle.hexes import FLAT, POINTY, Hex, HexSet, Point, plane
from hexbattle.hexes.hexset import LIMIT
from hexbattle.messages import Msg, Problem, Term
from hexbattle.model import Picture, whole
from hexbattle.rules.light import MAX_RADIUS

Painted = TypeVar("Painted", Map, Memory)

PIXELS_A_YARD = 60  # the guess for a new picture: a hundred pixels to a five-foot square


def resized(battle: Battle, width: float, height: float, anchor: Point = (0, 0)) -> Battle:
    """`anchor` is the share of the change that goes left and up. What falls off the edge is kept unseen."""
    map = battle.map
    wanted = (width - map.width) * anchor[0], (height - map.height) * anchor[1]
    # Everything moves by whole hexes, so no wall, figure or distance changes against another.
    if map.hexes == "flat":
        columns = 2 * round(wanted[0] / map.layout.center(Hex(2, 0))[0])
        step = Hex(columns, round(wanted[1]) - columns // 2)
    else:
        rows = 2 * round(wanted[1] / map.layout.center(Hex(0, 2))[1])
        step = Hex(round(wanted[0]) - rows // 2, rows)
    offset = map.layout.center(step)
    shift = partial(plane.plus, offset)
    moved = _map_moved(_sized(map, width, height), shift)
    sight = battle.sight.shifted(*offset).but(memory=_memory_moved(battle.sight.memory, shift))
    result = _hexes_moved(
        battle.but(map=moved, sight=sight),
        lambda place: Hex(place.q + step.q, place.r + step.r),
        lambda hexes: HexSet.of_runs(
            (r + step.r, max(first + step.q, 1 - LIMIT), min(last + step.q, LIMIT - 1))
            for r, first, last in hexes.runs()
            if abs(r + step.r) < LIMIT
        ),
    )
    pairs = zip(battle.figures, result.figures, strict=True)
    if outside := tuple(Term(new.name) for old, new in pairs if _is_cut_off(old, map, new, result.map)):
        raise Problem(Msg("Off the map at this size: {names}. Move them first.", names=outside[:5]))
    return result


def _is_cut_off(old: Figure, old_map: Map, new: Figure, new_map: Map) -> bool:
    """A part of a big figure that the GM had put over the edge already is no reason to refuse."""
    parts = zip(old.hexes, new.hexes, strict=True)
    return not new_map.has(new.hex) or any(old_map.has(was) and not new_map.has(now) for was, now in parts)


def regridded(battle: Battle, hexes: Orientation) -> Battle:
    """On pointy or flat hexes. Figures and paint go to the hexes nearest to where they were."""
    return battle if hexes == battle.map.hexes else _resampled(battle, battle.map.but(hexes=hexes), 1)


def rescaled(battle: Battle, yards_per_square: float) -> Battle:
    """A map that was drawn in squares, with another size of square."""
    map = battle.map
    factor = yards_per_square / (map.yards_per_square or yards_per_square)
    if math.isclose(factor, 1):
        return battle
    scaled = _map_moved(
        _sized(map, map.width * factor, map.height * factor), lambda p: plane.times(p, factor)
    )
    if picture := scaled.background:
        scaled = scaled.but(background=stretched(picture, factor))
    # Lamps that came with the picture keep their reach upon it. A dropped torch stays a torch.
    lights = (
        light if light.portable else light.but(radius=min(MAX_RADIUS, light.radius * factor))
        for light in scaled.lights
    )
    scaled = scaled.but(lights=tuple(lights))
    unexplored = battle.but(sight=Fog(show_numbers=battle.sight.show_numbers))
    return _resampled(unexplored, scaled.but(yards_per_square=yards_per_square), factor)


def with_picture(battle: Battle, picture: Picture, pixels: tuple[int, int]) -> Battle:
    """With this picture under the grid, at a first guess of its scale."""
    map = battle.map
    if is_bare(map):
        longest = min(max(max(pixels) / PIXELS_A_YARD, 20), 100)
        scale = longest / max(pixels)
    else:
        scale = min(map.width / pixels[0], map.height / pixels[1])
    width, height = pixels[0] * scale, pixels[1] * scale
    background = Background(picture=picture, at=(width / 2, height / 2), width=width, height=height)
    if not map.walls:
        battle = battle.but(map=map.but(wall_style="thin"))
    return fitted(battle, background)


def scaled_picture(battle: Battle, first: Point, second: Point, yards: float) -> Battle:
    """With the picture scaled so that two of its points lie so many yards apart."""
    return fitted(battle, _pinned(battle, first, second, yards, 0, first))


def aligned_picture(battle: Battle, first: Point, second: Point, hexes_apart: int) -> Battle:
    """With the picture's printed hexes on the grid's, given two of their centers in one straight row."""
    # A row of pointy hexes runs at a multiple of 60 degrees, and a row of flat ones halfway between.
    heading = plane.heading(first, second)
    twelfths = round(heading / 30)
    layout = FLAT if twelfths % 2 else POINTY
    center = layout.center(layout.hex_at(*first))
    background = _pinned(battle, first, second, hexes_apart, twelfths * 30 - heading, center)
    return fitted(regridded(battle, "flat" if layout.is_flat else "pointy"), background)


def fitted(battle: Battle, background: Background) -> Battle:
    """With this picture, and a map that holds it. It moves by whole hexes only, so it stays lined up."""
    map = battle.map
    (left, top), (right, bottom) = _extent(background)
    _sized(map, right - left, bottom - top)  # refuses a picture that no map can hold
    if is_bare(map):
        shift = map.layout.center(map.layout.hex_at(-left, -top))
        background = moved_by(background, lambda at: plane.plus(at, shift))
        stood_on = (place for figure in battle.figures for place in figure.hexes)
        held = [plane.plus(map.layout.center(place), (0.5, 0.5)) for place in stood_on]
    else:
        width, height = map.width + max(0, round(-left)), map.height + max(0, round(-top))
        battle = resized(battle.but(map=map.but(background=background)), width, height, anchor=(1, 1))
        map, background, held = battle.map, battle.map.background or background, [(width, height)]
    sides = zip(_extent(background)[1], *held, strict=True)
    width, height = (min(MAX_YARDS, max(1, math.ceil(round(max(side), 4) * 100) / 100)) for side in sides)
    return battle.but(map=_sized(map, width, height).but(background=background))


def _extent(background: Background) -> tuple[Point, Point]:
    corners = plane.corners(background.at, (background.width, background.height), background.angle)
    xs, ys = zip(*corners, strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))


def is_bare(map: Map) -> bool:
    """Whether nothing is built, painted or written on it."""
    terrain = map.terrain
    things = map.walls, map.floors, map.props, map.lights, map.labels, map.notes, map.drawings, map.looks
    return not any((*things, terrain.rough, terrain.water, terrain.blocked, terrain.drop))


def _pinned(battle: Battle, first: Point, second: Point, yards: float, turn: float, to: Point) -> Background:
    """The picture scaled and turned about `first`, which lands on `to`."""
    background = battle.map.background
    assert background is not None
    if math.dist(first, second) < 1e-3:
        raise Problem(Msg("Click two different points."))
    factor = yards / math.dist(first, second)
    at = plane.plus(to, plane.turned(plane.times(plane.minus(background.at, first), factor), turn))
    return stretched(background, factor).but(at=at, angle=whole(round((background.angle + turn) % 360, 4)))


def stretched(background: Background, factor: float) -> Background:
    return background.but(width=background.width * factor, height=background.height * factor)


def _sized(map: Map, width: float, height: float) -> Map:
    width, height = whole(round(width, 6)), whole(round(height, 6))
    if not (1 <= width <= MAX_YARDS and 1 <= height <= MAX_YARDS):
        raise wrong_size(width, height)
    return map.but(width=width, height=height)


def wrong_size(width: float, height: float) -> Problem:
    return Problem(
        Msg(
            "The map would be {width} x {height} yards; each side must be from 1 to {limit}.",
            width=whole(round(width, 1)),
            height=whole(round(height, 1)),
            limit=MAX_YARDS,
        )
    )


def _map_moved(map: Map, move: Callable[[Point], Point]) -> Map:
    """With everything that is placed in yards moved."""
    changes = {field: tuple(moved_by(thing, move) for thing in getattr(map, field)) for field in FIELDS}
    return map.but(**changes, background=map.background and moved_by(map.background, move))


def _memory_moved(memory: Memory, move: Callable[[Point], Point]) -> Memory:
    lists = {name: things for name, things in memory if isinstance(things, tuple)}
    return memory.but(**{name: tuple(moved_by(t, move) for t in things) for name, things in lists.items()})


def _paint_moved(ground: Painted, move_all: Callable[[HexSet], HexSet]) -> Painted:
    terrain, looks = ground.terrain, ground.looks
    changes = {
        "terrain": terrain and Terrain(**{going: move_all(hexes) for going, hexes in terrain}),
        "looks": looks and {look: move_all(hexes) for look, hexes in looks.items()},
    }
    return ground.but(**changes)


def _hexes_moved(battle: Battle, move: Callable[[Hex], Hex], move_all: Callable[[HexSet], HexSet]) -> Battle:
    """With everything that is placed in hexes moved."""
    return battle.but(
        map=_paint_moved(battle.map, move_all),
        sight=battle.sight.but(memory=_paint_moved(battle.sight.memory, move_all)),
        figures=tuple(_figure_moved(figure, move) for figure in battle.figures),
        dropped=tuple(dropped.but(hex=move(dropped.hex)) for dropped in battle.dropped),
    )


def _figure_moved(figure: Figure, move: Callable[[Hex], Hex]) -> Figure:
    """With the hexes that it remembers, and those of its spells."""

    def moved(at: tuple[int, int] | None) -> tuple[int, int] | None:
        return at and (*move(Hex(*at)),)

    casting, seen = figure.casting, figure.last_seen
    return figure.but(
        hex=move(figure.hex),
        began_at=figure.began_at and move(figure.began_at),
        last_seen=seen and seen.but(hex=move(seen.hex)),
        casting=casting and casting.but(at=moved(casting.at)),
        spells_on=tuple(on.but(at=moved(on.at)) for on in figure.spells_on),
    )


def _resampled(battle: Battle, map: Map, factor: float) -> Battle:
    """The battle on a map that has other hexes, or is `factor` times as large."""
    old, new = battle.map.layout, map.layout
    landed: dict[Hex, Hex] = {}
    taken: set[Hex] = set()

    def is_free(place: Hex) -> bool:
        return map.has(place) and place not in taken

    def is_as_deep(was: Hex, now: Hex) -> bool:
        """Nobody is put over the brink, or lifted out of a drop."""
        return is_drop(battle.map, was) == is_drop(brinks, now)

    def move(place: Hex) -> Hex:
        if place not in landed:
            nearest = new.hex_at(*plane.times(old.center(place), factor))
            near_by, free = (filter(is_free, nearest.within(yards)) for yards in (2, 30))
            landed[place] = next(chain(filter(partial(is_as_deep, place), near_by), free), Hex(0, 0))
            taken.add(landed[place])
        return landed[place]

    def source(place: Hex) -> Hex:
        # The shift settles a center on a border the same way everywhere.
        return old.hex_at(*plane.plus(plane.times(new.center(place), 1 / factor), SHIFT))

    def move_all(hexes: HexSet) -> HexSet:
        spread = math.ceil(factor * 0.7)
        centers = (new.hex_at(*plane.times(old.center(place), factor)) for place in hexes)
        near = {place for center in centers for place in center.within(spread)}
        return HexSet(place for place in near if source(place) in hexes and map.has(place))

    brinks = map.but(terrain=Terrain(drop=move_all(map.terrain.drop)))
    for figure in battle.figures:  # they choose first
        move(figure.hex)
    after = _with_room_kept(battle, _hexes_moved(battle.but(map=map), move, move_all))
    return _with_holds_kept(battle, after)


def _with_room_kept(before: Battle, after: Battle) -> Battle:
    """Big figures that no longer fit where they stand go to the nearest place where they do."""
    had_room = {f.id for f in before.figures if f.character.footprint > 1 and fits(before, f, f.hex)}
    cramped = [f for f in after.figures if f.id in had_room and not fits(after, f, f.hex)]
    others = after.but(figures=tuple(figure for figure in after.figures if figure not in cramped))
    return after.with_figures(*given_room(others, cramped))


def _with_holds_kept(before: Battle, after: Battle) -> Battle:
    """A big figure keeps its shape, so those in a hold with it go to the same part of it."""
    parts: dict[Hex, Hex] = {}
    for big in before.figures:
        if big.is_in_hold and big.character.footprint > 1:
            parts.update(zip(big.hexes, after.figure(big.id).hexes, strict=True))
    small = (f for f in before.figures if f.is_in_hold and f.character.footprint == 1 and f.hex in parts)
    moved = (after.figure(figure.id).but(hex=parts[figure.hex]) for figure in small)
    return after.with_figures(*(figure for figure in moved if after.map.has(figure.hex)))
