"""The signs by which the GM finds a map's lights. The players' map has no lights, only their glow."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexbattle.battle.board import Board
from hexbattle.battle.map import Light
from hexbattle.rules.light import light_kind
from hexbattle.ui.scene.layer import FOG, Frame, Layer
from hexbattle.ui.scene.map_marks import SECRET, draw_badge

FLAME = "#ffc46b"
LAMP_YARDS, LAMP_PIXELS = 0.45, 10  # a sign's radius is the lesser of these


def lamp_radius(frame: Frame) -> float:
    return min(LAMP_YARDS, frame.px(LAMP_PIXELS))


def draw_lamp(painter: QPainter, frame: Frame, light: Light) -> None:
    icon, color = ("hidden", SECRET) if light.hidden else (light_kind(light.radius), light.color or FLAME)
    draw_badge(painter, light.at, lamp_radius(frame), icon, color, frame.scale * frame.ratio)


def _bounds(light: Light) -> QRectF:
    return QRectF(-1, -1, 2, 2).translated(*light.at)


class LampsLayer(Layer):
    z = FOG + 1

    def key(self, board: Board) -> object:
        return board.map.lights

    def changed(self, old: Board, new: Board, kept: QRectF) -> list[QRectF] | None:
        return [_bounds(light) for light in set(old.map.lights) ^ set(new.map.lights)]

    def paint(self, painter: QPainter, frame: Frame) -> None:
        near = frame.area.adjusted(-1, -1, 1, 1)
        for light in frame.board.map.lights:
            # One that can be picked up is drawn like a dropped weapon, for the players too.
            if near.contains(*light.at) and (light.hidden or not light.portable):
                draw_lamp(painter, frame, light)


LAYERS = (LampsLayer,)
