"""Where tokens go, in pixels, so that none hides another."""

import math
from collections import defaultdict
from typing import NamedTuple

from hexbattle.hexes.footprints import radius_of
from hexbattle.ui.scene.layer import Frame

FULL_SIZE = 0.86  # yards
RING_SIZE = 1.62  # yards more for each ring of hexes in a round figure
LEAST_SIZE = 20  # pixels


class Seat(NamedTuple):
    """A token's center and width."""

    x: float
    y: float
    diameter: int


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
        if (count := len(ids)) == 1:
            found[ids[0]] = Seat(x * frame.scale, y * frame.scale, full)
            continue
        diameter = round(max(full * 0.92 / math.sqrt(count), min(full * 0.8, 14)))
        spread = diameter * 0.45 / math.sin(math.pi / count)
        for number, token_id in enumerate(ids):
            angle = 2 * math.pi * number / count + 0.35
            found[token_id] = Seat(
                x * frame.scale - spread * math.cos(angle),
                y * frame.scale - spread * math.sin(angle),
                diameter,
            )
    return found
