"""What all tactics put into an attack's orders, the defender's choices among them."""

from collections.abc import Mapping
from dataclasses import replace

from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.figure import PARTY, Figure
from hexbattle.battle.tactics.outlook import Outlook
from hexbattle.rules.attack import why_not_retreat
from hexbattle.rules.situation import AllOut, Orders, Situation, Strike


def orders_for(
    outlook: Outlook,
    foe: Figure,
    strike: Strike,
    placed: Situation,
    all_out: AllOut | None = None,
    options: Mapping[str, int] | None = None,
) -> Orders:
    """With the Extra Attacks that it has for free, and with the foe's retreat if that is the foe's way."""
    if strike.mode.is_melee:
        if outlook.figure.character.has("extra_attack"):
            options = {**(options or {}), "extra_attack": 1}
        if retreats(outlook, foe, placed):
            strike = replace(strike, retreat=True)
    return Orders(strike, all_out, options=options or {}, spares_the_fallen=True)


def retreats(outlook: Outlook, defender: Figure, placed: Situation) -> bool:
    """At the table a player says so, and nobody steps back in a player's name."""
    if defender.plays_by in ("plain", "reckless") or (
        defender.plays_by == "guard" and not defender.last_seen
    ):
        return False
    if defender.grip or (outlook.at_the_table and (defender.side == PARTY or defender.own_dice)):
        return False
    return not why_not_retreat(defender, placed, outlook.battle.rules)


def catches_a_friend(outlook: Outlook, foe: Figure, strike: Strike) -> bool:
    """Whether a blast, an area or a cone would reach the figure itself or anyone who is not its foe."""
    if not strike.mode.spreads:
        return False
    figure, is_cone = outlook.figure, bool(strike.mode.cone)
    covered = set(Attack(figure.id, foe.id, orders=Orders(strike)).hexes(outlook.battle))
    return any(
        other.is_up and not other.is_foe_of(figure) and not covered.isdisjoint(other.hexes)
        for other in outlook.battle.figures
        if not other.hidden and not (is_cone and other.id == figure.id)
    )
