"""The chips of an attack: which of them apply to a blow, and what choosing one does to the orders."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast, get_args

from hexbattle.battle.actions.choices import Amount, Choice, Switch, Value
from hexbattle.messages import Msg, Term
from hexbattle.rules import hands
from hexbattle.rules.attack import Blow
from hexbattle.rules.attack_skill import ALL_OUT_SKILL
from hexbattle.rules.bursts import most_shots
from hexbattle.rules.equipment import Mode
from hexbattle.rules.options import OPTIONS, offered
from hexbattle.rules.ranking import best_deception, deepest_deception
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.situation import AllOut, Orders
from hexbattle.rules.tolerance import tolerance

_DEPTH = "depth"
_BANE = "bane:"


def attack_choices(blow: Blow) -> tuple[Choice, ...]:
    """The attacker's, for the first blow: those that it could use, and any that is on."""
    return (*_shots(blow), *_all_outs(blow), *_options(blow, is_defenders=False), *_banes(blow))


def defense_choices(blow: Blow) -> tuple[Choice, ...]:
    return tuple(_options(blow, is_defenders=True))


def with_choice(blow: Blow, key: str, value: Value) -> Orders:
    orders = blow.orders
    if key in get_args(AllOut):
        return replace(orders, all_out=cast(AllOut, key) if value else None, later={})
    if key == "shots":
        is_all = value == most_shots(blow.attacker, blow.strike)
        return replace(orders, first=replace(orders.first, shots=None if is_all else int(value or 1)))
    if key.startswith(_BANE):
        bane = key.removeprefix(_BANE)
        others = tuple(other for other in orders.first.banes if other != bane)
        return replace(orders, first=replace(orders.first, banes=(*others, bane) if value else others))
    name = "deceptive" if key == _DEPTH else key
    options = {other: n for other, n in orders.options.items() if other not in (name, OPTIONS[name].excludes)}
    if value:
        options[name] = best_deception(blow) if key == "deceptive" else int(value)
    changes_blows = name == "extra_attack" or OPTIONS[name].doubles_the_blow
    return replace(orders, options=options, later={} if changes_blows else orders.later)


def all_out_skill(key: str, is_on: bool, mode: Mode, rules: RuleSet) -> Switch:
    """The All-Out Attack for skill, which is the only one that an attack on an area has."""
    bonus = f"{ALL_OUT_SKILL if mode.is_melee else rules.book.all_out_ranged_skill:+}"
    effect = Msg("All-Out Attack: {bonus} to skill.", bonus=bonus)
    return _all_out(key, Msg("All-Out {bonus}", bonus=bonus), is_on, effect)


def _all_out(key: str, name: Msg, is_on: bool, effect: Msg) -> Switch:
    return Switch(key, name, is_on, Msg("{effect} No active defense until its next turn.", effect=effect))


def _shots(blow: Blow) -> Iterator[Choice]:
    if (most := most_shots(blow.attacker, blow.strike)) > 1:
        meaning = Msg("More shots are likelier to hit, and a good roll lands several.")
        yield Amount("shots", Msg("Shots fired"), blow.volley.shots, 1, most, meaning)


def _all_outs(blow: Blow) -> Iterator[Choice]:
    attacker, weapon, mode, book = blow.attacker, blow.strike.weapon, blow.strike.mode, blow.rules.book
    yield all_out_skill("skill", blow.orders.all_out == "skill", mode, blow.rules)
    damage = f"{book.all_out_damage(blow.force.damage.dice):+}"
    has_two = hands.can_strike_twice(attacker, weapon, mode, blow.rules) or hands.other_ready_weapons(
        attacker, weapon
    )
    can_double = bool(has_two) and (mode.is_melee or not book.all_out_ranged_skill_only)
    rows = {
        "damage": (
            mode.is_melee,
            Msg("{bonus} damage", bonus=damage),
            Msg("All-Out Attack: {bonus} to damage.", bonus=damage),
        ),
        "double": (can_double, Msg("Two blows"), Msg("All-Out Attack: two blows.")),
        "feint": (
            mode.is_melee and bool(blow.tries),
            Msg("Feint first"),
            Msg("All-Out Attack: a Feint, then a blow."),
        ),
    }
    for key, (applies, name, effect) in rows.items():
        if applies or key == blow.orders.all_out:
            yield _all_out(key, name, key == blow.orders.all_out, effect)


def _options(blow: Blow, is_defenders: bool) -> Iterator[Choice]:
    """An option that the rules allow but that could change nothing is left out."""
    chosen, possible = blow.orders.options, set(offered(blow.occasion))
    for name, option in OPTIONS.items():
        if option.is_defenders != is_defenders or not (
            name in chosen or (name in possible and _is_of_use(name, blow))
        ):
            continue
        meaning = Msg("{option}: {reason}", option=option.title, reason=option.meaning)
        yield Switch(name, option.chip, name in chosen, meaning)
    if "deceptive" in chosen and not is_defenders:
        deepest = max(chosen["deceptive"], deepest_deception(blow))
        yield Amount(_DEPTH, Msg("Depth"), chosen["deceptive"], 1, deepest, OPTIONS["deceptive"].meaning)


def _is_of_use(name: str, blow: Blow) -> bool:
    if name == "deceptive":
        return bool(blow.tries) and deepest_deception(blow) > 0
    if name == "chinks":
        return blow.at == "random" or blow.hit_at(blow.at).dr > 0
    return bool(blow.tries) or not OPTIONS[name].is_defenders


def _banes(blow: Blow) -> Iterator[Choice]:
    """Only the GM knows whether the blade is silver."""
    for bane in tolerance(blow.target.character.traits).banes:
        meaning = Msg("The weapon is this, which the target's traits name.")
        yield Switch(_BANE + bane, Msg("Weapon: {bane}", bane=Term(bane)), bane in blow.strike.banes, meaning)
