"""The attack roll and the defense: whether a blow lands, where, and how squarely."""

from typing import Literal, NamedTuple

from hexbattle.rules.attack import Blow
from hexbattle.rules.contests import feint_margin
from hexbattle.rules.damage import GRAZE, NICK, WHOLE, Hit, Share
from hexbattle.rules.facts import Defends, Feinted, Strays
from hexbattle.rules.locations import Location, near_miss_strikes_torso, roll_location
from hexbattle.rules.options import ACROBATIC_BONUS
from hexbattle.rules.success import (
    AttackGrade,
    DefenseGrade,
    attack_reader,
    check_grade,
    defense_grade,
    defense_outcome,
)
from hexbattle.rules.table import Table

Result = Literal["miss", "defended", "hit"]
DEFENSE_KEYS = ("defense", "second_defense")
# With fixed damage: by whether the attack missed by 1, and whether the defense failed by 1.
_SHARES = {(False, False): WHOLE, (True, False): GRAZE, (False, True): GRAZE, (True, True): NICK}


class Landing(NamedTuple):
    result: Result
    grade: AttackGrade
    location: Location | None = None
    defense: int | None = None  # the score of the first defense roll
    defenses: tuple[DefenseGrade, ...] = ()
    share: Share = WHOLE


def land(table: Table, blow: Blow) -> Landing:
    attacker, is_fixed = blow.attacker.id, blow.rules.damage == "fixed"
    feint = _feint(table, blow) if blow.orders.all_out == "feint" else 0
    by_margin = blow.strike.mode.is_melee or blow.rules.book.shots_fumble_by_margin
    read_attack = attack_reader(blow.skill.total - blow.critical_skill, by_margin)
    grade = table.roll("attack", attacker, read_attack, blow.skill.total)
    at = blow.at
    if grade == "near_miss" and near_miss_strikes_torso(
        at, blow.strike.mode, blow.force.damage.type, blow.rules
    ):
        at = "torso"
        table.note(Strays(attacker))
    elif grade in ("miss", "fumble") or (grade == "near_miss" and not is_fixed):
        return Landing("miss", grade)

    location = roll_location(table, attacker, blow.target, blow.rules) if at == "random" else at
    if grade == "critical":
        return Landing("hit", grade, location)

    scores = defense_scores(blow, location, -feint)
    read = defense_grade if table.keeps_facts else defense_outcome
    grades: tuple[DefenseGrade, ...] = ()
    for index in range(len(scores)):
        late = {"feint": -feint} if feint else {}
        if "acrobatic" in blow.chosen and blow.tries and blow.tries[index].kind == "dodge":
            late["acrobatic"] = _tumble(table, blow)
            scores[index] = defense_scores(blow, location, sum(late.values()))[index]
        if table.keeps_facts:
            _note_defense(table, blow, index, location, late)
        grades += (table.roll(DEFENSE_KEYS[index], blow.target.id, read, scores[index]),)
        if grades[-1] in ("perfect", "holds"):
            return Landing("defended", grade, location, scores[0], grades)
    share = WHOLE
    if is_fixed:
        share = _SHARES[grade == "near_miss", "near_fail" in grades or "near_blunder" in grades]
    return Landing("hit", grade, location, scores[0] if scores else None, grades, share)


def defense_scores(blow: Blow, location: Location, modifier: int = 0) -> list[int]:
    """With no active defense the roll is against PD alone, and with no PD there is none."""
    pd = blow.exposed(location)[0]
    return [max(0, active + modifier) + pd for active in blow.active_scores] or ([pd] if pd else [])


def hits_of(blow: Blow, landing: Landing) -> tuple[Hit, ...]:
    """There are none unless the blow strikes the body."""
    if landing.result != "hit" or landing.location is None or landing.location == "weapon":
        return ()
    hit = blow.exposed(landing.location)[1]
    return (hit._replace(share=landing.share, is_critical=landing.grade == "critical"),)


def _feint(table: Table, blow: Blow) -> int:
    margin = feint_margin(table, blow.attacker, blow.feint_skill, blow.target)
    table.note(Feinted(blow.target.id, margin, at_once=True))
    return margin


def _tumble(table: Table, blow: Blow) -> int:
    grade = table.roll("skill", blow.target.id, check_grade, blow.target.character.level("Acrobatics"))
    return ACROBATIC_BONUS if grade == "made" else -ACROBATIC_BONUS


def _note_defense(table: Table, blow: Blow, index: int, location: Location, late: dict[str, int]) -> None:
    pd = blow.exposed(location)[0]
    if not blow.tries:
        table.note(Defends(blow.target.id, by="passive", pd=pd))
        return
    defense = blow.tries[index]
    table.note(
        Defends(
            blow.target.id,
            by=defense.kind,
            base=defense.score.base,
            pd=pd,
            modifiers={**defense.score.modifiers, **late},
        )
    )
