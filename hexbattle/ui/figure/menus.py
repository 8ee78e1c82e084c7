"""Menus made on the spot, since their entries depend on the figure and the fight."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from hexbattle.ui.actions import CommandAction
from hexbattle.ui.command import Command
from hexbattle.ui.session import Session

MenuItem = Command | CommandAction | None  # None is a separator


def fill(menu: QMenu, session: Session, entries: Iterable[MenuItem]) -> None:
    """Puts these in place of what the menu held."""
    menu.clear()
    for entry in entries:
        if entry is None:
            menu.addSeparator()
            continue
        action = entry if isinstance(entry, CommandAction) else CommandAction(entry, session, menu)
        action.refresh()
        menu.addAction(action)


def drop_down(anchor: QWidget, session: Session, entries: Iterable[MenuItem]) -> QMenu:
    """A menu under a button, or over it at the screen's foot. It deletes itself when it closes."""
    menu = QMenu(anchor.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu, session, entries)
    corner, height = anchor.mapToGlobal(anchor.rect().bottomLeft()), menu.sizeHint().height()
    if corner.y() + height > anchor.screen().availableGeometry().bottom():
        corner.setY(corner.y() - anchor.height() - height)
    menu.popup(corner)
    return menu
