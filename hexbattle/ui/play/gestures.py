"""The play tool's drags. Each only previews; the battle changes when it is finished."""

import math
from abc import ABC, abstractmethod
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from hexbattle.battle.actions.falls import Jump
from hexbattle.battle.actions.moving import Move
from hexbattle.battle.board import Drag, Walk
from hexbattle.battle.figure import Figure
from hexbattle.battle.moving import advance, movement
from hexbattle.hexes import Hex
from hexbattle.text import tr
from hexbattle.ui.play import telling
from hexbattle.ui.play.advancing import give_order
from hexbattle.ui.play.edges import daring_move
from hexbattle.ui.play.walking import put, walk_to
from hexbattle.ui.progress import with_progress
from hexbattle.ui.scene.layer import Frame
from hexbattle.ui.tool import Pointer

if TYPE_CHECKING:
    from hexbattle.ui.scene.view import MapView


class Gesture(ABC):
    is_idle = False  # it has come to nothing so far

    def __init__(self, view: "MapView") -> None:
        self.view = view
        self.session, self.scene, self.battle = view.session, view.map_scene, view.session.battle

    @abstractmethod
    def move(self, pointer: Pointer) -> bool:
        """Whether its status has changed."""

    @abstractmethod
    def finish(self, pointer: Pointer) -> None: ...

    @abstractmethod
    def status(self) -> str: ...

    def clear(self) -> None:
        self.session.drag_changed.emit(None)


class BoxSelection(Gesture):
    def __init__(self, view: "MapView", start: Pointer) -> None:
        super().__init__(view)
        self._start = start
        self._box = QRectF()

    def move(self, pointer: Pointer) -> bool:
        is_first = self._box.isNull()
        self._box = QRectF(QPointF(*self._start.at), QPointF(*pointer.at)).normalized()
        self.is_idle = max(self._box.width(), self._box.height()) < pointer.px(10)
        self.scene.sketch(self, self._box, self._paint, margin=3)
        return is_first

    def finish(self, pointer: Pointer) -> None:
        inside = [
            figure.id
            for figure in self.battle.figures
            if self._box.contains(QPointF(*self.scene.token_center(figure.id)))
        ]
        self.session.aim_at(None)
        self.session.select([*self.session.selection, *inside] if pointer.shift or pointer.ctrl else inside)

    def status(self) -> str:
        return tr("Select the figures in the box · Shift adds to the selection")

    def clear(self) -> None:
        self.scene.erase(self)

    def _paint(self, painter: QPainter, frame: Frame) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(QPen(QColor("white"), 0))
        painter.setBrush(QColor(255, 255, 255, 40))
        painter.drawRect(self._box)


class TurnGesture(Gesture):
    def __init__(self, view: "MapView", figure: Figure) -> None:
        super().__init__(view)
        self._figure = figure
        self._facing = figure.facing

    def move(self, pointer: Pointer) -> bool:
        figure, layout = self._figure, self.battle.map.layout
        x, y = self.scene.token_center(figure.id)
        degrees = math.degrees(math.atan2(y - pointer.at[1], pointer.at[0] - x))
        facing = round((degrees - layout.angle(0)) / 60) % 6
        if facing != self._facing:
            self._facing = facing
            fits = movement.swung_misfit(self.battle, [figure.but(facing=facing)]) is None
            walk = Walk(figure.id, (figure.hex,), facing)
            self.session.drag_changed.emit(Drag((walk,), figure.hex, fits=fits))
        return False

    def finish(self, pointer: Pointer) -> None:
        facings, is_free = {self._figure.id: self._facing}, pointer.is_free
        self.session.attempt(lambda force: movement.turn(self.session.battle, facings, force or is_free))

    def status(self) -> str:
        return tr("Point where it should face · Esc cancels")


class MoveGesture(Gesture):
    """One figure walks, a selection advances in formation, and with Alt or in set-up they are just placed."""

    is_idle = True

    def __init__(self, view: "MapView", figure: Figure, start: Pointer, turns: int) -> None:
        super().__init__(view)
        is_selected = figure.id in self.session.selection
        others = [other for other in self.session.selected if other.id != figure.id] if is_selected else []
        self._group, self._turns = [figure, *others], turns
        self._start = start.hex
        self._reach = movement.reach(self.battle, figure)
        self._allowance = movement.allowance(self.battle, figure)
        self._tried = figure.hex, False
        self._drag: Drag | None = None
        self._daring: Jump | Move | None = None  # what the drag asks for, if it is no plain walk

    def move(self, pointer: Pointer) -> bool:
        leader = self._group[0]
        goal = self._goal_at(pointer.hex)
        is_free = pointer.is_free or self.battle.setup or leader.fallen
        if (goal, is_free) == self._tried or (goal == leader.hex and self._drag is None):
            return False
        if is_free and not all(map(self.battle.map.has, self._goals(goal).values())):
            return False
        if self._drag is None and leader.id not in self.session.selection:
            self.session.aim_at(None)
            self.session.select([leader.id])
        self._tried, self.is_idle, self._daring = (goal, is_free), False, None
        self._drag = (
            self._placing(goal)
            if is_free
            else self._advancing(goal)
            if self._group[1:]
            else self._walking(goal)
        )
        self.session.drag_changed.emit(self._drag)
        return True

    def finish(self, pointer: Pointer) -> None:
        session, leader, (goal, is_free) = self.session, self._group[0], self._tried
        if goal == leader.hex:
            return
        if is_free:
            put(session, self._goals(goal))
        elif self._group[1:]:
            give_order(self.view, self._order(goal))
        elif self._daring:
            session.take(self._daring)
        else:
            walk_to(session, leader.id, goal)

    def status(self) -> str:
        if self._daring:
            return telling.daring_hint(self.battle, self._daring)
        return telling.drag_hint(self.battle, self._group[0], self._drag)

    def _goal_at(self, place: Hex) -> Hex:
        """Where the leader's own hex would be. A big figure is held by the hex that it was taken by."""
        leader = self._group[0]
        if self._start in leader.hexes[1:]:
            return Hex(place.q - self._start.q + leader.hex.q, place.r - self._start.r + leader.hex.r)
        # A token may be wider than its hex, so the hex it was taken by counts as its own.
        return leader.hex if place == self._start and self._drag is None else place

    def _goals(self, goal: Hex) -> dict[str, Hex]:
        dq, dr = goal.q - self._group[0].hex.q, goal.r - self._group[0].hex.r
        return {figure.id: Hex(figure.hex.q + dq, figure.hex.r + dr) for figure in self._group}

    def _order(self, goal: Hex) -> advance.Order:
        return advance.Order([figure.id for figure in self._group], self._goals(goal), self._turns)

    def _placing(self, goal: Hex) -> Drag:
        goals = self._goals(goal)
        walks = tuple(Walk(f.id, (f.hex, goals[f.id]), f.facing) for f in self._group)
        misfit = movement.misfit(self.battle, [f.but(hex=goals[f.id]) for f in self._group])
        return Drag(walks, goal, fits=misfit is None)

    def _walking(self, goal: Hex) -> Drag:
        figure = self._group[0]
        spent, limit = self._allowance
        self._daring = daring = daring_move(self.battle, figure, self._reach, goal)
        if isinstance(daring, Jump):
            jump = daring.leap(self.battle)
            walk = movement.as_walk(figure, [*jump.run, jump.air[-1]])
            return Drag((walk,), goal, spent + jump.air[-1].cost, limit, is_jump=True)
        if daring:
            walk = Walk(figure.id, (figure.hex, goal), figure.facing)
            return Drag((walk,), goal, min(limit, spent + 1), limit, is_jump=True)
        way = self._reach.affordable(self._reach.way_to(goal))
        cost = max(spent, min(limit, spent + way[-1].cost)) if way else spent
        return Drag((movement.as_walk(figure, way),), goal, cost, limit)

    def _advancing(self, goal: Hex) -> Drag:
        planned = with_progress(
            self.view, tr("Advancing…"), partial(advance.plan, self.battle, self._order(goal), False)
        )
        return Drag(planned.walks, goal, planned.turns, self._turns)
