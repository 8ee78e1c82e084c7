"""The bit search against a plain one that follows the rules word for word."""

import heapq
import math
import random
from itertools import pairwise

import pytest
import shapely

from hexbattle.battle.ground import barriers
from hexbattle.battle.map import Map
from hexbattle.battle.moving.reach import Reach, Walker
from hexbattle.hexes import Hex, HexSet

ORIENTATIONS = ["pointy", "flat"]


def is_cut(map, start, end):
    line = shapely.LineString([barriers.shifted_center(map.layout, place) for place in (start, end)])
    return any(w.blocks_steps and line.intersects(shapely.LineString([w.start, w.end])) for w in map.walls)


def costs_by_the_book(map, walker, most):
    exits, best, queue = {}, {}, [(0, walker.hex, walker.facing or 0)]
    while queue:
        cost, place, facing = heapq.heappop(queue)
        if (place, facing) in best or cost > most:
            continue
        best[place, facing] = cost
        if place in walker.foes and place != walker.hex:
            continue
        if place not in exits:
            onward = (h for h in place.neighbors() if map.has(h) and h not in map.terrain.blocked)
            exits[place] = [h for h in onward if not is_cut(map, place, h)]
        for to in exits[place]:
            way = place.neighbors().index(to)
            extra = walker.surcharge + (to in map.terrain.rough or to in map.terrain.water)
            if walker.facing is None:
                heapq.heappush(queue, (cost + 1 + extra, to, 0))
                continue
            extra += to in walker.allies
            heapq.heappush(queue, (cost + 2 + extra, to, facing))
            if (way - facing) % 6 in (5, 0, 1):
                heapq.heappush(queue, (cost + 1 + extra, to, way))
        for side in () if walker.facing is None else (-1, 1):
            heapq.heappush(queue, (cost + 1, place, (facing + side) % 6))
    costs = {}
    for (place, _), cost in best.items():
        costs.setdefault(place, cost)
    return costs, exits[walker.hex]


def random_case(seed):
    dice = random.Random(seed)
    bare = Map(width=11, height=9.5, hexes=dice.choice(ORIENTATIONS))
    places = list(HexSet.of_runs(bare.layout.rows(bare.width, bare.height, -20, 20)))
    start = dice.choice(places)

    def point():
        snapped = bare.layout.center(dice.choice(places))
        return dice.choice(
            [snapped, (dice.randint(0, 11), dice.randint(0, 9)), (dice.uniform(-2, 13), dice.uniform(-2, 12))]
        )

    walls = [
        {
            "from": point(),
            "to": point(),
            "kind": dice.choice(["wall", "door", "window"]),
            "open": dice.random() < 0.3,
        }
        for _ in range(dice.randint(0, 4))
    ]
    terrain = {kind: dice.sample(places, 10) for kind in ("rough", "water", "blocked")}
    map = Map(width=11, height=9.5, hexes=bare.hexes, walls=walls, terrain=terrain)
    allies, foes = frozenset(dice.sample(places, 8)), frozenset(dice.sample(places, 8))
    facing = dice.choice([None, dice.randrange(6)])
    surcharge = 0 if facing is None else dice.choice([0, 0, 2])
    return map, Walker(start, facing, dice.randint(1, 8), True, surcharge, allies, foes, allies - foes)


@pytest.mark.parametrize("seed", range(50))
def test_hexes_and_ways_agree_with_the_book(seed):
    map, walker = random_case(seed)
    costs, neighbors = costs_by_the_book(map, walker, walker.points)
    reach = Reach(map, walker, lookahead=seed % 7)
    expected = {*costs, *neighbors} - walker.no_room - {walker.hex}
    assert set(reach.hexes()) == expected
    for goal in expected:
        way = reach.affordable(reach.way_to(goal))
        hexes = [walker.hex, *(step.hex for step in way)]
        assert hexes[-1] == goal
        assert way[-1].cost == costs.get(goal, way[0].cost)
        assert not any(barriers.is_step_blocked(map, *step) for step in pairwise(hexes))
        assert not walker.foes.intersection(hexes[1:-1])


def test_there_is_no_way_to_its_own_hex_or_to_a_boulder_beside_it():
    map, start = Map(terrain={"blocked": [[6, 5]]}), Hex(5, 5)
    assert Reach(map, Walker(start, points=5)).way_to(start) == []
    assert Reach(map, Walker(start, points=5)).way_to(Hex(6, 5)) == []


@pytest.mark.parametrize("seed", range(20))
def test_lines_agree_with_shapely(seed):
    map, walker = random_case(seed)
    for end in walker.hex.ring(1 + seed % 7):
        assert barriers.is_line_blocked(map, walker.hex, end, melee=True) == is_cut(map, walker.hex, end)


@pytest.mark.parametrize("hexes", ORIENTATIONS)
def test_each_of_the_six_directions_costs_one_at_negative_coordinates_too(hexes):
    map = Map(width=60, height=60, hexes=hexes)
    start = map.layout.hex_at(*((8, 50) if hexes == "pointy" else (50, 8)))
    assert min(start) < 0
    reach = Reach(map, Walker(start, points=5))
    for direction in range(6):
        goal = start
        for _ in range(5):
            goal = goal.neighbor(direction)
        assert [step.cost for step in reach.way_to(goal)] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("hexes", ORIENTATIONS)
@pytest.mark.parametrize("tactical", [False, True])
def test_equal_cost_ways_keep_near_the_straight_line(hexes, tactical):
    map = Map(width=40, height=40, hexes=hexes)
    center, start = map.layout.center, map.layout.hex_at(20, 20)
    for number, goal in enumerate(start.ring(12)):
        facing = (4 + round(number / 12)) % 6 if tactical else None
        line = shapely.LineString([center(start), center(goal)])
        way = Reach(map, Walker(start, facing, 20)).way_to(goal)
        assert len(way) == 12
        assert max(line.distance(shapely.Point(center(step.hex))) for step in way) <= 0.501


@pytest.mark.parametrize("hexes", ORIENTATIONS)
@pytest.mark.parametrize("flip", [(-1, 1), (1, -1)])
def test_mirrored_moves_bend_alike(hexes, flip):
    map = Map(width=40, height=40, hexes=hexes)
    layout, start = map.layout, map.layout.hex_at(20, 20)
    reach, (x, y) = Reach(map, Walker(start, points=9)), layout.center(start)

    def mirrored(place):
        to_x, to_y = layout.center(place)
        return layout.hex_at(x + (to_x - x) * flip[0], y + (to_y - y) * flip[1])

    for goal in start.within(8):
        if mirrored(goal) != goal:
            there = [mirrored(step.hex) for step in reach.way_to(goal)]
            assert there == [step.hex for step in reach.way_to(mirrored(goal))]


@pytest.mark.parametrize("hexes", ORIENTATIONS)
@pytest.mark.parametrize("direction", range(3))
def test_a_wall_through_hex_centers_traps_nobody_and_lets_nobody_through(hexes, direction):
    bare = Map(width=12, height=12, hexes=hexes)
    middle = bare.layout.hex_at(6, 6)
    (x, y), angle = bare.layout.center(middle), math.radians(bare.layout.angle(direction))
    dx, dy = 20 * math.cos(angle), -20 * math.sin(angle)
    map = Map(width=12, height=12, hexes=hexes, walls=[{"from": (x - dx, y - dy), "to": (x + dx, y + dy)}])
    reached = Reach(map, Walker(middle, points=30)).hexes()

    def side(place: Hex):
        at_x, at_y = barriers.shifted_center(map.layout, place)
        return (at_x - x) * dy - (at_y - y) * dx > 0

    assert len(reached) > 50
    assert {side(place) for place in reached} == {side(middle)}
