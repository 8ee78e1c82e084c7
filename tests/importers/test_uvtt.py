import base64
import json
import math
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexbattle.document.opening import open_battle
from hexbattle.files.pictures import picture_header
from hexbattle.importers.uvtt import read_uvtt
from hexbattle.messages import Problem

PNG_HEADER = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 60, 30)


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def export(origin=(0, 0), **more):
    size, origin = line((6, 3), origin)
    return {"resolution": {"map_size": size, "map_origin": origin, "pixels_per_grid": 10}, **more}


def walls(data):
    return [(wall.start, wall.end, wall.kind) for wall in read_uvtt(data, "Map", 1).map.walls]


def test_only_the_resolution_is_needed_and_a_square_is_five_feet():
    map = read_uvtt({"format": "1.0", "resolution": {"map_size": {"x": 6, "y": 3}}}, "Брод").map
    assert (map.width, map.height, map.walls, map.background) == (10, 5, (), None)


def test_the_origin_is_subtracted():
    data = export((10, 20), line_of_sight=[line((11, 21), (12, 21), (12, 22))])
    assert walls(data) == [((1, 1), (2, 1), "wall"), ((2, 1), (2, 2), "wall")]


def test_walls_are_cut_to_the_picture_and_empty_ones_dropped():
    lines = [line((9, 1), (-2, 1)), line((7, 0), (9, 0)), line((1, 1), (1, 1)), line((6, 3), (8, 5))]
    assert walls(export(line_of_sight=[*lines, line((0, 0), (0, 3))])) == [
        ((6, 1), (0, 1), "wall"),
        ((0, 0), (0, 3), "wall"),
    ]


@pytest.mark.parametrize("repeated", [[], [(1, 1)]])
def test_an_outline_is_closed_once(repeated):
    assert len(walls(export(objects_line_of_sight=[line((1, 1), (2, 1), (2, 2), *repeated)]))) == 3


def test_a_closed_portal_is_a_shut_door_and_an_open_one_a_window():
    portals = [
        {"bounds": line((x, 1), (x, 2)), "closed": closed} for x, closed in ((1, True), (2, False), (9, True))
    ]
    door, window = read_uvtt(export(portals=portals), "Map").map.walls
    assert (door.kind, door.open, window.kind) == ("door", False, "window")


def test_the_picture_covers_the_map():
    background = read_uvtt(export(image=base64.b64encode(PNG_HEADER).decode()), "Map", 2).map.background
    assert (background.picture.data, background.at, background.width) == (PNG_HEADER, (6, 3), 12)


@pytest.mark.parametrize(
    ("data", "scale", "cause"),
    [
        (export(image="bm90IGEgcGljdHVyZQ=="), None, "image is damaged"),
        (export(image="ё"), None, "image is damaged"),
        ({"line_of_sight": []}, None, "resolution"),
        (export(), 500, "3000 x 1500 yards"),
        (export(), 0, "A square must be"),
        (export(), math.nan, "A square must be"),
    ],
)
def test_a_bad_map_is_refused_with_its_cause(data, scale, cause):
    with pytest.raises(Problem, match=cause):
        read_uvtt(data, "Map", scale)


spots = st.lists(
    st.fixed_dictionaries({"x": st.floats(), "y": st.floats(-9, 9) | st.text(max_size=2)}), max_size=4
)


@given(st.lists(spots, max_size=3), spots)
def test_any_geometry_gives_walls_on_the_map_or_a_problem(lines, bounds):
    try:
        found = walls(export(line_of_sight=lines, portals=[{"bounds": bounds}] if len(bounds) > 1 else None))
    except Problem:
        return
    assert all(0 <= x <= 6 and 0 <= y <= 3 for *ends, _ in found for x, y in ends)


def test_the_public_samples_give_their_expected_values(shared):
    folder = shared / "samples" / "uvtt"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        map = open_battle(folder / name, 1).battle.map
        assert [map.width, map.height] == expected["size_squares"]
        assert list(picture_header(map.background.picture.data)[1:]) == expected["image_px"]
        assert all(
            0 <= x <= map.width and 0 <= y <= map.height for w in map.walls for x, y in (w.start, w.end)
        )
        kinds = [wall.kind for wall in map.walls]
        segments = (
            expected["wall_segments"] - expected["zero_length_wall_segments"] + expected["object_segments"]
        )
        if expected["wall_points_outside_image"] > 1:
            assert 0 < kinds.count("wall") < segments and 0 < kinds.count("door") < expected["doors"]
            continue
        assert kinds.count("door") == expected["doors_closed"]
        assert 0 <= kinds.count("wall") - segments <= (expected["object_polylines"] or 0), name
        if map.walls:
            assert list(map.walls[0].start) == expected["first_wall_point_on_image_squares"]


def lamp(x, y, **more):
    return {"position": {"x": x, "y": y}, "range": 3, "color": "ffEcCd8b", **more}


def test_lights_arrive_with_half_their_range_and_their_color():
    map = read_uvtt(export((10, 20), lights=[lamp(12, 21), lamp(2, 1)]), "Map", 2).map
    assert map.lighting and map.light == 0
    assert [(light.at, light.radius, light.color, light.baked) for light in map.lights] == [
        ((4, 2), 3, "#eccd8b", False)
    ]


@pytest.mark.parametrize("is_baked", [True, False])
def test_the_map_knows_what_light_is_painted_into_its_picture(is_baked):
    environment = {"baked_lighting": is_baked, "ambient_light": "ff333366"}
    data = export(lights=[lamp(1, 1)], environment=environment, image=base64.b64encode(PNG_HEADER).decode())
    map = read_uvtt(data, "Map").map
    assert (map.light, map.lights[0].baked, map.background.baked_light) == (
        -6,
        is_baked,
        -6 if is_baked else 0,
    )


@pytest.mark.parametrize(
    "lights", [None, 7, [None, {}, lamp(1, 1, range=0), lamp(1, 1, range=1e-9), lamp(1, "a")]]
)
def test_a_map_opens_whatever_is_wrong_with_its_lights(lights):
    map = read_uvtt(export(lights=lights, environment={"ambient_light": 5}), "Map").map
    assert (map.lights, map.light) == ((), 0)
