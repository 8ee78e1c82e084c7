import math

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from hexbattle.battle.ground.barriers import is_drop
from hexbattle.battle.ground.painting import Paint, filled, hexes_in, painted, with_room
from hexbattle.battle.ground.things import added, replaced, thing_at, without_secrets
from hexbattle.battle.ground.walls import door_at, opening_at, toggle_door, wall_at, with_opening, with_walls
from hexbattle.battle.map import Label, Map, Note, Prop, Wall
from hexbattle.battle.reshaping import (
    aligned_picture,
    regridded,
    rescaled,
    resized,
    scaled_picture,
    with_picture,
)
from hexbattle.hexes import Hex, HexSet, plane
from hexbattle.messages import Problem
from hexbattle.model import Picture
from tests.support.battles import battle, duel, figure

EVERYWHERE = shapely.box(-9, -9, 99, 99)


def length(map):
    return sum(math.dist(wall.start, wall.end) for wall in map.walls)


def with_door(map, point, **more):
    start, end = opening_at(map, wall_at(map, point, 0.5), point, 1)
    return with_opening(map, Wall(start=start, end=end, kind="door", **more))


def test_two_rooms_share_one_wall_and_keep_its_door():
    map = with_door(with_room(Map(), (2, 2), (6, 6), "wood"), (6, 4))
    map = with_room(map, (6, 1), (9, 6), "stone")
    assert length(map) == 16 + 16 - 4
    assert map.walls[wall_at(map, (6, 4), 0.1)].kind == "door"


def test_a_door_cuts_every_wall_that_lies_along_it():
    twice = Map(walls=[Wall(start=(0, 0), end=(6, 6)), Wall(start=(5, 5), end=(1, 1))])
    assert wall_at(with_door(twice, (3, 3)), (3, 3), 0.2, "wall") is None


def test_a_door_near_a_corner_stays_within_its_wall():
    assert opening_at(with_walls(Map(), [(0, 2), (5, 2)]), 0, (4.9, 2), 1.25) == ((3.75, 2), (5, 2))


def test_a_door_opens_and_shuts():
    battle = duel().but(map=with_door(with_walls(Map(), [(0, 2), (5, 2)]), (2, 2)))
    index = door_at(battle.map, (2, 2.2), 0.3)
    opened = toggle_door(battle, index).battle
    assert not opened.map.walls[index].blocks_steps
    assert toggle_door(opened, index).battle == battle


@pytest.mark.parametrize("hexes", ["pointy", "flat"])
def test_hexes_in_finds_exactly_the_maps_hexes(hexes):
    map = Map(width=7, height=5.5, hexes=hexes)
    assert set(hexes_in(map, EVERYWHERE)) == {place for place in Hex(0, 0).within(20) if map.has(place)}


def test_paint_replaces_look_and_terrain():
    spot = HexSet([(3, 3)])
    map = painted(painted(Map(), spot, Paint("water", "water")), spot, Paint("rock", "blocked"))
    assert (map.looks, map.terrain.blocked, map.terrain.water) == ({"rock": spot}, spot, HexSet())
    assert painted(map, spot, Paint("keep", "rough")).looks == map.looks
    assert painted(map, spot, Paint("grass", "clear")) == Map()


def test_a_fill_in_a_room_stops_at_its_walls_and_doors():
    map = with_door(with_room(Map(), (2, 2), (6, 6), "wood"), (6, 4), open=True)
    map = filled(map, (4, 4), Paint("rubble", "rough"))
    assert [floor.ground for floor in map.floors] == ["rubble"]
    assert map.terrain.rough == hexes_in(map, shapely.box(2, 2, 6, 6))


def test_a_fill_stops_at_a_stream_and_otherwise_changes_the_ground():
    stream = hexes_in(Map(), shapely.box(10, -1, 12, 40))
    map = filled(painted(Map(), stream, Paint("water", "water")), (3, 3), Paint("sand", "clear"))
    assert map.looks["sand"] == hexes_in(map, shapely.box(-1, -1, 10, 40))
    assert filled(Map(), (3, 3), Paint("snow", "clear")) == Map(ground="snow")


def furnished(hexes="pointy"):
    battle = duel(yards=5, map={"hexes": hexes})
    map = with_room(battle.map, (2, 2), (28, 19), "wood")
    map = added(
        map, Prop(kind="oak", at=(27, 18)), Label(text="Inn", at=(4, 4)), Note(text="Trap", at=(9, 9))
    )
    return battle.but(map=painted(map, HexSet([(15, 10)]), Paint("water", "water")))


def test_shrinking_and_growing_again_loses_nothing():
    assert resized(resized(furnished(), 12, 12), 30, 20) == furnished()


@settings(max_examples=30)
@given(
    st.sampled_from(["pointy", "flat"]),
    st.integers(30, 90),
    st.integers(20, 90),
    st.sampled_from([0, 0.5, 1]),
)
def test_growing_on_any_side_moves_everything_together(hexes, width, height, anchor):
    old = furnished(hexes)
    new = resized(old, width, height, (anchor, anchor))

    def seen_from_a(battle):
        map, center = battle.map, battle.map.layout.center
        points = [map.walls[0].start, map.props[0].at, map.notes[0].at, map.floors[0].outline[2]]
        points += [
            center(place) for place in (*map.terrain.water, *map.looks["water"], battle.figure("B").hex)
        ]
        return [yards for point in points for yards in plane.minus(point, center(battle.figure("A").hex))]

    assert seen_from_a(new) == pytest.approx(seen_from_a(old), abs=1e-3)


def test_a_map_is_not_shrunk_from_under_a_figure():
    with pytest.raises(Problem, match="Off the map at this size: B"):
        resized(furnished(), 7, 12)


def test_other_hexes_keep_figures_apart_and_near_where_they_stood():
    old = duel()
    new = regridded(old, "flat")
    assert len({figure.hex for figure in new.figures}) == 2
    for before, after in zip(old.figures, new.figures, strict=True):
        assert math.dist(old.map.layout.center(before.hex), new.map.layout.center(after.hex)) < 1.1


def test_another_square_scales_walls_and_paint():
    battle = furnished()
    map = rescaled(battle.but(map=battle.map.but(yards_per_square=1)), 2).map
    assert (map.width, map.walls[0].start, map.yards_per_square) == (60, (4, 4), 2)
    assert 3 <= len(map.terrain.water) <= 5


def pictured(yards=1):
    return with_picture(duel(yards=yards), Picture(b"picture"), (3000, 1500))


def test_scaling_a_picture_keeps_sixty_yards_sixty_yards():
    battle = pictured(yards=60)
    scaled = scaled_picture(battle, (5, 5), (15, 5), 4)
    assert scaled.map.background.width == pytest.approx(battle.map.background.width * 0.4)
    assert scaled.figures == battle.figures
    assert all(scaled.map.has(figure.hex) for figure in scaled.figures)


@pytest.mark.parametrize(("heading", "hexes"), [(2, "pointy"), (-118, "pointy"), (88, "flat"), (33, "flat")])
def test_two_hex_centers_line_a_picture_up(heading, hexes):
    battle = pictured()
    first = (12.3, 13.4)
    clicks = first, plane.plus(first, plane.turned((9.1, 0), heading))
    map = aligned_picture(battle, *clicks, 7).map
    old, new = battle.map.background, map.background
    shares = [plane.times(plane.minus(click, old.at), new.width / old.width) for click in clicks]
    landed = [plane.plus(new.at, plane.turned(share, new.angle)) for share in shares]
    places = [map.layout.hex_at(*point) for point in landed]
    assert (map.hexes, places[0].distance(places[1])) == (hexes, 7)
    assert all(
        math.dist(point, map.layout.center(place)) < 1e-3 for point, place in zip(landed, places, strict=True)
    )
    assert min(new.angle, 360 - new.angle) < 4


def test_a_scale_that_no_map_can_hold_is_refused():
    with pytest.raises(Problem, match="each side must be"):
        scaled_picture(pictured(), (5, 5), (5.1, 5), 100)


def test_the_smallest_thing_under_the_pointer_is_found_and_removed():
    rug, chair = Prop(kind="rug", at=(5, 5)), Prop(kind="chair", at=(5, 5))
    map = added(Map(), chair, rug)
    assert [thing_at(map, point, 0.2) for point in ((5, 5), (6, 5), (9, 9))] == [chair, rug, None]
    assert replaced(map, {chair: None}).props == (rug,)


def test_without_secrets_a_secret_door_is_wall():
    map = without_secrets(with_door(furnished().map, (5, 2), secret=True))
    assert {(wall.kind, wall.secret) for wall in map.walls} == {("wall", False)}
    assert (len(map.notes), len(map.labels)) == (0, 1)


def test_a_furnished_map_grows_on_every_side_to_hold_its_picture():
    battle = with_picture(furnished(), Picture(b"picture"), (3000, 2000))
    map = scaled_picture(battle, (15, 10), (16, 10), 2).map
    assert (map.width, map.height) == pytest.approx((60, 40), abs=1)
    assert plane.minus(map.walls[0].start, map.background.at) == pytest.approx((2 - 15, 2 - 10), abs=1e-3)


def test_spells_and_sightings_move_with_the_map():
    mage = figure(
        "A",
        [3, 3],
        spells_on=[{"id": "s1", "name": "Fog", "at": [5, 3], "radius": 2}],
        casting={"spell": "Fog", "at": [6, 3]},
        last_seen={"foe": "B", "hex": [7, 3]},
    )
    field = battle(mage)
    mage = resized(field, field.map.width + 4, field.map.height, anchor=(1, 0)).figure("A")
    assert (mage.hex, mage.spells_on[0].at, mage.casting.at) == ((7, 3), (9, 3), (10, 3))
    assert mage.last_seen.hex == (11, 3)


RESAMPLINGS = [
    lambda field: regridded(field, "flat"),
    lambda field: rescaled(field, 0.7),
    lambda field: rescaled(field, 1.5),
]


@pytest.mark.parametrize("resample", RESAMPLINGS)
def test_other_hexes_put_nobody_over_a_drop_and_lift_nobody_out_of_one(resample):
    ground = {"yards_per_square": 1, "terrain": {"drop": [f"{r}: 9..14" for r in range(2, 16)]}}
    for r in range(4, 14):
        field = resample(battle(figure("A", [8, r]), figure("B", [9, r], fallen=True), map=ground))
        assert [is_drop(field.map, one.hex) for one in field.figures] == [False, True]


@pytest.mark.parametrize("resample", RESAMPLINGS)
@pytest.mark.parametrize("footprint", [2, 3, 7])
def test_a_hold_on_a_big_figure_outlasts_other_hexes(resample, footprint):
    for r in range(6, 12):
        big = figure("B", [8, r], "foes", {"footprint": footprint})
        holder = figure("A", battle(big).figures[0].hexes[-1], character={}, grip={"target": "B"})
        field = resample(battle(holder, big, map={"yards_per_square": 1})).with_true_holds()
        assert field.figure("B").held_by == ("A",)


def test_another_square_stretches_a_lamp_but_not_a_dropped_torch():
    lights = [{"at": [3, 3], "radius": 2}, {"at": [5, 3], "radius": 2, "portable": True}]
    field = rescaled(battle(map={"yards_per_square": 1, "lights": lights}), 2)
    assert [light.radius for light in field.map.lights] == [4, 2]
