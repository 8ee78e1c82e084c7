import json
import zipfile

import pytest

from hexbattle.battle.events import event
from hexbattle.battle.map import Background
from hexbattle.files import limits
from hexbattle.folders import SAMPLES
from hexbattle.model import Picture
from hexbattle.rules.fact import Unknown
from hexbattle.storage import migrations, versions
from hexbattle.storage.battles import Saved, load_battle, save_battle
from hexbattle.storage.versions import list_versions, versions_folder
from tests.support.battles import battle, figure
from tests.support.faults import png_header, refusal

BATTLE = battle(figure("A", [2, 6]), figure("Разбойник Ёж №2", [3, 6], "foes", hp=4))
SAVED = Saved(BATTLE, (event(BATTLE, Unknown("", "note", {"text": "Ёж", "roll": 7}), BATTLE.figures[0]),))
PICTURE = Picture(png_header(9, 9))
PICTURED = BATTLE.but(
    map=BATTLE.map.but(background=Background(picture=PICTURE, at=(1, 1), width=9, height=9))
)


@pytest.mark.parametrize("name", ["Брод.hexbattle", "A.HEXBATTLE", "a.json", "a.JSON", "no extension"])
def test_a_battle_and_its_log_come_back(tmp_path, name):
    path = tmp_path / name
    assert save_battle(path, SAVED) is None
    loaded = load_battle(path)
    assert loaded == SAVED
    assert zipfile.is_zipfile(path) != name.lower().endswith(".json")
    assert loaded.path == (path if name.lower().endswith(".hexbattle") else None)


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.json")), ids=lambda path: path.stem)
def test_saving_and_opening_a_sample_changes_nothing(tmp_path, sample):
    saved = load_battle(sample)
    save_battle(tmp_path / "a.hexbattle", saved)
    assert load_battle(tmp_path / "a.hexbattle") == saved


def test_the_saved_json_is_the_hand_written_shape_without_defaults(tmp_path):
    save_battle(tmp_path / "a.json", Saved(BATTLE))
    save_battle(tmp_path / "a.hexbattle", SAVED)
    plain = (tmp_path / "a.json").read_bytes()
    assert zipfile.ZipFile(tmp_path / "a.hexbattle").read("battle.json") == plain
    data = json.loads(plain)
    assert next(iter(data.items())) == ("format", migrations.FORMAT)
    assert data["figures"][1]["hp"] == 4 and "Разбойник".encode() in plain
    assert not {"rules", "log", "round"} & data.keys() and "posture" not in data["figures"][0]


def test_a_picture_travels_once_in_the_zip_and_is_refused_in_json(tmp_path):
    first = PICTURED.figures[0]
    twice = PICTURED.with_figures(first.but(character=first.character.but(portrait=PICTURE)))
    save_battle(tmp_path / "a.hexbattle", Saved(twice))
    assert zipfile.ZipFile(tmp_path / "a.hexbattle").namelist()[2:] == [f"pictures/{PICTURE.digest}.png"]
    assert load_battle(tmp_path / "a.hexbattle").battle.map.background.picture.data == PICTURE.data
    assert "cannot hold this battle's pictures" in refusal(save_battle, tmp_path / "a.json", Saved(twice))
    assert not (tmp_path / "a.json").exists()


def test_a_file_cannot_name_a_picture_outside_itself(tmp_path):
    (tmp_path / "map.png").write_bytes(PICTURE.data)
    background = {"picture": str(tmp_path / "map.png"), "at": [1, 1], "width": 1, "height": 1}
    (tmp_path / "a.json").write_text(json.dumps({"format": 1, "map": {"background": background}}))
    assert "the picture is missing from the file" in refusal(load_battle, tmp_path / "a.json")


def test_a_battle_that_would_not_open_again_does_not_replace_one_that_does(tmp_path):
    path = tmp_path / "a.hexbattle"
    save_battle(path, SAVED)
    assert "In name: the text is too long" in refusal(save_battle, path, Saved(BATTLE.but(name="x" * 999)))
    assert load_battle(path) == SAVED


def test_a_log_too_long_for_a_file_loses_its_oldest_entries_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "JSON_OBJECTS", 200)
    log = tuple(event(BATTLE, Unknown("", "note", {"roll": n})) for n in range(100))
    warning = save_battle(tmp_path / "a.hexbattle", Saved(BATTLE, log))
    kept = load_battle(tmp_path / "a.hexbattle").log
    assert 55 < len(kept) < 67 and kept == log[-len(kept) :]
    assert f"oldest {100 - len(kept)} entries are left out" in str(warning)


def test_the_format_is_checked_before_anything_else(tmp_path):
    (tmp_path / "a.json").write_text('{"format": 3, "figures": 7, "dragons": []}')
    assert refusal(load_battle, tmp_path / "a.json").startswith("a.json: This file is from a newer hexbattle")


def test_a_migration_sees_the_battle_and_its_log(tmp_path, monkeypatch):
    save_battle(tmp_path / "a.hexbattle", SAVED)
    later = (*migrations.MIGRATIONS, lambda old: old | {"name": f"{len(old['log'])} event"})
    monkeypatch.setattr(migrations, "MIGRATIONS", later)
    monkeypatch.setattr(migrations, "FORMAT", migrations.FORMAT + 1)
    assert load_battle(tmp_path / "a.hexbattle") == Saved(BATTLE.but(name="1 event"), SAVED.log)


def test_each_save_keeps_the_version_before_it_up_to_a_number(tmp_path, monkeypatch):
    monkeypatch.setattr(versions, "KEPT_FOR_A_FILE", 3)
    path = tmp_path / "Брод.hexbattle"
    for name in "1234556":
        save_battle(path, Saved(BATTLE.but(name=name)))
    kept = [load_battle(version.copy) for version in list_versions()]
    assert [(saved.battle.name, saved.path) for saved in kept] == [("5", None), ("4", None), ("3", None)]
    assert {version.origin for version in list_versions()} == {path}


def test_the_version_just_replaced_is_kept_whatever_its_size(tmp_path, monkeypatch):
    monkeypatch.setattr(versions, "KEPT_BYTES", 1)
    for name in "123":
        save_battle(tmp_path / "a.json", Saved(BATTLE.but(name=name)))
    assert [load_battle(version.copy).battle.name for version in list_versions()] == ["2"]


def test_a_version_that_cannot_be_kept_warns_but_does_not_stop_the_save(tmp_path):
    path = tmp_path / "a.hexbattle"
    save_battle(path, Saved(BATTLE))
    versions_folder().write_text("in the way")
    assert "its earlier version could not be kept" in str(save_battle(path, SAVED))
    assert load_battle(path) == SAVED
