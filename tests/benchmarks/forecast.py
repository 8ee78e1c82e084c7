"""The cost of a forecast's turn beside a plain loop on the first release, and how soon its answers come.

Run it on an idle machine with Linux or macOS: python -m tests.benchmarks.forecast [FIGHTS]
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.benchmarks.comparing import RELEASE, ROOT, unpack

SAMPLES = ("tavern", "cliff")
GOALS = {"plain": 0.25, "skilled": 1}
TWO_PROCESSES = 1.7
FIRST_NUMBERS = 2  # seconds
SLICE_SECONDS = 2
LOOPS = 100  # the most fights of the old loop, whose cost does not fall as it goes on

# Each gives `play(number)`, which plays that fight and counts its turns.
OLD_LOOP = """
import random
from hexbattle.battle.fight.attacks import attack, usual_strike
from hexbattle.battle.fight.engagement import foes_by_distance, situation
from hexbattle.battle.fight.turns import end_turn
from hexbattle.battle.moving import advance
from hexbattle.messages import Problem
from hexbattle.rules.situation import Orders
from hexbattle.rules.table import RollingTable
def play(number):
    battle, table, turns = first, RollingTable(random.Random(number)), 0
    while battle.round <= 30 and (foes := foes_by_distance(battle, me := battle.current)):
        try:
            strike = usual_strike(battle, me, foes[0], situation(battle, me, foes[0]))
            battle = attack(battle, me.id, foes[0].id, Orders(strike), table).change.battle
        except Problem:
            plan = advance.plan(battle, advance.Order((me.id,), None, 1))
            if any(len(walk.hexes) > 1 for walk in plan.walks):
                battle = advance.advance(battle, plan, table).battle
        if battle.turn == me.id:
            battle = end_turn(battle, table).battle
        turns += 1
    return turns
"""
FORECAST = """
from hexbattle.forecast.fights import Trial
from hexbattle.forecast.running import in_this_process
battle = first.with_figures(*(figure.but(tactic=sys.argv[2]) for figure in first.figures))
fights = in_this_process(Trial.of(battle, 1), 10**9)
def play(number):
    return next(fights)[0].turns
"""
# It plays a fight for each line that it reads. The first, which loads modules, is not counted.
PLAYER = """
import sys, time
from pathlib import Path
from hexbattle.document.opening import open_battle
first = open_battle(Path(sys.argv[1]), None).battle
{}
play(0)
for number, _ in enumerate(sys.stdin, 1):
    start = time.process_time()
    print(play(number), time.process_time() - start, flush=True)
"""
WAITING = """
import sys, time
from pathlib import Path
from hexbattle.document.opening import open_battle
from hexbattle.forecast.fights import USUAL_FIGHTS, Trial
from hexbattle.forecast.running import Run, usual_jobs
battle, start = open_battle(Path(sys.argv[1]), None).battle, time.perf_counter()
with Run(Trial.of(battle, 1), USUAL_FIGHTS, usual_jobs()) as run:
    next(endings for endings in run if endings)
    print(time.perf_counter() - start)
"""


class Player:
    """Another process, and the processor time that its fights have taken."""

    def __init__(self, process):
        self._process, self.turns, self.seconds = process, 0, 0.0

    def play(self):
        print(file=self._process.stdin, flush=True)
        turns, seconds = self._process.stdout.readline().split()
        self.turns += int(turns)
        self.seconds += float(seconds)

    @property
    def ms_a_turn(self):
        return 1000 * self.seconds / self.turns


@contextmanager
def player(folder, code, *arguments):
    words = [sys.executable, "-c", PLAYER.format(code), *map(str, arguments)]
    with subprocess.Popen(
        words, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        yield Player(process)


def python(*words):
    return subprocess.run(
        [sys.executable, *map(str, words)], cwd=ROOT, check=True, stdout=subprocess.PIPE
    ).stdout


def compare_turns(old, name, fights):
    """They play by turns, so that a machine that slows down slows them all alike."""
    file = Path("maps", f"{name}.json")
    with ExitStack() as stack:
        loop = stack.enter_context(player(old, OLD_LOOP, file))
        rows = {
            (tactic, age): stack.enter_context(player(ROOT, FORECAST, folder / file, tactic))
            for age, folder in (("the same file", old), ("today's sample", ROOT))
            for tactic in GOALS
        }
        for share in range(LOOPS):
            if count := fights * (share + 1) // LOOPS - fights * share // LOOPS:
                loop.play()
            for row in rows.values():
                for _ in range(count):
                    row.play()
    print(f"{name}: the loop on {RELEASE} takes {loop.ms_a_turn:.2f} ms a turn")
    for (tactic, age), row in rows.items():
        ratio = row.ms_a_turn / loop.ms_a_turn
        print(f"  {tactic}, {age}: {row.ms_a_turn:.2f} ms, {ratio:.2f} of it; the goal is {GOALS[tactic]}")


class Simulation:
    """The `simulate` command, which runs in slices and stands still between them, and their total time."""

    def __init__(self, name, fights, jobs):
        words = ["simulate", f"maps/{name}.json", "--fights", fights, "--jobs", jobs, "--seed", 1, "--json"]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "hexbattle", *map(str, words)],
            cwd=ROOT,
            stdout=subprocess.PIPE,
            process_group=0,
        )
        os.killpg(self.process.pid, signal.SIGSTOP)
        self._slice, self.seconds, self.answer = SLICE_SECONDS / jobs, 0.0, None

    def run_a_slice(self):
        start = time.perf_counter()
        os.killpg(self.process.pid, signal.SIGCONT)
        try:
            self.answer = json.loads(self.process.communicate(timeout=self._slice)[0])
        except subprocess.TimeoutExpired:
            os.killpg(self.process.pid, signal.SIGSTOP)
        self.seconds += time.perf_counter() - start


def compare_processes(name, fights):
    """By turns too: run one after the other, their ratio differed by a fifth from one time to the next."""
    one, two = both = Simulation(name, fights, 1), Simulation(name, fights, 2)
    while running := [simulation for simulation in both if simulation.answer is None]:
        for simulation in running:
            simulation.run_a_slice()
    assert one.answer == two.answer
    print(
        f"  one process {one.seconds:.1f} s, two {two.seconds:.1f} s:"
        f" {one.seconds / two.seconds:.2f} times; the goal is {TWO_PROCESSES}"
    )


def main(fights):
    with tempfile.TemporaryDirectory() as old:
        unpack(RELEASE, Path(old))
        for name in SAMPLES:
            compare_turns(Path(old), name, fights)
            compare_processes(name, fights)
    print(f"From the start of a forecast to its first numbers; the goal is {FIRST_NUMBERS} s")
    for file in sorted((ROOT / "maps").glob("*.json")):
        print(f"  {file.stem}: {float(python('-c', WAITING, file)):.2f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
