"""Weapons from any program's sheet, with the skill and damage that it shows, and the shield."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from hexbattle.importers.doubts import Doubts
from hexbattle.importers.modes import mode_title
from hexbattle.importers.riders import read_resistance
from hexbattle.importers.sheet import FOURTH_EDITION, Attack
from hexbattle.messages import Msg
from hexbattle.rules import derived
from hexbattle.rules.arms import Damage, Range, Reach
from hexbattle.rules.character import Character
from hexbattle.rules.dice import Dice
from hexbattle.rules.equipment import SHIELDS, FollowUp, Mode, ShieldSize, Style, Weapon

MOST_COPIES = 5


class Arm(NamedTuple):
    """A weapon, and the sheet's line for each of its modes."""

    weapon: Weapon
    lines: tuple[Attack, ...]


def weapon_without_modes(name: str, skill: str, min_st: int, parries: list[str], **more: Any) -> Weapon:
    """Reading a mode takes its weapon, so this has a stand-in mode. `parries` are the sheet's texts."""
    return Weapon(
        name=name,
        skill=skill,
        min_st=min_st,
        unbalanced=bool(parries) and all("U" in parry for parry in parries),
        style=_style(skill, parries),
        modes=(Mode(reach=Reach((0,))),),
        ammo=None,
        **more,
    )


def _style(skill: str, parries: list[str]) -> Style:
    name = skill.casefold()
    if any("F" in parry for parry in parries):
        return "fencing"
    if "flail" in name or name == "kusari":
        return "flail"
    if parries and name in ("staff", "knife"):
        return "staff" if name == "staff" else "small"
    return "normal"


def unplayed_columns(weapon: Weapon, strength: str, parry: str) -> list[str]:
    """What the line says that the rules have no place for, in the sheet's own notation."""
    found = []
    if re.search("[‡BMR]", strength):
        found.append(f"ST {strength}")
    if "U" in parry and not weapon.unbalanced:
        found.append(f"Parry {parry}")
    return found


def as_on_the_line(
    character: Character,
    weapon: Weapon,
    mode: Mode,
    line: Attack,
    by_strength: Range | None,
    base: str,
    doubts: Doubts,
) -> Mode:
    """With the line's skill and damage. `base` is `thr` or `sw` if the damage follows one of them."""
    if mode.is_melee:
        mode = mode.but(can_parry=line.parry is not None or (line.skill > 0 and mode.can_parry))
    # `x15/x20` follows later changes of ST, so it is kept where it comes to the same.
    if mode.range and by_strength and _yards(mode.range, character.st) == _yards(by_strength, character.st):
        mode = mode.but(range=by_strength)

    ours = derived.plain_skill(character, weapon, mode) + derived.weakness(character, weapon, mode)
    mode = mode.but(skill_offset=line.skill - ours)
    if line.skill <= 0:
        doubts.add("no_skill", mode_title(line.weapon, line.mode))
    return _with_damage(character, weapon, mode, mode.damage, base) if mode.damage else mode


def _yards(span: Range, st: int) -> tuple[int | None, int]:
    return span.half.yards(st) if span.half else None, span.maximum.yards(st)


def _with_damage(character: Character, weapon: Weapon, mode: Mode, shown: Damage, base: str) -> Mode:
    """As thrust or swing plus the difference, where it is based on one: then a change of ST moves it."""
    if base not in ("thr", "sw") or shown.base or shown.dice.times != 1:
        return mode.but(damage=shown)
    bare = replace(shown, base="sw" if base == "sw" else "thr", dice=Dice(0))
    ours = derived.damage(character, weapon, mode.but(damage=bare), FOURTH_EDITION)
    assert ours is not None
    extra = Dice(shown.dice.count - ours.dice.count, shown.dice.adds - ours.dice.adds)
    if extra.count >= 0 and ours.dice.times == 1:
        return mode.but(damage=replace(bare, dice=extra))
    if shown.dice.mean < ours.dice.mean:  # the sheet has capped it at what the weapon can take
        return mode.but(damage=bare, max=shown.dice)
    return mode.but(damage=shown)


def with_follow_ups(arms: Sequence[Arm], modifiers: Sequence[Sequence[str]]) -> list[Arm]:
    """A venom is often an attack of its own, whose modifier Follow-Up names the fangs that carry it."""
    carried_by: dict[str, FollowUp] = {}
    for arm, said in zip(arms, modifiers, strict=True):
        damage = arm.weapon.modes[0].damage
        is_delayed = any(re.match("onset|delay", text, re.IGNORECASE) for text in said)
        for text in said:
            carrier = re.fullmatch(r"follow[- ]?up\W+(\w.*?)\)?", text.casefold())
            if carrier and damage and not damage.base and not is_delayed:
                rolls = (read_resistance(text) for text in said if text.casefold().startswith("resistible"))
                carried_by[carrier[1]] = FollowUp(damage=damage, resist=next(rolls, None))

    def carrying(weapon: Weapon, mode: Mode) -> Mode:
        names = f"{weapon.name} {mode.name}".casefold()
        follow_up = next((each for carrier, each in carried_by.items() if carrier in names), None)
        is_itself = follow_up and follow_up.damage == mode.damage
        return mode if mode.follow_up or is_itself or not mode.damage else mode.but(follow_up=follow_up)

    return [
        arm._replace(weapon=arm.weapon.but(modes=tuple(carrying(arm.weapon, m) for m in arm.weapon.modes)))
        for arm in arms
    ]


def _can_wound(arm: Arm) -> bool:
    return any(mode.damage and line.skill > 0 for mode, line in zip(arm.weapon.modes, arm.lines, strict=True))


def in_hand_first(arms: list[Arm]) -> list[Arm]:
    """A figure starts with its first weapon ready, and a sheet's order says nothing of that."""

    def merit(arm: Arm) -> tuple[bool, int]:
        is_sidearm = arm.weapon.style == "small" or not any(line.parry for line in arm.lines)
        return _can_wound(arm), max(line.skill for line in arm.lines) - 2 * is_sidearm

    at_hand = [arm for arm in arms if not arm.weapon.natural and not arm.weapon.stowed]
    natural = sorted((arm for arm in arms if arm.weapon.natural), key=_can_wound, reverse=True)
    return [*sorted(at_hand, key=merit, reverse=True), *natural, *(a for a in arms if a.weapon.stowed)]


def names_a_shield(words: str) -> bool:
    return re.search(r"\b(shields?|buckler|щит|баклер)\b", words.casefold()) is not None


def sizes_named(name: str, bonus: int) -> list[ShieldSize]:
    """Those in a shield's name that agree with its defense bonus, if it has one."""
    return [size for size in SHIELDS if size in name.casefold() and bonus in (0, SHIELDS[size].db)]


def with_shield(character: Character, named: list[ShieldSize], bonus: int, weight: float) -> Character:
    by_bonus: list[ShieldSize] = ["buckler", "small", "medium", "large"]
    size = next(iter(named), by_bonus[min(bonus, 3)])
    return character.but(shield=size, shield_weight=None if weight == SHIELDS[size].weight else weight)


def bonus_left_out(name: str, bonus: int) -> Msg:
    return Msg(
        "The sheet's defenses leave out the +{bonus} of “{name}”. It is added where a shield counts.",
        bonus=bonus,
        name=name,
    )
