"""Rule files, as the program writes them and as people do; and the command line's use of them."""

import json

import pytest

from hexbattle.campaign.campaign import Campaign
from hexbattle.rules.ruleset import RuleSet
from hexbattle.storage import rule_sets
from hexbattle.storage.battles import Saved, load_battle, save_battle
from hexbattle.storage.campaigns import SavedCampaign, load_campaign, save_campaign
from hexbattle.storage.rule_files import is_rule_file, read_rules, write_rules
from hexbattle.text.house_labels import SWITCHES
from tests.support.battles import duel
from tests.support.commands import hexbattle
from tests.support.everything import FORMATS

WRITTEN = {"name": "Наш стол", "edition": "4e", "house": {"wounding": {"cut": 2}, "graze": "1/3"}}
OURS = RuleSet(**WRITTEN)
BLOW = ("--attacker", "A", "--target", "B")


def written(folder, data, name="ours.hexrules", encoding="utf-8"):
    (folder / name).write_text(json.dumps(data, ensure_ascii=False), encoding=encoding)
    return folder / name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("data", [{"format": 1, "rules": WRITTEN}, {"rules": WRITTEN}, WRITTEN])
def test_a_rule_file_reads_the_same_however_it_was_saved(tmp_path, data, encoding):
    path = written(tmp_path, data, "ours.hexrules.txt", encoding)
    assert is_rule_file(path) and read_rules(path) == OURS


def test_values_are_read_as_people_type_them(tmp_path):
    house = {
        "wounding": {"cut": "x2"},
        "graze": "⅓",
        "critical_damage": " Maximum",
        "shock_cap": "−0",
        "guard": "нет",
    }
    read = read_rules(written(tmp_path, {"rules": {"edition": "4E", "house": house}}))
    meant = WRITTEN["house"] | {"critical_damage": "maximum", "shock_cap": 0, "guard": False}
    assert read == RuleSet(edition="4e", house=meant)


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (
            {"rules": {"house": {"grase": 1}}},
            "In rules > house: unknown field “grase” (did you mean “graze”?)",
        ),
        ({"rules": {"house": {"nick": 0}}}, "In rules > house > nick: it must be above 0"),
        ({"rules": {}, "rulez": {}}, "unknown field “rulez”"),
        ({"format": 99, "rules": {}}, "from a newer hexbattle"),
        ({"format": 1}, "holds no rules"),
        ({"version": 5, "profile": {}}, "holds no rules"),
    ],
)
def test_a_bad_rule_file_is_refused_by_name_and_nothing_is_written(tmp_path, data, fault):
    save_battle(battle := tmp_path / "a.json", Saved(duel()))
    ran = hexbattle(
        "attack", battle, *BLOW, "--rules", written(tmp_path, data), "--save", tmp_path / "b.json"
    )
    assert (ran.code, (tmp_path / "b.json").exists()) == (2, False)
    assert "ours.hexrules: " in ran.err and fault in ran.err


def test_rules_survive_in_a_rule_file_a_battle_and_a_campaign(tmp_path):
    write_rules(tmp_path / "a.hexrules", OURS)
    save_battle(tmp_path / "a.hexbattle", Saved(duel(**WRITTEN)))
    save_campaign(tmp_path / "a.hexcampaign", SavedCampaign(Campaign(rules=OURS)))
    assert load_campaign(tmp_path / "a.hexcampaign").campaign.rules == OURS
    assert {read_rules(tmp_path / f"a.{kind}") for kind in ("hexrules", "hexbattle", "hexcampaign")} == {OURS}
    assert not is_rule_file(tmp_path / "a.hexbattle")


@pytest.mark.parametrize(
    "command",
    [("attack", *BLOW, "--seed", 4), ("odds", *BLOW), ("moves", "--figure", "A"), ("show",)],
    ids=lambda command: command[0],
)
def test_a_command_with_rules_answers_as_if_the_battle_had_them(tmp_path, command):
    rules = WRITTEN | {"house": WRITTEN["house"] | {"armor_weight": 9}}
    save_battle(plain := tmp_path / "plain.json", Saved(duel()))
    save_battle(own := tmp_path / "own.json", Saved(duel(**rules)))
    name, *words = *command, "--json"
    given = hexbattle(name, plain, *words, "--rules", written(tmp_path, {"rules": rules})).json
    assert hexbattle(name, plain, *words).json != given == hexbattle(name, own, *words).json
    assert load_battle(plain).battle.rules == RuleSet()


def test_show_names_what_a_campaign_a_library_and_a_rule_file_hold(tmp_path):
    awards = {"modules": [{"sessions": [{"awards": [{"character": "Fencer"}]}]}]}
    expected = {
        FORMATS / "1.hexcampaign": ("campaign", ["Leader", "Mage", "Fencer"]),
        written(tmp_path, awards, "awards.json"): ("campaign", ["Fencer"]),
        FORMATS / "1.hexlibrary": ("library", ["Ёж №2", "Отряд", "Ёж №2", "Ёж №2"]),
        written(tmp_path, {"rules": WRITTEN}): ("rules", ["wounding", "graze"]),
    }
    for path, (kind, names) in expected.items():
        report = hexbattle("show", path, "--json").json
        assert (report["kind"], report["names"]) == (kind, names)
    assert "Wounding: cutting: 1.5 → 2" in hexbattle("show", tmp_path / "ours.hexrules").out


def test_a_battle_of_rules_alone_still_shows_as_a_battle(tmp_path):
    report = hexbattle("show", written(tmp_path, {"rules": {"edition": "4e"}}, "a.json"), "--json").json
    assert (report["width"], report["figures"], report["kind"]) == (40, [], "rules")


def test_sets_are_kept_by_name_and_a_damaged_one_hides_no_other():
    rule_sets.keep(OURS)
    rule_sets.keep(again := OURS.but(name="НАШ СТОЛ", shock=False))
    rule_sets.keep(odd := OURS.but(name="../a:b*"))
    written(rule_sets.kept_folder(), {"rules": {}}, "Copied in.hexrules")
    written(rule_sets.kept_folder(), {"rules": 7}, "bad.hexrules")
    sets, (fault,) = rule_sets.kept_sets()
    assert sets == [odd, RuleSet(name="Copied in"), again] and "bad.hexrules" in str(fault)
    rule_sets.forget("copied in")
    assert rule_sets.kept_sets()[0] == [odd, again]


def test_every_switch_has_a_label():
    assert RuleSet.model_fields.keys() - SWITCHES.keys() == {"name", "house"}
