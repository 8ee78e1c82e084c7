"""A scene as a picture, with no window."""

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPainter

from hexbattle.battle.battle import Battle
from hexbattle.battle.board import Board, Marks, gm_board
from hexbattle.battle.marks import marks_for
from hexbattle.ui.scene.framing import framing
from hexbattle.ui.scene.scene import MapScene

PNG_EFFORT = 15  # of 100. Textured ground hardly packs tighter for more, and it takes several times as long.


def board_picture(
    board: Board,
    size: QSize,
    center: QPointF,
    scale: float,
    marks: Marks | None = None,
    *,
    large: bool = False,
    text_scale: float = 1,
) -> QImage:
    scene = MapScene(text_scale=text_scale, animated=False)
    scene.pieces.labels.names_all = True
    scene.set_scale(scale)
    scene.set_large(large)
    scene.show_board(board, marks)
    corner = (center * scale - QPointF(size.width() // 2, size.height() // 2)).toPoint()
    image = QImage(size, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        scene.render(painter, QRectF(image.rect()), QRectF(image.rect().translated(corner)))
    return image


def gm_picture(battle: Battle, size: QSize, *, large: bool) -> QImage:
    """As the GM's window shows the battle when it is opened on this grid."""
    board, marks = gm_board(battle), marks_for(battle, battle.current, large=large)
    return board_picture(board, size, *framing(board, QSizeF(size), large=large), marks, large=large)


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, b"png")
    writer.setCompression(PNG_EFFORT)
    writer.write(image)
    return bytes(buffer.data().data())
