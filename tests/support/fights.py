"""Attacks with chosen dice."""

import random
from dataclasses import replace

from hexbattle.battle.actions.listing import KINDS
from hexbattle.battle.fight.attacks import attack, usual_strike
from hexbattle.battle.fight.engagement import situation
from hexbattle.battle.fight.turns import end_turn
from hexbattle.rules.attack import judge
from hexbattle.rules.conditions import conditions
from hexbattle.rules.situation import Orders
from hexbattle.rules.table import RollingTable

# A plain hit that is not defended, after which every HT roll is made.
PLAIN = {"attack": 8, "defense": 16, "second_defense": 16, "critical": 10, "fumble": 7, "side": 1}
PLAIN |= dict.fromkeys(("knockdown", "knockout", "death", "consciousness"), 4) | {"stun": 18}


def dice(**rolls):
    """A total stands for every roll of its key; a list gives them in order."""
    given = {
        key: total if isinstance(total, list) else [total] * 50 for key, total in (PLAIN | rolls).items()
    }
    return RollingTable(random.Random(1), given)


def orders(battle, by="A", on="B", all_out=None, modifier=0, mode=None, options=(), **choices):
    attacker, target = battle.figure(by), battle.figure(on)
    strike = replace(usual_strike(battle, attacker, target, situation(battle, attacker, target)), at="torso")
    if mode is not None:
        strike = replace(strike, mode=strike.weapon.modes[mode])
    modifiers = {"free": modifier} if modifier else {}
    return Orders(replace(strike, **choices), all_out, skill_modifiers=modifiers, options=dict(options))


def judged(battle, by="A", on="B", **choices):
    attacker, target = battle.figure(by), battle.figure(on)
    chosen = orders(battle, by, on, **choices)
    return judge(attacker, target, situation(battle, attacker, target), chosen, battle.rules)


class Fought:
    def __init__(self, result, by, on):
        self.change, self.blows = result.change, result.blows
        self.battle = result.change.battle
        self.attacker, self.target = self.battle.figure(by), self.battle.figure(on)
        self.landing, self.wound = result.blows[0].landing, result.blows[0].wound
        self.injury = self.wound.injury if self.wound else 0
        self.conditions = set(conditions(self.target, self.battle.rules))
        facts = [fact for blow in result.blows for fact in blow.facts]
        self.rolls = [fact.key for fact in facts if fact.kind == "roll"]
        self.scores = {f.key: f.score for f in facts if f.kind == "roll"}


def fight(battle, rolls=None, by="A", on="B", force=False, **choices):
    result = attack(battle, by, on, orders(battle, by, on, **choices), dice(**(rolls or {})), force)
    return Fought(result, by, on)


def after_turns(battle, turns=1, **rolls):
    for _ in range(turns):
        battle = end_turn(battle, dice(**rolls)).battle
    return battle


def do(battle, action, force=False, **rolls):
    """The battle after the action."""
    return action.perform(battle, dice(**rolls), force).change.battle


def legal_actions(battle, figure):
    """What the rules allow now, once for each target. Those that need a hex are left out."""
    for kind in KINDS:
        for action in kind.offered(battle, figure):
            tries = [action]
            is_unaimed = action.target is None and action.hex is None
            if is_unaimed and action.aimed_at(battle) in ("figure", "figure_or_hex"):
                tries = [action.at_figure(target.id) for target in action.targets(battle)]
            yield from (one for one in tries if not one.why_not(battle))
