"""The program is killed in the middle of typing, and the next start brings the words back."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from hexbattle.battle.battle import Battle
from hexbattle.battle.map import Note
from hexbattle.folders import SAMPLES, data_folder
from hexbattle.rules.character import Character
from hexbattle.storage.battles import load_battle
from hexbattle.storage.library import Library
from hexbattle.ui.campaign.feature import Campaigns
from hexbattle.ui.editor.windows import Editor
from hexbattle.ui.maps.typing_box import TypingBox
from hexbattle.ui.maps.writing_tools import write
from tests.support.editing import click, control, editor_of, press_notice, settle, turn_to, type_into

WORDS = "The key is under the stone."

# It types the words, and then dots without a pause until it is killed.
VICTIM = f"""
import sys
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPlainTextEdit
from hexbattle.battle.map import Note
from hexbattle.folders import SAMPLES
from hexbattle.ui.app import application
from hexbattle.ui.start import run
from hexbattle.ui.campaign.feature import Campaigns
from hexbattle.ui.maps.typing_box import TypingBox
from hexbattle.ui.maps.writing_tools import write
from tests.support.campaigns import rescued
from tests.support.editing import control, editor_of, turn_to, type_into
from hexbattle.storage.campaigns import SavedCampaign
from hexbattle.campaign.campaign import Edit
from hexbattle.messages import Msg

def notes_of(editor):
    turn_to(editor, 5)
    return control(editor, "Notes", QPlainTextEdit)

def field(window, place):
    window.session.select([window.session.battle.figures[0].id])
    if place == "library":
        window.action("library.new_character").trigger()
        type_into(editor_of(window), "ST", "15")
        return notes_of(editor_of(window))
    if place == "sheet":
        window.action("edit.character").trigger()
        return notes_of(editor_of(window))
    if place == "member":
        from hexbattle.ui.campaign.recruiting import Recruiting
        opened = window.findChild(Campaigns).opened
        opened.desk.document.commit(Edit(Msg("Change a setting"), rescued()))
        opened.show()
        Recruiting(opened.desk, opened.window).edit()
        return notes_of(editor_of(opened.window))
    if place == "figure":
        return control(window, "GM's notes", QPlainTextEdit)
    write(window.view, Note(text="", at=(3, 3)))
    return window.findChild(TypingBox).field

def begin():
    window = next(w for w in app.topLevelWidgets() if hasattr(w, "session") and w.isVisible())
    if sys.argv[2] == "played":
        window.action("turn.end").trigger()
    typed = field(window, sys.argv[1])
    typed.setFocus()
    QTest.keyClicks(typed, {WORDS!r})
    fingers.timeout.connect(lambda: QTest.keyClicks(typed, "."))
    fingers.start(100)
    QTimer.singleShot(1200, lambda: print("typed", flush=True))

app = application()
fingers = QTimer()
QTimer.singleShot(100, begin)
QTimer.singleShot(60_000, app.exit)
run(SAMPLES / "duel.json")
"""


@contextmanager
def typing_in(place, state="fresh"):
    command = [sys.executable, "-c", VICTIM, place, state]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE) as victim:
        try:
            assert victim.stdout.readline().strip() == b"typed"
            yield
        finally:
            victim.kill()


def kill_while_typing(place, state="fresh"):
    with typing_in(place, state):
        pass


@pytest.fixture
def restart(open_window, qtbot):
    def start(battle=None):
        window = open_window(battle or load_battle(SAMPLES / "duel.json").battle)
        window.started.emit()
        qtbot.wait(30)
        return window

    return start


def slips():
    return list((data_folder() / "unfinished").glob("*.slip"))


def test_a_new_character_comes_back_but_not_while_its_program_runs(restart):
    with typing_in("library"):
        assert restart().findChildren(Editor) == []
    editor = editor_of(restart())
    assert control(editor, "ST", QLineEdit).text() == "15"
    assert len(slips()) == 1  # a second kill would lose nothing either
    editor.close()
    (saved,) = Library().things(Character)
    assert (saved.st, saved.notes[: len(WORDS)], slips()) == (15, WORDS, [])


def test_the_editor_does_not_cover_the_offer_to_recover_a_battle(restart):
    kill_while_typing("library", "played")
    window = restart(Battle())
    assert window.findChildren(Editor) == []
    press_notice(window, "Recover")
    assert WORDS in editor_of(window).form.character.notes
    click(editor_of(window), "Cancel")


@pytest.mark.parametrize("place", ["sheet", "figure"])
def test_a_figures_notes_come_back_with_the_recovered_battle(restart, place):
    kill_while_typing(place, "played")
    window = restart(Battle())
    press_notice(window, "Recover")
    settle()
    figure = window.session.battle.figures[0]
    assert WORDS in (figure.character.notes if place == "sheet" else figure.notes)
    assert slips() == []


def test_a_map_note_comes_back_though_nothing_was_played(restart):
    kill_while_typing("map")
    window = restart()
    press_notice(window, "Bring it back")
    QTest.keyClick(window.findChild(TypingBox).field, Qt.Key.Key_Return)
    assert [(note.text[: len(WORDS)], note.at) for note in window.session.battle.map.notes] == [
        (WORDS, (3, 3))
    ]
    assert slips() == []


def test_notes_in_the_campaigns_editor_come_back(restart):
    kill_while_typing("member")
    window = restart()
    press_notice(window, "Bring it back")
    assert WORDS in window.findChild(Campaigns).opened.desk.campaign.party[0].character.notes


def test_a_note_outlives_the_opening_of_another_battle_and_can_be_discarded(window, qtbot):
    write(window.view, Note(text="", at=(3, 3)))
    QTest.keyClicks(QApplication.focusWidget(), WORDS)
    window.session.document.load(Battle(name="Another"))
    qtbot.waitUntil(lambda: any(WORDS in text for text in window.notices.texts()))
    press_notice(window, "Throw it away")
    assert slips() == []


def test_a_sheet_whose_figure_is_gone_comes_back_as_a_new_character(window, qtbot):
    window.session.select(["A"])
    window.action("edit.character").trigger()
    type_into(editor_of(window), "ST", "17", enter=False)
    window.session.document.load(Battle(name="Another"))
    qtbot.waitUntil(lambda: any("Unfinished" in text for text in window.notices.texts()))
    press_notice(window, "Bring it back")
    click(editor_of(window), "Save")
    assert [(sheet.name, sheet.st) for sheet in Library().things(Character)] == [("A", 17)]


@pytest.mark.parametrize("button", ["Save", "Cancel"])
def test_finished_work_leaves_nothing_behind(window, button):
    window.action("library.new_character").trigger()
    editor = editor_of(window)
    type_into(editor, "ST", "15")
    turn_to(editor, 1)
    assert len(slips()) == 1
    click(editor, button)
    assert list((data_folder() / "unfinished").iterdir()) == []


def test_a_damaged_slip_is_reported_once_and_kept(restart):
    (data_folder() / "unfinished").mkdir(parents=True)
    (data_folder() / "unfinished" / "cut.slip").write_bytes(b"PK\x03")
    assert any("cut.damaged" in text for text in restart().notices.texts())
    assert (slips(), (data_folder() / "unfinished" / "cut.damaged").exists()) == ([], True)
