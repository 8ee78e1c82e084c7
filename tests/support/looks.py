"""Finds what is wrong with a shown widget tree: clipped text, and controls without a name."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QScrollBar,
    QStyle,
    QStyleOptionComboBox,
    QWidget,
)

from hexbattle.ui.widgets import ElidedLabel


def clipped(root):
    """Descriptions of the visible labels, buttons and lists whose text does not fit. Assert it is empty."""
    QApplication.processEvents()
    faults = []
    for widget in _visible(root):
        if text := _text(widget):
            fault = "too small" if _is_too_small(widget) else "cut off" if _is_cut_off(widget) else ""
            if fault:
                faults.append(f"{type(widget).__name__} {text!r} is {fault}")
    return faults


def nameless(root):
    """Descriptions of the visible controls for which a screen reader has no name."""
    controls = (QAbstractButton, QLineEdit, QComboBox, QAbstractSpinBox, QAbstractSlider, QAbstractItemView)
    return [
        f"{type(widget).__name__} in {type(widget.parent()).__name__}"
        for widget in _visible(root)
        if isinstance(widget, controls) and not _is_part(widget) and not _name(widget)
    ]


def _visible(root):
    return [w for w in (root, *root.findChildren(QWidget)) if w.isVisible() and w.window() is root.window()]


def _is_part(widget):
    is_inner = isinstance(widget.parent(), QComboBox | QAbstractSpinBox | QLineEdit)
    return is_inner or isinstance(widget, QScrollBar | QHeaderView) or widget.objectName().startswith("qt_")


def _name(widget):
    if widget.accessibleName():
        return widget.accessibleName()
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def _text(widget):
    if isinstance(widget, QComboBox):
        return widget.currentText()
    return widget.text() if isinstance(widget, QLabel | QAbstractButton) else ""


def _is_too_small(widget):
    if isinstance(widget, ElidedLabel):
        return widget.height() < widget.fontMetrics().height()  # It is meant to lose its end.
    if isinstance(widget, QComboBox):
        option = QStyleOptionComboBox()
        widget.initStyleOption(option)
        field = widget.style().subControlRect(
            QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, widget
        )
        return field.width() < widget.fontMetrics().horizontalAdvance(widget.currentText())
    if isinstance(widget, QLabel) and widget.wordWrap():
        needed = widget.fontMetrics().boundingRect(
            widget.contentsRect(), Qt.TextFlag.TextWordWrap, widget.text()
        )
        too_wide = widget.textFormat() == Qt.TextFormat.PlainText and needed.width() > widget.width() + 1
        return too_wide or widget.heightForWidth(widget.width()) > widget.height()
    slack = 0 if isinstance(widget, QLabel) else 6  # A button may lose some of its padding.
    hint = widget.sizeHint()
    return hint.width() > widget.width() + slack or hint.height() > widget.height() + slack


def _is_cut_off(widget):
    """By an ancestor's edge. What can be scrolled into view is not cut off."""
    area = QRect(QPoint(0, 0), widget.size())
    while not widget.isWindow():
        area.translate(widget.pos())
        widget = widget.parentWidget()
        scroller = widget.parentWidget()
        if isinstance(scroller, QAbstractScrollArea) and scroller.viewport() is widget:
            return not scroller.horizontalScrollBar().isVisible() and area.right() > widget.width()
        if area.right() < 0:
            return False  # Qt parks a panel that is behind another tab outside the window.
        if not widget.rect().adjusted(-1, -1, 1, 1).contains(area):
            return True
    return False
