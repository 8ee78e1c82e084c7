"""The ground: its own texture, rooms' floors, painted looks and terrain."""

import math
from itertools import product

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF, QRegion, QTransform

from hexbattle.battle.board import Board
from hexbattle.battle.map import Ground, Map
from hexbattle.hexes import Hex, HexSet
from hexbattle.memo import by_identity
from hexbattle.ui.scene.layer import GROUND, TERRAIN, VOID, Frame, Layer, map_rect
from hexbattle.ui.scene.patches import APRON, CHUNK, FRAY_PIXELS_A_YARD, Chunk, Patch, make_chunk
from hexbattle.ui.scene.textures import fill_with, pixel_rect, texture_brush, use_pixels

Coat = tuple[str, HexSet, float]

KEPT_CHUNKS = 64
OVER_PICTURE = 0.5  # How opaque terrain is on a picture, which already shows what is there.
BARRIERS: tuple[Ground, ...] = ("water", "chasm", "rock", "forest")


def textures_of(ground: Ground) -> tuple[str, ...]:
    return ("earth", "rubble") if ground == "rubble" else (ground,)


@by_identity
def coats_of(map: Map) -> list[Coat]:
    """What to paint, bottom first. Terrain shows by itself unless a look there already tells of it."""
    none, terrain = HexSet(), map.terrain
    looks: dict[str, HexSet] = {name: map.looks.get(name, none) for name in ("rubble", *BARRIERS)}
    # A drop is drawn last, with walls of its own. A chasm that is only a look stays flat.
    looks["chasm"], looks["drop"] = looks["chasm"] - terrain.drop, looks["chasm"] & terrain.drop
    water, blocked = terrain.water - looks["water"], terrain.blocked - terrain.water
    for name in BARRIERS:
        blocked -= looks[name]
    if map.ground in BARRIERS and not map.background:
        painted = none
        for hexes in map.looks.values():
            painted |= hexes
        blocked &= painted
    rough = terrain.rough - looks["rubble"] - looks["forest"]
    coats: list[Coat] = [("earth", looks["rubble"] | map.looks.get("earth", none), 1)]
    coats += [(name, map.looks.get(name, none), 1) for name in ("grass", "sand", "snow", "stone", "wood")]
    for name, implied in (
        ("water", water),
        ("rubble", rough),
        ("chasm", none),
        ("rock", blocked),
        ("forest", none),
        ("drop", terrain.drop - looks["drop"]),
    ):
        if map.background:
            coats += [(name, looks[name], 1), (name, implied, OVER_PICTURE)]
        else:
            coats.append((name, looks[name] | implied, 1))
    return _lapped(coats)


def _lapped(coats: list[Coat]) -> list[Coat]:
    """Soft ground runs on under the coats next to it, so that no sliver shows between two frayed edges."""
    above, lapped = HexSet(), []
    for name, hexes, opacity in reversed(coats):
        is_soft = name in ("earth", "grass", "sand", "snow") and hexes and above
        lapped.append((name, hexes | (hexes.grown() & above) if is_soft else hexes, opacity))
        if opacity == 1 and name != "rubble":
            above |= hexes
    return lapped[::-1]


class Base(Layer):
    z = GROUND

    def key(self, board: Board) -> object:
        return board.map.ground

    def paint(self, painter: QPainter, frame: Frame) -> None:
        ground = map_rect(frame.board)
        if not ground.contains(frame.area):
            for beyond in _strips_around(ground, frame.area.adjusted(-1, -1, 1, 1)):
                painter.fillRect(beyond, VOID)
            painter.setPen(QPen(QColor("#0a0b0e"), frame.px(8)))
            painter.drawRect(ground)
            painter.setPen(QPen(QColor("#4a4536"), frame.px(3)))
            painter.drawRect(ground)
        density = use_pixels(painter)
        for name in textures_of(frame.board.map.ground):
            fill_with(painter, pixel_rect(ground & frame.area, density), name, density)


def _strips_around(inner: QRectF, outer: QRectF) -> list[QRectF]:
    """Four strips, overlapping, that hold all of the outer box which the inner one leaves."""
    left, top, right, bottom = (QRectF(outer) for _ in range(4))
    left.setRight(inner.left() + 0.5)
    top.setBottom(inner.top() + 0.5)
    right.setLeft(inner.right() - 0.5)
    bottom.setTop(inner.bottom() - 0.5)
    return [strip for strip in (left, top, right, bottom) if strip.isValid()]


class Painted(Layer):
    z = TERRAIN

    def __init__(self) -> None:
        self._chunks: dict[tuple[int, int, int], Chunk] = {}
        self._map = Map()
        self._coats = coats_of(self._map)

    def key(self, board: Board) -> object:
        map = board.map
        return map.terrain, map.looks, map.floors, map.hexes, map.ground, map.background is None

    def changed(self, old: Board, new: Board, kept: QRectF) -> list[QRectF] | None:
        area = _difference(old.map, new.map) if old.map.floors == new.map.floors else None
        return None if area is None else [area]

    def paint(self, painter: QPainter, frame: Frame) -> None:
        self._follow(frame.board.map)
        area = frame.area & map_rect(frame.board)
        if area.isEmpty():
            return
        density = use_pixels(painter)
        self._paint_floors(painter, area, density)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        # From afar a screen holds many more edges, and none is looked at closely.
        stretch = 3 if density > 12 else 4
        detail = min(max(2 ** math.ceil(math.log2(density / stretch)), 2), FRAY_PIXELS_A_YARD)
        yards, exposed = CHUNK / detail, pixel_rect(area, density)
        columns = range(math.floor(area.left() / yards), math.ceil(area.right() / yards))
        for column, row in product(
            columns, range(math.floor(area.top() / yards), math.ceil(area.bottom() / yards))
        ):
            chunk = self._chunk(column, row, detail)
            visible, size = pixel_rect(chunk.area, density) & exposed, density / detail
            place = QRectF(column * CHUNK - 1, row * CHUNK - 1, CHUNK + 2, CHUNK + 2)
            place = QRectF(place.topLeft() * size, place.size() * size)
            to_pixels = QTransform.fromScale(size, size).translate(column * CHUNK, row * CHUNK)
            for patch in chunk.patches:
                _paint_patch(painter, patch, place, to_pixels.map(patch.cells) & visible, density)
            painter.setClipRect(visible)
            painter.setOpacity(1)
            if chunk.patches or not self._map.background:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not chunk.is_even)
                painter.drawImage(place, chunk.shade)
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)

    def _paint_floors(self, painter: QPainter, area: QRectF, density: float) -> None:
        painter.setClipRect(pixel_rect(area, density))
        for floor in self._map.floors:
            path = QPainterPath()
            path.addPolygon(QPolygonF([QPointF(x * density, y * density) for x, y in floor.outline]))
            if path.controlPointRect().intersects(pixel_rect(area, density)):
                for name in textures_of(floor.ground):
                    painter.fillPath(path, texture_brush(name, density))

    def _follow(self, map: Map) -> None:
        if map is not self._map:
            is_same = _paints(map) == _paints(self._map)
            stale = QRectF() if is_same else _difference(self._map, map)
            self._chunks = {
                key: chunk
                for key, chunk in self._chunks.items()
                if stale is not None and not stale.intersects(chunk.area)
            }
            self._map, self._coats = map, self._coats if is_same else coats_of(map)

    def _chunk(self, column: int, row: int, detail: int) -> Chunk:
        map, key = self._map, (column, row, detail)
        chunk = self._chunks.pop(key, None) or make_chunk(
            *key, map, [coat for coat in self._coats if coat[1]]
        )
        self._chunks[key] = chunk
        if len(self._chunks) > KEPT_CHUNKS:
            del self._chunks[next(iter(self._chunks))]
        return chunk


def _paint_patch(painter: QPainter, patch: Patch, place: QRectF, where: QRegion, density: float) -> None:
    if where.isEmpty():
        return
    brush, part = texture_brush(patch.texture, density), where.boundingRect()
    painter.setClipRegion(where)
    painter.setOpacity(patch.opacity)
    if patch.mask is None:
        painter.fillRect(part, brush)
        return
    cutout = QImage(part.size(), QImage.Format.Format_ARGB32_Premultiplied)
    with QPainter(cutout) as cutter:
        cutter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        cutter.translate(-part.topLeft())
        cutter.setClipRegion(where)
        cutter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        cutter.drawImage(place, patch.mask)
        cutter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        cutter.fillRect(part, brush)
    painter.drawImage(part.topLeft(), cutout)


def _paints(map: Map) -> object:
    """All that the coats follow from."""
    return map.terrain, map.looks, map.ground, _shape(map)


def _shape(map: Map) -> object:
    return map.hexes, map.width, map.height, map.background is None


def _difference(old: Map, new: Map) -> QRectF | None:
    """The yards in which two maps' painted ground differs; None for everywhere."""
    if _shape(old) != _shape(new):
        return None
    area = QRectF()
    for (_, before, _), (_, after, _) in zip(coats_of(old), coats_of(new), strict=True):
        for r, first, last in ((before - after) | (after - before)).runs() if before != after else ():
            for q in (first, last):
                area |= QRectF(-1, -1, 2, 2).translated(*new.layout.center(Hex(q, r)))
    return area if area.isNull() else area.adjusted(-APRON, -APRON, APRON, APRON)


LAYERS = (Base, Painted)
