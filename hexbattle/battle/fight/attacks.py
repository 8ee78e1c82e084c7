"""An attack between two figures on the map."""

from dataclasses import replace

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, Event, event
from hexbattle.battle.fight.aftermath import follow_through, settle, steps_taken
from hexbattle.battle.fight.blasts import GROUND, Blast, Detonation, detonate, ground_at, why_not_dive
from hexbattle.battle.fight.engagement import situation
from hexbattle.battle.figure import Figure, Habit
from hexbattle.battle.headlines import Attacked
from hexbattle.battle.holds import partners
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex
from hexbattle.memo import remembered
from hexbattle.messages import Msg, Refusal
from hexbattle.rules import hands
from hexbattle.rules.attack import Blow, first_that_reaches, why_not_reach
from hexbattle.rules.equipment import Mode, Weapon
from hexbattle.rules.exchange import Targets, expected_blow, resolve
from hexbattle.rules.locations import Aim, locations
from hexbattle.rules.options import OPTIONS
from hexbattle.rules.situation import Orders, Situation, Strike
from hexbattle.rules.striking import Struck
from hexbattle.rules.table import Table


@frozen
class AttackResult:
    change: Change
    blows: tuple[Struck, ...]
    blasts: tuple[Detonation, ...] = ()  # of those blows that spread


def attack(
    battle: Battle, attacker_id: str, aim: str | Hex, orders: Orders, table: Table, force: bool = False
) -> AttackResult:
    """At a figure's id, or at a hex. Whose turn it is plays no part here: see `maneuvers.why_not_turn`."""
    before = _aiming(battle, attacker_id, aim)
    if (
        orders.divers
        and not force
        and (reason := why_not_dive(first_blow(battle, attacker_id, aim, orders), battle))
    ):
        raise Refusal(reason)
    targets = targets_of(battle, before, aim, orders)
    target, field = next(iter(targets.values()))[0], _Field(battle, table)
    habit = _habit_of(orders.first.weapon, orders.first.mode, target.id, orders.first.at)
    attacker = before.but(has_acted=battle.is_turn_of(before), habit=habit)
    exchange = resolve(table, attacker, targets, orders, battle.rules, force, field.settle)
    after, blasts, events = field.battle, tuple(field.blasts), []
    if exchange.attacker is not after.figure(attacker.id):
        after = after.with_figures(exchange.attacker)
    going_off = iter(blasts)
    for struck in exchange.blows if table.keeps_facts else ():
        events.append(_event(battle, attacker, targets[struck.blow.target.id][0], struck, orders))
        if struck.blow.strike.mode.spreads:
            events += next(going_off).events
        if stray := struck.stray:
            events.append(_event(battle, attacker, targets[stray.blow.target.id][0], stray, orders))
    movers = [key for key in targets if key != GROUND] + [key for blast in blasts for key in blast.wounds]
    swept = tuple([place for blast in blasts for place in blast.hexes])
    label = Msg("Attack: {name} on {target}", name=attacker.name, target=target.name)
    if target.id == GROUND:
        label = Msg("Attack on an area: {name}", name=attacker.name)
    change = Change(label, after, tuple(events), steps_taken(battle, after, movers), swept)
    return AttackResult(follow_through(battle, change, table), exchange.blows, blasts)


class _Field:
    """The battle from blow to blow of one attack. Distances and arcs stay as they were at its start."""

    def __init__(self, battle: Battle, table: Table) -> None:
        self.battle, self._table = battle, table
        self.blasts: list[Detonation] = []

    def settle(
        self, struck: Struck, attacker: Figure, targets: Targets[Figure]
    ) -> tuple[Struck, Figure, Targets[Figure]]:
        """A blast goes off, and a hold that cannot last ends, before the next blow."""
        before, table = self.battle, self._table
        now = settle(before, table, attacker, *[one for one, _ in targets.values() if one.id != GROUND])
        if struck.blow.strike.mode.spreads:
            blast = detonate(now, table, Blast.aimed(struck.blow, before), struck.landing)
            self.blasts.append(blast)
            now, wounds = blast.battle, blast.wounds.get(struck.blow.target.id, ())
            struck = replace(struck, wounds=wounds, facts=(*struck.facts, *blast.facts))
        self.battle, attacker, left = now, now.figure(attacker.id), {}
        for key, (one, placed) in targets.items():
            one = one if key == GROUND else now.figure(key)
            if placed.entangled and placed.entangled not in one.partner_ids:
                placed = replace(placed, entangled=situation(now, attacker, one).entangled)
            left[key] = one, placed
        return struck, attacker, left


def first_blow(battle: Battle, attacker_id: str, aim: str | Hex, orders: Orders) -> Blow:
    attacker = _aiming(battle, attacker_id, aim)
    return expected_blow(attacker, targets_of(battle, attacker, aim, orders), orders, battle.rules, 0)


def _aiming(battle: Battle, attacker_id: str, aim: str | Hex) -> Figure:
    """The attacker. An Aim at a figure also serves for the hex that it stands in."""
    attacker = battle.figure(attacker_id)
    watched = battle.find(attacker.aim.target) if attacker.aim and isinstance(aim, Hex) else None
    if attacker.aim and watched and aim in watched.hexes:
        return attacker.but(aim=attacker.aim.but(target=GROUND))
    return attacker


def targets_of(battle: Battle, attacker: Figure, aim: str | Hex, orders: Orders) -> Targets[Figure]:
    targets = [ground_at(aim) if isinstance(aim, Hex) else battle.figure(aim)]
    targets += [battle.figure(strike.target) for strike in orders.later.values() if strike.target]
    # A miss may strike the other one of a hold.
    targets += [
        other for one in targets for other in partners(battle.figures, one) if other.id != attacker.id
    ]
    found = {one.id: (one, situation(battle, attacker, one)) for one in targets}
    if GROUND in found:
        found[GROUND] = targets[0], replace(found[GROUND][1], is_at_hex=True)
    return found


def usual_orders(battle: Battle, attacker: Figure, target: Figure, placed: Situation) -> Orders:
    """Its usual strike, with the Extra Attacks that it has for free in melee."""
    strike = usual_strike(battle, attacker, target, placed)
    has_more = strike.mode.is_melee and attacker.character.has("extra_attack")
    return Orders(strike, options={"extra_attack": 1} if has_more else {})


def usual_strike(battle: Battle, attacker: Figure, target: Figure, situation: Situation) -> Strike:
    """What it last used, if that reaches; or else the first mode of a weapon at hand that does."""
    weapons = hands.at_hand(attacker, battle.rules)
    if habit := attacker.habit:
        weapon = next((weapon for weapon in weapons if weapon.id == habit.weapon), None)
        mode = weapon.modes[habit.mode] if weapon and habit.mode < len(weapon.modes) else None
        if weapon and mode and _is_usable(attacker, Strike(weapon, mode), situation):
            parts = locations(target, battle.rules) if habit.target == target.id else []
            # A disarm does no harm, so it is never repeated unasked.
            is_kept = habit.at in (*parts, "random") and habit.at != "weapon"
            return Strike(weapon, mode, habit.at if is_kept else "torso")
    if attacker.grip and situation.yards == 0:  # Its fists may be busy, but it can still kick.
        strikes = (Strike(weapon, mode) for weapon in weapons for mode in weapon.modes if mode.is_melee)
        if usable := next((one for one in strikes if _is_usable(attacker, one, situation)), None):
            return usable
    # One click must not throw away the only weapon in hand when a step would bring it into reach.
    strike = first_that_reaches(
        attacker, weapons if situation.yards == 0 else hands.armed(weapons), situation
    )
    melee = next((mode for mode in strike.weapon.modes if mode.is_melee), None)
    return Strike(strike.weapon, melee) if strike.mode.thrown and melee and situation.yards <= 3 else strike


def _is_usable(attacker: Figure, strike: Strike, situation: Situation) -> bool:
    is_busy = hands.why_hands_are_busy(attacker, strike.weapon, strike.mode)
    return not is_busy and not why_not_reach(attacker, strike.weapon, strike.mode, situation)


@remembered(records=2)
def _habit_of(weapon: Weapon, mode: Mode, target_id: str, at: Aim) -> Habit:
    place = weapon.modes.index(mode) if mode in weapon.modes else 0
    return Habit(target=target_id, weapon=weapon.id, mode=place, at=at)


def _event(battle: Battle, attacker: Figure, target: Figure, struck: Struck, orders: Orders) -> Event:
    blow, landing, wound = struck.blow, struck.landing, struck.wound
    spreads = blow.strike.mode.spreads  # Its victims have events of their own.
    headline = Attacked(
        weapon=blow.strike.weapon.name,
        mode=blow.strike.mode.name if len(blow.strike.weapon.modes) > 1 else None,
        ranged=not blow.strike.mode.is_melee,
        all_out=orders.all_out,
        options=" ".join(name for name in blow.chosen if not OPTIONS[name].is_defenders) or None,
        at=blow.at,
        result=landing.result,
        grade=landing.grade,
        by=blow.tries[len(landing.defenses) - 1].kind if blow.tries and landing.defenses else None,
        location=wound.location if wound and not spreads else landing.location,
        share=landing.share,
        injury=None if spreads else struck.injury,
        hits=landing.hits if landing.hits > 1 else None,
        body=target.character.body,
    )
    return event(battle, headline, attacker, None if target.id == GROUND else target, struck.facts)
