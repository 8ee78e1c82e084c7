"""A bare view onto a map scene: where it looks and how closely, with no input of its own."""

from PySide6.QtCore import (
    QEasingCurve,
    QEvent,
    QMarginsF,
    QPoint,
    QPointF,
    QRectF,
    Qt,
    QTimer,
    QVariantAnimation,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsView, QWidget

from hexbattle.ui.scene.layer import VOID, map_rect
from hexbattle.ui.scene.scene import MapScene

LEAST_SCALE, GREATEST_SCALE = 0.5, 320.0
REST_MS = 130
GLIDE_MS = 260
# Copying the ground between scattered changes is quicker than clipping round each.
UPDATES = QGraphicsView.ViewportUpdateMode.BoundingRectViewportUpdate


class CameraView(QGraphicsView):
    """Shows a scene around a center, at so many logical pixels a yard."""

    camera_moved = Signal()

    def __init__(self, scene: MapScene, parent: QWidget | None = None) -> None:
        super().__init__(scene, parent)
        self.map_scene = scene
        self.center = QPointF()
        self.zoom = scene.frame.scale
        self._snapshot: tuple[QPixmap, QTransform] | None = None
        self._rest = QTimer(self, singleShot=True, interval=REST_MS)
        self._rest.timeout.connect(self.settle)
        self._glide = QVariantAnimation(self)
        self._glide.setDuration(GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._glide.valueChanged.connect(self._center_on)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setInteractive(False)
        self.setViewportUpdateMode(UPDATES)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        scene.set_ratio(self.devicePixelRatioF())

    # Where things are

    def from_yards(self) -> QTransform:
        """Maps yards to the viewport's pixels."""
        corner = self._corner()
        scaled = QTransform.fromScale(self.zoom, self.zoom) * self.transform()
        return scaled * QTransform.fromTranslate(-corner.x(), -corner.y())

    def yards_at(self, position: QPointF | QPoint) -> tuple[float, float]:
        point = self.transform().inverted()[0].map(QPointF(position) + self._corner()) / self.zoom
        return point.x(), point.y()

    def position_of(self, yards: tuple[float, float]) -> QPoint:
        return self.from_yards().map(QPointF(*yards)).toPoint()

    def visible_yards(self) -> QRectF:
        return self.from_yards().inverted()[0].mapRect(QRectF(self.viewport().rect()))

    def zoom_to_fit(self, area: QRectF) -> float:
        """The greatest zoom at which all of these yards show."""
        turned, port = self.transform().mapRect(area), self.viewport()
        return min(port.width() / max(turned.width(), 1), port.height() / max(turned.height(), 1))

    # Moving the camera

    def look_at(self, center: QPointF, zoom: float | None = None) -> None:
        """Cut to a place at once."""
        self._glide.stop()
        self._set_camera(center, zoom or self.zoom)
        self.settle()

    def fit(self, area: QRectF) -> None:
        self.look_at(area.center(), self.zoom_to_fit(area))

    def glide_to(self, center: QPointF) -> None:
        if not (self.map_scene.animated and self.isVisible()):
            self.look_at(center)
            return
        self.stop_gliding()
        self._glide.blockSignals(True)
        self._glide.setStartValue(self.center)
        self._glide.setEndValue(center)
        self._glide.blockSignals(False)
        self._glide.start()

    def stop_gliding(self) -> None:
        self._glide.stop()

    def keep_in_sight(self, area: QRectF) -> None:
        """Glide just far enough to show these yards, or to their middle when they are far off."""
        seen = self.visible_yards()
        if seen.contains(area):
            return
        room = seen.marginsRemoved(QMarginsF(1, 1, 1, 1) * min(seen.width(), seen.height()) * 0.15)
        if not seen.intersects(area) or area.width() > room.width() or area.height() > room.height():
            self.glide_to(area.center())
            return
        across = min(0, area.left() - room.left()) + max(0, area.right() - room.right())
        down = min(0, area.top() - room.top()) + max(0, area.bottom() - room.bottom())
        self.glide_to(self.center + QPointF(across, down))

    def pan_by(self, pixels: QPointF) -> None:
        """Drag the map along by so many pixels."""
        self._glide.stop()
        self._center_on(self.center - self.transform().inverted()[0].map(pixels) / self.zoom)

    def zoom_by(self, factor: float, position: QPointF | None = None) -> None:
        """One step of a gesture about a pixel. A snapshot stands in until the gesture rests."""
        self._glide.stop()
        if self._snapshot is None and self.isVisible():
            self._snapshot = self.viewport().grab(), self.from_yards().inverted()[0]
        anchor = self.center if position is None else QPointF(*self.yards_at(position))
        least = min(self.zoom, self.zoom_to_fit(map_rect(self.map_scene.board)) / 2)
        zoom = min(max(self.zoom * factor, least, LEAST_SCALE), GREATEST_SCALE)
        self._set_camera(anchor + (self.center - anchor) * (self.zoom / zoom), zoom)
        if self._snapshot is None:
            self.settle()
        else:
            self._rest.start()

    def set_turn(self, degrees: int, *, mirrored: bool = False) -> None:
        """Rotate the picture by quarter turns and mirror it, lettering and all."""
        self.setTransform(QTransform().scale(-1 if mirrored else 1, 1).rotate(degrees))
        self._scroll()

    def settle(self) -> None:
        """Draw sharply at the camera's present zoom."""
        self._rest.stop()
        if self._snapshot is not None or self.zoom != self.map_scene.frame.scale:
            # All of it is painted anew, so the pixels that are there need not be scrolled.
            self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
            self.viewport().update()
        self._snapshot = None
        self.map_scene.set_scale(self.zoom)
        self._scroll()
        self.setViewportUpdateMode(UPDATES)

    def _center_on(self, center: QPointF) -> None:
        self._set_camera(center, self.zoom)
        if self._snapshot is None:
            self._scroll()

    def _set_camera(self, center: QPointF, zoom: float) -> None:
        ground = map_rect(self.map_scene.board)
        x = min(max(center.x(), ground.left()), ground.right())
        y = min(max(center.y(), ground.top()), ground.bottom())
        self.center, self.zoom = QPointF(x, y), min(max(zoom, LEAST_SCALE), GREATEST_SCALE)
        if self._snapshot is not None:
            self.viewport().update()
        self.camera_moved.emit()

    def _corner(self) -> QPoint:
        half = QPointF(self.viewport().width() // 2, self.viewport().height() // 2)
        return (self.transform().map(self.center * self.zoom) - half).toPoint()

    def _scroll(self) -> None:
        corner = self._corner()
        self.horizontalScrollBar().setValue(corner.x())
        self.verticalScrollBar().setValue(corner.y())

    # Qt's events

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._snapshot is None:
            super().paintEvent(event)
            return
        snapshot, to_yards = self._snapshot
        place = (to_yards * self.from_yards()).mapRect(QRectF(QPointF(), snapshot.deviceIndependentSize()))
        with QPainter(self.viewport()) as painter:
            if not place.contains(QRectF(event.rect())):
                painter.fillRect(event.rect(), VOID)
            painter.drawPixmap(place, snapshot, QRectF(snapshot.rect()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.map_scene.set_ratio(self.devicePixelRatioF())
        self.settle()
        self.camera_moved.emit()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self.map_scene.set_ratio(self.devicePixelRatioF())
        return super().event(event)

    # A scroll area would scroll by itself on these, behind the camera's back.

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()
