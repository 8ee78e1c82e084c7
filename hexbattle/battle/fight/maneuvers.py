"""What all maneuvers share: when one may be taken, and what it leaves of a figure's movement."""

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, event
from hexbattle.battle.fight.engagement import charge
from hexbattle.battle.fight.holding import move_in_hold, why_held_back
from hexbattle.battle.figure import Figure
from hexbattle.battle.headlines import Maneuvered
from hexbattle.messages import Msg, Term
from hexbattle.rules import derived, hands
from hexbattle.rules.conditions import why_not_act
from hexbattle.rules.fact import Fact
from hexbattle.rules.fighter import Maneuver

# With maneuver limits on, these allow one step; the others none, but for Move and the attacks on the move.
_WITH_A_STEP: frozenset[Maneuver] = frozenset(
    {"attack", "ready", "aim", "evaluate", "feint", "all_out_defense", "concentrate", "wait"}
)

_ON_THE_MOVE: frozenset[Maneuver] = frozenset({"move", "move_and_attack"})  # these allow the whole Move


def why_not_turn(battle: Battle, figure: Figure, may_wait: bool = False) -> Msg | None:
    """Why the figure may not act now. With `may_wait`, one that Waits may act in anyone's turn."""
    current = battle.current
    if current is None or (may_wait and figure.maneuver == "wait"):
        return None
    if figure.id != current.id:
        return Msg("it is not the turn of {name}, but of {other}", name=figure.name, other=current.name)
    if figure.has_acted:
        return Msg("{name} has already acted this turn", name=figure.name)
    return None


def why_not_maneuver(battle: Battle, figure: Figure, maneuver: Maneuver) -> Msg | None:
    """Why it could not take this maneuver even on its own turn."""
    if maneuver != "do_nothing" and (reason := why_not_act(figure, battle.rules)):
        return reason
    if figure.held_by and maneuver in ("aim", "concentrate"):
        return Msg("{name} is held, and cannot aim or concentrate", name=figure.name)
    if maneuver in ("aim", "evaluate") and figure.is_blind:
        return Msg("{name} is blind, and cannot aim or evaluate", name=figure.name)
    steps = 1 if maneuver in _WITH_A_STEP else 0
    # An attack after a run is still an attack, at a penalty.
    if battle.rules.limits_maneuvers and maneuver not in ("move", "attack") and figure.steps > steps:
        return Msg("{name} has moved too far for that maneuver", name=figure.name)
    return None


def why_not_move(battle: Battle, figure: Figure) -> Msg | None:
    """Why it cannot move at all, however much Move it has left."""
    if reason := why_not_act(figure, battle.rules) or why_held_back(battle, figure):
        return reason
    for weapon in figure.held:
        if figure.state(weapon).reloading and hands.reloads_standing_still(weapon):
            return Msg("{weapon}: it cannot be reloaded on the move", weapon=Term(weapon.name))
    if not figure.has_acted:
        return None
    is_limited = battle.rules.limits_maneuvers and figure.maneuver not in (*_ON_THE_MOVE, "all_out_attack")
    steps = 1 if figure.maneuver in _WITH_A_STEP else 0
    if figure.maneuver == "do_nothing" or (is_limited and figure.steps >= steps):
        return Msg("the maneuver of {name} allows no more movement", name=figure.name)
    return None


def movement_limit(battle: Battle, figure: Figure) -> int:
    """All the Move that it may spend this turn, given the maneuver that it has taken."""
    if why_not_move(battle, figure):
        return 0
    move = derived.move(figure, battle.rules)
    if not (move and battle.rules.limits_maneuvers and figure.has_acted) or figure.maneuver in _ON_THE_MOVE:
        return move_in_hold(battle, figure, move)
    is_charging = figure.maneuver == "all_out_attack"
    return move_in_hold(battle, figure, charge(figure, battle.rules) if is_charging else 1)


def begin(battle: Battle, figure: Figure, maneuver: Maneuver) -> Figure:
    """The figure, having taken the maneuver. Anything but Do Nothing ends its surprise.

    What it does out of turn leaves it the next one.
    """
    is_surprised = figure.surprised and maneuver == "do_nothing"
    return figure.but(
        maneuver=maneuver, guard=None, surprised=is_surprised, has_acted=battle.is_turn_of(figure)
    )


def declare(
    battle: Battle,
    figure: Figure,
    headline: Maneuvered,
    target: Figure | None = None,
    facts: tuple[Fact, ...] = (),
) -> Change:
    """The change of a maneuver that alters only the figure that takes it."""
    label = Msg("Maneuver: {name}", name=figure.name)
    return Change(label, battle.with_figures(figure), (event(battle, headline, figure, target, facts),))
