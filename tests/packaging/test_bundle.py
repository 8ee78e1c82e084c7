"""The bundle's recipe and script, as far as they can be checked without minutes of building."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path
from unittest.mock import MagicMock

import pytest

PACKAGING = Path(__file__).resolve().parents[2] / "packaging"


@pytest.mark.parametrize("system", ["win32", "darwin", "linux"])
def test_the_recipe_leaves_out_what_breaks_the_start(system, monkeypatch, tmp_path):
    steps = {name: MagicMock() for name in ("Analysis", "PYZ", "EXE", "COLLECT", "BUNDLE")}
    given = {"SPECPATH": str(PACKAGING), "workpath": str(tmp_path), **steps}
    with monkeypatch.context() as patch:
        patch.setattr("importlib.metadata.version", lambda _: "1.0")
        patch.setattr(sys, "platform", system)
        runpy.run_path(str(PACKAGING / "hexbattle.spec"), given)
    assert {"setuptools", "pkg_resources"} <= set(steps["Analysis"].call_args.kwargs["excludes"])
    assert not steps["EXE"].call_args.kwargs.get("argv_emulation")


def test_the_script_prints_a_cyrillic_path_under_a_western_code_page():
    code = """
import bundle
bundle.draw_icons = bundle.gather_licenses = bundle.freeze = bundle.add_desktop_files = lambda *_: None
bundle.pack = lambda _: "\\u0418\\u0433\\u0440\\u044b.zip"
bundle.main()
"""
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([sys.executable, "-c", code], cwd=PACKAGING, env=env, capture_output=True)
    assert done.stdout.decode().strip() == "Игры.zip", done.stderr


def test_the_workflow_uses_no_action_that_runs_on_a_retired_node():
    first_on_node_24 = {"checkout": 5, "setup-python": 6, "upload-artifact": 6}
    workflow = (PACKAGING.parent / ".github/workflows/bundles.yml").read_text(encoding="utf-8")
    used = re.findall(r"uses: actions/(\S+)@v(\d+)", workflow)
    assert used and [name for name, major in used if int(major) < first_on_node_24[name]] == []
