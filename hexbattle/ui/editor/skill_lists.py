"""Reads skills as people type and paste them: `First Aid 12`, `Stealth-11 [2]`, `Bow DX+2`, or a list."""

import re
from contextlib import suppress
from typing import NamedTuple

from hexbattle.messages import Msg, Problem
from hexbattle.model import LONGEST_NAME
from hexbattle.rules.character import MOST_SKILLS, Character
from hexbattle.rules.names import name_id
from hexbattle.rules.skills import ATTRIBUTES, HIGHEST_LEVEL, LOWEST_LEVEL, Skill, built_in_skills

# A comma inside brackets belongs to a specialty, and one between digits to a number.
_BETWEEN = re.compile(r"[\r\n;\u2028\u2029]|,(?![^()]*\))(?!\d+\])")
_POINTS = re.compile(r"\[(\d{1,6}(?:[.,]\d+)?)\]")
_LEVEL = re.compile(r"(.*[^ :=-])[ :=-]+(\d+)")
_RELATIVE = re.compile(r"(.+) (\w+) ?([+-]) ?(\d{1,4})")
# A template's line has all three: `Stealth (A) DX+1 [4]-13`.
_AFTER_POINTS = re.compile(r"[ :=-]*(\d+)[ .]*")
_BASED_ON = re.compile(r"(.+) (\w+) ?(?:[+-] ?\d{1,4})?")
_DIFFICULTY = re.compile(r" \((?:E|A|H|VH)\)$")
_DASHES = str.maketrans("−–—‑", "----")


class Typed(NamedTuple):
    name: str
    level: int | None = None
    points: float | None = None


def read_skills(text: str, character: Character) -> list[Typed]:
    """The character's own skills keep their names, even those with a comma or a number at the end."""
    parts = [text] if character.learned(text.strip()) else _BETWEEN.split(text)
    lines = (" ".join(part.split()).lstrip("•*- ") for part in parts)
    typed = [_read(line, character) for line in lines if line.strip(".")]
    if (
        len({name_id(skill.name) for skill in character.skills} | {name_id(t.name) for t in typed})
        > MOST_SKILLS
    ):
        raise Problem(Msg("A character has at most {limit} skills.", limit=MOST_SKILLS))
    return typed


def skill_name(text: str, character: Character) -> str:
    """One skill without the level that is typed after it. Anything else stays as it is."""
    with suppress(Problem):
        if len(typed := read_skills(text, character)) == 1:
            return typed[0].name
    return text


def with_skills(character: Character, typed: list[Typed]) -> Character:
    """A new skill with no level starts at its attribute's."""
    skills = {name_id(skill.name): skill for skill in character.skills}
    for name, level, points in typed:
        if (skill := skills.get(name_id(name))) is None:
            skill = built_in_skills().get(name_id(name), Skill(name=name, level=0))
            skill = skill.but(level=min(HIGHEST_LEVEL, character.attribute(skill.attribute or "dx")))
        skills[name_id(name)] = skill.but(
            level=skill.level if level is None else level, points=skill.points if points is None else points
        )
    return character.but(skills=tuple(skills.values()))


def _read(line: str, character: Character) -> Typed:
    if character.learned(line):
        return Typed(line)
    if line.isdecimal():
        raise Problem(Msg("Type the skill's name before its level."))
    if len(line) > LONGEST_NAME:
        raise Problem(Msg("A skill's name holds at most {limit} characters.", limit=LONGEST_NAME))
    spent = _POINTS.search(line)
    points = float(spent[1].replace(",", ".")) if spent else None
    name, level = _POINTS.sub("", line).strip(" .") or line, None
    plain = name.translate(_DASHES)
    if spent and spent.start() and (found := _AFTER_POINTS.fullmatch(line[spent.end() :].translate(_DASHES))):
        name, level = _without_attribute(line[: spent.start()].strip()), int(found[1])
    elif (found := _RELATIVE.fullmatch(plain)) and name_id(found[2]) in ATTRIBUTES:
        name, level = name[: found.end(1)], character.attribute(name_id(found[2])) + int(found[3] + found[4])
    elif found := _LEVEL.fullmatch(plain):
        name, level = name[: found.end(1)], int(found[2])
    if level is not None and not LOWEST_LEVEL <= level <= HIGHEST_LEVEL:
        raise Problem(
            Msg("{name}: a level is from {low} to {high}.", name=name, low=LOWEST_LEVEL, high=HIGHEST_LEVEL)
        )
    return Typed(_DIFFICULTY.sub("", name.strip()), level, points)


def _without_attribute(name: str) -> str:
    found = _BASED_ON.fullmatch(name.translate(_DASHES))
    return name[: found.end(1)] if found and name_id(found[2]) in ATTRIBUTES else name
