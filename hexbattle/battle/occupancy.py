"""Who stands where, and how far apart two figures are. Both rest on `Figure.hexes` alone."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import product

from hexbattle.battle.figure import Figure
from hexbattle.hexes import Hex
from hexbattle.hexes.footprints import radius_of
from hexbattle.memo import by_identity


class Occupancy:
    """The hexes of some figures. One that has fled is nowhere."""

    def __init__(self, figures: tuple[Figure, ...]) -> None:
        self._figures: defaultdict[Hex, list[Figure]] = defaultdict(list)
        for figure in figures:
            if figure.is_present:
                for place in figure.hexes:
                    self._figures[place].append(figure)

    def at(self, place: Hex) -> list[Figure]:
        """In the order of placing."""
        return list(self._figures.get(place, ()))

    def up_at(self, place: Hex) -> list[Figure]:
        """Those who are conscious, and so are in the way."""
        return [figure for figure in self._figures.get(place, ()) if figure.is_up]

    def is_free_for(self, figure: Figure, place: Hex) -> bool:
        """Whether nobody else is there, not even a body."""
        return all(other.id == figure.id for other in self._figures.get(place, ()))

    def is_clear_for(self, figure: Figure, places: Iterable[Hex]) -> bool:
        """Whether nobody else who is up is in any of these hexes."""
        return all(other.id == figure.id for place in places for other in self.up_at(place))

    @cached_property
    def taken(self) -> frozenset[Hex]:
        """Every hex that has anyone in it, even a body."""
        return frozenset(self._figures)


@by_identity
def occupancy(figures: tuple[Figure, ...]) -> Occupancy:
    """Pass `battle.figures`; or `known_figures`, if a choice for a figure will rest on the answer."""
    return Occupancy(figures)


def taken_for(figures: Iterable[Figure], is_hidden: bool) -> frozenset[Hex]:
    """The hexes that a newcomer keeps out of. A gap left for a hidden figure would give that one away."""
    return Occupancy(tuple(figure for figure in figures if is_hidden or not figure.hidden)).taken


def distance(one: Figure, other: Figure) -> int:
    """In yards, between their nearest hexes."""
    if one.character.footprint == 1:
        return one.hex.distance(other.hex) if other.character.footprint == 1 else distance_to(other, one.hex)
    if radius := radius_of(one.character.footprint):
        return max(0, distance_to(other, one.hex) - radius)
    return min(distance_to(other, place) for place in one.hexes)


def distance_to(figure: Figure, place: Hex) -> int:
    """In yards, from its nearest hex."""
    if figure.character.footprint == 1:
        return place.distance(figure.hex)
    return min(map(place.distance, figure.hexes))


def nearest_to(figure: Figure, place: Hex) -> Hex:
    """Its hex that is nearest to the place. A head comes before a tail that is as near."""
    return min(figure.hexes, key=place.distance)


def nearest_hexes(one: Figure, other: Figure) -> tuple[Hex, Hex]:
    """A hex of each, between which a blow or a shot passes."""
    ours, theirs = one.hexes, other.hexes
    if len(ours) == len(theirs) == 1:  # nearly always, and the search below is several times slower
        return ours[0], theirs[0]
    return hex_pairs(one, other)[0]


def hex_pairs(one: Figure, other: Figure) -> list[tuple[Hex, Hex]]:
    """Every pair of a hex of each: the nearest first, and of those the ones most in line with both."""
    return sorted(
        product(one.hexes, other.hexes),
        key=lambda pair: (
            pair[0].distance(pair[1]),
            _squared(pair[0], other.hex) + _squared(pair[1], one.hex),
        ),
    )


def _squared(start: Hex, end: Hex) -> int:
    """The square of the straight distance between two centers."""
    dq, dr = end.q - start.q, end.r - start.r
    return dq * dq + dq * dr + dr * dr
