"""Tells a swipe on a trackpad, which pans the map, from a turn of the wheel, which zooms it."""

import sys

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication, QInputDevice, QWheelEvent

from hexbattle.text import later
from hexbattle.ui.preferences import Setting

SCROLLING = Setting(
    "map/scrolling",
    "by_device",
    title=later("Scrolling over the map"),
    section=later("Map"),
    tip=later("With Ctrl held, it always zooms."),
    choices={
        "by_device": later("A wheel zooms, a trackpad pans"),
        "zoom": later("Zooms"),
        "pan": later("Pans"),
    },
)
NOTCH = 120  # of a wheel, in Qt's eighths of a degree
_FINEST_WHEEL = 15  # a smooth wheel turns by eighths of a notch
_PIXELS_A_NOTCH = 60
_SWIPE_GAP_MS = 300


class Scrolling:
    def __init__(self) -> None:
        self._swiped_at: int | None = None

    def pan(self, event: QWheelEvent) -> QPointF | None:
        """The pixels by which this event moves the map, or None if it zooms."""
        # Windows sends a pinch as the wheel with Ctrl.
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return None
        choice = SCROLLING.get()
        if not (choice == "pan" or _is_sideways(event) or (choice == "by_device" and self._is_swipe(event))):
            return None
        if event.phase() != Qt.ScrollPhase.NoScrollPhase and not event.pixelDelta().isNull():
            return QPointF(event.pixelDelta())
        return QPointF(event.angleDelta()) * (_PIXELS_A_NOTCH / NOTCH)

    def _is_swipe(self, event: QWheelEvent) -> bool:
        if event.phase() != Qt.ScrollPhase.NoScrollPhase:  # macOS and Wayland say when fingers land and lift
            return True
        if sys.platform != "win32":
            # Wayland calls every mouse a touchpad.
            is_pad = event.deviceType() == QInputDevice.DeviceType.TouchPad
            return is_pad and not QGuiApplication.platformName().startswith("wayland")
        # Windows calls both a mouse. Only fingers give uneven steps, and some of theirs are even by chance.
        now = event.timestamp()
        goes_on = self._swiped_at is not None and 0 <= now - self._swiped_at < _SWIPE_GAP_MS
        self._swiped_at = now if goes_on or event.angleDelta().y() % _FINEST_WHEEL else None
        return self._swiped_at is not None


def _is_sideways(event: QWheelEvent) -> bool:
    """With Alt held, as for placing a figure, Qt reports an ordinary wheel as turning sideways."""
    turn = event.angleDelta()
    return abs(turn.x()) > abs(turn.y()) and not event.modifiers() & Qt.KeyboardModifier.AltModifier
