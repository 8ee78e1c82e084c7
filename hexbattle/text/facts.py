"""The rolls and results under a headline, spelled out number by number."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Any, assert_never, get_args

from hexbattle.rules.book.rows import Critical
from hexbattle.rules.book.values import parse_ratio
from hexbattle.rules.damage import GRAZE
from hexbattle.rules.fact import Fact, Logged, understood
from hexbattle.rules.facts import (
    Amended,
    AppearanceLost,
    Became,
    BlowLost,
    CombatFact,
    DamageDone,
    Defends,
    EffectInjures,
    Feinted,
    FpChanged,
    HoldsOn,
    HouseRow,
    HpChanged,
    HtUsed,
    MajorWound,
    Recovered,
    Regenerates,
    Retreated,
    ScoreUsed,
    ShieldUnready,
    Shoves,
    SkillUsed,
    Strays,
    Stubbed,
    WeaponBroke,
    WeaponDropped,
    Wins,
    Wounded,
)
from hexbattle.rules.gun_facts import BurstLanded, GunFact, RolledForAll, Scatters
from hexbattle.rules.locations import Location
from hexbattle.rules.magic_facts import MagicFact
from hexbattle.rules.success import contested, margin
from hexbattle.rules.table import Roll
from hexbattle.rules.traits import parse_trait
from hexbattle.text.catalog import later, tr
from hexbattle.text.criticals import FUMBLE_EFFECTS, critical_text, named_critical_text
from hexbattle.text.guns import gun_fact
from hexbattle.text.isolation import isolated
from hexbattle.text.labels import (
    defense_name,
    ended_name,
    for_turns,
    location_name,
    modifier_name,
    named,
    roll_name,
    state_name,
)
from hexbattle.text.magic import magic_fact
from hexbattle.text.traits import trait_name
from hexbattle.text.wording import minus, notation, ratio, signed, term

_ATTACKS = {
    "critical": later("a critical hit"),
    "hit": later("hits"),
    "near_miss": later("misses by 1"),
    "miss": later("misses"),
    "fumble": later("a fumble"),
}
_DEFENSES = {
    "perfect": later("holds superbly"),
    "holds": later("holds"),
    "near_fail": later("fails by 1"),
    "near_blunder": later("fails by 1, with a blunder"),
    "fails": later("fails"),
    "blunder": later("fails, with a blunder"),
}
_CHECKS = {
    "critical_success": later("critical success"),
    "made": later("success"),
    "failed": later("failure"),
    "failed_badly": later("bad failure"),
    "critical_failure": later("critical failure"),
}
_SIDES = {
    "right": later("the right one"),
    "left": later("the left one"),
    "first": later("the first weapon"),
    "second": later("the second weapon"),
}
_EITHER_SIDE: Mapping[str | None, str] = {
    "weapon_arm": "arm",
    "shield_arm": "arm",
    "weapon_hand": "hand",
    "shield_hand": "hand",
}
_BREAKAGES = {"breaks": later("the weapon breaks"), "stands": later("the weapon holds")}
_FUMBLES: Mapping[Any, str] = FUMBLE_EFFECTS | {"stubs": later("an awkward blow")}
# These run on in one piece: `HP 11 → 5, a major wound, stunned`.
_RUN_ON = (
    HpChanged,
    FpChanged,
    Regenerates,
    MajorWound,
    Became,
    AppearanceLost,
    WeaponDropped,
    WeaponBroke,
    Recovered,
)
# It goes without saying whose these are.
_NAMELESS = (SkillUsed, DamageDone, Strays, BlowLost, Wins, BurstLanded, Scatters, RolledForAll)
_NAMELESS_ROLLS = ("attack", "location", "side", "critical", "scatter")


def unworded(logged: Logged) -> str:
    """A kind that this version does not know, from a file edited by hand, is shown as it is."""
    return logged.kind


def summed(base: object, modifiers: Mapping[str, int]) -> str:
    """`14, light −2, shock −1`."""
    parts = (
        f"{modifier_name(reason)}\N{NO-BREAK SPACE}{signed(value)}"
        for reason, value in modifiers.items()
        if value
    )
    return ", ".join((minus(base), *parts))


def spell_out(
    facts: Iterable[Fact], names: Mapping[str, str], subject: str = "", brief: bool = False
) -> list[str]:
    """One piece a step, headed by a name unless it is about `subject`. `brief` leaves out the sums."""
    pieces: list[str] = []
    defense, befell = "", None
    for saved in _without_early_sides(facts):
        fact = understood(saved)
        if isinstance(fact, Defends):
            defense = fact.by
        if brief and isinstance(fact, SkillUsed | ScoreUsed | HtUsed | Defends):
            continue
        try:
            piece = _piece(fact, names, defense)
        except (TypeError, ValueError):  # a log that someone has edited by hand
            piece = f"{saved.kind} {saved.saved_values()}"
        if not piece:
            continue
        is_nameless = isinstance(fact, _NAMELESS) or (isinstance(fact, Roll) and fact.key in _NAMELESS_ROLLS)
        if isinstance(fact, HouseRow) and pieces:
            pieces[-1] += f": {piece}"
        elif isinstance(fact, _RUN_ON) and fact.who == befell:
            pieces[-1] += f", {piece}"
        elif fact.who in names and fact.who != subject and not is_nameless:
            pieces.append(f"{isolated(names[fact.who])}: {piece}")
        else:
            pieces.append(piece)
        befell = fact.who if isinstance(fact, _RUN_ON) else None
    return pieces


def _without_early_sides(facts: Iterable[Fact]) -> Iterator[Fact]:
    """The chart names one arm or hand, but where a die for the side follows, that die decides."""
    for fact, following in pairwise((*facts, None)):
        is_open = isinstance(following, Roll) and following.key == "side"
        if is_open and isinstance(fact, Roll) and fact.outcome in _EITHER_SIDE:
            yield replace(fact, outcome=_EITHER_SIDE[fact.outcome])
        elif fact:
            yield fact


def _piece(fact: Logged, names: Mapping[str, str], defense: str) -> str:
    """Each module of facts has a union of its classes, and a function that words them all."""
    if isinstance(fact, CombatFact):
        return _combat(fact, names, defense)
    if isinstance(fact, GunFact):
        return gun_fact(fact)
    if isinstance(fact, MagicFact):
        return magic_fact(fact)
    return unworded(fact)


def _combat(fact: CombatFact, names: Mapping[str, str], defense: str) -> str:
    match fact:
        case Roll():
            return _roll(fact, defense)
        case SkillUsed():
            is_modified = any(fact.modifiers.values())
            return tr("skill {sum}", sum=summed(fact.base, fact.modifiers)) if is_modified else ""
        case ScoreUsed():
            return summed(fact.base, fact.modifiers)
        case HtUsed():
            return f"{tr('HT')} {summed(fact.base, fact.modifiers)}"
        case Strays():
            return tr("the blow strays to the torso")
        case BlowLost(number=None):
            return tr("the second blow cannot be struck")
        case BlowLost():
            return tr("blow {number} cannot be struck", number=fact.number)
        case Defends():
            if fact.base is None or not any(fact.modifiers.values()):
                return ""
            pd = ", " + tr("PD {pd}", pd=signed(fact.pd)) if fact.pd else ""
            return f"{defense_name(fact.by)} {summed(fact.base, fact.modifiers)}{pd}"
        case Retreated():
            return tr("retreats a step")
        case DamageDone():
            return _damage(fact)
        case HouseRow():
            return critical_text(Critical.model_validate_json(fact.row))
        case Amended():
            return tr("the GM makes the injury {injury}", injury=fact.injury)
        case HpChanged():
            return tr("HP {before} → {after}", before=minus(fact.before), after=minus(fact.after))
        case FpChanged():
            return tr("FP {before} → {after}", before=minus(fact.before), after=minus(fact.after))
        case Regenerates():
            return tr("regenerates")
        case MajorWound():
            return tr("a major wound")
        case Became():
            return for_turns(state_name(fact.condition, limb=fact.limb, body=fact.body or ""), fact.turns)
        case Recovered():
            return ended_name(fact.condition, fact.name or "", fact.limb, fact.body)
        case AppearanceLost():
            return tr("Appearance {levels}", levels=signed(fact.levels))
        case EffectInjures():
            return tr("{name} injures for {injury}", name=term(fact.name), injury=fact.injury)
        case Stubbed():
            return tr("hurts its {part} for {injury}", part=location_name(fact.location), injury=fact.injury)
        case WeaponDropped():
            return tr("drops: {weapon}", weapon=term(fact.weapon))
        case WeaponBroke():
            return tr("broken: {weapon}", weapon=term(fact.weapon))
        case HoldsOn():
            return tr("keeps hold of the weapon")
        case ShieldUnready():
            return tr("the shield is unready")
        case Feinted() if fact.margin and fact.at_once:
            return tr("defends at {penalty}", penalty=signed(-fact.margin))
        case Feinted() if fact.margin:
            return tr("defends at {penalty} next turn", penalty=signed(-fact.margin))
        case Feinted():
            return tr("is not fooled")
        case Shoves():
            result = tr("pushes {yards} yd", yards=fact.yards) if fact.yards else tr("too weak a push")
            return (
                result
                if fact.force is None
                else tr("twice thrust is {force}: {result}", force=fact.force, result=result)
            )
        case Wins(margin=None) if fact.who:
            return tr("{name} wins", name=names.get(fact.who, ""))
        case Wins() if fact.who:
            return tr("{name} wins by {margin}", name=names.get(fact.who, ""), margin=fact.margin)
        case Wins():
            return tr("a tie")
        case Wounded():
            state = "dead" if fact.dead else "unconscious" if fact.out else ""
            health = tr("HP {hp} of {full}", hp=minus(fact.hp), full=fact.full)
            return f"{isolated(fact.name)}: {health}" + (f", {state_name(state)}" if state else "")
        case _:
            assert_never(fact)


def _roll(roll: Roll, defense: str) -> str:
    key, total, score, outcome = roll.key, roll.total, roll.score, roll.outcome or ""
    name = roll_name(key)
    match key:
        case "damage" | "self_injury" | "effect":
            return ""  # the next piece has the number
        case "attack":
            name, result = "", named(_ATTACKS, outcome)
        case "defense" | "second_defense":
            name, result = defense_name(defense) if defense else name, named(_DEFENSES, outcome)
        case "location":
            result = location_name(outcome)
        case "side":
            result = named(_SIDES, outcome) if outcome in _SIDES else location_name(outcome)
        case "critical":
            result = outcome and named_critical_text(outcome)
        case "fumble":
            result = named(_FUMBLES, outcome)
        case "breakage":
            score, result = None, named(_BREAKAGES, outcome)
        case "check" | "contest" | "resist" if score is not None:
            # A contest goes by the plain difference, even where a success roll would not.
            is_plain = key != "check" and outcome == contested(total, score).outcome
            by = abs(score - total if is_plain else margin(total, score))
            name, result = "", tr("{outcome} by {margin}", outcome=named(_CHECKS, outcome), margin=by)
        case _:
            result = named(_CHECKS, outcome)
    return _rolled(name, total, score, result)


def _rolled(name: str, total: int, score: int | None, result: str) -> str:
    """A total that stands alone is easily taken for a score, so a language may say that it was rolled."""
    if score is not None:
        against = tr("{total} vs {score}", total=total, score=minus(score))
        if name:
            against = tr("{roll} {against}", roll=name, against=against)
        return f"{against}: {result}" if result else against
    if not name:
        return tr("{total}: {result}", total=total, result=result)
    if not result:
        return tr("{roll} {total}", roll=name, total=total)
    return tr("{roll} {total}: {result}", roll=name, total=total, result=result)


def multiplied(multiplier: Fraction, cause: str | None) -> str:
    """`vitals ×3`, or `Unliving ×1`."""
    return f"{causes(cause)} ×{ratio(multiplier)}".lstrip()


def causes(listed: str | None) -> str:
    """The hit location and the traits that a `Wound` lists."""
    names = (
        location_name(cause) if cause in get_args(Location) else trait_name(parse_trait(cause))
        for cause in (listed.split(";") if listed else ())
    )
    return ", ".join(names)


def _damage(done: DamageDone) -> str:
    """`1d+1 rolls 5 cut − DR 2 = 3, ×1.5 = 4`."""
    dice, amount = notation(done.dice), minus(done.amount)
    source = {
        "rolled": tr("{dice} rolls {amount}", dice=dice, amount=amount),
        "average": tr("{dice} averages {amount}", dice=dice, amount=amount),
        "full": tr("{dice} in full is {amount}", dice=dice, amount=amount),
    }
    steps = [amount if "d" not in done.dice else source.get(done.how, amount)]
    if done.bonus:
        steps.append(f"{modifier_name(done.bonus_for or 'all_out')} {signed(done.bonus)}")
    if done.halved:
        steps.append(tr("halved by range"))
    if done.divided:
        steps.append(tr("÷{divisor} for the distance", divisor=done.divided))
    if done.share:
        share = ratio(parse_ratio(done.portion or f"1/{done.share}"), as_fraction=True)
        steps.append(
            tr("a graze, {share}", share=share) if done.share == GRAZE else tr("a nick, {share}", share=share)
        )
    if done.times:
        steps.append(f"×{ratio(parse_ratio(done.times))}")
    basic, dr, kind = done.basic, done.dr, notation(done.type)
    text = ", ".join(steps) + (
        f" {kind}" if len(steps) == 1 and basic == done.amount else f": {basic} {kind}"
    )
    if done.blunt:
        text += (
            ", "
            + tr("stopped by DR {dr}", dr=dr)
            + ", "
            + tr("blunt trauma {injury}", injury=done.uncapped or done.injury)
        )
    elif basic <= dr:
        return f"{text}, " + (tr("stopped by DR {dr}", dr=dr) if basic else tr("no injury"))
    elif done.beaten:
        return f"{text}, " + tr("stopped, since its average does not pass DR {dr}", dr=dr)
    else:
        if dr:
            text += " − " + tr("DR {dr}", dr=dr) + f" = {basic - dr}"
        if done.multiplier != 1 or done.multiplied_for:
            product = done.uncapped or done.injury
            text += f", {multiplied(parse_ratio(done.multiplier), done.multiplied_for)} = {product}"
    if done.lessened is not None:
        text += f", {causes(done.lessened_for)} → {done.lessened}"
    is_capped = done.uncapped and done.lessened != done.injury
    return text + (", " + tr("at most {injury}", injury=done.injury) if is_capped else "")
