"""The GM's window: a frame that the features fill with commands, panels and tools."""

from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QMenu

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Event
from hexbattle.files import native
from hexbattle.ui.actions import Actions, CommandAction
from hexbattle.ui.command import Command
from hexbattle.ui.context import ContextMenus, ContextSpot, Provider
from hexbattle.ui.docks import Area, Content, Dock, Docks
from hexbattle.ui.files.battle_files import BattleFiles, Opener, battle_name
from hexbattle.ui.keys import FocusKeys
from hexbattle.ui.session import Session
from hexbattle.ui.stage import Stage
from hexbattle.ui.status_line import StatusLine
from hexbattle.ui.tool import Tool
from hexbattle.ui.top_row import TopRow
from hexbattle.ui.widgets.labels import title_text
from hexbattle.ui.widgets.limits import LimitWatcher

# Each of these folders has a `feature.py`, whose `install(window)` adds its commands, tools and panels.
FEATURES = (
    "campaign", "card", "editor", "clipboard", "figure", "files", "fog", "forecast", "grids", "hints",
    "library", "light", "log", "magic", "maps", "play", "program", "projector", "recovery", "rule_set",
    "sheet_import", "tactics", "turn_order", "unfinished",
)  # fmt: skip


class MainWindow(QMainWindow):
    started = Signal()  # once in a run of the program, when the window is first on the screen
    leaving = Signal()  # the GM quits, having saved or given up the unsaved work
    closed = Signal()  # after `leaving`, and also when another window takes this one's place
    rebuilt = Signal(object)  # in place of `started`, after a change of language; carries the old window
    activated = Signal()  # the GM has come back to it from another window
    recovered = Signal()  # a battle that a crash interrupted is open again

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.commands = Actions(self, session)
        self.docks = Docks(self)
        self.files = BattleFiles(self, session)
        self.context_menus = ContextMenus(self.commands, session)
        self.stage = Stage(session)
        self.view = self.stage.view
        self.notices = self.stage.notices
        self.top_row = TopRow(session, self.commands, self)
        self.status_line = StatusLine(session)
        self._guards: list[Callable[[], bool]] = [self.may_discard]
        self._is_built = False
        self._is_retired = False

        self.resize(1366, 768)
        self.setAcceptDrops(True)
        self.setCentralWidget(self.stage)
        self.setStatusBar(self.status_line)
        self.view.context_requested.connect(self.show_context)
        self.docks.focus_lost.connect(self.view.setFocus)
        FocusKeys(self)
        LimitWatcher(self)
        self._install_features()
        # Connected last, so that the features have seen a change before their commands are asked.
        for signal in (
            session.settling.ended,
            session.selection_changed,
            session.grid_changed,
            self.stage.tool_changed,
        ):
            signal.connect(self.refresh_commands)
        # One click on a foe sends all three, and the card should be seen first.
        for signal in (session.target_changed, session.roll_called, session.card_busy_changed):
            signal.connect(session.settling.soon)
        session.changed.connect(self._show_title)
        self._show_title()
        self.was_placed = self.docks.restore()
        self.stage.use_first()

    def add_commands(self, commands: Iterable[Command]) -> None:
        self.commands.add(commands)
        if self._is_built:
            self.commands.arrange()
            self.commands.refresh()

    def action(self, command_id: str) -> CommandAction:
        return self.commands.by_id[command_id]

    def refresh_commands(self) -> None:
        """Ask every command again whether it is enabled and checked."""
        self.commands.refresh()

    def add_dock(
        self,
        dock_id: str,
        title: str,
        content: Content,
        area: Area = "right",
        visible: bool = True,
        *,
        shortcut: str = "",
        icon: str = "",
        order: int = 500,
    ) -> Dock:
        """A panel, and the command `view.<id>` that shows and hides it."""
        dock = Dock(self, dock_id, title, content, area, visible)
        dock.icon_name = icon
        self.docks.add(dock)
        toggle = Command(
            f"view.{dock_id}",
            title,
            "view",
            dock.toggle,
            order=800 + min(order // 10, 89),
            shortcut=shortcut,
            checked=lambda: not dock.isHidden(),
        )
        self.add_commands([toggle])
        return dock

    def dock(self, dock_id: str) -> Dock:
        return self.docks.by_id[dock_id]

    def add_tool(self, tool: Tool) -> None:
        """A button in the strip beside the map, and the command `tool.<id>`."""
        command = self.stage.command_for(tool)
        self.add_commands([command])
        self.stage.add(tool, self.action(command.id))
        if self._is_built:
            self.stage.fill_strip()

    def use_tool(self, tool_id: str) -> None:
        self.stage.use(next(tool for tool in self.stage.tools if tool.id == tool_id))

    def add_opener(self, suffixes: Iterable[str], handler: Opener, title: str = "") -> None:
        """Take these kinds of file from Open and from drops. The suffix "/" stands for folders."""
        self.files.add_opener(suffixes, handler, title)

    def add_context(self, provider: Provider, order: int = 500) -> None:
        self.context_menus.add(provider, order)

    def show_context(self, spot: ContextSpot, where: QPoint) -> QMenu:
        menu = self.context_menus.build(spot, self)
        if menu.isEmpty():
            menu.deleteLater()
        else:
            menu.popup(where)
        return menu

    def add_guard(self, may_quit: Callable[[], bool]) -> None:
        self._guards.append(may_quit)

    def open_path(self, path: Path) -> bool:
        return self.files.open([path])

    def load(self, battle: Battle, log: Sequence[Event] = ()) -> bool:
        """Put a battle that has no file in the open one's place, unless the GM keeps that."""
        if not self.may_discard():
            return False
        self.session.document.load(battle, log)
        return True

    def may_discard(self) -> bool:
        """Whether the open battle is saved, or the GM gives it up."""
        return self.files.may_discard()

    def retire(self) -> None:
        """Close with no question: the document lives on without this window."""
        self._is_retired = True
        self.close()

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.UpdateRequest:
            _gather_changes()
        elif kind == QEvent.Type.WindowActivate:
            self.activated.emit()
        return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._is_retired:
            if not all(may_quit() for may_quit in self._guards):
                event.ignore()
                return
            self.docks.remember()
            self.leaving.emit()
        if self._is_built:
            self._is_built = False
            self._is_retired = True
            self.closed.emit()
            self.session.close()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """The keys of a control that vanishes return to the map, not to whatever control is next."""
        focus = self.focusWidget()
        if focus is None or (focus.isVisible() and focus.isEnabled()):
            return super().focusNextPrevChild(forward)
        self.view.setFocus()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.view.setFocus()
        super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.top_row.fit()
        super().resizeEvent(event)

    def createPopupMenu(self) -> QMenu:
        """On a right click at a panel's heading: the same panel commands as in View."""
        menu = QMenu(self)
        menu.addActions([self.action(f"view.{dock_id}") for dock_id in self.docks.by_id])
        menu.addSeparator()
        menu.addAction(self.action("view.reset_layout"))
        self.refresh_commands()
        return menu

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [native(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        viewport = self.view.viewport()
        point = viewport.mapFrom(self, event.position().toPoint())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        place = self.view.hex_at(point)
        is_on_map = viewport.rect().contains(point) and self.session.battle.map.has(place)
        self.files.open(paths, place if is_on_map else None)

    def _install_features(self) -> None:
        for folder in FEATURES:
            import_module(f"hexbattle.ui.{folder}.feature").install(self)
        self.commands.arrange()
        self.stage.fill_strip()
        self._is_built = True

    def _show_title(self) -> None:
        name = title_text(battle_name(self.session.document))
        self.setWindowTitle(f"{name}[*] — hexbattle")
        self.setWindowModified(self.session.document.is_modified)


def _gather_changes() -> None:
    """Brings what is still queued into the frame that is about to be painted.

    Qt lays out one level of nesting at a time, and asks late for the painting of a widget that has just been
    shown. So it would paint a panel's new page half way through, and then once more.
    """
    for _ in range(5):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateLater)
