"""Whether a figure has room where it stands, or where it would be put."""

from collections.abc import Sequence
from itertools import combinations

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.battle.ground.barriers import is_impassable, is_step_blocked, without_drops
from hexbattle.battle.map import Map
from hexbattle.battle.occupancy import occupancy
from hexbattle.battle.sight.knowledge import known_figures
from hexbattle.hexes import Hex
from hexbattle.hexes.footprints import radius_of
from hexbattle.rules.falling import flies


def fits(battle: Battle, figure: Figure, place: Hex) -> bool:
    """Whether the figure, facing as it does, may have its head or center at `place`.

    A single hex and a line's head may share a foe's hex, which is close combat. No other hex may.
    The step that leads there is not looked at: ask `barriers.is_step_blocked`.
    """
    there = figure.but(hex=place)
    return has_room(ground_for(battle, figure), there.hexes) and not _covers_a_foe(battle, there)


def ground_for(battle: Battle, figure: Figure) -> Map:
    """The map as it bars this figure: a drop is no barrier to one who flies."""
    return without_drops(battle.map) if flies(figure) else battle.map


def has_room(map: Map, hexes: Sequence[Hex]) -> bool:
    """Whether all the hexes are on the map and open, with no wall, window or shut door between any two."""
    if not all(map.has(place) and not is_impassable(map, place) for place in hexes):
        return False
    neighbors = (pair for pair in combinations(hexes, 2) if pair[0].distance(pair[1]) == 1)
    return not any(is_step_blocked(map, *pair) for pair in neighbors)


def bars_the_way(other: Figure, figure: Figure) -> bool:
    """Whether `other` is a standing foe, whose hexes the figure cannot cross."""
    return other.is_foe_of(figure) and other.posture == "standing" and other.is_up


def _covers_a_foe(battle: Battle, figure: Figure) -> bool:
    body = figure.hexes if radius_of(figure.character.footprint) else figure.hexes[1:]
    if not body:
        return False
    # Those in a hold with it go wherever it goes.
    partners, known = figure.partner_ids, occupancy(known_figures(battle, figure))
    others = (other for place in body for other in known.at(place) if other.id not in partners)
    return any(bars_the_way(other, figure) for other in others)
