"""Skills as any program's sheet writes them."""

from hexbattle.model import LONGEST_NAME
from hexbattle.rules.skills import ATTRIBUTES, Difficulty, Skill

_DIFFICULTIES: dict[str, Difficulty] = {"e": "easy", "a": "average", "h": "hard", "vh": "very_hard"}
UNSKILLED = -4  # an attribute at this penalty or worse stands in for a skill that was never learned


def full_name(name: str, specialization: str) -> str:
    if not specialization or specialization.casefold() == name.casefold():
        return name
    return f"{name} ({specialization})"[:LONGEST_NAME].strip()


def read_skill(name: str, level: int, kind: str, points: float) -> Skill:
    """`kind` is such as `DX/A`."""
    based_on, _, difficulty = kind.lower().rpartition("/")
    attribute = next((attribute for attribute in ATTRIBUTES if attribute == based_on), None)
    return Skill(
        name=name,
        level=level,
        attribute=attribute,
        # A technique has a difficulty but no attribute, and is not priced as a skill is.
        difficulty=_DIFFICULTIES.get(difficulty) if based_on else None,
        points=max(0, points),
    )
