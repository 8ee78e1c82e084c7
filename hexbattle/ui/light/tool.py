"""The tool that puts lamps and torches on the map."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from hexbattle.battle.ground.things import added, replaced
from hexbattle.battle.map import Light
from hexbattle.hexes import plane
from hexbattle.messages import Msg
from hexbattle.rules.light import DIM_RADII, LANTERN, MAX_RADIUS, TORCH
from hexbattle.text import later, tr
from hexbattle.ui.light.advice import advise
from hexbattle.ui.maps.fields import Palette, bar, check, choice, swatch, yards
from hexbattle.ui.maps.tool import MapTool, thing_under
from hexbattle.ui.scene.layer import Frame
from hexbattle.ui.scene.layers.lamps import FLAME, draw_lamp
from hexbattle.ui.scene.map_marks import pen
from hexbattle.ui.scene.view import MapView
from hexbattle.ui.tool import Pointer
from hexbattle.ui.widgets import tip

COLORS: dict[str | None, str] = {
    None: later("Firelight"),
    "#f2f4ff": later("White light"),
    "#7db4ff": later("Blue light"),
    "#8cf0a0": later("Green light"),
    "#c08cff": later("Violet light"),
    "#ff6a55": later("Red light"),
}


class LightTool(MapTool):
    id, icon, shortcut, order = "light", "torch", "Shift+T", 270

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self.title = tr("Lights")
        self.hint = tr(
            "Click to place a light. A click on a light gives it these settings. Ctrl: no snapping."
        )

    def options(self) -> QWidget:
        self.radius = tip(
            yards(LANTERN, 0.5, MAX_RADIUS, 1, 1),
            tr("There is no penalty within this radius, and −3 out to three times as far."),
            name=tr("Radius"),
        )
        kinds = [(float(TORCH), tr("Torch")), (float(LANTERN), tr("Lantern"))]
        self.kinds = choice(kinds, float(LANTERN), self.radius.setValue, tr("Light source"))
        self.radius.valueChanged.connect(self._follow_radius)
        self.color = Palette(
            [(color, swatch(color or FLAME), tr(name)) for color, name in COLORS.items()], None, size=20
        )
        self.portable = check(tr("Portable"), tr("It lies on the ground, and a figure may pick it up."))
        self.hidden = check(tr("GM only"), tr("It does not shine until you show it to the players."))
        return bar(self.kinds, self.radius, self.color, self.portable, self.hidden)

    def _follow_radius(self, radius: float) -> None:
        self.kinds.set_value(radius)
        self.refresh()

    def _lights(self, pointer: Pointer) -> tuple[Light | None, Light]:
        """The one under the pointer, if any, and what a click would leave there."""
        under = thing_under(self.view, pointer.at)
        old = under if isinstance(under, Light) else None
        at = plane.tidy(pointer.at if pointer.is_free else self.map.layout.center(pointer.hex))
        old = old or next((light for light in self.map.lights if light.at == at), None)
        return old, (old or Light(at=at)).but(
            radius=self.radius.value(),
            color=self.color.value,
            portable=self.portable.isChecked(),
            hidden=self.hidden.isChecked(),
        )

    def move(self, pointer: Pointer) -> None:
        if not self.map.has(pointer.hex):
            self.leave()
            return
        light = self._lights(pointer)[1]

        def draw(painter: QPainter, frame: Frame) -> None:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for radii, dashes in ((1, ()), (DIM_RADII, (frame.px(4), frame.px(7)))):
                for color, width in (("#80000000", 3.5), (light.color or FLAME, 1.75)):
                    painter.setPen(pen(color, frame.px(width), dashes=dashes))
                    painter.drawEllipse(QPointF(*light.at), radii * light.radius, radii * light.radius)
            draw_lamp(painter, frame, light)

        self.preview([light.at], draw, DIM_RADII * light.radius)

    def press(self, pointer: Pointer) -> None:
        if self.map.has(pointer.hex):
            old, new = self._lights(pointer)
            map = replaced(self.map, {old: new}) if old else added(self.map, new)
            self.commit(Msg("Change a light") if old else Msg("Place a light"), map.but(lighting=True))
            advise(self.session)
