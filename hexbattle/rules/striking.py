"""One blow, from its attack roll to all that it does to both fighters."""

from typing import Literal

from hexbattle.frozen import frozen
from hexbattle.rules import derived, hands
from hexbattle.rules.attack import Blow
from hexbattle.rules.concentration import distract
from hexbattle.rules.consequences import Retreat
from hexbattle.rules.contests import best_weapon_skill, contest
from hexbattle.rules.damage import Wound, amended, hurt
from hexbattle.rules.defense import Defense, spend
from hexbattle.rules.fact import Fact
from hexbattle.rules.facts import HoldsOn, Retreated, ShieldUnready, SkillUsed
from hexbattle.rules.fatigue import tire
from hexbattle.rules.fighter import F
from hexbattle.rules.follow_ups import follow_up
from hexbattle.rules.fumbles import fumble
from hexbattle.rules.gun_facts import BurstLanded
from hexbattle.rules.injury import fall, take_wound
from hexbattle.rules.knockback import knock_back
from hexbattle.rules.landing import Landing, first_hit, land, later_hit, strikes_body
from hexbattle.rules.modifiers import score_of
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.table import Question, Table


@frozen
class Struck:
    """What came of one blow."""

    blow: Blow
    landing: Landing
    wounds: tuple[Wound, ...]  # one for each hit
    facts: tuple[Fact, ...]
    follow_up: Wound | None = None
    stray: "Struck | None" = None  # the second roll of a miss, against the other one of a hold

    @property
    def wound(self) -> Wound | None:
        """That of the first hit."""
        return self.wounds[0] if self.wounds else None

    @property
    def injury(self) -> int:
        return sum(wound.injury for wound in (*self.wounds, self.follow_up) if wound)


def strike(table: Table, attacker: F, target: F, blow: Blow) -> tuple[F, F, Struck]:
    """The rolls say whether it lands, the landing gives the hits, and each hit makes a wound."""
    rules, weapon, mode = blow.rules, blow.strike.weapon, blow.strike.mode
    if table.keeps_facts:
        table.note(SkillUsed(attacker.id, blow.skill.base, blow.skill.modifiers))
    landing = land(table, blow)
    if "mighty_blow" in blow.chosen:
        attacker = tire(table, attacker, 1, rules)
    tried = list(zip(blow.tries, landing.defenses, strict=False))
    if tried:
        target = defend(table, target, blow, [defense for defense, _ in tried])

    if blow.volley.is_burst:
        table.note(BurstLanded(attacker.id, blow.volley.shots, landing.hits))
    wounds: list[Wound] = []
    after = None
    # Whom a blast hurts depends on the map, so `battle.fight.blasts` goes on from its landing.
    if strikes_body(landing) and not mode.spreads:
        target, wounds = _wound(table, target, blow, landing)
        knock_back(table, attacker.id, target, wounds, rules)
        if mode.follow_up:
            injury = sum(wound.injury for wound in wounds)
            target, after = follow_up(table, attacker, weapon, mode, target, injury, rules)
    if target.casting and (tried or any(wound and wound.injury for wound in (*wounds, after))):
        target = distract(table, target)
    if landing.result == "hit" and landing.location == "weapon":
        target = _disarm(table, target, blow)
    elif landing.result == "defended" and tried:
        attacker, target = _check_breakage(table, attacker, target, blow, tried[-1][0])

    is_first_roll = not blow.situation.is_stray  # Only that one uses the weapon, or can fumble it.
    attacker = _use(attacker, blow) if is_first_roll else attacker
    is_thrown_off = bool(tried) and "perfect" in landing.defenses and mode.is_melee
    if is_first_roll and (landing.grade == "fumble" or is_thrown_off):
        attacker = fumble(table, attacker, weapon, mode, rules)
    for defense, grade in tried:
        if grade in ("blunder", "near_blunder") and not target.is_down:
            target = blunder(table, target, defense, rules)
    if mode.thrown and not mode.spreads:
        attacker = hands.let_go(table, attacker, weapon, None if landing.grade == "fumble" else target.id)
    return attacker, target, Struck(blow, landing, tuple(wounds), table.take_facts(), after)


class _Untroubled(Table):
    """Every roll is made."""

    def total(self, question: Question) -> int:
        return question.dice


def as_if_defended(attacker: F, target: F, blow: Blow) -> tuple[F, F]:
    """The two with no more than the blow and its first defense cost them, whatever the dice show."""
    table, weapon, mode = _Untroubled(), blow.strike.weapon, blow.strike.mode
    if blow.tries:
        target = defend(table, target, blow, [blow.tries[0]])
    attacker = _use(attacker, blow)
    return hands.let_go(table, attacker, weapon) if mode.thrown else attacker, target


def _wound(table: Table, target: F, blow: Blow, landing: Landing) -> tuple[F, list[Wound]]:
    """Each hit meets DR alone, and calls for its own HT rolls."""
    first, wounds = first_hit(blow, landing), []
    for number in range(landing.hits if first else 0):
        hit = first if first and number == 0 else later_hit(table, blow)
        wounds.append(amended(table, target.id, hurt(table, blow.attacker.id, hit)))
        target = take_wound(table, target, wounds[-1], blow.rules)
    return target, wounds


def defend(table: Table, target: F, blow: Blow, tried: list[Defense]) -> F:
    """What it costs the target to have rolled these defenses."""
    for defense in tried:
        target = spend(target, defense, blow.rules)
    if blow.strike.retreat:
        table.note(Retreated(target.id))
        table.cause(Retreat(target.id, blow.attacker.id))
        target = target.but(retreated=True, retreated_from=blow.attacker.id)
    if not blow.chosen:
        return target
    has_dodged = any(defense.kind == "dodge" for defense in tried)
    if "acrobatic" in blow.chosen and has_dodged:
        target = target.but(has_tumbled=True)
    if "drop" in blow.chosen and has_dodged:
        target = fall(table, target)
    if "feverish" in blow.chosen:
        target = tire(table, target, 1, blow.rules)
    return target


def _use(attacker: F, blow: Blow) -> F:
    """What attacking does to the weapon."""
    if blow.strike.weapon.id == hands.MISSILE:
        return attacker.but(missile=None)
    weapon, mode = attacker.character.weapon(blow.strike.weapon.id), blow.strike.mode
    if weapon is None:
        return attacker
    if mode.is_missile:
        shots = blow.volley.shots
        fired = attacker.state(weapon).fired + shots
        attacker = attacker.with_state(weapon, attacked=True, fired=fired, reloading=0)
        if weapon.ammo and not weapon.natural:
            attacker = hands.with_ammo(attacker, weapon, max(0, weapon.ammo - shots))
        return attacker
    if mode.thrown and mode.spreads and not weapon.natural:  # Nothing of a grenade is left to pick up.
        return hands.without(attacker, weapon)
    if weapon.unbalanced and blow.rules.book.unbalanced_needs_ready:
        return attacker.with_state(weapon, attacked=True, readies=mode.readies)
    return attacker.with_state(weapon, attacked=True)


def _disarm(table: Table, target: F, blow: Blow) -> F:
    skill = derived.plain_skill(blow.attacker.character, blow.strike.weapon, blow.strike.mode)
    skill = score_of(blow.attacker, "skill", skill, blow.rules).total
    attack, hold = contest(table, blow.attacker.id, skill, target.id, best_weapon_skill(target))
    if attack.margin > hold.margin:
        return hands.drop(table, target, *target.held[:1])
    table.note(HoldsOn(target.id))
    return target


def _breakage(total: int, score: int) -> Literal["breaks", "stands"]:
    return "breaks" if total <= score else "stands"


def _check_breakage(table: Table, attacker: F, target: F, blow: Blow, defense: Defense) -> tuple[F, F]:
    striking, parrying = blow.strike.weapon, defense.weapon
    if parrying is None or striking.natural or parrying.natural or not (striking.weight and parrying.weight):
        return attacker, target
    # Rounded, so that 0.3 lb against 0.1 lb is three times and no less.
    ratio = round(striking.weight / parrying.weight, 6)
    if blow.rules.book.only_parrying_weapon_breaks:
        is_parry_at_risk, is_strike_at_risk = ratio >= 3, False
        up_to = min(6, int(ratio) - 1)
    else:
        is_parry_at_risk, is_strike_at_risk = ratio > 3, round(parrying.weight / striking.weight, 6) > 3
        up_to = 2
    if is_parry_at_risk and table.roll("breakage", target.id, _breakage, up_to, dice=1) == "breaks":
        target = hands.shatter(table, target, parrying)
    if is_strike_at_risk and table.roll("breakage", attacker.id, _breakage, up_to, dice=1) == "breaks":
        attacker = hands.shatter(table, attacker, striking)
    return attacker, target


def blunder(table: Table, target: F, defense: Defense, rules: RuleSet) -> F:
    """An active defense of 17 or 18."""
    if defense.weapon and defense.mode:
        return fumble(table, target, defense.weapon, defense.mode, rules)
    if defense.kind == "block":
        table.note(ShieldUnready(target.id))
        return target.but(shield_ready=False)
    return fall(table, target)
