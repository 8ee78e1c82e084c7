import pytest

from hexbattle.battle.events import Change
from hexbattle.document import document as module
from hexbattle.document.document import Document
from hexbattle.document.history import UNDO_STEPS
from hexbattle.messages import Msg, Refusal
from hexbattle.storage.battles import load_battle
from hexbattle.storage.versions import list_versions
from tests.support.battles import duel
from tests.support.faults import full_disk, refusal, wound


@pytest.fixture
def document():
    return Document(duel())


def test_undo_takes_back_the_log_and_a_new_action_ends_redo(document):
    wound(document, 1)
    wound(document, 2)
    document.undo()
    assert (len(document.log), str(document.undo_label), str(document.redo_label)) == (
        1,
        "Wound 1",
        "Wound 2",
    )
    wound(document, 3)
    assert [entry.headline.values["lost"] for entry in document.log] == [1, 3]
    assert document.redo_label is None


def test_an_edit_that_changes_nothing_is_no_step(document):
    document.commit(Change(Msg("Nothing"), duel()))
    assert document.undo_label is None and not document.is_modified


def test_the_log_outlasts_the_undo_steps(document):
    for lost in range(UNDO_STEPS + 20):
        wound(document, lost)
    document.go_to(0)
    assert (len(document.log), document.battle.figure("B").lost, document.undo_label) == (20, 19, None)


def test_only_the_saved_step_is_unmodified(document, tmp_path):
    wound(document, 1)
    document.save(tmp_path / "a.hexbattle")
    document.undo()
    assert document.is_modified
    document.redo()
    assert not document.is_modified
    document.undo()
    wound(document, 2)
    assert document.is_modified


def test_a_failed_save_leaves_the_file_whole_and_the_battle_unsaved(document, tmp_path):
    path = tmp_path / "a.hexbattle"
    document.save(path)
    wound(document, 1)
    with full_disk(room=100):
        assert "was not saved" in refusal(document.save, path)
    assert document.is_modified and load_battle(path).battle == duel()


def test_another_programs_work_is_replaced_only_on_request_and_is_kept(document, tmp_path):
    path = tmp_path / "a.hexbattle"
    document.save(path)
    Document(duel(yards=7)).save(path)
    with pytest.raises(Refusal):
        document.save(path)
    assert load_battle(path).battle == duel(yards=7)
    document.save(path, force=True)
    assert load_battle(list_versions()[0].copy).battle == duel(yards=7)


def test_a_failing_listener_keeps_no_other_from_hearing(document):
    heard = []
    document.listeners += [lambda update: 1 / 0, heard.append]
    with pytest.raises(ZeroDivisionError):
        wound(document, 1)
    assert [update.cause for update in heard] == ["commit"]


def test_a_fault_in_the_players_sight_costs_no_action_and_shows_them_nothing(document, monkeypatch):
    monkeypatch.setattr(module, "witnessed", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        wound(document, 1)
    assert (document.battle.figure("B").lost, document.log[0].seen) == (1, None)
