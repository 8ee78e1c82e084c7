"""How two figures stand to each other: distance, arcs, and what lies between."""

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.battle.ground.barriers import is_line_blocked, is_step_blocked
from hexbattle.battle.ground.cover import cover_penalty
from hexbattle.battle.occupancy import distance, distance_to, nearest_hexes, occupancy
from hexbattle.battle.sight.knowledge import known_figures, known_foes
from hexbattle.battle.sight.light import light_at
from hexbattle.hexes import Hex, bearings
from hexbattle.rules import derived, hands
from hexbattle.rules.ruleset import RuleSet
from hexbattle.rules.situation import Arc, Situation

# By sides counterclockwise from the facing, and from the best for a defender to the worst.
_ARCS: tuple[Arc, ...] = ("front", "front", "left", "rear", "right", "front")
_BEST_FIRST: tuple[Arc, ...] = ("front", "left", "right", "rear")


def arc(battle: Battle, defender: Figure, from_hex: Hex) -> Arc:
    """The side of the defender that a hex is on. A boundary counts in its favor.

    Without `tactical`, every side is the front.
    """
    if not battle.rules.tactical:
        return "front"
    arcs = (_ARCS[(bearing - defender.facing) % 6] for bearing in bearings(defender.hex, from_hex))
    return min(arcs, key=_BEST_FIRST.index)


def situation(battle: Battle, attacker: Figure, target: Figure) -> Situation:
    """All that the map has to say about an attack."""
    is_tactical = battle.rules.tactical
    start, end = nearest_hexes(attacker, target)
    foes, others = _in_the_way(battle, attacker, target) if is_tactical else (0, 0)
    has_run = battle.rules.limits_maneuvers and attacker.steps > 1
    began_at = attacker.began_at if is_tactical else None
    went_back = began_at is not None and arc(battle, attacker, began_at) == "front"
    return Situation(
        yards=start.distance(end),
        arc=_attacked_arc(battle, attacker, target),
        light=light_at(battle, end),
        cover=cover_penalty(battle.map, start, end),
        foes_between=foes,
        others_between=others,
        is_wild=arc(battle, attacker, end) != "front",
        has_run=has_run,
        has_overrun=has_run and (went_back or attacker.moved > charge(attacker, battle.rules)),
        blocks_blows=is_line_blocked(battle.map, start, end, melee=True),
        blocks_shots=is_line_blocked(battle.map, start, end),
        has_closed_in=attacker.steps > 0 and not attacker.is_in_hold,
        can_retreat=retreat_hex(battle, attacker, target) is not None,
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
    """A free neighbor farther from the attacker, as nearly straight back as can be."""
    now, layout = distance(attacker, defender), battle.map.layout
    taken = occupancy(known_figures(battle, defender))
    free = [
        place
        for place in (defender.hex.neighbor(defender.facing + turn) for turn in (3, 2, 4, 1, 5, 0))
        if distance_to(attacker, place) > now
        and all(other.id == defender.id for other in taken.up_at(place))
        and not is_step_blocked(battle.map, defender.hex, place)
    ]
    x, y = layout.center(attacker.hex)
    return max(
        free,
        key=lambda place: round(abs(complex(*layout.center(place)) - complex(x, y)), 6),
        default=None,
    )


def foes_by_distance(battle: Battle, figure: Figure) -> list[Figure]:
    """The foes that its side knows of and that are still in the fight, the nearest first."""
    return sorted(known_foes(battle, figure), key=lambda foe: distance(figure, foe))


def _attacked_arc(battle: Battle, attacker: Figure, target: Figure) -> Arc:
    struck, start = arc(battle, target, attacker.hex), attacker.began_at
    if struck != "rear" or start is None or arc(battle, target, start) != "front":
        return struck
    # It ran around the defender, who saw it coming: by the nearer side, or else the shield's if there is one.
    sides = {(bearing - target.facing) % 6 for bearing in bearings(target.hex, start)}
    return "left" if 1 in sides or (5 not in sides and target.character.shield) else "right"


def _in_the_way(battle: Battle, attacker: Figure, target: Figure) -> tuple[int, int]:
    """In how many hexes of the line a foe is in the way, and in how many somebody else.

    A line that runs along the edge between two hexes takes the clearer side.
    """
    known, (start, end) = occupancy(known_figures(battle, attacker)), nearest_hexes(attacker, target)
    counts = []
    for lean in (1, -1):
        crowds = [crowd for place in start.between(end, lean) if (crowd := known.up_at(place))]
        with_foes = [crowd for crowd in crowds if any(other.is_foe_of(attacker) for other in crowd)]
        counts.append((len(with_foes), len(crowds) - len(with_foes)))
    return min(counts, key=lambda count: (sum(count), count))
