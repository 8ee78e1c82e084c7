"""A whole sheet: ordinary fields first, then offsets wherever our rules would show another number."""

import base64
import binascii
import math
from dataclasses import replace
from pathlib import Path
from typing import Any
from zlib import crc32

from pydantic import ValidationError

from hexbattle.files import dump, naming, parse_json, read_bytes, readable, validate
from hexbattle.files.limits import MEGABYTE
from hexbattle.files.pictures import check_pixels, picture_header
from hexbattle.importers.doubts import Doubts
from hexbattle.importers.gcs.body import read_body
from hexbattle.importers.gcs.gear import equip
from hexbattle.importers.gcs.kinds import NEWEST_VERSION, check_is_character, refuse_xml
from hexbattle.importers.gcs.matching import match_sheet
from hexbattle.importers.gcs.rows import Row
from hexbattle.importers.gcs.skills import read_skills
from hexbattle.importers.gcs.traits import gear_reminders, listed_traits, technique_reminders
from hexbattle.importers.notation import read_dice
from hexbattle.importers.sheet import FOURTH_EDITION, Sheet, footprint_for
from hexbattle.importers.traits import read_traits
from hexbattle.messages import Msg, Problem
from hexbattle.model import LONGEST_NAME, LONGEST_NOTES, Picture, whole
from hexbattle.rules import derived
from hexbattle.rules.book.edition import STRONGEST
from hexbattle.rules.character import MOST_REMINDERS, Character
from hexbattle.rules.fighter import Fighter

SHEET_BYTES = 50 * MEGABYTE


def load_sheet(path: Path) -> Sheet:
    with naming(path):
        raw = read_bytes(path, SHEET_BYTES)
        refuse_xml(raw)
        return read_sheet(parse_json(raw), readable(path.stem))


def read_sheet(data: Any, name: str) -> Sheet:
    """Reads parsed JSON. `name` is the file's, for a sheet that has none."""
    try:
        sheet = _read(check_is_character(data), name[:LONGEST_NAME])
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"]))
        raise Problem(Msg("This GCS sheet has a value out of range: {place}.", place=field)) from None
    # Much was put together without validation, and what cannot be opened again must not reach a battle.
    pictures: dict[str, Picture] = {}
    return replace(sheet, character=validate(Character, dump(sheet.character, pictures), pictures))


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
    name = profile.text("name")[:LONGEST_NAME] or file_name

    character = _with_damage(_attributes(stored, doubts), sheet.calc, doubts).but(
        # Sheets made from one another share GCS's id, so it does not tell them apart alone.
        id=f"gcs-{_digest(sheet.text('id'))}-{_digest(name)}",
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
        portrait=_portrait(profile, doubts),
        notes=_notes(sheet, others),
    )
    character = character.but(footprint=footprint_for(character.size, character.body))
    gear = equip(character, sheet, traits, doubts)
    lost, fatigue = (_spent(stored, pool, sheet) for pool in ("hp", "fp"))
    fighter = Fighter(name=name, character=gear.character, lost=lost, fatigue=max(0, fatigue))
    character = match_sheet(fighter, sheet, gear, doubts)
    return Sheet(
        character.but(emblem="mage") if "spells" in sheet and character.iq > character.st else character,
        lost,
        fighter.fatigue,
        sheet.calc.text("thrust"),
        sheet.calc.text("swing"),
        hide.totals,
        gear.attacks,
        doubts.messages(),
        others,
    )


def _digest(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"


def _attributes(stored: dict[str, Row], doubts: Doubts) -> Character:
    if not stored.keys() & {"st", "dx", "iq", "ht"}:
        raise Problem(Msg("This GCS sheet holds no computed values. Open it in GCS and save it again."))
    needed = {"st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT", "hp": "HP"}
    needed |= {"basic_speed": "Basic Speed", "basic_move": "Basic Move"}
    if absent := tuple(title for key, title in needed.items() if key not in stored):
        doubts.warn(Msg("The sheet lacks these, so they have their usual values: {names}.", names=absent))
    values = {
        key: calc.number("value") for key, calc in stored.items() if key in (*needed, "fp", "will", "per")
    }
    if negative := tuple(needed.get(key, key.upper()) for key, value in values.items() if value < 0):
        doubts.warn(Msg("Below 0 on the sheet, and taken as 0: {names}.", names=negative))
    scores = {key: max(0, int(value)) for key, value in values.items() if not key.startswith("basic_")}
    character = Character.model_validate(scores)
    character = character.but(
        # The sheet's HP and FP hold in third edition too, where they would come from other attributes.
        hp=derived.full_hp(character, FOURTH_EDITION),
        will=None if character.will == character.iq else character.will,
        per=None if character.per == character.iq else character.per,
    )
    if (speed := max(0, values.get("basic_speed", derived.speed(character)))) != derived.speed(character):
        character = character.but(speed=whole(speed))
    if (move := max(0, int(values.get("basic_move", speed)))) != derived.basic_move(character):
        character = character.but(move=move)
    return character


def _with_damage(character: Character, calc: Row, doubts: Doubts) -> Character:
    for key, ours in (("thrust", derived.thrust), ("swing", derived.swing)):
        dice = read_dice(calc.text(key))
        if dice is None:
            doubts.warn(
                Msg("Basic damage “{dice}” cannot be rolled; our table is used.", dice=calc.text(key))
            )
        elif character.st > STRONGEST or dice != ours(character, FOURTH_EDITION):
            character = character.but(**{key: dice})
    return character


def _spent(stored: dict[str, Row], pool: str, sheet: Row) -> int:
    if pool not in stored:
        return 0
    calc = stored[pool]
    if "current" in calc:
        return max(0, calc.whole("value")) - math.floor(calc.number("current"))
    # Either the attribute is no pool, or it is down to 0 and the 0 was left out.
    return sum(row.whole("damage") for row in sheet.rows("attributes") if row.text("attr_id") == pool)


def _portrait(profile: Row, doubts: Doubts) -> Picture | None:
    if not (text := profile.text("portrait")):
        return None
    try:
        data = base64.b64decode(text)
        check_pixels(data)
    except (binascii.Error, ValueError):
        data = b""
    if picture_header(data) is None and not data.startswith(b"GIF8"):
        doubts.warn(Msg("The portrait cannot be read."))
        return None
    return Picture(data)


def _notes(sheet: Row, other_traits: tuple[str, ...]) -> str:
    texts = [row.data.get("markdown") or row.data.get("text") for row in sheet.walk("notes")]
    texts.append("; ".join(other_traits) or None)
    return "\n\n".join("\n".join(text.splitlines()) for text in texts if isinstance(text, str))[
        :LONGEST_NOTES
    ]
