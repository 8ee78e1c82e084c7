"""Whatever happens to a recovery file, the GM is told, and is offered only states that really were."""

import random
import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.battle.reshaping import with_picture
from hexbattle.document.campaign import CampaignDocument
from hexbattle.document.document import Document
from hexbattle.document.recorder import Recorder
from hexbattle.messages import Msg, Problem
from hexbattle.model import Picture
from hexbattle.storage.battles import load_battle
from hexbattle.storage.campaign_drafts import drafts_folder
from hexbattle.storage.recovery import journal, shelf
from hexbattle.storage.recovery.journal import Journal, recovery_folder
from hexbattle.storage.recovery.shelf import recoverable
from tests.support.battles import duel
from tests.support.faults import crash, png_header, wound

PAGE = 4096
ACTIONS = 40
PICTURE = Picture(png_header(300, 200, random.Random(1).randbytes(3 * PAGE)))


@pytest.fixture
def file():
    """A killed battle on a picture, in which each action costs B one more HP."""
    document = Document(with_picture(duel(), PICTURE, (300, 200)))
    Recorder(document)
    for lost in range(1, ACTIONS + 1):
        wound(document, lost)
    crash(document)
    (path,) = recovery_folder().iterdir()
    return path


def leave_only(path, data):
    for other in recovery_folder().iterdir():
        other.unlink()
    path.write_bytes(data)


def recovered(offered):
    document = Document(Battle())
    assert Recorder(document).resume(offered.journal) == 0
    return document


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data, at: data[:at],
        lambda data, at: data[: at + 700],
        lambda data, at: data[:at] + bytes(PAGE) + data[at + PAGE :],
    ],
    ids=["cut at a page", "cut inside a page", "a page of zeros"],
)
def test_damage_anywhere_gives_a_true_state_or_a_notice(file, spoil):
    data, offers = file.read_bytes(), 0
    for at in range(0, len(data), PAGE):
        leave_only(file, spoil(data, at))
        losses, found = shelf.mend_damaged(), recoverable()
        assert len(losses) + len(found) == 1
        assert not shelf.mend_damaged(), "it is told once"
        for offered in found:
            offers += 1
            document = recovered(offered)
            if b := document.battle.find("B"):
                assert b.lost == offered.head.step
            assert len(document.battle.figures) == 2 or offered.head.is_partial
            assert offered.head.step == ACTIONS or offered.head.lost is not None
            document.commit(Change(Msg("Rename"), document.battle.but(name="Play goes on")))
            assert Recorder.of(document).failure is None
            crash(document)
    assert offers > 1


def test_a_lost_picture_does_not_take_the_battle_with_it(file, tmp_path):
    data = file.read_bytes()
    at = data.index(PICTURE.data[PAGE + 2000 :][:20]) // PAGE * PAGE
    leave_only(file, data[:at] + bytes(PAGE) + data[at + PAGE :])
    assert not shelf.mend_damaged()
    (offered,) = recoverable()
    document = recovered(offered)
    assert (offered.head.lost, len(document.log), document.battle.figure("B").lost) == (0, ACTIONS, ACTIONS)
    document.save(tmp_path / "a.hexbattle")
    assert load_battle(tmp_path / "a.hexbattle").battle == document.battle
    crash(document)


def test_a_garbled_entry_of_the_log_costs_only_itself(file):
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE events SET data = x'7b00' WHERE position = 4")
    assert not shelf.mend_damaged()
    document = recovered(recoverable()[0])
    assert (len(document.log), document.battle.figure("B").lost) == (ACTIONS - 1, ACTIONS)
    document.go_to(4)
    assert len(document.log) == 4
    crash(document)


def test_a_sound_file_and_a_running_copys_are_left_alone(file):
    running = Document(duel())
    Recorder(running)
    running.commit(Change(Msg("Rename"), running.battle.but(name="Ours")))
    names = sorted(recovery_folder().iterdir())
    assert not shelf.mend_damaged()
    assert sorted(recovery_folder().iterdir()) == names and recoverable()[0].head.lost is None
    crash(running)


def test_a_file_that_cannot_be_opened_is_named_and_stays():
    (path := recovery_folder() / "a.recovery").mkdir(parents=True)
    (loss,) = shelf.mend_damaged()
    assert "a.recovery cannot be read" in str(loss) and path.exists()


def test_an_empty_campaign_draft_is_reported():
    drafts_folder().mkdir()
    (drafts_folder() / "a.sqlite").touch()
    with pytest.raises(Problem, match="Unsaved campaign work cannot be read"):
        CampaignDocument().recover()


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\home\my data\a.recovery"), "file:////nas/home/my%20data/a.recovery"),
        (PureWindowsPath(r"C:\Users\100%\a.recovery"), "file:///C:/Users/100%25/a.recovery"),
        (PurePosixPath("/home/who?/#1/a.recovery"), "file:///home/who%3F/%231/a.recovery"),
    ],
)
def test_sqlite_is_given_no_host_for_a_network_share(path, uri):
    assert journal.address(path, "rw") == f"{uri}?mode=rw"


def test_a_checkpoint_empties_the_drives_cache_on_macos():
    with closing(Journal.create()) as created:
        assert created._db.execute("PRAGMA checkpoint_fullfsync").fetchone() == (1,)
