"""The layers' picture, kept in tiles so that a frame only copies pixels."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import groupby, product

from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap

from hexbattle.battle.board import Board
from hexbattle.ui import theme
from hexbattle.ui.scene.layer import FOG, Frame, Layer, map_rect

VOID = QColor(theme.FIELD)
TILE = 192  # Logical pixels: a whole number of device pixels at every usual OS scaling.
KEPT_TILES = 260
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform

Tile = tuple[int, int]


def tiles_under(rect: QRectF) -> list[Tile]:
    columns = range(math.floor(rect.left() / TILE), math.ceil(rect.right() / TILE))
    rows = range(math.floor(rect.top() / TILE), math.ceil(rect.bottom() / TILE))
    return list(product(columns, rows))


def blocks(tiles: Iterable[Tile]) -> list[QRect]:
    """The tiles as a few rectangles, since each call to the layers has a fixed cost."""
    found: list[QRect] = []
    for column, members in groupby(sorted(tiles), key=lambda tile: tile[0]):
        rows = [row for _, row in members]
        strip = QRect(column, rows[0], 1, rows[-1] - rows[0] + 1)
        if found and QRect(found[-1].topRight() + QPoint(1, 0), QSize(1, found[-1].height())) == strip:
            found[-1] |= strip
        else:
            found.append(strip)
    return found


class Backdrop:
    """Two sets of tiles: the still layers, and those again with fog and hints over them."""

    def __init__(self, layers: Iterable[Layer], frame: Frame) -> None:
        self._layers = sorted(layers, key=lambda layer: layer.z)
        self._still: dict[Tile, QPixmap] = {}
        self._fogged: dict[Tile, QPixmap] = {}
        self._most_drawn = 0
        self.frame = frame

    def reframe(self, frame: Frame) -> None:
        """Start again at another scale, grid or pixel ratio."""
        self.frame = frame
        self._still.clear()
        self._fogged.clear()

    def show_board(self, board: Board, on_stale: Callable[[QRectF | None], None]) -> None:
        """Drop the tiles that the new board changes, and report where they were."""
        old, self.frame = self.frame.board, replace(self.frame, board=board, area=map_rect(board))
        resized = (old.map.width, old.map.height) != (board.map.width, board.map.height)
        for layer in self._layers:
            before, after = layer.key(old), layer.key(board)
            if resized or (before is not after and before != after):
                area = None if resized else layer.changed(old, board)
                self.drop(area, layer.z)
                on_stale(area)

    def drop(self, area: QRectF | None, z: int) -> None:
        """Forget what a layer at height z has painted in these yards, or everywhere."""
        for tiles in (self._fogged,) if z >= FOG else (self._fogged, self._still):
            if area is None:
                tiles.clear()
                continue
            size = self.frame.px(TILE)
            for column, row in list(tiles):
                if area.intersects(QRectF(column * size, row * size, size, size)):
                    del tiles[column, row]

    def draw(self, painter: QPainter, rect: QRectF) -> None:
        """Fill a rectangle of the scene, which is measured in logical pixels."""
        wanted, tiles = tiles_under(rect), self._fogged
        self._most_drawn = max(self._most_drawn, len(wanted))
        if missing := [tile for tile in wanted if tile not in tiles]:
            self._forget_far_from(missing[len(missing) // 2], keep=set(wanted))
            self._paint(missing)
        for tile in wanted:
            painter.drawPixmap(tile[0] * TILE, tile[1] * TILE, tiles[tile])

    def _paint(self, missing: list[Tile]) -> None:
        for block in blocks(tile for tile in missing if tile not in self._still):
            image = self._blank(block)
            image.fill(VOID)
            self._paint_layers(image, block, still=True)
            self._cut(image, block, self._still)
            self._paint_layers(image, block, still=False)
            self._cut(image, block, self._fogged)
        # A block may bridge a gap, so only the tiles asked for are sure to have a still one.
        for block in blocks(unveiled := {tile for tile in missing if tile not in self._fogged}):
            image = self._blank(block)
            with QPainter(image) as painter:
                for tile, place in self._places(block):
                    if tile in unveiled:
                        painter.drawPixmap(place, self._still[tile])
            self._paint_layers(image, block, still=False)
            self._cut(image, block, self._fogged, only=unveiled)

    @property
    def _side(self) -> int:
        return math.ceil(TILE * self.frame.ratio)

    def _blank(self, block: QRect) -> QImage:
        return QImage(block.size() * self._side, QImage.Format.Format_RGB32)

    def _places(self, block: QRect) -> list[tuple[Tile, QRect]]:
        side = self._side
        return [
            ((block.x() + x, block.y() + y), QRect(x * side, y * side, side, side))
            for x, y in product(range(block.width()), range(block.height()))
        ]

    def _paint_layers(self, image: QImage, block: QRect, *, still: bool) -> None:
        size = self.frame.px(TILE)
        area = QRectF(block.x() * size, block.y() * size, block.width() * size, block.height() * size)
        frame = replace(self.frame, area=area)
        with QPainter(image) as painter:
            painter.setRenderHints(SMOOTH)
            painter.translate(-block.x() * self._side, -block.y() * self._side)
            painter.scale(frame.scale * frame.ratio, frame.scale * frame.ratio)
            for layer in self._layers:
                if (layer.z < FOG) == still:
                    painter.save()
                    layer.paint(painter, frame)
                    painter.restore()

    def _cut(
        self, image: QImage, block: QRect, into: dict[Tile, QPixmap], only: set[Tile] | None = None
    ) -> None:
        for tile, place in self._places(block):
            if only is None or tile in only:
                into[tile] = QPixmap.fromImage(image.copy(place))
                into[tile].setDevicePixelRatio(self.frame.ratio)

    def _forget_far_from(self, middle: Tile, keep: set[Tile]) -> None:
        limit = max(KEPT_TILES, 2 * self._most_drawn)
        if len(self._still) > limit:
            by_distance = sorted(self._still.keys() - keep, key=lambda tile: math.dist(tile, middle))
            for tile in by_distance[limit * 2 // 3 :]:
                del self._still[tile]
                self._fogged.pop(tile, None)
