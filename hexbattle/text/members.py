"""A campaign's characters in words: how they are, and where a newer sheet clashes with their training."""

from collections.abc import Sequence

from hexbattle.campaign.member import Clash, Member
from hexbattle.rules.fact import Fact
from hexbattle.rules.skills import Skill
from hexbattle.rules.table import Roll
from hexbattle.text import term, tr
from hexbattle.text.awards import points
from hexbattle.text.isolation import isolated
from hexbattle.text.labels import condition_name, effect_name
from hexbattle.text.magic import rest_time
from hexbattle.text.wording import signed

_ROLLS_TOLD = 10  # for each member; a year's would fill the window


def state_text(member: Member) -> str:
    states = [condition_name("dead")] if member.dead else []
    if member.retired:
        states.append(tr("has left the party"))
    if member.fatigue:
        states.append(tr("fatigue spent: {spent}", spent=member.fatigue))
    return " · ".join(states + [effect_name(effect, member.character.body) for effect in member.effects])


def clash_text(member: Member, clash: Clash) -> str:
    return tr(
        "The newer sheet clashes with the training in {skill}. Here: {ours}. On the sheet: {theirs}.",
        skill=term(clash.skill),
        ours=_standing(member.character.learned(clash.skill)),
        theirs=_standing(clash.on_sheet),
    )


def _standing(skill: Skill | None) -> str:
    if skill is None:
        return tr("not learned yet")
    if skill.points is None:
        return tr("level {level}", level=skill.level)
    return tr("level {level}, points {points}", level=skill.level, points=points(skill.points))


def rest_text(before: Sequence[Member], after: Sequence[Member], minutes: int, facts: Sequence[Fact]) -> str:
    """What a rest has given back to each, and the rolls that were made for them."""
    gains = []
    for old, new in zip(before, after, strict=True):
        pools = {tr("HP"): old.lost - new.lost, tr("FP"): old.fatigue - new.fatigue}
        gained = [f"{pool} {signed(points)}" for pool, points in pools.items() if points]
        if rolls := [fact for fact in facts if isinstance(fact, Roll) and fact.who == new.name]:
            totals = " ".join(str(roll.total) for roll in rolls[:_ROLLS_TOLD])
            totals += " …" if len(rolls) > _ROLLS_TOLD else ""
            gained.append(tr("rolled {totals} vs {score}", totals=totals, score=rolls[0].score))
        if gained:
            gains.append(f"{isolated(new.name)}: {', '.join(gained)}")
    return tr(
        "Rest for {time}. {gains}.",
        time=rest_time(minutes),
        gains="; ".join(gains) or tr("Nothing came back"),
    )
