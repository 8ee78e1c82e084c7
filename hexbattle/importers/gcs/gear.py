"""What a sheet's character holds and carries: weapons in order, the shield, and the load."""

import re
from typing import NamedTuple

from hexbattle.importers.doubts import Doubts
from hexbattle.importers.gcs.attacks import Arm, read_arm, visible_modes
from hexbattle.importers.gcs.rows import Row
from hexbattle.importers.sheet import FOURTH_EDITION, Attack
from hexbattle.messages import Msg
from hexbattle.rules import derived
from hexbattle.rules.character import Character, with_ids
from hexbattle.rules.equipment import SHIELDS, ShieldSize

MOST_COPIES = 5


class Gear(NamedTuple):
    character: Character
    attacks: tuple[Attack, ...]  # in the sheet's order
    lines: dict[str, tuple[Attack, ...]]  # by weapon id, one for each mode
    block: int | None


def equip(character: Character, sheet: Row, traits: list[Row], doubts: Doubts) -> Gear:
    """Adds weapons, shield and load to a character that has its attributes, skills and armor."""
    equipment = list(sheet.walk("equipment"))
    others = [*sheet.walk("skills"), *sheet.walk("spells")]
    found = [
        (row, read_arm(character, row, rows is equipment, doubts))
        for rows in (traits, equipment, others)
        for row in rows
        if visible_modes(row)
    ]
    blocks = {row.place: block for row, arm in found if (block := _block(arm)) is not None}
    shields = [row for row in equipment if row.is_equipped and _defense_bonus(row) and _is_shield(row)]
    shields += [row for row, _ in found if row.place in blocks]
    shield = max(shields, key=lambda row: (blocks.get(row.place, 0), _defense_bonus(row)), default=None)

    arms: list[Arm] = []
    for row, arm in found:
        if row is shield:  # it is on the arm, not in the hand, and is weighed as the shield
            arms.append(arm._replace(weapon=arm.weapon.but(natural=True, weight=0)))
        else:
            arms += _copies(row, arm, equipment, doubts)
    arms = _in_hand_first(arms)
    weapons = with_ids(arm.weapon for arm in arms)
    character = character.but(weapons=weapons)
    if shield:
        character = _with_shield(character, shield, doubts)
    return Gear(
        character.but(gear_weight=max(0, round(carried(sheet) - derived.load(character, FOURTH_EDITION), 4))),
        tuple(line for _, arm in found for line in arm.lines),
        {weapon.id: arm.lines for weapon, arm in zip(weapons, arms, strict=True)},
        blocks.get(shield.place) if shield else None,
    )


def carried(sheet: Row) -> float:
    """Pounds. A container's weight includes its contents, and the unequipped weighs too."""
    return round(sum(row.calc.pounds("extended_weight") for row in sheet.rows("equipment")), 4)


def _block(arm: Arm) -> int | None:
    return max((line.block for line in arm.lines if line.block is not None and not line.stowed), default=None)


def _defense_bonus(row: Row) -> int:
    return max(0, min(row.bonus(defense) for defense in ("dodge", "parry", "block")))


def _is_shield(row: Row) -> bool:
    """A ring of protection has a defense bonus too."""
    return re.search(r"\b(shields?|buckler)\b", " ".join([row.name.casefold(), *row.tags])) is not None


def _with_shield(character: Character, row: Row, doubts: Doubts) -> Character:
    # Some sheets leave the bonus to the player, as a note for attacks from the front.
    noted = max((int(amount) for _, amount in row.features("conditional_modifier")), default=0)
    bonus = _defense_bonus(row) or max(0, noted)
    named = [size for size in SHIELDS if size in row.name.casefold()]
    by_bonus: list[ShieldSize] = ["buckler", "small", "medium", "large"]
    fitting = [size for size in named if bonus in (0, SHIELDS[size].db)]
    size = next(iter(fitting), by_bonus[min(bonus, 3)])
    if not _defense_bonus(row):
        doubts.warn(
            Msg(
                "The sheet's defenses have no bonus for “{name}”. The figure's offsets keep it so.",
                name=row.name,
            )
        )
    weight = round(row.own_weight / max(1, row.quantity), 4)
    return character.but(shield=size, shield_weight=None if weight == SHIELDS[size].weight else weight)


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


def _can_wound(arm: Arm) -> bool:
    return any(mode.damage and line.skill > 0 for mode, line in zip(arm.weapon.modes, arm.lines, strict=True))


def _in_hand_first(arms: list[Arm]) -> list[Arm]:
    """A figure starts with its first weapon ready, and a sheet's order says nothing of that."""

    def merit(arm: Arm) -> tuple[bool, int]:
        is_sidearm = arm.weapon.style == "small" or not any(line.parry for line in arm.lines)
        return _can_wound(arm), max(line.skill for line in arm.lines) - 2 * is_sidearm

    at_hand = [arm for arm in arms if not arm.weapon.natural and not arm.weapon.stowed]
    natural = sorted((arm for arm in arms if arm.weapon.natural), key=_can_wound, reverse=True)
    return [*sorted(at_hand, key=merit, reverse=True), *natural, *(a for a in arms if a.weapon.stowed)]
