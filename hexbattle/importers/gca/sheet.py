"""A whole GCA sheet: ordinary fields first, then offsets wherever our rules would show another number."""

from pathlib import Path

from pydantic import ValidationError

from hexbattle.files import limits, naming, read_bytes, readable
from hexbattle.files.xmltext import parse_xml
from hexbattle.importers.doubts import Doubts
from hexbattle.importers.gca.attacks import attack_modes
from hexbattle.importers.gca.body import read_body
from hexbattle.importers.gca.entries import Node
from hexbattle.importers.gca.gear import equip
from hexbattle.importers.gca.matching import match_sheet
from hexbattle.importers.gca.notes import plain_text
from hexbattle.importers.gca.outfit import Outfit
from hexbattle.importers.gca.skills import read_skills, read_spells
from hexbattle.importers.gca.traits import listed_traits, reminders
from hexbattle.importers.notation import leading_number
from hexbattle.importers.sheet import FOURTH_EDITION, Sheet, checked, digest, footprint_for, read_portrait
from hexbattle.importers.totals import from_attributes, with_basic_damage
from hexbattle.importers.traits import read_trait, read_traits
from hexbattle.messages import Msg, Problem
from hexbattle.model import LONGEST_NAME, LONGEST_NOTES, Picture
from hexbattle.rules.book.edition import STRONGEST
from hexbattle.rules.character import MOST_REMINDERS, Character

_SCORES = {
    **{name: name for name in ("st", "dx", "iq", "ht", "will")},
    "perception": "per",
    "hit points": "hp",
    "fatigue points": "fp",
    "basic speed": "basic_speed",
    "basic move": "basic_move",
}


def load_sheet(path: Path) -> Sheet:
    with naming(path):
        raw = read_bytes(path, limits.XML_BYTES)
        if path.suffix.lower() == ".gca4" and b"<gca5" not in raw[:1000]:
            raise Problem(
                Msg("This sheet is from GCA 4. Open it in GCA 5 and save it there, as a .gca5 file.")
            )
        root = parse_xml(raw)
        characters = Node(root).nodes("character") if root.tag == "gca5" else []
        if not characters:
            raise Problem(Msg("This is not a GCA 5 character sheet."))
        try:
            return checked(_read(characters, readable(path.stem)[:LONGEST_NAME]))
        except ValidationError as error:
            field = ".".join(map(str, error.errors()[0]["loc"]))
            raise Problem(Msg("This GCA sheet has a value out of range: {place}.", place=field)) from None


def _read(characters: list[Node], file_name: str) -> Sheet:
    sheet, doubts = characters[0], Doubts()
    if others := tuple(other.text("name")[:LONGEST_NAME] or "?" for other in characters[1:]):
        doubts.warn(
            Msg("Only the file's first character is imported. Save these apart: {names}.", names=others)
        )
    outfit, name = Outfit(sheet), sheet.text("name")[:LONGEST_NAME].strip() or file_name
    character = _attributes(outfit, doubts)
    thrust, swing = _basic_damage(sheet, int(outfit.score("striking st", character.st)))
    traits = list(listed_traits(outfit))
    hide, worn = read_body(outfit, traits, doubts)
    # A trait with attacks is played as a weapon, whose notes have its modifiers.
    played, left, peaceful = read_traits(
        trait for entry, trait in traits if not attack_modes(entry) or read_trait(trait).played
    )
    size = int(outfit.score("size modifier"))
    notes = (plain_text(sheet.raw("description")), plain_text(sheet.raw("notes")), "; ".join(peaceful))
    character = with_basic_damage(character, thrust, swing, doubts).but(
        # GCA gives a character no id, and many sheets are made on one day.
        id=f"gca-{digest(sheet.text('author/datecreated'))}-{digest(name)}",
        name=name,
        source=file_name or name or "GCA",
        skills=read_skills(outfit, doubts),
        traits=played,
        reminders=tuple(dict.fromkeys((*left, *reminders(outfit))))[:MOST_REMINDERS],
        armor=hide.armor,
        dr=hide.dr,
        body=hide.body,
        size=size,
        footprint=footprint_for(size, hide.body),
        portrait=_portrait(sheet, doubts),
        notes="\n\n".join(filter(None, notes))[:LONGEST_NOTES],
    )
    character = character.but(spells=read_spells(character, outfit, doubts))
    gear = equip(character, outfit, worn, doubts)
    character = match_sheet(outfit, gear, doubts)
    return Sheet(
        character.but(emblem="mage") if character.spells and character.iq > character.st else character,
        _spent(outfit, "hit points"),
        _spent(outfit, "fatigue points"),
        thrust,
        swing,
        hide.totals,
        gear.attacks,
        doubts.messages(),
        peaceful,
    )


def _attributes(outfit: Outfit, doubts: Doubts) -> Character:
    values = {key: outfit.score(name) for name, key in _SCORES.items() if name in outfit.attributes}
    if not values.keys() & {"st", "dx", "iq", "ht"}:
        raise Problem(Msg("This GCA sheet holds no attributes. Open it in GCA 5 and save it again."))
    return from_attributes(values, doubts)


def _basic_damage(sheet: Node, st: int) -> tuple[str, str]:
    """A sheet has its own table, with gaps between the higher rows, and a formula above them."""
    if st > STRONGEST:
        return f"{st // 10 + 1}d", f"{st // 10 + 3}d"
    rows = [row for row in sheet.nodes("basicdamages/basicdamage") if 0 < row.whole("st") <= st]
    if not rows:
        ours = FOURTH_EDITION.book.thrust_and_swing(max(0, st))
        return str(ours.thrust), str(ours.swing)
    row = max(rows, key=lambda row: row.whole("st"))

    def dice(kind: str) -> str:
        adds = leading_number(row.text(f"{kind}add"))
        return f"{row.text(f'{kind}base')}d" + (f"{adds:+}" if adds else "")

    return dice("th"), dice("sw")


def _spent(outfit: Outfit, pool: str) -> int:
    """The boxes that are ticked on the pool's counter."""
    counters = outfit.attributes[pool].modes if pool in outfit.attributes else []
    return max([0, *(leading_number(counter.text("uses_used")) or 0 for counter in counters)])


def _portrait(sheet: Node, doubts: Doubts) -> Picture | None:
    """A path on the author's computer is never followed."""
    stored = sheet.raw("vitals/portraitimage").strip()
    if sheet.text("vitals/portraitfile") and not stored:
        doubts.warn(Msg("The sheet names its portrait's file, but does not hold the picture."))
    return read_portrait(stored, doubts)
