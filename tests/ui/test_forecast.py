"""The forecast's window, with real processes and a few fights."""

import multiprocessing
import threading

import pytest
from PySide6.QtCore import QSize, Qt

from hexbattle.battle.fight.rulings import set_hp
from hexbattle.battle.tactics.playing import winner
from hexbattle.forecast.fights import Ending, Fate, Trial
from hexbattle.forecast.tally import Tally
from hexbattle.storage.rule_sets import ready_made
from hexbattle.ui.forecast import window as forecast_window
from hexbattle.ui.forecast.charts import Fates
from hexbattle.ui.forecast.window import ForecastWindow
from tests.support.battles import battle, duel, figure

Key, LEFT = Qt.Key, Qt.MouseButton.LeftButton
FIGHTS, PATIENCE = 6, 120_000


def is_quiet():
    return not any(thread.name == "forecast" for thread in threading.enumerate())


@pytest.fixture
def ask(qtbot, monkeypatch):
    """`ask(window)` presses the key, and gives the forecast's window."""
    monkeypatch.setattr(forecast_window, "usual_jobs", lambda: 1)
    monkeypatch.setattr(forecast_window, "_new_seed", lambda: 1)
    opened = []

    def press(window, fights=FIGHTS):
        monkeypatch.setattr(forecast_window, "USUAL_FIGHTS", fights)
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        qtbot.keyClick(window.view, Key.Key_F7)
        opened.append(forecast := window.findChild(ForecastWindow))
        qtbot.waitUntil(forecast.isActiveWindow)
        return forecast

    yield press
    for forecast in opened:
        forecast.close()
    qtbot.waitUntil(is_quiet, timeout=PATIENCE)


def finish(qtbot, forecast):
    qtbot.waitUntil(lambda: not forecast.is_running, timeout=PATIENCE)


def endings(sheet):
    return sorted(sheet.inquiry.tally.endings)


def expected(battle, forecast):
    return [Trial.of(battle, forecast.seed).ending(number) for number in range(FIGHTS)]


def test_the_gm_asks_removes_a_bandit_asks_again_and_compares(qtbot, open_window, ask):
    window = open_window(
        battle(figure("A", [2, 6]), figure("B", [3, 6], "foes"), figure("C", [4, 6], "foes"))
    )
    start = window.session.battle
    forecast = ask(window)
    assert forecast.halt.isVisible() and not forecast.isModal()
    finish(qtbot, forecast)
    assert endings(forecast.own) == expected(start, forecast)
    before = forecast.own.chance.text()
    assert before == f"{forecast.own.inquiry.tally.wins['party'] / FIGHTS:.0%}"
    assert window.session.battle is start and window.session.document.undo_label is None

    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    window.session.select(["C"])
    qtbot.keyClick(window.view, Key.Key_Delete)
    assert forecast.status.text().startswith("Out of date")
    window.session.document.undo()
    assert not forecast.status.text().startswith("Out of date")
    window.session.document.redo()
    ask(window)
    assert forecast.own.earlier.text().startswith(f"Before the change\n{before} ±")

    narrow = forecast.width()
    qtbot.keyClick(forecast.chooser, Key.Key_Down)
    assert narrow < forecast.width() <= 2 * narrow
    finish(qtbot, forecast)
    now = window.session.battle
    assert forecast.other.isVisible() and forecast.other.rules.text() == "The same rules with fixed damage"
    assert endings(forecast.own) == expected(now, forecast)
    assert endings(forecast.other) == expected(now.but(rules=now.rules.but(damage="fixed")), forecast)
    assert [row.figure.name for row in forecast.other.fates.rows] == ["A", "B"]
    assert forecast.chooser.count() == 2 + len(ready_made())
    qtbot.keyClick(forecast.chooser, Key.Key_Up)
    assert not forecast.other.isVisible()


def test_a_replay_ends_as_its_fight_did_and_touches_nothing(qtbot, window, ask):
    heard = []
    window.session.changed.connect(heard.append)
    forecast = ask(window)
    finish(qtbot, forecast)
    qtbot.mouseClick(forecast.own.bad, LEFT)
    replay = forecast.replay
    replay.activateWindow()
    qtbot.waitUntil(replay.isActiveWindow)
    qtbot.keyClick(replay.view, Key.Key_Space)
    assert replay.play.text() == "Watch"
    while not replay.is_at_end:
        qtbot.keyClick(replay.view, Key.Key_Right)
    ending, end = endings(forecast.own)[forecast.own.inquiry.tally.bad_fight()], replay.document.battle
    assert (winner(end), [end.hp(f) for f in end.figures]) == (ending.winner, [f.hp for f in ending.fates])
    assert "The winner" in replay.status.text() and "A → B" in replay.log.toPlainText()
    qtbot.mouseClick(replay.back, LEFT)
    assert replay.document.battle != end
    qtbot.mouseClick(replay.play, LEFT)
    qtbot.waitUntil(lambda: replay.is_at_end)
    assert (replay.document.battle, replay.play.text()) == (end, "From the start")
    assert not heard and not window.session.document.log
    qtbot.keyClick(replay.view, Key.Key_Escape)
    assert forecast.replay is None and forecast.isVisible()


@pytest.mark.parametrize("how", ["stop", "escape", "quit"])
def test_no_process_is_left(qtbot, window, ask, how):
    forecast = ask(window, fights=900_000)
    if how == "stop":
        qtbot.waitUntil(lambda: forecast.own.chance.text().endswith("%"), timeout=PATIENCE)
        qtbot.mouseClick(forecast.halt, LEFT)
        assert forecast.status.text().startswith("Stopped") and forecast.again.isVisible()
    elif how == "escape":
        qtbot.keyClick(forecast, Key.Key_Escape)
    else:
        window.close()
    qtbot.waitUntil(is_quiet, timeout=PATIENCE)
    assert not multiprocessing.active_children()


def test_a_process_that_is_ended_from_outside_is_reported(qtbot, window, ask):
    forecast = ask(window, fights=900_000)
    qtbot.waitUntil(lambda: bool(multiprocessing.active_children()), timeout=PATIENCE)
    multiprocessing.active_children()[0].kill()
    finish(qtbot, forecast)
    assert "one of its processes was ended" in forecast.status.text()


def test_one_side_gets_a_sentence_and_no_process(open_window, ask):
    forecast = ask(open_window(battle(figure("A", [2, 6]))))
    assert forecast.no_fight.isVisible() and not forecast.own.isVisible() and is_quiet()


def test_sides_that_cannot_meet_get_a_sentence(qtbot, open_window, ask):
    forecast = ask(open_window(duel(yards=12, map={"walls": [{"from": [10, -5], "to": [10, 25]}]})))
    finish(qtbot, forecast)
    assert forecast.own.standoff.isVisible() and not forecast.own.chance.isVisible()


def test_two_sheets_fit_a_small_screen_in_russian(qtbot, russian, window, ask):
    forecast = ask(window, fights=1)
    finish(qtbot, forecast)
    window.session.commit(set_hp(window.session.battle, "A", 5))
    qtbot.keyClick(forecast.chooser, Key.Key_Down)
    finish(qtbot, forecast)
    assert forecast.minimumSizeHint().boundedTo(QSize(930, 700)) == forecast.minimumSizeHint()
    forecast.resize(930, 700)
    forecast.grab()
    assert forecast.own.earlier.text() and not forecast.own.winner.is_elided()
    assert not forecast.own.margin.is_elided()


def test_a_bystander_who_falls_moves_no_other_row(qtbot):
    tally = Tally(
        battle(figure("A", [2, 2], "party"), figure("B", [4, 2], "bystanders"), figure("C", [6, 2], "foes"))
    )
    tally.add([Ending(0, None, 1, 1, (Fate(0, True, False),) * 3)])
    qtbot.addWidget(fates := Fates())
    fates.show_tally(tally)
    assert [row.figure.name for row in fates.rows] == ["A", "C", "B"]
