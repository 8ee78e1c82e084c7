"""Putting fighters back on the map after the rules have dealt with them."""

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Dropped, Figure


def settle(battle: Battle, *figures: Figure) -> Battle:
    """With these figures as they now are, and what they let go of at their feet."""
    dropped, settled = list(battle.dropped), []
    for figure in figures:
        dropped += (Dropped(weapon=weapon, hex=figure.hex, owner=figure.id) for weapon in figure.fallen)
        before = battle.figure(figure.id)
        late = max(0, figure.shock - before.shock) if figure.has_acted else 0
        settled.append(figure.but(fallen=(), late_shock=min(figure.late_shock + late, figure.shock)))
    battle = battle.with_figures(*settled)
    return battle if len(dropped) == len(battle.dropped) else battle.but(dropped=tuple(dropped))
