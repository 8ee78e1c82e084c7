"""Walking to a hex, advancing on the foe, and opening a door on the way."""

import math
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Self

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.choices import Amount, Choice, OneOf, Option
from hexbattle.battle.actions.outcome import Outcome
from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.fight.engagement import foes_by_distance
from hexbattle.battle.fight.knockback import fall_warning, hangs
from hexbattle.battle.fight.maneuvers import declare
from hexbattle.battle.fight.turns import with_turn
from hexbattle.battle.figure import Figure
from hexbattle.battle.ground.barriers import is_drop, is_impassable, shifted_center, without_drops
from hexbattle.battle.ground.walls import toggle_door
from hexbattle.battle.headlines import Maneuvered
from hexbattle.battle.map import Map
from hexbattle.battle.moving import advance, movement
from hexbattle.battle.moving.closing import Approach, approach, turned_to
from hexbattle.battle.moving.reach import Step
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex, HexSet, plane
from hexbattle.memo import by_identity, by_map
from hexbattle.messages import Msg, Problem, Refusal
from hexbattle.rules.situation import Strike
from hexbattle.rules.table import Table

_ARMS_LENGTH = 1.0  # yards from the center of the figure's hex to the door


@frozen
class Move(Action):
    """Walking spends Move and not the maneuver, so the figure may still attack."""

    key = "move"
    name = Msg("Walk to a hex")
    icon = "move"
    aims_at = "hex"

    def hexes(self, battle: Battle) -> Collection[Hex]:
        if self.hex is None:
            return []
        return [self.hex] if self._is_put(battle) else [step.hex for step in self._way(battle)]

    def warning(self, battle: Battle) -> Msg | None:
        return fall_warning(battle, self.actor(battle)) if self._is_over_the_edge(battle) else None

    def obstacle(self, battle: Battle) -> Msg | None:
        assert self.hex is not None
        if self._is_put(battle):
            is_shut = is_impassable(without_drops(battle.map), self.hex)
            return Msg("Nobody can enter this hex") if is_shut else None
        return movement.why_no_way(self._opened(battle), self.actor(battle), self.hex)

    def why_not_now(self, battle: Battle) -> Msg | None:
        figure = self.actor(battle)
        return None if figure.fallen else movement.why_out_of_turn(battle, figure)

    def refusal(self, battle: Battle) -> Msg | None:
        figure = self.actor(battle)
        if self._is_over_the_edge(battle) and (figure.grip is None or self._is_put(battle)):
            return Msg("No way leads through a drop")
        return (
            None if figure.fallen else movement.why_not_walk(self._opened(battle), figure, self._way(battle))
        )

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        assert self.hex is not None
        if self._is_put(battle):
            return Outcome(with_turn(movement.place(battle, {self.figure: self.hex}, force=True), table))
        opened = self._opened(battle)
        change = movement.walk_all(opened, self.actor(battle), self._way(battle))
        return Outcome(
            change if opened is battle else replace(change, battle=change.battle.but(map=battle.map))
        )

    def _way(self, battle: Battle) -> list[Step]:
        assert self.hex is not None
        return movement.reach(self._opened(battle), self.actor(battle)).way_to(self.hex)

    def _is_over_the_edge(self, battle: Battle) -> bool:
        if self.hex is None or not is_drop(battle.map, self.hex):
            return False
        return hangs(battle, self.actor(battle).but(hex=self.hex))

    def _is_put(self, battle: Battle) -> bool:
        """Whether the GM just puts it there: out of a drop, or into a part of one that no step reaches."""
        if self.actor(battle).fallen:
            return True
        return self._is_over_the_edge(battle) and all(step.hex != self.hex for step in self._way(battle))

    def _opened(self, battle: Battle) -> Battle:
        """The battle in which the way is found. A goal in a drop counts as ground until it is reached."""
        if self.hex is None or not self._is_over_the_edge(battle):
            return battle
        terrain = battle.map.terrain
        return battle.but(map=battle.map.but(terrain=terrain.but(drop=terrain.drop - HexSet([self.hex]))))


@frozen
class MoveUp(Action):
    """Walking to the best hex from which to strike the target. An attack offers it; the list does not."""

    strikes: tuple[Strike, ...] = ()  # any of which will do

    key = "move_up"
    name = Msg("Move up")
    icon = "advance"
    aims_at = "figure"

    def label(self, battle: Battle) -> Msg:
        found = self._approach(battle)
        if found and found.penalty:
            return Msg("Move up, to attack at −{penalty}", penalty=-found.penalty)
        return self.name

    def hexes(self, battle: Battle) -> Collection[Hex]:
        found = self._approach(battle)
        return found.change.paths[0][1][1:] if found else ()

    def obstacle(self, battle: Battle) -> Msg | None:
        return None if self._approach(battle) else movement.no_way(self.actor(battle))

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        found = self._approach(battle)
        assert found
        return Outcome(found.change)

    def or_advance(self, battle: Battle) -> Action | None:
        """This walk if it is allowed, or else an advance on its target if that is."""
        if self.actor(battle).has_acted:
            return None
        walks = self, Advance(self.figure, self.target)
        return next((walk for walk in walks if not walk.why_not(battle)), None)

    def _approach(self, battle: Battle) -> Approach | None:
        return approach(battle, self.actor(battle), self.subject(battle), self.strikes)


@frozen
class Face(Action):
    """Turning toward a figure. The GM does it on the map, so the list does not offer it."""

    key = "face"
    name = Msg("Turn to face")
    icon = "turn-left"
    aims_at = "figure"

    def obstacle(self, battle: Battle) -> Msg | None:
        if turned_to(battle, self.figure, self.subject(battle)) is battle:
            return Msg("{name} cannot turn that far", name=self.actor(battle).name)
        return None

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        label = Msg("Turn {name}", name=self.actor(battle).name)
        return Outcome(Change(label, turned_to(battle, self.figure, self.subject(battle))))


@frozen
class Advance(Action):
    """Toward its target if it is given one, and otherwise toward the nearest foe."""

    turns: int = 1

    key = "advance"
    name = Msg("Advance on the foe")
    icon = "advance"

    def choices(self, battle: Battle) -> tuple[Choice, ...]:
        return (Amount("turns", Msg("Turns"), self.turns, 1, advance.MOST_TURNS),)

    def hexes(self, battle: Battle) -> Collection[Hex]:
        planned = _planned(battle, self)
        walks = () if isinstance(planned, Problem) else planned.walks
        return [place for walk in walks for place in walk.hexes[1:]]

    def obstacle(self, battle: Battle) -> Msg | None:
        problem = self._problem(battle)
        return problem.message if problem and not isinstance(problem, Refusal) else None

    def why_not_now(self, battle: Battle) -> Msg | None:
        problem = self._problem(battle)
        return problem.message if problem else None

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        planned = advance.plan(battle, self.order(battle))
        if not planned.turns:
            planned = advance.plan(battle, self.order(battle), force=True)
        return Outcome(advance.advance(battle, planned, table))

    def chances(self, battle: Battle) -> None:
        """The rolls between turns do not decide it."""

    def order(self, battle: Battle) -> advance.Order:
        target, foes = battle.find(self.target), foes_by_distance(battle, self.actor(battle))
        goals = {self.figure: target.hex} if target and [target] != foes[:1] else None
        return advance.Order((self.figure,), goals, self.turns)

    def _problem(self, battle: Battle) -> Problem | None:
        planned = _planned(battle, self)
        return planned if isinstance(planned, Problem) else None


@by_identity
def _planned(battle: Battle, action: Advance) -> advance.Plan | Problem:
    """Finding the way is the slowest thing in a figure's list, and several questions need it."""
    try:
        return advance.checked_plan(battle, action.order(battle))
    except Problem as problem:
        return problem


@frozen
class UseDoor(Action):
    """Opens a door beside the figure, or shuts it. A shut secret door counts as wall."""

    door: str | None = None  # its place among the map's walls, from 0

    key = "door"
    name = Msg("Open the door")
    icon = "door"
    meaning = Msg("It takes a Ready, from the next hex.")
    maneuver = "ready"

    @classmethod
    def offered(cls, battle: Battle, figure: Figure) -> Iterable[Self]:
        return [cls(figure.id, door=str(index)) for index in doors_beside(battle, figure)]

    def label(self, battle: Battle) -> Msg:
        index = self._index(battle)
        return self.name if index is None else _door_verb(battle, index)

    def choices(self, battle: Battle) -> tuple[Choice, ...]:
        doors = doors_beside(battle, self.actor(battle))
        options = tuple(Option(str(index), _door_verb(battle, index)) for index in doors)
        return (OneOf("door", Msg("Door"), self.door, options),) if options else ()

    def hexes(self, battle: Battle) -> Collection[Hex]:
        """The hex on the other side."""
        index = self._index(battle)
        return [] if index is None else hexes_behind(battle, self.actor(battle), index)

    def obstacle(self, battle: Battle) -> Msg | None:
        if self._index(battle) is None:
            return Msg("there is no door beside {name}", name=self.actor(battle).name)
        return None

    def carry_out(self, battle: Battle, table: Table, force: bool) -> Outcome:
        assert self.door is not None
        taken = declare(battle, self.begun(battle), Maneuvered("ready"))
        moved = toggle_door(taken.battle, int(self.door))
        return Outcome(replace(moved, events=taken.events + moved.events))

    def _index(self, battle: Battle) -> int | None:
        return next((i for i in doors_beside(battle, self.actor(battle)) if str(i) == self.door), None)


def doors_beside(battle: Battle, figure: Figure) -> list[int]:
    """The places among the map's walls of the doors between its hex and a neighbor, the shut ones first."""
    return _doors_beside(battle.map, figure.hexes)


@by_map
def _doors_beside(map: Map, hexes: tuple[Hex, ...]) -> list[int]:
    walls, centers = map.walls, [map.layout.center(place) for place in hexes]
    near = [
        index
        for index, wall in enumerate(walls)
        if wall.kind == "door"
        and (wall.open or not wall.secret)
        and any(
            math.dist(at, plane.nearest_on(wall.start, wall.end, at)) <= _ARMS_LENGTH + 0.01 for at in centers
        )
        and _hexes_behind(map, hexes, index)
    ]
    return sorted(near, key=lambda index: walls[index].open)


def hexes_behind(battle: Battle, figure: Figure, index: int) -> list[Hex]:
    """The neighboring hexes that this door parts the figure from."""
    return _hexes_behind(battle.map, figure.hexes, index)


@by_map
def _hexes_behind(map: Map, hexes: tuple[Hex, ...], index: int) -> list[Hex]:
    from hexbattle.battle.ground.crossings import as_segments, meeting  # It loads numpy.

    door, layout = map.walls[index], map.layout
    segment = as_segments([door.start + door.end])
    steps = ((start, end) for start in hexes for end in start.neighbors() if end not in hexes)
    cut = (step for step in steps if meeting(segment, *(shifted_center(layout, place) for place in step)))
    return list(dict.fromkeys(end for _, end in cut))


def _door_verb(battle: Battle, index: int) -> Msg:
    return Msg("Shut the door") if battle.map.walls[index].open else Msg("Open the door")
