"""The GM's view: it shows the session's battle, moves the camera, and hands the left button to a tool."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, QPointF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from hexbattle.battle.board import Marks, gm_board
from hexbattle.battle.marks import marks_for
from hexbattle.battle.sight.fog_view import seen_ids
from hexbattle.document.document import Update
from hexbattle.hexes import Hex
from hexbattle.messages import Problem
from hexbattle.ui.context import ContextSpot
from hexbattle.ui.scene.camera import REST_MS, CameraView
from hexbattle.ui.scene.framing import around, framing
from hexbattle.ui.scene.pointer import Pointer, PointerHandler
from hexbattle.ui.scene.results import results, victim_of
from hexbattle.ui.scene.scene import MapScene
from hexbattle.ui.scene.scrolling import NOTCH, Scrolling
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import as_tooltip

Button = Qt.MouseButton
WHEEL_STEP = 1.2
HINT_MS = 90
CREEP_PIXELS = 14
_MODIFIER_KEYS = {
    Qt.Key.Key_Alt: Qt.KeyboardModifier.AltModifier,
    Qt.Key.Key_Shift: Qt.KeyboardModifier.ShiftModifier,
    Qt.Key.Key_Control: Qt.KeyboardModifier.ControlModifier,
}


class MapView(CameraView):
    context_requested = Signal(object, QPoint)  # a ContextSpot, and where on the screen
    tool_dismissed = Signal()  # Esc, with nothing to cancel

    def __init__(self, session: Session) -> None:
        super().__init__(MapScene())
        self.map_scene.setParent(self)
        self.session = session
        self.tool = PointerHandler()
        self._pointer: Pointer | None = None
        self._is_down = False
        self._panning: tuple[QPointF, bool] | None = None  # the last position, and whether it has moved
        self._scrolling = Scrolling()
        self._is_framed = True  # until the GM moves the camera, a resize frames the battle anew
        self._is_watched = False
        self._has_struck = False  # then the view stays on the victim as the card closes
        self._marked: tuple[object, ...] = ()
        self._marked_battle = session.battle
        self._hint_due = QTimer(self, singleShot=True, interval=HINT_MS)
        self._hint_due.timeout.connect(self._write_hint)
        self._creep = QTimer(self, interval=25)
        self._creep.timeout.connect(self._follow_pointer_out)
        # Names move clear of the view's edge only once the camera rests, so that a pan costs nothing more.
        self._at_rest = QTimer(self, singleShot=True, interval=2 * REST_MS)
        self._at_rest.timeout.connect(self._keep_names_in_view)
        self.camera_moved.connect(self._at_rest.start)
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)
        self.viewport().setMouseTracking(True)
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
        if tool is not self.tool:
            self._cancel()
            self.tool.leave()
            self.tool.deactivate()
            self.tool = tool
            tool.activate()
        self.viewport().setCursor(tool.cursor)
        self.show_marks()
        self.show_hint()

    def show_hint(self) -> None:
        """During a drag the line is rewritten a few times a second, and not in every frame."""
        if not self._is_down:
            self._write_hint()
        elif not self._hint_due.isActive():
            self._hint_due.start()

    def _write_hint(self) -> None:
        self._hint_due.stop()
        self.session.hinted.emit(self.tool.status())

    def show_marks(self) -> None:
        if self._marks_inputs() != self._marked or self._marked_battle is not self.session.battle:
            self.map_scene.show_marks(self._marks())

    def hex_at(self, position: QPoint | QPointF) -> Hex:
        return self.session.battle.map.layout.hex_at(*self.yards_at(position))

    def position_of_hex(self, place: tuple[int, int]) -> QPoint:
        return self.position_of(self.session.battle.map.layout.center(Hex(*place)))

    def position_of_figure(self, figure_id: str) -> QPoint:
        return self.position_of(self.map_scene.token_center(figure_id))

    def pointer(self) -> Pointer | None:
        """Where the mouse is, if it is over the map."""
        return self._pointer and self._point(self._pointer.position, self._pointer.modifiers)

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

    def _keep_names_in_view(self) -> None:
        self.map_scene.keep_names_within(self.visible_yards(), is_strict=False)

    # Following the session

    def _marks_inputs(self) -> tuple[object, ...]:
        session = self.session
        is_shown = self.tool.shows_moves
        return session.selection, session.engagement, session.grid, is_shown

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
        elif (battle.round, battle.turn, battle.setup) != (
            before.round,
            before.turn,
            before.setup,
        ) and not battle.setup:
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

    # The mouse

    def _point(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> Pointer:
        at = self.yards_at(position)
        place = self.session.battle.map.layout.hex_at(*at)
        self._pointer = Pointer(at, place, position, self.zoom, modifiers, self._is_down)
        return self._pointer

    def _cancel(self) -> bool:
        self._is_down = False
        return self.tool.cancel()

    def _press(self, event: QMouseEvent, *, is_second: bool) -> None:
        self.stop_gliding()
        self.settle()
        if event.button() == Button.LeftButton:
            self._is_down = True
            pointer = self._point(event.position(), event.modifiers())
            try:
                (self.tool.double_click if is_second else self.tool.press)(pointer)
            except Problem as problem:
                self.session.report(problem)
        elif event.button() in (Button.MiddleButton, Button.RightButton):
            self._panning = event.position(), False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._press(event, is_second=False)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._press(event, is_second=True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._panning:
            last, has_moved = self._panning
            offset = event.position() - last
            if has_moved or offset.manhattanLength() >= QApplication.startDragDistance() / 2:
                if not has_moved:
                    self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
                self._panning = event.position(), True
                self.pan_by(offset)
            return
        self.tool.move(self._point(event.position(), event.modifiers()))
        if (
            self._is_down
            and not self._creep.isActive()
            and not self.viewport().rect().contains(event.position().toPoint())
        ):
            self._creep.start()

    def _follow_pointer_out(self) -> None:
        """A drag past the view's edge takes the camera along."""
        pointer, port = self._pointer, self.viewport()
        x, y = pointer.position.toTuple() if pointer else (0, 0)
        beyond = QPointF(x - min(max(x, 0), port.width()), y - min(max(y, 0), port.height()))
        if pointer is None or not self._is_down or beyond.isNull():
            self._creep.stop()
            return
        self.pan_by(beyond * -min(0.3, CREEP_PIXELS / beyond.manhattanLength()))
        self.tool.move(self._point(pointer.position, pointer.modifiers))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Button.LeftButton:
            was_down, self._is_down = self._is_down, False
            if was_down:
                try:
                    self.tool.release(self._point(event.position(), event.modifiers()))
                except Problem as problem:
                    self.session.report(problem)
        elif self._panning:
            has_moved, self._panning = self._panning[1], None
            self.viewport().setCursor(self.tool.cursor)
            if event.button() == Button.RightButton and not has_moved and not self._cancel_drag():
                self._ask_for_menu(event.position())

    def _cancel_drag(self) -> bool:
        was_down = self._is_down
        if was_down:
            self._cancel()
        return was_down

    def _ask_for_menu(self, position: QPointF) -> None:
        pointer = self._point(position, Qt.KeyboardModifier.NoModifier)
        token = self.map_scene.token_at(pointer.at)
        place = token.hex if token else pointer.hex if self.session.battle.map.has(pointer.hex) else None
        spot = ContextSpot(token.id if token else None, place, pointer.at)
        self.context_requested.emit(spot, self.viewport().mapToGlobal(position.toPoint()))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        # The mouse's menu waits for the release, to tell a click from a pan.
        if event.reason() == QContextMenuEvent.Reason.Keyboard and (actor := self.session.actor):
            self._ask_for_menu(QPointF(self.position_of_figure(actor.id)))
        event.accept()

    def wheelEvent(self, event: QWheelEvent) -> None:
        pixels = self._scrolling.pan(event)
        if pixels is None:
            if notches := (event.angleDelta().y() or event.angleDelta().x()) / NOTCH:
                self.zoom_by(WHEEL_STEP**notches, event.position())
        elif not pixels.isNull():
            self.pan_by(pixels)
            self.tool.move(self._point(event.position(), event.modifiers()))  # another hex is under it now
        event.accept()

    def viewportEvent(self, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            pointer = self._point(QPointF(event.pos()), QApplication.keyboardModifiers())
            text = "" if self._is_down else self.tool.tooltip(pointer)
            QToolTip.showText(event.globalPos(), as_tooltip(text) if text else "", self.viewport())
            return True
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom_by(1 + event.value(), event.position())
            return True
        if kind == QEvent.Type.Leave and not self._is_down:
            self._pointer = None
            self.tool.leave()
        return super().viewportEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._is_framed:
            self.frame_battle()

    # The keyboard

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            # A lone Alt would otherwise open the menu bar in the middle of a drag.
            is_ours = self._is_down and event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Alt)
            if is_ours or self.tool.claims(event):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            was_down = self._is_down
            if not self._cancel() and not was_down:
                self.tool_dismissed.emit()
        elif not self._follow_modifier(event, is_pressed=True) and not self.tool.key(event):
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not self._follow_modifier(event, is_pressed=False):
            event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        # The release may never come.
        if event.reason() in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self._cancel_drag()
            self._panning = None
        super().focusOutEvent(event)

    def _follow_modifier(self, event: QKeyEvent, *, is_pressed: bool) -> bool:
        modifier, pointer = _MODIFIER_KEYS.get(Qt.Key(event.key())), self.pointer()
        if modifier is None or pointer is None:
            return False
        held = event.modifiers() | modifier if is_pressed else event.modifiers() & ~modifier
        self._pointer = replace(pointer, modifiers=held)
        self.tool.move(self._pointer)
        return True
