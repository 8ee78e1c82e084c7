"""What all tactics put into an attack's orders, the defender's choices among them."""

from dataclasses import replace

from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.actions.blast import AttackArea
from hexbattle.battle.figure import Figure
from hexbattle.battle.tactics.outlook import Outlook, is_players
from hexbattle.memo import remembered
from hexbattle.rules.attack import why_not_retreat
from hexbattle.rules.equipment import Mode, Weapon
from hexbattle.rules.locations import Location
from hexbattle.rules.situation import AllOut, Orders, Situation, Strike


def orders_for(
    outlook: Outlook,
    foe: Figure,
    strike: Strike,
    placed: Situation,
    all_out: AllOut | None = None,
    at: Location = "torso",
    options: tuple[tuple[str, int], ...] = (),
) -> Orders:
    """With the Extra Attacks that it has for free, and with the foe's retreat if that is the foe's way."""
    is_melee = strike.mode.is_melee
    if is_melee and outlook.figure.character.has("extra_attack"):
        options += (("extra_attack", 1),)
    return orders_of(
        strike.weapon, strike.mode, at, is_melee and retreats(outlook, foe, placed), all_out, options
    )


@remembered(records=2, kept=4096)
def orders_of(
    weapon: Weapon,
    mode: Mode,
    at: Location,
    retreat: bool,
    all_out: AllOut | None,
    options: tuple[tuple[str, int], ...],
) -> Orders:
    """Equal orders are one object, and so the rules know a blow that they have judged before."""
    return Orders(
        Strike(weapon, mode, at, retreat=retreat), all_out, options=dict(options), spares_the_fallen=True
    )


def retreats(outlook: Outlook, defender: Figure, placed: Situation) -> bool:
    """At the table a player says so, and nobody steps back in a player's name."""
    tactic = defender.plays_by
    if tactic in ("plain", "reckless") or (tactic == "guard" and not defender.last_seen):
        return False
    if defender.grip or (outlook.at_the_table and is_players(defender)):
        return False
    return not why_not_retreat(defender, placed, outlook.battle.rules)


def attack_with(outlook: Outlook, foe: Figure, orders: Orders) -> Attack | AttackArea:
    """A blast, an area or a cone is aimed at the foe's hex, where no defense can turn it aside."""
    figure = outlook.figure
    if orders.first.mode.spreads and (area := AttackArea.with_strike(figure.id, foe.id, orders.first)):
        return replace(area, all_out=orders.all_out is not None)
    return Attack(figure.id, foe.id, orders=orders)


def foes_struck(outlook: Outlook, foe: Figure, strike: Strike) -> int:
    """How many of the foes that it knows the strike would reach.

    It is 0 if a blast, an area or a cone would also reach the figure itself or a friend.
    """
    if not strike.mode.spreads:
        return 1
    battle, figure, attack = outlook.battle, outlook.figure, attack_with(outlook, foe, Orders(strike))
    if attack.why_impossible(battle):
        return 0
    covered = set(attack.hexes(battle))
    spared = figure.id if strike.mode.cone else None
    if any(friend.id != spared and not covered.isdisjoint(friend.hexes) for friend in outlook.friends):
        return 0
    return sum(not covered.isdisjoint(other.hexes) for other in outlook.foes)
