"""Attacks made with the whole body: a grapple, a shove and a slam. None has grazes or a critical table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from hexbattle.rules import derived
from hexbattle.rules.arms import Damage, Reach
from hexbattle.rules.attack import Blow, judge
from hexbattle.rules.consequences import Push
from hexbattle.rules.damage import Force, Hit, Wound, amended, hit_on, hurt, roll_amount
from hexbattle.rules.dice import Dice
from hexbattle.rules.equipment import SHIELDS, Mode, Weapon
from hexbattle.rules.facts import Shoves, SkillUsed
from hexbattle.rules.falling import collision_dice
from hexbattle.rules.fighter import F, Fighter
from hexbattle.rules.injury import fall, suffer, take_wound
from hexbattle.rules.knockback import knock_back, knockback_yards, roll_balance
from hexbattle.rules.landing import Landing, land
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.situation import Orders, Situation, Strike
from hexbattle.rules.striking import blunder, defend
from hexbattle.rules.table import Table
from hexbattle.rules.wrestling import collide, overbear

_PER_YARD = 2  # of the margin by which a slam's contest of ST is lost


class Collision(NamedTuple):
    """What each side of a slam deals to the other."""

    on_foe: Hit
    on_slammer: Hit


def body_strike(fighter: Fighter, skills: tuple[str, ...], damage: Literal["thr"] | None = None) -> Strike:
    """The body as a weapon of reach C and 1, with the best of these skills."""
    mode = Mode(name="body", damage=Damage(damage, Dice(0), "cr"), reach=Reach((0, 1)), can_parry=False)
    skill = max(skills, key=fighter.character.level)
    return Strike(Weapon(id="body", name="Body", skill=skill, natural=True, modes=(mode,)), mode)


def body_blow(
    attacker: Fighter,
    foe: Fighter,
    situation: Situation,
    strike: Strike,
    modifiers: Mapping[str, int],
    rules: RuleSet,
) -> Blow:
    """Judged as any melee attack is. Grazes belong to fixed damage, so it lands as if damage were rolled."""
    orders = Orders(strike, skill_modifiers={reason: value for reason, value in modifiers.items() if value})
    blow = judge(attacker, foe, situation, orders, rules)
    return replace(blow, rules=rules.but(damage="rolled")) if rules.damage == "fixed" else blow


def lay_hands(table: Table, attacker: F, foe: F, blow: Blow, rules: RuleSet) -> tuple[F, F, Landing]:
    """The attack roll and the defense, with all that they cost either side but a caster's Will roll."""
    table.note(SkillUsed(attacker.id, blow.skill.base, blow.skill.modifiers))
    landing = land(table, blow)
    tried = list(zip(blow.tries, landing.defenses, strict=False))
    if tried:
        # A foe who is caught does not get its step back.
        is_retreating = blow.strike.retreat and landing.result == "defended"
        spent = replace(blow, strike=replace(blow.strike, retreat=is_retreating))
        foe = defend(table, foe, spent, [defense for defense, _ in tried])
    if landing.grade == "fumble" and not blow.situation.is_stray:
        attacker = fall(table, attacker)
    for defense, grade in tried:
        if grade in ("blunder", "near_blunder") and not foe.is_down:
            foe = blunder(table, foe, defense, rules)
    return attacker, foe, landing


def shove_yards(table: Table, shover: Fighter, foe: Fighter, rules: RuleSet) -> int:
    thrust = roll_amount(table, shover.id, derived.thrust(shover.character, rules), rules.book)
    force = 2 * max(0, thrust.points)
    yards = knockback_yards(foe, force, rules)
    table.note(Shoves(shover.id, force=force, yards=yards))
    return yards


def collision(slammer: Fighter, foe: Fighter, velocity: int, rules: RuleSet) -> Collision:
    def hit(dealer: Fighter, victim: Fighter, adds: int) -> Hit:
        dice = collision_dice(derived.full_hp(dealer.character, rules), velocity)
        return hit_on(victim, Force(Damage(None, Dice(dice.count, dice.adds + adds), "cr")), "torso", rules)

    shield = slammer.character.shield
    return Collision(hit(slammer, foe, SHIELDS[shield].db if shield else 0), hit(foe, slammer, 0))


def crash(table: Table, slammer: F, foe: F, hits: Collision, rules: RuleSet) -> tuple[F, F, Wound]:
    """A slam that has hit. Both are hurt, and the weaker may fall. The wound is the foe's."""
    dealt = amended(table, foe.id, hurt(table, slammer.id, hits.on_foe))
    taken = amended(table, slammer.id, hurt(table, foe.id, hits.on_slammer))
    foe, slammer = take_wound(table, foe, dealt, rules), suffer(table, slammer, taken, rules)
    if dealt.basic and dealt.basic >= 2 * taken.basic:
        foe = fall(table, foe)
    elif taken.basic and taken.basic >= 2 * dealt.basic:
        slammer = fall(table, slammer)
    elif dealt.basic and dealt.basic >= taken.basic:
        foe = roll_balance(table, foe, foe.character.dx)
    knock_back(table, slammer.id, foe, [dealt], rules)
    knock_back(table, foe.id, slammer, [taken], rules)
    return slammer, foe, dealt


def bowl_over(table: Table, slammer: F, foe: F, hexes_run: int, rules: RuleSet) -> tuple[F, F, bool]:
    """A slam of two contests, and whether it is the foe that goes down."""
    if collide(slammer, foe, rules).lead(table) < 0:
        return slammer, foe, False
    lead = overbear(slammer, foe, hexes_run).lead(table)
    winner, loser = (slammer, foe) if lead > 0 else (foe, slammer)
    if yards := abs(lead) // _PER_YARD:
        table.cause(Push(loser.id, winner.id, yards))
    return fall(table, slammer) if lead < 0 else slammer, fall(table, foe) if lead > 0 else foe, lead > 0
