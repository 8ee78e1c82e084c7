"""What floats up from the GM's map after an action."""

from collections.abc import Iterator

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, Event
from hexbattle.battle.fall_headlines import Fell
from hexbattle.battle.headlines import Attacked, Harmed, Healed, Wrestled
from hexbattle.battle.magic_headlines import SpellStruck
from hexbattle.rules.conditions import conditions
from hexbattle.rules.gun_facts import Caught
from hexbattle.text import signed
from hexbattle.text.events import outcome
from hexbattle.text.labels import condition_name
from hexbattle.ui.scene.floating import Tone

TOLD = ("dead", "unconscious", "stunned", "crippled", "blinded")


def victim_of(change: Change) -> str | None:
    """The id of the first figure that another has attacked."""
    return next((e.target.id for e in change.events if e.actor and e.target and outcome(e)), None)


def results(before: Battle, change: Change) -> Iterator[tuple[str, str, Tone]]:
    """By figure's id: the outcome of each blow, any other change of HP, and the gravest new condition."""
    after, told = change.battle, set()
    for event in change.events:
        who = event.target or event.actor
        if change.blast and isinstance(event.headline, Attacked) and event.headline.result != "defended":
            continue  # The flash shows where it fell, and each victim has a number of its own.
        if who and (text := outcome(event)) and (figure := after.find(who.id)):
            told.add(figure.id)
            yield figure.id, text, tone(event)
    earlier = {figure.id: figure for figure in before.figures}
    for figure in after.figures:
        was = earlier.get(figure.id, figure)
        if was is figure:
            continue
        if (gain := was.lost - figure.lost) and figure.id not in told:
            yield figure.id, signed(gain), "good" if gain > 0 else "harm"
        new = set(conditions(figure, after.rules)) - set(conditions(was, before.rules))
        if gravest := next((name for name in TOLD if name in new), None):
            yield figure.id, condition_name(gravest), "warning"


def tone(event: Event) -> Tone:
    match event.headline:
        case Attacked() | Caught() | Fell() | Harmed() | SpellStruck() | Wrestled() as what if what.injury:
            return "harm"
        case Healed():
            return "good"
        case SpellStruck(healed=healed) if healed:
            return "good"
        case Attacked(grade="fumble"):
            return "warning"
    return "plain"
