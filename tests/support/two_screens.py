"""Plays with real screens on the X display that it is started on, and prints what it finds as JSON."""

import json
import subprocess
import sys
import time

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hexbattle.document.document import Document
from hexbattle.ui.app import application
from hexbattle.ui.projector.control import Projector
from hexbattle.ui.session import Session
from tests.support.secrets import two_rooms

MONITORS = {
    "*laptop": "1366/340x768/190+0+0",
    "wall": "800/800x600/600+1366+0",
    "table": "1280/640x720/360+2166+0",
}
DESKTOP = "3446x768x24"


def plug(name):
    output = "screen" if name == "*laptop" else "none"
    subprocess.run(["xrandr", "--setmonitor", name, MONITORS[name], output], check=True, capture_output=True)


def unplug(name):
    subprocess.run(["xrandr", "--delmonitor", name], check=True, capture_output=True)


def wait_for(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        QTest.qWait(20)


class Evening:
    def __init__(self):
        from hexbattle.ui.window import MainWindow

        self.gm = MainWindow(Session(Document(two_rooms())))
        self.gm.show()
        self.gm.session.set_grid("large")
        self.gm.action("projector.show").trigger()
        self.players = self.gm.findChild(Projector).show.window
        self.found = {}

    def note(self, step, screen):
        """Waits for the picture on that screen, or for it to go, and notes what is truly there."""
        players = self.players

        def place():
            is_full = players.isVisible() and players.geometry() == players.screen().geometry()
            return players.screen().name() if is_full and players.isFullScreen() else None

        def shows_the_map():
            image = players.screen().grabWindow(0).toImage()
            spot = players.camera.position_of((7.5, 8.5)) * players.devicePixelRatioF()
            return place() is not None and image.pixelColor(spot).green() > 80

        wait_for(lambda: place() == screen and (screen is None or shows_the_map()))
        self.found[step] = {
            "screen": place(),
            "visible": players.isVisible(),
            "map": shows_the_map(),
            "warned": any("unplugged" in text for text in self.gm.notices.texts()),
            "hex": round(players.camera.zoom * players.devicePixelRatioF(), 1),
        }

    def first(self):
        self.note("opened", "wall")
        self.gm.action("view.projector").trigger()
        panel = self.gm.dock("projector").content
        QTest.keyClick(panel.screens, Qt.Key.Key_Down)
        self.note("chosen", "table")
        panel.calibration.begin()
        panel.calibration.length.setValue(12.7)  # the bar is a quarter of the width: 320 pixels in 5 inches
        panel.calibration.done.click()
        self.note("calibrated", "table")
        unplug("wall")
        unplug("table")
        self.note("unplugged", None)
        plug("table")
        self.note("replugged", "table")
        plug("wall")

    def second(self):
        self.note("opened", "table")


if __name__ == "__main__":
    application()
    evening = Evening()
    getattr(evening, sys.argv[1])()
    evening.gm.retire()
    print(json.dumps(evening.found))
