"""The card's own words: its title, its warning, the story of the dice, and the hint between actions."""

from collections.abc import Callable, Sequence
from itertools import groupby

from hexbattle.battle import occupancy
from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Event
from hexbattle.battle.fight.engagement import foes_by_distance
from hexbattle.battle.figure import BYSTANDERS, Figure
from hexbattle.battle.moving import movement
from hexbattle.battle.sight.knowledge import has_foes
from hexbattle.document.action_draft import ActionDraft
from hexbattle.document.draft import Draft
from hexbattle.document.job import Job, Ruling
from hexbattle.messages import Msg
from hexbattle.rules.conditions import why_not_act
from hexbattle.rules.facts import Became, Wins
from hexbattle.rules.gun_facts import Afflicted, Caught, Dives
from hexbattle.text import say, tr
from hexbattle.text.events import details, headline, outcome, parties
from hexbattle.text.facts import spell_out
from hexbattle.text.isolation import isolated, toward
from hexbattle.text.labels import arc_name, capital, roll_name
from hexbattle.text.wording import minus
from hexbattle.ui.card.dice_row import short_name
from hexbattle.ui.card.flow import Flow, is_news
from hexbattle.ui.session import Session

_MOST_ROLLED, _MOST_APPLIED = 40, 3  # paragraphs; the log gets them all
Paragraph = tuple[str, str]  # a heading and a text; either may be empty


def title(job: Job, fits: Callable[[str], bool] = lambda text: False) -> str:
    """If the whole of it does not fit, the actor's name gives way to the target or the action."""
    whole = _title(job, lambda name: name)
    return whole if fits(whole) else _title(job, short_name)


def _title(job: Job, written: Callable[[str], str]) -> str:
    choices = job.choices
    if isinstance(choices, Draft):
        return toward(written(choices.attacker.name), choices.target.name)
    if isinstance(choices, ActionDraft):
        name = written(choices.action.actor(choices.battle).name)
        return f"{isolated(name)} · {capital(say(choices.action.label(choices.battle)))}"
    assert isinstance(choices, Ruling)
    return choices.title


def distance(flow: Flow) -> str:
    if draft := flow.draft:
        arc = f", {arc_name(draft.situation.arc)}" if draft.situation.arc != "front" else ""
        return tr("{yards} yd", yards=draft.situation.yards) + arc
    action, battle = flow.action, flow.session.battle
    if action and (target := battle.find(action.target)):
        return tr("{yards} yd", yards=occupancy.distance(action.actor(battle), target))
    if action and action.hex is not None:
        return tr("{yards} yd", yards=occupancy.distance_to(action.actor(battle), action.hex))
    return ""


def warning(flow: Flow) -> str:
    """The choices that could not be kept, and why the rules refuse."""
    if flow.job is None:
        return ""
    problem = flow.job.pending.problem
    reasons = [*flow.job.lost, *([problem.message] if problem and not flow.awaits_aim else [])]
    return "\n".join(capital(say(reason)) for reason in reasons or _dangers(flow))


def _dangers(flow: Flow) -> list[Msg]:
    """Who may go over an edge, and once the dice are in, who does."""
    battle, action, change = flow.session.battle, flow.action, flow.pending and flow.pending.change
    below = {figure.id for figure in battle.figures if figure.fallen}
    fallen = [f for f in change.battle.figures if f.fallen and f.id not in below] if change else []
    if fallen or (change and flow.has_dice):
        return [Msg("{name} goes over the edge.", name=figure.name) for figure in fallen]
    warning = action.warning(battle) if action and not action.why_impossible(battle) else None
    return [warning] if warning else []


def story(flow: Flow) -> list[Paragraph]:
    """Of the dice so far, or of what was last applied."""
    draft, pending = flow.draft, flow.pending
    if pending is None:
        return _told(flow.applied, _MOST_APPLIED)
    if pending.change:
        events = pending.change.events
        return _told(events if flow.action_draft else [*filter(is_news, events)], _MOST_ROLLED)
    names = {figure.id: figure.name for figure in flow.session.battle.figures}
    told = (spell_out(facts, names, draft.target.id if draft else "", brief=True) for facts in pending.story)
    paragraphs = [("", "\n".join(pieces)) for pieces in told]
    if (flow.ruling or (flow.action_draft and flow.step == "wait")) and (asked := pending.question):
        call = capital(roll_name(asked.slot.key))
        if asked.score is not None:
            call = tr("{roll}: {score} or less", roll=call, score=minus(asked.score))
        paragraphs.append((names.get(asked.slot.roller, ""), call))
    return paragraphs


def hint(session: Session) -> str:
    battle, actor = session.battle, session.actor
    if battle.setup:
        return tr("Place the figures anywhere, then start the fight.")
    if actor is None:
        return tr("Nobody is left to take a turn.")
    if reason := why_not_act(actor, battle.rules):
        return say(reason)
    if actor.has_acted:
        return ""
    if battle.current and not battle.is_turn_of(actor):
        names = {"name": actor.name, "current": battle.current.name}
        return tr("{name} is selected, out of turn · Esc goes back to {current}", **names)
    spent, limit = movement.allowance(battle, actor)
    if spent >= limit and actor.held_by:
        return tr("{name} is held: break free, or click a foe to attack.", name=actor.name)
    if spent >= limit:
        return why_no_foe(battle, actor) or tr("Click a foe to attack.")
    return why_no_foe(battle, actor) or tr("Drag the figure to move it, and click a foe to attack.")


def why_no_foe(battle: Battle, figure: Figure) -> str:
    if foes_by_distance(battle, figure):
        return ""
    if figure.side == BYSTANDERS:
        return tr("{name} is a bystander, and has no foes.", name=figure.name)
    if has_foes(battle, figure):
        return tr("{name} has no foe in sight.", name=figure.name)
    return tr("{name} has no foe left in the fight.", name=figure.name)


def _told(events: Sequence[Event], most: int) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    is_alone = (
        not any(isinstance(e.headline, Caught) for e in events) and sum(bool(e.facts) for e in events) < 2
    )
    for are_victims, run in groupby(events, lambda event: isinstance(event.headline, Caught)):
        if are_victims:
            paragraphs.append((tr("Who is caught"), "\n".join(map(_victim, run))))
        else:
            paragraphs += [(headline(event), _spelled(event, is_alone=is_alone)) for event in run]
    if (more := len(paragraphs) - most) > 0:
        return [*paragraphs[:most], ("", tr("and {count} more", count=more))]
    return paragraphs


def _spelled(event: Event, *, is_alone: bool) -> str:
    """Several results share the card, so each runs on. A contest's rolls are unreadable that way."""
    is_contest = any(isinstance(fact, Wins) for fact in event.facts)
    return ("\n" if is_alone or is_contest else " · ").join(details(event))


def _victim(event: Event) -> str:
    """One line of a blast's result. The log has the arithmetic."""
    fates = [fact for fact in event.facts if isinstance(fact, Dives | Became | Afflicted)]
    return f"{parties(event)}: {', '.join((outcome(event), *spell_out(fates, {})))}"
