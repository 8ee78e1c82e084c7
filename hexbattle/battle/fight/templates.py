"""The ground that a blast, an area or a cone covers, and who is caught on it."""

import math
from collections.abc import Iterable

from hexbattle.battle.battle import Battle
from hexbattle.battle.figure import Figure
from hexbattle.battle.ground.barriers import is_line_blocked
from hexbattle.battle.map import Map
from hexbattle.frozen import frozen
from hexbattle.hexes import Hex
from hexbattle.hexes.layout import POINTY, ROW
from hexbattle.memo import once, remembered

# A center on the very edge of a cone is inside it, whatever the rounding.
_SLACK = 1e-9
_FARTHEST_DRAWN = 40  # hexes from the center


@frozen
class Circle:
    center: Hex
    radius: int  # 0 is the one hex

    def covers(self, place: Hex) -> bool:
        return self.center.distance(place) <= self.radius


@frozen
class Cone:
    """A triangle from `center`, through another hex, that is `width` yards across after `length`."""

    center: Hex
    through: Hex
    length: int
    width: int

    @property
    def radius(self) -> int:
        """The most hexes that any part of it can be from its tip."""
        return math.ceil(math.hypot(self.length, self.width / 2) / ROW)

    @once
    def _tip_and_axis(self) -> tuple[complex, complex]:
        tip = complex(*POINTY.center(self.center))
        return tip, complex(*POINTY.center(self.through)) - tip

    def covers(self, place: Hex) -> bool:
        tip, axis = self._tip_and_axis
        turned = (complex(*POINTY.center(place)) - tip) * abs(axis) / axis
        along, across = turned.real, abs(turned.imag)
        is_in_range = -_SLACK <= along <= self.length + _SLACK
        return is_in_range and 2 * across * self.length <= along * self.width + _SLACK


Template = Circle | Cone


def victims(battle: Battle, template: Template) -> list[Figure]:
    """Friend and foe, hidden or not, in the order of placing."""
    living = filter(can_be_struck, battle.figures)
    return [figure for figure in living if exposure(battle.map, template, figure.hexes) is not None]


def can_be_struck(figure: Figure) -> bool:
    """The dead have no more to lose, and one at the bottom of a drop is out of the way."""
    return figure.is_present and not (figure.dead or figure.fallen)


def exposure(map: Map, template: Template, hexes: Iterable[Hex]) -> int | None:
    """The yards to the nearest of these hexes that it covers and that no wall shields, if there is one."""
    nearest = None
    for place in filter(template.covers, hexes):
        yards = template.center.distance(place)
        if (nearest is None or yards < nearest) and not is_line_blocked(map, template.center, place):
            nearest = yards
    return nearest


def covered_hexes(map: Map, template: Template) -> list[Hex]:
    """For drawing, and so without the far parts of a huge one."""
    return list(_covered_hexes(map, template))


@remembered(kept=8, answers=1024)
def _covered_hexes(map: Map, template: Template) -> list[Hex]:
    center = template.center
    near = filter(template.covers, center.within(min(template.radius, _FARTHEST_DRAWN)))
    return [place for place in near if map.has(place) and not is_line_blocked(map, center, place)]
