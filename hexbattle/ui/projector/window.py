"""The players' picture: their map, with the panels over it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSizeF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent, QPalette, QPixmap, QResizeEvent, QTransform
from PySide6.QtWidgets import QLabel, QWidget

from hexbattle.battle.board import Token
from hexbattle.battle.players.view import Paths, PlayerView
from hexbattle.text import tr
from hexbattle.ui.projector import plates
from hexbattle.ui.projector.framing import Shot, frame_action
from hexbattle.ui.projector.plates import Call, Result, Scale
from hexbattle.ui.projector.ruler_card import RulerCard
from hexbattle.ui.scene.camera import CameraView
from hexbattle.ui.scene.scene import MapScene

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
        self._has_panels = True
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
        self.scene.show_drag(None)
        self.scene.show_board(view.board, view.marks(large=self.scene.frame.large), paths)
        self._lay_out_panels()

    def set_large(self, large: bool) -> None:
        self.scene.set_large(large)
        self.scene.show_marks(self.view.marks(large=large))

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

    def set_panels(self, has_panels: bool) -> None:
        """Without the turn order and the last result, miniatures have the whole picture."""
        self._has_panels = has_panels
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
        return max(0.2, min(self.upright.width() / 1500, self.upright.height() / 1080))

    def room(self) -> QRectF:
        """The upright pixels that the panels leave, about the window's middle."""
        whole = QRectF(QPointF(), self.upright)
        whole.moveCenter(QPointF())
        if not self._has_panels:
            return whole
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
        unit, turn, room = self.unit, self.camera.transform(), self.room()
        scale, margins = Scale(unit, self.devicePixelRatioF()), 2 * (EDGE + plates.SHADOW)
        corner = QPointF(self.upright.width(), self.upright.height()) / 2 - QPointF(EDGE, EDGE) * unit
        order = plates.Order.of(self.view) if self._has_panels else None
        self._order.draw(turn, plates.order_plate, order, self.upright.height() / unit - margins, scale)
        self._order.pin(-corner, 0, 0)
        result = self.result if self._has_panels else None
        self._result.draw(turn, plates.result_plate, result, room.width() / unit - margins, scale)
        self._result.pin(QPointF(room.center().x(), corner.y()), 0.5, 1)
        self._calls.draw(turn, plates.call_plate, self.calls, scale)
        if self.calls and self._is_in_upper_half(self.calls[0].token):
            self._calls.pin(QPointF(corner.x(), corner.y() - self._result.upright.height()), 1, 1)
        else:
            self._calls.pin(QPointF(corner.x(), -corner.y()), 1, 0)

    def _is_in_upper_half(self, token: Token) -> bool:
        """A call keeps clear of the one who is to roll."""
        _, y = self.view.board.map.layout.center(token.hex)
        return (y - self.camera.center.y()) * self.camera.zoom < -self.upright.height() / 8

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
        self.upright = QSizeF()
        self._turn = QTransform()

    def draw(self, turn: QTransform, make: Callable[..., QPixmap], *args: object) -> None:
        if (turn, args) != (self._turn, self._key):
            picture = make(*args)
            self._key, self.upright, self._turn = args, picture.deviceIndependentSize(), turn
            turned = picture if picture.isNull() else picture.transformed(turn)
            turned.setDevicePixelRatio(picture.devicePixelRatio())
            self.setPixmap(turned)
            self.setVisible(not picture.isNull())

    def pin(self, at: QPointF, across: float, down: float) -> None:
        """Puts the point so far across and down it at an upright place, measured from the window's middle."""
        box = QRectF(at - QPointF(self.upright.width() * across, self.upright.height() * down), self.upright)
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
