"""The tactics that differ from the skilled one in temper: reckless, cautious and guard."""

from hexbattle.battle.actions.leaving import Flee, Surrender
from hexbattle.battle.actions.maneuvers import AllOutDefense
from hexbattle.battle.actions.moving import Move
from hexbattle.battle.figure import Figure
from hexbattle.battle.occupancy import distance
from hexbattle.battle.tactics import skilled
from hexbattle.battle.tactics.arms import arms_of
from hexbattle.battle.tactics.duties import ending, readying, standing
from hexbattle.battle.tactics.outlook import Outlook, Plan, Plans, seen_by
from hexbattle.battle.tactics.ways import can_walk, farthest_from, reach_of
from hexbattle.messages import Msg
from hexbattle.rules import derived

_BEATEN = 1 / 3  # of the HP that its side began with


def reckless(outlook: Outlook) -> Plans:
    return skilled.plans(outlook, is_reckless=True)


def cautious(outlook: Outlook) -> Plans:
    battle, figure = outlook.battle, outlook.figure
    if _is_beaten(outlook):
        yield from _giving_up(outlook)
    elif 2 * battle.hp(figure) <= battle.full_hp(figure) and not figure.has_acted:
        near = (foe for foe in outlook.foes if distance(figure, foe) <= 2)
        # Against one that only defends or is stunned, there is nothing to defend from.
        if any(not foe.stunned and foe.maneuver != "all_out_defense" for foe in near):
            yield Plan(AllOutDefense(figure.id), Msg("it is hurt, and cautious"))
    yield from skilled.plans(outlook)


def guard(outlook: Outlook) -> Plans:
    if outlook.figure.last_seen:
        if outlook.foes or outlook.sighting:
            yield from skilled.plans(outlook)
        return
    yield from standing(outlook.figure)
    if not outlook.figure.held or outlook.foes:
        yield from (plan for plan in readying(outlook) if not isinstance(plan.action, Move))
    yield Plan(ending(outlook.figure).action, Msg("it holds its place"))


def is_roused(outlook: Outlook) -> bool:
    """Whether a guard has left its post already, or itself sees a foe within its Move or its range."""
    battle, figure = outlook.battle, outlook.figure
    if figure.last_seen:
        return True
    arms = arms_of(figure, battle.rules)
    ranges = [s.mode.range.maximum.yards(figure.character.st) for s in arms.strikes if s.mode.range]
    yards = max(derived.move(figure, battle.rules), *arms.distances, *ranges, 1)
    return bool(seen_by(battle, [figure], [foe for foe in outlook.foes if distance(figure, foe) <= yards]))


def _is_beaten(outlook: Outlook) -> bool:
    """Its side is down to a third of its HP, and the foes that it sees are in better shape."""
    battle = outlook.battle

    def share(figures: list[Figure]) -> float:
        left = sum(max(0, battle.hp(one)) for one in figures if one.is_fighting)
        return left / max(1, sum(map(battle.full_hp, figures)))

    own = share(outlook.allies)
    return own <= _BEATEN and (not outlook.foes or share(outlook.foes) > own)


def _giving_up(outlook: Outlook) -> Plans:
    battle, figure, why = outlook.battle, outlook.figure, Msg("its side is beaten")
    if figure.steps:
        is_at_edge = not all(map(battle.map.has, figure.hex.neighbors()))
        yield Plan(Flee(figure.id), why) if is_at_edge else ending(figure)
    if not outlook.foes:
        yield Plan(Flee(figure.id), why)
    move = derived.move(figure, battle.rules)
    is_caught = any(distance(figure, f) <= 1 and derived.move(f, battle.rules) >= move for f in outlook.foes)
    can_run = not is_caught and figure.posture == "standing" and can_walk(outlook)
    if can_run and (place := farthest_from(outlook, outlook.foes, reach_of(outlook).hexes())):
        yield Plan(Move(figure.id, hex=place), why)
    yield Plan(Surrender(figure.id), why)
