"""HT rolls, knockout and death."""

from hexbattle.rules import derived
from hexbattle.rules.concentration import lose_spell
from hexbattle.rules.facts import Became, HpChanged, HtUsed
from hexbattle.rules.fighter import F, Fighter
from hexbattle.rules.modifiers import score_of
from hexbattle.rules.roll_kinds import RollKind
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.success import check_grade
from hexbattle.rules.table import Table


def knock_out(table: Table, fighter: F) -> F:
    if not fighter.is_down:
        table.note(Became(fighter.id, condition="unconscious"))
    return lose_spell(table, fighter.but(unconscious=True, posture="lying", aim=None))


def kill(table: Table, fighter: F) -> F:
    table.note(Became(fighter.id, condition="dead"))
    return fighter.but(dead=True, posture="lying", aim=None, casting=None, missile=None)


def makes_ht_roll(table: Table, fighter: Fighter, kind: RollKind, rules: RuleSet, **more: int) -> bool:
    return table.roll(kind, fighter.id, check_grade, ht_score(table, fighter, kind, rules, **more)) == "made"


def ht_score(table: Table, fighter: Fighter, kind: RollKind, rules: RuleSet, **more: int) -> int:
    found = score_of(fighter, kind, fighter.character.ht, rules, **more)
    if found.modifiers:
        table.note(HtUsed(fighter.id, found.base, found.modifiers))
    return found.total


def check_death(table: Table, fighter: F, before: int, rules: RuleSet) -> F:
    full = derived.full_hp(fighter.character, rules)
    step = 5 if rules.book.death_rolls_every == "five" else max(1, full)
    for threshold in range(-full, derived.hp(fighter, rules) - 1, -step):
        if threshold < before and not makes_ht_roll(table, fighter, "death", rules):
            return kill(table, fighter)
    return fighter


def is_past_saving(fighter: Fighter, rules: RuleSet) -> bool:
    """Whether its HP are so low that it dies with no roll."""
    times_over = 1 if fighter.character.has("unnatural") else 5
    return derived.hp(fighter, rules) <= -times_over * derived.full_hp(fighter.character, rules)


def lose_hp(table: Table, fighter: F, points: int, rules: RuleSet) -> F:
    """A loss that is no wound: it brings no shock and no stun, but it can kill."""
    before = derived.hp(fighter, rules)
    if not points or fighter.dead:
        return fighter
    table.note(HpChanged(fighter.id, before=before, after=before - points))
    fighter = fighter.but(lost=fighter.lost + points)
    return (
        kill(table, fighter) if is_past_saving(fighter, rules) else check_death(table, fighter, before, rules)
    )
