"""Judging an attack before any die: its skill, its force, the defenses, and why the rules would refuse it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from hexbattle.frozen import frozen
from hexbattle.memo import by_identities, by_sheet, once, remembered
from hexbattle.messages import Msg, Term
from hexbattle.rules import derived, hands
from hexbattle.rules.arms import Damage
from hexbattle.rules.aspects import attacking, defending, outline
from hexbattle.rules.attack_skill import effective_skill, is_past_half_range
from hexbattle.rules.book.edition import STRONGEST
from hexbattle.rules.bursts import Volley, most_shots, volley_of, why_not_fire
from hexbattle.rules.conditions import why_not_act, why_not_step
from hexbattle.rules.damage import Force, Hit, hit_on
from hexbattle.rules.defense import (
    Defense,
    Threat,
    best,
    defenses_with,
    has_second_try,
    plain_dodge,
    shield_pd,
)
from hexbattle.rules.dice import Dice
from hexbattle.rules.equipment import Mode, Weapon
from hexbattle.rules.fighter import DEFENSE_KINDS, Fighter, focus_on
from hexbattle.rules.locations import (
    EYES,
    POINTED,
    Aim,
    Location,
    has_closed_helm,
    protection,
)
from hexbattle.rules.options import (
    LEAST_DECEPTIVE_SKILL,
    OPTIONS,
    Occasion,
    in_force,
    why_not_follow,
    why_not_options,
)
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.score import Score
from hexbattle.rules.situation import Orders, Situation, Strike
from hexbattle.rules.tolerance import tolerance

_UNKNOWN = Damage(None, Dice(0), "cr")


@frozen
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
    defenses: list[Defense]  # all the target's, forbidden ones too
    tries: tuple[Defense, ...]  # none, one, or two with All-Out Defense
    refusal: Msg | None
    orders: Orders
    place: int  # among the attack's blows
    chosen: Mapping[str, int]  # the options that count for it

    @property
    def occasion(self) -> Occasion:
        return Occasion(
            self.attacker, self.target, self.situation, self.orders, self.strike, self.rules, self.place
        )

    @once
    def volley(self) -> Volley:
        return volley_of(self.attacker, self.strike, self.situation.yards)

    @once
    def active_scores(self) -> list[int]:
        """Before PD, and before they are kept from falling below 0."""
        return [defense.score.total for defense in self.tries]

    @once
    def critical_skill(self) -> int:
        """The skill that critical hits go by. Telegraphing a blow does not make it a better one."""
        if "telegraphic" not in self.chosen:
            return self.skill.total
        others = {name: level for name, level in self.orders.options.items() if name != "telegraphic"}
        return effective_skill(self.occasion._replace(orders=replace(self.orders, options=others))).total

    @once
    def feint_skill(self) -> int:
        """For the Feint of an All-Out Attack, which is made at no part and with no option."""
        plain = replace(self.orders, options={})
        return effective_skill(
            self.occasion._replace(orders=plain, strike=replace(self.strike, at="torso"))
        ).total

    def aimed_at(self, at: Aim) -> "Blow":
        """The same blow at another part, refused only for a reason that the part gives."""
        strike = replace(self.strike, at=at)
        skill = effective_skill(self.occasion._replace(strike=strike))
        refusal = why_not_aim(self.target, at, strike.mode, self.force.damage, self.situation, self.rules)
        return replace(
            self, strike=strike, at=at, skill=skill, refusal=refusal or _why_hopeless(skill, self.chosen)
        )

    def pd_of(self, location: Location) -> int:
        """With the shield's."""
        if location == "weapon" or not self.rules.book.passive_defense:
            return 0
        pd = protection(self.target, location, self.force.damage.type, self.rules)[0]
        return pd + shield_pd(self.target, self.rules, self.situation.arc)

    def hit_at(self, location: Location) -> Hit:
        """A whole hit on that part, and no critical one."""
        return hit_on(self.target, self.force, location, self.rules)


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
    # A retreat helps against melee attacks only, and one that lasts needs no second step.
    has_retreated = target.retreated_from == attacker.id and not _why_rooted(target, rules)
    keeps_retreating = has_retreated and strike.mode.is_melee and rules.book.retreat_lasts
    seen = target if strike.at == "weapon" else outline(target)
    strike, at, chosen, skill, force, threat, would_dodge, refusal = _offense(
        attacking(attacker), seen, situation, orders, strike, rules, index, keeps_retreating
    )
    wishes = strike.defense, strike.second_defense, would_dodge
    possible, tries, why_not_defense = _defense(
        plain_dodge(target, rules),
        defending(target),
        threat,
        rules,
        orders.defense_modifiers or None,
        *wishes,
    )
    refusal = (
        refusal
        or why_not_defense
        or (why_not_retreat(target, situation, rules) if strike.retreat and tries else None)
    )
    return Blow(
        rules,
        attacker,
        target,
        situation,
        strike,
        at,
        skill,
        force,
        possible,
        tries,
        refusal,
        orders,
        index,
        chosen,
    )


class _Offense(NamedTuple):
    """The attacker's half of a blow."""

    strike: Strike
    at: Aim
    chosen: Mapping[str, int]
    skill: Score
    force: Force
    threat: Threat
    would_dodge: bool  # an option of the defender's calls for a dodge
    refusal: Msg | None


@by_identities(8192)
def _offense(
    attacker: Fighter,
    target: Fighter,
    situation: Situation,
    orders: Orders,
    strike: Strike,
    rules: RuleSet,
    index: int,
    keeps_retreating: bool,
) -> _Offense:
    weapon, mode = strike.weapon, strike.mode
    if strike.retreat and (keeps_retreating or not mode.is_melee):
        strike = replace(strike, retreat=False)
    if situation.is_at_hex:
        strike = replace(strike, defense="none", retreat=False)
    if index and strike.shots:  # The blow before may have left fewer.
        strike = replace(strike, shots=min(strike.shots, most_shots(attacker, strike)))
    occasion = Occasion(attacker, target, situation, orders, strike, rules, index)
    volley = volley_of(attacker, strike, situation.yards)
    at, chosen = occasion.at, in_force(occasion)
    skill, force = effective_skill(occasion), force_of(occasion, chosen, volley.massed)

    feint = 0 if orders.all_out == "feint" else focus_on(attacker.feint, target.id)
    is_close = rules.book.close_combat_limits and situation.yards == 0 and not situation.has_closed_in
    by_options = tuple(
        (kind, name, level * OPTIONS[name].defense(occasion, kind))
        for name, level in chosen.items()
        for kind in DEFENSE_KINDS
    )
    retreats = strike.retreat or keeps_retreating
    threat = _threat(
        *_as_met(weapon, mode), situation.arc, feint, retreats, is_close, volley.is_burst, by_options
    )
    refusal = (
        why_not_act(attacker, rules)
        or hands.why_not_ready(attacker, weapon, mode)
        or why_not_fire(attacker, strike)
        or why_not_reach(attacker, weapon, mode, situation)
        or (
            _why_not_all_out(attacker, orders, rules) or why_not_options(occasion)
            if index == 0
            else why_not_follow(occasion)
        )
        or why_not_aim(target, at, mode, force.damage, situation, rules)
        or _why_hopeless(skill, chosen)
        or _why_no_damage(attacker, strike, rules)
    )
    would_dodge = any(OPTIONS[name].needs_dodge for name in chosen)
    return _Offense(strike, at, chosen, skill, force, threat, would_dodge, refusal)


_threat = remembered(records=2)(Threat)


@by_sheet
def _as_met(weapon: Weapon, mode: Mode) -> tuple[Weapon, Mode]:
    """To a defender five bandits' bows are one, however many arrows each has left."""
    return _first_equal((weapon.but(id="", ammo=None), mode))


@lru_cache(maxsize=1024)
def _first_equal(arms: tuple[Weapon, Mode]) -> tuple[Weapon, Mode]:
    return arms


def force_of(occasion: Occasion, chosen: Mapping[str, int], massed: int) -> Force:
    attacker, _, situation, orders, strike, rules, place = occasion
    damage = derived.damage(attacker.character, strike.weapon, strike.mode, rules) or _UNKNOWN
    if massed > 1:
        damage = replace(damage, dice=damage.dice.repeated(massed))
    is_mighty = "mighty_blow" in chosen
    # Such a shot is refused as a first blow, and as a later one it goes without the bonus.
    is_plain_shot = place and not strike.mode.is_melee and rules.book.all_out_ranged_skill_only
    bonus = rules.book.all_out_damage(damage.dice) if orders.all_out == "damage" and not is_plain_shot else 0
    return Force(
        damage,
        bonus=max(2, damage.dice.count) if is_mighty else bonus,
        bonus_for="mighty_blow" if is_mighty else None,
        halved_by="range" if is_past_half_range(attacker, strike.mode, situation.yards, rules) else None,
        is_missile=strike.mode.is_missile,
        is_from_behind=situation.arc == "rear",
        banes=strike.banes,
        finds_chink="chinks" in chosen,
        is_tight_beam=strike.mode.tight_beam and rules.book.tight_beams,
        dr_times=massed,
    )


def first_that_reaches(attacker: Fighter, weapons: list[Weapon], situation: Situation) -> Strike:
    """The first mode that reaches, of these weapons; failing that, the first of all."""
    strikes = [Strike(weapon, mode) for weapon in weapons for mode in weapon.modes]
    return next((s for s in strikes if not why_not_reach(attacker, s.weapon, s.mode, situation)), strikes[0])


def why_not_reach(attacker: Fighter, weapon: Weapon, mode: Mode, situation: Situation) -> Msg | None:
    yards = situation.yards
    if attacker.held_by and (yards or not mode.is_melee):
        return Msg("{name} is held, and can attack only at reach C", name=attacker.name)
    if mode.range:
        most = mode.range.maximum.yards(attacker.character.st)
        if yards > most:
            return Msg("{yards} yd away; the range is {most} yd", yards=yards, most=most)
    elif yards not in hands.reach_now(attacker, weapon, mode):
        if mode.reach and yards not in hands.for_its_body(attacker, mode.reach.yards):
            return Msg("{yards} yd away; reach {reach}", yards=yards, reach=mode.reach)
        return Msg("{yards} yd away; changing reach {reach} takes a Ready", yards=yards, reach=mode.reach)
    if situation.blocks_blows if mode.is_melee else situation.blocks_shots:
        return Msg("a wall, a shut door or an obstacle is in the way")
    return None


def why_not_aim(
    target: Fighter, at: Aim, mode: Mode, damage: Damage, situation: Situation, rules: RuleSet
) -> Msg | None:
    if mode.spreads and at != "torso":
        return Msg("a blast, an area or a cone strikes the torso")
    part = rules.book.locations["torso" if at == "random" else at]
    if not part.exists and at not in ("torso", "random"):
        return Msg("these rules have no such hit location")
    if at in tolerance(target.character.traits).lacks:
        return Msg("{name} has no such part", name=target.name)
    if at == "weapon" and not target.held:
        return Msg("{name} holds no weapon", name=target.name)
    if at == "eye" and has_closed_helm(target):
        return Msg("a closed helm covers the eyes; aim at its slit")
    if at == "eye_slit" and mode.is_swung and not mode.is_missile:
        return Msg("only a thrust or a missile can enter an eye slit")
    if at in EYES and situation.arc == "rear":
        return Msg("the eyes cannot be struck from behind")
    if part.pointed_only and damage.type not in POINTED and not (mode.tight_beam and rules.book.tight_beams):
        return Msg("only impaling and piercing attacks can aim at that part")
    return None


def _why_rooted(target: Fighter, rules: RuleSet) -> Msg | None:
    """Why it can neither make a retreat nor profit by one that it has made."""
    if target.held_by:
        return Msg("{name} is held and cannot retreat", name=target.name)
    if rules.book.retreat_lasts and (target.stunned or target.posture in ("sitting", "kneeling")):
        return Msg("{name} cannot retreat while stunned, sitting or kneeling", name=target.name)
    return None


def why_not_retreat(target: Fighter, situation: Situation, rules: RuleSet) -> Msg | None:
    if reason := _why_rooted(target, rules) or why_not_step(target, rules):
        return reason
    if target.retreated:
        return Msg("{name} has already retreated this turn", name=target.name)
    if not situation.can_retreat:
        return Msg("{name} has nowhere to retreat to", name=target.name)
    return None


def _why_no_damage(attacker: Fighter, strike: Strike, rules: RuleSet) -> Msg | None:
    if derived.is_off_the_table(attacker.character, strike.weapon, strike.mode, rules):
        return Msg("the damage table ends at ST {st}; give thrust and swing on the sheet", st=STRONGEST)
    return None


def _why_hopeless(skill: Score, chosen: Mapping[str, int]) -> Msg | None:
    if "deceptive" in chosen and skill.total < LEAST_DECEPTIVE_SKILL:
        return Msg("a Deceptive Attack must leave skill at 10 or more, not {skill}", skill=skill.total)
    return Msg("effective skill {skill} is under 3", skill=skill.total) if skill.total < 3 else None


def _why_not_all_out(attacker: Fighter, orders: Orders, rules: RuleSet) -> Msg | None:
    weapon, mode = orders.first.weapon, orders.first.mode
    if not mode.is_melee and rules.book.all_out_ranged_skill_only and orders.all_out not in (None, "skill"):
        return Msg("a ranged All-Out Attack can only add to skill")
    if orders.all_out == "feint" and not mode.is_melee:
        return Msg("a Feint takes a melee attack")
    if orders.all_out != "double" or hands.can_strike_twice(attacker, weapon, mode, rules):
        return None
    second = orders.later.get(1)
    if second.weapon.id != weapon.id if second else hands.other_ready_weapons(attacker, weapon):
        return None
    if mode.is_missile and mode.shots > 1:
        return Msg("{weapon}: only {most} loaded", weapon=Term(weapon.name), most=1)
    return Msg(
        "{weapon}: must be readied after each attack, so it cannot strike twice", weapon=Term(weapon.name)
    )


@by_identities(8192)
def _defense(
    dodge: int,
    target: Fighter,
    threat: Threat,
    rules: RuleSet,
    changed: Mapping[str, int] | None,
    wish: str | None,
    second_wish: str | None,
    would_dodge: bool,
) -> tuple[list[Defense], tuple[Defense, ...], Msg | None]:
    """The target's half of a blow: all its defenses, those that it tries, and any reason against them."""
    possible = defenses_with(dodge, target, threat, rules, changed or {})
    would_dodge = would_dodge and possible[0].why_not is None
    first, why_not = _choose(target, possible, wish or ("dodge" if would_dodge else None))
    if first is None:
        return possible, (), why_not
    if not has_second_try(target, rules):
        return possible, (first,), why_not
    if second_wish and second_wish.partition(":")[0] == first.kind:
        return possible, (first,), why_not or Msg("the second try must be a different defense")
    others = [defense for defense in possible if defense.kind != first.kind]
    second, why_not_second = _choose(target, others, second_wish)
    return possible, ((first, second) if second else (first,)), why_not or why_not_second


def _choose(target: Fighter, possible: list[Defense], wish: str | None) -> tuple[Defense | None, Msg | None]:
    if wish in (None, "none"):
        return (best(possible) if wish is None else None), None
    wished = [defense for defense in possible if wish in (defense.kind, defense.id)]
    if not wished and wish == "block":
        return None, Msg("{name} has no shield to block with", name=target.name)
    if not wished:
        return None, Msg("{name} has nothing to parry with", name=target.name)
    chosen = best(wished) or wished[0]
    return chosen, chosen.why_not
