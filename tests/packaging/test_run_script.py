"""`run.py` in a copy of the checkout whose environment is this one, so that nothing is downloaded."""

import json
import os
import runpy
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.campaigns import RESCUE

ROOT = Path(__file__).resolve().parents[2]
pytestmark = pytest.mark.skipif(os.name == "nt", reason="the environment's stand-in is a shell script")
PYTHON = f"""#!/bin/sh
case "$*" in
*"pip install"*) echo "$*" >> "$(dirname "$0")/installs"; echo "pip talks"; exit ${{PIP_EXIT:-0}} ;;
*"pip --version"*) exit 0 ;;
esac
PYTHONPATH="{ROOT}" exec "{sys.executable}" "$@"
"""


@pytest.fixture
def checkout(tmp_path):
    checkout = tmp_path / "Мои игры"
    for name in ("run.py", "pyproject.toml", "packaging/constraints.txt"):
        (checkout / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, checkout / name)
    (checkout / ".venv/bin").mkdir(parents=True)
    (checkout / ".venv/bin/python").write_text(PYTHON)
    (checkout / ".venv/bin/python").chmod(0o755)
    return checkout


def run(checkout, *words, **env):
    command = [sys.executable, checkout / "run.py", *words]
    return subprocess.run(command, cwd=checkout.parent, capture_output=True, text=True, env=os.environ | env)


def installs(checkout):
    return (checkout / ".venv/bin/installs").read_text().splitlines()


def test_it_sets_up_once_and_again_when_the_pins_change(checkout):
    (checkout.parent / "roads.json").write_text(json.dumps({"modules": [RESCUE]}))
    assert json.loads(run(checkout, "awards", "roads.json", "--json").stdout)["Fencer"] == 7
    assert run(checkout, "awards", "absent.json").returncode == 2
    assert len(installs(checkout)) == 1
    with (checkout / "packaging/constraints.txt").open("a") as pins:
        pins.write("six==1.17.0\n")
    assert run(checkout, "--version").returncode == 0
    assert len(installs(checkout)) == 2


def test_with_no_arguments_it_sets_up_and_opens_the_window(checkout, tmp_path, qtbot):
    log = tmp_path / "home/errors.log"  # The window opens it, and it stays empty while all is well.
    env = os.environ | {"HEXBATTLE_HOME": str(log.parent), "QT_QPA_PLATFORM": "offscreen"}
    with subprocess.Popen(
        [sys.executable, "run.py"], cwd=checkout, env=env, start_new_session=True
    ) as program:
        try:
            qtbot.waitUntil(log.exists, timeout=60_000)
            with pytest.raises(subprocess.TimeoutExpired):
                program.wait(2)
        finally:
            os.killpg(program.pid, signal.SIGKILL)
    assert (len(installs(checkout)), log.read_text()) == (1, "")


def test_tests_are_found_from_the_callers_folder(checkout):
    (checkout.parent / "test_one.py").write_text("def test_fails():\n    assert 1 == 2\n")
    ran = run(checkout, "test", "test_one.py", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    assert (ran.returncode, "1 failed" in ran.stdout) == (1, True)
    assert ".[dev]" in installs(checkout)[0]


def test_a_failed_install_says_so_and_is_tried_again(checkout):
    ran = run(checkout, "--version", PIP_EXIT="1")
    assert (ran.returncode, ran.stdout) == (2, "")
    assert "could not be installed" in ran.stderr
    assert not runpy.run_path(str(checkout / "run.py"))["is_ready"]("")
