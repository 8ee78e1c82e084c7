"""What a figure should most likely do next."""

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.actions.end_turn import EndTurn
from hexbattle.battle.actions.listing import KINDS
from hexbattle.battle.actions.maneuvers import ChangePosture, DoNothing
from hexbattle.battle.actions.moving import Advance
from hexbattle.battle.actions.ready import Ready
from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.engagement import foes_by_distance, situation
from hexbattle.battle.fight.maneuvers import why_not_move
from hexbattle.battle.fight.readying import pressing
from hexbattle.battle.figure import Figure
from hexbattle.battle.moving import movement
from hexbattle.battle.moving.closing import watched_foe
from hexbattle.battle.occupancy import distance
from hexbattle.battle.sight.knowledge import sought_foes
from hexbattle.rules import hands
from hexbattle.rules.attack import why_not_reach
from hexbattle.rules.conditions import why_not_act
from hexbattle.rules.injury import can_stand
from hexbattle.rules.situation import Situation

_FOES_TRIED = 4  # the nearest; each costs a look along the line to it


def next_action(battle: Battle, figure: Figure, wish: Action | None = None) -> Action | None:
    """With a `wish`, such as the action on the card, it is what must come before that, or the wish itself.

    None if the figure has nothing to do until its turn comes.
    """
    if wish:
        return wish.preparation(battle) or wish
    current = battle.current
    if current is None:
        return None
    if figure.id != current.id:
        return _attack_in_reach(battle, figure, current) if figure.maneuver == "wait" else None
    if figure.has_acted or not figure.is_up:
        return EndTurn(figure.id)
    if why_not_act(figure.but(pinned=False), battle.rules):  # The pinned may still try to break free.
        return DoNothing(figure.id)
    for kind in KINDS:
        if urgent := kind.urgent(battle, figure):
            return urgent

    attack = _attack_in_reach(battle, figure, watched_foe(battle, figure))
    if attack is None and (needed := pressing(battle, figure)):
        return Ready(figure.id, readying=needed)
    can_shoot = attack is not None and any(map(hands.missile_mode, figure.held))
    if figure.posture != "standing" and can_stand(figure) and not can_shoot:
        return ChangePosture(figure.id, posture="kneeling" if figure.posture == "lying" else "standing")
    if attack:
        return attack
    spent, limit = movement.allowance(battle, figure)
    yards = min((distance(figure, foe) for foe in sought_foes(battle, figure)), default=0)
    if yards > 1 and limit and not spent and not figure.is_in_hold and not why_not_move(battle, figure):
        return Advance(figure.id)
    return EndTurn(figure.id)


def _attack_in_reach(battle: Battle, figure: Figure, favorite: Figure | None) -> Attack | None:
    """Throwing its only weapon away, or kicking when it has a sword, is never the usual thing."""
    strikes = [
        (weapon, mode)
        for weapon in hands.armed(hands.at_hand(figure, battle.rules))
        for mode in weapon.modes
        if not (mode.thrown and any(other.is_melee for other in weapon.modes))
        and not hands.why_not_ready(figure, weapon, mode)
    ]

    def reaches(at: Situation) -> bool:
        return any(not why_not_reach(figure, weapon, mode, at) for weapon, mode in strikes)

    foes = foes_by_distance(battle, figure)
    for foe in [*([favorite] if favorite and favorite in foes else []), *foes[:_FOES_TRIED]]:
        # The bare distance first, since it costs nothing.
        if reaches(Situation(yards=distance(figure, foe))) and reaches(situation(battle, figure, foe)):
            return Attack(figure.id, foe.id)
    return None
