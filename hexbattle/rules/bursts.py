"""How many shots an attack fires, and how many of them hit."""

from collections.abc import Callable
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from hexbattle.messages import Msg, Term
from hexbattle.rules import hands
from hexbattle.rules.fighter import Fighter
from hexbattle.rules.situation import Strike
from hexbattle.rules.success import AttackGrade, DefenseGrade, margin

Grade = TypeVar("Grade")
# The fewest shots for +1, +2 and so on. Each doubling of the last adds one more.
_BONUS_FROM = (5, 9, 13, 17, 25, 50)


class Volley(NamedTuple):
    """What one blow sends at its target. A sword's is the default."""

    shots: int = 1  # that leave the gun
    most_hits: int = 1  # shots, or pellets unless they strike as one mass
    recoil: int = 1
    massed: int = 1  # what multiplies a close shell's dice, and the DR that it meets
    is_burst: bool = False

    @property
    def bonus(self) -> int:
        doublings = (self.most_hits // (2 * _BONUS_FROM[-1])).bit_length()
        return sum(1 for least in _BONUS_FROM if self.most_hits >= least) + doublings


SINGLE = Volley()


def most_shots(attacker: Fighter, strike: Strike) -> int:
    """All that it can fire now. An empty gun is refused for being empty, so this is at least 1."""
    if not strike.mode.is_missile:
        return 1
    rate, loaded = strike.mode.rof.shots, hands.loaded(attacker, strike.weapon, strike.mode)
    return rate if loaded is None else max(1, min(rate, loaded))


def volley_of(attacker: Fighter, strike: Strike, yards: int) -> Volley:
    mode, pellets = strike.mode, strike.mode.rof.pellets
    if not mode.is_missile or (mode.rof.shots == pellets == 1 and not strike.shots):
        return SINGLE
    shots = strike.shots or most_shots(attacker, strike)
    half = mode.range and mode.range.half
    if pellets > 1 and half and yards * 10 < half.yards(attacker.character.st):
        return Volley(shots, shots, mode.rcl, pellets // 2, is_burst=True)
    return Volley(shots, shots * pellets, mode.rcl, is_burst=shots * pellets > 1)


def why_not_fire(attacker: Fighter, strike: Strike) -> Msg | None:
    if not strike.shots or strike.shots <= (most := most_shots(attacker, strike)):
        return None
    name = Term(strike.weapon.name)
    if strike.mode.is_missile and most < strike.mode.rof.shots:
        return Msg("{weapon}: only {most} loaded", weapon=name, most=most)
    return Msg("{weapon}: its rate of fire is {most}", weapon=name, most=most)


class Counted(NamedTuple, Generic[Grade]):
    """A roll of attack or defense, with as much of its margin as matters."""

    outcome: Grade
    hits: int  # that are still on their way after it
    off_by: int  # the yards that a blast scatters if none is


@lru_cache(maxsize=1024)
def counting_hits(
    read: Callable[[int, int], AttackGrade], volley: Volley, scatters: bool
) -> Callable[[int, int], Counted[AttackGrade]]:
    """Reads an attack roll. A miss by 1 that counts at all lands one hit."""

    @lru_cache(maxsize=256)
    def count(total: int, score: int) -> Counted[AttackGrade]:
        by = margin(total, score)
        hits = min(volley.most_hits, 1 + max(0, by) // volley.recoil)
        return Counted(read(total, score), hits, max(0, -by) if scatters else 0)

    return count


@lru_cache(maxsize=1024)
def avoiding_hits(
    read: Callable[[int, int], DefenseGrade], hits: int, scatters: bool
) -> Callable[[int, int], Counted[DefenseGrade]]:
    """Reads a defense roll. It avoids one hit and one more for each point of its margin; a 3 or 4, all."""

    @lru_cache(maxsize=256)
    def count(total: int, score: int) -> Counted[DefenseGrade]:
        by = margin(total, score)
        left = 0 if total <= 4 else hits if by < 0 else max(0, hits - 1 - by)
        return Counted(read(total, score), left, max(0, by) if scatters else 0)

    return count
