"""Whole processes: starting the window, and `render`. Each is set against a bare Qt program."""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from hexbattle.storage.battles import Saved, save_battle
from tests.benchmarks import harness
from tests.benchmarks.battles import build
from tests.benchmarks.comparing import WITH_PANELS
from tests.benchmarks.harness import Row

ROOT = Path(__file__).resolve().parents[2]

# Both programs stop in the same way: at the first idle moment after a view has painted.
REPORT = """
import os, re
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGraphicsView
def report():
    try:
        peak = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024
    except OSError:
        peak = 0
    print(peak, flush=True)
    os._exit(0)
def stopping(paint):
    def paintEvent(self, event):
        paint(self, event)
        QTimer.singleShot(0, report)
    return paintEvent
"""
BARE = """
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView, QMainWindow
class View(QGraphicsView): pass
app, window, scene = QApplication([]), QMainWindow(), QGraphicsScene()
scene.addText("hexbattle")
window.setCentralWidget(View(scene))
window.resize(1920, 1080)
"""
BARE_WINDOW = (
    REPORT
    + BARE.replace("pass", "paintEvent = stopping(QGraphicsView.paintEvent)")
    + "window.show(); app.exec()"
)
BARE_PICTURE = BARE + "import sys; window.grab().save(sys.argv[1])"
WINDOW = (
    REPORT
    + """
import sys
from hexbattle.cli.main import main
from hexbattle.ui import app
def watched(speak=app.speak_chosen_language):
    # Imported from here, at the point where the program itself would load it.
    speak()
    from hexbattle.ui.scene.camera import CameraView
    CameraView.paintEvent = stopping(CameraView.paintEvent)
app.speak_chosen_language = watched
main(sys.argv[1:])
"""
)
# With no moment's wait, the panels are filled before the program stops.
WITH_FULL_PANELS = WINDOW.replace(
    "    speak()\n", "    speak()\n    from hexbattle.ui import settling; settling.MOMENT_MS = 0\n"
)


def rows(bench):
    with tempfile.TemporaryDirectory() as folder:
        usual, picture = Path(folder, "usual.hexbattle"), Path(folder, "out.png")
        save_battle(usual, Saved(build("usual")))

        def render(path):
            return "-m", "hexbattle", "render", path, "-o", picture

        if bench.name == "usual":
            starts = ("-c", WINDOW, usual), ("-c", WITH_FULL_PANELS, usual), ("-c", BARE_WINDOW)
            ours, full, bare = _by_turns(bench, *starts)
            yield _row("Start to a usable window", ours, bare, 4, "a bare Qt window")
            yield _row("Start to a usable window" + WITH_PANELS, full, bare, None, "a bare Qt window")
            if memory := float(bare[0][1]):
                peaks = [float(output) for _, output in full]
                yield Row("Peak memory", peaks, memory, 3, "a bare Qt window", "MB")
            ours, bare = _by_turns(bench, render(usual), ("-c", BARE_PICTURE, picture))
            yield _row("render, whole process", ours, bare, 5, "a bare Qt window saved as PNG")
        else:
            save_battle(tenfold := Path(folder, "tenfold.hexbattle"), Saved(bench.battle))
            ours, bare = _by_turns(bench, render(tenfold), render(usual))
            yield _row("render, whole process", ours, bare, 3, "render of the usual battle")


def _by_turns(bench, *programs):
    """Alternating, so that a busy spell of the machine falls on all."""
    with tempfile.TemporaryDirectory() as cache:
        # An installed program starts from compiled modules, so a first, untimed run makes them.
        environment = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        runs = [[_run(words, environment) for words in programs] for _ in range(1 + bench.repeats(5))]
    return list(zip(*runs[1:], strict=True))


def _run(words, environment):
    start = harness.clock()
    done = subprocess.run(
        [sys.executable, *words],
        cwd=ROOT,
        env=environment,
        check=True,
        capture_output=True,
        text=True,
        timeout=120,
    )
    return (harness.clock() - start) * 1000, done.stdout


def _row(work, ours, baseline, goal, against):
    return Row(work, [ms for ms, _ in ours], statistics.median(ms for ms, _ in baseline), goal, against)
