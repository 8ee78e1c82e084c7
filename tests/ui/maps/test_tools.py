import math

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from hexbattle.battle.ground.walls import wall_at
from hexbattle.hexes import POINTY
from hexbattle.ui.maps.typing_box import TypingBox
from tests.support.mouse import ALT, PLAIN, SHIFT

Key = Qt.Key


def ends(map):
    return [(wall.start, wall.end) for wall in map.walls]


def room(hand):
    hand.take("room")
    hand.drag((10, 8), (20, 16))


def test_every_tool_comes_by_its_own_key(window, hand):
    tools = "brush fill room wall door window prop label note draw arrange erase picture"
    for letter, tool in zip("BGRWDOPLNSMEI", tools.split(), strict=True):
        hand.key(Key(ord(letter)), SHIFT)
        assert window.view.tool.id == tool
    hand.key(Key.Key_M)
    assert window.view.tool.id == "ruler"


@pytest.mark.parametrize("tool", ["brush", "room", "wall", "door", "prop", "draw"])
def test_a_gesture_is_one_undo_step_and_escape_drops_it(window, hand, tool):
    before = window.session.battle
    hand.take(tool)
    hand.press((10, 10))
    hand.move((18, 15))
    window.view.grab()
    hand.key(Key.Key_Escape)
    hand.release((18, 15))
    assert window.session.battle is before
    hand.drag((10, 10), (18, 15))
    assert window.session.battle != before
    hand.undo()
    assert window.session.battle is before


def test_walls_go_corner_after_corner_until_a_double_click(hand):
    hand.take("wall")
    hand.click((10.1, 10.1))
    hand.click((15.1, 10))
    hand.double_click((15, 14.4))
    hand.click((25, 5))
    assert ends(hand.map) == [((10, 10), (15, 10)), ((15, 10), (15, 14.5))]


def test_a_wall_snaps_to_hexes_to_another_wall_or_with_alt_to_nothing(hand):
    tool = hand.take("wall")
    hand.drag((10.2, 10.2), (20.2, 13.2), keys=ALT)
    assert hand.map.walls[0].start == pytest.approx((10.2, 10.2), abs=0.05)
    hand.push(tool.snaps.button("hexes"))
    hand.drag((12.05, 17.3), (15.2, 11.85))
    assert hand.map.walls[1].start == pytest.approx(POINTY.center(POINTY.hex_at(12, 17.3)), abs=1e-3)
    assert wall_at(hand.map.but(walls=hand.map.walls[:1]), hand.map.walls[1].end, 0.001) == 0


def test_a_right_click_changes_a_window_into_a_secret_door(hand):
    room(hand)
    hand.take("window")
    hand.click((15, 8))
    hand.pick((15, 8), "Make it a secret door")
    assert [(wall.kind, wall.secret) for wall in hand.map.walls if wall.kind != "wall"] == [("door", True)]


def test_a_door_clicked_into_nothing_says_how(window, hand):
    hand.take("door")
    hand.click((15, 15))
    assert not hand.map.walls
    assert "Click a wall" in window.notices.texts()[-1]


def test_a_corner_takes_its_walls_and_floor_along(hand):
    room(hand)
    hand.take("arrange")
    hand.drag((20, 16), (23, 18))
    assert sum((23, 18) in pair for pair in ends(hand.map)) == 2
    assert (23, 18) in hand.map.floors[0].outline


def test_a_box_moves_a_furnished_room(hand):
    room(hand)
    hand.take("prop")
    hand.click((15, 12))
    tree = hand.map.props[0].at
    hand.take("arrange")
    hand.drag((8, 7), (22, 18))
    hand.drag((11.5, 15), (14.5, 16))
    assert hand.map.walls[0].start == hand.map.floors[0].outline[0] == (13, 9)
    assert hand.map.props[0].at == pytest.approx((tree[0] + 3, tree[1] + 1))


def test_a_door_slides_along_its_wall_and_leaves_no_gap(hand):
    room(hand)
    hand.take("door")
    hand.click((13, 8))
    hand.take("arrange")
    hand.drag((13, 8), (17, 8))
    assert [hand.map.walls[wall_at(hand.map, (x, 8), 0.1)].kind for x in (13, 17)] == ["wall", "door"]
    assert sum(math.dist(*pair) for pair in ends(hand.map)) == pytest.approx(36)


def test_keys_turn_hide_and_remove_a_prop_and_leave_the_figures_alone(window, hand):
    figures = window.session.battle.figures
    hand.take("prop")
    hand.click((15, 12))
    angle = hand.map.props[0].angle
    hand.take("arrange")
    hand.click((15, 12))
    hand.key(Key.Key_E)
    QApplication.sendEvent(window.view, QKeyEvent(QEvent.Type.KeyPress, ord("Р"), PLAIN, "р"))
    assert (hand.map.props[0].angle, hand.map.props[0].hidden) == ((angle + 15) % 360, True)
    hand.key(Key.Key_Delete)
    hand.key(Key.Key_Delete)
    assert (hand.map.props, window.session.battle.figures) == ((), figures)


def test_the_eraser_sweeps_walls_and_takes_a_floor_only_on_a_click(hand):
    room(hand)
    hand.take("erase")
    hand.drag((8, 12), (22, 12))
    assert (len(hand.map.walls), len(hand.map.floors)) == (2, 1)
    hand.click((15, 12))
    assert not hand.map.floors


def test_a_label_is_written_changed_and_removed(hand):
    hand.take("label")
    for text, expected in (("<b>Брод</b> & co", ["<b>Брод</b> & co"]), ("Ford", ["Ford"]), ("", [])):
        hand.click((15, 12))
        hand.type(text)
        assert [label.text for label in hand.map.labels] == expected


def test_too_long_a_label_is_not_lost(window, hand):
    hand.take("label")
    hand.click((15, 12))
    hand.type("x" * 201)
    box = window.findChild(TypingBox)
    assert (box.isVisible(), "limit is 200" in box.prompt.text(), hand.map.labels) == (True, True, ())
    hand.key(Key.Key_Escape)
    assert not box.isVisible()


def test_a_note_shows_as_plain_text_on_hover_during_play(window, hand):
    hand.pick((15, 12), "Pin a note here")
    hand.type("A <trap>")
    port, place = window.view.viewport(), hand.pixel((15, 12))
    QApplication.sendEvent(port, QHelpEvent(QEvent.Type.ToolTip, place, port.mapToGlobal(place)))
    assert "A &lt;trap&gt;" in QToolTip.text()
    for widget in QApplication.topLevelWidgets():
        if widget.inherits("QTipLabel"):
            widget.hide()


def test_the_ruler_gives_yards_range_and_what_is_in_the_way(hand):
    hand.take("prop")
    hand.click((15, 10.4))
    ruler = hand.take("ruler")
    hand.drag((5, 17.3), (25, 17.3))
    assert ruler.text == "20 yd · range −6"
    hand.click((12, 10.4))
    hand.click((19, 10.4))
    assert ruler.text == "7 yd · range −3 · no line of fire"


def test_the_light_is_set_by_keys_and_darkens_the_map(window, hand):
    def brightness():
        return window.view.viewport().grab().toImage().pixelColor(hand.pixel((20, 15))).lightness()

    day = brightness()
    window.action("map.light9").trigger()
    for _ in range(3):
        hand.key(Key.Key_J, SHIFT)
    assert hand.map.light == -10
    assert brightness() < day / 2


def test_the_brush_paints_a_drop_and_sets_its_depth(window, hand):
    hand.take("brush")
    brush, place = window.view.tool, POINTY.hex_at(10, 10)
    assert not brush.depth.isEnabled()
    hand.push(brush.goings.button("drop"))
    hand.drag((10, 10), (14, 10))
    assert place in hand.map.terrain.drop and place in hand.map.looks["chasm"]
    brush.depth.setFocus()
    brush.depth.selectAll()
    QTest.keyClicks(brush.depth, "25")
    hand.key(Key.Key_Return)
    assert hand.map.drop_yards == 25
    hand.undo()
    assert brush.depth.value() == hand.map.drop_yards == 10
