"""Copying, pasting and duplicating figures."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from hexbattle.battle.fight import placing
from hexbattle.battle.party import rearmed
from hexbattle.hexes import Hex
from hexbattle.messages import Msg, Problem
from hexbattle.text import tr, trn
from hexbattle.ui.command import Command
from hexbattle.ui.context import ContextSpot
from hexbattle.ui.widgets.choosers import local_files
from hexbattle.ui.window import MainWindow

MIME = "application/x-hexbattle-figures"
_COPIES = (2, 3, 4, 5, 6, 8, 10)


def install(window: MainWindow) -> None:
    def has_selection() -> bool:
        return bool(window.session.selection)

    several = [
        Command(
            f"edit.duplicate_{n}",
            trn("{n} copy", "{n} copies", n),
            "edit",
            partial(_duplicate, window, n),
            230 + n,
            submenu=tr("Numbered copies"),
            enabled=has_selection,
        )
        for n in _COPIES
    ]
    window.add_commands(
        [
            Command(
                "edit.copy",
                tr("Copy"),
                "edit",
                partial(_copy, window),
                200,
                shortcut="Ctrl+C",
                icon="copy",
                enabled=has_selection,
            ),
            Command(
                "edit.paste",
                tr("Paste"),
                "edit",
                partial(_paste, window),
                210,
                shortcut="Ctrl+V",
                icon="paste",
                tip=tr("Figures, under the pointer; or a picture, as the map's background."),
            ),
            Command(
                "edit.duplicate",
                tr("Duplicate"),
                "edit",
                partial(_duplicate, window, 1),
                220,
                shortcut="Ctrl+D",
                icon="duplicate",
                tip=tr("An unhurt, numbered copy of each selected figure."),
                enabled=has_selection,
            ),
            *several,
        ]
    )

    def offers(spot: ContextSpot) -> Iterator[str | Command]:
        if spot.figure:
            yield from ("edit.copy", "edit.duplicate", *(command.id for command in several))
        elif spot.hex and _clipboard().hasFormat(MIME):
            yield Command(
                "edit.paste_here", tr("Paste"), "edit", partial(_paste, window, spot.hex), icon="paste"
            )

    window.add_context(offers, 620)


def _clipboard() -> QMimeData:
    return QGuiApplication.clipboard().mimeData() or QMimeData()


def _copy(window: MainWindow) -> None:
    from hexbattle.storage.clips import write_clip

    figures = [rearmed(window.session.battle, figure) for figure in window.session.selected]
    data = QMimeData()
    data.setData(MIME, write_clip([placing.copy_of(figure) for figure in figures]))
    data.setText(", ".join(figure.name for figure in figures))
    QGuiApplication.clipboard().setMimeData(data)
    window.session.hinted.emit(tr("Copied: {names}", names=data.text()))


def _paste(window: MainWindow, at: Hex | None = None) -> None:
    from hexbattle.storage.clips import read_clip
    from hexbattle.ui.library import adding

    data, pointer = _clipboard(), window.view.pointer()
    at = at or (pointer.hex if pointer else adding.middle(window))
    if data.hasFormat(MIME):
        figures = read_clip(bytes(data.data(MIME).data()))
        adding.add(window, placing.paste(window.session.battle, figures, at))
    elif data.hasImage():
        window.action("map.paste_picture").trigger()
    elif paths := local_files(data):
        window.files.open(paths, at)
    else:
        raise Problem(Msg("The clipboard holds no figures and no picture."))


def _duplicate(window: MainWindow, times: int) -> None:
    """The selection stays, so that the key can be pressed again."""
    from hexbattle.ui.library.adding import spacing

    session = window.session
    session.commit(placing.duplicate(session.battle, session.selection, times, spacing(window)))
