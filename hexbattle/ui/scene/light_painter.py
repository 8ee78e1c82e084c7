"""Paints a dark map's night, and the pools of light in it.

The ground is multiplied by the light that falls on it, so it keeps its texture. A strength of 1 is daylight,
and more than that, beside a flame, burns toward white.
"""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QRadialGradient

from hexbattle.battle.board import Board
from hexbattle.battle.sight.fog_picture import RIM, FogPicture
from hexbattle.battle.sight.light_picture import Glow, LightPicture, Source
from hexbattle.hexes import Point
from hexbattle.ui.scene.layer import map_rect
from hexbattle.ui.scene.raster import SOLID, Bytes, Raster, shape_of

Rgb = tuple[float, float, float]

COARSEST = 4  # screen pixels to one of the coarse picture
DAYLIGHT = 128  # as a byte of the finished light
FULL_GLOW = 255 / DAYLIGHT  # the strength of a full byte
FADE = 4  # yards over which sight gives out
WELL_INSIDE = 180  # of 255, in an area's softened picture

# The light of the night at some penalties.
PLAYERS: dict[int, Rgb] = {
    0: (1, 1, 1),
    -3: (0.52, 0.56, 0.74),
    -7: (0.31, 0.36, 0.54),
    -10: (0.22, 0.26, 0.4),
}
GM: dict[int, Rgb] = {0: (1, 1, 1), -3: (0.72, 0.75, 0.88), -7: (0.62, 0.66, 0.82), -10: (0.56, 0.6, 0.78)}
DARK_VISION: Rgb = (0.42, 0.49, 0.64)

# A glow's strength at so many radii from its source. It falls fastest where the penalty begins.
FALLOFF = ((0, 1.85), (0.2, 1.55), (0.55, 1.26), (0.9, 1.04), (1.2, 0.74), (1.6, 0.48), (2.2, 0.28), (3, 0.1))
FLAME: Rgb = (1, 0.76, 0.48)
EMBER: Rgb = (1, 0.6, 0.34)  # a flame's color at the edge of its glow


def changed_yards(old: LightPicture, new: LightPicture) -> list[QRectF]:
    glows = set(old.glows) ^ set(new.glows)
    return [shape_of(glow.outline).bounds.adjusted(-1, -1, 1, 1) for glow in glows]


def paint_light(painter: QPainter, raster: Raster, board: Board) -> None:
    glows = _glows(raster, board)
    _shine(painter, raster, board, _brightest(raster, glows), _unshaded(raster, glows))


def paint_light_in_fog(painter: QPainter, raster: Raster, board: Board, fog: FogPicture) -> Bytes:
    """Also gives how well the party sees each pixel."""
    glows, center = _glows(raster, board), board.map.layout.center
    gazes = [gaze for gaze in fog.gazes if shape_of(gaze.outline).bounds.intersects(raster.yards)]
    in_the_dark = raster.drawn((outline, _within(center(eye.hex), eye.dark_range)) for eye, outline in gazes)
    by_light = raster.drawn((outline, _within(center(eye.hex), eye.dim_range)) for eye, outline in gazes)
    if gazes and glows:
        in_line = raster.drawn((outline, SOLID) for _, outline in gazes)
        bright = raster.drawn((outline, _within(source.at, source.radius)) for source, outline in glows)
        by_light = np.maximum(by_light, np.minimum(in_line, bright))
    planes, unshaded = _brightest(raster, glows), _unshaded(raster, glows)
    in_sight: Bytes = np.maximum(in_the_dark, np.minimum(planes[3], by_light))
    if not fog.is_faint:
        # Unseen light is cut away before anything is blurred, or it would seep through the walls.
        allowed = np.maximum(
            by_light, np.where(raster.softened(fog.shown) > WELL_INSIDE, np.uint8(255), np.uint8(0))
        )
        allowed = np.minimum(allowed, 255 - raster.softened(fog.concealed))
        planes, unshaded = _scaled(planes[:3], allowed), np.minimum(unshaded, allowed)
    keen = raster.drawn(
        (outline, _within(center(eye.hex), eye.dark_range, eye.relief / -board.map.light))
        for eye, outline in gazes
        if eye.relief
    )
    _shine(painter, raster, board, planes, unshaded, keen)
    return in_sight


def _glows(raster: Raster, board: Board) -> list[Glow]:
    """Those that fall on the raster. A baked one shines like any other once its picture is gone."""
    assert board.light
    glows = [glow for glow in board.light.glows if shape_of(glow.outline).bounds.intersects(raster.yards)]
    if board.map.background:
        return glows
    return [Glow(source._replace(is_baked=False), outline) for source, outline in glows]


def _brightest(raster: Raster, glows: Sequence[Glow]) -> Bytes:
    return raster.brightest((outline, _glow_brush(source)) for source, outline in glows)


def _unshaded(raster: Raster, glows: Sequence[Glow]) -> Bytes:
    """Where the picture has its own glow the night is only lifted from it, so that it is not lit twice."""
    return raster.drawn((outline, _baked_brush(source)) for source, outline in glows if source.is_baked)


def _shine(
    painter: QPainter, raster: Raster, board: Board, planes: Bytes, unshaded: Bytes, keen: Bytes | None = None
) -> None:
    """`planes` are the glows' blue, green and red. `keen` is where eyes that are used to the dark look."""
    assert board.light
    background = board.map.background
    night = _night(board.map.light, background.baked_light if background else 0, board.light.is_faint)
    colors: list[Bytes] = [np.full(unshaded.shape, level, dtype=np.uint8) for level in night]
    for lifted, goal in ((keen, DARK_VISION), (unshaded, (1, 1, 1))):
        if lifted is not None and lifted.any():
            share = raster.blurred(lifted)
            colors = [_raised(color, level, share) for color, level in zip(colors, _bytes(goal), strict=True)]
    if planes[:3].any():
        glow = [raster.blurred(raster.blurred(plane)) for plane in planes[:3]]
        peak = np.maximum(np.maximum(glow[0], glow[1]), glow[2])
        night_left = 255 - 2 * np.minimum(peak, DAYLIGHT - 1)
        colors = [shine + _scaled(color, night_left) for shine, color in zip(glow, colors, strict=True)]
    painter.save()
    painter.setClipRect(map_rect(board), Qt.ClipOperation.IntersectClip)
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_HardLight)
    raster.show(painter, np.stack([*colors, np.full_like(colors[0], 255)], axis=2).view(np.uint32)[..., 0])
    painter.restore()


def _scaled(values: Bytes, shares: Bytes) -> Bytes:
    return (values * (shares + np.uint16(1)) >> 8).astype(np.uint8)


def _raised(values: Bytes, goal: int, shares: Bytes) -> Bytes:
    """Each by its share of the way up to the goal."""
    raised: Bytes = values + _scaled(np.maximum(values, goal) - values, shares)
    return raised


def _bytes(color: Sequence[float]) -> list[int]:
    """Blue first, as pixels are kept."""
    return [round(DAYLIGHT * part) for part in reversed(color)]


@cache
def _night(darkness: int, baked: int, is_faint: bool) -> list[int]:
    """Less the darkness that the picture has of its own."""

    def light(penalty: int) -> NDArray[np.float64]:
        table = GM if is_faint else PLAYERS
        levels = sorted(table)
        return np.array([np.interp(penalty, levels, [table[at][part] for at in levels]) for part in range(3)])

    return _bytes((light(darkness) / light(baked)).clip(max=1).tolist())


@lru_cache(maxsize=1024)
def _glow_brush(source: Source) -> QBrush:
    """Its opacity tells how well the ground is seen by it."""
    gradient = QRadialGradient(QPointF(*source.at), source.reach)
    tint = QColor(source.color or "white")
    own = [part / max(tint.valueF(), 0.01) for part in (tint.redF(), tint.greenF(), tint.blueF())]
    near, far = (own, own) if source.color else (FLAME, EMBER)
    for radii, strength in FALLOFF:
        opacity = min(1.0, 3 * strength)
        level = 0 if source.is_baked else strength / FULL_GLOW / opacity
        red, green, blue = (level * (a + (b - a) * min(1, radii / 2)) for a, b in zip(near, far, strict=True))
        gradient.setColorAt(radii * source.radius / source.reach, QColor.fromRgbF(red, green, blue, opacity))
    gradient.setColorAt(1, Qt.GlobalColor.transparent)
    return QBrush(gradient)


@lru_cache(maxsize=1024)
def _baked_brush(source: Source) -> QBrush:
    gradient = QRadialGradient(QPointF(*source.at), source.reach)
    for radii, strength in FALLOFF:
        gradient.setColorAt(radii * source.radius / source.reach, QColor.fromRgbF(1, 1, 1, min(1, strength)))
    gradient.setColorAt(1, Qt.GlobalColor.transparent)
    return QBrush(gradient)


@lru_cache(maxsize=1024)
def _within(center: Point, yards: float, opacity: float = 1) -> QBrush:
    """Covers the hexes within so many yards, and fades over the last of them."""
    color = QColor.fromRgbF(1, 1, 1, opacity)
    if math.isinf(yards):
        return QBrush(color)
    gradient = QRadialGradient(QPointF(*center), yards + RIM)
    gradient.setColorAt(max(0.45, 1 - FADE / (yards + RIM)), color)
    gradient.setColorAt(1, Qt.GlobalColor.transparent)
    return QBrush(gradient)
