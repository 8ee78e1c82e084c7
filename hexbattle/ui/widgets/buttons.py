"""Buttons. A click leaves the keyboard where it was, so the GM's keys keep working; Tab gets there."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QPushButton, QToolButton, QWidget

from hexbattle.ui import icons, theme
from hexbattle.ui.widgets.labels import menu_text, tip
from hexbattle.ui.widgets.layouts import clear


def button(
    text: str,
    on_click: Callable[[], object] | None = None,
    *,
    icon: str = "",
    primary: bool = False,
    tooltip: str = "",
) -> QPushButton:
    """A button with plain text; the `primary` one is the obvious next step."""
    result = QPushButton(menu_text(text))
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    result.setAutoDefault(False)
    theme.mark(result, "primary", primary)
    if icon:
        result.setIcon(icons.icon(icon, theme.ON_ACCENT if primary else theme.TEXT))
    if text or icon or primary:
        result.setIconSize(icons.BESIDE_TEXT)
    if on_click:
        result.clicked.connect(lambda: on_click())
    return tip(result, tooltip)


def icon_button(
    icon: str, name: str, on_click: Callable[[], object] | None = None, *, size: int = 16
) -> QToolButton:
    """A quiet button that shows only an icon; `name` is its tooltip and accessible name."""
    result = QToolButton()
    result.setIcon(icons.icon(icon))
    result.setIconSize(QSize(size, size))
    result.setAutoRaise(True)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if on_click:
        result.clicked.connect(lambda: on_click())
    return tip(result, name, name=name)


class ActionButton(QPushButton):
    """A push button that triggers a menu action and follows its text and state."""

    def __init__(self, action: QAction, *, primary: bool = False) -> None:
        super().__init__()
        self._action = action
        self._shows_text = True
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        theme.mark(self, "primary", primary)
        if not primary:
            self.setIcon(action.icon())
            self.setIconSize(icons.BESIDE_TEXT)
        self.clicked.connect(self._trigger)
        action.changed.connect(self._follow)
        self._follow()

    def show_text(self, is_shown: bool) -> None:
        """Without its text it is only as wide as its icon."""
        self._shows_text = is_shown or self.icon().isNull()
        self.setIconSize(icons.BESIDE_TEXT if self._shows_text else QSize(16, 16))
        self._follow()

    def _trigger(self) -> None:
        self._action.trigger()
        self._follow()

    def _follow(self) -> None:
        self.setText(menu_text(self._action.iconText()) if self._shows_text else "")
        self.setAccessibleName(self._action.iconText())
        self.setToolTip(self._action.toolTip())
        self.setEnabled(self._action.isEnabled())
        self.setCheckable(self._action.isCheckable())
        self.setChecked(self._action.isChecked())


class Segmented(QWidget):
    """A few joined buttons of which one is on. `chosen` carries the value that the user picks."""

    chosen = Signal(object)

    def __init__(self, options: Iterable[tuple[object, str]] = (), *, name: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._options: list[tuple[object, str]] = []
        self._group = QButtonGroup(self)
        self._group.idClicked.connect(self._announce)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(1)
        self.set_options(options)

    def set_options(self, options: Iterable[tuple[object, str]]) -> None:
        """Offer these (value, text) pairs. The same pairs again change nothing."""
        options = list(options)
        if options == self._options:
            return
        self._options = options
        for old in self._group.buttons():
            self._group.removeButton(old)
        clear(self._row)
        last = len(options) - 1
        for index, (_, text) in enumerate(options):
            segment = button(text)
            segment.setCheckable(True)
            place = "first" if index == 0 else "last" if index == last else "middle"
            theme.mark(segment, "segment", place if last else "only")
            self._group.addButton(segment, index)
            self._row.addWidget(segment)

    def value(self) -> object:
        """The value that is on, or None."""
        index = self._group.checkedId()
        return self._options[index][0] if index >= 0 else None

    def set_value(self, value: object) -> None:
        """Switch a value on without emitting `chosen`; one not offered switches all off."""
        self._group.setExclusive(False)
        for index, (offered, _) in enumerate(self._options):
            self._group.button(index).setChecked(offered == value)
        self._group.setExclusive(True)

    def button(self, value: object) -> QPushButton:
        """The segment of a value, to give it a tooltip or an icon, or to disable it."""
        segment = self._group.button([offered for offered, _ in self._options].index(value))
        assert isinstance(segment, QPushButton)
        return segment

    def _announce(self, index: int) -> None:
        self.chosen.emit(self._options[index][0])
