"""The offsets that make an untouched figure show its GCA sheet's Move, Dodge, Parry and Block."""

from hexbattle.importers.arms import bonus_left_out
from hexbattle.importers.doubts import Doubts
from hexbattle.importers.gca.attacks import attack_modes, line_of
from hexbattle.importers.gca.entries import Entry
from hexbattle.importers.gca.gear import Gear, defense_bonus
from hexbattle.importers.gca.outfit import POUNDS_IN_A_KILOGRAM, Outfit
from hexbattle.importers.sheet import FOURTH_EDITION
from hexbattle.importers.totals import load_level, with_lift, with_move, with_offsets, with_parries
from hexbattle.messages import Msg
from hexbattle.rules.book.edition import basic_lift
from hexbattle.rules.character import Character
from hexbattle.rules.defense import block_score, dodge_score
from hexbattle.rules.equipment import SHIELDS
from hexbattle.rules.fighter import Fighter

_LOADS = ("no", "light", "medium", "heavy", "x-heavy")


def match_sheet(outfit: Outfit, gear: Gear, doubts: Doubts) -> Character:
    """GCA's totals are those of an unhurt character, and its Dodge is before encumbrance."""
    character = gear.character
    lift = basic_lift(int(outfit.score("lifting st", character.st)))
    if outfit.score("metric"):
        doubts.warn(
            Msg("The sheet is in metric units. Weights are converted; check the ranges and the load.")
        )
        lift = round(outfit.score("basic lift") * POUNDS_IN_A_KILOGRAM) or lift
    else:
        lift = outfit.score("basic lift", lift)
    fighter, level = (
        with_lift(Fighter(name=character.name, character=character), lift),
        load_level(gear.pounds, lift),
    )
    if (move := f"{_LOADS[level]} encumbrance move") in outfit.attributes:
        fighter = with_move(fighter, int(outfit.score(move)))

    db = _defense_bonus(outfit, gear.shield)
    shield_db = SHIELDS[character.shield].db if character.shield else 0
    reflexes = 1 if character.has("combat_reflexes") else 0
    # The attributes Parry and Block are bonuses, and hold that of Combat Reflexes.
    bonuses = {kind: int(outfit.score(kind, reflexes)) - reflexes for kind in ("parry", "block")}
    fighter = with_offsets(fighter, **{kind: bonus + db - shield_db for kind, bonus in bonuses.items()})
    fighter = with_offsets(fighter, dodge=db - shield_db)

    missing = 0 if outfit.sheet.flag("settings/applydbtoactivedefenses") else db
    if missing:
        doubts.warn(bonus_left_out(gear.shield.name if gear.shield else "DB", missing))
    if "dodge" in outfit.attributes:
        beyond = int(outfit.score("dodge")) - level - dodge_score(fighter, FOURTH_EDITION)
        # Even a sheet that counts DB in its defenses may add it to Dodge only when it prints.
        fighter = with_offsets(fighter, dodge=beyond + (db if missing or beyond < 0 else 0))
    else:
        doubts.warn(Msg("The sheet stores no Move or Dodge, so they are worked out."))
    if gear.shield and (block := _block(outfit, gear.shield, missing, db)):
        fighter = with_offsets(fighter, block=block - block_score(fighter, FOURTH_EDITION))
    weapons = (with_parries(fighter, weapon, gear.lines[weapon.id], missing) for weapon in character.weapons)
    return fighter.character.but(weapons=tuple(weapons))


def _defense_bonus(outfit: Outfit, shield: Entry | None) -> int:
    """The attribute DB has that of rings and spells, and in some data files the shield's too."""
    general = int(outfit.score("db"))
    if shield is None:
        return general
    sources = outfit.attributes["db"].text("bonuslist") if general else ""
    is_apart = sources and shield.name not in sources
    return general + defense_bonus(shield) if is_apart else max(general, defense_bonus(shield))


def _block(outfit: Outfit, shield: Entry, missing: int, db: int) -> int | None:
    """With DB: that of the shield's own line, or else of the skill that it is used with."""
    modes = attack_modes(shield)
    if scores := [score for mode in modes if (score := line_of(shield, mode).block)]:
        return max(scores) + missing
    used = {mode.text("charskillusedkey").removeprefix("k") for mode in modes}
    skills = [skill for skill in outfit.listed("skills") if skill.text("blocklevel").isdecimal()]
    fitting = [skill for skill in skills if skill.key in used] or [s for s in skills if s.name == "Shield"]
    return max((skill.whole("blocklevel") + db for skill in fitting), default=None)
