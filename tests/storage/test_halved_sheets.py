"""Sheets that the first release imported with low FP, and so with their halving as offsets."""

import json

import pytest

from hexbattle.document.opening import open_battle
from hexbattle.rules import derived
from hexbattle.rules.defense import dodge_score
from hexbattle.storage.campaigns import load_campaign
from hexbattle.storage.library import read_things

HALVED = {"name": "Ann", "source": "ann", "hp": 10, "fp": 10, "offsets": {"move": -2, "dodge": -4}}


def written(path, **fields):
    path.write_text(json.dumps({"format": 1, **fields}), encoding="utf-8")
    return path


def agility(tmp_path, character, **state):
    """As it opens, and when it has recovered."""
    figures = [{"name": "Ann", "hex": [2, 2], "character": character, **state}]
    battle = open_battle(written(tmp_path / "old.json", rules={"edition": "4e"}, figures=figures)).battle
    states = (battle.figures[0], battle.figures[0].but(fatigue=0, lost=0))
    return [(derived.move(each, battle.rules), dodge_score(each, battle.rules)) for each in states]


def test_it_is_halved_once_and_recovers(tmp_path):
    assert agility(tmp_path, HALVED, fatigue=9) == [(3, 4), (5, 8)]
    assert agility(tmp_path, HALVED) == [(5, 8), (5, 8)]
    hurt_too = HALVED | {"offsets": {"move": -1, "dodge": -2}}
    assert agility(tmp_path, hurt_too, fatigue=9, lost=9) == [(2, 2), (5, 8)]


@pytest.mark.parametrize("other", [{"source": ""}, {"fp": 0}, {"offsets": {"move": -2}}])
def test_offsets_with_another_cause_stay(tmp_path, other):
    assert agility(tmp_path, HALVED | other)[0][0] == 3


def test_a_sheet_that_was_saved_hurt_but_not_tired_keeps_its_offsets(tmp_path):
    laden = HALVED | {"move": 4, "gear_weight": 30, "offsets": {"move": -1, "dodge": -1}}
    assert agility(tmp_path, laden, lost=8)[0] == (1, 3)


def test_the_library_and_the_campaign_are_mended_too(tmp_path):
    member = {"name": "Ann", "character": HALVED, "fatigue": 9}
    shelf = written(
        tmp_path / "a.hexlibrary", characters=[HALVED], parties=[{"name": "We", "members": [member]}]
    )
    entry, party = read_things(shelf)
    campaign = load_campaign(written(tmp_path / "c.json", party=[member], modules=[])).campaign
    for character in (entry, party.members[0].character, campaign.party[0].character):
        assert (character.offsets.move, character.offsets.dodge) == (0, 0)
