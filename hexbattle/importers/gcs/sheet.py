"""A whole sheet: ordinary fields first, then offsets wherever our rules would show another number."""

import math
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from hexbattle.files import naming, readable
from hexbattle.importers.doubts import Doubts
from hexbattle.importers.gcs.body import read_body
from hexbattle.importers.gcs.gear import equip
from hexbattle.importers.gcs.kinds import NEWEST_VERSION, check_is_character, parsed_file
from hexbattle.importers.gcs.matching import match_sheet
from hexbattle.importers.gcs.rows import Row
from hexbattle.importers.gcs.skills import read_skills
from hexbattle.importers.gcs.spells import read_spells
from hexbattle.importers.gcs.traits import gear_reminders, listed_traits, notes_reminders, technique_reminders
from hexbattle.importers.sheet import Sheet, checked, digest, footprint_for, read_portrait
from hexbattle.importers.totals import SCORES, from_attributes, with_basic_damage
from hexbattle.importers.traits import read_traits
from hexbattle.messages import Msg, Problem
from hexbattle.model import LONGEST_NAME, LONGEST_NOTES
from hexbattle.rules.character import MOST_REMINDERS, Character
from hexbattle.rules.fighter import Fighter


def load_sheet(path: Path) -> Sheet:
    with naming(path):
        return read_sheet(parsed_file(path), readable(path.stem))


def read_sheet(data: Any, name: str) -> Sheet:
    """Reads parsed JSON. `name` is the file's, for a sheet that has none."""
    try:
        sheet = _read(check_is_character(data), name[:LONGEST_NAME])
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"]))
        raise Problem(Msg("This GCS sheet has a value out of range: {place}.", place=field)) from None
    return checked(sheet)


def _read(sheet: Row, file_name: str) -> Sheet:
    doubts = Doubts()
    if sheet.whole("version") > NEWEST_VERSION:
        doubts.warn(Msg("The sheet is from a newer GCS than this program knows. Check its numbers."))
    stored = {row.text("attr_id").lower(): row.calc for row in sheet.rows("attributes") if "calc" in row}
    traits = [*sheet.walk("traits"), *sheet.walk("advantages")]
    equipped = [row for row in sheet.walk("equipment") if row.is_equipped]
    profile, hide = sheet.part("profile"), read_body(sheet, traits, equipped, doubts)
    played, reminders, others = read_traits(listed_traits(traits))
    reminders = (*hide.reminders, *reminders, *gear_reminders(equipped), *technique_reminders(sheet))
    reminders += tuple(notes_reminders(_notes(sheet, ())))
    name = profile.text("name")[:LONGEST_NAME] or file_name

    thrust, swing = sheet.calc.text("thrust"), sheet.calc.text("swing")
    character = with_basic_damage(_attributes(stored, doubts), thrust, swing, doubts).but(
        # Sheets made from one another share GCS's id, so it does not tell them apart alone.
        id=f"gcs-{digest(sheet.text('id'))}-{digest(name)}",
        name=name,
        source=file_name or name or "GCS",
        skills=read_skills(sheet, doubts),
        traits=played,
        reminders=tuple(dict.fromkeys(reminders))[:MOST_REMINDERS],
        armor=hide.armor,
        dr=hide.dr,
        body=hide.body,
        size=profile.whole("SM")
        + sum(row.bonus("sm") for row in (*traits, *equipped, *sheet.walk("skills"))),
        portrait=read_portrait(profile.text("portrait"), doubts),
        notes=_notes(sheet, others),
    )
    character = character.but(footprint=footprint_for(character.size, character.body))
    character = character.but(spells=read_spells(character, sheet, doubts))
    gear = equip(character, sheet, traits, doubts)
    lost, fatigue = (_spent(stored, pool, sheet) for pool in ("hp", "fp"))
    fighter = Fighter(name=name, character=gear.character, lost=lost, fatigue=max(0, fatigue))
    character = match_sheet(fighter, sheet, gear, doubts)
    return Sheet(
        character.but(emblem="mage") if "spells" in sheet and character.iq > character.st else character,
        lost,
        fighter.fatigue,
        thrust,
        swing,
        hide.totals,
        gear.attacks,
        doubts.messages(),
        others,
    )


def _attributes(stored: dict[str, Row], doubts: Doubts) -> Character:
    if not stored.keys() & {"st", "dx", "iq", "ht"}:
        raise Problem(Msg("This GCS sheet holds no computed values. Open it in GCS and save it again."))
    return from_attributes({key: stored[key].number("value") for key in SCORES if key in stored}, doubts)


def _spent(stored: dict[str, Row], pool: str, sheet: Row) -> int:
    if pool not in stored:
        return 0
    calc = stored[pool]
    if "current" in calc:
        return max(0, calc.whole("value")) - math.floor(calc.number("current"))
    # Either the attribute is no pool, or it is down to 0 and the 0 was left out.
    return sum(row.whole("damage") for row in sheet.rows("attributes") if row.text("attr_id") == pool)


def _notes(sheet: Row, other_traits: tuple[str, ...]) -> str:
    texts = [row.data.get("markdown") or row.data.get("text") for row in sheet.walk("notes")]
    texts.append("; ".join(other_traits) or None)
    return "\n\n".join("\n".join(text.splitlines()) for text in texts if isinstance(text, str))[
        :LONGEST_NOTES
    ]
