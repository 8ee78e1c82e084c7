"""What the GM most likely wants of a figure now, as one command."""

from collections.abc import Callable
from functools import partial

from hexbattle.battle.battle import Battle
from hexbattle.battle.fight import readying
from hexbattle.battle.fight.engagement import foes_by_distance, situation
from hexbattle.battle.fight.maneuvers import why_not_move
from hexbattle.battle.figure import Figure
from hexbattle.battle.moving import movement
from hexbattle.battle.players.knowledge import has_foes, sought_foes
from hexbattle.rules import hands
from hexbattle.rules.attack import why_not_reach
from hexbattle.rules.conditions import why_not_act
from hexbattle.rules.injury import can_stand
from hexbattle.rules.situation import Situation
from hexbattle.text import tr
from hexbattle.text.labels import maneuver_name
from hexbattle.ui.command import Command
from hexbattle.ui.figure.maneuvers import Maneuvers
from hexbattle.ui.window import MainWindow

_FOES_TRIED = 4  # the nearest; each costs a look along the line to it


def next_step(window: MainWindow, maneuvers: Maneuvers, figure: Figure) -> Command | None:
    session, battle = window.session, window.session.battle

    def step(text: str, icon: str, run: Callable[[], object]) -> Command:
        return Command("next", text, "battle", run, icon=icon)

    def trigger(command_id: str) -> Callable[[], object]:
        return lambda: window.action(command_id).trigger()

    if (current := battle.current) is None:
        return None
    is_lying_in_wait = figure.maneuver == "wait" and figure.id != current.id
    foe = _foe_in_reach(battle, figure, current if is_lying_in_wait else maneuvers.target_of(figure))
    attack = foe and step(
        tr("Attack {name}", name=foe.name), "attack", partial(session.aim_at, foe.id, figure.id)
    )
    if figure.id != current.id:
        back = tr("Back to {name}", name=current.name)
        return (attack if is_lying_in_wait else None) or step(
            back, "back", partial(session.select, [current.id])
        )
    end_turn = step(tr("End turn"), "end-turn", trigger("turn.end"))
    if figure.has_acted or figure.is_down:
        return end_turn
    if why_not_act(figure, battle.rules):
        return step(maneuver_name("do_nothing"), "do-nothing", trigger("maneuver.do_nothing"))
    needed = readying.pressing(battle, figure)
    if needed and not (attack and needed.task == "shield"):
        return maneuvers.ready_command(figure, needed)
    is_shooter = any(map(hands.missile_mode, figure.held))
    if figure.posture != "standing" and can_stand(figure) and not (attack and is_shooter):
        return maneuvers.posture_command(figure, "kneeling" if figure.posture == "lying" else "standing")
    if attack:
        return attack
    spent, limit = movement.allowance(battle, figure)
    if not has_foes(battle, figure):
        return step(tr("End the fight"), "flag", trigger("fight.end"))
    yards = min((figure.hex.distance(foe.hex) for foe in sought_foes(battle, figure)), default=0)
    if not spent and limit and yards > 1 and not why_not_move(battle, figure):
        return step(tr("Advance on the foe"), "advance", trigger("move.advance"))
    return end_turn


def _foe_in_reach(battle: Battle, figure: Figure, favorite: Figure | None) -> Figure | None:
    """Throwing its only weapon away, or kicking when it has a sword, is never the usual thing."""
    weapons = hands.at_hand(figure, battle.rules)
    strikes = [
        (weapon, mode)
        for weapon in hands.armed(weapons)
        for mode in weapon.modes
        if not (mode.thrown and any(other.is_melee for other in weapon.modes))
        and not hands.why_not_ready(figure, weapon, mode)
    ]

    def reaches(lie: Situation) -> bool:
        return any(not why_not_reach(figure, weapon, mode, lie) for weapon, mode in strikes)

    foes = foes_by_distance(battle, figure)
    for foe in [*([favorite] if favorite and favorite in foes else []), *foes[:_FOES_TRIED]]:
        # The bare distance first, since it costs nothing.
        if reaches(Situation(yards=figure.hex.distance(foe.hex))) and reaches(situation(battle, figure, foe)):
            return foe
    return None
