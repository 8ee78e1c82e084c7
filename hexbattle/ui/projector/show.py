"""Everything that exists while the projector is on."""

from PySide6.QtCore import QPointF

from hexbattle.battle.players.view import player_view
from hexbattle.ui.projector.feed import Feed
from hexbattle.ui.projector.outline import CameraOutline
from hexbattle.ui.projector.pings import Ping
from hexbattle.ui.projector.screens import Placement
from hexbattle.ui.projector.settings import MIRRORED, PANELS, TEXT_SIZE, TURN
from hexbattle.ui.projector.window import PlayersWindow
from hexbattle.ui.scene.view import MapView

PING_INSET = 30  # pixels


class Show:
    """Its parts are children of the window, and go with it."""

    def __init__(self, gm_view: MapView) -> None:
        session, animated = gm_view.session, gm_view.map_scene.animated
        self.window = PlayersWindow(player_view(session.battle), session.settling, animated=animated)
        self._gm_view = gm_view
        self._feed = Feed(self.window, gm_view)
        self.director = self._feed.director
        self.outline = CameraOutline(gm_view, self.window, self.director)
        self.placement = Placement(self.window, gm_view.window())
        self.placement.moved.connect(self.director.follow_screen)
        for setting in (TURN, MIRRORED):
            setting.watch(self.window, self._turn)
        self._turn()
        PANELS.watch(self.window, self._show_panels)
        TEXT_SIZE.watch(self.window, self._show_panels)
        self._show_panels()

    def ping(self, at: QPointF) -> None:
        """Beyond a locked camera's edge, it shows at the edge on that side."""
        if not self.director.point_out(at):
            inset = PING_INSET / self.window.camera.zoom
            seen = self.window.camera.visible_yards().adjusted(inset, inset, -inset, -inset)
            at = QPointF(
                min(max(at.x(), seen.left()), seen.right()), min(max(at.y(), seen.top()), seen.bottom())
            )
        Ping(self.window.scene, at)

    def end(self) -> None:
        self._gm_view.set_watched(False)
        self.outline.remove()
        self.placement.stop()
        self.window.hide()
        self.window.deleteLater()

    def _show_panels(self) -> None:
        self.window.set_panels(PANELS.get(), TEXT_SIZE.get() / 100)

    def _turn(self) -> None:
        self.window.set_turn(TURN.get(), mirrored=MIRRORED.get())
