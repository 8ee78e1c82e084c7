"""Points earned and spent, and the edits that spend them."""

import datetime

from hexbattle.campaign.campaign import Campaign, Edit, appended
from hexbattle.campaign.member import MOST_ENTRIES, LedgerLine, Lesson, Member, SpareHours
from hexbattle.campaign.module import Module
from hexbattle.frozen import frozen
from hexbattle.messages import Msg, Problem, Term
from hexbattle.model import whole
from hexbattle.rules.names import name_id
from hexbattle.rules.training import Course, Student, Study


@frozen
class Line:
    source: Module | LedgerLine
    points: float
    balance: float


def gains(campaign: Campaign) -> dict[str, int]:
    """Each character's points from finished modules."""
    gained = {member.name: 0 for member in campaign.party}
    for module in campaign.modules:
        for name in module.characters() if module.finished else ():
            gained[name] += module.gain(name)
    return gained


def ledger(campaign: Campaign, member: Member) -> list[Line]:
    """Awards are not stored, so correcting a module corrects every balance after it."""
    placed: list[tuple[float, Module | LedgerLine, float]] = [
        (index + 0.5, module, module.gain(member.name))
        for index, module in enumerate(campaign.modules)
        if module.finished and module.totals(member.name)
    ]
    placed += [(entry.after_modules, entry, entry.points) for entry in member.entries]
    lines, balance = [], 0.0
    for _, source, points in sorted(placed, key=lambda line: line[0]):
        balance += points
        lines.append(Line(source, points, whole(balance)))
    return lines


def free_points(campaign: Campaign, member: Member) -> float:
    """Below 0 only when points were spent from a module that has since been reopened or corrected."""
    lines = ledger(campaign, member)
    return lines[-1].balance if lines else 0


def study(campaign: Campaign, member: Member, course: Course) -> Study:
    student = Student(member.character, free_points(campaign, member), member.spare_hours(course.skill))
    return Study(student, course, campaign.training)


def train(campaign: Campaign, name: str, course: Course, today: datetime.date) -> Edit:
    member = campaign.member(name)
    if not course.skill.strip():
        raise Problem(Msg("Name the skill to train."))
    outcome = study(campaign, member, course).outcome()
    if not (course.hours or outcome.spent or outcome.earned):
        raise Problem(Msg("Training takes some hours."))
    lesson = Lesson(
        skill=course.skill,
        hours=course.hours,
        teacher=course.has_teacher,
        earned=outcome.earned,
        level_before=outcome.level_before,
        level_after=outcome.skill.level if outcome.skill else None,
    )
    spare = [kept for kept in member.spare if name_id(kept.skill) != name_id(course.skill)]
    if outcome.spare_hours:
        spare.append(SpareHours(skill=course.skill, hours=outcome.spare_hours))
    member = member.with_skill(course.skill, outcome.skill).but(spare=tuple(spare))
    entry = LedgerLine(points=-outcome.spent, lesson=lesson, date=today)
    label = Msg("Train {name} in {skill}", name=name, skill=Term(course.skill))
    return Edit(label, _entered(campaign, member, entry))


def adjust(campaign: Campaign, name: str, points: float, note: str, today: datetime.date) -> Edit:
    """The GM's own line: points brought from before the campaign, or spent on something but a skill."""
    member = campaign.member(name)
    if not points:
        raise Problem(Msg("Give the points to add, or with a minus to spend."))
    if points < 0 and (free := free_points(campaign, member)) + points < 0:
        raise Problem(Msg("{name} has too few free points: {free}.", name=name, free=float(free)))
    entry = LedgerLine(points=points, note=note, date=today)
    return Edit(Msg("Write in the ledger of {name}", name=name), _entered(campaign, member, entry))


def _entered(campaign: Campaign, member: Member, entry: LedgerLine) -> Campaign:
    closed = max((index + 1 for index, module in enumerate(campaign.modules) if module.finished), default=0)
    # A line never goes before an earlier one, though a module between them has been reopened.
    after = max(closed, member.entries[-1].after_modules if member.entries else 0)
    entries = appended(member.entries, entry.but(after_modules=after), MOST_ENTRIES)
    return campaign.with_members(member.but(entries=entries))
