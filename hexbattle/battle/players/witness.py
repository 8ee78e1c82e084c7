"""Notes what the players saw of a change: the ground they explored, and their side of each event."""

from dataclasses import replace

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.players.public_events import as_seen
from hexbattle.battle.players.public_map import open_doors
from hexbattle.battle.sight.eyes import is_watching
from hexbattle.battle.sight.fog_view import party_vision, seen_ids
from hexbattle.hexes import Hex


def witnessed(before: Battle, change: Change) -> Change:
    battle = _explored(before, change)
    if not change.events:
        return replace(change, battle=battle)
    seen = seen_ids(before) | seen_ids(battle)
    events = tuple(event.but(seen=as_seen(event, battle, seen)) for event in change.events)
    return replace(change, battle=battle, events=events)


def _explored(before: Battle, change: Change) -> Battle:
    """Set-up explores nothing, or placing the party before the walls stand would give the map away."""
    battle = change.battle
    if battle.setup or not battle.map.fog:
        return battle
    fog = battle.sight
    if fog is before.sight and not before.setup and _is_same_ground(before, battle):
        # A file written by hand has not noted what the party saw at its start.
        fog = _remembering(before).sight
    watchers = {figure.id for figure in battle.figures if change.paths and is_watching(figure)}
    passed = tuple(place for figure, path in change.paths if figure in watchers for place in path)
    return _remembering(battle if fog is battle.sight else battle.but(sight=fog), passed)


def _is_same_ground(a: Battle, b: Battle) -> bool:
    return (a.map.width, a.map.height, a.map.hexes) == (b.map.width, b.map.height, b.map.hexes)


def _remembering(battle: Battle, passed: tuple[Hex, ...] = ()) -> Battle:
    vision, fog = party_vision(battle, passed) if passed else party_vision(battle), battle.sight
    if vision is None:
        return battle
    explored, doors = fog.explored | vision.lit, tuple(sorted(open_doors(battle, vision)))
    if explored == fog.explored and doors == fog.open_doors:
        return battle
    return battle.but(sight=fog.but(explored=explored, open_doors=doors))
