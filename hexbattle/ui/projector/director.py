"""Points the projector's camera: at the action, after the GM's own view, or not at all."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, QPointF, QRectF, QSizeF, QTimer

from hexbattle.battle.board import Board
from hexbattle.hexes import Hex
from hexbattle.ui.projector.settings import CAMERA, SPANS, inch_on
from hexbattle.ui.projector.window import PlayersWindow
from hexbattle.ui.scene.framing import framing
from hexbattle.ui.scene.view import MapView

REST_MS = 150
LOOSEST = 0.72  # of the best zoom: a wider shot than this is taken anew
TIGHTEST = 0.9  # of its zoom: unless the best shot is wider than this, the camera only pans


class Director(QObject):
    def __init__(self, window: PlayersWindow, gm_view: MapView, is_gm_in_secret: Callable[[], bool]) -> None:
        super().__init__(window)
        self._window, self._camera = window, window.camera
        self._gm_view, self._is_gm_in_secret = gm_view, is_gm_in_secret
        self._locked_zooms: dict[bool, float] = {}  # by whether the grid is large
        self._goal: QPointF | None = None  # where the camera is or is gliding to
        self._has_begun = False
        self._was_in_secret = is_gm_in_secret()
        # The GM's center and zoom when they were last shown to the players.
        self._gm_in_public: tuple[QPointF, float] | None = None
        self._rest = QTimer(self, singleShot=True, interval=REST_MS)
        self._rest.timeout.connect(self._follow_gm)
        gm_view.camera_moved.connect(self._wait_for_gm)
        window.reshaped.connect(self.reframe)
        SPANS.watch(self, self.reframe)
        CAMERA.watch(self, self._change_mode)
        gm_view.set_watched(CAMERA.get() == "gm")
        self._note_gm()

    @property
    def inch(self) -> float | None:
        """The zoom that calibration fixes: on the large grid, a hex is one inch in every mode."""
        return inch_on(self._window.screen()) if self._window.scene.frame.large else None

    def follow_screen(self) -> None:
        """The window has been put on a screen. Before the first time, its size meant nothing."""
        self.reframe()
        self._has_begun = True

    def reframe(self, *, anew: bool = False) -> None:
        """After a change of grid, screen or size; `anew` for another battle."""
        if anew or not self._has_begun:
            self._goal = None
            self._locked_zooms.clear()
        shot, mode = self._window.action_shot(self.inch), CAMERA.get()
        if mode == "locked" and self._goal is not None:
            self._aim(
                self._goal, self.inch or self._locked_zooms.get(self._window.scene.frame.large, shot.zoom)
            )
        elif mode == "gm":
            self._aim(*self._gm_shot())
        else:
            self._aim(shot.center, shot.zoom)

    def follow_action(self, board: Board, focus: Sequence[str] = (), blast: Sequence[Hex] = ()) -> None:
        """It stays put while it shows what matters, since a restless picture tires.

        The board is the one about to be shown, and `focus` holds the ids of an attacker and its targets.
        """
        if CAMERA.get() != "action" or self._goal is None:
            return
        best = self._window.action_shot(self.inch, board, focus, blast)
        zoom, seen = self._camera.zoom, self._room_yards()
        is_close_enough = zoom >= best.zoom * LOOSEST
        if is_close_enough and seen.contains(best.subject) and not self._hides_scenery(seen, best.scenery):
            return
        if is_close_enough and zoom * TIGHTEST <= best.zoom and not best.scenery:
            panned = self._window.action_shot(zoom, board, focus, blast)
            best = panned if panned.subject.contains(best.subject) else best
        self._aim(best.center, best.zoom, glide=True)

    def follow_secrecy(self, *, anew: bool) -> None:
        """After seeing to an unseen figure, the GM's view goes back to where the players last had it.

        Otherwise the projector would catch up with it, and so point to that figure.
        """
        was_in_secret, self._was_in_secret = self._was_in_secret, self._is_gm_in_secret()
        if anew:
            self._gm_in_public = None
            self._note_gm()
        elif was_in_secret and not self._was_in_secret and CAMERA.get() == "gm":
            view = self._gm_view
            if self._gm_in_public:
                view.look_at(*self._gm_in_public)
            else:
                view.frame_battle()
            view.show_at_hand()

    def point_out(self, at: QPointF) -> bool:
        """Brings a place into view. False if the camera is locked."""
        if CAMERA.get() == "locked":
            return False
        if not self._room_yards().adjusted(0.5, 0.5, -0.5, -0.5).contains(at):
            self._aim(at - self._window.room().center() / self._camera.zoom, self._camera.zoom, glide=True)
        return True

    def place_by_hand(self, center: QPointF, zoom: float | None = None) -> None:
        CAMERA.set("locked")
        self._aim(center, self.inch or zoom or self._camera.zoom)

    def _room_yards(self) -> QRectF:
        room, zoom = self._window.room(), self._camera.zoom
        return QRectF(room.topLeft() / zoom, room.size() / zoom).translated(self._goal or self._camera.center)

    @staticmethod
    def _hides_scenery(seen: QRectF, scenery: QRectF | None) -> bool:
        return scenery is not None and not seen.adjusted(-1, -1, 1, 1).contains(scenery)

    def _change_mode(self) -> None:
        self._gm_view.set_watched(CAMERA.get() == "gm")
        if CAMERA.get() != "locked":
            self.reframe(anew=True)

    def _note_gm(self) -> None:
        if not (self._was_in_secret or self._is_gm_in_secret()):
            self._gm_in_public = self._gm_view.center, self._gm_view.zoom

    def _wait_for_gm(self) -> None:
        self._note_gm()
        if CAMERA.get() == "gm" and not self._is_gm_in_secret():
            self._rest.start()
        else:
            self._rest.stop()

    def _follow_gm(self) -> None:
        if CAMERA.get() == "gm" and not self._is_gm_in_secret():
            self._aim(*self._gm_shot(), glide=True)

    def _gm_shot(self) -> tuple[QPointF, float]:
        """While the GM sees to an unseen figure, it is what the map showed before, or would show on F."""
        view, room = self._gm_view, self._window.room()
        size, center, scale = QSizeF(view.viewport().size()), view.center, view.zoom
        if self._is_gm_in_secret():
            board, large = self._window.view.board, self._window.scene.frame.large
            center, scale = self._gm_in_public or framing(board, size, large=large)
        area = QRectF(QPointF(), size / scale)
        area.moveCenter(center)
        zoom = self.inch or min(room.width() / area.width(), room.height() / area.height())
        return area.center() - room.center() / zoom, zoom

    def _aim(self, center: QPointF, zoom: float, *, glide: bool = False) -> None:
        self._goal = center
        self._locked_zooms[self._window.scene.frame.large] = zoom
        if glide and abs(zoom / self._camera.zoom - 1) < 1e-6:
            self._camera.glide_to(center)
        else:
            if glide:
                self._window.dissolve()
            self._camera.look_at(center, zoom)
        self._window.look_from(center, zoom)
