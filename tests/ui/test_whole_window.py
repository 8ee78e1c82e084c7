"""The window with every feature in it, on a small laptop, in both languages."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel, QToolButton, QWidget

from hexbattle.folders import SAMPLES
from hexbattle.storage.battles import load_battle
from hexbattle.text import set_language
from hexbattle.text.samples import in_language
from hexbattle.ui.session import Notice
from tests.support.battles import battle, figure
from tests.support.looks import clipped, nameless

LAPTOP = QSize(1366, 700)  # what a title bar and a task bar leave of 768


@pytest.fixture(params=["en", "ru"])
def laptop(request, open_window):
    set_language(request.param)
    sample = in_language(load_battle(SAMPLES / "skirmish.json").battle)
    return open_window(sample, size=LAPTOP.toTuple())


def faults(widget):
    QApplication.processEvents()
    return clipped(widget) + nameless(widget)


def test_everything_fits_with_each_panel_and_tool_and_the_map_keeps_most_of_it(laptop):
    laptop.action("help.hints").trigger()
    laptop.session.aim_at(next(f.id for f in laptop.session.battle.figures if f.side == "foes"))
    assert faults(laptop) == []
    assert laptop.view.width() > LAPTOP.width() / 2
    for tool in laptop.stage.tools:
        laptop.use_tool(tool.id)
        assert faults(laptop.stage) == [], tool.id
        assert laptop.stage.strip.widgetForAction(laptop.action(f"tool.{tool.id}")).isVisible()
    for dock in laptop.docks.by_id.values():
        dock.reveal()
        assert faults(dock) == [], dock.objectName()
    assert laptop.size() == LAPTOP
    assert laptop.view.width() > LAPTOP.width() / 2


def test_the_menus_and_the_programs_dialogs_fit(laptop):
    bar = laptop.menuBar()
    assert bar.actionGeometry(bar.actions()[-1]).right() < laptop.top_row.x()
    for menu in laptop.commands.menus.values():
        assert menu.sizeHint().height() < LAPTOP.height() - 60, menu.title()  # It opens below our own bars.
    for command in ("edit.preferences", "help.shortcuts", "help.about"):
        laptop.action(command).trigger()
        dialog = laptop.findChild(QDialog, command.partition(".")[2])
        assert faults(dialog) == [], command
        assert dialog.size().boundedTo(LAPTOP) == dialog.size()
        dialog.close()


def test_a_narrow_window_keeps_its_menus(russian, open_window):
    window = open_window(size=(1100, 700))
    bar = window.menuBar()
    assert 0 < bar.actionGeometry(bar.actions()[-1]).right() < window.top_row.x()
    assert faults(window.top_row) == []


def test_panels_that_share_a_place_are_switched_by_their_headings(qtbot, window):
    library, card = window.dock("library"), window.dock("card")
    qtbot.keyClick(window.view, Qt.Key.Key_L, Qt.KeyboardModifier.ControlModifier)
    qtbot.waitUntil(lambda: library.is_in_front and not card.is_in_front)

    assert library.isAncestorOf(window.focusWidget())

    def tabs():
        return [b for b in library.titleBarWidget().findChildren(QToolButton) if b.isVisible() and b.text()]

    qtbot.waitUntil(lambda: [tab.text() for tab in tabs()] == [card.windowTitle()])
    qtbot.mouseClick(tabs()[0], Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: card.is_in_front and not library.is_in_front)
    qtbot.waitUntil(window.view.hasFocus)


def test_f6_visits_the_panels_and_esc_returns_to_the_map(qtbot, window):
    visited = set()
    for _ in window.docks.by_id:
        qtbot.keyClick(window.focusWidget(), Qt.Key.Key_F6)
        visited |= {
            name for name, dock in window.docks.by_id.items() if dock.isAncestorOf(window.focusWidget())
        }
    assert {"turns", "figure", "log"} <= visited
    window.dock("log").content.setFocus()
    qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Escape)
    assert window.view.hasFocus()


def test_markup_in_names_stays_text_in_every_panel(open_window):
    name = "<h1>R&D"
    window = open_window(battle(figure(name, [2, 6]), figure(f"{name} 2", [3, 6], "foes")))
    window.session.aim_at(f"{name} 2")
    window.session.notify(Notice(name))
    widgets = window.findChildren(QWidget)
    labels = [w for w in widgets if isinstance(w, QLabel) and name in w.text()]
    assert len(labels) >= 3
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    assert [w.toolTip() for w in widgets if "<h1>" in w.toolTip()] == []
    assert [w.text() for w in widgets if isinstance(w, QAbstractButton) and "R&D" in w.text()] == []


AT_DOUBLE_SCALE = """
from hexbattle.ui.app import application
app = application()
from hexbattle.ui.launcher import Launcher
from tests.support.looks import clipped
launcher = Launcher()
launcher.window.session.settling.end()  # The panels are filled a moment after the map.
app.processEvents()
faults = clipped(launcher.window)
label = launcher.window.dock("turns").content.round
print(faults, label.grab().height() / label.height(), launcher.window.width() >= 1360)
launcher.dispose()
"""


def test_at_double_scaling_all_is_drawn_with_twice_the_pixels_and_still_fits(tmp_path):
    screen = {"name": "sharp", "x": 0, "y": 0, "width": 2732, "height": 1536}
    (tmp_path / "screens.json").write_text(json.dumps({"screens": [screen]}))
    settings = {
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
        "QT_SCALE_FACTOR": "2",
        "PYTHONPATH": str(Path(__file__).parents[2]),
    }
    command = [sys.executable, "-c", AT_DOUBLE_SCALE]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | settings, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "[] 2.0 True\n"), done.stderr


def test_the_longest_name_widens_neither_the_window_nor_a_panel(open_window):
    name = "W" * 199
    window = open_window(battle(figure(f"{name}A", [5, 5]), figure(f"{name}B", [6, 5], "foes")))
    first, second = window.session.battle.order()
    window.session.aim_at(first.id, second.id)
    for dock in window.docks.by_id.values():
        dock.reveal()
        QApplication.processEvents()
        QApplication.processEvents()
        assert dock.minimumSizeHint().width() < 400, dock.objectName()
    assert window.width() == 1366
