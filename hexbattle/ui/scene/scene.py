"""The scene: a board's layers, tokens and marks. It knows no battle, so the projector has one too.

Its unit is the logical pixel at the present scale, so cached pictures are copied and never stretched.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, Signal
from PySide6.QtGui import QPainter, QPixmapCache
from PySide6.QtWidgets import QGraphicsScene

from hexbattle.battle.board import Board, Drag, Marks, Token
from hexbattle.hexes import Hex, Point
from hexbattle.ui.scene.backdrop import Backdrop
from hexbattle.ui.scene.drag import DragPicture
from hexbattle.ui.scene.flash import Flash
from hexbattle.ui.scene.floating import FloatingResults, Tone
from hexbattle.ui.scene.hints import Hints
from hexbattle.ui.scene.items import SKETCHES, Paint, Sketch, all_stale
from hexbattle.ui.scene.labels import Remark
from hexbattle.ui.scene.layer import HINTS, Frame, map_rect
from hexbattle.ui.scene.layers import all_layers
from hexbattle.ui.scene.pieces import Pieces
from hexbattle.ui.scene.strikes import Strikes

EXTENT = 1_000_000  # Pixels from the origin: room for the largest map at the closest zoom.
ITEM_CACHE_KB = 64 * 1024


class MapScene(QGraphicsScene):
    """Shown by one CameraView, which sets its scale."""

    reframed = Signal()

    def __init__(
        self, parent: QObject | None = None, *, text_scale: float = 1, animated: bool = True
    ) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setSceneRect(-EXTENT, -EXTENT, 2 * EXTENT, 2 * EXTENT)
        QPixmapCache.setCacheLimit(max(QPixmapCache.cacheLimit(), ITEM_CACHE_KB))
        self.animated = animated
        self._hints = Hints()
        frame = Frame(Board(), map_rect(Board()), 24, text_scale=text_scale)
        self._backdrop = Backdrop([*all_layers(), self._hints], frame)
        self.pieces = Pieces(self)
        self._drag = DragPicture(self, self.pieces, lambda: self.frame)
        self._floating = FloatingResults(self, self.pieces, lambda: self.frame)
        self.flash = Flash(self, lambda: self.frame)
        self.strikes = Strikes(self, lambda: self.frame)
        self._sketches: dict[Hashable, Sketch] = {}

    @property
    def frame(self) -> Frame:
        return self._backdrop.frame

    @property
    def board(self) -> Board:
        return self.frame.board

    @property
    def marks(self) -> Marks:
        return self._hints.marks

    def show_board(
        self,
        board: Board,
        marks: Marks | None = None,
        paths: Iterable[tuple[str, Sequence[Hex]]] = (),
        *,
        in_haste: bool = False,
    ) -> None:
        """Tokens that were on the last board glide along their `paths`. Marks stay unless given.

        In haste, names and numbers only go along with their tokens until `place_labels`.
        """
        marks = marks or self.marks
        if board is not self.board:
            self._repaint(self._backdrop.show_board(board))
        self.refresh(HINTS, self._hints.show_marks(marks, board))
        self.pieces.arrange(self.frame, marks, dict(paths) if self.animated else {}, in_haste=in_haste)

    def place_labels(self) -> None:
        self.pieces.arrange(self.frame, self.marks, {})

    def show_marks(self, marks: Marks) -> None:
        if marks != self.marks:
            self.show_board(self.board, marks)

    def refresh(self, z: int, areas: list[QRectF] | None = None) -> None:
        """Paint the layers from this height up again, in these yards or everywhere."""
        self._repaint(self._backdrop.drop(areas, z))

    def show_drag(self, drag: Drag | None) -> None:
        """The path, cost and landing place of a move that is being tried out."""
        self._drag.show(drag)

    def float_text(self, token_id: str, text: str, tone: Tone = "plain") -> None:
        """A word or a number that shows on a token and fades."""
        if self.animated:
            self._floating.add(token_id, text, tone)

    def show_blast(self, hexes: Iterable[Hex]) -> None:
        if self.animated:
            self.flash.show(hexes)

    def finish_animations(self) -> None:
        self.pieces.finish_glides()
        self._floating.clear()

    def sketch(
        self, key: Hashable, bounds: QRectF, paint: Paint, margin: float = 90, z: int = SKETCHES
    ) -> None:
        """Draw in yards over the tokens, until erased. It is clipped to `bounds` and a margin of pixels."""
        if key not in self._sketches:
            self._sketches[key] = Sketch(lambda: self.frame, z)
            self.addItem(self._sketches[key])
        self._sketches[key].draw(bounds, margin, paint)

    def erase(self, key: Hashable) -> None:
        if sketch := self._sketches.pop(key, None):
            self.removeItem(sketch)

    def token_at(self, at: Point) -> Token | None:
        return self.pieces.token_at(QPointF(*at) * self.frame.scale)

    def token_center(self, token_id: str) -> Point:
        """In yards. It is off the hex's center when the hex is shared."""
        seat = self.pieces.seats[token_id]
        return seat.x / self.frame.scale, seat.y / self.frame.scale

    def set_scale(self, scale: float) -> None:
        self._reframe(replace(self.frame, scale=scale))

    def set_large(self, large: bool) -> None:
        self._reframe(replace(self.frame, large=large))

    def set_ratio(self, ratio: float) -> None:
        self._reframe(replace(self.frame, ratio=ratio))

    def set_text_scale(self, text_scale: float, least_letters: int) -> None:
        self._reframe(replace(self.frame, text_scale=text_scale, least_letters=least_letters))

    def keep_names_within(self, bounds: QRectF, *, is_strict: bool = True) -> None:
        """These yards are all that is seen. Unless it is strict, the tokens beyond them keep their names."""
        if bounds != self.pieces.labels.bounds:
            self.pieces.labels.bounds, self.pieces.labels.is_strict = bounds, is_strict
            self.place_labels()

    def show_remarks(self, remarks: Mapping[str, Remark]) -> None:
        """By the tokens' ids."""
        if remarks != self.pieces.labels.remarks:
            self.pieces.labels.remarks = remarks
            self.place_labels()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        self._backdrop.draw(painter, QRectF(rect))

    def _reframe(self, frame: Frame) -> None:
        if frame == self.frame:
            return
        self.finish_animations()
        self._backdrop.reframe(frame)
        with all_stale(self):
            self.place_labels()
        self._drag.show(self._drag.drag)
        for sketch in self._sketches.values():
            sketch.fit()
        self.flash.fit()
        self.strikes.fit()
        self._repaint([self.sceneRect()])
        self.reframed.emit()

    def _repaint(self, parts: list[QRectF]) -> None:
        # Qt forgets the scene's own requests if some other paint comes first.
        for view in self.views() if parts else ():
            to_view, port = view.viewportTransform(), view.viewport()
            for part in parts:
                port.update(to_view.mapRect(part).toAlignedRect())
