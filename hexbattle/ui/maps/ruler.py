"""The ruler: yards between two hexes, and what they do to a shot."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from hexbattle.battle.ground.barriers import is_line_blocked
from hexbattle.battle.ground.cover import cover_penalty
from hexbattle.battle.map import Map
from hexbattle.hexes import Hex
from hexbattle.rules.ranges import range_penalty
from hexbattle.text import signed, tr
from hexbattle.ui import theme
from hexbattle.ui.maps.tool import MapTool, polygon
from hexbattle.ui.scene.layer import Frame
from hexbattle.ui.scene.map_marks import pen
from hexbattle.ui.scene.text import draw_tag
from hexbattle.ui.scene.view import MapView
from hexbattle.ui.tool import Pointer


def reading(map: Map, start: Hex, end: Hex) -> str:
    yards = start.distance(end)
    parts = [tr("{yards} yd", yards=yards), tr("range {penalty}", penalty=signed(range_penalty(yards)))]
    if is_line_blocked(map, start, end, melee=False):
        parts.append(tr("no line of fire"))
    elif cover := cover_penalty(map, start, end):
        parts.append(tr("cover {penalty}", penalty=signed(cover)))
    return " · ".join(parts)


class RulerTool(MapTool):
    id, icon, shortcut, order = "ruler", "ruler", "M", 120

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self.title = tr("Ruler")
        self.hint = tr("Drag from hex to hex, or click both, for the yards and the range penalty.")
        self.text = ""
        self._start: Hex | None = None
        self._end: Hex | None = None

    def status(self) -> str:
        return self.text or self.hint

    def press(self, pointer: Pointer) -> None:
        if self._start is None and self.map.has(pointer.hex):
            self._start, self._end = pointer.hex, None
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        if self._start is None or pointer.hex == self._end or not self.map.has(pointer.hex):
            return
        self._end, layout = pointer.hex, self.map.layout
        places = self._start, self._end
        ends = [layout.center(place) for place in places]
        self.text = text = reading(self.map, *places)

        def draw(painter: QPainter, frame: Frame) -> None:
            for one in (pen("#a0000000", frame.px(5.5)), pen(theme.ACCENT_BRIGHT, frame.px(2.5))):
                painter.setPen(one)
                painter.drawLine(QPointF(*ends[0]), QPointF(*ends[1]))
                for place in places:
                    painter.drawPolygon(polygon(layout.corners(place)))
            draw_tag(painter, frame, (ends[1][0], ends[1][1] - 0.6 - frame.px(14)), text)

        self.preview(ends, draw, 1)
        self.view.show_hint()

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        if self._start != self._end:
            self._start = None

    def leave(self) -> None:
        """The reading stays until the next one."""

    def cancel(self) -> bool:
        was_measuring, self._start, self.text = self._start is not None, None, ""
        super().leave()
        self.view.show_hint()
        return was_measuring
