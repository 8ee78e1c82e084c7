"""Turns commands into actions and menus, and keeps their state up to date."""

from bisect import insort
from collections.abc import Iterable
from functools import partial
from itertools import groupby
from typing import get_args

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QAction, QShortcutEvent
from PySide6.QtWidgets import QMainWindow, QMenu

from hexbattle.text import later, tr
from hexbattle.ui import keys
from hexbattle.ui.command import Command, Menu
from hexbattle.ui.icons import icon
from hexbattle.ui.session import Session
from hexbattle.ui.widgets import as_tooltip, menu_text

MENU_TITLES: dict[Menu, str] = {
    "file": later("&File"),
    "edit": later("&Edit"),
    "map": later("&Map"),
    "battle": later("&Battle"),
    "view": later("&View"),
    "help": later("&Help"),
}
_ROLES = {
    "file.quit": QAction.MenuRole.QuitRole,
    "edit.preferences": QAction.MenuRole.PreferencesRole,
    "help.about": QAction.MenuRole.AboutRole,
}


class CommandAction(QAction):
    """The action of one command. A `Problem` that it raises is shown over the map."""

    def __init__(self, command: Command, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.command = command
        self._session = session
        self.setObjectName(command.id)
        self.setMenuRole(_ROLES.get(command.id, QAction.MenuRole.NoRole))
        self.setCheckable(command.checked is not None)
        self.setStatusTip(command.tip)
        if command.icon:
            self.setIcon(icon(command.icon))
        self.retitle(command.text)
        self.triggered.connect(self._run)

    def retitle(self, text: str) -> None:
        """Show other plain text than the command's, as Undo does."""
        written = keys.written_keys(self.command.shortcut)
        plain = text.removesuffix("…")
        title = f"{plain}  ({keys.key_name(written[0])})" if written else plain
        self.setText(menu_text(text))
        self.setIconText(plain)
        self.setToolTip(as_tooltip(f"{title}\n{self.command.tip}".strip()))

    def refresh(self) -> None:
        if self.command.enabled:
            self.setEnabled(bool(self.command.enabled()))
        if self.command.checked:
            self.setChecked(bool(self.command.checked()))

    def event(self, event: QEvent) -> bool:
        # With both layouts installed, one key press can match a shortcut and its Cyrillic alias.
        if isinstance(event, QShortcutEvent) and event.isAmbiguous():
            self.trigger()
            return True
        return super().event(event)

    def _run(self) -> None:
        with self._session.reporting():
            self.command.run()


class Actions(QObject):
    """All the window's commands, in its menu bar."""

    added = Signal(object)  # CommandAction
    ran = Signal(str)  # a command's id

    def __init__(self, window: QMainWindow, session: Session) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self.by_id: dict[str, CommandAction] = {}
        self.menus = {name: window.menuBar().addMenu(tr(MENU_TITLES[name])) for name in get_args(Menu)}
        self._submenus: dict[tuple[Menu, str], QMenu] = {}
        self._listed: dict[Menu, list[CommandAction]] = {name: [] for name in self.menus}
        self._own_entries: dict[Menu, list[tuple[int, QAction]]] = {name: [] for name in self.menus}
        for menu in self.menus.values():
            menu.aboutToShow.connect(self.refresh)

    def add(self, commands: Iterable[Command]) -> None:
        """They reach the menus at the next `arrange`."""
        for command in commands:
            if command.id in self.by_id:
                raise ValueError(f"two commands have the id {command.id}")
            action = self.by_id[command.id] = CommandAction(command, self._session, self)
            action.setShortcuts(keys.sequences(command.shortcut))
            action.setAutoRepeat(keys.repeats(command.shortcut))
            action.triggered.connect(partial(self._after, command.id))
            self._window.addAction(action)
            insort(self._listed[command.menu], action, key=lambda listed: listed.command.order)
            self.added.emit(action)

    def add_submenu(self, name: Menu, order: int, title: str) -> QMenu:
        """An empty submenu whose entries are not commands, such as the recent files."""
        submenu = QMenu(menu_text(title), self.menus[name])
        self._own_entries[name].append((order, submenu.menuAction()))
        return submenu

    def arrange(self) -> None:
        for name, menu in self.menus.items():
            entries = list(self._own_entries[name])
            nested: dict[str, list[tuple[int, QAction]]] = {}
            for action in self._listed[name]:
                title = action.command.submenu
                (nested.setdefault(title, []) if title else entries).append((action.command.order, action))
            for title, members in nested.items():
                if (name, title) not in self._submenus:
                    self._submenus[name, title] = QMenu(menu_text(title), menu)
                submenu = self._submenus[name, title]
                _fill(submenu, members)
                entries.append((members[0][0], submenu.menuAction()))
            _fill(menu, entries)

    def refresh(self) -> None:
        for action in self.by_id.values():
            action.refresh()

    def in_menu(self, name: Menu) -> list[CommandAction]:
        return list(self._listed[name])

    def _after(self, command_id: str, _checked: bool = False) -> None:
        self.refresh()
        self.ran.emit(command_id)


def _fill(menu: QMenu, entries: list[tuple[int, QAction]]) -> None:
    """Each hundred of the order is a group between separators."""
    for old in menu.actions():
        menu.removeAction(old)
    ordered = sorted(entries, key=lambda entry: entry[0])
    for index, (_, group) in enumerate(groupby(ordered, key=lambda entry: entry[0] // 100)):
        if index:
            menu.addSeparator()
        menu.addActions([action for _, action in group])
