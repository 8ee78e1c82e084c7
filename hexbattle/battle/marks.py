"""What the GM's map points out for the figure that is about to act."""

from collections.abc import Iterable

from hexbattle.battle.battle import Battle
from hexbattle.battle.board import Marks, RangeLine
from hexbattle.battle.fight.engagement import arc, foes_by_distance, line_of_attack, strike_distances
from hexbattle.battle.figure import Figure
from hexbattle.battle.ground import barriers
from hexbattle.battle.map import Map
from hexbattle.battle.moving import movement
from hexbattle.battle.occupancy import distance, distance_to, occupancy
from hexbattle.battle.sight.knowledge import known_figures
from hexbattle.hexes import Hex, HexSet
from hexbattle.hexes.footprints import FARTHEST, is_line

RANGE_LINES = 3  # to the nearest foes; more would hide the map
LEAST_RANGE = 3  # Nearer than this there is no penalty, and no room for a label.
LONGEST_REACH = 12

Line = tuple[Hex, Hex]


def closest_foes(battle: Battle, within: int) -> tuple[Figure, Figure] | None:
    """The two foes that stand nearest to each other, if they are within so many yards."""
    fighting = sorted(
        (figure for figure in battle.figures if figure.is_fighting),
        key=lambda figure: figure.hex.r,
    )
    found, overhang = None, 2 * FARTHEST if any(f.character.footprint > 1 for f in fighting) else 0
    for number, one in enumerate(fighting):
        for other in fighting[number + 1 :]:
            if other.hex.r - one.hex.r > within + overhang:
                break
            if one.is_foe_of(other) and distance(one, other) <= within:
                found, within = (one, other), distance(one, other) - 1
    return found


def strike_hexes(battle: Battle, figure: Figure) -> HexSet:
    """Where its ready weapons reach. With facing, only the hexes in front, which need no wild swing."""
    return unblocked(battle.map, strike_lines(battle, figure))


def strike_lines(battle: Battle, figure: Figure) -> tuple[Line, ...]:
    """From its own hexes to those that it could strike, were there no walls."""
    map, known = battle.map, occupancy(known_figures(battle, figure))
    return tuple(
        (start, place)
        for yards in strike_distances(figure, battle.rules)
        if 0 < yards <= LONGEST_REACH
        for start in figure.hexes
        for place in start.ring(yards)
        if map.has(place)
        and distance_to(figure, place) == yards
        and not any(other.side == figure.side for other in known.up_at(place))
        and not barriers.is_impassable(map, place)
        and arc(battle, figure, place) == "front"
    )


def unblocked(map: Map, lines: Iterable[Line]) -> HexSet:
    """The ends of the lines that a blow can follow."""

    def is_blocked(start: Hex, end: Hex) -> bool:
        if start.distance(end) == 1:
            return barriers.is_step_blocked(map, start, end)
        return barriers.is_line_blocked(map, start, end, melee=True)

    return HexSet(end for start, end in lines if not is_blocked(start, end))


def range_lines(battle: Battle, figure: Figure, target: Figure | None, count: int) -> tuple[RangeLine, ...]:
    """Lines from the figure to the target, and to the nearest foes that nothing hides."""

    def line(other: Figure) -> RangeLine:
        start, end = line_of_attack(battle, figure, other)
        is_blocked = barriers.is_line_blocked(battle.map, start, end)
        shoots = _shoots(figure) or _shoots(other)
        return RangeLine(start, end, distance(figure, other), is_blocked, other is target, shoots)

    foes = [foe for foe in foes_by_distance(battle, figure)[: 2 * count] if foe is not target]
    open_lines = [found for found in map(line, foes) if not found.is_blocked][:count]
    lines = [line(target), *open_lines] if target else open_lines
    return tuple(found for found in lines if found.yards >= LEAST_RANGE)


def _shoots(figure: Figure) -> bool:
    """A slung bow counts. A knife in the belt does not, or every charge would seem to have a penalty."""
    return (
        figure.missile is not None
        or any(mode.range for weapon in figure.held for mode in weapon.modes)
        or any(all(mode.range for mode in weapon.modes) for weapon in figure.character.weapons)
    )


def marks_for(
    battle: Battle,
    actor: Figure | None,
    selected: Iterable[str] = (),
    target: str | None = None,
    *,
    large: bool,
) -> Marks:
    chosen = frozenset(selected)
    if actor is None or not actor.is_up:
        return Marks(chosen, target)
    has_facing = battle.rules.tactical and large
    can_turn = has_facing or is_line(actor.character.footprint)
    return Marks(
        chosen,
        target,
        moves=HexSet() if battle.setup else movement.reach(battle, actor).hexes(),
        strikes=strike_hexes(battle, actor) if large and not battle.setup else HexSet(),
        arcs=(target or actor.id) if has_facing else None,
        handle=actor.id if can_turn and actor.id in chosen else None,
        ranges=range_lines(battle, actor, battle.find(target), 0 if large else RANGE_LINES),
    )
