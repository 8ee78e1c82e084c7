"""What happens to a fighter as its turn begins and ends."""

from hexbattle.memo import by_sheet
from hexbattle.rules import derived
from hexbattle.rules.conditions import PASSING
from hexbattle.rules.damage import Wound, roll_amount
from hexbattle.rules.facts import EffectInjures, HpChanged, Recovered, Regenerates
from hexbattle.rules.fatigue import stay_awake
from hexbattle.rules.fighter import Effect, F, WeaponState, gear_of
from hexbattle.rules.injury import suffer
from hexbattle.rules.mortality import knock_out, makes_ht_roll
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.spells import SpellOn
from hexbattle.rules.table import Table

# The keys of the rolls that a passing turn calls for.
TURN_ROLLS = ("effect", "consciousness", "will", "stun")


def rested(fighter: F) -> F:
    """Without its last maneuver, with its defenses back, and with its spells a second older."""
    gear = fighter.gear and _rested_gear(fighter.gear)
    effects = fighter.effects
    if effects and any(effect.kind in PASSING for effect in effects):
        effects = tuple(effect for effect in fighter.effects if effect.kind not in PASSING)
    if (fighter.evaluate or fighter.feint) and fighter.maneuver not in (None, "evaluate", "feint"):
        fighter = fighter.but(evaluate=None, feint=None)  # A Wait has kept them until now.
    return fighter.but(
        maneuver=None,
        guard=None,
        blocks=0,
        parries=0,
        retreated=False,
        retreated_from=None,
        has_tumbled=False,
        gear=gear,
        effects=effects,
        casting=None if fighter.stunned else fighter.casting,
        spells_on=fighter.spells_on and tuple(map(_spell_a_turn_on, fighter.spells_on)),
    )


@by_sheet
def _rested_gear(gear: tuple[WeaponState, ...]) -> tuple[WeaponState, ...]:
    return gear_of(
        *(s.with_changes(parries=0, attacked=False, reloading=s.fired and s.reloading) for s in gear)
    )


def begin_turn(table: Table, fighter: F, rules: RuleSet) -> F:
    fighter = run_effects(table, _regenerate(table, rested(fighter), rules), rules)
    hp, full, book = derived.hp(fighter, rules), derived.full_hp(fighter.character, rules), rules.book
    if hp <= 0 and not fighter.is_down:
        modifier = -(-hp // max(1, full)) if book.consciousness_worsens else 0
        if not makes_ht_roll(table, fighter, "consciousness", rules, wounds=modifier):
            fighter = knock_out(table, fighter)
    fighter = stay_awake(table, fighter, rules)
    return _shake_off_stun(table, fighter, rules) if book.stun_ends_at_start else fighter


def finish_turn(table: Table, fighter: F, rules: RuleSet, has_acted: bool) -> F:
    # One who acted and was stunned afterwards has yet to lose a turn to it.
    if not rules.book.stun_ends_at_start and (not has_acted or fighter.maneuver == "do_nothing"):
        fighter = _shake_off_stun(table, fighter, rules)
    fighter = end_effects(table, fighter)
    has_focus = fighter.casting or fighter.aim or fighter.evaluate or fighter.feint
    if not (fighter.shock or fighter.shock_doubled or has_focus):
        return fighter
    return fighter.but(
        shock=0,
        shock_doubled=False,
        casting=fighter.casting if fighter.maneuver == "concentrate" else None,
        aim=fighter.aim if fighter.maneuver in ("aim", "wait") else None,
        evaluate=fighter.evaluate if fighter.maneuver in ("evaluate", "wait") else None,
        feint=fighter.feint if fighter.maneuver in ("feint", "wait") else None,
    )


def run_effects(table: Table, fighter: F, rules: RuleSet) -> F:
    """A second passes for each effect, and those that injure do so. No armor stops them."""
    if not fighter.effects or not any(effect.turns or effect.injury for effect in fighter.effects):
        return fighter
    running = [effect for effect in fighter.effects if effect.turns != 0]
    fighter = fighter.but(effects=tuple(_a_turn_on(effect) for effect in fighter.effects))
    for effect in running:
        if effect.injury and not fighter.dead:
            amount = max(0, roll_amount(table, fighter.id, effect.injury, rules.book, key="effect").points)
            table.note(EffectInjures(fighter.id, name=effect.name, injury=amount))
            fighter = suffer(table, fighter, Wound("torso", "tox", amount, 0, amount), rules)
    return fighter


def end_effects(table: Table, fighter: F) -> F:
    if not fighter.effects or all(effect.turns != 0 for effect in fighter.effects):
        return fighter
    for effect in fighter.effects:
        if effect.turns == 0:
            body = effect.limb and fighter.character.body
            table.note(Recovered(fighter.id, effect.kind, effect.limb, effect.name or None, body))
    return fighter.but(effects=tuple(effect for effect in fighter.effects if effect.turns != 0))


def after_a_rest(table: Table, fighter: F, seconds: int) -> F:
    """Stun and shock are over, and effects and spells are so much older. No effect injures meanwhile."""
    effects = tuple(e.but(turns=max(0, e.turns - seconds)) if e.turns else e for e in fighter.effects)
    spells = tuple(on.but(turns=max(0, on.turns - seconds)) for on in fighter.spells_on)
    fighter = fighter.but(effects=effects, spells_on=spells, stunned=False, shock=0, shock_doubled=False)
    return fighter if fighter.dead else end_effects(table, fighter)


def _regenerate(table: Table, fighter: F, rules: RuleSet) -> F:
    healed = fighter.lost and min(fighter.lost, fighter.character.trait_level("regeneration"))
    if healed <= 0 or fighter.dead:
        return fighter
    before = derived.hp(fighter, rules)
    table.note(Regenerates(fighter.id))
    table.note(HpChanged(fighter.id, before=before, after=before + healed))
    return fighter.but(lost=fighter.lost - healed)


def _a_turn_on(effect: Effect) -> Effect:
    return effect.but(turns=effect.turns - 1) if effect.turns else effect


def _spell_a_turn_on(on: SpellOn) -> SpellOn:
    """One that ran out a turn ago can no longer be maintained."""
    return on.but(turns=on.turns - 1) if on.turns else on.but(maintain=None)


def _shake_off_stun(table: Table, fighter: F, rules: RuleSet) -> F:
    if fighter.stunned and not fighter.is_down and makes_ht_roll(table, fighter, "stun", rules):
        table.note(Recovered(fighter.id, condition="stunned"))
        return fighter.but(stunned=False)
    return fighter
