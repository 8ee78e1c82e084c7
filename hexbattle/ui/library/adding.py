"""Taking the library's entries to the map: figures are placed, equipment is given."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QMimeData, QObject, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QDrag, QDropEvent, QPainter, QPen, QPixmap, QPolygonF

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.fight import placing
from hexbattle.battle.figure import Figure
from hexbattle.battle.party import Party
from hexbattle.hexes import Hex
from hexbattle.messages import Msg, Problem
from hexbattle.rules import derived
from hexbattle.rules.character import Character
from hexbattle.rules.defense import dodge_score
from hexbattle.rules.equipment import Weapon
from hexbattle.rules.spells import Spell
from hexbattle.text import term, tr
from hexbattle.text.isolation import listed
from hexbattle.ui import theme
from hexbattle.ui.library.entries import Entry
from hexbattle.ui.session import Notice
from hexbattle.ui.window import MainWindow

MIME = "application/x-hexbattle-library-entry"
_TOKEN_PIXELS = 24
_SKETCH = "library-drop"
_DRAG_EVENTS = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)


def middle(window: MainWindow) -> Hex:
    return window.view.hex_at(window.view.viewport().rect().center())


def spacing(window: MainWindow) -> int:
    """Yards between newcomers. On small hexes a token is wider than its hex, and a group would be a heap."""
    return 1 if window.session.grid == "large" else max(1, min(3, round(_TOKEN_PIXELS / window.view.zoom)))


def add(window: MainWindow, change: Change) -> None:
    """Commits a change, and selects the figures that it brings."""
    session, before = window.session, len(window.session.battle.figures)
    session.commit(change)
    if ids := [figure.id for figure in session.battle.figures[before:]]:
        session.select(ids)
        window.view.show_figure(*ids)


def use(
    window: MainWindow, entries: Sequence[Entry], side: str | None, times: int, at: Hex | None = None
) -> None:
    """Without a hex, figures go to the middle of the view, and equipment to those selected."""
    session = window.session
    figures = [
        f for entry in entries for _ in range(times) for f in entry.figures(side, at or middle(window))
    ]
    if figures:
        turned = [placing.facing_foes(session.battle, figure) for figure in figures]
        add(window, placing.place(session.battle, turned, spacing(window)))
    elif entries:
        _give(window, entries, session.selected if at is None else session.battle.at(at)[-1:])


def _give(window: MainWindow, entries: Sequence[Entry], takers: list[Figure]) -> None:
    if not takers:
        raise Problem(Msg("Equipment is given to a figure: select one, or drop it on one."))
    session = window.session
    before, ids = session.battle, [figure.id for figure in takers]
    items = [entry.thing for entry in entries if not isinstance(entry.thing, Character | Party)]
    session.commit(placing.give(before, ids, items))
    names = listed(figure.name for figure in takers)
    text = f"{names}: {listed(term(entry.name) for entry in entries)}."
    (move, dodge), (new_move, new_dodge) = (_agility(battle, ids[0]) for battle in (before, session.battle))
    if len(ids) == 1 and (move, dodge) != (new_move, new_dodge):
        text += " " + tr(
            "Move {move} → {new_move}, Dodge {dodge} → {new_dodge}.",
            move=move,
            dodge=dodge,
            new_move=new_move,
            new_dodge=new_dodge,
        )
    if any(isinstance(item, Spell) for item in items):
        text += " " + tr("A new spell starts at IQ + Magery − 2; the editor sets its level.")
    if takers[0].held and not before.setup and any(isinstance(i, Weapon) and not i.natural for i in items):
        text += " " + tr("A Ready (Alt+3) draws it.")
    session.notify(Notice(text, key="library"))


def _agility(battle: Battle, figure_id: str) -> tuple[int, int]:
    figure = battle.figure(figure_id)
    return derived.move(figure, battle.rules), dodge_score(figure, battle.rules)


class Carry(QObject):
    """One drag from the library to the map. It marks the hex under the pointer."""

    def __init__(self, window: MainWindow, needs_figure: bool) -> None:
        super().__init__()
        self._window, self._needs_figure = window, needs_figure
        self.dropped_at: Hex | None = None

    def run(self, source: QObject, picture: QPixmap) -> Hex | None:
        drag, data = QDrag(source), QMimeData()
        data.setData(MIME, b"entry")
        drag.setMimeData(data)
        drag.setPixmap(picture)
        drag.setHotSpot(QPoint(1, 1) * round(picture.deviceIndependentSize().width() / 2))
        self._window.installEventFilter(self)
        try:
            drag.exec(Qt.DropAction.CopyAction)
        finally:
            self._window.removeEventFilter(self)
            self._mark(None)
        return self.dropped_at

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DragLeave:
            self._mark(None)
        if event.type() not in _DRAG_EVENTS or not isinstance(event, QDropEvent):
            return False
        place = self._hex_under(event.position().toPoint())
        self._mark(place)
        event.setDropAction(Qt.DropAction.CopyAction)
        # A refused entry would get no further moves.
        event.setAccepted(place is not None or event.type() == QEvent.Type.DragEnter)
        if event.type() == QEvent.Type.Drop:
            self.dropped_at = place
        return True

    def _hex_under(self, position: QPoint) -> Hex | None:
        view, battle = self._window.view, self._window.session.battle
        point = view.viewport().mapFrom(self._window, position)
        if not view.viewport().rect().contains(point):
            return None
        if self._needs_figure:
            token = view.map_scene.token_at(view.yards_at(QPointF(point)))
            return token.hex if token else None
        return place if battle.map.has(place := view.hex_at(point)) else None

    def _mark(self, place: Hex | None) -> None:
        scene = self._window.view.map_scene
        if place is None:
            scene.erase(_SKETCH)
            return
        outline = QPolygonF(
            [QPointF(*corner) for corner in self._window.session.battle.map.layout.corners(place)]
        )

        def paint(painter: QPainter, _frame: object) -> None:
            fill = QColor(theme.ACCENT)
            fill.setAlpha(90)
            painter.setPen(QPen(QColor(theme.ACCENT_BRIGHT), 0.07))
            painter.setBrush(fill)
            painter.drawPolygon(outline)

        scene.sketch(_SKETCH, QRectF(outline.boundingRect().adjusted(-0.1, -0.1, 0.1, 0.1)), paint)
