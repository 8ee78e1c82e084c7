"""The tools for labels, the GM's notes and freehand drawing."""

import math
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from hexbattle.battle.ground.things import added, replaced
from hexbattle.battle.map import MAX_THINGS, Drawing, Label, Note
from hexbattle.hexes import Point, plane
from hexbattle.messages import Msg, Problem
from hexbattle.model import LONGEST_NAME, LONGEST_NOTES
from hexbattle.text import later, term, tr
from hexbattle.ui.maps.fields import Palette, bar, check, choice, swatch
from hexbattle.ui.maps.tool import MapTool, edit_map, thing_under
from hexbattle.ui.maps.typing_box import TypingBox
from hexbattle.ui.scene.layers.writing import draw_drawing
from hexbattle.ui.scene.view import MapView
from hexbattle.ui.tool import Pointer

INKS = {
    "#e5484d": later("Red"),
    "#ffd23f": later("Yellow"),
    "#4cc46b": later("Green"),
    "#4aa3f0": later("Blue"),
    "#ffffff": later("White"),
    "#1c1a17": later("Black"),
}
Size = Literal["small", "medium", "large"]


def write(view: MapView, words: Label | Note, typed: str | None = None) -> None:
    """Types a new label or note, or changes one that is on the map. With no text it is removed.

    `typed` is where interrupted typing had got to.
    """
    is_label, shown = isinstance(words, Label), term(words.text)

    def done(text: str) -> None:
        text, limit = (" ".join(text.split()), LONGEST_NAME) if is_label else (text, LONGEST_NOTES)
        if len(text) > limit:
            raise Problem(
                Msg("This is {length} characters; the limit is {limit}.", length=len(text), limit=limit)
            )
        if text != shown:
            map, new = view.session.battle.map, words.but(text=text) if text else None
            map = added(map, new) if new and not words.text else replaced(map, {words: new})
            edit_map(view.session, Msg("Write a label") if is_label else Msg("Write a note"), map)

    def hold() -> None:
        from hexbattle.storage.unfinished import MapLabel, MapNote

        battle, text = view.session.battle.name, box.field.toPlainText()
        if text == shown:
            box.slip.hold(None)
        elif isinstance(words, Label):
            box.slip.hold(MapLabel(battle=battle, original=words, text=text))
        else:
            box.slip.hold(MapNote(battle=battle, original=words, text=text))

    prompt = tr("Label: Enter to place it") if is_label else tr("Your own note: Shift+Enter for a new line")
    box = TypingBox(view, words.at, prompt, shown, done, 1 if is_label else 5)
    box.field.textChanged.connect(hold)
    if typed is not None:
        box.field.insertPlainText(typed)  # over the old text, which is selected


class LabelTool(MapTool):
    id, icon, shortcut, order = "label", "label", "Shift+L", 300
    cursor = Qt.CursorShape.IBeamCursor

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self.title = tr("Labels")
        self.hint = tr("Click to write on the map, or click a label to change it.")
        self.size: Size = "medium"

    def options(self) -> QWidget:
        sizes: list[tuple[Size, str]] = [
            ("small", tr("Small type")),
            ("medium", tr("Medium type")),
            ("large", tr("Large type")),
        ]
        self.hidden = check(tr("GM only"))
        return bar(
            choice(sizes, self.size, lambda size: setattr(self, "size", size), tr("Labels")), self.hidden
        )

    def release(self, pointer: Pointer) -> None:
        if isinstance(label := thing_under(self.view, pointer.at), Label):
            write(self.view, label)
        elif self.map.has(pointer.hex):
            write(
                self.view,
                Label(text="", at=plane.tidy(pointer.at), size=self.size, hidden=self.hidden.isChecked()),
            )


class NoteTool(MapTool):
    id, icon, shortcut, order = "note", "note", "Shift+N", 310

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self.title = tr("GM's notes")
        self.hint = tr("Click to pin a note that only you see. Point at it later to read it.")

    def release(self, pointer: Pointer) -> None:
        if isinstance(note := thing_under(self.view, pointer.at), Note):
            write(self.view, note)
        elif self.map.has(pointer.hex):
            write(self.view, Note(text="", at=plane.tidy(pointer.at)))


class DrawTool(MapTool):
    id, icon, shortcut, order = "draw", "draw", "Shift+S", 320

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self.title = tr("Freehand drawing")
        self.hint = tr("Drag to draw. With Shift the line is straight.")
        self.width = 0.15
        self._points: list[Point] = []

    def options(self) -> QWidget:
        self.inks = Palette(
            [(ink, swatch(ink), tr(name)) for ink, name in INKS.items()], next(iter(INKS)), size=22
        )
        widths = [(0.07, tr("Fine line")), (0.15, tr("Medium line")), (0.4, tr("Bold line"))]
        self.hidden = check(tr("GM only"))
        width = choice(
            widths, self.width, lambda width: setattr(self, "width", width), tr("Freehand drawing")
        )
        return bar(self.inks, width, self.hidden)

    def _drawing(self) -> Drawing:
        points = tuple(self._points)
        return Drawing(points=points, color=self.inks.value, width=self.width, hidden=self.hidden.isChecked())

    def press(self, pointer: Pointer) -> None:
        self._points = [plane.tidy(pointer.at)]
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        if not self._points:
            return
        if pointer.shift:
            del self._points[1:]
        if math.dist(self._points[-1], pointer.at) > pointer.px(4) and len(self._points) < MAX_THINGS:
            self._points.append((round(pointer.at[0], 2), round(pointer.at[1], 2)))
        drawing = self._drawing()
        self.preview(drawing.points, lambda painter, frame: draw_drawing(painter, frame, drawing))

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        drawing = self._drawing()
        self.cancel()
        self.commit(Msg("Draw on the map"), added(self.map, drawing))

    def cancel(self) -> bool:
        was_drawing, self._points = bool(self._points), []
        self.leave()
        return was_drawing
