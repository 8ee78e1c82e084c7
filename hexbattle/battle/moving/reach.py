"""Where a figure can walk, at what cost, and by which way.

A set of hexes is one big integer with a bit a hex, so a step by all of them at once is a shift.
The search keeps, for each cost and facing, the hexes first reached at that cost.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import takewhile
from operator import or_
from typing import NamedTuple

from hexbattle.battle.facing import FEWEST_SIDES_FIRST
from hexbattle.battle.ground import barriers
from hexbattle.battle.map import Map
from hexbattle.battle.moving.grid import grid_round
from hexbattle.battle.moving.room import line_room, round_room, shift
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex, HexSet
from hexbattle.hexes.footprints import FARTHEST, covered, is_line, radius_of
from hexbattle.memo import remembered

HORIZON = 250  # No search counts further than this.
TURN = -1  # in place of a direction


@frozen
class Walker:
    """A figure as movement sees it, with the hexes of those around it."""

    hex: Hex
    facing: int | None = None  # None: facing plays no part
    points: int = 0  # Move left
    may_step: bool = True  # one hex is allowed whatever it costs
    surcharge: int = 0  # on every hex, for its posture
    allies: frozenset[Hex] = frozenset()  # one more to cross, where facing counts
    foes: frozenset[Hex] = frozenset()  # standing ones: entering ends the move
    no_room: frozenset[Hex] = frozenset()  # crossed, but not ended on
    unseen: frozenset[Hex] = frozenset()  # of figures that it plans no way round, but stops short of
    footprint: int = 1
    easy_points: int = 0  # If it spends no more, it may turn any way at the end, and not just one side.
    flies: bool = False  # terrain costs it nothing more, and it crosses drops

    def meets(self, hexes: frozenset[Hex], place: Hex) -> bool:
        """Whether it is on any of the hexes when it has walked to `place`. A line walks as its head does."""
        return not hexes.isdisjoint(covered(place, 0, self.footprint) if self.radius else (place,))

    @property
    def radius(self) -> int:
        return radius_of(self.footprint)


class Step(NamedTuple):
    hex: Hex
    facing: int
    cost: int  # of the whole way so far
    heading: int | None = None  # its facing before a last, free turn, by which a line figure makes room


class Reach:
    """The cheapest ways from a walker's hex, worked out only as far as they are asked for."""

    def __init__(self, map: Map, walker: Walker, lookahead: int = 0) -> None:
        """`lookahead` is how far past its Move it may plan, to head for a goal around a wall."""
        map = barriers.without_drops(map) if walker.flies else map
        self.map, self.walker = map, walker
        self._horizon = min(HORIZON, walker.points + lookahead)
        radius = max(1, self._horizon) + (FARTHEST if walker.footprint > 1 else 0)
        grid = self._grid = grid_round(map, walker.hex, radius)
        self._offsets, self._ground, walled = grid.offsets, grid.ground, grid.walled
        self._index, self._holds, self._bits = grid.index, grid.holds, grid.bits
        self._origin = 1 << grid.index(walker.hex)
        foes, self._no_room = grid.bits_of(walker.foes), grid.bits_of(walker.no_room)
        self._tails: list[int] = []  # of a line figure: by facing, the hexes where its head may stop
        if walker.radius:
            self._ground = round_room(self._ground & ~foes, walled, self._offsets, walker.radius)
            self._no_room = self._bits(_grown(HexSet(walker.no_room), walker.radius))
        elif is_line(walker.footprint):
            self._tails = line_room(
                self._ground, foes | self._no_room, walled, self._offsets, walker.footprint
            )
        stops = foes & ~self._origin
        self._exits = [~(bits | stops) for bits in walled]
        slow = 0 if walker.flies else grid.slow
        crowded = 0 if walker.facing is None else grid.bits_of(walker.allies)
        by_extra = (~(slow | crowded), slow ^ crowded, slow & crowded)
        self._extras = [
            (walker.surcharge + extra, bits & self._ground)
            for extra, bits in enumerate(by_extra)
            if bits & self._ground
        ]

        self._facings = range(1 if walker.facing is None else 6)
        self._pending = {0: [self._origin if f == (walker.facing or 0) else 0 for f in self._facings]}
        self._seen = [0 for _ in self._facings]
        self._levels: list[list[int]] = []
        self._ways: dict[Hex, list[Step]] = {}
        self._ends: HexSet | None = None
        self._within: list[int] = []  # by cost: the hexes reached for that or less, with room for a tail

    def hexes(self) -> HexSet:
        """Every hex where the move can end, a foe's too."""
        if self._ends is None:
            self._ends = self._grid.hexes(self._end_bits())
        return self._ends

    def _end_bits(self) -> int:
        walker = self.walker
        while len(self._levels) <= walker.points and self._expand():
            pass
        bits = self._within[min(walker.points, len(self._within) - 1)]
        if walker.may_step:
            near = (h for h in walker.hex.neighbors() if not self._holds(bits, h) and self._is_one_step(h))
            bits |= self._grid.bits_of(place for place in near if self._with_room(self._single_step(place)))
        return bits & ~(self._origin | self._no_room)

    def way_to(self, goal: Hex) -> list[Step]:
        """The cheapest way to the goal, or as near to it as any leads, whatever the walker can afford."""
        if goal not in self._ways:
            self._ways[goal] = self._find_way(goal)
        return list(self._ways[goal])

    def _find_way(self, goal: Hex) -> list[Step]:
        start = self.walker.hex
        if self._is_one_step(goal) and (step := self._with_room(self._single_step(goal))):
            return [step]
        for end in takewhile(lambda place: place != start, self._stand_ins(goal)):
            if (cost := self.cost(end)) is not None:
                return self._trace(end, cost)
        return []

    def cheapest(self, places: HexSet) -> tuple[int, HexSet]:
        """The least cost of a way to any of the places, and those that it reaches, if any."""
        wanted, cost = self._bits(places) & self._ground, 0
        while wanted and (cost < len(self._within) or self._expand()):
            if found := self._within[cost] & wanted:
                return cost, self._grid.hexes(found)
            cost += 1
        return cost, HexSet()

    def from_around(self, yards: int) -> "Reach":
        """Lets a round figure of this radius start wherever it touches its hex. It must come first."""
        if yards:
            self._pending[0][0] |= self._bits(HexSet(self.walker.hex.within(yards + 1))) & self._ground
        return self

    def affordable(self, way: list[Step]) -> list[Step]:
        """The way up to the last hex that the walker can pay for and stand in."""
        walker = self.walker
        paid = [step for step in way if step.cost <= walker.points]
        if not paid and walker.may_step:
            paid = way[:1]
        # One that is unseen even from the next hex is bumped into.
        if walker.unseen:
            paid = list(takewhile(lambda step: not walker.meets(walker.unseen, step.hex), paid)) or paid[:1]
        while paid:
            last = self._with_room(paid.pop())
            if last and not self.is_crowded(last.hex):
                return [*paid, last]
        return []

    def is_crowded(self, place: Hex) -> bool:
        """Whether somebody who is no foe keeps it from ending there."""
        return self.walker.meets(self.walker.no_room, place)

    # A line figure's body

    def _last_turns(self, cost: int) -> tuple[int, ...]:
        """By how many sides it may turn for nothing after a way of this cost, the fewest first."""
        is_free = self.walker.facing is None or cost <= self.walker.easy_points
        return FEWEST_SIDES_FIRST if is_free else (0, 1, -1)

    def _stops(self, bits: int, facing: int, cost: int) -> int:
        """Those of the hexes, reached at this facing and cost, where it can bring its body to fit."""
        if not self._tails:
            return bits
        return bits & reduce(or_, (self._tails[(facing + sides) % 6] for sides in self._last_turns(cost)))

    def _with_room(self, step: Step) -> Step | None:
        """The step as the last of a way: turned, if that is what gives the body room."""
        if not self._tails:
            return step
        heading = step.facing if step.heading is None else step.heading
        for sides in self._last_turns(step.cost):
            if self._holds(self._tails[(heading + sides) % 6], step.hex):
                return Step(step.hex, (heading + sides) % 6, step.cost, heading if sides else None)
        return None

    # The search

    def _expand(self) -> bool:
        """Settles the next cost. False when there is nothing more to find."""
        cost = len(self._levels)
        if cost > self._horizon or not self._pending:
            return False
        arrivals = self._pending.pop(cost, [0 for _ in self._facings])
        level = [bits & ~seen for bits, seen in zip(arrivals, self._seen, strict=True)]
        self._levels.append(level)
        reached = self._within[-1] if self._within else 0
        ahead = [0] * len(level)  # by facing, the hexes that a step forward enters
        for facing, bits in enumerate(level):
            if not bits:
                continue
            reached |= self._stops(bits, facing, cost)
            self._seen[facing] |= bits
            steps = [shift(bits & exits, by) for exits, by in zip(self._exits, self._offsets, strict=True)]
            if self.walker.facing is None:
                ahead[0] = reduce(or_, steps)
                continue
            for side in (-1, 0, 1):
                front = (facing + side) % 6
                ahead[front] |= steps[front]
                if side:
                    self._queue(bits, front, cost + 1)
            self._enter(reduce(or_, steps), facing, cost + 2)
        for facing, bits in enumerate(ahead):
            self._enter(bits, facing, cost + 1)
        self._within.append(reached)
        return True

    def _enter(self, bits: int, facing: int, cost: int) -> None:
        for extra, ground in self._extras:
            self._queue(bits & ground, facing, cost + extra)

    def _queue(self, bits: int, facing: int, cost: int) -> None:
        if bits:
            if cost not in self._pending:
                self._pending[cost] = [0] * len(self._facings)
            self._pending[cost][facing] |= bits

    def cost(self, place: Hex) -> int | None:
        """Of the cheapest way there. None if none leads there within the horizon."""
        if not self._holds(self._ground, place):
            return None
        index = self._index(place)
        while not (self._within and self._within[-1] >> index & 1):
            if not self._expand():
                return None
        return next(cost for cost, bits in enumerate(self._within) if bits >> index & 1)

    def _stand_ins(self, goal: Hex) -> Iterator[Hex]:
        """The goal, the hexes near it, then those on the line back, best first."""
        start = self.walker.hex
        yield goal
        for radius in range(1, 3 + self.walker.radius):
            yield from sorted(goal.ring(radius), key=lambda h: (h.distance(start), self._stray(h, goal)))
        yield from goal.between(start)

    # The way back

    def _trace(self, goal: Hex, cost: int) -> list[Step]:
        place, way = goal, []
        facing = min(
            (f for f in self._facings if self._holds(self._stops(self._levels[cost][f], f, cost), goal)),
            key=lambda f: self._stray(goal.neighbor(f + 3), goal),
        )
        last = Step(goal, facing, cost)
        while cost:
            before, faced, paid, direction = self._way_into(place, facing, cost, goal)
            if before != place:
                way.append(Step(place, direction if self.walker.facing is None else facing, cost))
            place, facing, cost = before, faced, paid
        # A line figure may have paid to turn after its last step.
        way[0] = self._with_room(way[0] if self.walker.facing is None else last) or way[0]
        return way[::-1]

    def _way_into(self, place: Hex, facing: int, cost: int, goal: Hex) -> tuple[Hex, int, int, int]:
        """The last move of a cheapest way here: the hex, facing and cost before it, and its direction."""
        index, has_facing = self._index(place), self.walker.facing is not None
        for price, moves in self._last_moves(facing, self._extra(place)):
            ways = []
            for direction, faced in moves if price <= cost else ():
                start = index if direction == TURN else index - self._offsets[direction]
                if start < 0 or not self._levels[cost - price][faced] >> start & 1:
                    continue
                if direction == TURN or self._exits[direction] >> start & 1:
                    before = place if direction == TURN else place.neighbor(direction + 3)
                    # The facing before settles the step before, so that is where a choice shows.
                    stray = self._stray(before.neighbor(faced + 3) if has_facing else before, goal)
                    ways.append((stray, (before, faced, cost - price, direction)))
            if ways:
                return min(ways)[1]
        raise AssertionError("every hex that was reached has a way into it")

    def _last_moves(self, facing: int, extra: int) -> Iterator[tuple[int, list[tuple[int, int]]]]:
        """Each kind's price, directions and facings before. Walking beats turning, and that beats sidling."""
        if self.walker.facing is None:
            yield 1 + extra, [(direction, 0) for direction in range(6)]
            return
        yield 1 + extra, [(facing, (facing + side) % 6) for side in (-1, 0, 1)]
        yield 1, [(TURN, (facing + side) % 6) for side in (-1, 1)]
        yield 2 + extra, [(direction, facing) for direction in range(6)]

    def _stray(self, place: Hex, goal: Hex) -> tuple[int, int, int]:
        """How far off the straight line, with ties broken alike for mirrored moves."""
        q, r = self.walker.hex
        dq, dr, to_q, to_r = place.q - q, place.r - r, goal.q - q, goal.r - r
        along = dq * to_q + dr * to_r + (dq + dr) * (to_q + to_r)
        return abs(dq * to_r - dr * to_q), along, abs(dq if self.map.layout.is_flat else dr)

    def _is_one_step(self, goal: Hex) -> bool:
        start = self.walker.hex
        is_open = start.distance(goal) == 1 and self._holds(self._ground, goal)
        return is_open and not barriers.is_step_blocked(self.map, start, goal)

    def _single_step(self, goal: Hex) -> Step:
        direction, facing = self.walker.hex.neighbors().index(goal), self.walker.facing
        if facing is None or (direction - facing) % 6 in (5, 0, 1):
            return Step(goal, direction, 1 + self._extra(goal))
        return Step(goal, facing, 2 + self._extra(goal))

    def _extra(self, place: Hex) -> int:
        index = self._index(place)
        return next((extra for extra, ground in self._extras if ground >> index & 1), 0)


@remembered(kept=8, answers=1024)
def shared_reach(map: Map, walker: Walker, lookahead: int) -> Reach:
    """Several questions about one move go on with one search."""
    return Reach(map, walker, lookahead)


def _grown(hexes: HexSet, rings: int) -> HexSet:
    for _ in range(rings):
        hexes = hexes.grown()
    return hexes
