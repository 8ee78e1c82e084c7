"""Which tokens are named and which are numbered, and where that is written, in pixels."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from itertools import chain
from typing import NamedTuple

from PySide6.QtCore import QRectF

from hexbattle.battle.board import Token
from hexbattle.hexes.footprints import is_line, radius_of
from hexbattle.ui.scene.arrangement import Seat, token_diameter
from hexbattle.ui.scene.badges import faces_down
from hexbattle.ui.scene.layer import Frame
from hexbattle.ui.scene.text import number_size, tag_size

Box = tuple[float, float, float, float]  # left, top, right, bottom
Spot = tuple[float, float]

CELL = 128
TOUCH = 1.2  # of the distance at which two rims meet; tokens in adjacent hexes are closer than this
LONGEST_NAME = 16  # in heights of its letters; a longer one gives way to a number
CALLOUT_RINGS = 9
# Degrees from east, clockwise. A name is wide, so it is soonest clear of a crowd above or below it.
CALLOUT_ANGLES = (90, 270, 60, 120, 240, 300, 30, 150, 210, 330, 0, 180)
_CALLOUT_WAYS = [(math.cos(angle), math.sin(angle)) for angle in map(math.radians, CALLOUT_ANGLES)]


class Caption(NamedTuple):
    """A label's text and top left corner, and the height of its letters."""

    text: str
    x: int
    y: int
    pixels: int
    is_far: bool = False  # from its token, so that a line must join them

    @property
    def box(self) -> Box:
        width, height = tag_size(self.text, self.pixels)
        return self.x, self.y, self.x + width, self.y + height


class Room:
    """The boxes taken so far, by cell, so that a crowd is not compared pair by pair."""

    def __init__(
        self, bounds: QRectF, scale: float, tokens: Iterable[Seat] = (), is_strict: bool = False
    ) -> None:
        """Labels keep within `bounds`, in yards: always if it is strict, and otherwise if they can."""
        self._is_strict = is_strict
        self._cells: dict[tuple[int, int], list[Box]] = defaultdict(list)
        self._widest = self._tallest = 0.0
        edges = bounds.left(), bounds.top(), bounds.right(), bounds.bottom()
        self._bounds = [yards * scale for yards in edges]
        for x, y, diameter in tokens:
            half = diameter / 2
            self._take((x - half, y - half, x + half, y + half))

    def place(
        self, size: tuple[int, int], centers: Sequence[Spot], anywhere: bool = False
    ) -> tuple[int, int] | None:
        """Takes the first of these centers where such a box is in nothing's way, and gives its corner."""
        (width, height), (left, top, right, bottom), found = size, self._bounds, None
        slid = self._slid(centers, width)
        for x, y in slid if self._is_strict else chain(centers, slid):
            x, y = round(x - width / 2), round(y - height / 2)
            is_within = anywhere or (left <= x and top <= y and x + width <= right and y + height <= bottom)
            if (is_within or not (found or self._is_strict)) and self._is_free((x, y, x + width, y + height)):
                found = x, y
                if is_within:
                    break
        if found:
            self._take((*found, found[0] + width, found[1] + height))
        return found

    def _slid(self, centers: Sequence[Spot], width: int) -> Iterator[Spot]:
        """At a side a box slides inward."""
        left, _, right, _ = self._bounds
        least, most = left + width / 2 + 1, right - width / 2 - 1
        for x, y in centers:
            if left <= x <= right and not least <= x <= most:
                yield min(max(x, least), most), y
            elif self._is_strict:  # Otherwise it has been tried where it is.
                yield x, y

    def with_captions(self, captions: Iterable[Caption]) -> "Room":
        """A copy in which these have their places."""
        room = copy(self)
        room._cells = defaultdict(list, {cell: boxes[:] for cell, boxes in self._cells.items()})
        for caption in captions:
            room._take(caption.box)
        return room

    def shows(self, seat: Seat) -> bool:
        """False for a token beyond strict bounds: its name would seem to belong to empty ground."""
        return not self._is_strict or self.holds(seat)

    def holds(self, seat: Seat) -> bool:
        left, top, right, bottom = self._bounds
        return left <= seat.x <= right and top <= seat.y <= bottom

    def _take(self, box: Box) -> None:
        # Filed under one cell only; a search looks as far around as the widest box needs.
        self._cells[int(box[0] // CELL), int(box[1] // CELL)].append(box)
        if box[2] - box[0] > self._widest:
            self._widest = box[2] - box[0]
        if box[3] - box[1] > self._tallest:
            self._tallest = box[3] - box[1]

    def _is_free(self, box: Box) -> bool:
        left, top, right, bottom = box
        rows = range(int((top - self._tallest) // CELL), int(bottom // CELL) + 1)
        for column in range(int((left - self._widest) // CELL), int(right // CELL) + 1):
            for row in rows:
                for other in self._cells.get((column, row), ()):
                    if left < other[2] and other[0] < right and top < other[3] and other[1] < bottom:
                        return False
        return True


def label_pixels(frame: Frame) -> int:
    return round(max(frame.letters(11), min(frame.scale * 0.15, 22), 12 if frame.large else 0))


def discs(frame: Frame, seat_of: dict[str, Seat]) -> list[tuple[Token, Seat]]:
    """All that the figures cover: each token, and the body of a line figure, hex by hex."""
    center, scale = frame.board.map.layout.center, frame.scale
    found = [(token, seat_of[token.id]) for token in frame.board.tokens]
    for token in frame.board.tokens:
        if token.footprint > 1 and is_line(token.footprint):
            body = (center(place) for place in token.hexes if place != token.hex)
            found += [(token, Seat(x * scale, y * scale, token_diameter(frame))) for x, y in body]
    return found


def touching(covered: Sequence[tuple[Token, Seat]]) -> set[str]:
    """The ids of those who touch a figure that is up."""
    found: set[str] = set()
    across = sorted(covered, key=lambda disc: disc[1].x)
    reach = TOUCH * max((seat.diameter for _, seat in covered), default=0)
    for number, (token, (x, y, diameter)) in enumerate(across):
        for later in range(number + 1, len(across)):
            other, seat = across[later]
            if seat.x - x > reach:
                break
            is_near = math.hypot(seat.x - x, seat.y - y) <= TOUCH * (diameter + seat.diameter) / 2 + 1
            if is_near and other is not token:
                found.update(one.id for one, by in ((token, other), (other, token)) if not by.is_down)
    return found


def captions(
    frame: Frame, room: Room, ranked: Sequence[Token], seat_of: dict[str, Seat], leading: Collection[str]
) -> dict[str, Caption]:
    """Whole names for as many as there is room for, the first ones first.

    The `leading` ones are named even in a crowd, as near as can be.
    """
    pixels, found = label_pixels(frame), {}
    for token in ranked:
        seat, name = seat_of[token.id], " ".join(token.name.split())
        is_leading = token.id in leading
        is_short = tag_size(name, pixels)[0] <= LONGEST_NAME * pixels
        if not (name and room.shows(seat) and (is_leading or is_short)):
            continue
        is_above = _faces_down(frame, token)
        for text in (f"{name} · {token.hp}", name) if frame.large and token.hp else (name,):
            size = tag_size(text, pixels)
            near = _around(seat, *size, is_above)
            spots = (*near, *_further(seat, *size)) if is_leading else near
            if corner := room.place(size, spots, anywhere=not room.holds(seat)):
                middle = corner[0] + size[0] / 2, corner[1] + size[1] / 2
                is_far = is_leading and all(math.dist(middle, spot) > 2 for spot in near)
                found[token.id] = Caption(text, *corner, pixels, is_far)
                break
    return found


def numbers(frame: Frame, ranked: Iterable[Token], seat_of: dict[str, Seat]) -> dict[str, Caption]:
    """Each on its own token. From so far that they would pile up, the first ones win."""
    least, room, found = label_pixels(frame), Room(QRectF(), 1), {}
    for token in ranked:
        (x, y, diameter), text = seat_of[token.id], str(frame.board.numbers[token.id])
        ordinary = 1.5 * token_diameter(frame) if radius_of(token.footprint) else diameter
        pixels = max(least, round(ordinary * 0.36))
        width, height = number_size(text, pixels)
        # As near to the rim as can be, which leaves the face in view, and clear of the front.
        y += max(0, diameter * 0.47 - height / 2) * (-1 if _faces_down(frame, token) else 1)
        if room.place((round(width * 0.75), round(height * 0.75)), [(x, y)]):
            found[token.id] = Caption(text, round(x - width / 2), round(y - height / 2), pixels)
    return found


def on_rim(frame: Frame, token: Token, seat: Seat, text: str) -> Caption:
    """A few letters opposite the token's number, which leave its face in view."""
    pixels = label_pixels(frame)
    width, height = tag_size(text, pixels)
    y = seat.y + max(seat.diameter / 2, seat.diameter / 4 + height / 2 + 1) * (
        1 if _faces_down(frame, token) else -1
    )
    return Caption(text, round(seat.x - width / 2), round(y - height / 2), pixels)


def _faces_down(frame: Frame, token: Token) -> bool:
    return token.facing is not None and faces_down(frame.board.map.layout.angle(token.facing))


def _around(seat: Seat, width: int, height: int, above_first: bool) -> tuple[Spot, ...]:
    x, y, diameter = seat
    down = (diameter * 0.53 + 2 + height / 2) * (-1 if above_first else 1)
    across = diameter * 0.58 + 2 + width / 2
    return (x, y + down), (x, y - down), (x + across, y), (x - across, y)


def _further(seat: Seat, width: int, height: int) -> Iterator[Spot]:
    """Ring after ring, with the label's nearest edge on the ring."""
    step = max(height, seat.diameter * 0.3)
    for ring in range(CALLOUT_RINGS):
        far = seat.diameter * 0.6 + 2 + ring * step
        for across, down in _CALLOUT_WAYS:
            yield seat.x + across * (far + width / 2), seat.y + down * (far + height / 2)
