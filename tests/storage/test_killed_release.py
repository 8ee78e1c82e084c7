"""What the first release left behind when it was killed still recovers. A failure calls for a migration.

`1-killed.zip` is that release's data folder, after six rounds in the tavern with one action undone and
unsaved work on a campaign. Beside them are the same battle and campaign as it saved them, and `steps.json`,
which gives the round, the length of the log and everyone's HP after each action.
"""

import json
import zipfile

import pytest

from hexbattle.battle.battle import Battle
from hexbattle.battle.fight.rulings import set_hp
from hexbattle.document.campaign import CampaignDocument
from hexbattle.document.document import Document
from hexbattle.document.recorder import Recorder
from hexbattle.storage.battles import Saved, load_battle
from hexbattle.storage.campaigns import load_campaign
from hexbattle.storage.recovery.shelf import recoverable
from tests.support.everything import FORMATS, PICTURE
from tests.support.faults import crash


@pytest.fixture(autouse=True)
def left_behind(home):
    with zipfile.ZipFile(FORMATS / "1-killed.zip") as archive:
        archive.extractall(home)


def recovered():
    (offered,) = recoverable()
    assert (offered.head.name, offered.head.round, offered.head.is_closed) == ("Таверна у брода", 6, False)
    document = Document(Battle())
    assert Recorder(document).resume(offered.journal) == 0
    return document


def test_the_battle_comes_back_as_it_was_saved(home):
    document = recovered()
    battle = document.battle
    assert Saved(battle, tuple(document.log)) == load_battle(home / "battle.hexbattle")
    assert battle.map.background.picture == battle.figure("f1").character.portrait == PICTURE
    assert battle.map.fog and battle.sight.explored.bounds() and battle.figure("f8").hidden
    assert (battle.figure("f5").notes, battle.figure("f2").effects[0].name) == ("Боится огня", "Bless")
    assert (str(document.undo_label), str(document.redo_label)) == ("Set HP", "Rename")
    assert document.is_modified
    crash(document)


def test_every_action_can_be_undone_and_redone_even_after_a_second_kill(home):
    steps = json.loads((home / "steps.json").read_text(encoding="utf-8"))
    crash(recovered())
    document = recovered()
    assert len(document.history.steps) == len(steps) == 80
    for cursor, step in enumerate(steps):
        document.go_to(cursor)
        battle, label = document.battle, document.undo_label
        hp = [battle.hp(figure) for figure in battle.figures]
        assert {
            "label": label and str(label),
            "log": len(document.log),
            "round": battle.round,
            "hp": hp,
        } == step
    crash(document)


def test_play_goes_on_from_it_and_is_kept():
    document = recovered()
    document.commit(set_hp(document.battle, "f2", 5))
    crash(document)
    again = recovered()
    assert (again.battle, again.log) == (document.battle, document.log)
    crash(again)


def test_the_campaign_comes_back_with_its_battle(home):
    document = CampaignDocument()
    assert document.recover()
    campaign = document.campaign
    assert campaign == load_campaign(home / "campaign.hexcampaign").campaign
    wounds = {member.name: member.lost for member in campaign.party}
    assert wounds == {"Leader": 0, "Mage": 4, "Fencer": 0, "Aldo": 10, "Isolde": 0}
    assert (campaign.name, campaign.member("Aldo").character.portrait) == ("Северные дороги", PICTURE)
    assert document.battle(campaign.battles[0]) == load_battle(home / "battle.hexbattle")
    document.close(discard=True)
