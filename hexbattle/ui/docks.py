"""The panels around the map: where they start, and how they remember their places."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from hexbattle.frozen import frozen
from hexbattle.text import tr
from hexbattle.ui import theme
from hexbattle.ui.preferences import Setting
from hexbattle.ui.widgets import STRETCH, ElidedLabel, clear, icon_button, menu_text, row
from hexbattle.ui.widgets.labels import heading_font

Area = Literal["left", "right"]
Content = QWidget | Callable[[], QWidget]

_WIDE_WINDOW = 1700


@frozen
class _Column:
    """Two panels, one above the other. Any other of the same side shares the place of the main one."""

    area: Qt.DockWidgetArea
    panels: tuple[str, str]  # top first
    main: str
    main_height: int  # what it can use; the other, a list, takes the rest
    list_share: float  # of the height, at least
    widths: tuple[int, int]  # in a narrow and in a wide window


_COLUMNS = {
    "left": _Column(
        Qt.DockWidgetArea.LeftDockWidgetArea, ("turns", "figure"), "figure", 500, 0.43, (240, 272)
    ),
    "right": _Column(Qt.DockWidgetArea.RightDockWidgetArea, ("card", "log"), "card", 570, 0.17, (350, 390)),
}

_PLACES = Setting("window/docks", "")
_HAS_SHORT_CARD = Setting("window/short_card", False)  # The first release saved a taller one.
_GEOMETRY = Setting("window/geometry", "")


class Dock(QDockWidget):
    """A panel under a slim heading. Content given as a factory is built when it is first shown."""

    def __init__(
        self, window: QWidget, dock_id: str, title: str, content: Content, area: Area, starts_visible: bool
    ) -> None:
        super().__init__(title, window)
        self.setObjectName(dock_id)
        self.setAccessibleName(title)
        self.area = area
        self.icon_name = ""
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
    def is_behind(self) -> bool:
        """Qt does not hide a panel that is behind another: it parks it outside the window."""
        return not self.isFloating() and self.geometry().right() < 0

    @property
    def is_in_front(self) -> bool:
        return self.isVisible() and not self.is_behind

    def show_tabs(self, docks: list["Dock"]) -> None:
        """The heading names all panels that share this place; a tab bar would cost the card its room."""
        if docks == self._tabs:
            return
        self._tabs = docks
        clear(self._names)
        for dock in docks:
            name = _front_tab(self, len(docks)) if dock is self else _back_tab(dock, len(docks))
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


def _front_tab(dock: Dock, tabs: int) -> QWidget:
    label = ElidedLabel(dock.windowTitle(), tone="accent" if tabs > 1 else "muted")
    label.setContentsMargins(8, 0, 8, 0)
    theme.mark(label, "tab", "front" if tabs > 1 else "alone")
    return label


def _back_tab(dock: Dock, tabs: int) -> QWidget:
    """Where more than two share a heading, those behind are only icons."""
    tab = icon_button(dock.icon_name or "layout", dock.windowTitle(), dock.reveal, size=14)
    if tabs == 2:
        tab.setText(menu_text(dock.windowTitle()))
        tab.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
    tab.setMinimumWidth(26)
    theme.mark(tab, "tab", "back")
    return tab


class Docks(QObject):
    focus_lost = Signal()  # the panel that has the keyboard went behind another

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.by_id: dict[str, Dock] = {}
        option = QMainWindow.DockOption
        window.setDockOptions(option.AllowTabbedDocks | option.AllowNestedDocks)
        self._after_layout = QTimer(self, singleShot=True, interval=0)
        self._after_layout.timeout.connect(self._name_tabs)
        self._after_layout.timeout.connect(self._release_focus)
        self._after_layout.timeout.connect(self._fit_card)
        self._fitted: tuple[int, bool] | None = None  # the window's height, and whether the card was in front
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._follow()
        return False

    def add(self, dock: Dock) -> None:
        self.by_id[dock.objectName()] = dock
        self._window.addDockWidget(_COLUMNS[dock.area].area, dock)
        dock.setVisible(dock.starts_visible)
        for signal in (dock.visibilityChanged, dock.dockLocationChanged, dock.topLevelChanged):
            signal.connect(self._follow)

    def reset(self) -> None:
        """Put every panel where it is on the first start."""
        window = self._window
        for dock in self.by_id.values():
            dock.setFloating(False)
            window.removeDockWidget(dock)
        for area, column in _COLUMNS.items():
            pair = [self.by_id[name] for name in column.panels]
            main = self.by_id[column.main]
            others = [dock for dock in self.by_id.values() if dock.area == area and dock not in pair]
            for dock in pair + others:
                window.addDockWidget(column.area, dock, Qt.Orientation.Vertical)
                if dock in others:
                    window.tabifyDockWidget(main, dock)
                dock.setVisible(dock.starts_visible)
            main.raise_()
            bars = window.menuBar().sizeHint().height() + window.statusBar().sizeHint().height()
            room = window.height() - bars
            rest = max(round(column.list_share * room), room - column.main_height)
            heights = [room - rest if dock is main else rest for dock in pair]
            width = column.widths[window.width() >= _WIDE_WINDOW]
            window.resizeDocks(pair, [width, width], Qt.Orientation.Horizontal)
            window.resizeDocks(pair, heights, Qt.Orientation.Vertical)

    def restore(self) -> bool:
        """Returns whether the window's own size and place were remembered."""
        was_placed = self._window.restoreGeometry(_unpacked(_GEOMETRY))
        self.reset()
        self._window.restoreState(_unpacked(_PLACES))
        return was_placed

    def remember(self) -> None:
        _GEOMETRY.set(_packed(self._window.saveGeometry()))
        _HAS_SHORT_CARD.set(True)
        _PLACES.set(_packed(self._window.saveState()))

    def _follow(self) -> None:
        self._after_layout.start()

    def _fit_card(self) -> None:
        """The card keeps its height and the log takes the rest. Another panel in its place gets more.

        A divider that the GM has dragged stays until the window's height or the panel in front changes.
        """
        column, window = _COLUMNS["right"], self._window
        card, log = (self.by_id[name] for name in column.panels)
        sharing = (card, *window.tabifiedDockWidgets(card))
        front = next((dock for dock in sharing if isinstance(dock, Dock) and dock.is_in_front), None)
        if (
            front is None
            or log in sharing
            or not log.is_in_front
            or front.x() != log.x()
            or front.isFloating()
        ):
            return
        before, self._fitted = self._fitted, (window.height(), front is card)
        is_as_left = before is None and _HAS_SHORT_CARD.get()
        if before == self._fitted or is_as_left or log.y() < front.y():
            return
        room = front.height() + log.height()
        height = min(column.main_height if front is card else room, round(room * (1 - column.list_share)))
        window.resizeDocks([front, log], [height, room - height], Qt.Orientation.Vertical)

    def _release_focus(self) -> None:
        focus = self._window.focusWidget()
        if focus and any(dock.isAncestorOf(focus) and dock.is_behind for dock in self.by_id.values()):
            self.focus_lost.emit()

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
