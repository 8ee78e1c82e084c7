"""Applying an attack, and whether a long evening makes that slower or larger."""

import gc
import random
import statistics
import sys
from dataclasses import replace

from hexbattle.battle.fight.attacks import attack, usual_strike
from hexbattle.battle.fight.engagement import situation
from hexbattle.document.history import UNDO_STEPS
from hexbattle.document.recorder import Recorder
from hexbattle.rules.situation import Orders
from hexbattle.rules.table import RollingTable
from tests.benchmarks.harness import Row, draw, milliseconds, settle

EVENING = 5000
DRAWN = 100  # actions at each end of the evening, which are timed; of the rest, every 25th is drawn


def blows(battle):
    """Attacks of the hero on the foe, each from the same fresh pair, so that neither ever falls."""
    hero, foe = battle.figure("Hero"), battle.figure("Foe")
    orders = Orders(usual_strike(battle, hero, foe, situation(battle, hero, foe)))
    table = RollingTable(random.Random(1), {})
    while True:
        yield attack(battle, hero.id, foe.id, orders, table, force=True).change


def rows(bench):
    with bench.window(bench.battle.but(map=bench.battle.map.but(fog=True))) as window:
        session, recorder = window.session, Recorder.of(window.session.document)
        window.action("projector.show").trigger()
        session.commit(next(blows(session.battle)))  # the party's first look around
        changes, ready = blows(session.battle), []

        def prepare(_):
            ready.append(next(changes))

        work = "Apply an attack: commit, recovery, both windows redrawn"
        yield (row := bench.time(work, lambda _: session.commit(ready.pop()), 80, prepare=prepare))
        yield row.with_panels()
        if bench.name == "usual":
            yield from evening(bench, session, changes)
        assert recorder.failure is None, recorder.failure
        recorder.leave()


def evening(bench, session, changes):
    def timed():
        samples = []
        for _ in range(DRAWN):
            change = next(changes)
            samples.append(milliseconds(lambda: (session.commit(change), draw())))  # noqa: B023
            settle()
        return samples

    def play(actions, logged):
        for number in range(actions):
            change = next(changes)
            session.commit(change if logged else replace(change, events=(), battle=_marked(change, number)))
            if number % 25 == 0:
                draw()
                settle()
        gc.collect()
        return sys.getallocatedblocks() / 1000

    count = bench.repeats(EVENING)
    first = timed()
    play(count - DRAWN, logged=True)
    yield Row(f"The same after {count:,} actions", timed(), statistics.median(first), 1.25, "the first 100")

    # The log is meant to grow, so memory is compared across actions that add nothing to it.
    before = play(UNDO_STEPS + 50, logged=False)
    after = play(UNDO_STEPS, logged=False)
    yield Row(
        f"Memory blocks after {UNDO_STEPS} more, but for the log", [after], before, 1.01, "before them", "k"
    )


def _marked(change, number):
    return change.battle.with_figures(change.battle.figure("Foe").but(fatigue=number % 2))
