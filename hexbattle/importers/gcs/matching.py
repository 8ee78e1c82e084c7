"""The offsets that make an untouched figure show its sheet's Move, Dodge, Parry and Block."""

from hexbattle.importers.doubts import Doubts
from hexbattle.importers.gcs.gear import DEFENSES, Gear, carried
from hexbattle.importers.gcs.rows import Row
from hexbattle.importers.sheet import FOURTH_EDITION
from hexbattle.importers.totals import load_level, with_lift, with_move, with_offsets, with_parries
from hexbattle.messages import Msg
from hexbattle.rules import derived
from hexbattle.rules.book.edition import basic_lift
from hexbattle.rules.character import Character
from hexbattle.rules.defense import block_score, dodge_score
from hexbattle.rules.equipment import SHIELDS
from hexbattle.rules.fighter import Fighter


def match_sheet(fighter: Fighter, sheet: Row, gear: Gear, doubts: Doubts) -> Character:
    """The fighter is in the state that the sheet was saved in, since GCS's totals are for that state."""
    calc, character = sheet.calc, fighter.character
    lift = calc.pounds("basic_lift") if "basic_lift" in calc else basic_lift(character.st)
    fighter, level = with_lift(fighter, lift), load_level(carried(sheet), lift)

    db = gear.missing_db
    ours = character.has("combat_reflexes") + (SHIELDS[character.shield].db if character.shield else 0)
    fighter = with_offsets(fighter, **{kind: calc.whole(f"{kind}_bonus") + db - ours for kind in DEFENSES})
    unhalved = fighter.character.offsets
    moves, dodges = calc.wholes("move"), calc.wholes("dodge")
    if len(moves) > level < len(dodges):
        fighter = with_move(fighter, moves[level])
        fighter = with_offsets(fighter, dodge=dodges[level] + db - dodge_score(fighter, FOURTH_EDITION))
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
        fighter = with_offsets(fighter, block=gear.block + db - block_score(fighter, FOURTH_EDITION))
    weapons = tuple(with_parries(fighter, weapon, gear.lines[weapon.id], db) for weapon in character.weapons)
    return fighter.character.but(weapons=weapons)
