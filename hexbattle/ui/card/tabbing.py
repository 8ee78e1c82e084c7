"""The order of Tab in a panel whose controls come and go."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget


def order_tabs(panel: QWidget) -> None:
    """As they are laid out. Qt would go by when each was made."""
    for before, after in pairwise(_controls(panel)):
        QWidget.setTabOrder(before, after)


def _controls(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for index in range(part.count()):
            if item := part.itemAt(index):
                yield from _controls(item.widget() or item.layout())
    elif part is None or part.isHidden():
        return
    elif part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    else:
        yield from _controls(part.widget() if isinstance(part, QScrollArea) else part.layout())
