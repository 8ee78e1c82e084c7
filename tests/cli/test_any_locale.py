import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from hexbattle.storage.battles import load_battle
from tests.support import sheets
from tests.support.battles import figure

NAME = "Разбойник Ёж №2"
# Without the last two, Python would quietly switch the C locale to UTF-8.
ASCII_ONLY = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def hexbattle(*words, locale=ASCII_ONLY):
    command = [sys.executable, "-m", "hexbattle", *map(str, words)]
    root = Path(__file__).resolve().parents[2]
    return subprocess.run(command, env=os.environ | locale, cwd=root, capture_output=True, encoding="utf-8")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "Карты" / "Брод"


@pytest.mark.parametrize("locale", [{"LC_ALL": "C"}, ASCII_ONLY])
def test_cyrillic_names_and_paths_survive_an_attack(folder, locale):
    path = sheets.write(
        folder / "Бой.JSON", {"figures": [figure(NAME, [2, 2]), figure("Альдо", [3, 2], "foes")]}
    )
    saved = folder / "После.hexbattle"
    done = hexbattle("attack", path, "--attacker", NAME, "--target", "Альдо", "--save", saved, locale=locale)
    assert done.returncode == 0, done.stderr
    assert NAME in done.stdout
    assert load_battle(saved).battle.figures[0].name == NAME


def test_a_sheet_is_named_after_its_cyrillic_file(folder):
    path = sheets.write(folder / f"{NAME}.gcs", sheets.swordsman(""))
    assert json.loads(hexbattle("show", path, "--json").stdout)["name"] == NAME


def test_an_error_names_the_cyrillic_path(folder):
    done = hexbattle("show", folder / "Нет.json")
    assert (done.returncode, done.stderr) == (2, f"hexbattle: There is no file {folder / 'Нет.json'}.\n")
