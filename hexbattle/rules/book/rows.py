"""The rows of the rule book's tables: criticals, fumbles, hit locations and strength."""

from __future__ import annotations

import json
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints, model_validator

from hexbattle.folders import ASSETS
from hexbattle.model import Integer, Model
from hexbattle.rules.arms import DamageType
from hexbattle.rules.book.values import Chart, Multiplier, Portion
from hexbattle.rules.dice import Dice

EDITIONS = ASSETS / "editions"
LONGEST_TEXT = 1000

Location = Literal[
    "brain", "head", "eye", "eye_slit", "neck", "torso", "vitals", "groin", "weapon_arm", "shield_arm",
    "weapon_hand", "shield_hand", "near_leg", "far_leg", "foot", "weapon",
]  # fmt: skip
# A blow that nobody aims finds neither a slit nor a weapon.
RandomLocation = Literal[
    "brain", "head", "eye", "neck", "torso", "vitals", "groin", "weapon_arm", "shield_arm", "weapon_hand",
    "shield_hand", "near_leg", "far_leg", "foot",
]  # fmt: skip
CriticalEffect = Literal[
    "major_wound", "double_shock", "drops_all", "drops_weapon", "dazed", "marked", "stunned", "knocked_out",
    "killed", "blinded", "eye_blinded", "crippled", "crippled_briefly", "eye",
]  # fmt: skip
FumbleEffect = Literal[
    "breaks", "unready", "dropped", "hits_self", "grazes_self", "off_balance", "strains_arm", "falls",
    "nothing",
]  # fmt: skip
Modifier = Annotated[Integer, Field(ge=-30, le=30)]
Limit = Annotated[Integer, Field(ge=0, le=1000)]
Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_TEXT)]


class Critical(Model):
    """What a critical hit does. A file may give the name of a built-in row in its place."""

    damage: Literal["normal", "full"] = "normal"
    times: Multiplier = Fraction(1)
    dr: Literal["whole", "half", "half_up", "none"] = "whole"
    effect: CriticalEffect | None = None
    if_wounded: bool = False
    most: Annotated[Limit, Field(ge=1)] | None = None  # the greatest injury, unless the blow is crushing
    text: Words = ""
    from_behind: Critical | None = None  # this row instead, for a blow from the rear
    off_trunk: Critical | None = None  # this row instead, anywhere but the torso and the vitals

    @model_validator(mode="before")
    @classmethod
    def _by_name(cls, row: Any) -> Any:
        return _written_criticals().get(row, row) if isinstance(row, str) else row

    @property
    def outcome(self) -> str | None:
        """The name by which the log knows a built-in row. A row of the GM's own has none."""
        return _critical_names().get(self)


class Fumble(Model):
    """What a critical failure does. A file may give the effect alone."""

    effect: FumbleEffect = "nothing"
    text: Words = ""

    @model_validator(mode="before")
    @classmethod
    def _by_effect(cls, row: Any) -> Any:
        return {"effect": row} if isinstance(row, str) else row

    @property
    def outcome(self) -> str:
        return self.effect


class Criticals(Model):
    body: Chart[Critical]
    head: Chart[Critical]


class Part(Model):
    """One hit location."""

    exists: bool = True
    to_hit: Modifier = 0
    wounding: dict[DamageType, Multiplier] = Field(default_factory=dict)  # in place of the ordinary ones
    dr: Limit = 0  # of bone
    cripples: Portion | None = None  # injury over this share of HP cripples a limb, and the rest is lost
    knockdown: Modifier = 0  # to the one knockdown roll, for a major wound here
    pointed_only: bool = False  # only impaling and piercing attacks can aim at it
    near_miss: Literal["never", "swung", "pointed", "always"] = "never"  # a miss by 1 strikes the torso


class Strength(Model):
    thrust: Dice
    swing: Dice


def built_in_critical(name: str) -> Critical | None:
    return Critical.model_validate(name) if name in _written_criticals() else None


def built_in_criticals() -> list[Critical]:
    return list(_critical_names())


@cache
def _written_criticals() -> dict[str, Any]:
    rows: dict[str, Any] = json.loads((EDITIONS / "critical-rows.json").read_bytes())
    return rows


@cache
def _critical_names() -> dict[Critical, str]:
    return {Critical.model_validate(name): name for name in _written_criticals()}
