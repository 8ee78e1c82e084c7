"""Trees, furniture and other props, the tallest on top."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTransform

from hexbattle.battle.board import Board
from hexbattle.battle.map import Prop
from hexbattle.battle.prop_kinds import BUILDS
from hexbattle.ui.scene.layer import PROPS, Frame, Layer, map_rect
from hexbattle.ui.scene.map_marks import draw_secret_mark
from hexbattle.ui.scene.prop_art import draw_prop, is_distant, prop_reach, stamp_prop

CROWN_HEIGHT = 3  # yards: figures walk under anything higher


def _bounds(prop: Prop) -> QRectF:
    reach = prop_reach(prop)
    return QRectF(prop.at[0] - reach, prop.at[1] - reach, 2 * reach, 2 * reach)


class PropsLayer(Layer):
    z = PROPS

    def __init__(self) -> None:
        self._props: tuple[Prop, ...] = ()
        self._stacked: list[tuple[QRectF, Prop]] = []

    def key(self, board: Board) -> object:
        return board.map.props

    def changed(self, old: Board, new: Board, kept: QRectF) -> list[QRectF] | None:
        # By identity, since a prop is slow to hash. If the same ones are left, their stacking has changed.
        before, after = ({id(prop): prop for prop in board.map.props} for board in (old, new))
        either = before | after
        return [_bounds(either[key]) for key in before.keys() ^ after.keys()] or None

    def paint(self, painter: QPainter, frame: Frame) -> None:
        if frame.board.map.props is not self._props:
            self._props = frame.board.map.props
            stacked = sorted(self._props, key=lambda prop: BUILDS[prop.kind].height)
            self._stacked = [(_bounds(prop), prop) for prop in stacked]
        painter.setClipRect(map_rect(frame.board))
        pixels = frame.scale * frame.ratio
        in_yards = painter.transform()
        in_pixels = QTransform.fromTranslate(in_yards.dx(), in_yards.dy())
        for bounds, prop in self._stacked:
            if not frame.area.intersects(bounds):
                continue
            if prop.hidden:
                draw_prop(painter, prop, pixels, 0.5)
                draw_secret_mark(painter, frame, prop.at)
            elif is_distant(prop, pixels):
                painter.setTransform(in_pixels)
                stamp_prop(painter, prop, pixels)
                painter.setTransform(in_yards)
            elif frame.large and BUILDS[prop.kind].height > CROWN_HEIGHT:
                # In a melee it matters which hex the trunk takes, so the crown lets it show.
                draw_prop(painter, prop, pixels, 0.8)
                draw_prop(painter, prop.but(kind="stump"), pixels, 0.55)
            else:
                draw_prop(painter, prop, pixels)


LAYERS = (PropsLayer,)
