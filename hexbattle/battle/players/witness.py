"""Notes what the players saw of a change: the ground they explored, and their side of each event."""

from dataclasses import replace

from hexbattle.battle.area import Area
from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.figure import Figure
from hexbattle.battle.fog import Memory
from hexbattle.battle.map import Map
from hexbattle.battle.players.public_events import as_seen
from hexbattle.battle.players.public_map import open_doors
from hexbattle.battle.sight.eyes import Eye, eye_of, is_watching
from hexbattle.battle.sight.fog_view import party_vision, seen_ids
from hexbattle.battle.sight.light import light_radius
from hexbattle.hexes import Hex
from hexbattle.rules.light import DIM_RADII


def witnessed(before: Battle, change: Change) -> Change:
    battle = _explored(before, change)
    if not change.events:
        return replace(change, battle=battle)
    seen = seen_ids(before) | seen_ids(battle)
    events = tuple(event.but(seen=as_seen(event, battle, seen)) for event in change.events)
    return replace(change, battle=battle, events=events)


def _with_edits_missed(before: Battle, battle: Battle) -> Battle:
    """What the GM changes out of the party's sight stays, for the players, as they last saw it."""
    fog = battle.sight
    if not battle.map.fog:
        return battle if fog.memory.is_empty else battle.but(sight=fog.but(memory=Memory()))
    if battle.map is before.map and fog.memory.is_empty:
        return battle
    vision = party_vision(battle)
    assert vision
    if not (before.map.fog and _is_same_ground(before, battle)):
        return _looked_again(battle, battle.map, fog.explored, vision.seen)
    # A file written by hand has not noted what the party saw at its start.
    last = None if before.setup else party_vision(before)
    return _looked_again(battle, before.map, fog.explored | last.seen if last else fog.explored, vision.seen)


def _looked_again(battle: Battle, before: Map, explored: Area, seen: Area) -> Battle:
    from hexbattle.battle.players.memory import updated

    memory = updated(battle.sight.memory, before, battle.map, explored, seen)
    return battle if memory is battle.sight.memory else battle.but(sight=battle.sight.but(memory=memory))


def _explored(before: Battle, change: Change) -> Battle:
    """Set-up explores nothing, or placing the party before the walls stand would give the map away."""
    battle = _with_edits_missed(before, change.battle)
    if battle.setup or not battle.map.fog:
        return battle
    fog = battle.sight
    if change.battle.sight is before.sight and not before.setup and _is_same_ground(before, battle):
        # A file written by hand has not noted what the party saw at its start.
        at_first = _remembering(before).sight
        fog = fog if at_first is before.sight else at_first.but(memory=fog.memory)
    watchers = {figure.id: figure for figure in battle.figures if change.paths and is_watching(figure)}
    passed = tuple(
        eye
        for key, path in change.paths
        if key in watchers
        for eye in _on_the_way(battle, watchers[key], path)
    )
    return _remembering(battle if fog is battle.sight else battle.but(sight=fog), passed)


def _on_the_way(battle: Battle, figure: Figure, path: tuple[Hex, ...]) -> list[Eye]:
    """Its own light went along with it, and showed it the ground as far as that light reaches."""
    eye = eye_of(figure, battle.map)
    by_its_light = min(DIM_RADII * light_radius(figure), eye.dim_range)
    return [eye._replace(hex=place, dark_range=max(eye.dark_range, by_its_light)) for place in path]


def _is_same_ground(a: Battle, b: Battle) -> bool:
    return (a.map.width, a.map.height, a.map.hexes) == (b.map.width, b.map.height, b.map.hexes)


def _remembering(battle: Battle, passed: tuple[Eye, ...] = ()) -> Battle:
    vision, fog = party_vision(battle, passed) if passed else party_vision(battle), battle.sight
    if vision is None:
        return battle
    if passed and not fog.memory.is_empty:
        battle = _looked_again(battle, battle.map, fog.explored, vision.seen)
        fog = battle.sight
    explored, doors = vision.added_to(fog.explored), tuple(sorted(open_doors(battle, vision)))
    if explored == fog.explored and doors == fog.open_doors:
        return battle
    return battle.but(sight=fog.but(explored=explored, open_doors=doors))
