"""The terrain brush and the fill."""

from typing import Literal

from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QTransform
from PySide6.QtWidgets import QWidget

from hexbattle.battle.map import USUAL_GOING, Going, Ground, Paint
from hexbattle.hexes import Hex, HexSet
from hexbattle.messages import Msg
from hexbattle.rules.falling import DEEPEST
from hexbattle.text import tr
from hexbattle.ui import icons
from hexbattle.ui.maps.fields import Palette, bar, choice, ground_swatches, titled
from hexbattle.ui.maps.tool import MapTool, polygon
from hexbattle.ui.scene.layer import Frame
from hexbattle.ui.scene.map_marks import pen
from hexbattle.ui.scene.textures import texture_brush, use_pixels
from hexbattle.ui.scene.view import MapView
from hexbattle.ui.tool import Pointer
from hexbattle.ui.widgets import Spin, tip

Look = Ground | Literal["keep", "none"]


class _PaintTool(MapTool):
    paint = Paint("earth", "clear")

    def paint_options(self) -> list[QWidget]:
        looks: list[tuple[Look, QIcon, str]] = [
            *ground_swatches(),
            (
                "keep",
                icons.icon("picture"),
                tr("Keep the look\nMarks terrain for the rules, as on a picture."),
            ),
            ("none", icons.icon("eraser"), tr("Wipe the paint off")),
        ]
        goings: list[tuple[Going, str]] = [
            ("clear", tr("Open ground")),
            ("rough", tr("Rough")),
            ("water", tr("Water")),
            ("blocked", tr("Impassable")),
            ("drop", tr("Drop")),
        ]
        self.looks: Palette[Look] = Palette(looks, self.paint.look, self._choose_look)
        self.goings = choice(goings, self.paint.going, self._choose_going, tr("What the rules make of it"))
        for going in ("rough", "water"):
            tip(self.goings.button(going), tr("Each hex costs 1 more Move."))
        tip(self.goings.button("blocked"), tr("No figure can enter."))
        tip(self.goings.button("drop"), tr("No way leads through it, and a figure that gets there falls."))
        self.depth = tip(Spin(tr("Depth"), 1, DEEPEST, 84), tr("Every drop of the map is this deep."))
        self.depth.setSuffix(" " + tr("yd"))
        self.depth.setKeyboardTracking(False)
        self.depth.valueChanged.connect(self._set_depth)
        self.session.changed.connect(self._show_depth)
        self._show_depth()
        return [self.looks, self.goings, titled(tr("Depth"), self.depth)]

    def _choose_look(self, look: Look) -> None:
        self.paint = Paint(look, "rough" if look == "keep" else USUAL_GOING.get(look, "clear"))
        self.goings.set_value(self.paint.going)
        self._show_depth()

    def _choose_going(self, going: Going) -> None:
        if going == "drop" and self.paint.look != "keep":
            self.looks.buttons["chasm"].click()
        self.paint = self.paint._replace(going=going)
        self._show_depth()

    def _show_depth(self, *_: object) -> None:
        self.depth.show_value(self.map.drop_yards)
        self.depth.setEnabled(self.paint.going == "drop" or bool(self.map.terrain.drop))

    def _set_depth(self, yards: int) -> None:
        self.commit(Msg("Change the drop's depth"), self.map.but(drop_yards=yards))


class BrushTool(_PaintTool):
    id, icon, shortcut, order = "brush", "brush", "Shift+B", 200

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self.title = tr("Terrain brush")
        self.hint = tr("Drag to paint the ground. The look picks the usual terrain, which you can change.")
        self.radius = 1
        self._stroke: set[Hex] = set()
        self._shape = QPainterPath()
        self._last: Hex | None = None

    def options(self) -> QWidget:
        sizes = [(radius, str(2 * radius + 1)) for radius in (0, 1, 2, 4)]
        self.sizes = choice(sizes, self.radius, lambda radius: setattr(self, "radius", radius))
        return bar(*self.paint_options(), titled(tr("Hexes across"), self.sizes))

    def press(self, pointer: Pointer) -> None:
        self._last = pointer.hex
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        layout = self.map.layout
        if self._last is not None:
            centers = (*self._last.between(pointer.hex), pointer.hex)
            reached = {place for center in centers for place in center.within(self.radius)}
            for place in filter(self.map.has, reached - self._stroke):
                self._stroke.add(place)
                self._shape.addPolygon(polygon(layout.corners(place)))
            self._last = pointer.hex
        tip_hexes = set(pointer.hex.within(self.radius))
        rim = QPainterPath()
        for place in pointer.hex.ring(self.radius):
            corners = layout.corners(place)
            for side in (side for side in range(6) if place.neighbor(side) not in tip_hexes):
                rim.addPolygon(polygon([corners[side], corners[(side + 1) % 6]]))
        shape, look = self._shape, self.paint.look

        def draw(painter: QPainter, frame: Frame) -> None:
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            if look == "keep" or look == "none":
                painter.fillPath(shape, QColor(255, 255, 255, 90))
            else:
                pixels = use_pixels(painter)
                painter.fillPath(QTransform.fromScale(pixels, pixels).map(shape), texture_brush(look, pixels))
            painter.restore()
            painter.strokePath(rim, pen("#90000000", frame.px(4)))
            painter.strokePath(rim, pen("#ffffff", frame.px(2)))

        area = rim.boundingRect() | shape.controlPointRect()
        self.scene.sketch(self.id, area, draw, margin=4)

    def release(self, pointer: Pointer) -> None:
        from hexbattle.battle.ground.painting import painted

        self.move(pointer)
        hexes = HexSet(self._stroke)
        self.cancel()
        self.commit(Msg("Paint the ground"), painted(self.map, hexes, self.paint))

    def cancel(self) -> bool:
        was_painting, self._last = self._last is not None, None
        self._stroke, self._shape = set(), QPainterPath()
        self.leave()
        return was_painting


class FillTool(_PaintTool):
    id, icon, shortcut, order = "fill", "fill", "Shift+G", 210
    paint = Paint("stone", "clear")

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self.title = tr("Terrain fill")
        self.hint = tr("Click to fill a room, or a patch of one kind of ground.")

    def options(self) -> QWidget:
        return bar(*self.paint_options())

    def release(self, pointer: Pointer) -> None:
        from hexbattle.battle.ground.painting import filled

        if self.map.has(pointer.hex):
            self.commit(Msg("Fill the ground"), filled(self.map, pointer.at, self.paint))
