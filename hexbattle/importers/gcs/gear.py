"""What a sheet's character holds and carries: weapons in order, the shield, and the load."""

import re
from typing import NamedTuple

from hexbattle.importers.arms import (
    MOST_COPIES,
    Arm,
    bonus_left_out,
    in_hand_first,
    names_a_shield,
    sizes_named,
    with_follow_ups,
    with_shield,
)
from hexbattle.importers.doubts import Doubts
from hexbattle.importers.gcs.attacks import read_arm, visible_modes
from hexbattle.importers.gcs.rows import Row
from hexbattle.importers.gcs.spells import is_played_as_spell
from hexbattle.importers.gcs.traits import modifiers
from hexbattle.importers.sheet import Attack
from hexbattle.importers.totals import with_load
from hexbattle.messages import Msg
from hexbattle.rules.character import Character, with_ids
from hexbattle.rules.equipment import SHIELDS

DEFENSES = ("dodge", "parry", "block")


class Gear(NamedTuple):
    character: Character
    attacks: tuple[Attack, ...]  # in the sheet's order
    lines: dict[str, tuple[Attack, ...]]  # by weapon id, one for each mode
    block: int | None
    missing_db: int  # of the shield, where the sheet leaves it out of its totals


def equip(character: Character, sheet: Row, traits: list[Row], doubts: Doubts) -> Gear:
    """Adds weapons, shield and load to a character that has its attributes, skills and armor."""
    equipment = list(sheet.walk("equipment"))
    others = [*sheet.walk("skills"), *sheet.walk("spells")]
    found = [
        (row, read_arm(character, row, rows is equipment, Doubts() if is_played_as_spell(row) else doubts))
        for rows in (traits, equipment, others)
        for row in rows
        if visible_modes(row)
    ]
    armed = [row for row, _ in found]
    said = [[str(modifier) for modifier in modifiers(row)] for row in armed]
    found = list(zip(armed, with_follow_ups([arm for _, arm in found], said), strict=True))
    blocks = {row.place: block for row, arm in found if (block := _block(arm)) is not None}
    shields = [row for row in equipment if row.is_equipped and _defense_bonus(row) and is_shield(row)]
    shields += [row for row, _ in found if row.place in blocks]
    shield = max(
        shields, key=lambda row: (is_shield(row), blocks.get(row.place, 0), _defense_bonus(row)), default=None
    )

    arms: list[Arm] = []
    for row, arm in found:
        if row is shield:  # it is on the arm, not in the hand, and is weighed as the shield
            arms.append(arm._replace(weapon=arm.weapon.but(natural=True, weight=0)))
        elif not is_played_as_spell(row):
            arms += _copies(row, arm, equipment, doubts)
    arms = in_hand_first(arms)
    weapons = with_ids(arm.weapon for arm in arms)
    character = character.but(weapons=weapons)
    missing_db = 0
    if shield:
        active = [*traits, *(row for row in equipment if row.is_equipped)]
        character, missing_db = _with_shield(character, shield, active, doubts)
    return Gear(
        with_load(character, carried(sheet)),
        tuple(line for _, arm in found for line in arm.lines),
        {weapon.id: arm.lines for weapon, arm in zip(weapons, arms, strict=True)},
        blocks.get(shield.place) if shield else None,
        missing_db,
    )


def carried(sheet: Row) -> float:
    """Pounds. A container's weight includes its contents, and the unequipped weighs too."""
    return round(sum(row.calc.pounds("extended_weight") for row in sheet.rows("equipment")), 4)


def _block(arm: Arm) -> int | None:
    return max((line.block for line in arm.lines if line.block is not None and not line.stowed), default=None)


def _defense_bonus(row: Row) -> int:
    return max(0, min(row.bonus(defense) for defense in DEFENSES))


def is_shield(row: Row) -> bool:
    """A ring of protection has a defense bonus too."""
    return names_a_shield(" ".join([row.name, *row.tags]))


def _noted_bonus(row: Row) -> int:
    """Many sheets leave the bonus to the player, as a note for attacks from the front."""
    noted = [
        int(amount)
        for feature, amount in row.features("conditional_modifier")
        if re.search(r"defen|dodge|parry|block|\bDB\b|front|защит", feature.text("situation"), re.IGNORECASE)
    ]
    return max([0, *noted, *map(int, re.findall(r"\bDB:? ?\+?(\d)\b", row.notes))])


def _with_shield(character: Character, row: Row, active: list[Row], doubts: Doubts) -> tuple[Character, int]:
    """Also gives the part of its bonus that the sheet's totals lack."""
    bonus = _defense_bonus(row) or _noted_bonus(row)
    fitting = sizes_named(row.name, bonus) if is_shield(row) else []
    character = with_shield(character, fitting, bonus, row.weight_of_one)
    # Some keep the bonus in a trait of its own, and some give it to only one or two of the defenses.
    is_counted = any(row.bonus(defense) for defense in DEFENSES) or any(
        _defense_bonus(other) and (is_shield(other) or "DB" in other.name) for other in active
    )
    if is_counted:
        return character, 0
    if not (bonus or fitting):
        text = Msg(
            "The sheet's defenses have no bonus for “{name}”. The figure's offsets keep it so.", name=row.name
        )
        doubts.warn(text)
        return character, 0
    bonus = bonus or SHIELDS[fitting[0]].db
    doubts.warn(bonus_left_out(row.name, bonus))
    return character, bonus


def _copies(row: Row, arm: Arm, equipment: list[Row], doubts: Doubts) -> list[Arm]:
    if arm.weapon.natural:
        return [arm]
    if row.quantity > MOST_COPIES:
        doubts.add("count", f"{row.name} ×{row.quantity}")
    kinds = {tag.removeprefix("uses") for tag in row.tags if tag.startswith("usesammotype:")}
    # Many sheets list a bow and no arrows; theirs are not counted.
    ammo = sum(_how_many(other) for other in equipment if kinds & set(other.tags)) or None
    return [arm._replace(weapon=arm.weapon.but(ammo=ammo))] * max(1, min(row.quantity, MOST_COPIES))


def _how_many(row: Row) -> int:
    return row.quantity * (_how_many(row.parent) if row.parent else 1)
