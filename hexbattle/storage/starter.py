"""The equipment and characters that come with the program, from `assets/library`."""

import json
from functools import cache
from typing import Any, Literal

from hexbattle.folders import ASSETS
from hexbattle.rules.character import Character
from hexbattle.rules.equipment import Armor, Weapon
from hexbattle.rules.skills import described
from hexbattle.rules.spells import Spell

Role = Literal["heroes", "opponents", "bystanders"]


def _listed(file: str, key: str) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = json.loads((ASSETS / "library" / f"{file}.json").read_bytes())[key]
    return rows


@cache
def weapons() -> dict[str, Weapon]:
    """By English name."""
    return {row["name"]: Weapon.model_validate(row) for row in _listed("weapons", "weapons")}


@cache
def armor() -> dict[str, Armor]:
    """By English name."""
    return {row["name"]: Armor.model_validate(row) for row in _listed("armor", "armor")}


@cache
def spells() -> dict[str, Spell]:
    """By English name. Their levels mean nothing."""
    return {row["name"]: Spell.model_validate(row) for row in _listed("spells", "spells")}


@cache
def characters(role: Role) -> dict[str, Character]:
    """By English name. In these files a name alone stands for a starter weapon, armor or spell."""
    return {row["name"]: _character(row) for row in _listed(role, "characters")}


def character(name: str) -> Character:
    """The ready character of that English name."""
    return (characters("heroes") | characters("opponents") | characters("bystanders"))[name]


def _character(row: dict[str, Any]) -> Character:
    carried = [weapons()[item] if isinstance(item, str) else item for item in row.get("weapons", ())]
    worn = [armor()[item] if isinstance(item, str) else item for item in row.get("armor", ())]
    known = [spells()[name].but(level=level) for name, level in row.get("spells", {}).items()]
    sheet = Character.model_validate(row | {"weapons": carried, "armor": worn, "spells": known})
    return sheet.but(skills=tuple(map(described, sheet.skills)))
