"""What the GM sets by hand: the rules, HP, conditions, effects and names."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from itertools import filterfalse
from typing import Literal

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, event
from hexbattle.battle.fight.aftermath import settle
from hexbattle.battle.fight.spells_on import end_spell, find_spell
from hexbattle.battle.fight.turns import with_turn
from hexbattle.battle.figure import Figure
from hexbattle.battle.headlines import ConditionSet, FatigueSet, HpSet, RulesSet, ShockSet
from hexbattle.battle.party import is_wound
from hexbattle.messages import Msg, Problem
from hexbattle.model import LONGEST_NAME
from hexbattle.rules import hands
from hexbattle.rules.character import TacticName
from hexbattle.rules.equipment import Weapon
from hexbattle.rules.fact import Headline
from hexbattle.rules.fatigue import with_fatigue
from hexbattle.rules.fighter import Effect, EffectKind, Limb, Posture
from hexbattle.rules.injury import cripple
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.table import Table

Flag = Literal["stunned", "unconscious", "dead", "surprised"]
# What a figure is doing or holds badly, which the GM can wave away.
Passing = Literal["aim", "evaluate", "feint", "maneuver", "unready", "casting", "missile"]


def set_rules(battle: Battle, rules: RuleSet) -> Change:
    """Figures keep the HP that they have lost, though full HP may differ between editions."""
    after = battle.but(rules=rules)
    is_news = rules != battle.rules and not battle.setup
    events = (event(after, RulesSet.between(battle.rules, rules)),) if is_news else ()
    return Change(Msg("Change the rule set"), after, events)


def set_hp(battle: Battle, figure_id: str, hp: int) -> Change:
    """This only corrects the number, so it brings no shock and no rolls."""
    figure = battle.figure(figure_id)
    headline = HpSet(before=battle.hp(figure), after=hp)
    return _rule(battle, [figure_id], Msg("Set HP"), headline, lambda f: f.but(lost=battle.full_hp(f) - hp))


def set_fatigue(battle: Battle, figure_id: str, spent: int, table: Table) -> Change:
    """One who has collapsed comes round above 0 FP. If all were down, it begins a turn on `table`."""
    edit = partial(with_fatigue, spent=spent, rules=battle.rules)
    return with_turn(_rule(battle, [figure_id], Msg("Set fatigue"), FatigueSet(spent=spent), edit), table)


def set_shock(battle: Battle, ids: Collection[str], shock: int) -> Change:
    def shocked(figure: Figure) -> Figure:
        return figure.but(shock=shock, shock_doubled=False, late_shock=0)

    return _rule(battle, ids, Msg("Set shock"), ShockSet(shock=shock), shocked)


def set_flag(battle: Battle, ids: Collection[str], flag: Flag, is_on: bool, table: Table) -> Change:
    """Setting any flag spoils an Aim, and the unconscious and the dead fall.

    If everyone was down, one who wakes gets the turn, and its rolls are made on `table`.
    """

    def flagged(figure: Figure) -> Figure:
        if getattr(figure, flag) == is_on:
            return figure
        figure = figure.but(**{flag: is_on}, aim=None if is_on else figure.aim)
        figure = figure.but(collapsed=figure.collapsed and figure.unconscious)
        if figure.stunned or figure.is_down:
            figure = figure.but(casting=None)
        return figure.but(posture="lying") if figure.is_down else figure

    headline = ConditionSet(condition=flag, on=is_on)
    return with_turn(_rule(battle, ids, Msg("Set a condition"), headline, flagged), table)


def set_affliction(battle: Battle, ids: Collection[str], effect: Effect, is_on: bool) -> Change:
    """Gives or cures blindness, a crippled limb or the like. Those who have it already keep theirs."""
    kind, limb = effect.kind, effect.limb
    if is_on:
        lacking = [f.id for f in battle.in_order(ids) if not is_afflicted(f, kind, limb)]
        return replace(add_effect(battle, lacking, effect), label=Msg("Set a condition"))

    def cured(figure: Figure) -> Figure:
        return figure.but(effects=tuple(e for e in figure.effects if (e.kind, e.limb) != (kind, limb)))

    return _rule(battle, ids, Msg("Set a condition"), _effect_headline(effect, False), cured)


def is_afflicted(figure: Figure, kind: EffectKind, limb: Limb | None = None) -> bool:
    return any((effect.kind, effect.limb) == (kind, limb) for effect in figure.effects)


def waive(battle: Battle, figure_id: str, what: Passing) -> Change:
    """Taking back a maneuver also gives the figure its action again, if the turn is still its own."""
    figure = battle.figure(figure_id)
    if what == "unready":
        gear = figure.gear and tuple(state.but(readies=0) for state in figure.gear)
        figure = figure.but(gear=gear, shield_ready=True)
    elif what == "maneuver":
        figure = figure.but(maneuver=None, guard=None, has_acted=False)
    else:
        figure = figure.but(**{what: None})
    return Change(Msg("Set a condition"), battle.with_figures(figure))


def rename(battle: Battle, ids: Collection[str], name: str) -> Change:
    """If there are several figures, each gets a number after the name, in the order of placing."""
    name = " ".join(name.split())
    if not name:
        raise Problem(Msg("Type a name."))
    figures = [figure for figure in battle.figures if figure.id in ids]
    endings = [f" {n + 1}" if len(figures) > 1 else "" for n in range(len(figures))]
    renamed = (
        figure.but(name=name[: LONGEST_NAME - len(ending)].rstrip() + ending)
        for figure, ending in zip(figures, endings, strict=True)
    )
    return Change(Msg("Rename"), battle.with_figures(*renamed))


def set_notes(battle: Battle, figure_id: str, notes: str) -> Change:
    figure = battle.figure(figure_id)
    return Change(Msg("Notes on {name}", name=figure.name), battle.with_figures(figure.but(notes=notes)))


def set_own_dice(battle: Battle, ids: Collection[str], is_on: bool) -> Change:
    figures = (figure.but(own_dice=is_on) for figure in battle.in_order(ids))
    return Change(Msg("Change who rolls"), battle.with_figures(*figures))


def set_tactic(battle: Battle, ids: Collection[str], tactic: TacticName) -> Change:
    """One whose sheet has that tactic goes back to following its sheet."""
    figures = (
        figure.but(tactic=None if tactic == figure.but(tactic=None).plays_by else tactic)
        for figure in battle.in_order(ids)
    )
    return Change(Msg("Change the tactic"), battle.with_figures(*figures))


def set_posture(battle: Battle, ids: Collection[str], posture: Posture) -> Change:
    headline = ConditionSet(condition=posture, on=True)
    return _rule(battle, ids, Msg("Set posture"), headline, lambda f: f.but(posture=posture))


def set_ammo(battle: Battle, figure_id: str, weapon: Weapon, ammo: int) -> Change:
    figure = hands.with_weapon(battle.figure(figure_id), weapon.but(ammo=ammo))
    return Change(Msg("Set ammunition"), battle.with_figures(figure))


def add_effect(battle: Battle, ids: Collection[str], effect: Effect) -> Change:
    """A named effect takes the place of one of the same name.

    A crippled limb also drops what it holds, or brings the figure down.
    """

    table = Table()

    def affected(figure: Figure) -> Figure:
        if effect.limb:
            return cripple(table, figure, effect.limb, effect.turns, effect.for_fight)
        spell = next((old.spell for old in figure.effects if effect.renews(old)), "")
        renewed = effect.but(spell=spell, for_fight=True) if spell else effect
        return figure.but(effects=tuple(filterfalse(effect.renews, figure.effects))).with_effect(renewed)

    return _rule(battle, ids, Msg("Add an effect"), _effect_headline(effect, True), affected, table)


def remove_effect(battle: Battle, figure_id: str, effect: Effect) -> Change:
    """A spell that was cast on this figure alone ends with its effect."""
    if (found := find_spell(battle, effect.spell)) and found[1].at is None:
        return end_spell(battle, *found)

    def relieved(figure: Figure) -> Figure:
        effects = list(figure.effects)
        if effect in effects:
            effects.remove(effect)
        return figure.but(effects=tuple(effects))

    return _rule(battle, [figure_id], Msg("End an effect"), _effect_headline(effect, False), relieved)


def is_hurt(figure: Figure) -> bool:
    return not figure.dead and (
        figure.lost > 0 or figure.fatigue > 0 or figure.unconscious or any(map(is_wound, figure.effects))
    )


def _effect_headline(effect: Effect, is_on: bool) -> ConditionSet:
    turns = effect.turns if is_on else None
    return ConditionSet(effect.kind, is_on, effect.limb, effect.name or None, turns or None)


def _rule(
    battle: Battle,
    ids: Collection[str],
    label: Msg,
    headline: Headline,
    edit: Callable[[Figure], Figure],
    table: Table | None = None,
) -> Change:
    """No dice are rolled. `table` is the one on which `edit` leaves its consequences, if it has any."""
    edited = [(figure, edit(figure)) for figure in battle.in_order(ids)]
    changed = [after for before, after in edited if after != before]
    events = (
        () if battle.setup else tuple(event(battle, _told_of(figure, headline), figure) for figure in changed)
    )
    return Change(label, settle(battle, table or Table(), *changed), events)


def _told_of(figure: Figure, headline: Headline) -> Headline:
    """A limb is named by the body that it is a part of."""
    if isinstance(headline, ConditionSet) and headline.limb:
        return replace(headline, body=figure.character.body)
    return headline
