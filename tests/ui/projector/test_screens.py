"""The projector on real screens, under an X server of the test's own."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import two_screens

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("Xvfb", "xrandr"))), reason="needs Xvfb and xrandr"
)


@pytest.fixture
def display(monkeypatch):
    words = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", two_screens.DESKTOP]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            assert number.isdigit(), "Xvfb did not start"
            monkeypatch.setenv("DISPLAY", f":{number}")
            for name in two_screens.MONITORS:
                two_screens.plug(name)
            yield
        finally:
            server.terminate()


def evening(name, scaling):
    run = subprocess.run(
        [sys.executable, "-m", "tests.support.two_screens", name],
        env=os.environ | {"QT_QPA_PLATFORM": "xcb", "QT_SCALE_FACTOR": scaling},
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
        timeout=150,
        check=False,
    )
    assert run.returncode == 0 and "Traceback" not in run.stderr, run.stderr
    return json.loads(run.stdout)


def test_the_picture_returns_with_the_cable_and_an_inch_stays_an_inch_at_any_scaling(display):
    found = evening("first", "1")
    assert (found["opened"]["screen"], found["opened"]["map"]) == ("wall", True)
    assert (found["chosen"]["screen"], found["chosen"]["map"]) == ("table", True)
    showing = {"screen": "table", "visible": True, "map": True, "warned": False, "hex": 64}
    assert found["calibrated"] == found["replugged"] == showing
    assert (found["unplugged"]["visible"], found["unplugged"]["warned"]) == (False, True)
    assert evening("second", "2")["opened"] == showing
