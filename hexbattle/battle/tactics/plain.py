"""The plain tactic: walk up to the nearest foe and strike its torso."""

from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.actions.blast import AttackArea
from hexbattle.battle.actions.moving import Move
from hexbattle.battle.fight.engagement import situation
from hexbattle.battle.figure import Figure
from hexbattle.battle.occupancy import distance
from hexbattle.battle.tactics.arms import arms_of
from hexbattle.battle.tactics.duties import readying, standing
from hexbattle.battle.tactics.orders import attack_with, foes_struck, orders_for
from hexbattle.battle.tactics.outlook import Outlook, Plan, Plans
from hexbattle.battle.tactics.ways import can_walk, closing, facing, places_to_strike
from hexbattle.messages import Msg
from hexbattle.rules import hands
from hexbattle.rules.attack import why_not_reach
from hexbattle.rules.situation import Strike

FOES_TRIED = 4  # the nearest; each costs a look along the line to it
_LEAST_SHOT_SKILL = 5  # At a lower skill it walks nearer first, if it can.


def plans(outlook: Outlook) -> Plans:
    figure = outlook.figure
    if figure.has_acted:
        # One that has opened a door or drawn its sword walks on.
        if figure.maneuver == "ready" and not any(map(hands.missile_mode, figure.held)):
            yield from closing(outlook, can_shoot=False)
        return
    strikes, distances, can_shoot, is_armed = arms_of(figure, outlook.battle.rules)
    if not is_armed:
        yield from readying(outlook)
    if not can_shoot:
        yield from standing(figure)
    long_shots = []
    for foe in outlook.foes[:FOES_TRIED]:
        if attack := attack_on(outlook, foe, strikes):
            yield from facing(outlook, foe)
            plan = Plan(attack, Msg("{name} is the nearest foe that it can strike", name=foe.name))
            if _is_fair(outlook, attack):
                yield plan
            else:
                long_shots.append(plan)
    yield from readying(outlook)
    yield from standing(figure)
    if not long_shots:
        yield from _walking_up(outlook, distances)
    yield from closing(outlook, can_shoot)
    yield from long_shots
    for foe in outlook.foes[:1]:
        yield from facing(outlook, foe)


def attack_on(outlook: Outlook, foe: Figure, strikes: list[Strike]) -> Attack | AttackArea | None:
    battle, figure = outlook.battle, outlook.figure
    yards = distance(figure, foe)
    for strike in strikes:
        # The bare distance first, since it costs nothing.
        if strike.mode.is_melee and yards not in hands.reach_now(figure, strike.weapon, strike.mode):
            continue
        placed = situation(battle, figure, foe)
        if not why_not_reach(figure, strike.weapon, strike.mode, placed) and foes_struck(
            outlook, foe, strike
        ):
            return attack_with(outlook, foe, orders_for(outlook, foe, strike, placed))
    return None


def _is_fair(outlook: Outlook, attack: Attack | AttackArea) -> bool:
    battle = outlook.battle
    if isinstance(attack, Attack):
        return (
            attack.orders_in(battle).first.mode.is_melee
            or attack.blow(battle).skill.total >= _LEAST_SHOT_SKILL
        )
    score = attack.score(battle)
    return score is not None and score.total >= _LEAST_SHOT_SKILL


def _walking_up(outlook: Outlook, distances: frozenset[int]) -> Plans:
    figure = outlook.figure
    if not distances or figure.steps or not can_walk(outlook):
        return
    # It steps into a foe's own hex only if nothing else will do.
    distances = distances - {0} or distances
    for foe in outlook.foes[:FOES_TRIED]:
        if distance(figure, foe) in distances and not situation(outlook.battle, figure, foe).blocks_blows:
            return
        for place in places_to_strike(outlook, foe, distances)[:1]:
            yield Plan(Move(figure.id, hex=place), Msg("to strike {name}", name=foe.name))
