"""All that a fighter's own traits, conditions, effects and shock add to a roll."""

from collections.abc import Mapping
from functools import cache, lru_cache

from hexbattle.rules import derived
from hexbattle.rules.arms import Resistance
from hexbattle.rules.conditions import CONDITIONS, Test
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.roll_kinds import RollKind
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.score import Score, score
from hexbattle.rules.traits import TRAITS, trait_levels


def modifiers(fighter: Fighter, roll: RollKind, rules: RuleSet) -> dict[str, int]:
    """By reason. A condition replaces a trait of the same reason: fresh blindness is worse than old."""
    found = dict(trait_modifiers(fighter.character.traits, roll))
    for holds, reason, bonus in _of_conditions(roll):
        if holds(fighter, rules):
            found[reason] = bonus
    if roll in ("melee", "ranged", "skill") and fighter.shock:
        found["shock"] = derived.shock_penalty(fighter, rules)
    if fighter.effects and roll in ("melee", "ranged"):
        found["effects"] = sum(effect.attack for effect in fighter.effects)
        if fighter.has_effect("blinded"):  # It no longer has that one eye.
            found.pop("one_eye", None)
    elif fighter.effects and roll in ("dodge", "block", "parry"):
        found["effects"] = sum(effect.defense for effect in fighter.effects)
    return found


def score_of(fighter: Fighter, roll: RollKind, base: int, rules: RuleSet, **more: int) -> Score:
    """The number to roll against, with the fighter's own modifiers and any that the occasion adds."""
    return score(base, modifiers(fighter, roll, rules) | more, {})


def resisting_score(fighter: Fighter, roll: Resistance, rules: RuleSet) -> int:
    """Against a poison or a spell. What helps every HT roll helps this one too."""
    base = fighter.character.attribute(roll.attribute.lower()) + roll.modifier
    return score_of(fighter, "ht", base, rules).total if roll.attribute == "HT" else base


@lru_cache(maxsize=4096)
def trait_modifiers(traits: tuple[str, ...], roll: RollKind) -> Mapping[str, int]:
    levels = trait_levels(traits).items()
    return {
        name: level * TRAITS[name].bonuses[roll] for name, level in levels if roll in TRAITS[name].bonuses
    }


@cache
def _of_conditions(roll: RollKind) -> list[tuple[Test, str, int]]:
    rows = CONDITIONS.items()
    return [(row.holds, row.reason or name, row.bonuses[roll]) for name, row in rows if roll in row.bonuses]
