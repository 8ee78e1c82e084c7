"""What an import gives, whichever program made the sheet."""

import base64
import binascii
from dataclasses import replace
from zlib import crc32

from hexbattle.files import dump, validate
from hexbattle.files.pictures import check_pixels, picture_header
from hexbattle.frozen import frozen
from hexbattle.importers.doubts import Doubts
from hexbattle.messages import Msg, Term
from hexbattle.model import Picture
from hexbattle.rules.character import Body, Character, Footprint
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.ruleset import RuleSet

FOURTH_EDITION = RuleSet(edition="4e")  # that of every sheet


def footprint_for(size: int, body: Body) -> Footprint:
    """A sheet has only a Size Modifier. An upright figure keeps to one hex for longer than a beast."""
    if size >= 3:
        return 7 if size <= 4 else 19
    return 1 if body != "beast" or size < 1 else 2 if size == 1 else 3


@frozen
class Attack:
    """One line of a sheet's weapon tables, as it is stored."""

    weapon: str
    mode: str
    damage: str
    skill: int
    reach: str | None  # a ranged attack has None here and a range
    range: str | None
    parry: int | None
    block: int | None
    stowed: bool


@frozen
class Sheet:
    """An imported character, the state that it was saved in, and what its program showed for it."""

    character: Character
    lost: int  # HP
    fatigue: int
    thrust: str
    swing: str
    dr: dict[str, int]
    attacks: tuple[Attack, ...]
    warnings: tuple[Msg, ...]
    other_traits: tuple[str, ...] = ()  # those that have no part in a fight

    @property
    def remarks(self) -> tuple[Msg, ...]:
        """All that the GM must see to himself: the traits that are not played, then the warnings."""
        names = tuple(Term(reminder.removesuffix(".")) for reminder in self.character.reminders)
        return (Msg("Left to the GM: {names}.", names=names), *self.warnings) if names else self.warnings

    @property
    def fighter(self) -> Fighter:
        return Fighter(
            name=self.character.name, character=self.character, lost=self.lost, fatigue=self.fatigue
        )


def checked(sheet: Sheet) -> Sheet:
    """Much is put together without validation, and what cannot be opened again must not reach a battle."""
    pictures: dict[str, Picture] = {}
    return replace(sheet, character=validate(Character, dump(sheet.character, pictures), pictures))


def read_portrait(text: str, doubts: Doubts) -> Picture | None:
    """From base64."""
    if not text:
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


def digest(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"
