"""The projector as the GM works it."""

import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QTransform

from hexbattle.battle.fog import Fog
from hexbattle.battle.moving import movement
from hexbattle.hexes import POINTY, Hex
from hexbattle.ui.projector import settings
from hexbattle.ui.projector.control import Projector
from hexbattle.ui.projector.pings import Ping
from hexbattle.ui.session import CalledRoll
from tests.support.battles import battle, duel, figure
from tests.support.looks import clipped, nameless
from tests.support.mouse import SHIFT, Mouse
from tests.support.secrets import BEYOND, HERO, blow, joined, lurker, two_rooms, with_door

Key = Qt.Key
FAR = Hex(50, 60)


def field():
    return battle(figure("A", [20, 20]), figure("B", [22, 20], "foes"), map={"width": 120, "height": 90})


def shows(table, place):
    return table.camera.visible_yards().contains(*POINTY.center(place))


def bare_map(table):
    return table.camera.grab().toImage().convertToFormat(table.picture().format())


def brightness(table, at):
    return table.picture().pixelColor(table.camera.position_of(at) + table.camera.pos()).lightness()


def test_on_a_single_screen_one_key_opens_an_ordinary_window_and_closing_it_switches_off(window, qtbot):
    items = len(window.view.map_scene.items())
    qtbot.keyClick(window.view, Key.Key_F5)
    screen = window.findChild(Projector).show.window
    assert screen.isVisible() and not screen.isFullScreen()
    assert window.action("projector.show").isChecked()
    screen.close()
    assert not window.action("projector.show").isChecked()
    assert len(window.view.map_scene.items()) == items


def test_a_room_is_dark_then_clear_then_dim_and_the_gm_sees_it_faintly(open_table):
    table = open_table(joined(two_rooms(), lurker(BEYOND)))
    table.show.director.place_by_hand(QPointF(10, 6), 25)
    spot, mouse = (14.5, 6.3), Mouse(table.view)
    table.window.action("view.whole_map").trigger()

    def on_the_gms_map():
        return table.view.viewport().grab().toImage().pixelColor(table.view.position_of(spot)).lightness()

    levels = []
    for _ in range(3):
        levels.append((brightness(table, spot), on_the_gms_map()))
        mouse.click(table.view.position_of((12, 6.6)))
    (dark, faint), (clear, plain), (dim, _) = levels
    assert dark < 35 and dark < dim < clear * 0.7
    assert plain * 0.5 < faint < plain * 0.9


def test_blank_is_black_and_the_picture_comes_back(open_table, qtbot):
    table = open_table(duel())
    before = table.picture()
    qtbot.keyClick(table.view, Key.Key_B)
    black = before.copy()
    black.fill(QColor("black"))
    assert table.picture() == black
    qtbot.keyClick(table.view, Key.Key_B)
    assert table.picture() == before


def test_h_hides_the_selection_and_shows_it_again(open_table, qtbot):
    table = open_table(duel())
    table.session.select(["B"])
    qtbot.keyClick(table.view, Key.Key_H)
    assert [token.id for token in table.screen.scene.board.tokens] == ["A"]
    qtbot.keyClick(table.view, Key.Key_H)
    assert len(table.screen.scene.board.tokens) == 2


def test_the_brush_reveals_by_a_stroke_conceals_by_a_rectangle_and_is_undone(open_table, qtbot):
    table = open_table(joined(two_rooms(), lurker(BEYOND)))
    table.window.action("view.whole_map").trigger()
    qtbot.keyClick(table.view, Key.Key_F, SHIFT)
    mouse, at = Mouse(table.view), table.view.position_of
    mouse.drag(at((16.5, 2)), at((16.5, 10)))
    assert table.screen.scene.board.token("lurker")
    conceal = next(
        b for b in table.window.stage.options.findChildren(object) if getattr(b, "text", str)() == "Conceal"
    )
    qtbot.mouseClick(conceal, Qt.MouseButton.LeftButton)
    mouse.drag(at((19, 9)), at((14, 4)), keys=SHIFT)
    assert not table.screen.scene.board.token("lurker")
    assert table.session.battle.sight.concealed.bounds() == (14, 4, 19, 9)
    table.session.document.undo()
    assert table.screen.scene.board.token("lurker")
    table.window.action("map.reset_fog").trigger()
    assert table.session.battle.sight.revealed == Fog().revealed
    table.window.action("map.fog").trigger()
    assert table.screen.scene.board.fog is None and table.screen.scene.board.token("lurker")


def test_the_result_shows_floats_and_goes_with_undo(open_table):
    table = open_table(duel(), animated=True)
    items = len(table.screen.scene.items())
    table.session.commit(blow(table.session.battle, "A", "B"))
    result = table.screen.result
    assert (result.title, result.outcome) == ("A → B", f"−{table.session.battle.figure('B').lost}")
    assert len(table.screen.scene.items()) > items
    table.session.commit(movement.move(table.session.battle, "A", Hex(1, 6), force=True))
    assert table.screen.result == result
    table.session.document.undo()
    table.session.document.undo()
    assert table.screen.result is None


def test_players_see_only_the_number_that_their_own_figure_rolls_against(open_table):
    table = open_table(duel())
    before = table.picture()
    table.session.call_rolls((CalledRoll("B", "attack", 15), CalledRoll("A", "defense", 8)))
    assert [(call.token.name, call.score) for call in table.screen.calls] == [("A", 8)]
    assert table.picture() != before
    table.session.call_rolls(())
    assert table.picture() == before


@pytest.mark.parametrize("grid", ["small", "large"])
def test_following_the_action_keeps_still_for_a_step_and_goes_after_a_far_move(open_table, grid):
    table = open_table(field())
    table.session.set_grid(grid)
    shot = table.camera.visible_yards()
    table.session.commit(movement.place(table.session.battle, {"A": Hex(20, 21)}))
    assert table.camera.visible_yards() == shot
    table.session.commit(movement.place(table.session.battle, {"A": FAR}))
    assert shows(table, FAR)


def test_it_follows_the_gm_but_not_to_a_hidden_figure(open_table, qtbot):
    table = open_table(joined(field(), lurker(FAR, hidden=True)))
    table.window.action("projector.camera.gm").trigger()
    table.view.look_at(QPointF(90, 20), 40)
    qtbot.waitUntil(
        lambda: table.camera.visible_yards().contains(table.view.visible_yards().adjusted(1, 1, -1, -1))
    )
    before = table.picture()
    table.session.select(["lurker"])
    table.view.show_figure("lurker")
    qtbot.wait(250)
    assert table.picture() == before
    table.session.select(["A"])
    table.session.set_grid("large")
    qtbot.waitUntil(lambda: shows(table, Hex(20, 20)))


def test_dragging_the_outline_moves_and_locks_the_camera_and_its_corner_zooms(open_table):
    table = open_table(field())
    table.window.action("view.whole_map").trigger()
    mouse, outline, fight = Mouse(table.view), table.show.outline, table.session.battle
    center, zoom = table.camera.center, table.camera.zoom
    tab = table.view.mapFromScene(outline.tab.sceneBoundingRect().center())
    mouse.drag(tab, tab + QPoint(60, 30))
    assert (table.camera.center - center - QPointF(60, 30) / table.view.zoom).manhattanLength() < 0.01
    assert table.window.action("projector.camera.locked").isChecked()
    corner = table.view.mapFromScene(outline.grip.pos())
    mouse.drag(corner, corner + QPoint(50, 50))
    assert table.camera.zoom < zoom and table.session.battle is fight
    shot = table.camera.visible_yards()
    table.session.commit(movement.place(fight, {"A": FAR}))
    table.session.set_grid("large")
    table.session.set_grid("small")
    assert table.camera.visible_yards() == shot


def test_a_ping_rings_in_both_windows_and_is_never_off_the_players_screen(open_table, qtbot):
    table = open_table(field())
    table.window.action("view.whole_map").trigger()
    table.window.action("projector.camera.locked").trigger()
    Mouse(table.view).move(FAR)
    qtbot.keyClick(table.view, Key.Key_P)
    assert table.view.map_scene.findChild(Ping)
    assert table.camera.visible_yards().contains(table.screen.scene.findChild(Ping).at) and not shows(
        table, FAR
    )
    table.window.action("projector.camera.action").trigger()
    qtbot.keyClick(table.view, Key.Key_P)
    assert shows(table, FAR)


@pytest.mark.parametrize(("quarters", "mirrored"), [(1, False), (2, False), (0, True), (3, True)])
def test_the_whole_picture_turns_and_mirrors_panels_and_all(open_table, quarters, mirrored):
    table = open_table(with_door(two_rooms(), open=True), (600, 600))
    table.session.call_rolls((CalledRoll("Hero", "attack", 12),))
    turn = QTransform().scale(-1 if mirrored else 1, 1).rotate(90 * quarters)
    expected = table.picture().transformed(turn)
    for _ in range(quarters):
        table.window.action("projector.turn").trigger()
    if mirrored:
        table.window.action("projector.mirror").trigger()
    smooth = Qt.TransformationMode.SmoothTransformation
    one, other = (image.scaled(30, 30, mode=smooth) for image in (expected, table.picture()))
    cells = [(x, y) for x in range(30) for y in range(30)]
    assert max(abs(one.pixelColor(*at).lightness() - other.pixelColor(*at).lightness()) for at in cells) < 24


@pytest.mark.parametrize("mode", settings.CAMERAS)
def test_once_the_bar_is_measured_a_large_hex_is_an_inch_in_every_mode(open_table, qtbot, mode):
    table = open_table(field())
    table.session.set_grid("large")
    table.window.action(f"projector.camera.{mode}").trigger()
    table.window.action("projector.calibrate").trigger()
    calibration, card = table.window.dock("projector").content.calibration, table.screen.ruler_card
    assert card.isVisible()
    qtbot.keyClicks(calibration.length, "12.7")
    qtbot.keyClick(calibration.length, Key.Key_Return)
    qtbot.mouseClick(calibration.done, Qt.MouseButton.LeftButton)
    assert not card.isVisible()
    table.session.commit(movement.place(table.session.battle, {"A": FAR}))
    assert table.camera.zoom == pytest.approx(card.bar / 5)
    qtbot.mouseClick(calibration.forget, Qt.MouseButton.LeftButton)
    assert settings.inch_on(table.screen.screen()) is None


def test_the_panel_fits_in_russian_and_names_its_controls(russian, open_table):
    table = open_table(duel())
    table.window.action("projector.calibrate").trigger()
    table.picture()
    panel = table.window.dock("projector").content
    assert clipped(panel) == [] and nameless(panel) == []


def test_it_stays_on_and_blank_when_the_window_is_rebuilt(open_table, open_window):
    table = open_table(joined(two_rooms(), lurker(HERO.neighbor(0))))
    table.window.action("projector.blank").trigger()
    table.window.retire()
    assert not table.screen.isVisible()
    window = open_window(two_rooms())
    window.rebuilt.emit(table.window)
    projector = window.findChild(Projector)
    assert projector.is_blank and projector.show.window.isVisible()


def test_a_camera_left_locked_opens_on_the_action(open_table):
    settings.CAMERA.set("locked")
    window = open_table(field()).window
    window.action("projector.show").trigger()
    screen = window.findChild(Projector).open().window
    assert screen.camera.zoom == screen.action_shot().zoom


def test_without_panels_the_map_has_the_whole_picture(open_table):
    table = open_table(field())
    table.session.commit(blow(table.session.battle, "A", "B"))
    assert table.picture() != bare_map(table)
    table.window.action("projector.panels").trigger()
    assert table.picture() == bare_map(table)


def test_the_outline_leaves_nothing_behind_when_the_gms_camera_moves(open_table, qtbot):
    table = open_table(field())
    window, view = table.window, table.view

    def on_screen():
        qtbot.wait(20)
        area = QRect(view.mapTo(window, QPoint(0, 100)), view.size() - QSize(0, 100))
        return window.screen().grabWindow(window.winId()).toImage().copy(area)

    view.look_at(QPointF(20, 20), 60)
    window.raise_()
    qtbot.wait(50)
    for _ in range(3):
        view.pan_by(QPointF(40, -30))
        view.viewport().repaint(QRect(200, 200, 10, 10))
    shown = on_screen()
    view.viewport().update()
    assert shown == on_screen()
