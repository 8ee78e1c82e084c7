"""Getting HP and FP back: healing, First Aid and rest."""

from hexbattle.rules import derived
from hexbattle.rules.dice import Dice
from hexbattle.rules.facts import FpChanged, HpChanged, Recovered
from hexbattle.rules.fatigue import is_spent, with_fatigue
from hexbattle.rules.fighter import F, Fighter
from hexbattle.rules.magic_facts import HealingRolled
from hexbattle.rules.modifiers import score_of
from hexbattle.rules.mortality import lose_hp
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.score import Score
from hexbattle.rules.success import Attempt, check_grade
from hexbattle.rules.table import Table, as_rolled

FIRST_AID = "First Aid"
HOUR, DAY = 60, 24 * 60  # in minutes
_MINUTES_FOR_A_POINT = 10  # of FP
_LONG_FIGHT = 10  # rounds
_BOTCHED_AID = 2  # HP
# What First Aid adds to its die, by tech level. Any higher level is as the last.
_AID_ADDS = (-4, -4, -3, -3, -2, -2, -1, -1, 0, 1)


def roll_healing(table: Table, roller: str, dice: Dice) -> int:
    total = table.roll("healing", roller, as_rolled, dice=dice.count) if dice.count else 0
    amount = max(0, dice.result(total))
    if dice.count and amount != total:
        table.note(HealingRolled(roller, dice=str(dice), amount=amount))
    return amount


def mend(table: Table, fighter: F, points: int, rules: RuleSet) -> F:
    """Heals up to full HP. The unconscious come round above 0 HP, unless it is FP that they lack."""
    before, points = derived.hp(fighter, rules), min(points, fighter.lost)
    if fighter.dead or fighter.lost <= 0:
        return fighter
    fighter = fighter.but(lost=fighter.lost - points)
    table.note(HpChanged(fighter.id, before=before, after=before + points))
    return _wake(table, fighter, rules) if points else fighter


def first_aid_dice(rules: RuleSet) -> Dice:
    return Dice(1, _AID_ADDS[min(rules.tech_level, len(_AID_ADDS) - 1)])


def first_aid_score(medic: Fighter, rules: RuleSet) -> Score:
    return score_of(medic, "skill", medic.character.level(FIRST_AID), rules)


def bandage(table: Table, medic: str, patient: F, rolled: Attempt, rules: RuleSet) -> F:
    """The patient after First Aid with this roll."""
    patient, dice = patient.but(had_first_aid=True), first_aid_dice(rules)
    match rolled.outcome:
        case "critical_success":
            return mend(table, patient, dice.full, rules)
        case "made":
            return mend(table, patient, max(1, roll_healing(table, medic, dice)), rules)
        case "failed":
            return mend(table, patient, 1, rules)
        case "critical_failure":
            return lose_hp(table, patient, _BOTCHED_AID, rules)


def fight_fatigue(fighter: Fighter, rounds: int, rules: RuleSet) -> int:
    """The FP that a fight of this length costs."""
    if rounds <= _LONG_FIGHT or fighter.dead or not derived.full_fp(fighter.character, rules):
        return 0
    return 1 + derived.encumbrance(fighter.character, rules)


def rest(table: Table, fighter: F, minutes: int, rules: RuleSet) -> F:
    """FP come back by the minute, and HP by the day. No roll is made once the last HP is back."""
    if fighter.dead:
        return fighter
    days, healed = minutes // DAY, 0
    if fighter.character.has("regeneration"):
        healed = minutes * 60 * fighter.character.trait_level("regeneration")
    health = score_of(fighter, "ht", fighter.character.ht, rules).total
    for _ in range(days):
        if healed >= fighter.lost:
            break
        if table.roll("recovery", fighter.id, check_grade, health) == "made":
            healed += 1
    if regained := min(fighter.fatigue, minutes // _MINUTES_FOR_A_POINT):
        before, was_out = derived.fp(fighter, rules), fighter.unconscious
        table.note(FpChanged(fighter.id, before=before, after=before + regained))
        fighter = with_fatigue(fighter, fighter.fatigue - regained, rules)
        if was_out and not fighter.unconscious:
            table.note(Recovered(fighter.id, condition="unconscious"))
    if healed:
        fighter = mend(table, fighter, healed, rules)
    return _wake(table, fighter.but(healed_by=()) if days else fighter, rules)


def _wake(table: Table, fighter: F, rules: RuleSet) -> F:
    if not fighter.unconscious or derived.hp(fighter, rules) <= 0:
        return fighter
    if is_spent(fighter, rules) or (fighter.collapsed and derived.fp(fighter, rules) <= 0):
        return fighter.but(collapsed=True)
    table.note(Recovered(fighter.id, condition="unconscious"))
    return fighter.but(unconscious=False, collapsed=False)
