"""Measures one module on one battle, and prints a line of JSON for each row.

It is run by its path, so that it imports the `tests` and `hexbattle` of whichever commit is on PYTHONPATH.
"""

import json
import math
import sys
from importlib import import_module

from PySide6.QtCore import qInstallMessageHandler

from hexbattle.ui.app import application
from tests.benchmarks import harness
from tests.benchmarks.battles import build

TURNS = 10  # in which a row is measured


def measure(module: str, battle: str, effort: float, cpu: bool, words: list[str]) -> None:
    def is_chosen(work):
        return not words or any(word.casefold() in work.casefold() for word in words)

    class Bench(harness.Bench):
        def time(self, work, action, goal, repeats=60, prepare=None):
            # A row that is not wanted is played once. One with no name is a part of another.
            repeats = repeats if not work or is_chosen(work) else 0

            def in_its_turn(number):
                if work and number % math.ceil(self.repeats(repeats) / TURNS) == 0:
                    _wait_for_turn()
                if prepare:
                    prepare(number)

            return super().time(work, action, goal, repeats, in_its_turn)

    _wait_for_turn()
    if cpu:
        harness.clock = harness.processor_time
    qInstallMessageHandler(_warn)
    application()
    bench, unfound = Bench(battle, build(battle), effort), words
    measures = import_module(f"tests.benchmarks.bench_{module}")
    if run := getattr(measures, "_run", None):  # It times whole processes, and each takes a turn.
        measures._run = lambda *how: (_wait_for_turn(), run(*how))[1]
    for row in measures.rows(bench):
        if is_chosen(row.work):
            names = ("work", "median", "p95", "baseline", "ratio", "goal", "against", "unit")
            print(json.dumps({name: getattr(row, name) for name in names}), flush=True)
            unfound = [word for word in unfound if word.casefold() not in row.work.casefold()]
            # Thousands of actions may follow, so it stops at once, unless a row has its twin to come.
            if words and not unfound and not row.work.endswith((" hexes", "redrawn")):
                return


def _wait_for_turn():
    """Another commit's process may be measuring the same row. An empty line hands the machine over."""
    print(flush=True)
    sys.stdin.readline()


def _warn(_kind, _context, message):
    # The offscreen platform says this whenever a window's least size changes.
    if "propagateSizeHints" not in message:
        print(message, file=sys.stderr)


if __name__ == "__main__":
    measure(**json.loads(sys.argv[1]))
