"""What a hit is worth: the share of its target that it takes out of the fight, from 0 to 1.

The chances are exact, since they come from walking the rules' own procedures. Only the weights are a guess.
"""

from dataclasses import replace
from functools import lru_cache

from hexbattle.memo import remembered
from hexbattle.rules import derived, hands
from hexbattle.rules.character import Character
from hexbattle.rules.damage import Hit, Wound, hurt
from hexbattle.rules.dice import Dice
from hexbattle.rules.fighter import LEGS, Fighter
from hexbattle.rules.injury import suffer
from hexbattle.rules.odds import outcomes
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.success import ways_to_make

_MOST_DICE = 12  # Beyond so many, the walk is slow, and their mean tells as much.
_OF_THE_BODY = {"st", "dx", "iq", "ht", "hp", "fp", "will", "traits", "armor", "shield", "dr", "body", "size"}
_STEPS = 4  # to which a target's HP are rounded, so that much the same question has one answer
_STAYING_POWER = 0.3  # the share of its HP that a figure can still take at 0


@lru_cache(maxsize=256)
def chance_of(score: int) -> float:
    """That a roll against it succeeds."""
    return ways_to_make(score) / 6**3


@remembered()
def body_of(character: Character) -> Character:
    """Only what a wound depends on. Five bandits have one body, and one that drops its sword keeps it."""
    return _body(character.model_dump_json(include=_OF_THE_BODY))


@lru_cache(maxsize=1024)
def _body(written: str) -> Character:
    return Character.model_validate_json(written)


def sturdiness(fighter: Fighter, rules: RuleSet) -> float:
    """About how much more injury will put it down."""
    full = max(1, derived.full_hp(fighter.character, rules))
    left = max(0, -(-derived.hp(fighter, rules) * _STEPS // full)) / _STEPS
    return full * (left + _STAYING_POWER)


@remembered(records=2, answers=10_000)
def worth_of_hit(character: Character, rules: RuleSet, hit: Hit, sturdy: float) -> float:
    total = 0.0
    for wound, chance in _wounds(hit):
        if wound.injury:
            hurt_share = min(1, wound.injury / sturdy)
            disabled = _disabling(character, rules, wound) if hurt_share < 1 else 1
            total += chance * (disabled + (1 - disabled) * hurt_share)
    return total


@lru_cache(maxsize=8192)
def _wounds(hit: Hit) -> list[tuple[Wound, float]]:
    """Without the numbers that do not matter afterwards, so that more of them are alike."""
    if hit.force.damage.dice.count > _MOST_DICE:
        damage = replace(hit.force.damage, dice=Dice(0, int(hit.force.damage.dice.mean)))
        hit = hit._replace(force=hit.force._replace(damage=damage))
    weights, dice = outcomes(lambda table: hurt(table, "", hit)._replace(basic=0, dr=0))
    return [(wound, weight / 6**dice) for wound, weight in weights.items()]


@remembered(records=2)
def _disabling(character: Character, rules: RuleSet, wound: Wound) -> float:
    """What the wound does to an unhurt figure of this sheet, apart from the HP."""
    fresh = Fighter(name="", character=character)
    weights, dice = outcomes(lambda table: _disability(suffer(table, fresh, wound, rules)))
    return float(sum(share * weight for share, weight in weights.items()) / 6**dice)


def _disability(after: Fighter) -> float:
    if after.is_down:
        return 1
    troubles = (
        (after.stunned, 0.3),
        (after.posture != "standing", 0.15),
        (after.crippled & hands.WEAPON_SIDE, 0.5),
        (after.crippled & hands.SHIELD_SIDE, 0.1),
        (after.crippled & LEGS, 0.3),
        (after.has_effect("blinded"), 0.6),
    )
    return min(0.9, sum(share for holds, share in troubles if holds))
