"""Universal VTT maps (`.dd2vtt`, `.uvtt`, `.df2vtt`), as Dungeondraft and its kin export them."""

import base64
import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Any

import shapely
from pydantic import ConfigDict, Field

from hexbattle.battle.battle import Battle
from hexbattle.battle.map import MAX_WALLS, MAX_YARDS, Background, Map, Wall, WallKind
from hexbattle.battle.reshaping import wrong_size
from hexbattle.files import validate
from hexbattle.files.faults import shown
from hexbattle.files.pictures import check_pixels, picture_header
from hexbattle.hexes import Point, plane
from hexbattle.messages import Msg, Problem
from hexbattle.model import LONGEST_NAME, Model, Picture

FIVE_FEET = 5 / 3
_LONGEST_PATH = 4096

Squares = Annotated[float, Field(ge=-1e7, le=1e7)]
Segment = tuple[Point, Point, WallKind]


class _Part(Model):
    """Each exporter adds fields of its own."""

    model_config = ConfigDict(extra="ignore")


class _Spot(_Part):
    x: Squares
    y: Squares


class _Resolution(_Part):
    map_size: _Spot
    map_origin: _Spot | None = None


class _Portal(_Part):
    bounds: tuple[_Spot, _Spot]
    closed: bool = True


class _Export(_Part):
    resolution: _Resolution
    line_of_sight: list[list[_Spot]] | None = None
    objects_line_of_sight: list[list[_Spot]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


def read_uvtt(data: Any, name: str, yards_per_square: float | None = None) -> Battle:
    """A battle without figures, from a file's parsed JSON."""
    scale = FIVE_FEET if yards_per_square is None else yards_per_square
    if not 0 < scale <= MAX_YARDS:
        raise Problem(Msg("A square must be over 0 and at most {limit} yards across.", limit=MAX_YARDS))
    export = validate(_Export, data)
    size = export.resolution.map_size
    width, height = (round(squares * scale, 9) for squares in (size.x, size.y))
    if not (1 <= width <= MAX_YARDS and 1 <= height <= MAX_YARDS):
        raise wrong_size(width, height)
    background = None
    if export.image and not _is_name(export.image):
        center = width / 2, height / 2
        background = Background(picture=_picture(export.image), at=center, width=width, height=height)
    map = Map(
        width=width,
        height=height,
        ground="stone",
        walls=_walls(export, scale),
        wall_style="thin" if background else "stone",
        background=background,
        yards_per_square=scale,
    )
    return Battle(name=name[:LONGEST_NAME], map=map, setup=True)


def missing_picture(data: dict[str, Any]) -> Msg | None:
    """A warning for a map that only names its picture. The name is not followed: it could be any file."""
    image = data.get("image")
    if not (isinstance(image, str) and _is_name(image)):
        return None
    return Msg("The map has no picture: its file only gives the name {name}.", name=shown(image))


def _is_name(image: str) -> bool:
    """Base64 has no dots."""
    return len(image) <= _LONGEST_PATH and "." in image and "base64," not in image


def _picture(text: str) -> Picture:
    try:
        data = base64.b64decode(text.rpartition("base64,")[2] + "==")
    except ValueError:
        data = b""
    if not picture_header(data):
        raise Problem(Msg("The map's image is damaged, or is not PNG, JPEG or WebP."))
    check_pixels(data)
    return Picture(data)


def _segments(export: _Export) -> Iterator[Segment]:
    """In squares, from the picture's corner."""
    origin = export.resolution.map_origin or _Spot(x=0, y=0)

    def joined(spots: list[_Spot], kind: WallKind) -> Iterator[Segment]:
        points = ((spot.x - origin.x, spot.y - origin.y) for spot in spots)
        return ((start, end, kind) for start, end in pairwise(points) if start != end)

    for line in export.line_of_sight or ():
        yield from joined(line, "wall")
    for ring in export.objects_line_of_sight or ():
        yield from joined(ring + ring[:1] if len(ring) > 2 else ring, "wall")
    for portal in export.portals or ():
        yield from joined(list(portal.bounds), "door" if portal.closed else "window")


def _walls(export: _Export, scale: float) -> tuple[Wall, ...]:
    """Cut to the picture, since a cropped export keeps the whole canvas's walls."""
    segments = list(_segments(export))
    if len(segments) > MAX_WALLS:
        raise Problem(Msg("A map holds at most {limit} walls.", limit=MAX_WALLS))
    if not segments:
        return ()
    size = export.resolution.map_size
    lines = shapely.linestrings([segment[:2] for segment in segments])
    walls = []
    for (_, _, kind), piece in zip(
        segments, shapely.intersection(lines, shapely.box(0, 0, size.x, size.y)), strict=True
    ):
        if piece.length:
            points = shapely.get_coordinates(piece).round(9).tolist()
            start, end = (_in_yards(point, scale) for point in (points[0], points[-1]))
            if math.dist(start, end):
                walls.append(Wall(start=start, end=end, kind=kind))
    return tuple(walls)


def _in_yards(point: Point, scale: float) -> Point:
    x, y = plane.times(point, scale)
    return round(x, 9), round(y, 9)
