"""The items that stand for a board's tokens, names and dropped weapons."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap
from PySide6.QtWidgets import QGraphicsScene

from hexbattle.battle.board import Board, Marks, Token
from hexbattle.hexes import POINTY, Hex, HexSet
from hexbattle.hexes.footprints import is_line, radius_of
from hexbattle.ui.scene import arrangement, items
from hexbattle.ui.scene.arrangement import Seat
from hexbattle.ui.scene.bodies import Body, body_sprite
from hexbattle.ui.scene.hold_band import band_around, band_picture
from hexbattle.ui.scene.inks import DARK
from hexbattle.ui.scene.items import Sprite, put
from hexbattle.ui.scene.labels import Labels
from hexbattle.ui.scene.layer import Frame
from hexbattle.ui.scene.sides import side_styles
from hexbattle.ui.scene.text import canvas
from hexbattle.ui.scene.tokens import Look, emblem, faceless, sprite

GLIDE_MS_A_HEX, LONGEST_GLIDE_MS = 70, 480
HANDLE_PIXELS = 16
_NO_MAP = Board().map


def glide_ms(paths: Iterable[Sequence[Hex]]) -> int:
    """How long figures take to walk these together."""
    return min(LONGEST_GLIDE_MS, GLIDE_MS_A_HEX * (1 + max(map(len, paths))))


class Pieces:
    """Keeps a reference to each item, since Qt deletes those that Python lets go of."""

    def __init__(self, scene: QGraphicsScene) -> None:
        self._scene = scene
        self._sprites: dict[Hashable, Sprite] = {}
        self._unused: set[Hashable] = set()
        self._basis: object = None
        self._was_in_haste = False
        self._tokens: dict[str, Token] = {}
        self._placed: dict[str, object] = {}  # all that each token's item was made from
        self._layout, self._scale = POINTY, 1.0
        self._ways: dict[str, QPainterPath] = {}  # by the walkers' ids, in pixels from where each ends
        self._glides: list[tuple[Sprite, QPointF, QPainterPath]] = []
        self._clock = QVariantAnimation(scene)
        self._clock.setStartValue(0.0)
        self._clock.setEndValue(1.0)
        self._clock.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._clock.valueChanged.connect(self._glide)
        self.seats: dict[str, Seat] = {}
        self.looks: dict[str, Look] = {}
        self.labels = Labels(self._sprite)
        self.handle: QPointF | None = None

    def arrange(
        self, frame: Frame, marks: Marks, paths: Mapping[str, Sequence[Hex]], *, in_haste: bool = False
    ) -> None:
        """In haste the labels only go along with their tokens, until the next call places them."""
        in_haste = in_haste and not self._glides
        # The ground, its fog and its tinted hexes often change while all the pieces stay as they are.
        bare = replace(frame, board=replace(frame.board, map=_NO_MAP, fog=None, light=None))
        basis = bare, frame.board.map.hexes, replace(marks, moves=HexSet()), self.labels.settings
        if basis == self._basis and not paths and (in_haste or not self._was_in_haste):
            return
        self._basis, self._was_in_haste = basis, in_haste
        before, self._tokens = self._tokens, {token.id: token for token in frame.board.tokens}
        self._layout, self._scale = frame.board.map.layout, frame.scale
        self._unused = set(self._sprites)
        was_seated, self.seats = self.seats, arrangement.seats(frame)
        self._place_tokens(frame, marks)
        self._place_holds(frame)
        if in_haste:
            self._carry_labels(was_seated)
        else:
            self.labels.arrange(frame, marks, self.seats)
        self._place_loot(frame)
        self._place_handle(frame, marks)
        for key in self._unused:
            self._scene.removeItem(self._sprites.pop(key))
        walked = {
            key: path for key, path in paths.items() if key in before and key in self._tokens and path[1:]
        }
        if walked or was_seated != self.seats:
            self._clock.stop()
            self._start_glides(frame, walked)
        elif self._glides:
            # Ending the turn should not cut a glide short.
            self._gather_glides()
            self._glide(self._clock.currentValue())

    def token_at(self, point: QPointF) -> Token | None:
        """The token whose middle is nearest, of those that cover the point; or else a big one on its hex."""
        x, y = point.x(), point.y()
        near = [
            (math.hypot(seat.x - x, seat.y - y), key)
            for key, seat in self.seats.items()
            if abs(seat.x - x) <= seat.diameter and math.hypot(seat.x - x, seat.y - y) <= seat.diameter * 0.56
        ]
        covering = [self._tokens[key] for _, key in sorted(near)]
        small = [token for token in covering if not radius_of(token.footprint)]
        place = self._layout.hex_at(x / self._scale, y / self._scale)
        big = [token for token in self._tokens.values() if token.footprint > 1 and place in token.hexes]
        # The fallen lie under a big figure that is up, as they are drawn.
        return min((*small, *big), key=lambda token: token.is_down and bool(big), default=None)

    def is_on_handle(self, point: QPointF) -> bool:
        return (
            self.handle is not None
            and math.dist(point.toTuple(), self.handle.toTuple()) < HANDLE_PIXELS * 0.6
        )

    def finish_glides(self) -> None:
        self._clock.stop()
        self._glide(1.0)

    def _sprite(self, key: Hashable, z: int) -> Sprite:
        self._unused.discard(key)
        if key not in self._sprites:
            self._sprites[key] = Sprite(z)
            self._scene.addItem(self._sprites[key])
        return self._sprites[key]

    def _place_tokens(self, frame: Frame, marks: Marks) -> None:
        board, layout = frame.board, frame.board.map.layout
        styles = side_styles(token.side for token in board.tokens)
        looks, self.looks = self.looks, {}
        # A glide has taken items from their places.
        was_placed, self._placed = {} if self._glides else self._placed, {}
        view = frame.scale, frame.large, frame.ratio, layout, styles
        for number, token in enumerate(board.tokens):
            seat, key = self.seats[token.id], ("token", token.id)
            roles = token.id == board.current, token.id in marks.selected, token.id == marks.target
            self._placed[token.id] = basis = token, seat, number, roles, token.id in board.unseen, view
            # Few tokens change at a time. A big one is always placed, since it has a body too.
            if token.footprint == 1 and basis == was_placed.get(token.id):
                self.looks[token.id] = looks[token.id]
                self._unused.discard(key)
                continue
            self.looks[token.id] = look = Look(
                faceless(token, 8 if seat.diameter < 30 else 48),
                styles[token.side],
                seat.diameter,
                None if token.facing is None else layout.angle(token.facing),
                is_compact=seat.diameter < (30 if frame.large else 44),
                is_current=token.id == board.current,
                is_selected=token.id in marks.selected,
                is_target=token.id == marks.target,
                is_unseen=frame.large and token.id in board.unseen,
            )
            item, side = self._sprite(key, items.STANDING), look.side
            item.show_picture(side, side, sprite, look, frame.ratio)
            put(item, round(seat.x) - side // 2, round(seat.y) - side // 2)
            is_marked = look.is_current or look.is_selected or look.is_target
            height: float = items.ACTING if is_marked else items.FALLEN if token.is_down else items.STANDING
            if token.footprint > 1:
                self._place_body(frame, token, Body(look, layout, frame.scale), number)
            if radius_of(token.footprint):
                # Whoever has come into its hexes must stay in view.
                height = items.FALLEN - 0.5 if token.is_down else items.STANDING - 0.5
            # The board's order, and not the order in which items were made, decides what is on top.
            if item.zValue() != (z := height + number / 10_000):
                item.setZValue(z)

    def _carry_labels(self, was_seated: dict[str, Seat]) -> None:
        self._unused -= self.labels.keys
        for key, was in was_seated.items():
            if (seat := self.seats.get(key)) == was:
                continue
            for label in self.labels.keys_of(key) & self._sprites.keys():
                if seat is None:
                    self._unused.add(label)
                else:
                    item = self._sprites[label]
                    put(item, item.x() + round(seat.x - was.x), item.y() + round(seat.y - was.y))

    def _place_body(self, frame: Frame, token: Token, body: Body, number: int) -> None:
        item, (x, y) = self._sprite(("body", token.id), items.BODIES), body.layout.center(token.hex)
        item.show_picture(body.side, body.side, body_sprite, body, frame.ratio)
        put(item, round(x * frame.scale) - body.side // 2, round(y * frame.scale) - body.side // 2)
        item.setZValue(items.BODIES + number / 10_000)

    def _place_holds(self, frame: Frame) -> None:
        for holder, captive in frame.board.holds:
            if holder in self.seats and captive in self.seats:
                band = band_around(self.seats[holder], self.seats[captive])
                item, size = self._sprite(("hold", holder), items.PATH), (band.width, band.height)
                item.show_picture(*size, band_picture, *size, band.seats, frame.ratio)
                put(item, band.x, band.y)

    def _place_loot(self, frame: Frame) -> None:
        side, so_far = max(14, round(frame.scale * 0.46)), Counter[Hex]()
        for number, loot in enumerate(frame.board.dropped):
            # At the hex's edge, where a token standing there leaves it in view.
            angle = 2.45 - 1.75 * so_far[loot.hex]
            so_far[loot.hex] += 1
            x, y = frame.board.map.layout.center(loot.hex)
            item = self._sprite(("loot", number), items.LOOT)
            item.show_picture(side, side, _loot_picture, loot.emblem, side, frame.ratio)
            item.setZValue(items.LOOT + number / 100_000)
            x, y = (x + 0.36 * math.cos(angle)) * frame.scale, (y + 0.3 * math.sin(angle)) * frame.scale
            put(item, round(x - side / 2), round(y - side / 2))

    def _place_handle(self, frame: Frame, marks: Marks) -> None:
        look, self.handle = self.looks.get(marks.handle or ""), None
        if marks.handle and look and (look.angle is not None or is_line(look.token.footprint)):
            degrees = frame.board.map.layout.angle(look.token.bearing) if look.angle is None else look.angle
            seat, angle = self.seats[marks.handle], math.radians(degrees)
            far = max(seat.diameter * 0.47, HANDLE_PIXELS)
            self.handle = QPointF(seat.x + far * math.cos(angle), seat.y - far * math.sin(angle))
            item = self._sprite("handle", items.GHOSTS)
            item.show_picture(HANDLE_PIXELS, HANDLE_PIXELS, _handle_picture, frame.ratio)
            put(item, round(self.handle.x() - HANDLE_PIXELS / 2), round(self.handle.y() - HANDLE_PIXELS / 2))

    def _start_glides(self, frame: Frame, paths: Mapping[str, Sequence[Hex]]) -> None:
        self._ways = {}
        for key, hexes in paths.items():
            points = [QPointF(*frame.board.map.layout.center(place)) * frame.scale for place in hexes]
            way = self._ways[key] = QPainterPath(points[0] - points[-1])
            for point in points[1:]:
                way.lineTo(point - points[-1])
        self._gather_glides()
        if self._glides:
            self._clock.setDuration(glide_ms(paths.values()))
            self._glide(0.0)
            self._clock.start()

    def _gather_glides(self) -> None:
        """Of the items as they have just been placed, some of which may be new."""
        self._glides = [
            (item, item.pos(), way)
            for key, way in self._ways.items()
            for part in (("hold", key), ("token", key), ("body", key), *self.labels.keys_of(key))
            if (item := self._sprites.get(part))
        ]

    def _glide(self, progress: float) -> None:
        for item, home, path in self._glides:
            put(item, *(home + path.pointAtPercent(progress).toPoint()).toTuple())
        if progress >= 1:
            self._glides = []


@lru_cache(maxsize=32)
def _loot_picture(name: str, side: int, ratio: float) -> QPixmap:
    pixmap, edge = canvas(side, side, ratio), max(1, side / 26)
    box = QRectF(edge, edge, side - 2 * edge, side - 2 * edge)
    with QPainter(pixmap) as painter:
        for step in range(8):
            offset = QPointF(math.cos(step * math.pi / 4), math.sin(step * math.pi / 4)) * edge
            emblem(name, DARK.name()).render(painter, box.translated(offset))
        emblem(name, "#e4e8ee").render(painter, box)
    return pixmap


@lru_cache(maxsize=4)
def _handle_picture(ratio: float) -> QPixmap:
    pixmap = canvas(HANDLE_PIXELS, HANDLE_PIXELS, ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(HANDLE_PIXELS / 2, HANDLE_PIXELS / 2)
        painter.scale(HANDLE_PIXELS / 19, HANDLE_PIXELS / 19)
        painter.setPen(QPen(DARK, 1.2))
        painter.setBrush(QColor("white"))
        painter.drawEllipse(QPointF(), 8.5, 8.5)
        painter.setPen(QPen(DARK, 1.6, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
        painter.drawArc(QRectF(-4.2, -4.2, 8.4, 8.4), 30 * 16, 280 * 16)
        painter.drawPolyline([QPointF(1.2, -1.6), QPointF(4.2, -1.6), QPointF(4.4, -4.6)])
    return pixmap
