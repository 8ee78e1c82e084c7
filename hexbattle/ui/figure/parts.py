"""The small pieces that the panel's views and pages share."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QToolButton, QWidget

from hexbattle.battle.figure import Figure
from hexbattle.text import tr
from hexbattle.text.isolation import isolated
from hexbattle.ui import icons, theme
from hexbattle.ui.context import ContextSpot
from hexbattle.ui.widgets import icon_button, menu_text
from hexbattle.ui.window import MainWindow

_MOST_NAMED = 8
_STEP = 26  # pixels, for two small lines


def tool_button(icon: str, name: str, run: Callable[[], object]) -> QToolButton:
    """One of a row of icons that share the panel's width."""
    result = QToolButton()
    result.setIcon(icons.icon(icon))
    result.setIconSize(QSize(16, 16))
    result.setAccessibleName(name)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    result.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    result.clicked.connect(lambda: run())
    return result


def action_button(window: MainWindow, command_id: str) -> QToolButton:
    action = window.action(command_id)
    result = tool_button(action.command.icon, action.iconText(), action.trigger)
    result.setToolTip(action.toolTip())
    return result


def more_button(window: MainWindow) -> QToolButton:
    """Offers for the selection all that a right click on it would."""

    def show_all() -> None:
        spot = ContextSpot(window.session.selection[0])
        window.show_context(spot, more.mapToGlobal(more.rect().bottomLeft()))

    more = icon_button("more", tr("All actions"), show_all)
    return more


class WideButton(QPushButton):
    """A button as wide as the panel, whose text gives way when it is wider."""

    def __init__(self, text: str = "", action: QAction | None = None) -> None:
        super().__init__()
        self.title = ""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.set_title(text)
        if action:
            self.setIcon(action.icon())
            self.setToolTip(action.toolTip())
            self.clicked.connect(lambda: action.trigger())

    def set_title(self, title: str) -> None:
        self.title = title
        self.setAccessibleName(title)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _room(self) -> int:
        return self.width() - (12 if self.property("compact") else 22) - (0 if self.icon().isNull() else 20)

    def _fit(self) -> None:
        shown = self.fontMetrics().elidedText(self.title, Qt.TextElideMode.ElideRight, self._room())
        self.setText(menu_text(shown))


class StepButton(WideButton):
    """Its title ends in a name, so a long one takes two small lines. Its height stays the same."""

    def __init__(self) -> None:
        super().__init__()
        self.setStyleSheet(f"QPushButton {{ padding: 0; min-height: {_STEP}px; max-height: {_STEP}px; }}")

    def _fit(self) -> None:
        room, font, lines = self._room(), theme.font(bold=True), [self.title]
        if QFontMetrics(font).horizontalAdvance(self.title) > room:
            font = theme.font(theme.SMALL, bold=True)
            lines = _two_lines(self.title, QFontMetrics(font), room)
        self.setFont(font)
        self.setText("\n".join(map(menu_text, lines)))


def _two_lines(title: str, metrics: QFontMetrics, room: int) -> list[str]:
    """Parted after its colon, or else as late as can be. A cut spares the number at the end of a name."""
    width = metrics.horizontalAdvance
    if width(title) <= room:
        return [title]
    ways = [(title[:at], title[at + 1 :]) for at, letter in enumerate(title) if letter == " "]
    ways = [way for way in ways if width(way[0]) <= room]
    whole = (way for way in ways if way[0].endswith(":") and width(way[1]) <= room)
    lines = next(whole, ways[-1] if ways else (title,))
    return [metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, room) for line in lines]


def compact(face: WideButton) -> WideButton:
    face.setFont(theme.font(12))
    theme.mark(face, "compact")
    return face


def two_columns(widgets: Sequence[QWidget]) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(3)
    for place, widget in enumerate(widgets):
        grid.addWidget(widget, *divmod(place, 2))
    for index in range(2):
        grid.setColumnStretch(index, 1)
    return grid


def names(figures: Sequence[Figure], most: int = _MOST_NAMED) -> str:
    listed = ", ".join(isolated(shortened(figure.name)) for figure in figures[:most])
    rest = len(figures) - most
    return tr("{names} and {rest} more", names=listed, rest=rest) if rest > 0 else listed


def shortened(name: str) -> str:
    """A label cannot wrap inside a word."""
    return name if len(name) <= 24 else f"{name[:16]}…{name[-5:]}"
