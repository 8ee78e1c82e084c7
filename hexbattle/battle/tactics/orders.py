"""What all tactics put into an attack's orders, the defender's choices among them."""

from collections.abc import Mapping
from dataclasses import replace

from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.actions.blast import AttackArea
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


def attack_with(outlook: Outlook, foe: Figure, orders: Orders) -> Attack | AttackArea:
    """A blast, an area or a cone is aimed at the foe's hex, where no defense can turn it aside."""
    figure = outlook.figure
    if area := AttackArea.with_strike(figure.id, foe.id, orders.first):
        return replace(area, all_out=orders.all_out is not None)
    return Attack(figure.id, foe.id, orders=orders)


def foes_struck(outlook: Outlook, foe: Figure, strike: Strike) -> int:
    """How many of the foes that it knows the strike would reach.

    It is 0 if a blast, an area or a cone would also reach the figure itself or anyone who is not its foe.
    """
    if not strike.mode.spreads:
        return 1
    battle, figure, attack = outlook.battle, outlook.figure, attack_with(outlook, foe, Orders(strike))
    if attack.why_impossible(battle):
        return 0
    covered = set(attack.hexes(battle))
    under = [other for other in battle.figures if other.is_up and not covered.isdisjoint(other.hexes)]
    spared = figure.id if strike.mode.cone else None
    if any(not (other.is_foe_of(figure) or other.hidden or other.id == spared) for other in under):
        return 0
    known = {other.id for other in outlook.foes}
    return sum(other.id in known for other in under)
