"""Figures filed by where they stand, so that finding those nearby does not mean asking them all."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from hexbattle.battle.figure import Figure
from hexbattle.battle.occupancy import distance_to
from hexbattle.hexes import Hex
from hexbattle.hexes.footprints import FARTHEST

BLOCK = 8  # hexes along each side of a block


class Crowd:
    """Unlike a battle, it is changed in place."""

    def __init__(self, figures: Iterable[Figure]) -> None:
        self.by_id = {figure.id: figure for figure in figures}
        self._rank = {key: number for number, key in enumerate(self.by_id)}
        self._blocks: defaultdict[Hex, dict[str, Figure]] = defaultdict(dict)
        # A big figure is filed by its head or center, and may stick out of its block.
        self._overhang = FARTHEST if any(f.character.footprint > 1 for f in self.by_id.values()) else 0
        for figure in self.by_id.values():
            self._blocks[_block(figure.hex)][figure.id] = figure

    def put(self, figure: Figure) -> None:
        """In place of the figure of the same id."""
        del self._blocks[_block(self.by_id[figure.id].hex)][figure.id]
        self._blocks[_block(figure.hex)][figure.id] = self.by_id[figure.id] = figure

    def around(self, place: Hex, yards: int) -> list[Figure]:
        """Those within so many yards."""
        span = yards + self._overhang
        low, high = (_block(Hex(place.q + way, place.r + way)) for way in (-span, span))
        blocks = product(range(low.q, high.q + 1), range(low.r, high.r + 1))
        near = (figure for q, r in blocks for figure in self._blocks.get(Hex(q, r), {}).values())
        return [figure for figure in near if distance_to(figure, place) <= yards]

    def nearest(self, place: Hex) -> Figure | None:
        """Of several equally near, the one that was given first."""
        gaps = sorted((_gap(place, block), block) for block in self._blocks)
        best: tuple[int, int, str] | None = None
        for gap, block in gaps:
            if best and gap - self._overhang > best[0]:
                break
            for key, figure in self._blocks[block].items():
                found = distance_to(figure, place), self._rank[key], key
                best = min(best or found, found)
        return self.by_id[best[2]] if best else None


def _block(place: Hex) -> Hex:
    return Hex(place.q // BLOCK, place.r // BLOCK)


def _gap(place: Hex, block: Hex) -> int:
    """Nobody in the block is nearer than this: the widest gap to it along the three axes."""
    q, r = place.q - block.q * BLOCK, place.r - block.r * BLOCK
    return max(-q, -r, -q - r, q - BLOCK, r - BLOCK, q + r - 2 * BLOCK)
