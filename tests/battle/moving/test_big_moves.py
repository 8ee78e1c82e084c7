"""The moves of big figures against a plain search that follows the rules word for word."""

import heapq
from functools import cache
from itertools import combinations

import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from hexbattle.battle.fitting import fits
from hexbattle.battle.ground.barriers import shifted_center
from hexbattle.battle.moving import movement
from hexbattle.hexes import FLAT, POINTY, HexSet
from tests.support.battles import battle, figure

WIDTH, HEIGHT = 12, 11


@st.composite
def fields(draw, footprints):
    dice = draw(st.randoms(use_true_random=True))
    layout = dice.choice([POINTY, FLAT])
    places = list(HexSet.of_runs(layout.rows(WIDTH, HEIGHT, -20, 20)))
    footprint = dice.choice(footprints)
    most = {19: 2, 7: 4}.get(footprint, 14)

    def some(most):
        return dice.sample(places, dice.randint(0, most))

    def wall():
        x, y = dice.randint(0, WIDTH), dice.randint(0, HEIGHT)
        kind = dice.choice(["wall", "door", "window"])
        end = [x + dice.randint(-3, 3), y + dice.randint(1, 3)]
        return {"from": [x, y], "to": end, "kind": kind, "open": dice.random() < 0.3}

    others = [
        figure(
            f"other {number}",
            place,
            dice.choice(["party", "foes"]),
            {"footprint": dice.choice([1, 1, 1, 2, 7])},
            posture=dice.choice(["standing", "standing", "lying"]),
            dead=dice.random() < 0.2,
        )
        for number, place in enumerate(some(4))
    ]
    start = layout.hex_at(dice.uniform(2, WIDTH - 2), dice.uniform(2, HEIGHT - 2))
    sheet = {"footprint": footprint, "move": dice.randint(1, 7), "traits": dice.choice([[], [], ["flight"]])}
    return battle(
        figure("A", start, "party", sheet, facing=dice.randrange(6)),
        *others,
        rules={"edition": "4e", "tactical": dice.random() < 0.5},
        map={
            "width": WIDTH,
            "height": HEIGHT,
            "hexes": "flat" if layout.is_flat else "pointy",
            "walls": [wall() for _ in range(dice.randint(0, most))],
            "terrain": {"blocked": some(most), "rough": some(25), "water": some(10)},
        },
    )


def ends_by_the_book(field):
    map, (mover, *others), is_tactical = field.map, field.figures, field.rules.tactical
    sheet = mover.character
    is_round = sheet.footprint >= 7
    walls = [shapely.LineString([wall.start, wall.end]) for wall in map.walls if wall.blocks_steps]
    foes = {h for f in others if f.side == "foes" and f.posture == "standing" and not f.dead for h in f.hexes}
    allies = {h for f in others if f.side == "party" for h in f.hexes}
    awake = {h for f in others if f.side == "party" and not f.dead for h in f.hexes}

    @cache
    def is_cut(start, end):
        line = shapely.LineString([shifted_center(map.layout, place) for place in (start, end)])
        return any(line.intersects(wall) for wall in walls)

    def is_open(place):
        return map.has(place) and place not in map.terrain.blocked

    def body(place, facing):
        if is_round:
            return list(place.within(1 if sheet.footprint == 7 else 2))
        hexes = [place]
        while len(hexes) < sheet.footprint:
            hexes.append(hexes[-1].neighbor(facing + 3))
        return hexes

    @cache
    def may_stand(place, facing):
        hexes = body(place, facing)
        pairs = (pair for pair in combinations(hexes, 2) if pair[0].distance(pair[1]) == 1)
        return all(is_open(h) and h not in foes for h in hexes) and not any(is_cut(*pair) for pair in pairs)

    def steps(place, facing):
        for way, to in enumerate(place.neighbors()):
            if not is_open(to) or is_cut(place, to) or (is_round and not may_stand(to, 0)):
                continue
            extra = (to in map.terrain.rough or to in map.terrain.water) and not sheet.has("flight")
            if not is_tactical:
                yield 1 + extra, to, way
                continue
            if (way - facing) % 6 in (5, 0, 1):
                yield 1 + extra + (to in allies), to, way
            yield 2 + extra + (to in allies), to, facing

    best, queue = {}, [(0, mover.hex, mover.facing)]
    while queue:
        cost, place, facing = heapq.heappop(queue)
        if (place, facing) in best or cost > sheet.move:
            continue
        best[place, facing] = cost
        if place == mover.hex or place not in foes:
            for price, to, faced in steps(place, facing):
                heapq.heappush(queue, (cost + price, to, faced))
        for side in (-1, 1) if is_tactical else ():
            heapq.heappush(queue, (cost + 1, place, (facing + side) % 6))
    # One hex can always be moved, whatever it costs.
    cheapest = {
        to: (price, faced) for price, to, faced in sorted(steps(mover.hex, mover.facing), reverse=True)
    }
    arrivals = [*best.items(), *(((to, faced), price) for to, (price, faced) in cheapest.items())]

    def may_stop(place, facing, cost):
        turns = range(6) if not is_tactical or cost <= sheet.move // 2 else (-1, 0, 1)
        facings = ((facing + sides) % 6 for sides in turns)
        return any(may_stand(place, f) and awake.isdisjoint(body(place, f)) for f in facings)

    occupied = {mover.hex, *(h for f in others for h in f.hexes)}
    return {place for (place, facing), cost in arrivals if may_stop(place, facing, cost)} - occupied


def check(field):
    mover = field.figure("A")
    ends = movement.destinations(field, mover)
    assert set(ends) == ends_by_the_book(field)
    search = movement.reach(field, mover)
    for goal in ends:
        last = search.affordable(search.way_to(goal))[-1]
        assert last.hex == goal
        assert fits(field, mover.but(facing=last.facing), goal)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(fields([7, 19]))
def test_a_round_figure_ends_where_the_book_says(field):
    check(field)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(fields([2, 3]))
def test_a_line_figure_ends_where_the_book_says(field):
    check(field)
