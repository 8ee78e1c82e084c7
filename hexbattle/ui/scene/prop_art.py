"""Props as pictures: each kind is drawn from its SVG once for a zoom, and casts a soft shadow."""

import math
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from hexbattle.battle.map import Prop
from hexbattle.battle.prop_kinds import BUILDS, PropKind
from hexbattle.folders import ASSETS

_LARGEST_SPRITE = 900  # pixels; a closer prop is drawn straight from its SVG
_DISTANT = 12  # pixels a yard
_SHADOW_SIDE, _SHADOW_MARGIN = 48, 8  # pixels


@cache
def _art(kind: PropKind) -> QSvgRenderer:
    return QSvgRenderer((ASSETS / "props" / f"{kind}.svg").read_bytes())


@lru_cache(maxsize=128)
def sprite(kind: PropKind, side: int, margin: int = 0) -> QImage:
    """The art with its longer side so many pixels."""
    size = _art(kind).viewBoxF().size().scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio)
    width, height = math.ceil(size.width()), math.ceil(size.height())
    image = QImage(width + 2 * margin, height + 2 * margin, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        _art(kind).render(painter, QRectF(margin, margin, width, height))
    return image


@cache
def _shadow(kind: PropKind) -> QImage:
    image = sprite(kind, _SHADOW_SIDE, _SHADOW_MARGIN).copy()
    with QPainter(image) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(image.rect(), QColor(8, 10, 20, 140))
    smooth = Qt.TransformationMode.SmoothTransformation
    return image.scaled(image.size() / 3, mode=smooth).scaled(image.size(), mode=smooth)


def _shadow_offset(prop: Prop) -> QPointF:
    return QPointF(0.8, 1) * min(0.55, 0.03 + BUILDS[prop.kind].height * 0.13) * prop.scale


def prop_reach(prop: Prop) -> float:
    """How far from its center a prop and its shadow may be drawn."""
    return (max(BUILDS[prop.kind].size) * 0.9 + 0.6) * prop.scale


@lru_cache(maxsize=256)
def _stamp(kind: PropKind, scale: float, pixels_a_yard: float) -> QImage:
    prop = Prop(kind=kind, at=(0, 0), scale=scale)
    half = math.ceil((BUILDS[kind].size[0] * 0.6 + 0.5) * scale * pixels_a_yard)
    image = QImage(2 * half, 2 * half, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.translate(half, half)
        painter.scale(pixels_a_yard, pixels_a_yard)
        draw_prop(painter, prop, pixels_a_yard)
    return image


def is_distant(prop: Prop, pixels_a_yard: float) -> bool:
    """Whether it is round, and too small on the screen for its angle to matter."""
    return BUILDS[prop.kind].is_round and pixels_a_yard < _DISTANT


def stamp_prop(painter: QPainter, prop: Prop, pixels_a_yard: float) -> None:
    """A distant prop, with a painter that works in pixels. Copying is far quicker than turning."""
    image = _stamp(prop.kind, max(0.25, round(prop.scale, 1)), pixels_a_yard)
    half = image.width() // 2
    painter.drawImage(
        round(prop.at[0] * pixels_a_yard) - half, round(prop.at[1] * pixels_a_yard) - half, image
    )


def draw_prop(painter: QPainter, prop: Prop, pixels_a_yard: float, opacity: float = 1) -> None:
    """With a painter that works in yards."""
    build = BUILDS[prop.kind]
    width, depth = build.size[0] * prop.scale, build.size[1] * prop.scale
    box = QRectF(-width / 2, -depth / 2, width, depth)
    pixels = max(width, depth) * pixels_a_yard
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setOpacity(opacity)
    painter.translate(*prop.at)
    if build.height > 0.12 and pixels > 12:
        rim = max(width, depth) * _SHADOW_MARGIN / _SHADOW_SIDE
        upright = painter.transform()
        painter.translate(_shadow_offset(prop))
        painter.rotate(prop.angle)
        painter.drawImage(box.adjusted(-rim, -rim, rim, rim), _shadow(prop.kind))
        painter.setTransform(upright)
    painter.rotate(prop.angle)
    if pixels > _LARGEST_SPRITE:
        _art(prop.kind).render(painter, box)
    else:
        # Sizes go in steps, so that props of nearly one size share a sprite.
        side = round(2 ** (math.ceil(2 * math.log2(max(pixels, 8))) / 2))
        rim = max(width, depth) / side  # a clear pixel all round smooths a turned edge
        painter.drawImage(box.adjusted(-rim, -rim, rim, rim), sprite(prop.kind, side, 1))
    painter.restore()
