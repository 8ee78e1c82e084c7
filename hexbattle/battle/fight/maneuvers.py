"""The maneuvers other than Attack and Ready, and what each leaves of a figure's movement."""

from dataclasses import replace
from typing import Literal

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, event
from hexbattle.battle.fight.engagement import charge, situation
from hexbattle.battle.figure import Figure
from hexbattle.battle.headlines import Maneuvered
from hexbattle.messages import Msg, Refusal, Term
from hexbattle.rules import derived, hands
from hexbattle.rules.attack import effective_skill, first_that_reaches, why_not_reach
from hexbattle.rules.conditions import why_not_act
from hexbattle.rules.contests import feint_margin
from hexbattle.rules.facts import Feinted
from hexbattle.rules.fighter import DefenseKind, Focus, Maneuver, Posture
from hexbattle.rules.injury import can_stand
from hexbattle.rules.situation import Orders, Strike, first_reason
from hexbattle.rules.table import Table

Simple = Literal["move", "all_out_defense", "wait", "concentrate", "do_nothing"]
# With `tactical` on, these allow one step; the others none, but for Move and the attacks on the move.
_WITH_A_STEP: frozenset[Maneuver] = frozenset(
    {"attack", "ready", "aim", "evaluate", "feint", "all_out_defense", "concentrate", "wait"}
)


def why_not_turn(battle: Battle, figure: Figure, may_wait: bool = False) -> Msg | None:
    """Why this is not the figure's moment. One that Waits may strike at any."""
    current = battle.current
    if current is None or (may_wait and figure.maneuver == "wait"):
        return None
    if figure.id != current.id:
        return Msg("it is not the turn of {name}, but of {other}", name=figure.name, other=current.name)
    if figure.has_acted:
        return Msg("{name} has already acted this turn", name=figure.name)
    return None


def why_not_take(battle: Battle, figure: Figure, maneuver: Maneuver) -> Msg | None:
    return why_not_turn(battle, figure) or why_not_maneuver(battle, figure, maneuver)


def why_not_maneuver(battle: Battle, figure: Figure, maneuver: Maneuver) -> Msg | None:
    """Why it could not take this maneuver even on its own turn."""
    if maneuver != "do_nothing" and (reason := why_not_act(figure, battle.rules)):
        return reason
    steps = 1 if maneuver in _WITH_A_STEP else 0
    # An attack after a run is still an attack, at a penalty.
    if battle.rules.tactical and maneuver not in ("move", "attack") and figure.steps > steps:
        return Msg("{name} has moved too far for that maneuver", name=figure.name)
    return None


def why_not_move(battle: Battle, figure: Figure) -> Msg | None:
    """Why it cannot move at all, however much Move it has left."""
    if reason := why_not_act(figure, battle.rules):
        return reason
    for weapon in figure.held:
        if figure.state(weapon).reloading and hands.reloads_standing_still(weapon):
            return Msg("{weapon}: it cannot be reloaded on the move", weapon=Term(weapon.name))
    if not figure.has_acted:
        return None
    is_limited = battle.rules.tactical and figure.maneuver not in (
        "move",
        "move_and_attack",
        "all_out_attack",
    )
    steps = 1 if figure.maneuver in _WITH_A_STEP else 0
    if figure.maneuver == "do_nothing" or (is_limited and figure.steps >= steps):
        return Msg("the maneuver of {name} allows no more movement", name=figure.name)
    return None


def movement_limit(battle: Battle, figure: Figure) -> int:
    """All the Move that it may spend this turn, given the maneuver that it has taken."""
    if why_not_move(battle, figure):
        return 0
    if not (battle.rules.tactical and figure.has_acted) or figure.maneuver in ("move", "move_and_attack"):
        return derived.move(figure, battle.rules)
    return charge(figure, battle.rules) if figure.maneuver == "all_out_attack" else 1


def begin(battle: Battle, figure_id: str, maneuver: Maneuver, force: bool, *reasons: Msg | None) -> Figure:
    """The figure, having taken the maneuver; or a refusal, with the first reason that there is."""
    figure = battle.figure(figure_id)
    if not force and (reason := first_reason(why_not_take(battle, figure, maneuver), *reasons)):
        raise Refusal(reason)
    is_roused = maneuver != "do_nothing"
    return acted(
        battle, figure.but(maneuver=maneuver, guard=None, surprised=figure.surprised and not is_roused)
    )


def acted(battle: Battle, figure: Figure) -> Figure:
    return figure.but(has_acted=battle.is_turn_of(figure))


def take(
    battle: Battle, figure_id: str, maneuver: Simple, force: bool = False, guard: DefenseKind | None = None
) -> Change:
    """`guard` is fourth edition's All-Out Defense with +2 to that defense, in place of a second try."""
    figure = begin(battle, figure_id, maneuver, force).but(guard=guard)
    return _change(battle, figure, Maneuvered(maneuver, guard=guard))


def change_posture(battle: Battle, figure_id: str, posture: Posture, force: bool = False) -> Change:
    figure, reason = battle.figure(figure_id), None
    if posture == "standing" and not can_stand(figure):
        reason = Msg("{name} cannot stand on a crippled leg", name=figure.name)
    elif posture == "standing" and figure.posture == "lying":
        reason = Msg("from lying it takes two turns to stand: kneel first")
    figure = begin(battle, figure_id, "change_posture", force, reason)
    return _change(battle, figure.but(posture=posture), Maneuvered("change_posture", posture))


def aim(battle: Battle, figure_id: str, target_id: str, force: bool = False) -> Change:
    figure, target = battle.figure(figure_id), battle.figure(target_id)
    strike = next((s for s in _strikes(battle, figure) if not s.mode.is_melee), None)
    if strike is None:
        reason: Msg | None = Msg("{name} holds nothing to shoot or throw", name=figure.name)
    else:
        reason = hands.why_not_ready(figure, strike.weapon, strike.mode)
        reason = reason or why_not_reach(
            figure, strike.weapon, strike.mode, situation(battle, figure, target)
        )
    focus = _kept_up(figure.aim, target)
    figure = begin(battle, figure_id, "aim", force, reason).but(aim=focus)
    return _change(battle, figure, Maneuvered("aim", turns=focus.amount), target)


def evaluate(battle: Battle, figure_id: str, target_id: str, force: bool = False) -> Change:
    figure, target = battle.figure(figure_id), battle.figure(target_id)
    reason = None if battle.rules.book.evaluate else Msg("Evaluate is a fourth-edition maneuver")
    focus = _kept_up(figure.evaluate, target)
    figure = begin(battle, figure_id, "evaluate", force, reason).but(evaluate=focus)
    return _change(battle, figure, Maneuvered("evaluate", turns=focus.amount), target)


def feint(battle: Battle, figure_id: str, target_id: str, table: Table, force: bool = False) -> Change:
    figure, target = battle.figure(figure_id), battle.figure(target_id)
    lie = situation(battle, figure, target)
    melee = [s.weapon.but(modes=(s.mode,)) for s in _strikes(battle, figure) if s.mode.is_melee]
    strike = first_that_reaches(figure, hands.armed(melee) or [hands.bare_hands(battle.rules)], lie)
    reasons = (
        hands.why_not_ready(figure, strike.weapon, strike.mode),
        why_not_reach(figure, strike.weapon, strike.mode, lie),
    )
    figure = begin(battle, figure_id, "feint", force, *reasons)
    skill = effective_skill(figure, target, lie, Orders(strike), strike, "torso", battle.rules)
    margin = feint_margin(table, figure, skill.total, target)
    table.note(Feinted(target.id, margin=margin))
    figure = figure.but(feint=Focus(target=target.id, amount=margin) if margin else None, evaluate=None)
    change = _change(battle, figure, Maneuvered("feint"), target)
    return replace(change, events=tuple(e.but(facts=table.take_facts()) for e in change.events))


def _strikes(battle: Battle, figure: Figure) -> list[Strike]:
    return [Strike(weapon, mode) for weapon in hands.at_hand(figure, battle.rules) for mode in weapon.modes]


def _kept_up(focus: Focus | None, target: Figure) -> Focus:
    return Focus(target=target.id, amount=focus.amount + 1 if focus and focus.target == target.id else 1)


def _change(battle: Battle, figure: Figure, headline: Maneuvered, target: Figure | None = None) -> Change:
    label = Msg("Maneuver: {name}", name=figure.name)
    return Change(label, battle.with_figures(figure), (event(battle, headline, figure, target),))
