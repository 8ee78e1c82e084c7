"""How a body's traits change the injury that it takes."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, get_args

from hexbattle.frozen import frozen
from hexbattle.rules.arms import PIERCING, DamageType
from hexbattle.rules.book.edition import Book
from hexbattle.rules.book.rows import Location
from hexbattle.rules.traits import Trait, parse_trait

# Their multipliers stay, whatever an unliving body does to the ordinary ones.
_VITAL: frozenset[Location] = frozenset({"brain", "eye", "eye_slit", "vitals", "neck"})


class Multiplied(NamedTuple):
    by: Fraction
    because: tuple[Trait | Location, ...] = ()


@frozen(eq=False)
class Tolerance:
    """The traits that bear on injury. Equal ones are one object, so the odds can cache by it."""

    traits: tuple[Trait, ...]
    lacks: frozenset[Location]
    wounds_as: Mapping[Location, tuple[Location, Trait]]
    without_parts: Trait | None  # no location has a multiplier or a penalty to the HT roll
    is_diffuse: bool

    @property
    def banes(self) -> list[str]:
        """What it is vulnerable or immune to that is no type of damage, such as silver."""
        subjects = (
            trait.subject for trait in self.traits if trait.subject not in ("", *get_args(DamageType))
        )
        return list(dict.fromkeys(subjects))

    def acts_as(self, location: Location) -> Location:
        """The part whose rules a blow here follows: a brainless skull is only a head."""
        return self.wounds_as[location][0] if location in self.wounds_as else location

    def multiplier(
        self, book: Book, location: Location, kind: DamageType, of_part: Fraction | None
    ) -> Multiplied:
        """`of_part` is the multiplier of the part that the location acts as, if that has its own."""
        part = self.acts_as(location)
        because = (self.wounds_as[location][1],) if part != location else ()
        if of_part and ("locations", part, "wounding", kind) in book.changed:
            return Multiplied(of_part, because or (part,))
        if of_part and self.without_parts:
            of_part, because = None, (self.without_parts,)
        own = [trait for trait in self.traits if kind in trait.kind.wounding]
        if own and not (of_part and part in _VITAL):
            least = min(own, key=lambda trait: trait.kind.wounding[kind])
            return Multiplied(least.kind.wounding[kind], tuple(dict.fromkeys((*because, least))))
        return (
            Multiplied(of_part, because or (part,)) if of_part else Multiplied(book.wounding[kind], because)
        )

    def vulnerability(self, banes: tuple[str, ...]) -> Trait | None:
        """The worst that it has to any of these, which include the type of damage."""
        found = (trait for trait in self.traits if trait.name == "vulnerability" and trait.subject in banes)
        return max(found, key=lambda trait: trait.level, default=None)

    def lessened(
        self, injury: int, kind: DamageType, banes: tuple[str, ...], is_area: bool
    ) -> tuple[int, tuple[Trait, ...]]:
        """The injury after the traits that limit it, and those that did."""
        because = []
        for trait in self.traits:
            before = injury
            if trait.name == "immune" and trait.subject in banes:
                return 0, (trait,)
            if trait.name == "diffuse" and not is_area:
                injury = min(injury, 1 if kind == "imp" or kind in PIERCING else 2)
            elif trait.name == "damage_reduction":
                injury = -(-injury // trait.level)
            if injury != before:
                because.append(trait)
        return injury, tuple(because)


@lru_cache(maxsize=1024)
def tolerance(written: tuple[str, ...]) -> Tolerance:
    """Damage Reduction comes last, and of two that are listed the greater counts."""
    traits = sorted({trait for trait in map(parse_trait, written) if trait.kind.changes_injury})
    reductions = [trait for trait in traits if trait.name == "damage_reduction"]
    return _tolerance((*(trait for trait in traits if trait not in reductions), *reductions[-1:]))


@lru_cache(maxsize=1024)
def _tolerance(traits: tuple[Trait, ...]) -> Tolerance:
    return Tolerance(
        traits,
        lacks=frozenset(part for trait in traits for part in trait.kind.lacks),
        wounds_as={part: (other, trait) for trait in traits for part, other in trait.kind.wounds_as.items()},
        without_parts=next((trait for trait in traits if trait.name in ("homogenous", "diffuse")), None),
        is_diffuse=any(trait.name == "diffuse" for trait in traits),
    )
