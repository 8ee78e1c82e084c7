"""The panels around the map: where they start, and how they remember their places."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from hexbattle.text import tr
from hexbattle.ui import theme
from hexbattle.ui.preferences import Setting
from hexbattle.ui.widgets import STRETCH, ElidedLabel, button, clear, icon_button, row
from hexbattle.ui.widgets.labels import heading_font

Area = Literal["left", "right"]
Content = QWidget | Callable[[], QWidget]

WIDTHS: dict[Area, int] = {"left": 236, "right": 350}
# The two panels of each column, top first, with their shares of its height. Any other is a tab beside
# the taller one.
_COLUMNS: dict[Area, dict[str, int]] = {
    "left": {"turns": 42, "figure": 58},
    "right": {"card": 78, "log": 22},
}
_AREAS = {"left": Qt.DockWidgetArea.LeftDockWidgetArea, "right": Qt.DockWidgetArea.RightDockWidgetArea}

_PLACES = Setting("window/docks", "")
_GEOMETRY = Setting("window/geometry", "")


class Dock(QDockWidget):
    """A panel under a slim heading. Content given as a factory is built when it is first shown."""

    def __init__(self, dock_id: str, title: str, content: Content, area: Area, starts_visible: bool) -> None:
        super().__init__(title)
        self.setObjectName(dock_id)
        self.setAccessibleName(title)
        self.area = area
        self.starts_visible = starts_visible
        self._content = content
        self._tabs: list[Dock] = []
        self._names = row(spacing=0)
        close = icon_button("close", tr("Close the panel"), self.close, size=11)
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        close.setFixedSize(20, 20)
        bar = QWidget()
        theme.mark(bar, "chrome")
        bar.setLayout(row(self._names, STRETCH, close, 2, spacing=0))
        self.setTitleBarWidget(bar)
        self.show_tabs([self])
        if isinstance(content, QWidget):
            self.setWidget(content)

    @property
    def content(self) -> QWidget:
        if not isinstance(self._content, QWidget):
            self._content = self._content()
            self.setWidget(self._content)
        return self._content

    @property
    def is_in_front(self) -> bool:
        """Shown, and not behind another tab."""
        return self.isVisible() and (self.isFloating() or self.geometry().right() >= 0)

    def show_tabs(self, docks: list["Dock"]) -> None:
        """The heading names all panels that share this place; a tab bar would cost the card its room."""
        if docks == self._tabs:
            return
        self._tabs = docks
        clear(self._names)
        for dock in docks:
            name: QWidget
            if dock is self:
                name = ElidedLabel(self.windowTitle(), tone="accent" if docks[1:] else "muted")
                name.setContentsMargins(8, 0, 8, 0)
            else:
                name = button(dock.windowTitle(), dock.reveal)
            theme.mark(name, "tab", "front" if dock is self and docks[1:] else "plain")
            name.setFont(heading_font())
            self._names.addWidget(name)

    def reveal(self) -> None:
        self.content.show()
        self.show()
        self.raise_()

    def toggle(self) -> None:
        if self.is_in_front:
            self.close()
        else:
            self.reveal()
            self.content.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self.content.show()
        super().showEvent(event)


class Docks:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self.by_id: dict[str, Dock] = {}
        option = QMainWindow.DockOption
        window.setDockOptions(option.AllowTabbedDocks | option.AllowNestedDocks)
        self._settling = QTimer(window, singleShot=True, interval=0)
        self._settling.timeout.connect(self._name_tabs)

    def add(self, dock: Dock) -> None:
        self.by_id[dock.objectName()] = dock
        self._window.addDockWidget(_AREAS[dock.area], dock)
        dock.setVisible(dock.starts_visible)
        for signal in (dock.visibilityChanged, dock.dockLocationChanged, dock.topLevelChanged):
            signal.connect(lambda: self._settling.start())

    def reset(self) -> None:
        """Put every panel where it is on the first start."""
        window = self._window
        for dock in self.by_id.values():
            dock.setFloating(False)
            window.removeDockWidget(dock)
        for area, shares in _COLUMNS.items():
            main = [self.by_id[name] for name in shares if name in self.by_id]
            others = [dock for dock in self.by_id.values() if dock.area == area and dock not in main]
            for dock in main + others:
                window.addDockWidget(_AREAS[area], dock, Qt.Orientation.Vertical)
                if dock in others and main:
                    window.tabifyDockWidget(max(main, key=lambda d: shares[d.objectName()]), dock)
                dock.setVisible(dock.starts_visible)
            for dock in main:
                dock.raise_()
            heights = [shares[dock.objectName()] * window.height() // 100 for dock in main]
            window.resizeDocks(main, [WIDTHS[area]] * len(main), Qt.Orientation.Horizontal)
            window.resizeDocks(main, heights, Qt.Orientation.Vertical)

    def restore(self) -> bool:
        """Returns whether the window's own size and place were remembered."""
        was_placed = self._window.restoreGeometry(_unpacked(_GEOMETRY))
        self.reset()
        self._window.restoreState(_unpacked(_PLACES))
        return was_placed

    def remember(self) -> None:
        _GEOMETRY.set(_packed(self._window.saveGeometry()))
        _PLACES.set(_packed(self._window.saveState()))

    def _name_tabs(self) -> None:
        shown = [dock for dock in self.by_id.values() if not dock.isHidden()]
        shown.sort(key=lambda dock: not dock.starts_visible)
        for dock in shown:
            sharing = [dock, *self._window.tabifiedDockWidgets(dock)]
            dock.show_tabs([other for other in shown if other in sharing])


def _packed(state: QByteArray) -> str:
    return bytes(state.toBase64().data()).decode()


def _unpacked(setting: Setting[str]) -> QByteArray:
    return QByteArray.fromBase64(setting.get().encode(errors="replace"))
