import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from hexbattle.battle.events import Change, Event, Who
from hexbattle.battle.headlines import Moved
from hexbattle.document.document import Document
from hexbattle.messages import Msg
from hexbattle.ui.log.panel import PAGE, LogPanel, log_text
from hexbattle.ui.session import Session
from tests.support.battles import duel


def moved(yards, round=1, name="Aldo", **more):
    return Event(headline=Moved(yards=yards), round=round, actor=Who(name=name), **more)


def record(session, *events):
    session.commit(Change(Msg("Move"), session.battle, events))


def lines(text):
    return [line.strip() for line in text.splitlines() if line]


@pytest.fixture
def log(window):
    return window.dock("log").content


def test_events_stand_under_their_rounds_and_names_stay_text(window, log):
    record(window.session, moved(1), moved(2, name="<b>Ёж</b>"), moved(3, round=2, secret=True))
    expected = [
        "Round 1",
        "Aldo: moves 1 yd",
        "<b>Ёж</b>: moves 2 yd",
        "Round 2",
        "Aldo: moves 3 yd (secret)",
    ]
    assert lines(log.toPlainText()) == expected


@settings(max_examples=20)
@given(st.lists(st.sampled_from([1, 2, 50, "undo", "redo"]), max_size=12))
def test_after_any_steps_the_panel_shows_the_end_of_the_log(steps):
    session = Session(Document(duel()))
    panel = LogPanel(session)
    for number, step in enumerate(steps):
        if isinstance(step, int):
            record(session, *(moved(number * 100 + n, round=number // 3 + 1) for n in range(step)))
        else:
            getattr(session.document, step)()
        shown, whole = lines(panel.toPlainText())[1:], lines(log_text(session.document.log))[1:]
        assert shown == whole[len(whole) - len(shown) :]
        assert min(len(whole), PAGE // 2) <= len(shown) <= 3 * PAGE


def test_a_long_log_is_worded_only_as_far_as_it_is_scrolled(qtbot, open_window):
    log = open_window(log=[moved(n) for n in range(5000)]).dock("log").content
    bar = log.verticalScrollBar()
    assert len(lines(log.toPlainText())) == PAGE + 1
    assert bar.value() == bar.maximum() > 0
    bar.triggerAction(bar.SliderAction.SliderToMinimum)
    assert len(lines(log.toPlainText())) == 2 * PAGE + 1
    assert 0 < bar.value() < bar.maximum()


def test_the_whole_log_is_copied_with_what_is_not_shown(open_window):
    window = open_window(log=[moved(n) for n in range(500)])
    window.action("log.copy").trigger()
    assert len(lines(QApplication.clipboard().text())) == 501


def test_ctrl_c_copies_the_marked_text_and_not_the_figure(qtbot, window, log):
    record(window.session, moved(4))
    log.setFocus()
    log.selectAll()
    qtbot.keyClick(log, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QApplication.clipboard().text() == "Round 1\nAldo: moves 4 yd"


def test_steps_are_told_as_one_move_that_shrinks_with_undo(window, log, qtbot):
    record(window.session, moved(9))
    for _ in range(3):
        qtbot.keyClick(window.view, Qt.Key.Key_Left)
    assert lines(log.toPlainText())[2:] == ["A: moves 3 yd"]
    for told in (["A: moves 2 yd"], ["A: moves 1 yd"], []):
        window.session.document.undo()
        assert lines(log.toPlainText())[2:] == lines(log_text(window.session.document.log))[2:] == told
