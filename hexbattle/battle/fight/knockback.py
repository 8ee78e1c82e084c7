"""Where a push takes a figure on the map, and who goes over the edge."""

from collections.abc import Iterator
from itertools import count, islice

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.battle.ground.barriers import is_drop, is_step_blocked
from hexbattle.battle.holds import joined, shifted
from hexbattle.battle.occupancy import nearest_hexes, occupancy
from hexbattle.hexes import Hex
from hexbattle.hexes.axial import nearest_hex
from hexbattle.rules.consequences import Push
from hexbattle.rules.falling import flies


def hangs(battle: Battle, figure: Figure) -> bool:
    """Whether it is over a drop with nothing to keep it up, and has yet to fall."""
    return figure.is_present and not figure.fallen and is_drop(battle.map, figure.hex) and not flies(figure)


def push_path(battle: Battle, push: Push) -> tuple[Hex, ...]:
    """The hexes that the pushed figure passes, its own first.

    A hidden figure is out of play and stops nobody: a stop before an empty hex would give it away.
    """
    figure = battle.figure(push.who)
    group = joined(battle.figures, figure)
    ids, crowd = {member.id for member in group}, occupancy(battle.figures)

    def is_barred(start: Hex, end: Hex) -> bool:
        others = (other for other in crowd.up_at(end) if other.id not in ids)
        return is_step_blocked(battle.map, start, end, over_drops=True) or any(
            other.posture == "standing" and (figure.hidden or not other.hidden) for other in others
        )

    path = [figure.hex]
    for place in islice(_away(battle, figure, push), push.yards):
        moved = [member.but(hex=shifted((path[-1], place), member.hex)[-1]) for member in group]
        steps = (
            step
            for before, after in zip(group, moved, strict=True)
            for step in zip(before.hexes, after.hexes, strict=True)
        )
        if any(is_barred(*step) for step in steps):
            break
        path.append(place)
        group = moved
        if is_drop(battle.map, place):
            break
    return tuple(path)


def _away(battle: Battle, figure: Figure, push: Push) -> Iterator[Hex]:
    """The line from the attacker or the blast through the figure, beyond it."""
    attacker = battle.figure(push.attacker)
    start, end = nearest_hexes(attacker, figure)
    if push.center is not None:
        start = Hex(*push.center)
        end = min(figure.hexes, key=start.distance)
    if start == end:
        end = start.neighbor(attacker.facing)
    length, (q, r) = start.distance(end), figure.hex
    for step in count(1):
        # The small lean settles a line that runs between two hexes, as `Hex.between` does.
        yield nearest_hex(
            q + (end.q - start.q) * step / length + 1e-6, r + (end.r - start.r) * step / length + 2e-6
        )
