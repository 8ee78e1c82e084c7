"""Menus, shortcuts and right clicks."""

import re
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QSpinBox

from hexbattle.battle.events import Change
from hexbattle.messages import Msg, Problem
from hexbattle.ui.command import Command
from hexbattle.ui.context import ContextSpot
from hexbattle.ui.keys import key_name, written_keys
from hexbattle.ui.widgets import DiceField

Key, Modifier = Qt.Key, Qt.KeyboardModifier


def entries(menu):
    for action in menu.actions():
        yield from entries(action.menu()) if action.menu() else [action]


def press_cyrillic(widget, letter, modifiers=Modifier.NoModifier):
    for is_press in (True, False):
        QTest.simulateEvent(widget, is_press, ord(letter), modifiers, letter.lower(), False)


@pytest.fixture
def ran(window):
    heard = []
    window.commands.ran.connect(heard.append)
    return heard


def focused(window, field):
    window.statusBar().addWidget(field)
    field.show()
    field.setFocus()
    return field


def test_the_menus_are_those_of_the_manual(window):
    titles = [action.iconText() for action in window.menuBar().actions()]
    assert titles == ["File", "Edit", "Map", "Battle", "View", "Help"]


def test_every_command_has_a_menu_entry(window):
    assert set(window.commands.by_id.values()) <= set(entries(window.menuBar()))


def test_no_two_commands_share_a_shortcut(window):
    keys = Counter(key.toString() for action in window.commands.by_id.values() for key in action.shortcuts())
    assert [key for key, count in keys.items() if count > 1 or not key] == []


def test_undo_on_ctrl_ya(window):
    window.session.commit(Change(Msg("Rename the battle"), window.session.battle.but(name="New")))
    press_cyrillic(window.view, "Я", Modifier.ControlModifier)
    assert window.session.battle.name == "Test"


def test_a_field_keeps_its_own_editing_keys_under_a_russian_layout(window, ran):
    field = focused(window, QLineEdit("Ёж"))
    for letter in "ФСММ":  # select all, copy, paste, paste
        press_cyrillic(field, letter, Modifier.ControlModifier)
    assert field.text() == "ЁжЁж"
    press_cyrillic(field, "Я", Modifier.ControlModifier)
    assert (field.text(), ran) == ("Ёж", [])


def test_a_plain_letter_works_under_a_russian_layout(window):
    before = window.session.grid
    press_cyrillic(window.view, "П")
    assert window.session.grid != before


def test_a_held_key_steps_on_but_ends_only_one_turn(window):
    assert window.action("move.right").autoRepeat()
    assert not window.action("turn.end").autoRepeat()
    assert not window.action("attack.next_step").autoRepeat()


def test_typing_in_a_text_field_runs_no_command(qtbot, window, ran):
    field = focused(window, QLineEdit())
    qtbot.keyClicks(field, "ngfx")
    press_cyrillic(field, "Т")
    for key in (Key.Key_Return, Key.Key_Up, Key.Key_Delete, Key.Key_Left, Key.Key_Backspace):
        qtbot.keyClick(field, key)
    assert (field.text(), ran) == ("ngfт", [])


def test_arrows_in_a_number_field_change_the_number_and_move_no_figure(qtbot, window, ran):
    field = focused(window, QSpinBox())
    qtbot.keyClick(field, Key.Key_Up)
    assert (field.value(), ran) == (1, [])


def test_a_dice_field_keeps_digits_and_leaves_letters_to_the_window(qtbot, window, ran):
    field = focused(window, DiceField())
    qtbot.keyClicks(field, "12")
    qtbot.keyClick(field, Key.Key_Backspace)
    qtbot.keyClick(field, Key.Key_G)
    assert (field.text(), len(ran)) == ("1", 1)


def test_a_commands_problem_is_shown_and_not_raised(window):
    def fail():
        raise Problem(Msg("No room"))

    window.add_commands([Command("test.fail", "Fail", "edit", fail)])
    window.action("test.fail").trigger()
    assert window.notices.texts() == ["No room"]


def test_a_right_click_selects_the_figure_and_offers_only_what_applies(window):
    here = Command("here", "Here & now", "battle", lambda: None)
    window.add_context(
        lambda spot: ["edit.undo", None, "file.save", here] if spot.figure == "B" else [], 9999
    )
    menu = window.show_context(ContextSpot("B"), QPoint(300, 300))
    offered = [action.iconText() for action in menu.actions() if not action.isSeparator()]
    menu.close()
    assert window.session.selection == ("B",)
    assert offered[-2:] == ["Save", "Here & now"]
    assert "Undo" not in offered


def test_the_grid_switch_and_the_session_follow_each_other(qtbot, window):
    qtbot.mouseClick(window.top_row.grid.button("large"), Qt.MouseButton.LeftButton)
    assert window.session.grid == "large"
    window.session.set_grid("small")
    assert window.top_row.grid.value() == "small"


def test_a_tools_options_float_over_the_map_and_esc_puts_it_down(qtbot, window):
    area = window.view.geometry()
    for tool in window.stage.tools:
        qtbot.mouseClick(
            window.stage.strip.widgetForAction(window.action(f"tool.{tool.id}")), Qt.MouseButton.LeftButton
        )
        assert window.view.tool is tool
        assert window.view.geometry() == area
        assert window.stage.options is None or area.contains(window.stage.options.geometry())
    qtbot.keyClick(window.view, Key.Key_Escape)
    assert window.view.tool is window.stage.tools[0]


def test_the_manual_names_only_keys_that_exist(window):
    page = (Path(__file__).parents[2] / "docs" / "keys.md").read_text(encoding="utf-8")
    shortcuts = [action.command.shortcut for action in window.commands.by_id.values()]
    real = {key_name(key) for shortcut in shortcuts for key in written_keys(shortcut)}
    assert set(re.findall(r"`([^`]+)`", page)) - real == set()
