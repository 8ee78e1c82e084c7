"""What a wound does beyond its HP: shock, stun, crippling, knockout and death."""

from typing import Literal, cast

from hexbattle.rules import derived
from hexbattle.rules.book.rows import CriticalEffect
from hexbattle.rules.concentration import distract, lose_spell
from hexbattle.rules.damage import Wound, crippling_injury
from hexbattle.rules.derived import DOUBLED_SHOCK_CAP
from hexbattle.rules.facts import AppearanceLost, Became, HpChanged, MajorWound
from hexbattle.rules.fatigue import tire
from hexbattle.rules.fighter import LEGS, Effect, EffectKind, F, Fighter, Limb
from hexbattle.rules.hands import SHIELD_SIDE, drop
from hexbattle.rules.locations import EYES, HEAD
from hexbattle.rules.mortality import check_death, ht_score, is_past_saving, kill, knock_out, makes_ht_roll
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.success import check_grade, is_critical_failure, margin
from hexbattle.rules.table import Table
from hexbattle.rules.tolerance import tolerance


def suffer(table: Table, fighter: F, wound: Wound, rules: RuleSet) -> F:
    """The fighter after the wound, and after every HT roll that it calls for."""
    fighter = take_wound(table, fighter, wound, rules)
    return distract(table, fighter) if wound.injury else fighter


def take_wound(table: Table, fighter: F, wound: Wound, rules: RuleSet) -> F:
    """Without a caster's roll to keep its spell, which comes once for all the wounds of a blow."""
    full, before = derived.full_hp(fighter.character, rules), derived.hp(fighter, rules)
    injury, row = wound.injury, wound.critical
    row_effect = row.effect if injury or not row.if_wounded else None
    if wound.type == "fat":
        if fighter.dead:
            return fighter
        fighter = tire(table, fighter.but(aim=None) if injury else fighter, injury, rules)
        return kill(table, fighter) if row_effect == "killed" else _bear(table, fighter, row_effect, wound)
    if injury:
        is_doubled = row_effect == "double_shock"
        fighter = fighter.but(
            lost=fighter.lost + injury,
            shock=_doubled_shock(fighter, injury, rules) if is_doubled else fighter.shock + injury,
            shock_doubled=fighter.shock_doubled or is_doubled,
            aim=None,
        )
        table.note(HpChanged(fighter.id, before=before, after=before - injury))
    if fighter.dead:
        return fighter
    if row_effect == "killed" or (injury and is_past_saving(fighter, rules)):
        return kill(table, fighter)

    body = tolerance(fighter.character.traits)
    cap = None if body.is_diffuse else crippling_injury(wound.location, full, rules.book)
    cripples = cap is not None and (injury >= cap or row_effect in ("crippled", "crippled_briefly"))
    if cap is not None and (cripples or row_effect == "double_shock"):
        # Double shock only numbs a limb: that is no true crippling, and does not stun.
        brief = {"crippled_briefly": 6, "double_shock": max(2, 16 - fighter.character.ht)}
        turns = None if injury >= cap else brief.get(row_effect or "")
        fighter = cripple(table, fighter, cast(Limb, wound.location), turns)
    is_blinding = injury > 2 if rules.book.eye_blinded_over == "two" else injury * 10 > full
    if wound.location in EYES and is_blinding and not body.is_diffuse:
        fighter = _blind_eye(table, fighter)
    fighter = _bear(table, fighter, row_effect, wound)

    is_major = injury * 2 > full or row_effect == "major_wound"
    if is_major:
        table.note(MajorWound(fighter.id))
    stagger = _roll_once_for_all if rules.book.one_knockdown_roll else _stun_and_roll
    if (part := body.acts_as(wound.location)) != wound.location:
        wound = wound._replace(location=part)
    fighter = stagger(table, fighter, wound, rules, is_major, cripples)
    return check_death(table, fighter, before, rules)


def stun(table: Table, fighter: F) -> F:
    if not fighter.stunned and not fighter.is_down:
        table.note(Became(fighter.id, condition="stunned"))
    return lose_spell(table, fighter.but(stunned=True, aim=None))


def fall(table: Table, fighter: F) -> F:
    if fighter.posture == "lying":
        return fighter
    table.note(Became(fighter.id, condition="lying"))
    return fighter.but(posture="lying", aim=None)


def afflict(table: Table, fighter: F, kind: EffectKind, turns: int | None = None) -> F:
    table.note(Became(fighter.id, condition=kind, turns=turns))
    return fighter.with_effect(Effect(kind=kind, turns=turns))


def cripple(table: Table, fighter: F, limb: Limb, turns: int | None = None, for_fight: bool = False) -> F:
    body = fighter.character.body
    table.note(Became(fighter.id, condition="crippled", limb=limb, turns=turns, body=body))
    fighter = fighter.with_effect(Effect(kind="crippled", limb=limb, turns=turns, for_fight=for_fight))
    if limb in LEGS or body == "beast":
        return fall(table, fighter)
    in_that_hand = [w for w in fighter.held if fighter.state(w).off_hand == (limb in SHIELD_SIDE)]
    return drop(table, fighter, *in_that_hand)


def can_stand(fighter: Fighter) -> bool:
    return not (fighter.crippled if fighter.character.body == "beast" else fighter.crippled & LEGS)


def _doubled_shock(fighter: Fighter, injury: int, rules: RuleSet) -> int:
    cap, unit = (
        None if fighter.shock_doubled else rules.book.shock_cap,
        derived.hp_per_shock(fighter.character, rules),
    )
    felt = fighter.shock if cap is None else min(fighter.shock, cap * unit)
    doubled = felt + injury + injury // unit * unit
    return max(felt + injury, min(DOUBLED_SHOCK_CAP * unit, doubled))


def _blind_eye(table: Table, fighter: F) -> F:
    if fighter.character.has("blind"):
        return fighter
    is_last = fighter.character.has("one_eye") or fighter.has_effect("eye_blinded")
    return afflict(table, fighter, "blinded" if is_last else "eye_blinded")


def _which_weapon(total: int, _score: int) -> Literal["first", "second"]:
    return "first" if total <= 3 else "second"


def _bear(table: Table, fighter: F, row_effect: CriticalEffect | None, wound: Wound) -> F:
    """A critical's effects other than those that change the wound itself."""
    match row_effect:
        case "drops_all":
            return drop(table, fighter, *fighter.held)
        case "drops_weapon":
            held = fighter.held
            if len(held) > 1 and table.roll("side", fighter.id, _which_weapon, dice=1) == "second":
                held = held[1:]
            return drop(table, fighter, *held[:1])
        case "dazed":
            return afflict(table, fighter, "dazed", turns=1)
        case "marked" if wound.type == "cr":
            return afflict(table, fighter, "deafened")
        case "marked":
            table.note(AppearanceLost(fighter.id, levels=-2 if wound.type in ("burn", "cor") else -1))
            return afflict(table, fighter, "scarred")
        case "stunned":
            return stun(table, fighter)
        case "knocked_out":
            return knock_out(table, fighter)
        case "blinded":
            return stun(table, afflict(table, fighter, "blinded"))
        case "eye_blinded":
            return stun(table, _blind_eye(table, fighter))
    return fighter


def _stun_and_roll(
    table: Table, fighter: F, wound: Wound, rules: RuleSet, is_major: bool, cripples: bool
) -> F:
    """Third edition: stun needs no roll, and falling and knockout have one each."""
    full = derived.full_hp(fighter.character, rules)
    if wound.reaches_brain and wound.injury * 2 > full:
        fighter = knock_out(table, fighter)
    if is_major or cripples or (wound.reaches_brain and wound.injury * 3 > full):
        fighter = stun(table, fighter)
    if is_major and fighter.posture != "lying" and not makes_ht_roll(table, fighter, "knockdown", rules):
        fighter = fall(table, fighter)
    is_jarring = wound.reaches_brain or wound.location == "head"
    is_jarring = is_jarring or (wound.location == "vitals" and wound.type == "cr")
    needs_roll = is_jarring and wound.basic >= max(1, wound.dr) and not fighter.is_down
    if needs_roll and not makes_ht_roll(table, fighter, "knockout", rules):
        fighter = knock_out(table, fighter)
    return fighter


def _knockdown_grade(total: int, score: int) -> Literal["made", "failed", "failed_badly"]:
    is_bad = margin(total, score) <= -5 or is_critical_failure(total, score)
    return "failed_badly" if is_bad else check_grade(total, score)


def _roll_once_for_all(
    table: Table, fighter: F, wound: Wound, rules: RuleSet, is_major: bool, cripples: bool
) -> F:
    """Fourth edition: one roll decides stun, falling and knockout."""
    is_major = is_major or cripples
    is_tender = wound.injury > 0 and (wound.location in HEAD or wound.location == "vitals")
    if fighter.is_down or not (is_major or is_tender):
        return fighter
    by_part = (
        rules.book.locations[wound.location].knockdown
        if is_major and not tolerance(fighter.character.traits).without_parts
        else 0
    )
    score = ht_score(table, fighter, "stagger", rules, location=by_part)
    grade = table.roll("knockdown", fighter.id, _knockdown_grade, score)
    if grade == "made":
        return fighter
    fighter = drop(table, fall(table, stun(table, fighter)), *fighter.held)
    return knock_out(table, fighter) if grade == "failed_badly" else fighter
