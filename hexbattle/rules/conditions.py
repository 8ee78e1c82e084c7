"""A fighter's state as a list of names, for badges and for the `attack` command."""

from typing import Literal

from hexbattle.rules import derived
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.ruleset import RuleSet

DOUBLED_SHOCK_CAP = 8

# Gravest first. `dazed` must Do Nothing next turn; `off_balance` defends at -2; `effect` is a named one.
Condition = Literal[
    "dead",
    "unconscious",
    "stunned",
    "crippled",
    "lying",
    "kneeling",
    "sitting",
    "surprised",
    "dazed",
    "off_balance",
    "blinded",
    "eye_blinded",
    "deafened",
    "scarred",
    "reeling",
    "shock",
    "unready",
    "all_out_attack",
    "all_out_defense",
    "aim",
    "wait",
    "concentrate",
    "effect",
]


def conditions(fighter: Fighter, rules: RuleSet) -> tuple[Condition, ...]:
    up = not fighter.is_down
    holds: dict[Condition, bool] = {
        "dead": fighter.dead,
        "unconscious": fighter.unconscious and not fighter.dead,
        "stunned": fighter.stunned,
        "crippled": bool(fighter.crippled),
        "lying": fighter.posture == "lying",
        "kneeling": fighter.posture == "kneeling",
        "sitting": fighter.posture == "sitting",
        "surprised": up and fighter.surprised,
        "dazed": up and fighter.has_effect("dazed"),
        "off_balance": up and fighter.has_effect("off_balance"),
        "blinded": fighter.has_effect("blinded"),
        "eye_blinded": fighter.has_effect("eye_blinded"),
        "deafened": fighter.has_effect("deafened"),
        "scarred": fighter.has_effect("scarred"),
        "reeling": up and derived.is_reeling(fighter, rules),
        "shock": up and shock_penalty(fighter, rules) < 0,
        "unready": up and (not fighter.shield_ready or any(s.held and s.readies for s in fighter.states)),
        "all_out_attack": up and fighter.maneuver == "all_out_attack",
        "all_out_defense": up and fighter.maneuver == "all_out_defense",
        "aim": up and (fighter.aim or fighter.evaluate) is not None,
        "wait": up and fighter.maneuver == "wait",
        "concentrate": up and fighter.maneuver == "concentrate",
        "effect": fighter.has_effect("named"),
    }
    return tuple(name for name, does_hold in holds.items() if does_hold)


def shock_penalty(fighter: Fighter, rules: RuleSet) -> int:
    """Zero or less."""
    if not rules.shock or fighter.character.has("high_pain_threshold"):
        return 0
    cap = rules.book.shock_cap
    if cap is None:
        return -fighter.shock
    return -min(fighter.shock, max(cap, min(2 * cap, DOUBLED_SHOCK_CAP)) if fighter.shock_doubled else cap)
