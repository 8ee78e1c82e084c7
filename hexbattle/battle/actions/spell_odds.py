"""A spell's exact odds. Its subjects resist separately, so their rolls need not be walked together."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import prod

from hexbattle.battle.actions.outcome import Chances, Result
from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.casting import AimedSpell
from hexbattle.rules.casting import is_success, resistance, resists, roll_spell
from hexbattle.rules.damage import Hit
from hexbattle.rules.odds import injuries_of, outcomes
from hexbattle.rules.success import Attempt


def spell_chances(battle: Battle, aimed: AimedSpell) -> Chances:
    score, spell = aimed.score(battle).total, aimed.working.spell
    weights, dice = outcomes(lambda table: roll_spell(table, "", score))
    made = {rolled: Fraction(weight, 6**dice) for rolled, weight in weights.items() if is_success(rolled)}
    cast = sum(made.values(), Fraction(0))
    subjects = aimed.subjects(battle)
    scores = [resistance(subject, spell, battle.rules) for subject in subjects]

    def chance_that_all_resist(against: list[int | None]) -> Fraction:
        alike = Counter(against).items()
        each = (p * prod(_to_resist(a, score, rolled) ** n for a, n in alike) for rolled, p in made.items())
        return sum(each, Fraction(0)) if against else Fraction(0)

    def chances(resisted: Fraction, hit: Hit | None) -> Chances:
        results: dict[Result, Fraction] = {
            "success": cast - resisted,
            "failure": 1 - cast,
            "resisted": resisted,
        }
        possible = {result: chance for result, chance in results.items() if chance}
        return Chances(possible, _injuries(hit, cast - resisted) if hit else None)

    alone = {against: chance_that_all_resist([against]) for against in set(scores)}
    victims = {
        subject.id: chances(alone[against], aimed.hit_on(subject, battle))
        for subject, against in zip(subjects, scores, strict=True)
    }
    if spell.kind == "regular" and victims:
        return victims[subjects[0].id]
    return Chances(chances(chance_that_all_resist(scores), None).results, victims=victims)


@lru_cache(maxsize=4096)
def _to_resist(against: int | None, score: int, rolled: Attempt) -> Fraction:
    weights, dice = outcomes(lambda table: resists(table, "", against, score, rolled))
    return Fraction(weights.get(True, 0), 6**dice)


def _injuries(hit: Hit, affected: Fraction) -> Mapping[int, Fraction]:
    spread = {points: affected * chance for points, chance in injuries_of(hit).chances.items()}
    return spread | {0: spread[0] + 1 - affected}
