"""What the editor's pages share: a heading, fields that follow the draft, and grids of them."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from hexbattle.rules.book.edition import Path
from hexbattle.text.house import point_at
from hexbattle.ui import theme
from hexbattle.ui.rule_set.draft import RulesDraft
from hexbattle.ui.rule_set.fields import Field, TickField, TypedField, field_for, reset_button
from hexbattle.ui.widgets import PlainLabel, column, tip

Head = tuple[str, str]  # a column's title and its tooltip
Line = tuple[str, Sequence[Path]]  # a row's title and its points


class Page(QWidget):
    def __init__(self, draft: RulesDraft, title: str, note: str = "") -> None:
        super().__init__()
        self.draft = draft
        self.setAccessibleName(title)
        self.fields: dict[Path, Field] = {}
        # Each name turns brass, and its button shows, when one of its points is changed.
        self._marks: list[tuple[PlainLabel, QToolButton, Sequence[Path]]] = []
        self.heading = PlainLabel(title, size=theme.LARGE + 2, bold=True, wrap=True)
        self.body = column(self.heading, spacing=6)
        if note:
            self.body.addWidget(PlainLabel(note, tone="muted", wrap=True))
        self.body.setContentsMargins(0, 0, 6, 0)
        self.setLayout(self.body)

    def refresh(self) -> None:
        for field in self.fields.values():
            field.refresh()
        for name, button, paths in self._marks:
            is_changed = any(map(self.draft.is_changed, paths))
            name.set_tone("accent" if is_changed else "")
            button.setVisible(is_changed)

    def add_field(self, path: Path) -> Field:
        self.fields[path] = field_for(self.draft, point_at(path, self.draft.rules))
        return self.fields[path]

    def add_reset(self, name: PlainLabel, paths: Sequence[Path]) -> QToolButton:
        button = reset_button(name.text(), partial(self.draft.reset, *paths))
        self._marks.append((name, button, paths))
        return button

    def grid(self, heads: Sequence[Head], lines: Iterable[Line], width: int = 64) -> QGridLayout:
        """A table of fields, of this width where they are typed in."""
        grid = QGridLayout()
        grid.setHorizontalSpacing(6)
        grid.setVerticalSpacing(3)
        for place, (title, note) in enumerate(heads, 1):
            head = tip(PlainLabel(title, tone="muted", size=theme.SMALL, wrap=True), note)
            head.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom)
            grid.addWidget(head, 0, place)
        for line, (title, paths) in enumerate(lines, 1):
            name = PlainLabel(title)
            grid.addWidget(name, line, 0)
            for place, path in enumerate(paths, 1):
                field = self.add_field(path)
                if isinstance(field, TypedField):
                    field.setFixedWidth(width)
                elif not isinstance(field, TickField):
                    field.setMinimumWidth(130)
                grid.addWidget(field, line, place, Qt.AlignmentFlag.AlignHCenter)
            grid.addWidget(self.add_reset(name, paths), line, len(paths) + 1)
        grid.setColumnStretch(grid.columnCount(), 1)
        return grid
