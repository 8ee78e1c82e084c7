"""Only what changed is painted again, and the picture is still the one that a new scene would paint."""

import random

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from hexbattle.battle.board import gm_board
from hexbattle.battle.ground.walls import toggle_door
from hexbattle.battle.marks import marks_for
from hexbattle.battle.moving import movement
from hexbattle.battle.players.view import player_view
from hexbattle.document.document import Document
from hexbattle.ui.scene.scene import MapScene
from tests.benchmarks.battles import build


def for_the_gm(battle, large):
    return gm_board(battle), marks_for(battle, battle.current, large=large)


def for_the_players(battle, large):
    view = player_view(battle)
    return view.board, view.marks(large=large)


def new_scene(scale, ratio):
    scene = MapScene(animated=False)
    scene.set_scale(scale)
    scene.set_ratio(ratio)
    scene.set_large(scale > 40)
    return scene


def ground_of(scene):
    """The pixels round the middle of the map."""
    image, frame = QImage(700, 700, QImage.Format.Format_RGB32), scene.frame
    image.setDevicePixelRatio(frame.ratio)
    side = 700 / frame.ratio
    corner = round((32 * frame.scale - side / 2) / 4) * 4
    with QPainter(image) as painter:
        painter.translate(-corner, -corner)
        scene.drawBackground(painter, QRectF(corner, corner, side, side))
    return np.frombuffer(image.constBits(), np.uint8).astype(int)


@pytest.mark.parametrize("shown", [for_the_gm, for_the_players])
@pytest.mark.parametrize(("scale", "ratio", "light"), [(5, 1, 0), (17, 1.25, 0), (26, 1, -7), (45, 1, 0)])
def test_moves_and_doors_leave_no_trace(qapp, shown, scale, ratio, light):
    start, dice = build("usual"), random.Random(scale)
    start = start.with_figures(start.figure("Guard 5").but(light=2))
    document = Document(start.but(map=start.map.but(fog=True, light=light, lighting=bool(light))))
    doors = [n for n, wall in enumerate(start.map.walls) if wall.kind == "door"]
    doors.sort(key=lambda n: max(abs(yards - 32) for yards in start.map.walls[n].start))
    kept = new_scene(scale, ratio)
    for step, mover in enumerate(("Guard 5", "Guard 5", "Hero", "Foe", "Guard 5")):
        place = start.map.layout.hex_at(dice.uniform(22, 42), dice.uniform(22, 42))
        for edit in (lambda b: movement.place(b, {mover: place}), lambda b: toggle_door(b, doors[step])):  # noqa: B023
            document.commit(edit(document.battle))
            kept.show_board(*shown(document.battle, kept.frame.large))
            pixels = ground_of(kept)
    fresh = new_scene(scale, ratio)
    fresh.show_board(*shown(document.battle, fresh.frame.large))
    # Qt smooths a line a little differently where the edge of a picture cuts it.
    assert (abs(pixels - ground_of(fresh)) > 24).mean() < 0.0002
