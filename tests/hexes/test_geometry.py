import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexbattle.battle.map import Map
from hexbattle.hexes import FLAT, POINTY, Hex, HexSet, bearings

hexes = st.builds(Hex, st.integers(-60, 60), st.integers(-60, 60))
layouts = st.sampled_from([POINTY, FLAT])


@given(hexes, layouts)
def test_all_six_neighbors_are_a_yard_and_a_step_away(place, layout):
    for facing, neighbor in enumerate(place.neighbors()):
        (x, y), (to_x, to_y) = layout.center(place), layout.center(neighbor)
        angle = math.radians(layout.angle(facing))
        assert (to_x - x, y - to_y) == pytest.approx((math.cos(angle), math.sin(angle)), abs=1e-9)
        assert place.distance(neighbor) == 1
        assert bearings(place, neighbor) == (facing,)


@given(hexes, layouts)
def test_a_hex_is_regular_and_holds_its_own_corners(place, layout):
    (x, y), corners = layout.center(place), layout.corners(place)
    assert [math.dist(corners[n - 1], corners[n]) for n in range(6)] == pytest.approx([3**-0.5] * 6)
    assert {layout.hex_at(x + (cx - x) * 0.99, y + (cy - y) * 0.99) for cx, cy in corners} == {place}


@given(st.integers(10, 200), st.integers(10, 200), st.sampled_from(["pointy", "flat"]))
def test_rows_list_exactly_the_hexes_on_the_map(width, height, orientation):
    map = Map(width=width / 10, height=height / 10, hexes=orientation)
    listed = HexSet.of_runs(map.layout.rows(map.width, map.height, -30, 30))
    assert set(listed) == {Hex(q, r) for q in range(-15, 30) for r in range(-15, 30) if map.has(Hex(q, r))}


@given(st.sets(st.builds(Hex, st.integers(-3, 3), st.integers(-3, 3))))
def test_outlines_enclose_the_area_of_the_hexes(places):
    twice_the_area = 0
    for loop in HexSet(places).outlines():
        twice_the_area += sum(q * loop[n - 1][1] - loop[n - 1][0] * r for n, (q, r) in enumerate(loop))
    assert twice_the_area == 18 * len(places)


@given(st.sets(hexes, max_size=9))
def test_a_grown_set_has_every_neighbor(places):
    assert set(HexSet(places).grown()) == {near for place in places for near in place.within(1)}
