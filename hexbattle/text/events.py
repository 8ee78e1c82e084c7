"""The log's events in words."""

from typing import assert_never

from hexbattle.battle.actions.light import LightHandled
from hexbattle.battle.events import Event, Who
from hexbattle.battle.fall_headlines import FallHeadline, Fell
from hexbattle.battle.headlines import (
    Advanced,
    Attacked,
    Checked,
    CloseCombatHeadline,
    ConditionSet,
    Contested,
    DoorUsed,
    FatigueSet,
    FightBegan,
    FightEnded,
    FightHeadline,
    Harmed,
    Healed,
    HpSet,
    Joined,
    Maneuvered,
    Moved,
    PutDown,
    Readied,
    Removed,
    RulesSet,
    ShockSet,
    SideSet,
    StatusSet,
    TurnBegan,
    TurnEnded,
    Wrestled,
)
from hexbattle.battle.magic_headlines import MagicHeadline, SpellStruck
from hexbattle.rules.damage import GRAZE, NICK
from hexbattle.rules.fact import Logged, understood
from hexbattle.rules.facts import HoldsOn, WeaponDropped
from hexbattle.rules.gun_facts import Caught
from hexbattle.rules.ruleset import RuleSet
from hexbattle.text.catalog import later, tr, trn
from hexbattle.text.close_combat import close_combat, floating
from hexbattle.text.facts import spell_out, unworded
from hexbattle.text.falls import fall_headline
from hexbattle.text.guns import caught
from hexbattle.text.house_labels import SWITCHES
from hexbattle.text.isolation import isolated, toward
from hexbattle.text.labels import (
    all_out_name,
    brief_injury,
    capital,
    condition_name,
    defended_name,
    defense_name,
    ended_name,
    for_turns,
    injury_text,
    location_name,
    maneuver_name,
    modifier_name,
    rules_name,
    side_name,
    state_name,
    status_name,
)
from hexbattle.text.light import light_handled
from hexbattle.text.magic import magic_headline, spell_outcome
from hexbattle.text.wording import minus, signed, term

_READYINGS = {
    "reload": later("reloads: {weapon}"),
    "ready": later("readies: {weapon}"),
    "shield": later("readies the shield"),
    "pick_up": later("picks up: {weapon}"),
    "grip": later("changes to reach {reach}: {weapon}"),
    "draw": later("draws: {weapon}"),
    "draw_off_hand": later("draws with the off hand: {weapon}"),
    "stow": later("stows: {weapon}"),
}


def headline(event: Event) -> str:
    """Who did what to whom."""
    try:
        what = _what(understood(event.headline))
    except (TypeError, ValueError):  # a log that someone has edited by hand
        what = event.headline.kind
    who = parties(event)
    return f"{who}: {what}" if who else what


def parties(event: Event) -> str:
    """`Attacker → victim`, or the one figure that the event concerns."""
    return toward(*(_name(who) for who in (event.actor, event.target) if who))


def details(event: Event) -> list[str]:
    """Its rolls and results, in order."""
    names = {who.id: _name(who) for who in (event.actor, event.target) if who}
    is_duel = isinstance(event.headline, Contested | Maneuvered | Wrestled)
    subject = None if is_duel else event.target or event.actor
    pieces = spell_out(event.facts, names, subject.id if subject else "")
    # Each of a blast's many victims keeps to one line.
    return [" · ".join(pieces)] if pieces and isinstance(event.headline, Caught) else pieces


def outcome(event: Event) -> str:
    """An attack's or a harm's result in a word or two, to float over the map. Empty for other events."""
    match event.headline:
        case Healed(amount=amount) if amount:
            return signed(amount)
        case SpellStruck() as struck:
            return spell_outcome(struck)
        case Wrestled() as wrestled:
            return floating(wrestled)
        case Fell(injury=injury) if injury:
            return signed(-injury)
        case Attacked() as attack if failure := _failure(attack):
            return failure
        case Attacked(location="weapon") if _is_disarmed(event):
            return tr("disarmed")
        case Attacked(location="weapon") if any(isinstance(fact, HoldsOn) for fact in event.facts):
            return tr("holds on")
        case Caught(injury=injury):
            return brief_injury(injury)
        case Attacked() | Harmed() as blow:
            if blow.injury is None or blow.location == "weapon":
                return tr("a hit")
            return brief_injury(blow.injury)
    return ""


def _is_disarmed(event: Event) -> bool:
    victim = event.target and event.target.id
    return any(isinstance(fact, WeaponDropped) and fact.who == victim for fact in event.facts)


def readying(task: str, weapon: str = "", reach: object = "") -> str:
    return tr(_READYINGS[task], weapon=term(weapon), reach=reach or "C") if task in _READYINGS else task


def _name(who: Who) -> str:
    return isolated(who.name) or tr("Someone")


def _what(what: Logged) -> str:
    """Each module of headlines has a union of its classes, and a function that words them all."""
    if isinstance(what, FightHeadline):
        return _fight(what)
    if isinstance(what, CloseCombatHeadline):
        return close_combat(what)
    if isinstance(what, FallHeadline):
        return fall_headline(what)
    if isinstance(what, Caught):
        return caught(what)
    if isinstance(what, LightHandled):
        return light_handled(what)
    if isinstance(what, MagicHeadline):
        return magic_headline(what)
    return unworded(what)


def _fight(what: FightHeadline) -> str:
    match what:
        case Attacked():
            return _attack(what)
        case Harmed():
            return f"{isolated(what.cause) or tr('damage')} — {_blow(tr('a hit'), what)}"
        case Healed(amount=None):
            return tr("is healed")
        case Healed():
            return tr("is healed by {amount}", amount=what.amount)
        case Maneuvered():
            return _maneuver(what)
        case Readied():
            text = readying(what.task, what.weapon, what.reach)
            return tr("{what}; {n} to go", what=text, n=what.left) if what.left else text
        case PutDown():
            return tr("drops: {weapon}", weapon=term(what.weapon))
        case Moved():
            return tr("moves {yards} yd", yards=what.yards)
        case Advanced():
            return _advance(what)
        case DoorUsed():
            return tr("A door opens") if what.open else tr("A door shuts")
        case StatusSet():
            return status_name(what.status)
        case SideSet():
            return tr("goes over to: {side}", side=side_name(what.side))
        case Joined():
            return tr("joins the fight")
        case Removed():
            return tr("is taken off the map")
        case RulesSet():
            return tr("Rule set: {rules}", rules=rules_change(what))
        case HpSet():
            return tr("HP {before} → {after}", before=minus(what.before), after=minus(what.after))
        case FatigueSet():
            return tr("fatigue spent: {spent}", spent=what.spent)
        case ShockSet():
            return f"{condition_name('shock')} {signed(-what.shock)}"
        case ConditionSet():
            state = what.condition, what.name or "", what.limb, what.body
            return for_turns(state_name(*state), what.turns) if what.on else ended_name(*state)
        case Checked():
            modifier = f" {signed(what.modifier)}" if what.modifier else ""
            return tr("rolls against {skill}", skill=term(what.skill) + modifier)
        case Contested():
            skills = {"skill": term(what.skill), "other": term(what.other_skill)}
            return tr("quick contest, {skill} against {other}", **skills)
        case TurnBegan():
            return tr("the turn begins")
        case TurnEnded():
            return tr("the turn ends")
        case FightBegan():
            return tr("The fight begins")
        case FightEnded():
            return trn("The fight ends after {n} round", "The fight ends after {n} rounds", what.rounds)
        case _:
            assert_never(what)


def rules_change(what: RulesSet) -> str:
    """What changed, or the whole rule set's name in a log that did not note that."""
    whole = rules_name(RuleSet().model_copy(update=what.switches))
    changes = []
    for name in (what.changed or "").split():
        if name in SWITCHES and not SWITCHES[name].choices:
            value, title = what.switches.get(name), tr(SWITCHES[name].title)
            if value is None:  # Maneuver limits, left out, follow tactical movement.
                value = bool(what.switches.get("tactical"))
            words = later("{switch} is on") if value else later("{switch} is off")
            changes.append(tr(words, switch=title) if isinstance(value, bool) else f"{title} {value}")
        else:
            changes.append(tr("the house rules have changed") if name == "house" else whole)
    return "; ".join(dict.fromkeys(changes)) or whole


def _attack(attack: Attacked) -> str:
    parts = [isolated(term(name)) for name in (attack.weapon, attack.mode) if name]
    if attack.all_out:
        parts.append(f"{maneuver_name('all_out_attack')} ({all_out_name(attack.all_out)})")
    parts += (modifier_name(name) for name in (attack.options or "").split() if name != "extra_attack")
    means = ", ".join(parts) or tr("attack")
    if not (failure := _failure(attack)):
        return f"{means} — {_blow(_hit(attack), attack)}"
    if attack.at not in (None, "torso", "random"):  # A blow that lands names its part anyway.
        failure += f" ({location_name(attack.at, attack.body or '')})"
    return f"{means} — {failure}"


def _failure(attack: Attacked) -> str:
    if attack.result == "miss":
        return tr("a fumble") if attack.grade == "fumble" else tr("a miss")
    if attack.result == "defended":
        return defended_name(attack.by)
    return ""


def _hit(attack: Attacked) -> str:
    if attack.hits:
        hits = trn("{n} hit", "{n} hits", attack.hits)
        return tr("{hits}, the first critical", hits=hits) if attack.grade == "critical" else hits
    if attack.grade == "critical":
        return tr("a critical hit")
    return tr("a graze") if attack.share == GRAZE else tr("a nick") if attack.share == NICK else tr("a hit")


def _blow(hit: str, blow: Attacked | Harmed) -> str:
    parts = [hit]
    if blow.location and blow.location != "torso":
        parts.append(location_name(blow.location, blow.body or ""))
    if blow.injury is not None and blow.location != "weapon":
        parts.append(injury_text(blow.injury))
    return ", ".join(parts)


def _advance(advance: Advanced) -> str:
    text = trn("advance for {n} turn", "advance for {n} turns", advance.turns)
    if not advance.figures:
        return capital(text)
    return trn("{n} figure", "{n} figures", advance.figures) + f": {text}"


def _maneuver(taken: Maneuvered) -> str:
    text = maneuver_name(taken.maneuver)
    if taken.posture:
        return f"{text}, {condition_name(taken.posture)}"
    if taken.guard:
        return f"{text}, {defense_name(taken.guard)} +2"
    return for_turns(text, taken.turns)
