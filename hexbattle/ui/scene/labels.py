"""The items for a board's names, numbers and ranges."""

import math
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from hexbattle.battle.board import Board, Marks, RangeLine
from hexbattle.rules.ranges import range_penalty
from hexbattle.text import signed, tr
from hexbattle.ui.scene import items, names
from hexbattle.ui.scene.arrangement import Seat
from hexbattle.ui.scene.inks import DARK, GOLD
from hexbattle.ui.scene.items import Sprite, put
from hexbattle.ui.scene.layer import Frame, map_rect
from hexbattle.ui.scene.names import Caption, Room
from hexbattle.ui.scene.naming import Naming
from hexbattle.ui.scene.text import INK, PLATE, canvas, number_size, number_tag, tag, tag_size

AIMED = "#f5d92a1c"


class Remark(NamedTuple):
    """A few letters on a token for a while, such as the injury that it can expect."""

    text: str
    ink: str = INK
    plate: str = PLATE


class Labels:
    def __init__(self, sprite: Callable[[Hashable, int], Sprite]) -> None:
        self._new_sprite = sprite
        self.keys: set[Hashable] = set()  # of the items that it has placed
        self._basis: object = None
        self._naming: Naming | None = None
        self._ranges: list[Caption | None] = []
        self._discs: list[Seat] = []
        self.names: dict[str, Caption] = {}
        self.numbers: dict[str, Caption] = {}
        self.remarks: Mapping[str, Remark] = {}
        self.remarked: dict[str, Caption] = {}
        self.bounds: QRectF | None = None  # the yards in view
        self.is_strict = False  # whether a name is better left out than cut by their edge
        self.names_all = False  # for a picture that has no turn list to explain numbers

    @property
    def settings(self) -> object:
        """All that `arrange` goes by, besides its arguments."""
        return self.remarks, self.bounds, self.is_strict, self.names_all

    def arrange(self, frame: Frame, marks: Marks, seats: dict[str, Seat]) -> None:
        self._choose(frame, marks, seats)
        self.keys = set()
        board, ratio = frame.board, frame.ratio
        faint = {token.id for token in board.tokens if token.is_down or token.hidden}
        for key, caption in self.names.items():
            plain = ("#d0d0ca", "#c02a2f38") if key in faint else (INK, PLATE)
            if key in self.remarks and key not in self.remarked:
                plain = self.remarks[key].ink, self.remarks[key].plate
            colors = _leading_colors(key, board, marks) or plain
            self._show(("name", key), caption, ratio, *colors)
            if caption.is_far:
                self._join(key, seats[key], caption, INK if colors is plain else colors[1], ratio)
        for key, (text, x, y, pixels, _) in self.numbers.items():
            item = self._sprite(("number", key), items.NAMES)
            # Never white on red, which is how an injury shows.
            colors = AIMED if key == marks.target else DARK.name(), GOLD if key == board.current else INK
            item.show_picture(*number_size(text, pixels), number_tag, text, pixels, ratio, *colors)
            put(item, x, y)
        for key, caption in self.remarked.items():
            self._show(("remark", key), caption, ratio, *self.remarks[key][1:]).setZValue(items.SKETCHES)
        for number, (range_line, placed) in enumerate(zip(marks.ranges, self._ranges, strict=True)):
            if placed:
                colors = (INK, AIMED) if range_line.is_aimed else (DARK.name(), "#f0fff4d6")
                self._show(("range", number), placed, ratio, *colors)

    def keys_of(self, token_id: str) -> set[Hashable]:
        return self.keys & {(kind, token_id) for kind in ("name", "number", "line", "remark")}

    def token_boxes(self) -> Iterator[QRectF]:
        """In pixels."""
        for x, y, diameter in self._discs:
            yield QRectF(x - diameter / 2, y - diameter / 2, diameter, diameter)

    def name_boxes(self) -> Iterator[QRectF]:
        return map(_box, self.names.values())

    def _choose(self, frame: Frame, marks: Marks, seats: dict[str, Seat]) -> None:
        board = frame.board
        group, lone = (marks.selected, ()) if len(marks.selected) > 1 else ((), marks.selected)
        # Most actions move nobody, and then the labels stay where they are.
        written = [(t.id, t.name, t.facing, t.bearing, t.is_down, frame.large and t.hp) for t in board.tokens]
        view = frame.scale, frame.large, names.label_pixels(frame), frame.area, board.map.hexes
        basis = view, seats, written, board.current, group, board.numbered, self.settings
        if basis != self._basis or self._naming is None:
            self._basis, self._naming = basis, self._name_all(frame, seats, group)
        marked = [key for key in dict.fromkeys((marks.target, *lone)) if key and key != board.current]
        self.names, self.numbers, room = self._naming.with_marked(marked)
        self.remarked = {
            token.id: names.on_rim(frame, token, seats[token.id], self.remarks[token.id].text)
            for token in board.tokens
            if token.id in self.remarks and (frame.large or token.id not in self.names)
        }
        self._ranges = [_range_caption(frame, room, line, self._discs) for line in marks.ranges]

    def _name_all(self, frame: Frame, seats: dict[str, Seat], group: Collection[str]) -> Naming:
        tokens, covered = list(frame.board.tokens), names.discs(frame, seats)
        if self.remarks and not frame.large:
            # Among small tokens a loose remark would seem to be a neighbor's, so it joins the name.
            joined = {key: remark.text for key, remark in self.remarks.items()}
            tokens = [replace(t, name=f"{t.name} {joined[t.id]}") if t.id in joined else t for t in tokens]
        self._discs = [seat for _, seat in covered]
        room = Room(self.bounds or map_rect(frame.board), frame.scale, self._discs, self.is_strict)
        crowded = set() if self.names_all else names.touching(covered)
        return Naming(frame, room, tokens, seats, crowded, group, self.names_all)

    def _sprite(self, key: Hashable, z: int) -> Sprite:
        self.keys.add(key)
        return self._new_sprite(key, z)

    def _show(self, key: Hashable, caption: Caption, ratio: float, *colors: str) -> Sprite:
        item, size = self._sprite(key, items.NAMES), tag_size(caption.text, caption.pixels)
        item.show_picture(*size, tag, caption.text, caption.pixels, ratio, *colors)
        put(item, caption.x, caption.y)
        return item

    def _join(self, key: str, seat: Seat, caption: Caption, color: str, ratio: float) -> None:
        """A line from the token's rim to a name that had to go further off."""
        box = _box(caption).adjusted(3, 3, -3, -3)
        end = QPointF(min(max(seat.x, box.left()), box.right()), min(max(seat.y, box.top()), box.bottom()))
        line = QLineF(QPointF(seat.x, seat.y), end)
        start, width = line.pointAt(seat.diameter / 2 / line.length()), max(2, caption.pixels // 8)
        across, down = (end - start).toPoint().toTuple()
        item, edge = self._sprite(("line", key), items.ACTING), 2 * width
        item.setZValue(items.NAMES - 0.1)
        size = abs(across) + 2 * edge, abs(down) + 2 * edge
        item.show_picture(*size, _line_picture, across, down, width, color, ratio)
        put(item, round(start.x()) + min(across, 0) - edge, round(start.y()) + min(down, 0) - edge)


def _leading_colors(key: str, board: Board, marks: Marks) -> tuple[str, str] | None:
    """The ink and the plate of the target's labels, and of the acting figure's."""
    if key == marks.target:
        return "white", AIMED
    return (DARK.name(), GOLD) if key == board.current else None


def _box(caption: Caption) -> QRectF:
    return QRectF(QPointF(caption.x, caption.y), QSizeF(*tag_size(caption.text, caption.pixels)))


def _line_picture(across: int, down: int, width: int, color: str, ratio: float) -> QPixmap:
    edge = 2 * width
    pixmap = canvas(abs(across) + 2 * edge, abs(down) + 2 * edge, ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(edge - min(across, 0), edge - min(down, 0))
        for ink, extra in ((DARK, math.ceil(width * 0.7)), (QColor(color), 0)):
            painter.setPen(QPen(ink, width + extra, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(0, 0, across, down)
            painter.drawEllipse(QPointF(), width * 0.6, width * 0.6)
    return pixmap


def _range_caption(frame: Frame, room: Room, line: RangeLine, discs: Sequence[Seat]) -> Caption | None:
    center, text, pixels = frame.board.map.layout.center, range_text(line), names.label_pixels(frame)
    (x, y), (end_x, end_y) = center(line.start), center(line.end)
    # Up close, the middle of a long line is out of view, and the camera is at its end.
    best = max(0.5, 1 - 2.5 / max(1, line.start.distance(line.end))) if frame.large else 0.5
    parts = (best, 0.62, 0.38, 0.74, 0.26, 0.84, 0.16)
    spots = [((x + (end_x - x) * t) * frame.scale, (y + (end_y - y) * t) * frame.scale) for t in parts]
    size, end = tag_size(text, pixels), (end_x * frame.scale, end_y * frame.scale)

    def is_by_another(spot: names.Spot) -> bool:
        """There it would be read as that figure's range."""
        near = (disc for disc in discs if math.dist(disc[:2], spot) < size[0] + disc.diameter / 2)
        return any(math.dist(disc[:2], end) > disc.diameter / 2 for disc in near)

    # The aimed line's red tells whose it is. Any other moves toward its own figure.
    if not line.is_aimed and is_by_another(spots[0]):
        spots.sort(key=lambda spot: (is_by_another(spot), math.dist(spot, end)))
    corner = room.place(size, spots)
    return Caption(text, *corner, pixels) if corner else None


def range_text(line: RangeLine) -> str:
    yards = line.yards
    if not line.shows_penalty:
        return tr("{yards} yd", yards=yards)
    if line.is_blocked:
        return tr("{yards} yd · no shot", yards=yards)
    penalty = range_penalty(yards)
    return tr("{yards} yd · {penalty}", yards=yards, penalty=signed(penalty) if penalty else "0")
