"""The middle of the window: the map, the tool strip beside it, and what floats over it."""

from bisect import insort
from functools import partial
from itertools import groupby

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QToolBar, QWidget

from hexbattle.text import tr
from hexbattle.ui import theme
from hexbattle.ui.command import Command
from hexbattle.ui.notices import Notices
from hexbattle.ui.scene.view import MapView
from hexbattle.ui.session import Session
from hexbattle.ui.tool import Tool
from hexbattle.ui.widgets import row

_GAP = 8


class Stage(QWidget):
    """Options and notices lie over the map, not beside it, so the map never jumps under the hand."""

    tool_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.view = MapView(session)
        self.view.setAccessibleName(tr("Battle map"))
        self.strip = QToolBar(tr("Tools"))
        self.strip.setOrientation(Qt.Orientation.Vertical)
        self.strip.setIconSize(QSize(20, 20))
        self.setLayout(row(self.strip, self.view, spacing=0))
        self.tool: Tool | None = None
        self._tools: list[tuple[Tool, QAction]] = []
        self._options: dict[str, QFrame | None] = {}
        self.notices = Notices(session, self)
        self.notices.changed.connect(self._place)

    @property
    def tools(self) -> list[Tool]:
        return [tool for tool, _ in self._tools]

    @property
    def options(self) -> QFrame | None:
        """The bar with the options of the tool in hand."""
        return self._options.get(self.tool.id) if self.tool else None

    def command_for(self, tool: Tool) -> Command:
        return Command(
            f"tool.{tool.id}",
            tool.title,
            "map",
            partial(self.use, tool),
            order=tool.order,
            submenu=tr("Tools"),
            shortcut=tool.shortcut,
            icon=tool.icon,
            tip=tool.hint,
            checked=lambda: self.tool is tool,
        )

    def add(self, tool: Tool, action: QAction) -> None:
        insort(self._tools, (tool, action), key=lambda entry: entry[0].order)

    def fill_strip(self) -> None:
        """Tools that were added get their buttons here, all at once."""
        self.strip.clear()
        for index, (_, group) in enumerate(groupby(self._tools, key=lambda entry: entry[0].order // 100)):
            if index:
                self.strip.addSeparator()
            self.strip.addActions([action for _, action in group])

    def use_first(self) -> None:
        if self.tools:
            self.use(self.tools[0])

    def use(self, tool: Tool) -> None:
        if self.options:
            self.options.hide()
        self.tool = tool
        self.view.set_tool(tool)
        if tool.id not in self._options:
            self._options[tool.id] = self._framed(tool.options())
        if self.options:
            self.options.show()
        self._place()
        self.view.setFocus()
        self.tool_changed.emit()

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._place()
        return handled

    def _framed(self, options: QWidget | None) -> QFrame | None:
        if options is None:
            return None
        frame = QFrame(self)
        theme.mark(frame, "card")
        frame.setLayout(row(options, margin=5))
        return frame

    def _place(self) -> None:
        area = self.view.geometry().adjusted(_GAP, _GAP, -_GAP, -_GAP)
        top = area.top()
        if bar := self.options:
            width = area.width() if bar.hasHeightForWidth() else min(bar.sizeHint().width(), area.width())
            bar.setGeometry(area.left(), top, width, _height(bar, width))
            top += bar.height() + _GAP // 2
        for card in self.notices.cards:
            width = min(card.natural_width(), area.width())
            card.fit(width)
            card.setGeometry(area.left() + (area.width() - width) // 2, top, width, _height(card, width))
            top += card.height() + _GAP // 2


def _height(widget: QWidget, width: int) -> int:
    return widget.heightForWidth(width) if widget.hasHeightForWidth() else widget.sizeHint().height()
