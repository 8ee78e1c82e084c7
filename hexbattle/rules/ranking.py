"""Every way that one fighter can attack another, rated under both kinds of damage."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Literal, NamedTuple

from hexbattle.rules import hands
from hexbattle.rules.attack import Blow, judge
from hexbattle.rules.attack_skill import effective_skill
from hexbattle.rules.equipment import Weapon
from hexbattle.rules.exchange import blow_count, expected_blow
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.locations import Aim, has_locations, locations
from hexbattle.rules.odds import Odds, chance_to_hit, odds
from hexbattle.rules.options import DEEPEST_DECEPTION, LEAST_DECEPTIVE_SKILL, OPTIONS, offered
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.situation import AllOut, Orders, Situation

_ALL_OUTS: tuple[AllOut, ...] = ("skill", "damage")
_ALL_OUTS_OF_TWO_STEPS: tuple[AllOut, ...] = ("double", "feint")
_DAMAGES: tuple[Literal["rolled", "fixed"], ...] = ("rolled", "fixed")
_BEST_PARTS = 3  # Trying every option at every part would take seconds, and only these have a chance.


class Rating(NamedTuple):
    first: Odds  # of the first blow
    injury: Fraction  # to expect from all the blows, each later one as if those before had drawn a defense


class Way(NamedTuple):
    """One way to attack."""

    orders: Orders
    rolled: Rating
    fixed: Rating
    needs_drawing: bool = False

    def under(self, rules: RuleSet) -> Rating:
        return self.fixed if rules.damage == "fixed" else self.rolled


def aims(target: Fighter, rules: RuleSet) -> list[Aim]:
    return [*locations(target, rules), "random"] if has_locations(target, rules) else ["torso"]


def deepest_deception(blow: Blow) -> int:
    """The most levels of Deceptive Attack that leave enough skill; 0 if even one is too many."""
    skill = effective_skill(blow.occasion._replace(orders=_deceiving(blow.orders, 0))).total
    return max(0, min(DEEPEST_DECEPTION, (skill - LEAST_DECEPTIVE_SKILL) // 2))


def best_deception(blow: Blow) -> int:
    """The depth at which the first blow is likeliest to land, and at least 1."""

    def chance(depth: int) -> Fraction:
        orders = _deceiving(blow.orders, depth)
        return chance_to_hit(
            judge(blow.attacker, blow.target, blow.situation, orders, blow.rules, blow.strike)
        )

    return max(range(1, deepest_deception(blow) + 1), key=chance, default=1)


def ways_to_attack(
    attacker: Fighter, target: Fighter, situation: Situation, like: Orders, rules: RuleSet
) -> Iterator[Way]:
    """Those that the rules allow, stowed weapons too, with the defenses and the GM's modifiers of `like`."""
    standing = {name: level for name, level in like.options.items() if OPTIONS[name].is_defenders}
    near = hands.at_hand(attacker, rules)
    for weapon in hands.arsenal(attacker, rules):
        holder = attacker if weapon in near else _holding(attacker, weapon)
        for mode in (mode for mode in weapon.modes if mode.damage and not mode.spreads):
            plain = replace(
                like,
                first=replace(like.first, weapon=weapon, mode=mode, shots=None),
                all_out=None,
                later={},
                options=standing,
            )
            for way in _with_one_mode(holder, target, situation, plain, rules):
                yield way._replace(needs_drawing=holder is not attacker)


def _with_one_mode(
    attacker: Fighter, target: Fighter, situation: Situation, plain: Orders, rules: RuleSet
) -> Iterator[Way]:
    def rated(orders: Orders) -> Iterator[Way]:
        if not judge(attacker, target, situation, orders, rules).refusal:
            rolled, fixed = (
                _rating(attacker, target, situation, orders, rules.but(damage=kind)) for kind in _DAMAGES
            )
            yield Way(orders, rolled, fixed)

    found = []
    for at in (at for at in aims(target, rules) if at != "weapon"):
        aimed = replace(plain, first=replace(plain.first, at=at))
        for way in rated(aimed):
            found.append(way)
            yield way
        for all_out in _ALL_OUTS:
            yield from rated(replace(aimed, all_out=all_out))
    for way in sorted(found, key=lambda way: -way.under(rules).injury)[:_BEST_PARTS]:
        for all_out in _ALL_OUTS_OF_TWO_STEPS:
            yield from rated(replace(way.orders, all_out=all_out))
        blow = judge(attacker, target, situation, way.orders, rules)
        for name in (name for name in offered(blow.occasion) if not OPTIONS[name].is_defenders):
            level = best_deception(blow) if name == "deceptive" else 1
            yield from rated(replace(way.orders, options={**way.orders.options, name: level}))


def _rating(
    attacker: Fighter, target: Fighter, situation: Situation, orders: Orders, rules: RuleSet
) -> Rating:
    targets = {target.id: (target, situation)}
    first, *later = (
        expected_blow(attacker, targets, orders, rules, n) for n in range(blow_count(attacker, orders))
    )
    chances = odds(first)
    return Rating(chances, sum((odds(blow).expected for blow in later if not blow.refusal), chances.expected))


def _deceiving(orders: Orders, depth: int) -> Orders:
    others = {
        name: level for name, level in orders.options.items() if name not in ("deceptive", "telegraphic")
    }
    return replace(orders, options=others | {"deceptive": depth} if depth else others)


def _holding(fighter: Fighter, weapon: Weapon) -> Fighter:
    """With this weapon in place of all that it holds."""
    return fighter.but(gear=(fighter.state(weapon).but(held=True, off_hand=False, readies=0),))
