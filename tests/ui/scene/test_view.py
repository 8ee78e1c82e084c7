import math
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice
from PySide6.QtWidgets import QApplication

from hexbattle.battle.board import Marks
from hexbattle.hexes import Hex
from hexbattle.ui.scene.camera import GLIDE_MS
from tests.support.battles import BOW, duel, twin
from tests.support.mouse import MIDDLE, RIGHT, Mouse


def test_the_wheel_zooms_at_the_cursor_and_then_draws_sharply(window, qtbot):
    view, at = window.view, QPoint(300, 260)
    before, zoom = view.yards_at(at), view.zoom
    Mouse(view).wheel(at, 3)
    assert view.zoom == pytest.approx(zoom * 1.2**3)
    assert view.map_scene.frame.scale == zoom
    qtbot.waitUntil(lambda: view.map_scene.frame.scale == view.zoom)
    assert math.dist(view.yards_at(at), before) < 2 / zoom
    assert (view.mapToScene(at) / view.zoom).toTuple() == pytest.approx(view.yards_at(at))


def test_a_pinch_zooms(window):
    view, at, zoom = window.view, QPointF(200, 200), window.view.zoom
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(view.viewport(), QNativeGestureEvent(kind, device, 2, at, at, at, 0.25, QPointF()))
    assert view.zoom == pytest.approx(zoom * 1.25)


@pytest.mark.parametrize("button", [MIDDLE, RIGHT])
def test_a_middle_or_right_drag_pans_and_opens_no_menu(window, button):
    before = window.view.position_of_figure("A")
    Mouse(window.view).drag(QPoint(300, 300), QPoint(240, 280), button)
    assert window.view.position_of_figure("A") - before == QPoint(-60, -20)
    assert QApplication.activePopupWidget() is None


def test_switching_grids_changes_no_position_or_number(open_window, qtbot):
    window = open_window(duel(yards=60))
    view, battle = window.view, window.session.battle
    for grid in ("large", "small"):
        qtbot.keyClick(view, Qt.Key.Key_G)
        assert window.session.grid == grid
        assert window.session.battle is battle
        apart = view.position_of_figure("B") - view.position_of_figure("A")
        assert apart.x() / view.zoom == pytest.approx(60, abs=0.2)
    assert all(view.viewport().rect().contains(view.position_of_figure(name)) for name in "AB")


def test_the_view_keeps_the_current_figure_in_sight(open_window, qtbot):
    window = open_window(duel(yards=40))
    view = window.view
    window.session.set_grid("large")
    assert not view.viewport().rect().contains(view.position_of_figure("B"))
    qtbot.keyClick(view, Qt.Key.Key_N)
    qtbot.waitUntil(lambda: view.viewport().rect().contains(view.position_of_figure("B")))


def test_a_glide_does_not_delay_input(open_window):
    window = open_window(duel(yards=20))
    mouse = Mouse(window.view)
    mouse.drag("A", (5, 6))
    mouse.drag((5, 6), (6, 6))
    assert window.session.battle.figure("A").hex == (6, 6)


def test_a_drag_past_the_edge_takes_the_camera_along(open_window, qtbot):
    window = open_window(duel(yards=40))
    window.session.set_grid("large")
    view, mouse, x = window.view, Mouse(window.view), window.view.center.x()
    mouse.press("A")
    mouse.move(QPoint(view.width() + 60, 300))
    qtbot.waitUntil(lambda: view.center.x() > x + 0.5)


@pytest.mark.parametrize(
    ("yards", "hidden", "grid"), [(3, False, "large"), (3, True, "small"), (20, False, "small")]
)
def test_a_battle_opens_on_the_grid_that_suits_what_the_players_see(window, yards, hidden, grid):
    window.session.document.load(duel(yards=yards, b_state={"hidden": hidden}))
    assert window.session.grid == grid


def on_screen(window, qtbot):
    qtbot.wait(20)
    area = QRect(window.view.mapTo(window, QPoint(0, 100)), window.view.size() - QSize(0, 100))
    return window.screen().grabWindow(window.winId()).toImage().copy(area)


def test_a_label_that_moves_leaves_nothing_behind_when_a_paint_comes_between(open_window, qtbot):
    window = open_window(duel(yards=20))
    view, scene = window.view, window.view.map_scene
    scene.show_marks(Marks())
    qtbot.wait(50)
    a, b = scene.board.tokens
    scene.show_board(replace(scene.board, tokens=(a, replace(b, hex=Hex(15, 9)))))
    view.viewport().repaint(QRect(view.position_of_figure("B") - QPoint(40, 40), QSize(80, 80)))
    shown = on_screen(window, qtbot)
    view.viewport().update()
    assert shown == on_screen(window, qtbot)


@pytest.mark.parametrize("change", ["map", "zoom", "grid"])
def test_a_whole_new_picture_is_shown_when_a_paint_comes_between(open_window, qtbot, change):
    window = open_window(duel(yards=20))
    view, scene = window.view, window.view.map_scene
    qtbot.wait(50)
    if change == "map":
        scene.show_board(replace(scene.board, map=scene.board.map.but(width=12, height=12)))
    elif change == "zoom":
        view.look_at(view.center, view.zoom * 1.1)
    else:
        scene.set_large(True)
    view.viewport().repaint(QRect(200, 200, 80, 80))
    shown = on_screen(window, qtbot)
    view.viewport().update()
    assert shown == on_screen(window, qtbot)


def test_closing_the_card_on_a_far_foe_brings_the_attacker_back(open_window, qtbot):
    window = open_window(duel(yards=60))
    view, session = window.view, window.session
    session.set_grid("large")

    def is_in_view(name):
        return view.viewport().rect().contains(view.position_of_figure(name))

    session.aim_at("B")
    qtbot.waitUntil(lambda: is_in_view("B") and not is_in_view("A"))
    session.aim_at(None)
    qtbot.waitUntil(lambda: is_in_view("A"))


@pytest.mark.parametrize("animated", [True, False])
def test_the_view_stays_on_a_far_victim_when_the_shot_is_applied(open_window, qtbot, animated):
    window = open_window(duel(twin(BOW, skill=25), yards=15))
    view, session = window.view, window.session
    session.set_grid("large")
    view.map_scene.animated = False
    qtbot.keyClick(view, Qt.Key.Key_T)
    view.map_scene.animated = animated
    while not session.document.log:
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    qtbot.wait(GLIDE_MS + 50)
    assert view.viewport().rect().contains(view.position_of_figure("B"))
    qtbot.keyClick(view, Qt.Key.Key_Escape)
    qtbot.waitUntil(lambda: view.viewport().rect().contains(view.position_of_figure("A")))


@pytest.mark.parametrize("corner", [(1, 0.5), (0, 0.5), (0.5, 1)])
def test_a_name_at_the_edge_of_the_view_moves_in_when_the_camera_rests(open_window, qtbot, corner):
    window = open_window(duel(yards=8, b_state={"hp": 9}))
    window.session.set_grid("large")
    view, labels = window.view, window.view.map_scene.pieces.labels
    inner = view.viewport().rect().adjusted(20, 20, -20, -20)
    edge = inner.topLeft() + QPoint(round(inner.width() * corner[0]), round(inner.height() * corner[1]))
    view.pan_by(QPointF(edge - view.position_of_figure("B")))

    def is_whole():
        box = dict(zip(labels.names, labels.name_boxes(), strict=True))["B"]
        return view.viewport().rect().contains(view.mapFromScene(box).boundingRect())

    assert not is_whole()
    qtbot.waitUntil(is_whole)
    assert "A" in labels.names  # in view or not


def test_a_turn_that_is_undone_at_once_leaves_the_camera_on_the_figure_that_acts(open_window, qtbot):
    window = open_window(duel(yards=20))
    view = window.view
    view.look_at(QPointF(*view.map_scene.token_center("A")), 90)
    qtbot.keyClick(view, Qt.Key.Key_N)
    assert window.session.battle.turn == "B"
    qtbot.keyClick(view, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    qtbot.wait(GLIDE_MS + 100)
    assert view.viewport().rect().contains(view.position_of_figure("A"))


def test_aiming_keeps_the_shooter_in_view_when_both_fit(open_window, qtbot):
    window = open_window(duel(yards=10))
    view = window.view
    window.session.set_grid("large")
    view.look_at(QPointF(*view.map_scene.token_center("A")), view.viewport().width() / 12)
    assert not view.viewport().rect().contains(view.position_of_figure("B"))
    qtbot.keyClick(view, Qt.Key.Key_T)
    qtbot.wait(GLIDE_MS + 100)
    assert all(view.viewport().rect().contains(view.position_of_figure(name)) for name in "AB")
