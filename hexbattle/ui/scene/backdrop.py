"""The layers' picture, kept in tiles so that a frame only copies pixels."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import reduce
from itertools import product

from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QRegion, QTransform

from hexbattle.battle.board import Board
from hexbattle.ui import theme
from hexbattle.ui.scene.layer import FOG, Frame, Layer, map_rect

VOID = QColor(theme.FIELD)
TILE = 192  # Logical pixels: a whole number of device pixels at every usual OS scaling.
KEPT_TILES = 260
MOST_AREAS = 300  # More are repainted as one.
RIM = 10  # logical pixels
RGB = QImage.Format.Format_RGB32
WORTH_A_CALL = 200_000  # Pixels: painting so many costs about as much as one more call to the layers.
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform

Place = tuple[int, int]  # a tile's column and row


@dataclass
class _Tile:
    """It is measured in device pixels from the map's origin."""

    box: QRect
    still: QImage
    fogged: QImage  # the still layers again, with fog and hints over them
    stale_still: QRegion
    stale_fogged: QRegion  # never less than `stale_still`


def places_under(rect: QRectF) -> list[Place]:
    columns = range(math.floor(rect.left() / TILE), math.ceil(rect.right() / TILE))
    rows = range(math.floor(rect.top() / TILE), math.ceil(rect.bottom() / TILE))
    return list(product(columns, rows))


def _bounds(tiles: Iterable[_Tile]) -> QRect:
    return reduce(QRect.united, (tile.box for tile in tiles), QRect())


def blocks(rects: Iterable[QRect]) -> list[QRect]:
    """A few rectangles that cover them all, since each call to the layers has a fixed cost."""

    def pixels(rect: QRect) -> int:
        return rect.width() * rect.height()

    found: list[QRect] = []
    for rect in filter(QRect.isValid, rects):
        while near := next(
            (f for f in found if pixels(f | rect) < pixels(f) + pixels(rect) + WORTH_A_CALL), None
        ):
            found.remove(near)
            rect = rect | near
        found.append(rect)
    return found


class Backdrop:
    """Only the stale part of a tile is painted again, and always before the tile is shown."""

    def __init__(self, layers: Iterable[Layer], frame: Frame) -> None:
        self._layers = sorted(layers, key=lambda layer: layer.z)
        self._tiles: dict[Place, _Tile] = {}
        # Pictures are used again, because the system takes longer to hand out new memory than we to fill it.
        self._spare: list[QImage] = []
        self._canvas = QImage()
        self._most_drawn = 0
        self.frame = frame

    def reframe(self, frame: Frame) -> None:
        """Start again at another scale, grid or pixel ratio."""
        self._forget(list(self._tiles))
        if frame.ratio != self.frame.ratio:
            self._spare.clear()
        self.frame = frame

    def show_board(self, board: Board) -> list[QRectF]:
        """Marks what the new board changes. Gives those parts of the scene."""
        old, self.frame = self.frame.board, replace(self.frame, board=board, area=map_rect(board))
        resized = (old.map.width, old.map.height) != (board.map.width, board.map.height)
        lost, kept = [], self._yards(_bounds(self._tiles.values()))
        for layer in self._layers:
            before, after = layer.key(old), layer.key(board)
            if resized or (before is not after and before != after):
                lost += self.drop(None if resized else layer.changed(old, board, kept), layer.z)
        return lost

    def drop(self, areas: list[QRectF] | None, z: int) -> list[QRectF]:
        """Forgets what a layer at height z has painted in these yards, or everywhere.

        Gives the parts of the scene that are lost.
        """
        if areas == []:
            return []
        stale, lost = None if areas is None else self._pixels(areas), []
        for tile in self._tiles.values():
            if stale is None or stale.intersects(tile.box):
                part = tile.box if stale is None else stale.intersected(tile.box).boundingRect()
                tile.stale_fogged = tile.stale_fogged.united(part)
                if z < FOG:
                    tile.stale_still = tile.stale_still.united(part)
                lost.append(part)
        if stale is None and z < FOG:
            # Rounding depends on the blocks that are painted, so a new picture starts as a first one does.
            self._forget(list(self._tiles))
        to_scene = QTransform.fromScale(1 / self.frame.ratio, 1 / self.frame.ratio)
        return [to_scene.mapRect(QRectF(part)) for part in lost]

    def draw(self, painter: QPainter, rect: QRectF) -> None:
        """Fill a rectangle of the scene, which is measured in logical pixels."""
        places, is_first = places_under(rect), not self._tiles
        self._most_drawn = max(self._most_drawn, len(places))
        if missing := [place for place in places if place not in self._tiles]:
            self._forget_far_from(missing[len(missing) // 2], keep=set(places))
            self._tiles |= {place: self._new_tile(place) for place in missing}
        tiles = [self._tiles[place] for place in places]
        shown = QTransform.fromScale(self.frame.ratio, self.frame.ratio).mapRect(rect).toAlignedRect()
        if stale := [t for t in tiles if not t.stale_fogged.isEmpty() and t.stale_fogged.intersects(shown)]:
            # After a zoom the tiles' hidden rims can wait. A pan fills whole tiles, to last many frames.
            self._paint(stale, shown if is_first else _bounds(stale))
        for (column, row), tile in zip(places, tiles, strict=True):
            painter.drawImage(column * TILE, row * TILE, tile.fogged)

    @property
    def _side(self) -> int:
        return math.ceil(TILE * self.frame.ratio)

    @property
    def _density(self) -> float:
        return self.frame.scale * self.frame.ratio

    def _yards(self, pixels: QRect) -> QRectF:
        return QTransform.fromScale(1 / self._density, 1 / self._density).mapRect(QRectF(pixels))

    def _pixels(self, areas: list[QRectF]) -> QRegion:
        if len(areas) > MOST_AREAS:
            areas = [reduce(QRectF.united, areas)]
        # Lines and lettering have a least size in pixels, so from afar they pass their bounds in yards.
        rim = math.ceil(RIM * self.frame.text_scale * self.frame.ratio)
        region, to_pixels = QRegion(), QTransform.fromScale(self._density, self._density)
        for area in areas:
            if not area.isNull():
                region = region.united(to_pixels.mapRect(area).toAlignedRect().adjusted(-rim, -rim, rim, rim))
        return region

    def _paint(self, tiles: list[_Tile], within: QRect) -> None:
        for block in blocks(tile.stale_still.intersected(within).boundingRect() for tile in tiles):
            self._make_room(block)
            with self._painter_on(block) as painter:
                painter.fillRect(block, VOID)
                self._paint_layers(painter, block, still=True)
            for tile in tiles:
                self._keep(block, tile.box, tile.still)
            self._veil(block, tiles)
        for block in blocks(tile.stale_fogged.intersected(within).boundingRect() for tile in tiles):
            self._make_room(block)
            with self._painter_on(block) as painter:
                for tile in tiles:
                    painter.drawImage(tile.box, tile.still)
            self._veil(block, tiles)

    def _veil(self, block: QRect, tiles: list[_Tile]) -> None:
        """Paints the upper layers over the still ones that are on the canvas."""
        with self._painter_on(block) as painter:
            self._paint_layers(painter, block, still=False)
        fresh = QRegion(block)
        for tile in tiles:
            self._keep(block, tile.box, tile.fogged)
            tile.stale_still, tile.stale_fogged = tile.stale_still - fresh, tile.stale_fogged - fresh

    def _make_room(self, block: QRect) -> None:
        if self._canvas.width() * self._canvas.height() < block.width() * block.height():
            self._canvas = QImage(block.size(), RGB)

    def _sheet(self, block: QRect) -> QImage:
        """The canvas's memory as a picture of just this size, so that no layer can paint past it."""
        return QImage(self._canvas.bits(), block.width(), block.height(), RGB)

    @contextmanager
    def _painter_on(self, block: QRect) -> Iterator[QPainter]:
        sheet = self._sheet(block)
        with QPainter(sheet) as painter:
            painter.translate(-block.topLeft())
            yield painter

    def _paint_layers(self, painter: QPainter, block: QRect, *, still: bool) -> None:
        density, frame = self._density, replace(self.frame, area=self._yards(block))
        painter.setRenderHints(SMOOTH)
        painter.scale(density, density)
        for layer in self._layers:
            if (layer.z < FOG) == still:
                painter.save()
                layer.paint(painter, frame)
                painter.restore()

    def _keep(self, block: QRect, box: QRect, picture: QImage) -> None:
        """Copies to a tile's picture what the canvas has of it."""
        if block.intersects(box):
            picture.setDevicePixelRatio(1)
            with QPainter(picture) as painter:
                painter.drawImage(block.topLeft() - box.topLeft(), self._sheet(block))
            picture.setDevicePixelRatio(self.frame.ratio)

    def _new_tile(self, place: Place) -> _Tile:
        size = QSize(self._side, self._side)
        box = QRect(QPoint(*place) * self._side, size)
        still, fogged = (self._spare.pop() if self._spare else QImage(size, RGB) for _ in range(2))
        return _Tile(box, still, fogged, QRegion(box), QRegion(box))

    def _forget(self, places: list[Place]) -> None:
        for tile in map(self._tiles.pop, places):
            self._spare += tile.still, tile.fogged
        del self._spare[2 * self._most_drawn :]

    def _forget_far_from(self, middle: Place, keep: set[Place]) -> None:
        limit = max(KEPT_TILES, 2 * self._most_drawn)
        if len(self._tiles) > limit:
            by_distance = sorted(self._tiles.keys() - keep, key=lambda place: math.dist(place, middle))
            self._forget(by_distance[limit * 2 // 3 :])
