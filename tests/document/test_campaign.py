import subprocess
import sys

import pytest

from hexbattle.campaign import ledger, party
from hexbattle.campaign.battles import bring_wounds_back
from hexbattle.campaign.campaign import Edit
from hexbattle.campaign.muster import send_party
from hexbattle.document.campaign import CampaignDocument
from hexbattle.document.document import Document
from hexbattle.messages import Msg, Problem, Refusal
from hexbattle.model import Picture
from hexbattle.rules.training import Course
from hexbattle.storage.battles import Saved
from hexbattle.storage.campaign_drafts import drafts_folder
from hexbattle.storage.campaigns import SavedCampaign, load_campaign, save_campaign
from hexbattle.storage.versions import list_versions
from tests.support.battles import duel
from tests.support.campaigns import TODAY, rescued
from tests.support.fights import dice

GIF = b"GIF89a\x01\x00\x01\x00\x00\x00\x00;"
WORKER = """
import sys
from pathlib import Path
from hexbattle.campaign import party
from hexbattle.document.campaign import CampaignDocument
from hexbattle.storage.campaigns import load_campaign
document = CampaignDocument()
document.load(load_campaign(Path(sys.argv[1])))
for lost in range(1, 100_000):
    document.commit(party.set_lost(document.campaign, "Mage", lost))
    print(lost, flush=True)
"""


@pytest.fixture
def path(tmp_path):
    save_campaign(path := tmp_path / "Дороги.hexcampaign", SavedCampaign(rescued()))
    return path


@pytest.fixture
def document(path):
    document = CampaignDocument()
    document.load(load_campaign(path))
    yield document
    document.close(discard=True)


def rename(document, name, typing=None):
    document.commit(Edit(Msg("Rename the campaign"), document.campaign.but(name=name)), typing)


def test_everything_is_saved_with_the_version_before_it_kept(document, path):
    mage = document.campaign.member("Mage")
    campaign = document.campaign.with_members(mage.but(character=mage.character.but(portrait=Picture(GIF))))
    campaign = ledger.train(
        campaign, "Fencer", Course("Net", "dx", "hard", 25, has_teacher=False), TODAY
    ).campaign
    fight = Document(duel())
    fight.commit(send_party(campaign, fight.battle, dice()))
    saved = Saved(fight.battle, tuple(fight.log))
    document.commit(bring_wounds_back(campaign, fight.battle, document.keep(saved), TODAY))
    assert document.earlier_record(saved) == 0
    document.save(path)

    again = CampaignDocument()
    again.load(load_campaign(path))
    assert again.campaign == document.campaign
    assert again.battle(again.campaign.battles[0]) == saved
    assert [load_campaign(version.copy).campaign for version in list_versions()] == [rescued()]
    assert not list(drafts_folder().iterdir())


def test_typing_is_one_step_but_not_across_a_save(document, path):
    for name in ("a", "ab"):
        rename(document, name, "name")
    document.save(path)
    for name in ("abc", "abcd"):
        rename(document, name, "name")
    document.undo()
    assert (document.campaign.name, document.is_modified) == ("ab", False)
    document.undo()
    assert (document.campaign, document.is_modified) == (rescued(), True)


def test_a_kill_loses_no_edit_and_a_running_copy_keeps_its_draft(path):
    survivor = CampaignDocument()
    with subprocess.Popen([sys.executable, "-c", WORKER, path], stdout=subprocess.PIPE, text=True) as worker:
        for _ in range(20):
            done = worker.stdout.readline()
        was_taken = survivor.recover()
        worker.kill()
        done = [done, *worker.stdout.readlines()][-1]
    assert not was_taken
    assert survivor.recover()
    assert survivor.campaign.member("Mage").lost - int(done) in (0, 1)
    assert (survivor.path, survivor.is_modified) == (path, True)
    survivor.save(path)
    assert not CampaignDocument().recover()


def test_recovered_work_does_not_replace_a_file_that_has_changed_since(document, path):
    rename(document, "Mine")
    document.close(discard=False)
    save_campaign(path, SavedCampaign(party.remove(rescued(), "Mage").campaign))
    later = CampaignDocument()
    assert later.recover()
    with pytest.raises(Refusal, match="another program"):
        later.save(path)
    later.save(path, force=True)
    assert load_campaign(path).campaign.name == "Mine"


def test_an_edit_stands_when_its_draft_cannot_be_written(document):
    drafts_folder().write_text("in the way")
    rename(document, "Mine")
    assert document.campaign.name == "Mine"
    assert "Save it now" in str(document.draft_problem)
    drafts_folder().unlink()
    rename(document, "Ours")
    assert document.draft_problem is None


def test_a_damaged_draft_is_reported_once_and_kept():
    drafts_folder().mkdir()
    (drafts_folder() / "a.sqlite").write_text("not a database, though long enough to have a header" * 9)
    with pytest.raises(Problem, match=r"a\.damaged"):
        CampaignDocument().recover()
    assert not CampaignDocument().recover()


def test_a_campaign_that_would_not_open_never_replaces_the_file(document, path):
    rename(document, "x" * 300)
    with pytest.raises(Problem, match="was not saved"):
        document.save(path)
    assert load_campaign(path).campaign == rescued()


def test_one_failing_listener_does_not_silence_the_others(document):
    heard = []
    document.listeners += [lambda *_: 1 / 0, lambda *_: heard.append(document.campaign.name)]
    with pytest.raises(ZeroDivisionError):
        rename(document, "Ours")
    assert heard == ["Ours"]
