"""What differs on macOS, with the system's name and answers simulated."""

import subprocess
import sys
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow

from hexbattle.battle.battle import Battle
from hexbattle.text import keyboards, language, set_language, tr
from hexbattle.ui import app
from hexbattle.ui.widgets import DiceField
from tests.support import catalog

Key, CMD = Qt.Key, Qt.KeyboardModifier.ControlModifier
KEPT_BY_MACOS = {"Ctrl+H", "Ctrl+Alt+H", "Ctrl+M", "Ctrl+Space", "Ctrl+Tab", "Ctrl+`", "F11"}


@pytest.fixture(autouse=True)
def mac(monkeypatch):
    monkeypatch.setattr(keyboards, "sys", SimpleNamespace(platform="darwin"))


def test_no_window_has_a_key_that_macos_keeps_or_one_key_twice(window):
    window.action("campaign.show").trigger()
    windows = [w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow) and w.isVisible()]
    assert len(windows) == 2
    for shown in windows:
        actions = window.actions() if shown is window else shown.findChildren(QAction)
        keys = Counter(key.toString() for action in actions for key in action.shortcuts())
        assert len(keys) > 10 and not KEPT_BY_MACOS & set(keys)
        assert [key for key, count in keys.items() if count > 1] == []


def test_cmd_shift_h_shows_earlier_states(window):
    QTest.keyClick(window.view, Key.Key_H, CMD | Qt.KeyboardModifier.ShiftModifier)
    assert window.dock("history").isVisible()


def test_cmd_backspace_removes_a_figure(window):
    window.session.select(["B"])
    QTest.keyClick(window.view, Key.Key_Backspace, CMD)
    assert [figure.id for figure in window.session.battle.figures] == ["A"]


@pytest.mark.parametrize("kind", [QLineEdit, DiceField])
def test_cmd_backspace_in_a_field_removes_no_figure(window, kind):
    window.session.select(["B"])
    field = kind()
    window.statusBar().addWidget(field)
    field.show()
    field.setFocus()
    QTest.keyClick(field, Key.Key_Backspace, CMD)
    assert len(window.session.battle.figures) == 2


def test_hints_name_the_keys_of_a_mac(open_window):
    assert open_window(Battle()).view.tool.status().count("Cmd+L") == 1
    assert keyboards.respelled("Alt+3, Ctrl+H or Del at the Altar") == (
        "Option+3, Cmd+Shift+H or Cmd+Backspace at the Altar"
    )


@pytest.mark.parametrize("code", ["en", "ru"])
def test_no_string_spells_ctrl(code):
    set_language(code)
    hints = [message for _, message, _ in catalog.translated() if "Ctrl" in message]
    assert hints and [hint for hint in hints if "Ctrl" in tr(hint) or "Cmd" not in tr(hint)] == []


def test_a_users_text_is_not_respelled():
    assert tr("{name} and Ctrl", name="Del Alt") == "Del Alt and Cmd"


@pytest.mark.parametrize(
    ("preferred", "variable", "code"),
    [
        (["ru-RU", "en"], None, "ru"),
        (["kk-KZ", "ru"], None, "ru"),
        (["en-RU", "ru"], None, "en"),
        (["ru"], "en", "en"),
    ],
)
def test_started_from_finder_it_speaks_the_users_language(monkeypatch, preferred, variable, code):
    with monkeypatch.context() as patch:
        patch.setattr(app, "language_variable", lambda: variable)
        patch.setattr(QLocale, "system", lambda: SimpleNamespace(uiLanguages=lambda: preferred))
        app.speak_chosen_language()
        spoken = language()
    app.speak_chosen_language()
    assert spoken == code


def test_a_file_opened_from_finder_comes_into_the_window():
    code = """
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from hexbattle.folders import SAMPLES
from hexbattle.ui.app import application
from hexbattle.ui.start import run

def double_click():
    app.sendEvent(app, QFileOpenEvent(str(SAMPLES / "duel.json")))
    QTimer.singleShot(50, report)

def report():
    print(next(w for w in app.topLevelWidgets() if hasattr(w, "session")).session.battle.name)
    app.exit()

app = application()
QTimer.singleShot(0, double_click)
run()
"""
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.stdout == "Mirror duel\n", done.stderr
