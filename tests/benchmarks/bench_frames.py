"""Frames of the GM's map, each from the mouse event to the painted window, on both grids."""

import math
import statistics

from PySide6.QtCore import QPoint, QPointF

from hexbattle.hexes import POINTY, Hex
from hexbattle.ui.scene.layer import FOG
from tests.benchmarks.harness import Row, draw
from tests.support.mouse import MIDDLE, Mouse


def rows(bench):
    for grid in ("small", "large"):
        with bench.window() as window:
            window.session.set_grid(grid)
            draw()
            yield from _frames(bench, window, f", {grid} hexes")
        with bench.window(bench.battle.but(map=bench.battle.map.but(fog=True))) as window:
            window.session.set_grid(grid)
            draw()
            yield _repaint_with_fog(bench, window, f", {grid} hexes")
        yield _big_drag(bench, grid)


def _big_drag(bench, grid):
    """Hero as a figure of 19 hexes against Hero as he is. They take turns, so that any load slows both."""
    hero = bench.battle.figure("Hero")
    # Foe steps back, or it would be under Hero.
    ordinary = bench.battle.with_figures(bench.battle.figure("Foe").but(hex=Hex(hero.hex.q + 3, hero.hex.r)))
    giant = ordinary.with_figures(hero.but(character=hero.character.but(footprint=19)))
    with bench.window(ordinary) as first, bench.window(giant) as second:
        for window in (first, second):
            window.session.set_grid(grid)
        draw()
        samples = {first: [], second: []}
        for window in (first, second) * bench.repeats(6):
            samples[window] += drag_row(bench, window, "", None, repeats=60).samples
    work = f"Drag frame of a figure of 19 hexes, {grid} hexes"
    return Row(work, samples[second], statistics.median(samples[first]), 2, against="an ordinary drag")


def drag_row(bench, window, work, goal, repeats=150):
    """The worst case: the pointer is in another hex in every frame."""
    mouse, start = Mouse(window.view), window.session.battle.figure("Hero").hex
    circuit = [mouse.pixel(place) for place in start.ring(5)]
    mouse.press("Hero")
    mouse.move(circuit[-1])
    draw()
    row = bench.time(work, lambda n: mouse.move(circuit[n % len(circuit)]), goal, repeats)
    mouse.move(start)
    mouse.release(start)
    return row


def _frames(bench, window, grid):
    view, mouse = window.view, Mouse(window.view)
    middle, home, zoom = view.viewport().rect().center(), view.center, view.zoom
    yield drag_row(bench, window, "Drag frame" + grid, 1)

    def around(number):
        return middle + QPoint(round(600 * math.sin(number / 25)), round(400 * math.sin(number / 37)))

    mouse.press(middle, MIDDLE)
    yield bench.time("Pan frame" + grid, lambda n: mouse.move(around(n + 1)), 6, repeats=200)
    mouse.release(middle, MIDDLE)
    view.look_at(home)
    draw()
    yield bench.time("Full repaint" + grid, lambda _: view.viewport().update(), 12)
    yield bench.time(
        "Frame of a zoom gesture" + grid, lambda n: mouse.wheel(middle, 0.2 if n % 20 < 10 else -0.2), 12
    )
    view.look_at(home, zoom)

    def zoom_anew(number):
        """Each to a scale that has not been drawn before."""
        view.zoom_by(zoom * (0.9 + 0.047 * number) / view.zoom)

    yield bench.time("Sharp repaint after a zoom" + grid, lambda _: view.settle(), 80, 16, prepare=zoom_anew)


def _repaint_with_fog(bench, window, grid):
    """The tinted hexes and the fog are painted afresh each time, over the kept ground."""
    view, hero = window.view, window.session.battle.figure("Hero")
    view.look_at(QPointF(*POINTY.center(hero.hex)))
    draw()
    assert view.map_scene.marks.moves and view.map_scene.board.fog
    return bench.time(
        "Full repaint with tinted hexes and fog" + grid, lambda _: view.map_scene.refresh(FOG), 35, 20
    )
