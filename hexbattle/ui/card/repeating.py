"""The two keys that play a turn with no choosing: T for the next target, and R to do the same again."""

from hexbattle.battle.actions.moving import MoveUp
from hexbattle.battle.actions.ready import Ready
from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.engagement import foes_by_distance, line_of_attack
from hexbattle.battle.figure import Figure
from hexbattle.battle.ground.barriers import is_line_blocked
from hexbattle.battle.moving.closing import watched_foe
from hexbattle.battle.tactics.next_step import next_action
from hexbattle.ui.card.flow import Flow


def next_target(flow: Flow) -> None:
    """Aims the action on the card at its next target; with none there, opens an attack on the next foe."""
    battle, actor, draft = flow.session.battle, flow.actor, flow.action_draft
    if draft and draft.action.aimed_at(battle) in ("figure", "figure_or_hex"):
        if targets := draft.action.targets(battle):
            flow.aim_at_figure((_after(targets, draft.action.target) or targets[0]).id)
    elif actor and (foes := foes_by_distance(battle, actor)):
        foe = _after(foes, flow.session.target) or _likeliest(battle, actor, foes)
        flow.session.aim_at(foe.id, actor.id)


def repeat(flow: Flow) -> None:
    """Goes on reloading; or moves up to its foe, or the nearest; or rolls the last attack again."""
    session, was_open = flow.session, flow.job is not None
    if session.actor is None or flow.ruling:
        return
    if not was_open:
        if isinstance(likely := next_action(session.battle, session.actor), Ready):
            session.take(likely, is_settled=True)
            return
        next_target(flow)
    # A step that gives up the attack for this turn is offered before it is taken.
    if flow.preparation and (was_open or isinstance(flow.preparation, MoveUp | Ready)):
        flow.prepare()
    else:
        flow.roll()


def _after(figures: list[Figure], figure_id: str | None) -> Figure | None:
    ids = [figure.id for figure in figures]
    return figures[(ids.index(figure_id) + 1) % len(ids)] if figure_id in ids else None


def _likeliest(battle: Battle, actor: Figure, foes: list[Figure]) -> Figure:
    in_the_open = (
        foe for foe in foes if not is_line_blocked(battle.map, *line_of_attack(battle, actor, foe))
    )
    return watched_foe(battle, actor) or next(in_the_open, foes[0])
