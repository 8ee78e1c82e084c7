"""Opening what GMs really have: large pictures, odd names, and files that were cut short."""

import base64
import shutil
import struct
import time
import zlib
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication

from hexbattle.cli.main import main
from hexbattle.document.document import Document
from hexbattle.document.recorder import Recorder
from hexbattle.files import limits
from hexbattle.folders import SAMPLES
from hexbattle.storage.battles import Saved, load_battle, save_battle
from hexbattle.storage.recovery.journal import recovery_folder
from hexbattle.ui.progress import ProgressCard, with_progress
from hexbattle.ui.projector.control import STATE, Projector
from tests.support.battles import duel
from tests.support.dialogs import choose
from tests.support.downloads import make_pictures_slow, painted, pictured, vtt_map
from tests.support.editing import press_notice
from tests.support.faults import crash, wound
from tests.support.mouse import Mouse
from tests.support.user import as_dragged, drop

FAULTS = Path(__file__).parents[1] / "faults"


@pytest.fixture
def on_sample(open_window, monkeypatch):
    """Opens the first sample, with the pointer at the middle of the map."""
    make_pictures_slow(monkeypatch)
    pointer = QCursor.pos()

    def make():
        window = open_window(load_battle(SAMPLES / "skirmish.json").battle)
        Mouse(window.view).rest_at(window.view.viewport().rect().center())
        return window

    yield make
    QCursor.setPos(pointer)


def drop_on(window, path):
    drop(window, as_dragged([path]), window.view.mapTo(window, window.view.rect().center()))


def says(window, words):
    return any(words in text for text in window.notices.texts())


def shows_progress(window):
    return any(card.isVisible() for card in window.findChildren(ProgressCard))


def start(window, qtbot):
    window.started.emit()
    qtbot.wait(20)


@pytest.mark.parametrize("name", ["big.hexbattle", "inn.dd2vtt"])
def test_a_large_picture_opens_under_the_pointer(on_sample, qtbot, modals, tmp_path, name):
    save_battle(tmp_path / "big.hexbattle", Saved(pictured("red")))
    (tmp_path / "inn.dd2vtt").write_text(vtt_map(base64.b64encode(painted("red")).decode()))
    window = on_sample()
    middle = window.view.viewport().rect().center()
    modals.expect(lambda dialog: (choose(tmp_path / name)(dialog), Mouse(window.view).rest_at(middle)))
    qtbot.keyClick(window.view, Qt.Key.Key_O, Qt.KeyboardModifier.ControlModifier)
    assert window.view.map_scene.board.map.background.picture.data == painted("red")
    assert not shows_progress(window)


def test_the_projector_comes_back_with_a_battle_on_a_large_picture(on_sample, qtbot):
    killed = Document(pictured("red"))
    Recorder(killed)
    wound(killed, 3)
    crash(killed)
    STATE.set("on")
    window = on_sample()
    start(window, qtbot)
    press_notice(window, "Recover")
    assert window.session.battle == killed.battle and not shows_progress(window)
    assert window.findChild(Projector).show.window.isVisible()


def test_the_progress_card_goes_even_when_showing_it_fails(on_sample, monkeypatch):
    window = on_sample()
    monkeypatch.setattr(ProgressCard, "repaint", lambda self: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        with_progress(window.view, "Working…", lambda report: time.sleep(0.05))
    assert not shows_progress(window)


def test_the_first_listener_finds_the_selection_on_the_new_battle(on_sample):
    session, seen = on_sample().session, []
    session.document.listeners.insert(0, lambda update: seen.append(session.selection))
    session.document.load(duel())
    assert seen == [(session.battle.turn,)]


def test_what_can_be_read_of_a_cut_recovery_file_is_offered(window, qtbot):
    recovery_folder().mkdir()
    shutil.copy(FAULTS / "cut_last_page.recovery", recovery_folder())
    start(window, qtbot)
    assert says(window, "“Mirror duel” was interrupted in round 7")
    assert says(window, "The last 12 actions are lost. Only a part can be read")
    press_notice(window, "Recover")
    battle = window.session.battle
    assert [figure.name for figure in battle.figures] == ["Spear"], "the lost page held the other's place"
    assert battle.map.props and says(window, "check the figures")


def test_an_empty_recovery_file_is_told_of(window, qtbot):
    recovery_folder().mkdir()
    (recovery_folder() / "evening.recovery").touch()
    start(window, qtbot)
    assert says(window, "nothing in it can be read") and says(window, "evening.damaged")


def test_a_cut_jpeg_is_placed_with_a_warning_that_a_sound_one_takes_down(window):
    drop_on(window, FAULTS / "cut.jpg")
    assert window.session.battle.map.background and says(window, "cut short")
    drop_on(window, FAULTS / "j.jfif")
    assert not says(window, "cut short")


def test_a_cut_jpeg_inside_a_map_is_warned_of_too(on_sample, tmp_path):
    (tmp_path / "a.uvtt").write_text(vtt_map(base64.b64encode((FAULTS / "cut.jpg").read_bytes()).decode()))
    drop_on(window := on_sample(), tmp_path / "a.uvtt")
    assert says(window, "cut short")


def test_a_thumbnails_end_does_not_hide_a_cut(window, tmp_path):
    data = (FAULTS / "cut.jpg").read_bytes()
    (tmp_path / "a.jpg").write_bytes(data[:2] + b"\xff\xe1\0\6\xff\xd8\xff\xd9" + data[2:])
    drop_on(window, tmp_path / "a.jpg")
    assert says(window, "cut short")


@pytest.mark.parametrize(
    ("name", "kind"), [("j.jfif", "JPEG"), ("map", "PNG"), ("map.php", "WEBP"), ("map.gcs", "PNG")]
)
def test_a_picture_is_told_by_its_content(window, tmp_path, name, kind):
    (tmp_path / name).write_bytes(painted("red", kind))
    drop_on(window, tmp_path / name)
    assert window.session.battle.map.background.picture.data == painted("red", kind)


def deep_png(side):
    """Transparent, at 16 bits a color."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    pixels = zlib.compress(bytes((8 * side + 1) * side), 1)
    header = struct.pack(">IIBBBBB", side, side, 16, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def test_a_png_of_16_bits_opens_up_to_the_same_limit_and_past_it_the_limit_is_named(
    window, tmp_path, monkeypatch
):
    monkeypatch.setattr(limits, "PICTURE_PIXELS", 1000 * 1000)
    (tmp_path / "over.png").write_bytes(deep_png(1001))
    drop_on(window, tmp_path / "over.png")
    assert says(window, "over the limit of 1 megapixels")
    (tmp_path / "deep.png").write_bytes(deep_png(1000))
    drop_on(window, tmp_path / "deep.png")
    assert window.session.battle.map.background


def test_a_map_that_only_names_its_picture_opens_with_its_walls_and_takes_the_picture_later(
    window, modals, tmp_path
):
    drop_on(window, FAULTS / "picture-by-name.uvtt")
    assert len(window.session.battle.map.walls) == 1 and says(window, "maps/hall.webp")
    (tmp_path / "hall.webp").write_bytes(painted("red", "WEBP"))
    modals.expect(choose(tmp_path / "hall.webp"))
    press_notice(window, "Choose a picture…")
    map = window.session.battle.map
    assert (map.background.width, map.background.height) == pytest.approx((10, 20 / 3))
    assert map.walls[0].start == (5, 0)


def test_the_command_line_warns_of_the_named_picture(capsys):
    assert main(["show", str(FAULTS / "picture-by-name.uvtt"), "--json"]) == 0
    printed = capsys.readouterr()
    assert '"from": [5, 0]' in printed.out and "maps/hall.webp" in printed.err


def test_an_offer_to_replace_one_battles_file_does_not_outlive_that_battle(open_window, tmp_path):
    save_battle(path := tmp_path / "a.hexbattle", Saved(duel()))
    window = open_window(duel(), path=path)
    save_battle(path, Saved(duel().but(name="Another program's")))
    window.action("file.save").trigger()
    assert says(window, "was not saved")
    drop_on(window, SAMPLES / "duel.json")
    QApplication.processEvents()
    assert not says(window, "was not saved")
