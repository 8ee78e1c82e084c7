"""The results of a fight that go into the log, under a headline. `rules.fact` tells how to add one."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from hexbattle.rules.arms import DamageType
from hexbattle.rules.book.rows import Critical, Location
from hexbattle.rules.character import Body
from hexbattle.rules.conditions import CONDITIONS
from hexbattle.rules.fact import OWN, PUBLIC, Fact, Own, Public, Secrecy, fact
from hexbattle.rules.fighter import DefenseKind, EffectKind, Limb, Posture
from hexbattle.rules.table import Roll

State = Posture | EffectKind | Literal["stunned", "unconscious", "dead", "surprised"]

# What anyone can tell by looking.
PLAIN_STATES = frozenset(
    {"standing", "surrendered", "fled", *(name for name, row in CONDITIONS.items() if row.is_plain)}
)


def secrecy_of(state: str) -> Secrecy:
    return PUBLIC if state in PLAIN_STATES else OWN


@fact("skill")
class SkillUsed(Fact):
    base: int
    modifiers: Mapping[str, int]


@fact("score")
class ScoreUsed(Fact):
    """How one side of a contest comes by its score."""

    base: int
    modifiers: Mapping[str, int]


@fact("ht")
class HtUsed(Fact):
    """The HT roll that follows is not against plain HT."""

    base: int
    modifiers: Mapping[str, int]


@fact("strays", PUBLIC)
class Strays(Fact):
    """A near miss, or a random blow at a part that is missing, strikes the torso instead."""


@fact("no_second_blow")
class BlowLost(Fact):
    number: int | None = None  # of a blow after the second


@fact("defends", PUBLIC)
class Defends(Fact):
    by: Public[DefenseKind | Literal["passive"]]
    base: int | None = None
    pd: int | None = None
    modifiers: Mapping[str, int] = field(default_factory=dict)


@fact("retreated", PUBLIC)
class Retreated(Fact):
    pass


@fact("damage", OWN)
class DamageDone(Fact):
    """The sum from the dice to the injury. `who` rolled it, and the steps that did not apply are None."""

    dice: Own[str]
    how: Own[Literal["rolled", "average", "full"]]
    amount: Own[int]
    basic: Own[int]
    type: Own[DamageType]
    dr: Own[int]
    multiplier: Own[float]
    injury: Own[int]
    location: Location | None = None
    bonus: Own[int | None] = None
    halved: Own[bool | None] = None
    divided: Own[int | None] = None  # for the distance from an explosion
    share: Own[int | None] = None
    portion: Own[str | None] = None  # of a graze or a nick, such as 1/3
    times: Own[float | None] = None
    beaten: Own[bool | None] = None  # by the house rule that armor beats the average blow
    uncapped: Own[int | None] = None
    bonus_for: Own[str | None] = None  # the option that gave the bonus; without one, an All-Out Attack did
    multiplied_for: str | None = None  # as in `Wound`, and so is the next
    lessened_for: str | None = None
    lessened: int | None = None  # the injury after those traits
    blunt: Own[bool | None] = None  # the armor held, and the injury is blunt trauma


@fact("house_row", PUBLIC)
class HouseRow(Fact):
    """A row of the GM's own has come up on the critical or the fumble table."""

    row: Public[str]  # as JSON, since the rules may change after it is logged

    @classmethod
    def of(cls, who: str, row: Critical) -> "HouseRow":
        return cls(who, row.model_dump_json(exclude_defaults=True))


@fact("amended")
class Amended(Fact):
    """The GM has put this injury in place of the sum's."""

    injury: int


@fact("hp", OWN)
class HpChanged(Fact):
    before: Own[int]
    after: Own[int]


@fact("fp", OWN)
class FpChanged(Fact):
    before: Own[int]
    after: Own[int]


@fact("regenerates", OWN)
class Regenerates(Fact):
    pass


@fact("major_wound", OWN)
class MajorWound(Fact):
    pass


@fact("became", PUBLIC)
class Became(Fact):
    condition: Public[State]
    limb: Public[Limb | None] = None
    body: Public[Body | None] = None
    turns: Own[int | None] = None

    @property
    def secrecy(self) -> Secrecy:
        return secrecy_of(self.condition)


@fact("recovered", PUBLIC)
class Recovered(Fact):
    condition: Public[State]
    limb: Public[Limb | None] = None
    name: Own[str | None] = None
    body: Public[Body | None] = None  # of which the limb is a part

    @property
    def secrecy(self) -> Secrecy:
        return secrecy_of(self.condition)


@fact("appearance", OWN)
class AppearanceLost(Fact):
    levels: Own[int]  # negative


@fact("effect_injures", OWN)
class EffectInjures(Fact):
    name: Own[str]
    injury: Own[int]


@fact("stubbed", PUBLIC)
class Stubbed(Fact):
    """An unarmed fumble hurts the limb that struck."""

    location: Public[Location]
    injury: Public[int]


@fact("dropped", PUBLIC)
class WeaponDropped(Fact):
    weapon: Public[str]


@fact("broke", PUBLIC)
class WeaponBroke(Fact):
    weapon: Public[str]


@fact("holds_on", PUBLIC)
class HoldsOn(Fact):
    """A disarm has failed."""


@fact("shield_unready", PUBLIC)
class ShieldUnready(Fact):
    pass


@fact("feinted", OWN)
class Feinted(Fact):
    margin: Own[int]
    at_once: Own[bool | None] = None  # it counts for this very attack


@fact("shoves", PUBLIC)
class Shoves(Fact):
    yards: Public[int]
    force: Own[int | None] = None  # the damage that counts for knockback


@fact("wins", PUBLIC)
class Wins(Fact):
    """The end of a contest. In a tie `who` is empty."""

    margin: Own[int | None] = None  # With the two rolls, it would tell the score that a foe rolled against.


@fact("wounded")
class Wounded(Fact):
    """One line of the list of wounds at the end of a fight."""

    name: str
    hp: int
    full: int
    dead: bool
    out: bool


CombatFact = (
    Roll
    | SkillUsed
    | ScoreUsed
    | HtUsed
    | Strays
    | BlowLost
    | Defends
    | Retreated
    | DamageDone
    | HouseRow
    | Amended
    | HpChanged
    | FpChanged
    | Regenerates
    | MajorWound
    | Became
    | Recovered
    | AppearanceLost
    | EffectInjures
    | Stubbed
    | WeaponDropped
    | WeaponBroke
    | HoldsOn
    | ShieldUnready
    | Feinted
    | Shoves
    | Wins
    | Wounded
)
