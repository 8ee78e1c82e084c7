"""The players' side of an event. Each class of fact says which of its fields they may learn."""

from collections.abc import Iterator, Set
from dataclasses import replace

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Event, Who
from hexbattle.battle.figure import PARTY
from hexbattle.battle.headlines import Attacked, CloseCombatHeadline, TurnBegan, TurnEnded, Wrestled
from hexbattle.rules.fact import OWN, PUBLIC, Fact
from hexbattle.rules.facts import Amended, DamageDone, Wins
from hexbattle.rules.magic_facts import ToResist
from hexbattle.rules.table import Roll


def as_seen(event: Event, battle: Battle, seen: Set[str]) -> Event | None:
    """`seen` holds the ids of the figures that the players saw just before or after it."""
    actor, target = event.actor, event.target
    involved = [who for who in (actor, target) if who]
    visible = [who for who in involved if who.id in seen]
    if event.secret or (involved and not visible):
        return None
    own = {who.id for who in visible if who.side == PARTY or battle.sight.show_numbers}
    subject = actor or target
    headline = event.headline.told(OWN if subject is None or subject.id in own else PUBLIC)
    is_from_nowhere = actor is not None and actor not in visible
    if isinstance(headline, Attacked):
        if is_from_nowhere:
            headline = _from_nowhere(headline)
        if target not in visible:
            headline = replace(headline, body=None)
    elif len(visible) < len(involved):
        if is_from_nowhere or event.facts or isinstance(headline, CloseCombatHeadline):
            return None
        target = None
    facts = tuple(_facts(event, {who.id for who in visible}, own))
    if headline is None or (isinstance(headline, TurnBegan | TurnEnded) and not facts):
        return None
    actor, target = (who if who is None or who in visible else Who() for who in (actor, target))
    headline = replace(headline, who="")
    return Event(headline=headline, round=event.round, actor=actor, target=target, facts=facts)


def _from_nowhere(attack: Attacked) -> Attacked:
    """Its victim cannot tell what it was made with, or how, or how badly it missed."""
    grade = "miss" if attack.result == "miss" else attack.grade
    return replace(attack, weapon=None, mode=None, all_out=None, options=None, grade=grade)


def _facts(event: Event, visible: Set[str], own: Set[str]) -> Iterator[Fact]:
    is_amended = any(isinstance(fact, Amended) for fact in event.facts)
    resisting = {fact.who for fact in event.facts if isinstance(fact, ToResist)}
    fumblers: set[str] = set()
    for fact in event.facts:
        if isinstance(fact, Roll) and fact.key == "fumble":
            fumblers.add(fact.who)
        if fact.who and fact.who not in visible:
            continue
        is_own = fact.who in own
        if isinstance(fact, DamageDone):
            # A blow's sum holds its victim's DR, and would show where the GM has changed the injury.
            victim = event.target.id if event.target and fact.who not in fumblers else fact.who
            if isinstance(event.headline, Wrestled) and event.actor and fact.who != event.actor.id:
                victim = event.actor.id  # A slam hurts the slammer too.
            is_own = victim in own and not is_amended
        if isinstance(fact, Wins):  # The margin comes of both scores, whoever wins.
            is_own = all(who.id in own for who in (event.actor, event.target) if who)
        if isinstance(fact, Roll) and fact.key == "resist" and fact.who in resisting and not is_own:
            # Without its margin, a success that has lost to the spell would seem to have won.
            fact = replace(fact, outcome=None)
        if told := fact.told(OWN if is_own else PUBLIC):
            yield told
