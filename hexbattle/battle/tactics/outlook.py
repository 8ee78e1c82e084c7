"""What a figure has to go by when it chooses: the foes that its side sees, and where it last saw one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hexbattle.battle.actions.action import Action
from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import PARTY, Figure, Sighting
from hexbattle.battle.ground.barriers import is_line_blocked
from hexbattle.battle.occupancy import distance, distance_to
from hexbattle.battle.sight.eyes import can_see, eye_of
from hexbattle.battle.sight.knowledge import known_foes
from hexbattle.battle.sight.light import lighting
from hexbattle.messages import Msg


class Plan(NamedTuple):
    """An action, and the reason for it in words for the GM."""

    action: Action
    why: Msg


# Best first. The first that the rules allow is taken, and then the tactic is asked again.
Plans = Iterator[Plan]


@dataclass(frozen=True)
class Outlook:
    battle: Battle
    figure: Figure
    foes: list[Figure]  # that it knows to be in the fight, the nearest first
    at_the_table: bool  # players are watching, and make their own figures' choices

    @classmethod
    def of(cls, battle: Battle, figure: Figure, at_the_table: bool) -> "Outlook":
        """Walls and darkness hide a foe from a tactic even on a map that has no fog."""
        if at_the_table and figure.side == PARTY and battle.map.fog:
            foes = known_foes(battle, figure)  # No more than the projector shows.
        else:
            friends = [f for f in battle.figures if f.side == figure.side and f.is_up and not f.hidden]
            foes = [f for f in rivals(battle, figure) if not f.hidden and is_seen(battle, f, friends)]
        last = figure.habit.target if figure.habit else None
        return cls(
            battle, figure, sorted(foes, key=lambda f: (distance(figure, f), f.id != last)), at_the_table
        )

    @property
    def sighting(self) -> Sighting | None:
        """The nearest foe that it sees; or else the last, until it has been to look there."""
        if self.foes:
            foe, known = self.foes[0], self.figure.last_seen
            is_known = known and known.hex == foe.hex and known.foe == foe.id
            return known if is_known else Sighting(foe=foe.id, hex=foe.hex)
        known = self.figure.last_seen
        lost = self.battle.find(known.foe) if known else None
        return (
            known if known and lost and lost.is_fighting and distance_to(self.figure, known.hex) > 1 else None
        )

    def sought(self) -> list[Figure]:
        """Whom it searches for when it knows of no foe, the nearest first.

        At the table the party's way would show the players where to look, and the hidden are out of play.
        """
        if self.at_the_table and self.figure.side == PARTY:
            return []
        found = (f for f in rivals(self.battle, self.figure) if not (f.hidden and self.at_the_table))
        return sorted(found, key=lambda foe: distance(self.figure, foe))


def rivals(battle: Battle, figure: Figure) -> list[Figure]:
    """All its foes that are still in the fight, whether it knows of them or not."""
    return [f for f in battle.figures if f.side != figure.side and f.is_fighting and f.is_foe_of(figure)]


def is_seen(battle: Battle, figure: Figure, watchers: list[Figure]) -> bool:
    """Whether any of them sees it. One that is blind notices only what is beside it."""
    map, shining = battle.map, lighting(battle)
    for place in figure.hexes:
        for watcher in watchers:
            if is_line_blocked(map, watcher.hex, place):
                continue
            yards: float = 1
            if can_see(watcher):
                if shining is None or place in shining.bright:
                    return True
                eye = eye_of(watcher, map)
                yards = eye.dim_range if place in shining.reached else eye.dark_range
            if distance_to(watcher, place) <= yards:
                return True
    return False
