"""What the fights played so far come to. The order in which they came plays no part."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import BYSTANDERS, PARTY, Figure
from hexbattle.forecast.fights import Ending

_SURE = 1.96  # standard errors, for 95 times in 100
_BAD_LUCK = 0.05  # A bad fight is one that only this share of fights is worse than.


class Prospect(NamedTuple):
    """A figure's, over all the fights."""

    figure: Figure
    down: int  # in so many fights
    dead: int
    hp: float  # the mean at the end


class Tally:
    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.endings: list[Ending] = []

    def add(self, endings: Iterable[Ending]) -> None:
        self.endings += endings

    @property
    def fights(self) -> int:
        return len(self.endings)

    @property
    def wins(self) -> dict[str, int]:
        """Every side of the battle, the party first."""
        won = Counter(ending.winner for ending in self.endings)
        sides = dict.fromkeys(figure.side for figure in self.battle.figures if figure.side != BYSTANDERS)
        return {side: won[side] for side in sorted(sides, key=lambda side: side != PARTY)}

    @property
    def draws(self) -> int:
        return sum(ending.winner is None for ending in self.endings)

    @property
    def is_standoff(self) -> bool:
        """Whether every fight so far was a draw in which nobody was hurt."""
        start = [self.battle.hp(figure) for figure in self.battle.figures]
        return bool(self.endings) and all(
            ending.winner is None and all(fate.hp >= hp for fate, hp in zip(ending.fates, start, strict=True))
            for ending in self.endings
        )

    @property
    def own_side(self) -> str:
        """The side that the forecast is told for: the party, or else the first."""
        return next(iter(self.wins), PARTY)

    @property
    def mean_rounds(self) -> float:
        return sum(ending.rounds for ending in self.endings) / max(1, self.fights)

    @property
    def by_rounds(self) -> dict[int, int]:
        """How many fights lasted each number of rounds, the shortest first."""
        return dict(sorted(Counter(ending.rounds for ending in self.endings).items()))

    def prospects(self) -> list[Prospect]:
        """In turn order."""
        places = {figure.id: place for place, figure in enumerate(self.battle.figures)}
        found = []
        for figure in self.battle.order():
            fates = [ending.fates[places[figure.id]] for ending in self.endings]
            down, dead = sum(fate.is_down for fate in fates), sum(fate.is_dead for fate in fates)
            found.append(Prospect(figure, down, dead, sum(fate.hp for fate in fates) / max(1, len(fates))))
        return found

    def margin(self, count: int) -> float:
        """The true share is within this of `count / fights` 95 times in 100, by Wilson's interval."""
        if not self.fights:
            return 1
        fights, share = self.fights, count / self.fights
        pull = _SURE**2 / fights
        half = _SURE * math.sqrt(share * (1 - share) / fights + pull / (4 * fights)) / (1 + pull)
        return half + abs((share + pull / 2) / (1 + pull) - share)

    def typical_fight(self) -> int:
        """The number of the fight that half are better than for the own side."""
        return self._fight_at(0.5)

    def bad_fight(self) -> int:
        return self._fight_at(_BAD_LUCK)

    def _fight_at(self, share: float) -> int:
        side = self.own_side
        own = [place for place, figure in enumerate(self.battle.figures) if figure.side == side]

        def luck(ending: Ending) -> tuple[bool, int, int, int, int]:
            fates = [ending.fates[place] for place in own]
            dead, down = sum(fate.is_dead for fate in fates), sum(fate.is_down for fate in fates)
            return ending.winner == side, -dead, -down, sum(fate.hp for fate in fates), ending.number

        return sorted(self.endings, key=luck)[int(share * self.fights)].number
