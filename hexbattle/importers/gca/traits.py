"""GCA's advantages and disadvantages, and whatever else the GM must be reminded of in a fight."""

import re
from collections.abc import Iterator

from hexbattle.importers.gca.entries import Entry
from hexbattle.importers.gca.outfit import Outfit
from hexbattle.importers.skills import full_name
from hexbattle.importers.trait_names import plain, played_as
from hexbattle.importers.traits import Listed, Modifier
from hexbattle.model import LONGEST_NAME

SECTIONS = ("advantages", "perks", "disadvantages", "features", "quirks")
# These say how a trait was paid for, or what its bonus goes to, and change nothing in play.
_BOOKKEEPING = re.compile(r"affects |you resist on a roll")
_FIGHT_SCORES = {"dodge", "parry", "block", "db", "dr", "death check", "consciousness check"}
_IN_THE_BLOWS = ("Claws", "Teeth")  # GCA counts them in the punch, the kick and the bite
_RENAMED_BY_LEVEL = ("fit", "peripheral_vision")
_HEADINGS = ("damage resistance", "injury tolerance", "fragile")


def listed(entry: Entry, section: str = "", race: str = "") -> Listed:
    name, level, details = _book_name(entry, race), entry.number("level"), modifiers(entry)
    if (called := entry.level_name) is not None:
        # A level's name may be a trait of its own, as 360° Vision is, or a number, or a kind.
        is_number = re.fullmatch(r"\+?\d{1,4}", called)
        name = called if played_as(called) and played_as(name) in _RENAMED_BY_LEVEL else name
        level = int(called) if is_number else 0
        details = details if is_number or called in ("", name) else (Modifier(called), *details)
    elif not entry.has_levels and level:
        level = 0
    tags = [*entry.text("cat").lower().split(", "), section]
    notes = entry.text("ref/usernotes")
    return Listed(full_name(name, entry.text("nameext")), level, details, notes, tuple(tags))


def _book_name(entry: Entry, race: str) -> str:
    """A player may rename a trait, and a race's own are called such as `Gargoyle Flight`."""
    for name in (entry.name, entry.text("ref/basedon"), entry.name.removeprefix(f"{race} ")):
        if played_as(name) or plain(name) in _HEADINGS:
            return name
    return entry.name


def modifiers(entry: Entry) -> tuple[Modifier, ...]:
    def read(modifier: Entry) -> Modifier:
        called = modifier.level_name
        if called is None:
            called = modifier.text("level") if modifier.number("level") > 1 else ""
        name = modifier.name if called in modifier.name else f"{modifier.name} {called}"
        return Modifier(name, modifier.text("nameext"))

    return tuple(
        read(each) for each in entry.modifiers if each.name and not _BOOKKEEPING.match(each.name.lower())
    )


def listed_traits(outfit: Outfit) -> Iterator[tuple[Entry, Listed]]:
    races = {template.key: template.name for template in outfit.listed("templates")}
    for section in SECTIONS:
        for entry in outfit.listed(section):
            # A parent only groups others, and what is bought as an attribute is in the totals.
            is_heading = entry.flag("ref/isparent") or (entry.text("childkeylist") and not entry.text("cat"))
            is_off = entry.has_levels and not entry.number("level")
            if not (is_heading or is_off or entry.text("cat") == "Attributes" or entry.name in _IN_THE_BLOWS):
                race = races.get(entry.text("ref/keep"), outfit.sheet.text("vitals/race"))
                yield entry, listed(entry, section, race)


def reminders(outfit: Outfit) -> Iterator[str]:
    """Other forms, fighting techniques, and the bonuses that equipment gives only at times."""
    for form in outfit.other_forms:
        yield f"Alternate Form ({form})"[:LONGEST_NAME].strip()
    for skill in outfit.listed("skills"):
        is_technique = skill.text("type").lower().startswith(("tech", "combo"))
        if (
            is_technique
            and skill.whole("level")
            and re.search("combat|martial|^$", skill.text("cat").lower())
        ):
            yield f"{skill.title} {skill.whole('level')}"[:LONGEST_NAME].strip()
    for item in filter(outfit.is_carried, outfit.equipment):
        said = [
            bonus.text("fullbonustext").replace("ST:", "").lstrip("=")
            for bonus in item.nodes("conditionals/bonus")
            if bonus.text("targetname").lower() in _FIGHT_SCORES
        ]
        if said:
            yield f"{item.name} ({'; '.join(said)})"[:LONGEST_NAME].strip()
