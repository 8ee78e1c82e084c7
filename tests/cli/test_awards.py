import json

import pytest

from hexbattle.folders import SAMPLES
from hexbattle.storage.campaigns import SavedCampaign, save_campaign
from tests.support.campaigns import RESCUE, award, module, rescued
from tests.support.commands import hexbattle


@pytest.fixture
def awards(tmp_path):
    def run(*modules, encoding="utf-8", **more):
        path = tmp_path / "campaign.json"
        path.write_text(json.dumps({"format": 1, "modules": modules, **more}, ensure_ascii=False), encoding)
        return hexbattle("awards", path, "--json")

    return run


def test_the_example_gives_7_0_and_7(awards):
    assert awards(RESCUE).json == {"Leader": 7, "Mage": 0, "Fencer": 7}


def test_an_unfinished_module_gives_nothing_yet(awards):
    assert awards(RESCUE, module([award("Leader", 4), award("Thief", 4)], finished=False)).json == {
        "Leader": 7,
        "Mage": 0,
        "Fencer": 7,
        "Thief": 0,
    }


def test_scores_may_be_left_out_or_differ_by_character(awards):
    assert awards(module([{"character": "A", "progress": 3}, {"character": "B", "roleplay": 1}])).json == {
        "A": 3,
        "B": 1,
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_russian_names_in_any_encoding(awards, encoding):
    assert awards(module([award("Разбойник Ёж №2", 2)]), encoding=encoding).json == {"Разбойник Ёж №2": 2}


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("roleplay", value) for value in (6, -6, 1.5, True, "fine")),
        *(("progress", value) for value in (5, -3)),
        *(("failure", value) for value in (-1, -3, -6, 4)),
        ("bonus", 100),
        ("character", " "),
        ("luck", 1),
    ],
)
def test_a_bad_score_is_refused_by_name_even_in_an_open_module(awards, field, value):
    ran = awards(module([award("Mage") | {field: value}], finished=False))
    assert (ran.code, ran.out) == (2, "")
    assert field in ran.err


def test_other_faults_are_named(awards):
    assert "Mage is listed twice" in awards(module([award("Mage"), award("Mage")])).err
    assert "“MAGE” and “Mage” look like one" in awards(module([award("Mage")], [award("MAGE")])).err
    assert "newer hexbattle" in awards(RESCUE, format=3).err
    assert "a battle, not a campaign" in hexbattle("awards", SAMPLES / "duel.json").err


def test_a_saved_campaign_for_people(tmp_path):
    save_campaign(path := tmp_path / "roads.hexcampaign", SavedCampaign(rescued()))
    assert hexbattle("awards", path).out == "Leader  7 points\nMage    0 points\nFencer  7 points\n"
    assert "| Mage | +1 | −1 | 0 | **0** |" in hexbattle("awards", path, "--markdown").out
