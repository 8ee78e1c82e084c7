"""Runs every `bench_*.py` here on the usual and the tenfold battle, and prints a table."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from tests.benchmarks.battles import SIZES
from tests.benchmarks.comparing import ROOT, WITH_PANELS, BenchmarkError, least_gains, modules_of, unpack
from tests.benchmarks.table import GAIN_HEADING, HEADING, Line, Result, gain_line, ratio_line


def main(words: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("only", nargs="*", help=f"of: {', '.join(modules_of(ROOT))}")
    parser.add_argument("--row", action="append", default=[], metavar="TEXT", help="only the rows so named")
    parser.add_argument("--against", metavar="COMMIT", help="run its benchmark too, and print the gains")
    parser.add_argument("--battle", choices=list(SIZES))
    parser.add_argument("--effort", type=float, default=1, help="scales the number of repeats")
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a busy machine")
    parser.add_argument("--check", action="store_true", help="exit 1 if a goal is missed")
    args = parser.parse_args(words)
    if unknown := [name for name in args.only if name not in modules_of(ROOT)]:
        parser.error(f"no such benchmark: {', '.join(unknown)}")
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            lines = run(args, Path(folder))
    except BenchmarkError as error:
        parser.exit(2, f"{parser.prog}: error: {error}\n")
    return int(args.check and any(line.is_missed for line in lines))


def run(args: argparse.Namespace, old_tree: Path) -> list[Line]:
    commit = None if args.against is None else unpack(args.against, old_tree)
    modules = args.only or [name for name in modules_of(ROOT) if not commit or name in modules_of(old_tree)]
    lines = []
    for battle in [args.battle] if args.battle else SIZES:
        yards, figures, walls = SIZES[battle]
        print(f"\nThe {battle} battle: {yards}x{yards} yards, {figures} figures, {walls} walls.\n")
        print(GAIN_HEADING if commit else HEADING, flush=True)
        for module in modules:
            trees = [ROOT, old_tree] if module in modules_of(old_tree) else [ROOT]
            new, *others = by_turns([measured(tree, module, battle, args) for tree in trees])
            old = {row.work: row for rows in others for row in rows}
            for row in new:
                if commit:
                    was = old.get(row.work) or old.get(row.work.removesuffix(WITH_PANELS))
                    lines.append(gain_line(row, was, *least_gains(row.work, commit)))
                else:
                    lines.append(ratio_line(row))
                print(lines[-1].text, flush=True)
    if args.row and not lines:
        raise BenchmarkError(f"no row has {' or '.join(map(repr, args.row))} in its name")
    return lines


def by_turns(runs: list[Iterator[Result | None]]) -> list[list[Result]]:
    """The rows of each. They take turns within a row, so that a slow spell of the machine falls on all."""
    rows, waiting = {run: [] for run in runs}, deque(runs)
    while waiting:
        for row in (run := waiting.popleft()):
            if row is None:
                waiting.append(run)
                break
            rows[run].append(row)
    return list(rows.values())


def measured(tree: Path, module: str, battle: str, args: argparse.Namespace) -> Iterator[Result | None]:
    """The rows of a tree's own module, and None where it pauses. A new process has no other's caches."""
    order = {"module": module, "battle": battle, "effort": args.effort, "cpu": args.cpu, "words": args.row}
    command = [sys.executable, "-P", Path(__file__).with_name("measuring.py"), json.dumps(order)]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        usual = {"QT_QPA_PLATFORM": "offscreen", "OPENBLAS_NUM_THREADS": "1"}
        fixed = {"HEXBATTLE_LANG": "en", "HEXBATTLE_HOME": home, "PYTHONPATH": str(tree)}
        environment = usual | dict(os.environ) | fixed
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, cwd=tree, env=environment, text=True, **pipes) as process:
            for line in process.stdout:
                if line.strip():
                    yield Result(**json.loads(line))
                else:
                    yield None
                    print(file=process.stdin, flush=True)
    if process.returncode:
        raise BenchmarkError(f"bench_{module}.py of {'this tree' if tree == ROOT else args.against} failed")


if __name__ == "__main__":
    sys.exit(main())
