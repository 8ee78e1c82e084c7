"""What the map tools have in common: one preview, snapping, and a commit that changes only the map."""

import math
from collections.abc import Iterable
from typing import Literal

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF

from hexbattle.battle.events import Change
from hexbattle.battle.ground.things import Thing, thing_at
from hexbattle.battle.ground.walls import wall_at
from hexbattle.battle.map import Map, Note
from hexbattle.hexes import Point, plane
from hexbattle.messages import Msg
from hexbattle.ui.scene.items import Paint
from hexbattle.ui.scene.layer import map_rect
from hexbattle.ui.scene.layers.writing import label_box
from hexbattle.ui.scene.view import MapView
from hexbattle.ui.session import Session
from hexbattle.ui.tool import Pointer, Tool

GRIP = 9  # pixels within which a click takes hold of something
Snap = Literal["yards", "hexes", "off"]
_BAR = 96  # pixels
_SIDES = 50  # pixels


def edit_map(session: Session, label: Msg, map: Map) -> None:
    session.commit(Change(label, session.battle.but(map=map)))


def show_whole_map(view: MapView) -> None:
    """With room above it for a tool's options, and beside it for the guides' numbers."""
    area, port = map_rect(view.map_scene.board), view.viewport()
    zoom = (
        min(
            max(port.width() - _SIDES, _SIDES) / area.width(), max(port.height() - _BAR, _BAR) / area.height()
        )
        * 0.97
    )
    view.look_at(area.center() - QPointF(0, _BAR / 2 / zoom), zoom)


def polygon(points: Iterable[Point]) -> QPolygonF:
    return QPolygonF([QPointF(*point) for point in points])


def thing_under(view: MapView, at: Point) -> Thing | None:
    """As `thing_at`, but a label is as large as it is drawn at this zoom."""
    map, frame = view.session.battle.map, view.map_scene.frame
    found = thing_at(map, at, GRIP / view.zoom)
    labels = (label for label in reversed(map.labels) if label_box(label, frame).contains(*at))
    return found if isinstance(found, Note) else next(labels, found)


def snapped(map: Map, pointer: Pointer, snap: Snap, to_walls: bool = True) -> Point:
    """To a wall's end if one is near, and otherwise to half yards or to hex centers and corners."""
    at = min(max(pointer.at[0], -0.5), map.width + 0.5), min(max(pointer.at[1], -0.5), map.height + 0.5)
    if pointer.is_free:
        return plane.tidy(at)
    grip = pointer.px(GRIP)
    index = wall_at(map, at, grip) if to_walls else None
    wall = None if index is None else map.walls[index]
    if wall and math.dist(end := min(wall.start, wall.end, key=lambda end: math.dist(end, at)), at) <= grip:
        return end
    if snap == "yards":
        at = round(at[0] * 2) / 2, round(at[1] * 2) / 2
    elif snap == "hexes":
        place = map.layout.hex_at(*at)
        at = min([map.layout.center(place), *map.layout.corners(place)], key=lambda spot: math.dist(spot, at))
    # A wall that stops just short of another would leave a slit to see through.
    return plane.tidy(plane.nearest_on(wall.start, wall.end, at) if wall else at)


class MapTool(Tool):
    @property
    def map(self) -> Map:
        return self.session.battle.map

    def commit(self, label: Msg, map: Map) -> None:
        edit_map(self.session, label, map)

    def preview(self, points: Iterable[Point], paint: Paint, reach: float = 0) -> None:
        """Draws over the map, around these points and up to `reach` yards beyond them."""
        bounds: QRectF = polygon(points).boundingRect()
        self.scene.sketch(self.id, bounds.adjusted(-reach, -reach, reach, reach), paint, margin=170)

    def leave(self) -> None:
        self.scene.erase(self.id)

    def refresh(self) -> None:
        """Draws the preview again, after an option has changed."""
        if pointer := self.view.pointer():
            self.move(pointer)
