"""A dark map with a hundred lights, against the same map with its lighting off. Both windows are shown."""

import random
import statistics
from dataclasses import replace

from hexbattle.battle.map import Light
from hexbattle.battle.moving import movement
from hexbattle.ui.grids.feature import ANIMATED
from hexbattle.ui.projector.control import Projector
from tests.benchmarks.bench_frames import drag_row
from tests.benchmarks.harness import SCREEN, draw

LIGHTS = 100
NOISE = 1.1  # two runs of the very same frames differ by up to this ratio


def rows(bench):
    battle, dice = bench.battle, random.Random(2)
    size = battle.map.width
    lights = tuple(Light(at=(dice.uniform(0, size), dice.uniform(0, size))) for _ in range(LIGHTS))
    battle = battle.with_figures(battle.figure("Hero").but(light=2))
    battle = battle.but(map=battle.map.but(fog=True, light=-7, lights=lights))
    ANIMATED.set(False)
    for grid in ("small", "large"):
        off, on = (
            _measured(bench, battle.but(map=battle.map.but(lighting=lit)), grid) for lit in (False, True)
        )
        for without, row, goal in zip(off, on, (2, NOISE), strict=True):
            yield replace(row, baseline=statistics.median(without.samples), goal=goal, against="lighting off")
    ANIMATED.set(True)


def _measured(bench, battle, grid):
    places = list(battle.figure("Hero").hex.ring(4))
    with bench.window(battle) as window:
        session = window.session
        window.findChild(Projector).open().window.resize(*SCREEN)
        session.set_grid(grid)
        window.view.frame_battle()
        draw()
        drag = drag_row(bench, window, f"Drag frame with {LIGHTS} lights, {grid} hexes", None)

        def move(number):
            session.commit(movement.place(session.battle, {"Hero": places[number % len(places)]}))

        return bench.time(
            f"A move with a torch, {LIGHTS} lights, {grid} hexes", move, None, len(places)
        ), drag
