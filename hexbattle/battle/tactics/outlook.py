"""What a figure has to go by when it chooses: the foes that its side sees, and where it last saw one."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from hexbattle.battle.actions.action import Action
from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import BYSTANDERS, PARTY, Figure, Sighting
from hexbattle.battle.ground.barriers import is_line_blocked
from hexbattle.battle.map import Map
from hexbattle.battle.occupancy import distance, distance_to
from hexbattle.battle.sight.eyes import Eye, can_see, eye_of
from hexbattle.battle.sight.knowledge import known_figures, known_foes
from hexbattle.battle.sight.light import lighting
from hexbattle.hexes import Hex
from hexbattle.memo import once, remembered
from hexbattle.messages import Msg

if TYPE_CHECKING:
    from hexbattle.battle.sight.pools import Lighting


class Plan(NamedTuple):
    """An action, and the reason for it in words for the GM."""

    action: Action
    why: Msg


# Best first. The first that the rules allow is taken, and then the tactic is asked again.
Plans = Iterator[Plan]


class Outlook:
    def __init__(
        self, battle: Battle, figure: Figure, at_the_table: bool, foes: list[Figure] | None = None
    ) -> None:
        """`at_the_table`: players are watching, and make their own figures' choices."""
        self.battle, self.figure, self.at_the_table = battle, figure, at_the_table
        if foes is not None:
            self.foes = foes

    @once
    def foes(self) -> list[Figure]:
        """Those that it knows to be in the fight, the nearest first, and of those the last that it struck."""
        figure, last = self.figure, self.figure.habit and self.figure.habit.target
        return sorted(self._seen(), key=lambda foe: (distance(figure, foe), foe.id != last))

    def _seen(self) -> list[Figure]:
        """Walls and darkness hide a foe from a tactic even on a map that has no fog."""
        battle, figure = self.battle, self.figure
        if self.at_the_table and figure.side == PARTY and battle.map.fog:
            return known_foes(battle, figure)  # No more than the projector shows.
        watchers = (ally for ally in self.allies if ally.is_up)
        return seen_by(battle, watchers, [foe for foe in rivals(battle, figure) if not foe.hidden])

    @once
    def allies(self) -> list[Figure]:
        """All of its side but the hidden: itself too, and those that are out of the fight."""
        side = self.figure.side
        return [f for f in self.battle.figures if f.side == side and not f.hidden]

    @once
    def harmless(self) -> list[Figure]:
        """Those that it knows of and need not fight: allies, bystanders, and foes that are out of it."""
        battle, figure = self.battle, self.figure
        known = known_figures(battle, figure) if self.at_the_table and battle.map.fog else battle.figures
        return [f for f in known if not (f.hidden or (f.is_foe_of(figure) and f.is_fighting))]

    @once
    def friends(self) -> list[Figure]:
        """The allies and bystanders that it knows of and that are up, itself among them."""
        return [f for f in self.harmless if f.is_up and not f.is_foe_of(self.figure)]

    @property
    def sighting(self) -> Sighting | None:
        """The nearest foe that it sees; or else the last, until it has been to look there."""
        if foes := self.foes:
            foe, known = foes[0], self.figure.last_seen
            is_known = known and known.hex == foe.hex and known.foe == foe.id
            return known if is_known else _sighting(foe=foe.id, hex=foe.hex)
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


_sighting = lru_cache(maxsize=4096)(Sighting)


def is_players(figure: Figure) -> bool:
    """Whether a player makes its choices."""
    return figure.side == PARTY or figure.own_dice


def rivals(battle: Battle, figure: Figure) -> list[Figure]:
    """All its foes that are still in the fight, whether it knows of them or not."""
    sides = (figure.side, BYSTANDERS)
    return (
        []
        if figure.side == BYSTANDERS
        else [f for f in battle.figures if f.side not in sides and f.is_fighting]
    )


def seen_by(battle: Battle, watchers: Iterable[Figure], figures: list[Figure]) -> list[Figure]:
    """Those that any of the watchers sees. One that is blind notices only what is beside it."""
    map, shining, unseen = battle.map, lighting(battle), figures
    for watcher in watchers:
        has_sight = can_see(watcher)
        sees = _sight(map, shining, eye_of(watcher, map) if has_sight else Eye(watcher.hex), has_sight)
        unseen = [f for f in unseen if not (sees[f.hex] or (f.character.footprint > 1 and sees.any_of(f)))]
        if not unseen:
            return figures
    ids = {figure.id for figure in unseen}
    return [figure for figure in figures if figure.id not in ids]


def is_spotted(battle: Battle, hidden: Figure) -> bool:
    """Whether any of its foes has it in sight. Walls settle it for most, and that is quick to tell."""
    is_walled_off = _walls_round(battle.map, hidden.hexes)
    watchers = [f for f in battle.figures if f.side != hidden.side and not is_walled_off(f.hex)]
    foes = (f for f in watchers if f.is_fighting and f.is_foe_of(hidden))
    return bool(watchers and seen_by(battle, foes, [hidden]))


@remembered(kept=32)
def _walls_round(map: Map, hexes: tuple[Hex, ...]) -> Callable[[Hex], bool]:
    return lru_cache(maxsize=4096)(lambda start: all(is_line_blocked(map, start, end) for end in hexes))


class _Sight(dict[Hex, bool]):
    """Whether an eye sees each hex, worked out as it is asked for."""

    def __init__(self, map: Map, shining: "Lighting | None", eye: Eye, has_sight: bool) -> None:
        self._map, self._shining, self._eye, self._has_sight = map, shining, eye, has_sight

    def __missing__(self, place: Hex) -> bool:
        eye, shining = self._eye, self._shining
        yards = math.inf if self._has_sight else 1
        if self._has_sight and shining and place not in shining.bright:
            yards = eye.dim_range if place in shining.reached else eye.dark_range
        self[place] = eye.hex.distance(place) <= yards and not is_line_blocked(self._map, eye.hex, place)
        return self[place]

    def any_of(self, figure: Figure) -> bool:
        return any(self[place] for place in figure.hexes)


_sight = remembered(records=2, kept=512)(_Sight)
