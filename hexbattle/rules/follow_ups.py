"""Venom and the like: what a blow brings after its own damage."""

from typing import NamedTuple

from hexbattle.rules import derived
from hexbattle.rules.damage import Force, Hit, Wound, amended, hit_on, hurt
from hexbattle.rules.effects import Affliction, Effect
from hexbattle.rules.equipment import Mode, Weapon
from hexbattle.rules.facts import Became
from hexbattle.rules.fighter import F, Fighter
from hexbattle.rules.gun_facts import Afflicted, FollowsUp
from hexbattle.rules.injury import afflict, fall, stun, take_wound
from hexbattle.rules.modifiers import resisting_score
from hexbattle.rules.mortality import kill, knock_out
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.success import check_grade
from hexbattle.rules.table import Table


class Dose(NamedTuple):
    """A follow-up as it meets one victim."""

    resist: int | None  # the score that stops all of it
    hit: Hit | None
    needs_injury: bool  # it is not a gaze or a gas, which act on any hit


def dose_for(attacker: Fighter, weapon: Weapon, mode: Mode, victim: Fighter, rules: RuleSet) -> Dose | None:
    if (follow_up := mode.follow_up) is None:
        return None
    score = resisting_score(victim, follow_up.resist, rules) if follow_up.resist else None
    hit = None
    if damage := derived.damage(
        attacker.character, weapon, mode.but(damage=follow_up.damage, max=None), rules
    ):
        force = Force(damage, is_area=mode.spreads, skips_dr=True)
        hit = hit_on(victim, force, "torso", rules)
    return Dose(score, hit, needs_injury=mode.damage is not None)


def resists(table: Table, victim: str, dose: Dose) -> bool:
    return dose.resist is not None and table.roll("resist", victim, check_grade, dose.resist) == "made"


def follow_up(
    table: Table, attacker: Fighter, weapon: Weapon, mode: Mode, victim: F, injury: int, rules: RuleSet
) -> tuple[F, Wound | None]:
    """After a hit that has done this injury. It acts once, however many hits a burst has landed."""
    dose = dose_for(attacker, weapon, mode, victim, rules)
    if mode.follow_up is None or dose is None or (dose.needs_injury and not injury):
        return victim, None
    table.note(FollowsUp(victim.id, str(mode.follow_up.resist) if mode.follow_up.resist else None))
    if resists(table, victim.id, dose):
        return victim, None
    wound = None
    if dose.hit:
        wound = amended(table, victim.id, hurt(table, victim.id if mode.spreads else attacker.id, dose.hit))
        victim = take_wound(table, victim, wound, rules)
    return inflict(table, victim, mode.follow_up.effect), wound


def inflict(table: Table, fighter: F, effect: Affliction | Effect | None) -> F:
    """Gives it a condition or a named effect, as a poison or a spell does."""
    if effect is None or fighter.dead:
        return fighter
    if isinstance(effect, Effect):
        if effect.kind == "named":
            table.note(Afflicted(fighter.id, effect.name, effect.turns))
        else:
            table.note(Became(fighter.id, effect.kind, effect.limb, fighter.character.body, effect.turns))
        return fighter.with_effect(effect)
    match effect:
        case "stunned":
            return stun(table, fighter)
        case "unconscious":
            return knock_out(table, fighter)
        case "dead":
            return kill(table, fighter)
        case "lying":
            return fall(table, fighter)
        case "kneeling" | "sitting":
            if fighter.is_down:
                return fighter
            table.note(Became(fighter.id, effect))
            return fighter.but(posture=effect)
        case "surprised":
            table.note(Became(fighter.id, effect))
            return fighter.but(surprised=True)
        case _:
            return afflict(table, fighter, effect, turns=1 if effect == "dazed" else None)
