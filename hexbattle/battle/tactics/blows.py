"""The best that can be made of one weapon against one foe: the part, the options and the All-Out Attack.

One judged blow gives the numbers. A part or an option only adds to them, so none needs judging afresh.
"""

from collections import Counter
from collections.abc import Hashable
from dataclasses import field, replace
from functools import lru_cache
from typing import NamedTuple

from hexbattle.battle.tactics.stances import can_spare_fp
from hexbattle.battle.tactics.worth import body_of, sturdiness, worth_of_hit
from hexbattle.frozen import frozen
from hexbattle.memo import Same, by_key, by_sheet, remembered
from hexbattle.rules import hands
from hexbattle.rules.attack import Blow, force_of, why_not_aim
from hexbattle.rules.attack_skill import ALL_OUT_SKILL, SNAP_SHOT, WILD_SKILL
from hexbattle.rules.bursts import Volley
from hexbattle.rules.character import Character
from hexbattle.rules.contests import feint_contest
from hexbattle.rules.damage import GRAZE, NICK, WHOLE, Force, hit_on
from hexbattle.rules.defense import best, shield_pd
from hexbattle.rules.effects import Effect, Limb
from hexbattle.rules.equipment import Mode
from hexbattle.rules.fighter import Fighter, focus_on
from hexbattle.rules.landing import land
from hexbattle.rules.locations import (
    Location,
    added_dr,
    locations,
    near_miss_strikes_torso,
    protection,
    to_hit,
)
from hexbattle.rules.odds import outcomes
from hexbattle.rules.options import LEAST_DECEPTIVE_SKILL, OPTIONS
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.score import Score
from hexbattle.rules.situation import AllOut, Arc, Orders, Situation

_A_CRITICAL = 0.002  # what any hit is worth at least, since a critical may pass the best armor
_PLAINER = 1.03  # how much better a cleverer blow must be to be chosen
_LEAST_FOR_A_PART = 7  # With less, aiming at a part is only a bet on a critical hit, and looks foolish.
_MOST_FEINT = 8  # A wider margin adds little.
_FOLLOW_UP = 0.15  # what a poison or the like adds to a hit


class Pick(NamedTuple):
    worth: float = 0
    at: Location = "torso"
    all_out: AllOut | None = None
    options: tuple[tuple[str, int], ...] = ()


class _Part(NamedTuple):
    at: Location
    penalty: int
    pd: int
    strays: bool  # a near miss strikes the torso
    worths: tuple[float, float, float]  # of a whole blow, a graze and a nick


class _Skill(NamedTuple):
    """The skill before the two modifiers that depend on all the others."""

    raw: int
    is_wild: bool
    snaps_under: int | None

    def plus(self, modifier: int) -> int:
        skill = self.raw + modifier
        if self.snaps_under is not None and skill < self.snaps_under:
            skill += SNAP_SHOT
        return min(skill, WILD_SKILL) if self.is_wild else skill


class _Variant(NamedTuple):
    all_out: AllOut | None = None
    options: tuple[tuple[str, int], ...] = ()
    skill: int = 0
    defense: int = 0
    blows: int = 1


@frozen
class _Kind:
    """All that the attack and defense rolls depend on, besides their scores."""

    by_margin: bool
    is_fixed: bool
    spreads: bool
    volley: Volley
    sample: Blow = field(compare=False)


class _Setting(NamedTuple):
    kind: _Kind
    defenses: tuple[int, ...]  # against the first blow, without PD
    later_defenses: tuple[int, ...]


def guarded(blow: Blow) -> Pick:
    """The best without an All-Out Attack. The blow is a plain one at the torso."""
    parts, setting, skill = _parts(blow, blow.force), _setting(blow), _skill(blow)
    variants = [_Variant()]
    if not (blow.rules.book.attack_options and blow.strike.mode.is_melee):
        return _best(parts, skill, setting, tuple(variants))
    occasion = blow.occasion
    levels = [("deceptive", depth) for depth in range(1, (skill.plus(0) - LEAST_DECEPTIVE_SKILL) // 2 + 1)]
    for name, level in [*levels, ("telegraphic", 1), ("rapid_strike", 1)]:
        option = OPTIONS[name]
        if not option.why_not(occasion):
            added = level * option.skill(occasion), level * option.defense(occasion, "parry")
            variants.append(_Variant(None, ((name, level),), *added, blows=1 + option.doubles_the_blow))
    found = _best(parts, skill, setting, tuple(variants))
    if can_spare_fp(blow.attacker, blow.rules) and not OPTIONS["mighty_blow"].why_not(occasion):
        force = force_of(occasion, {"mighty_blow": 1}, blow.volley.massed)
        single = tuple(variant for variant in variants if variant.blows == 1)
        mighty = _best(_parts(blow, force), skill, setting, single)
        if mighty.worth > found.worth * _PLAINER**4:
            return mighty._replace(options=(*mighty.options, ("mighty_blow", 1)))
    return found


def all_out(blow: Blow) -> Pick:
    """The best with one. A blow after a run must have been judged as an All-Out Attack for damage."""
    attacker, strike, book = blow.attacker, blow.strike, blow.rules.book
    setting, skill = _setting(blow), _skill(blow)
    plain = blow.occasion._replace(orders=replace(blow.orders, all_out=None))
    bonus = ALL_OUT_SKILL if strike.mode.is_melee else book.all_out_ranged_skill
    variants = [_Variant("skill", skill=bonus)]
    if strike.mode.is_melee and hands.can_strike_twice(attacker, strike.weapon, strike.mode, blow.rules):
        variants.append(_Variant("double", blows=2))
    force = force_of(plain, {}, blow.volley.massed) if blow.orders.all_out else blow.force
    found = _best(_parts(blow, force), skill, setting, tuple(variants))
    if strike.mode.is_melee:
        force = force._replace(bonus=book.all_out_damage(force.damage.dice))
        return max(found, _best(_parts(blow, force), skill, setting, (_Variant("damage"),)), key=_by_worth)
    return found


def after_feint(blow: Blow, resistance: int) -> float:
    """What the next turn's blow will be worth, if this turn goes on a Feint."""
    margins = _feint_margins(blow.feint_skill, resistance)
    parts, skill, setting = _parts(blow, blow.force), _skill(blow), _setting(blow)
    return _after_feint(parts, skill, setting, margins)


@remembered(kept=1024, answers=64)
def _after_feint(
    parts: list[_Part], skill: _Skill, setting: _Setting, margins: tuple[tuple[int, float], ...]
) -> float:
    return sum(p * _best(parts, skill, setting, (_Variant(defense=-margin),)).worth for margin, p in margins)


@lru_cache(maxsize=1024)
def _feint_margins(skill: int, resistance: int) -> tuple[tuple[int, float], ...]:
    weights, dice = outcomes(lambda table: min(_MOST_FEINT, feint_contest(table, "", skill, "", resistance)))
    return tuple((margin, weight / 6**dice) for margin, weight in weights.items())


def undefended(blow: Blow) -> float:
    """What the blow would be worth if its target had made an All-Out Attack."""
    setting = _setting(blow)._replace(defenses=(), later_defenses=())
    return _best(_parts(blow, blow.force), _skill(blow), setting, (_Variant(),)).worth


def _by_worth(pick: Pick) -> float:
    return pick.worth


def _skill(blow: Blow) -> _Skill:
    found, mode = blow.skill.modifiers, blow.strike.mode
    raw = blow.skill.total - found.get("wild_limit", 0) - found.get("snap_shot", 0)
    is_unaimed = not mode.is_melee and not focus_on(blow.attacker.aim, blow.target.id)
    return _Skill(raw, "wild" in found, mode.ss if is_unaimed and blow.rules.book.snap_shots else None)


def _setting(blow: Blow) -> _Setting:
    mode, scores = blow.strike.mode, tuple(blow.active_scores)
    later = scores
    if blow.tries and blow.tries[0].kind != "dodge":
        other = best([defense for defense in blow.defenses if defense is not blow.tries[0]])
        later = (other.score.total,) if other else ()
    by_margin = mode.is_melee or blow.rules.book.shots_fumble_by_margin
    return _Setting(
        _Kind(by_margin, blow.rules.damage == "fixed", mode.spreads, blow.volley, blow), scores, later
    )


@remembered(kept=4096, answers=128)
def _best(parts: list[_Part], skill: _Skill, setting: _Setting, variants: tuple[_Variant, ...]) -> Pick:
    found = Pick()
    for variant in variants:
        least = LEAST_DECEPTIVE_SKILL if variant.options and variant.options[0][0] == "deceptive" else 3
        for part in parts:
            total = skill.plus(variant.skill + part.penalty)
            if total < (max(least, _LEAST_FOR_A_PART) if part.penalty else least):
                continue
            worth = 0.0
            for defenses in (setting.defenses, setting.later_defenses)[: variant.blows]:
                scores = tuple(score + variant.defense for score in defenses) if variant.defense else defenses
                worth += (1 - worth) * _worth(total, scores, part, parts[0], setting.kind)
            if worth > found.worth * _PLAINER:
                found = Pick(worth, part.at, variant.all_out, variant.options)
    return found


def _worth(skill: int, defenses: tuple[int, ...], part: _Part, torso: _Part, kind: _Kind) -> float:
    total = 0.0
    for has_strayed, share, hits, chance in _chances(skill, defenses, part, torso, kind):
        total += chance * (1 - (1 - (torso if has_strayed else part).worths[share]) ** hits)
    return total


def _numbers(skill: int, defenses: tuple[int, ...], part: _Part, torso: _Part, kind: _Kind) -> Hashable:
    """Blows that agree in these land alike, whoever strikes and wherever."""
    return skill, defenses, part.pd, torso.pd if part.strays else None, kind


@by_key(_numbers, kept=50_000)
def _chances(
    skill: int, defenses: tuple[int, ...], part: _Part, torso: _Part, kind: _Kind
) -> list[tuple[bool, int, int, float]]:
    """Each way to land at these scores: whether it strayed to the torso, its share, hits and chance."""
    sample, strike = kind.sample, replace(kind.sample.strike, at=part.at)
    tries = tuple(sample.defenses[0]._replace(score=Score(score, {})) for score in defenses)
    blow = replace(
        sample,
        strike=strike,
        at=part.at,
        skill=Score(skill, {}),
        tries=tries,
        orders=Orders(strike),
        chosen={},
    )
    weights, dice = outcomes(lambda table: land(table, blow))
    found: Counter[tuple[bool, int, int]] = Counter()
    for landing, weight in weights.items():
        if landing.result == "hit":
            found[landing.location != part.at, (WHOLE, GRAZE, NICK).index(landing.share), landing.hits] += (
                weight
            )
    return [(*way, weight / 6**dice) for way, weight in sorted(found.items())]


def _parts(blow: Blow, force: Force) -> list[_Part]:
    target, mode, arc = blow.target, blow.strike.mode, blow.situation.arc
    state = added_dr(target), target.crippled, sturdiness(target, blow.rules)
    return _parts_of(body_of(target.character), blow.rules, _alike(mode), force, arc, *state)


@by_sheet
@lru_cache(maxsize=1024)
def _alike(mode: Mode) -> Same[Mode]:
    """One key for every equal mode, whoever's sheet it is on."""
    return Same(mode)


@remembered(records=2, answers=4096)
def _parts_of(
    character: Character,
    rules: RuleSet,
    same: Same[Mode],
    force: Force,
    arc: Arc,
    more_dr: int,
    crippled: frozenset[Limb],
    sturdy: float,
) -> list[_Part]:
    """The torso first, and of the others those that are better than every easier one."""
    target, mode = Fighter(name="", character=character, effects=(Effect(dr=more_dr),)), same.record
    shares = (WHOLE, GRAZE, NICK) if rules.damage == "fixed" else (WHOLE,)
    least = _A_CRITICAL + _FOLLOW_UP * (mode.follow_up is not None)
    found: list[_Part] = []
    aims = [at for at in locations(target, rules) if at not in ("torso", "weapon", *crippled)]
    for at in ("torso", *sorted(aims, key=lambda at: -to_hit(target, at, rules))):
        if found and why_not_aim(target, at, mode, force.damage, Situation(arc=arc), rules):
            continue
        pd = protection(target, at, force.damage.type, rules)[0] + shield_pd(target, rules, arc)
        hit = hit_on(target, force, at, rules)
        worths = (worth_of_hit(character, rules, hit._replace(share=share), sturdy) for share in shares)
        whole, pd = least + (1 - least) * next(worths), pd if rules.book.passive_defense else 0
        if any(other.pd <= pd and other.worths[0] >= whole for other in found):
            continue
        graze, nick = [least + (1 - least) * worth for worth in worths] or (whole, whole)
        strays = near_miss_strikes_torso(at, mode, force.damage.type, rules)
        found.append(_Part(at, to_hit(target, at, rules), pd, strays, (whole, graze, nick)))
    return found
