"""Light in the GM's window, and pixel by pixel on both maps."""

import pytest
from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtWidgets import QAbstractButton

from hexbattle.battle.area import Area
from hexbattle.battle.board import gm_board
from hexbattle.battle.map import Background, Light, Prop
from hexbattle.battle.players.view import player_view
from hexbattle.hexes import POINTY, Hex
from hexbattle.model import Picture
from hexbattle.ui.maps.sheet import draw_sheet, sheet_board
from hexbattle.ui.maps.tool import show_whole_map
from hexbattle.ui.scene.still import board_picture
from tests.support import user
from tests.support.battles import duel, twin
from tests.support.figure_panel import Hands
from tests.support.map_tools import Hand
from tests.support.secrets import two_rooms, with_door, with_map
from tests.support.sheets import png

SCALE = 16
NIGHT = {"light": -10, "lighting": True, "fog": True, "ground": "stone"}
ROW = POINTY.center(Hex(2, 6))[1]  # A stands at x = 5


def picture(board):
    size = QSize(round(board.map.width * SCALE), round(board.map.height * SCALE))
    return board_picture(board, size, QPointF(size.width() // 2, size.height() // 2) / SCALE, SCALE)


def players(fight):
    return picture(player_view(fight).board)


def patch(image, x, y=ROW):
    return image.copy(round(x * SCALE) - 5, round(y * SCALE) - 5, 10, 10)


def color(image, x, y=ROW):
    return patch(image, x, y).scaled(1, 1, mode=Qt.TransformationMode.SmoothTransformation).pixelColor(0, 0)


@pytest.mark.parametrize(
    ("light", "yards"),
    [(-1, 70), (-2, 50), (-3, 30), (-4, 20), (-5, 15), (-6, 10), (-7, 7), (-8, 5), (-9, 3), (-10, 1)],
)
def test_the_last_foe_in_range_is_drawn_and_one_beyond_changes_no_pixel(qapp, light, yards):
    def scene(apart, **more):
        return duel(yards=apart, map=NIGHT | {"light": light, "width": yards + 12, "height": 8} | more)

    alone = scene(yards).but(figures=scene(yards).figures[:1])
    empty = players(alone)
    assert patch(players(scene(yards)), 5 + yards) != patch(empty, 5 + yards)
    assert players(scene(yards + 1)) == empty
    snowy = players(with_map(alone, ground="snow"))
    assert patch(snowy, 5 + yards) != patch(empty, 5 + yards)
    assert patch(snowy, 7 + yards) == patch(empty, 7 + yards)


def test_a_torch_makes_a_warm_pool_that_fades_into_the_dark(qapp):
    image = players(duel(a_state={"light": 2}, yards=20, map=NIGHT))
    near, dim, edge, beyond = (color(image, 5 + yards) for yards in (1.5, 3.5, 5.5, 8))
    assert near.red() > 1.3 * near.blue() and beyond.value() < 30
    assert near.value() > dim.value() + 25 > edge.value() + 45


def test_a_pillar_casts_a_shadow(qapp):
    fight = with_map(duel(yards=20, map=NIGHT | {"fog": False}), lights=(Light(at=(12, 12)),))
    image = players(with_map(fight, props=(Prop(kind="pillar", at=(14, 12)),)))
    assert color(image, 17, 12).value() < 0.7 * color(image, 7, 12).value()


def test_dark_vision_shows_the_ground_in_a_cold_light(qapp):
    plain, keen = (players(duel(twin(traits=traits), map=NIGHT)) for traits in ([], ["dark_vision"]))
    seen = color(keen, 25)
    assert seen.blue() > seen.red() and seen.value() > color(plain, 25).value() + 40


@pytest.mark.parametrize("light", range(-10, 0))
def test_the_gm_can_read_the_map_and_tell_what_the_players_see(qapp, light):
    fight = with_map(two_rooms(), **NIGHT | {"light": light})
    image = picture(gm_board(fight))
    day, lifted = (picture(gm_board(with_map(fight, fog=False, light=level))) for level in (0, light))
    assert (
        0.45 * color(day, 16, 3).value() < color(image, 16, 3).value() < 0.85 * color(lifted, 16, 3).value()
    )


@pytest.mark.parametrize("at", [(12.05, 3), (12.5, 6), (16, 10)])
def test_a_light_behind_a_wall_changes_no_pixel_until_the_door_opens(qapp, at):
    fight = with_map(two_rooms(), **NIGHT | {"light": -6})
    fight = fight.but(sight=fight.sight.but(explored=Area.box(0, 0, 21, 14)))
    lit = with_map(fight, lights=(Light(at=at),))
    assert players(lit) == players(fight)
    ajar, lit_ajar = (players(with_door(one, open=True)) for one in (fight, lit))
    assert ajar != lit_ajar and patch(ajar, 15, 11) == patch(lit_ajar, 15, 11)


def test_a_baked_picture_is_neither_lit_nor_darkened_twice(qapp):
    ground = Background(picture=Picture(png()), at=(15, 10), width=30, height=20)
    fight = with_map(duel(map={"lighting": True}), background=ground)
    day = players(fight)
    lamp = Light(at=(20, 12), color="#ff8000", baked=True)
    night = with_map(fight, light=-8, lights=(lamp,))
    assert abs(color(players(night), 20.5, 12).value() - color(day, 20.5, 12).value()) <= 3
    assert color(players(night), 2, 18).value() < 0.6 * color(day, 2, 18).value()
    painted_dark = players(with_map(night, background=ground.but(baked_light=-8)))
    assert abs(color(painted_dark, 2, 18).value() - color(day, 2, 18).value()) <= 3


def test_an_exported_picture_does_not_show_the_torch_of_an_unseen_foe(qapp):
    fight = with_map(two_rooms(duel().figure("B").but(hex=Hex(13, 7))), **NIGHT)
    lit = fight.with_figures(fight.figure("B").but(light=2))
    plain, secret, told = (
        draw_sheet(sheet_board(one, True, secrets), 8)
        for one, secrets in ((fight, False), (lit, False), (lit, True))
    )
    assert plain == secret != told


def press_notice(window, text):
    (face,) = (b for b in window.findChildren(QAbstractButton) if b.isVisible() and b.text() == text)
    user.click(face)


def test_a_light_is_placed_changed_moved_and_erased(window):
    show_whole_map(window.view)
    hand = Hand(window)
    tool = hand.take("light")
    hand.click((12.1, 13.8))
    assert hand.map.lighting and [(one.at[0], one.radius) for one in hand.map.lights] == [(12, 4)]
    press_notice(window, "Make it night")
    press_notice(window, "Turn the fog on")
    assert hand.map.is_dark and hand.map.fog
    hand.push(tool.color.buttons["#7db4ff"])
    hand.click((12.1, 13.8))
    assert [one.color for one in hand.map.lights] == ["#7db4ff"]
    hand.take("arrange")
    hand.drag((12, 13.86), (18, 13.86))
    assert hand.map.lights[0].at[0] == pytest.approx(18, abs=0.1)
    hand.take("erase")
    hand.click((18, 13.86))
    assert hand.map.lights == ()


def test_a_torch_is_handled_from_the_figures_panel(open_window):
    hands = Hands(open_window(duel(map=NIGHT).but(setup=True)))
    hands.session.select(["A"])
    for entry, radius, lying in (
        ("Light a lantern", 4, 0),
        ("Drop the lantern", 0, 1),
        ("Pick up the lantern", 4, 0),
        ("Put out the lantern", 0, 0),
    ):
        hands.click(hands.view.chips.light)
        hands.choose(entry)
        assert (hands["A"].light, len(hands.session.battle.map.lights)) == (radius, lying)
    assert "puts out a lantern" in hands.log[-1]
    hands.window.action("map.lighting").trigger()
    assert not hands.view.chips.light.isVisible()
