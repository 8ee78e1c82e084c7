"""The interface of everything painted under the tokens."""

from abc import ABC, abstractmethod
from typing import ClassVar

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from hexbattle.battle.board import Board
from hexbattle.frozen import frozen
from hexbattle.ui import theme

VOID = QColor(theme.FIELD)  # beyond the map
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform

# Heights, bottom first. Layers from FOG up change often, so they are cached apart from the rest.
GROUND, PICTURE, TERRAIN, GRID, PROPS, WALLS, DUSK, LABELS, FOG, HINTS = range(0, 100, 10)


@frozen
class Frame:
    """What is being painted, and how closely it is seen."""

    board: Board
    area: QRectF
    """The part of the map to paint, in yards. Anything outside it may be skipped."""
    scale: float
    """Logical pixels a yard."""
    large: bool = False
    """Whether the grid is the large one."""
    ratio: float = 1
    """Device pixels a logical pixel."""
    text_scale: float = 1
    """How much larger than on a desk the lettering should be."""
    least_letters: int = 0
    """Pixels: no lettering may be smaller."""

    def letters(self, pixels: float) -> float:
        """The height of lettering that is so many pixels high on a desk."""
        return max(pixels * self.text_scale, self.least_letters)

    def px(self, pixels: float) -> float:
        """The yards that so many logical pixels cover."""
        return pixels / self.scale


class Layer(ABC):
    """One sheet of the map's picture, painted in pieces that are kept until its key changes.

    Pieces must join up: what is drawn at a place may not depend on `frame.area`.
    """

    z: ClassVar[int]

    @abstractmethod
    def key(self, board: Board) -> object:
        """The parts of the board that the picture depends on."""

    def changed(self, old: Board, new: Board, kept: QRectF) -> list[QRectF] | None:
        """When the key has changed: the yards to paint again, or None for all of them.

        Nothing is kept beyond the `kept` yards, so changes there need not be looked for.
        """
        return None

    @abstractmethod
    def paint(self, painter: QPainter, frame: Frame) -> None:
        """Paint in yards. The painter smooths, and its state is restored afterwards."""


def map_rect(board: Board) -> QRectF:
    """The painted ground: the map with room for the hexes on its edge."""
    return QRectF(0, 0, board.map.width, board.map.height).adjusted(-0.6, -0.6, 0.6, 0.6)
