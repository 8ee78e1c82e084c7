"""The hour after a fight: its cost in FP, First Aid, and rest."""

from collections.abc import Collection

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, Event, event
from hexbattle.battle.fight.aftermath import settle
from hexbattle.battle.fight.ending import wounded
from hexbattle.battle.fight.spells_on import lapse
from hexbattle.battle.fight.turns import with_turn
from hexbattle.battle.figure import PARTY, Figure
from hexbattle.battle.magic_headlines import Rested, TiredByFight
from hexbattle.messages import Msg
from hexbattle.rules import recovery
from hexbattle.rules.conditions import why_not_act
from hexbattle.rules.fatigue import tire
from hexbattle.rules.injury import can_stand
from hexbattle.rules.table import Table
from hexbattle.rules.upkeep import after_a_rest


def in_need(battle: Battle) -> list[Figure]:
    """The wounded, and those of the party whom only a rest would help."""
    hurt = {figure.id for figure in wounded(battle)}
    tired = {
        f.id for f in battle.figures if f.side == PARTY and (f.fatigue or f.fight_fatigue or f.healed_by)
    }
    return battle.in_order(hurt | tired)


def owed(battle: Battle, ids: Collection[str]) -> list[Figure]:
    """Those of them whom the last fight has tired, and who have neither paid for it nor rested."""
    return [figure for figure in battle.in_order(ids) if figure.fight_fatigue and not figure.dead]


def charge_fatigue(battle: Battle, ids: Collection[str], table: Table) -> Change:
    events: list[Event] = []
    for figure in owed(battle, ids):
        tired = tire(table, figure.but(fight_fatigue=0), figure.fight_fatigue, battle.rules)
        events.append(event(battle, TiredByFight(), figure, facts=table.take_facts()))
        battle = settle(battle, table, tired)
    return Change(Msg("Charge FP for the fight"), battle, tuple(events))


def needs_first_aid(figure: Figure) -> bool:
    return figure.lost > 0 and figure.is_present and not (figure.dead or figure.had_first_aid)


def medics(battle: Battle) -> list[Figure]:
    """All who could give First Aid, the most skilled first."""
    able = (f for f in battle.order() if f.is_fighting and not why_not_act(f, battle.rules))
    return sorted(able, key=lambda figure: -recovery.first_aid_score(figure, battle.rules).total)


def rest(battle: Battle, ids: Collection[str], minutes: int, table: Table) -> Change:
    """Spells and effects run out, and one who comes round gets up. The fight's FP are no longer owed."""
    events: list[Event] = []
    for figure in battle.in_order(ids):
        rested = after_a_rest(table, recovery.rest(table, figure, minutes, battle.rules), 60 * minutes)
        rested = rested.but(fight_fatigue=0, casting=None, missile=None, late_shock=0)
        if figure.is_down and not rested.is_down and can_stand(rested):
            rested = rested.but(posture="standing")
        if facts := table.take_facts():
            events.append(event(battle, Rested(minutes=minutes), figure, facts=facts))
        battle = battle.with_figures(rested)
    battle, ended = lapse(battle)
    return with_turn(Change(Msg("Rest"), battle, (*events, *ended)), table)
