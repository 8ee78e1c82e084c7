"""The end of a fight, and gathering weapons after it."""

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, event
from hexbattle.battle.figure import Figure
from hexbattle.battle.readying import pick_up
from hexbattle.battle.turns import unmoved
from hexbattle.messages import Msg
from hexbattle.rules import upkeep
from hexbattle.rules.facts import fact
from hexbattle.rules.fighter import Effect
from hexbattle.rules.injury import can_stand


def end_fight(battle: Battle) -> Change:
    """Clears all that does not outlast a fight, logs the wounds, and goes back to set-up mode."""
    wounds = tuple(
        fact("wounded", name=f.name, hp=battle.hp(f), full=battle.full_hp(f), dead=f.dead, out=f.unconscious)
        for f in wounded(battle)
    )
    headline = fact("fight_ends", rounds=battle.round)
    figures = tuple(_calmed(figure) for figure in battle.figures)
    after = battle.but(figures=figures, setup=True, turn=None, acted=(), round=1)
    return Change(Msg("End the fight"), after, (event(battle, headline, facts=wounds),))


def wounded(battle: Battle) -> list[Figure]:
    return [f for f in battle.order() if f.lost > 0 or f.is_down or any(map(_lasts, f.effects))]


def gather_weapons(battle: Battle) -> Change:
    """Everyone who is up and here takes back what it dropped or threw."""
    events = []
    for dropped in battle.dropped:
        owner = battle.find(dropped.owner)
        if owner and not owner.is_down and owner.status in ("active", "waiting"):
            battle, owner = pick_up(battle, owner, dropped, wield=not owner.held)
            battle = battle.with_figures(owner)
            events.append(event(battle, fact("readies", task="pick_up", weapon=dropped.weapon.name), owner))
    return Change(Msg("Pick up weapons"), battle, tuple(events))


def _lasts(effect: Effect) -> bool:
    return effect.turns is None and not effect.for_fight and effect.kind != "off_balance"


def _calmed(figure: Figure) -> Figure:
    gear = figure.gear and tuple(s.but(readies=0, reach=None, fired=0, reloading=0) for s in figure.gear)
    figure = unmoved(upkeep.rested(figure)).but(
        shock=0,
        shock_doubled=False,
        stunned=False,
        surprised=False,
        aim=None,
        evaluate=None,
        feint=None,
        gear=gear,
        shield_ready=True,
        effects=tuple(filter(_lasts, figure.effects)),
    )
    return figure.but(posture="standing") if not figure.is_down and can_stand(figure) else figure
