"""The commands that import sheets, and that update a figure from a newer one."""

from functools import partial
from pathlib import Path

from hexbattle.hexes import Hex
from hexbattle.text import tr
from hexbattle.ui.command import Command
from hexbattle.ui.files.battle_files import FOLDER
from hexbattle.ui.sheet_import.choosing import sheet_files
from hexbattle.ui.widgets import choosers
from hexbattle.ui.window import MainWindow


def install(window: MainWindow) -> None:
    session = window.session

    def has_actor() -> bool:
        return session.actor is not None and len(session.selection) < 2

    window.add_commands(
        [
            Command(
                "sheets.update",
                tr("Update from a newer sheet…"),
                "edit",
                partial(_update, window),
                310,
                tip=tr("The figure keeps its place and wounds."),
                enabled=has_actor,
            ),
            Command(
                "sheets.import",
                tr("Import GCS or GCA sheets…"),
                "file",
                partial(_choose_files, window),
                340,
                shortcut="Ctrl+I",
                icon="import",
                tip=tr("They join the party on the map. Dropping the files there does the same."),
            ),
            Command(
                "sheets.import_folder",
                tr("Import a folder of sheets…"),
                "file",
                partial(_choose_folder, window),
                341,
                tip=tr("They go into the library."),
            ),
        ]
    )
    title, suffixes = sheet_files()
    window.add_opener(suffixes, partial(_import_files, window), title)
    window.add_opener([FOLDER], lambda folders, _: _import_folders(window, folders))


def _import_files(window: MainWindow, paths: list[Path], at: Hex | None = None) -> None:
    from hexbattle.ui.sheet_import.importing import import_files

    import_files(window, paths, at)


def _import_folders(window: MainWindow, folders: list[Path]) -> None:
    from hexbattle.ui.sheet_import.importing import import_folders

    import_folders(window, folders)


def _choose_files(window: MainWindow) -> None:
    if paths := choosers.choose_files(window, tr("Import of character sheets"), sheet_files()):
        _import_files(window, paths)


def _choose_folder(window: MainWindow) -> None:
    if folder := choosers.choose_folder(window, tr("Import of character sheets")):
        _import_folders(window, [folder])


def _update(window: MainWindow) -> None:
    from hexbattle.ui.sheet_import.importing import update_figure

    figure = window.session.actor
    if figure and (path := choosers.choose_file(window, tr("Import of character sheets"), sheet_files())):
        update_figure(window, figure.id, path)
