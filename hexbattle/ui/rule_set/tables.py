"""The pages of the book's plain tables: hit locations, their wounding, random location and strength."""

from typing import get_args

from hexbattle.rules.book.edition import STRONGEST
from hexbattle.rules.book.rows import Location
from hexbattle.rules.book.values import TOTALS
from hexbattle.rules.locations import EYES, POINTED
from hexbattle.text import notation, tr
from hexbattle.text.house_labels import (
    COLUMNS,
    DAMAGE_TYPES,
    PART_COLUMNS,
    TABLES,
    WOUNDING_BY_LOCATION,
    Label,
)
from hexbattle.text.labels import capital, location_name
from hexbattle.text.wording import ratio
from hexbattle.ui.rule_set.draft import RulesDraft
from hexbattle.ui.rule_set.fields import TypedField
from hexbattle.ui.rule_set.page import Head, Page
from hexbattle.ui.widgets import STRETCH, column, row


class _Table(Page):
    def __init__(self, draft: RulesDraft, label: Label) -> None:
        super().__init__(draft, tr(label.title), tr(label.note) if label.note else "")

    def places(self) -> dict[str, str]:
        return {place: capital(location_name(place, rules=self.draft.rules)) for place in get_args(Location)}


def _head(label: Label) -> Head:
    return tr(label.title), tr(label.note) if label.note else ""


class LocationsPage(_Table):
    def __init__(self, draft: RulesDraft) -> None:
        super().__init__(draft, TABLES["locations",])
        lines = [
            (name, [("locations", place, key) for key in PART_COLUMNS])
            for place, name in self.places().items()
        ]
        self.body.addLayout(self.grid([*map(_head, PART_COLUMNS.values())], lines, 66))
        self.body.addStretch(1)


class WoundingPage(_Table):
    def __init__(self, draft: RulesDraft) -> None:
        super().__init__(draft, WOUNDING_BY_LOCATION)
        lines = [
            (name, [("locations", place, "wounding", damage) for damage in DAMAGE_TYPES])
            for place, name in self.places().items()
            if place != "weapon"  # It takes no injury.
        ]
        heads = [(notation(damage), tr(name)) for damage, name in DAMAGE_TYPES.items()]
        self.body.addLayout(self.grid(heads, lines, 44))
        self.body.addStretch(1)

    def refresh(self) -> None:
        super().refresh()
        book = self.draft.rules.book
        ordinary: dict[str, str] = {damage: ratio(times) for damage, times in book.wounding.items()}
        for path, field in self.fields.items():
            if isinstance(field, TypedField) and None in (
                self.draft.value(path),
                self.draft.book_value(path),
            ):
                _, place, _, damage = path
                is_brain = place in EYES and (book.eye_always_reaches_brain or damage in POINTED)
                if damage == "tox" and not book.toxic_by_location:
                    is_brain = False
                field.setPlaceholderText(ratio(book.through_the_eye) if is_brain else ordinary[damage])


class RandomLocationPage(_Table):
    def __init__(self, draft: RulesDraft) -> None:
        super().__init__(draft, TABLES["random_location",])
        grid = self.grid([], [(str(total), [("random_location", str(total))]) for total in TOTALS])
        grid.setColumnMinimumWidth(0, 26)
        for field in self.fields.values():
            field.setMinimumWidth(220)
        self.body.addLayout(grid)
        self.body.addStretch(1)


class StrengthPage(_Table):
    _DOWN = 14

    def __init__(self, draft: RulesDraft) -> None:
        super().__init__(draft, TABLES["strength",])
        kinds = ("thrust", "swing")
        lines = [
            (f"{tr('ST')} {st}", [("strength", str(st), kind) for kind in kinds])
            for st in range(1, STRONGEST + 1)
        ]
        heads, across = [_head(COLUMNS[kind]) for kind in kinds], row(spacing=12)
        for start in range(0, len(lines), self._DOWN):
            across.addLayout(column(self.grid(heads, lines[start : start + self._DOWN]), STRETCH))
        self.body.addLayout(across)
        self.body.addStretch(1)
