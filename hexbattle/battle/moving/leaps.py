"""A jump on the map: its run, its line through the air, and what stands against it."""

from typing import NamedTuple

from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.maneuvers import why_not_move
from hexbattle.battle.fight.turns import unmoved
from hexbattle.battle.figure import Figure
from hexbattle.battle.fitting import fits
from hexbattle.battle.ground import barriers
from hexbattle.battle.ground.props import bridged_hexes, solid_hexes
from hexbattle.battle.map import Map
from hexbattle.battle.moving import movement
from hexbattle.battle.moving.reach import Reach, Step
from hexbattle.hexes import Hex, bearings
from hexbattle.messages import Msg, counted
from hexbattle.rules.jumping import RUN, hexes_cleared

_FARTHEST_TAKEOFF = 8  # hexes from the landing; no farther one is looked for


class Leap(NamedTuple):
    run: tuple[Step, ...]  # up to the takeoff
    air: tuple[Step, ...]  # the hexes that it clears, and then the landing

    @property
    def way(self) -> list[Step]:
        return [*self.run, *self.air]

    @property
    def over(self) -> list[Hex]:
        return [step.hex for step in self.air[:-1]]


def leap(search: Reach, goal: Hex, takeoff: Hex | None = None) -> Leap:
    """From the takeoff, or from where the walker stands. Along an edge it takes the clearer side."""
    walker = search.walker
    run = tuple(search.way_to(takeoff)) if takeoff and takeoff != walker.hex else ()
    start, paid = (run[-1].hex, run[-1].cost) if run else (walker.hex, 0)
    lines = (start.between(goal, lean) for lean in (1, -1))
    line = min(lines, key=lambda hexes: sum(_is_in_the_way(search, place) for place in hexes))
    facing = bearings(start, goal)[0]
    return Leap(run, tuple(Step(place, facing, paid + n) for n, place in enumerate((*line, goal), 1)))


def short_of(battle: Battle, figure: Figure, jump: Leap) -> Leap:
    """It comes down in the last hex of a drop that it was crossing, or else in the last one where it fits."""
    flying = figure.but(facing=jump.air[-1].facing)
    ends = [n for n, place in enumerate(jump.over, 1) if barriers.is_drop(battle.map, place)]
    ends = ends or [n for n, place in enumerate(jump.over, 1) if fits(battle, flying, place)]
    return jump._replace(air=jump.air[: max(ends, default=0)])


def why_not_leap(battle: Battle, figure: Figure, search: Reach, jump: Leap) -> Msg | None:
    return (
        why_grounded(battle, figure)
        or _why_barred(battle, figure, search, jump)
        or _why_too_far(battle, figure, search, jump)
    )


def best_takeoff(battle: Battle, figure: Figure, search: Reach, goal: Hex) -> Hex | None:
    """The hex from which an allowed jump over a gap, or down a drop, reaches the goal for the least Move."""
    map, length = battle.map, hexes_cleared(figure, True, battle.rules) + 1
    if why_grounded(battle, figure) or figure.hex.distance(goal) > search.walker.points:
        return None
    near = list(goal.within(min(length, _FARTHEST_TAKEOFF)))
    if not any(is_gap(map, place) for place in near):
        return None
    walkable, is_down, allowed = search.hexes(), barriers.is_drop(map, goal), []
    for place in near:
        if place != goal and (place == figure.hex or place in walkable) and place not in search.walker.foes:
            jump = leap(search, goal, place)
            is_needed = is_down or any(is_gap(map, over) for over in jump.over)
            if is_needed and not why_not_leap(battle, figure, search, jump):
                allowed.append((jump.air[-1].cost, len(jump.air), place))
    return min(allowed)[-1] if allowed else None


def is_gap(map: Map, place: Hex) -> bool:
    """Whether it is worth a jump to clear: a drop, water, or a prop that cannot be walked over."""
    is_water = place in map.terrain.water and place not in bridged_hexes(map)
    return is_water or barriers.is_drop(map, place) or place in solid_hexes(map)


def _is_in_the_way(search: Reach, place: Hex) -> bool:
    map, walker = search.map, search.walker
    return place in walker.foes or (place in map.terrain.blocked and place not in bridged_hexes(map))


def why_grounded(battle: Battle, figure: Figure) -> Msg | None:
    """Why it cannot jump at all, wherever to."""
    if reason := why_not_move(battle, figure if battle.is_turn_of(figure) else unmoved(figure)):
        return reason
    if figure.is_in_hold:
        return Msg("{name} cannot jump while in a hold", name=figure.name)
    if figure.posture != "standing":
        return Msg("{name} must be standing to jump", name=figure.name)
    return None


def _why_barred(battle: Battle, figure: Figure, search: Reach, jump: Leap) -> Msg | None:
    start, landing = jump.run[-1].hex if jump.run else figure.hex, jump.air[-1]
    is_walled = barriers.is_line_blocked(battle.map, start, landing.hex, melee=True)
    if is_walled or any(_is_in_the_way(search, place) for place in jump.over):
        return Msg("something is in the way of the jump")
    if search.is_crowded(landing.hex):
        return Msg("somebody stands where the jump would end")
    is_down = barriers.is_drop(battle.map, landing.hex)
    if not is_down and not fits(battle, figure.but(facing=landing.facing), landing.hex):
        return movement.no_fit(figure)
    return None


def _why_too_far(battle: Battle, figure: Figure, search: Reach, jump: Leap) -> Msg | None:
    has_run = len(jump.run) + (figure.steps if battle.is_turn_of(figure) else 0) >= RUN
    most, with_run = (hexes_cleared(figure, running, battle.rules) for running in (has_run, True))
    if len(jump.over) > with_run:
        return counted(
            "the jump is too long: it clears {n} hex", "the jump is too long: it clears {n} hexes", with_run
        )
    if len(jump.over) > most:
        return Msg("so long a jump takes a run of 3 hexes")
    walker = search.walker
    if jump.air[-1].cost > walker.points and not (len(jump.way) == 1 and walker.may_step):
        return movement.why_short(battle, figure, search)
    return None
