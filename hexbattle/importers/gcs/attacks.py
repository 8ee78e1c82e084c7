"""A sheet's weapons and natural attacks, with the skill and damage that it shows."""

from hexbattle.importers.arms import Arm, as_on_the_line, unplayed_columns, weapon_without_modes
from hexbattle.importers.doubts import Doubts
from hexbattle.importers.gcs.rows import Row
from hexbattle.importers.gcs.skills import skill_for
from hexbattle.importers.gcs.traits import modifiers
from hexbattle.importers.modes import Written, read_min_st, read_mode
from hexbattle.importers.notation import leading_number, read_range
from hexbattle.importers.sheet import Attack
from hexbattle.model import LONGEST_NAME
from hexbattle.rules.character import Character
from hexbattle.rules.equipment import Mode, Weapon


def visible_modes(row: Row) -> list[Row]:
    return [mode for mode in row.rows("weapons") if not mode.flag("hide")]


def written_damage(raw: Row) -> str:
    """Lists that were never opened in a newer GCS hold only the parts of it."""
    if shown := raw.calc.text("damage"):
        return shown
    parts = raw.part("damage")
    base, adds = _base(raw), parts.text("base")
    sign = "+" if base and adds[:1].isdecimal() else ""
    divisor = f"({parts.text('armor_divisor')})" if parts.number("armor_divisor") not in (0, 1) else ""
    fragments = f" [{parts.text('fragmentation')}]" if parts.text("fragmentation") else ""
    return f"{base}{sign}{adds}{divisor} {parts.text('type')}{fragments}".strip()


def read_arm(character: Character, row: Row, is_equipment: bool, doubts: Doubts) -> Arm:
    """The weapon on a row that has visible modes. Its parries are matched to the sheet later."""
    rows = visible_modes(row)
    stowed = is_equipment and not row.is_equipped
    lines = tuple(_line(row, mode, stowed) for mode in rows)
    parrying = [mode for mode, line in zip(rows, lines, strict=True) if line.parry is not None]
    weapon = bare_weapon(row, skill_for(character, row, rows[0]), parrying).but(
        weight=row.weight_of_one if is_equipment else 0,
        natural=not is_equipment,
        stowed=stowed,
    )
    modes = [
        _mode(character, weapon, row, mode, line, doubts) for mode, line in zip(rows, lines, strict=True)
    ]
    return Arm(weapon.but(modes=tuple(modes)), lines)


def bare_weapon(row: Row, skill: str, parrying: list[Row]) -> Weapon:
    """Without its weight, and with a stand-in for its modes. `parrying` are those of them that can parry."""
    first, parries = visible_modes(row)[0], [_field(mode, "parry") for mode in parrying]
    min_st = read_min_st(_field(first, "strength"))
    return weapon_without_modes(_weapon_name(row, first), skill, min_st, parries)


def _weapon_name(row: Row, mode: Row) -> str:
    return row.name or mode.text("usage")[:LONGEST_NAME] or "?"


def _field(mode: Row, key: str) -> str:
    return mode.calc.text(key) or mode.text(key)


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
        weapon=_weapon_name(row, mode),
        mode=row.filled(mode.text("usage"))[:LONGEST_NAME],
        damage=mode.calc.as_stored("damage"),
        skill=mode.calc.whole("level"),
        reach=None if is_ranged else _field(mode, "reach"),
        range=_field(mode, "range") if is_ranged else None,
        parry=parry,
        block=block,
        stowed=stowed,
    )


def plain_mode(weapon: Weapon, row: Row, raw: Row, skill: str, damage: str, doubts: Doubts) -> Mode:
    """All of a mode that does not depend on who wields it."""
    usage, strength = row.filled(raw.text("usage"))[:LONGEST_NAME], _field(raw, "strength")
    columns = {
        key: _field(raw, key) for key in ("range", "accuracy", "rate_of_fire", "recoil", "bulk", "shots")
    }
    written = Written(
        weapon=weapon.name,
        name=usage,
        damage=damage,
        reach=None if _is_ranged(raw) else _field(raw, "reach"),
        strength=strength,
        skill=skill,
        notes=(
            *unplayed_columns(weapon, strength, _field(raw, "parry")),
            row.filled(raw.text("usage_notes")),
            *_row_notes(row, usage),
        ),
        **columns,
    )
    return read_mode(written, weapon, leading_number(raw.text("parry")) is not None, doubts)


def _row_notes(row: Row, usage: str) -> list[str]:
    """A note that names some of the row's modes is about those alone."""
    usages = {row.filled(mode.text("usage")) for mode in visible_modes(row)} - {""}
    named = {each for each in usages if each.casefold() in row.notes.casefold()}
    note = "" if named and usage not in named else row.notes
    # What a modifier gives by a feature is already in the line's numbers.
    in_numbers = tuple(each.name for each in row.modifiers if each.name and each.rows("features"))
    return [note, *(str(each) for each in modifiers(row) if not each.name.startswith(in_numbers))]


def _mode(character: Character, weapon: Weapon, row: Row, raw: Row, line: Attack, doubts: Doubts) -> Mode:
    mode = plain_mode(weapon, row, raw, skill_for(character, row, raw), raw.calc.text("damage"), doubts)
    base = "" if "rated_strength" in row else _base(raw)
    return as_on_the_line(character, weapon, mode, line, read_range(raw.text("range")), base, doubts)


def _base(raw: Row) -> str:
    base = raw.part("damage").text("st").removesuffix("_leveled")
    return base if base in ("thr", "sw") else ""
