"""A new battle on a map, and the party that comes over from the last one."""

from hexbattle.battle.battle import Battle
from hexbattle.battle.fight import roster
from hexbattle.battle.fight.placing import copy_of, given_room
from hexbattle.battle.figure import PARTY
from hexbattle.battle.map import Map
from hexbattle.battle.party import rearmed


def blank_battle(name: str, map: Map, like: Battle) -> Battle:
    """A battle in set-up on this map, with the other's rules and nothing else of it."""
    shut = tuple(wall.but(open=False) if wall.secret else wall for wall in map.walls)
    return Battle(name=name, rules=like.rules, map=map.but(walls=shut), setup=True)


def with_party(battle: Battle, source: Battle) -> Battle:
    """With the other battle's party, wounds and all, standing together at the bottom edge.

    Its lights stay lit if this map is dark.
    """
    living = [rearmed(source, f) for f in source.figures if f.side == PARTY and not f.dead]
    if not living:
        return battle
    gate = battle.map.layout.hex_at(battle.map.width / 2, max(0, battle.map.height - 1.5))
    figures = (
        copy_of(figure).but(
            hex=place, facing=0, hidden=False, light=figure.light if battle.map.is_dark else 0
        )
        for figure, place in zip(living, roster.free_hexes(battle, gate, len(living)), strict=True)
    )
    return roster.add(battle, given_room(battle, figures)).battle
