"""Wheels and trackpads, as each system reports them."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QInputDevice, QWheelEvent
from PySide6.QtWidgets import QApplication

from hexbattle.ui.scene import scrolling
from tests.support.mouse import ALT, PLAIN

CTRL, SWIPING = Qt.KeyboardModifier.ControlModifier, Qt.ScrollPhase.ScrollUpdate


class Wheel(QWheelEvent):
    def __init__(self, turn, pixels=(0, 0), keys=PLAIN, phase=Qt.ScrollPhase.NoScrollPhase, pad=False, ms=0):
        at = QPointF(300, 260)
        super().__init__(at, at, QPoint(*pixels), QPoint(*turn), Qt.MouseButton.NoButton, keys, phase, False)
        self.setTimestamp(ms)
        self.kind = QInputDevice.DeviceType.TouchPad if pad else QInputDevice.DeviceType.Mouse

    def deviceType(self):
        return self.kind


@pytest.fixture
def scroll(window, monkeypatch):
    """Gives how far the map moved, or by how much it was zoomed."""

    def send(system, *args, **kwargs):
        view = window.view
        monkeypatch.setattr(scrolling, "sys", SimpleNamespace(platform=system))
        monkeypatch.setattr(scrolling, "QGuiApplication", SimpleNamespace(platformName=lambda: system))
        zoom, place = view.zoom, view.position_of_figure("A")
        QApplication.sendEvent(view.viewport(), Wheel(*args, **kwargs))
        return (view.position_of_figure("A") - place).toTuple() if view.zoom == zoom else view.zoom / zoom

    return send


@pytest.mark.parametrize(
    ("system", "event", "result"),
    [
        ("darwin", {"turn": (20, -60), "pixels": (10, -30), "phase": SWIPING}, (10, -30)),
        ("darwin", {"turn": (0, 120), "pixels": (0, 20)}, 1.2),
        ("darwin", {"turn": (0, 120), "pixels": (0, 60), "phase": SWIPING, "keys": CTRL}, 1.2),
        ("wayland", {"turn": (0, 96), "pixels": (0, 8), "phase": SWIPING, "pad": True}, (0, 8)),
        ("wayland", {"turn": (0, 120), "pad": True}, 1.2),
        ("xcb", {"turn": (0, 40), "pad": True}, (0, 20)),
        ("xcb", {"turn": (120, 0)}, (60, 0)),
        ("xcb", {"turn": (120, 0), "keys": ALT}, 1.2),
        ("win32", {"turn": (0, -22)}, (0, -11)),
        ("win32", {"turn": (0, 120)}, 1.2),
        ("win32", {"turn": (0, 30)}, 1.2**0.25),
        ("win32", {"turn": (0, 24), "keys": CTRL}, 1.2**0.2),
    ],
)
def test_fingers_pan_and_a_wheel_zooms(scroll, system, event, result):
    assert scroll(system, **event) == pytest.approx(result)


def test_on_windows_an_even_step_inside_a_swipe_does_not_zoom(scroll):
    assert scroll("win32", (0, 22), ms=1000) == (0, 11)
    assert scroll("win32", (0, 30), ms=1016) == (0, 15)
    assert scroll("win32", (0, 120), ms=2000) == pytest.approx(1.2)


def test_the_preference_overrules_the_guess(scroll):
    scrolling.SCROLLING.set("pan")
    assert scroll("win32", (0, 120)) == (0, 60)
    scrolling.SCROLLING.set("zoom")
    assert scroll("win32", (0, 24)) == pytest.approx(1.2**0.2)
