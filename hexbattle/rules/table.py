"""Where procedures get their dice. A procedure asks for a roll by key and sees only what it means."""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from hexbattle.messages import Msg, Problem
from hexbattle.rules.consequences import Consequence
from hexbattle.rules.fact import OWN, PUBLIC, Fact, Own, Public, Secrecy, fact

Meaning = TypeVar("Meaning")
# From the total and the score. It must be hashable and pure: the odds cache its branches.
Reader = Callable[[int, int], Meaning]


class Slot(NamedTuple):
    """Tells one roll of a procedure from the others."""

    blow: int
    roller: str
    key: str
    occurrence: int = 0


class Question(NamedTuple):
    slot: Slot
    dice: int = 3
    score: int | None = None


# Rolls that anyone sees being made. That a foe rolls against HT at all would tell of its HP.
OPEN_ROLLS = frozenset({
    "attack", "location", "side", "defense", "second_defense", "critical", "fumble", "breakage",
    "check", "contest", "resist", "balance",
})  # fmt: skip


@fact("roll", PUBLIC)
class Roll(Fact):
    key: Public[str]
    total: Public[int]
    score: Own[int | None] = None
    outcome: Public[str | None] = None

    @property
    def secrecy(self) -> Secrecy:
        return PUBLIC if self.key in OPEN_ROLLS else OWN


def as_rolled(total: int, _score: int) -> int:
    return total


def check_total(key: str, total: int, dice: int) -> int:
    if not dice <= total <= 6 * dice:
        shown = {"key": key, "total": total, "dice": dice, "most": 6 * dice}
        raise Problem(Msg("the roll {key}={total} cannot be: {dice}d shows {dice} to {most}", **shown))
    return total


def throw(generator: random.Random, dice: int) -> int:
    """Just what `randint(1, 6)` would give for each die, in a fifth of the time."""
    total = dice
    for _ in range(dice):
        while (face := generator.getrandbits(3)) > 5:
            pass
        total += face
    return total


class Table:
    """Keeps the rolls and results as facts. A subclass says where the totals come from."""

    keeps_facts = True
    plays_on = True  # False for one that only asks whether a blow lands, and not what else a roll causes

    def __init__(self) -> None:
        self.blow = 0
        self._facts: list[Fact] = []
        self._consequences: list[Consequence] = []
        self._asked: Counter[Slot] = Counter()

    def total(self, question: Question) -> int:
        raise TypeError("this table has no dice")

    def roll(
        self, key: str, who: str, read: Reader[Meaning], score: int | None = None, dice: int = 3
    ) -> Meaning:
        total = self.total(Question(self._slot(key, who), dice, score))
        meaning = read(total, score or 0)
        outcome = getattr(meaning, "outcome", meaning)
        named = str(outcome) if isinstance(outcome, str) else None
        self.note(Roll(who, key, total, score, named))
        return meaning

    def stage(self, procedure: Callable[..., Meaning], *arguments: Hashable) -> Meaning:
        """Runs `procedure(table, *arguments)`. The odds take its few results for the branches of one roll."""
        return procedure(self, *arguments)

    def amend(self, key: str, who: str, value: int) -> int:
        """A result that the GM may put another number in place of."""
        return value

    def note(self, fact: Fact) -> None:
        self._facts.append(fact)

    def take_facts(self) -> tuple[Fact, ...]:
        facts, self._facts = tuple(self._facts), []
        return facts

    def cause(self, consequence: Consequence) -> None:
        """The rules know no map, so they leave here what the battle is to carry out on it."""
        self._consequences.append(consequence)

    def take_consequences(self) -> list[Consequence]:
        consequences, self._consequences = self._consequences, []
        return consequences

    def _slot(self, key: str, who: str) -> Slot:
        first = Slot(self.blow, who, key)
        self._asked[first] += 1
        return first._replace(occurrence=self._asked[first] - 1)


class RollingTable(Table):
    """Uses the totals given for each key, in order, and rolls the rest."""

    def __init__(
        self, generator: random.Random | None = None, given: Mapping[str, Sequence[int]] | None = None
    ) -> None:
        super().__init__()
        self._generator = generator or random.Random()
        self._given = {key: list(totals) for key, totals in (given or {}).items()}

    def total(self, question: Question) -> int:
        if totals := self._given.get(question.slot.key):
            return check_total(question.slot.key, totals.pop(0), question.dice)
        return throw(self._generator, question.dice)


class QuietTable(Table):
    """Rolls what a `RollingTable` would with the same generator, but saves time by keeping no facts."""

    keeps_facts = False

    def __init__(self, generator: random.Random) -> None:
        super().__init__()
        self._generator = generator

    def roll(
        self, key: str, who: str, read: Reader[Meaning], score: int | None = None, dice: int = 3
    ) -> Meaning:
        return read(throw(self._generator, dice), score or 0)

    def note(self, fact: Fact) -> None:
        pass
