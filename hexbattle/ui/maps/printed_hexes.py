"""Counts the printed hexes between two clicks on a scanned map."""

import math

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from hexbattle.battle.map import Background
from hexbattle.hexes import Point, plane
from hexbattle.ui.scene.pictures import draw_background, levels

_SMALLEST_HEX = 12  # pixels of the picture
_SHORT_LINE = 60
_SLACK = 0.07  # of a hex: how far off its center a click may be


def count_hexes(background: Background, first: Point, second: Point) -> int:
    """Along a row of n hexes the printed sides cross at (k + 1/2) / n; the n that meets most of them wins."""
    images = levels(background.picture)
    length = (
        round(min(2000, math.dist(first, second) * images[0].width() / background.width)) if images else 0
    )
    if length < 2 * _SMALLEST_HEX:
        return 1
    # A short line crosses too few sides to tell them from the drawing, so it is followed past both clicks.
    beyond = 1 if length < _SHORT_LINE else 0
    most, spans = length // _SMALLEST_HEX, 1 + 2 * beyond
    length *= spans
    shade = _shades(
        background, plane.along(first, second, -beyond), plane.along(first, second, 1 + beyond), length
    )
    around = np.convolve(np.pad(shade, 7, mode="edge"), np.ones(15) / 15, mode="valid")
    lines = abs(shade - around)
    lines = np.minimum(lines, np.percentile(lines, 98) + 1)  # one bold stroke must not outvote the grid

    def score(count: int) -> float:
        size = length / count
        slack = max(1, round(size * _SLACK))

        def strength(share: float) -> NDArray[np.float64]:
            spots = (round((k + share) * size) for k in range(count))
            return np.array([lines[max(0, spot - slack) : spot + slack + 1].max() for spot in spots])

        # Sides must stand out from the hexes' insides, all along the row.
        inside = np.median([strength(share) for share in (0.17, 0.3, 0.7, 0.83)], axis=0)
        margins = strength(0.5) - inside
        return float((margins.mean() + np.percentile(margins, 25)) * math.sqrt(count))

    return max(range(1, most + 1), key=lambda count: score(count * spans))


def _shades(background: Background, first: Point, second: Point, length: int) -> NDArray[np.float64]:
    """How light the picture is, pixel by pixel along the line."""
    strip = QImage(length, 7, QImage.Format.Format_RGB32)
    strip.fill(Qt.GlobalColor.white)
    scale = length / math.dist(first, second)
    with QPainter(strip) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.translate(0, strip.height() / 2)
        painter.scale(scale, scale)
        painter.rotate(-plane.heading(first, second))
        painter.translate(-first[0], -first[1])
        draw_background(painter, background, scale)
    pixels = np.frombuffer(strip.constBits(), np.uint8).reshape(strip.height(), length, 4)
    return np.asarray(pixels[:, :, :3].mean(axis=(0, 2)))
