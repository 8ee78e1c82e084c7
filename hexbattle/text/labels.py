"""The names of the rules' own things: maneuvers, conditions, body parts, modifiers and rolls."""

from collections.abc import Mapping

from hexbattle.rules.conditions import CONDITIONS
from hexbattle.rules.fighter import Effect
from hexbattle.rules.options import OPTIONS
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.traits import TRAITS
from hexbattle.text.catalog import later, tr, trn
from hexbattle.text.isolation import isolated
from hexbattle.text.wording import say, signed, term

_MANEUVERS = {
    "move": later("Movement"),
    "attack": later("Attack"),
    "move_and_attack": later("Attack on the move"),
    "all_out_attack": later("All-Out Attack"),
    "all_out_defense": later("All-Out Defense"),
    "ready": later("Ready"),
    "aim": later("Aim"),
    "evaluate": later("Evaluate"),
    "feint": later("Feint"),
    "change_posture": later("Change Posture"),
    "concentrate": later("Concentrate"),
    "wait": later("Wait"),
    "do_nothing": later("Do Nothing"),
}
_CONDITIONS = {
    "standing": later("standing"),
    "named": later("under an effect"),
    **{name: row.title.template for name, row in CONDITIONS.items()},
}
_STATUSES = {
    "active": later("in the fight"),
    "waiting": later("waiting"),
    "fled": later("fled"),
    "surrendered": later("surrendered"),
}
_SIDES = {"party": later("Party"), "foes": later("Foes"), "bystanders": later("Bystanders")}
_LOCATIONS = {
    "brain": later("brain"),
    "head": later("head"),
    "eye": later("eye"),
    "eye_slit": later("eye slit"),
    "neck": later("neck"),
    "torso": later("torso"),
    "vitals": later("vitals"),
    "groin": later("groin"),
    "weapon_arm": later("weapon arm"),
    "shield_arm": later("shield arm"),
    "weapon_hand": later("weapon hand"),
    "shield_hand": later("shield hand"),
    "arm": later("arm"),  # either one
    "hand": later("hand"),
    "near_leg": later("near leg"),
    "far_leg": later("far leg"),
    "foot": later("foot"),
    "weapon": later("weapon"),
    "random": later("random location"),
}
_OF_A_BEAST = {
    "weapon_arm": later("right foreleg"),
    "shield_arm": later("left foreleg"),
    "weapon_hand": later("right forefoot"),
    "shield_hand": later("left forefoot"),
}
_IN_FOURTH = {"brain": later("skull"), "head": later("face")}
_MODIFIERS = {
    **_CONDITIONS,
    **{name: kind.title.template for name, kind in TRAITS.items()},
    **{name: option.title.template for name, option in OPTIONS.items()},
    "wounds": later("wounds"),
    "on_the_move": later("on the move"),
    "light": later("light"),
    "blind": later("blindness"),
    "one_eye": later("one eye"),
    "posture": later("posture"),
    "footing": later("bad footing"),
    "position": later("odd position"),
    "off_hand": later("off hand"),
    "large_shield": later("large shield"),
    "weak": later("too little ST"),
    "effects": later("effects"),
    "location": later("hit location"),
    "cover": later("cover"),
    "wild": later("wild swing"),
    "wild_limit": later("the cap of 9"),
    "all_out": later("All-Out Attack"),
    "evaluate": later("Evaluate"),
    "in_the_way": later("figures in the way"),
    "range": later("range"),
    "size": later("target's size"),
    "aim": later("Aim"),
    "burst": later("rapid fire"),
    "at_hex": later("aimed at a hex"),
    "dive": later("diving"),
    "snap_shot": later("snap shot"),
    "free": later("GM's modifier"),
    "db": later("shield's DB"),
    "side": later("from the side"),
    "feint": later("Feint"),
    "retreat": later("retreat"),
    "guard": later("All-Out Defense"),
    "flail": later("against a flail"),
    "unarmed": later("bare hands against a swing"),
    "thrown": later("against a thrown weapon"),
    "entangled": later("target in a hold"),
    "stray_limit": later("rolled again, at 9 at most"),
    "first_grab": later("grabbing first"),
    "two_hands": later("two hands"),
    "pin": later("a pin"),
    "larger": later("larger size"),
    "run_up": later("run-up"),
    "wrestling": later("Wrestling"),
    "repeated": later("repeated parry"),
    "spells_on": later("spells on"),
    "distance": later("distance"),
    "healed_before": later("healed before"),
}
# A preset's modifier has the GM's own name after this, so that it can meet no built-in reason.
PRESET = "preset:"
_DEFENSES = {
    "dodge": later("dodge"),
    "block": later("block"),
    "parry": later("parry"),
    "passive": later("PD alone"),
    "none": later("no defense"),
}
_DEFENDED = {"dodge": later("dodged"), "block": later("blocked"), "parry": later("parried")}
_ROLLS = {
    "attack": later("attack"),
    "location": later("hit location"),
    "side": later("which side"),
    "defense": later("defense"),
    "second_defense": later("second defense"),
    "critical": later("critical table"),
    "damage": later("damage"),
    "injury": later("injury"),
    "breakage": later("breakage"),
    "fumble": later("fumble table"),
    "skill": later("skill roll"),
    "will": later("Will to stay conscious"),
    "self_injury": later("own injury"),
    "knockdown": later("HT against falling"),
    "knockout": later("HT against knockout"),
    "death": later("HT against death"),
    "consciousness": later("HT to stay conscious"),
    "stun": later("HT to end stun"),
    "effect": later("effect's injury"),
    "contest": later("contest"),
    "resist": later("resistance"),
    "scatter": later("direction of the miss"),
    "fragment": later("fragment"),
    "balance": later("balance"),
    "check": later("success roll"),
    "healing": later("healing"),
    "concentration": later("Will to keep the spell"),
    "backfire": later("backfire table"),
    "recovery": later("HT to recover"),
}
_ARCS = {
    "front": later("from the front"),
    "left": later("from the left"),
    "right": later("from the right"),
    "rear": later("from behind"),
}
_ALL_OUT = {
    "skill": later("for skill"),
    "damage": later("for damage"),
    "double": later("two blows"),
    "feint": later("a Feint, then a blow"),
}


def named(names: Mapping[str, str], key: object) -> str:
    """A key that this version does not know, from an old or a hand-written file, is shown as it is."""
    return tr(names[str(key)]) if str(key) in names else str(key)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def maneuver_name(maneuver: object) -> str:
    return named(_MANEUVERS, maneuver)


def condition_name(condition: object) -> str:
    """Postures too."""
    return named(_CONDITIONS, condition)


def condition_meaning(condition: str) -> str:
    return tr("No penalty.") if condition == "standing" else say(CONDITIONS[condition].meaning)


def defended_name(defense: str | None) -> str:
    """How a blow was stopped. With no active defense, PD has done it."""
    return named(_DEFENDED, defense) if defense else tr("glances off")


def injury_text(injury: int) -> str:
    return tr("injury {injury}", injury=injury) if injury else tr("no injury")


def brief_injury(injury: int) -> str:
    """To float over the map."""
    return signed(-injury) if injury else tr("no injury")


def status_name(status: object) -> str:
    return named(_STATUSES, status)


def side_name(side: object) -> str:
    return named(_SIDES, side)


def location_name(location: object, body: object = "humanoid", rules: RuleSet | None = None) -> str:
    own = (_OF_A_BEAST if body == "beast" else {}) | (_IN_FOURTH if rules and rules.edition == "4e" else {})
    return named(_LOCATIONS | own, location)


def modifier_name(reason: str) -> str:
    return isolated(reason.removeprefix(PRESET)) if reason.startswith(PRESET) else named(_MODIFIERS, reason)


def defense_name(defense: object) -> str:
    return named(_DEFENSES, defense)


def roll_name(key: object) -> str:
    return named(_ROLLS, key)


def arc_name(arc: object) -> str:
    return named(_ARCS, arc)


def all_out_name(option: object) -> str:
    return named(_ALL_OUT, option)


def for_turns(text: str, turns: object) -> str:
    if not isinstance(turns, int):
        return text
    return trn("{what}, {n} turn", "{what}, {n} turns", max(1, turns), what=text)


def state_name(condition: object, name: object = "", limb: object = None, body: object = "humanoid") -> str:
    """A condition, a named effect or a crippled limb."""
    if limb:
        return tr("crippled: {limb}", limb=location_name(limb, body))
    return isolated(term(str(name))) if name else condition_name(condition)


def ended_name(condition: object, name: object = "", limb: object = None, body: object = "humanoid") -> str:
    state = state_name(condition, name, limb, body)
    return tr("{effect} ends", effect=state) if name else tr("no longer {state}", state=state)


def effect_name(effect: Effect, body: str = "humanoid") -> str:
    return for_turns(state_name(effect.kind, effect.name, effect.limb, body), effect.turns)


def rules_name(rules: RuleSet) -> str:
    """Its own name, or else its edition and its kind of damage, and whether it has house rules."""
    edition = tr("Classic 3e") if rules.edition == "3e" else tr("Fourth edition")
    parts = [edition, tr("Fixed damage") if rules.damage == "fixed" else tr("Rolled damage")]
    return rules.name or " · ".join([*parts, tr("House rules")] if rules.house else parts)
