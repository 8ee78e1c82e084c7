"""Exact odds, by walking every branch of the procedure that resolves attacks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar, cast

from hexbattle.frozen import frozen
from hexbattle.rules.attack import Blow
from hexbattle.rules.book.edition import Book
from hexbattle.rules.damage import Hit, hurt, impact_of, injury_of, roll_amount, roll_row
from hexbattle.rules.dice import Dice, ways
from hexbattle.rules.fact import Fact
from hexbattle.rules.fighter import LIMBS
from hexbattle.rules.follow_ups import Dose, dose_for, resists
from hexbattle.rules.landing import Result, first_hit, land, later_hit, strikes_body
from hexbattle.rules.locations import Location
from hexbattle.rules.spread import NOTHING, Spread, mixed
from hexbattle.rules.table import Meaning, Reader, Table

Outcome = TypeVar("Outcome", bound=Hashable)
QUICK_DICE = 100  # in all the hits of a burst, whose every sum is worked out with no wait


@frozen
class Odds:
    """Chances as whole numbers out of `ways`."""

    ways: int
    results: dict[Result, int]
    injuries: dict[int, int]  # by points, in order, 0 included
    # A burst of too many dice: `to_wound` and `expected` are exact, but `injuries` holds nothing more.
    is_summary: bool = False

    def chance(self, result: Result) -> Fraction:
        return Fraction(self.results.get(result, 0), self.ways)

    @cached_property
    def injury(self) -> dict[int, Fraction]:
        return {points: Fraction(weight, self.ways) for points, weight in self.injuries.items()}

    @cached_property
    def to_wound(self) -> Fraction:
        return Fraction(self.ways - self.injuries[0], self.ways)

    @cached_property
    def expected(self) -> Fraction:
        return Fraction(sum(points * weight for points, weight in self.injuries.items()), self.ways)


def odds(blow: Blow, most_dice: int = QUICK_DICE) -> Odds:
    """A whole burst, with any follow-up. Of a blast only the direct hit: `blast_odds` has all of it."""
    landings, dice = outcomes(lambda table: land(table, blow))
    results: defaultdict[Result, int] = defaultdict(int)
    # By the number of hits, and by what tells one first hit from another.
    firsts: defaultdict[tuple[int, Hashable], int] = defaultdict(int)
    kinds: dict[Hashable, Hit | None] = {}
    unhurt = 0
    for landing, weight in landings.items():
        results[landing.result] += weight
        if not strikes_body(landing):
            unhurt += weight
            continue
        kind = landing.location, landing.share, landing.grade == "critical"
        if kind not in kinds:
            kinds[kind] = first_hit(blow, landing)
        firsts[landing.hits, kind] += weight

    parts, is_summary = [(Spread({0: unhurt}, dice), 1)], False
    if firsts:
        dose = dose_for(blow.attacker, blow.strike.weapon, blow.strike.mode, blow.target, blow.rules)
        landed = tuple((hits, kinds[kind], weight) for (hits, kind), weight in firsts.items())
        later = _later_hits(blow) if max(hits for hits, _ in firsts) > 1 else _NO_MORE
        spread, is_summary = _all_hits(landed, dice, later, most_dice)
        parts.append((with_dose(spread, dose), 1))
    total = mixed(parts, 0)
    scale = 6 ** (total.dice - dice)
    return Odds(
        6**total.dice,
        {result: weight * scale for result, weight in results.items()},
        dict(sorted(total.ways.items())),
        is_summary,
    )


class _Later(NamedTuple):
    """What each hit of a burst after the first may be, with weights out of 6 ** dice."""

    hits: tuple[tuple[Hit | None, int], ...]
    dice: int


_NO_MORE = _Later(((None, 1),), 0)


def _later_hits(blow: Blow) -> _Later:
    if blow.strike.mode.damage is None:
        return _NO_MORE
    hits, dice = outcomes(lambda table: later_hit(table, blow))
    return _Later(tuple(hits.items()), dice)


@lru_cache(maxsize=256)
def _all_hits(
    landed: tuple[tuple[int, Hit | None, int], ...], dice: int, later: _Later, most_dice: int
) -> tuple[Spread, bool]:
    """The injuries of `landed`, whose rows are a number of hits, the first of them and a weight.

    It also tells whether they are only a summary.
    """
    firsts: dict[int, list[tuple[Spread, int]]] = {}
    for hits, first, weight in landed:
        firsts.setdefault(hits, []).append((injuries_of(first) if first else NOTHING, weight))
    each = mixed(((injuries_of(hit) if hit else NOTHING, weight) for hit, weight in later.hits), later.dice)
    is_summary = max(firsts) * each.dice > most_dice
    # From the most hits down, so that each further hit is added once and not once for each landing.
    total = mixed(firsts[max(firsts)], dice)
    for hits in range(max(firsts) - 1, 0, -1):
        total = total.summary().plus(each.summary()) if is_summary else total.plus(each)
        if hits in firsts:
            total = mixed([(total, 1), (mixed(firsts[hits], dice), 1)], 0)
    return total, is_summary


def with_dose(spread: Spread, dose: Dose | None) -> Spread:
    """The injuries of a hit, and of its follow-up."""
    if dose is None:
        return spread
    return spread.then(_of_dose(dose)) if dose.needs_injury else spread.plus(_of_dose(dose))


@lru_cache(maxsize=256)
def _of_dose(dose: Dose) -> Spread:
    if (hit := dose.hit) is None:
        return NOTHING
    return Spread(*outcomes(lambda table: 0 if resists(table, "", dose) else hurt(table, "", hit).injury))


def injuries_of(hit: Hit) -> Spread:
    return _injuries(_alike(hit))


def chance_to_hit(blow: Blow) -> Fraction:
    """Quicker than `odds`, since it stops short of the damage."""
    weights, dice = outcomes(lambda table: land(table, blow).result)
    return Fraction(weights.get("hit", 0), 6**dice)


def _alike(hit: Hit) -> Hit:
    """Limbs that the book treats alike can share their work."""
    if hit.body.traits or hit.location not in LIMBS:
        return hit
    return hit._replace(location=_first_alike(hit.book, hit.location))


@lru_cache(maxsize=256)
def _first_alike(book: Book, location: Location) -> Location:
    parts = book.locations
    alike = (parts[location].wounding, parts[location].cripples)
    return next(limb for limb in LIMBS if (parts[limb].wounding, parts[limb].cripples) == alike)


@lru_cache(maxsize=2048)
def _injuries(hit: Hit) -> Spread:
    """The branches of `hurt`, with those rows of the critical table that injure alike taken as one."""
    impacts, dice = outcomes(lambda table: impact_of(hit, roll_row(table, "", hit)))
    parts = []
    for impact, weight in impacts.items():
        rolled = _amounts(hit.force.damage.dice, hit.book, impact.is_full)
        injuries: defaultdict[int, int] = defaultdict(int)
        for amount, count in rolled.ways.items():
            injuries[injury_of(hit, impact, amount)] += count
        parts.append((Spread(injuries, rolled.dice), weight))
    return mixed(parts, dice)


@lru_cache(maxsize=256)
def _amounts(dice: Dice, book: Book, is_full: bool) -> Spread:
    return Spread(*outcomes(lambda table: roll_amount(table, "", dice, book, is_full).points))


def outcomes(procedure: Callable[[Table], Outcome]) -> tuple[dict[Outcome, int], int]:
    """Each outcome's weight out of 6 ** dice, and that number of dice."""
    table, paths = _WalkingTable(), []
    while True:
        outcome = procedure(table)
        paths.append((outcome, table.weight, table.dice))
        if not table.take_next_branch():
            break
    most_dice = max(dice for _, _, dice in paths)
    weights: dict[Outcome, int] = {}
    for outcome, weight, dice in paths:
        weights[outcome] = weights.get(outcome, 0) + weight * 6 ** (most_dice - dice)
    return weights, most_dice


@lru_cache(maxsize=1024)
def _branches(read: Reader[Any], score: int, dice: int) -> list[tuple[Any, int]]:
    """Totals that mean the same are one branch."""
    weights: Counter[Any] = Counter()
    for total, weight in ways(dice).items():
        weights[read(total, score)] += weight
    return list(weights.items())


@lru_cache(maxsize=1024)
def _stage_branches(
    procedure: Callable[..., Any], arguments: tuple[Hashable, ...]
) -> tuple[list[tuple[Any, int]], int]:
    weights, dice = outcomes(lambda table: procedure(table, *arguments))
    return list(weights.items()), dice


class _WalkingTable(Table):
    """Each run of the procedure takes the next path, as an odometer counts."""

    keeps_facts = plays_on = False

    def __init__(self) -> None:
        super().__init__()
        self._path: list[list[int]] = []  # for each roll, the branch taken and how many there are
        self._depth, self.weight, self.dice = 0, 1, 0

    def roll(
        self, key: str, who: str, read: Reader[Meaning], score: int | None = None, dice: int = 3
    ) -> Meaning:
        return cast(Meaning, self._take(_branches(read, score or 0, dice), dice))

    def stage(self, procedure: Callable[..., Meaning], *arguments: Hashable) -> Meaning:
        return cast(Meaning, self._take(*_stage_branches(procedure, arguments)))

    def _take(self, branches: list[tuple[Any, int]], dice: int) -> Any:
        if self._depth == len(self._path):
            self._path.append([0, len(branches)])
        meaning, weight = branches[self._path[self._depth][0]]
        self._depth += 1
        self.weight *= weight
        self.dice += dice
        return meaning

    def note(self, fact: Fact) -> None:
        pass

    def take_next_branch(self) -> bool:
        self.take_consequences()
        self._depth, self.weight, self.dice = 0, 1, 0
        while self._path and self._path[-1][0] + 1 == self._path[-1][1]:
            self._path.pop()
        if self._path:
            self._path[-1][0] += 1
        return bool(self._path)
