"""Every way that one fighter can attack another, rated under both kinds of damage."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hexbattle.rules import hands
from hexbattle.rules.attack import judge
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.locations import Aim, has_locations, locations
from hexbattle.rules.odds import Odds, odds
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.situation import AllOut, Orders, Situation

# Each of a double attack's blows is a plain one, so it needs no row of its own.
_MANEUVERS: tuple[AllOut | None, ...] = (None, "skill", "damage")


class Option(NamedTuple):
    orders: Orders
    rolled: Odds
    fixed: Odds

    def under(self, rules: RuleSet) -> Odds:
        return self.fixed if rules.damage == "fixed" else self.rolled


def aims(target: Fighter, rules: RuleSet) -> list[Aim]:
    return [*locations(target, rules), "random"] if has_locations(target, rules) else ["torso"]


def options(
    attacker: Fighter, target: Fighter, situation: Situation, like: Orders, rules: RuleSet
) -> Iterator[Option]:
    """Those that the rules allow, with the defenses and the GM's modifiers of `like`."""
    rolled, fixed = rules.but(damage="rolled"), rules.but(damage="fixed")
    weapons = hands.at_hand(attacker, rules)
    modes = [(weapon, mode) for weapon in weapons for mode in weapon.modes if mode.damage]
    for weapon, mode in modes:
        for all_out in _MANEUVERS:
            for at in aims(target, rules):
                strike = replace(like.first, weapon=weapon, mode=mode, at=at)
                orders = replace(like, first=strike, all_out=all_out, later={})
                blow = judge(attacker, target, situation, orders, rolled)
                if at != "weapon" and not blow.refusal:
                    yield Option(orders, odds(blow), odds(judge(attacker, target, situation, orders, fixed)))
