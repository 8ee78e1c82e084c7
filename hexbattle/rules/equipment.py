"""Weapons, armor and shields."""

import json
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from hexbattle.folders import ASSETS
from hexbattle.messages import Msg, Problem
from hexbattle.model import Amount, Bonus, Count, Integer, Model, Name, Notes
from hexbattle.rules.arms import Damage, DamageType, Range, RateOfFire, Reach, Resistance
from hexbattle.rules.dice import Dice
from hexbattle.rules.effects import Inflicted

Style = Literal["normal", "small", "staff", "fencing", "flail"]
ShieldSize = Literal["buckler", "small", "medium", "large"]
Cover = Literal["brain", "head", "eyes", "neck", "torso", "groin", "arms", "hands", "legs", "feet"]
Turns = Annotated[int, Field(ge=0, le=1000)]
MAX_RECOIL = MAX_AREA = MAX_CONE = 100
MOST_MASSED_DICE = 300


class FollowUp(Model):
    """A venom or the like. It acts past any DR, unless the victim resists."""

    damage: Damage | None = None
    resist: Resistance | None = None
    effect: Inflicted | None = None


class Mode(Model):
    """One way to attack with a weapon. It has a reach or a range.

    With neither damage nor a follow-up, the GM is asked for its damage.
    """

    name: Name = ""
    damage: Damage | None = None
    max: Dice | None = None
    reach: Reach | None = None
    range: Range | None = None
    acc: Bonus = 0
    ss: Bonus = 0
    reload: Turns | None = None  # turns; if not given, as the rules say for a bow, sling or crossbow
    shots: Annotated[int, Field(ge=1, le=100_000)] = 1  # between reloads
    reload_each: bool = False  # `reload` is the time for one round
    rof: RateOfFire = RateOfFire()
    rcl: Annotated[Integer, Field(ge=1, le=MAX_RECOIL)] = 1
    area: Annotated[Integer, Field(ge=0, le=MAX_AREA)] = 0  # 1 is one hex, 2 is seven
    cone: Annotated[Integer, Field(ge=0, le=MAX_CONE)] = 0  # yards wide at the greatest range
    follow_up: FollowUp | None = None
    bulk: Annotated[Bonus, Field(le=0)] = 0
    tight_beam: bool = False
    thrown: bool = False
    two_handed: bool = False
    readies: Turns = 1  # that an unbalanced weapon needs after this mode
    skill: Name | None = None  # when it is not the weapon's
    skill_offset: Bonus = 0
    min_st: Count | None = None  # when it is not the weapon's
    can_parry: bool = True
    parry_offset: Bonus = 0  # fourth edition only
    notes: Notes = ""

    @model_validator(mode="after")
    def _has_reach_or_range(self) -> Self:
        if (self.reach is None) == (self.range is None):
            raise Problem(Msg("a mode needs either a reach or a range"))
        return self

    @model_validator(mode="after")
    def _is_within_reason(self) -> Self:
        if self.area and self.cone:
            raise Problem(Msg("a mode has an area or a cone, not both"))
        if self.damage and self.damage.dice.count * (self.rof.pellets // 2) > MOST_MASSED_DICE:
            raise Problem(Msg("a shell's pellets come to at most {most} dice", most=MOST_MASSED_DICE))
        return self

    @property
    def is_known(self) -> bool:
        """Whether the sheet says what a hit does."""
        return self.damage is not None or self.follow_up is not None

    @property
    def spreads(self) -> bool:
        """Whether it strikes all who are in a blast, an area or a cone, and so can be aimed at a hex."""
        return bool(self.area or self.cone or (self.damage and self.damage.is_explosive))

    @property
    def is_melee(self) -> bool:
        return self.reach is not None

    @property
    def is_missile(self) -> bool:
        return self.range is not None and not self.thrown

    @property
    def is_swung(self) -> bool:
        return self.damage is not None and self.damage.base == "sw"


class Weapon(Model):
    """A weapon, or a natural attack. Its `id` tells it from the character's other weapons."""

    id: Name = ""
    name: Name
    skill: Name = ""  # a skill or an attribute
    weight: Amount = 0
    min_st: Count = 0
    unbalanced: bool = False
    style: Style = "normal"
    modes: Annotated[tuple[Mode, ...], Field(min_length=1, max_length=100)]
    natural: bool = False  # always ready, and never dropped or broken
    stowed: bool = False  # never the one in hand at the start
    ammo: Count | None = 20  # for missile modes; None is not counted
    price: Amount | None = None


class Protection(Model):
    """Armor's other values against one type of damage."""

    pd: Count | None = None
    dr: Count | None = None


class Armor(Model):
    name: Name = ""
    pd: Count = 0
    dr: Count = 0
    weight: Amount = 0
    covers: tuple[Cover, ...] = ("torso",)
    closed: bool = False  # a helm with slits
    natural: bool = False  # hide or scales: part of the body, not worn
    flexible: bool = False  # it lets blunt trauma through
    against: dict[DamageType, Protection] = Field(default_factory=dict)
    price: Amount | None = None

    def pd_against(self, kind: DamageType) -> int:
        other = self.against.get(kind)
        return self.pd if other is None or other.pd is None else other.pd

    def dr_against(self, kind: DamageType) -> int:
        other = self.against.get(kind)
        return self.dr if other is None or other.dr is None else other.dr


class Shield(NamedTuple):
    pd: int
    db: int
    weight: int


SHIELDS: dict[ShieldSize, Shield] = {
    size: Shield(**values)
    for size, values in json.loads((ASSETS / "library" / "shields.json").read_bytes()).items()
}
