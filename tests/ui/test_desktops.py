"""Habits of Linux and Windows desktops that the window must live with."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt

from tests.support.mouse import ALT, Mouse


@pytest.mark.parametrize("keys", [ALT, Qt.KeyboardModifier.ControlModifier], ids=["Alt", "Ctrl"])
def test_a_figure_is_placed_anywhere_also_where_the_desktop_keeps_alt_drag(window, keys):
    start = window.session.battle.figure("A").hex
    goal = (start.q + 8, start.r + 2)
    Mouse(window.view).drag("A", goal, keys=keys)
    figure = window.session.battle.figure("A")
    assert (figure.hex, figure.moved) == (goal, 0)


def test_menus_lists_and_tooltips_have_our_font_where_the_system_has_its_own():
    code = """
import sys
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QListView, QMenu, QMenuBar, QMessageBox, QToolTip
from hexbattle.ui import theme

class AsOnWindows(QApplication):
    def setStyleSheet(self, sheet):
        super().setStyleSheet(sheet)
        self.setFont(QFont("Segoe UI"), "QMenu")

theme.apply((QApplication if sys.platform == "win32" else AsOnWindows)([]))
parts = (QMenu(), QMenuBar(), QListView(), QMessageBox(), QToolTip)
print(*{part.font().family() for part in parts})
"""
    env = os.environ | ({"QT_QPA_PLATFORM": "windows"} if sys.platform == "win32" else {})
    root = Path(__file__).parents[2]
    done = subprocess.run([sys.executable, "-c", code], cwd=root, env=env, capture_output=True, text=True)
    assert done.stdout == "Inter\n", done.stderr
