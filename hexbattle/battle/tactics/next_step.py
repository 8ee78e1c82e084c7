"""The step that the panel offers the GM: what the plain tactic would do, with all that the side knows."""

from collections.abc import Iterator

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.actions.end_turn import EndTurn
from hexbattle.battle.actions.moving import Advance, Face, Move
from hexbattle.battle.actions.ready import Ready
from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.engagement import foes_by_distance
from hexbattle.battle.figure import Figure
from hexbattle.battle.moving.closing import watched_foe
from hexbattle.battle.tactics import plain
from hexbattle.battle.tactics.arms import arms_of
from hexbattle.battle.tactics.duties import duties
from hexbattle.battle.tactics.outlook import Outlook


def next_action(battle: Battle, figure: Figure, wish: Action | None = None) -> Action | None:
    """With a `wish`, such as the action on the card, it is what must come before that, or the wish itself.

    None if the figure has nothing to do until its turn comes.
    """
    if wish:
        return wish.preparation(battle) or wish
    current = battle.current
    if current is None or (figure.id != current.id and figure.maneuver != "wait"):
        return None
    favorite = watched_foe(battle, figure) if figure.id == current.id else current
    foes = sorted(foes_by_distance(battle, figure), key=lambda foe: not favorite or foe.id != favorite.id)
    outlook = Outlook(battle, figure, True, foes)
    if figure.id != current.id:
        strikes = arms_of(figure, battle.rules).strikes
        foe = next((foe for foe in foes[: plain.FOES_TRIED] if plain.attack_on(outlook, foe, strikes)), None)
        return Attack(figure.id, foe.id) if foe else None
    if figure.has_acted:
        return EndTurn(figure.id)
    for plans in (duties(outlook), _begun_top_ups(battle, figure), plain.plans(outlook)):
        for action, _ in plans:
            # The GM picks the very hex and the blow's details, so these are offered in their usual form.
            if isinstance(action, Attack):
                return Attack(figure.id, action.target)
            if isinstance(action, Move) and not figure.moved and not figure.is_in_hold:
                return Advance(figure.id)
            if not isinstance(action, Move | Face) and not action.why_not(battle):
                return action
    return EndTurn(figure.id)


def _begun_top_ups(battle: Battle, figure: Figure) -> Iterator[tuple[Action, None]]:
    """A shot would waste the turns that are spent on them already."""
    if any(state.reloading for state in figure.gear or ()):
        for ready in Ready.offered(battle, figure):
            task = ready.readying
            if task and task.tops_up and task.weapon and figure.state(task.weapon).reloading:
                yield ready, None
