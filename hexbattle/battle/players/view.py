"""All that the players may know of a battle. It is built from public fields, so a new one is secret."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress
from typing import Literal

from hexbattle.battle.area import Area
from hexbattle.battle.battle import Battle, by_speed
from hexbattle.battle.board import Board, Drag, Marks, Token, Walk, holds_among, hp_fraction, loot, token_of
from hexbattle.battle.events import Change
from hexbattle.battle.fight.turns import unmoved
from hexbattle.battle.figure import PARTY, Figure
from hexbattle.battle.ground.barriers import shifted_center
from hexbattle.battle.holds import with_true_holds
from hexbattle.battle.map import Map, Wall
from hexbattle.battle.marks import Line, strike_lines, unblocked
from hexbattle.battle.memo import by_figure
from hexbattle.battle.moving import movement
from hexbattle.battle.moving.reach import Reach, Walker
from hexbattle.battle.players.public_map import public_map
from hexbattle.battle.players.public_spells import seen_spells
from hexbattle.battle.sight.fog_picture import FogPicture
from hexbattle.battle.sight.fog_view import in_sight, party_vision, seen_ids
from hexbattle.battle.sight.light import lighting
from hexbattle.battle.sight.light_picture import LightPicture
from hexbattle.battle.token_numbers import ids_by_number
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex, Point
from hexbattle.hexes.footprints import FARTHEST
from hexbattle.memo import remembered
from hexbattle.rules import derived
from hexbattle.rules.conditions import CONDITIONS, PASSING
from hexbattle.rules.facts import PLAIN_STATES
from hexbattle.rules.ruleset import RuleSet

Health = Literal["unhurt", "hurt", "badly hurt", "down"]
Paths = Iterable[tuple[str, Sequence[Hex]]]

RINGS: dict[Health, float] = {"unhurt": 1, "hurt": 0.5, "badly hurt": 0.2, "down": 0}
_BEYOND_A_MOVE = movement.DETOUR + FARTHEST + 2  # yards: no search for a way looks farther
OWN_BADGES = PLAIN_STATES | {*CONDITIONS, "waiting"}


@frozen
class Place:
    """A line of the turn order."""

    token: Token
    health: Health
    hp: str  # such as "9/13"; empty where the number is the GM's


@frozen
class Mover:
    """The party's figure whose turn it is."""

    id: str
    walker: Walker
    spent: int
    limit: int
    strikes: tuple[Line, ...]  # walls aside


@frozen
class PlayerView:
    board: Board
    round: int | None  # None before the fight
    this_round: tuple[Place, ...]  # those yet to act, the current figure first
    next_round: tuple[Place, ...]
    mover: Mover | None

    def marks(self, *, large: bool = False) -> Marks:
        """Where the mover can go; on the large grid, also where it strikes and faces."""
        if not (self.mover and self._reach):
            return Marks()
        if not large:
            return Marks(moves=self._reach.hexes())
        strikes = unblocked(self._near(self.mover), self.mover.strikes)
        return Marks(moves=self._reach.hexes(), strikes=strikes, arcs=self.mover.id)

    def drag(self, figure_id: str, goal: Hex) -> Drag | None:
        """The way there as the players would plan it, knowing nothing of what is hidden."""
        if not (self.mover and self._reach and figure_id == self.mover.id) or goal == self.mover.walker.hex:
            return None
        way = self._reach.affordable(self._reach.way_to(goal))
        if not way:
            return None
        walk = Walk(figure_id, (self.mover.walker.hex, *(step.hex for step in way)), way[-1].facing)
        return Drag((walk,), goal, min(self.mover.limit, self.mover.spent + way[-1].cost), self.mover.limit)

    @cached_property
    def _reach(self) -> Reach | None:
        if self.mover is None:
            return None
        map, walker = self._near(self.mover), self.mover.walker
        if fog := self.board.fog:
            from hexbattle.battle.players.discovered import dark_hexes

            dark = dark_hexes(fog.known, map.layout, walker.hex, walker.points + movement.DETOUR)
            map = map.but(terrain=map.terrain.but(blocked=map.terrain.blocked | dark))
        return Reach(map, walker, movement.DETOUR)

    def _near(self, mover: Mover) -> Map:
        """With only the walls that are near enough to matter to it."""
        map = self.board.map
        center = map.layout.center(mover.walker.hex)
        return map.but(walls=_walls_near(map.walls, center, mover.limit + _BEYOND_A_MOVE))


def player_view(battle: Battle) -> PlayerView:
    vision, seen = party_vision(battle), seen_ids(battle)
    fog = vision.picture(battle.sight.explored) if vision else None
    # A hold with an unseen figure must show neither as a badge nor in where the other can walk.
    figures = list(with_true_holds(tuple(figure for figure in battle.figures if figure.id in seen)))
    round, coming, later = _turns(battle, figures)
    current = coming[0] if coming and round else None
    places = {f.id: _place(f, battle.rules, battle.sight.show_numbers, f is current) for f in figures}
    lying = loot(battle, but_of={figure.id for figure in battle.figures if figure.hidden})
    known = public_map(battle, vision, fog.known if fog else None)
    board = Board(
        map=known,
        tokens=tuple(place.token for place in places.values()),
        dropped=tuple(compress(lying, in_sight(battle, [item.hex for item in lying]))),
        spells=tuple(seen_spells(battle, known, figures)),
        holds=holds_among(figures),
        current=current.id if current else None,
        fog=fog,
        light=_light(battle, vision.seen if vision else None),
        numbered=tuple(key for key in ids_by_number(battle) if key in seen),
    )
    return PlayerView(
        board,
        round,
        tuple(places[figure.id] for figure in coming),
        tuple(places[figure.id] for figure in later),
        _mover(battle, board, current, figures) if current and current.side == PARTY else None,
    )


def seen_paths(battle: Battle, paths: Paths) -> Paths:
    """Of each walk, the last stretch that lay in sight."""
    for figure_id, path in paths:
        dark = [n for n, is_lit in enumerate(in_sight(battle, list(path))) if not is_lit]
        is_own = (figure := battle.find(figure_id)) and figure.side == PARTY
        stretch = path[dark[-1] + 1 :] if dark and not is_own else path
        if len(stretch) > 1:
            yield figure_id, stretch


def seen_blast(battle: Battle, change: Change) -> list[Hex]:
    """The hexes of a blast that lie in sight. Who stands in them plays no part."""
    hexes = list(change.blast)
    return list(compress(hexes, in_sight(battle, hexes))) if hexes else []


def on_the_way(
    battle: Battle, places: Mapping[str, Hex], known: Area
) -> tuple[FogPicture | None, LightPicture | None]:
    """The fog and the light as they were when these figures, by id, had walked only so far."""
    battle = battle.with_figures(*(battle.figure(key).but(hex=place) for key, place in places.items()))
    vision = party_vision(battle)
    return vision.picture(known) if vision else None, _light(battle, vision.seen if vision else None)


def _light(battle: Battle, seen: Area | None) -> LightPicture | None:
    """Under fog a light counts only if some of its glow is in sight."""
    if (shining := lighting(battle)) is None:
        return None
    return LightPicture(
        tuple(pool.glow for pool in shining.pools) if seen is None else shining.glows_on(seen)
    )


def _turns(battle: Battle, seen: list[Figure]) -> tuple[int | None, list[Figure], list[Figure]]:
    """The round, and who acts in it and in the next, as if the unseen figures did not exist."""
    order = [f for f in by_speed(seen, battle.rules) if f.takes_turns or f.id == battle.turn]
    if battle.setup or not order:
        return None, order, []
    coming = [f for f in order if f.id == battle.turn]
    coming += [f for f in order if f.id != battle.turn and f.id not in battle.acted]
    if not coming:
        return battle.round + 1, order, []
    return battle.round, coming, [f for f in order if f.id != battle.turn and f.id in battle.acted]


def _mover(battle: Battle, board: Board, figure: Figure, seen: list[Figure]) -> Mover:
    # All that is left in this battle is in sight, so no second fog is worked out for it.
    battle = battle.but(map=board.map.but(fog=False), figures=tuple(seen))
    if figure.id != battle.turn:
        figure = unmoved(figure)
        battle = battle.but(turn=figure.id)
    spent, limit = movement.allowance(battle, figure)
    strikes = () if figure.is_down else strike_lines(battle, figure)
    if fog := board.fog:
        strikes = tuple(line for line in strikes if fog.known.has(*shifted_center(board.map.layout, line[1])))
    return Mover(figure.id, movement.walker(battle, figure, limit, seen), spent, limit, strikes)


@remembered(kept=4, answers=4)
def _walls_near(walls: tuple[Wall, ...], center: Point, yards: int) -> tuple[Wall, ...]:
    """What a scout finds far from the mover then costs no work on steps."""
    left, top, right, bottom = center[0] - yards, center[1] - yards, center[0] + yards, center[1] + yards
    near = []
    for wall in walls:
        (x1, y1), (x2, y2) = wall.start, wall.end
        is_across = (x1 > left or x2 > left) and (x1 < right or x2 < right)
        if is_across and (y1 > top or y2 > top) and (y1 < bottom or y2 < bottom):
            near.append(wall)
    return tuple(near)


def _health(figure: Figure, rules: RuleSet) -> Health:
    if figure.is_down:
        return "down"
    if figure.lost <= 0:
        return "unhurt"
    return "badly hurt" if derived.is_reeling(figure, rules) else "hurt"


@by_figure
def _place(figure: Figure, rules: RuleSet, show_numbers: bool, is_current: bool) -> Place:
    whole, is_own = token_of(figure, rules), figure.side == PARTY
    health = _health(figure, rules)
    # What ends as a turn begins would show that an unseen figure acts before this one.
    badges = (OWN_BADGES if is_own else PLAIN_STATES) - (PASSING if is_current else frozenset())
    token = Token(
        id=whole.id,
        name=whole.name,
        side=whole.side,
        hex=whole.hex,
        facing=whole.facing,
        footprint=whole.footprint,
        bearing=whole.bearing,
        emblem=whole.emblem,
        portrait=whole.portrait,
        color=whole.color,
        light=whole.light,
        health=RINGS[health],
        badges=tuple(badge for badge in whole.badges if badge in badges),
    )
    if not (is_own or show_numbers):
        return Place(token, health, "")
    hp = hp_fraction(derived.hp(figure, rules), derived.full_hp(figure.character, rules))
    return Place(replace(token, health=whole.health, hp=whole.hp), health, hp)
