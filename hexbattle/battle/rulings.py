"""What the GM decides: HP, conditions and effects by hand, rolls, and harm with no attacker."""

from collections.abc import Callable, Collection
from dataclasses import replace
from fractions import Fraction
from itertools import filterfalse, product
from typing import Literal

from hexbattle.battle.aftermath import settle
from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, Event, event
from hexbattle.battle.figure import Figure
from hexbattle.battle.party import is_wound
from hexbattle.battle.turns import keep_turning
from hexbattle.messages import Msg, Problem
from hexbattle.model import LONGEST_NAME
from hexbattle.rules import contests, hands
from hexbattle.rules.arms import Damage
from hexbattle.rules.character import Character
from hexbattle.rules.damage import Force, hurt, impact_on
from hexbattle.rules.dice import Dice, ways
from hexbattle.rules.equipment import Weapon
from hexbattle.rules.facts import Fact, fact
from hexbattle.rules.fighter import Effect, EffectKind, Limb, Posture
from hexbattle.rules.injury import cripple, suffer
from hexbattle.rules.locations import Aim, has_locations, roll_location
from hexbattle.rules.names import name_id
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.skills import built_in_skills
from hexbattle.rules.success import attempt, margin
from hexbattle.rules.table import RollingTable, Table, as_rolled

Flag = Literal["stunned", "unconscious", "dead", "surprised"]
# What a figure is doing or holds badly, which the GM can wave away.
Passing = Literal["aim", "evaluate", "feint", "maneuver", "unready"]

_DEFAULTS = {"easy": -4, "average": -5, "hard": -6, "very_hard": -6}


def set_rules(battle: Battle, rules: RuleSet) -> Change:
    """Figures keep the HP that they have lost, though full HP may differ between editions."""
    after = battle.but(rules=rules)
    is_news = rules != battle.rules and not battle.setup
    events = (event(after, fact("rules", **rules.model_dump())),) if is_news else ()
    return Change(Msg("Change the rule set"), after, events)


def set_hp(battle: Battle, figure_id: str, hp: int) -> Change:
    """No shock and no rolls: this corrects a number."""
    figure = battle.figure(figure_id)
    headline = fact("set_hp", before=battle.hp(figure), after=hp)
    return _rule(battle, [figure_id], Msg("Set HP"), headline, lambda f: f.but(lost=battle.full_hp(f) - hp))


def set_fatigue(battle: Battle, figure_id: str, spent: int) -> Change:
    headline = fact("fatigue", spent=spent)
    return _rule(battle, [figure_id], Msg("Set fatigue"), headline, lambda f: f.but(fatigue=spent))


def set_shock(battle: Battle, ids: Collection[str], shock: int) -> Change:
    def shocked(figure: Figure) -> Figure:
        return figure.but(shock=shock, shock_doubled=False, late_shock=0)

    return _rule(battle, ids, Msg("Set shock"), fact("set_shock", shock=shock), shocked)


def set_flag(battle: Battle, ids: Collection[str], flag: Flag, is_on: bool) -> Change:
    """Any of them spoils an Aim, and the unconscious and the dead fall."""

    def flagged(figure: Figure) -> Figure:
        if getattr(figure, flag) == is_on:
            return figure
        figure = figure.but(**{flag: is_on}, aim=None if is_on else figure.aim)
        return figure.but(posture="lying") if figure.is_down else figure

    headline = fact("condition", condition=flag, on=is_on)
    return _rule(battle, ids, Msg("Set a condition"), headline, flagged)


def set_affliction(battle: Battle, ids: Collection[str], effect: Effect, is_on: bool) -> Change:
    """Blindness, a crippled limb and the like. Those who have it already keep theirs."""
    kind, limb = effect.kind, effect.limb
    if is_on:
        spared = [f.id for f in _figures(battle, ids) if not is_afflicted(f, kind, limb)]
        return replace(add_effect(battle, spared, effect), label=Msg("Set a condition"))

    def cured(figure: Figure) -> Figure:
        return figure.but(effects=tuple(e for e in figure.effects if (e.kind, e.limb) != (kind, limb)))

    return _rule(battle, ids, Msg("Set a condition"), _effect_fact(effect, False), cured)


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
    """Several figures are numbered, in the order of placing."""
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
    figures = (figure.but(own_dice=is_on) for figure in _figures(battle, ids))
    return Change(Msg("Change who rolls"), battle.with_figures(*figures))


def set_posture(battle: Battle, ids: Collection[str], posture: Posture) -> Change:
    headline = fact("condition", condition=posture, on=True)
    return _rule(battle, ids, Msg("Set posture"), headline, lambda f: f.but(posture=posture))


def set_ammo(battle: Battle, figure_id: str, weapon: Weapon, ammo: int) -> Change:
    figure = hands.with_weapon(battle.figure(figure_id), weapon.but(ammo=ammo))
    return Change(Msg("Set ammunition"), battle.with_figures(figure))


def add_effect(battle: Battle, ids: Collection[str], effect: Effect) -> Change:
    """A named effect takes the place of one of the same name.

    A crippled limb also drops what it holds, or brings the figure down.
    """

    def is_renewed(old: Effect) -> bool:
        return old.kind == effect.kind == "named" and old.name.casefold() == effect.name.casefold()

    def affected(figure: Figure) -> Figure:
        if effect.limb:
            return cripple(Table(), figure, effect.limb, effect.turns, effect.for_fight)
        return figure.but(effects=tuple(filterfalse(is_renewed, figure.effects))).with_effect(effect)

    return _rule(battle, ids, Msg("Add an effect"), _effect_fact(effect, True), affected)


def remove_effect(battle: Battle, figure_id: str, effect: Effect) -> Change:
    def relieved(figure: Figure) -> Figure:
        effects = list(figure.effects)
        if effect in effects:
            effects.remove(effect)
        return figure.but(effects=tuple(effects))

    return _rule(battle, [figure_id], Msg("End an effect"), _effect_fact(effect, False), relieved)


def level(character: Character, skill: str) -> int:
    """As `Character.level`, but an unlearned skill of IQ or HT defaults to that attribute, not to DX."""
    known = built_in_skills().get(name_id(skill))
    if known and known.attribute and known.attribute != "dx" and not character.learned(skill):
        return character.attribute(known.attribute) + _DEFAULTS[known.difficulty or "average"]
    return character.level(skill)


def roll_against(
    battle: Battle, ids: Collection[str], skill: str, modifier: int, table: Table, secret: bool = False
) -> Change:
    """Each figure rolls against an attribute or a skill."""
    events = []
    for figure in _figures(battle, ids):
        table.roll("check", figure.id, attempt, level(figure.character, skill) + modifier)
        headline = fact("check", skill=skill, modifier=modifier)
        events.append(event(battle, headline, figure, facts=table.take_facts(), secret=secret))
    return Change(Msg("Roll dice"), battle, tuple(events))


def chance_to_make(score: int) -> Fraction:
    return Fraction(sum(count for total, count in ways(3).items() if margin(total, score) >= 0), 6**3)


def chance_to_win(score: int, other: int) -> Fraction:
    """A quick contest outright: a tie is neither's."""
    throws = product(ways(3).items(), repeat=2)
    wins = sum(m * n for (ours, m), (theirs, n) in throws if margin(ours, score) > margin(theirs, other))
    return Fraction(wins, 6**6)


def quick_contest(
    battle: Battle,
    first: tuple[str, str, int],
    second: tuple[str, str, int],
    table: Table,
    secret: bool = False,
) -> Change:
    """Each side is a figure's id, an attribute or skill, and a modifier."""
    one, other = battle.figure(first[0]), battle.figure(second[0])
    scores = level(one.character, first[1]) + first[2], level(other.character, second[1]) + second[2]
    ours, theirs = contests.contest(table, one.id, scores[0], other.id, scores[1])
    lead = ours.margin - theirs.margin
    table.note("wins", one.id if lead > 0 else other.id if lead else "", margin=abs(lead))
    headline = fact("contest", skill=first[1], other_skill=second[1])
    return Change(
        Msg("Quick contest"), battle, (event(battle, headline, one, other, table.take_facts(), secret),)
    )


def harm(
    battle: Battle,
    ids: Collection[str],
    damage: Damage,
    at: Aim,
    table: Table,
    cause: str = "",
    ignores_dr: bool = False,
) -> Change:
    """Damage with no attacker, in plain dice, through the same armor and injury rules."""
    events: list[Event] = []
    for figure in _figures(battle, ids):
        part = at if has_locations(figure, battle.rules) else "torso"
        location = roll_location(table, figure.id, figure, battle.rules) if part == "random" else part
        impact = impact_on(figure, Force(damage), location, battle.rules)
        wound = hurt(table, figure.id, impact._replace(dr=0) if ignores_dr else impact)
        injury = table.amend("injury", figure.id, wound.injury)
        if injury != wound.injury:
            table.note("amended", figure.id, injury=injury)
        figure = suffer(table, figure, wound._replace(injury=injury), battle.rules)
        headline = fact("harm", cause=cause, location=location, injury=injury, body=figure.character.body)
        events.append(event(battle, headline, None, figure, table.take_facts()))
        battle = settle(battle, figure)
    return Change(Msg("Apply damage"), battle, tuple(events))


def heal(battle: Battle, ids: Collection[str], dice: Dice, table: Table) -> Change:
    """By a number or by dice, up to full HP. Above 0 HP the unconscious come round; the dead stay dead."""
    events: list[Event] = []
    for figure in _figures(battle, ids):
        if not can_heal(figure):
            continue
        total = table.roll("healing", figure.id, as_rolled, dice=dice.count) if dice.count else 0
        before = battle.hp(figure)
        figure = figure.but(lost=max(0, figure.lost - max(0, dice.result(total))))
        table.note("hp", figure.id, before=before, after=battle.hp(figure))
        if figure.unconscious and battle.hp(figure) > max(0, before):
            table.note("recovered", figure.id, condition="unconscious")
            figure = figure.but(unconscious=False)
        headline = fact("healed", amount=battle.hp(figure) - before)
        events.append(event(battle, headline, None, figure, table.take_facts()))
        battle = battle.with_figures(figure)
    return _turning(Change(Msg("Heal"), battle, tuple(events)), table)


def can_heal(figure: Figure) -> bool:
    return figure.lost > 0 and not figure.dead


def is_hurt(figure: Figure) -> bool:
    return not figure.dead and (
        figure.lost > 0 or figure.fatigue > 0 or figure.unconscious or any(map(is_wound, figure.effects))
    )


def restore(battle: Battle, ids: Collection[str], table: Table) -> Change:
    """All HP and FP come back, the unconscious get up and crippled limbs mend. The dead stay dead."""

    def whole(figure: Figure) -> Figure:
        return figure.but(
            lost=0,
            fatigue=0,
            effects=tuple(filterfalse(is_wound, figure.effects)),
            unconscious=False,
            stunned=False,
            shock=0,
            shock_doubled=False,
            late_shock=0,
            posture="standing" if figure.unconscious else figure.posture,
        )

    living = [figure for figure in _figures(battle, ids) if not figure.dead]
    events = tuple(event(battle, fact("healed", amount=f.lost), None, f) for f in living if f.lost > 0)
    return _turning(Change(Msg("Heal fully"), battle.with_figures(*map(whole, living)), events), table)


def _figures(battle: Battle, ids: Collection[str]) -> list[Figure]:
    return [figure for figure in battle.order() if figure.id in ids]


def _effect_fact(effect: Effect, is_on: bool) -> Fact:
    values = {"name": effect.name, "limb": effect.limb, "turns": effect.turns if is_on else None}
    return fact("condition", condition=effect.kind, on=is_on, **{k: v for k, v in values.items() if v})


def _rule(
    battle: Battle, ids: Collection[str], label: Msg, headline: Fact, edit: Callable[[Figure], Figure]
) -> Change:
    edited = [(figure, edit(figure)) for figure in _figures(battle, ids)]
    changed = [after for before, after in edited if after != before]
    events = () if battle.setup else tuple(event(battle, headline, figure) for figure in changed)
    return _turning(Change(label, settle(battle, *changed), events), RollingTable())


def _turning(change: Change, table: Table) -> Change:
    """When all were down and one gets up, the turn is its own."""
    if change.battle.turn is not None:
        return change
    battle, events = keep_turning(change.battle, table)
    return replace(change, battle=battle, events=change.events + events)
