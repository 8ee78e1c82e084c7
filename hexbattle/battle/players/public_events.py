"""The players' side of an event. A kind or a value that is not listed here stays the GM's."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Event, Who
from hexbattle.battle.figure import PARTY
from hexbattle.rules.facts import Fact

# What anyone can tell by looking. `reeling` and `shock` would tell of a foe's HP.
PLAIN_STATES = frozenset({
    "dead", "unconscious", "stunned", "crippled", "lying", "kneeling", "sitting", "standing", "dazed",
    "off_balance", "blinded", "eye_blinded", "unready", "all_out_attack", "all_out_defense", "aim",
    "concentrate", "surrendered", "fled",
})  # fmt: skip
_STATE_VALUES = ("condition", "status")


class Public(NamedTuple):
    """The names of the values that players may learn, parted by spaces."""

    plain: str | None = ""  # of anyone whom they see; None: not even that it happened
    own: str = ""  # of their own figures besides, and of others while the GM shows numbers


HEADLINES = {
    "attack": Public("weapon mode all_out result grade by share location body injury"),
    "harm": Public("cause location body injury"),
    "healed": Public("", "amount"),
    "maneuver": Public("maneuver posture", "guard turns"),
    "readies": Public("task weapon reach", "left"),
    "drops": Public("weapon"),
    "moved": Public(None, "yards"),
    "status": Public("status"),
    "side": Public("side"),
    "joins": Public(),
    "set_hp": Public(None, "before after"),
    "fatigue": Public(None, "spent"),
    "condition": Public("condition on limb", "name turns"),
    "check": Public("skill", "modifier"),
    "contest": Public("skill other_skill"),
    "turn_begins": Public(),
    "turn_ends": Public(),
    "fight_begins": Public(),
    "fight_ends": Public("rounds"),
}
# Of an attack by someone unseen, only what its victim can tell.
FROM_NOWHERE = Public("result grade by share location body injury")
FACTS = {
    "roll": Public("key total outcome", "score"),
    "defends": Public("by"),
    "damage": Public(
        None, "dice how amount bonus halved share times basic type dr multiplier uncapped injury"
    ),
    "hp": Public(None, "before after"),
    "became": Public("condition limb body", "turns"),
    "recovered": Public("condition limb", "name"),
    "effect_injures": Public(None, "name injury"),
    "stubbed": Public("location injury"),
    "dropped": Public("weapon"),
    "broke": Public("weapon"),
    "feinted": Public(None, "margin"),
    "wins": Public("margin"),
    "appearance": Public(None, "levels"),
    "strays": Public(),
    "major_wound": Public(None),
    "retreated": Public(),
    "holds_on": Public(),
    "shield_unready": Public(),
}
_NOTHING_WITHOUT_FACTS = ("turn_begins", "turn_ends")


def as_seen(event: Event, battle: Battle, seen: Set[str]) -> Event | None:
    """`seen` holds the ids of the figures that the players saw just before or after it."""
    kind, actor, target = event.headline.kind, event.actor, event.target
    involved = [who for who in (actor, target) if who]
    visible = [who for who in involved if who.id in seen]
    if event.secret or kind not in HEADLINES or (involved and not visible):
        return None
    is_from_nowhere = actor is not None and actor not in visible
    if kind != "attack" and len(visible) < len(involved):
        if is_from_nowhere or event.facts:
            return None
        target = None
    own = {who.id for who in visible if who.side == PARTY or battle.sight.show_numbers}
    subject = actor or target
    public = FROM_NOWHERE if is_from_nowhere else HEADLINES[kind]
    headline = _told(event.headline, public, is_own=subject is None or subject.id in own)
    facts = tuple(_facts(event, {who.id for who in visible}, own))
    if headline is None or (kind in _NOTHING_WITHOUT_FACTS and not facts):
        return None
    actor, target = (who if who is None or who in visible else Who() for who in (actor, target))
    return Event(headline=headline.but(who=""), round=event.round, actor=actor, target=target, facts=facts)


def _facts(event: Event, visible: Set[str], own: Set[str]) -> Iterator[Fact]:
    is_amended = any(fact.kind == "amended" for fact in event.facts)
    for fact in event.facts:
        if fact.kind not in FACTS or (fact.who and fact.who not in visible):
            continue
        # A blow's sum holds its victim's DR, and would show where the GM has changed the injury.
        is_sum = fact.kind == "damage"
        owner = event.target.id if is_sum and event.target else fact.who
        told = _told(fact, FACTS[fact.kind], is_own=owner in own and not (is_sum and is_amended))
        if told:
            yield told


def _told(fact: Fact, public: Public, *, is_own: bool) -> Fact | None:
    states = {fact.values[name] for name in _STATE_VALUES if name in fact.values}
    if not is_own and (public.plain is None or not states <= PLAIN_STATES):
        return None
    names = f"{public.plain or ''} {public.own if is_own else ''}".split()
    return Fact(kind=fact.kind, who=fact.who, values={n: fact.values[n] for n in names if n in fact.values})
