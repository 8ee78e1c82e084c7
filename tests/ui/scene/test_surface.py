"""Kept pixels stay at their places on the map, wherever the view goes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QRegion

from hexbattle.battle.board import gm_board
from hexbattle.battle.marks import marks_for
from hexbattle.ui.scene.scene import MapScene
from hexbattle.ui.scene.surface import Surface
from tests.benchmarks.battles import build

corners, sides = st.integers(-12, 12), st.sampled_from([9, 9, 9, 14])
boxes = st.builds(QRect, corners, corners, sides, sides)


def points_of(region):
    return {(x, y) for r in region for x in range(r.x(), r.right() + 1) for y in range(r.y(), r.bottom() + 1)}


def color_at(x, y):
    return 0xFF000000 | (x + 100) << 8 | y + 100


@given(st.lists(st.tuples(boxes, boxes), max_size=6))
def test_what_is_not_stale_is_what_was_painted_there(steps):
    surface, painted = Surface(), set()
    for box, wanted in steps:
        surface.move_to(box)
        painted &= points_of(QRegion(box))
        assert points_of(QRegion(box) - surface.stale) == painted
        whole = surface.part(box)
        assert all(whole.pixel(x - box.x(), y - box.y()) == color_at(x, y) for x, y in painted)
        if block := wanted & box:
            part = surface.part(block)
            for x, y in points_of(QRegion(block)):
                part.setPixel(x - block.x(), y - block.y(), color_at(x, y))
            surface.stale -= QRegion(block)
            painted |= points_of(QRegion(block))


def view_of(scene, x, y):
    ratio = scene.frame.ratio
    image = QImage(round(400 * ratio), round(300 * ratio), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        painter.translate(-x, -y)
        scene.drawBackground(painter, QRectF(x - 2, y - 2, 404, 304))
    return np.frombuffer(image.constBits(), np.uint8).astype(int)


@pytest.mark.parametrize(("scale", "ratio"), [(20, 1), (20, 1.25), (24, 1.5), (120, 2)])
def test_a_long_pan_ends_with_the_picture_of_a_new_scene(qapp, scale, ratio):
    battle = build("usual")
    battle = battle.but(map=battle.map.but(fog=True))
    panned, fresh = MapScene(), MapScene()
    for scene in (panned, fresh):
        scene.set_scale(scale)
        scene.set_ratio(ratio)
        scene.show_board(gm_board(battle), marks_for(battle, battle.current, large=False))
    x = y = 32 * scale - 200
    for across, down in [(53, 17)] * 9 + [(-11, -71)] * 9 + [(-45, 49)] * 9:
        x, y = x + across, y + down
        pixels = view_of(panned, x, y)
    # Qt smooths a line a little differently where the edge of a picture cuts it.
    assert (abs(pixels - view_of(fresh, x, y)) > 24).mean() < 0.0002


@pytest.mark.parametrize("ratio", [1.1, 1.25, 1.5, 1.75])
@pytest.mark.parametrize("scroll", [301, 302, 303])
def test_a_piece_lands_where_the_whole_did_at_any_scaling(qapp, ratio, scroll):
    scene = MapScene()
    scene.set_ratio(ratio)
    scene.show_board(gm_board(build("usual")))
    image = QImage(300, 300, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)

    def draw(x, y, side):
        with QPainter(image) as painter:
            painter.translate(-scroll, -scroll)
            scene.drawBackground(painter, QRectF(scroll + x, scroll + y, side, side))
        return image.copy()

    whole = draw(-2, -2, 304)
    assert all(draw(x, 2 * x, 40) == whole for x in range(0, 70, 7))
