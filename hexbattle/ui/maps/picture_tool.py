"""The tool that moves, turns, scales and lines up the map's picture."""

import math
from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtCore import QLineF, QSignalBlocker
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.ground.things import moved_by
from hexbattle.battle.map import MAX_YARDS, Background
from hexbattle.battle.reshaping import aligned_picture, fitted, scaled_picture, stretched
from hexbattle.hexes import Point, plane
from hexbattle.messages import Msg, Problem
from hexbattle.model import whole
from hexbattle.rules.notation import parse_number
from hexbattle.text import number, tr, trn
from hexbattle.ui import theme
from hexbattle.ui.maps.fields import amount, bar, choice, titled, yards
from hexbattle.ui.maps.tool import MapTool, show_whole_map
from hexbattle.ui.maps.typing_box import TypingBox
from hexbattle.ui.scene.layer import Frame
from hexbattle.ui.scene.map_marks import pen
from hexbattle.ui.scene.pictures import draw_background
from hexbattle.ui.scene.view import MapView
from hexbattle.ui.session import Notice
from hexbattle.ui.tool import Pointer
from hexbattle.ui.widgets import button, icon_button

Mode = Literal["move", "distance", "hexes"]
_NOTICE = "picture"


def _positive(text: str) -> float:
    value = parse_number(text)
    if not 0 < value <= 10 * MAX_YARDS:
        raise Problem(Msg("Type a number over 0 and up to {limit}.", limit=10 * MAX_YARDS))
    return value


class PictureTool(MapTool):
    id, icon, shortcut, order = "picture", "picture", "Shift+I", 420

    def __init__(self, view: MapView, choose: Callable[[], object]) -> None:
        super().__init__(view)
        self.title = tr("Background picture")
        self.hint = tr("Choose a picture, drop one on the map, or paste one.")
        self.mode: Mode = "move"
        self._choose = choose
        self._first: Point | None = None

    def options(self) -> QWidget:
        modes: list[tuple[Mode, str]] = [
            ("move", tr("Drag it")),
            ("distance", tr("Scale by a distance")),
            ("hexes", tr("Line up printed hexes")),
        ]
        self.modes = choice(modes, self.mode, self._set_mode, tr("Background picture"))
        self.across = yards(1, 0.1, MAX_YARDS, 1, 1)
        self.angle = amount(0, -360, 360, 0.5, 1, "°")
        self.across.valueChanged.connect(lambda width: self._reshape(width=width))
        self.angle.valueChanged.connect(lambda angle: self._reshape(angle=angle))
        self._parts = [
            self.modes,
            titled(tr("Width"), self.across),
            titled(tr("Angle"), self.angle),
            icon_button(
                "turn-right", tr("A quarter turn"), lambda: self._reshape(angle=self.angle.value() + 90)
            ),
            icon_button("remove", tr("Remove the picture"), self.remove),
        ]
        options = bar(button(tr("Choose a picture…"), self._choose, icon="open"), *self._parts)
        self.session.changed.connect(self._show_values)
        self._show_values()
        return options

    def status(self) -> str:
        hints = {
            "move": tr("Drag the picture into place."),
            "distance": tr("Click two points of the picture whose distance you know."),
            "hexes": tr(
                "Click the centers of two printed hexes in one straight row, the farther apart the better."
            ),
        }
        return hints[self.mode] if self.map.background else self.hint

    def remove(self) -> None:
        style = "stone" if self.map.wall_style == "thin" else self.map.wall_style
        self.commit(Msg("Remove the picture"), self.map.but(background=None, wall_style=style))

    def _set_mode(self, mode: Mode) -> None:
        self.mode = mode
        self.modes.set_value(mode)
        self.cancel()
        self.view.show_hint()
        if mode != "move":
            self.session.notify(Notice(self.status(), key=_NOTICE))

    def _show_values(self) -> None:
        background = self.map.background
        for part in self._parts:
            part.setEnabled(background is not None)
        if background:
            with QSignalBlocker(self.across), QSignalBlocker(self.angle):
                self.across.setValue(background.width)
                self.angle.setValue((background.angle + 180) % 360 - 180)

    def _reshape(self, width: float | None = None, angle: float | None = None) -> None:
        if old := self.map.background:
            new = stretched(old, (width or old.width) / old.width)
            new = new.but(angle=old.angle if angle is None else whole(angle % 360))
            self.session.attempt(
                lambda _: Change(Msg("Adjust the picture"), fitted(self.session.battle, new))
            )
            self._show_values()

    def _dragged(self, background: Background, first: Point, pointer: Pointer) -> Background:
        return moved_by(background, lambda at: plane.plus(at, plane.minus(pointer.at, first)))

    def press(self, pointer: Pointer) -> None:
        if self.map.background and self.mode == "move":
            self._first = pointer.at

    def move(self, pointer: Pointer) -> None:
        first, background = self._first, self.map.background
        if first is None or background is None:
            return
        if self.mode != "move":
            self.preview([first, pointer.at], partial(_draw_span, first, pointer.at))
            return
        moved = self._dragged(background, first, pointer)

        def draw(painter: QPainter, frame: Frame) -> None:
            painter.setOpacity(0.75)
            draw_background(painter, moved, frame.scale * frame.ratio)

        self.preview(plane.corners(moved.at, (moved.width, moved.height), moved.angle), draw)

    def release(self, pointer: Pointer) -> None:
        first, background = self._first, self.map.background
        self.cancel()
        if background is None:
            self.session.notify(Notice(self.hint, key=_NOTICE))
        elif first is None:
            self._first = None if self.mode == "move" else pointer.at
            self.move(pointer)
        elif self.mode == "move":
            self.commit(
                Msg("Move the picture"), self.map.but(background=self._dragged(background, first, pointer))
            )
        elif self.mode == "distance":
            now = number(math.dist(first, pointer.at), 1)
            scale = partial(self._scale, first, pointer.at)
            TypingBox(self.view, pointer.at, tr("How many yards lie between the two points?"), now, scale)
        else:
            from hexbattle.ui.maps.printed_hexes import count_hexes

            self._align(self.session.battle, first, pointer.at, count_hexes(background, first, pointer.at))

    def _scale(self, first: Point, second: Point, text: str) -> None:
        if self.map.background:
            self._finish(scaled_picture(self.session.battle, first, second, _positive(text)))

    def _align(self, before: Battle, first: Point, second: Point, count: int) -> None:
        after = aligned_picture(before, first, second, count)
        self._finish(after)

        def recount(text: str) -> None:
            if self.session.battle != after:
                raise Problem(Msg("The battle has changed since. Click the two hexes again."))
            self._align(before, first, second, max(1, round(_positive(text))))

        def ask() -> None:
            middle = self.view.center.x(), self.view.center.y()
            TypingBox(
                self.view, middle, tr("How many steps lead from one hex to the other?"), str(count), recount
            )

        text = trn(
            "Lined up, with the two hexes {n} step apart.",
            "Lined up, with the two hexes {n} steps apart.",
            count,
        )
        self.session.notify(Notice(text, buttons=((tr("Another count…"), ask),), key=_NOTICE))

    def _finish(self, battle: Battle) -> None:
        self.session.notice_withdrawn.emit(_NOTICE)
        self.session.commit(Change(Msg("Scale the picture"), battle))
        show_whole_map(self.view)
        self._set_mode("move")

    def cancel(self) -> bool:
        was_busy, self._first = self._first is not None, None
        self.leave()
        return was_busy


def _draw_span(first: Point, second: Point, painter: QPainter, frame: Frame) -> None:
    arm = frame.px(9)
    crosses = [
        QLineF(x - dx, y - dy, x + dx, y + dy) for x, y in (first, second) for dx, dy in ((arm, 0), (0, arm))
    ]
    for one in (pen("#b0000000", frame.px(4)), pen(theme.ACCENT_BRIGHT, frame.px(1.5))):
        painter.setPen(one)
        painter.drawLines([QLineF(*first, *second), *crosses])
