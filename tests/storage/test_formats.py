"""Saved files open for ever. A failure here calls for a migration, not for new files."""

import hashlib
import json
import shutil

import pytest

from hexbattle.battle.battle import Battle
from hexbattle.battle.events import Change
from hexbattle.campaign import ledger
from hexbattle.document.document import Document
from hexbattle.document.recorder import Recorder
from hexbattle.files import read_archive, read_json
from hexbattle.messages import Msg
from hexbattle.storage import migrations
from hexbattle.storage.battles import Saved, from_json, load_battle, save_battle
from hexbattle.storage.campaigns import load_campaign, save_campaign, unpack_battle
from hexbattle.storage.library import read_things, write_things
from hexbattle.storage.migrations import FORMAT
from hexbattle.storage.recovery.shelf import recoverable
from tests.support.everything import FORMATS, PICTURE, PICTURES, everything
from tests.support.faults import crash
from tests.support.saved_fields import RELEASED, listed, listing, saved_fields


@pytest.mark.parametrize("kind", ["full", "sparse"])
@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_file_of_each_format_opens_whole_and_with_the_same_defaults(number, kind):
    """The expected file spells out the defaults as they were when the format was made."""
    expected = Saved(*from_json(read_json(FORMATS / f"{number}-{kind}.expected.json"), PICTURES))
    assert load_battle(FORMATS / f"{number}-{kind}.hexbattle") == expected


def test_the_values_of_format_1_keep_their_meaning():
    saved = load_battle(FORMATS / "1-full.hexbattle")
    battle, (figure,) = saved.battle, saved.battle.figures
    assert (figure.name, figure.hex, battle.hp(figure)) == ("Ёж №2", (2, 3), 1)
    assert figure.character.portrait == battle.map.background.picture == PICTURE
    assert str(figure.character.weapons[0].modes[0].damage) == "sw+1d-1(2) cut"
    assert battle.map.walls[0].start == (2.5, 2.5)
    assert list(battle.map.terrain.rough) == [(1, 3), (2, 3), (3, 3), (4, 3)]
    assert battle.sight.explored.bounds() == (0.25, 0.25, 1, 0.75)
    assert saved.log[0].seen.actor.name == "Ёж №2"


def test_a_campaign_of_format_1_opens_whole():
    saved = load_campaign(FORMATS / "1.hexcampaign")
    campaign, (record,) = saved.campaign, saved.campaign.battles
    leader, _, fencer = campaign.party
    assert ledger.gains(campaign) == {"Leader": 7, "Mage": 0, "Fencer": 7}
    assert [ledger.free_points(campaign, member) for member in campaign.party] == [7, 2, 3]
    assert (leader.lost, leader.own_dice) == (5, True)
    assert (fencer.character.level("Broadsword"), fencer.spare[0].hours) == (14, 6)
    assert (record.name, str(record.date), record.rounds, record.fell) == (
        "Брод",
        "2026-03-14",
        7,
        ("Fencer",),
    )
    assert unpack_battle(record, saved.battles[record.digest]) == load_battle(FORMATS / "1-full.hexbattle")


def test_a_library_of_format_1_opens_whole():
    sheet = load_battle(FORMATS / "1-full.hexbattle").battle.figures[0].character
    character, party, weapon, armor = read_things(FORMATS / "1.hexlibrary")
    assert (character, weapon, armor) == (sheet, sheet.weapons[0], sheet.armor[0])
    assert (party.name, party.members[0].character, party.members[0].lost) == ("Отряд", sheet, 5)


def test_no_saved_field_is_added_without_raising_the_format():
    assert saved_fields() == listed(FORMAT), "run: python -m tests.support.saved_fields"


@pytest.mark.parametrize("number", RELEASED)
def test_the_fields_of_a_released_format_are_frozen_and_still_read(number):
    lines = listing(number).read_text(encoding="utf-8").encode()
    assert hashlib.sha256(lines).hexdigest()[:16] == RELEASED[number]
    assert listed(number) - saved_fields() == set(), "a field that was renamed or removed needs a migration"


def test_every_kind_of_file_can_reach_the_format():
    lists = (
        migrations.MIGRATIONS,
        migrations.CAMPAIGN_MIGRATIONS,
        migrations.LIBRARY_MIGRATIONS,
        migrations.RULES_MIGRATIONS,
    )
    assert {len(steps) + 1 for steps in lists} == {FORMAT}


def test_old_campaigns_and_libraries_are_saved_whole_in_the_format_of_today(tmp_path):
    campaign, things = load_campaign(FORMATS / "1.hexcampaign"), read_things(FORMATS / "1.hexlibrary")
    save_campaign(tmp_path / "a.hexcampaign", campaign)
    write_things(tmp_path / "a.hexlibrary", things)
    assert load_campaign(tmp_path / "a.hexcampaign") == campaign
    assert read_things(tmp_path / "a.hexlibrary") == things
    for file, document in (("a.hexcampaign", "campaign.json"), ("a.hexlibrary", "library.json")):
        assert read_archive(tmp_path / file, document).json(document)["format"] == FORMAT


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_file_written_by_hand_may_use_every_field_whatever_its_format_says(number, tmp_path):
    save_battle(tmp_path / "a.hexbattle", saved := everything())
    archive = read_archive(tmp_path / "a.hexbattle", "battle.json")
    data = json.loads(archive.documents["battle.json"]) | {"format": number}
    assert from_json(data, archive.pictures)[0] == saved.battle


def test_a_recovery_file_of_format_1_opens_whole_with_its_history(tmp_path):
    saved = load_battle(FORMATS / "1-full.hexbattle")
    again = Document(Battle())
    Recorder(again).resume(shutil.copy(FORMATS / "1-recovery.sqlite", tmp_path / "old.sqlite"))
    assert again.battle == Battle()
    again.undo()
    assert (again.battle, tuple(again.log)) == (saved.battle, saved.log)


def test_every_field_of_today_survives_a_save(tmp_path):
    saved = everything()
    save_battle(tmp_path / "a.hexbattle", saved)
    assert load_battle(tmp_path / "a.hexbattle") == saved


def test_every_field_of_today_survives_a_crash():
    saved = everything()
    document = Document(saved.battle, saved.log)
    Recorder(document)
    document.commit(Change(Msg("Clear"), Battle()))
    crash(document)
    again = Document(Battle())
    Recorder(again).resume(recoverable()[0].journal)
    again.undo()
    assert (again.battle, tuple(again.log)) == (saved.battle, saved.log)


def test_the_manuals_example_opens(tmp_path):
    manual = (FORMATS.parents[2] / "docs" / "files.md").read_text(encoding="utf-8")
    (tmp_path / "a.json").write_text(manual.split("```json")[1].split("```")[0], encoding="utf-8")
    assert load_battle(tmp_path / "a.json").battle.current.name == "Knife"
