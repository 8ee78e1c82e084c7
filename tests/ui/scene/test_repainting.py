"""Only what changed is painted again, and the picture is still the one that a new scene would paint."""

import random
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from hexbattle.battle.board import Board, Marks, gm_board
from hexbattle.battle.ground.walls import toggle_door
from hexbattle.battle.map import Map, Wall
from hexbattle.battle.marks import marks_for
from hexbattle.battle.moving import movement
from hexbattle.battle.players.view import player_view
from hexbattle.document.document import Document
from hexbattle.ui.scene.fog_changes import changed_yards
from hexbattle.ui.scene.layer import Frame
from hexbattle.ui.scene.layers.walls import WallsLayer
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


@pytest.mark.parametrize("shown", [for_the_gm, for_the_players])
@pytest.mark.parametrize("scale", [9, 30, 70])
def test_the_fog_is_exactly_that_of_a_new_scene_after_every_move(qapp, shown, scale):
    start, dice = build("usual"), random.Random(scale)
    document, kept = Document(start.but(map=start.map.but(fog=True))), new_scene(scale, 1)
    for mover in ("Guard 5", "Hero", "Guard 10", "Hero", "Guard 5", "Guard 5"):
        place = start.map.layout.hex_at(dice.uniform(12, 52), dice.uniform(12, 52))
        document.commit(movement.place(document.battle, {mover: place}))
        board = shown(document.battle, False)[0]
        board = replace(board, map=board.map.but(walls=(), props=()))  # whose smooth edges may differ
        fresh = new_scene(scale, 1)
        for scene in (kept, fresh):
            scene.show_board(board, Marks())
        assert abs(ground_of(kept) - ground_of(fresh)).max() <= 8


def test_a_far_scout_repaints_nothing_of_the_clearing_that_stays_in_sight(qapp):
    start = build("usual")
    document = Document(start.but(map=start.map.but(fog=True)))
    boards = []
    for yards in ((20, 32), (44, 30)):
        document.commit(movement.place(document.battle, {"Guard 5": start.map.layout.hex_at(*yards)}))
        boards.append(gm_board(document.battle))
    areas = changed_yards(boards[0].fog, boards[1].fog, QRectF(0, 0, 64, 64), is_dark=False)
    assert areas and not any(area.contains(32, 32) for area in areas)


def test_the_walls_that_are_drawn_follow_any_edits(qapp):
    dice, kept = random.Random(1), WallsLayer()
    kinds = [{}, {}, {"kind": "window"}, {"kind": "door", "secret": True}, {"kind": "door", "open": True}]
    walls = []
    for _ in range(150):
        if walls and dice.random() < 0.3:
            del walls[dice.randrange(len(walls))]
        else:
            x, y = dice.randrange(1, 6), dice.randrange(1, 4)
            wall = Wall(start=(x, y), end=(x + 1, y), **dice.choice(kinds))
            if wall.kind == "window" or all(other.start != wall.start for other in walls):
                walls.append(wall)
        board = Board(map=Map(width=8, height=5, walls=tuple(walls)))
        assert picture_by(kept, board) == picture_by(WallsLayer(), board)


def picture_by(layer, board):
    image = QImage(96, 60, QImage.Format.Format_RGB32)
    image.fill(0)
    with QPainter(image) as painter:
        painter.scale(12, 12)
        layer.paint(painter, Frame(board, QRectF(0, 0, 8, 5), 12))
    return image
