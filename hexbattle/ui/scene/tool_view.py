"""The mouse and the keys on the GM's map. The left button goes to a tool, and the rest moves the camera."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from hexbattle.hexes import Hex
from hexbattle.ui.context import ContextSpot
from hexbattle.ui.scene.camera import CameraView
from hexbattle.ui.scene.pointer import Pointer, PointerHandler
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


class ToolView(CameraView):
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
        self._hint_due = QTimer(self, singleShot=True, interval=HINT_MS)
        self._hint_due.timeout.connect(self._write_hint)
        self._creep = QTimer(self, interval=25)
        self._creep.timeout.connect(self._follow_pointer_out)
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)
        self.viewport().setMouseTracking(True)

    def set_tool(self, tool: PointerHandler) -> None:
        if tool is not self.tool:
            self._cancel()
            self.tool.leave()
            self.tool.deactivate()
            self.tool = tool
            tool.activate()
        self.viewport().setCursor(tool.cursor)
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

    def hex_at(self, position: QPoint | QPointF) -> Hex:
        return self.session.battle.map.layout.hex_at(*self.yards_at(position))

    def position_of_figure(self, figure_id: str) -> QPoint:
        return self.position_of(self.map_scene.token_center(figure_id))

    def pointer(self) -> Pointer | None:
        """Where the mouse is, if it is over the map."""
        return self._pointer and self._point(self._pointer.position, self._pointer.modifiers)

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
            with self.session.reporting():
                (self.tool.double_click if is_second else self.tool.press)(pointer)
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
                with self.session.reporting():
                    self.tool.release(self._point(event.position(), event.modifiers()))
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
