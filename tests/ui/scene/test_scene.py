import math
from dataclasses import replace
from itertools import combinations
from types import SimpleNamespace
from typing import get_args

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from hexbattle.battle.board import Board, Loot, Marks, RangeLine, Token
from hexbattle.battle.map import Ground, Map, Terrain
from hexbattle.hexes import Hex, HexSet
from hexbattle.rules.conditions import CONDITIONS
from hexbattle.ui.scene import floating
from hexbattle.ui.scene.badges import BADGES
from hexbattle.ui.scene.items import FLOATING
from hexbattle.ui.scene.scene import MapScene
from hexbattle.ui.scene.sides import side_styles
from hexbattle.ui.scene.still import board_picture
from hexbattle.ui.scene.tokens import Look, sprite

HERE = Hex(3, 5)
TOKEN = Token("a", "Aldo", "party", HERE)
POND = HexSet(HERE.within(2))


def pixels(image):
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4).astype(int)


def picture(scene, rect=None):
    rect = rect or QRect(0, 0, 576, 384)
    image = QImage(rect.size(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        scene.render(painter, QRectF(image.rect()), QRectF(rect))
    return pixels(image)


def scene_of(board, marks=None, scale=40, large=False):
    scene = MapScene(animated=False)
    scene.set_scale(scale)
    scene.set_large(large)
    scene.show_board(board, marks)
    return scene


def test_every_condition_has_a_badge_that_shows():
    assert set(CONDITIONS) <= BADGES.keys()
    style = side_styles(["party"])["party"]
    looks = [Look(replace(TOKEN, badges=badges), style, 80) for badges in [(), *((name,) for name in BADGES)]]
    assert len({pixels(sprite(look, 1).toImage()).tobytes() for look in looks}) == len(looks)


def test_sides_differ_in_shape_as_well_as_color():
    styles = side_styles(["party", "foes", "bystanders", "wolves", "watch", "cult", "orcs"]).values()
    assert (
        len({(style.points, style.dent) for style in styles}) == len({style.color for style in styles}) == 7
    )


@pytest.mark.parametrize("scale", [4, 12, 30, 60, 120])
def test_labels_do_not_pile_up(scale):
    tokens = [Token(str(n), f"Разбойник с топором {n}", "foes", h) for n, h in enumerate(HERE.within(3), 1)]
    board = Board(tokens=tuple(tokens), current="30", numbered=tuple(token.id for token in tokens))
    scene = scene_of(board, Marks(target="29"), scale=scale, large=scale > 50)
    labels = scene.pieces.labels
    assert {key: name.text for key, name in labels.names.items()} == {
        key: f"Разбойник с топором {key}" for key in ("29", "30")
    }
    one, other = labels.name_boxes()
    assert not any(box.intersects(one) or box.intersects(other) for box in labels.token_boxes())
    assert not one.intersects(other)
    assert all(number.text == key and number.pixels >= 11 for key, number in labels.numbers.items())
    assert len(labels.numbers) == len(tokens) or scale < 30


def test_a_range_is_not_written_beside_a_nearer_foe():
    far, near = Token("b", "", "foes", Hex(23, 5)), Token("c", "", "foes", Hex(12, 7))
    line = RangeLine(HERE, far.hex, 20, shows_penalty=False)

    def yards_from(foe, *foes):
        scene = scene_of(Board(Map(width=40), (TOKEN, *foes)), Marks(ranges=(line,)), scale=20)
        middle = scene.pieces._sprites["range", 0].sceneBoundingRect().center() / 20
        return math.dist(middle.toTuple(), scene.board.map.layout.center(foe.hex))

    assert yards_from(near, far) < 2
    assert yards_from(near, far, near) > 2.5
    assert yards_from(far, far, near) < 4


def test_a_carried_light_shows_on_the_token():
    style = side_styles(["party"])["party"]
    looks = [Look(replace(TOKEN, light=light), style, 80) for light in (None, "torch", "lantern")]
    assert len({pixels(sprite(look, 1).toImage()).tobytes() for look in looks}) == len(looks)


@pytest.mark.parametrize("hexes", ["pointy", "flat"])
def test_water_is_painted_where_its_hexes_are(hexes):
    map = Map(hexes=hexes, terrain=Terrain(water=POND))
    image = picture(scene_of(Board(map)), QRect(0, 0, 576, 576))
    for place in filter(map.has, HERE.within(3)):
        x, y = map.layout.center(place)
        blue, green, _, _ = image[round(y * 40), round(x * 40)]
        assert (blue > green) == (place in POND)


def test_every_ground_looks_different():
    boards = [Board(Map(ground=ground)) for ground in get_args(Ground)]
    images = [board_picture(board, QSize(64, 64), QPointF(9, 9), 8) for board in boards]
    assert len({pixels(image).tobytes() for image in images}) == len(boards)


@pytest.mark.parametrize("hexes", ["pointy", "flat"])
def test_a_scene_that_followed_changes_matches_a_fresh_one(hexes):
    first = Board(Map(hexes=hexes, looks={"forest": HexSet(Hex(8, 2).within(1))}), (TOKEN,))
    scene = scene_of(first, Marks(moves=POND, selected=frozenset("a")))
    picture(scene)
    moved = replace(TOKEN, hex=Hex(8, 4), health=0.4, badges=("stunned",))
    last = Board(first.map.but(terrain=Terrain(water=POND)), (moved,), (Loot(HERE, "axe"),))
    marks = Marks(moves=HexSet(Hex(8, 4).within(1)))
    scene.show_board(last, marks)
    # Qt's smoothing rounds a little differently when it starts from another corner.
    assert abs(picture(scene) - picture(scene_of(last, marks))).max() <= 12


def test_pieces_painted_apart_join_up():
    board = Board(Map(terrain=Terrain(water=POND, rough=HexSet(Hex(8, 4).within(2)))))
    apart = scene_of(board)
    for x in (0, 384, 192):
        picture(apart, QRect(x, 192, 192, 192))
    assert abs(picture(apart) - picture(scene_of(board))).max() <= 12


def test_a_glide_ends_where_the_token_is_and_a_result_fades(qtbot):
    scene, end = MapScene(), Hex(6, 5)
    scene.set_scale(40)
    scene.show_board(Board(tokens=(TOKEN,)))
    last = Board(tokens=(replace(TOKEN, hex=end),))
    scene.show_board(last, paths=[("a", (HERE, *HERE.between(end), end))])
    scene.float_text("a", "−4", "harm")
    still = picture(scene_of(last))
    assert (picture(scene) != still).any()
    qtbot.waitUntil(lambda: bool((picture(scene) == still).all()), timeout=6000)


def test_a_name_at_the_edge_stays_on_the_map():
    scene = scene_of(Board(tokens=(Token("a", "Rudolf Vautour", "party", Hex(-2, 4)),)), scale=14)
    assert scene.pieces.labels.names["a"].x >= 0


@pytest.mark.parametrize(("large", "scale"), [(True, 60), (True, 100), (False, 26)])
def test_results_stay_on_their_own_token_and_never_cover_each_other(qtbot, monkeypatch, large, scale):
    monkeypatch.setattr(floating, "LIFE_MS", 120)
    above = replace(TOKEN, id="b", hex=HERE.neighbor(1))
    scene, seen = MapScene(), set()
    scene.set_large(large)
    scene.set_scale(scale)
    scene.show_board(Board(tokens=(TOKEN, above)))
    for text, tone in (("−9", "harm"), ("−4", "harm"), ("unconscious", "warning")):
        scene.float_text("a", text, tone)

    def is_over():
        shown = [item for item in scene.items() if item.zValue() == FLOATING]
        seen.update(shown)
        boxes = [item.sceneBoundingRect().adjusted(1, 1, -1, -1) for item in shown]
        assert all(scene.pieces.token_at(box.center()) == TOKEN for box in boxes)
        assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
        return not shown

    while not is_over():
        qtbot.wait(5)
    assert len(seen) == 3


def test_a_long_queue_of_results_goes_by_quickly_and_a_short_one_does_not(qapp):
    def frames_to_show(count):
        scene, frames = MapScene(), 0
        scene.show_board(Board(tokens=(TOKEN,)))
        scene._floating._clock = SimpleNamespace(start=lambda: None, restart=lambda: 20)
        for _ in range(count):
            scene.float_text("a", "−1", "harm")
        while any(item.zValue() == FLOATING for item in scene.items()):
            scene._floating._rise()
            frames += 1
        return frames

    assert frames_to_show(3) == 3 * frames_to_show(1)
    assert frames_to_show(20) < 6 * frames_to_show(1)


def test_aiming_moves_only_the_names_that_are_in_the_way():
    places = (place for place in Hex(12, 12).within(9) if place.q % 2 == place.r % 2 == 0)
    tokens = tuple(Token(str(n), f"Bandit {n}", "foes", place) for n, place in enumerate(places))
    scene = scene_of(Board(Map(width=40, height=40), tokens, current="0"), scale=22)
    labels = scene.pieces.labels
    plain = dict(zip(labels.names, labels.name_boxes(), strict=True))
    assert len(plain) < len(tokens)
    for token in tokens:
        scene.show_marks(Marks(target=token.id))
        boxes = dict(zip(labels.names, labels.name_boxes(), strict=True))
        assert not any(one.intersects(other) for one, other in combinations(boxes.values(), 2))
        aimed = boxes[token.id]
        moved = {key for key in plain if key != token.id and boxes.get(key) != plain[key]}
        assert all(plain[key].intersects(aimed) for key in moved)
    scene.show_marks(Marks())
    assert dict(zip(labels.names, labels.name_boxes(), strict=True)) == plain


def test_a_glide_that_is_cut_short_leaves_its_token_in_its_hex():
    scene, end, other = MapScene(), Hex(6, 5), replace(TOKEN, id="b", hex=Hex(1, 1))
    scene.set_scale(40)
    scene.show_board(Board(tokens=(TOKEN, other)))
    walked = replace(TOKEN, hex=end)
    scene.show_board(Board(tokens=(walked, other)), paths=[("a", (HERE, *HERE.between(end), end))])
    scene.show_board(last := Board(tokens=(walked, replace(other, hex=Hex(2, 1)))))
    assert (picture(scene) == picture(scene_of(last))).all()
