"""The sweep against a plain shapely union of shadows."""

import math
import random

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from hexbattle.battle.sight.sweep import Occluders

BOX = (-1, -1, 21, 21)


def shadow(eye, wall):
    a, b = np.array(wall[:2]) - eye, np.array(wall[2:]) - eye
    if abs(a[0] * b[1] - a[1] * b[0]) < 1e-12:
        return shapely.Polygon()
    ua, ub = a / np.hypot(*a), b / np.hypot(*b)
    between = (ua + ub) / np.hypot(*(ua + ub))
    return shapely.MultiPoint(np.array([a, b, ub * 500, between * 500, ua * 500]) + eye).convex_hull


def by_shadows(eye, walls, box):
    shadows = shapely.union_all([shadow(eye, wall) for wall in walls], grid_size=1e-9)
    return shapely.box(*box).difference(shadows, grid_size=1e-9)


def assert_agrees(eye, walls, box=BOX):
    sight = Occluders(walls, box).sight(eye)
    expected = by_shadows(eye, walls, box)
    found = shapely.make_valid(shapely.Polygon(sight.outline), method="structure")
    assert found.symmetric_difference(expected, grid_size=1e-9).area < 1e-3
    points = np.random.default_rng(1).uniform(box[0], box[2], (300, 2))
    assert (sight.sees(points) == shapely.contains_xy(expected, points)).all()


snapped = st.integers(0, 20).map(float)
loose = st.integers(0, 20_000).map(lambda n: n / 1000)
eyes = st.tuples(snapped, snapped).map(lambda at: (at[0] + 0.001, at[1] + 0.0007))


@settings(max_examples=120, deadline=None, derandomize=True)
@given(eyes, st.lists(st.tuples(*[snapped] * 4) | st.tuples(*[loose] * 4), max_size=14))
def test_random_walls_that_cross_touch_and_overlap(eye, walls):
    assert_agrees(eye, walls)


@pytest.mark.parametrize("seed", range(8))
def test_walls_ruled_out_in_batches_were_truly_behind(seed):
    dice = random.Random(seed)
    walls = []
    for _ in range(700):
        x, y = dice.randrange(100), dice.randrange(100)
        reach = seed % 4 + 1  # Zero-length walls come up too.
        walls.append((x, y, x + dice.randint(-reach, reach), y + dice.randint(-reach, reach)))
    eye = (dice.randrange(100) + 0.001, dice.randrange(100) + 0.0007)
    assert_agrees(eye, walls, (-1, -1, 101, 101))


@pytest.mark.parametrize(
    "walls",
    [
        pytest.param([], id="none"),
        pytest.param([(7, 7, 7, 7)], id="zero length"),
        pytest.param([(8, 2, 12, 9), (12, 2, 8, 9)], id="crossing"),
        pytest.param([(8, 2, 8, 9), (8, 5, 12, 5), (8, 9, 3, 9)], id="touching"),
        pytest.param([(8, 2, 8, 9), (8, 9, 8, 2), (8, 4, 8, 12)], id="overlapping"),
        pytest.param([(5, 0, 5, 20), (0, 5, 20, 5)], id="through the hex center"),
        pytest.param([(6, 5.0007, 9, 5.0007), (1, 5.0007, 9, 5.0007)], id="edge on"),
        pytest.param([(-30, 8, 50, 9)], id="beyond the box"),
    ],
)
def test_awkward_walls(walls):
    assert_agrees((5.001, 5.0007), walls)


def test_a_round_room_of_many_short_walls_is_tight():
    ring = [(10 + 6 * math.cos(i / 80), 10 + 6 * math.sin(i / 80)) for i in range(502)]
    walls = [(*ring[i - 1], *ring[i]) for i in range(len(ring))]
    outline = Occluders(walls, BOX).sight((11.001, 9.0007)).outline
    assert np.hypot(*(outline - 10).T).max() == pytest.approx(6)


def test_the_outline_betrays_neither_joints_nor_walls_out_of_sight():
    plain = Occluders([(8, 0, 8, 20)], BOX).sight((5.001, 5.0007))
    pieces = [(8, 0, 8, 4), (8, 4, 8, 6), (8, 6, 8, 20), (8, 9, 14, 9), (10, 2, 12, 7)]
    assert Occluders(pieces, BOX).sight((5.001, 5.0007)).outline.tolist() == plain.outline.tolist()
