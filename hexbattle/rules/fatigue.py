"""Spending FP, and collapsing for want of them."""

from hexbattle.rules import derived
from hexbattle.rules.facts import FpChanged
from hexbattle.rules.fighter import F, Fighter
from hexbattle.rules.mortality import knock_out, lose_hp
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.success import check_grade
from hexbattle.rules.table import Table


def tire(table: Table, fighter: F, points: int, rules: RuleSet) -> F:
    """The fighter with so many FP fewer. One whose full FP are 0 never tires."""
    full, before = derived.full_fp(fighter.character, rules), derived.fp(fighter, rules)
    least = _least_fp(full, rules)
    after = max(before - points, min(least, before))
    if not full or after == before:
        return fighter
    table.note(FpChanged(fighter.id, before=before, after=after))
    fighter = fighter.but(fatigue=full - after)
    if rules.book.fatigue_below_zero:
        fighter = lose_hp(table, fighter, min(0, before) - min(0, after), rules)
    return _collapse(table, fighter) if after <= least else fighter


def stay_awake(table: Table, fighter: F, rules: RuleSet) -> F:
    """As its turn begins, a fighter with no FP left collapses unless its will holds it up."""
    if not fighter.fatigue or fighter.is_down:
        return fighter
    full, left = derived.full_fp(fighter.character, rules), derived.fp(fighter, rules)
    if not full or left > 0:
        return fighter
    will = fighter.character.attribute("will")
    if left > _least_fp(full, rules) and table.roll("will", fighter.id, check_grade, will) == "made":
        return fighter
    return _collapse(table, fighter)


def with_fatigue(fighter: F, spent: int, rules: RuleSet) -> F:
    """After rest or a ruling. One who has collapsed comes round when its FP are above 0."""
    fighter = fighter.but(fatigue=spent)
    if fighter.collapsed and derived.fp(fighter, rules) > 0:
        return fighter.but(collapsed=False, unconscious=False)
    return fighter


def is_spent(fighter: Fighter, rules: RuleSet) -> bool:
    """Whether its FP are so low that it cannot be conscious."""
    full = derived.full_fp(fighter.character, rules)
    return full > 0 and derived.fp(fighter, rules) <= _least_fp(full, rules)


def _least_fp(full: int, rules: RuleSet) -> int:
    return -full if rules.book.fatigue_below_zero else 0


def _collapse(table: Table, fighter: F) -> F:
    return fighter if fighter.is_down else knock_out(table, fighter).but(collapsed=True)
