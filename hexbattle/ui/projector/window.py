"""The players' picture: their map, with the panels over it."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from PySide6.QtCore import QEvent, QLineF, QMarginsF, QPointF, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QPalette, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from hexbattle.battle.board import Board, Marks
from hexbattle.battle.players.view import Paths, PlayerView
from hexbattle.hexes import Hex
from hexbattle.text import tr
from hexbattle.ui.projector import order, plates
from hexbattle.ui.projector.framing import Shot, frame_action
from hexbattle.ui.projector.glass import LEAST_TEXT, SHADOW, Scale
from hexbattle.ui.projector.overlays import Dissolve, Panel, box_in, turned
from hexbattle.ui.projector.plates import Call, Result
from hexbattle.ui.projector.ruler_card import RulerCard
from hexbattle.ui.scene.camera import CameraView
from hexbattle.ui.scene.layer import map_rect
from hexbattle.ui.scene.scene import MapScene
from hexbattle.ui.settling import Settling

TEXT_SCALE = 1.7  # of the map's lettering against a desk's, on a screen 1080 high
RESULT_HEIGHT = 150  # pixels on such a screen, which the camera keeps free of the action
RESULT_MS, FADE_MS = 10_000, 900
# Where a plate may lie on the map, the best first: so far across, and so far down.
SPOTS = ((0.5, 1), (1, 1), (0, 1), (0.5, 0), (1, 0), (0, 0))
RIM = tuple(spot for edge in (1, 0) for n in range(9) for spot in ((n / 8, edge), (edge, n / 8)))


class _Place(NamedTuple):
    """One way to show a plate."""

    content: object
    room: float  # the width that it is drawn for
    box: QRectF
    is_in_column: bool = False


class PlayersWindow(QWidget):
    """It lays everything out upright, and then turns and mirrors the whole for a projector over the table."""

    reshaped = Signal()
    closed = Signal()

    def __init__(self, view: PlayerView, settling: Settling | None = None, *, animated: bool = True) -> None:
        """While the GM's session is `settling`, the tinted hexes, labels and panels wait for the map."""
        super().__init__()
        self._settling = settling or Settling(self)
        self._settling.ended.connect(self._catch_up)
        self.setWindowTitle(tr("Players' view — hexbattle"))
        self.setMinimumSize(64, 64)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.scene = MapScene(self, animated=animated)
        self.camera = CameraView(self.scene, self)
        self.camera.setAccessibleName(tr("Players' map"))
        self.view = view
        self._has_panels = True
        self.result: Result | None = None
        self.calls: tuple[Call, ...] = ()
        self.attack: tuple[str, str] | None = None  # the ids of the marked attacker and its target
        self._has_arrow = False
        self._text_size = 1.0
        self._viewpoint = QPointF(), self.camera.zoom
        self._dissolve = Dissolve(self)
        self.order_panel, self.result_panel, self.call_panel = (Panel(self) for _ in range(3))
        self._result_life = QTimer(self, singleShot=True)
        self._result_life.timeout.connect(lambda: self.result_panel.fade_out(FADE_MS))
        self.result_panel.fading.finished.connect(lambda: self.show_result(None))
        self.ruler_card = RulerCard(self)
        self.ruler_card.hide()
        self._blank = QWidget(self, autoFillBackground=True, palette=QPalette(Qt.GlobalColor.black))
        self._blank.hide()
        self.scene.show_board(view.board, view.marks())

    def show_view(self, view: PlayerView, paths: Paths = ()) -> None:
        self.view = view
        self.scene.show_drag(None)
        self.scene.show_board(view.board, self._marks(), paths, in_haste=self._settling.is_on)
        self._draw_arrow()
        self._lay_out_panels()

    def set_large(self, large: bool) -> None:
        self.scene.set_large(large)
        self.scene.show_marks(self._marks())

    def show_attack(self, pair: tuple[str, str] | None, *, has_arrow: bool = True) -> None:
        """Marks and names an attacker and its target."""
        if (pair, has_arrow) != (self.attack, self._has_arrow) and (pair or self.attack):
            self.attack, self._has_arrow = pair, has_arrow
            self.scene.show_marks(self._marks())
            self._draw_arrow()
            self._lay_out_panels()

    @property
    def is_rolling(self) -> bool:
        """Whether an attack is marked that still waits for its result."""
        return self.attack is not None and self._has_arrow

    def show_result(self, result: Result | None) -> None:
        """With animation on, it fades after a while."""
        self.result = result
        self._result_life.stop()
        self.result_panel.stop_fading()
        if result and self.scene.animated:
            self._result_life.start(RESULT_MS)
        self._lay_out_panels()

    def show_calls(self, calls: Sequence[Call]) -> None:
        if tuple(calls) != self.calls:
            self.calls = tuple(calls)
            self._lay_out_panels()

    def dissolve(self) -> None:
        """Lets the map as it looks now fade into whatever is shown next."""
        if self.scene.animated and self.isVisible() and self._dissolve.isHidden():
            self._dissolve.start(self.camera.grab())

    def set_blank(self, is_blank: bool) -> None:
        self._blank.setVisible(is_blank)

    def set_panels(self, has_panels: bool, text_size: float) -> None:
        """Without the turn order and the last result, miniatures have the whole picture."""
        self._has_panels, self._text_size = has_panels, text_size
        self.lay_out()

    def set_turn(self, degrees: int, *, mirrored: bool) -> None:
        self.camera.set_turn(degrees, mirrored=mirrored)
        self.lay_out()

    # Where things are

    @property
    def upright(self) -> QSizeF:
        """Its size as the players see it."""
        return self.camera.transform().mapRect(QRectF(self.rect())).size()

    @property
    def unit(self) -> float:
        """Its size against a screen 1080 high."""
        return max(0.2, min(self.width(), self.height()) / 1080)

    @property
    def text_unit(self) -> float:
        return self.unit * self._text_size

    def stage(self) -> QRectF:
        """The map's upright pixels, about the window's middle. It ends where the turn order begins."""
        whole = QRectF(QPointF(), self.upright)
        whole.moveCenter(QPointF())
        return whole.adjusted(self._column_width() if self._has_panels else 0, 0, 0, 0)

    def room(self) -> QRectF:
        """The upright pixels that the camera fills with the action, about the map's middle."""
        stage = self.stage()
        stage.moveCenter(QPointF())
        return stage.adjusted(0, 0, 0, -RESULT_HEIGHT * self.text_unit) if self._has_panels else stage

    def action_shot(
        self,
        zoom: float | None = None,
        board: Board | None = None,
        focus: Sequence[str] = (),
        blast: Sequence[Hex] = (),
    ) -> Shot:
        """With the center that the camera needs for it."""
        room, large = self.room(), self.scene.frame.large
        shot = frame_action(
            board or self.view.board, room.size(), self.unit, large=large, zoom=zoom, focus=focus, blast=blast
        )
        return shot._replace(center=shot.center - room.center() / shot.zoom)

    def look_from(self, center: QPointF, zoom: float) -> None:
        """Says where the camera is, or is gliding to, so that names and plates can keep out of the way."""
        ground = map_rect(self.view.board)  # The camera's center never leaves it.
        center = QPointF(
            min(max(center.x(), ground.left()), ground.right()),
            min(max(center.y(), ground.top()), ground.bottom()),
        )
        self._viewpoint, seen = (center, zoom), QRectF(QPointF(), self.stage().size() / zoom)
        seen.moveCenter(center)
        self.scene.keep_names_within(seen)
        self._lay_out_panels()

    def lay_out(self) -> None:
        for cover in (self.ruler_card, self._blank):
            cover.setGeometry(self.rect())
        for part in (self.camera, self._dissolve):
            part.setGeometry(turned(self.stage(), self.camera.transform(), self))
        self.ruler_card.turn = self.camera.transform()
        self.scene.set_text_scale(
            max(0.85, TEXT_SCALE * self.text_unit), math.ceil(LEAST_TEXT * self.text_unit)
        )
        self._lay_out_panels()
        self.reshaped.emit()

    def _catch_up(self) -> None:
        self.scene.show_marks(self._marks())
        self.scene.place_labels()
        self._lay_out_panels()

    def _marks(self) -> Marks:
        if self._settling.is_on:
            return self.scene.marks
        marks = self.view.marks(large=self.scene.frame.large)
        if self.attack is None:
            return marks
        attacker, target = self.attack
        return replace(marks, target=target, selected=frozenset({attacker} - {self.view.board.current or ""}))

    def _draw_arrow(self) -> None:
        seats, scale, arrow = self.scene.pieces.seats, self.scene.frame.scale, None
        if self.attack and self._has_arrow and all(key in seats for key in self.attack):
            one, other = (seats[key] for key in self.attack)
            line = QLineF(one.x / scale, one.y / scale, other.x / scale, other.y / scale)
            if pixels := line.length() * scale:
                start, end = 0.3 * one.diameter / pixels, 1 - 0.36 * other.diameter / pixels
                arrow = QLineF(line.pointAt(min(start, end - 0.01)), line.pointAt(end))
        self.scene.strikes.show_arrow(arrow)

    def _lay_out_panels(self) -> None:
        if self._settling.is_on:
            return
        unit, turn, stage = self.text_unit, self.camera.transform(), self.stage()
        scale = Scale(unit, self.devicePixelRatioF())
        column = QRectF(QPointF(-self.upright.width() / 2, stage.top()), stage.bottomLeft())
        result = self.result if self._has_panels and not self.is_rolling else None
        taken, free = self._taken(stage) if result or self.calls else [], QRectF(column)
        wide, narrow = stage.width() / unit - 4 * SHADOW, self._column_width() / unit - 2 * SHADOW

        def places(make: Callable[..., QPixmap], content: object) -> Iterator[_Place]:
            """The best first: at the map's head or foot, under the turn order, anywhere along the rim."""
            broad = make(content, wide, scale).deviceIndependentSize()
            yield from (_Place(content, wide, box_in(stage, broad, *spot)) for spot in SPOTS)
            tall = make(content, narrow, scale).deviceIndependentSize()
            if self._has_panels and tall.height() <= free.height() - order.LEAST_ROOM * unit:
                yield _Place(content, narrow, box_in(free, tall, 0.5, 1), is_in_column=True)
            for room, size in ((wide, broad), (narrow, tall)):
                if size.height() <= stage.height():
                    yield from (_Place(content, room, box_in(stage, size, *spot)) for spot in RIM)

        def lay(panel: Panel, make: Callable[..., QPixmap], *forms: object) -> None:
            """In the first of its forms for which there is a place that covers nothing."""
            if not forms[0]:
                panel.draw(turn, make, forms[0], wide, scale)
                return
            place = self._clearest((place for form in forms for place in places(make, form)), taken)
            panel.draw(turn, make, place.content, place.room, scale)
            panel.put(place.box)
            if place.is_in_column:
                free.setBottom(place.box.top())
            else:
                taken.append(place.box)

        lay(self.call_panel, plates.call_plate, self.calls)
        lay(self.result_panel, plates.result_plate, result, result and replace(result, details=()))
        listed = order.Order.of(self.view) if self._has_panels else None
        sizes = (side / unit for side in (column.width(), column.height(), free.height()))
        self.order_panel.draw(turn, order.order_column, listed, *sizes, scale)
        self.order_panel.put(column)

    def _taken(self, stage: QRectF) -> list[QRectF]:
        """The upright boxes of the tokens and their names, about the window's middle."""
        (center, zoom), labels = self._viewpoint, self.scene.pieces.labels
        times, origin = zoom / self.scene.frame.scale, stage.center() - center * zoom
        boxes = (*labels.token_boxes(), *labels.name_boxes())
        placed = (QRectF(origin + box.topLeft() * times, box.size() * times) for box in boxes)
        return [box for box in placed if stage.intersects(box)]

    def _clearest(self, places: Iterable[_Place], taken: Sequence[QRectF]) -> _Place:
        """The first that covers nothing, or else the one that covers the least."""
        shadow, tried = QMarginsF(1, 1, 1, 1) * SHADOW * self.text_unit, []
        for place in places:
            covered = sum(map(place.box.marginsRemoved(shadow).intersects, taken))
            if place.is_in_column or not covered:
                return place
            tried.append((covered, place))
        return min(tried, key=itemgetter(0))[1]

    def _column_width(self) -> int:
        return round(min(order.WIDTH * self.text_unit, self.upright.width() * 0.42))

    # Qt's events

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.lay_out()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self.lay_out()
        elif event.type() == QEvent.Type.WindowStateChange:
            self.setCursor(Qt.CursorShape.BlankCursor if self.isFullScreen() else Qt.CursorShape.ArrowCursor)
        return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
