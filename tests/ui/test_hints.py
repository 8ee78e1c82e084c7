"""A newcomer's first turn, played from the keyboard alone."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from hexbattle.ui.hints.feature import LESSONS
from tests.support.battles import duel

Key = Qt.Key


@pytest.fixture
def window(open_window):
    window = open_window(duel(yards=2, damage="fixed"))
    window.started.emit()
    return window


def hint(window):
    return next((card for card in window.notices.cards if card.notice.key == "hint"), None)


def test_a_whole_turn_from_the_keyboard_leads_through_the_hints(qtbot, window):
    def press(*keys):
        for key in keys:
            qtbot.keyClick(QApplication.focusWidget(), key)

    assert hint(window).notice.text == LESSONS["move"]
    press(Key.Key_Right)
    assert window.session.battle.figure("A").hex == (3, 6)
    assert hint(window).notice.text == LESSONS["turn"]

    window.session.document.dice.seed(1)
    press(Key.Key_T, Key.Key_Return, Key.Key_Return)
    assert window.session.document.log[-1].headline.kind == "attack"
    assert window.view.hasFocus()
    press(Key.Key_Return)
    assert window.session.battle.turn == "B"
    assert hint(window).notice.text == LESSONS["projector"]

    press(Key.Key_F5)
    assert hint(window) is None


def test_a_hint_can_be_skipped(qtbot, window):
    qtbot.mouseClick(hint(window).buttons[0], Qt.MouseButton.LeftButton)
    assert hint(window).notice.text == LESSONS["turn"]


def test_closed_hints_stay_away_until_they_are_asked_for(qtbot, window, open_window):
    qtbot.mouseClick(hint(window).close_button, Qt.MouseButton.LeftButton)
    later = open_window()
    later.started.emit()
    assert hint(later) is None
    later.action("help.hints").trigger()
    assert hint(later).notice.text == LESSONS["move"]
