"""Skills, learned and by default."""

import json
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from hexbattle.folders import ASSETS
from hexbattle.model import Amount, Model, Name
from hexbattle.rules.names import name_id

Attribute = Literal["st", "dx", "iq", "ht", "will", "per"]
Difficulty = Literal["easy", "average", "hard", "very_hard"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
LOWEST_LEVEL, HIGHEST_LEVEL = -100, 1000  # of a skill or a spell on a sheet


class Skill(Model):
    """A learned skill. Training needs the attribute, difficulty and points; a fight needs only the level."""

    name: Name
    level: Annotated[int, Field(ge=LOWEST_LEVEL, le=HIGHEST_LEVEL)]
    attribute: Attribute | None = None
    difficulty: Difficulty | None = None
    points: Amount | None = None


def bounded_level(level: int) -> int:
    """The nearest that a sheet can hold."""
    return max(LOWEST_LEVEL, min(HIGHEST_LEVEL, level))


@cache
def _listed() -> dict[str, list[Any]]:
    """Each skill's attribute and difficulty, and `weapon` after them for a weapon's."""
    listed: dict[str, list[Any]] = json.loads((ASSETS / "library" / "skills.json").read_bytes())
    return listed


@cache
def built_in_skills() -> dict[str, Skill]:
    """The skills whose attribute and difficulty are known, by `name_id`. Their levels mean nothing."""
    return {
        name_id(name): Skill(name=name, level=0, attribute=attribute, difficulty=difficulty)
        for name, (attribute, difficulty, *_) in _listed().items()
    }


def described(skill: Skill) -> Skill:
    """With a built-in skill's attribute and difficulty where the sheet gives none."""
    known = built_in_skills().get(name_id(skill.name), skill)
    return skill.but(
        attribute=skill.attribute or known.attribute, difficulty=skill.difficulty or known.difficulty
    )


_BY_DIFFICULTY = {"easy": -4, "average": -5, "hard": -6, "very_hard": -6}
_DEFAULTS = {"knife": -4, "shield": -4, "crossbow": -4, "flail": -6, "bow": -6, "sling": -6}
# An unlearned skill may also default to another, learned one.
RELATED = {"spear": ("staff", -2)}


@lru_cache(maxsize=1024)
def default_of(skill_id: str, is_thrown: bool = False) -> tuple[Attribute, int]:
    """The attribute that an unlearned skill defaults to, and the penalty. An unknown one is a weapon's."""
    known = built_in_skills().get(skill_id) or built_in_skills().get(skill_id.partition(" (")[0])
    if known and known.attribute and known.difficulty and "weapon" not in _listed()[known.name]:
        return known.attribute, _BY_DIFFICULTY[known.difficulty]
    return "dx", -4 if is_thrown or "throw" in skill_id else _DEFAULTS.get(skill_id, -5)
