"""An immutable set of hexes, quick and small even when it holds a whole map."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping

from pydantic_core import core_schema

from hexbattle.hexes.axial import DIRECTIONS, Hex
from hexbattle.messages import Msg, Problem

# No coordinate on the largest map comes near this.
LIMIT = 2048
_RUN = re.compile(r"\s*(-?\d{1,4})(?:\s*\.\.\s*(-?\d{1,4}))?\s*")


class HexSet:
    """Each row `r` is a bit mask, in which bit `q + LIMIT` stands for hex (q, r).

    Files hold a list whose entries are hexes, `[q, r]`, or rows, `"r: q..q, q"`.
    """

    __slots__ = ("rows",)

    def __init__(self, hexes: Iterable[tuple[int, int]] = ()) -> None:
        rows: dict[int, int] = {}
        for q, r in hexes:
            rows[r] = rows.get(r, 0) | 1 << (q + LIMIT)
        self.rows: Mapping[int, int] = rows

    @classmethod
    def of_rows(cls, rows: Mapping[int, int]) -> HexSet:
        hexes = cls()
        hexes.rows = {r: mask for r, mask in rows.items() if mask}
        return hexes

    @classmethod
    def of_runs(cls, runs: Iterable[tuple[int, int, int]]) -> HexSet:
        """From `(r, first q, last q)`."""
        rows: dict[int, int] = {}
        for r, first, last in runs:
            if last >= first:
                rows[r] = rows.get(r, 0) | ((1 << (last - first + 1)) - 1) << (first + LIMIT)
        return cls.of_rows(rows)

    @classmethod
    def union(cls, sets: Iterable[HexSet]) -> HexSet:
        rows: dict[int, int] = {}
        for hexes in sets:
            for r, mask in hexes.rows.items():
                rows[r] = rows.get(r, 0) | mask
        return cls.of_rows(rows)

    def runs(self) -> Iterator[tuple[int, int, int]]:
        """Unbroken stretches as `(r, first q, last q)`, in order."""
        for r in sorted(self.rows):
            mask, q = self.rows[r], -LIMIT
            while mask:
                gap = (mask & -mask).bit_length() - 1
                mask >>= gap
                length = (~mask & (mask + 1)).bit_length() - 1
                yield r, q + gap, q + gap + length - 1
                mask >>= length
                q += gap + length

    def grown(self) -> HexSet:
        """With every neighbor."""
        rows: dict[int, int] = {}
        for r, mask in self.rows.items():
            for row, bits in ((r - 1, mask << 1), (r, mask << 1 | mask >> 1), (r + 1, mask >> 1)):
                rows[row] = rows.get(row, 0) | mask | bits
        return HexSet.of_rows(rows)

    def outlines(self) -> list[list[tuple[int, int]]]:
        """Its borders as closed loops. A corner is the sum of its three hexes: (q, r) in thirds."""
        onward: dict[tuple[int, int], tuple[int, int]] = {}
        for facing, (dq, dr) in enumerate(DIRECTIONS):
            (aq, ar), (bq, br) = DIRECTIONS[facing - 1], DIRECTIONS[facing - 5]
            inner = HexSet.of_rows({r - dr: mask << 1 >> dq + 1 for r, mask in self.rows.items()})
            for r, first, last in (self - inner).runs():
                for q in range(3 * first + dq, 3 * last + dq + 1, 3):
                    onward[q + aq, 3 * r + dr + ar] = q + bq, 3 * r + dr + br
        loops = []
        for corner in sorted(onward):
            loop = []
            while corner in onward:
                loop.append(corner := onward.pop(corner))
            loops.append(loop)
        return [loop for loop in loops if loop]

    def __contains__(self, place: tuple[int, int]) -> bool:
        return place[0] >= -LIMIT and bool(self.rows.get(place[1], 0) >> (place[0] + LIMIT) & 1)

    def __iter__(self) -> Iterator[Hex]:
        return (Hex(q, r) for r, first, last in self.runs() for q in range(first, last + 1))

    def __len__(self) -> int:
        return sum(mask.bit_count() for mask in self.rows.values())

    def __bool__(self) -> bool:
        return bool(self.rows)

    def __or__(self, other: HexSet) -> HexSet:
        return HexSet.of_rows({**self.rows, **{r: m | self.rows.get(r, 0) for r, m in other.rows.items()}})

    def __and__(self, other: HexSet) -> HexSet:
        return HexSet.of_rows({r: mask & other.rows.get(r, 0) for r, mask in self.rows.items()})

    def __sub__(self, other: HexSet) -> HexSet:
        return HexSet.of_rows({r: mask & ~other.rows.get(r, 0) for r, mask in self.rows.items()})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HexSet) and self.rows == other.rows

    def __hash__(self) -> int:
        return hash(frozenset(self.rows.items()))

    def __repr__(self) -> str:
        return f"HexSet({_write(self)})"

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            _read, serialization=core_schema.plain_serializer_function_ser_schema(_write)
        )


def _write(hexes: HexSet) -> list[str]:
    rows: dict[int, list[str]] = {}
    for r, first, last in hexes.runs():
        rows.setdefault(r, []).append(str(first) if first == last else f"{first}..{last}")
    return [f"{r}: {', '.join(runs)}" for r, runs in rows.items()]


def _read(value: object) -> HexSet:
    if isinstance(value, HexSet):
        return value
    if not isinstance(value, list | tuple):
        raise Problem(Msg("a list of hexes is expected"))
    return HexSet.of_runs(run for entry in value for run in _read_entry(entry))


def _read_entry(entry: object) -> list[tuple[int, int, int]]:
    runs = []
    if isinstance(entry, str):
        head, _, tail = entry.partition(":")
        row, *parts = (_RUN.fullmatch(part) for part in (head, *tail.split(",")))
        if row and not row[2] and all(parts):
            runs = [(int(row[1]), int(part[1]), int(part[2] or part[1])) for part in parts if part]
    elif isinstance(entry, list | tuple) and len(entry) == 2 and all(type(n) is int for n in entry):
        runs = [(entry[1], entry[0], entry[0])]
    if not runs or not all(abs(r) < LIMIT and -LIMIT < first <= last < LIMIT for r, first, last in runs):
        raise Problem(Msg('{entry} is neither a hex [q, r] nor a row like "6: 2..9"', entry=str(entry)[:60]))
    return runs
