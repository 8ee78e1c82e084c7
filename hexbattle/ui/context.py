"""The menu of a right click: what the features offer for that figure, door or hex."""

from bisect import insort
from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from hexbattle.frozen import frozen
from hexbattle.hexes import Hex
from hexbattle.text import tr
from hexbattle.ui.actions import Actions, CommandAction
from hexbattle.ui.command import Command
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import menu_text


@frozen
class ContextSpot:
    """What was clicked. A click in the turn order has a figure and no place."""

    figure: str | None = None  # its id; it is in the selection by the time providers are asked
    hex: Hex | None = None
    at: tuple[float, float] | None = None  # in yards


# A string is the id of one of the window's commands, left out while it is disabled; None is a separator.
Provider = Callable[[ContextSpot], Iterable[str | Command | None]]


class ContextMenus:
    def __init__(self, actions: Actions, session: Session) -> None:
        self._actions = actions
        self._session = session
        self._providers: list[tuple[int, Provider]] = []

    def add(self, provider: Provider, order: int) -> None:
        insort(self._providers, (order, provider), key=lambda entry: entry[0])

    def build(self, spot: ContextSpot, parent: QWidget) -> QMenu:
        """A menu that deletes itself when it closes. It may be empty."""
        if spot.figure and spot.figure not in self._session.selection:
            self._session.select([spot.figure])
        self._actions.refresh()
        menu = QMenu(parent)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        submenus: dict[str, QMenu] = {}
        for _, provider in self._providers:
            menu.addSeparator()  # Qt collapses those with nothing between them
            for entry in provider(spot):
                if entry is None:
                    menu.addSeparator()
                elif (action := self._action(entry, menu)).isEnabled():
                    title = "" if action.command.is_prominent else action.command.submenu
                    if title and title not in submenus:
                        submenus[title] = menu.addMenu(menu_text(title))
                    submenus.get(title, menu).addAction(action)
        _fold(menu, parent.screen().availableGeometry().height())
        return menu

    def _action(self, entry: str | Command, menu: QMenu) -> CommandAction:
        if isinstance(entry, str):
            return self._actions.by_id[entry]
        action = CommandAction(entry, self._session, menu)
        action.refresh()
        return action


def _fold(menu: QMenu, height: int) -> None:
    """The last groups of too tall a menu go into a submenu. Qt would start a second column, over the map."""

    def fits() -> bool:
        columns = {box.left() for box in map(menu.actionGeometry, menu.actions()) if box.isValid()}
        return len(columns) < 2 and menu.sizeHint().height() <= height

    if fits():
        return
    kept, more = menu.actions(), menu.addMenu(tr("More"))
    folded: list[QAction] = []
    while kept and not (kept[-1].isSeparator() and fits()):
        folded.append(kept.pop())
        menu.removeAction(folded[-1])
    more.addActions(folded[::-1])
