"""From a hit to the injury that it does."""

from fractions import Fraction
from typing import Literal, NamedTuple

from hexbattle.memo import by_identities, remembered
from hexbattle.model import whole
from hexbattle.rules import derived
from hexbattle.rules.arms import Damage, DamageType
from hexbattle.rules.book.edition import Book
from hexbattle.rules.book.rows import Critical
from hexbattle.rules.book.values import times
from hexbattle.rules.character import Character
from hexbattle.rules.dice import Dice
from hexbattle.rules.facts import Amended, DamageDone, HouseRow
from hexbattle.rules.fighter import LIMBS, Fighter
from hexbattle.rules.locations import (
    EYES,
    HEAD,
    POINTED,
    Location,
    added_dr,
    armor_of,
    protection_of,
)
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.table import Table, as_rolled
from hexbattle.rules.tolerance import Multiplied, Tolerance, tolerance
from hexbattle.rules.traits import Trait

# How squarely a blow lands, as the log saves it: 1 is whole, 2 a graze and 4 a nick.
Share = Literal[1, 2, 4]
WHOLE: Share = 1
GRAZE: Share = 2
NICK: Share = 4

NORMAL = Critical()
_BEAM_IN_VITALS = Fraction(2)
_MAXIMUM = Critical(damage="full")


class Force(NamedTuple):
    """What an attack brings, wherever it lands."""

    damage: Damage  # in plain dice
    bonus: int = 0
    halved_by: Literal["range", "fumble"] | None = None
    is_missile: bool = False
    is_from_behind: bool = False
    bonus_for: str | None = None  # the option that gives the bonus, if an All-Out Attack does not
    banes: tuple[str, ...] = ()
    finds_chink: bool = False
    is_tight_beam: bool = False
    is_area: bool = False  # a blast, an area or a cone
    divided_by: int = 1  # for the distance from an explosion
    dr_times: int = 1  # against a shell whose pellets strike as one
    skips_dr: bool = False  # as venom does


class Amount(NamedTuple):
    """What the dice of a damage roll come to."""

    how: Literal["rolled", "average", "full"]
    points: int


class Hit(NamedTuple):
    """All that the injury depends on, and no more, so that the odds can cache it."""

    book: Book
    force: Force
    location: Location
    dr: int
    eye_dr: int  # for a critical that moves the blow
    full_hp: int
    body: Tolerance
    is_flexible: bool  # all the DR there is flexible armor's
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
    # The hit location and the traits that gave it, parted by semicolons. None: the type of damage did.
    multiplied_for: str | None = None
    lessened_for: str | None = None  # the traits that limited the injury afterwards
    is_stopped: bool = False  # by DR, though it may have bruised through it


class _Sum(NamedTuple):
    """A wound, with the steps that only the log needs."""

    wound: Wound
    uncapped: int
    lessened: int
    is_beaten: bool
    is_blunt: bool


class Impact(NamedTuple):
    """What a hit comes to with its row of the critical table, whatever the dice of damage show."""

    location: Location
    reaches_brain: bool
    is_full: bool  # the dice are not rolled, and give their most
    times: Fraction
    dr: int
    is_beaten: bool  # by the armor, however much is rolled
    multiplied: Multiplied
    most: int | None  # the greatest injury


def hit_on(target: Fighter, force: Force, location: Location, rules: RuleSet) -> Hit:
    return _hit_on(target.character, rules, added_dr(target), force, location)


@remembered(records=2, kept=4096, answers=256)
def _hit_on(character: Character, rules: RuleSet, more_dr: int, force: Force, location: Location) -> Hit:
    kind = force.damage.type
    dr, eye_dr = (protection_of(character, more_dr, part, kind, rules)[1] for part in (location, "eye"))
    flexible = sum(armor.dr_against(kind) for armor in armor_of(character, location) if armor.flexible)
    full_hp, body = derived.full_hp(character, rules), tolerance(character.traits)
    return Hit(rules.book, force, location, dr, eye_dr, full_hp, body, 0 < dr == flexible)


def crippling_injury(location: Location, full_hp: int, book: Book) -> int | None:
    """The least injury that cripples the part, which is also the most that it can take."""
    share = book.locations[location].cripples
    return times(full_hp, share) + 1 if share and location in LIMBS else None


def hurt(table: Table, roller: str, hit: Hit) -> Wound:
    """Rolls on the critical table and for damage, as far as the hit calls for them."""
    row = roll_row(table, roller, hit)
    amount = roll_amount(table, roller, hit.force.damage.dice, hit.book, row.damage == "full")
    return hurt_by(table, roller, hit, amount, row)


def roll_amount(
    table: Table, roller: str, dice: Dice, book: Book, is_full: bool = False, key: str = "damage"
) -> Amount:
    if is_full:
        return Amount("full", dice.full)
    if book.is_fixed or not dice.count:
        return Amount("average", book.average(dice))
    return Amount("rolled", dice.result(table.roll(key, roller, as_rolled, dice=dice.count)))


def hurt_by(table: Table, roller: str, hit: Hit, amount: Amount, row: Critical = NORMAL) -> Wound:
    """With dice that are rolled already, as a blast's are for all its victims."""
    worked = _work_out(hit, row, amount.points)
    if table.keeps_facts:
        table.note(_told(roller, hit, amount.how, amount.points, worked))
    return worked.wound


def amended(table: Table, victim: str, wound: Wound) -> Wound:
    """With the injury that the GM has put in place of the arithmetic's, if any."""
    injury = table.amend("injury", victim, wound.injury)
    if injury == wound.injury:
        return wound
    table.note(Amended(victim, injury=injury))
    return wound._replace(injury=injury)


def wound_of(hit: Hit, amount: int) -> Wound:
    """What this much damage from the dice does, with no row of a critical table."""
    return _work_out(hit, NORMAL, amount).wound


def injury_of(hit: Hit, impact: Impact, amount: int) -> int:
    """The injury of `hurt_by` alone, for the odds, which try every amount with one impact."""
    return _harm(hit, impact, _basic(hit, impact, amount))[0]


def roll_row(table: Table, roller: str, hit: Hit) -> Critical:
    """On the critical table, if the hit is a critical one."""
    if not hit.is_critical:
        return NORMAL
    if hit.book.critical_damage == "maximum":
        return _MAXIMUM
    charts = hit.book.criticals
    row = table.roll("critical", roller, charts.head if hit.location in HEAD else charts.body)
    if table.keeps_facts and row.outcome is None:
        table.note(HouseRow.of(roller, row))
    if row.off_trunk and hit.location not in ("torso", "vitals"):
        row = row.off_trunk
    if row.from_behind and (hit.force.is_from_behind or (row.effect == "eye" and "eye" in hit.body.lacks)):
        row = row.from_behind
    return row


def impact_of(hit: Hit, row: Critical) -> Impact:
    book, force, body, kind = hit.book, hit.force, hit.body, hit.force.damage.type
    location, dr = hit.location, hit.dr

    reaches_brain = location == "brain"
    can_find_eye = location in ("brain", "head") and not force.is_from_behind and "eye" not in body.lacks
    if row.effect == "eye" and can_find_eye:
        location, dr = "eye", hit.eye_dr
    if location in EYES and (book.eye_always_reaches_brain or force.is_missile or kind in POINTED):
        reaches_brain = True
    reaches_brain = reaches_brain and body.acts_as("brain") == "brain"

    dr = _dr_met(hit, row, dr)
    is_beaten, multiplied = _is_beaten_by_armor(hit, dr), _multiplier(hit, location, reaches_brain)
    most = row.most if kind != "cr" else None
    if not body.is_diffuse and (cap := crippling_injury(location, hit.full_hp, book)):
        most = min(most, cap) if most else cap
    return Impact(location, reaches_brain, row.damage == "full", row.times, dr, is_beaten, multiplied, most)


@by_identities(4096)
def _work_out(hit: Hit, row: Critical, amount: int) -> _Sum:
    impact = impact_of(hit, row)
    location, reaches_brain, dr = impact.location, impact.reaches_brain, impact.dr
    kind, basic, multiplied = hit.force.damage.type, _basic(hit, impact, amount), impact.multiplied
    injury, is_stopped, uncapped, lessened, lessened_for = _harm(hit, impact, basic)
    reasons = _listed(multiplied.because), _listed(lessened_for)
    wound = Wound(location, kind, basic, dr, injury, reaches_brain, row, multiplied.by, *reasons, is_stopped)
    return _Sum(wound, uncapped, lessened, basic > dr and impact.is_beaten, is_stopped and uncapped > 0)


def _harm(hit: Hit, impact: Impact, basic: int) -> tuple[int, bool, int, int, tuple[Trait, ...]]:
    """The injury; whether DR stopped the blow; the injury before and after the traits; and those traits."""
    if is_stopped := basic <= impact.dr or impact.is_beaten:
        uncapped = _blunt_trauma(hit, basic) if impact.location == hit.location else 0
    else:
        uncapped = max(1, times(basic - impact.dr, impact.multiplied.by))
    lessened = uncapped
    lessened_for: tuple[Trait, ...] = ()
    if uncapped and hit.body.traits:
        force, kind = hit.force, hit.force.damage.type
        lessened, lessened_for = hit.body.lessened(uncapped, kind, (kind, *force.banes), force.is_area)
    return min(lessened, impact.most or lessened), is_stopped, uncapped, lessened, lessened_for


def _dr_met(hit: Hit, row: Critical, dr: int) -> int:
    if hit.force.skips_dr:
        return 0
    divisor = hit.force.damage.divisor
    if dr == 0 and hit.book.weak_blows_meet_dr_1 and divisor.numerator < divisor.denominator:
        dr = 1
    else:
        dr = dr * hit.force.dr_times * divisor.denominator // divisor.numerator
    if hit.force.finds_chink:
        dr //= 2
    return dr if row.dr == "whole" else {"half": dr // 2, "half_up": (dr + 1) // 2, "none": 0}[row.dr]


def _blunt_trauma(hit: Hit, basic: int) -> int:
    """What a blow does through flexible armor that has stopped it."""
    kind = hit.force.damage.type
    if not (hit.is_flexible and hit.book.blunt_trauma):
        return 0
    return basic // 5 if kind == "cr" else basic // 10 if kind == "cut" or kind in POINTED else 0


def _basic(hit: Hit, impact: Impact, amount: int) -> int:
    """Only crushing damage may come to nothing."""
    basic = max(0, amount + hit.force.bonus)
    if hit.force.halved_by:
        basic //= 2
    basic //= hit.force.divided_by
    if hit.share != WHOLE:
        basic = times(basic, _portion(hit))
    basic = times(basic, impact.times)
    return basic if hit.force.damage.type == "cr" else max(1, basic)


def _portion(hit: Hit) -> Fraction:
    return hit.book.graze if hit.share == GRAZE else hit.book.nick


def _multiplier(hit: Hit, location: Location, reaches_brain: bool) -> Multiplied:
    book, force, kind = hit.book, hit.force, hit.force.damage.type
    part = hit.body.acts_as(location)
    of_part = book.locations[part].wounding.get(kind)
    if of_part is None and reaches_brain and part in EYES:
        of_part = book.through_the_eye
    elif of_part is None and part == "vitals" and force.is_tight_beam:
        of_part = _BEAM_IN_VITALS
    if (
        kind == "tox"
        and not book.toxic_by_location
        and ("locations", part, "wounding", kind) not in book.changed
    ):
        of_part = None
    multiplied = hit.body.multiplier(book, location, kind, of_part)
    if weakness := hit.body.vulnerability((kind, *force.banes)):
        return Multiplied(multiplied.by * weakness.level, (*multiplied.because, weakness))
    return multiplied


def _is_beaten_by_armor(hit: Hit, dr: int) -> bool:
    """The house rule by which a lucky roll does not carry a feeble blow through good armor."""
    if not hit.book.armor_beats_average or hit.book.is_fixed or hit.is_critical or hit.force.skips_dr:
        return False
    return hit.force.damage.dice.mean + hit.force.bonus <= dr


def _listed(traits: tuple[Trait | Location, ...]) -> str | None:
    return ";".join(map(str, traits)) or None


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
        divided=force.divided_by if force.divided_by > 1 else None,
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
        lessened_for=wound.lessened_for,
        lessened=worked.lessened if wound.lessened_for else None,
        blunt=worked.is_blunt or None,
        bonus_for=force.bonus_for,
        uncapped=worked.uncapped if worked.uncapped != wound.injury else None,
        injury=wound.injury,
    )
