"""Painted hexes turned into patches of ground with natural edges, a square chunk at a time.

A look's hexes are sampled, blurred and frayed into a field that runs from 0 outside to 255 inside.
Color tables then make of that field the mask for its texture, and its shore, lip or shadow.
"""

import math
from collections.abc import Sequence
from functools import cache, lru_cache, reduce

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QRegion, QTransform

from hexbattle.battle.map import Map
from hexbattle.frozen import frozen
from hexbattle.hexes import HexSet
from hexbattle.hexes.hexset import LIMIT
from hexbattle.ui.scene.cliffs import cliff_pixels
from hexbattle.ui.scene.textures import texture

Stops = tuple[tuple[int, str], ...]  # a field's value, and the color there as #aarrggbb
Bytes = NDArray[np.uint8]
Floats = NDArray[np.float32]

CHUNK = 256  # Pixels a side, without the one around it that lets neighbors blend.
CELL = 8  # A patch is painted only in the cells that it touches.
APRON = 2  # Yards beyond a chunk that still show in it.
FRAY_PIXELS_A_YARD = 32
MOTTLE_YARDS = 112


@frozen
class Edge:
    """How a kind of ground meets the others."""

    mask: tuple[int, int] = (84, 136)  # where it fades in
    fray: float = 1.25
    rim: Stops = ()
    depth: Stops = ()  # by a wider blur, inside the patch
    shadow: float = 0  # yards, to the lower right


_BUILT = Edge((100, 116), 0.2, ((60, "#00201810"), (106, "#70201810"), (135, "#00201810")))
EDGES = {
    "stone": _BUILT,
    "wood": _BUILT,
    "rubble": Edge((80, 130), 0.7),
    "snow": Edge((90, 130), 1.2),
    "water": Edge(
        (104, 122),
        0.6,
        (
            (8, "#00c9b382"), (50, "#a0c2aa78"), (88, "#c8a08a5e"), (106, "#c8665c44"),
            (120, "#c0e6f6ee"), (140, "#8098d6cc"), (235, "#0078c8c8"),
        ),
        ((140, "#000c3a66"), (255, "#660c3a66")),
    ),
    "chasm": Edge(
        (104, 116),
        1.0,
        (
            (14, "#00998f7c"), (60, "#d0998f7c"), (98, "#ffc4baa4"), (110, "#ff5a5148"), (140, "#ff756a5c"),
            (150, "#ff463f3b"), (190, "#ff554c45"), (200, "#ff302d2f"), (232, "#e0373335"),
            (254, "#00181a22"),
        ),
        ((120, "#00080b12"), (205, "#80080b12"), (255, "#00080b12")),
    ),
    "drop": Edge((104, 116), 1.0),
    "rock": Edge(
        (106, 118),
        0.8,
        ((80, "#001c1a1c"), (112, "#d01c1a1c"), (128, "#6024222a"), (175, "#0024222a")),
        ((150, "#00fff6e0"), (255, "#28fff6e0")),
        0.25,
    ),
    "forest": Edge(
        (100, 114), 1.5, ((70, "#000c2014"), (106, "#b00c2014"), (160, "#000c2014")), shadow=0.4
    ),
}  # fmt: skip
_SHADOW: Stops = ((40, "#00081014"), (170, "#78081014"))


@frozen
class Patch:
    texture: str
    mask: QImage | None  # None where it covers the whole chunk
    cells: QRegion  # around what it covers, in the chunk's pixels
    opacity: float


@frozen
class Chunk:
    area: QRectF  # yards
    patches: tuple[Patch, ...]
    shade: QImage  # over all of them
    is_even: bool  # The shade's pixels are so like their neighbors that it can be stretched unsmoothed.


def make_chunk(
    column: int,
    row: int,
    detail: int,
    map: Map,
    coats: Sequence[tuple[str, HexSet, float]],
) -> Chunk:
    """`detail` is pixels a yard, a power of two. Coats are (texture, hexes, opacity), bottom first."""
    yards = CHUNK / detail
    area = QRectF(column * yards, row * yards, yards, yards)
    shade = QImage(CHUNK + 2, CHUNK + 2, QImage.Format.Format_ARGB32_Premultiplied)
    shade.fill(0)
    sampler, patches, is_even = _Sampler(area, detail, map), [], detail == FRAY_PIXELS_A_YARD
    with QPainter(shade) as painter:
        if not map.background:
            mottle, size = QBrush(texture("mottle")), MOTTLE_YARDS * detail / texture("mottle").width()
            mottle.setTransform(QTransform(size, 0, 0, size, 1 - column * CHUNK, 1 - row * CHUNK))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(shade.rect(), mottle)
        for name, hexes, opacity in coats:
            if (samples := sampler.of(hexes)) is not None:
                is_even = False
                painter.setOpacity(opacity)
                if patch := _add_coat(painter, sampler, samples, name, opacity):
                    patches.append(patch)
    return Chunk(area, tuple(patches), shade, is_even)


def _add_coat(
    painter: QPainter, sampler: "_Sampler", samples: Floats, name: str, opacity: float
) -> Patch | None:
    edge = EDGES.get(name, Edge())
    field = sampler.field(samples, 0.3, edge.fray)
    mask = _colored(field, ((edge.mask[0], "#00000000"), (edge.mask[1], "#ff000000")))
    if edge.shadow:
        painter.drawImage(0, 0, _colored(sampler.field(samples, 0.3, edge.fray, edge.shadow), _SHADOW))
    if edge.depth or name == "drop":
        # It hides the sunny patches, and the shores of what lies under it.
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
        painter.drawImage(0, 0, mask)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
    if edge.rim:
        painter.drawImage(0, 0, _colored(field, edge.rim))
    if edge.depth:
        painter.drawImage(0, 0, _colored(np.minimum(sampler.field(samples, 0.7, 0.4), field), edge.depth))
    if name == "drop":
        painter.drawImage(0, 0, _cliff(sampler, samples, field))
    cells, look = _cells(field > edge.mask[0]), "chasm" if name == "drop" else name
    if cells.isEmpty():
        return None
    return Patch(look, None if field.min() >= edge.mask[1] else mask, cells, opacity)


def _cliff(sampler: "_Sampler", samples: Floats, near: Bytes) -> QImage:
    fields = near, sampler.field(samples, 0.95, 0.55), sampler.field(samples, 0.3, 1.0, 0.8)
    image = QImage(CHUNK + 2, CHUNK + 2, QImage.Format.Format_ARGB32_Premultiplied)
    pixels = cliff_pixels(*(np.divide(field, 255, dtype=np.float32) for field in fields))
    np.frombuffer(image.bits(), np.uint8)[:] = pixels.ravel()
    return image


def _cells(seen: NDArray[np.bool_]) -> QRegion:
    """The cells that hold any of these pixels, or lie next to one."""
    cells = CHUNK // CELL
    rows = np.asarray((seen[:-2] | seen[2:]).reshape(cells, CELL, -1).any(axis=1))
    taken = (rows[:, :-2] | rows[:, 2:]).reshape(cells, cells, CELL).any(axis=2)
    edges = np.argwhere(np.diff(taken, prepend=False, append=False)).reshape(-1, 4).tolist()
    runs = (QRect(start * CELL, row * CELL, (end - start) * CELL, CELL) for row, start, _, end in edges)
    return reduce(QRegion.united, runs, QRegion())


class _Sampler:
    """Looks hexes up on a square lattice over a chunk and its apron."""

    def __init__(self, area: QRectF, detail: int, map: Map) -> None:
        self._corner, self._detail, self._layout = (area.left(), area.top()), detail, map.layout
        self._density = min(4, detail)
        steps = (np.arange((area.width() + 2 * APRON) * self._density) + 0.5) / self._density - APRON
        # What is painted on the outermost hexes runs on over the map's edge.
        limits = zip(self._corner, map.layout.last_center(map.width, map.height), strict=True)
        self._xs, self._ys = (np.clip(steps + start, 0.01, last - 0.01) for start, last in limits)
        corners = [
            map.layout.hex_at(float(x), float(y)) for x in self._xs[[0, -1]] for y in self._ys[[0, -1]]
        ]
        self._qs = range(min(h.q for h in corners) - 1, max(h.q for h in corners) + 2)
        self._rs = range(min(h.r for h in corners) - 1, max(h.r for h in corners) + 2)
        self._lookup: NDArray[np.intp] | None = None

    def of(self, hexes: HexSet) -> Floats | None:
        """1 where a sample lies in one of the hexes; None if they are all far off."""
        size = (len(self._qs) + 7) // 8
        window, first = (1 << 8 * size) - 1, self._qs.start + LIMIT
        rows = [hexes.rows.get(r, 0) >> first & window for r in self._rs]
        if not any(rows):
            return None
        packed = np.frombuffer(b"".join(row.to_bytes(size, "little") for row in rows), np.uint8)
        if self._lookup is None:
            self._lookup = self._hex_numbers(8 * size)
        samples = np.unpackbits(packed, bitorder="little").take(self._lookup)
        return samples.astype(np.float32) if samples.any() else None

    def field(self, samples: Floats, blur: float, fray: float, shift: float = 0) -> Bytes:
        pixels = round(shift * self._detail)
        spread = _spread(self._detail, self._density, blur, pixels)
        smooth = spread @ samples @ spread.T
        noise = _fray(self._detail)
        x, y = (round(side * self._detail - 1 - pixels) % (len(noise) - CHUNK - 2) for side in self._corner)
        # Only the slope is frayed, so that the inside stays whole and the outside clear.
        smooth += smooth * (1 - smooth) * noise[y : y + CHUNK + 2, x : x + CHUNK + 2] * np.float32(fray)
        return np.asarray(np.clip(smooth * 255 + 0.5, 0, 255), dtype=np.uint8)

    def _hex_numbers(self, stride: int) -> NDArray[np.intp]:
        q, r = self._layout.axial(self._xs[None, :], self._ys[:, None])
        # The nearest center, by the bands between the three families of lines.
        a, b, c = np.floor(q - r), np.floor(q + 2 * r), np.floor(-2 * q - r)
        rows, columns = np.rint((b - a) / 3) - self._rs.start, np.rint((a - c) / 3) - self._qs.start
        numbers: NDArray[np.intp] = (rows * stride + columns).astype(np.intp)
        return numbers


@lru_cache(maxsize=16)
def _spread(detail: int, density: int, blur: float, shift: int) -> Floats:
    """The matrix that blurs a row of samples and stretches it to a row of pixels."""
    samples = (np.arange((CHUNK // detail + 2 * APRON) * density) + 0.5) / density - APRON
    pixels = (np.arange(CHUNK + 2) - 0.5 - shift) / detail
    apart = abs(pixels[:, None] - samples)
    weights = np.maximum(np.exp(-0.5 * (apart / blur) ** 2) - math.exp(-0.5 * min(APRON / blur, 4) ** 2), 0)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), dtype=np.float32)


@cache
def _fray(detail: int) -> Floats:
    """The noise at this detail, continued far enough that any chunk is one slice of it."""
    image, step = texture("fray"), FRAY_PIXELS_A_YARD // detail
    gray = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width())
    return np.pad((gray[::step, ::step].astype(np.float32) - 128) / 100, (0, CHUNK + 2), mode="wrap")


@cache
def _table(stops: Stops) -> NDArray[np.uint32]:
    colors = [QColor(color) for _, color in stops]
    channels = np.array([(color.blue(), color.green(), color.red(), color.alpha()) for color in colors])
    table = np.stack([np.interp(range(256), [at for at, _ in stops], channel) for channel in channels.T], 1)
    table[:, :3] *= table[:, 3:] / 255
    return table.round().astype(np.uint8).view(np.uint32).ravel()


def _colored(field: Bytes, stops: Stops) -> QImage:
    image = QImage(CHUNK + 2, CHUNK + 2, QImage.Format.Format_ARGB32_Premultiplied)
    _table(stops).take(field.ravel(), out=np.frombuffer(image.bits(), np.uint32), mode="clip")
    return image
