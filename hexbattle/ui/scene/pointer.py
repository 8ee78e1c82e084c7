"""What the GM's view hands the mouse and the keys to."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from hexbattle.frozen import frozen
from hexbattle.hexes import Hex, Point


@frozen
class Pointer:
    """Where the mouse is. The hex may be off the map."""

    at: Point  # yards
    hex: Hex
    position: QPointF  # the view's pixels
    scale: float  # pixels a yard
    modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier
    is_down: bool = False  # the left button, in a gesture that was not cancelled

    @property
    def is_free(self) -> bool:
        """Alt lifts snapping and the limits of a move. So does Ctrl, as many desktops keep Alt-drag."""
        return self.ctrl or bool(self.modifiers & Qt.KeyboardModifier.AltModifier)

    @property
    def shift(self) -> bool:
        return bool(self.modifiers & Qt.KeyboardModifier.ShiftModifier)

    @property
    def ctrl(self) -> bool:
        return bool(self.modifiers & Qt.KeyboardModifier.ControlModifier)

    def px(self, pixels: float) -> float:
        """The yards that so many pixels cover."""
        return pixels / self.scale


class PointerHandler:
    """Gets the left button; the view keeps the others for panning and menus. This one does nothing."""

    id = ""
    hint = ""  # translated
    cursor = Qt.CursorShape.CrossCursor
    shows_moves = False  # whether the map tints where the acting figure can go

    def activate(self) -> None:
        """It has been taken in hand."""

    def deactivate(self) -> None:
        """It has been put down, after `cancel` and `leave`."""

    def press(self, pointer: Pointer) -> None: ...

    def move(self, pointer: Pointer) -> None:
        """With the button down or up. Also called when a modifier key changes."""

    def release(self, pointer: Pointer) -> None: ...

    def double_click(self, pointer: Pointer) -> None:
        """In place of the second press."""
        self.press(pointer)

    def leave(self) -> None:
        """The mouse has left the map."""

    def key(self, event: QKeyEvent) -> bool:
        """Whether it used the key. Only the keys that it `claims` come here if they are shortcuts."""
        return False

    def claims(self, event: QKeyEvent) -> bool:
        """Whether it wants this key now, ahead of the window's shortcuts."""
        return False

    def cancel(self) -> bool:
        """Drops the gesture in progress, on Esc or when the battle changes under a drag.

        False if there was none; Esc then goes back to the first tool.
        """
        return False

    def tooltip(self, pointer: Pointer) -> str:
        """Plain text."""
        return ""

    def status(self) -> str:
        """For the status line. Call `view.show_hint()` when it changes."""
        return self.hint
