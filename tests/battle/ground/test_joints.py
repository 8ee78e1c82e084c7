"""Gaps too fine to see, and doors that lie on one another."""

import numpy as np
import pytest

from hexbattle.battle.ground.barriers import is_line_blocked, is_step_blocked
from hexbattle.battle.ground.crossings import BATCH, within_bounds
from hexbattle.battle.ground.walls import door_at, toggle_door
from hexbattle.battle.sight.fog_view import seen_ids
from hexbattle.hexes import Hex
from tests.support.battles import battle, figure

A, B = Hex(2, 4), Hex(7, 4)  # the line between them runs at y = 3.465


def room(*walls):
    return battle(
        figure("A", A), figure("B", B, "foes"), map={"width": 10, "height": 7, "fog": True, "walls": walls}
    )


def wall(start, end, kind="wall", **more):
    return {"from": start, "to": end, "kind": kind, **more}


def stops(fight):
    """A step, a shot, and sight."""
    step = is_step_blocked(fight.map, Hex(3, 4), Hex(4, 4))
    return step, is_line_blocked(fight.map, A, B), "B" not in seen_ids(fight)


UPPER = wall([5.5, 0], [5.5, 3.46])
ALL, NONE = (True, True, True), (False, False, False)


@pytest.mark.parametrize(
    ("lower", "stopped"),
    [
        (wall([5.5, 3.47], [5.5, 7]), ALL),
        (wall([5.5, 7], [5.5, 3.56]), ALL),
        (wall([5.5, 3.57], [5.5, 7]), NONE),
        (wall([5.55, 3.5], [5.55, 7]), ALL),
        (wall([1, 3.5], [9, 3.5]), ALL),
        (wall([5.5, 3.5], [5.5, 7], "door"), ALL),
        (wall([5.5, 3.5], [5.5, 7], "door", open=True), NONE),
        (wall([5.5, 3.5], [5.5, 7], "window"), (True, False, False)),
    ],
)
def test_an_end_within_a_tenth_of_a_yard_of_another_wall_is_joined_to_it(lower, stopped):
    assert stops(room(UPPER, lower)) == stops(room(lower, UPPER)) == stopped


def test_a_corner_is_joined_to_a_wall_that_it_nearly_touches():
    assert stops(room(UPPER, wall([5.5, 3.46], [5.7, 0]), wall([1, 3.5], [9, 3.5]))) == ALL


def test_a_ring_that_does_not_quite_close_is_closed():
    corners = [[5.5, 3.46], [5.5, 1], [1, 1], [1, 6], [5.5, 6], [5.5, 3.5]]
    assert stops(room(*map(wall, corners, corners[1:]))) == ALL


@pytest.mark.parametrize(
    "second",
    [
        wall([5.5, 2.5], [5.5, 4.2], "door"),
        wall([5.5, 4.2], [5.5, 2.5], "door", open=True),
        wall([5.55, 2.6], [5.55, 4.4], "door"),
    ],
)
def test_one_click_clears_a_doorway_of_stacked_doors_and_the_next_shuts_it(second):
    fight = room(wall([5.5, 2.5], [5.5, 4.2], "door"), second)
    for stopped in (NONE, ALL):
        fight = toggle_door(fight, door_at(fight.map, (5.5, 3.3), 0.2)).battle
        assert stops(fight) == stopped
        assert len({door.open for door in fight.map.walls}) == 1


def test_doors_side_by_side_or_at_a_corner_open_one_at_a_time():
    ends = [([5, 2], [5, 3]), ([5, 2.95], [5, 4]), ([5, 2], [6, 2])]
    fight = toggle_door(room(*(wall(*pair, "door") for pair in ends)), 0).battle
    assert [door.open for door in fight.map.walls] == [True, False, False]


def test_the_search_for_near_ends_finds_what_trying_every_pair_does():
    chance, margin = np.random.default_rng(1), 0.25
    # In quarters of a yard, so that many points lie on the very edge of a line's bounds.
    starts = chance.integers(-40, 120, (BATCH + 200, 1, 2))
    lines = np.concatenate([starts, starts + chance.integers(-12, 12, starts.shape)], axis=1) / 4
    points = lines.reshape(-1, 2)
    low, high = lines.min(axis=1) - margin, lines.max(axis=1) + margin
    expected = np.argwhere(((low <= points[:, None]) & (points[:, None] <= high)).all(axis=2))
    assert sorted(within_bounds(points, lines, margin).T.tolist()) == expected.tolist()
