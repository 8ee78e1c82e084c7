"""Dusk and darkness with lighting off. Fires glow only for the look: the penalty is the same everywhere."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF, QRadialGradient

from hexbattle.battle.board import Board
from hexbattle.battle.ground.props import sight_segments
from hexbattle.battle.map import Prop
from hexbattle.battle.prop_kinds import BUILDS
from hexbattle.ui.scene.layer import DUSK, Frame, Layer, map_rect

NIGHT = 10, 14, 40
DARKEST = 185  # of 255: the GM must still be able to read the map
MOST_FIRES = 200


def _fires(board: Board) -> list[Prop]:
    area = map_rect(board)
    lit = (prop for prop in board.map.props if BUILDS[prop.kind].glow and not prop.hidden)
    return [prop for prop in lit if area.contains(*prop.at)][:MOST_FIRES]


class DuskLayer(Layer):
    z = DUSK

    def __init__(self) -> None:
        self._made_for: object = None
        self._darkness = QImage()

    def key(self, board: Board) -> object:
        map = board.map
        is_dimmed = map.light and not map.lighting
        return (map.light, map.width, map.height, map.props, map.walls) if is_dimmed else None

    def paint(self, painter: QPainter, frame: Frame) -> None:
        key = self.key(frame.board)
        if key is None:
            return
        if key != self._made_for:
            self._made_for, self._darkness = key, _darkness(frame.board)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawImage(map_rect(frame.board), self._darkness)


def _darkness(board: Board) -> QImage:
    """A coarse picture of the dark; stretching it softens the shadows' edges."""
    area, fires = map_rect(board), _fires(board)
    pixels = min(8, 1000 / max(area.width(), area.height())) if fires else 1
    image = QImage((area.size() * pixels).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(QColor(*NIGHT, round(DARKEST * (-board.map.light / 10) ** 0.6)))
    if not fires:
        return image
    from hexbattle.battle.sight.sweep import Occluders

    box = area.left() - 1, area.top() - 1, area.right() + 1, area.bottom() + 1
    walls = Occluders(sight_segments(board.map), box)
    modes = QPainter.CompositionMode
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(image.width() / area.width(), image.height() / area.height())
        painter.translate(-area.topLeft())
        painter.setPen(Qt.PenStyle.NoPen)
        for fire in fires:
            lit = QPolygonF([QPointF(x, y) for x, y in walls.sight(fire.at).outline.tolist()])
            for mode, color in (
                (modes.CompositionMode_DestinationOut, QColor(0, 0, 0)),
                (modes.CompositionMode_SourceOver, QColor(255, 160, 50, 70)),
            ):
                painter.setCompositionMode(mode)
                painter.setBrush(_glow(fire, color))
                painter.drawPolygon(lit)
    return image


def _glow(fire: Prop, color: QColor) -> QRadialGradient:
    glow = QRadialGradient(QPointF(*fire.at), BUILDS[fire.kind].glow * fire.scale * 1.3)
    for stop, strength in ((0, 1), (0.3, 0.8), (0.65, 0.3), (1, 0)):
        glow.setColorAt(
            stop, QColor(color.red(), color.green(), color.blue(), round(color.alpha() * strength))
        )
    return glow


LAYERS = (DuskLayer,)
