"""The GM's switches for the projector. Its window and all that draws it load at the first use."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPointF, Signal

from hexbattle.text import tr
from hexbattle.ui.projector.settings import CAMERA, CAMERAS, STATE
from hexbattle.ui.session import Notice
from hexbattle.ui.window import MainWindow

if TYPE_CHECKING:
    from hexbattle.ui.projector.show import Show

NOTICE = "projector"


class Projector(QObject):
    changed = Signal()

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.show: Show | None = None
        self.is_blank = False
        self.is_wanted = False  # it stays so when the GM's window closes
        self._before_crash = STATE.get()
        CAMERA.watch(self, self._tell)
        self.changed.connect(window.refresh_commands)
        window.started.connect(self._tell)
        window.recovered.connect(self._resume)
        window.leaving.connect(lambda: STATE.set("off"))
        window.closed.connect(self._end)

    def switch(self) -> None:
        if self.show:
            self.close()
        else:
            self.open()

    def open(self) -> "Show":
        if self.show is None:
            from hexbattle.ui.projector.relay import KeyRelay
            from hexbattle.ui.projector.show import Show

            self.is_wanted = True
            self.show = show = Show(self._window.view)
            show.window.set_blank(self.is_blank)
            KeyRelay(show.window, self._window)
            show.window.closed.connect(self.close)
            show.placement.moved.connect(self._follow_screen)
            show.placement.place()
        return self.show

    def close(self) -> None:
        self.is_wanted = False
        self._end()
        self._window.session.notice_withdrawn.emit(NOTICE)
        self._tell()

    def take_over(self, old_window: MainWindow) -> None:
        """Goes on as it was in the window that a change of language has replaced."""
        if old := old_window.findChild(Projector):
            self._before_crash = old._before_crash
            self.set_blank(old.is_blank)
            if old.is_wanted:
                self.open()

    def set_blank(self, is_blank: bool) -> None:
        """It may be set before the projector is on, so that it starts dark."""
        self.is_blank = is_blank
        if self.show:
            self.show.window.set_blank(is_blank)
        self._tell()

    def ping(self, at: tuple[float, float] | None = None) -> None:
        """At a place in yards; or else under the mouse, or in the middle of the GM's view."""
        from hexbattle.ui.projector.pings import Ping

        view = self._window.view
        pointer = view.pointer()
        place = QPointF(*at) if at else QPointF(*pointer.at) if pointer else view.center
        Ping(view.map_scene, place)
        if self.show:
            self.show.ping(place)

    def _resume(self) -> None:
        """The players get their picture back with the battle. A screen that was blank stays so."""
        state, self._before_crash = self._before_crash, "off"
        if state != "off" and self.show is None:
            self.set_blank(self.is_blank or state == "blank")
            self.open()

    def _end(self) -> None:
        show, self.show = self.show, None
        if show:
            show.end()

    def _follow_screen(self) -> None:
        session = self._window.session
        if self.show and self.show.placement.is_unplugged:
            text = tr("The projector is unplugged. The picture returns when it is plugged in again.")
            instead = tr("Use a window"), self.show.placement.place
            session.notify(Notice(text, "warning", (instead,), key=NOTICE, stays=True))
        else:
            session.notice_withdrawn.emit(NOTICE)
        self._tell()

    def _tell(self) -> None:
        STATE.set("off" if self.show is None else "blank" if self.is_blank else "on")
        if self.show:
            state = tr("blank") if self.is_blank else tr(CAMERAS[CAMERA.get()]).lower()
            caption = tr("Projector: {state}", state=state)
            self.show.outline.show_caption("" if self.show.placement.is_unplugged else caption)
        self.changed.emit()
