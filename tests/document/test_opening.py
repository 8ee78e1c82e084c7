"""Every kind of file, as people save it and as it gets damaged."""

import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexbattle.document.opening import open_any, open_battle
from hexbattle.files import dump, validate
from hexbattle.folders import SAMPLES
from hexbattle.importers.gcs import Sheet
from hexbattle.messages import Problem
from hexbattle.storage.battles import Saved
from tests.support import sheets
from tests.support.battles import BOW, KNIFE, figure, twin
from tests.support.faults import refusal

NAME = "Разбойник Ёж №2"
BATTLE = {
    "format": 1,
    "rules": {"edition": "4e"},
    "map": {"width": 9, "walls": [{"from": [1, 1], "to": [2, 2]}], "terrain": {"rough": [[1, 1], "2: 1..3"]}},
    "figures": [figure(NAME, [2, 2], character=twin(KNIFE, BOW, speed=5.5), hp=3)],
    "log": [{"headline": {"kind": "note", "values": {"text": "x"}}}],
}
MAP = {
    "format": 0.3,
    "resolution": {"map_origin": {"x": 1, "y": 1}, "map_size": {"x": 6, "y": 6}, "pixels_per_grid": 1},
    "line_of_sight": [[{"x": 0, "y": 2}, {"x": 4, "y": 2}]],
    "objects_line_of_sight": [[{"x": 2, "y": 3}, {"x": 3, "y": 3}, {"x": 3, "y": 4}]],
    "portals": [{"bounds": [{"x": 4, "y": 2}, {"x": 5, "y": 2}], "closed": True}],
    "image": sheets.PORTRAIT,
}
SHEET = sheets.swordsman(
    NAME,
    profile={"portrait": sheets.PORTRAIT, "SM": 1},
    traits=[sheets.trait("Spit", sheets.ranged(shots="1(2)"), features=[sheets.bonus("sm", 1)])],
)
KINDS = {"battle": BATTLE, "map": MAP, "sheet": SHEET}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("Карты")


def written(path, data, encoding="utf-8", newline="\n"):
    path.write_text(json.dumps(data, ensure_ascii=False, indent=1), encoding=encoding, newline=newline)
    return path


@pytest.mark.parametrize("suffix", [".json", ".HEXBATTLE", ".Gcs", ".DD2VTT", ".txt", ""])
def test_the_content_tells_the_kind_and_the_name_does_not(folder, suffix):
    battle, ground, sheet = (open_any(written(folder / f"Брод{suffix}", data)) for data in KINDS.values())
    assert (battle.battle.figures[0].name, len(battle.log)) == (NAME, 1)
    assert (ground.battle.name, len(ground.battle.map.walls), ground.path) == ("Брод", 5, None)
    assert sheet.character.name == NAME


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
def test_a_file_saved_on_windows_gives_the_clean_result(folder, kind, encoding):
    clean = open_any(written(folder / "a", KINDS[kind]))
    assert open_any(written(folder / "a", KINDS[kind], encoding, "\r\n")) == clean


def test_a_sample_is_never_saved_in_place():
    assert open_battle(SAMPLES / "duel.json").path is None


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "The file is empty."),
        ('{"format": 1, "figures": [', "The file is cut off: it ends too early, at line 1, column 27."),
        ('{"name": "left-pad", "version": "1.0"}', "This is not a kind of file that hexbattle reads."),
        ("[1, 2]", "This is not a kind of file that hexbattle reads."),
        ('{"format": 7, "scenes": []}', "This file is from a newer hexbattle"),
        ('{"format": 1, "modules": []}', "This is a campaign, not a battle."),
        (json.dumps(SHEET), "This is a character sheet, not a battle."),
        ('<?xml version="1.0"?>\n<character version="4">', "This sheet is from a GCS older than"),
    ],
    ids=lambda text: text[:20],
)
def test_each_wrong_file_gets_its_own_message(folder, content, words):
    (folder / "a.json").write_text(content)
    assert refusal(open_battle, folder / "a.json").startswith(f"a.json: {words}")


def places(value, path=()):
    children = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list | tuple)
        else ()
    )
    for key, child in children:
        yield (*path, key)
        yield from places(child, (*path, key))


GONE = object()
ODD = [GONE, None, True, 0, -1, 0.5, 1e-300, 1e300, 10**30, "", " ", "x", "-", "9" * 400, "1/0", [], [[]], {}]


def altered(data, path, value):
    data = holder = json.loads(json.dumps(data))
    for key in path[:-1]:
        holder = holder[key]
    if value is GONE:
        del holder[path[-1]]
    else:
        holder[path[-1]] = copy.deepcopy(value)
    return data


def assert_value_or_plain_error(path):
    """And a value is one that can be saved and opened again."""
    try:
        opened = open_any(path)
    except Problem as problem:
        assert str(problem).startswith(path.name) and "pydantic" not in str(problem)
        return
    assert isinstance(opened, Saved | Sheet)
    model = opened.battle if isinstance(opened, Saved) else opened.character
    pictures = {}
    assert validate(type(model), json.loads(json.dumps(dump(model, pictures))), pictures) == model


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=120)
@given(st.data())
def test_any_odd_value_anywhere_gives_a_value_or_a_plain_error(folder, kind, data):
    path = data.draw(st.sampled_from(list(places(KINDS[kind]))))
    value = data.draw(st.sampled_from(ODD) | st.text(max_size=8) | st.integers())
    assert_value_or_plain_error(written(folder / "odd", altered(KINDS[kind], path, value)))
