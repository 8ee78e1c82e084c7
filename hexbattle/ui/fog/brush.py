"""The brush with which the GM shows and hides parts of the map by hand."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QSlider, QWidget

from hexbattle.battle.area import Area
from hexbattle.battle.players.fog_edits import Brush, brush_fog
from hexbattle.hexes import Point
from hexbattle.text import later, tr
from hexbattle.ui.scene.layer import Frame
from hexbattle.ui.scene.view import MapView
from hexbattle.ui.tool import Pointer, Tool
from hexbattle.ui.widgets import PlainLabel, Segmented, holder, row, tip

# The title, what it does, and the color of a stroke in progress.
BRUSHES: dict[Brush, tuple[str, str, str]] = {
    "reveal": (later("Reveal"), later("Players see it as if it were in sight, figures too"), "#70ffe9a8"),
    "chart": (
        later("Map only"),
        later("Players see it dimly, as if remembered, without figures"),
        "#7082b8ea",
    ),
    "conceal": (later("Conceal"), later("Dark for the players, even when it is in sight"), "#b00a0c14"),
    "reset": (later("By sight"), later("Dark again until the party sees it"), "#70c8ccd4"),
}
WIDTHS = (1, 20)  # yards


class FogBrush(Tool):
    id, icon, shortcut, order = "fog", "fog", "Shift+F", 390

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self.title = tr("Fog brush")
        self.hint = tr("Drag to brush the fog · With Shift, drag out a rectangle")
        self.brush: Brush = "reveal"
        self.width = 3
        self._points: list[Point] = []
        self._is_box = False

    def options(self) -> QWidget:
        brushes = Segmented([(brush, tr(title)) for brush, (title, _, _) in BRUSHES.items()], name=self.title)
        for brush, (_, meaning, _) in BRUSHES.items():
            tip(brushes.button(brush), tr(meaning))
        brushes.set_value(self.brush)
        brushes.chosen.connect(self._choose)
        width, yards = QSlider(Qt.Orientation.Horizontal), PlainLabel(tr("{yards} yd", yards=WIDTHS[1]))
        width.setRange(*WIDTHS)
        width.setFixedWidth(80)
        width.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        tip(width, tr("The brush's width"), name=tr("The brush's width"))
        yards.setMinimumWidth(yards.sizeHint().width())

        def resize(value: int) -> None:
            self.width = value
            yards.setText(tr("{yards} yd", yards=value))

        width.valueChanged.connect(resize)
        width.setValue(self.width)
        return holder(row(brushes, width, yards))

    def press(self, pointer: Pointer) -> None:
        self._points, self._is_box = [pointer.at], pointer.shift
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        if self._points and self._is_box:
            self._points[1:] = [pointer.at]
        elif self._points and math.dist(self._points[-1], pointer.at) > self.width / 10:
            self._points.append(pointer.at)
        at, radius = QPointF(*pointer.at), self.width / 2
        line = QPolygonF([QPointF(*point) for point in self._points])
        bounds = QPolygonF([*line.toList(), at]).boundingRect().adjusted(-radius, -radius, radius, radius)
        self.scene.sketch(
            self.id, bounds, lambda painter, frame: self._paint(painter, frame, line, at), margin=4
        )

    def release(self, pointer: Pointer) -> None:
        if not self._points:
            return
        points = [*self._points, pointer.at]
        area = Area.box(*points[0], *points[-1]) if self._is_box else Area.stroke(points, self.width / 2)
        self.cancel()
        self.session.commit(brush_fog(self.session.battle, self.brush, area))
        self.move(pointer)

    def cancel(self) -> bool:
        was_brushing, self._points, self._is_box = bool(self._points), [], False
        self.leave()
        return was_brushing

    def leave(self) -> None:
        self.scene.erase(self.id)

    def _choose(self, brush: Brush) -> None:
        self.brush = brush

    def _paint(self, painter: QPainter, frame: Frame, line: QPolygonF, at: QPointF) -> None:
        color, radius = QColor(BRUSHES[self.brush][2]), self.width / 2
        if self._is_box:
            painter.fillRect(line.boundingRect(), color)
        elif not line.isEmpty():
            style = Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
            painter.setPen(QPen(color, self.width, *style))
            painter.drawPolyline(QPolygonF([*line.toList(), at + QPointF(0.001, 0)]))
        for ink, pixels in ((QColor(10, 14, 20, 150), 3.5), (QColor("white"), 1.5)):
            painter.setPen(QPen(ink, frame.px(pixels)))
            if self._is_box:
                painter.drawRect(line.boundingRect())
            else:
                painter.drawEllipse(at, radius, radius)
