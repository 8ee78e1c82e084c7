"""The attack roll and the defense: whether a blow lands, where, and how squarely."""

from typing import Literal, NamedTuple

from hexbattle.memo import by_sheet
from hexbattle.rules.attack import Blow
from hexbattle.rules.bursts import avoiding_hits, counting_hits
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
    hits: int = 0  # more than one only from a burst
    off_by: int = 0  # the margin that a blast scatters by


def land(table: Table, blow: Blow) -> Landing:
    attacker, spreads, skill = blow.attacker.id, blow.strike.mode.spreads, blow.skill.total
    has_grazes = blow.rules.damage == "fixed" and not spreads
    feint = _feint(table, blow) if blow.orders.all_out == "feint" and blow.place == 0 else 0
    by_margin = blow.strike.mode.is_melee or blow.rules.book.shots_fumble_by_margin
    read_attack = attack_reader(skill - blow.critical_skill if blow.chosen else 0, by_margin)
    counting = counting_hits(read_attack, blow.volley, spreads)
    grade, hits, off_by = table.roll("attack", attacker, counting, skill)
    at = blow.at
    if grade == "near_miss" and near_miss_strikes_torso(
        at, blow.strike.mode, blow.force.damage.type, blow.rules
    ):
        at = "torso"
        table.note(Strays(attacker))
    elif grade in ("miss", "fumble") or (grade == "near_miss" and not has_grazes):
        return Landing("miss", grade, off_by=off_by)

    location = roll_location(table, attacker, blow.target, blow.rules) if at == "random" else at
    if grade == "critical":
        return Landing("hit", grade, location, hits=hits)

    scores = defense_scores(blow, location, -feint)
    read = defense_grade if table.plays_on else defense_outcome
    grades: tuple[DefenseGrade, ...] = ()
    for index in range(len(scores)):
        late = {"feint": -feint} if feint else {}
        if "acrobatic" in blow.chosen and blow.tries and blow.tries[index].kind == "dodge":
            late["acrobatic"] = _tumble(table, blow)
            scores[index] = defense_scores(blow, location, sum(late.values()))[index]
        if table.keeps_facts:
            _note_defense(table, blow, index, location, late)
        avoiding = avoiding_hits(read, hits, spreads)
        defended, hits, off_by = table.roll(DEFENSE_KEYS[index], blow.target.id, avoiding, scores[index])
        grades += (defended,)
        if not hits:
            return Landing("defended", grade, location, scores[0], grades, off_by=off_by)
    share = WHOLE
    if has_grazes:
        share = _SHARES[grade == "near_miss", "near_fail" in grades or "near_blunder" in grades]
    return Landing("hit", grade, location, scores[0] if scores else None, grades, share, hits)


def defense_scores(blow: Blow, location: Location, modifier: int = 0) -> list[int]:
    """With no active defense the roll is against PD alone, and with no PD there is none."""
    pd = blow.pd_of(location)
    return [max(0, active + modifier) + pd for active in blow.active_scores] or ([pd] if pd else [])


def strikes_body(landing: Landing) -> bool:
    return landing.result == "hit" and landing.location != "weapon"


def first_hit(blow: Blow, landing: Landing) -> Hit | None:
    """It alone can be critical or a graze. There is none unless damage reaches the body."""
    if not strikes_body(landing) or landing.location is None or blow.strike.mode.damage is None:
        return None
    hit = blow.hit_at(landing.location)
    is_critical = landing.grade == "critical" and not blow.strike.mode.spreads
    return _as_landed(hit, landing.share, is_critical)


@by_sheet
def _as_landed(hit: Hit, share: Share, is_critical: bool) -> Hit:
    """The same object each time, so that the wounds that it makes are remembered."""
    return hit._replace(share=share, is_critical=is_critical)


def later_hit(table: Table, blow: Blow) -> Hit:
    """One of a burst's hits after the first."""
    if blow.at == "random":
        return blow.hit_at(roll_location(table, blow.attacker.id, blow.target, blow.rules))
    return blow.hit_at(blow.at)


def _feint(table: Table, blow: Blow) -> int:
    margin = feint_margin(table, blow.attacker, blow.feint_skill, blow.target)
    table.note(Feinted(blow.target.id, margin, at_once=True))
    return margin


def _tumble(table: Table, blow: Blow) -> int:
    grade = table.roll("skill", blow.target.id, check_grade, blow.target.character.level("Acrobatics"))
    return ACROBATIC_BONUS if grade == "made" else -ACROBATIC_BONUS


def _note_defense(table: Table, blow: Blow, index: int, location: Location, late: dict[str, int]) -> None:
    pd = blow.pd_of(location)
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
