"""Editing a figure's sheet, and healing the party."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from hexbattle.battle.fight import health, rulings
from hexbattle.battle.figure import PARTY
from hexbattle.text import tr
from hexbattle.ui.command import Command
from hexbattle.ui.context import ContextSpot
from hexbattle.ui.window import MainWindow


def install(window: MainWindow) -> None:
    session = window.session

    def has_actor() -> bool:
        return session.actor is not None and len(session.selection) < 2

    def hurt() -> list[str]:
        return [f.id for f in session.battle.figures if f.side == PARTY and rulings.is_hurt(f)]

    def heal_party() -> None:
        ids = hurt()
        session.roll(tr("Rolls between turns"), lambda battle, table: health.restore(battle, ids, table))

    window.add_commands(
        [
            Command(
                "edit.character",
                tr("Edit the character…"),
                "edit",
                partial(_edit, window),
                300,
                shortcut="Ctrl+E",
                icon="edit",
                enabled=has_actor,
            ),
            Command(
                "party.heal",
                tr("Heal the party"),
                "battle",
                heal_party,
                790,
                icon="heal",
                tip=tr("All HP and FP come back, and crippled limbs mend. The dead stay dead."),
                enabled=lambda: bool(hurt()),
            ),
        ]
    )
    window.add_guard(partial(_close_editors, window))
    window.closed.connect(partial(_close_editors, window))
    window.add_context(partial(_offers, window), 600)


def _close_editors(window: MainWindow) -> bool:
    """So that they save what is in them. One that cannot stays open."""
    return all(editor.close() for editor in window.findChildren(QWidget, "editor"))


def _offers(window: MainWindow, spot: ContextSpot) -> Iterator[str]:
    if figure := window.session.battle.find(spot.figure):
        yield "edit.character"
        if figure.character.source:
            yield "sheets.update"


def _edit(window: MainWindow) -> None:
    from hexbattle.ui.editor.windows import FigureEditor

    figure = window.session.actor
    assert figure
    editors = [editor for editor in window.findChildren(FigureEditor) if editor.isVisible()]
    if editor := next((editor for editor in editors if editor.figure_id == figure.id), None):
        editor.raise_()
        editor.activateWindow()
        return
    editor = FigureEditor(window, window.session, figure.id)
    for other in editors:  # one is open at a time, where the GM has put it
        editor.setGeometry(other.geometry())
        other.close()
