"""Scores, ledgers and the players' table of awards, in words."""

from hexbattle.campaign.campaign import Campaign
from hexbattle.campaign.ledger import Line, free_points, gains
from hexbattle.campaign.member import LedgerLine, Lesson
from hexbattle.campaign.module import Module
from hexbattle.text import later, number, signed, term, tr, trn
from hexbattle.text.isolation import isolated
from hexbattle.text.markdown import escaped, table

ABSENT = "—"

# Each meaning holds from its score up to the next one's.
_MEANINGS = {
    "roleplay": {
        -5: later("Against the character"),
        -2: later("Out of character"),
        0: later("Nothing of note"),
        1: later("Ordinary"),
        3: later("Fine"),
        4: later("Heroic"),
    },
    "progress": {
        -2: later("A grave setback"),
        -1: later("A setback"),
        0: later("No nearer to the goal"),
        1: later("A step toward the goal"),
        2: later("Good progress"),
        3: later("Great progress"),
        4: later("A breakthrough"),
    },
    "failure": {
        -5: later("The party ruined the goal utterly"),
        -4: later("The party made the goal impossible"),
        0: later("The goal can still be reached"),
    },
}


def meaning(scale: str, score: int) -> str:
    return tr([text for start, text in _MEANINGS[scale].items() if start <= score][-1])


def points(value: float, sign: bool = False) -> str:
    """With a real minus, and a half where there is one."""
    return ("−" if value < 0 else "+" if sign and value else "") + number(abs(value))


def campaign_title(campaign: Campaign) -> str:
    return campaign.name.strip() or tr("New campaign")


def module_title(module: Module) -> str:
    return module.name.strip() or tr("Unnamed module")


def session_title(index: int) -> str:
    return tr("Session {number}", number=index + 1)


def ledger_text(line: Line, name: str) -> tuple[str, str]:
    """What a line of this character's ledger is for, and its details."""
    source = line.source
    if isinstance(source, LedgerLine):
        return _lesson_text(source.lesson) if source.lesson else (source.note or tr("The GM's entry"), "")
    totals = source.totals(name)
    scores = tr("Sessions: {scores}", scores=", ".join(map(signed, totals)))
    if not source.gives_points:
        return module_title(source), tr("Closed with no points given")
    if sum(totals) < 0:
        scores += "\n" + tr("a bad module takes nothing away")
    return module_title(source), scores


def level_change(before: int | None, after: int | None) -> str:
    if after is None:
        return tr("not learned yet")
    if before is None:
        return tr("learned at {level}", level=after)
    return f"{before} → {after}" if after != before else tr("stays at {level}", level=before)


def _lesson_text(lesson: Lesson) -> tuple[str, str]:
    if lesson.teacher:
        details = trn("{n} hour with a teacher", "{n} hours with a teacher", lesson.hours)
    else:
        details = trn("{n} hour alone", "{n} hours alone", lesson.hours)
    if lesson.earned:
        details += "\n" + tr("points earned: {points}", points=points(lesson.earned))
    return f"{term(lesson.skill)}: {level_change(lesson.level_before, lesson.level_after)}", details


def awards_markdown(campaign: Campaign) -> str:
    """For the players. The GM's reasons stay out unless the campaign's settings let them in."""
    parts = [f"# {escaped(campaign_title(campaign))}"]
    for module in campaign.modules:
        if module.characters():
            parts += _module_markdown(module, campaign.export_reasons)
    gained = gains(campaign)
    rows = [
        (escaped(member.name), str(gained[member.name]), points(free_points(campaign, member)))
        for member in campaign.party
        if any(module.totals(member.name) for module in campaign.modules) or member.entries
    ]
    if rows:
        parts += [f"## {tr('In all')}", table((tr("Character"), tr("Gained"), tr("Free points")), rows)]
    return "\n\n".join(parts) + "\n"


def _module_markdown(module: Module, with_reasons: bool) -> list[str]:
    heads = [tr("Character"), *map(session_title, range(len(module.sessions))), tr("Sum"), tr("Gained")]
    rows = []
    for name in module.characters():
        totals = (session.total(name) for session in module.sessions)
        cells = [ABSENT if total is None else signed(total) for total in totals]
        gain = f"**{module.gain(name)}**" if module.finished else ABSENT
        rows.append([escaped(name), *cells, signed(sum(module.totals(name))), gain])
    parts = [f"## {escaped(module_title(module))}", table(heads, rows)]
    if not module.finished:
        parts.append(tr("The module goes on. Its points come when it ends."))
    for index, session in enumerate(module.sessions if with_reasons else ()):
        reasons = [(tr("The party"), session.why), *((a.character, a.why) for a in session.awards)]
        if lines := [f"- {escaped(isolated(who))}: {escaped(why)}" for who, why in reasons if why.strip()]:
            parts += [f"### {session_title(index)}", "\n".join(lines)]
    return parts
