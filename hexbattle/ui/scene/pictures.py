"""Background pictures, unpacked once into halved copies so that any zoom draws from a near size."""

import math
from collections.abc import Callable

from PySide6.QtCore import QBuffer, QByteArray, QRectF, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from hexbattle.battle.map import Background
from hexbattle.files import limits
from hexbattle.files.pictures import picture_header
from hexbattle.messages import Msg, Problem
from hexbattle.model import Picture

MOST_PIXELS = 8192**2  # a larger picture is scaled down to this many
LONGEST_SIDE = 32_000  # QPainter draws nothing from a longer one
_SMALLEST_SIDE = 256
_KEPT = 2
_DEEPEST_PIXEL = 8  # bytes, in a PNG of 16 bits a color

_unpacked: dict[Picture, list[QImage]] = {}


def is_unpacked(picture: Picture) -> bool:
    return picture in _unpacked


def levels(picture: Picture, progress: Callable[[int], object] = lambda percent: None) -> list[QImage]:
    """The picture and its halvings, largest first. Empty if it cannot be read."""
    found = _unpacked.pop(picture, None)
    if found is None:
        for old in list(_unpacked)[: 1 - _KEPT]:
            del _unpacked[old]
        found = _halvings(decoded(picture.data), progress)
    _unpacked[picture] = found
    return found


def keep(picture: Picture, images: list[QImage]) -> None:
    """For a picture that was just packed from these images."""
    _unpacked.clear()
    _unpacked[picture] = images


def encoded(image: QImage, kind: str = "PNG", quality: int = -1) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, kind, quality)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def unreadable(data: bytes) -> Problem:
    """Why these bytes gave no image. Qt does not tell a lack of memory from damage."""
    header = picture_header(data)
    if header and header.width * header.height > MOST_PIXELS:
        return Problem(
            Msg(
                "The picture of {width} x {height} pixels is too large for the free memory, or is damaged.",
                width=header.width,
                height=header.height,
            )
        )
    return Problem(Msg("The picture is damaged, or is not PNG, JPEG or WebP."))


def cut_short() -> Msg:
    return Msg("The picture's file is cut short, so a part of it may be gray. Copy or download it again.")


def shrinkage(width: int, height: int) -> float:
    """The factor by which a picture of this size is scaled down, or 1."""
    return min(1, math.sqrt(MOST_PIXELS / max(1, width * height)), LONGEST_SIDE / max(1, width, height))


def decoded(data: bytes) -> QImage:
    """Upright, and no larger than `shrinkage` allows. Null if it cannot be read."""
    QImageReader.setAllocationLimit(limits.PICTURE_PIXELS * _DEEPEST_PIXEL // limits.MEGABYTE + 1)
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)  # a photograph is stored sideways, with a note of it
    size = reader.size()
    if (factor := shrinkage(size.width(), size.height())) < 1:
        reader.setScaledSize(size * factor)
    image = reader.read()
    formats = QImage.Format
    image.convertTo(formats.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else formats.Format_RGB32)
    return image


def _halvings(image: QImage, progress: Callable[[int], object]) -> list[QImage]:
    found = [] if image.isNull() else [image]
    while min(image.width(), image.height()) >= 2 * _SMALLEST_SIDE:
        progress(100 - 30 // len(found) ** 2)
        image = image.scaled(image.size() / 2, mode=Qt.TransformationMode.SmoothTransformation)
        found.append(image)
    return found


def draw_background(painter: QPainter, background: Background, pixels_a_yard: float) -> None:
    """With a painter that works in yards."""
    images = levels(background.picture)
    if not images:
        return
    needed = background.width * pixels_a_yard * 0.9
    image = next((image for image in reversed(images) if image.width() >= needed), images[0])
    width, height = background.width, background.height
    painter.save()
    painter.translate(*background.at)
    painter.rotate(background.angle)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawImage(QRectF(-width / 2, -height / 2, width, height), image)
    painter.restore()
