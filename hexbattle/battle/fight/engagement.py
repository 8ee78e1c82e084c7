"""How two figures stand to each other: distance, arcs, and what lies between."""

from collections.abc import Iterator
from functools import lru_cache

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.battle.fitting import fits, ground_for
from hexbattle.battle.ground.barriers import is_line_blocked, is_step_blocked
from hexbattle.battle.ground.cover import cover_penalty
from hexbattle.battle.holds import partners
from hexbattle.battle.map import Map
from hexbattle.battle.occupancy import distance, distance_to, hex_pairs, nearest_hexes, nearest_to, occupancy
from hexbattle.battle.sight.knowledge import known_figures, known_foes
from hexbattle.battle.sight.light import light_at
from hexbattle.hexes import Hex, bearings
from hexbattle.hexes.footprints import is_line
from hexbattle.memo import by_identities, by_identity, by_map
from hexbattle.rules import derived, hands
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.situation import Arc, Situation, shared_situation

# By sides counterclockwise from the facing, and from the best for a defender to the worst.
_ARCS: tuple[Arc, ...] = ("front", "front", "left", "rear", "right", "front")
_BEST_FIRST: tuple[Arc, ...] = ("front", "left", "right", "rear")


def arc(battle: Battle, defender: Figure, from_hex: Hex) -> Arc:
    """The side of the defender that a hex is on. A boundary counts in its favor.

    Without `tactical`, every side is the front.
    """
    if not battle.rules.tactical:
        return "front"
    (q, r), (from_q, from_r) = _looks_from(defender, from_hex), from_hex
    return _arc_toward(from_q - q, from_r - r, defender.facing)


@lru_cache(maxsize=16384)
def _arc_toward(dq: int, dr: int, facing: int) -> Arc:
    arcs = (_ARCS[(bearing - facing) % 6] for bearing in bearings(Hex(0, 0), Hex(dq, dr)))
    return min(arcs, key=_BEST_FIRST.index)


def faces(battle: Battle, figure: Figure, other: Figure) -> bool:
    """Whether any of the other's nearest hexes is in front of the figure."""
    if figure.character.footprint == other.character.footprint == 1:
        return arc(battle, figure, other.hex) == "front"
    return any(arc(battle, figure, end) == "front" for _, end in _nearest_pairs(figure, other))


def line_of_attack(battle: Battle, attacker: Figure, target: Figure) -> tuple[Hex, Hex]:
    """A hex of each, between which the attack passes.

    Big figures have a choice. It is the best for the attacker of the nearest pairs; or, if walls hide all
    of those, the nearest pair that a shot can pass between.
    """
    if attacker.character.footprint == target.character.footprint == 1:
        return attacker.hex, target.hex
    map = battle.map

    def hindrance(pair: tuple[Hex, Hex]) -> tuple[bool, bool, int, int]:
        return (
            is_line_blocked(map, *pair, melee=True),
            arc(battle, attacker, pair[1]) != "front",
            sum(_in_the_way(battle, attacker, target, *pair)),
            -cover_penalty(map, *pair),
        )

    nearest = _nearest_pairs(attacker, target)
    if clear := [pair for pair in nearest if not is_line_blocked(map, *pair)]:
        return min(clear, key=hindrance)
    return next((pair for pair in hex_pairs(attacker, target) if not is_line_blocked(map, *pair)), nearest[0])


@by_identities(16)  # The list of actions asks about several foes by turns.
def situation(battle: Battle, attacker: Figure, target: Figure) -> Situation:
    """All that the map has to say about an attack."""
    is_tactical = battle.rules.tactical
    yards, (start, end) = distance(attacker, target), line_of_attack(battle, attacker, target)
    foes, others = _in_the_way(battle, attacker, target, start, end) if is_tactical else (0, 0)
    has_run = battle.rules.limits_maneuvers and attacker.steps > 1
    began_at = attacker.began_at if is_tactical else None
    went_back = began_at is not None and arc(battle, attacker, began_at) == "front"
    cover, blocks_blows, blocks_shots = _hindrances(battle.map, start, end)
    return shared_situation(
        yards=yards,
        arc=_attacked_arc(battle, attacker, target),
        light=light_at(battle, end),
        cover=cover,
        foes_between=foes,
        others_between=others,
        is_wild=arc(battle, attacker, end) != "front",
        has_run=has_run,
        has_overrun=has_run and (went_back or attacker.moved > charge(attacker, battle.rules)),
        blocks_blows=start.distance(end) > yards or blocks_blows,
        blocks_shots=blocks_shots,
        has_closed_in=_has_closed_in(attacker),
        entangled=_entangled(battle, attacker, target),
        can_retreat=next(_retreats(battle, attacker, target, yards), None) is not None,
    )


@by_map
def _hindrances(map: Map, start: Hex, end: Hex) -> tuple[int, bool, bool]:
    """The cover, and whether a blow and a shot are stopped."""
    return (
        cover_penalty(map, start, end),
        is_line_blocked(map, start, end, True),
        is_line_blocked(map, start, end),
    )


def charge(figure: Figure, rules: RuleSet) -> int:
    """The Move that an All-Out Attack allows."""
    return max(2, derived.move(figure, rules) // 2)


def strike_distances(figure: Figure, rules: RuleSet) -> frozenset[int]:
    """The yards at which its ready weapons strike. Bare hands count only if it has no melee weapon."""
    weapons = hands.at_hand(figure, rules)
    melee = [weapon for weapon in weapons if any(mode.is_melee for mode in weapon.modes)]
    return frozenset(
        yards
        for weapon in hands.armed(melee)
        for mode in weapon.modes
        if not hands.why_not_ready(figure, weapon, mode)
        for yards in hands.reach_now(figure, weapon, mode)
    )


def retreat_hex(battle: Battle, attacker: Figure, defender: Figure) -> Hex | None:
    """The one of its retreats that is most nearly straight back."""
    center = battle.map.layout.center
    source = complex(*center(_source(attacker, defender)))
    free = _retreats(battle, attacker, defender, distance(attacker, defender))
    return max(free, key=lambda place: round(abs(complex(*center(place)) - source), 6), default=None)


def _retreats(battle: Battle, attacker: Figure, defender: Figure, yards: int) -> Iterator[Hex]:
    """The free neighbors that are over so many yards from the attacker. All of a big figure must fit."""
    for place in steps_back(ground_for(battle, defender), defender.hex, defender.facing):
        if defender.character.footprint == 1:
            if distance_to(attacker, place) > yards and not _is_taken(battle, defender, place):
                yield place
            continue
        taken, moved = occupancy(known_figures(battle, defender)), defender.but(hex=place)
        is_clear = taken.is_clear_for(defender, moved.hexes)
        if is_clear and distance(attacker, moved) > yards and fits(battle, defender, place):
            yield place


@by_map
def steps_back(ground: Map, start: Hex, facing: int) -> list[Hex]:
    """The neighbors that the ground lets it step to, the most nearly behind it first."""
    around = (start.neighbor(facing + turn) for turn in (3, 2, 4, 1, 5, 0))
    return [place for place in around if not is_step_blocked(ground, start, place)]


def _is_taken(battle: Battle, figure: Figure, place: Hex) -> bool:
    """By anyone whom the figure knows of. What it knows is slow to find, so that is asked last."""
    for other in battle.figures:
        is_there = other.hex == place or (other.character.footprint > 1 and place in other.hexes)
        if is_there and other.is_up and _knows_of(battle, figure, other):
            return True
    return False


def _knows_of(battle: Battle, figure: Figure, other: Figure) -> bool:
    """The other is on the map."""
    if not (battle.map.fog or other.hidden):
        return True
    return any(known.id == other.id for known in known_figures(battle, figure))


def foes_by_distance(battle: Battle, figure: Figure) -> list[Figure]:
    """The foes that its side knows of and that are still in the fight, the nearest first."""
    return list(_foes_by_distance(battle, figure))


@by_identity
def _foes_by_distance(battle: Battle, figure: Figure) -> list[Figure]:
    return sorted(known_foes(battle, figure), key=lambda foe: distance(figure, foe))


def _nearest_pairs(one: Figure, other: Figure) -> list[tuple[Hex, Hex]]:
    yards = distance(one, other)
    return [(start, end) for start, end in hex_pairs(one, other) if start.distance(end) == yards]


def _source(attacker: Figure, target: Figure) -> Hex:
    """Where an attack comes from, as its target sees it: a round figure's center, or a line's nearest hex."""
    return nearest_hexes(attacker, target)[0] if is_line(attacker.character.footprint) else attacker.hex


def _sides(figure: Figure, place: Hex) -> list[int]:
    """By how many sides the place lies counterclockwise from its facing."""
    return [(bearing - figure.facing) % 6 for bearing in bearings(_looks_from(figure, place), place)]


def _looks_from(figure: Figure, place: Hex) -> Hex:
    """A line's flanks are as long as it is."""
    footprint = figure.character.footprint
    is_beside = footprint > 1 and is_line(footprint) and place not in figure.hexes
    return nearest_to(figure, place) if is_beside else figure.hex


def _has_closed_in(attacker: Figure) -> bool:
    """Steps taken in a hold bring it no nearer, unless it has just made that hold."""
    has_moved = attacker.steps > 0 or attacker.began_at is not None
    return has_moved and (attacker.has_acted or not attacker.is_in_hold)


def _entangled(battle: Battle, attacker: Figure, target: Figure) -> str | None:
    """Who else a blow at the target may strike. One that the attacker does not know of is out of play."""
    if not target.is_in_hold or attacker.id in {one.id for one in partners(battle.figures, target)}:
        return None
    return next((other.id for other in partners(known_figures(battle, attacker), target)), None)


def _attacked_arc(battle: Battle, attacker: Figure, target: Figure) -> Arc:
    if not battle.rules.tactical:
        return "front"
    struck, start = arc(battle, target, _source(attacker, target)), attacker.began_at
    if struck != "rear" or start is None or arc(battle, target, start) != "front":
        return struck
    # It ran around the defender, who saw it coming: by the nearer side, or else the shield's if there is one.
    sides = _sides(target, start)
    return "left" if 1 in sides or (5 not in sides and target.character.shield) else "right"


def _in_the_way(battle: Battle, attacker: Figure, target: Figure, start: Hex, end: Hex) -> tuple[int, int]:
    """In how many hexes of the line a foe is in the way, and in how many somebody else.

    A line that runs along the edge between two hexes takes the clearer side.
    """
    if start.distance(end) <= 1:
        return 0, 0
    lines, own = _lines_between(start, end), {*attacker.hexes, *target.hexes}
    crossed = (lines[0] | lines[1]) - own
    crossing = [f for f in battle.figures if f.hex in crossed or f.character.footprint > 1]
    standing = [other for other in crossing if other.is_up and _knows_of(battle, attacker, other)]
    if not standing:
        return 0, 0
    taken = {place for other in standing for place in other.hexes} - own
    by_foes = {place for other in standing if other.is_foe_of(attacker) for place in other.hexes} - own
    counts = [(len(line & by_foes), len(line & (taken - by_foes))) for line in lines]
    return min(counts, key=lambda count: (sum(count), count))


@lru_cache(maxsize=8192)
def _lines_between(start: Hex, end: Hex) -> tuple[frozenset[Hex], frozenset[Hex]]:
    return frozenset(start.between(end, 1)), frozenset(start.between(end, -1))
