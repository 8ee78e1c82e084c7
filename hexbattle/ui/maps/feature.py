"""Preparing maps: the tools, the Map menu, pictures, export and the Open screen."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.figure import PARTY
from hexbattle.battle.starting import blank_battle, with_party
from hexbattle.document.document import Update
from hexbattle.files import readable
from hexbattle.files.pictures import SUFFIXES as PICTURES
from hexbattle.hexes import Hex
from hexbattle.messages import Msg
from hexbattle.storage.battles import SUFFIX, Saved, save_battle
from hexbattle.text import number, say, tr
from hexbattle.text.isolation import unisolated
from hexbattle.ui.command import Command
from hexbattle.ui.files.battle_files import battle_name
from hexbattle.ui.files.recent import remember
from hexbattle.ui.maps import picture_loading
from hexbattle.ui.maps.edit_tools import ArrangeTool, EraseTool
from hexbattle.ui.maps.menus import NoteTips, map_entries
from hexbattle.ui.maps.paint_tools import BrushTool, FillTool
from hexbattle.ui.maps.picture_tool import PictureTool
from hexbattle.ui.maps.prop_tool import PropTool
from hexbattle.ui.maps.ruler import RulerTool
from hexbattle.ui.maps.tool import edit_map, show_whole_map
from hexbattle.ui.maps.wall_tools import DoorTool, RoomTool, WallTool, WindowTool
from hexbattle.ui.maps.writing_tools import DrawTool, LabelTool, NoteTool
from hexbattle.ui.session import Notice
from hexbattle.ui.widgets import choosers
from hexbattle.ui.window import MainWindow

if TYPE_CHECKING:
    from hexbattle.ui.maps.dialogs import MapDialog

_TOOLS = (
    *(RulerTool, BrushTool, FillTool, RoomTool, WallTool, DoorTool, WindowTool, PropTool),
    *(LabelTool, NoteTool, DrawTool, ArrangeTool, EraseTool),
)
_NOTICE = "map"


def install(window: MainWindow) -> None:
    for tool in _TOOLS:
        window.add_tool(tool(window.view))
    window.add_tool(PictureTool(window.view, lambda: window.action("map.picture").trigger()))
    window.add_commands([*_file_commands(window), *_map_commands(window)])
    window.add_context(partial(map_entries, window.view), 600)
    window.add_opener(PICTURES, partial(_open_pictures, window), tr("Pictures"))
    NoteTips(window.view)
    window.session.changed.connect(partial(_greet, window))
    window.session.changed.connect(partial(_put_tools_down, window))
    window.session.preparing.connect(partial(picture_loading.unpack_background, window))


def _put_tools_down(window: MainWindow, update: Update) -> None:
    """New figures are about to be dragged, and a brush left in hand would paint instead."""
    if change := update.change:
        has_begun = update.before.setup and not change.battle.setup
        if has_begun or len(change.battle.figures) > len(update.before.figures):
            window.stage.use_first()


def _file_commands(window: MainWindow) -> Iterator[Command]:
    for name, text, run, order, shortcut, icon in (
        ("new", tr("New map…"), _new_map, 100, "Ctrl+N", "new"),
        ("gallery", tr("Recent and sample maps…"), _show_gallery, 120, "Ctrl+Shift+O", "map"),
        ("save_map", tr("Save the map without figures…"), _save_map, 220, "", ""),
        ("export_picture", tr("Export a picture…"), _export, 300, "Ctrl+Shift+E", "export"),
    ):
        yield Command(f"file.{name}", text, "file", partial(run, window), order, shortcut=shortcut, icon=icon)


def _map_commands(window: MainWindow) -> Iterator[Command]:
    session = window.session
    yield Command(
        "map.resize",
        tr("Map size and ground…"),
        "map",
        partial(_resize, window),
        500,
        shortcut="Ctrl+Shift+M",
    )
    yield Command(
        "map.square",
        tr("Size of a square…"),
        "map",
        partial(_set_square, window),
        510,
        enabled=lambda: session.battle.map.yards_per_square is not None,
    )
    yield Command(
        "map.picture", tr("Choose a picture…"), "map", partial(_choose_picture, window), 520, icon="open"
    )
    paste = partial(picture_loading.paste_picture, window)
    yield Command("map.paste_picture", tr("Paste a picture"), "map", paste, 530, icon="paste")
    yield Command(
        "map.clear_drawings",
        tr("Erase all drawings"),
        "map",
        lambda: edit_map(session, Msg("Erase all drawings"), session.battle.map.but(drawings=())),
        540,
        enabled=lambda: bool(session.battle.map.drawings),
    )


def _accepted(dialog: QDialog) -> bool:
    accepted = bool(dialog.exec())
    dialog.deleteLater()
    return accepted


def _new_map(window: MainWindow) -> None:
    from hexbattle.ui.maps.dialogs import NewMapDialog

    dialog = NewMapDialog(window, window.session.battle)
    if _accepted(dialog) and window.load(dialog.outcome):
        window.session.set_grid("small")
        show_whole_map(window.view)
        window.use_tool("room")


def _reshape(window: MainWindow, dialog: "MapDialog", label: Msg) -> None:
    if _accepted(dialog):
        window.session.commit(Change(label, dialog.outcome))
        show_whole_map(window.view)


def _resize(window: MainWindow) -> None:
    from hexbattle.ui.maps.dialogs import ResizeDialog

    _reshape(window, ResizeDialog(window, window.session.battle), Msg("Change the map's size or ground"))


def _set_square(window: MainWindow) -> None:
    from hexbattle.ui.maps.dialogs import SquareDialog

    if window.session.battle.map.yards_per_square:
        _reshape(window, SquareDialog(window, window.session.battle), Msg("Change the size of a square"))


def _show_gallery(window: MainWindow) -> None:
    from hexbattle.ui.maps.gallery import Gallery

    _accepted(Gallery(window))


def _export(window: MainWindow) -> None:
    from hexbattle.ui.maps.export import export_picture

    export_picture(window)


def _choose_picture(window: MainWindow) -> None:
    if path := choosers.choose_file(window, tr("Background picture"), (tr("Pictures"), PICTURES)):
        picture_loading.open_picture(window, path)


def _open_pictures(window: MainWindow, paths: list[Path], at: Hex | None) -> None:
    picture_loading.open_picture(window, paths[0])


def _save_map(window: MainWindow) -> None:
    session = window.session
    name = unisolated(tr("{name} (map)", name=battle_name(session.document)))
    if path := choosers.choose_save(
        window, tr("Save the map without figures"), name, (tr("Battles"), [SUFFIX])
    ):
        warning = save_battle(
            path, Saved(blank_battle(session.battle.name, session.battle.map, session.battle))
        )
        remember(path)
        text = (
            say(warning.message) if warning else tr("The map is saved as {file}.", file=readable(path.name))
        )
        session.notify(Notice(text, "warning" if warning else "info", key=_NOTICE))


def _greet(window: MainWindow, update: Update) -> None:
    """Says what may be done next with a map that has just come in without figures."""
    session, battle = window.session, window.session.battle
    if update.cause != "load":
        if update.before.setup and not battle.setup:  # Those offers would cover the map for the whole fight.
            session.notice_withdrawn.emit(_NOTICE)
        return
    session.notice_withdrawn.emit(_NOTICE)
    if battle.figures:
        return
    if session.document.path:
        text = tr("This file is a map without figures. Saving will write into it.")
        fork = (tr("Start a new battle on it"), session.document.leave_file)
        session.notify(Notice(text, buttons=(fork,), key=_NOTICE, stays=True))
    elif square := battle.map.yards_per_square:
        text = tr("A square is taken as {feet} feet.", feet=number(square * 3))
        offers = [(tr("Change…"), partial(_set_square, window))]
        if any(figure.side == PARTY and not figure.dead for figure in update.before.figures):
            offers.append((tr("Bring the party along"), partial(_bring_party, window, update.before)))
        session.notify(Notice(text, buttons=tuple(offers), key=_NOTICE, stays=len(offers) > 1))


def _bring_party(window: MainWindow, source: Battle) -> None:
    session = window.session
    there = len(session.battle.figures)
    session.commit(Change(Msg("Bring the party along"), with_party(session.battle, source)))
    session.select(figure.id for figure in session.battle.figures[there:])
    window.view.show_figure(*session.selection)
