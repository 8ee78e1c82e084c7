import errno
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexbattle.battle.actions.holds import Grapple, LetGo, Pin, Takedown
from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change, event
from hexbattle.battle.map import Background, Wall
from hexbattle.document import history
from hexbattle.document.document import Document
from hexbattle.document.recorder import Recorder
from hexbattle.messages import Msg, Term, counted
from hexbattle.model import Picture
from hexbattle.rules.fact import Unknown
from hexbattle.storage import migrations
from hexbattle.storage.recovery import journal, shelf
from hexbattle.storage.recovery.journal import recovery_folder
from hexbattle.storage.recovery.shelf import dismiss, recoverable
from tests.support.battles import duel
from tests.support.faults import crash, failing, full_disk, png_header, refusal, wound
from tests.support.wrestling import PLAIN, tried


@pytest.fixture
def document():
    document = Document(duel())
    Recorder(document)
    return document


def recovered(index=0):
    document = Document(Battle())
    assert Recorder(document).resume(recoverable()[index].journal) == 0
    return document


def story(document):
    """Every state that undo and redo reach, with its label and log, and where the cursor is."""
    steps = document.history.steps
    states = [(s.label, s.state.load(), document.events[: s.state.log_length]) for s in steps]
    return states, document.history.cursor, document.is_modified, document.path


def assert_recovers(document):
    expected = story(document)
    crash(document)
    assert story(recovered()) == expected


def stored(query):
    with closing(sqlite3.connect(recoverable()[0].journal)) as db, db:
        return db.execute(query).fetchall()


def test_a_hold_outlives_a_crash_on_both_sides():
    document = Document(duel(PLAIN, PLAIN))
    Recorder(document)
    for action in (Grapple("A", "B"), Takedown("A", "B"), Pin("A", "B"), LetGo("A", "B")):
        document.commit(tried(document.battle, action, contest=5, resist=15).change)
    document.undo()
    assert document.battle.figure("B").pinned
    assert_recovers(document)


def test_a_crash_loses_neither_actions_nor_undo_nor_redo(document):
    for lost in (1, 2, 3):
        wound(document, lost)
    document.undo()
    crash(document)
    (offer,) = recoverable()
    assert (offer.head.name, offer.head.is_closed, offer.actions, str(offer.label)) == (
        "Test",
        False,
        3,
        "Wound 2",
    )
    again = recovered()
    assert (again.battle.figure("B").lost, len(again.log), again.is_modified) == (2, 2, True)
    again.redo()
    assert (again.battle.figure("B").lost, len(again.log)) == (3, 3)
    again.go_to(0)
    assert (again.battle, again.log) == (duel(), [])


@settings(max_examples=25)
@given(st.lists(st.integers(1, 3) | st.sampled_from(["undo", "undo", "redo", "crash"]), max_size=30))
def test_any_play_with_crashes_is_recovered_whole(actions):
    shutil.rmtree(recovery_folder(), ignore_errors=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(history, "UNDO_STEPS", 4)
        document, twin = Document(duel()), Document(duel())
        Recorder(document)
        for action in [9, *actions, "crash"]:
            if action == "crash":
                crash(document)
                document = recovered()
            else:
                for each in (document, twin):
                    wound(each, action) if isinstance(action, int) else getattr(each, action)()
        assert story(document) == story(twin)
        crash(document)


def test_pictures_walls_and_labels_come_back(document):
    background = Background(picture=Picture(png_header(9, 9)), at=(1, 1), width=9, height=9)
    walls = tuple(Wall(start=(n / 10, 0), end=(n / 10, 1)) for n in range(300))
    battle = document.battle.but(map=document.battle.map.but(background=background, walls=walls))
    label = counted("{n} wall {a} {b}", "{n} walls {a} {b}", 300, a=(Term("Wolf"), Msg("x")), b=1.5)
    document.commit(Change(label, battle, (event(battle, Unknown("", "note", {"text": "Ёж"})),)))
    assert_recovers(document)


def test_an_action_writes_only_what_it_changed_and_old_parts_go(document, monkeypatch):
    monkeypatch.setattr(history, "UNDO_STEPS", 10)
    walls = tuple(Wall(start=(n / 100, 0), end=(n / 100, 1)) for n in range(2000))
    document.load(document.battle.but(map=document.battle.map.but(walls=walls)))
    for lost in range(1, 60):
        wound(document, lost)
    crash(document)
    assert stored("SELECT count(*) FROM steps") == [(11,)]
    assert stored("SELECT count(*) FROM events") == [(59,)]
    # Each of the ten earlier steps owns only a figure and the list that names it.
    ((count, size),) = stored("SELECT count(*), sum(length(data)) FROM parts WHERE last_step IS NOT NULL")
    assert count == 20 and size < 4000


def test_recovered_steps_are_read_when_needed_and_share_their_parts(document):
    wound(document, 1)
    wound(document, 2)
    crash(document)
    again = recovered()
    assert not isinstance(again.history.steps[0].state._battle, Battle)
    after = again.battle
    again.undo()
    assert again.battle.map is after.map and again.battle.figure("A") is after.figure("A")


def test_many_undone_actions_are_kept_aside_when_a_new_one_replaces_them(document):
    for lost in range(1, 8):
        wound(document, lost)
    document.undo()
    wound(document, 20)
    assert recoverable() == []
    document.go_to(1)
    wound(document, 30)
    (branch,) = recoverable()
    assert (branch.head.is_branch, branch.head.is_closed) == (True, True)
    assert [entry.headline.values["lost"] for entry in recovered().log] == [1, 2, 3, 4, 5, 6, 20]


def test_a_running_copy_is_left_alone(document):
    wound(document, 1)
    other = Document(duel(yards=5))
    Recorder(other)
    wound(other, 7)
    assert recoverable() == []
    crash(other)
    (offer,) = recoverable()
    first = recovered()
    assert "another running hexbattle" in refusal(Recorder(Document(Battle())).resume, offer.journal)
    wound(document, 2)
    assert first.battle.figure("B").lost == 7
    assert_recovers(document)


def test_a_battle_left_on_purpose_is_kept_but_not_offered(document):
    wound(document, 1)
    document.load(duel(yards=3))
    Recorder.of(document).settle()
    Recorder.of(document).leave()
    assert [offer.head.is_closed for offer in recoverable()] == [True]
    assert recovered().battle.figure("B").lost == 1


def test_a_battle_only_looked_at_leaves_nothing_even_after_a_crash(document):
    Recorder.of(document).settle()
    crash(document)
    assert recoverable() == [] == list(recovery_folder().iterdir())


def test_old_battles_are_dropped_but_never_an_interrupted_one(document, monkeypatch):
    monkeypatch.setattr(shelf, "KEPT_CLOSED", 2)
    wound(document, 1)
    crash(document)
    later = Document(duel())
    Recorder(later)
    for lost in (2, 3, 4):
        wound(later, lost)
        later.load(duel())
    assert [str(offer.label) for offer in recoverable()] == ["Wound 4", "Wound 3", "Wound 1"]
    dismiss(recoverable()[-1])
    assert len(recoverable()) == 2


def test_the_file_and_its_saved_state_are_remembered(document, tmp_path):
    wound(document, 1)
    document.save(tmp_path / "Брод.hexbattle")
    assert_recovers(document)


def test_a_recovered_battle_does_not_overwrite_a_file_saved_since(document, tmp_path):
    path = tmp_path / "a.hexbattle"
    wound(document, 1)
    document.save(path)
    crash(document)
    Document(duel(yards=4)).save(path)
    again = recovered()
    assert again.is_modified
    assert "another program has changed it" in refusal(again.save, path)


@pytest.mark.parametrize("actions_before", [0, 1])
def test_a_full_disk_warns_once_and_the_missed_actions_are_written_later(document, actions_before):
    recorder, told = Recorder.of(document), []
    recorder.watchers.append(lambda: told.append(recorder.failure))
    for _ in range(actions_before):
        wound(document, 1)
    with full_disk():
        wound(document, 2)
        wound(document, 3)
        document.undo()
        wound(document, 4)
    assert len(told) == 1 and "full" in str(told[0])
    recorder.settle()
    assert told[1:] == [None]
    assert_recovers(document)
    assert len(list(recovery_folder().glob("*.recovery"))) == 1


def test_a_read_only_folder_warns_and_play_goes_on(document, monkeypatch):
    monkeypatch.setattr(Path, "mkdir", failing(errno.EROFS))
    wound(document, 1)
    assert "read-only" in str(Recorder.of(document).failure)
    assert document.battle.figure("B").lost == 1


def test_a_fault_of_our_own_is_not_silent_either(document, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(journal, "split", lambda *_: 1 / 0)
        wound(document, 1)
    assert Recorder.of(document).failure and not list(recovery_folder().iterdir())
    wound(document, 2)
    assert_recovers(document)


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody delete a file that is open")
def test_a_deleted_recovery_folder_is_written_anew_with_all_history(document):
    wound(document, 1)
    wound(document, 2)
    crash(document)
    again = recovered()
    shutil.rmtree(recovery_folder())
    wound(again, 3)
    assert len(again.history.steps) == 4
    assert_recovers(again)


def test_a_damaged_journal_hides_no_other(document):
    wound(document, 1)
    crash(document)
    (recovery_folder() / "junk.recovery").write_bytes(b"junk" * 500)
    (recovery_folder() / "empty.recovery").touch()
    assert len(recoverable()) == 1


def test_an_unreadable_last_step_falls_back_to_the_one_before(document):
    wound(document, 1)
    wound(document, 2)
    crash(document)
    stored("DELETE FROM parts WHERE digest = (SELECT root FROM steps WHERE number = 2)")
    again = Document(Battle())
    assert Recorder(again).resume(recoverable()[0].journal) == 1
    assert "cannot be read" in refusal(again.redo)
    assert again.battle.figure("B").lost == 1


def test_a_state_just_out_of_bounds_is_still_recovered(document):
    document.commit(Change(Msg("Rename"), document.battle.but(name="x" * 999)))
    crash(document)
    assert recovered().battle.name == "x" * 200


def test_a_journal_outlives_an_update_of_the_program(document, monkeypatch):
    wound(document, 1)
    crash(document)
    with monkeypatch.context() as patch:
        patch.setattr(
            migrations, "MIGRATIONS", (*migrations.MIGRATIONS, lambda old: old | {"name": "Migrated"})
        )
        patch.setattr(migrations, "FORMAT", migrations.FORMAT + 1)
        again = recovered()
        assert [step.state.load().name for step in again.history.steps] == ["Migrated"] * 2
        assert len(again.log) == 1
        crash(again)
    assert "from a newer hexbattle" in refusal(recovered)
