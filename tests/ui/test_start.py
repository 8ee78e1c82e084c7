"""The start loads nothing that the first frame does not need."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from hexbattle.storage.battles import Saved, save_battle
from tests.benchmarks.battles import build

# A module, or a package with all that is in it. Each is imported inside the function that first needs it.
LOADED_AT_FIRST_USE = (
    *("babel", "multiprocessing", "shapely", "xml"),
    *("hexbattle.campaign", "hexbattle.forecast", "hexbattle.importers.gca", "hexbattle.importers.gcs"),
    *("hexbattle.importers.uvtt", "hexbattle.storage.library", "hexbattle.storage.unfinished"),
    *("hexbattle.battle.players.view", "hexbattle.ui.projector.window", "hexbattle.ui.projector.panel"),
    *("hexbattle.ui.campaign.window", "hexbattle.ui.editor.windows", "hexbattle.ui.forecast.window"),
    *("hexbattle.ui.figure.pages", "hexbattle.ui.library.panel", "hexbattle.ui.manual"),
    *("hexbattle.ui.maps.dialogs", "hexbattle.ui.maps.gallery", "hexbattle.ui.recovery.panel"),
    *("hexbattle.ui.rule_set.editor", "hexbattle.ui.card.attack_form", "hexbattle.ui.card.ranking_view"),
)
LIST_MODULES = """
import os, sys, time
from hexbattle.cli.main import main
from hexbattle.ui.app import Application
def paint_and_report(app):
    for _ in range(5):
        app.processEvents()
        time.sleep(0.05)  # The panels are filled a moment after the map is painted.
    print(*sys.modules, flush=True)
    os._exit(0)
Application.exec = paint_and_report
main(sys.argv[1:])
"""


def test_the_heavy_parts_wait_for_their_first_use(tmp_path):
    battle = build("usual")
    battle = battle.but(map=battle.map.but(props=()))  # Cover behind one takes shapely.
    save_battle(path := tmp_path / "usual.hexbattle", Saved(battle))
    root = Path(__file__).resolve().parents[2]
    ran = subprocess.run(
        [sys.executable, "-c", LIST_MODULES, path], capture_output=True, text=True, cwd=root, timeout=120
    )
    loaded = set(ran.stdout.split())
    assert "hexbattle.ui.card.action_list" in loaded, ran.stderr
    assert loaded.isdisjoint(LOADED_AT_FIRST_USE), loaded.intersection(LOADED_AT_FIRST_USE)


def test_the_list_names_modules_that_exist():
    assert [name for name in LOADED_AT_FIRST_USE if not find_spec(name)] == []
