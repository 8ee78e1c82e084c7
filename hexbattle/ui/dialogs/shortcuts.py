"""The sheet of shortcuts, made from the commands themselves, and the map's mouse gestures."""

from itertools import pairwise
from math import ceil

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from hexbattle.text import later, tr
from hexbattle.ui import keys, theme
from hexbattle.ui.actions import MENU_TITLES, Actions
from hexbattle.ui.widgets import STRETCH, Heading, PlainLabel, column, row, scrolled

_COLUMNS = 3
_GESTURES = (
    (later("Move a figure"), later("Drag")),
    (later("Place it anywhere"), later("Alt+drag")),
    (later("Attack a foe"), later("Click it")),
    (later("Select several"), later("Drag a box")),
    (later("Zoom at the cursor"), later("Wheel or pinch")),
    (later("Pan the map"), later("Right or middle drag")),
    (later("What can be done here"), later("Right click")),
    (later("Cancel a drag"), later("Esc")),
)

Line = tuple[str, str]  # what it does, and its key; a heading has no key


def sheet_lines(actions: Actions) -> list[Line]:
    lines = [(tr("Mouse"), ""), *((tr(what), tr(how)) for what, how in _GESTURES)]
    for menu in ("battle", "map", "view", "edit", "file", "help"):
        lines.append((tr(MENU_TITLES[menu]).replace("&", ""), ""))
        for action in actions.in_menu(menu):
            if written := keys.written_keys(action.command.shortcut):
                lines.append((action.command.text.removesuffix("…"), keys.key_name(written[0])))
    return lines


class ShortcutsSheet(QDialog):
    def __init__(self, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Keys and gestures"))
        sheet = QWidget()
        columns = row(spacing=32)
        columns.setContentsMargins(0, 0, 12, 0)
        for lines in _split(sheet_lines(actions)):
            columns.addLayout(column(*map(_line, lines), STRETCH, spacing=2), 1)
        sheet.setLayout(columns)
        area = scrolled(sheet)
        area.setMinimumWidth(sheet.minimumSizeHint().width() + 12)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.close)
        note = PlainLabel(tr("The same keys work under a Russian layout."), tone="muted")
        self.setLayout(column(area, row(note, STRETCH, buttons), margin=16))
        self.resize(area.minimumWidth() + 64, min(sheet.sizeHint().height() + 76, parent.height() - 40))


def _split(lines: list[Line]) -> list[list[Line]]:
    """Into even columns, none of which ends in a heading."""
    height = ceil(len(lines) / _COLUMNS)
    columns = [lines[start : start + height] for start in range(0, len(lines), height)]
    for this, following in pairwise(columns):
        if not this[-1][1]:
            following.insert(0, this.pop())
    return columns


def _line(line: Line) -> QWidget:
    what, key = line
    if not key:
        heading = Heading(what)
        heading.set_tone("accent")
        heading.setContentsMargins(0, 8, 0, 2)
        return heading
    cap = PlainLabel(key, size=12)
    cap.setAlignment(Qt.AlignmentFlag.AlignCenter)
    cap.setMinimumWidth(22)
    theme.mark(cap, "keycap")
    widget = QWidget()
    widget.setLayout(row(PlainLabel(what), STRETCH, cap))
    return widget
