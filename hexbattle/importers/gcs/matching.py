"""The offsets that make an untouched figure show its sheet's Move, Dodge, Parry and Block."""

import math

from hexbattle.importers.doubts import Doubts
from hexbattle.importers.gcs.gear import DEFENSES, Gear, carried
from hexbattle.importers.gcs.rows import Row
from hexbattle.importers.sheet import FOURTH_EDITION, Attack
from hexbattle.messages import Msg
from hexbattle.rules import derived
from hexbattle.rules.book.edition import basic_lift
from hexbattle.rules.character import Character
from hexbattle.rules.defense import block_score, dodge_score, parry_score
from hexbattle.rules.equipment import SHIELDS, Weapon
from hexbattle.rules.fighter import Fighter

_LIFTS_CARRIED = (1, 2, 3, 6)
_MOST_LIFT = 1000
_MOST_STEPS = 20


def match_sheet(fighter: Fighter, sheet: Row, gear: Gear, doubts: Doubts) -> Character:
    """The fighter is in the state that the sheet was saved in, since GCS's totals are for that state."""
    calc, character = sheet.calc, fighter.character
    lift = calc.pounds("basic_lift") if "basic_lift" in calc else basic_lift(character.st)
    if lift != basic_lift(character.st):
        lifting_st = round(math.sqrt(5 * max(0, lift)))
        fighter = _offset(fighter, lift=max(-_MOST_LIFT, min(_MOST_LIFT, lifting_st - character.st)))
    level = sum(carried(sheet) > round(lift * times, 4) for times in _LIFTS_CARRIED)

    db = gear.missing_db
    ours = character.has("combat_reflexes") + (SHIELDS[character.shield].db if character.shield else 0)
    fighter = _offset(fighter, **{kind: calc.whole(f"{kind}_bonus") + db - ours for kind in DEFENSES})
    unhalved = fighter.character.offsets
    moves, dodges = calc.wholes("move"), calc.wholes("dodge")
    if len(moves) > level < len(dodges):
        fighter = _with_move(fighter, moves[level])
        fighter = _offset(fighter, dodge=dodges[level] + db - dodge_score(fighter, FOURTH_EDITION))
        is_offset = fighter.character.offsets != unhalved
        if is_offset and character.fp == 0:
            doubts.warn(
                Msg(
                    "GCS halves Move and Dodge for having no FP. The figure matches its sheet;"
                    " clear its offsets in the editor if it never tires."
                )
            )
        elif is_offset and any(
            low(fighter, FOURTH_EDITION) for low in (derived.is_reeling, derived.is_tired)
        ):
            doubts.warn(
                Msg(
                    "The sheet was saved with Move and Dodge halved for low HP or FP. The figure matches it;"
                    " check its offsets in the editor when it recovers."
                )
            )
    else:
        doubts.warn(Msg("The sheet stores no Move or Dodge, so they are worked out."))
    if gear.block is not None:
        fighter = _offset(fighter, block=gear.block + db - block_score(fighter, FOURTH_EDITION))
    weapons = tuple(_with_parries(fighter, weapon, gear.lines[weapon.id], db) for weapon in character.weapons)
    return fighter.character.but(weapons=weapons)


def _offset(fighter: Fighter, **more: int) -> Fighter:
    offsets = fighter.character.offsets
    offsets = offsets.but(**{name: getattr(offsets, name) + amount for name, amount in more.items()})
    return fighter.but(character=fighter.character.but(offsets=offsets))


def _with_move(fighter: Fighter, move: int) -> Fighter:
    # Wounds halve the offset along with Move, so it may take several steps to get there.
    for _ in range(_MOST_STEPS):
        missing = move - derived.move(fighter, FOURTH_EDITION)
        if not missing:
            break
        fighter = _offset(fighter, move=missing)
    return fighter


def _with_parries(fighter: Fighter, weapon: Weapon, lines: tuple[Attack, ...], db: int) -> Weapon:
    modes = tuple(
        mode
        if line.parry is None or not mode.is_melee
        else mode.but(parry_offset=line.parry + db - parry_score(fighter, weapon, mode, FOURTH_EDITION))
        for mode, line in zip(weapon.modes, lines, strict=True)
    )
    return weapon.but(modes=modes)
