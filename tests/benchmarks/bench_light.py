"""A dark map with a hundred lights, against the same map with its lighting off. Both windows are shown."""

import random
import statistics
from collections import defaultdict
from dataclasses import replace

from hexbattle.battle.events import Change
from hexbattle.battle.map import Light
from hexbattle.battle.moving import movement
from hexbattle.messages import Msg
from hexbattle.ui.grids.feature import ANIMATED
from hexbattle.ui.projector.control import Projector
from tests.benchmarks.bench_frames import drag_row
from tests.benchmarks.harness import SCREEN, Row, draw

LIGHTS = 100
MOVES = 4  # in each stint
# Lighting is switched to and fro, so that neither way gains from warm caches or a quiet moment.
STINTS = (False, True, True, False, False, True, True, False)
NOISE = 1.1  # two runs of the very same frames differ by up to this ratio


def rows(bench):
    battle, dice = bench.battle, random.Random(2)
    size = battle.map.width
    lights = tuple(Light(at=(dice.uniform(0, size), dice.uniform(0, size))) for _ in range(LIGHTS))
    battle = battle.with_figures(battle.figure("Hero").but(light=2))
    battle = battle.but(map=battle.map.but(fog=True, light=-7, lights=lights))
    ANIMATED.set(False)
    for grid in ("small", "large"):
        with bench.window(battle) as window:
            window.findChild(Projector).open().window.resize(*SCREEN)
            window.session.set_grid(grid)
            moves, drags = _measured(bench, window, dice)
        for work, samples, goal in (("A move with a torch", moves, 2), ("Drag frame", drags, NOISE)):
            title = f"{work}, {LIGHTS} lights, {grid} hexes"
            yield Row(title, samples[True], statistics.median(samples[False]), goal, "lighting off")
    ANIMATED.set(True)


def _measured(bench, window, dice):
    session, moves, drags = window.session, defaultdict(list), defaultdict(list)
    start = session.battle
    home = start.figure("Hero").hex
    goals = [place for place in home.within(7) if place.distance(home) > 3]

    def walk(_):
        here, goal = session.battle.figure("Hero").hex, dice.choice(goals)
        change = movement.place(session.battle, {"Hero": goal})
        session.commit(replace(change, paths=(("Hero", (here, *here.between(goal, 1), goal)),)))

    for is_lit in STINTS:
        session.commit(Change(Msg("Change the light"), start.but(map=start.map.but(lighting=is_lit))))
        window.view.frame_battle()
        draw()
        drags[is_lit] += drag_row(bench, window, "", None).samples
        moves[is_lit] += bench.time("", walk, None, MOVES).samples
    return moves, drags
