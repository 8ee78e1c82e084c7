"""Whom a figure is after, and where it must stand to strike."""

from collections.abc import Collection

from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.engagement import foes_by_distance
from hexbattle.battle.fight.maneuvers import why_not_move
from hexbattle.battle.figure import Figure
from hexbattle.battle.ground.barriers import is_line_blocked
from hexbattle.battle.moving import movement
from hexbattle.battle.players.knowledge import known_figures
from hexbattle.hexes import Hex


def watched_foe(battle: Battle, figure: Figure) -> Figure | None:
    """The one it has aimed at, evaluated or feinted; or else the last that it attacked."""
    foes = {foe.id: foe for foe in foes_by_distance(battle, figure)}
    wanted = (kept.target for kept in (figure.aim, figure.evaluate, figure.feint, figure.habit) if kept)
    return next((foes[key] for key in wanted if key in foes), None)


def striking_hex(battle: Battle, figure: Figure, foe: Figure, distances: Collection[int]) -> Hex | None:
    """The free hex at one of these distances from the foe that costs least of this turn's Move."""
    if not battle.is_turn_of(figure) or figure.has_acted or why_not_move(battle, figure):
        return None
    search = movement.reach(battle, figure)
    taken = {other.hex for other in known_figures(battle, figure)}
    places = (
        place
        for place in search.hexes()
        if place.distance(foe.hex) in distances
        and place not in taken
        and not is_line_blocked(battle.map, place, foe.hex, melee=True)
    )
    return min(places, key=lambda place: (search.way_to(place)[-1].cost, place), default=None)
