"""The stamp for trees, furniture and other props."""

import math
import random

from PySide6.QtGui import QColor, QIcon, QKeyEvent, QPainter, QPixmap
from PySide6.QtWidgets import QStackedWidget, QWidget

from hexbattle.battle.ground.props import footprint
from hexbattle.battle.ground.things import added
from hexbattle.battle.map import Map, Prop
from hexbattle.battle.prop_kinds import BUILDS, PropKind
from hexbattle.hexes import Point, plane
from hexbattle.messages import Msg
from hexbattle.text import tr
from hexbattle.ui.keys import letter
from hexbattle.ui.maps.fields import Palette, amount, bar, check, choice
from hexbattle.ui.maps.names import PROP_GROUPS, PROPS, prop_effects
from hexbattle.ui.maps.tool import MapTool, polygon
from hexbattle.ui.scene.layer import Frame
from hexbattle.ui.scene.map_marks import pen
from hexbattle.ui.scene.prop_art import draw_prop, prop_reach, sprite
from hexbattle.ui.scene.view import MapView
from hexbattle.ui.tool import Pointer
from hexbattle.ui.widgets import icon_button, row, tip

TURN = 15  # degrees a key press
_GROWN = frozenset(next(iter(PROP_GROUPS.values())))  # no two of these look alike


def seat(map: Map, kind: PropKind, at: Point, is_free: bool = False) -> Point:
    """Something round that takes a hex stands in its center; the rest snaps to quarter yards."""
    build = BUILDS[kind]
    if is_free:
        return plane.tidy(at)
    if build.is_round and build.effect != "none":
        return plane.tidy(map.layout.center(map.layout.hex_at(*at)))
    return plane.tidy((round(at[0] * 4) / 4, round(at[1] * 4) / 4))


def draw_footprint(painter: QPainter, frame: Frame, prop: Prop) -> None:
    """Outlines the hexes that the prop blocks or clutters."""
    effect, layout = BUILDS[prop.kind].effect, frame.board.map.layout
    if effect != "none":
        is_solid = effect in ("solid", "tall")
        dashes = () if is_solid else (frame.px(3), frame.px(5))
        painter.setPen(pen("#e0ffffff", frame.px(1.5), dashes=dashes))
        painter.setBrush(QColor(200, 40, 40, 70 if is_solid else 0))
        for place in footprint(prop, layout):
            painter.drawPolygon(polygon(layout.corners(place)))


class PropTool(MapTool):
    id, icon, shortcut, order = "prop", "prop", "Shift+P", 260

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self.title = tr("Props")
        self.hint = tr("Click to stamp, or drag to stamp many. Q and E turn it. Ctrl: no snapping.")
        self.kind: PropKind = "oak"
        self.angle = 0
        self._stamped: list[Prop] | None = None

    def options(self) -> QWidget:
        self.pages = QStackedWidget()
        self.palettes: list[Palette[PropKind]] = []
        for group in PROP_GROUPS.values():
            kinds = [
                (kind, QIcon(QPixmap.fromImage(sprite(kind, 64))), f"{tr(name)}\n{prop_effects(kind)}")
                for kind, name in group.items()
            ]
            self.palettes.append(Palette(kinds, kinds[0][0], self._choose, 32, padding=8))
            self.pages.addWidget(self.palettes[-1])
        self.groups = choice(enumerate(map(tr, PROP_GROUPS)), 0, self._show_group, tr("Props"))
        self.size = tip(
            amount(100, 25, 400, 25, unit=" %"), tr("The prop's size"), name=tr("The prop's size")
        )
        self.hidden = check(tr("GM only"), tr("The players do not see it, and no rule counts it."))
        turns = QWidget()
        left = icon_button("turn-left", tr("Turn left"), lambda: self._turn(-3 * TURN))
        turns.setLayout(
            row(left, icon_button("turn-right", tr("Turn right"), lambda: self._turn(3 * TURN)), spacing=0)
        )
        return bar(self.groups, turns, self.size, self.hidden, self.pages)

    def status(self) -> str:
        return f"{tr(PROPS[self.kind])}: {prop_effects(self.kind)} · {self.hint}"

    def _show_group(self, index: int) -> None:
        self.pages.setCurrentIndex(index)
        self._choose(self.palettes[index].value)

    def _choose(self, kind: PropKind) -> None:
        self.kind = kind
        self.view.show_hint()

    def _turn(self, degrees: int) -> None:
        self.angle = (self.angle + degrees) % 360
        self.refresh()

    def _prop(self, pointer: Pointer) -> Prop:
        at = seat(self.map, self.kind, pointer.at, pointer.is_free)
        angle, scale = self.angle, self.size.value() / 100
        if self.kind in _GROWN and BUILDS[self.kind].is_round:
            chance = random.Random(repr(at))  # by place, so that the preview holds still
            angle = (angle + chance.randint(-35, 35)) % 360
            scale = min(4, max(0.25, round(scale * chance.uniform(0.88, 1.12), 2)))
        return Prop(kind=self.kind, at=at, angle=angle, scale=scale, hidden=self.hidden.isChecked())

    def press(self, pointer: Pointer) -> None:
        self._stamped = []
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        shown = list(self._stamped or ())
        if self.map.has(pointer.hex):
            prop = self._prop(pointer)
            gap = max(BUILDS[prop.kind].size) * prop.scale * (0.7 if prop.kind in _GROWN else 0.99)
            if all(math.dist(prop.at, other.at) >= gap for other in shown):
                shown.append(prop)
        if self._stamped is not None:
            self._stamped = shown

        def draw(painter: QPainter, frame: Frame) -> None:
            for prop in shown:
                draw_prop(painter, prop, frame.scale * frame.ratio, 0.8)
                draw_footprint(painter, frame, prop)

        self.preview((prop.at for prop in shown), draw, max(map(prop_reach, shown), default=0))

    def release(self, pointer: Pointer) -> None:
        new = [prop for prop in self._stamped or () if prop not in self.map.props]
        self.cancel()
        self.commit(Msg("Place props"), added(self.map, *new))

    def cancel(self) -> bool:
        was_stamping, self._stamped = self._stamped is not None, None
        self.leave()
        return was_stamping

    def claims(self, event: QKeyEvent) -> bool:
        return letter(event) in ("q", "e")

    def key(self, event: QKeyEvent) -> bool:
        if self.claims(event):
            self._turn(TURN if letter(event) == "e" else -TURN)
        return self.claims(event)
