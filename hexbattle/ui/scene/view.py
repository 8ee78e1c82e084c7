"""The GM's view: it shows the session's battle, and keeps those at hand in sight."""

from dataclasses import replace

from PySide6.QtCore import QPoint, QPointF, QSizeF, QTimer
from PySide6.QtGui import QResizeEvent

from hexbattle.battle.board import Marks, gm_board
from hexbattle.battle.marks import marks_for
from hexbattle.battle.sight.fog_view import seen_ids
from hexbattle.document.document import Update
from hexbattle.hexes import Hex
from hexbattle.ui.scene.camera import REST_MS
from hexbattle.ui.scene.framing import around, framing
from hexbattle.ui.scene.pointer import PointerHandler
from hexbattle.ui.scene.results import results, victim_of
from hexbattle.ui.scene.tool_view import ToolView
from hexbattle.ui.session import Session


class MapView(ToolView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._is_framed = True  # until the GM moves the camera, a resize frames the battle anew
        self._is_watched = False
        self._has_struck = False  # then the view stays on the victim as the card closes
        self._marked: tuple[object, ...] = ()
        self._marked_battle = session.battle
        # Names move clear of the view's edge only once the camera rests, so that a pan costs nothing more.
        self._at_rest = QTimer(self, singleShot=True, interval=2 * REST_MS)
        self._at_rest.timeout.connect(self._keep_names_in_view)
        self.camera_moved.connect(self._at_rest.start)
        self.setMinimumSize(240, 200)
        session.changed.connect(self._follow)
        session.settling.ended.connect(self.show_marks)
        session.settling.ended.connect(self.map_scene.place_labels)
        session.selection_changed.connect(self._follow_selection)
        session.target_changed.connect(self._follow_target)
        session.grid_changed.connect(self._follow_grid)
        session.drag_changed.connect(self.map_scene.show_drag)
        self.map_scene.show_board(gm_board(session.battle))
        self._follow_grid()

    def set_tool(self, tool: PointerHandler) -> None:
        super().set_tool(tool)
        self.show_marks()

    def show_marks(self) -> None:
        if self._marks_inputs() != self._marked or self._marked_battle is not self.session.battle:
            self.map_scene.show_marks(self._marks())

    def position_of_hex(self, place: tuple[int, int]) -> QPoint:
        return self.position_of(self.session.battle.map.layout.center(Hex(*place)))

    def show_figure(self, *figure_ids: str | None) -> None:
        """Brings them into view, or only the last if they do not fit together."""
        board = self.map_scene.board
        tokens = [token for token in map(board.token, figure_ids) if token]
        if tokens and not self._is_down:
            self.stop_gliding()  # toward somebody else, which would carry these out of view
            margin = 0.6 + 24 / self.zoom
            if self.zoom_to_fit(around(board, tokens, 0.6)) < self.zoom:
                tokens = tokens[-1:]
            if not self.visible_yards().contains(around(board, tokens[-1:], margin)):
                self._is_framed = False
                self.keep_in_sight(around(board, tokens, margin))

    def at_hand(self) -> tuple[str, ...]:
        """Those on the card; or else one of the selection, and if possible one whom the players see."""
        session, seen = self.session, seen_ids(self.session.battle)
        return session.engagement or tuple(sorted(session.selection, key=lambda key: key not in seen)[:1])

    def show_at_hand(self) -> None:
        self.show_figure(*self.at_hand())

    def frame_battle(self) -> None:
        """Looks at what the present grid is for."""
        actor, size = self.session.actor, QSizeF(self.viewport().size())
        board, large = self.map_scene.board, self.session.grid == "large"
        if self._is_watched:
            board = replace(
                board, tokens=tuple(t for t in board.tokens if not (t.hidden or t.id in board.unseen))
            )
        self.look_at(*framing(board, size, large=large, focus=actor.id if actor else None))
        self._is_framed = True

    def set_watched(self, is_watched: bool) -> None:
        """While the projector follows this view, it is framed on the figures that the players see."""
        was_watched, self._is_watched = self._is_watched, is_watched
        if is_watched and not was_watched and self._is_framed:
            self.frame_battle()

    def look_at(self, center: QPointF, zoom: float | None = None) -> None:
        self._is_framed = False
        super().look_at(center, zoom)

    def zoom_by(self, factor: float, position: QPointF | None = None) -> None:
        self._is_framed = False
        super().zoom_by(factor, position)

    def pan_by(self, pixels: QPointF) -> None:
        self._is_framed = False
        super().pan_by(pixels)

    def settle(self) -> None:
        if self.zoom != self.map_scene.frame.scale:
            self.map_scene.pieces.labels.bounds = self.visible_yards()  # All names are placed anew anyway.
        super().settle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._is_framed:
            self.frame_battle()

    def _keep_names_in_view(self) -> None:
        self.map_scene.keep_names_within(self.visible_yards(), is_strict=False)

    # Following the session

    def _marks_inputs(self) -> tuple[object, ...]:
        session = self.session
        return session.selection, session.engagement, session.grid, self.tool.shows_moves

    def _marks(self) -> Marks:
        session, self._marked, self._marked_battle = self.session, self._marks_inputs(), self.session.battle
        actor = session.battle.find(session.engagement[0]) if session.engagement else session.actor
        is_shown = self.tool.shows_moves and len(session.selection) < 2
        large = session.grid == "large"
        return marks_for(
            session.battle, actor if is_shown else None, session.selection, session.target, large=large
        )

    def _follow(self, update: Update) -> None:
        battle, before = self.session.battle, update.before
        if update.cause == "save":
            return
        if self._is_down or update.cause == "load":
            self._cancel()
        paths = update.change.paths if update.change else ()
        # While the same figures are at hand, their tinted hexes and all labels can follow with the panels.
        marks = None if self._marks_inputs() == self._marked else self._marks()
        self.map_scene.show_board(gm_board(battle), marks, paths, in_haste=marks is None)
        if update.cause == "load":
            self.map_scene.finish_animations()
            self.frame_battle()
        elif battle.moment != before.moment and not battle.setup:
            self.show_figure(battle.turn)
        elif victim := update.change and victim_of(update.change):
            self._has_struck = True
            self.show_figure(victim)
        elif len(paths) == 1:
            self.show_figure(paths[0][0])
        if update.change and self.map_scene.animated:
            self.map_scene.show_blast(update.change.blast)
            for result in results(before, update.change):
                self.map_scene.float_text(*result)
        self.show_hint()

    def _follow_selection(self) -> None:
        self.show_marks()
        self.show_hint()

    def _follow_target(self) -> None:
        self._follow_selection()
        if self.session.engagement:
            self._has_struck = False
        if not self._has_struck:
            self.show_at_hand()

    def _follow_grid(self) -> None:
        self._cancel()
        self.map_scene.set_large(self.session.grid == "large")
        self.show_marks()
        self.frame_battle()
