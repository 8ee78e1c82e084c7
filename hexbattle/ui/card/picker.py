"""A drop-down list whose entries carry any Python value."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QStyle, QStyleOptionComboBox, QStylePainter

from hexbattle.ui import theme
from hexbattle.ui.widgets import as_tooltip


class Entry(NamedTuple):
    value: object
    text: str
    refusal: str = ""  # it can still be chosen, and then overruled


class Picker(QComboBox):
    chosen = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMaxVisibleItems(16)
        self.entries: list[Entry] = []
        self.activated.connect(lambda index: self.chosen.emit(self.entries[index].value))

    def offer(self, entries: Sequence[Entry], value: object) -> None:
        if list(entries) != self.entries:
            self.entries = list(entries)
            self.clear()
            for index, entry in enumerate(entries):
                self.addItem(entry.text)
                self.setItemData(index, as_tooltip(entry.refusal or entry.text), Qt.ItemDataRole.ToolTipRole)
                if entry.refusal:
                    self.setItemData(index, QColor(theme.FAINT), Qt.ItemDataRole.ForegroundRole)
        self.setCurrentIndex(next((i for i, entry in enumerate(entries) if entry.value == value), -1))

    def paintEvent(self, event: QPaintEvent) -> None:
        """A long entry ends in an ellipsis, since a number cut short would read as another."""
        look, style = QStyleOptionComboBox(), self.style()
        self.initStyleOption(look)
        control = QStyle.ComplexControl.CC_ComboBox
        room = style.subControlRect(control, look, QStyle.SubControl.SC_ComboBoxEditField, self).width()
        text = self.currentText() or self.placeholderText()
        look.currentText = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(control, look)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, look)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(420, self.view().sizeHintForColumn(0) + 24))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the card must not change the weapon
