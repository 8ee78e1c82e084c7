"""Putting fighters back on the map after the rules have dealt with them."""

from typing import assert_never

from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.engagement import retreat_hex
from hexbattle.battle.figure import Dropped, Figure
from hexbattle.rules.consequences import Consequence, Drop, Retreat
from hexbattle.rules.table import Table


def settle(battle: Battle, table: Table, *figures: Figure) -> Battle:
    """With these figures as they now are, and with the consequences that the table holds carried out."""
    after = battle.with_figures(*(_with_late_shock(battle.figure(figure.id), figure) for figure in figures))
    while consequences := table.take_consequences():
        for consequence in consequences:
            after = _carried_out(consequence, battle, after)
    return after.with_true_holds()


def _with_late_shock(before: Figure, figure: Figure) -> Figure:
    """Shock that comes after a figure has acted counts against its next turn."""
    late = max(0, figure.shock - before.shock) if figure.has_acted else 0
    late_shock = min(figure.late_shock + late, figure.shock)
    return figure if late_shock == figure.late_shock else figure.but(late_shock=late_shock)


def _carried_out(consequence: Consequence, before: Battle, battle: Battle) -> Battle:
    figure = battle.figure(consequence.who)
    match consequence:
        case Drop(weapon=weapon, thrown_at=target):
            place = before.figure(target).hex if target else figure.hex
            return battle.but(dropped=(*battle.dropped, Dropped(weapon=weapon, hex=place, owner=figure.id)))
        case Retreat(attacker=attacker):
            step = retreat_hex(battle, battle.figure(attacker), figure)
            return battle.with_figures(figure.but(hex=step, grip=None)) if step else battle
        case _:
            assert_never(consequence)
