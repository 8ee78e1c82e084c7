"""What every tactic sees to: a turn that is over or lost, a hold, a weapon that is not ready, a fall."""

from functools import lru_cache
from inspect import getattr_static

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
from hexbattle.battle.tactics.ways import can_walk, reach_of
from hexbattle.messages import Msg
from hexbattle.rules import hands
from hexbattle.rules.conditions import why_not_act
from hexbattle.rules.fighter import Posture
from hexbattle.rules.injury import can_stand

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


def _has_a_hand(figure: Figure) -> bool:
    return not (figure.crippled & hands.WEAPON_SIDE and figure.crippled & hands.SHIELD_SIDE)


def _why_urgent(action: Action) -> Msg:
    return action.meaning or Msg("this comes first")
