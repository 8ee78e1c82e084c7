"""Skills, learned and by default."""

import json
from functools import cache
from typing import Annotated, Literal, get_args

from pydantic import Field

from hexbattle.folders import ASSETS
from hexbattle.model import Amount, Model, Name
from hexbattle.rules.names import name_id

Attribute = Literal["st", "dx", "iq", "ht", "will", "per"]
Difficulty = Literal["easy", "average", "hard", "very_hard"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)


class Skill(Model):
    """A learned skill. Training needs the attribute, difficulty and points; a fight needs only the level."""

    name: Name
    level: Annotated[int, Field(ge=-100, le=1000)]
    attribute: Attribute | None = None
    difficulty: Difficulty | None = None
    points: Amount | None = None


@cache
def built_in_skills() -> dict[str, Skill]:
    """The skills whose attribute and difficulty are known, by `name_id`. Their levels mean nothing."""
    listed = json.loads((ASSETS / "library" / "skills.json").read_bytes())
    return {
        name_id(name): Skill(name=name, level=0, attribute=attribute, difficulty=difficulty)
        for name, (attribute, difficulty) in listed.items()
    }


def described(skill: Skill) -> Skill:
    """With a built-in skill's attribute and difficulty where the sheet gives none."""
    known = built_in_skills().get(name_id(skill.name), skill)
    return skill.but(
        attribute=skill.attribute or known.attribute, difficulty=skill.difficulty or known.difficulty
    )


_DEFAULTS = {"knife": -4, "shield": -4, "crossbow": -4, "flail": -6, "bow": -6, "sling": -6}
# An unlearned skill may also default to another, learned one.
RELATED = {"spear": ("staff", -2)}


def default_penalty(skill_id: str, is_thrown: bool = False) -> int:
    """How far below DX an unlearned weapon skill is."""
    if is_thrown or "throw" in skill_id:
        return -4
    return _DEFAULTS.get(skill_id, -5)
