"""What every tactic sees to: a turn that is over or lost, a hold, a weapon that is not ready, a fall."""

from functools import lru_cache
from inspect import getattr_static
from typing import NamedTuple

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.end_turn import EndTurn
from hexbattle.battle.actions.listing import KINDS
from hexbattle.battle.actions.maneuvers import ChangePosture, DoNothing
from hexbattle.battle.actions.moving import Move
from hexbattle.battle.actions.ready import Ready
from hexbattle.battle.fight.readying import pressing
from hexbattle.battle.figure import Figure
from hexbattle.battle.occupancy import distance
from hexbattle.battle.tactics.outlook import Outlook, Plan, Plans
from hexbattle.battle.tactics.stances import needs_a_spell
from hexbattle.battle.tactics.ways import can_walk, reach_of
from hexbattle.memo import by_sheet
from hexbattle.messages import Msg
from hexbattle.rules import hands
from hexbattle.rules.conditions import why_not_act
from hexbattle.rules.fighter import Fighter, Posture
from hexbattle.rules.injury import can_stand
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.situation import Strike

_SOMETIMES_URGENT = [kind for kind in KINDS if getattr_static(kind, "urgent") is not vars(Action)["urgent"]]


def ending(figure: Figure) -> Plan:
    return _ending(figure.id, figure.has_acted)


@lru_cache(maxsize=1024)
def _ending(figure_id: str, has_acted: bool) -> Plan:
    return Plan(
        EndTurn(figure_id),
        Msg("it has taken its maneuver") if has_acted else Msg("it has nothing more to do"),
    )


def duties(outlook: Outlook) -> Plans:
    """Those that come before any choice. After an `EndTurn` the tactic's own plans are never reached."""
    battle, figure = outlook.battle, outlook.figure
    if not figure.takes_turns:
        yield Plan(EndTurn(figure.id), Msg("it is out of the fight"))
    if figure.has_acted:
        return
    # The pinned may still try to break free.
    if reason := why_not_act(figure.but(pinned=False) if figure.pinned else figure, battle.rules):
        yield Plan(DoNothing(figure.id), reason)
        yield ending(figure)
    for kind in _SOMETIMES_URGENT:
        if urgent := kind.urgent(battle, figure):
            yield Plan(urgent, _why_urgent(urgent))


def readying(outlook: Outlook) -> Plans:
    """A weapon to load, ready, draw or regrip; a shield; or its own weapon to fetch from the ground."""
    battle, figure = outlook.battle, outlook.figure
    if figure.has_acted:
        return
    if needed := pressing(battle, figure, [distance(figure, foe) for foe in outlook.foes]):
        yield Plan(Ready(figure.id, readying=needed), Msg("it is not ready to fight"))
    elif battle.dropped and not figure.held and not figure.steps and can_walk(outlook):
        search, taken = reach_of(outlook), {place for foe in outlook.foes for place in foe.hexes}
        own = [dropped.hex for dropped in battle.dropped if dropped.owner == figure.id]
        if own and all(figure.hex.distance(place) > 1 for place in own) and _has_a_hand(figure):
            near = (h for place in own for h in place.within(1) if h in search.hexes() and h not in taken)
            if best := min(near, key=lambda place: search.cost(place) or 0, default=None):
                yield Plan(Move(figure.id, hex=best), Msg("to fetch its weapon"))


def standing(figure: Figure) -> Plans:
    if figure.posture != "standing" and not figure.has_acted and can_stand(figure):
        posture: Posture = "kneeling" if figure.posture == "lying" else "standing"
        yield Plan(ChangePosture(figure.id, posture=posture), Msg("it fights badly when it is not standing"))


class Arms(NamedTuple):
    """What a figure could strike with now."""

    strikes: list[Strike]
    distances: frozenset[int]  # of those in melee
    can_shoot: bool
    is_armed: bool  # It has something better than bare hands ready, or owns nothing better.


def arms_of(figure: Fighter, rules: RuleSet) -> Arms:
    """Throwing its only weapon away, or kicking when it has a sword, is never the usual thing."""
    return _arms_of(figure.kit, rules)


@by_sheet
def _arms_of(figure: Fighter, rules: RuleSet) -> Arms:
    usable, held = filter(hands.is_usable, hands.at_hand(figure, rules)), figure.held
    weapons = [weapon for weapon in usable if not needs_a_spell(figure.character, weapon)]
    strikes = [
        Strike(weapon, mode)
        for weapon in hands.armed(weapons)
        for mode in weapon.modes
        if mode.is_known and not (mode.thrown and any(other.is_melee for other in weapon.modes))
        if not hands.why_not_ready(figure, weapon, mode)
    ]
    return Arms(
        strikes,
        frozenset(yards for s in strikes for yards in hands.reach_now(figure, s.weapon, s.mode)),
        can_shoot=any(not strike.mode.is_melee for strike in strikes),
        is_armed=any(strike.weapon in held for strike in strikes) if held else not figure.character.weapons,
    )


def _has_a_hand(figure: Figure) -> bool:
    return not (figure.crippled & hands.WEAPON_SIDE and figure.crippled & hands.SHIELD_SIDE)


def _why_urgent(action: Action) -> Msg:
    return action.meaning or Msg("this comes first")
