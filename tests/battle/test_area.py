import base64
import zlib

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from hexbattle.battle.area import Area
from hexbattle.messages import Problem

yards = st.integers(-200, 900).map(lambda n: n / 100 + 0.0013)
triangles = st.lists(st.tuples(yards, yards), min_size=3, max_size=3)
CENTERS = [(x / 4 + 0.125, y / 4 + 0.125) for x in range(38) for y in range(38)]


def cells(area):
    return {center for center in CENTERS if area.has(*center)}


@given(triangles)
def test_a_polygon_holds_the_cells_whose_centers_it_holds(corners):
    shape, points = shapely.Polygon(corners), shapely.points(CENTERS)
    found, inside = Area.inside(corners), shapely.contains_xy(shape, CENTERS)
    is_clear = shapely.distance(shape.exterior, points) > 1e-9
    assert all(
        found.has(*at) == holds for at, holds, clear in zip(CENTERS, inside, is_clear, strict=True) if clear
    )


@given(triangles, triangles)
def test_areas_combine_as_sets_do_and_survive_a_file(one, other):
    a, b = Area.inside(one), Area.inside(other)
    assert cells(a | b) == cells(Area.union([a, b])) == cells(a) | cells(b)
    assert cells(a - b) == cells(a) - cells(b)
    assert cells(a & b) == cells(a) & cells(b)
    assert Area.parse((a - b).as_text()) == a - b


def test_a_union_that_adds_nothing_is_the_very_same_area():
    room = Area.box(1, 1, 9, 9)
    assert room | Area.box(2, 2, 3, 3) is room


def test_a_stroke_is_a_band_with_round_ends():
    band = Area.stroke([(2, 2), (8, 2)], 1)
    assert band.bounds() == (1, 1, 9, 3)
    assert band.has(5, 2.9) and not band.has(1.1, 1.1)
    assert Area.stroke([(2, 2)], 1).bounds() == (1, 1, 3, 3)


def test_shifting_loses_only_what_passes_the_edge():
    assert Area.box(1, 1, 4, 4).shifted(2, 3) == Area.box(3, 4, 6, 7)
    assert Area.box(1, 1, 4, 4).shifted(-2, -3) == Area.box(0, 0, 2, 1)


BOMB = "512:" + base64.b64encode(zlib.compress(bytes(10**7))).decode()


@pytest.mark.parametrize(
    "text", ["", "4", "x:y", "4:AAAA", "-1:eAEDAAAAAAE=", "9999:eAEDAAAAAAE=", BOMB, [1], 7], ids=range(9)
)
def test_damaged_fog_is_refused_in_plain_words(text):
    with pytest.raises(Problem, match="not an area of fog"):
        Area.parse(text)
