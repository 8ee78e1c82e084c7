"""A whole attack, blow by blow, with all that it does to both fighters."""

from dataclasses import dataclass, replace
from typing import Generic, Literal

from hexbattle.messages import Msg, Problem, Refusal, Term
from hexbattle.rules import derived, hands
from hexbattle.rules.attack import Blow, can_strike_twice, first_that_reaches, judge, other_ready_weapons
from hexbattle.rules.blow import Landing, hit_of, land
from hexbattle.rules.contests import best_weapon_skill, contest
from hexbattle.rules.damage import Wound, amended, hurt
from hexbattle.rules.defense import Defense, has_second_try, spend
from hexbattle.rules.fact import Fact
from hexbattle.rules.facts import HoldsOn, NoSecondBlow, Retreated, ShieldUnready, SkillUsed
from hexbattle.rules.fighter import F, Fighter
from hexbattle.rules.fumbles import fumble
from hexbattle.rules.injury import fall, suffer
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.situation import Orders, Situation, Strike
from hexbattle.rules.table import Table


@dataclass(frozen=True)
class Struck:
    """What came of one blow."""

    blow: Blow
    landing: Landing
    wound: Wound | None
    facts: tuple[Fact, ...]


@dataclass(frozen=True)
class Exchange(Generic[F]):
    attacker: F
    target: F
    blows: tuple[Struck, ...]


def check(blow: Blow, force: bool) -> None:
    """Raises if the blow cannot be rolled."""
    if blow.refusal and not force:
        raise Refusal(blow.refusal)
    if blow.strike.mode.damage is None:
        raise Problem(Msg("{weapon}: its damage is not known", weapon=Term(blow.strike.weapon.name)))


def resolve(
    table: Table,
    attacker: F,
    target: F,
    situation: Situation,
    orders: Orders,
    rules: RuleSet,
    force: bool = False,
) -> Exchange[F]:
    blow = judge(attacker, target, situation, orders, rules)
    check(blow, force)
    if orders.all_out:
        attacker = attacker.but(maneuver="all_out_attack")
    else:
        attacker = attacker.but(maneuver="move_and_attack" if situation.has_run else "attack")
    attacker, target, first = _strike(table, attacker.but(guard=None, surprised=False), target, blow)
    blows = [first]

    if orders.all_out == "double":
        table.blow = 1
        blow = second_blow(attacker.but(aim=None), target, situation, orders, rules, force)
        is_overruled = force and (first.blow.refusal is not None or orders.second is not None)
        if blow.refusal and not (is_overruled and not attacker.is_down):
            lost = NoSecondBlow(attacker.id)
            blows = [replace(first, facts=(*first.facts, lost))]
        else:
            check(blow, force=True)
            attacker, target, second = _strike(table, attacker, target, blow)
            blows.append(second)
    return Exchange(attacker.but(aim=None, evaluate=None), target, tuple(blows))


def second_strike(attacker: Fighter, situation: Situation, orders: Orders, rules: RuleSet) -> Strike:
    """The GM's choice; or the first blow again, with the other weapon if this one cannot."""
    if orders.second:
        return orders.second
    first = orders.first
    others = other_ready_weapons(attacker, first.weapon)
    is_usable = not hands.why_not_ready(attacker, first.weapon, first.mode)
    if not others or (is_usable and can_strike_twice(attacker, first.weapon, first.mode, rules)):
        return first
    other = first_that_reaches(attacker, others, situation)
    return replace(first, weapon=other.weapon, mode=other.mode)


def second_blow(
    attacker: Fighter, target: Fighter, situation: Situation, orders: Orders, rules: RuleSet, force: bool
) -> Blow:
    """A defense or retreat that the first blow has used up gives way to the best one left."""
    strike = second_strike(attacker, situation, orders, rules)
    blow = judge(attacker, target, situation, orders, rules, strike)
    if blow.refusal and not (force and orders.second):
        strike = replace(strike, retreat=strike.retreat and not target.retreated)
        if not blow.tries or any(defense.why_not for defense in blow.tries) or has_second_try(target, rules):
            declined = "none" if strike.defense == "none" else None
            strike = replace(strike, defense=declined, second_defense=None)
        blow = judge(attacker, target, situation, orders, rules, strike)
    return blow


def _strike(table: Table, attacker: F, target: F, blow: Blow) -> tuple[F, F, Struck]:
    rules, weapon, mode = blow.rules, blow.strike.weapon, blow.strike.mode
    table.note(SkillUsed(attacker.id, blow.skill.base, blow.skill.modifiers))
    landing = land(table, blow)
    tried = list(zip(blow.tries, landing.defenses, strict=False))
    for defense, _ in tried:
        target = spend(target, defense, rules)
    if tried and blow.strike.retreat:
        table.note(Retreated(target.id))
        target = target.but(retreated=True)

    wound = None
    if hit := hit_of(blow, landing):
        wound = amended(table, target.id, hurt(table, attacker.id, hit))
        target = suffer(table, target, wound, rules)
    elif landing.result == "hit":
        target = _disarm(table, target, blow)
    elif landing.result == "defended" and tried:
        attacker, target = _check_breakage(table, attacker, target, blow, tried[-1][0])

    attacker = _use(attacker, blow)
    is_thrown_off = mode.is_melee and any(grade == "perfect" for _, grade in tried)
    if landing.grade == "fumble" or is_thrown_off:
        attacker = fumble(table, attacker, weapon, mode, rules)
    for defense, grade in tried:
        if grade in ("blunder", "near_blunder") and not target.is_down:
            target = _blunder(table, target, defense, rules)
    if mode.thrown:
        attacker = hands.let_go(attacker, weapon)
    return attacker, target, Struck(blow, landing, wound, table.take_facts())


def _use(attacker: F, blow: Blow) -> F:
    """What attacking does to the weapon."""
    weapon, mode = attacker.character.weapon(blow.strike.weapon.id), blow.strike.mode
    if weapon is None:
        return attacker
    attacker = attacker.with_state(weapon, attacked=True)
    if mode.is_missile:
        attacker = attacker.with_state(weapon, fired=attacker.state(weapon).fired + 1, reloading=0)
        if weapon.ammo and not weapon.natural:
            attacker = hands.with_weapon(attacker, weapon.but(ammo=weapon.ammo - 1))
    elif weapon.unbalanced and blow.rules.book.unbalanced_needs_ready:
        attacker = attacker.with_state(weapon, readies=mode.readies)
    return attacker


def _disarm(table: Table, target: F, blow: Blow) -> F:
    skill = derived.plain_skill(blow.attacker.character, blow.strike.weapon, blow.strike.mode)
    attack, hold = contest(table, blow.attacker.id, skill, target.id, best_weapon_skill(target))
    if attack.margin > hold.margin:
        return hands.drop(table, target, *target.held[:1])
    table.note(HoldsOn(target.id))
    return target


def _breakage(total: int, score: int) -> Literal["breaks", "stands"]:
    return "breaks" if total <= score else "stands"


def _check_breakage(table: Table, attacker: F, target: F, blow: Blow, defense: Defense) -> tuple[F, F]:
    striking, parrying = blow.strike.weapon, defense.weapon
    if parrying is None or any(w.natural or not w.weight for w in (striking, parrying)):
        return attacker, target
    # Rounded, so that 0.3 lb against 0.1 lb is three times and no less.
    ratio = round(striking.weight / parrying.weight, 6)
    if blow.rules.book.only_parrying_weapon_breaks:
        is_parry_at_risk, is_strike_at_risk, up_to = ratio >= 3, False, min(6, int(ratio) - 1)
    else:
        is_parry_at_risk, is_strike_at_risk, up_to = (
            ratio > 3,
            round(parrying.weight / striking.weight, 6) > 3,
            2,
        )
    if is_parry_at_risk and table.roll("breakage", target.id, _breakage, up_to, dice=1) == "breaks":
        target = hands.shatter(table, target, parrying)
    if is_strike_at_risk and table.roll("breakage", attacker.id, _breakage, up_to, dice=1) == "breaks":
        attacker = hands.shatter(table, attacker, striking)
    return attacker, target


def _blunder(table: Table, target: F, defense: Defense, rules: RuleSet) -> F:
    """An active defense of 17 or 18."""
    if defense.weapon and defense.mode:
        return fumble(table, target, defense.weapon, defense.mode, rules)
    if defense.kind == "block":
        table.note(ShieldUnready(target.id))
        return target.but(shield_ready=False)
    return fall(table, target)
