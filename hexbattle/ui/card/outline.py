"""The body outline: a click aims the blow, and each part shows its penalty, DR and chance to wound."""

from dataclasses import dataclass
from fractions import Fraction

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QTransform,
)
from PySide6.QtWidgets import QToolTip, QWidget

from hexbattle.text import signed, tr
from hexbattle.text.wording import percent
from hexbattle.ui import theme
from hexbattle.ui.card import body
from hexbattle.ui.widgets import as_tooltip

_COLUMNS = (
    ("brain", "eye", "eye_slit", "neck", "weapon_arm", "weapon_hand", "weapon", "near_leg", "foot"),
    ("head", "torso", "vitals", "groin", "shield_arm", "shield_hand", "far_leg", "random"),
)
# Where a shape stands for another location in this edition, or on this target.
_STAND_INS = {"eye": "eye_slit", "neck": "head", "groin": "torso"}
_LEAST_ROW, _MOST_ROW = 25, 36
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1}


@dataclass(frozen=True)
class PartOdds:
    name: str
    penalty: int
    dr: int | None
    chance: Fraction | None  # to wound; None where the rules refuse the blow
    explanation: str


class Outline(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Hit location"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.parts: dict[str, PartOdds] = {}
        self._body, self._aim = "humanoid", "torso"
        self._hovered: str | None = None

    def show_parts(self, parts: dict[str, PartOdds], aim: str, kind_of_body: str) -> None:
        self.parts, self._aim, self._body = parts, aim, kind_of_body
        rows = max(len(column) for column in self._columns())
        self.setMinimumHeight(rows * _LEAST_ROW)
        self.setMaximumHeight(rows * _MOST_ROW)
        self.setAccessibleDescription(parts[aim].explanation if aim in parts else "")
        self.update()

    def label_rect(self, location: str) -> QRectF:
        width = (self.width() - self._placing().mapRect(QRectF(0, 0, body.WIDTH, 1)).width()) / 2 - 2
        side, column = next((side, c) for side, c in enumerate(self._columns()) if location in c)
        height = self.height() // max(map(len, self._columns()))
        return QRectF(side * (self.width() - width), column.index(location) * height, width, height - 1)

    def shape_center(self, shape: str) -> QPointF:
        return self._placing().map(body.shapes(self._body)[shape].boundingRect().center())

    def part_at(self, point: QPointF) -> str | None:
        inside = self._placing().inverted()[0].map(point)
        for shape, path in reversed(body.shapes(self._body).items()):
            if path.contains(inside) and (location := self._location_of(shape)):
                return location
        return next((location for location in self.parts if self.label_rect(location).contains(point)), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.parts:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for location, part in self.parts.items():
                self._paint_label(painter, location, part)
            painter.setTransform(self._placing())
            self._paint_body(painter)

    def _paint_body(self, painter: QPainter) -> None:
        for shape, path in body.shapes(self._body).items():
            if (location := self._location_of(shape)) is None:
                continue
            is_aimed = location == self._aim
            fill = QColor(theme.ACCENT) if is_aimed else _heat(self.parts[location].chance)
            painter.setBrush(fill.lighter(130) if location == self._hovered else fill)
            painter.setPen(QPen(QColor(theme.PANEL), 1.1))
            painter.drawPath(path)

    def _paint_label(self, painter: QPainter, location: str, part: PartOdds) -> None:
        box, is_aimed = self.label_rect(location), location == self._aim
        edge = theme.TEXT if self.hasFocus() else theme.ACCENT
        fill = theme.ACCENT_DIM if is_aimed else theme.HOVER if location == self._hovered else theme.WINDOW
        painter.setPen(QPen(QColor(edge), 1) if is_aimed else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
        left, right, middle = box.left() + 5, box.right() - 5, box.center().y()
        air = min(1.5, max(0, box.height() - _LEAST_ROW) / 4)  # between the two lines, where there is room
        below, is_refused = middle + 9.5 + air, part.chance is None

        painter.setFont(theme.font(theme.SMALL, bold=is_aimed))
        painter.setPen(QColor(theme.ACCENT_BRIGHT if is_aimed else theme.FAINT if is_refused else theme.TEXT))
        name = QFontMetricsF(painter.font()).elidedText(part.name, Qt.TextElideMode.ElideRight, right - left)
        painter.drawText(QPointF(left, middle - 1 - air), name)

        painter.setFont(theme.font(theme.SMALL - 1))
        painter.setPen(QColor(theme.FAINT if is_refused else theme.MUTED))
        painter.drawText(QPointF(left, below), signed(part.penalty))
        if part.dr is not None:
            painter.drawText(QPointF(left + 26, below), tr("DR {dr}", dr=part.dr))
        chance = "—" if part.chance is None else percent(part.chance)
        painter.setFont(theme.font(theme.SMALL - 1, bold=True))
        painter.setPen(QColor(theme.TEXT if part.chance else theme.FAINT))
        width = QFontMetricsF(painter.font()).horizontalAdvance(chance)
        painter.drawText(QPointF(right - width, below), chance)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.part_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if location := self.part_at(event.position()):
            self.chosen.emit(location)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        listed = [location for column in self._columns() for location in column]
        if (step := _STEPS.get(Qt.Key(event.key()))) and self._aim in listed:
            self.chosen.emit(listed[(listed.index(self._aim) + step) % len(listed)])
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(event.key() in _STEPS)
            return True
        if isinstance(event, QHelpEvent):
            location = self.part_at(QPointF(event.pos()))
            QToolTip.showText(
                event.globalPos(), as_tooltip(self.parts[location].explanation if location else "")
            )
            return True
        return super().event(event)

    def _hover(self, location: str | None) -> None:
        if location != self._hovered:
            self._hovered = location
            self.setCursor(Qt.CursorShape.PointingHandCursor if location else Qt.CursorShape.ArrowCursor)
            self.update()

    def _columns(self) -> list[list[str]]:
        return [[location for location in column if location in self.parts] for column in _COLUMNS]

    def _location_of(self, shape: str) -> str | None:
        return next((name for name in (shape, _STAND_INS.get(shape)) if name in self.parts), None)

    def _placing(self) -> QTransform:
        scale = min((self.height() - 2) / body.HEIGHT, self.width() * 0.3 / body.WIDTH)
        left, top = (self.width() - body.WIDTH * scale) / 2, (self.height() - body.HEIGHT * scale) / 2
        return QTransform(scale, 0, 0, scale, left, top)


def _heat(chance: Fraction | None) -> QColor:
    """From slate, where no wound is to be had, to red."""
    cold, hot, share = QColor("#4b515c"), QColor("#cf5f52"), float(chance or 0) ** 0.7
    mixed = (a + (b - a) * share for a, b in zip(cold.getRgbF(), hot.getRgbF(), strict=True))  # type: ignore[call-overload]
    return QColor.fromRgbF(*mixed)
