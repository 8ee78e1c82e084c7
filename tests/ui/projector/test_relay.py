"""The players' window has the keyboard, as it has on Wayland from the moment that it opens."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.support.battles import duel
from tests.support.user import reactivate

Key = Qt.Key


@pytest.fixture
def table(open_table):
    return open_table(duel())


def press(table, *keys):
    for key in keys:
        reactivate(table.screen)
        QTest.keyClick(table.screen.windowHandle(), key)
        QApplication.processEvents()


def test_a_shortcut_runs_once_and_the_keyboard_goes_back_to_the_gm(table, qtbot):
    press(table, Key.Key_N)
    assert (table.session.battle.turn, table.session.battle.round) == ("B", 1)
    qtbot.waitUntil(table.window.isActiveWindow)


def test_real_dice_reach_the_card(table):
    press(table, Key.Key_T, Key.Key_1, Key.Key_2)
    assert table.window.dock("card").content.dice.field("attack", 0).text() == "12"


def test_a_field_keeps_its_letters_and_arrows(table):
    field, before = QLineEdit(), table.session.battle
    table.window.statusBar().addWidget(field)
    field.show()
    field.setFocus()
    press(table, Key.Key_N, Key.Key_Left, Key.Key_B)
    assert (field.text(), table.session.battle, table.projector.is_blank) == ("bn", before, False)
