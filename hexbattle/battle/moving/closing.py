"""Whom a figure is after, and where it must stand to strike."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.facing import FEWEST_SIDES_FIRST
from hexbattle.battle.fight.engagement import faces, foes_by_distance, situation
from hexbattle.battle.fight.maneuvers import why_not_move
from hexbattle.battle.figure import Figure
from hexbattle.battle.ground.barriers import is_line_blocked
from hexbattle.battle.moving import movement
from hexbattle.battle.moving.reach import Step
from hexbattle.battle.occupancy import distance, distance_to, nearest_hexes, occupancy
from hexbattle.battle.sight.knowledge import known_figures
from hexbattle.hexes import bearings
from hexbattle.memo import by_identity
from hexbattle.messages import Msg, Refusal
from hexbattle.rules import hands
from hexbattle.rules.attack import judge, why_not_reach
from hexbattle.rules.situation import Orders, Situation, Strike


def watched_foe(battle: Battle, figure: Figure) -> Figure | None:
    """The one it has aimed at, evaluated or feinted; or else the last that it attacked."""
    foes = {foe.id: foe for foe in foes_by_distance(battle, figure)}
    wanted = (kept.target for kept in (figure.aim, figure.evaluate, figure.feint, figure.habit) if kept)
    return next((foes[key] for key in wanted if key in foes), None)


class Approach(NamedTuple):
    """A walk within this turn's Move, after which the figure can strike its foe."""

    change: Change
    strike: Strike
    penalty: int  # to skill, for having run, for those in the way and for cover; 0 or less


def approach(battle: Battle, figure: Figure, foe: Figure, strikes: Sequence[Strike]) -> Approach | None:
    """The walk to the hex with the least penalty, and of those the cheapest. Earlier strikes win a tie."""
    if not battle.is_turn_of(figure) or figure.has_acted or why_not_move(battle, figure):
        return None
    search = movement.reach(battle, figure)
    known = occupancy(known_figures(battle, figure))
    free = {place for place in search.hexes() if known.is_free_for(figure, place)}
    limit = movement.allowance(battle, figure)[1]
    found = []
    for rank, strike in enumerate(strikes):
        distances = hands.reach_now(figure, strike.weapon, strike.mode)
        for place in (place for place in free if distance_to(foe, place) - search.walker.radius in distances):
            way = search.way_to(place)
            if movement.why_stuck(battle, figure, way):
                continue
            after = turned_to(battle.with_figures(movement.walked(figure, way, limit)), figure.id, foe)
            if (penalty := _penalty(after, after.figure(figure.id), foe, strike)) is not None:
                found.append((-penalty, way[-1].cost, rank, place))
    if not found:
        return None
    malus, _, rank, place = min(found)
    walk = movement.move(battle, figure.id, place)
    return Approach(replace(walk, battle=turned_to(walk.battle, figure.id, foe)), strikes[rank], -malus)


class RunUp(NamedTuple):
    """The run before a slam, whether the figure's Move allows it or not."""

    change: Change
    way: list[Step]
    hexes: int  # that it has entered in this turn, these included


@by_identity
def run_up(battle: Battle, figure: Figure, foe: Figure) -> RunUp | None:
    """To the cheapest hex that is a step from the foe, which it then faces. None if no way leads to one."""
    way: list[Step] | None = []
    if distance(figure, foe) > 1:
        way = _way_up_to(battle, figure, foe)
    if way is None:
        return None
    change = movement.walk_all(battle, figure, way) if way else Change(Msg("Slam"), battle)
    there = change.battle.figure(figure.id)
    ahead = bearings(*nearest_hexes(there, foe))
    if there.facing not in ahead and len(there.hexes) == 1:
        change = replace(change, battle=change.battle.with_figures(there.but(facing=ahead[0], heading=None)))
    return RunUp(change, way, len(way) + (figure.steps if battle.is_turn_of(figure) else 0))


def _way_up_to(battle: Battle, figure: Figure, foe: Figure) -> list[Step] | None:
    search, crowd = movement.reach(battle, figure), occupancy(known_figures(battle, figure))
    ways = [
        way
        for struck in foe.hexes
        for place in struck.ring(1 + search.walker.radius)
        if crowd.is_clear_for(figure, [place])
        if distance(figure.but(hex=place), foe) == 1
        if not is_line_blocked(battle.map, place, struck, melee=True)
        if (way := search.way_to(place)) and way[-1].hex == place
        if not movement.why_stuck(battle, figure, way)
    ]
    start, center = battle.map.layout.center(figure.hex), battle.map.layout.center
    return min(ways, key=lambda way: (way[-1].cost, math.dist(start, center(way[-1].hex))), default=None)


def turned_to(battle: Battle, figure_id: str, foe: Figure) -> Battle:
    """With the figure turned by as few sides as bring the foe to its front, if it may still turn."""
    figure = battle.figure(figure_id)
    for sides in FEWEST_SIDES_FIRST:
        facing = (figure.facing + sides) % 6
        if faces(battle, figure.but(facing=facing), foe):
            with suppress(Refusal):
                return movement.turn(battle, {figure_id: facing}).battle if sides else battle
    return battle


def _penalty(battle: Battle, figure: Figure, foe: Figure, strike: Strike) -> int | None:
    """What the place and the walk to it cost in skill. None if the blow cannot be struck from there."""
    here = situation(battle, figure, foe)
    if why_not_reach(figure, strike.weapon, strike.mode, here):
        return None
    ideal = Situation(yards=here.yards, light=here.light)
    blows = (judge(figure, foe, place, Orders(strike), battle.rules) for place in (here, ideal))
    actual, best = (blow.skill.total for blow in blows)
    return min(0, actual - best)
