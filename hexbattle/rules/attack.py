"""Judging an attack before any die: its skill, its force, the defenses, and why the rules would refuse it."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from hexbattle.messages import Msg, Term
from hexbattle.rules import derived, hands
from hexbattle.rules.arms import Damage
from hexbattle.rules.book.edition import STRONGEST
from hexbattle.rules.conditions import why_not_act
from hexbattle.rules.damage import Force, Hit, hit_on
from hexbattle.rules.defense import Defense, Threat, best, defenses, has_second_try, shield_pd
from hexbattle.rules.dice import Dice
from hexbattle.rules.equipment import Mode, Weapon
from hexbattle.rules.fighter import Fighter, Focus
from hexbattle.rules.locations import (
    EYES,
    POINTED,
    Aim,
    Location,
    has_closed_helm,
    has_locations,
    protection,
    to_hit,
)
from hexbattle.rules.modifiers import modifiers
from hexbattle.rules.ranges import range_penalty
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.score import Score, score
from hexbattle.rules.situation import Orders, Situation, Strike, first_reason

WILD_SKILL = 9
_UNKNOWN = Damage(None, Dice(0), "cr")


@dataclass(frozen=True)
class Blow:
    """One blow, judged and ready for the dice."""

    rules: RuleSet
    attacker: Fighter
    target: Fighter
    situation: Situation
    strike: Strike
    at: Aim
    skill: Score
    force: Force
    options: list[Defense]
    tries: tuple[Defense, ...]  # none, one, or two with All-Out Defense
    refusal: Msg | None
    _parts: dict[Location, tuple[int, Hit]] = field(default_factory=dict, repr=False)

    @cached_property
    def active_scores(self) -> list[int]:
        return [defense.active for defense in self.tries]

    def aimed_at(self, at: Aim, orders: Orders) -> "Blow":
        """The same blow at another part, refused only for a reason that the part gives."""
        strike, situation = replace(self.strike, at=at), self.situation
        skill = effective_skill(self.attacker, self.target, situation, orders, strike, at, self.rules)
        refusal = why_not_aim(self.target, at, strike.mode, self.force.damage, situation, self.rules)
        return replace(self, strike=strike, at=at, skill=skill, refusal=refusal or _why_hopeless(skill))

    def exposed(self, location: Location) -> tuple[int, Hit]:
        """The PD of that part, shield included, and a plain hit on it."""
        if location not in self._parts:
            pd = protection(self.target, location, self.force.damage.type, self.rules)[0]
            pd += shield_pd(self.target, self.rules, self.situation.arc)
            has_pd = self.rules.book.passive_defense and location != "weapon"
            self._parts[location] = (
                pd if has_pd else 0,
                hit_on(self.target, self.force, location, self.rules),
            )
        return self._parts[location]


def judge(
    attacker: Fighter,
    target: Fighter,
    situation: Situation,
    orders: Orders,
    rules: RuleSet,
    strike: Strike | None = None,
    index: int = 0,
) -> Blow:
    """The first blow of these orders, or the given one, which `index` says the place of."""
    strike = strike or orders.first
    weapon, mode = strike.weapon, strike.mode
    if strike.retreat and not mode.is_melee:
        strike = replace(strike, retreat=False)  # it helps against melee attacks only
    at = strike.at if has_locations(target, rules) else "torso"
    skill = effective_skill(attacker, target, situation, orders, strike, at, rules)

    damage = derived.damage(attacker.character, weapon, mode, rules) or _UNKNOWN
    bonus = rules.book.all_out_damage(damage.dice) if orders.all_out == "damage" else 0
    is_halved = _is_past_half_range(attacker, mode, situation.yards, rules)
    force = Force(damage, bonus, "range" if is_halved else None, mode.is_missile, situation.arc == "rear")

    threat = Threat(weapon, mode, situation.arc, _amount(attacker.feint, target), strike.retreat)
    options = defenses(target, threat, rules, orders.defense_modifiers)
    tries, why_not_defense = _choose_defenses(target, options, strike, rules)
    refusal = first_reason(
        why_not_act(attacker, rules),
        hands.why_not_ready(attacker, weapon, mode),
        why_not_reach(attacker, weapon, mode, situation),
        _why_not_all_out(attacker, orders, rules) if index == 0 else None,
        why_not_aim(target, at, mode, damage, situation, rules),
        _why_hopeless(skill),
        _why_no_damage(attacker, strike, rules),
        why_not_defense,
        why_not_retreat(target, situation) if strike.retreat and tries else None,
    )
    return Blow(rules, attacker, target, situation, strike, at, skill, force, options, tries, refusal)


def effective_skill(
    attacker: Fighter,
    target: Fighter,
    situation: Situation,
    orders: Orders,
    strike: Strike,
    at: Aim,
    rules: RuleSet,
) -> Score:
    character, book, weapon, mode = attacker.character, rules.book, strike.weapon, strike.mode
    has_run = situation.has_overrun if orders.all_out else situation.has_run
    found = modifiers(attacker, "melee" if mode.is_melee else "ranged", rules)
    if found.get("blind", 0) >= situation.light:  # Only the worse of the two counts.
        found = {"light": situation.light} | found | {"blind": 0}
    if attacker.state(weapon).off_hand and not character.has("ambidextrous"):
        found["off_hand"] = -4
    found["weak"] = derived.weakness(character, weapon, mode)
    found["location"] = to_hit(target, at, rules)
    found["cover"] = situation.cover
    found["wild"] = -5 if situation.is_wild else book.on_the_move if has_run else 0
    turns_aimed = _amount(attacker.aim, target)
    if mode.is_melee:
        found["large_shield"] = -2 if character.shield == "large" else 0
        found["all_out"] = 4 if orders.all_out == "skill" else 0
        found["evaluate"] = min(3, _amount(attacker.evaluate, target))
        found["in_the_way"] = -4 * situation.foes_between
    else:
        has_acc = book.acc_at_any_range or not _is_past_half_range(attacker, mode, situation.yards, rules)
        found["range"] = range_penalty(situation.yards)
        found["size"] = target.character.size if book.size_for_shots else 0
        if turns_aimed:
            found["aim"] = (mode.acc if has_acc else 0) + min(turns_aimed - 1, book.most_extra_aim)
        found["all_out"] = book.all_out_ranged_skill if orders.all_out == "skill" else 0
        found["in_the_way"] = -4 * (situation.foes_between + situation.others_between)

    # These two depend on the skill after all the others.
    base, changed = derived.plain_skill(character, weapon, mode), orders.skill_modifiers
    is_unaimed = not mode.is_melee and book.snap_shots and not turns_aimed
    if is_unaimed and score(base, found, changed).total < mode.ss:
        found["snap_shot"] = -4
    if found["wild"] and changed.get("wild") != 0:
        found["wild_limit"] = min(0, WILD_SKILL - score(base, found, changed).total)
    return score(base, found, changed)


def first_that_reaches(attacker: Fighter, weapons: list[Weapon], situation: Situation) -> Strike:
    """The first mode that reaches, of these weapons; failing that, the first of all."""
    strikes = [Strike(weapon, mode) for weapon in weapons for mode in weapon.modes]
    return next((s for s in strikes if not why_not_reach(attacker, s.weapon, s.mode, situation)), strikes[0])


def why_not_reach(attacker: Fighter, weapon: Weapon, mode: Mode, situation: Situation) -> Msg | None:
    yards = situation.yards
    if mode.range:
        most = mode.range.maximum.yards(attacker.character.st)
        if yards > most:
            return Msg("{yards} yd away; the range is {most} yd", yards=yards, most=most)
    elif mode.reach and yards not in mode.reach.yards:
        return Msg("{yards} yd away; reach {reach}", yards=yards, reach=mode.reach)
    elif yards not in hands.reach_now(attacker, weapon, mode):
        return Msg("{yards} yd away; changing reach {reach} takes a Ready", yards=yards, reach=mode.reach)
    if situation.blocks_blows if mode.is_melee else situation.blocks_shots:
        return Msg("a wall, a shut door or an obstacle is in the way")
    return None


def why_not_aim(
    target: Fighter, at: Aim, mode: Mode, damage: Damage, situation: Situation, rules: RuleSet
) -> Msg | None:
    part = rules.book.locations["torso" if at == "random" else at]
    if not part.exists and at not in ("torso", "random"):
        return Msg("these rules have no such hit location")
    if at == "weapon" and not target.held:
        return Msg("{name} holds no weapon", name=target.name)
    if at == "eye" and has_closed_helm(target):
        return Msg("a closed helm covers the eyes; aim at its slit")
    if at == "eye_slit" and mode.is_swung and not mode.is_missile:
        return Msg("only a thrust or a missile can enter an eye slit")
    if at in EYES and situation.arc == "rear":
        return Msg("the eyes cannot be struck from behind")
    if part.pointed_only and damage.type not in POINTED:
        return Msg("only impaling and piercing attacks can aim at that part")
    return None


def why_not_retreat(target: Fighter, situation: Situation) -> Msg | None:
    if target.retreated:
        return Msg("{name} has already retreated this turn", name=target.name)
    if not situation.can_retreat:
        return Msg("{name} has nowhere to retreat to", name=target.name)
    return None


def can_strike_twice(attacker: Fighter, weapon: Weapon, mode: Mode, rules: RuleSet) -> bool:
    if mode.is_melee:
        return not (weapon.unbalanced and rules.book.unbalanced_needs_ready)
    shots_left = mode.shots - attacker.state(weapon).fired
    return mode.is_missile and (shots_left > 1 or not hands.reload_turns(weapon, mode))


def other_ready_weapons(attacker: Fighter, weapon: Weapon) -> list[Weapon]:
    return [held for held in attacker.held if held.id != weapon.id and not attacker.state(held).readies]


def _why_no_damage(attacker: Fighter, strike: Strike, rules: RuleSet) -> Msg | None:
    if derived.is_off_the_table(attacker.character, strike.weapon, strike.mode, rules):
        return Msg("the damage table ends at ST {st}; give thrust and swing on the sheet", st=STRONGEST)
    return None


def _why_hopeless(skill: Score) -> Msg | None:
    return Msg("effective skill {skill} is under 3", skill=skill.total) if skill.total < 3 else None


def _why_not_all_out(attacker: Fighter, orders: Orders, rules: RuleSet) -> Msg | None:
    weapon, mode = orders.first.weapon, orders.first.mode
    if not mode.is_melee and rules.book.all_out_ranged_skill_only and orders.all_out not in (None, "skill"):
        return Msg("a ranged All-Out Attack can only add to skill")
    if orders.all_out != "double" or can_strike_twice(attacker, weapon, mode, rules):
        return None
    second = orders.later.get(1)
    if second.weapon.id != weapon.id if second else other_ready_weapons(attacker, weapon):
        return None
    return Msg(
        "{weapon}: must be readied after each attack, so it cannot strike twice", weapon=Term(weapon.name)
    )


def _choose_defenses(
    target: Fighter, options: list[Defense], strike: Strike, rules: RuleSet
) -> tuple[tuple[Defense, ...], Msg | None]:
    first, why_not = _choose(target, options, strike.defense)
    if first is None:
        return (), why_not
    if not has_second_try(target, rules):
        return (first,), why_not
    if strike.second_defense and strike.second_defense.partition(":")[0] == first.kind:
        return (first,), why_not or Msg("the second try must be a different defense")
    others = [defense for defense in options if defense.kind != first.kind]
    second, why_not_second = _choose(target, others, strike.second_defense)
    return ((first, second) if second else (first,)), why_not or why_not_second


def _choose(target: Fighter, options: list[Defense], wish: str | None) -> tuple[Defense | None, Msg | None]:
    if wish in (None, "none"):
        return (best(options) if wish is None else None), None
    wished = [defense for defense in options if wish in (defense.kind, defense.id)]
    if not wished and wish == "block":
        return None, Msg("{name} has no shield to block with", name=target.name)
    if not wished:
        return None, Msg("{name} has nothing to parry with", name=target.name)
    chosen = best(wished) or wished[0]
    return chosen, chosen.why_not


def _is_past_half_range(attacker: Fighter, mode: Mode, yards: int, rules: RuleSet) -> bool:
    if mode.range is None or mode.range.half is None:
        return False
    half = mode.range.half.yards(attacker.character.st)
    return yards >= half if rules.book.half_damage_at_range else yards > half


def _amount(focus: Focus | None, target: Fighter) -> int:
    return focus.amount if focus and focus.target == target.id else 0
