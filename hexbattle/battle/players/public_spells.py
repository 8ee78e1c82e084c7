"""What the players see of the spells that lie on the ground."""

from collections.abc import Iterable, Iterator
from itertools import compress

from hexbattle.battle.battle import Battle
from hexbattle.battle.board import SpellArea, spell_hexes
from hexbattle.battle.figure import PARTY, Figure
from hexbattle.battle.map import Map
from hexbattle.battle.sight.fog_view import in_sight
from hexbattle.hexes import HexSet


def seen_spells(battle: Battle, known: Map, casters: Iterable[Figure]) -> Iterator[SpellArea]:
    """The part in sight of each area of these casters, whom the players see.

    A foe's shows only if it does damage, and has no name. A light needs no outline.
    """
    for caster in casters:
        is_own = caster.side == PARTY or battle.sight.show_numbers
        for on in caster.spells_on:
            spell = caster.character.spell(on.name)
            is_plain_to_see = (spell and spell.damage) or (is_own and not on.light)
            hexes = spell_hexes(on, known) if is_plain_to_see else []
            if seen := hexes and list(compress(hexes, in_sight(battle, hexes))):
                yield SpellArea(on.name if is_own else "", HexSet(seen))
