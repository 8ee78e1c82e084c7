"""Runs every `bench_*.py` here on the usual and the tenfold battle, and prints a table."""

import argparse
import os
import pkgutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path


def main() -> int:
    modules = [
        m.name for m in pkgutil.iter_modules([str(Path(__file__).parent)]) if m.name.startswith("bench_")
    ]
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("only", nargs="*", help=f"of: {', '.join(name[6:] for name in modules)}")
    parser.add_argument("--battle", choices=("usual", "tenfold"))
    parser.add_argument("--effort", type=float, default=1, help="scales the number of repeats")
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a busy machine")
    parser.add_argument("--check", action="store_true", help="exit 1 if a goal is missed")
    args = parser.parse_args()
    if unknown := [name for name in args.only if f"bench_{name}" not in modules]:
        parser.error(f"no such benchmark: {', '.join(unknown)}")

    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ["HEXBATTLE_LANG"] = "en"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["HEXBATTLE_HOME"] = home
        from tests.benchmarks import harness

        if args.cpu:
            harness.clock = harness.processor_time
        chosen = [name for name in modules if not args.only or name[6:] in args.only]
        missed = run(chosen, [args.battle] if args.battle else ["usual", "tenfold"], args.effort)
    return int(args.check and missed > 0)


def run(modules: list[str], battles: list[str], effort: float) -> int:
    from hexbattle.ui.app import application
    from tests.benchmarks.battles import SIZES, build
    from tests.benchmarks.harness import Bench

    platform, missed = application().platformName(), 0
    for name in battles:
        bench, (yards, figures, walls) = Bench(name, build(name), effort), SIZES[name]
        print(f"\nThe {name} battle: {yards}x{yards} yards, {figures} figures, {walls} walls.", end=" ")
        print(f"A blit takes {bench.blit():.2f} ms on {platform}.\n")
        print(f"{'Work':58}{'median':>12}{'p95':>12}{'ratio':>8}{'goal':>6}  baseline")
        for module in modules:
            for row in import_module(f"{__package__}.{module}").rows(bench):
                is_over = row.goal is not None and row.ratio > row.goal
                missed += is_over
                goal = "" if row.goal is None else f"{row.goal:g}"
                figures = (
                    f"{row.median:9.2f} {row.unit:2}{row.p95:9.2f} {row.unit:2}{row.ratio:8.2f}{goal:>6}"
                )
                print(f"{row.work:58}{figures}  {row.against}{'  OVER' * is_over}", flush=True)
    return missed


if __name__ == "__main__":
    sys.exit(main())
