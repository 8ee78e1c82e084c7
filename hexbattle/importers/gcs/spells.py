"""The spells of a GCS sheet, and GCS's spell lists."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from hexbattle.files import dump, naming, validate
from hexbattle.frozen import frozen
from hexbattle.importers.doubts import Doubts
from hexbattle.importers.gcs.attacks import visible_modes, written_damage
from hexbattle.importers.gcs.kinds import is_list_of, parsed_file
from hexbattle.importers.gcs.rows import Row
from hexbattle.importers.gcs.skills import skill_for, usual_skill
from hexbattle.importers.notation import leading_number, read_range
from hexbattle.importers.spell_texts import WrittenSpell, read_kind, read_spell, with_damage
from hexbattle.messages import Msg, Problem
from hexbattle.model import LONGEST_NOTES
from hexbattle.rules.character import Character
from hexbattle.rules.names import name_id
from hexbattle.rules.spells import MOST_SPELLS, Spell


@frozen
class SpellList:
    items: tuple[Spell, ...]  # Their levels mean nothing.
    warnings: tuple[Msg, ...]


def read_spells(character: Character, sheet: Row, doubts: Doubts) -> tuple[Spell, ...]:
    """Of a character that has its skills. Of two spells of one name, the better known is kept."""
    spells: dict[str, Spell] = {}
    for row in sheet.walk("spells"):
        if row.name and not row.is_container and row.calc.whole("level") > 0:
            spell = _spell(row, character, doubts)
            if spell.level > spells.setdefault(name_id(spell.name), spell).level:
                spells[name_id(spell.name)] = spell
    return tuple(spells.values())[:MOST_SPELLS]


def is_played_as_spell(row: Row) -> bool:
    """A missile's or an area's damage is the spell's own. A jet or a touch strikes as a weapon does."""
    return read_kind(row.text("spell_class")) != "regular"


def load_spell_list(path: Path) -> SpellList:
    with naming(path):
        return read_spell_list(parsed_file(path))


def read_spell_list(data: Any) -> SpellList:
    """A row that cannot be read is named in a warning, and costs the list nothing else."""
    if not is_list_of("spell", data):
        raise Problem(Msg("This is not a GCS spell list."))
    doubts, spells = Doubts(), dict[str, Spell]()
    for row in Row(data).walk("rows"):
        if row.name and not row.is_container:
            try:
                spells.setdefault(name_id(row.name), validate(Spell, dump(_spell(row, None, doubts), {}), {}))
            except (Problem, ValidationError):
                doubts.add("damaged", row.name)
    return SpellList(tuple(spells.values()), doubts.messages())


def _spell(row: Row, caster: Character | None, doubts: Doubts) -> Spell:
    spell = read_spell(
        WrittenSpell(
            name=row.name,
            level=row.calc.whole("level") if caster else 10,
            kind=row.text("spell_class"),
            resist=row.text("resist"),
            cost=row.text("casting_cost"),
            maintain=row.text("maintenance_cost"),
            time=row.text("casting_time"),
            duration=row.text("duration"),
        )
    )
    if row.notes:
        spell = spell.but(notes=f"{spell.notes}\n{row.notes}"[:LONGEST_NOTES])
    mode = next(iter(visible_modes(row)), None)
    if mode is None:
        return spell
    if spell.kind == "regular":
        if caster is None:  # On a sheet it is among the weapons.
            doubts.add("detail", f"{spell.name} “{written_damage(mode)}”")
        return spell
    spell = with_damage(spell, written_damage(mode), doubts)
    if spell.kind == "area":
        return spell
    span = read_range(mode.calc.text("range") or mode.text("range"))
    return spell.but(
        range=span or spell.range,
        acc=max(-1000, min(1000, leading_number(mode.text("accuracy")) or 0)),
        skill=(skill_for(caster, row, mode) if caster else usual_skill(row, mode)) or spell.skill,
    )
