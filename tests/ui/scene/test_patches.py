"""Only ground that shows no steps is stretched without smoothing."""

from itertools import product

import numpy as np

from hexbattle.battle.map import Map
from hexbattle.hexes import Hex, HexSet
from hexbattle.ui.scene.patches import CHUNK, make_chunk


def greatest_step(shade):
    """Between two neighboring pixels, in levels of 255."""
    pixels = np.frombuffer(shade.constBits(), np.uint8).reshape(CHUNK + 2, CHUNK + 2, 4).astype(int)
    return max(abs(np.diff(pixels, axis=axis)).max() for axis in (0, 1))


def test_an_even_chunk_has_no_step_that_the_eye_could_see(qapp):
    pond = [("water", HexSet([Hex(6, 4), *Hex(6, 4).ring(1)]), 1)]
    places = product(range(5), range(5), (8, 16, 32))
    chunks = [make_chunk(column, row, detail, Map(), pond) for column, row, detail in places]
    even = [greatest_step(chunk.shade) for chunk in chunks if chunk.is_even]
    assert len(even) > 15
    assert max(even) <= 3
    assert max(greatest_step(chunk.shade) for chunk in chunks) > 20  # the pond's shore
