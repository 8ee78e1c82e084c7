"""Keeps the players' window on its screen while cables come and go."""

from PySide6.QtCore import QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from hexbattle.ui.projector.settings import SCREEN, WINDOWED

SETTLE_MS = 200  # A system announces one plug with a burst of changes.


def other_screens(gm_window: QWidget) -> list[QScreen]:
    """Those that a full-screen window would not hide the GM's on; a mirrored display is not one."""
    own = gm_window.screen().geometry()
    return [screen for screen in QGuiApplication.screens() if not screen.geometry().intersects(own)]


def chosen_screen(gm_window: QWidget) -> QScreen | None:
    """The remembered screen, or else any other. None stands for an ordinary window."""
    others = [] if WINDOWED.get() else other_screens(gm_window)
    return next((screen for screen in others if screen.name() == SCREEN.get()), others[0] if others else None)


class Placement(QObject):
    """Screens are held by name, since Qt deletes a `QScreen` when it is unplugged."""

    moved = Signal()

    def __init__(self, window: QWidget, gm_window: QWidget) -> None:
        super().__init__(window)
        self._window, self._gm_window = window, gm_window
        self._place: tuple[str, QRect] | None = None  # of the screen that it fills
        self.is_unplugged = self._is_stopped = False
        self._settle = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._settle.timeout.connect(self._follow_screens)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._plugged)
        app.screenRemoved.connect(self._unplugged)
        for screen in app.screens():
            screen.geometryChanged.connect(self._wait_for_quiet)
        SCREEN.watch(self, self.place)
        WINDOWED.watch(self, self.place)

    def place(self) -> None:
        """Shows the window where the settings say."""
        self._show_on(chosen_screen(self._gm_window))

    def stop(self) -> None:
        self._is_stopped = True

    def _plugged(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._wait_for_quiet)
        self._wait_for_quiet()

    def _unplugged(self, screen: QScreen) -> None:
        if self._place and screen.name() == self._place[0]:
            self._withdraw()
        self._wait_for_quiet()

    def _wait_for_quiet(self) -> None:
        self._settle.start()

    def _follow_screens(self) -> None:
        screen = chosen_screen(self._gm_window)
        if screen:
            self._show_on(screen)
        elif self._place:
            self._withdraw()

    def _withdraw(self) -> None:
        """Otherwise the system would put the full-screen window over the GM's."""
        self._window.hide()
        self._place, self.is_unplugged = None, True
        self.moved.emit()

    def _show_on(self, screen: QScreen | None) -> None:
        window, place = self._window, (screen.name(), screen.geometry()) if screen else None
        if self._is_stopped or (window.isVisible() and place == self._place):
            return
        self._place, self.is_unplugged = place, False
        window.hide()
        window.setWindowState(Qt.WindowState.WindowNoState)
        # Out of the GM's sight, it must never take the keyboard.
        window.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus, screen is not None)
        window.setScreen(screen or self._gm_window.screen())
        if screen:
            # A full-screen window goes to the screen that its geometry is on, whatever `setScreen` says.
            window.setGeometry(screen.geometry())
            window.setWindowState(Qt.WindowState.WindowFullScreen)
        else:
            room = self._gm_window.screen().availableGeometry()
            width = room.width() // 2
            place_in_room = QRect(0, 0, width, width * 9 // 16)
            place_in_room.moveBottomLeft(room.adjusted(24, 0, 0, -48).bottomLeft())
            window.setGeometry(place_in_room)
        window.show()
        self.moved.emit()
