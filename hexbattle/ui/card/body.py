"""The shapes of a body seen from the front, in a box 100 wide and 180 high."""

from functools import cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath

from hexbattle.rules.locations import Aim

WIDTH, HEIGHT = 100, 180

# Corners as "x,y"; the curve is rounded between them. Later parts lie over earlier ones.
# A part that comes in a pair is given for the weapon side, on the viewer's left.
_HUMANOID = {
    "weapon": "8,104 11,104 11,93 16,93 16,89 11.5,89 11.5,44 9.5,34 7.5,44 7.5,89 3,89 3,93 8,93",
    "neck": "44,26 56,26 56,33 61,38 39,38 44,33",
    "leg": "34,91 42,95 49,103 48,122 46,136 46,150 44,166 44,166 37,166 37,166 34,148 36,134 32,112",
    "foot": "37,167 44,167 45,174 44,179 29,179 28,175 35,171",
    "groin": "35,86 35,86 65,86 65,86 66,90 57,94 50,104 43,94 34,90",
    "torso": "42,35 58,35 69,37 69,52 66,64 64,76 65,85 65,85 35,85 35,85 36,76 34,64 31,52 31,37",
    "vitals": "43,44 57,44 60,55 56,66 44,66 40,55",
    "arm": "31,37 30,54 27,68 22,82 17,94 17,94 11,92 11,92 14,76 18,63 20,46 23,38",
    "hand": "11,93 17,95 18,101 15,109 8,108 6,101",
    "head": "39,13 39,13 61,13 61,13 61,22 56,31 44,31 39,22",
    "brain": "39,12 39,12 39,5 44,0 56,0 61,5 61,12 61,12",
    "eye": "41,14 50,14.5 59,14 59,20 50,19.5 41,20",
}
# Seen from above.
_BEAST = {
    "neck": "40,34 60,34 62,46 66,54 34,54 38,46",
    "leg": "38,112 41,132 30,140 24,156 24,156 16,154 16,154 17,134 25,116",
    "foot": "16,155 24,157 25,165 18,171 11,165",
    "groin": "38,128 38,128 62,128 62,128 58,140 54,146 56,164 50,180 44,164 46,146 42,140",
    "torso": "42,48 58,48 69,54 69,78 63,104 65,122 61,127 39,127 35,122 37,104 31,78 31,54",
    "vitals": "43,62 57,62 60,74 56,87 44,87 40,74",
    "arm": "32,54 31,74 18,72 11,56 10,44 10,44 18,43 18,43 21,55",
    "hand": "10,43 18,42 20,34 13,28 6,35",
    "head": "46,0 54,0 56,12 62,22 62,26 38,26 38,22 44,12",
    "brain": "38,27 62,27 71,24 67,35 58,41 42,41 33,35 29,24",
    "eye": "41,18 50,19 59,18 60,24 50,23 40,24",
}
_PAIRS: dict[str, tuple[Aim, Aim]] = {
    "arm": ("weapon_arm", "shield_arm"),
    "hand": ("weapon_hand", "shield_hand"),
    "leg": ("near_leg", "far_leg"),
    "foot": ("foot", "foot"),
}


@cache
def shapes(body: str) -> dict[str, QPainterPath]:
    """By hit location, in the order they are painted."""
    paths: dict[str, QPainterPath] = {}
    for name, corners in (_BEAST if body == "beast" else _HUMANOID).items():
        points = [QPointF(*map(float, corner.split(","))) for corner in corners.split()]
        mirrored = [QPointF(WIDTH - point.x(), point.y()) for point in points]
        for location, side in zip(_PAIRS.get(name, (name,)), (points, mirrored), strict=False):
            paths.setdefault(location, QPainterPath()).addPath(_rounded(side))
    return paths


def _rounded(points: list[QPointF]) -> QPainterPath:
    path = QPainterPath((points[-1] + points[0]) / 2)
    for point, following in zip(points, points[1:] + points[:1], strict=True):
        path.quadTo(point, (point + following) / 2)
    path.closeSubpath()
    return path
