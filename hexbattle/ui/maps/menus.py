"""What the pointer gets from the things on a map: a right click's entries, and a note's text."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QToolTip

from hexbattle.battle.ground.things import Thing, hidden_or_shown, replaced
from hexbattle.battle.ground.walls import opening_at, with_opening
from hexbattle.battle.map import Drawing, Label, Light, Note, Prop, Wall
from hexbattle.hexes import Point, plane
from hexbattle.messages import Msg
from hexbattle.text import term, tr
from hexbattle.ui.command import Command
from hexbattle.ui.context import ContextSpot
from hexbattle.ui.maps.tool import edit_map, thing_under
from hexbattle.ui.maps.writing_tools import write
from hexbattle.ui.scene.view import MapView
from hexbattle.ui.widgets import as_tooltip


class NoteTips(QObject):
    """Shows a note's text on hover, whatever tool is in hand."""

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self._view = view
        view.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            view = self._view
            note = thing_under(view, view.yards_at(event.pos())) if view.session.battle.map.notes else None
            if isinstance(note, Note):
                QToolTip.showText(event.globalPos(), as_tooltip(term(note.text)), view.viewport())
                return True
        return False


def map_entries(view: MapView, spot: ContextSpot) -> Iterator[Command]:
    if spot.at is None or spot.figure:
        return
    session, thing = view.session, thing_under(view, spot.at)

    def change(name: str, text: str, icon: str, label: Msg, old: Thing, new: Thing | None) -> Command:
        return Command(
            name,
            text,
            "map",
            lambda: edit_map(session, label, replaced(session.battle.map, {old: new})),
            icon=icon,
        )

    if isinstance(thing, Wall):
        yield from _wall_entries(view, thing, spot.at)
    if isinstance(thing, Label | Note):
        yield Command("map.rewrite", tr("Change the text"), "map", partial(write, view, thing), icon="edit")
    elif spot.hex is not None:
        pin = partial(write, view, Note(text="", at=plane.tidy(spot.at)))
        yield Command("map.pin", tr("Pin a note here"), "map", pin, icon="note")
    if isinstance(thing, Prop | Light | Label | Drawing):
        text, icon = (
            (tr("Show to the players"), "eye") if thing.hidden else (tr("Hide from the players"), "hidden")
        )
        yield change("map.hide", text, icon, Msg("Hide or show on the map"), thing, *hidden_or_shown([thing]))
    if thing:
        yield change(
            "map.remove", tr("Remove from the map"), "remove", Msg("Erase from the map"), thing, None
        )


def _wall_entries(view: MapView, wall: Wall, at: Point) -> Iterator[Command]:
    session = view.session
    index = session.battle.map.walls.index(wall)
    start, end = opening_at(session.battle.map, index, at, 1.25)
    plain = Wall(start=start, end=end)
    for name, text, icon, new in (
        ("door", tr("Make it an ordinary door"), "door", plain.but(kind="door", open=wall.open)),
        (
            "secret",
            tr("Make it a secret door"),
            "hidden",
            plain.but(kind="door", open=wall.open, secret=True),
        ),
        ("window", tr("Make it a window"), "window", plain.but(kind="window")),
        ("wall", tr("Wall it up"), "wall", plain),
    ):
        if (new.kind, new.secret) != (wall.kind, wall.secret):
            yield Command(f"map.make_{name}", text, "map", partial(_rebuild, view, new), icon=icon)


def _rebuild(view: MapView, wall: Wall) -> None:
    edit_map(view.session, Msg("Change a wall"), with_opening(view.session.battle.map, wall))
