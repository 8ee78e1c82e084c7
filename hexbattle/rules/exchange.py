"""A whole attack: any number of blows, at any number of targets."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Generic

from hexbattle.frozen import frozen
from hexbattle.messages import Msg, Problem, Refusal, Term
from hexbattle.rules import hands
from hexbattle.rules.attack import (
    Blow,
    first_that_reaches,
    judge,
    why_not_aim,
    why_not_reach,
    why_not_retreat,
)
from hexbattle.rules.attack_skill import WILD_SKILL
from hexbattle.rules.defense import has_second_try
from hexbattle.rules.facts import BlowLost
from hexbattle.rules.fighter import F, Fighter
from hexbattle.rules.locations import Aim
from hexbattle.rules.options import blow_sources
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.score import score
from hexbattle.rules.situation import Orders, Situation, Strike
from hexbattle.rules.striking import Struck, as_if_defended, strike
from hexbattle.rules.table import Table

# Those whom the blows are aimed at, by id, the first blow's first, and how each stands to the attacker.
Targets = Mapping[str, tuple[F, Situation]]
# Plays out on the map what a blow has caused, and gives back the three as that leaves them.
Settle = Callable[[Struck, F, Targets[F]], tuple[Struck, F, Targets[F]]]


@frozen
class Exchange(Generic[F]):
    attacker: F
    blows: tuple[Struck, ...]


def check(blow: Blow, force: bool) -> None:
    """Raises if the blow cannot be rolled."""
    if blow.situation.is_at_hex and not blow.strike.mode.spreads:
        raise Problem(Msg("only an explosive, area or cone attack can be aimed at a hex"))
    if blow.refusal and not force:
        raise Refusal(blow.refusal)
    if not blow.strike.mode.is_known:
        raise Problem(Msg("{weapon}: its damage is not known", weapon=Term(blow.strike.weapon.name)))


def blow_count(attacker: Fighter, orders: Orders) -> int:
    return 1 + len(blow_sources(attacker, orders))


def resolve(
    table: Table,
    attacker: F,
    targets: Targets[F],
    orders: Orders,
    rules: RuleSet,
    force: bool = False,
    settle: Settle[F] | None = None,
) -> Exchange[F]:
    """Strikes each blow in turn. One that has become impossible is lost, and so are those after it."""
    targets = dict(targets)
    blow = _blow_now(attacker, targets, orders, rules, 0, force)
    check(blow, force)
    is_overruled = blow.refusal is not None
    attacker = _committed(attacker, orders, blow.situation)
    blows: list[Struck] = []
    for index in range(blow_count(attacker, orders)):
        if index:
            table.blow, blow = index, _blow_now(attacker, targets, orders, rules, index, force)
            if orders.spares_the_fallen and blow.target.is_down:
                break
            is_forced = force and (is_overruled or index in orders.later) and not attacker.is_down
            is_aimless = blow.situation.is_at_hex and not blow.strike.mode.spreads
            if is_aimless or (blow.refusal and not is_forced):
                lost = BlowLost(attacker.id, index + 1 if index > 1 else None)
                blows[-1] = replace(blows[-1], facts=(*blows[-1].facts, lost))
                break
            check(blow, force=True)
        attacker, target, struck = strike(table, attacker, targets[blow.target.id][0], blow)
        other = blow.situation.entangled
        if other and other in targets and _goes_astray(struck):
            bystander, placed = targets[other]
            attacker, bystander, stray = strike(
                table, attacker, bystander, stray_blow(blow, bystander, placed)
            )
            targets[other], struck = (bystander, placed), replace(struck, stray=stray)
        attacker, targets[target.id] = attacker.without_aim(), (target, blow.situation)
        if settle:
            struck, attacker, settled = settle(struck, attacker, targets)
            targets = dict(settled)
        blows.append(struck)
    attacker = attacker.but(evaluate=None) if attacker.evaluate else attacker
    return Exchange(attacker, tuple(blows))


def expected_blow(attacker: F, targets: Targets[F], orders: Orders, rules: RuleSet, index: int) -> Blow:
    """That blow as it will stand if each one before it has drawn a defense. The card shows this."""
    targets = dict(targets)
    for earlier in range(index):
        blow = _blow_now(attacker, targets, orders, rules, earlier, force=False)
        attacker, target = as_if_defended(attacker, targets[blow.target.id][0], blow)
        attacker, targets[target.id] = attacker.without_aim(), (target, blow.situation)
    return _blow_now(attacker, targets, orders, rules, index, force=False)


def _goes_astray(struck: Struck) -> bool:
    """A fumble has its own table, and a blast that misses scatters."""
    landing = struck.landing
    return landing.result == "miss" and landing.grade != "fumble" and not struck.blow.strike.mode.spreads


def stray_blow(missed: Blow, other: Fighter, situation: Situation) -> Blow:
    """The same blow at the other one of a hold, who takes the chosen defense if it can, or else its best."""
    at: Aim = "random" if missed.at == "random" else "torso"
    again = replace(missed.strike, at=at, second_defense=None, retreat=False)
    situation = replace(situation, is_stray=True)
    blow = judge(missed.attacker, other, situation, Orders(again), missed.rules)
    if again.defense != "none" and (not blow.tries or blow.tries[0].why_not):
        blow = judge(missed.attacker, other, situation, Orders(replace(again, defense=None)), missed.rules)
    cap = {"stray_limit": min(0, WILD_SKILL - missed.skill.total)}
    force = blow.force._replace(bonus=missed.force.bonus, bonus_for=missed.force.bonus_for)
    return replace(blow, skill=score(missed.skill.base, {**missed.skill.modifiers, **cap}, {}), force=force)


def _committed(attacker: F, orders: Orders, situation: Situation) -> F:
    """Having taken the maneuver."""
    if orders.all_out:
        return attacker.but(maneuver="all_out_attack", guard=None, surprised=False)
    return attacker.but(
        maneuver="move_and_attack" if situation.has_run else "attack", guard=None, surprised=False
    )


def _blow_now(
    attacker: F, targets: Targets[F], orders: Orders, rules: RuleSet, index: int, force: bool
) -> Blow:
    """A defense or retreat that an earlier blow has ruled out gives way to the best one left."""
    chosen = orders.later.get(index)
    target, situation = targets[chosen.target] if chosen and chosen.target else next(iter(targets.values()))
    if not index:
        return judge(attacker, target, situation, orders, rules)
    later = chosen or _usual_later_strike(attacker, situation, orders, rules, index)
    blow = judge(attacker, target, situation, orders, rules, later, index)
    if blow.refusal and not (force and chosen):
        later = replace(later, retreat=later.retreat and not why_not_retreat(target, situation, rules))
        is_inherited = not chosen and later.mode != orders.first.mode  # The part was chosen for another mode.
        if is_inherited and why_not_aim(target, blow.at, later.mode, blow.force.damage, situation, rules):
            later = replace(later, at="torso")
        if not blow.tries or any(defense.why_not for defense in blow.tries) or has_second_try(target, rules):
            later = replace(later, defense="none" if later.defense == "none" else None, second_defense=None)
        blow = judge(attacker, target, situation, orders, rules, later, index)
    return blow


def _usual_later_strike(
    attacker: Fighter, situation: Situation, orders: Orders, rules: RuleSet, index: int
) -> Strike:
    """An Extra Attack takes the next weapon. Others repeat the first, with the other hand if need be."""
    first, sources = orders.first, blow_sources(attacker, orders)
    source = sources[index - 1]
    if source == "extra_attack":
        return _next_in_turn(attacker, situation, first, rules, sources[:index].count(source))
    others = hands.other_ready_weapons(attacker, first.weapon)
    is_usable = not hands.why_not_ready(attacker, first.weapon, first.mode)
    # The first shot is fired, so one more round is enough.
    has_fired = first.mode.is_missile and attacker.state(first.weapon).attacked
    can_repeat = is_usable and (
        has_fired or hands.can_strike_twice(attacker, first.weapon, first.mode, rules)
    )
    if not others or (can_repeat and source != "dual_weapon"):
        return first
    other = first_that_reaches(attacker, others, situation)
    return replace(first, weapon=other.weapon, mode=other.mode)


def _next_in_turn(
    attacker: Fighter, situation: Situation, first: Strike, rules: RuleSet, steps: int
) -> Strike:
    """With the weapon so many places after the first blow's, among those that are ready and reach."""
    strikes = [first]
    weapons = hands.armed(hands.at_hand(attacker, rules))
    place = next((n for n, weapon in enumerate(weapons) if weapon.id == first.weapon.id), -1)
    for weapon in (*weapons[place + 1 :], *weapons[: max(0, place)]):
        mode = first_that_reaches(attacker, [weapon], situation).mode
        is_barred = hands.why_not_ready(attacker, weapon, mode) or why_not_reach(
            attacker, weapon, mode, situation
        )
        if mode.is_known and not is_barred:
            strikes.append(replace(first, weapon=weapon, mode=mode))
    if len(strikes) > 1 and hands.why_not_ready(attacker, first.weapon, first.mode):
        return strikes[1 + (steps - 1) % (len(strikes) - 1)]
    return strikes[steps % len(strikes)]
