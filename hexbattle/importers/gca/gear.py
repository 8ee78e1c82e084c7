"""What a GCA sheet's character holds and carries: weapons in order, the shield, and the load."""

from typing import NamedTuple

from hexbattle.importers.arms import (
    MOST_COPIES,
    Arm,
    in_hand_first,
    names_a_shield,
    sizes_named,
    with_follow_ups,
    with_shield,
)
from hexbattle.importers.doubts import Doubts
from hexbattle.importers.gca.attacks import attack_modes, damage_text, line_of, read_arm
from hexbattle.importers.gca.entries import Entry, Node, too_many
from hexbattle.importers.gca.outfit import Outfit
from hexbattle.importers.gca.traits import SECTIONS, modifiers
from hexbattle.importers.notation import leading_number
from hexbattle.importers.sheet import Attack
from hexbattle.importers.spell_texts import read_kind
from hexbattle.importers.totals import with_load
from hexbattle.rules.character import Character, with_ids

_MOST_MODES = 1000


class Gear(NamedTuple):
    character: Character
    attacks: tuple[Attack, ...]
    lines: dict[str, tuple[Attack, ...]]  # by weapon id, one for each mode
    shield: Entry | None
    pounds: float  # all that is carried


def equip(character: Character, outfit: Outfit, worn: list[Entry], doubts: Doubts) -> Gear:
    """Adds weapons, shield and load to a character that has its attributes, skills and armor."""
    traits = [entry for section in SECTIONS for entry in outfit.listed(section)]
    # The bite comes first in GCA's alphabet, and the punch is what a figure should start with.
    bare = sorted(outfit.listed("attributes"), key=lambda entry: entry.name != "Punch")
    skills, spells = outfit.listed("skills"), outfit.listed("spells")
    if (
        sum(len(attack_modes(entry)) for entry in (*traits, *bare, *skills, *spells, *outfit.equipment))
        > _MOST_MODES
    ):
        raise too_many("attackmodes", _MOST_MODES)

    # Brawling and Karate list the punch and the kick again.
    known = {_blow(mode) for entry in bare for mode in attack_modes(entry)}
    natural = [(entry, attack_modes(entry)) for entry in (*traits, *bare)]
    natural += [(skill, [m for m in attack_modes(skill) if _blow(m) not in known]) for skill in skills]
    # A jet or a touch strikes as a weapon does. A missile's or an area's damage is the spell's own.
    natural += [
        (spell, attack_modes(spell)) for spell in spells if read_kind(spell.text("ref/class")) == "regular"
    ]
    natural = [(entry, modes) for entry, modes in natural if modes]
    arms = with_follow_ups(
        [read_arm(character, entry, modes, doubts) for entry, modes in natural],
        [[str(modifier) for modifier in modifiers(entry)] for entry, _ in natural],
    )

    shield = _shield(outfit)
    for item in outfit.equipment:
        arms += _held(character, outfit, item, item is shield, doubts)
    arms = in_hand_first(arms)
    weapons = with_ids(arm.weapon for arm in arms)
    character = character.but(weapons=weapons)
    if shield:
        bonus = defense_bonus(shield)
        sizes = sizes_named(shield.name, bonus)
        character = with_shield(character, sizes, bonus, outfit.pounds_of_one(shield))

    carried = [item for item in outfit.equipment if outfit.is_carried(item) or item in worn]
    pounds = round(sum(map(outfit.pounds, carried)), 4)
    attacks = [
        line_of(entry, mode) for entry in (*traits, *bare, *skills, *spells) for mode in attack_modes(entry)
    ]
    attacks += [
        line_of(item, mode, not outfit.is_carried(item))
        for item in outfit.equipment
        for mode in attack_modes(item)
    ]
    return Gear(
        with_load(character, pounds),
        tuple(attacks),
        {weapon.id: arm.lines for weapon, arm in zip(weapons, arms, strict=True)},
        shield,
        pounds,
    )


def _blow(mode: Node) -> tuple[str, str, str]:
    return mode.text("name").lower(), damage_text(mode), mode.text("charskillscore")


def _held(character: Character, outfit: Outfit, item: Entry, is_shield: bool, doubts: Doubts) -> list[Arm]:
    modes = attack_modes(item)
    if not modes:
        return []
    if is_shield:  # it is on the arm, not in the hand, and is weighed as the shield
        return [read_arm(character, item, modes, doubts)]
    if item.count > MOST_COPIES:
        doubts.add("count", f"{item.title} ×{item.count}")
    # What is not in the loadout is at hand for the GM, but weighs nothing on the sheet.
    is_carried = outfit.is_carried(item)
    pounds = outfit.pounds_of_one(item) if is_carried else 0
    arm = read_arm(character, item, modes, doubts, pounds, stowed=not is_carried)
    return [arm] * min(item.count, MOST_COPIES)


def defense_bonus(item: Entry) -> int:
    return max(0, leading_number(item.text("armordata/chardb") or item.text("armordata/db")) or 0)


def _shield(outfit: Outfit) -> Entry | None:
    """The loadout's, or else the best that is carried. Enchanted armor has a defense bonus too."""
    chosen = outfit.chosen("shielditems")
    shields = [
        item
        for item in filter(outfit.is_carried, outfit.equipment)
        if item.key in chosen or (defense_bonus(item) and names_a_shield(f"{item.name} {item.text('cat')}"))
    ]
    return max(shields, key=lambda item: (item.key in chosen, defense_bonus(item)), default=None)
