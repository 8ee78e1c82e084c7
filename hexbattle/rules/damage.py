"""From a blow that lands to the injury that it does."""

from typing import Literal, NamedTuple

from hexbattle.rules import derived
from hexbattle.rules.arms import Damage, DamageType
from hexbattle.rules.criticals import NORMAL, Critical, critical_chart
from hexbattle.rules.facts import Amended, DamageDone
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.locations import PARTS, Location, multiplier, protection, reaches_brain
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.table import Table, as_rolled

# What the damage is divided by: 2 for a graze, 4 for a nick.
Share = Literal[1, 2, 4]


class Force(NamedTuple):
    """What an attack brings, wherever it lands."""

    damage: Damage  # in plain dice
    bonus: int = 0
    is_halved: bool = False  # by range
    is_missile: bool = False
    is_from_behind: bool = False


class Impact(NamedTuple):
    """All that the injury depends on, and no more, so that the odds can cache it."""

    rules: RuleSet
    force: Force
    location: Location
    dr: int
    eye_dr: int  # for a critical that moves the blow
    full_hp: int
    share: Share = 1
    is_critical: bool = False


class Wound(NamedTuple):
    location: Location
    type: DamageType
    basic: int
    dr: int
    injury: int
    reaches_brain: bool = False
    critical: Critical = NORMAL


def impact_on(target: Fighter, force: Force, location: Location, rules: RuleSet) -> Impact:
    dr, eye_dr = (protection(target, part, force.damage.type)[1] for part in (location, "eye"))
    return Impact(rules, force, location, dr, eye_dr, derived.full_hp(target.character, rules))


def crippling_injury(location: Location, full_hp: int) -> int | None:
    """The least injury that cripples the part, which is also the most that it can take."""
    divisor = PARTS[location].cripples
    return full_hp // divisor + 1 if divisor else None


def hurt(table: Table, roller: str, impact: Impact) -> Wound:
    rules, force, location = impact.rules, impact.force, impact.location
    row = table.roll("critical", roller, critical_chart(location, rules)) if impact.is_critical else NORMAL
    if row.off_trunk and location not in ("torso", "vitals"):
        row = row.off_trunk
    if row.to_eye_or and force.is_from_behind:
        row = row.to_eye_or

    dice = force.damage.dice
    how: Literal["rolled", "average", "full"]
    if row.is_full:
        how, amount = "full", dice.full
    elif rules.damage == "fixed" or not dice.count:
        how, amount = "average", dice.average
    else:
        how, amount = "rolled", dice.result(table.roll("damage", roller, as_rolled, dice=dice.count))
    wound, steps = _work_out(impact, row, amount)
    if table.keeps_facts:
        table.note(
            DamageDone(
                roller,
                dice=str(dice),
                how=how,
                amount=amount,
                bonus=force.bonus or None,
                halved=force.is_halved or None,
                share=impact.share if impact.share > 1 else None,
                times=row.times if row.times > 1 else None,
                basic=wound.basic,
                type=wound.type,
                location=wound.location,
                dr=wound.dr,
                multiplier=steps[0],
                uncapped=steps[1] if steps[1] != wound.injury else None,
                injury=wound.injury,
            )
        )
    return wound


def amended(table: Table, victim: str, wound: Wound) -> Wound:
    """With the injury that the GM has put in place of the arithmetic's, if any."""
    injury = table.amend("injury", victim, wound.injury)
    if injury != wound.injury:
        table.note(Amended(victim, injury=injury))
    return wound._replace(injury=injury)


def wound_of(impact: Impact, amount: int) -> Wound:
    """What this much damage from the dice does, with no critical."""
    return _work_out(impact, NORMAL, amount)[0]


def _work_out(impact: Impact, row: Critical, amount: int) -> tuple[Wound, tuple[float, int]]:
    """The wound; and, for the log, the multiplier and the injury before any cap."""
    rules, force, location, dr = impact.rules, impact.force, impact.location, impact.dr
    kind, divisor = force.damage.type, force.damage.divisor

    basic = max(0, amount + force.bonus) // (2 if force.is_halved else 1) // impact.share * row.times
    basic = max(basic, 0 if kind == "cr" else 1)

    is_deep = location == "brain"
    if row.to_eye_or and location in ("brain", "head"):
        location, dr = "eye", impact.eye_dr
    is_deep = is_deep or reaches_brain(location, kind, force.is_missile, rules)

    dr = dr * divisor.denominator // divisor.numerator
    if row.dr != "whole":
        dr = {"half": dr // 2, "half_up": (dr + 1) // 2, "none": 0}[row.dr]

    times = 4 if is_deep else multiplier(location, kind, rules)
    injury = uncapped = max(1, int((basic - dr) * times)) if basic > dr else 0
    if row.most and kind != "cr":
        injury = min(injury, row.most)
    if cap := crippling_injury(location, impact.full_hp):
        injury = min(injury, cap)
    return Wound(location, kind, basic, dr, injury, is_deep, row), (times, uncapped)
