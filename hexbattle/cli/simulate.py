"""`hexbattle simulate`: the forecast."""

import argparse
import random
import sys
from collections.abc import Iterable
from contextlib import nullcontext

from hexbattle.cli.output import answer
from hexbattle.cli.reading import read_battle
from hexbattle.cli.words import counting_from
from hexbattle.forecast.fights import USUAL_FIGHTS, USUAL_ROUNDS, Ending, Trial
from hexbattle.forecast.running import Run, in_this_process, usual_jobs
from hexbattle.forecast.tally import Tally
from hexbattle.text import tr
from hexbattle.text.forecast import summary


def configure(parser: argparse.ArgumentParser) -> None:
    add, count = parser.add_argument, counting_from(1)
    add("--fights", type=count, default=USUAL_FIGHTS, metavar="N", help=tr("default: {n}", n=USUAL_FIGHTS))
    purpose = tr("after so many, a fight is a draw; default: {n}", n=USUAL_ROUNDS)
    add("--rounds", type=count, default=USUAL_ROUNDS, metavar="N", help=purpose)
    add("--seed", type=int, metavar="N", help=tr("the same seed gives the same answer"))
    add("--jobs", type=count, metavar="N", help=tr("how many processes; default: one for each processor"))


def run(args: argparse.Namespace) -> None:
    battle = read_battle(args).battle
    trial = Trial.of(battle, random.getrandbits(64) if args.seed is None else args.seed, args.rounds)
    tally, jobs = Tally(battle), min(args.jobs or usual_jobs(), args.fights)
    running = Run(trial, args.fights, jobs) if jobs > 1 else nullcontext(in_this_process(trial, args.fights))
    with running as batches:
        _gather(tally, batches, args.fights)
    figures = [
        {"id": figure.id, "name": figure.name, "side": figure.side, "down": down, "dead": dead, "hp": hp}
        for figure, down, dead, hp in tally.prospects()
    ]
    report = {"fights": tally.fights, "wins": tally.wins, "draws": tally.draws, "rounds": tally.mean_rounds}
    answer(args, report | {"figures": figures}, lambda: summary(tally))


def _gather(tally: Tally, batches: Iterable[list[Ending]], fights: int) -> None:
    """A person at a terminal sees the count; a program that reads the output sees nothing."""
    is_watched, line = bool(sys.stderr and sys.stderr.isatty()), ""
    try:
        for endings in batches:
            tally.add(endings)
            if is_watched:
                line = tr("Fights played: {done} of {all}", done=tally.fights, all=fights)
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
    finally:
        if line:
            print("\r" + " " * len(line), end="\r", file=sys.stderr, flush=True)
