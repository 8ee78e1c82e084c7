"""The table of conditions: when each holds, what it does to rolls, who can see it and how it is shown."""

from collections.abc import Callable
from dataclasses import field
from typing import Literal

from hexbattle.frozen import frozen
from hexbattle.messages import Msg
from hexbattle.rules import derived
from hexbattle.rules.fighter import EffectKind, Fighter, Maneuver, Posture
from hexbattle.rules.roll_kinds import Bonuses, to_attacks, to_defenses
from hexbattle.rules.ruleset import RuleSet

Tone = Literal["harm", "trouble", "stance", "intent", "magic", "plain"]
Test = Callable[[Fighter, RuleSet], bool]
Reason = Callable[[str], Msg]  # from the figure's name


@frozen
class Condition:
    title: Msg
    meaning: Msg
    icon: str
    tone: Tone
    holds: Test
    bonuses: Bonuses = field(default_factory=dict)
    reason: str = ""  # of its modifier, where several conditions share one; otherwise its own name
    stops_action: Reason | None = None
    stops_defense: Reason | None = None
    is_plain: bool = True  # anyone can tell it by looking; otherwise only its own side knows
    is_passing: bool = False  # it ends as the figure's next turn begins
    shows_when_down: bool = False


def _effect(kind: EffectKind) -> Test:
    return lambda fighter, _: fighter.has_effect(kind)


def _posture(posture: Posture) -> Test:
    return lambda fighter, _: fighter.posture == posture


def _maneuver(maneuver: Maneuver) -> Test:
    return lambda fighter, _: fighter.maneuver == maneuver


def _is_unready(fighter: Fighter, _rules: RuleSet) -> bool:
    return not fighter.shield_ready or any(state.held and state.readies for state in fighter.states)


def _down(name: str) -> Msg:
    return Msg("{name} is down and cannot defend", name=name)


# Gravest first.
CONDITIONS: dict[str, Condition] = {
    "dead": Condition(
        Msg("dead"),
        Msg("Skipped in the turn order. Healing does nothing."),
        "dead",
        "plain",
        lambda fighter, _: fighter.dead,
        stops_action=lambda name: Msg("{name} is dead", name=name),
        stops_defense=_down,
        shows_when_down=True,
    ),
    "unconscious": Condition(
        Msg("unconscious"),
        Msg("Skipped in the turn order. Wakes when healed above 0 HP."),
        "unconscious",
        "plain",
        lambda fighter, _: fighter.unconscious and not fighter.dead,
        stops_action=lambda name: Msg("{name} is unconscious", name=name),
        stops_defense=_down,
        shows_when_down=True,
    ),
    "fallen": Condition(
        Msg("in the drop"),
        Msg("Out of the fight, until the GM moves it out of the drop."),
        "fall",
        "plain",
        lambda fighter, _: fighter.fallen,
        stops_action=lambda name: Msg("{name} is at the bottom of the drop", name=name),
        shows_when_down=True,
    ),
    "stunned": Condition(
        Msg("stunned"),
        Msg("Must Do Nothing and defends at −4, until it makes an HT roll."),
        "stunned",
        "harm",
        lambda fighter, _: fighter.stunned,
        to_defenses(-4),
        stops_action=lambda name: Msg("{name} is stunned and must Do Nothing", name=name),
        shows_when_down=True,
    ),
    "pinned": Condition(
        Msg("pinned"),
        Msg("Has no active defense, and may only try to break free."),
        "pin",
        "harm",
        lambda fighter, _: fighter.pinned,
        stops_action=lambda name: Msg("{name} is pinned and may only try to break free", name=name),
        stops_defense=lambda name: Msg("{name} is pinned and has no active defense", name=name),
        shows_when_down=True,
    ),
    "held": Condition(
        Msg("held"),
        Msg(
            "Attacks only in its own hex, at −4. Dodge −1, Parry and Block −2. "
            "Cannot retreat, aim or concentrate."
        ),
        "held",
        "trouble",
        lambda fighter, _: bool(fighter.held_by),
        {**to_attacks(-4), "dodge": -1, "parry": -2, "block": -2},
        shows_when_down=True,
    ),
    "holding": Condition(
        Msg("holding"),
        Msg("Walks one hex a turn, taking the foe along. A holding hand cannot strike or parry."),
        "grapple",
        "intent",
        lambda fighter, _: fighter.grip is not None,
    ),
    "crippled": Condition(
        Msg("crippled"),
        Msg("A crippled arm holds nothing; on a crippled leg it cannot stand."),
        "crippled",
        "harm",
        lambda fighter, _: bool(fighter.crippled),
        shows_when_down=True,
    ),
    "lying": Condition(
        Msg("lying"),
        Msg("−4 to melee attacks, −3 to defenses."),
        "lying",
        "stance",
        _posture("lying"),
        {"melee": -4, **to_defenses(-3)},
        reason="posture",
        shows_when_down=True,
    ),
    "kneeling": Condition(
        Msg("kneeling"),
        Msg("−2 to melee attacks and to defenses."),
        "kneeling",
        "stance",
        _posture("kneeling"),
        {"melee": -2, **to_defenses(-2)},
        reason="posture",
        shows_when_down=True,
    ),
    "sitting": Condition(
        Msg("sitting"),
        Msg("−2 to melee attacks and to defenses."),
        "sitting",
        "stance",
        _posture("sitting"),
        {"melee": -2, **to_defenses(-2)},
        reason="posture",
        shows_when_down=True,
    ),
    "surprised": Condition(
        Msg("unaware"),
        Msg("Has no active defense, until it acts."),
        "surprised",
        "trouble",
        lambda fighter, _: fighter.surprised,
        is_plain=False,
        stops_defense=lambda name: Msg("{name} is taken unawares and has no active defense", name=name),
    ),
    "dazed": Condition(
        Msg("loses a turn"),
        Msg("Must Do Nothing on its next turn, and defends as usual."),
        "do-nothing",
        "trouble",
        _effect("dazed"),
        stops_action=lambda name: Msg("{name} is off balance and must Do Nothing", name=name),
    ),
    "off_balance": Condition(
        Msg("off balance"),
        Msg("−2 to defenses until its next turn."),
        "off-balance",
        "trouble",
        _effect("off_balance"),
        to_defenses(-2),
        is_passing=True,
    ),
    "blinded": Condition(
        Msg("blinded"),
        Msg("Attacks at −10."),
        "blinded",
        "harm",
        _effect("blinded"),
        to_attacks(-10),
        reason="blind",
        shows_when_down=True,
    ),
    "eye_blinded": Condition(
        Msg("blind in one eye"),
        Msg("−1 to melee attacks, −3 to ranged ones."),
        "one-eye",
        "trouble",
        _effect("eye_blinded"),
        {"melee": -1, "ranged": -3},
        reason="one_eye",
        shows_when_down=True,
    ),
    "deafened": Condition(
        Msg("deafened"),
        Msg("For the GM to play out: no rule uses it."),
        "deafened",
        "trouble",
        _effect("deafened"),
        is_plain=False,
        shows_when_down=True,
    ),
    "scarred": Condition(
        Msg("scarred"),
        Msg("For the GM to play out: no rule uses it."),
        "scarred",
        "stance",
        _effect("scarred"),
        is_plain=False,
        shows_when_down=True,
    ),
    "reeling": Condition(
        Msg("reeling"),
        Msg("So badly hurt that Move and Dodge are halved."),
        "wound",
        "harm",
        derived.is_reeling,
        is_plain=False,
    ),
    "tired": Condition(
        Msg("tired"),
        Msg("So short of FP that Move and Dodge are halved."),
        "tired",
        "trouble",
        derived.is_tired,
        is_plain=False,
    ),
    "shock": Condition(
        Msg("shock"),
        Msg("Comes off its skill on its next turn."),
        "shock",
        "trouble",
        lambda fighter, rules: derived.shock_penalty(fighter, rules) < 0,
        is_plain=False,
    ),
    "unready": Condition(
        Msg("unready"), Msg("A weapon or shield needs a Ready."), "ready", "trouble", _is_unready
    ),
    "all_out_attack": Condition(
        Msg("All-Out Attack"),
        Msg("No active defense until its next turn."),
        "all-out-attack",
        "intent",
        _maneuver("all_out_attack"),
        is_passing=True,
        stops_defense=lambda name: Msg("{name} has no active defense after an All-Out Attack", name=name),
    ),
    "all_out_defense": Condition(
        Msg("All-Out Defense"),
        Msg("Defends better until its next turn."),
        "all-out-defense",
        "intent",
        _maneuver("all_out_defense"),
        is_passing=True,
    ),
    "aim": Condition(
        Msg("aiming"),
        Msg("Its next attack on that foe is likelier to hit."),
        "aim",
        "intent",
        lambda fighter, _: (fighter.aim or fighter.evaluate) is not None,
    ),
    "wait": Condition(
        Msg("Wait"),
        Msg("May strike out of turn."),
        "wait",
        "intent",
        _maneuver("wait"),
        is_plain=False,
        is_passing=True,
    ),
    "concentrate": Condition(
        Msg("concentrating"),
        Msg("Is busy with a spell or another task of the mind."),
        "concentrate",
        "magic",
        _maneuver("concentrate"),
        is_passing=True,
    ),
    "spell_on": Condition(
        Msg("has a spell on"),
        Msg("Each spell that is on gives its caster −1 to cast others."),
        "star",
        "magic",
        lambda fighter, _: bool(fighter.spells_on),
        is_plain=False,
        shows_when_down=True,
    ),
    "effect": Condition(
        Msg("under an effect"),
        Msg("Is under an effect that the GM or a spell has named."),
        "effect",
        "magic",
        _effect("named"),
        is_plain=False,
        shows_when_down=True,
    ),
}

PASSING = frozenset(name for name, row in CONDITIONS.items() if row.is_passing)
_STOPPING_ACTION = [(row.holds, row.stops_action) for row in CONDITIONS.values() if row.stops_action]
_STOPPING_DEFENSE = [(row.holds, row.stops_defense) for row in CONDITIONS.values() if row.stops_defense]


def conditions(fighter: Fighter, rules: RuleSet) -> tuple[str, ...]:
    """The names of those that hold, for badges and for the commands' JSON."""
    is_up = not fighter.is_down
    return tuple(
        name
        for name, row in CONDITIONS.items()
        if (is_up or row.shows_when_down) and row.holds(fighter, rules)
    )


def why_not_act(fighter: Fighter, rules: RuleSet) -> Msg | None:
    for holds, why in _STOPPING_ACTION:
        if holds(fighter, rules):
            return why(fighter.name)
    return None


def why_not_step(fighter: Fighter, rules: RuleSet) -> Msg | None:
    """Why it cannot take even a step that costs nothing, such as a retreat."""
    return None if derived.move(fighter, rules) else Msg("{name} has no Move", name=fighter.name)


def why_not_defend(fighter: Fighter, rules: RuleSet) -> Msg | None:
    for holds, why in _STOPPING_DEFENSE:
        if holds(fighter, rules):
            return why(fighter.name)
    return None
