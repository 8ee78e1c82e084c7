import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from hexbattle.battle.events import Change
from hexbattle.battle.fight import roster
from hexbattle.messages import Msg
from tests.support.battles import battle, figure, twin
from tests.support.fights import dice

LEFT = Qt.MouseButton.LeftButton


def crowd(**more):
    return battle(
        figure("Slow", [2, 2], character=twin(speed=4), hp=5, stunned=True, hidden=True),
        figure("Cook", [3, 2], "bystanders", twin(speed=9)),
        figure("Quick", [4, 2], character=twin(speed=7)),
        figure("<i>Foe", [20, 2], "foes"),
        **more,
    )


@pytest.fixture
def window(open_window):
    return open_window(crowd())


def panel(window):
    return window.dock("turns").content


def texts(window, role=Qt.ItemDataRole.DisplayRole):
    rows = panel(window).list.rows
    return [rows.index(row).data(role) for row in range(rows.rowCount())]


def middle_of(window, name):
    turns = panel(window).list
    return turns.visualRect(turns.rows.index(turns.rows.row_of(name))).center()


def test_figures_stand_by_speed_with_bystanders_apart(window):
    assert texts(window) == ["Quick", "<i>Foe", "Slow", "Bystanders", "Cook"]


def test_a_row_says_in_words_what_it_shows_in_marks(window):
    quick, _, slow, _, _ = texts(window, Qt.ItemDataRole.AccessibleTextRole)
    assert "acts now" in quick
    assert all(words in slow for words in ("HP 5 of 13", "stunned", "hidden from the players"))


def test_a_click_selects_and_ctrl_adds_and_the_map_keeps_the_keys(qtbot, window):
    viewport = panel(window).list.viewport()
    qtbot.mouseClick(viewport, LEFT, pos=middle_of(window, "Slow"))
    assert window.session.selection == ("Slow",)
    qtbot.mouseClick(viewport, LEFT, Qt.KeyboardModifier.ControlModifier, middle_of(window, "Cook"))
    assert set(window.session.selection) == {"Slow", "Cook"}
    assert window.view.hasFocus()


def test_the_selection_survives_a_change_of_the_order(window):
    window.session.select(["Slow", "Cook"])
    window.session.commit(roster.remove(window.session.battle, ["<i>Foe"], dice()))
    assert window.session.selection == ("Slow", "Cook")
    assert sorted(index.data() for index in panel(window).list.selectedIndexes()) == ["Cook", "Slow"]


def test_a_figure_slowed_by_its_wounds_keeps_its_place(open_window):
    window = open_window(battle(figure("First", [2, 2]), figure("Second", [4, 2])))
    before = window.session.battle
    hurt = before.with_figures(before.figure("First").but(lost=11))
    window.session.commit(Change(Msg("Hurt"), hurt))
    assert texts(window) == ["First", "Second"]


def test_a_right_click_asks_for_that_figures_menu(window):
    asked = []
    window.add_context(lambda spot: asked.append(spot.figure) or ["file.save"])
    point, viewport = middle_of(window, "Slow"), panel(window).list.viewport()
    QApplication.sendEvent(viewport, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point))
    QApplication.activePopupWidget().close()
    assert asked == ["Slow"]


def test_brackets_walk_the_selection_along_the_order(qtbot, window):
    qtbot.keyClick(window.view, Qt.Key.Key_BracketRight)
    assert window.session.selection == ("<i>Foe",)
    qtbot.keyClicks(window.view, "[[")
    assert window.session.selection == ("Cook",)


def test_the_button_starts_the_fight_and_then_passes_the_turn(qtbot, open_window):
    window = open_window(crowd(setup=True))
    turns = panel(window)
    assert (turns.round.text(), turns.end_turn.text()) == ("Set-up", "Start fight")
    qtbot.mouseClick(turns.end_turn, LEFT)
    assert (turns.round.text(), turns.end_turn.text()) == ("Round 1", "End turn")
    qtbot.mouseClick(turns.end_turn, LEFT)
    assert [index.data() for index in turns.list.selectedIndexes()] == ["<i>Foe"]


def test_the_current_figure_of_two_hundred_stays_in_sight(open_window):
    many = [figure(f"F{n}", [n % 20 + 1, n // 20]) for n in range(200)]
    window = open_window(battle(*many, turn="F150"))
    assert panel(window).list.viewport().rect().contains(middle_of(window, "F150"))


def test_a_map_without_figures_says_how_to_add_some(open_window):
    turns = panel(open_window(battle()))
    assert turns.empty.isVisible()
    assert not turns.end_turn.isEnabled()
