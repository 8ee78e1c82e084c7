"""`attack`, `odds`, `moves` and `show` as a script would use them."""

import json
import subprocess
import sys

import pytest

from tests.support.battles import KNIFE, SWORD, figure, twin
from tests.support.catalog import ROOT
from tests.support.commands import hexbattle

DUEL = ("--attacker", "A", "--target", "B")
HIT = ("--roll", "attack=9", "--roll", "defense=15", "--roll", "damage=1")


@pytest.fixture
def file(tmp_path):
    figures = [figure("A", [2, 6], character=twin(SWORD, KNIFE)), figure("B", [3, 6], "foes", twin(speed=6))]
    path = tmp_path / "duel.json"
    path.write_text(json.dumps({"format": 1, "map": {"width": 20, "height": 15}, "figures": figures}))
    return path


@pytest.mark.parametrize("name", ["after.json", "after.hexbattle"])
def test_attacks_chain_through_save(file, tmp_path, name):
    saved = tmp_path / name
    first = hexbattle("attack", file, *DUEL, *HIT, "--save", saved, "--json").json
    second = hexbattle("attack", saved, *DUEL, *HIT, "--save", saved, "--json").json
    assert [(report["defense"], report["hp"]) for report in (first, second)] == [(9, 10), (8, 7)]
    assert hexbattle("attack", saved, "--attacker", "B", "--target", "A", "--json").json["skill"] == 8


def test_a_repeated_key_serves_the_blows_in_order(file):
    rolls = [f"--roll={roll}" for roll in ("attack=9", "attack=9", "defense=15", "defense=15")]
    report = hexbattle(
        "attack", file, *DUEL, "--all-out=double", *rolls, "--roll=damage=1", "--roll=damage=2", "--json"
    ).json
    assert ([blow["injury"] for blow in report["blows"]], report["injury"], report["hp"]) == ([3, 4], 7, 6)


def test_a_seed_repeats(file):
    reports = [hexbattle("attack", file, *DUEL, "--seed", seed).out for seed in (1, 1, 2, 3)]
    assert reports[0] == reports[1]
    assert len(set(reports)) == 3


@pytest.mark.parametrize("choice", [("--mode", "kick"), ("--weapon", "kick"), ("--mode", "Пинок")])
def test_anyone_can_kick(file, choice):
    assert hexbattle("attack", file, *DUEL, *choice, "--modifier", "-1", "--json").json["skill"] == 6


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--roll", "attack=19"), "attack=19"),
        (("--roll", "death=2"), "death=2"),
        (("--roll", "attack=9", "--roll", "defense=15", "--roll", "damage=7"), "damage=7"),
        (("--roll", "luck=3"), "luck"),
        (("--roll", "attack"), "attack=12"),
        (("--target", "Nobody"), "Nobody"),
        (("--target", "A"), "itself"),
        (("--weapon", "Pike"), "Pike"),
        (("--weapon", "Large knife"), "not in hand"),
        (("--mode", "poke"), "poke"),
        (("--at", "tail"), "tail"),
        (("--modifier", "-12"), "under 3"),
    ],
)
def test_a_bad_argument_names_its_cause_and_writes_nothing(file, tmp_path, words, cause):
    ran = hexbattle("attack", file, *DUEL, *words, "--save", tmp_path / "out.json")
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err
    assert not (tmp_path / "out.json").exists()


def test_show_lists_figures_in_turn_order(file):
    report = hexbattle("show", file, "--json").json
    assert (report["width"], report["height"], report["walls"]) == (20, 15, [])
    assert [[f[key] for key in ("name", "hex", "hp", "move", "speed")] for f in report["figures"]] == [
        ["B", [3, 6], 13, 6, 6],
        ["A", [2, 6], 13, 5, 5.5],
    ]


def test_an_unknown_field_is_named(file):
    file.write_text(file.read_text().replace('"side"', '"colour": 1, "side"'))
    ran = hexbattle("show", file)
    assert (ran.code, "colour" in ran.err) == (2, True)


def test_only_the_window_and_render_import_qt(file):
    script = (
        "import sys; from hexbattle.cli.main import main; f = sys.argv[1]; duel = sys.argv[2:];"
        "codes = [main(w) for w in (['attack', f, *duel], ['odds', f, *duel], ['show', f],"
        " ['moves', f, '--figure', 'A'])];"
        "sys.exit(any(codes) or 'PySide6' in sys.modules)"
    )
    ran = subprocess.run(
        [sys.executable, "-c", script, file, *DUEL], cwd=ROOT, capture_output=True, check=False
    )
    assert ran.returncode == 0, ran.stderr


@pytest.mark.parametrize("field", ["shock", "hp", "fatigue"])
def test_true_is_not_read_as_one(file, field):
    file.write_text(file.read_text().replace('"side"', f'"{field}": true, "side"'))
    ran = hexbattle("show", file)
    assert (ran.code, f"{field}: a number is expected" in ran.err) == (2, True)


def test_a_misspelt_command_is_named(file):
    ran = hexbattle("atack", file)
    assert (ran.code, "“atack” is no command" in ran.err) == (2, True)
