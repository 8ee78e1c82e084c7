"""The forecast's three charts: who wins, how long it takes, and what becomes of each figure."""

import math
from collections import Counter

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from hexbattle.battle.board import token_of
from hexbattle.battle.figure import BYSTANDERS
from hexbattle.forecast.tally import Prospect, Tally
from hexbattle.text import tr
from hexbattle.text.forecast import share
from hexbattle.text.labels import side_name
from hexbattle.ui import theme
from hexbattle.ui.likeness import face
from hexbattle.ui.scene.sides import SideStyle, side_styles
from hexbattle.ui.widgets.labels import heading_font

Align = Qt.AlignmentFlag
DOWN, DEAD, DRAW = theme.WARNING, "#e5493f", theme.FAINT


class Chart(QWidget):
    """Until the first fight has ended it draws its empty frame, so that nothing jumps."""

    def __init__(self) -> None:
        super().__init__()
        self.tally: Tally | None = None
        self.styles: dict[str, SideStyle] = {}

    def show_tally(self, tally: Tally) -> None:
        self.tally = tally
        self.styles = side_styles(figure.side for figure in tally.battle.figures)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.tally:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.draw(painter, self.tally)

    def draw(self, painter: QPainter, tally: Tally) -> None:
        raise NotImplementedError


class Outcomes(Chart):
    """One bar shared among the sides, with the margin of error across the end of the first."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(42)

    def parts(self, tally: Tally) -> list[tuple[str, int, str]]:
        """Each one's name, count and color. Draws lie between the own side and the others."""
        sides = [(side_name(side), count, self.styles[side].color) for side, count in tally.wins.items()]
        return [*sides[:1], (tr("Draws"), tally.draws, DRAW), *sides[1:]]

    def show_tally(self, tally: Tally) -> None:
        super().show_tally(tally)
        self.setAccessibleName(", ".join(f"{name} {share(tally, n)}" for name, n, _ in self.parts(tally)))

    def draw(self, painter: QPainter, tally: Tally) -> None:
        parts, track = self.parts(tally), QRectF(0, 0, self.width(), 20)
        _bar(painter, track, [(count / max(1, tally.fights), color) for _, count, color in parts])
        if not tally.fights:
            return
        won = parts[0][1]
        ends = (won / tally.fights + sign * tally.margin(won) for sign in (-1, 1))
        left, right = (min(max(end * track.width(), 2), track.width() - 2) for end in ends)
        painter.setPen(QPen(QColor(theme.TEXT), 1.5))
        painter.drawLine(QPointF(left, 10), QPointF(right, 10))
        for x in (left, right):
            painter.drawLine(QPointF(x, 5), QPointF(x, 15))
        painter.setFont(theme.font(12))
        metrics, room = painter.fontMetrics(), self.width() / len(parts)
        texts = []
        for name, count, _ in parts:
            number = " " + share(tally, count)
            width = int(room) - 20 - metrics.horizontalAdvance(number)
            texts.append(metrics.elidedText(name, Qt.TextElideMode.ElideRight, width) + number)
        widths = [metrics.horizontalAdvance(text) + 15 for text in texts]
        x, gap = 0.0, (self.width() - sum(widths)) / max(1, len(parts) - 1)
        for text, width, (_, _, color) in zip(texts, widths, parts, strict=True):
            _dot(painter, QPointF(x + 4, 33), color)
            painter.setPen(QColor(theme.MUTED))
            painter.drawText(QRectF(x + 13, 24, width, 18), Align.AlignVCenter, text)
            x += width + gap


class Rounds(Chart):
    """A column for each length of fight, in the colors of those who won it."""

    _MOST_COLUMNS = 40

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(76)
        self.longest = 10  # the end of the scale; charts side by side are given the same

    def draw(self, painter: QPainter, tally: Tally) -> None:
        floor = self.height() - 16
        painter.fillRect(QRectF(0, floor, self.width(), 1), QColor(theme.BORDER))
        step = math.ceil(self.longest / self._MOST_COLUMNS)  # rounds in a column
        width = self.width() / math.ceil(self.longest / step)
        counts = Counter(((max(1, e.rounds) - 1) // step, e.winner) for e in tally.endings)
        columns = Counter((max(1, e.rounds) - 1) // step for e in tally.endings)
        unit = (floor - 2) / max(columns.values(), default=1)
        colors = {side: self.styles[side].color for side in tally.wins} | {None: DRAW}
        for place, total in columns.items():
            top, height = float(floor), max(unit, 1.5 / total)  # A single fight still shows.
            for side, color in colors.items():
                part = counts[place, side] * height
                top -= part
                painter.fillRect(QRectF(place * width + 1, top, width - 2, part), QColor(color))
        every = next((n for n in (1, 2, 5, 10, 20) if self.longest / n <= 12), 50)
        for rounds in range(every, self.longest + 1, every):
            x = min((rounds - 0.5) / step * width, self.width() - 10)
            place_of_label = QRectF(x - 20, floor + 2, 40, 14)
            _write(
                painter, place_of_label, str(rounds), theme.font(theme.SMALL), theme.MUTED, Align.AlignHCenter
            )


class Fates(Chart):
    """A row for each figure: the heroes first and large, then the others."""

    _HEAD, _HERO, _OTHER, _GAP, _NUMBER = 20, 28, 20, 6, 72

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Prospect] = []

    def show_tally(self, tally: Tally) -> None:
        super().show_tally(tally)
        own = tally.own_side
        fighting = (p for p in tally.prospects() if p.figure.side != BYSTANDERS or p.down)
        # Bystanders come last, so that the others' rows line up in two answers side by side.
        self.rows = sorted(
            fighting, key=lambda p: (p.figure.side != own, p.figure.side == BYSTANDERS, p.figure.side)
        )
        heights = (self._HERO if p.figure.side == own else self._OTHER for p in self.rows)
        self.setMinimumHeight(self._HEAD + self._GAP + sum(heights))

    def draw(self, painter: QPainter, tally: Tally) -> None:
        right, own, visible = self.width(), tally.own_side, self.visibleRegion().boundingRect()
        down_at, dead_at = right - 2 * self._NUMBER, right - self._NUMBER
        for x, title, color in ((down_at, tr("Goes down"), DOWN), (dead_at, tr("Dies"), theme.DANGER)):
            _write(
                painter,
                QRectF(x - 40, 0, self._NUMBER + 40, 16),
                title,
                heading_font(),
                color,
                Align.AlignRight,
            )
        top = self._HEAD
        for figure, down, dead, _ in self.rows:
            is_hero = figure.side == own
            height = self._HERO if is_hero else self._OTHER
            y, top = top + (0 if is_hero else self._GAP), top + height
            if visible.isValid() and not visible.top() - height <= y <= visible.bottom():
                continue
            font = theme.font(theme.BODY, bold=True) if is_hero else theme.font(12)
            ink, size, bar_at = theme.TEXT if is_hero else theme.MUTED, height - 2, right * 0.4
            token = token_of(figure, tally.battle.rules)
            picture = face(token, size, self.devicePixelRatioF(), self.styles[figure.side])
            painter.drawPixmap(QPointF((self._HERO - 2 - size) // 2, y + 1), picture)
            _write(painter, QRectF(32, y, bar_at - 38, height), figure.name, font, ink)
            thickness, fights = 10 if is_hero else 5, max(1, tally.fights)
            track = QRectF(bar_at, y + (height - thickness) / 2, down_at + 22 - bar_at, thickness)
            painter.setOpacity(1 if is_hero else 0.6)
            _bar(painter, track, [(dead / fights, DEAD), ((down - dead) / fights, DOWN)])
            painter.setOpacity(1)
            for x, count in ((down_at, down), (dead_at, dead)) if tally.fights else ():
                place = QRectF(x, y, self._NUMBER, height)
                _write(
                    painter, place, share(tally, count), font, ink if count else theme.FAINT, Align.AlignRight
                )


def _bar(painter: QPainter, track: QRectF, parts: list[tuple[float, str]]) -> None:
    """Shares of a rounded track, from the left."""
    outline, radius = QPainterPath(), min(5, track.height() / 2)
    outline.addRoundedRect(track, radius, radius)
    painter.fillPath(outline, QColor(theme.RAISED))
    x = track.left()
    for part, color in parts:
        painter.setClipRect(QRectF(x, track.top() - 1, part * track.width(), track.height() + 2))
        if part:
            painter.fillPath(outline, QColor(color))
        x += part * track.width()
    painter.setClipping(False)


def _dot(painter: QPainter, center: QPointF, color: str) -> None:
    dot = QPainterPath()
    dot.addEllipse(center, 4, 4)
    painter.fillPath(dot, QColor(color))


def _write(
    painter: QPainter, place: QRectF, text: str, font: QFont, color: str, align: Align = Align.AlignLeft
) -> None:
    painter.setFont(font)
    painter.setPen(QColor(color))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(place.width()))
    painter.drawText(place, align | Align.AlignVCenter, shown)
