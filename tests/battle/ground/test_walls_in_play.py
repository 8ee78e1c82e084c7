import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexbattle.battle.ground.barriers import is_line_blocked, is_step_blocked
from hexbattle.battle.ground.walls import opening_at, with_opening, with_walls
from hexbattle.battle.map import Map, Wall
from hexbattle.folders import SAMPLES
from hexbattle.hexes import Hex, plane
from hexbattle.storage.battles import load_battle

ORIENTATIONS = ["pointy", "flat"]


def walkable(map, start):
    found, waiting = {start}, [start]
    while waiting:
        here = waiting.pop()
        steps = [
            there
            for there in here.neighbors()
            if there not in found and not is_step_blocked(map, here, there)
        ]
        found.update(steps)
        waiting += steps
    return found


def walled(hexes, through, degrees):
    """A map cut in two by a wall through a hex's center."""
    map = Map(width=12, height=12, hexes=hexes)
    center = map.layout.center(map.layout.hex_at(*through))
    return with_walls(
        map, [plane.plus(center, plane.turned((reach, 0), degrees)) for reach in (-20, 20)]
    ), center


@pytest.mark.parametrize("hexes", ORIENTATIONS)
@pytest.mark.parametrize("degrees", range(0, 180, 30))
def test_a_wall_through_hex_centers_traps_no_figure_and_lets_none_through(hexes, degrees):
    map, center = walled(hexes, (6, 6), degrees)
    middle = map.layout.hex_at(*center)
    sides = [
        walkable(map, map.layout.hex_at(*plane.plus(center, plane.turned((0, away), degrees))))
        for away in (-3, 3)
    ]
    assert not sides[0] & sides[1]
    assert set(middle.within(4)) <= sides[0] | sides[1]
    for place in middle.within(3):
        assert is_line_blocked(map, middle, place) == ((place in sides[0]) != (middle in sides[0]))


@given(st.sampled_from(ORIENTATIONS), st.integers(0, 179), st.floats(-2, 2), st.sampled_from([1, 1.25]))
def test_any_door_can_be_walked_through_only_when_open(hexes, degrees, offset, width):
    map, center = walled(hexes, (6, 6), degrees)
    here, there = (
        map.layout.hex_at(*plane.plus(center, plane.turned((0, away), degrees))) for away in (-3, 3)
    )
    start, end = opening_at(map, 0, plane.plus(center, plane.turned((offset, 0), degrees)), width)
    for is_open in (False, True):
        door = Wall(start=start, end=end, kind="door", open=is_open)
        assert (there in walkable(with_opening(map, door), here)) == is_open


@pytest.mark.parametrize(("kind", "stops_shots"), [("oak", True), ("pillar", True), ("barrel", False)])
def test_a_tree_or_pillar_stops_steps_and_shots(kind, stops_shots):
    map = Map(props=[{"kind": kind, "at": Map().layout.center(Hex(5, 6))}])
    assert is_step_blocked(map, Hex(4, 6), Hex(5, 6))
    assert is_line_blocked(map, Hex(1, 6), Hex(9, 6)) == stops_shots
    assert not is_line_blocked(map, Hex(1, 7), Hex(9, 7))


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.json")), ids=lambda path: path.stem)
def test_in_a_sample_everyone_can_be_reached_and_every_door_leads_somewhere(path):
    sample = load_battle(path).battle
    map = sample.map.but(walls=tuple(wall.but(open=True) for wall in sample.map.walls))
    reached = walkable(map, sample.figures[0].hex)
    assert all(figure.hex in reached for figure in sample.figures)
    for door in (wall for wall in map.walls if wall.kind == "door"):
        near = reached & set(map.layout.hex_at(*plane.along(door.start, door.end, 0.5)).within(1))
        alone = Map(width=map.width, height=map.height, walls=[door.but(open=False)])
        steps = [(here, there) for here in near for there in here.neighbors()]
        assert any(is_step_blocked(alone, *step) and not is_step_blocked(map, *step) for step in steps), door
