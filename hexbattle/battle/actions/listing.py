"""The one list of everything that a figure can do. The card, the figure's panel and `act` all read it."""

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.actions.blast import AttackArea
from hexbattle.battle.actions.bodily import Shove, Slam
from hexbattle.battle.actions.cast import Cast
from hexbattle.battle.actions.end_turn import EndTurn
from hexbattle.battle.actions.falls import Fall, Jump
from hexbattle.battle.actions.first_aid import FirstAid
from hexbattle.battle.actions.focus import Aim, Evaluate, Feint
from hexbattle.battle.actions.holds import BreakFree, Grapple, LetGo, Pin, Strangle, Takedown
from hexbattle.battle.actions.keep_spell import EndSpell, Maintain
from hexbattle.battle.actions.leaving import Flee, Surrender
from hexbattle.battle.actions.light import LIGHT_ACTIONS
from hexbattle.battle.actions.maneuvers import (
    AllOutDefense,
    ChangePosture,
    Concentrate,
    DoNothing,
    OnlyMove,
    Wait,
)
from hexbattle.battle.actions.moving import Advance, Move, UseDoor
from hexbattle.battle.actions.ready import Drop, Ready
from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.battle.moving.closing import watched_foe

# In the order that the list shows. A new action is one more line.
KINDS: tuple[type[Action], ...] = (
    Attack,
    Maintain,
    Cast,
    EndSpell,
    AttackArea,
    BreakFree,
    Strangle,
    Takedown,
    Pin,
    LetGo,
    Grapple,
    Slam,
    Shove,
    Feint,
    Aim,
    Evaluate,
    AllOutDefense,
    Ready,
    UseDoor,
    Advance,
    Move,
    Jump,
    OnlyMove,
    ChangePosture,
    Wait,
    Concentrate,
    DoNothing,
    FirstAid,
    Drop,
    *LIGHT_ACTIONS,
    Fall,
    Flee,
    Surrender,
    EndTurn,
)
_TARGETS_TRIED = 4  # the likeliest; each costs a look along the line to it


def actions_of(battle: Battle, figure: Figure, target: Figure | None = None) -> list[Action]:
    """Every entry, the refused ones too, each aimed at `target` or at its likeliest one."""
    return [aimed(battle, action, target) for kind in KINDS for action in kind.offered(battle, figure)]


def aimed(battle: Battle, action: Action, favorite: Figure | None = None) -> Action:
    """At the favorite, if that is one of its targets; or else at the likeliest that it is allowed against."""
    if not _lacks_a_figure(battle, action):
        return action
    targets = [target.id for target in action.targets(battle)]
    if favorite and favorite.id in targets:
        return action.at_figure(favorite.id)
    watched = watched_foe(battle, action.actor(battle))
    first = [watched.id] if watched and watched.id in targets else []
    tries = [action.at_figure(target) for target in dict.fromkeys([*first, *targets[:_TARGETS_TRIED]])]
    allowed = (one for one in tries if not one.why_not(battle, any_turn=True))
    return next(allowed, tries[0] if tries else action)


def _lacks_a_figure(battle: Battle, action: Action) -> bool:
    is_unaimed = action.target is None and action.hex is None
    return is_unaimed and action.aimed_at(battle) in ("figure", "figure_or_hex")
