"""What the projector shows while it is calibrated: a bar to measure, and scales to check against a ruler."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF, QTransform
from PySide6.QtWidgets import QWidget

from hexbattle.hexes import POINTY, Hex
from hexbattle.text import tr
from hexbattle.ui import theme

CM_PER_INCH = 2.54


class RulerCard(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.turn = QTransform()
        self._inch: float | None = None

    @property
    def bar(self) -> int:
        """The bar's length in logical pixels: on a table, about that of a school ruler."""
        return max(self.width(), self.height()) // 4

    def show_inch(self, inch: float | None) -> None:
        self._inch = inch
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        unit = min(self.width(), self.height()) / 1080
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.FIELD))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self.turn * QTransform.fromTranslate(self.width() / 2, self.height() / 2))
            _write(
                painter, QPointF(0, -330 * unit), tr("Measure this bar with a ruler"), 44 * unit, theme.TEXT
            )
            painter.fillRect(
                QRectF(-self.bar / 2, -250 * unit, self.bar, 64 * unit), QColor(theme.ACCENT_BRIGHT)
            )
            if self._inch:
                check = tr("These should match the ruler, and each hex be one inch across")
                _write(painter, QPointF(0, -70 * unit), check, 28 * unit, theme.MUTED)
                self._paint_scales(painter, self._inch, unit)

    def _paint_scales(self, painter: QPainter, inch: float, unit: float) -> None:
        inches = max(1, min(12, int(min(self.width(), self.height()) * 0.85 / inch)))
        left, line, size = -inches * inch / 2, 70 * unit, min(22 * unit, inch * 0.5)
        for step, side, name in ((inch, -1, tr("in")), (inch / CM_PER_INCH, 1, tr("cm"))):
            for mark in range(int(inches * inch / step + 0.001) + 1):
                x, is_numbered = left + mark * step, side < 0 or mark % 5 == 0
                painter.setPen(QPen(QColor(theme.TEXT), max(1, 1.5 * unit)))
                painter.drawLine(QLineF(x, line, x, line + side * (30 if is_numbered else 16) * unit))
                if is_numbered:
                    _write(painter, QPointF(x, line + side * 48 * unit), str(mark), size, theme.TEXT)
            _write(painter, QPointF(left - 60 * unit, line + side * 48 * unit), name, 22 * unit, theme.MUTED)
        painter.setPen(QPen(QColor(theme.TEXT), max(1, 1.5 * unit)))
        painter.drawLine(QLineF(left, line, -left, line))
        first = QPointF(left + inch / 2, line + 110 * unit + inch * 0.6)
        for r in range(3):
            for q in range(-(r // 2), inches - (r + 1) // 2):
                corners = POINTY.corners(Hex(q, r))
                painter.drawPolygon(QPolygonF([first + QPointF(*corner) * inch for corner in corners]))


def _write(painter: QPainter, center: QPointF, text: str, size: float, color: str) -> None:
    painter.setFont(theme.font(max(6, round(size)), bold=True))
    painter.setPen(QColor(color))
    painter.drawText(QRectF(center, center), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
