"""The cost of a turn of a forecast, beside a plain loop on the first release; and the gain of two processes.

Run it on an idle machine: python -m tests.benchmarks.forecast [FIGHTS]
"""

import io
import json
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RELEASED = "bcd937f"
SAMPLES = ("tavern", "cliff")
GOALS = {"plain": 0.25, "skilled": 1}
TWO_PROCESSES = 1.7

# Each prints the milliseconds of processor time that a turn takes.
OLD_LOOP = """
import random, sys, time
from pathlib import Path
from hexbattle.battle.fight.attacks import attack, usual_strike
from hexbattle.battle.fight.engagement import foes_by_distance, situation
from hexbattle.battle.fight.turns import end_turn
from hexbattle.battle.moving import advance
from hexbattle.document.opening import open_battle
from hexbattle.messages import Problem
from hexbattle.rules.situation import Orders
from hexbattle.rules.table import RollingTable
first, turns = open_battle(Path(sys.argv[1]), None).battle, 0
for seed in range(21):
    battle, table = first, RollingTable(random.Random(seed))
    if seed == 1:
        start, turns = time.process_time(), 0
    while battle.round <= 30 and (foes := foes_by_distance(battle, me := battle.current)):
        try:
            strike = usual_strike(battle, me, foes[0], situation(battle, me, foes[0]))
            battle = attack(battle, me.id, foes[0].id, Orders(strike), table).change.battle
        except Problem:
            if (plan := advance.plan(battle, advance.Order((me.id,), None, 1))).walks:
                battle = advance.advance(battle, plan, table).battle
        if battle.turn == me.id:
            battle = end_turn(battle, table).battle
        turns += 1
print(1000 * (time.process_time() - start) / turns)
"""
FORECAST = """
import sys, time
from pathlib import Path
from hexbattle.document.opening import open_battle
from hexbattle.forecast.fights import Trial
from hexbattle.forecast.running import in_this_process
battle = open_battle(Path(sys.argv[1]), None).battle
trial = Trial.of(battle.with_figures(*(f.but(tactic=sys.argv[2]) for f in battle.figures)), 1)
fights = in_this_process(trial, int(sys.argv[3]) + 1)
next(fights)
start = time.process_time()
turns = sum(ending.turns for (ending,) in fights)
print(1000 * (time.process_time() - start) / turns)
"""


def python(folder, *words):
    return subprocess.run(
        [sys.executable, *map(str, words)], cwd=folder, check=True, capture_output=True
    ).stdout


def seconds_to_simulate(battle, fights, jobs):
    start = time.perf_counter()
    answer = python(
        ROOT, "-m", "hexbattle", "simulate", battle, "--fights", fights, "--jobs", jobs, "--seed", 1, "--json"
    )
    return time.perf_counter() - start, json.loads(answer)


def main(fights):
    with tempfile.TemporaryDirectory() as old:
        archive = subprocess.run(
            ["git", "archive", RELEASED], cwd=ROOT, check=True, capture_output=True
        ).stdout
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(old, filter="data")
        for name in SAMPLES:
            battle = Path(old, "maps", f"{name}.json")  # Both play the very same file.
            loop = float(python(old, "-c", OLD_LOOP, battle))
            print(f"{name}: the loop on {RELEASED} takes {loop:.2f} ms a turn", flush=True)
            for tactic, goal in GOALS.items():
                turn = float(python(ROOT, "-c", FORECAST, battle, tactic, fights))
                print(
                    f"  {tactic}: {turn:.2f} ms, {turn / loop:.2f} of the loop; the goal is {goal}",
                    flush=True,
                )
    (one, first), (two, second) = (
        seconds_to_simulate(ROOT / "maps" / "tavern.json", fights, n) for n in (1, 2)
    )
    assert first == second
    print(f"One process {one:.1f} s, two {two:.1f} s: {one / two:.2f} times; the goal is {TWO_PROCESSES}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
