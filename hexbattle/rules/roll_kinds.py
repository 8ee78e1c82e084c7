"""The kinds of success roll that a trait or a condition can help or hinder."""

from collections.abc import Mapping
from typing import Literal

RollKind = Literal[
    "melee",
    "ranged",
    "skill",  # any other DX or IQ roll of the figure's own action: a skill, a spell, a contest that it starts
    "dodge",
    "block",
    "parry",
    "knockdown",  # against falling, where stun and knockout are settled apart from it
    "stagger",  # the one roll that settles stun, falling and knockout together
    "knockout",
    "consciousness",
    "stun",
    "death",
    "ht",  # any other HT roll
]
Bonuses = Mapping[RollKind, int]


def to_attacks(bonus: int) -> dict[RollKind, int]:
    return {"melee": bonus, "ranged": bonus}


def to_defenses(bonus: int) -> dict[RollKind, int]:
    return {"dodge": bonus, "block": bonus, "parry": bonus}


def to_ht_rolls(bonus: int) -> dict[RollKind, int]:
    return dict.fromkeys(("knockdown", "stagger", "knockout", "consciousness", "stun", "death", "ht"), bonus)
