"""A GCA sheet's skills, techniques and spells."""

from hexbattle.importers.doubts import Doubts
from hexbattle.importers.gca.attacks import attack_modes, field, line_of, skill_for
from hexbattle.importers.gca.entries import Entry
from hexbattle.importers.gca.outfit import Outfit
from hexbattle.importers.notation import leading_number, read_range
from hexbattle.importers.skills import read_skill
from hexbattle.importers.spell_texts import WrittenSpell, read_spell, with_damage
from hexbattle.rules.character import Character
from hexbattle.rules.names import name_id
from hexbattle.rules.skills import Skill
from hexbattle.rules.spells import MOST_SPELLS, Spell


def read_skills(outfit: Outfit, doubts: Doubts) -> tuple[Skill, ...]:
    skills: dict[str, Skill] = {}
    for entry in outfit.listed("skills"):
        name, level, kind = entry.title, entry.whole("level"), entry.text("type")
        if level <= 0:
            if not _is_heading(entry):
                doubts.add("skill", name)
        elif name_id(name) not in skills or skills[name_id(name)].level < level:
            # A technique is not priced as a skill is.
            priced = "" if kind.lower().startswith("tech") else kind
            skills[name_id(name)] = read_skill(name, level, priced, entry.number("points"))
    return tuple(skills.values())


def read_spells(character: Character, outfit: Outfit, doubts: Doubts) -> tuple[Spell, ...]:
    spells: dict[str, Spell] = {}
    for entry in outfit.listed("spells"):
        if entry.whole("level") <= 0:
            if not _is_heading(entry):
                doubts.add("skill", entry.title)
            continue
        # What stands in brackets is mostly the source of the magic, as in `Major Healing (Holy)`.
        is_source = entry.text("nameext") == entry.text("ref/ident") and entry.name not in spells
        written = WrittenSpell(
            entry.name if is_source else entry.title,
            entry.whole("level"),
            kind=entry.text("ref/class"),
            cost=entry.text("ref/castingcost"),
            time=entry.text("ref/time"),
            duration=entry.text("ref/duration"),
        )
        spells.setdefault(written.name, _with_attack(character, read_spell(written), entry, doubts))
    return tuple(spells.values())[:MOST_SPELLS]


def _is_heading(entry: Entry) -> bool:
    return entry.flag("ref/isparent") or bool(entry.text("childkeylist"))


def _with_attack(character: Character, spell: Spell, entry: Entry, doubts: Doubts) -> Spell:
    """An area's damage; or a missile's, with its range, Acc and skill."""
    mode = next(iter(attack_modes(entry)), None)
    if mode is None or spell.kind == "regular":
        return spell
    line = line_of(entry, mode)
    spell = with_damage(spell, line.damage, doubts)
    if spell.kind == "area":
        return spell
    skill = skill_for(character, mode)
    if character.level(skill) != line.skill:
        doubts.add("detail", f"{spell.name} ({skill} {line.skill})")
    return spell.but(
        range=read_range(line.range or "") or spell.range,
        acc=leading_number(field(mode, "acc")) or 0,
        skill=skill,
    )
