"""The tools for walls, rooms, doors and windows."""

import math
from typing import ClassVar

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from hexbattle.battle.ground.walls import opening_at, wall_at, with_opening, with_walls
from hexbattle.battle.map import Ground, Wall, WallKind, WallStyle
from hexbattle.hexes import Point, plane
from hexbattle.messages import Msg
from hexbattle.text import number, tr
from hexbattle.ui import icons, theme
from hexbattle.ui.maps.fields import Palette, bar, check, choice, ground_swatches, titled
from hexbattle.ui.maps.tool import GRIP, MapTool, Snap, polygon, snapped
from hexbattle.ui.scene.layer import Frame
from hexbattle.ui.scene.map_marks import pen
from hexbattle.ui.scene.text import draw_tag
from hexbattle.ui.scene.view import MapView
from hexbattle.ui.session import Notice
from hexbattle.ui.tool import Pointer
from hexbattle.ui.widgets import Segmented, tip
from hexbattle.ui.widgets.keyboard import ENTERS


class _BuildingTool(MapTool):
    """Goes from one snapped point to another."""

    snap: Snap = "yards"
    anchor: Point | None = None
    _styles: Segmented | None = None

    def spot(self, pointer: Pointer) -> Point:
        return snapped(self.map, pointer, self.snap)

    def building_options(self) -> list[QWidget]:
        snaps: list[tuple[Snap, str]] = [
            ("yards", tr("Yards")),
            ("hexes", tr("Hexes")),
            ("off", tr("Anywhere")),
        ]
        styles: list[tuple[WallStyle, str]] = [
            ("stone", tr("Masonry")),
            ("timber", tr("Timber")),
            ("thin", tr("Thin")),
        ]
        self.snaps = choice(snaps, self.snap, lambda snap: setattr(self, "snap", snap))
        self._styles = choice(styles, self.map.wall_style, self._restyle)
        tip(self._styles, tr("How all of this map's walls look. Thin suits a picture that shows its own."))
        self.session.changed.connect(self._show_style)
        return [titled(tr("Snap"), self.snaps), titled(tr("Walls"), self._styles)]

    def _show_style(self) -> None:
        if self._styles and self._styles.value() != self.map.wall_style:
            self._styles.set_value(self.map.wall_style)

    def _restyle(self, style: WallStyle) -> None:
        self.commit(Msg("Change the walls' look"), self.map.but(wall_style=style))

    def outline(self, points: list[Point], text: str = "", color: str = theme.ACCENT_BRIGHT) -> None:
        """Previews lines through the points, with a handle at each and words in their middle."""

        def draw(painter: QPainter, frame: Frame) -> None:
            line = polygon(points)
            for one in (pen("#a0000000", frame.px(7)), pen(color, frame.px(4))):
                painter.setPen(one)
                painter.drawPolyline(line)
            painter.setPen(pen("#000000", frame.px(1.5)))
            painter.setBrush(QColor("white"))
            for point in points:
                painter.drawEllipse(QPointF(*point), frame.px(4.5), frame.px(4.5))
            if text:
                middle = line.boundingRect().center()
                draw_tag(painter, frame, (middle.x(), middle.y() - frame.px(18)), text)

        self.preview(points, draw)

    def cancel(self) -> bool:
        was_building, self.anchor = self.anchor is not None, None
        self.leave()
        return was_building


def _yards(start: Point, end: Point) -> str:
    return tr("{yards} yd", yards=number(math.dist(start, end), 1))


class WallTool(_BuildingTool):
    id, icon, shortcut, order = "wall", "wall", "Shift+W", 230

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self.title = tr("Walls")
        self.hint = tr(
            "Drag out a wall, or click corner after corner and double-click to end. Ctrl: no snapping."
        )
        self._first: Point | None = None  # of a chain of clicks

    def options(self) -> QWidget:
        return bar(*self.building_options())

    def press(self, pointer: Pointer) -> None:
        if self.anchor is None:
            self.anchor, self._first = self.spot(pointer), None

    def move(self, pointer: Pointer) -> None:
        spot = self.spot(pointer)
        if self.anchor is None or self.anchor == spot:
            self.outline([spot])
        else:
            self.outline([self.anchor, spot], _yards(self.anchor, spot))

    def release(self, pointer: Pointer) -> None:
        start, end = self.anchor, self.spot(pointer)
        if start is None:
            return
        if math.dist(start, end) < pointer.px(3):
            self._first = self._first or start
            return
        self.cancel()
        self.commit(Msg("Build a wall"), with_walls(self.map, [start, end]))
        if self._first not in (None, end):
            self.anchor = end

    def double_click(self, pointer: Pointer) -> None:
        self.cancel()

    def claims(self, event: QKeyEvent) -> bool:
        return self.anchor is not None and event.key() in (*ENTERS, Qt.Key.Key_Escape)

    def key(self, event: QKeyEvent) -> bool:
        return self.claims(event) and self.cancel()


class RoomTool(_BuildingTool):
    id, icon, shortcut, order = "room", "room", "Shift+R", 220

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self.title = tr("Rooms")
        self.hint = tr("Drag from corner to corner. Rooms that touch share one wall.")
        self.floor: Ground | None = "wood"
        self.floors: Palette[Ground | None] | None = None
        self._is_tracing = False

    def options(self) -> QWidget:
        floors: list[tuple[Ground | None, QIcon, str]] = [
            *ground_swatches(("wood", "stone", "earth", "sand")),
            (None, icons.icon("close"), tr("No floor")),
        ]
        self.floors = Palette(floors, self.floor, self._choose_floor)
        self.activate()
        return bar(titled(tr("Floor"), self.floors), *self.building_options())

    def _choose_floor(self, floor: Ground | None) -> None:
        self.floor = floor

    def activate(self) -> None:
        """A room that is traced on a picture should not hide it."""
        if self.floors and self._is_tracing != bool(self.map.background):
            self._is_tracing = not self._is_tracing
            self.floors.buttons[None if self._is_tracing else "wood"].click()

    def press(self, pointer: Pointer) -> None:
        self.anchor = self.spot(pointer)

    def move(self, pointer: Pointer) -> None:
        x, y = self.spot(pointer)
        if self.anchor is None:
            self.outline([(x, y)])
            return
        left, top = self.anchor
        size = tr("{width} × {height} yd", width=number(abs(x - left), 1), height=number(abs(y - top), 1))
        self.outline([(left, top), (x, top), (x, y), (left, y), (left, top)], size)

    def release(self, pointer: Pointer) -> None:
        from hexbattle.battle.ground.painting import with_room

        corner, opposite = self.anchor, self.spot(pointer)
        self.cancel()
        if corner and min(map(abs, plane.minus(opposite, corner))) >= 0.5:
            self.commit(Msg("Build a room"), with_room(self.map, corner, opposite, self.floor))


class _OpeningTool(_BuildingTool):
    kind: ClassVar[WallKind]
    color: ClassVar[str]
    label: ClassVar[Msg]
    width = 1.25
    _pressed = QPointF()

    def width_option(self) -> QWidget:
        widths = [(width, number(width)) for width in (1, 1.25, 2, 3)]
        return titled(
            tr("Yards wide"), choice(widths, self.width, lambda width: setattr(self, "width", width))
        )

    def opening(self, start: Point, end: Point) -> Wall:
        return Wall(start=start, end=end, kind=self.kind)

    def _ends(self, pointer: Pointer) -> tuple[Point, Point] | None:
        is_dragged = (pointer.position - self._pressed).manhattanLength() > 2 * GRIP
        if self.anchor and is_dragged and self.anchor != self.spot(pointer):
            return self.anchor, self.spot(pointer)
        index = wall_at(self.map, pointer.at, max(0.5, pointer.px(2 * GRIP)))
        return None if index is None else opening_at(self.map, index, pointer.at, self.width)

    def press(self, pointer: Pointer) -> None:
        self.anchor, self._pressed = self.spot(pointer), pointer.position

    def move(self, pointer: Pointer) -> None:
        if ends := self._ends(pointer):
            self.outline(list(ends), color=self.color)
        else:
            self.leave()

    def release(self, pointer: Pointer) -> None:
        ends = self._ends(pointer)
        self.cancel()
        if ends:
            self.commit(self.label, with_opening(self.map, self.opening(*ends)))
        else:
            self.session.notify(Notice(self.hint, key="map tool"))


class DoorTool(_OpeningTool):
    id, icon, shortcut, order = "door", "door", "Shift+D", 240
    kind, color, label = "door", "#e8a24a", Msg("Put in a door")

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self.title = tr("Doors")
        self.hint = tr("Click a wall to put in a door, or drag across a gap.")

    def options(self) -> QWidget:
        self.secret = check(tr("Secret door"), tr("The players see a wall until it is opened."))
        return bar(self.width_option(), self.secret)

    def opening(self, start: Point, end: Point) -> Wall:
        return super().opening(start, end).but(secret=self.secret.isChecked())


class WindowTool(_OpeningTool):
    id, icon, shortcut, order = "window", "window", "Shift+O", 250
    kind, color, label = "window", "#8fd3f0", Msg("Put in a window")

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self.title = tr("Windows")
        self.hint = tr("Click a wall to put in a window. It stops steps, but not sight or shots.")

    def options(self) -> QWidget:
        return bar(self.width_option())
