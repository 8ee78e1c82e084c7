"""A sheet's weapons and natural attacks, with the skill and damage that it shows."""

import re
from typing import NamedTuple

from hexbattle.importers.doubts import Doubts
from hexbattle.importers.gcs.rows import Row
from hexbattle.importers.gcs.skills import skill_for
from hexbattle.importers.gcs.traits import modifiers
from hexbattle.importers.notation import leading_number, read_damage, read_range, read_reach, read_shots
from hexbattle.importers.sheet import FOURTH_EDITION, Attack
from hexbattle.model import LONGEST_NAME
from hexbattle.rules import derived
from hexbattle.rules.arms import Damage, Range, Reach
from hexbattle.rules.character import Character
from hexbattle.rules.dice import Dice
from hexbattle.rules.equipment import Mode, Style, Weapon
from hexbattle.rules.notation import parse_range

_NOTE_LENGTH = 2000


class Arm(NamedTuple):
    """A weapon, and the sheet's line for each of its modes."""

    weapon: Weapon
    lines: tuple[Attack, ...]


def visible_modes(row: Row) -> list[Row]:
    return [mode for mode in row.rows("weapons") if not mode.flag("hide")]


def read_arm(character: Character, row: Row, is_equipment: bool, doubts: Doubts) -> Arm:
    """The weapon on a row that has visible modes. Its parries are matched to the sheet later."""
    rows = visible_modes(row)
    stowed = is_equipment and not row.is_equipped
    lines = tuple(_line(row, mode, stowed) for mode in rows)
    parries = [
        _field(mode, "parry") for mode, line in zip(rows, lines, strict=True) if line.parry is not None
    ]
    skill = skill_for(character, row, rows[0])
    weapon = Weapon(
        name=lines[0].weapon,
        skill=skill,
        weight=round(row.own_weight / max(1, row.quantity), 4) if is_equipment else 0,
        min_st=_min_st(rows[0]),
        unbalanced=bool(parries) and all("U" in parry for parry in parries),
        style=_style(skill, parries),
        modes=(Mode(reach=Reach((0,))),),
        natural=not is_equipment,
        stowed=stowed,
        ammo=None,
    )
    modes = [
        _mode(character, weapon, row, mode, line, doubts) for mode, line in zip(rows, lines, strict=True)
    ]
    return Arm(weapon.but(modes=tuple(modes)), lines)


def _field(mode: Row, key: str) -> str:
    return mode.calc.text(key) or mode.text(key)


def _min_st(mode: Row) -> int:
    return max(0, leading_number(_field(mode, "strength")) or 0)


def _is_ranged(mode: Row) -> bool:
    if "type" in mode:
        return mode.text("type") == "ranged_weapon"
    letter = mode.text("id")[:1]
    return letter == "W" if letter in ("w", "W") else bool(_field(mode, "range"))


def _line(row: Row, mode: Row, stowed: bool) -> Attack:
    is_ranged = _is_ranged(mode)
    # The raw value says whether there is such a defense; only the computed one is its score.
    parry, block = (
        None if is_ranged or mode.text(key).lower() == "no" else leading_number(mode.calc.text(key))
        for key in ("parry", "block")
    )
    return Attack(
        weapon=row.name or mode.text("usage")[:LONGEST_NAME] or "?",
        mode=row.filled(mode.text("usage"))[:LONGEST_NAME],
        damage=mode.calc.as_stored("damage"),
        skill=mode.calc.whole("level"),
        reach=None if is_ranged else _field(mode, "reach"),
        range=_field(mode, "range") if is_ranged else None,
        parry=parry,
        block=block,
        stowed=stowed,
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


def _mode(character: Character, weapon: Weapon, row: Row, raw: Row, line: Attack, doubts: Doubts) -> Mode:
    title = f"{line.weapon} ({line.mode})" if line.mode else line.weapon
    skill, min_st = skill_for(character, row, raw), _min_st(raw)
    mode = weapon.modes[0].but(
        name=line.mode,
        skill=None if skill == weapon.skill else skill,
        min_st=None if min_st == weapon.min_st else min_st,
        two_handed=any(mark in _field(raw, "strength") for mark in "†‡"),
        can_parry=line.parry is not None
        or (line.skill > 0 and leading_number(raw.text("parry")) is not None),
    )
    unplayed = _unplayed(weapon, raw)
    if line.range is None:
        mode = mode.but(reach=read_reach(line.reach or "") or Reach((0, 1)))
        if read_reach(line.reach or "") is None:
            doubts.add("reach", title)
    else:
        mode = _ranged(character, weapon, mode, raw, unplayed)
        if read_range(line.range) is None:
            doubts.add("range", title)
    if unplayed:
        doubts.add("detail", f"{title}: {', '.join(unplayed)}")

    ours = derived.plain_skill(character, weapon, mode) + derived.weakness(character, weapon, mode)
    mode = mode.but(skill_offset=line.skill - ours)
    if line.skill <= 0:
        doubts.add("no_skill", title)

    damage, is_whole = read_damage(raw.calc.text("damage"))
    if damage:
        mode = _with_damage(character, weapon, mode, damage, "" if "rated_strength" in row else _base(raw))
    if damage and damage.type == "fat":
        doubts.add("fatigue", title)
    if not is_whole:
        doubts.add(
            "part_damage" if damage else "no_damage", f"{title} “{line.damage}”" if line.damage else title
        )
    notes = [
        "" if is_whole else line.damage,
        *unplayed,
        row.filled(raw.text("usage_notes")),
        ", ".join(map(str, modifiers(row))) if weapon.natural else "",
    ]
    return mode.but(notes="; ".join(filter(None, notes))[:_NOTE_LENGTH])


def _unplayed(weapon: Weapon, raw: Row) -> list[str]:
    """What the line says that the rules have no place for, in the sheet's own notation."""
    found = []
    if (rate := _field(raw, "rate_of_fire")) not in ("", "1", "-", "0"):
        found.append(f"RoF {rate}")
    if "‡" in (strength := _field(raw, "strength")):
        found.append(f"ST {strength}")
    if "U" in (parry := _field(raw, "parry")) and not weapon.unbalanced:
        found.append(f"Parry {parry}")
    return found


def _ranged(character: Character, weapon: Weapon, mode: Mode, raw: Row, unplayed: list[str]) -> Mode:
    accuracy, shots = _field(raw, "accuracy"), read_shots(_field(raw, "shots"))
    if not re.fullmatch(r"\+?\d{0,3}|-", accuracy):
        unplayed.append(f"Acc {accuracy}")
    if shots is None:
        unplayed.append(f"Shots {_field(raw, 'shots')}")
    if "min" in _field(raw, "range").lower():
        unplayed.append(f"Range {_field(raw, 'range')}")
    shown, by_strength = read_range(_field(raw, "range")), read_range(raw.text("range"))
    # `x15/x20` follows later changes of ST, so it is kept where it comes to the same.
    is_same = shown and by_strength and _yards(shown, character.st) == _yards(by_strength, character.st)
    is_thrown = shots.thrown if shots and _field(raw, "shots") else mode.name.casefold().startswith("throw")
    return mode.but(
        reach=None,
        range=by_strength if is_same else shown or parse_range("100"),
        acc=leading_number(accuracy) or 0,
        shots=shots.shots if shots else 1,
        reload=shots.reload if shots else 0,
        thrown=is_thrown and not weapon.natural,
        can_parry=True,
    )


def _yards(span: Range, st: int) -> tuple[int | None, int]:
    return span.half.yards(st) if span.half else None, span.maximum.yards(st)


def _base(raw: Row) -> str:
    return raw.part("damage").text("st").removesuffix("_leveled")


def _with_damage(character: Character, weapon: Weapon, mode: Mode, shown: Damage, base: str) -> Mode:
    """As thrust or swing plus the difference, where it is based on one: then a change of ST moves it."""
    if base not in ("thr", "sw") or shown.dice.times != 1:
        return mode.but(damage=shown)
    bare = Damage("sw" if base == "sw" else "thr", Dice(0), shown.type, shown.divisor)
    ours = derived.damage(character, weapon, mode.but(damage=bare), FOURTH_EDITION)
    assert ours is not None
    extra = Dice(shown.dice.count - ours.dice.count, shown.dice.adds - ours.dice.adds)
    if extra.count >= 0 and ours.dice.times == 1:
        return mode.but(damage=Damage(bare.base, extra, shown.type, shown.divisor))
    if shown.dice.mean < ours.dice.mean:  # GCS has capped it at what the weapon can take
        return mode.but(damage=bare, max=shown.dice)
    return mode.but(damage=shown)
