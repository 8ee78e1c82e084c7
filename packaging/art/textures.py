"""Paints the seamless ground textures in assets/textures: `python packaging/art/textures.py`.

Each is seeded by its name, so a rerun gives the same picture. Light comes from the upper left.
They hold fine detail only: the scene adds the broad patches that hide the tiling.
"""

import sys
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

SIZE = 1024
OUT = Path(__file__).resolve().parents[2] / "assets" / "textures"
Y, X = np.mgrid[:SIZE, :SIZE].astype(float)

Field = NDArray[np.float64]


def blur(field: Field, across: float, down: float | None = None) -> Field:
    """A Gaussian blur that wraps around the edges."""
    fy = np.fft.fftfreq(SIZE)[:, None] * (down or across)
    fx = np.fft.rfftfreq(SIZE)[None, :] * across
    return np.fft.irfft2(np.fft.rfft2(field) * np.exp(-2 * np.pi**2 * (fx**2 + fy**2)))


def noise(rng: Generator, *sizes: float, stretch: float = 1) -> Field:
    """Wrapping noise of unit deviation with features of the given sizes, each weaker than the last."""
    total = np.zeros((SIZE, SIZE))
    for octave, size in enumerate(sizes):
        layer = blur(rng.normal(size=(SIZE, SIZE)), size * stretch, size)
        total += (layer - layer.mean()) / layer.std() * 0.68**octave
    return total / float(total.std())


def ramp(field: Field, *colors: str) -> Field:
    """Colors for a field that runs from about -2.5 to 2.5."""
    stops = np.array([QColor(color).getRgb() for color in colors], dtype=float)
    at = np.linspace(-2.5, 2.5, len(colors))
    return np.dstack([np.interp(field, at, stops[:, channel]) for channel in range(3)])


def step(field: Field, low: float, high: float) -> Field:
    t: Field = np.clip((field - low) / (high - low), 0, 1)
    return t * t * (3 - 2 * t)


def mix(under: Field, color: str, amount: Field) -> Field:
    over: Field = np.array(QColor(color).getRgb())[:3]
    return under + (over - under) * amount[..., None]


def lit(colors: Field, height: Field, strength: float) -> Field:
    """Relief shading: warm on the slopes that face the light, cool on the others."""
    slope = np.roll(height, (-1, -1), (0, 1)) - np.roll(height, (1, 1), (0, 1))
    light: Field = np.tanh(slope * strength)[..., None] * np.array([0.38, 0.35, 0.27])
    return colors * (1 + light)


def cells(rng: Generator, count: int, wobble: float) -> tuple[Field, Field]:
    """Irregular cells, `count` a side: each pixel's distance to a border, and its cell's own value."""
    pitch = SIZE / count
    sites, values = (
        rng.uniform(0.08, 0.92, (count, count, 2)),
        rng.normal(size=(count, count)),
    )
    x, y = X + noise(rng, 16, 5) * wobble, Y + noise(rng, 16, 5) * wobble
    first, second, value = np.full_like(x, 1e9), np.full_like(x, 1e9), np.zeros_like(x)
    for dx, dy in np.ndindex(3, 3):
        column, row = (
            (x // pitch).astype(int) + dx - 1,
            (y // pitch).astype(int) + dy - 1,
        )
        site = sites[row % count, column % count]
        far = np.hypot((column + site[..., 0]) * pitch - x, (row + site[..., 1]) * pitch - y)
        value = np.where(far < first, values[row % count, column % count], value)
        first, second = (
            np.minimum(first, far),
            np.minimum(second, np.maximum(first, far)),
        )
    return (second - first) / 2, value


def picture(colors: Field) -> QImage:
    data = np.clip(colors, 0, 255).astype(np.uint8).tobytes()
    image = QImage(data, SIZE, SIZE, SIZE * 3, QImage.Format.Format_RGB888)
    return image.convertToFormat(QImage.Format.Format_RGB32)


def wrapped(x: float, y: float, reach: float) -> Iterator[QPointF]:
    """The point, and its copies beyond each edge that a mark of this reach would cross."""
    for dx, dy in np.ndindex(3, 3):
        at = QPointF(x + (dx - 1) * SIZE, y + (dy - 1) * SIZE)
        if -reach < at.x() < SIZE + reach and -reach < at.y() < SIZE + reach:
            yield at


def shade(color: str, factor: float = 1, alpha: int = 255) -> QColor:
    result = QColor(color).lighter(round(factor * 100))
    result.setAlpha(alpha)
    return result


def brush_on(image: QImage) -> QPainter:
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    return painter


def tufts(image: QImage, rng: Generator, count: int, length: float, *colors: QColor) -> None:
    with brush_on(image) as painter:
        for x, y in rng.uniform(0, SIZE, (count, 2)):
            blades, lean = QPainterPath(), rng.normal(0.2, 0.3)
            blades.setFillRule(Qt.FillRule.WindingFill)
            for fan in np.linspace(-0.8, 0.8, rng.integers(2, 6)) + rng.normal(0, 0.15):
                tip = QPointF(np.sin(fan + lean), -np.cos(fan + lean)) * length * rng.uniform(0.6, 1.3)
                blades.moveTo(fan * 3 - 1.3, 0)
                blades.quadTo(QPointF(fan * 3 - 1, tip.y() * 0.6), tip)
                blades.quadTo(QPointF(fan * 3 + 2, tip.y() * 0.5), QPointF(fan * 3 + 1.3, 0))
            color = colors[rng.integers(len(colors))]
            for at in wrapped(x, y, length * 2):
                painter.fillPath(blades.translated(at), color)


def stones(image: QImage, rng: Generator, count: int, radius: float, *colors: str) -> None:
    with brush_on(image) as painter:
        for x, y in rng.uniform(0, SIZE, (count, 2)):
            size, corners = radius * rng.uniform(0.5, 1.2), int(rng.integers(5, 9))
            angles = (np.arange(corners) + rng.uniform(0, 0.7, corners)) * 2 * np.pi / corners
            rim = [QPointF(np.cos(a), np.sin(a)) * size * rng.uniform(0.75, 1.15) for a in angles]
            top = [point * 0.58 - QPointF(size, size) * 0.1 for point in rim]
            color = colors[rng.integers(len(colors))]
            for at in wrapped(x, y, radius * 2):
                painter.setBrush(QColor(25, 25, 30, 75))
                painter.drawPolygon(QPolygonF(rim).translated(at + QPointF(0.22, 0.3) * size))
                painter.setPen(QPen(shade(color, 0.5, 170), size / 9))
                painter.setBrush(QColor(color))
                painter.drawPolygon(QPolygonF(rim).translated(at))
                painter.setPen(Qt.PenStyle.NoPen)
                for side, angle in enumerate(angles):
                    painter.setBrush(shade(color, 0.93 - 0.27 * np.cos(angle - 1.3)))
                    facet = QPolygonF([rim[side - 1], rim[side], top[side], top[side - 1]])
                    painter.drawPolygon(facet.translated(at))
                painter.setBrush(shade(color, 1.1))
                painter.drawPolygon(QPolygonF(top).translated(at))


def flowers(image: QImage, rng: Generator, count: int, *colors: str) -> None:
    with brush_on(image) as painter:
        for x, y in rng.uniform(0, SIZE, (count, 2)):
            painter.setBrush(shade(colors[rng.integers(len(colors))], alpha=215))
            for dx, dy in rng.normal(0, 11, (rng.integers(2, 6), 2)):
                for at in wrapped(x + dx, y + dy, 4):
                    painter.drawEllipse(at, 2.1, 1.8)


def grass(rng: Generator) -> QImage:
    colors = ramp(noise(rng, 17, 8, 3, 1), "#67913f", "#759f46", "#83aa4e", "#95b658")
    image = picture(lit(colors, noise(rng, 9, 4), 0.3))
    tufts(image, rng, 5000, 13, shade("#3f7032", alpha=62), shade("#4f8438", alpha=85))
    tufts(image, rng, 6000, 12, shade("#b2cc6c", alpha=80), shade("#93bb58", alpha=130))
    tufts(image, rng, 200, 19, shade("#47793a", alpha=160), shade("#bed377", alpha=150))
    flowers(image, rng, 20, "#f6f3dc", "#f3dc72", "#f6f3dc")
    stones(image, rng, 14, 4.5, "#a9a996")
    return image


def earth(rng: Generator) -> QImage:
    colors = ramp(noise(rng, 18, 8, 3, 1), "#957349", "#a58357", "#b19063", "#bfa074")
    border, _ = cells(rng, 17, 4)
    cracks = (1 - step(border, 0, 1.8)) * step(noise(rng, 24), 0.3, 1.5)
    image = picture(lit(mix(colors, "#6d5134", cracks * 0.5), noise(rng, 7, 3, 1.2) - cracks, 0.33))
    stones(image, rng, 700, 2.6, "#b9a17c", "#957a58", "#a89c88")
    stones(image, rng, 70, 6, "#b3a48b", "#9f8e74")
    tufts(image, rng, 45, 11, shade("#7d9447", alpha=190))
    return image


def sand(rng: Generator) -> QImage:
    colors = ramp(noise(rng, 20, 6, 0.6, 0.5), "#d3b981", "#dfc894", "#e9d6a7")
    ripples = np.sin((Y * 46 + X * 11) * 2 * np.pi / SIZE + noise(rng, 50) * 3)
    image = picture(
        lit(
            colors,
            ripples * step(noise(rng, 30), -1.5, 1.5) + noise(rng, 1) * 0.3,
            0.17,
        )
    )
    stones(image, rng, 90, 3, "#c9b48c", "#e9dfc6")
    return image


def snow(rng: Generator) -> QImage:
    drifts = noise(rng, 17, 8, stretch=1.8)
    colors = ramp(drifts * 0.6 + noise(rng, 0.7) * 0.4, "#d0dcea", "#e5edf5", "#f4f7fb")
    image = picture(lit(colors, drifts + noise(rng, 2) * 0.04, 0.55))
    tufts(image, rng, 22, 10, shade("#8c8468", alpha=130))
    return image


def courses(rng: Generator, rows: int, shortest: int, longest: int) -> tuple[Field, Field, Field]:
    """Rows of slabs: each pixel's distance to the joints at its ends and sides, and its slab's value."""
    pitch = SIZE / rows
    ends, value = np.zeros((SIZE, SIZE)), np.zeros((SIZE, SIZE))
    for row in range(rows):
        lengths = rng.uniform(shortest, longest, round(2 * SIZE / (shortest + longest)))
        joints = np.concatenate([[0], np.cumsum(lengths) * SIZE / lengths.sum()])
        along = (X[0] + rng.integers(SIZE)) % SIZE
        band = Y[:, 0] // pitch == row
        ends[band] = np.abs(along[:, None] - joints).min(axis=1)
        value[band] = rng.normal(size=len(joints) + 1)[np.searchsorted(joints, along, "right")]
    return ends, pitch / 2 - np.abs((Y + 0.5) % pitch - pitch / 2), value


def stone(rng: Generator) -> QImage:
    ends, sides, value = courses(rng, 16, 56, 124)
    joint = -4 * np.log(np.exp(-ends / 4) + np.exp(-sides / 4)) + noise(rng, 6, 2) * 0.65
    colors = ramp(
        value * 0.7 + noise(rng, 12, 4, 1) * 0.6,
        "#8c8b88",
        "#a3a099",
        "#b2ada1",
        "#c4bcab",
    )
    cracks = (1 - step(cells(rng, 9, 4)[0], 0, 1.4)) * step(value, 0.7, 0.8)
    colors = lit(colors, step(joint, 0, 6) * 1.5 + noise(rng, 5, 1.5) * 0.2 - cracks * 0.4, 0.7)
    colors = mix(colors, "#57534d", np.maximum(1 - step(joint, 0, 2.2), cracks * 0.6) * 0.8)
    moss = (1 - step(joint, 0, 7)) * step(noise(rng, 22, 3), 0.7, 2)
    return picture(mix(colors, "#6d8148", moss * 0.6))


def wood(rng: Generator) -> QImage:
    ends, sides, value = courses(rng, 32, 190, 380)
    grain = np.sin(noise(rng, 7, stretch=9) * 7 + value * 40) * 0.3 + noise(rng, 0.7, stretch=24) * 0.45
    colors = ramp(
        value * 0.62 + grain + noise(rng, 14) * 0.2,
        "#8a5c34",
        "#a87545",
        "#b98753",
        "#cb9c66",
    )
    joint = np.minimum(ends, sides)
    nails = 1 - step(np.hypot(ends - 7, sides - 8), 0.8, 2.2)
    colors = lit(colors, step(joint, 0, 3.5), 0.5)
    return picture(mix(colors, "#47301e", np.maximum(1 - step(joint, 0.2, 1.7), nails) * 0.75))


def water(rng: Generator) -> QImage:
    colors = ramp(noise(rng, 16, 7, stretch=2), "#3586ab", "#3f97b8", "#4fa8c2")
    for count, strength in ((13, 0.3), (23, 0.14)):
        glint = (1 - step(cells(rng, count, 7)[0], 0, 4.5)) * step(noise(rng, 22), -1.2, 1.6)
        colors = mix(colors, "#d5f3f2", glint * strength)
    return picture(lit(colors, noise(rng, 4, stretch=3), 0.16))


def rock(rng: Generator) -> QImage:
    (border, value), (chips, facet) = cells(rng, 9, 4), cells(rng, 24, 2)
    tone = value * 0.5 + facet * 0.3 + noise(rng, 10, 3, 1) * 0.5
    colors = ramp(tone, "#6c6c70", "#86847f", "#99958b", "#aea898")
    height = np.sqrt(np.minimum(border, 26) + 1) * 2 + np.minimum(chips, 9) * 0.22
    colors = lit(colors, blur(height, 1) + noise(rng, 4, 1.5) * 0.3, 0.75)
    colors = mix(colors, "#7c8c52", step(noise(rng, 16, 5, 1.5), 1.1, 2.2) * 0.5)
    return picture(mix(colors, "#34333a", (1 - step(border, 0, 4)) * 0.75))


def chasm(rng: Generator) -> QImage:
    border, value = cells(rng, 16, 6)
    colors = ramp(value * 0.3 + noise(rng, 20, 6) * 0.7, "#141a26", "#1d2635", "#293547")
    colors = lit(colors, blur(np.minimum(border, 16), 2.5), 0.3)
    return picture(mix(colors, "#5d718c", step(noise(rng, 30, 14, 6, stretch=2), -0.5, 3) * 0.33))


def forest(rng: Generator) -> QImage:
    image = picture(ramp(noise(rng, 6, 2), "#16301f", "#26492a"))
    sites = (np.array(list(np.ndindex(10, 10))) + rng.uniform(0.1, 0.9, (100, 2))) * SIZE / 10
    with brush_on(image) as painter:
        for x, y in rng.permutation(sites):
            radius = rng.uniform(54, 80)
            color = str(rng.choice(["#3f7a37", "#4c8739", "#36703e", "#5c8e37", "#447f42"]))
            for at in wrapped(x, y, 120):
                for spread in (1.14, 1.07, 1):
                    painter.setBrush(QColor(8, 22, 16, 48))
                    painter.drawEllipse(at + QPointF(6, 8), radius * spread, radius * spread)
            for far in np.sqrt(np.linspace(0.85, 0, 60)):
                angle, size = rng.uniform(0, 2 * np.pi), rng.uniform(10, 16)
                light = 1.13 - 0.3 * far * far - 0.27 * far * np.cos(angle - 0.9)
                leaves = rng.normal(0, size * 0.42, (13, 2))
                cx, cy = (
                    x + np.cos(angle) * far * radius,
                    y + np.sin(angle) * far * radius,
                )
                for at in wrapped(cx, cy, 36):
                    painter.setBrush(shade(color, light * 0.72))
                    painter.drawEllipse(at + QPointF(1, 2), size, size)
                    for dx, dy in leaves:
                        painter.setBrush(shade(color, light * (1 - (dx + dy) / size * 0.13)))
                        painter.drawEllipse(at + QPointF(dx, dy), 4.6, 3.9)
    return image


def rubble(rng: Generator) -> QImage:
    """Loose stones on nothing, so that rough going can lie on any ground."""
    image = QImage(SIZE, SIZE, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(QColor(84, 68, 44, 66))
    colors = ("#a39d90", "#8f8b84", "#b0a58e", "#96866f")
    stones(image, rng, 1900, 3.8, *colors)
    stones(image, rng, 750, 8.5, *colors)
    stones(image, rng, 230, 16, *colors)
    return image


def mottle(rng: Generator) -> QImage:
    """Broad sunny and shady patches, laid over the whole map."""
    light = noise(rng, 42, 18, 8, 4)
    sun, shadow = np.array([250, 226, 130]), np.array([18, 52, 48])
    alpha = np.where(light > 0, 21 * light, -23 * light).clip(0, 62)
    data = np.dstack([np.where(light[..., None] > 0, sun, shadow), alpha]).astype(np.uint8).tobytes()
    image = QImage(data, SIZE, SIZE, QImage.Format.Format_RGBA8888)
    return image.scaled(256, 256, mode=Qt.TransformationMode.SmoothTransformation)


def fray(rng: Generator) -> QImage:
    """Gray noise that roughens the edges of painted ground."""
    image = picture(np.dstack([128 + 42 * noise(rng, 26, 11, 5, 2.2)] * 3))
    half = image.scaled(512, 512, mode=Qt.TransformationMode.SmoothTransformation)
    return half.convertToFormat(QImage.Format.Format_Grayscale8)


TEXTURES: tuple[Callable[[Generator], QImage], ...] = (
    grass, earth, sand, stone, wood, snow, water, forest, rock, rubble, chasm, mottle, fray,
)  # fmt: skip


def main(names: list[str]) -> None:
    for paint in TEXTURES:
        if not names or paint.__name__ in names:
            image = paint(np.random.default_rng(zlib.crc32(paint.__name__.encode())))
            # JPEG decodes quickest; WebP is for those that need transparency.
            suffix = "webp" if image.hasAlphaChannel() else "jpg"
            image.save(str(OUT / f"{paint.__name__}.{suffix}"), quality=86)


if __name__ == "__main__":
    main(sys.argv[1:])
