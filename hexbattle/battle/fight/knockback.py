"""Where a push takes a figure on the map, and who goes over the edge."""

from collections.abc import Iterator
from itertools import count, islice

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.battle.fitting import has_room
from hexbattle.battle.ground.barriers import is_drop, is_step_blocked, without_drops
from hexbattle.battle.holds import joined, shifted
from hexbattle.battle.occupancy import nearest_hexes, nearest_to, occupancy
from hexbattle.hexes import Hex
from hexbattle.hexes.axial import nearest_hex
from hexbattle.messages import Msg
from hexbattle.rules.consequences import Push
from hexbattle.rules.falling import fall_dice, flies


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
    map = without_drops(battle.map)

    def is_barred(start: Hex, end: Hex) -> bool:
        others = (other for other in crowd.up_at(end) if other.id not in ids)
        return is_step_blocked(map, start, end) or any(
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
        if any(is_barred(*step) for step in steps) or not all(has_room(map, one.hexes) for one in moved):
            break
        path.append(place)
        group = moved
        if is_drop(battle.map, place):
            break
    return tuple(path)


def edge_warning(battle: Battle, attacker: Figure, target: Figure, most_yards: int) -> Msg | None:
    """For the GM, if knockback of up to so many yards can send the target into a drop."""
    if not battle.map.terrain.drop or not most_yards or target.fallen:
        return None
    path = push_path(battle, Push(target.id, attacker.id, most_yards))
    if len(path) == 1 or not hangs(battle, target.but(hex=path[-1])):
        return None
    return Msg("Knockback of {yards} yd sends {name} over the edge.", yards=len(path) - 1, name=target.name)


def fall_warning(battle: Battle, figure: Figure) -> Msg:
    yards = battle.map.drop_yards
    dice = fall_dice(figure, yards, battle.rules)
    return Msg("{name} will fall {yards} yd, for {dice} of damage.", name=figure.name, yards=yards, dice=dice)


def _away(battle: Battle, figure: Figure, push: Push) -> Iterator[Hex]:
    """The line from the attacker or the blast through the figure, beyond it."""
    attacker = battle.figure(push.attacker)
    start, end = nearest_hexes(attacker, figure)
    if push.center is not None:
        start = Hex(*push.center)
        end = nearest_to(figure, start)
    if start == end:
        end = start.neighbor(attacker.facing)
    length, (q, r) = start.distance(end), figure.hex
    for step in count(1):
        # The small lean settles a line that runs between two hexes, as `Hex.between` does.
        yield nearest_hex(
            q + (end.q - start.q) * step / length + 1e-6, r + (end.r - start.r) * step / length + 2e-6
        )
