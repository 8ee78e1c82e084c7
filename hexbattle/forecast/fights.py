"""One fight of a forecast. Its number and the forecast's seed settle every die of it."""

import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.figure import Figure
from hexbattle.battle.fog import Fog
from hexbattle.battle.tactics.playing import begun, turns_of, winner
from hexbattle.rules.table import QuietTable, RollingTable, Table

USUAL_FIGHTS, USUAL_ROUNDS = 1000, 100


class CancelledError(Exception):
    """Nobody waits for this fight any longer."""


def bare(battle: Battle) -> Battle:
    """Without the pictures, words and fog, which no rule reads and which can be many megabytes."""
    ground = battle.map.but(fog=False, background=None, looks={}, floors=(), labels=(), notes=(), drawings=())
    return battle.but(name="", map=ground, sight=Fog(), figures=tuple(map(_bare_figure, battle.figures)))


def _bare_figure(figure: Figure) -> Figure:
    return figure.but(notes="", character=figure.character.but(portrait=None, notes=""))


class Fate(NamedTuple):
    """How a figure ended a fight."""

    hp: int
    is_down: bool  # unconscious, dead, or at the bottom of a drop
    is_dead: bool


class Ending(NamedTuple):
    number: int  # of the fight, from 0
    winner: str | None
    rounds: int
    turns: int
    fates: tuple[Fate, ...]  # in the order of the battle's figures


class Trial(NamedTuple):
    """All that the fights of a forecast have in common."""

    battle: Battle
    seed: int
    rounds: int = USUAL_ROUNDS  # after which a fight is a draw

    @classmethod
    def of(cls, battle: Battle, seed: int, rounds: int = USUAL_ROUNDS) -> "Trial":
        """Fog is for the players, and a tactic goes by what its side truly sees, so it is left out."""
        return cls(battle.but(map=battle.map.but(fog=False)), seed, rounds)

    def ending(self, number: int, is_cancelled: Callable[[], bool] = lambda: False) -> Ending:
        battle, turns = self.battle, -1
        for change in self._changes(QuietTable(self._dice(number))):
            if is_cancelled():
                raise CancelledError
            battle, turns = change.battle, turns + 1
        fates = tuple(Fate(battle.hp(f), f.is_down or f.fallen, f.dead) for f in battle.figures)
        return Ending(
            number, winner(battle), min(self.rounds, battle.round - self.battle.round + 1), turns, fates
        )

    def replay(self, number: int) -> Iterator[Change]:
        """The same fight with its log: first its start, and then turn by turn."""
        return self._changes(RollingTable(self._dice(number)))

    def _changes(self, table: Table) -> Iterator[Change]:
        start = begun(self.battle, table)
        yield start
        for turn in turns_of(start.battle, table, self.battle.round + self.rounds - 1):
            yield turn.change

    def _dice(self, number: int) -> random.Random:
        return random.Random(f"{self.seed} {number}")
