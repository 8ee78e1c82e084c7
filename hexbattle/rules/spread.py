"""The exact chance of each number of points of injury, and sums and mixtures of such chances."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

# Sums with more room between their possible values than this are added up pair by pair.
_DENSEST_GAP = 20


class Spread(NamedTuple):
    ways: dict[int, int]  # by points, out of 6 ** dice
    dice: int

    @property
    def chances(self) -> dict[int, Fraction]:
        """In order, 0 included."""
        whole = 6**self.dice
        return {points: Fraction(ways, whole) for points, ways in sorted(({0: 0} | self.ways).items())}

    def plus(self, other: "Spread") -> "Spread":
        """The sum of two injuries that are rolled apart."""
        if other is NOTHING or self is NOTHING:
            return self if other is NOTHING else other
        dice, span = self.dice + other.dice, max(self.ways) + max(other.ways) + 1
        if span > _DENSEST_GAP * (len(self.ways) + len(other.ways)):
            sums: defaultdict[int, int] = defaultdict(int)
            for points, ways in self.ways.items():
                for more, other_ways in other.ways.items():
                    sums[points + more] += ways * other_ways
            return Spread(dict(sums), dice)
        # With the ways as the digits of two huge numbers, one multiplication adds up every pair.
        width = (6**dice).bit_length() // 8 + 1
        digits = (self._packed(width) * other._packed(width)).to_bytes(span * width, "little")
        found = (int.from_bytes(digits[at : at + width], "little") for at in range(0, span * width, width))
        return Spread({points: ways for points, ways in enumerate(found) if ways}, dice)

    def then(self, other: "Spread") -> "Spread":
        """With the other added only where this one injures."""
        harmful = {points: ways for points, ways in self.ways.items() if points}
        if not harmful or other is NOTHING:
            return self
        total = Spread(harmful, self.dice).plus(other)
        harmless = {0: self.ways[0] * 6**other.dice} if 0 in self.ways else {}
        return Spread(total.ways | harmless, total.dice)

    def summary(self) -> "Spread":
        """With the same mean and the same chance of 0, in at most three values, so that sums are cheap."""
        harmful = sum(ways for points, ways in self.ways.items() if points)
        if not harmful:
            return self
        mean, over = divmod(sum(points * ways for points, ways in self.ways.items()), harmful)
        values = {0: self.ways.get(0, 0), mean: harmful - over, mean + 1: over}
        return Spread({points: ways for points, ways in values.items() if ways}, self.dice)

    def _packed(self, width: int) -> int:
        digits = [bytes(width)] * (max(self.ways) + 1)
        for points, ways in self.ways.items():
            digits[points] = ways.to_bytes(width, "little")
        return int.from_bytes(b"".join(digits), "little")


NOTHING = Spread({0: 1}, 0)


def mixed(parts: Iterable[tuple[Spread, int]], dice: int) -> Spread:
    """One of these, each with its weight out of 6 ** dice."""
    parts = list(parts)
    most = max(spread.dice for spread, _ in parts)
    total: defaultdict[int, int] = defaultdict(int)
    for spread, weight in parts:
        scale = weight * 6 ** (most - spread.dice)
        for points, ways in spread.ways.items():
            total[points] += ways * scale
    return Spread(dict(total), dice + most)
