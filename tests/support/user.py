"""A user's hands on any widget: clicks, typing, menus and drops."""

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox

from tests.support.mouse import LEFT, PLAIN


def click(widget, at=None):
    QApplication.processEvents()
    assert widget.isVisible() and widget.isEnabled()
    spot = widget.rect().center()
    if isinstance(widget, QCheckBox):
        spot.setX(7)  # Its middle may be past the end of its text.
    QTest.mouseClick(widget, LEFT, pos=at or spot)


def click_entry(menu, text):
    action = next(action for action in menu.actions() if action.text() == text)
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())


def type_letter(widget, letter):
    if letter.isascii():
        QTest.keyClick(widget, letter)
    else:  # QTest aborts on Cyrillic.
        QApplication.sendEvent(widget, QKeyEvent(QEvent.Type.KeyPress, 0, PLAIN, letter))


def reactivate(window):
    """With no window manager, nothing gives the keyboard back after a menu."""
    QApplication.processEvents()
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)


def drop(window, data, point):
    how = (Qt.DropAction.CopyAction, data, LEFT, PLAIN)
    for event in (QDragEnterEvent(QPointF(point).toPoint(), *how), QDropEvent(QPointF(point), *how)):
        QApplication.sendEvent(window.windowHandle(), event)


def as_dragged(paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    return data
