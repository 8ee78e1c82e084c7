"""The layers' picture, kept for the view and a margin round it, so that a frame only copies pixels."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from typing import cast

from PySide6.QtCore import QMargins, QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QPainter, QRegion, QTransform

from hexbattle.battle.board import Board
from hexbattle.ui.scene.layer import FOG, GROUND, SMOOTH, Frame, Layer, map_rect
from hexbattle.ui.scene.surface import Surface

# In logical pixels:
MARGIN = 320  # that are kept on each side of the view
AHEAD = 160  # that a pan paints beyond the view, to last for many frames
RIM = 10  # by which lines and lettering, which have a least size, pass their bounds in yards
MOST_AREAS = 300  # More are repainted as one.
WORTH_A_CALL = 200_000  # Pixels: painting so many costs about as much as one more call to the layers.
_ONE_PIXEL = QMargins(1, 1, 1, 1)


def _rects(region: QRegion) -> Iterable[QRect]:
    return cast(Iterable[QRect], region)  # PySide's stubs do not say that it is a sequence.


def _blocks(region: QRegion) -> list[QRect]:
    """A few rectangles that cover it, since each call to the layers has a fixed cost."""

    def pixels(rect: QRect) -> int:
        return rect.width() * rect.height()

    found: list[QRect] = []
    for rect in _rects(region):
        while near := next(
            (f for f in found if pixels(f | rect) < pixels(f) + pixels(rect) + WORTH_A_CALL), None
        ):
            found.remove(near)
            rect = rect | near
        found.append(rect)
    return found


def _all_round(pixels: float) -> QMargins:
    return _ONE_PIXEL * math.ceil(pixels)


def _snap_origin(painter: QPainter) -> None:
    """To a whole pixel of the device. Qt would round half of one up for some pieces, and down for others."""
    device = painter.deviceTransform()
    whole = QPointF(math.floor(device.dx() + 0.501), math.floor(device.dy() + 0.501))
    painter.translate(device.inverted()[0].map(whole))


class Backdrop:
    """Only what is stale is painted again, and always before it is shown."""

    def __init__(self, layers: Iterable[Layer], frame: Frame) -> None:
        self._layers = sorted(layers, key=lambda layer: layer.z)
        # The second has the still layers again, with fog and hints over them.
        self._still, self._fogged = Surface(), Surface()
        self._view_size = QSize(0, 0)  # the most that has been drawn at once
        self._has_changed = True  # since the last painting; otherwise it is a pan that uncovers stale pixels
        self.frame = frame

    def reframe(self, frame: Frame) -> None:
        """Start again at another scale, grid or pixel ratio."""
        self.frame = frame
        self.drop(None, GROUND)

    def show_board(self, board: Board) -> list[QRectF]:
        """Marks what the new board changes. Gives those parts of the scene."""
        old, self.frame = self.frame.board, replace(self.frame, board=board, area=map_rect(board))
        resized = (old.map.width, old.map.height) != (board.map.width, board.map.height)
        lost, kept = [], self._yards(self._fogged.painted)
        for layer in self._layers:
            before, after = layer.key(old), layer.key(board)
            if resized or (before is not after and before != after):
                lost += self.drop(None if resized else layer.changed(old, board, kept), layer.z)
        return lost

    def drop(self, areas: list[QRectF] | None, z: int) -> list[QRectF]:
        """Forgets what a layer at height z has painted in these yards, or everywhere.

        Gives the parts of the scene that are lost.
        """
        box = self._fogged.box
        lost = [box] if areas is None else [part for pixels in self._pixels(areas) if (part := pixels & box)]
        for surface in (self._fogged, self._still) if z < FOG else (self._fogged,):
            surface.stale = reduce(QRegion.united, lost, surface.stale)
        self._has_changed |= bool(lost)
        to_scene = QTransform.fromScale(1 / self.frame.ratio, 1 / self.frame.ratio)
        return [to_scene.mapRect(QRectF(part)) for part in lost]

    def draw(self, painter: QPainter, rect: QRectF) -> None:
        """Fill a rectangle of the scene, which is measured in logical pixels."""
        ratio = self.frame.ratio
        shown = QTransform.fromScale(ratio, ratio).mapRect(rect).toAlignedRect() + _ONE_PIXEL
        if not self._fogged.box.contains(shown):
            self._follow(shown)
        if self._fogged.stale.intersects(shown):
            self._paint(shown)
        painter.save()
        painter.scale(1 / ratio, 1 / ratio)
        if ratio % 1:
            _snap_origin(painter)
        painter.drawImage(shown.topLeft(), self._fogged.part(shown))
        painter.restore()

    @property
    def _density(self) -> float:
        return self.frame.scale * self.frame.ratio

    def _yards(self, pixels: QRect) -> QRectF:
        return QTransform.fromScale(1 / self._density, 1 / self._density).mapRect(QRectF(pixels))

    def _pixels(self, areas: list[QRectF]) -> list[QRect]:
        if len(areas) > MOST_AREAS:
            areas = [reduce(QRectF.united, areas)]
        rim = _all_round(RIM * self.frame.text_scale * self.frame.ratio)
        to_pixels = QTransform.fromScale(self._density, self._density).mapRect
        return [to_pixels(area).toAlignedRect() + rim for area in areas if not area.isNull()]

    def _follow(self, shown: QRect) -> None:
        """Moves the surfaces as little as gives these pixels their margin."""
        margin, old = _all_round(MARGIN * self.frame.ratio), self._fogged.box
        self._view_size, wanted = self._view_size.expandedTo(shown.size()), shown + margin
        box = QRect(old.topLeft(), self._view_size.grownBy(margin))
        box.moveRight(max(box.right(), wanted.right()))
        box.moveBottom(max(box.bottom(), wanted.bottom()))
        box.moveTo(min(box.left(), wanted.left()), min(box.top(), wanted.top()))
        for surface in (self._still, self._fogged):
            surface.move_to(box)

    def _paint(self, shown: QRect) -> None:
        wanted = self._fogged.stale & shown
        if not self._has_changed:
            ahead = _all_round(AHEAD * self.frame.ratio)
            widened = reduce(QRegion.united, (part + ahead for part in _rects(wanted)), QRegion())
            wanted = widened & self._fogged.stale
        self._has_changed = False
        for block in _blocks(wanted):
            for part in _blocks(self._still.stale & block):
                self._paint_layers(self._still, part)
            self._paint_layers(self._fogged, block)

    def _paint_layers(self, surface: Surface, block: QRect) -> None:
        """The still layers fill the block. The others go over a copy of those, where it is stale."""
        part, frame = surface.part(block), replace(self.frame, area=self._yards(block))
        with QPainter(part) as painter:
            painter.translate(-block.topLeft())
            if surface is self._fogged:
                painter.setClipRegion(surface.stale & block)
                painter.drawImage(block.topLeft(), self._still.part(block))
            painter.setRenderHints(SMOOTH)
            painter.scale(self._density, self._density)
            for layer in self._layers:
                if (layer.z < FOG) == (surface is self._still):
                    painter.save()
                    layer.paint(painter, frame)
                    painter.restore()
        surface.stale -= QRegion(block)
