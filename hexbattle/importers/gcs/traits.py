"""A sheet's traits: those that the rules play, and the rest as reminders."""

import re

from hexbattle.importers.gcs.rows import Row
from hexbattle.model import LONGEST_NAME, whole

_PLAYED: dict[str, str] = {
    "ambidexterity": "ambidextrous",
    "one eye": "one_eye",
    "blindness": "blind",
    "combat reflexes": "combat_reflexes",
    "high pain threshold": "high_pain_threshold",
}
# These only buy a number that the sheet's totals already hold.
_IN_THE_TOTALS = re.compile(
    r"(increased|decreased|extra|fewer|reduced) (strength|dexterity|intelligence|health|will|perception"
    r"|basic speed|basic move|hit points|fatigue points|size modifier)\b.*|natural attacks|damage resistance"
)
_COMBAT_TAGS = {"exotic", "supernatural"}


def read_traits(rows: list[Row]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    played: dict[str, None] = {}
    reminders: dict[str, int] = {}
    for row in rows:
        name = row.name.casefold()
        if row.is_container or not name or (row.flag("can_level") and not row.level):
            continue
        trait = _PLAYED.get(name.partition(" (")[0])
        if trait:
            played[trait] = None
        is_accounted_for = trait or _IN_THE_TOTALS.fullmatch(name)
        # An attack's modifiers are in its own notes.
        if "weapons" not in row and (not is_accounted_for or row.modifiers):
            reminders[described(row)] = _rank(row)
    return tuple(played), tuple(sorted(reminders, key=reminders.__getitem__))


def described(row: Row) -> str:
    """Such as `Injury Tolerance (Diffuse)` or `Extra Attack 2`."""
    level = f" {whole(row.level)}" if row.level else ""
    modifiers = modifier_names(row)
    return (row.name + level + (f" ({modifiers})" if modifiers else ""))[:LONGEST_NAME]


def modifier_names(row: Row) -> str:
    names = []
    for modifier in row.modifiers:
        note = row.filled(modifier.filled(modifier.text("local_notes") or modifier.text("notes")))
        # A short note is the modifier's subject, as in "Limited: Crushing"; a long one quotes its rules.
        names.append(row.filled(modifier.name) + (f": {note}" if 0 < len(note) <= 30 else ""))
    return ", ".join(filter(None, names))


def _rank(row: Row) -> int:
    """The card has room for only a few, so those likeliest to matter in a fight come first."""
    kinds = {*row.tags, *(kind for kind in (*_COMBAT_TAGS, "physical") if row.flag(kind))}
    return 0 if kinds & _COMBAT_TAGS else 1 if "physical" in kinds else 2
