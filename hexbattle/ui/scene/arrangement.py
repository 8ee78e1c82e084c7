"""Where tokens and their labels go, in pixels, so that none hides another."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hexbattle.battle.board import Token
from hexbattle.hexes import DIRECTIONS
from hexbattle.hexes.footprints import radius_of
from hexbattle.ui.scene.badges import faces_down
from hexbattle.ui.scene.layer import Frame, map_rect
from hexbattle.ui.scene.text import tag_size

Box = tuple[float, float, float, float]  # left, top, right, bottom

FULL_SIZE = 0.86  # yards
RING_SIZE = 1.62  # yards more for each ring of hexes in a round figure
LEAST_SIZE = 20  # pixels
CELL = 128


class Seat(NamedTuple):
    """A token's center and width."""

    x: float
    y: float
    diameter: int


class Caption(NamedTuple):
    """A label's text and top left corner."""

    text: str
    x: int
    y: int


def token_diameter(frame: Frame, footprint: int = 1) -> int:
    """Far off, tokens outgrow their hexes, but not so much as to bury a crowd."""
    ordinary = max(FULL_SIZE * frame.scale, min(LEAST_SIZE * frame.text_scale, 8 + 1.25 * frame.scale))
    return round(ordinary + RING_SIZE * frame.scale * radius_of(footprint))


def seats(frame: Frame) -> dict[str, Seat]:
    """Tokens that share a hex shrink and stand in a ring. A round figure keeps its size, under the others."""
    by_hex = defaultdict(list)
    full, center, found = token_diameter(frame), frame.board.map.layout.center, {}
    for token in frame.board.tokens:
        if radius_of(token.footprint):
            x, y = center(token.hex)
            found[token.id] = Seat(x * frame.scale, y * frame.scale, token_diameter(frame, token.footprint))
        else:
            by_hex[token.hex].append(token.id)
    for place, ids in by_hex.items():
        x, y = center(place)
        count = len(ids)
        diameter = full if count == 1 else round(max(full * 0.92 / math.sqrt(count), min(full * 0.8, 14)))
        spread = 0 if count == 1 else diameter * 0.45 / math.sin(math.pi / count)
        for number, token_id in enumerate(ids):
            angle = 2 * math.pi * number / count + 0.35
            found[token_id] = Seat(
                x * frame.scale - spread * math.cos(angle),
                y * frame.scale - spread * math.sin(angle),
                diameter,
            )
    return found


class Room:
    """The boxes taken so far, by cell, so that a crowd is not compared pair by pair."""

    def __init__(self, frame: Frame, tokens: Iterable[Seat]) -> None:
        self._cells: dict[tuple[int, int], list[Box]] = defaultdict(list)
        self._widest = self._tallest = 0.0
        ground = map_rect(frame.board)
        edges = ground.left(), ground.top(), ground.right(), ground.bottom()
        self._ground = [yards * frame.scale for yards in edges]
        for x, y, diameter in tokens:
            # A label may lap over a rim, but not over a face.
            half = diameter * 0.31 if diameter > 36 else diameter * 0.45
            self._take((x - half, y - half, x + half, y + half))

    def place(self, text: str, pixels: int, centers: Iterable[tuple[float, float]]) -> Caption | None:
        """Takes the first of these centers where a tag is in nothing's way, on the map if it can be."""
        width, height = tag_size(text, pixels)
        (left, top, right, bottom), found = self._ground, None
        for x, y in centers:
            box = x - width / 2, y - height / 2, x + width / 2, y + height / 2
            if self._is_free(box):
                found = found or box
                if left <= box[0] and top <= box[1] and box[2] <= right and box[3] <= bottom:
                    found = box
                    break
        if found is None:
            return None
        self._take(found)
        return Caption(text, round(found[0]), round(found[1]))

    def _take(self, box: Box) -> None:
        # Filed under one cell only; a search looks as far around as the widest box needs.
        self._cells[int(box[0] // CELL), int(box[1] // CELL)].append(box)
        self._widest, self._tallest = max(self._widest, box[2] - box[0]), max(self._tallest, box[3] - box[1])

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
    return round(max(11 * frame.text_scale, min(frame.scale * 0.15, 22), 12 if frame.large else 0))


def captions(
    frame: Frame, room: Room, ranked: Sequence[Token], seat_of: dict[str, Seat]
) -> dict[str, Caption]:
    """Names for as many tokens as there is room for, the first ones first. In a crowd they shorten."""
    pixels, layout, found = label_pixels(frame), frame.board.map.layout, {}
    hex_width, taken = round(frame.scale), {token.hex for token in ranked}
    # Those hemmed in have only their own hex to write in, so they choose first.
    hemmed = {
        token.id
        for token in (ranked if frame.large else ())
        if not radius_of(token.footprint)
        and sum((token.hex.q + dq, token.hex.r + dr) in taken for dq, dr in DIRECTIONS) > 2
    }
    for token in sorted(ranked, key=lambda token: token.id not in hemmed):
        seat = seat_of[token.id]
        is_above = token.facing is not None and faces_down(layout.angle(token.facing))
        widest = (
            hex_width - 2 if token.id in hemmed else round(max(frame.scale * 1.5, pixels * 10, seat.diameter))
        )
        hp = token.hp if frame.large and token.id not in hemmed else ""
        # On a round figure's wide rim the name has room outside the ring of health.
        inset = 0.39 if radius_of(token.footprint) else 0.34
        for text in _wordings(token.name, hp, pixels, widest, hex_width):
            if caption := room.place(text, pixels, _around(seat, *tag_size(text, pixels), is_above, inset)):
                found[token.id] = caption
                break
    return found


def _around(
    seat: Seat, width: int, height: int, above_first: bool, inset: float
) -> Iterator[tuple[float, float]]:
    x, y, diameter = seat
    down = (diameter * inset if diameter > 36 else diameter * 0.5 + 2) + height / 2
    down = -down if above_first else down
    across = diameter * 0.56 + 2 + width / 2
    yield from ((x, y + down), (x, y - down), (x + across, y), (x - across, y))


@lru_cache(maxsize=4096)
def _parts(name: str) -> tuple[str, str, str]:
    """The name on one line, and what stands before a copy's number, and the number."""
    name = " ".join(name.split())
    match = re.fullmatch(r"(.*?)\s*[#№]?(\d{1,4})", name)
    return (name, match[1], match[2]) if match else (name, name, "")


@lru_cache(maxsize=4096)
def _wordings(name: str, hp: str, pixels: int, widest: int, hex_width: int) -> tuple[str, ...]:
    """From the fullest to the shortest. A copy's number is what tells it apart, so that always stays."""
    name, stem, number = _parts(name)

    def cut_to(width: float) -> str:
        text, length = name, min(len(stem), 40)
        while length > 2 and tag_size(text, pixels)[0] > width:
            length -= 1
            text = f"{stem[:length].rstrip()}…{number}"
        return text if tag_size(text, pixels)[0] <= width else ""

    fitted = cut_to(widest)
    narrow = cut_to(hex_width - 2) if hex_width > 4 * pixels else ""
    letters = "".join(word[0] for word in stem.split()[:3]).upper()
    initials = letters + number if number or len(letters) > 1 else stem[:3]
    return tuple(
        filter(None, dict.fromkeys((hp and fitted and f"{fitted} · {hp}", fitted, narrow, initials)))
    )
