"""What controls share in their use of the keyboard: the order of Tab, and keys kept from shortcuts."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QScrollArea, QTabWidget, QWidget

ENTERS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def overrides(event: QEvent, *keys: Qt.Key) -> bool:
    """Whether Qt is asking if the widget keeps one of these keys from the window's shortcuts."""
    is_asking = event.type() == QEvent.Type.ShortcutOverride
    return is_asking and isinstance(event, QKeyEvent) and event.key() in keys


def is_delete(event: QKeyEvent) -> bool:
    """Del, or Cmd+Backspace, which stands for it on a Mac."""
    with_ctrl = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
    return event.key() == Qt.Key.Key_Delete or (with_ctrl and event.key() == Qt.Key.Key_Backspace)


def overrides_with_ctrl(event: QEvent) -> bool:
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    return bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)


def order_tabs(panel: QWidget) -> None:
    """Tab goes through the controls as they are laid out. Qt would go by when each was made."""
    for before, after in pairwise(_controls(panel)):
        QWidget.setTabOrder(before, after)


def _controls(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for item in filter(None, map(part.itemAt, range(part.count()))):
            if not item.isEmpty():  # as a hidden widget is
                yield from _controls(item.widget() or item.layout())
    elif isinstance(part, QScrollArea):
        yield from _controls(part.widget())
    elif isinstance(part, QTabWidget):
        yield part.tabBar()
        for page in range(part.count()):
            yield from _controls(part.widget(page))
    elif part and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    elif part:
        yield from _controls(part.layout())
