"""A part of the map as quarter-yard cells: what is explored, revealed or covered."""

import base64
import math
import zlib
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import compress, count, starmap, zip_longest
from operator import and_, ne, or_, xor
from typing import Any, Self

from pydantic_core import core_schema

from hexbattle.frozen import frozen
from hexbattle.memo import once
from hexbattle.messages import Msg, Problem

CELLS_PER_YARD = 4
MAX_CELLS = 4096
"""Along either side; more than the largest map has."""


@frozen
class Area:
    """Each row of cells is the bits of an integer, so a union costs the same however ragged it is.

    Snapshots share the rows that an edit leaves alone.
    """

    rows: tuple[int, ...] = ()

    @classmethod
    def of(cls, rows: list[int]) -> Self:
        while rows and not rows[-1]:
            rows.pop()
        return cls(tuple(rows))

    @classmethod
    def inside(cls, corners: Sequence[Sequence[float]]) -> Self:
        """The cells whose centers lie in a polygon, given in yards."""
        points = [(x * CELLS_PER_YARD - 0.5, y * CELLS_PER_YARD - 0.5) for x, y in corners]
        rows = [0] * _cell_after(max(y for _, y in points))
        ends = [(x, y, _cell_after(y)) for x, y in points]
        for (x1, y1, first), (x2, y2, last) in zip(ends, [*ends[1:], ends[0]], strict=True):
            across, down = x2 - x1, y2 - y1
            for row in range(first, last) if first < last else range(last, first):
                if (x := x1 + (row - y1) * across / down) > 0:
                    rows[row] ^= (1 << (math.ceil(x) if x < MAX_CELLS else MAX_CELLS)) - 1
        return cls.of(rows)

    @classmethod
    def box(cls, left: float, top: float, right: float, bottom: float) -> Self:
        return cls.inside([(left, top), (right, top), (right, bottom), (left, bottom)])

    @classmethod
    def disc(cls, center: Sequence[float], radius: float) -> Self:
        x, y, size = (
            center[0] * CELLS_PER_YARD - 0.5,
            center[1] * CELLS_PER_YARD - 0.5,
            radius * CELLS_PER_YARD,
        )
        rows = [0] * _cell_after(y + size)
        for row in range(_cell_after(y - size), len(rows)):
            half = math.sqrt(max(0, size**2 - (row - y) ** 2))
            rows[row] = (1 << _cell_after(x + half)) - (1 << _cell_after(x - half))
        return cls.of(rows)

    @classmethod
    def stroke(cls, points: Sequence[tuple[float, float]], radius: float) -> "Area":
        """What a round brush covers on its way through the points."""
        area = Area()
        for (x1, y1), (x2, y2) in zip(points, points[1:] or points, strict=False):
            side = math.atan2(y2 - y1, x2 - x1) + math.pi / 2
            half = [side + math.pi * step / 16 for step in range(17)]
            arc = [(radius * math.cos(angle), radius * math.sin(angle)) for angle in half]
            area |= cls.inside([*((x1 + x, y1 + y) for x, y in arc), *((x2 - x, y2 - y) for x, y in arc)])
        return area

    @classmethod
    def union(cls, areas: Iterable["Area"]) -> Self:
        rows: list[int] = []
        for area in areas:
            rows += [0] * (len(area.rows) - len(rows))
            top, end = area.top, len(area.rows)
            rows[top:end] = map(or_, rows[top:end], area.rows[top:])
        return cls.of(rows)

    @once
    def top(self) -> int:
        """The number of the first row that has a cell."""
        return next(compress(count(), self.rows), 0)

    def __bool__(self) -> bool:
        return bool(self.rows)

    def __or__(self, other: "Area") -> "Area":
        if not self or not other:
            return self or other
        rows = [*self.rows, *[0] * (len(other.rows) - len(self.rows))]
        joined = list(map(or_, rows, other.rows))
        for number in compress(count(), map(ne, rows, joined)):
            rows[number] = joined[number]
        return self._or_same(rows)

    def __sub__(self, other: "Area") -> "Area":
        if not other:
            return self
        pairs = zip_longest(self.rows, other.rows, fillvalue=0)
        return self._or_same([mine & ~theirs if mine & theirs else mine for mine, theirs in pairs])

    def __and__(self, other: "Area") -> "Area":
        return self._or_same([a & b for a, b in zip(self.rows, other.rows, strict=False)])

    def __xor__(self, other: "Area") -> "Area":
        return Area.of(list(starmap(xor, zip_longest(self.rows, other.rows, fillvalue=0))))

    def _or_same(self, rows: list[int]) -> "Area":
        area = Area.of(rows)
        return self if area == self else area

    def meets(self, other: "Area") -> bool:
        """Whether they share a cell. It is quickest when this one is the smaller."""
        return any(map(and_, compress(self.rows, self.rows), compress(other.rows, self.rows)))

    def has(self, x: float, y: float) -> bool:
        row = int(y * CELLS_PER_YARD)
        if x < 0 or y < 0 or row >= len(self.rows):
            return False
        return bool(self.rows[row] >> int(x * CELLS_PER_YARD) & 1)

    def shifted(self, dx: float, dy: float) -> "Area":
        """Moved by so many yards; what passes the top or left edge is lost."""
        across, down = round(dx * CELLS_PER_YARD), round(dy * CELLS_PER_YARD)
        rows = [0] * down + list(self.rows[max(0, -down) :])
        whole = (1 << MAX_CELLS) - 1
        moved = [(row << across) & whole if across > 0 else row >> -across for row in rows]
        return Area.of(moved[:MAX_CELLS])

    @property
    def columns(self) -> int:
        return max(self.rows, default=0).bit_length()

    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom in yards, of an area that is not empty."""
        columns, cell = reduce(or_, self.rows), 1 / CELLS_PER_YARD
        left = (columns & -columns).bit_length() - 1
        return left * cell, self.top * cell, self.columns * cell, len(self.rows) * cell

    def packed(self, stride: int) -> bytes:
        """The rows as `stride` bytes each, the leftmost cell in the lowest bit."""
        return b"".join([row.to_bytes(stride, "little") for row in self.rows])

    def as_text(self) -> str:
        """How a file holds it: the bytes in a row, a colon, and the deflated rows in base64."""
        stride = (self.columns + 7) // 8
        # Looking only for runs of one byte is quicker, and packs such rows no worse.
        deflater = zlib.compressobj(1, strategy=zlib.Z_RLE)
        deflated = deflater.compress(self.packed(stride)) + deflater.flush()
        return f"{stride}:{base64.b64encode(deflated).decode()}"

    @classmethod
    def parse(cls, value: object) -> Self:
        if isinstance(value, cls):
            return value
        try:
            size, text = str(value).split(":")
            stride, inflater = int(size), zlib.decompressobj()
            if not 0 <= stride <= MAX_CELLS // 8:
                raise ValueError(size)
            data = inflater.decompress(base64.b64decode(text), stride * MAX_CELLS + 1)
            if not inflater.eof or len(data) > stride * MAX_CELLS:
                raise ValueError(text)
        except (ValueError, zlib.error):
            raise Problem(Msg("this is not an area of fog as hexbattle writes it")) from None
        starts = range(0, len(data), stride or 1)
        return cls.of([int.from_bytes(data[at : at + stride], "little") for at in starts])

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            cls.parse,
            serialization=core_schema.plain_serializer_function_ser_schema(cls.as_text),
        )


def _cell_after(position: float) -> int:
    return 0 if position < 0 else MAX_CELLS if position > MAX_CELLS else math.ceil(position)
