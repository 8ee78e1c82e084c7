import time

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu

from hexbattle.battle.moving import advance
from hexbattle.ui.play.group_bar import GroupBar
from hexbattle.ui.progress import ProgressCard
from tests.support.battles import battle, duel, figure
from tests.support.mouse import ALT, RIGHT, SHIFT, Mouse

Key = Qt.Key


class Table:
    def __init__(self, window, qtbot):
        self.window, self.view, self.session = window, window.view, window.session
        self.scene, self.mouse, self._qtbot = window.view.map_scene, Mouse(window.view), qtbot

    def figure(self, name="A"):
        return self.session.battle.figure(name)

    def key(self, key):
        self._qtbot.keyClick(self.view, key)

    def answer(self, text):
        buttons = (b for card in self.window.notices.cards for b in card.findChildren(QAbstractButton))
        self._qtbot.mouseClick(next(b for b in buttons if b.text() == text), Qt.MouseButton.LeftButton)


@pytest.fixture
def play(open_window, qtbot):
    return lambda state=None: Table(open_window(state or duel(yards=20)), qtbot)


def squad(**more):
    return battle(figure("A", [2, 6]), figure("C", [1, 8]), figure("B", [24, 6], "foes"), **more)


def test_a_drag_previews_changes_nothing_and_stops_at_move(play):
    table, previews = play(), []
    table.session.drag_changed.connect(previews.append)
    table.mouse.press("A")
    table.mouse.move((12, 6))
    assert (previews[-1].walks[0].hexes[-1], previews[-1].cost, previews[-1].limit) == ((7, 6), 5, 5)
    assert table.figure().hex == (2, 6)
    table.mouse.release((12, 6))
    assert table.figure().hex == (7, 6)
    assert previews[-1] is None


def test_one_who_has_acted_is_not_told_to_attack(play):
    table = play()
    table.window.action("maneuver.concentrate").trigger()
    assert table.window.status_line.hint.text() == "A · Move left: 5 of 5 · N ends the turn"


def test_a_drag_in_two_parts_stops_there_too_and_is_undone_part_by_part(play):
    table = play()
    table.mouse.drag("A", (5, 6))
    assert "Move left: 2 of 5" in table.window.status_line.hint.text()
    assert len(table.scene.marks.moves) == 18
    table.mouse.drag("A", (12, 6))
    assert table.figure().hex == (7, 6)
    table.session.document.undo()
    assert (table.figure().hex, table.figure().moved) == ((5, 6), 3)


def test_alt_places_anywhere_even_when_pressed_in_mid_drag(play, qtbot):
    table, previews = play(), []
    table.session.drag_changed.connect(previews.append)
    table.mouse.press("A")
    table.mouse.move((15, 6))
    qtbot.keyPress(table.view, Key.Key_Alt)
    assert previews[-1].walks[0].hexes[-1] == (15, 6)
    table.mouse.release((15, 6), keys=ALT)
    qtbot.keyRelease(table.view, Key.Key_Alt)
    assert (table.figure().hex, table.figure().moved) == ((15, 6), 0)


def test_set_up_mode_places_anyone_anywhere(play):
    table = play()
    table.key(Key.Key_U)
    table.mouse.drag("B", (4, 9))
    assert table.figure("B").hex == (4, 9)
    table.key(Key.Key_U)
    assert table.session.battle.current.id == "A"


@pytest.mark.parametrize("how", ["escape", "right button", "battle changes"])
def test_a_drag_can_be_cancelled(play, how):
    table = play()
    table.mouse.press("A")
    table.mouse.move((5, 6))
    if how == "escape":
        table.key(Key.Key_Escape)
    elif how == "right button":
        table.mouse.click((5, 6), RIGHT)
    else:
        table.session.document.load(battle(figure("Other", [3, 3])))
    table.mouse.move((6, 6))
    table.mouse.release((6, 6))
    assert table.session.document.undo_label is None


def test_a_drag_out_of_turn_asks_first(play):
    table = play()
    table.mouse.drag("B", (19, 6))
    assert table.figure("B").hex == (22, 6)
    table.answer("Do it anyway")
    assert table.figure("B").hex == (19, 6)


def test_a_click_on_a_foe_aims_and_a_double_click_selects(play):
    table = play()
    table.mouse.click("B")
    assert table.session.engagement == ("A", "B")
    table.mouse.double_click("B")
    assert (table.session.engagement, table.session.selection) == (None, ("B",))
    table.key(Key.Key_Escape)
    assert table.session.selection == ("A",)


def test_a_click_with_a_shaky_hand_is_still_a_click(play):
    table = play(duel())
    table.session.set_grid("large")
    start = table.mouse.pixel("B")
    table.mouse.drag(start, start + QPoint(9, 6))
    assert table.session.engagement == ("A", "B")


def test_a_double_click_on_a_tinted_hex_walks_there(play):
    table = play()
    table.mouse.double_click((4, 7))
    assert table.figure().hex == (4, 7)


@pytest.mark.parametrize("grid", ["small", "large"])
def test_each_token_in_a_shared_hex_can_be_clicked(play, grid):
    names = ["A", "C", "D", "E"]
    table = play(battle(*(figure(name, [5, 5]) for name in names)))
    table.session.set_grid(grid)
    for name in reversed(names):
        table.mouse.click(name)
        assert table.session.selection == (name,)


def test_a_click_opens_and_shuts_a_door(play):
    table = play(duel(yards=20, map={"walls": [{"from": [12, 3], "to": [12, 5], "kind": "door"}]}))
    for is_open in (True, False):
        table.mouse.click(table.view.position_of((12, 4)))
        assert table.session.battle.map.walls[0].open is is_open


def test_a_box_selects_and_shift_adds_and_removes(play):
    table = play(squad())
    table.mouse.drag((0, 4), (3, 10))
    assert set(table.session.selection) == {"A", "C"}
    table.mouse.click("B", keys=SHIFT)
    table.mouse.click("A", keys=SHIFT)
    assert set(table.session.selection) == {"B", "C"}


def test_a_dragged_group_keeps_its_formation_within_its_move(play):
    table = play(squad())
    table.key(Key.Key_S)
    table.mouse.drag("A", (14, 6))
    assert (table.figure().hex, table.figure("C").hex) == ((7, 6), (6, 8))
    assert table.session.battle.turn == "B"


def test_the_group_bar_advances_for_several_turns(play, qtbot):
    table = play(squad())
    table.key(Key.Key_S)
    bar = table.window.findChild(GroupBar)
    bar.turns.setFocus()
    qtbot.keyClick(bar.turns, Key.Key_Up)
    qtbot.mouseClick(bar.go, Qt.MouseButton.LeftButton)
    assert (table.figure().hex, table.session.battle.round) == ((12, 6), 2)
    assert bar.isHidden()


@pytest.mark.parametrize("hexes", ["pointy", "flat"])
@pytest.mark.parametrize(
    ("key", "way"), [(Key.Key_Right, (1, 0)), (Key.Key_Up, (0, -1)), (Key.Key_Left, (-1, 0))]
)
def test_arrow_steps_keep_straight(play, hexes, key, way):
    table = play(battle(figure("A", [8, 7]), map={"hexes": hexes}))
    center = table.session.battle.map.layout.center
    start = QPointF(*center(table.figure().hex))
    for _ in range(4):
        table.key(key)
    gone = QPointF(*center(table.figure().hex)) - start
    assert table.figure().moved == 4
    assert (gone / gone.manhattanLength()).toTuple() == pytest.approx(way)


@pytest.mark.parametrize("hexes", ["pointy", "flat"])
def test_the_handle_and_keys_face_one_of_six_sides(play, hexes):
    table = play(duel(yards=5, tactical=True, map={"hexes": hexes}))
    table.session.set_grid("large")
    for facing in (2, 4, 1):
        handle = table.view.position_of((table.scene.pieces.handle / table.view.zoom).toTuple())
        table.mouse.drag(handle, table.mouse.pixel(table.figure().hex.neighbor(facing)) + QPoint(11, -7))
        assert table.figure().facing == facing
    for key, facing in ((Key.Key_E, 0), (Key.Key_E, 5), (Key.Key_Q, 0)):
        table.key(key)
        assert table.figure().facing == facing


def test_a_right_click_offers_what_applies(play):
    table = play()
    table.mouse.click((4, 7), RIGHT)
    menu = QApplication.activePopupWidget()
    action = next(action for action in menu.actions() if action.text() == "Move A here")
    action.trigger()
    menu.close()
    assert table.figure().hex == (4, 7)


def test_large_hexes_are_offered_once_when_foes_come_within_ten_yards(play):
    table = play(duel(yards=12))
    table.mouse.drag("A", (3, 6))
    assert not any("within" in text for text in table.window.notices.texts())
    table.mouse.drag("A", (4, 6))
    table.answer("Switch to large hexes")
    assert table.session.grid == "large"
    table.key(Key.Key_G)
    table.mouse.drag("A", (5, 6))
    assert not any("within" in text for text in table.window.notices.texts())


def test_tooltips_tell_of_figures_and_ground(play):
    table = play(duel(yards=20, b_state={"hp": 9, "stunned": True}, map={"terrain": {"rough": [[9, 9]]}}))
    table.mouse.move("B")
    tip = table.view.tool.tooltip(table.view.pointer())
    assert all(part in tip.lower() for part in ("9 of 13", "stunned", "20 yd, range −6"))
    table.mouse.move((9, 9))
    assert "1 more" in table.view.tool.tooltip(table.view.pointer())


def test_a_right_click_opens_one_menu(play):
    table = play()
    table.mouse.click("B", RIGHT)
    menus = [menu for menu in table.window.findChildren(QMenu) if menu.isVisible()]
    for menu in menus:
        menu.close()
    assert len(menus) == 1


def test_each_escape_takes_one_step_back(play):
    table = play(duel())
    table.session.aim_at("B")
    table.window.use_tool("ruler")
    table.key(Key.Key_Escape)
    assert (table.view.tool.id, table.session.target) == ("play", "B")
    table.key(Key.Key_Escape)
    assert table.session.target is None


def test_a_drag_past_a_bystander_into_a_chasm_names_the_chasm_and_can_be_overruled(play):
    chasm = [[q, r] for q in range(4, 9) for r in range(2, 11)]
    figures = figure("A", [2, 6]), figure("Idler", [3, 6], "bystanders"), figure("B", [14, 6], "foes")
    table = play(battle(*figures, map={"terrain": {"blocked": chasm}}))
    table.mouse.drag("A", (4, 6))
    assert table.window.notices.texts() == ["Nobody can enter this hex"]
    table.answer("Place it there anyway")
    assert table.figure().hex == (4, 6)


def test_a_bystander_is_not_called_an_ally(play):
    table = play(battle(figure("A", [2, 6]), figure("Idler", [3, 6], "bystanders")))
    table.mouse.drag("A", (3, 6))
    assert table.window.notices.texts()[0].startswith("Somebody stands there")


def test_the_gm_is_told_when_a_figure_walks_through_a_hidden_foe(play):
    table = play(duel(yards=2, b_state={"hidden": True}))
    table.mouse.drag("A", (6, 6))
    assert table.figure().hex == (6, 6)
    assert table.window.notices.texts() == ["A enters the hex of B, who is hidden."]
    table.answer("Show to the players")
    assert not table.figure("B").hidden


def test_a_long_advance_shows_its_progress(play, monkeypatch):
    table, shown, plan = play(), [], advance.plan
    monkeypatch.setattr(advance, "plan", lambda *args: time.sleep(0.3) or plan(*args))
    monkeypatch.setattr(ProgressCard, "showEvent", lambda card, _: shown.append(card.bar.accessibleName()))
    table.key(Key.Key_A)
    assert shown == ["Advancing…"] and table.figure().hex == (7, 6)
