"""Knockback and falls on the GM's map, between the roll and Apply: an arrow, and the depth of a drop."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from hexbattle.battle.events import Change
from hexbattle.battle.fall_headlines import Fell, KnockedBack
from hexbattle.hexes import Point
from hexbattle.text import tr
from hexbattle.ui import theme
from hexbattle.ui.scene.hints import line_pen
from hexbattle.ui.scene.inks import HARM, SHADOW
from hexbattle.ui.scene.layer import Frame
from hexbattle.ui.scene.scene import MapScene
from hexbattle.ui.scene.text import INK, draw_tag

_SKETCH = "pushes"
_CLEAR_OF_TOKEN, _HEAD = 0.45, 0.28  # yards


class Arrow(NamedTuple):
    start: Point
    end: Point
    falls: bool


def arrows(change: Change) -> list[Arrow]:
    """One for each figure that is knocked back, however many blows did it."""
    yards: dict[str, int] = {}
    for event in change.events:
        if isinstance(event.headline, KnockedBack) and event.headline.yards and event.target:
            yards[event.target.id] = yards.get(event.target.id, 0) + event.headline.yards
    paths, center = dict(change.paths), change.battle.map.layout.center
    return [
        Arrow(center(paths[key][-1 - length]), center(paths[key][-1]), change.battle.figure(key).fallen)
        for key, length in yards.items()
    ]


def show_pushes(scene: MapScene, change: Change | None) -> None:
    shown, depths = (arrows(change), _depths(change)) if change else ([], {})
    points = [*depths, *(point for arrow in shown for point in (arrow.start, arrow.end))]
    if not points:
        scene.erase(_SKETCH)
        return

    def paint(painter: QPainter, frame: Frame) -> None:
        for arrow in shown:
            path = _outline(arrow)
            painter.strokePath(path, line_pen(SHADOW, frame.px(8)))
            painter.strokePath(
                path, line_pen(QColor(theme.DANGER if arrow.falls else "white"), frame.px(4.5))
            )
        for (x, y), text in depths.items():
            draw_tag(painter, frame, (x, y - 0.62), text, INK, HARM)

    area = QPolygonF([QPointF(*point) for point in points]).boundingRect()
    scene.sketch(_SKETCH, area.adjusted(-1, -1, 1, 1), paint, margin=80)


def _depths(change: Change) -> dict[Point, str]:
    battle = change.battle
    return {
        battle.map.layout.center(battle.figure(event.target.id).hex): "↓ "
        + tr("{yards} yd", yards=what.yards)
        for event in change.events
        if isinstance(what := event.headline, Fell) and event.target
    }


def _outline(arrow: Arrow) -> QPainterPath:
    line = QLineF(QPointF(*arrow.start), QPointF(*arrow.end))
    path = QPainterPath(line.pointAt(_CLEAR_OF_TOKEN / max(1, line.length())))
    path.lineTo(line.p2())
    for turn in (145, -145):
        path.moveTo(line.p2())
        path.lineTo(line.p2() + QLineF.fromPolar(_HEAD, line.angle() + turn).p2())
    return path
