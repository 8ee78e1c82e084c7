from PySide6.QtCore import Qt

from hexbattle.battle.events import Change
from hexbattle.messages import Msg, Refusal
from hexbattle.ui.session import Notice
from tests.support.battles import battle, figure
from tests.support.looks import clipped


def refuse(window):
    def edit(force):
        if not force:
            raise Refusal(Msg("Too far"))
        return Change(Msg("Force"), window.session.battle.but(name="Forced"))

    window.session.attempt(edit)


def test_a_refusal_offers_to_do_it_anyway(qtbot, window):
    refuse(window)
    qtbot.mouseClick(window.notices.offer().buttons[0], Qt.MouseButton.LeftButton)
    assert window.session.battle.name == "Forced"
    assert "Too far" not in window.notices.texts()


def test_an_offer_is_taken_from_the_keyboard(qtbot, window):
    refuse(window)
    qtbot.keyClick(window.view, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    assert window.session.battle.name == "Forced"


def test_buttons_that_do_not_fit_beside_the_text_go_under_it_and_come_back(window):
    window.resize(1280, 700)
    window.session.notify(Notice("Which rules?", buttons=(("A rather long answer", list),) * 4))
    card = window.notices.cards[-1]
    assert clipped(card) == [] and card.buttons[0].y() > card.label.geometry().bottom()
    window.resize(1900, 700)
    assert clipped(card) == [] and card.buttons[0].x() > card.label.geometry().right()


def test_a_long_notice_wraps_over_the_map_without_moving_it_or_taking_the_keys(window):
    area = window.view.geometry()
    window.session.notify(Notice("A long story. " * 30, "error", (("Fine", list),)))
    card = window.notices.cards[-1]
    assert clipped(card) == []
    assert window.view.geometry() == area
    assert area.contains(card.geometry())
    assert window.view.hasFocus()


def test_chatter_does_not_push_an_error_out(window):
    window.session.notify(Notice("Disk full", "error", stays=True))
    for text in "abcc":
        window.session.notify(Notice(text))
    assert window.notices.texts() == ["Disk full", "b", "c"]


def test_only_a_notice_that_does_not_stay_goes_by_itself(qtbot, window):
    window.session.notify(Notice("Stays", stays=True))
    window.session.notify(Notice("Goes"))
    for card in window.notices.cards:
        card.timer.setInterval(1)
    qtbot.waitUntil(lambda: window.notices.texts() == ["Stays"])


def test_a_step_into_a_wall_is_declined_only_until_play_goes_on(open_window, qtbot):
    figures = figure("A", [2, 6]), figure("B", [9, 6], "foes")
    window = open_window(battle(*figures, map={"walls": [{"from": [5.5, 3], "to": [5.5, 7]}]}))
    qtbot.keyClick(window.view, Qt.Key.Key_Right)
    assert window.notices.texts() == ["A has no way to get there"]
    qtbot.keyClick(window.view, Qt.Key.Key_Left)
    assert "A has no way to get there" not in window.notices.texts()
