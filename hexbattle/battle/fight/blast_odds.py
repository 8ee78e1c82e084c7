"""The exact odds of a blast, an area or a cone for each figure, with scatter, walls and dives."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import lru_cache, reduce
from math import lcm
from typing import NamedTuple

from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.blasts import MISSED, Blast, Exposure
from hexbattle.battle.fight.templates import can_be_struck
from hexbattle.battle.figure import Figure
from hexbattle.hexes import Hex
from hexbattle.rules import blasts
from hexbattle.rules.attack import Blow
from hexbattle.rules.damage import Hit
from hexbattle.rules.follow_ups import Dose, dose_for
from hexbattle.rules.landing import Result, land
from hexbattle.rules.odds import Odds, injuries_of, odds, outcomes, with_dose
from hexbattle.rules.spread import NOTHING, Spread, mixed
from hexbattle.rules.success import ways_to_make
from hexbattle.rules.table import Table

_THREE_DICE = 6**3


class VictimOdds(NamedTuple):
    reached: Fraction  # the chance that it is within the blast or its fragments
    injury: Spread


class BlastOdds(NamedTuple):
    results: dict[Result, Fraction]
    victims: dict[str, VictimOdds]  # by id: all whom it may reach, however it scatters

    def injury_of(self, figure_id: str) -> Spread:
        return self.victims[figure_id].injury if figure_id in self.victims else NOTHING


def blast_odds(battle: Battle, aimed: Blast) -> BlastOdds:
    landings, dice = outcomes(lambda table: land(table, aimed.blow))
    results: Counter[Result] = Counter()
    places: Counter[tuple[Hex, int]] = Counter()  # by the center, and how many go off there
    for landing, weight in landings.items():
        results[landing.result] += weight
        for die in range(1, 7):
            places[aimed.landed(landing, die).center, max(1, landing.hits)] += weight

    near = _within_reach(battle, aimed, max(aimed.center.distance(center) for center, _ in places))
    fates: defaultdict[str, Counter[tuple[Exposure, int]]] = defaultdict(Counter)
    for (center, count), weight in places.items():
        blast = Blast(aimed.blow, aimed.attacker, center)
        leaps = blast.leaps(battle, near)
        for figure in near:
            for exposed, share in _exposures(battle, blast, figure, leaps.get(figure.id)):
                fates[figure.id][exposed, count] += weight * share
    all_dice = dice + 1 + 3  # and the scatter's die, and a dive's three
    return BlastOdds(
        {result: Fraction(weight, 6**dice) for result, weight in results.items()},
        {
            figure.id: _victim_odds(aimed, figure, fates[figure.id], all_dice)
            for figure in near
            if any(exposed != MISSED for exposed, _ in fates[figure.id])
        },
    )


def blow_odds(battle: Battle, blow: Blow) -> Odds:
    """For the target of any blow. A blast that misses may hurt it all the same."""
    if not blow.strike.mode.spreads:
        return odds(blow)
    found = blast_odds(battle, Blast.aimed(blow, battle))
    injuries = found.injury_of(blow.target.id).chances
    whole = lcm(*(chance.denominator for chance in (*found.results.values(), *injuries.values())))
    return Odds(
        whole,
        {result: int(chance * whole) for result, chance in found.results.items()},
        {points: int(chance * whole) for points, chance in injuries.items()},
    )


def _within_reach(battle: Battle, aimed: Blast, scatter: int) -> list[Figure]:
    """A cheap first cut, so that the work grows with the victims and not with the crowd."""
    reaches = [(t.center, t.radius + scatter) for t in aimed.templates]
    return [
        figure
        for figure in battle.figures
        if any(center.distance(place) <= radius for center, radius in reaches for place in figure.hexes)
        and can_be_struck(figure)
        and not aimed.spares(figure)
    ]


def _exposures(
    battle: Battle, blast: Blast, figure: Figure, leap: Figure | None
) -> list[tuple[Exposure, int]]:
    """Each with its ways out of the three dice of a dive."""
    exposed = blast.exposure(battle, figure)
    if leap is None:
        return [(exposed, _THREE_DICE)]
    made = ways_to_make(blast.dodge(figure).active + blast.dive_pd(figure))
    return [(blast.exposure(battle, leap), made), (exposed, _THREE_DICE - made)]


def _victim_odds(aimed: Blast, figure: Figure, fates: Counter[tuple[Exposure, int]], dice: int) -> VictimOdds:
    blow, fragments = aimed.blow, aimed.blow.force.damage.fragments
    dose = dose_for(aimed.attacker, blow.strike.weapon, blow.strike.mode, figure, blow.rules)
    cuts: tuple[tuple[Hit, int], ...] = ()
    cut_dice = 0
    if fragments:

        def cut(table: Table) -> Hit:
            return blasts.fragment_hit(table, figure, fragments, blow.rules)

        hits, cut_dice = outcomes(cut)
        cuts = tuple(hits.items())
    parts = []
    for (exposed, count), weight in fates.items():
        spread = NOTHING
        if exposed.blast is not None:
            spread = _of_blast(aimed.hit(figure, exposed.blast), count, dose)
        if exposed.fragments is not None:
            score = blasts.fragment_score(exposed.fragments)
            spread = reduce(Spread.plus, [_of_fragment(cuts, cut_dice, score)] * count, spread)
        parts.append((spread, weight))
    reached = sum(weight for (exposed, _), weight in fates.items() if exposed != MISSED)
    return VictimOdds(Fraction(reached, 6**dice), mixed(parts, dice))


@lru_cache(maxsize=1024)
def _of_blast(hit: Hit | None, count: int, dose: Dose | None) -> Spread:
    return with_dose(reduce(Spread.plus, [injuries_of(hit)] * count) if hit else NOTHING, dose)


@lru_cache(maxsize=256)
def _of_fragment(cuts: tuple[tuple[Hit, int], ...], dice: int, score: int) -> Spread:
    struck, made = mixed(((injuries_of(hit), weight) for hit, weight in cuts), dice), ways_to_make(score)
    return mixed([(struck, made), (NOTHING, _THREE_DICE - made)], 3)
