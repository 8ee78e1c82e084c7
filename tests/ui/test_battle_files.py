"""Opening, saving and quitting, as the GM does them."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPlainTextEdit

from hexbattle.battle.events import Change
from hexbattle.folders import SAMPLES
from hexbattle.messages import Msg
from hexbattle.storage.battles import Saved, load_battle, save_battle
from hexbattle.ui.files.recent import recent_files
from tests.support.battles import duel
from tests.support.dialogs import choose, press
from tests.support.looks import clipped
from tests.support.user import as_dragged, drop

CTRL = Qt.KeyboardModifier.ControlModifier


def rename(window, name):
    window.session.commit(Change(Msg("Rename the battle"), window.session.battle.but(name=name)))


@pytest.fixture
def ford(tmp_path):
    path = tmp_path / "Карты" / "Брод.hexbattle"
    path.parent.mkdir()
    save_battle(path, Saved(duel().but(name="Брод")))
    return path


def test_the_first_save_asks_where_and_the_second_does_not(qtbot, window, modals, tmp_path):
    rename(window, "One")
    assert window.isWindowModified()
    modals.expect(choose(tmp_path / "Бой"))
    qtbot.keyClick(window, Qt.Key.Key_S, CTRL)
    rename(window, "Two")
    qtbot.keyClick(window, Qt.Key.Key_S, CTRL)
    assert load_battle(tmp_path / "Бой.hexbattle").battle.name == "Two"
    assert window.windowHandle().title() == "Two — hexbattle"
    assert window.status_line.saved.text() == "Saved"


@pytest.mark.parametrize("is_sample", [True, False])
def test_a_sample_or_plain_json_is_never_saved_in_place(window, modals, tmp_path, is_sample):
    source = SAMPLES / "duel.json" if is_sample else tmp_path / "own.json"
    if not is_sample:
        save_battle(source, Saved(duel()))
    before = source.read_bytes()
    assert window.open_path(source)
    rename(window, "Changed")
    modals.expect(choose(tmp_path / "copy"))
    window.action("file.save").trigger()
    assert source.read_bytes() == before
    assert load_battle(tmp_path / "copy.hexbattle").battle.name == "Changed"


def test_open_shows_the_battle_and_lists_it_as_recent(qtbot, window, modals, ford):
    modals.expect(choose(ford))
    qtbot.keyClick(window, Qt.Key.Key_O, CTRL)
    assert window.windowHandle().title() == "Брод — hexbattle"
    assert recent_files() == [ford]
    window.load(duel())
    menu = window.findChild(QMenu, "recent")
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    assert window.session.document.path == ford


def test_a_damaged_file_gets_a_message_and_leaves_the_battle_alone(window, tmp_path):
    rename(window, "Unsaved")
    (tmp_path / "empty.hexbattle").write_text("")
    (tmp_path / "cut.json").write_text('{"format": 1, "figures": [')
    (tmp_path / "strange.json").write_text('{"format": 1, "hue": 3}')
    for name in ("empty.hexbattle", "cut.json", "strange.json", "absent.hexbattle"):
        assert not window.open_path(tmp_path / name)
        assert name in window.notices.texts()[-1]
        assert window.session.battle.name == "Unsaved"


@pytest.mark.parametrize(("answer", "name"), [("Cancel", "Unsaved"), ("Don't save", "Брод")])
def test_opening_over_unsaved_work_asks(window, modals, ford, answer, name):
    rename(window, "Unsaved")
    modals.expect(press(answer))
    window.open_path(ford)
    assert window.session.battle.name == name


def test_the_question_about_a_short_name_has_room_for_its_buttons(window, modals, ford):
    rename(window, "A")
    faults = []
    modals.expect(lambda box: (faults.extend(clipped(box)), press("Cancel")(box)))
    window.open_path(ford)
    assert faults == []


def test_reopening_the_open_file_shows_what_was_just_saved_into_it(window, modals, ford):
    window.open_path(ford)
    rename(window, "Newer")
    modals.expect(press("Save"))
    window.open_path(ford)
    assert window.session.battle.name == load_battle(ford).battle.name == "Newer"


def test_notes_that_are_still_being_typed_are_saved(qtbot, window, ford):
    window.open_path(ford)
    notes = window.dock("figure").findChild(QPlainTextEdit)
    notes.setFocus()
    qtbot.keyClicks(notes, "owes 5 gold")
    qtbot.keyClick(notes, Qt.Key.Key_S, CTRL)
    assert load_battle(ford).battle.figure("A").notes == "owes 5 gold"


def test_quitting_stops_when_the_save_is_cancelled(window, modals):
    rename(window, "Unsaved")
    modals.expect(press("Save"), press("Cancel"))
    window.action("file.quit").trigger()
    assert window.isVisible()


def test_a_failed_save_keeps_the_window_open_and_offers_another_place(window, modals, ford, tmp_path):
    window.open_path(ford)
    rename(window, "Precious")
    ford.unlink()
    ford.parent.rmdir()
    modals.expect(press("Save"), choose(tmp_path / "rescued"))
    assert not window.close()
    window.notices.offer().buttons[0].click()
    assert load_battle(tmp_path / "rescued.hexbattle").battle.name == "Precious"
    assert window.close()


def test_another_programs_change_is_replaced_only_on_request(window, ford):
    window.open_path(ford)
    rename(window, "Mine")
    save_battle(ford, Saved(duel().but(name="Theirs")))
    window.action("file.save").trigger()
    assert load_battle(ford).battle.name == "Theirs"
    window.notices.offer().buttons[1].click()
    assert load_battle(ford).battle.name == "Mine"


def test_dropped_files_go_to_their_opener_with_the_hex(window, tmp_path):
    heard = []
    window.add_opener([".abc"], lambda paths, at: heard.append((paths, at)))
    paths = [tmp_path / "one.abc", tmp_path / "TWO.ABC"]
    drop(window, as_dragged(paths), window.view.viewport().mapTo(window, window.view.position_of_hex((4, 6))))
    assert heard == [(paths, (4, 6))]


def test_a_dropped_battle_opens_whatever_its_suffix(window, tmp_path):
    path = tmp_path / "battle.txt"
    path.write_text(json.dumps({"format": 1, "name": "By hand"}))
    drop(window, as_dragged([path]), window.rect().center())
    assert window.session.battle.name == "By hand"


def test_renaming_is_undone_by_its_name(qtbot, window, modals):
    def type_name(dialog):
        dialog.setTextValue("R&D\u00a0 [*] <b>")  # as a file gives it back: with one plain space
        dialog.accept()

    modals.expect(type_name)
    window.action("file.rename").trigger()
    assert window.windowHandle().title() == "R&D [*] <b>* — hexbattle"
    assert window.action("edit.undo").text() == "Undo: Rename the battle"
    window.action("edit.undo").trigger()
    assert window.windowHandle().title() == "Test — hexbattle"
    assert not window.action("edit.undo").isEnabled()
    assert window.action("edit.redo").text() == "Redo: Rename the battle"
