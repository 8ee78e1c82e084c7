"""Small sums on points in yards, for the places where loading shapely would cost more than it saves."""

import math

from hexbattle.hexes import Point
from hexbattle.model import whole


def tidy(point: Point) -> Point:
    """Rounded to what is worth saving."""
    return whole(round(point[0], 4)), whole(round(point[1], 4))


def plus(point: Point, offset: Point) -> Point:
    return point[0] + offset[0], point[1] + offset[1]


def minus(point: Point, origin: Point) -> Point:
    return point[0] - origin[0], point[1] - origin[1]


def times(point: Point, factor: float) -> Point:
    return point[0] * factor, point[1] * factor


def turned(point: Point, degrees: float) -> Point:
    """Turned about the origin, clockwise on the screen."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


def heading(start: Point, end: Point) -> float:
    """Degrees clockwise from east."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def along(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def share_at(start: Point, end: Point, point: Point) -> float:
    """Where the point's foot lies on the endless line: 0 at `start`, 1 at `end`."""
    (dx, dy), (x, y) = minus(end, start), minus(point, start)
    return (x * dx + y * dy) / (dx * dx + dy * dy or 1)


def nearest_on(start: Point, end: Point, point: Point) -> Point:
    return along(start, end, min(1, max(0, share_at(start, end, point))))


def corners(center: Point, size: Point, degrees: float = 0) -> list[Point]:
    """Of a turned rectangle."""
    signs = (-1, -1), (1, -1), (1, 1), (-1, 1)
    return [plus(center, turned((x * size[0] / 2, y * size[1] / 2), degrees)) for x, y in signs]
