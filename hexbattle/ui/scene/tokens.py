"""The picture of a token: rim, health ring, face, front, badges and marks."""

import math
from dataclasses import replace
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QRadialGradient,
    QTransform,
)
from PySide6.QtSvg import QSvgRenderer

from hexbattle.battle.board import Token
from hexbattle.folders import ASSETS
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex
from hexbattle.hexes.footprints import radius_of
from hexbattle.model import Picture
from hexbattle.ui.scene.badges import paint_badges, paint_light
from hexbattle.ui.scene.curves import draw_circle, draw_curve
from hexbattle.ui.scene.inks import CREAM, DARK, GOLD, TARGET
from hexbattle.ui.scene.layer import SMOOTH
from hexbattle.ui.scene.sides import SideStyle, rim_path
from hexbattle.ui.scene.text import canvas

MARGIN = 0.5  # of an ordinary token's radius: the room around it that holds the marks
# By the rings of hexes in a round figure: how much of its own growth its marks and badges take.
TRIMS = (1, 0.48, 0.34)
PORTRAIT_PIXELS = 384
NO_PEN = Qt.PenStyle.NoPen


@frozen
class Look:
    """All that a token's picture depends on, so that tokens which look alike share one."""

    token: Token
    style: SideStyle
    diameter: int
    angle: float | None = None  # of its front, counterclockwise from east
    is_compact: bool = False
    is_current: bool = False
    is_selected: bool = False
    is_target: bool = False
    is_unseen: bool = False

    @property
    def trim(self) -> float:
        return TRIMS[radius_of(self.token.footprint)]

    @property
    def side(self) -> int:
        return 2 * math.ceil(self.diameter * (self.edge + MARGIN * self.trim) / 2 + 3)

    @property
    def edge(self) -> float:
        """Where marks begin, in radii. The points of a big token's rim would reach through them."""
        return 1 if self.trim == 1 else 1.04


@lru_cache(maxsize=4096)
def faceless(token: Token, steps: int) -> Token:
    """Without what the picture does not show. Health goes by steps; a scratch or a last HP shows."""
    filled = round(token.health * steps)
    health = min(max(filled, 1), steps - 1) / steps if 0 < token.health < 1 else token.health
    return replace(token, id="", name="", hex=Hex(0, 0), hp="", facing=None, health=health)


@cache
def emblem_names() -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in (ASSETS / "emblems").glob("*.svg")))


@lru_cache(maxsize=128)
def emblem(name: str, color: str) -> QSvgRenderer:
    file = ASSETS / "emblems" / f"{name if name in emblem_names() else 'person'}.svg"
    return QSvgRenderer(file.read_bytes().replace(b"currentColor", color.encode()))


def sprite(look: Look, ratio: float) -> QPixmap:
    return (_ordinary_sprite if look.trim == 1 else _big_sprite)(look, ratio)


def _sprite(look: Look, ratio: float) -> QPixmap:
    token, radius = look.token, look.diameter / 2
    bare = Look(token, look.style, look.diameter, is_compact=look.is_compact)
    pixmap = (_ordinary_body if look.trim == 1 else _body)(bare, ratio).copy()
    with QPainter(pixmap) as painter:
        _use_radii(painter, look.side, radius)
        _paint_marks(painter, look, 1 / radius)
        if look.angle is not None:
            _paint_front(painter, look.angle, look.trim, 1 / radius)
        if token.light:
            paint_light(painter, token.light, radius, look.angle, look.trim)
        badges = (*token.badges, *["hidden"] * (token.hidden or look.is_unseen))
        paint_badges(painter, badges, radius, look.angle, look.trim, is_compact=look.is_compact)
    return pixmap


def _body(look: Look, ratio: float) -> QPixmap:
    """Tokens that differ only in their facing and marks share it."""
    pixmap, radius = canvas(look.side, look.side, ratio), look.diameter / 2
    with QPainter(pixmap) as painter:
        _use_radii(painter, look.side, radius)
        _paint_body(painter, look, 1 / radius)
        if opacity_of(look.token) < 1:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
            painter.fillRect(QRectF(-3, -3, 6, 6), QColor.fromRgbF(0, 0, 0, opacity_of(look.token)))
    return pixmap


def _use_radii(painter: QPainter, side: int, radius: float) -> None:
    """From the middle of a square picture."""
    painter.setRenderHints(SMOOTH)
    painter.translate(side / 2, side / 2)
    painter.scale(radius, radius)


# Up close a big token's picture takes megabytes, so few of those are kept.
_ordinary_sprite, _big_sprite = lru_cache(maxsize=256)(_sprite), lru_cache(maxsize=16)(_sprite)
_ordinary_body = lru_cache(maxsize=64)(_body)


def opacity_of(token: Token) -> float:
    return (80 if "fled" in token.badges else 135 if token.hidden else 215 if token.is_down else 255) / 255


def token_colors(look: Look) -> tuple[QColor, QColor]:
    """Of its rim and of its face."""
    rim = QColor(look.style.color)
    face = QColor(look.token.color) if look.token.color else rim.darker(215)
    return (_muted(rim), _muted(face)) if look.token.is_down else (rim, face)


def token_picture(token: Token, style: SideStyle, size: int, ratio: float = 1) -> QPixmap:
    """A token without badges or health that fills a square, for lists and panels."""
    pixmap, radius = canvas(size, size, ratio), size / 2.24
    with QPainter(pixmap) as painter:
        _use_radii(painter, size, radius)
        _paint_body(
            painter,
            Look(replace(token, health=1, footprint=1), style, size, is_compact=True),
            1 / radius,
            has_shadow=False,
        )
    return pixmap


def health_color(health: float) -> QColor:
    return QColor("#7fe07a" if health > 2 / 3 else "#ffc233" if health > 1 / 3 else "#ff6a55")


def _pen(color: QColor | str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(color), width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)


def _square(radius: float) -> QRectF:
    return QRectF(-radius, -radius, 2 * radius, 2 * radius)


def _muted(color: QColor) -> QColor:
    return QColor.fromHslF(max(color.hslHueF(), 0), color.hslSaturationF() * 0.2, color.lightnessF() * 0.75)


def _paint_body(painter: QPainter, look: Look, pixel: float, *, has_shadow: bool = True) -> None:
    token, (color, face) = look.token, token_colors(look)
    painter.setPen(NO_PEN)
    if has_shadow and not token.is_down:
        shadow = QRadialGradient(QPointF(0.07, 0.12) * look.trim, 1.2)
        shadow.setStops([(0.7, QColor(0, 0, 0, 150)), (0.87, QColor(0, 0, 0, 45)), (1, QColor(0, 0, 0, 0))])
        painter.setBrush(shadow)
        draw_circle(painter, 1.2, shadow.center())
    sheen = QLinearGradient(-0.6, -0.9, 0.6, 0.9)
    sheen.setStops([(0, color.lighter(128)), (0.5, color), (1, color.darker(140))])
    painter.setBrush(sheen)
    painter.setPen(_pen(DARK, max(0.04 * look.trim, pixel)))
    draw_curve(painter, rim_path(look.style))
    painter.setPen(NO_PEN)
    if look.is_compact and token.health == 1 and not token.is_down:
        # From afar the side matters most, and the ring comes with the first wound.
        _paint_face(painter, token, face if token.color else color.darker(150), 0.7)
        return
    painter.setBrush(DARK)
    draw_circle(painter, 0.77)
    inner = min(0.735 - 0.125 * look.trim, max(0.48, 0.705 - 2.2 * pixel))
    if not token.is_down:
        painter.setBrush(QColor("#3a3d45" if token.health else "#8a2620"))
        draw_circle(painter, 0.735)
        painter.setBrush(health_color(token.health))
        filled = QPainterPath(QPointF())
        filled.arcTo(_square(0.735), 90, token.health * 360)
        draw_curve(painter, filled)
        painter.setBrush(DARK)
        draw_circle(painter, inner + 0.03 * look.trim)
    _paint_face(painter, token, face, 0.71 if token.is_down else inner)
    if "dead" in token.badges:
        for pen in (_pen(DARK, 0.22), _pen("#c8473c", 0.12)):
            painter.setPen(pen)
            painter.drawLine(QPointF(-0.55, -0.55), QPointF(0.55, 0.55))
            painter.drawLine(QPointF(-0.55, 0.55), QPointF(0.55, -0.55))


def _paint_face(painter: QPainter, token: Token, color: QColor, radius: float) -> None:
    if token.portrait and not (image := _portrait(token.portrait)).isNull():
        pixels = max(2, round(2 * radius * painter.deviceTransform().m11()))
        image = image.scaled(pixels, pixels, mode=Qt.TransformationMode.SmoothTransformation)
        painter.setBrush(color)
        draw_circle(painter, radius)
        brush = QBrush(image.convertToFormat(QImage.Format.Format_Grayscale8) if token.is_down else image)
        size = 2 * radius / pixels
        brush.setTransform(QTransform(size, 0, 0, size, -radius, -radius))
        painter.setBrush(brush)
        draw_circle(painter, radius)
        return
    glow = QRadialGradient(QPointF(-0.15, -0.25), 0.95)
    glow.setStops([(0, color.lighter(135)), (1, color.darker(135))])
    painter.setBrush(glow)
    draw_circle(painter, radius)
    is_pale = 0.3 * color.redF() + 0.6 * color.greenF() + 0.1 * color.blueF() > 0.62
    ink = DARK.name() if is_pale else "#b4b1a8" if token.is_down else CREAM
    emblem(token.emblem, ink).render(painter, _square(radius * 0.8))


@lru_cache(maxsize=256)
def _portrait(picture: Picture) -> QImage:
    """A square from the top of a tall picture, where the face is, or from the middle of a wide one."""
    image = QImage.fromData(picture.data)
    if image.isNull():
        return image
    side = min(image.width(), image.height())
    square = image.copy((image.width() - side) // 2, (image.height() - side) // 6, side, side)
    side = min(side, PORTRAIT_PIXELS)
    return square.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)


def _paint_marks(painter: QPainter, look: Look, pixel: float) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    trim, width = look.trim, max(0.075 * look.trim, 2 * pixel)
    inside, outside = look.edge + 0.08 * trim, look.edge + MARGIN * trim
    ring = inside + width / 2
    if look.is_current:
        glow = QRadialGradient(QPointF(), outside)
        clear, bright = QColor(f"#00{GOLD[1:]}"), QColor(f"#a0{GOLD[1:]}")
        stops = ((-0.01, clear), (0.11, bright), (0.455, clear))
        glow.setStops([((look.edge + out * trim) / outside, color) for out, color in stops])
        painter.fillRect(_square(outside), glow)
    if look.is_current or look.is_selected:
        painter.setPen(_pen(QColor(0, 0, 0, 150), width + 2 * pixel))
        draw_circle(painter, ring)
        painter.setPen(_pen(GOLD if look.is_current else "white", width))
        draw_circle(painter, ring)
        if look.is_current and look.is_selected:
            painter.setPen(_pen("white", width * 0.45))
            draw_circle(painter, inside)
    elif look.token.hidden:
        painter.setPen(_pen(CREAM, width * 0.7, Qt.PenStyle.DotLine))
        draw_circle(painter, ring)
    if look.is_target:
        far = look.edge + 0.17 * trim
        near = far - 0.55 * trim
        for pen in (_pen(DARK, width * 1.3 + 2 * pixel), _pen(TARGET, width * 1.3)):
            painter.setPen(pen)
            for _ in range(4):
                painter.drawPolyline([QPointF(near, far), QPointF(far, far), QPointF(far, near)])
                painter.rotate(90)


def _paint_front(painter: QPainter, angle: float, trim: float, pixel: float) -> None:
    painter.save()
    painter.rotate(-angle)
    painter.setPen(_pen(DARK, max(0.04 * trim, pixel)))
    painter.setBrush(QColor("white"))
    corners = ((0.36, 0), (-0.26, 0.42), (-0.14, 0), (-0.26, -0.42))
    painter.drawPolygon(QPolygonF([QPointF(1 + x * trim, y * trim) for x, y in corners]))
    painter.restore()
