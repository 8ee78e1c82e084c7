"""Pixels kept for a part of the scene, which slides along with the view."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter, QRegion

RGB = QImage.Format.Format_RGB32
DEPTH = 4  # bytes a pixel


class Surface:
    """Everything is measured in device pixels from the map's origin."""

    def __init__(self) -> None:
        self.box = QRect()
        self.stale = QRegion()  # what must be painted before it is shown
        self._image = QImage()

    @property
    def painted(self) -> QRect:
        """Around all that is not stale."""
        return (QRegion(self.box) - self.stale).boundingRect()

    def part(self, block: QRect) -> QImage:
        """Its own memory as a picture of just this block, so that nothing can be painted past it."""
        start, stride = self._offset(block.x(), block.y()), DEPTH * self.box.width()
        return QImage(self._image.bits()[start:], block.width(), block.height(), stride, RGB)

    def move_to(self, box: QRect) -> None:
        """What lies in both the old box and the new is kept."""
        if box.size() != self.box.size():
            grown = Surface()
            grown.box, grown._image = box, QImage(box.size(), RGB)
            if kept := self.painted & box:
                part = grown.part(kept)
                with QPainter(part) as painter:
                    painter.drawImage(0, 0, self.part(kept))
            self._image = grown._image
        elif kept := self.painted & box:
            start, end = self._offset(kept.left(), kept.top()), self._offset(kept.right() + 1, kept.bottom())
            shift, memory = self._offset(box.x(), box.y()), memoryview(self._image.bits())
            memory[start - shift : end - shift] = memory[start:end]
        self.box, self.stale = box, QRegion(box) - (QRegion(self.box) - self.stale)

    def _offset(self, x: int, y: int) -> int:
        return DEPTH * ((y - self.box.y()) * self.box.width() + x - self.box.x())
