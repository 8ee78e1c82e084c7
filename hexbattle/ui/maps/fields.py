"""The controls that the map tools' options and the map dialogs share."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QHBoxLayout,
    QToolButton,
    QWidget,
)

from hexbattle.battle.map import Ground
from hexbattle.text import tr
from hexbattle.ui import theme
from hexbattle.ui.maps.names import GROUNDS
from hexbattle.ui.scene.textures import texture
from hexbattle.ui.widgets import PlainLabel, Segmented, flow, holder, menu_text, row, tip

V = TypeVar("V")

_NARROWEST_MAP = 540  # pixels; a bar that fits this covers no more of the map than it needs
_SWATCH = 64  # pixels: sharp at 200%


def bar(*parts: QWidget) -> QWidget:
    """A tool's options, which wrap when the map is narrow."""
    fits = sum(part.sizeHint().width() for part in parts) <= _NARROWEST_MAP
    return holder(row(*parts, spacing=8) if fits else flow(*parts))


def titled(title: str, control: QWidget) -> QWidget:
    """A control with its name before it."""
    control.setAccessibleName(title)
    return holder(row(2, PlainLabel(title, tone="muted"), control, spacing=5))


def choice(
    options: Iterable[tuple[V, str]], value: V, on_choice: Callable[[V], object], name: str = ""
) -> Segmented:
    buttons = Segmented(options, name=name)
    buttons.set_value(value)
    buttons.chosen.connect(on_choice)
    return buttons


def check(text: str, tooltip: str = "", on: bool = False) -> QCheckBox:
    box = QCheckBox(menu_text(text))
    box.setChecked(on)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return tip(box, tooltip)


def amount(
    value: float, least: float, most: float, step: float = 1, places: int = 0, unit: str = ""
) -> QDoubleSpinBox:
    field = QDoubleSpinBox()
    field.setDecimals(places)
    field.setRange(least, most)
    field.setSingleStep(step)
    field.setValue(value)
    field.setSuffix(unit)
    field.setKeyboardTracking(False)
    return field


def yards(value: float, least: float, most: float, step: float = 1, places: int = 0) -> QDoubleSpinBox:
    return amount(value, least, most, step, places, " " + tr("yd"))


def ok_cancel(dialog: QDialog, text: str) -> QDialogButtonBox:
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
    ok.setText(menu_text(text))
    theme.mark(ok, "primary")
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def swatch(fill: QPixmap | str) -> QIcon:
    """A rounded patch of a picture or a color. The chosen one is framed, so color alone tells nothing."""
    icon = QIcon()
    for state, inset in ((QIcon.State.Off, 4), (QIcon.State.On, 10)):
        patch = QPixmap(_SWATCH, _SWATCH)
        patch.fill(Qt.GlobalColor.transparent)
        with QPainter(patch) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            if state == QIcon.State.On:
                painter.setBrush(QColor(theme.ACCENT_BRIGHT))
                painter.drawRoundedRect(patch.rect(), 14, 14)
                painter.setBrush(QColor(theme.FIELD))
                painter.drawRoundedRect(patch.rect().adjusted(5, 5, -5, -5), 10, 10)
            painter.setBrush(QColor(fill) if isinstance(fill, str) else fill)
            painter.drawRoundedRect(QRectF(patch.rect()).adjusted(inset, inset, -inset, -inset), 8, 8)
        icon.addPixmap(patch, QIcon.Mode.Normal, state)
    return icon


def ground_swatches(grounds: Iterable[Ground] = GROUNDS) -> list[tuple[Ground, QIcon, str]]:
    smooth = Qt.TransformationMode.SmoothTransformation
    patches = ((g, texture(g).copy(0, 0, 192, 192).scaled(_SWATCH, _SWATCH, mode=smooth)) for g in grounds)
    return [(ground, swatch(QPixmap.fromImage(patch)), tr(GROUNDS[ground])) for ground, patch in patches]


class Palette(QWidget, Generic[V]):
    """A row of pictures, of which one is chosen."""

    def __init__(
        self,
        options: Iterable[tuple[V, QIcon, str]],
        value: V,
        on_choice: Callable[[V], object] = lambda value: None,
        size: int = 26,
        padding: int = 4,
    ) -> None:
        super().__init__()
        self.value = value
        self.buttons: dict[V, QToolButton] = {}
        self._group = QButtonGroup(self)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        for option, icon, text in options:
            button = self.buttons[option] = tip(QToolButton(), text, name=text.partition("\n")[0])
            button.setIcon(icon)
            button.setIconSize(QSize(size, size))
            button.setFixedSize(size + padding, size + padding)
            button.setCheckable(True)
            button.setChecked(option == value)
            button.setAutoRaise(True)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._group.addButton(button, len(self.buttons))
            layout.addWidget(button)
        layout.addStretch()
        self._on_choice = on_choice
        self._group.idClicked.connect(self._choose)

    def _choose(self, number: int) -> None:
        self.value = list(self.buttons)[number - 1]
        self._on_choice(self.value)
