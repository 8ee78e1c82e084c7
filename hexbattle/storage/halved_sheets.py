"""Format 1 had no rule for low FP, so a sheet saved with them got its halved Move and Dodge as offsets."""

import math
from typing import Any

from hexbattle.files import validate
from hexbattle.messages import Problem
from hexbattle.rules import derived
from hexbattle.rules.character import Character
from hexbattle.rules.defense import dodge_score
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.ruleset import RuleSet

_FOURTH = RuleSet(edition="4e")  # the only edition in which offsets count
_HOLDERS = ("figures", "party", "parties", "members", "characters")


def without_halving_offsets(old: dict[str, Any]) -> dict[str, Any]:
    """Takes them back wherever a file holds characters, or the rule would halve those a second time."""
    lists = {key: old[key] for key in _HOLDERS if isinstance(old.get(key), list)}
    return old | {key: [_mended(entry) for entry in entries] for key, entries in lists.items()}


def _mended(entry: Any) -> Any:
    if not isinstance(entry, dict):
        return entry
    if isinstance(entry.get("character"), dict):
        return entry | {"character": _mended_sheet(entry["character"], entry)}
    return _mended_sheet(without_halving_offsets(entry), {})


def _mended_sheet(fields: dict[str, Any], state: dict[str, Any]) -> dict[str, Any]:
    if not (fields.get("source") and fields.get("offsets")):
        return fields
    try:
        character = validate(Character, fields | {"portrait": None}, {})
        wounds = {key: state[key] for key in ("lost", "fatigue") if key in state}
        fighter = validate(Fighter, {"name": "?", "character": character, **wounds}, {})
    except Problem:
        return fields  # The file's own reader will say what is wrong.
    if not _was_halved(character):
        return fields
    # Parry is never halved, so its offset is what the sheet adds to every defense.
    offsets = character.offsets.but(move=0, dodge=character.offsets.parry)
    if derived.is_tired(fighter, _FOURTH):
        shown = fighter.but(fatigue=0)
        now = fighter.but(character=character.but(offsets=offsets))
        offsets = offsets.but(dodge=offsets.dodge + dodge_score(shown, _FOURTH) - dodge_score(now, _FOURTH))
    return fields | {"offsets": offsets.model_dump()}


def _was_halved(character: Character) -> bool:
    """Whether its offsets give the Move of a sheet halved for FP, or for both FP and HP."""
    offsets, book = character.offsets, _FOURTH.book
    if offsets.move >= 0 or offsets.dodge >= offsets.parry or not derived.full_fp(character, _FOURTH):
        return False
    load, basic = derived.encumbrance(character, _FOURTH), derived.basic_move(character)
    move = book.loaded_move(basic, load) + offsets.move
    # GCS halves before it takes the load off.
    tired, tired_and_hurt = (book.loaded_move(math.ceil(basic / by), load) for by in (2, 4))
    return move == tired or book.halve(move) == tired_and_hurt
