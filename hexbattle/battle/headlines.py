"""What each event of the log was. `rules.fact` tells how to add a headline."""

from collections.abc import Mapping
from typing import Literal, Self

from hexbattle.battle.figure import Status
from hexbattle.rules.character import Body
from hexbattle.rules.fact import OWN, PUBLIC, Headline, Own, Public, Secrecy, Value, fact
from hexbattle.rules.facts import State, secrecy_of
from hexbattle.rules.fighter import DefenseKind, GripPart, Limb, Maneuver, Posture
from hexbattle.rules.landing import Result
from hexbattle.rules.locations import Aim, Location
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.situation import AllOut
from hexbattle.rules.success import AttackGrade


@fact("attack", PUBLIC)
class Attacked(Headline):
    result: Public[Result]
    grade: Public[AttackGrade]
    weapon: Public[str | None] = None
    mode: Public[str | None] = None
    all_out: Public[AllOut | None] = None
    by: Public[DefenseKind | None] = None
    location: Public[Location | None] = None
    share: Public[int | None] = None
    injury: Public[int | None] = None
    body: Public[Body | None] = None
    options: Public[str | None] = None  # the attacker's, parted by spaces
    hits: Public[int | None] = None  # of a burst, if more than one
    ranged: bool | None = None
    at: Aim | None = None


WrestlingResult = Literal["success", "failure", "defended"]


@fact("wrestled", PUBLIC)
class Wrestled(Headline):
    """A grapple, a shove, a slam, or a contest within a hold."""

    move: Public[str]  # the key of the action
    result: Public[WrestlingResult]
    at: Public[GripPart | None] = None
    by: Public[DefenseKind | None] = None
    injury: Public[int | None] = None


@fact("released", PUBLIC)
class Released(Headline):
    """A holder lets go, whether it wants to or not."""


CloseCombatHeadline = Wrestled | Released


@fact("harm", PUBLIC)
class Harmed(Headline):
    """Damage with no attacker."""

    cause: Public[str]
    location: Public[Location]
    body: Public[Body]
    injury: Public[int | None] = None


@fact("healed", PUBLIC)
class Healed(Headline):
    amount: Own[int | None] = None


@fact("maneuver", PUBLIC)
class Maneuvered(Headline):
    maneuver: Public[Maneuver]
    posture: Public[Posture | None] = None
    guard: Own[DefenseKind | None] = None
    turns: Own[int | None] = None


@fact("readies", PUBLIC)
class Readied(Headline):
    task: Public[str]
    weapon: Public[str]
    reach: Public[int | None] = None
    left: Own[int | None] = None  # how many more Ready maneuvers it needs


@fact("drops", PUBLIC)
class PutDown(Headline):
    weapon: Public[str]


@fact("moved", OWN)
class Moved(Headline):
    yards: Own[int]


@fact("advanced")
class Advanced(Headline):
    turns: int
    figures: int


@fact("door")
class DoorUsed(Headline):
    open: bool


@fact("status", PUBLIC)
class StatusSet(Headline):
    status: Public[Status]

    @property
    def secrecy(self) -> Secrecy:
        return secrecy_of(self.status)


@fact("side", PUBLIC)
class SideSet(Headline):
    side: Public[str]


@fact("joins", PUBLIC)
class Joined(Headline):
    pass


@fact("removed")
class Removed(Headline):
    pass


@fact("rules")
class RulesSet(Headline):
    switches: Mapping[str, Value]
    changed: str | None = None  # the names of the fields that changed, parted by spaces

    @classmethod
    def between(cls, before: RuleSet, after: RuleSet) -> Self:
        switches = {name: value for name, value in after if isinstance(value, Value)}
        return cls(switches, " ".join(name for name, value in after if value != getattr(before, name)))


@fact("set_hp", OWN)
class HpSet(Headline):
    before: Own[int]
    after: Own[int]


@fact("fatigue", OWN)
class FatigueSet(Headline):
    spent: Own[int]


@fact("set_shock")
class ShockSet(Headline):
    shock: int


@fact("condition", PUBLIC)
class ConditionSet(Headline):
    condition: Public[State]
    on: Public[bool]
    limb: Public[Limb | None] = None
    name: Own[str | None] = None
    turns: Own[int | None] = None
    body: Public[Body | None] = None  # of which the limb is a part

    @property
    def secrecy(self) -> Secrecy:
        return secrecy_of(self.condition)


@fact("check", PUBLIC)
class Checked(Headline):
    skill: Public[str]
    modifier: Own[int | None] = None


@fact("contest", PUBLIC)
class Contested(Headline):
    skill: Public[str]
    other_skill: Public[str]


@fact("turn_begins", PUBLIC)
class TurnBegan(Headline):
    pass


@fact("turn_ends", PUBLIC)
class TurnEnded(Headline):
    pass


@fact("fight_begins", PUBLIC)
class FightBegan(Headline):
    pass


@fact("fight_ends", PUBLIC)
class FightEnded(Headline):
    rounds: Public[int]


FightHeadline = (
    Attacked
    | Harmed
    | Healed
    | Maneuvered
    | Readied
    | PutDown
    | Moved
    | Advanced
    | DoorUsed
    | StatusSet
    | SideSet
    | Joined
    | Removed
    | RulesSet
    | HpSet
    | FatigueSet
    | ShockSet
    | ConditionSet
    | Checked
    | Contested
    | TurnBegan
    | TurnEnded
    | FightBegan
    | FightEnded
)
