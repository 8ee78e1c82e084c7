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
    mended = _with_offsets(fighter, move=0, dodge=character.offsets.parry)
    if derived.is_tired(fighter, _FOURTH):  # it keeps the numbers that it had, which are its sheet's
        move, dodge = _agility(fighter.but(fatigue=0))
        nearest = (_with_offsets(mended, move=offset) for offset in (0, -1, -2, -3))
        mended = min(nearest, key=lambda each: abs(_agility(each)[0] - move))
        mended = _with_offsets(mended, dodge=character.offsets.parry + dodge - _agility(mended)[1])
    return fields | {"offsets": mended.character.offsets.model_dump()}


def _with_offsets(fighter: Fighter, **offsets: int) -> Fighter:
    character = fighter.character
    return fighter.but(character=character.but(offsets=character.offsets.but(**offsets)))


def _agility(fighter: Fighter) -> tuple[int, int]:
    return derived.move(fighter, _FOURTH), dodge_score(fighter, _FOURTH)


def _was_halved(character: Character) -> bool:
    """Whether a sheet saved with low FP explains its offsets, and does so better than any other."""
    if not derived.full_fp(character, _FOURTH):
        return False
    tired, rested = (
        min(_misfit(character, is_hurt, is_tired) for is_hurt in (False, True)) for is_tired in (True, False)
    )
    return tired <= 1 and tired < rested


def _misfit(character: Character, is_hurt: bool, is_tired: bool) -> int:
    """How far its Move and Dodge are from those that GCS shows in that state."""
    unhurt = Fighter(name="?", character=character)
    load, by = derived.encumbrance(character, _FOURTH), (2 if is_hurt else 1) * (2 if is_tired else 1)
    # GCS halves with the bonuses in, and before it takes the load off.
    unloaded = dodge_score(_with_offsets(unhurt, dodge=character.offsets.parry), _FOURTH) + load
    dodge = max(1, math.ceil(unloaded / by) - load)
    move = _FOURTH.book.loaded_move(math.ceil(derived.basic_move(character) / by), load)
    ours = _agility(unhurt.but(lost=derived.full_hp(character, _FOURTH)) if is_hurt else unhurt)
    return 2 * abs(ours[0] - move) + abs(ours[1] - dodge)
