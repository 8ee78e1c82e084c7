"""The sheet of shortcuts, made from the commands themselves, and the map's mouse gestures."""

from collections import Counter
from itertools import chain, combinations, pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from hexbattle.text import later, tr
from hexbattle.ui import keys, theme
from hexbattle.ui.actions import MENU_TITLES, Actions
from hexbattle.ui.command import Menu
from hexbattle.ui.widgets import STRETCH, Heading, PlainLabel, column, holder, row, scrolled

_COLUMNS = 3
_MENUS: tuple[Menu, ...] = ("battle", "view", "map", "edit", "file", "help")
_GESTURES = (
    (later("Move a figure"), later("Drag")),
    (later("Place it anywhere"), later("Alt or Ctrl+drag")),
    (later("Attack a foe"), later("Click it")),
    (later("Select several"), later("Drag a box")),
    (later("Zoom at the cursor"), later("Wheel or pinch")),
    (later("Pan the map"), later("Right or middle drag")),
    (later("Pan on a trackpad"), later("Two fingers")),
    (later("What can be done here"), later("Right click")),
    (later("Cancel a drag"), later("Esc")),
)

Line = tuple[str, str]  # what it does, and its key; a heading has no key
Section = list[Line]


def _sections(actions: Actions) -> list[Section]:
    """One for each menu, and for each submenu that has several keys."""
    sections = [[(tr("Mouse"), ""), *((tr(what), tr(how)) for what, how in _GESTURES)]]
    for menu in _MENUS:
        commands = [action.command for action in actions.in_menu(menu) if action.command.shortcut]
        sizes = Counter(command.submenu for command in commands)
        parts: dict[str, Section] = {"": [(tr(MENU_TITLES[menu]).replace("&", ""), "")]}
        for command in commands:
            title = command.submenu if sizes[command.submenu] > 1 else ""
            key = keys.key_name(keys.written_keys(command.shortcut)[0])
            parts.setdefault(title, [(title, "")]).append((command.text.removesuffix("…"), key))
        sections += [part for part in parts.values() if part[1:]]
    return sections


class ShortcutsSheet(QDialog):
    def __init__(self, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Keys and gestures"))
        sheet = QWidget()
        columns = row(spacing=32)
        columns.setContentsMargins(0, 0, 12, 0)
        for lines in _split(_sections(actions)):
            columns.addLayout(column(*map(_line, lines), STRETCH, spacing=2), 1)
        sheet.setLayout(columns)
        area = scrolled(sheet)
        area.setMinimumWidth(sheet.minimumSizeHint().width() + 12)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.close)
        note = PlainLabel(tr("The same keys work under a Russian layout."), tone="muted")
        self.setLayout(column(area, row(note, STRETCH, buttons), margin=16))
        self.resize(area.minimumWidth() + 64, min(sheet.sizeHint().height() + 76, parent.height() - 50))


def _split(sections: list[Section]) -> list[list[Line]]:
    """Into the most even columns that break no section."""
    ways = (
        [list(chain(*sections[start:end])) for start, end in pairwise((0, *cuts, len(sections)))]
        for cuts in combinations(range(1, len(sections)), _COLUMNS - 1)
    )
    return min(ways, key=lambda columns: max(map(len, columns)))


def _line(line: Line) -> QWidget:
    what, key = line
    if not key:
        heading = Heading(what)
        heading.set_tone("accent")
        heading.setContentsMargins(0, 8, 0, 2)
        return heading
    cap = PlainLabel(key, size=12)
    cap.setAlignment(Qt.AlignmentFlag.AlignCenter)
    theme.mark(cap, "keycap")
    cap.setIndent(0)
    return holder(row(PlainLabel(what), STRETCH, cap))
