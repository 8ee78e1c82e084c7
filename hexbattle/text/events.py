"""The log's events in words."""

from hexbattle.battle.events import Event, Who
from hexbattle.rules.ruleset import RuleSet
from hexbattle.text.catalog import later, tr, trn
from hexbattle.text.facts import Values, minus, spell, values_of
from hexbattle.text.labels import (
    all_out_name,
    capital,
    condition_name,
    defense_name,
    ended_name,
    for_turns,
    location_name,
    maneuver_name,
    named,
    rules_name,
    side_name,
    state_name,
    status_name,
)
from hexbattle.text.wording import signed, term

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
_DEFENDED = {"dodge": later("dodged"), "block": later("blocked"), "parry": later("parried")}
_PLAIN = {
    "fight_begins": later("The fight begins"),
    "turn_begins": later("the turn begins"),
    "turn_ends": later("the turn ends"),
    "joins": later("joins the fight"),
    "removed": later("is taken off the map"),
}


def headline(event: Event) -> str:
    """Who did what to whom."""
    values = values_of(event.headline)
    try:
        what = _what(event.headline.kind, values)
    except (TypeError, ValueError):  # a log that someone has edited by hand
        what = event.headline.kind
    who = " → ".join(_name(figure) for figure in (event.actor, event.target) if figure)
    return f"{who}: {what}" if who else what


def details(event: Event) -> list[str]:
    """Its rolls and results, in order."""
    names = {who.id: _name(who) for who in (event.actor, event.target) if who}
    is_duel = event.headline.kind in ("contest", "maneuver")
    subject = None if is_duel else event.target or event.actor
    return spell(event.facts, names, subject.id if subject else "")


def outcome(event: Event) -> str:
    """An attack's or a harm's result in a word or two, to float over the map. Empty for other events."""
    values = values_of(event.headline)
    if event.headline.kind == "healed":
        return signed(values["amount"]) if values["amount"] else ""
    if event.headline.kind not in ("attack", "harm"):
        return ""
    if failure := _failure(values):
        return failure
    if values["injury"] == "" or values["location"] == "weapon":
        return tr("a hit")
    return signed(-values["injury"]) if values["injury"] else tr("no injury")


def readying(task: str, weapon: str = "", reach: object = "") -> str:
    return tr(_READYINGS[task], weapon=term(weapon), reach=reach or "C") if task in _READYINGS else task


def _name(who: Who) -> str:
    return who.name or tr("Someone")


def _what(kind: str, values: Values) -> str:
    match kind:
        case "attack":
            return _attack(values)
        case "harm":
            return f"{values['cause'] or tr('damage')} — {_blow(values)}"
        case "maneuver":
            return _maneuver(values)
        case "readies":
            text = readying(values["task"], values["weapon"], values["reach"])
            return tr("{what}; {n} to go", what=text, n=values["left"]) if values["left"] else text
        case "drops":
            return tr("drops: {weapon}", weapon=term(values["weapon"]))
        case "moved":
            return tr("moves {yards} yd", yards=values["yards"])
        case "advanced":
            return _advance(values)
        case "door":
            return tr("A door opens") if values["open"] else tr("A door shuts")
        case "status":
            return status_name(values["status"])
        case "side":
            return tr("goes over to: {side}", side=side_name(values["side"]))
        case "rules":
            return tr("Rule set: {rules}", rules=rules_name(RuleSet.model_construct(**values)))
        case "set_hp":
            return tr("HP {before} → {after}", before=minus(values["before"]), after=minus(values["after"]))
        case "set_shock":
            return f"{condition_name('shock')} {signed(-values['shock'])}"
        case "fatigue":
            return tr("fatigue spent: {spent}", spent=values["spent"])
        case "condition":
            state = values["condition"], values["name"], values["limb"]
            return for_turns(state_name(*state), values["turns"]) if values["on"] else ended_name(*state)
        case "check":
            modifier = f" {signed(values['modifier'])}" if values["modifier"] else ""
            return tr("rolls against {skill}", skill=term(values["skill"]) + modifier)
        case "contest":
            skills = {"skill": term(values["skill"]), "other": term(values["other_skill"])}
            return tr("quick contest, {skill} against {other}", **skills)
        case "healed":
            return (
                tr("is healed by {amount}", amount=values["amount"])
                if values["amount"] != ""
                else tr("is healed")
            )
        case "fight_ends":
            return trn("The fight ends after {n} round", "The fight ends after {n} rounds", values["rounds"])
    return named(_PLAIN, kind)


def _attack(values: Values) -> str:
    parts = [term(values["weapon"]), term(values["mode"])]
    if values["all_out"]:
        parts.append(f"{maneuver_name('all_out_attack')} ({all_out_name(values['all_out'])})")
    means = ", ".join(filter(None, parts)) or tr("attack")
    return f"{means} — {_failure(values) or _blow(values)}"


def _failure(values: Values) -> str:
    if values["result"] == "miss":
        return tr("a fumble") if values["grade"] == "fumble" else tr("a miss")
    if values["result"] == "defended":
        return named(_DEFENDED, values["by"]) if values["by"] else tr("glances off")
    return ""


def _blow(values: Values) -> str:
    shares = {2: tr("a graze"), 4: tr("a nick")}
    parts = [
        tr("a critical hit") if values["grade"] == "critical" else shares.get(values["share"], tr("a hit"))
    ]
    if values["location"] not in ("", "torso"):
        parts.append(location_name(values["location"], values["body"]))
    if values["injury"] != "" and values["location"] != "weapon":
        parts.append(tr("injury {injury}", injury=values["injury"]) if values["injury"] else tr("no injury"))
    return ", ".join(parts)


def _advance(values: Values) -> str:
    text = trn("advance for {n} turn", "advance for {n} turns", values["turns"])
    if not values["figures"]:
        return capital(text)
    return trn("{n} figure", "{n} figures", values["figures"]) + f": {text}"


def _maneuver(values: Values) -> str:
    text = maneuver_name(values["maneuver"])
    if values["posture"]:
        return f"{text}, {condition_name(values['posture'])}"
    if values["guard"]:
        return f"{text}, {defense_name(values['guard'])} +2"
    return for_turns(text, values["turns"])
