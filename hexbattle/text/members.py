"""A campaign's characters in words: how they are, and where a newer sheet clashes with their training."""

from hexbattle.campaign.member import Clash, Member
from hexbattle.rules.skills import Skill
from hexbattle.text import term, tr
from hexbattle.text.awards import points
from hexbattle.text.labels import condition_name, effect_name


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
