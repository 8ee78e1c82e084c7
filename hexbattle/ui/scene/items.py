"""The two kinds of item in a map scene. Their bounds stay in C++, which spares a call an item a frame."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial, reduce

from PySide6.QtCore import QMargins, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsRectItem,
    QGraphicsScene,
    QStyleOptionGraphicsItem,
    QWidget,
)

from hexbattle.ui.scene.layer import SMOOTH, Frame

Paint = Callable[[QPainter, Frame], None]

# Heights of items, bottom first.
BODIES, PATH, FALLEN, STANDING, LOOT, ACTING, NAMES, GHOSTS, SKETCHES, FLOATING = range(10)
_RIM = QMargins(2, 2, 2, 2)
# The scene whose items are being laid out anew. No other scene's items move meanwhile.
_all_stale: list[QGraphicsScene] = []


@contextmanager
def all_stale(scene: QGraphicsScene) -> Iterator[None]:
    """All of the scene is painted again, so what moves meanwhile need not say where it was."""
    scene.update()  # or Qt would add up the places of all the items that move
    _all_stale.append(scene)
    try:
        yield
    finally:
        _all_stale.pop()


def vacate(*items: QGraphicsItem) -> None:
    """Repaints where items of one scene are, before they change. Qt forgets that if a paint comes between."""
    # Through the scene's own `update`, the old place and the new would be two paints.
    if items and not _all_stale:
        place = reduce(QRectF.united, (item.sceneBoundingRect() for item in items))
        for view in items[0].scene().views():
            view.viewport().update(view.viewportTransform().mapRect(place).toRect() + _RIM)


def put(item: QGraphicsItem, x: float, y: float) -> None:
    if _all_stale:
        item.setPos(x, y)
    elif (item.x(), item.y()) != (x, y):
        vacate(item)
        item.setPos(x, y)


class Sprite(QGraphicsRectItem):
    """A picture that is made only when it comes into view."""

    def __init__(self, z: int) -> None:
        super().__init__()
        self._picture: Callable[[], QPixmap] = QPixmap
        self._recipe: tuple[Hashable, ...] = ()
        self.setPen(Qt.PenStyle.NoPen)
        self.setZValue(z)
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def show_picture(self, width: int, height: int, make: Callable[..., QPixmap], *args: Hashable) -> None:
        if (make, *args) != self._recipe:
            self._recipe, self._picture = (make, *args), partial(make, *args)
            vacate(self)
            self.setRect(0, 0, width, height)
            self.update()

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.drawPixmap(0, 0, self._picture())


class Sketch(QGraphicsRectItem):
    """Something that a tool draws over the map for a while."""

    def __init__(self, frame: Callable[[], Frame], z: int) -> None:
        super().__init__()
        self._frame = frame
        self._drawing: tuple[QRectF, float, Paint] | None = None
        self.setPen(Qt.PenStyle.NoPen)
        self.setZValue(z)

    def draw(self, bounds: QRectF, margin: float, paint: Paint) -> None:
        self._drawing = bounds.normalized(), margin, paint
        self.fit()

    def fit(self) -> None:
        if self._drawing:
            (bounds, margin, _), scale = self._drawing, self._frame().scale
            pixels = QRectF(bounds.topLeft() * scale, bounds.size() * scale)
            vacate(self)
            self.setRect(pixels.adjusted(-margin, -margin, margin, margin))
            self.update()

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if self._drawing:
            frame = self._frame()
            painter.save()
            painter.setClipRect(self.rect(), Qt.ClipOperation.IntersectClip)
            painter.setRenderHints(SMOOTH)
            painter.scale(frame.scale, frame.scale)
            self._drawing[2](painter, frame)
            painter.restore()
