"""The walls of a drop: a sunlit lip, and ledges of rock that step down into the dark."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

LIP = 0.43  # where the ground ends, in a field that runs from 0 outside to 1 inside
_LEDGES = 5
# By depth, from 0 at the lip to 1 where the rock is lost to sight: red, green, blue and opacity.
_DEPTHS = (0, 0.2, 0.45, 0.7, 0.9, 1)
_ROCK = np.array([
    (176, 146, 110, 255), (138, 108, 84, 255), (88, 72, 68, 255),
    (42, 41, 54, 255), (14, 18, 30, 240), (7, 11, 21, 150),
])  # fmt: skip
# By the field, on the way to the lip: bare stone, a line of sunlight, and the dark under the overhang.
_TO_THE_LIP = (0.06, 0.2, 0.33, 0.38, LIP - 0.015, LIP + 0.02, LIP + 0.08, LIP + 0.2)
_BRINK = np.array([
    (120, 102, 76, 0), (134, 114, 86, 170), (176, 156, 120, 240), (224, 204, 160, 255),
    (246, 228, 184, 255), (34, 24, 20, 255), (34, 24, 20, 150), (34, 24, 20, 0),
])  # fmt: skip


def cliff_pixels(near: Floats, wide: Floats, sunlit: Floats) -> NDArray[np.uint8]:
    """Premultiplied BGRA. The fields are the drop's hexes: blurred a little, a lot, and moved downsun."""
    # A narrow pit has no room for a wide slope, so it falls away within the small blur.
    narrowness = np.clip((0.62 - wide) * 4, 0, 1)
    past_lip = np.clip((near - LIP) / (1 - LIP), 0, 1)
    depth = np.clip(past_lip * (0.2 + 1.3 * narrowness + np.clip((wide - 0.55) / 0.44, 0, 1) * 0.8), 0, 1)
    rock = _ramp(depth, _DEPTHS, _ROCK)
    ledge = np.interp(depth * _LEDGES % 1, (0, 0.2, 0.55, 0.85, 1), (0.55, 0.8, 1.05, 1.3, 0.55))
    rock[..., :3] *= (ledge * (0.62 + 0.45 * sunlit))[..., None]
    rock[..., 3] *= near > LIP
    under, over = _premultiplied(rock), _premultiplied(_ramp(near, _TO_THE_LIP, _BRINK))
    both = over + under * (1 - over[..., 3:] / 255)
    return np.ascontiguousarray(both[..., (2, 1, 0, 3)].round(), dtype=np.uint8)


def _ramp(field: Floats, stops: tuple[float, ...], colors: NDArray[np.int_]) -> Floats:
    table = np.stack([np.interp(np.linspace(0, 1, 256), stops, channel) for channel in colors.T], 1)
    return table.astype(np.float32).take((field * 255).astype(np.intp), axis=0)


def _premultiplied(colors: Floats) -> Floats:
    colors[..., :3] = np.minimum(colors[..., :3], 255) * colors[..., 3:] / 255
    return colors
