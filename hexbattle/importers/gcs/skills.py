"""A sheet's skills, techniques and spells, and which of them a weapon is used with."""

from hexbattle.importers.doubts import Doubts
from hexbattle.importers.gcs.rows import Row
from hexbattle.importers.skills import UNSKILLED, full_name, read_skill
from hexbattle.model import LONGEST_NAME
from hexbattle.rules.character import Character
from hexbattle.rules.names import name_id
from hexbattle.rules.skills import ATTRIBUTES, Skill

# Spells that share a weapon skill's name would otherwise be blocked and struck with.
_SPELLS_NAMED_LIKE_SKILLS = {"shield", "staff"}


def read_skills(sheet: Row, doubts: Doubts) -> tuple[Skill, ...]:
    skills: dict[str, Skill] = {}
    for section in ("skills", "spells"):
        taken = skills.keys() | _SPELLS_NAMED_LIKE_SKILLS if section == "spells" else set()
        for row in sheet.walk(section):
            if row.is_container or not row.name:
                continue
            kinds = (row.filled(row.text(key)) for key in ("specialization", "optional_specialization"))
            name = full_name(row.name, ", ".join(filter(None, kinds)))
            if name_id(name) in taken:
                name = f"{name} spell"[:LONGEST_NAME]
            level = row.calc.whole("level")
            if level <= 0:
                doubts.add("skill", name)
            elif name_id(name) not in skills or skills[name_id(name)].level < level:
                skills[name_id(name)] = read_skill(name, level, row.text("difficulty"), row.number("points"))
    return tuple(skills.values())


def usual_skill(owner: Row, mode: Row) -> str:
    """The skill that a mode is meant for, whoever wields it."""
    return skill_for(Character(), owner, mode)


def skill_for(character: Character, owner: Row, mode: Row) -> str:
    """The skill or attribute behind a mode's level: the best of its defaults, as GCS chooses."""
    options: list[tuple[int, bool, int, str]] = []
    unlearned = []
    for default in mode.rows("defaults"):
        kind, modifier = default.text("type").lower(), default.whole("modifier")
        if kind in ATTRIBUTES:
            options.append((character.attribute(kind) + modifier, False, modifier, kind.upper()))
        elif kind == "skill":
            name, specialization = (owner.filled(_wanted(default, key)) for key in ("name", "specialization"))
            learned = _learned(character, name, specialization)
            options += [(skill.level + modifier, True, modifier, skill.name) for skill in learned]
            if name and not modifier:
                unlearned.append(full_name(name, specialization))
    if not options:
        return next(iter(unlearned), "DX")
    _, is_learned, modifier, name = max(options, key=lambda option: option[:3])
    # Naming the skill that it lacks lets training improve the attack.
    return unlearned[0] if unlearned and not is_learned and modifier <= UNSKILLED else name


def _wanted(default: Row, key: str) -> str:
    is_comparison = isinstance(default.data.get(key), dict)
    return (default.part(key).text("qualifier") if is_comparison else default.text(key))[:LONGEST_NAME]


def _learned(character: Character, name: str, specialization: str) -> list[Skill]:
    exact = character.learned(full_name(name, specialization))
    start = (f"{name} ({specialization}, " if specialization else f"{name} (").casefold()
    return [skill for skill in character.skills if skill is exact or skill.name.casefold().startswith(start)]
