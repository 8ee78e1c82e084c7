"""Paints the fog, and under it the light of a dark map, since what the party sees depends on that light."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from hexbattle.battle.sight.fog_picture import FogPicture
from hexbattle.frozen import frozen
from hexbattle.ui.scene import light_painter
from hexbattle.ui.scene.layer import Frame, map_rect
from hexbattle.ui.scene.raster import COARSEST, SOLID, Bytes, Raster

CLOUD_YARDS = 48  # after which the clouds repeat
CLOUD_SIDE = 192
LEVELS = 32
FEW_GAZES = 12  # more are drawn without smoothing


@frozen
class _Tints:
    """Red, green, blue and opacity."""

    remembered: tuple[int, int, int, float]
    dark: tuple[int, int, int, float]
    cloud: tuple[int, int, int, float]  # the dark at its lightest


PLAYERS = _Tints((13, 18, 32, 0.62), (8, 10, 15, 1), (25, 30, 42, 1))
GM = _Tints((16, 22, 40, 0.24), (12, 16, 30, 0.48), (24, 30, 48, 0.48))
# Over ground that the night has dimmed already.
PLAYERS_AT_NIGHT = _Tints((8, 11, 20, 0.42), (4, 5, 9, 1), (13, 16, 25, 1))
GM_AT_NIGHT = _Tints((16, 22, 40, 0.2), (12, 16, 30, 0.36), (24, 30, 48, 0.36))


def is_smoothed(fog: FogPicture) -> bool:
    """Smoothing takes four times as long, and shows only in a dark fog."""
    return not fog.is_faint and len(fog.gazes) <= FEW_GAZES


def paint_fog(painter: QPainter, frame: Frame) -> None:
    fog, light = frame.board.fog, frame.board.light
    is_map_only = fog is None or fog.is_faint
    area = frame.area & map_rect(frame.board) if is_map_only else frame.area
    if area.isEmpty():
        return
    if is_map_only:
        painter.setClipRect(map_rect(frame.board), Qt.ClipOperation.IntersectClip)
    finest = 2 if fog and fog.is_faint else 1  # A mere tint need not be exact.
    raster = Raster(area, frame.scale, light_painter.COARSEST if light else COARSEST, finest)
    if fog is None:
        light_painter.paint_light(painter, raster, frame.board)
        return
    if light:
        in_sight = light_painter.paint_light_in_fog(painter, raster, frame.board, fog)
        tints = GM_AT_NIGHT if fog.is_faint else PLAYERS_AT_NIGHT
    else:
        smooth = is_smoothed(fog) and raster.is_blurred_little
        in_sight = raster.drawn(((gaze.outline, SOLID) for gaze in fog.gazes), smooth=smooth)
        tints = GM if fog.is_faint else PLAYERS
    known, clear = (
        raster.softened(fog.known),
        np.maximum(raster.spilled(in_sight), raster.softened(fog.shown)),
    )
    if fog.concealed:
        allowed = 255 - raster.softened(fog.concealed)
        known, clear = np.minimum(known, allowed), np.minimum(clear, allowed)
    clouds = raster.tiled(_clouds(), CLOUD_YARDS)
    shade = (clear >> 3).astype(np.uint16) << 10 | (known >> 3).astype(np.uint16) << 5 | clouds
    raster.show(painter, _palette(tints).take(shade))


@cache
def _clouds() -> Bytes:
    """Noise of five bits that tiles, from waves whose phases are scrambled by a fixed rule."""
    waves = np.fft.fftfreq(CLOUD_SIDE, 1 / CLOUD_SIDE)
    frequency = np.hypot(*np.meshgrid(waves, waves))
    phases = np.sin(np.arange(frequency.size).reshape(frequency.shape) * 12.9898) * 43758.5453
    noise = np.fft.ifft2(np.exp(1j * phases - frequency / 24) * (frequency > 0) / (frequency + 2) ** 1.7).real
    share = (noise - noise.min()) / np.ptp(noise)
    levels: Bytes = (share**1.5 * (LEVELS - 1)).round().astype(np.uint8)
    return levels


@cache
def _palette(tints: _Tints) -> NDArray[np.uint32]:
    """The premultiplied color for each level of clearness, knowledge and cloud."""
    remembered, dark, cloud = (
        np.array([blue, green, red, 255]) * opacity
        for red, green, blue, opacity in (tints.remembered, tints.dark, tints.cloud)
    )
    share = np.linspace(0, 1, LEVELS)
    clear, known, cloudy = share[:, None, None, None], share[:, None, None], share[:, None]
    color = (1 - clear) * (known * remembered + (1 - known) * (dark + cloudy * (cloud - dark)))
    colors: NDArray[np.uint32] = (color.round() @ 256.0 ** np.arange(4)).astype(np.uint32)
    return colors.ravel()
