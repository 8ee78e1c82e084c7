import errno
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication

from hexbattle.battle.battle import Battle
from hexbattle.document.crashes import error_log
from hexbattle.document.document import Document
from hexbattle.document.recorder import Recorder
from hexbattle.storage.battles import Saved, load_battle, save_battle
from hexbattle.storage.recovery.shelf import recoverable
from hexbattle.ui.recovery.guards import RecoveryGuard
from tests.support.battles import duel
from tests.support.dialogs import choose, press
from tests.support.faults import crash, failing, full_disk, wound
from tests.support.looks import clipped, nameless

LEFT, CONTROL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier

# The whole program, as `hexbattle` starts it: two actions, and then it is killed without warning.
VICTIM = """
import os, pathlib, signal, sys
from PySide6.QtCore import QTimer
from hexbattle.ui.app import application
from hexbattle.ui.start import run
from tests.support.faults import wound

def play():
    window = next(w for w in app.topLevelWidgets() if hasattr(w, "session"))
    wound(window.session.document, 3)
    wound(window.session.document, 5)
    os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))

app = application()
QTimer.singleShot(50, play)
run(pathlib.Path(sys.argv[1]))
"""


@pytest.fixture
def notice(qtbot):
    """Waits for the notice that holds these words."""

    def find(window, words):
        qtbot.waitUntil(lambda: any(words in text for text in window.notices.texts()))
        return next(card for card in window.notices.cards if words in card.notice.text)

    return find


@pytest.fixture
def answer(qtbot, notice):
    def click(window, words, title):
        qtbot.mouseClick(next(b for b in notice(window, words).buttons if b.text() == title), LEFT)

    return click


@pytest.fixture
def interrupted():
    document = Document(duel().but(name="<b>Брод</b>"))
    Recorder(document)
    wound(document, 3)
    crash(document)


@pytest.fixture
def on_file(open_window, tmp_path):
    path = tmp_path / "Брод.hexbattle"
    save_battle(path, Saved(duel()))
    return open_window(duel(), path=path), path


def lost(window):
    return window.session.battle.figure("B").lost


def click_row(qtbot, panel, row):
    qtbot.mouseClick(panel.list.viewport(), LEFT, pos=panel.list.visualRect(panel.rows.index(row)).center())


def test_after_a_kill_the_next_start_offers_the_fight_with_its_history(qtbot, open_window, answer, tmp_path):
    path = tmp_path / "Брод.hexbattle"
    save_battle(path, Saved(duel()))
    victim = subprocess.run([sys.executable, "-c", VICTIM, path], cwd=Path(__file__).parents[2], timeout=60)
    assert victim.returncode not in (0, 1)

    window = open_window(Battle())
    window.started.emit()
    answer(window, "Last action: Wound 5", "Recover")
    assert (lost(window), len(window.session.document.log), window.isWindowModified()) == (5, 2, True)
    qtbot.keyClick(window, Qt.Key.Key_Z, CONTROL)
    assert lost(window) == 3
    qtbot.keyClick(window, Qt.Key.Key_S, CONTROL)
    assert load_battle(path).battle.figure("B").lost == 3


def test_an_ignored_offer_comes_again_until_it_is_dismissed(interrupted, open_window, notice, answer, modals):
    first = open_window()
    first.started.emit()
    notice(first, "“<b>Брод</b>” was interrupted in round 1")
    wound(first.session.document, 1)
    modals.expect(press("Don't save"))
    first.close()

    second = open_window()
    second.started.emit()
    assert "more interrupted" not in notice(second, "Брод").notice.text
    answer(second, "Брод", "Dismiss")
    assert [(str(b.label), b.head.is_closed) for b in recoverable()] == [("Wound 1", True), ("Wound 3", True)]


def test_a_click_on_an_earlier_action_goes_back_and_loses_nothing(qtbot, window):
    for amount in (1, 2, 3):
        wound(window.session.document, amount)
    qtbot.keyClick(window, Qt.Key.Key_H, CONTROL)
    panel = window.dock("history").content
    qtbot.waitUntil(panel.list.isVisible)
    click_row(qtbot, panel, 2)
    assert lost(window) == 1
    marks = [panel.rows.row(n).detail.split(" · ")[0] for n in range(4)]
    assert marks == ["Undone", "Undone", "Shown now", ""]
    qtbot.keyClick(panel.list, Qt.Key.Key_Up)
    assert lost(window) == 2
    wound(window.session.document, 9)
    assert [panel.rows.row(n).title for n in range(panel.rows.rowCount())][:2] == ["Wound 9", "Wound 2"]


def test_another_battle_is_previewed_and_opened(qtbot, interrupted, window):
    window.action("file.recover").trigger()
    panel = window.dock("history").content
    assert panel.rows.row(0).detail == "Interrupted · Round 1 · 1 action"
    qtbot.waitUntil(lambda: "B 10/13" in panel.preview.words.text())
    assert lost(window) == 0
    qtbot.mouseClick(panel.open_button, LEFT)
    assert (lost(window), panel.rows.rowCount()) == (3, 0)


def test_the_version_that_a_save_replaced_opens_without_touching_the_file(qtbot, on_file):
    window, path = on_file
    wound(window.session.document, 4)
    qtbot.keyClick(window, Qt.Key.Key_S, CONTROL)
    window.action("file.versions").trigger()
    panel = window.dock("history").content
    assert panel.rows.row(0).title == path.name
    qtbot.mouseClick(panel.open_button, LEFT)
    assert (lost(window), window.session.document.path) == (0, None)
    assert load_battle(path).battle.figure("B").lost == 4


@pytest.mark.parametrize("page", ["actions", "battles", "versions"])
def test_the_panel_fits_in_russian(qtbot, russian, interrupted, window, page):
    window.dock("history").reveal()
    panel = window.dock("history").content
    qtbot.mouseClick(panel.pages.button(page), LEFT)
    assert clipped(panel) == [] == nameless(panel)


def test_a_full_disk_is_told_at_once_and_so_is_its_end(window, notice):
    sign = window.findChild(RecoveryGuard).sign
    wound(window.session.document, 1)
    assert not sign.isVisible()
    with full_disk():
        wound(window.session.document, 2)
    notice(window, "Recovery cannot be written").dismiss()
    assert sign.isVisible() and lost(window) == 2
    wound(window.session.document, 3)
    notice(window, "Recovery works again")
    assert not sign.isVisible()


@pytest.mark.parametrize(
    ("code", "words"),
    [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only"), (errno.ENODEV, "drive is disconnected")],
)
def test_a_failed_save_warns_and_offers_another_place(
    qtbot, on_file, answer, modals, monkeypatch, code, words
):
    window, path = on_file
    wound(window.session.document, 4)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing(code))
        qtbot.keyClick(window, Qt.Key.Key_S, CONTROL)
    assert window.isWindowModified() and load_battle(path).battle == duel()
    modals.expect(choose(path.with_name("other.hexbattle")))
    answer(window, words, "Save as…")
    assert load_battle(path.with_name("other.hexbattle")).battle == window.session.battle


def test_a_file_changed_by_another_program_is_noticed_and_both_versions_live(qtbot, on_file, notice, answer):
    window, path = on_file
    wound(window.session.document, 4)
    save_battle(path, Saved(duel(yards=7)))
    notice(window, "Another program has changed Брод.hexbattle")
    qtbot.keyClick(window, Qt.Key.Key_S, CONTROL)
    notice(window, "was not saved")
    answer(window, "Another program has changed", "Open that version")
    assert window.session.battle == duel(yards=7)
    assert [str(battle.label) for battle in recoverable()] == ["Wound 4"]


def test_a_vanished_file_is_noticed_and_the_battle_counts_as_unsaved(on_file, notice):
    window, path = on_file
    path.unlink()
    notice(window, "Брод.hexbattle is gone")
    assert window.isWindowModified()


def test_our_own_save_is_not_taken_for_another_programs(qtbot, on_file):
    window, _ = on_file
    wound(window.session.document, 4)
    qtbot.keyClick(window, Qt.Key.Key_S, CONTROL)
    qtbot.wait(450)
    assert not window.isWindowModified()
    assert not any("Брод" in text and "changed" in text for text in window.notices.texts())


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_is_logged_and_reported_once_and_play_goes_on(window, answer):
    window.started.emit()
    for _ in range(3):
        QTimer.singleShot(0, lambda: {}["Ёж"])
    answer(window, "Unexpected error (KeyError)", "Copy details")
    assert error_log().read_text(encoding="utf-8").count("KeyError: 'Ёж'") == 1
    assert "KeyError: 'Ёж'" in QGuiApplication.clipboard().text()
    wound(window.session.document, 2)
    assert lost(window) == 2


def test_an_exception_in_a_thread_is_reported_too_and_the_hooks_are_given_back(window, notice):
    hooks = sys.excepthook, threading.excepthook
    window.started.emit()
    threading.Thread(target=lambda: 1 / 0).start()
    notice(window, "ZeroDivisionError")
    window.retire()
    assert (sys.excepthook, threading.excepthook) == hooks
