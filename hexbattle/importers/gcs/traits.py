"""GCS's rows of traits, and whatever else on a sheet the GM must be reminded of in a fight."""

import re
from collections.abc import Iterator

from hexbattle.importers.gcs.rows import Row
from hexbattle.importers.traits import Listed, Modifier, is_limit, read_trait
from hexbattle.model import LONGEST_NAME, whole

_OLD_TAGS = ("exotic", "supernatural", "physical", "mental", "social")  # version 2 has a flag for each
_DEFENSE = re.compile("damage resistance|enhanced |reduced dodge", re.IGNORECASE)
_OF_A_FIGHT = re.compile(
    r"\b(attacks?|to hit|damage|dodge|parry|block|defen[sc]es?|DR|knock\w+|stun\w*|front only|from the front"
    r"|peripheral|night vision|infravision|\d/6|\d[- ]in[- ]6)\b",
    re.IGNORECASE,
)


def listed_traits(rows: list[Row]) -> Iterator[Listed]:
    for row in rows:
        if row.is_container or not row.name or (row.flag("can_level") and not row.level):
            continue
        trait = listed(row)
        # A trait with attacks is played as a weapon, whose notes have its modifiers.
        if not row.rows("weapons") or read_trait(trait).played:
            yield trait


def listed(row: Row) -> Listed:
    tags = [*row.tags, *(tag for tag in _OLD_TAGS if row.flag(tag))]
    if row.calc.number("points") == -1 or (row.parent and row.parent.name.casefold() == "quirks"):
        tags.append("quirk")
    # DR or Enhanced Dodge that was typed in by hand changes no total.
    is_counted = any(each.rows("features") for each in (row, *row.modifiers)) or not _DEFENSE.match(row.name)
    all_modifiers = (*modifiers(row), *_inherited_limits(row))
    return Listed(row.name, row.level, all_modifiers, row.notes, tuple(tags), is_counted)


def modifiers(row: Row) -> tuple[Modifier, ...]:
    def named(modifier: Row) -> str:
        name = row.filled(modifier.name)
        return f"{name} {whole(modifier.level)}" if modifier.level > 1 else name

    return tuple(Modifier(named(each), row.filled(each.notes)) for each in row.modifiers if each.name)


def _inherited_limits(row: Row) -> list[Modifier]:
    """A container's modifiers count for all that is in it."""
    return [*filter(is_limit, modifiers(row.parent)), *_inherited_limits(row.parent)] if row.parent else []


def gear_reminders(equipped: list[Row]) -> Iterator[str]:
    """What worn things say of a fight in words. A weapon's words are in its own notes."""
    for row in equipped:
        if row.rows("weapons"):
            continue
        said = [
            f"{whole(amount):+} {feature.text('situation')}"
            for feature, amount in row.features("conditional_modifier")
        ]
        if any(row.features("dr_bonus")):
            said += re.split(r"[.;] ", row.notes)
        if said := [words.rstrip(".") for words in said if _OF_A_FIGHT.search(words)]:
            yield f"{row.name} ({'; '.join(said)})"[:LONGEST_NAME].strip()


def notes_reminders(notes: str) -> Iterator[str]:
    """A monster's sheet often keeps rules of its own among its notes."""
    if _OF_A_FIGHT.search(notes):
        yield "Rules in its notes"


def technique_reminders(sheet: Row) -> Iterator[str]:
    """A fighting technique can be rolled as a skill, but no attack takes its level by itself."""
    for row in sheet.walk("skills"):
        is_technique = row.text("type") == "technique" or "default" in row
        if (
            is_technique
            and (level := row.calc.whole("level"))
            and "combat" in " ".join(row.tags or ["combat"])
        ):
            yield f"{row.name} {level}"[:LONGEST_NAME].strip()
