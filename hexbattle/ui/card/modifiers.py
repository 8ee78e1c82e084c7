"""Changing the modifiers of an attack or a defense, and the GM's saved presets."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QLineEdit, QWidget

from hexbattle.document.draft import Draft, Side
from hexbattle.text import signed, tr
from hexbattle.text.isolation import isolated
from hexbattle.text.labels import PRESET, capital, modifier_name
from hexbattle.ui import theme
from hexbattle.ui.preferences import Setting
from hexbattle.ui.widgets import (
    STRETCH,
    Heading,
    ModifierSpin,
    PlainLabel,
    button,
    clear,
    column,
    icon_button,
    menu_text,
    row,
)

PRESETS: dict[Side, Setting[dict[str, Any]]] = {
    "skill": Setting("card/skill_presets", {}),
    "defense": Setting("card/defense_presets", {}),
}
# What only the GM can know is always offered.
_OFFERED: dict[Side, tuple[str, ...]] = {
    "skill": ("light", "cover", "footing", "position", "off_hand"),
    "defense": ("footing", "position"),
}


class ModifierBox(ModifierSpin):
    """On the card, Enter in it is still the next step."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setFixedWidth(52)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setProperty("enter_is_shortcut", True)


def presets(side: Side) -> dict[str, int]:
    return {name: value for name, value in PRESETS[side].get().items() if type(value) is int}


class ModifierPopup(QFrame):
    """Opens over the card. Each change takes effect at once."""

    def __init__(self, anchor: QWidget, draft: Draft, side: Side, changed: Callable[[], object]) -> None:
        super().__init__(anchor, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        theme.mark(self, "card")
        self._draft, self._side, self._changed = draft, side, changed
        self.boxes: dict[str, ModifierBox] = {}
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        found = self._found()
        for line, reason in enumerate(r for r in dict.fromkeys((*found, *_OFFERED[side])) if _is_rule(r)):
            name = capital(modifier_name(reason))
            box = self.boxes[reason] = ModifierBox(name)
            box.show_value(found.get(reason, 0))
            box.valueChanged.connect(partial(self._set, reason))
            grid.addWidget(PlainLabel(name), line, 0)
            grid.addWidget(box, line, 1)

        self._presets = column(spacing=2)
        self.preset_name = QLineEdit(placeholderText=tr("Name of a new preset"), maxLength=30)
        self.preset_name.setAccessibleName(self.preset_name.placeholderText())
        self.preset_name.returnPressed.connect(self._save_preset)
        self.preset_value = ModifierBox(tr("Value of the new preset"))
        self.preset_value.show_value(draft.modifiers(side).get("free", -1))
        self.save_preset = icon_button("add", tr("Save the preset and use it"), self._save_preset)
        title = Heading(tr("Modifiers to skill") if side == "skill" else tr("Modifiers to defense"))
        reset = button(tr("Reset"), self._reset, tooltip=tr("Back to what the program found"))
        theme.mark(reset, "compact")
        new_preset = row(self.preset_name, self.preset_value, self.save_preset, spacing=4)
        parts = (row(title, STRETCH, reset), grid, 4, Heading(tr("Presets")), self._presets, new_preset)
        self.setLayout(column(*parts, margin=10))
        self._list_presets()
        self.setFixedWidth(300)
        self.adjustSize()
        corner = anchor.mapToGlobal(QPoint(anchor.width() - self.width(), anchor.height() + 2))
        screen = anchor.screen().availableGeometry()
        self.move(max(corner.x(), screen.left()), min(corner.y(), screen.bottom() - self.height() - 30))

    def _found(self) -> dict[str, int]:
        blow = self._draft.blow()
        if self._side == "skill":
            return dict(blow.skill.modifiers)
        return dict(blow.tries[0].score.modifiers) if blow.tries else self._draft.modifiers("defense")

    def _set(self, reason: str, value: int | None) -> None:
        self._draft.set_modifier(self._side, reason, value)
        self._follow()

    def _reset(self) -> None:
        for reason in self._draft.modifiers(self._side):
            self._draft.set_modifier(self._side, reason, None)
        self._follow()
        self._list_presets()

    def _follow(self) -> None:
        self._changed()
        found = self._found()
        for reason, box in self.boxes.items():
            box.show_value(found.get(reason, 0))

    def _list_presets(self) -> None:
        clear(self._presets)
        for name, value in presets(self._side).items():
            check = QCheckBox(menu_text(f"{isolated(name)} {signed(value)}"))
            check.setChecked(PRESET + name in self._draft.modifiers(self._side))
            check.toggled.connect(partial(self._use, name, value))
            forget = icon_button("close", tr("Forget this preset"), partial(self._forget, name), size=11)
            self._presets.addLayout(row(check, STRETCH, forget))

    def _use(self, name: str, value: int, is_on: bool) -> None:
        self._set(PRESET + name, value if is_on else None)

    def _save_preset(self) -> None:
        name, value = self.preset_name.text().strip(), self.preset_value.value()
        if not name:
            self.preset_name.setFocus()
            return
        kept = {**presets(self._side), name: value}
        PRESETS[self._side].set(kept)
        self.preset_name.clear()
        self._set(PRESET + name, value)
        self._list_presets()

    def _forget(self, name: str) -> None:
        PRESETS[self._side].set(
            {other: value for other, value in presets(self._side).items() if other != name}
        )
        self._set(PRESET + name, None)
        self._list_presets()


def _is_rule(reason: str) -> bool:
    return reason != "free" and not reason.startswith(PRESET)
