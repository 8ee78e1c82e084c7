"""Putting fighters back on the map after the rules have dealt with them."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest
from typing import assert_never

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, event
from hexbattle.battle.fall_headlines import Fell, KnockedBack
from hexbattle.battle.fight.engagement import retreat_hex
from hexbattle.battle.fight.knockback import hangs, push_path
from hexbattle.battle.figure import Dropped, Figure
from hexbattle.battle.ground.barriers import is_drop
from hexbattle.battle.holds import joined, shifted
from hexbattle.hexes import Hex
from hexbattle.rules.consequences import Drop, Push, Retreat
from hexbattle.rules.falling import take_fall
from hexbattle.rules.hands import missile_mode
from hexbattle.rules.knockback import balance_score, roll_balance
from hexbattle.rules.table import Table


def settle(battle: Battle, table: Table, *figures: Figure) -> Battle:
    """With these figures as they now are, and with the consequences that the table holds carried out.

    A push has rolls and a log entry of its own, so it stays on the table for `follow_through`.
    """
    after = battle.with_figures(*[_with_late_shock(battle, figure) for figure in figures])
    for consequence in table.take_consequences():
        if isinstance(consequence, Push):
            table.cause(consequence)
        else:
            after = _carried_out(consequence, battle, after)
    return after.with_true_holds()


def follow_through(before: Battle, change: Change, table: Table) -> Change:
    """The change, and then the knockback that it has caused and the fall of anyone it left over a drop."""
    if (true := change.battle.with_true_holds()) is not change.battle:
        change = replace(change, battle=true)
    if consequences := table.take_consequences():
        for push in _once_each(change.battle, [one for one in consequences if isinstance(one, Push)]):
            change = _with_falls(before, _pushed(change, push, table), table)
    return _with_falls(before, change, table)


def with_fall(change: Change, figure_id: str, yards: int, table: Table) -> Change:
    """The change, and then this figure's fall. One that is over a drop ends at the bottom of it."""
    battle = change.battle
    figure = battle.figure(figure_id)
    if is_drop(battle.map, figure.hex):
        figure = figure.but(fallen=True)
    figure, wound = take_fall(table, figure, yards, battle.rules)
    told = event(battle, Fell(yards, wound.injury), None, figure, table.take_facts())
    return replace(change, battle=settle(battle, table, figure), events=(*change.events, told))


def steps_taken(before: Battle, after: Battle, ids: Iterable[str]) -> tuple[tuple[str, tuple[Hex, ...]], ...]:
    """A change's `paths`, for those of these figures that have retreated, dived or stepped in."""
    steps = {key: (before.figure(key).hex, after.figure(key).hex) for key in ids}
    return tuple([(key, path) for key, path in steps.items() if path[0] != path[1]])


def _once_each(battle: Battle, pushes: list[Push]) -> list[Push]:
    """A blast that pushes both figures of a hold moves them once, by the longer push."""

    def is_outdone(push: Push) -> bool:
        group = {one.id for one in joined(battle.figures, battle.figure(push.who))}
        rivals = (other for other in pushes if other.who in group and other.center == push.center)
        return push.center is not None and push.who != max(rivals, key=lambda other: other.yards).who

    return [push for push in pushes if not is_outdone(push)]


def _with_falls(before: Battle, change: Change, table: Table) -> Change:
    """Ground that is painted away under a figure's feet drops nobody until the GM says so."""
    battle = change.battle
    if not battle.map.terrain.drop:
        return change
    pairs = zip_longest(battle.figures, before.figures if battle.map is before.map else ())
    changed = [figure for figure, was in pairs if figure is not was and figure]
    falling = [f for f in changed if hangs(battle, f) and not _hung_there(before, f)]
    if not falling:
        return change
    holders_first = dict.fromkeys(
        member.id for figure in falling for member in joined(battle.figures, figure)
    )
    for figure_id in holders_first:
        if hangs(battle, battle.figure(figure_id)):
            change = with_fall(change, figure_id, battle.map.drop_yards, table)
    return change


def _hung_there(before: Battle, figure: Figure) -> bool:
    was = before.find(figure.id)
    return was is not None and was.hex == figure.hex and hangs(before, was)


def _pushed(change: Change, push: Push, table: Table) -> Change:
    battle = change.battle
    figure = battle.figure(push.who)
    if figure.fallen or not figure.is_present:
        return change
    path, paths = push_path(battle, push), dict(change.paths)
    for member in joined(battle.figures, figure) if len(path) > 1 else ():
        way = shifted(path, member.hex)
        paths[member.id] = (*paths.get(member.id, way[:1]), *way[1:])
        battle = battle.with_figures(member.but(hex=way[-1]))
    figure, yards = battle.figure(push.who), len(path) - 1
    if not hangs(battle, figure):
        figure = roll_balance(table, figure, balance_score(figure, push.yards))
    is_stopped = yards < push.yards and not is_drop(battle.map, figure.hex)
    headline = KnockedBack(yards, push.yards if is_stopped else None)
    told = event(battle, headline, None, figure, table.take_facts())
    after = settle(battle, table, figure)
    return replace(change, battle=after, events=(*change.events, told), paths=tuple(paths.items()))


def _with_late_shock(before: Battle, figure: Figure) -> Figure:
    """Shock that comes after a figure has acted counts against its next turn."""
    if not (figure.shock or figure.late_shock):
        return figure
    late = max(0, figure.shock - before.figure(figure.id).shock) if figure.has_acted else 0
    late_shock = min(figure.late_shock + late, figure.shock)
    return figure if late_shock == figure.late_shock else figure.but(late_shock=late_shock)


def _carried_out(consequence: Drop | Retreat, before: Battle, battle: Battle) -> Battle:
    figure = battle.figure(consequence.who)
    match consequence:
        case Drop(weapon=weapon, thrown_at=target, fired=fired):
            place = before.figure(target).hex if target else figure.hex
            mode = missile_mode(weapon)
            # A magazine keeps its rounds, but the ground does not keep a bow nocked.
            loaded = max(0, mode.shots - fired) if mode and mode.shots > 1 else 0
            dropped = Dropped(weapon=weapon, hex=place, owner=figure.id, loaded=loaded)
            return battle.but(dropped=(*battle.dropped, dropped))
        case Retreat(attacker=attacker):
            step = retreat_hex(battle, battle.figure(attacker), figure)
            return battle.with_figures(figure.but(hex=step, grip=None)) if step else battle
        case _:
            assert_never(consequence)
