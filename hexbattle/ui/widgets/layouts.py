"""Short ways to lay widgets out, and a layout that wraps them like words."""

from enum import Enum

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)


class _Gap(Enum):
    STRETCH = "stretch"


STRETCH = _Gap.STRETCH
Part = QWidget | QLayout | _Gap | int
_Line = list[tuple[QLayoutItem, QSize]]  # each item with the size that it wants


def row(*parts: Part, spacing: int = 6, margin: int = 0) -> QHBoxLayout:
    """Widgets and layouts side by side. A number is a gap; `STRETCH` takes the spare room."""
    layout = QHBoxLayout()
    _fill(layout, parts, spacing, margin)
    return layout


def column(*parts: Part, spacing: int = 6, margin: int = 0) -> QVBoxLayout:
    """Like `row`, from top to bottom."""
    layout = QVBoxLayout()
    _fill(layout, parts, spacing, margin)
    return layout


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, margin: int) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if isinstance(part, QWidget):
            layout.addWidget(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        elif isinstance(part, int):
            layout.addSpacing(part)
        else:
            layout.addStretch(1)


def clear(layout: QLayout) -> None:
    """Empty a layout and delete its widgets; safe inside a signal of one of them."""
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            clear(inner)
            inner.deleteLater()


def flow(*widgets: QWidget, spacing: int = 8) -> "FlowLayout":
    """Like `row`, but it goes on to a new line when one is full."""
    layout = FlowLayout(spacing=spacing)
    for widget in widgets:
        layout.addWidget(widget)
    return layout


def holder(layout: QLayout) -> QWidget:
    """A plain widget around a layout, so that it can be hidden, sized or scrolled as one."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolled(content: QWidget) -> QScrollArea:
    """The widget in an area that scrolls up and down when it is short of room."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


class FlowLayout(QLayout):
    """Places widgets left to right and goes on to a new line when one is full."""

    def __init__(self, parent: QWidget | None = None, *, spacing: int = 4) -> None:
        super().__init__(parent)
        self._items: list[QLayoutItem] = []
        self.setSpacing(spacing)
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        margins = self.contentsMargins()
        lines = self._lines(width - margins.left() - margins.right())
        height = sum(_height(line) + self.spacing() for line in lines) - self.spacing()
        return max(0, height) + margins.top() + margins.bottom()

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        area = rect.marginsRemoved(self.contentsMargins())
        top = area.top()
        for line in self._lines(area.width()):
            left, height = area.left(), _height(line)
            for item, wanted in line:
                size = wanted.boundedTo(QSize(area.width(), height))
                item.setGeometry(QRect(QPoint(left, top + (height - size.height()) // 2), size))
                left += size.width() + self.spacing()
            top += height + self.spacing()

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.minimumSize())
        return size.grownBy(self.contentsMargins())

    def _lines(self, width: int) -> list[_Line]:
        lines: list[_Line] = []
        used, gap = 0, self.spacing()
        for item in self._items:
            if item.isEmpty():
                continue
            wanted = item.sizeHint()
            needed = wanted.width()
            if not lines or used + needed > width:
                lines.append([])
                used = 0
            lines[-1].append((item, wanted))
            used += needed + gap
        return lines


def _height(line: _Line) -> int:
    return max(wanted.height() for _, wanted in line)
