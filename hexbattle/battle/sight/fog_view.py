"""Who and what is in the players' sight. Without fog nothing heavy is loaded."""

from itertools import compress
from typing import TYPE_CHECKING

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import PARTY
from hexbattle.battle.sight.eyes import Eye
from hexbattle.battle.sight.fog_picture import FogPicture
from hexbattle.hexes import Hex
from hexbattle.memo import by_identity

if TYPE_CHECKING:
    from hexbattle.battle.sight.vision import Vision


@by_identity
def party_vision(battle: Battle, passed: tuple[Eye, ...] = ()) -> "Vision | None":
    """None when there is no fog, and all is in sight."""
    if not battle.map.fog:
        return None
    from hexbattle.battle.sight.vision import vision

    return vision(battle, passed)


def in_sight(battle: Battle, places: list[Hex]) -> list[bool]:
    vision = party_vision(battle)
    return vision.sees_hexes(battle.map, places) if vision else [True] * len(places)


@by_identity
def seen_ids(battle: Battle) -> frozenset[str]:
    """The figures that the players see: their own anywhere, the others in sight, the hidden never."""
    figures = [figure for figure in battle.figures if figure.is_present and not figure.hidden]
    if not battle.map.fog:
        return frozenset(figure.id for figure in figures)
    places = [place for figure in figures if figure.side != PARTY for place in figure.hexes]
    seen = set(compress(places, in_sight(battle, places)))
    return frozenset(f.id for f in figures if f.side == PARTY or not seen.isdisjoint(f.hexes))


def unmet_ids(battle: Battle) -> frozenset[str]:
    """The figures that the players cannot have come across: the hidden, and those on unexplored ground."""
    seen, explored, layout = seen_ids(battle), battle.sight.explored, battle.map.layout
    return frozenset(
        figure.id
        for figure in battle.figures
        if figure.is_present
        and figure.id not in seen
        and (figure.hidden or not any(explored.has(*layout.center(place)) for place in figure.hexes))
    )


def gm_fog(battle: Battle) -> FogPicture | None:
    vision = party_vision(battle)
    return vision.picture(battle.sight.explored, faint=True) if vision else None
