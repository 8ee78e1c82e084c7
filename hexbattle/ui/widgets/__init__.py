"""Small widgets that every panel shares."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex

from hexbattle.ui.widgets.buttons import ActionButton, Segmented, button, icon_button
from hexbattle.ui.widgets.dice_field import DiceField
from hexbattle.ui.widgets.labels import (
    ElidedLabel,
    Heading,
    PlainLabel,
    as_tooltip,
    menu_text,
    rule,
    tip,
)
from hexbattle.ui.widgets.layouts import STRETCH, FlowLayout, clear, column, flow, holder, row, scrolled
from hexbattle.ui.widgets.spins import ModifierSpin, Spin

Index = QModelIndex | QPersistentModelIndex  # of a row, as Qt hands it to a model or a delegate

__all__ = [
    "STRETCH",
    "ActionButton",
    "DiceField",
    "ElidedLabel",
    "FlowLayout",
    "Heading",
    "Index",
    "ModifierSpin",
    "PlainLabel",
    "Segmented",
    "Spin",
    "as_tooltip",
    "button",
    "clear",
    "column",
    "flow",
    "holder",
    "icon_button",
    "menu_text",
    "row",
    "rule",
    "scrolled",
    "tip",
]
