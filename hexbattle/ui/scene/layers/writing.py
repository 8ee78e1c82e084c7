"""What is written on the map: freehand drawings, labels and the GM's notes."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

from hexbattle.battle.board import Board
from hexbattle.battle.map import Drawing, Label, Note
from hexbattle.hexes import Point, plane
from hexbattle.text import language, term
from hexbattle.ui.scene.layer import LABELS, Frame, Layer
from hexbattle.ui.scene.map_marks import SECRET, draw_badge, draw_secret_mark, pen
from hexbattle.ui.scene.text import map_font

NOTE = "#f3d66b"
NOTE_RADIUS = 11  # pixels
# The height of the letters: in yards, and its limits in pixels.
LETTERS = {"small": (0.45, 12, 19), "medium": (0.7, 14, 26), "large": (1.3, 19, 46)}
_TYPE_SIZE = 64


def smooth_path(points: Sequence[Point]) -> QPainterPath:
    path = QPainterPath(QPointF(*points[0]))
    for point, following in pairwise(points[1:]):
        path.quadTo(QPointF(*point), QPointF(*plane.along(point, following, 0.5)))
    path.lineTo(QPointF(*plane.plus(points[-1], (0.001, 0))))  # so that a single point makes a dot
    return path


def draw_drawing(painter: QPainter, frame: Frame, drawing: Drawing) -> None:
    width = max(drawing.width, frame.px(2))
    dashes = (2 * width, 2.5 * width) if drawing.hidden else ()
    path = smooth_path(drawing.points)
    painter.strokePath(path, pen("#50000000", width + frame.px(2), dashes=dashes))
    painter.strokePath(path, pen(drawing.color, width, dashes=dashes))


@lru_cache(maxsize=512)
def _lettering(text: str) -> QPainterPath:
    """Centered on the origin, one unit high."""
    path = QPainterPath()
    path.addText(0, 0, map_font(_TYPE_SIZE), text)
    path.translate(-path.boundingRect().center().x(), _TYPE_SIZE * 0.36)
    return QTransform.fromScale(1 / _TYPE_SIZE, 1 / _TYPE_SIZE).map(path)


def _letter_height(label: Label, frame: Frame) -> float:
    yards, least, most = LETTERS[label.size]
    return min(max(yards, frame.px(frame.letters(least))), frame.px(frame.letters(most)))


def label_box(label: Label, frame: Frame) -> QRectF:
    height = _letter_height(label, frame)
    width = (_lettering(term(label.text)).boundingRect().width() + 0.4) * height
    return QRectF(label.at[0] - width / 2, label.at[1] - height * 0.7, width, height * 1.4)


def draw_label(painter: QPainter, frame: Frame, label: Label) -> None:
    height, letters = _letter_height(label, frame), _lettering(term(label.text))
    painter.save()
    painter.translate(*label.at)
    painter.scale(height, height)
    painter.strokePath(letters, pen("#38000000", 0.36))
    painter.strokePath(letters, pen("#e0201a12", 0.2))
    painter.fillPath(letters, QColor(SECRET if label.hidden else "#fbf0d2"))
    painter.restore()
    if label.hidden:
        draw_secret_mark(painter, frame, (label_box(label, frame).left() - frame.px(9), label.at[1]))


def draw_note(painter: QPainter, frame: Frame, note: Note) -> None:
    draw_badge(painter, note.at, frame.px(NOTE_RADIUS), "note", NOTE, frame.scale * frame.ratio)


def _extent(drawing: Drawing) -> QRectF:
    xs, ys = zip(*drawing.points, strict=True)
    rim = drawing.width + 2
    return QRectF(QPointF(min(xs) - rim, min(ys) - rim), QPointF(max(xs) + rim, max(ys) + rim))


class DrawingsLayer(Layer):
    z = LABELS - 1

    def key(self, board: Board) -> object:
        return board.map.drawings

    def paint(self, painter: QPainter, frame: Frame) -> None:
        for drawing in frame.board.map.drawings:
            if frame.area.intersects(_extent(drawing)):
                draw_drawing(painter, frame, drawing)


class WordsLayer(Layer):
    z = LABELS

    def key(self, board: Board) -> object:
        return board.map.labels, board.map.notes, language()

    def paint(self, painter: QPainter, frame: Frame) -> None:
        rim = frame.px(2 * NOTE_RADIUS)
        near = frame.area.adjusted(-rim, -rim, rim, rim)
        taken: list[QRectF] = []
        # From afar labels would pile up, so the larger ones win.
        for label in sorted(
            frame.board.map.labels, key=lambda label: (label.hidden, -LETTERS[label.size][0])
        ):
            box = label_box(label, frame)
            if not any(map(box.intersects, taken)):
                taken.append(box)
                if near.intersects(box):
                    draw_label(painter, frame, label)
        for note in frame.board.map.notes:
            if near.contains(*note.at):
                draw_note(painter, frame, note)


LAYERS = (DrawingsLayer, WordsLayer)
