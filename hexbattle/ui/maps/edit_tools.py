"""The tools that move and erase what is on the map."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPainterPath
from PySide6.QtWidgets import QWidget

from hexbattle.battle.ground.things import (
    Thing,
    added,
    all_things,
    floor_at,
    hidden_or_shown,
    moved_by,
    points_of,
    rearranged,
    replaced,
    things_in,
    turned_together,
)
from hexbattle.battle.map import Drawing, Floor, Label, Light, Map, Note, Prop, Wall
from hexbattle.battle.prop_kinds import BUILDS
from hexbattle.hexes import Hex, Point, plane
from hexbattle.messages import Msg
from hexbattle.text import tr
from hexbattle.ui import theme
from hexbattle.ui.keys import letter
from hexbattle.ui.maps.fields import bar
from hexbattle.ui.maps.prop_tool import TURN, seat
from hexbattle.ui.maps.tool import GRIP, MapTool, polygon, snapped, thing_under
from hexbattle.ui.maps.writing_tools import write
from hexbattle.ui.scene.layer import Frame
from hexbattle.ui.scene.layers.lamps import lamp_radius
from hexbattle.ui.scene.layers.writing import NOTE_RADIUS, label_box, smooth_path
from hexbattle.ui.scene.map_marks import pen
from hexbattle.ui.scene.prop_art import draw_prop
from hexbattle.ui.scene.view import MapView
from hexbattle.ui.tool import Pointer
from hexbattle.ui.widgets import icon_button


def _outline(thing: Thing, frame: Frame) -> QPainterPath:
    path = QPainterPath()
    match thing:
        case Prop():
            size = plane.times(BUILDS[thing.kind].size, thing.scale)
            if BUILDS[thing.kind].is_round:
                path.addEllipse(QPointF(*thing.at), size[0] / 2, size[1] / 2)
            else:
                path.addPolygon(polygon(plane.corners(thing.at, size, thing.angle)))
        case Label():
            path.addRect(label_box(thing, frame))
        case Note():
            path.addEllipse(QPointF(*thing.at), frame.px(NOTE_RADIUS + 2), frame.px(NOTE_RADIUS + 2))
        case Light():
            path.addEllipse(QPointF(*thing.at), 1.2 * lamp_radius(frame), 1.2 * lamp_radius(frame))
        case Drawing():
            return smooth_path(thing.points)
        case _:
            path.addPolygon(polygon(points_of(thing)))
    path.closeSubpath()
    return path


class _PickingTool(MapTool):
    def pick(self, pointer: Pointer) -> Thing | None:
        return thing_under(self.view, pointer.at)

    def highlight(
        self,
        things: Sequence[Thing],
        color: str,
        box: tuple[Point, Point] | None = None,
        ghosts: bool = False,
    ) -> None:
        def draw(painter: QPainter, frame: Frame) -> None:
            for thing in things:
                if ghosts and isinstance(thing, Prop):
                    draw_prop(painter, thing, frame.scale * frame.ratio, 0.8)
                path = _outline(thing, frame)
                painter.strokePath(path, pen("#90000000", frame.px(5)))
                painter.strokePath(path, pen(color, frame.px(2.5)))
            if box:
                painter.setPen(pen("#ffffff", frame.px(1.5), dashes=(frame.px(5), frame.px(5))))
                painter.setBrush(QColor(255, 255, 255, 25))
                painter.drawRect(polygon(box).boundingRect())

        area: QRectF = polygon(box or ()).boundingRect()
        for thing in things:
            area |= _outline(thing, self.scene.frame).controlPointRect().adjusted(-1, -1, 1, 1)
        self.scene.sketch(self.id, area, draw)


class EraseTool(_PickingTool):
    id, icon, shortcut, order = "erase", "eraser", "Shift+E", 410

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self.title = tr("Eraser")
        self.hint = tr(
            "Click or sweep over walls, props, labels and drawings. A click on a bare floor removes it."
        )
        self._swept: dict[Thing, None] = {}
        self._last: Point | None = None
        self._start = QPointF()

    def press(self, pointer: Pointer) -> None:
        self._last, self._start = pointer.at, pointer.position
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        if self._last is None:
            thing = self.pick(pointer) or floor_at(self.map, pointer.at)
            self.highlight([thing] if thing else [], theme.DANGER)
            return
        steps = math.ceil(math.dist(self._last, pointer.at) / pointer.px(GRIP)) or 1
        passed = (plane.along(self._last, pointer.at, step / steps) for step in range(1, steps + 1))
        self._swept |= dict.fromkeys(filter(None, (thing_under(self.view, point) for point in passed)))
        self._last = pointer.at
        self.highlight(list(self._swept), theme.DANGER)

    def release(self, pointer: Pointer) -> None:
        swept = self._swept
        is_click = (pointer.position - self._start).manhattanLength() < GRIP
        if is_click and not swept and (floor := floor_at(self.map, pointer.at)):
            swept = {floor: None}
        self.cancel()
        self.commit(Msg("Erase from the map"), replaced(self.map, swept))

    def double_click(self, pointer: Pointer) -> None:
        """Nothing, or a hasty second click would take what lay under the first."""

    def cancel(self) -> bool:
        was_sweeping, self._last, self._swept = self._last is not None, None, {}
        self._start = QPointF(-99, -99)
        self.leave()
        return was_sweeping


class ArrangeTool(_PickingTool):
    id, icon, shortcut, order = "arrange", "arrange", "Shift+M", 400
    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self.title = tr("Move map things")
        self.hint = tr(
            "Drag a prop, label, wall or corner; a box takes several. Q and E turn, Delete removes."
        )
        self.chosen: list[Thing] = []
        self._pressed: Pointer | None = None
        self._corner: Point | None = None
        self._is_boxing = False
        self._buttons: list[QWidget] = []
        self.session.changed.connect(self._forget_the_gone)

    def options(self) -> QWidget:
        self._buttons = [
            icon_button(icon, text, run, size=18)
            for icon, text, run in (
                ("turn-left", tr("Turn left"), lambda: self.turn(-3 * TURN)),
                ("turn-right", tr("Turn right"), lambda: self.turn(3 * TURN)),
                ("minus", tr("Make the props smaller"), lambda: self.grow(0.8)),
                ("add", tr("Make the props larger"), lambda: self.grow(1.25)),
                ("hidden", tr("Hide from the players, or show"), self.toggle_hidden),
                ("duplicate", tr("Make a copy"), self.duplicate),
                ("remove", tr("Remove from the map"), self.remove),
            )
        ]
        self.choose([])
        return bar(*self._buttons)

    def choose(self, things: Sequence[Thing]) -> None:
        self.chosen = list(dict.fromkeys(things))
        for button in self._buttons:
            button.setEnabled(bool(things))
        self.highlight(self.chosen, theme.ACCENT_BRIGHT)

    def _forget_the_gone(self) -> None:
        if self.chosen:
            standing = set(all_things(self.map))
            self.choose([thing for thing in self.chosen if thing in standing])

    def _change(self, label: Msg, new: Sequence[Thing]) -> None:
        self.commit(label, replaced(self.map, dict(zip(self.chosen, new, strict=True))))
        self.choose(new)

    def turn(self, degrees: float) -> None:
        self._change(Msg("Turn on the map"), turned_together(self.chosen, degrees))

    def grow(self, factor: float) -> None:
        def grown(prop: Prop) -> Prop:
            return prop.but(scale=min(4, max(0.25, round(prop.scale * factor, 2))))

        self._change(Msg("Resize props"), [grown(t) if isinstance(t, Prop) else t for t in self.chosen])

    def toggle_hidden(self) -> None:
        self._change(Msg("Hide or show on the map"), hidden_or_shown(self.chosen))

    def duplicate(self) -> None:
        offset = self.map.layout.center(Hex(1, 1))
        copies = [moved_by(thing, lambda point: plane.plus(point, offset)) for thing in self.chosen]
        self.commit(Msg("Copy on the map"), added(self.map, *copies))
        self.choose(copies)

    def remove(self) -> None:
        self.commit(Msg("Erase from the map"), replaced(self.map, dict.fromkeys(self.chosen)))

    def press(self, pointer: Pointer) -> None:
        thing = self.pick(pointer)
        self._pressed, self._corner = pointer, None
        floor = floor_at(self.map, pointer.at)
        self._is_boxing = thing is None and floor not in self.chosen
        if isinstance(thing, Wall) and len(self.chosen) < 2 and not pointer.shift:
            ends = (end for end in (thing.start, thing.end) if math.dist(end, pointer.at) < pointer.px(GRIP))
            self._corner = next(ends, None)
        if thing and pointer.shift:
            self.choose(
                [t for t in self.chosen if t != thing] if thing in self.chosen else [*self.chosen, thing]
            )
        elif thing and thing not in self.chosen:
            self.choose([thing])

    def _moves(self, pressed: Pointer, pointer: Pointer) -> dict[Thing, Thing]:
        """What each dragged thing would become."""
        if (pointer.position - pressed.position).manhattanLength() < 4 or not self.chosen:
            return {}
        things, move = self._motion(pressed, pointer)
        return {thing: moved_by(thing, move) for thing in things}

    def _motion(self, pressed: Pointer, pointer: Pointer) -> tuple[Sequence[Thing], Callable[[Point], Point]]:
        if corner := self._corner:
            built: tuple[Thing, ...] = (*self.map.walls, *self.map.floors)
            joined = [thing for thing in built if corner in points_of(thing)]
            goal = snapped(replaced(self.map, dict.fromkeys(joined)), pointer, "yards")
            return joined, lambda point: goal if point == corner else point
        offset, first = plane.minus(pointer.at, pressed.at), self.chosen[0]
        if any(isinstance(thing, Wall | Floor) for thing in self.chosen) and not pointer.is_free:
            offset = round(offset[0] * 2) / 2, round(offset[1] * 2) / 2
        elif isinstance(first, Prop):
            offset = plane.minus(
                seat(self.map, first.kind, plane.plus(first.at, offset), pointer.is_free), first.at
            )
        return self.chosen, lambda point: plane.plus(point, offset)

    def move(self, pointer: Pointer) -> None:
        if (pressed := self._pressed) is None:
            shape = Qt.CursorShape.OpenHandCursor if self.pick(pointer) else self.cursor
            self.view.viewport().setCursor(shape)
        elif self._is_boxing:
            self.highlight(
                self.chosen if pointer.shift else [], theme.ACCENT_BRIGHT, (pressed.at, pointer.at)
            )
        else:
            moved = list(self._moves(pressed, pointer).values())
            self.highlight(moved or self.chosen, theme.ACCENT_BRIGHT, ghosts=bool(moved))

    def release(self, pointer: Pointer) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and self._is_boxing:
            self.choose(
                [*(self.chosen if pointer.shift else ()), *things_in(self.map, pressed.at, pointer.at)]
            )
        elif pressed and (moves := self._moves(pressed, pointer)):
            map: Map = replaced(self.map, moves) if self._corner else rearranged(self.map, moves)
            chosen = [moves.get(thing, thing) for thing in self.chosen]
            self.commit(Msg("Move on the map"), map)
            self.choose(chosen)

    def double_click(self, pointer: Pointer) -> None:
        if isinstance(thing := self.pick(pointer), Label | Note):
            write(self.view, thing)
        else:
            self.press(pointer)

    def leave(self) -> None:
        """The choice stays marked while the mouse goes to the buttons."""

    def deactivate(self) -> None:
        self.choose([])
        super().leave()

    def cancel(self) -> bool:
        was_busy = self._pressed is not None or bool(self.chosen)
        self.choose(self.chosen if self._pressed else [])
        self._pressed = None
        return was_busy

    def _command(self, event: QKeyEvent) -> Callable[[], None] | None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            return self.remove
        keys = {"q": lambda: self.turn(-TURN), "e": lambda: self.turn(TURN), "h": self.toggle_hidden}
        return keys.get(letter(event))

    def claims(self, event: QKeyEvent) -> bool:
        # Even with nothing chosen: Delete must not take the selected figure instead.
        return self._command(event) is not None

    def key(self, event: QKeyEvent) -> bool:
        if (command := self._command(event)) and self.chosen:
            command()
        return command is not None
