"""The players' picture: their map, with the panels over it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSizeF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent, QPalette, QPixmap, QResizeEvent, QTransform
from PySide6.QtWidgets import QLabel, QWidget

from hexbattle.battle.view import Paths, PlayerView
from hexbattle.text import tr
from hexbattle.ui.projector import plates
from hexbattle.ui.projector.framing import Shot, frame_action
from hexbattle.ui.projector.plates import Call, Result, Scale
from hexbattle.ui.projector.ruler_card import RulerCard
from hexbattle.ui.scene.camera import CameraView
from hexbattle.ui.scene.scene import MapScene
from hexbattle.ui.scene.tokens import faceless

TEXT_SCALE = 1.7  # of the map's lettering against a desk's, on a screen 1080 high
EDGE = 10  # pixels on such a screen, between its edge and a panel's shadow
RESULT_HEIGHT = 150
DISSOLVE_MS = 320


class PlayersWindow(QWidget):
    """It lays everything out upright, and then turns and mirrors the whole for a projector over the table."""

    reshaped = Signal()
    closed = Signal()

    def __init__(self, view: PlayerView, *, animated: bool = True) -> None:
        super().__init__()
        self.setWindowTitle(tr("Players' view — hexbattle"))
        self.setMinimumSize(64, 64)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.scene = MapScene(self, animated=animated)
        self.camera = CameraView(self.scene, self)
        self.camera.setAccessibleName(tr("Players' map"))
        self.view = view
        self.result: Result | None = None
        self.calls: tuple[Call, ...] = ()
        self._dissolve = _Dissolve(self)
        self._order, self._result, self._calls = (_Panel(self) for _ in range(3))
        self.ruler_card = RulerCard(self)
        self.ruler_card.hide()
        self._blank = QWidget(self, autoFillBackground=True, palette=QPalette(Qt.GlobalColor.black))
        self._blank.hide()
        self.scene.show_board(view.board, view.marks())

    def show_view(self, view: PlayerView, paths: Paths = ()) -> None:
        self.view = view
        self.scene.show_board(view.board, view.marks(), paths)
        self._lay_out_panels()

    def show_result(self, result: Result | None) -> None:
        self.result = result
        self._lay_out_panels()

    def show_calls(self, calls: Sequence[Call]) -> None:
        self.calls = tuple(calls)
        self._lay_out_panels()

    def dissolve(self) -> None:
        """Lets the map as it looks now fade into whatever is shown next."""
        if self.scene.animated and self.isVisible():
            self._dissolve.start(self.camera.grab())

    def set_blank(self, is_blank: bool) -> None:
        self._blank.setVisible(is_blank)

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
        return max(0.2, min(self.upright.width() / 1500, self.upright.height() / 1080))

    def room(self) -> QRectF:
        """The upright pixels that the panels leave, about the window's middle."""
        whole = QRectF(QPointF(), self.upright)
        whole.moveCenter(QPointF())
        left = (plates.ORDER_WIDTH + plates.SHADOW + EDGE) * self.unit
        return whole.adjusted(min(left, whole.width() / 3), 0, 0, -RESULT_HEIGHT * self.unit)

    def action_shot(self, zoom: float | None = None) -> Shot:
        """With the center that the camera needs for it."""
        room = self.room()
        shot = frame_action(self.view.board, room.size(), self.unit, large=self.scene.frame.large, zoom=zoom)
        return shot._replace(center=shot.center - room.center() / shot.zoom)

    def lay_out(self) -> None:
        for cover in (self.camera, self._dissolve, self.ruler_card, self._blank):
            cover.setGeometry(self.rect())
        self.ruler_card.turn = self.camera.transform()
        self.scene.set_text_scale(max(0.85, TEXT_SCALE * self.unit))
        self._lay_out_panels()
        self.reshaped.emit()

    def _lay_out_panels(self) -> None:
        view, unit, turn = self.view, self.unit, self.camera.transform()
        scale, size, edge = Scale(unit, self.devicePixelRatioF()), self.upright, EDGE * unit
        left, top, right, bottom = -size.width() / 2, -size.height() / 2, size.width() / 2, size.height() / 2
        margins = 2 * (EDGE + plates.SHADOW)
        listed = [
            (faceless(p.token), p.token.name, p.health, p.hp) for p in (*view.this_round, *view.next_round)
        ]
        height, room = size.height() / unit - margins, self.room()
        sides = {token.side for token in view.board.tokens}
        draw = partial(plates.order_plate, view, height, scale)
        self._order.draw(draw, (listed, sides, view.round, len(view.this_round), height, scale, turn), turn)
        self._order.pin(QPointF(left + edge, top + edge), 0, 0)
        width = room.width() / unit - margins
        draw = partial(plates.result_plate, self.result, width, scale)
        self._result.draw(draw, (self.result, width, scale, turn), turn)
        self._result.pin(QPointF(room.center().x(), bottom - edge), 0.5, 1)
        self._calls.draw(partial(plates.call_plate, self.calls, scale), (self.calls, scale, turn), turn)
        self._calls.pin(QPointF(right - edge, top + edge), 1, 0)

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


class _Panel(QLabel):
    """One plate. It is drawn again only when what it depends on has changed."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._key: object = None
        self._size = QSizeF()
        self._turn = QTransform()

    def draw(self, make: Callable[[], QPixmap], key: object, turn: QTransform) -> None:
        if key != self._key:
            picture = make()
            self._key, self._size, self._turn = key, picture.deviceIndependentSize(), turn
            turned = picture if picture.isNull() else picture.transformed(turn)
            turned.setDevicePixelRatio(picture.devicePixelRatio())
            self.setPixmap(turned)
            self.setVisible(not picture.isNull())

    def pin(self, at: QPointF, across: float, down: float) -> None:
        """Puts the point so far across and down it at an upright place, measured from the window's middle."""
        box = QRectF(at - QPointF(self._size.width() * across, self._size.height() * down), self._size)
        box = self._turn.mapRect(box).translated(QRectF(self._window.rect()).center())
        self.setGeometry(QRect(box.topLeft().toPoint(), box.size().toSize()))


class _Dissolve(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.hide()
        self._picture = QPixmap()
        self._opacity = QVariantAnimation(self)
        self._opacity.setStartValue(1.0)
        self._opacity.setEndValue(0.0)
        self._opacity.setDuration(DISSOLVE_MS)
        self._opacity.valueChanged.connect(self._fade)

    def start(self, picture: QPixmap) -> None:
        if self.isHidden():
            self._picture = picture
            self.show()
            self._opacity.start()

    def _fade(self, opacity: float) -> None:
        if opacity == 0:
            self.hide()
            self._picture = QPixmap()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(self._opacity.currentValue())
            painter.drawPixmap(0, 0, self._picture)
