"""Harm with no attacker, and healing."""

from collections.abc import Collection
from itertools import filterfalse

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, Event, event
from hexbattle.battle.fight.aftermath import settle
from hexbattle.battle.fight.turns import with_turn
from hexbattle.battle.figure import Figure
from hexbattle.battle.headlines import Harmed, Healed
from hexbattle.battle.party import is_wound
from hexbattle.messages import Msg
from hexbattle.rules.arms import Damage
from hexbattle.rules.damage import Force, amended, hit_on, hurt
from hexbattle.rules.dice import Dice
from hexbattle.rules.injury import suffer
from hexbattle.rules.locations import Aim, has_locations, roll_location
from hexbattle.rules.recovery import mend, roll_healing
from hexbattle.rules.table import Table


def harm(
    battle: Battle,
    ids: Collection[str],
    damage: Damage,
    at: Aim,
    table: Table,
    cause: str = "",
    ignores_dr: bool = False,
) -> Change:
    """Deals damage that has no attacker, such as a trap's, by the usual rules of armor and injury."""
    events: list[Event] = []
    for figure in battle.in_order(ids):
        part = at if has_locations(figure, battle.rules) else "torso"
        location = roll_location(table, figure.id, figure, battle.rules) if part == "random" else part
        hit = hit_on(figure, Force(damage, skips_dr=ignores_dr), location, battle.rules)
        wound = amended(table, figure.id, hurt(table, figure.id, hit))
        figure = suffer(table, figure, wound, battle.rules)
        headline = Harmed(cause=cause, location=location, injury=wound.injury, body=figure.character.body)
        events.append(event(battle, headline, None, figure, table.take_facts()))
        battle = settle(battle, table, figure)
    return Change(Msg("Apply damage"), battle, tuple(events))


def heal(battle: Battle, ids: Collection[str], dice: Dice, table: Table) -> Change:
    """Heals up to full HP. The unconscious come round above 0 HP, and the dead stay dead."""
    events: list[Event] = []
    for figure in battle.in_order(ids):
        if not can_heal(figure):
            continue
        before = battle.hp(figure)
        figure = mend(table, figure, roll_healing(table, figure.id, dice), battle.rules)
        headline = Healed(amount=battle.hp(figure) - before)
        events.append(event(battle, headline, None, figure, table.take_facts()))
        battle = battle.with_figures(figure)
    return with_turn(Change(Msg("Heal"), battle, tuple(events)), table)


def can_heal(figure: Figure) -> bool:
    return figure.lost > 0 and not figure.dead


def restore(battle: Battle, ids: Collection[str], table: Table) -> Change:
    """All HP and FP come back, the unconscious get up and crippled limbs mend. The dead stay dead."""

    def whole(figure: Figure) -> Figure:
        return figure.but(
            lost=0,
            fatigue=0,
            effects=tuple(filterfalse(is_wound, figure.effects)),
            unconscious=False,
            collapsed=False,
            healed_by=(),
            fight_fatigue=0,
            stunned=False,
            shock=0,
            shock_doubled=False,
            late_shock=0,
            posture="standing" if figure.unconscious else figure.posture,
        )

    living = [figure for figure in battle.in_order(ids) if not figure.dead]
    events = tuple(event(battle, Healed(amount=f.lost), None, f) for f in living if f.lost > 0)
    return with_turn(Change(Msg("Heal fully"), battle.with_figures(*map(whole, living)), events), table)
