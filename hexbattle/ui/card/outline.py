"""The body outline: a click aims the blow, and each part is the redder the likelier it is to be wounded."""

from fractions import Fraction

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QTransform,
)
from PySide6.QtWidgets import QToolTip, QWidget

from hexbattle.frozen import frozen
from hexbattle.text import signed, tr
from hexbattle.ui import theme
from hexbattle.ui.card import body
from hexbattle.ui.widgets import as_tooltip

# Where a shape stands for another location in this edition, or on this target.
_STAND_INS = {"eye": "eye_slit", "neck": "head", "groin": "torso"}
_SIZE = (76, 136)  # pixels
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1}


@frozen
class PartOdds:
    name: str
    penalty: int
    dr: int | None
    chance: Fraction | None  # to wound; None where the rules refuse the blow
    refusal: str
    odds: str  # that chance in words
    explanation: str

    @property
    def line(self) -> str:
        """Its row of the table of parts."""
        armor = "" if self.dr is None else tr("DR {dr}", dr=self.dr)
        name = f"{self.name} {signed(self.penalty)}" if self.penalty else self.name
        return " · ".join(filter(None, (name, armor, self.odds)))


class Outline(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Hit location"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setFixedSize(*_SIZE)
        self.parts: dict[str, PartOdds] = {}
        self._body, self._aim = "humanoid", "torso"
        self._hovered: str | None = None

    def show_parts(self, parts: dict[str, PartOdds], aim: str, kind_of_body: str) -> None:
        self.parts, self._aim, self._body = parts, aim, kind_of_body
        self.setAccessibleDescription(parts[aim].explanation if aim in parts else "")
        self.update()

    def shape_center(self, shape: str) -> QPointF:
        return self._placing().map(body.shapes(self._body)[shape].boundingRect().center())

    def part_at(self, point: QPointF) -> str | None:
        inside = self._placing().inverted()[0].map(point)
        for shape, path in reversed(body.shapes(self._body).items()):
            if path.contains(inside) and (location := self._location_of(shape)):
                return location
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.parts:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self._placing())
            self._paint_body(painter)

    def _paint_body(self, painter: QPainter) -> None:
        for shape, path in body.shapes(self._body).items():
            if (location := self._location_of(shape)) is None:
                continue
            is_aimed = location == self._aim
            fill = QColor(theme.ACCENT) if is_aimed else _heat(self.parts[location].chance)
            painter.setBrush(fill.lighter(130) if location == self._hovered else fill)
            painter.setPen(QPen(QColor(theme.TEXT if is_aimed and self.hasFocus() else theme.PANEL), 1.1))
            painter.drawPath(path)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.part_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if location := self.part_at(event.position()):
            self.chosen.emit(location)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        listed = list(self.parts)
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

    def _location_of(self, shape: str) -> str | None:
        return next((name for name in (shape, _STAND_INS.get(shape)) if name in self.parts), None)

    def _placing(self) -> QTransform:
        scale = min((self.height() - 2) / body.HEIGHT, self.width() / body.WIDTH)
        left, top = (self.width() - body.WIDTH * scale) / 2, (self.height() - body.HEIGHT * scale) / 2
        return QTransform(scale, 0, 0, scale, left, top)


def _heat(chance: Fraction | None) -> QColor:
    """From slate, where no wound is to be had, to red."""
    cold, hot, share = QColor("#4b515c"), QColor("#cf5f52"), float(chance or 0) ** 0.7
    mixed = (a + (b - a) * share for a, b in zip(cold.getRgbF(), hot.getRgbF(), strict=True))  # type: ignore[call-overload]
    return QColor.fromRgbF(*mixed)
