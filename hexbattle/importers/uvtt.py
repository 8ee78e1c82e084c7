"""Universal VTT maps (`.dd2vtt`, `.uvtt`, `.df2vtt`), as Dungeondraft and its kin export them."""

import base64
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise
from typing import Annotated, Any

import shapely
from pydantic import ConfigDict, Field, ValidationError

from hexbattle.battle.battle import Battle
from hexbattle.battle.map import MAX_THINGS, MAX_WALLS, MAX_YARDS, Background, Light, Map, Wall, WallKind
from hexbattle.battle.reshaping import wrong_size
from hexbattle.files import validate
from hexbattle.files.faults import shown
from hexbattle.files.pictures import check_pixels, picture_header
from hexbattle.hexes import Point, plane
from hexbattle.messages import Msg, Problem
from hexbattle.model import LONGEST_NAME, Model, Picture
from hexbattle.rules.light import MAX_RADIUS, TOTAL_DARKNESS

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


class _Lamp(_Part):
    position: _Spot
    range: Annotated[float, Field(gt=0)]
    color: Any = None


class _Export(_Part):
    resolution: _Resolution
    line_of_sight: list[list[_Spot]] | None = None
    objects_line_of_sight: list[list[_Spot]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None
    # A map opens whatever these hold, since its walls and picture are of use without them.
    lights: Any = None
    environment: Any = None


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
    environment = export.environment if isinstance(export.environment, dict) else {}
    darkness, is_baked = _darkness(environment.get("ambient_light")), bool(environment.get("baked_lighting"))
    background = None
    if export.image and not _is_name(export.image):
        center = width / 2, height / 2
        background = Background(picture=_picture(export.image), at=center, width=width, height=height)
        background = background.but(baked_light=darkness if is_baked else 0)
    map = Map(
        width=width,
        height=height,
        ground="stone",
        light=darkness,
        lighting=True,
        lights=tuple(islice(_lights(export, scale, is_baked and background is not None), MAX_THINGS)),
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


def _color(written: object) -> str | None:
    """From AARRGGBB, or from RRGGBB."""
    found = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", str(written).strip().lower())
    return f"#{found[1]}" if found else None


def _darkness(ambient: object) -> int:
    """White is daylight, and black total darkness."""
    brightest = max(bytes.fromhex((_color(ambient) or "#ffffff")[1:]))
    return round(TOTAL_DARKNESS * (1 - brightest / 255))


def _lights(export: _Export, scale: float, is_baked: bool) -> Iterator[Light]:
    """Those on the picture. A file gives the range at which a light ends, and half of that is well lit."""
    origin, size = export.resolution.map_origin or _Spot(x=0, y=0), export.resolution.map_size
    for written in export.lights if isinstance(export.lights, list) else ():
        with suppress(ValidationError):
            lamp = _Lamp.model_validate(written)
            x, y = lamp.position.x - origin.x, lamp.position.y - origin.y
            if 0 <= x <= size.x and 0 <= y <= size.y:
                radius = min(MAX_RADIUS, round(lamp.range / 2 * scale, 2))
                yield Light(
                    at=_in_yards((x, y), scale), radius=radius, color=_color(lamp.color), baked=is_baked
                )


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
