"""The tool for the fight: select, move, turn, attack, and open doors."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication

from hexbattle.battle.figure import Figure
from hexbattle.battle.ground.walls import door_at, toggle_door
from hexbattle.frozen import frozen
from hexbattle.hexes import Point
from hexbattle.text import tr
from hexbattle.ui.play import telling
from hexbattle.ui.play.gestures import BoxSelection, Gesture, MoveGesture, TurnGesture
from hexbattle.ui.play.walking import walk_to
from hexbattle.ui.tool import Pointer, Tool

if TYPE_CHECKING:
    from hexbattle.ui.scene.view import MapView

DOOR_PIXELS = 11
Cursor = Qt.CursorShape


@frozen
class _Press:
    pointer: Pointer
    figure: str | None


class PlayTool(Tool):
    id = "play"
    icon = "pointer"
    shortcut = "V"
    order = 0
    cursor = Cursor.ArrowCursor
    shows_moves = True

    def __init__(self, view: "MapView") -> None:
        super().__init__(view)
        self.title = tr("Play")
        self.hint = tr("Select, move and attack")
        self.turns = 1  # that a dragged group may take
        self._press: _Press | None = None
        self._gesture: Gesture | None = None
        self._hovered: tuple[str, object] = ("", None)

    def press(self, pointer: Pointer) -> None:
        actor = self.session.actor
        if actor and self._is_on_handle(pointer):
            self._gesture = TurnGesture(self.view, actor)
            self.view.show_hint()
            return
        figure = self._figure_at(pointer)
        self._press = _Press(pointer, figure.id if figure else None)

    def move(self, pointer: Pointer) -> None:
        if self._press and not self._gesture:
            start = self._press.pointer
            if (pointer.position - start.position).manhattanLength() < QApplication.startDragDistance() / 2:
                return
            self._gesture = self._begin(self._press)
        if self._gesture is None:
            self._hover(pointer)
        elif self._gesture.move(pointer):
            self.view.show_hint()

    def release(self, pointer: Pointer) -> None:
        if self._press or self._gesture:
            self.move(pointer)
        press, gesture = self._press, self._gesture
        self.cancel()
        # A hand that slips within the figure's own hex meant a click.
        if gesture and not gesture.is_idle:
            gesture.finish(pointer)
        elif press:
            self._click(press.pointer, self.session.battle.find(press.figure))

    def double_click(self, pointer: Pointer) -> None:
        figure, actor = self._figure_at(pointer), self.session.actor
        if self.session.pick:
            self.press(pointer)
        elif figure and not (pointer.shift or pointer.ctrl) and self._is_target(figure):
            self.session.aim_at(None)
            self.session.select([figure.id])
        elif (
            actor
            and not figure
            and self.door_near(pointer.at) is None
            and pointer.hex in self.scene.marks.moves
        ):
            walk_to(self.session, actor.id, pointer.hex)
        else:
            self.press(pointer)

    def cancel(self) -> bool:
        gesture, had_any = self._gesture, bool(self._press or self._gesture)
        self._press = self._gesture = None
        if gesture:
            gesture.clear()
            self.view.viewport().setCursor(self.cursor)
            self._hovered = ("", None)
            self.view.show_hint()
        return had_any

    def leave(self) -> None:
        self._hovered = ("", None)
        self.view.show_hint()

    def tooltip(self, pointer: Pointer) -> str:
        battle = self.session.battle
        if self._is_on_handle(pointer):
            return tr("Drag to turn, or press Q or E")
        if figure := self._figure_at(pointer):
            return telling.figure_tip(battle, figure, self.session.actor)
        if (door := self.door_near(pointer.at)) is not None:
            return telling.door_tip(battle.map.walls[door])
        return telling.hex_tip(battle, pointer.hex)

    def status(self) -> str:
        if self._gesture:
            return self._gesture.status()
        battle, actor, (kind, thing) = self.session.battle, self.session.actor, self._hovered
        if kind == "foe" and actor and (foe := battle.find(str(thing))):
            return telling.foe_hint(actor, foe)
        return telling.turn_hint(battle, self.session.selected, actor)

    def door_near(self, at: Point) -> int | None:
        """The place among the walls of the door that a click there means."""
        return door_at(self.session.battle.map, at, max(0.2, DOOR_PIXELS / self.view.zoom))

    def _begin(self, press: _Press) -> Gesture:
        if press.figure is None:
            return BoxSelection(self.view, press.pointer)
        self.view.viewport().setCursor(Cursor.ClosedHandCursor)
        return MoveGesture(self.view, self.session.battle.figure(press.figure), press.pointer, self.turns)

    def _click(self, pointer: Pointer, figure: Figure | None) -> None:
        session, battle = self.session, self.session.battle
        if session.pick and session.pick(figure, pointer.hex):
            return
        if figure and (pointer.shift or pointer.ctrl):
            others = [key for key in session.selection if key != figure.id]
            session.select(others if figure.id in session.selection else [*others, figure.id])
        elif figure and self._is_target(figure):
            session.aim_at(figure.id)
        elif figure:
            if session.selection != (figure.id,):
                session.aim_at(None)
            session.select([figure.id])
        elif (door := self.door_near(pointer.at)) is not None:
            session.commit(toggle_door(battle, door))
        elif pointer.hex not in self.scene.marks.moves:
            session.aim_at(None)
            session.select_current()

    def _hover(self, pointer: Pointer) -> None:
        figure = self._figure_at(pointer)
        hovered: tuple[str, object] = ("", None)
        if self._is_on_handle(pointer):
            hovered = "grip", None
        elif figure:
            hovered = "foe" if self._is_target(figure) else "grip", figure.id
        elif self.door_near(pointer.at) is not None:
            hovered = "door", None
        if hovered != self._hovered:
            self._hovered = hovered
            cursors = {
                "grip": Cursor.OpenHandCursor,
                "foe": Cursor.CrossCursor,
                "door": Cursor.PointingHandCursor,
            }
            self.view.viewport().setCursor(cursors.get(hovered[0], self.cursor))
            self.view.show_hint()

    def _is_target(self, figure: Figure) -> bool:
        """Whether a click on it means an attack."""
        battle, actor = self.session.battle, self.session.actor
        if battle.setup or actor is None or actor.is_down or len(self.session.selection) > 1:
            return False
        return figure.is_foe_of(actor) and figure.is_present and not (figure.dead or figure.fallen)

    def _figure_at(self, pointer: Pointer) -> Figure | None:
        token = self.scene.token_at(pointer.at)
        return self.session.battle.find(token.id) if token else None

    def _is_on_handle(self, pointer: Pointer) -> bool:
        return self.scene.pieces.is_on_handle(QPointF(*pointer.at) * self.scene.frame.scale)
