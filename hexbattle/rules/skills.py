"""Skills, learned and by default."""

from typing import Annotated, Literal

from pydantic import Field

from hexbattle.model import Amount, Model, Name

Attribute = Literal["st", "dx", "iq", "ht"]
Difficulty = Literal["easy", "average", "hard", "very_hard"]


class Skill(Model):
    """A learned skill. Training needs the attribute, difficulty and points; a fight needs only the level."""

    name: Name
    level: Annotated[int, Field(ge=-100, le=1000)]
    attribute: Attribute | None = None
    difficulty: Difficulty | None = None
    points: Amount | None = None


_DEFAULTS = {"knife": -4, "shield": -4, "crossbow": -4, "flail": -6, "bow": -6, "sling": -6}
# An unlearned skill may also default to another, learned one.
RELATED = {"spear": ("staff", -2)}


def default_penalty(skill_id: str, is_thrown: bool = False) -> int:
    """How far below DX an unlearned weapon skill is."""
    if is_thrown or "throw" in skill_id:
        return -4
    return _DEFAULTS.get(skill_id, -5)
