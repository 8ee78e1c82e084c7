"""Sight, and frames with both windows and fog, before and after a long exploration."""

import random

from hexbattle.battle.ground import props
from hexbattle.battle.ground.barriers import shifted_center
from hexbattle.battle.ground.walls import toggle_door
from hexbattle.battle.moving import movement
from hexbattle.battle.sight.sweep import Occluders
from hexbattle.ui.grids.feature import ANIMATED
from hexbattle.ui.projector.control import Projector
from tests.benchmarks.bench_frames import drag_row
from tests.benchmarks.harness import SCREEN, draw

MOVES = 300


def rows(bench):
    battle = bench.battle.but(map=bench.battle.map.but(fog=True))
    ground = battle.map
    occluders = Occluders(props.sight_segments(ground), (-1, -1, ground.width + 1, ground.height + 1))
    eyes = [shifted_center(ground.layout, figure.hex) for figure in battle.figures]
    yield bench.time("One figure's sight", lambda n: occluders.sight(eyes[n % len(eyes)]), 5, repeats=200)

    with bench.window(battle) as window:
        ANIMATED.set(False)
        window.findChild(Projector).open().window.resize(*SCREEN)
        yield from _drags(bench, window, "")
        yield from _exploring(bench, window.session)
        yield from _drags(bench, window, f", after {MOVES} moves")
        ANIMATED.set(True)


def _drags(bench, window, when):
    for grid in ("large", "small"):
        window.session.set_grid(grid)
        window.view.frame_battle()
        draw()
        yield drag_row(bench, window, f"Drag frame with projector and fog, {grid} hexes{when}", 3)


def _exploring(bench, session):
    """One of the party is put down all over the map, and sees something new each time."""
    dice, ground = random.Random(1), session.battle.map
    scout = next(figure.id for figure in session.battle.figures[1:] if figure.side == "party")

    def explore(_):
        place = ground.layout.hex_at(dice.uniform(2, ground.width - 2), dice.uniform(2, ground.height - 2))
        session.commit(movement.place(session.battle, {scout: place}))

    yield (row := bench.time("A move that explores, both windows redrawn", explore, None, repeats=20))
    yield row.with_panels()
    for number in range(MOVES):
        explore(number)
    draw()
    yield bench.time(f"The same after {MOVES} moves", explore, None, repeats=20)
    doors = [number for number, wall in enumerate(ground.walls) if wall.kind == "door"]

    def open_door(number):
        session.commit(toggle_door(session.battle, doors[number % len(doors)]))

    yield (row := bench.time("A door opens, both windows redrawn", open_door, None, repeats=20))
    yield row.with_panels()
