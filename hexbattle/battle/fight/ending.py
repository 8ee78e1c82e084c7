"""The end of a fight, and gathering weapons after it."""

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, Event, event
from hexbattle.battle.fight.readying import pick_up
from hexbattle.battle.fight.spells_on import end_spells_of
from hexbattle.battle.fight.turns import unmoved
from hexbattle.battle.figure import Dropped, Figure
from hexbattle.battle.headlines import FightEnded, Readied
from hexbattle.battle.party import outlasts_fight
from hexbattle.messages import Msg
from hexbattle.rules import upkeep
from hexbattle.rules.facts import Wounded
from hexbattle.rules.injury import can_stand
from hexbattle.rules.recovery import fight_fatigue


def end_fight(battle: Battle) -> Change:
    """Clears all that does not outlast a fight, logs the wounds, and goes back to set-up mode."""
    battle, _ = end_spells_of(battle, {figure.id for figure in battle.figures})
    wounds = tuple(
        Wounded("", name=f.name, hp=battle.hp(f), full=battle.full_hp(f), dead=f.dead, out=f.unconscious)
        for f in wounded(battle)
    )
    headline = FightEnded(rounds=battle.round)
    figures = tuple(
        _calmed(f).but(had_first_aid=False, fight_fatigue=fight_fatigue(f, battle.round, battle.rules))
        for f in battle.figures
    )
    after = battle.but(figures=figures, setup=True, turn=None, acted=(), round=1).with_true_holds()
    return Change(Msg("End the fight"), after, (event(battle, headline, facts=wounds),))


def wounded(battle: Battle) -> list[Figure]:
    return [f for f in battle.order() if f.lost > 0 or f.is_down or any(map(outlasts_fight, f.effects))]


def gather_weapons(battle: Battle) -> Change:
    """Everyone who is up and here takes back what it dropped or threw."""
    events: list[Event] = []
    for dropped in reclaimable(battle):
        change = hand_over(battle, dropped, dropped.owner)
        battle = change.battle
        events += change.events
    return Change(Msg("Pick up weapons"), battle, tuple(events))


def reclaimable(battle: Battle) -> list[Dropped]:
    able = {figure.id for figure in gatherers(battle)}
    return [dropped for dropped in battle.dropped if dropped.owner in able]


def gatherers(battle: Battle) -> list[Figure]:
    return [f for f in battle.order() if f.is_fighting]


def hand_over(battle: Battle, dropped: Dropped, figure_id: str) -> Change:
    """Gives a figure a weapon from anywhere on the map. It goes into an empty hand, or else is stowed."""
    figure = battle.figure(figure_id)
    battle, figure = pick_up(battle, figure, dropped, wield=not figure.held)
    headline = Readied(task="pick_up", weapon=dropped.weapon.name)
    return Change(Msg("Pick up weapons"), battle.with_figures(figure), (event(battle, headline, figure),))


def _calmed(figure: Figure) -> Figure:
    gear = figure.gear and tuple(s.but(readies=0, reach=None, fired=0, reloading=0) for s in figure.gear)
    figure = unmoved(upkeep.rested(figure)).but(
        shock=0,
        shock_doubled=False,
        stunned=False,
        surprised=False,
        casting=None,
        missile=None,
        aim=None,
        evaluate=None,
        feint=None,
        grip=None,
        last_seen=None,
        gear=gear,
        shield_ready=True,
        first_weapons_weight=None,
        effects=tuple(filter(outlasts_fight, figure.effects)),
    )
    gets_up = not (figure.is_down or figure.fallen) and can_stand(figure)
    return figure.but(posture="standing") if gets_up else figure
