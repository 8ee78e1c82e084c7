"""From a hit to the injury that it does."""

from fractions import Fraction
from typing import Literal, NamedTuple

from hexbattle.model import whole
from hexbattle.rules import derived
from hexbattle.rules.arms import Damage, DamageType
from hexbattle.rules.book.edition import Book
from hexbattle.rules.book.rows import Critical
from hexbattle.rules.book.values import times
from hexbattle.rules.facts import Amended, DamageDone, HouseRow
from hexbattle.rules.fighter import LIMBS, Fighter
from hexbattle.rules.locations import EYES, HEAD, POINTED, Location, protection
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.table import Table, as_rolled

# How squarely a blow lands, as the log saves it: 1 is whole, 2 a graze and 4 a nick.
Share = Literal[1, 2, 4]
WHOLE: Share = 1
GRAZE: Share = 2
NICK: Share = 4

NORMAL = Critical()
_MAXIMUM = Critical(damage="full")


class Force(NamedTuple):
    """What an attack brings, wherever it lands."""

    damage: Damage  # in plain dice
    bonus: int = 0
    halved_by: Literal["range", "fumble"] | None = None
    is_missile: bool = False
    is_from_behind: bool = False


class Hit(NamedTuple):
    """All that the injury depends on, and no more, so that the odds can cache it."""

    book: Book
    force: Force
    location: Location
    dr: int
    eye_dr: int  # for a critical that moves the blow
    full_hp: int
    share: Share = WHOLE
    is_critical: bool = False


class Wound(NamedTuple):
    location: Location
    type: DamageType
    basic: int
    dr: int
    injury: int
    reaches_brain: bool = False
    critical: Critical = NORMAL
    multiplier: Fraction = Fraction(1)
    multiplied_for: str | None = None  # the hit location or the trait that gave it; None for the damage type


class _Sum(NamedTuple):
    """A wound, with the steps that only the log needs."""

    wound: Wound
    uncapped: int
    is_beaten: bool


def hit_on(target: Fighter, force: Force, location: Location, rules: RuleSet) -> Hit:
    dr, eye_dr = (protection(target, part, force.damage.type, rules)[1] for part in (location, "eye"))
    return Hit(rules.book, force, location, dr, eye_dr, derived.full_hp(target.character, rules))


def crippling_injury(location: Location, full_hp: int, book: Book) -> int | None:
    """The least injury that cripples the part, which is also the most that it can take."""
    share = book.locations[location].cripples
    return times(full_hp, share) + 1 if share and location in LIMBS else None


def hurt(table: Table, roller: str, hit: Hit) -> Wound:
    """Rolls on the critical table and for damage, as far as the hit calls for them."""
    row = _critical_row(table, roller, hit) if hit.is_critical else NORMAL
    dice = hit.force.damage.dice
    how: Literal["rolled", "average", "full"]
    if row.damage == "full":
        how, amount = "full", dice.full
    elif hit.book.is_fixed or not dice.count:
        how, amount = "average", hit.book.average(dice)
    else:
        how, amount = "rolled", dice.result(table.roll("damage", roller, as_rolled, dice=dice.count))
    worked = _work_out(hit, row, amount)
    if table.keeps_facts:
        table.note(_told(roller, hit, how, amount, worked))
    return worked.wound


def amended(table: Table, victim: str, wound: Wound) -> Wound:
    """With the injury that the GM has put in place of the arithmetic's, if any."""
    injury = table.amend("injury", victim, wound.injury)
    if injury != wound.injury:
        table.note(Amended(victim, injury=injury))
    return wound._replace(injury=injury)


def wound_of(hit: Hit, amount: int) -> Wound:
    """What this much damage from the dice does, with no row of a critical table."""
    return _work_out(hit, NORMAL, amount).wound


def _critical_row(table: Table, roller: str, hit: Hit) -> Critical:
    if hit.book.critical_damage == "maximum":
        return _MAXIMUM
    charts = hit.book.criticals
    row = table.roll("critical", roller, charts.head if hit.location in HEAD else charts.body)
    if table.keeps_facts and row.outcome is None:
        table.note(HouseRow.of(roller, row))
    if row.off_trunk and hit.location not in ("torso", "vitals"):
        row = row.off_trunk
    if row.from_behind and hit.force.is_from_behind:
        row = row.from_behind
    return row


def _work_out(hit: Hit, row: Critical, amount: int) -> _Sum:
    book, force, location, dr = hit.book, hit.force, hit.location, hit.dr
    kind, divisor = force.damage.type, force.damage.divisor
    basic = _basic(hit, row, amount)

    reaches_brain = location == "brain"
    if row.effect == "eye" and location in ("brain", "head") and not force.is_from_behind:
        location, dr = "eye", hit.eye_dr
    if location in EYES and (book.eye_always_reaches_brain or force.is_missile or kind in POINTED):
        reaches_brain = True

    dr = dr * divisor.denominator // divisor.numerator
    if row.dr != "whole":
        dr = {"half": dr // 2, "half_up": (dr + 1) // 2, "none": 0}[row.dr]

    multiplier, cause = _multiplier(book, location, kind, reaches_brain)
    is_beaten = basic > dr and _is_beaten_by_armor(hit, dr)
    injury = uncapped = max(1, times(basic - dr, multiplier)) if basic > dr and not is_beaten else 0
    if row.most and kind != "cr":
        injury = min(injury, row.most)
    if cap := crippling_injury(location, hit.full_hp, book):
        injury = min(injury, cap)
    wound = Wound(location, kind, basic, dr, injury, reaches_brain, row, multiplier, cause)
    return _Sum(wound, uncapped, is_beaten)


def _basic(hit: Hit, row: Critical, amount: int) -> int:
    """Only crushing damage may come to nothing."""
    basic = max(0, amount + hit.force.bonus)
    if hit.force.halved_by:
        basic //= 2
    if hit.share != WHOLE:
        basic = times(basic, _portion(hit))
    if row is not NORMAL:
        basic = times(basic, row.times)
    return basic if hit.force.damage.type == "cr" else max(1, basic)


def _portion(hit: Hit) -> Fraction:
    return hit.book.graze if hit.share == GRAZE else hit.book.nick


def _multiplier(
    book: Book, location: Location, kind: DamageType, reaches_brain: bool
) -> tuple[Fraction, str | None]:
    """With what gives it, if that is not the damage type."""
    if own := book.locations[location].wounding.get(kind):
        return own, location
    if reaches_brain and location in EYES:
        return book.through_the_eye, "brain"
    return book.wounding[kind], None


def _is_beaten_by_armor(hit: Hit, dr: int) -> bool:
    """The house rule by which a lucky roll does not carry a feeble blow through good armor."""
    if not hit.book.armor_beats_average or hit.book.is_fixed or hit.is_critical:
        return False
    return hit.force.damage.dice.mean + hit.force.bonus <= dr


def _told(
    roller: str, hit: Hit, how: Literal["rolled", "average", "full"], amount: int, worked: _Sum
) -> DamageDone:
    force, wound = hit.force, worked.wound
    return DamageDone(
        roller,
        dice=str(force.damage.dice),
        how=how,
        amount=amount,
        bonus=force.bonus or None,
        halved=force.halved_by == "range" or None,
        share=GRAZE if force.halved_by == "fumble" else None if hit.share == WHOLE else hit.share,
        portion=None if hit.share == WHOLE else str(_portion(hit)),
        times=None if wound.critical.times == 1 else whole(float(wound.critical.times)),
        basic=wound.basic,
        type=wound.type,
        location=wound.location,
        dr=wound.dr,
        beaten=worked.is_beaten or None,
        multiplier=whole(float(wound.multiplier)),
        multiplied_for=wound.multiplied_for,
        uncapped=worked.uncapped if worked.uncapped != wound.injury else None,
        injury=wound.injury,
    )
