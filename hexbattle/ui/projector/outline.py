"""The edge of the projector's picture on the GM's map. Its tab moves the camera, and its corner sizes it."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsLineItem, QGraphicsPixmapItem, QGraphicsRectItem

from hexbattle.ui import theme
from hexbattle.ui.projector.director import Director
from hexbattle.ui.projector.window import PlayersWindow
from hexbattle.ui.scene.items import SKETCHES, vacate
from hexbattle.ui.scene.text import tag
from hexbattle.ui.scene.view import MapView

GRIP = 12  # pixels
INSET = 8


class CameraOutline(QObject):
    """Separate items for its sides, so that nothing inside it is repainted on its account."""

    def __init__(self, gm_view: MapView, window: PlayersWindow, director: Director) -> None:
        super().__init__(window)
        self._view, self._camera, self._director = gm_view, window.camera, director
        self._caption = ""
        self._is_pointed_at = False
        self._drag: tuple[bool, QPointF, QRectF] | None = None  # whether it sizes; yards pressed and shown
        self._sides = [QGraphicsLineItem() for _ in range(8)]
        for number, side in enumerate(self._sides):
            dashes = QPen(QColor(theme.ACCENT_BRIGHT), 2, Qt.PenStyle.DashLine)
            side.setPen(QPen(QColor(10, 14, 20, 150), 4) if number < 4 else dashes)
        self.tab, self.grip = QGraphicsPixmapItem(), QGraphicsRectItem(-GRIP / 2, -GRIP / 2, GRIP, GRIP)
        self.grip.setPen(QPen(QColor(theme.ON_ACCENT)))
        self.grip.setBrush(QColor(theme.ACCENT_BRIGHT))
        self._items = [*self._sides, self.tab, self.grip]
        for item in self._items:
            item.setZValue(SKETCHES)
            gm_view.map_scene.addItem(item)
        for signal in (window.camera.camera_moved, gm_view.camera_moved, gm_view.map_scene.reframed):
            signal.connect(self._place)
        gm_view.viewport().installEventFilter(self)
        self._place()

    def show_caption(self, caption: str) -> None:
        """An empty one hides the whole outline."""
        self._caption = caption
        self._place()

    def remove(self) -> None:
        self._view.viewport().removeEventFilter(self)
        self.show_caption("")
        while self._items:
            self._view.map_scene.removeItem(self._items.pop())

    def _place(self) -> None:
        frame = self._view.map_scene.frame
        box, seen = (_scaled(camera.visible_yards(), frame.scale) for camera in (self._camera, self._view))
        vacate(*filter(QGraphicsItem.isVisible, self._items))
        for item in self._items:
            item.setVisible(bool(self._caption) and (item is not self.grip or self._director.inch is None))
        if not self._caption:
            return
        corners = [box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()]
        for number, side in enumerate(self._sides):
            start, end = corners[number % 4 - 1], corners[number % 4]
            side.setLine(start.x(), start.y(), end.x(), end.y())
        self.grip.setPos(box.bottomRight())
        picture = tag(self._caption, 12, frame.ratio, theme.ON_ACCENT, theme.ACCENT_BRIGHT)
        self.tab.setPixmap(picture)
        # The tab stays within the GM's reach when the outline's own corner does not.
        size = picture.deviceIndependentSize()
        x = min(max(box.left(), seen.left() + INSET), seen.right() - size.width() - INSET)
        y = min(max(box.bottom(), seen.top() + size.height() + INSET), seen.bottom() - INSET)
        self.tab.setPos(round(x), round(y - size.height()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent) or not self._caption:
            return False
        kind = event.type()
        if kind == QEvent.Type.MouseMove and event.buttons() and not self._drag:
            return False  # Something else is being dragged.
        at = QPointF(*self._view.yards_at(event.position()))
        if self._drag and event.buttons() & Qt.MouseButton.LeftButton:
            self._follow(at)
            return True
        if self._drag:
            self._drag = None
            return kind == QEvent.Type.MouseButtonRelease
        point = at * self._view.map_scene.frame.scale
        sizes = self.grip.isVisible() and self.grip.sceneBoundingRect().adjusted(-3, -3, 3, 3).contains(point)
        is_over = sizes or self.tab.sceneBoundingRect().contains(point)
        if kind == QEvent.Type.MouseMove:
            self._show_cursor(is_over, sizes)
        elif (
            is_over and kind != QEvent.Type.MouseButtonRelease and event.button() == Qt.MouseButton.LeftButton
        ):
            shown = self._camera.visible_yards()
            shown.moveCenter(self._camera.center)
            self._drag = sizes, at, shown
            return True
        return False

    def _follow(self, at: QPointF) -> None:
        assert self._drag
        sizes, pressed, shown = self._drag
        if not sizes:
            self._director.place_by_hand(shown.center() + at - pressed)
            return
        reach = at - shown.topLeft()
        share = max(reach.x() / shown.width(), reach.y() / shown.height(), 4 / shown.height())
        wanted = QRectF(shown.topLeft(), shown.size() * share)
        self._director.place_by_hand(wanted.center(), self._camera.zoom_to_fit(wanted))

    def _show_cursor(self, is_over: bool, sizes: bool) -> None:
        viewport = self._view.viewport()
        if is_over:
            viewport.setCursor(Qt.CursorShape.SizeFDiagCursor if sizes else Qt.CursorShape.SizeAllCursor)
        elif self._is_pointed_at:
            viewport.setCursor(self._view.tool.cursor)
        self._is_pointed_at = is_over


def _scaled(yards: QRectF, scale: float) -> QRectF:
    return QRectF(QRectF(yards.topLeft() * scale, yards.size() * scale).toRect())
