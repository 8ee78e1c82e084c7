"""Taking a picture from a file or the clipboard, and unpacking a large one with its progress shown."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtGui import QGuiApplication, QImage

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.map import Map
from hexbattle.battle.reshaping import is_bare, with_picture
from hexbattle.battle.starting import blank_battle, with_party
from hexbattle.files import naming, read_bytes
from hexbattle.files.pictures import check_pixels, is_cut_short, picture_header
from hexbattle.messages import Msg, Problem
from hexbattle.model import Picture
from hexbattle.text import say, tr
from hexbattle.ui.maps.tool import show_whole_map
from hexbattle.ui.progress import with_progress
from hexbattle.ui.scene import pictures
from hexbattle.ui.session import Notice
from hexbattle.ui.widgets.choosers import local_files
from hexbattle.ui.window import MainWindow

R = TypeVar("R")

_CUT = "cut picture"  # the key of its notice


def _loading(window: MainWindow, work: Callable[[Callable[[int], object]], R]) -> R:
    return with_progress(window.view, tr("Loading the picture…"), work)


def unpack_background(window: MainWindow, coming: Battle) -> None:
    """Called before the scene sees a battle, which would otherwise freeze on a large picture."""
    picture = _picture_of(coming)
    if picture == _picture_of(window.session.battle):
        return
    _warn_if_cut(window, picture.data if picture else b"")
    if picture is None or pictures.is_unpacked(picture):
        return
    if not _loading(window, partial(pictures.levels, picture)):
        window.session.report(pictures.unreadable(picture.data))


def _picture_of(battle: Battle) -> Picture | None:
    return battle.map.background.picture if battle.map.background else None


def _warn_if_cut(window: MainWindow, data: bytes) -> None:
    if is_cut_short(data):
        window.session.notify(Notice(say(pictures.cut_short()), "warning", key=_CUT, stays=True))
    else:
        window.session.notice_withdrawn.emit(_CUT)


def open_picture(window: MainWindow, path: Path) -> None:
    with naming(path):
        _place(window, read_bytes(path))


def paste_picture(window: MainWindow) -> None:
    clipboard = QGuiApplication.clipboard()
    if files := local_files(clipboard.mimeData()):
        window.files.open(files)
    elif not (image := clipboard.image()).isNull():
        _place(window, _loading(window, lambda _: _packed(image)))
    else:
        raise Problem(Msg("The clipboard holds no figures and no picture."))


def _packed(image: QImage) -> bytes:
    is_small = image.width() * image.height() <= 4_000_000
    return pictures.encoded(image, *(("PNG", -1) if is_small or image.hasAlphaChannel() else ("JPEG", 92)))


def _place(window: MainWindow, data: bytes) -> None:
    header = picture_header(data)
    if header is None:
        raise pictures.unreadable(data)
    check_pixels(data)
    is_shrunk = pictures.shrinkage(header.width, header.height) < 1

    def unpack(report: Callable[[int], object]) -> tuple[Picture, list[QImage]]:
        picture = Picture(data)
        images = pictures.levels(picture, report)
        if images and is_shrunk:  # the file keeps the smaller one, so that it opens quickly
            picture = Picture(_packed(images[0]))
            pictures.keep(picture, images)
        return picture, images

    picture, images = _loading(window, unpack)
    if not images:
        raise pictures.unreadable(data)
    session, size = window.session, (images[0].width(), images[0].height())
    session.commit(Change(Msg("Add a picture"), with_picture(session.battle, picture, size)))
    _take_tool(window)
    if not is_bare(session.battle.map):
        offer = (tr("Start a new map with it"), partial(_start_anew, window, session.battle, picture, size))
        session.notify(
            Notice(tr("The picture lies under what the map already has."), buttons=(offer,), key="map")
        )
    if is_shrunk:
        _warn_if_cut(window, data)  # the smaller copy has an end, but is as gray
        before, after = f"{header.width} × {header.height}", f"{size[0]} × {size[1]}"
        text = tr(
            "The picture was scaled down from {before} to {after} pixels, to keep the map quick.",
            before=before,
            after=after,
        )
        session.notify(Notice(text))


def _start_anew(window: MainWindow, placed: Battle, picture: Picture, size: tuple[int, int]) -> None:
    session = window.session
    if session.battle is placed:
        session.document.undo()  # so that a battle that was saved is left with no question
    bare = blank_battle("", Map(lighting=True), session.battle)
    if window.load(with_party(with_picture(bare, picture, size), session.battle)):
        _take_tool(window)


def _take_tool(window: MainWindow) -> None:
    show_whole_map(window.view)
    window.use_tool("picture")
