"""The rolls and results under a headline, spelled out number by number."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from hexbattle.rules.facts import Fact
from hexbattle.rules.success import margin
from hexbattle.text.catalog import later, tr
from hexbattle.text.labels import (
    defense_name,
    ended_name,
    for_turns,
    location_name,
    modifier_name,
    named,
    roll_name,
    state_name,
)
from hexbattle.text.wording import notation, number, signed, term

Values = Mapping[str, Any]

_ATTACKS = {
    "critical": later("a critical hit"),
    "hit": later("hits"),
    "near_miss": later("misses by 1"),
    "miss": later("misses"),
    "fumble": later("a fumble"),
}
_DEFENSES = {
    "perfect": later("holds superbly"),
    "holds": later("holds"),
    "near_fail": later("fails by 1"),
    "near_blunder": later("fails by 1, with a blunder"),
    "fails": later("fails"),
    "blunder": later("fails, with a blunder"),
}
_CHECKS = {
    "critical_success": later("critical success"),
    "made": later("success"),
    "failed": later("failure"),
    "failed_badly": later("bad failure"),
    "critical_failure": later("critical failure"),
}
_CRITICALS = {
    "normal": later("an ordinary blow"),
    "full": later("full damage"),
    "full_half_dr": later("full damage against half DR"),
    "full_no_dr": later("full damage, and DR does not count"),
    "half_dr": later("DR is halved"),
    "no_dr": later("DR does not count"),
    "double": later("double damage"),
    "triple": later("triple damage"),
    "major_wound": later("a major wound, if it wounds at all"),
    "half_dr_major": later("DR is halved; a major wound, if it wounds at all"),
    "double_shock": later("if it wounds, double shock, and a limb goes numb"),
    "drops_all": later("the victim drops all it holds"),
    "drops_weapon": later("the victim drops a weapon"),
    "dazed": later("the victim is off balance and must Do Nothing next turn"),
    "marked": later("if it wounds, a crushing blow deafens and any other scars"),
    "marked_for_1": later("a crushing blow deafens; any other scars, and injures at most 1"),
    "marked_for_2": later("a crushing blow deafens; any other scars, and injures at most 2"),
    "eye": later("the blow strikes the eye, if it can"),
    "knockout_or_triple": later("on the torso or vitals a knockout; elsewhere triple damage"),
    "stunned": later("the victim is stunned"),
    "crippled_briefly": later("a limb that is struck is crippled for 6 turns"),
    "crippled": later("a limb that is struck is crippled"),
    "killed": later("the victim is killed outright"),
    "knocked_out": later("the victim is knocked out"),
    "blinded": later("the victim is blinded and stunned"),
    "eye_blinded": later("the victim is blinded in one eye and stunned"),
}
_FUMBLES = {
    "breaks": later("the weapon breaks"),
    "hits_self": later("strikes its own arm or leg"),
    "grazes_self": later("strikes its own arm or leg, for half damage"),
    "off_balance": later("off balance: −2 to defenses until its next turn"),
    "unready": later("the weapon turns in the hand and is unready"),
    "dropped": later("the weapon is dropped"),
    "strains_arm": later("the weapon arm is useless for this fight"),
    "falls": later("falls down, or with a ranged weapon is off balance"),
}
_SIDES = {
    "right": later("the right one"),
    "left": later("the left one"),
    "first": later("the first weapon"),
    "second": later("the second weapon"),
}
_BREAKAGES = {"breaks": later("the weapon breaks"), "stands": later("the weapon holds")}
_OUTCOMES = {"critical": _CRITICALS, "fumble": _FUMBLES, "side": _SIDES, "breakage": _BREAKAGES}
_PLAIN = {
    "strays": later("the blow strays to the torso"),
    "major_wound": later("a major wound"),
    "retreated": later("retreats a step"),
    "holds_on": later("keeps hold of the weapon"),
    "shield_unready": later("the shield is unready"),
    "no_second_blow": later("the second blow cannot be struck"),
}
# These run on in one piece: `HP 11 → 5, a major wound, stunned`.
_RESULTS = frozenset({"hp", "major_wound", "became", "appearance", "dropped", "broke", "recovered"})


def values_of(fact: Fact) -> Values:
    """What is absent reads as nothing, since the players' copy of a fact keeps only some of its values."""
    return defaultdict(str, fact.values)


def minus(value: object) -> str:
    return str(value).replace("-", "−")


def summed(base: object, modifiers: Mapping[str, Any]) -> str:
    """`14, light −2, shock −1`."""
    parts = (
        f"{modifier_name(reason)}\N{NO-BREAK SPACE}{signed(value)}"
        for reason, value in modifiers.items()
        if value
    )
    return ", ".join((minus(base), *parts))


def spell(
    facts: Iterable[Fact], names: Mapping[str, str], subject: str = "", brief: bool = False
) -> list[str]:
    """One piece a step, headed by a name unless it is about `subject`. `brief` leaves out the sums."""
    pieces: list[str] = []
    defense, befell = "", None
    for fact in facts:
        values = values_of(fact)
        defense = values["by"] if fact.kind == "defends" else defense
        if brief and fact.kind in ("skill", "defends"):
            continue
        try:
            piece = _roll(values, defense) if fact.kind == "roll" else _piece(fact, values, names)
        except (TypeError, ValueError):  # a log that someone has edited by hand
            piece = f"{fact.kind} {fact.values}"
        is_of_attack = fact.kind in ("skill", "damage", "strays", "no_second_blow", "wins")
        is_of_attack = is_of_attack or values["key"] in ("attack", "location", "side", "critical")
        if not piece:
            continue
        if fact.kind in _RESULTS and fact.who == befell:
            pieces[-1] += f", {piece}"
        elif fact.who in names and fact.who != subject and not is_of_attack:
            pieces.append(f"{names[fact.who]}: {piece}")
        else:
            pieces.append(piece)
        befell = fact.who if fact.kind in _RESULTS else None
    return pieces


def _roll(values: Values, defense: str) -> str:
    key, total, outcome = values["key"], values["total"], values["outcome"]
    against = (
        tr("{total} vs {score}", total=total, score=minus(values["score"]))
        if values["score"] != ""
        else total
    )
    match key:
        case "damage" | "self_injury" | "effect":
            return ""  # the next piece has the number
        case "attack":
            return f"{against}: {named(_ATTACKS, outcome)}"
        case "defense" | "second_defense":
            means = defense_name(defense) if defense else roll_name(key)
            return f"{means} {against}: {named(_DEFENSES, outcome)}"
        case "location":
            return f"{roll_name(key)} {total}: {location_name(outcome)}"
        case "side" if outcome not in _SIDES:
            return f"{roll_name(key)} {total}: {location_name(outcome)}"
        case "critical" | "fumble" | "side" | "breakage":
            return f"{roll_name(key)} {total}: {named(_OUTCOMES[key], outcome)}"
        case "check" | "contest" | "resist" if values["score"] != "":
            by = abs(margin(total, values["score"]))
            return f"{against}: " + tr("{outcome} by {margin}", outcome=named(_CHECKS, outcome), margin=by)
    return f"{roll_name(key)} {against}" + (f": {named(_CHECKS, outcome)}" if outcome else "")


def _piece(fact: Fact, values: Values, names: Mapping[str, str]) -> str:
    match fact.kind:
        case "skill":
            modifiers = {reason: value for reason, value in fact.values.items() if reason != "base" and value}
            return tr("skill {sum}", sum=summed(values["base"], modifiers)) if modifiers else ""
        case "defends":
            own = {
                reason: value for reason, value in fact.values.items() if reason not in ("by", "base", "pd")
            }
            if values["base"] == "" or not any(own.values()):
                return ""
            pd = ", " + tr("PD {pd}", pd=signed(values["pd"])) if values["pd"] else ""
            return f"{defense_name(values['by'])} {summed(values['base'], own)}{pd}"
        case "damage":
            return _damage(values)
        case "hp":
            return tr("HP {before} → {after}", before=minus(values["before"]), after=minus(values["after"]))
        case "amended":
            return tr("the GM makes the injury {injury}", injury=values["injury"])
        case "became":
            state = state_name(values["condition"], limb=values["limb"], body=values["body"])
            return for_turns(state, values["turns"])
        case "recovered":
            return ended_name(values["condition"], values["name"], values["limb"])
        case "appearance":
            return tr("Appearance {levels}", levels=signed(values["levels"]))
        case "dropped":
            return tr("drops: {weapon}", weapon=term(values["weapon"]))
        case "broke":
            return tr("broken: {weapon}", weapon=term(values["weapon"]))
        case "stubbed":
            return tr("hurts its {part} for {injury}", part=location_name(values["location"]), **values)
        case "effect_injures":
            return tr("{name} injures for {injury}", name=values["name"], injury=values["injury"])
        case "feinted" if values["margin"]:
            return tr("defends at {penalty} next turn", penalty=signed(-values["margin"]))
        case "feinted":
            return tr("is not fooled")
        case "wins" if fact.who:
            return tr("{name} wins by {margin}", name=names.get(fact.who, ""), margin=values["margin"])
        case "wins":
            return tr("a tie")
        case "wounded":
            state = "dead" if values["dead"] else "unconscious" if values["out"] else ""
            health = tr("HP {hp} of {full}", hp=minus(values["hp"]), full=values["full"])
            return f"{values['name']}: {health}" + (f", {state_name(state)}" if state else "")
    return named(_PLAIN, fact.kind)


def _damage(values: Values) -> str:
    """`1d+1 gives 5 cut − DR 2 = 3, ×1.5 = 4`."""
    dice, amount = notation(values["dice"]), minus(values["amount"])
    source = {
        "rolled": tr("{dice} rolls {amount}", dice=dice, amount=amount),
        "average": tr("{dice} averages {amount}", dice=dice, amount=amount),
        "full": tr("{dice} in full is {amount}", dice=dice, amount=amount),
    }
    steps = [amount if "d" not in values["dice"] else source.get(values["how"], amount)]
    if values["bonus"]:
        steps.append(tr("All-Out Attack") + f" {signed(values['bonus'])}")
    if values["halved"]:
        steps.append(tr("halved by range"))
    if values["share"]:
        steps.append(tr("a graze, ½") if values["share"] == 2 else tr("a nick, ¼"))
    if values["times"]:
        steps.append(f"×{values['times']}")
    basic, dr, kind = values["basic"], values["dr"], notation(values["type"])
    text = ", ".join(steps) + (
        f" {kind}" if len(steps) == 1 and basic == values["amount"] else f": {basic} {kind}"
    )
    if basic <= dr:
        return f"{text}, " + (tr("stopped by DR {dr}", dr=dr) if basic else tr("no injury"))
    if dr:
        text += " − " + tr("DR {dr}", dr=dr) + f" = {basic - dr}"
    if values["multiplier"] != 1:
        text += f", ×{number(values['multiplier'])} = {values['uncapped'] or values['injury']}"
    return text + (", " + tr("at most {injury}", injury=values["injury"]) if values["uncapped"] else "")
