"""`--shots`, `--hex` and `--dive`."""

import json
from fractions import Fraction

import pytest

from hexbattle.storage.battles import Saved, save_battle
from tests.support.commands import hexbattle
from tests.support.guns import field, gunner


@pytest.fixture
def run(tmp_path):
    sheet = gunner(14, damage="1d pi", rof=10, rcl=2, shots=30)
    sheet["weapons"][0]["modes"].append({"name": "shell", "damage": "2d cr ex", "range": "50"})
    save_battle(tmp_path / "b.json", Saved(field(sheet, [12, 6], [13, 6])))
    return lambda command, *words: hexbattle(command, tmp_path / "b.json", *words)


def answer(ran):
    assert ran.code == 0, ran.err
    return json.loads(ran.out)


def test_only_a_burst_reports_hits_and_a_miss_has_none(run):
    at_b = "attack", "--attacker=A", "--target=B", "--defense=none", "--json"
    assert "hits" not in answer(run(*at_b, "--shots=1"))
    missed = answer(run(*at_b, "--shots=5", "--roll=attack=15"))
    assert (missed["skill"], missed["hits"], missed["injury"]) == (11, 0, 0)


def test_a_hex_takes_the_mode_that_spreads_and_lists_its_victims(run):
    rolls = "--roll=attack=9", "--roll=damage=12", "--roll=defense=15"
    told = answer(run("attack", "--attacker=A", "--hex=12,6", "--dive=C", *rolls, "--json"))
    assert (told["center"], told["injury"], told["defense"], told["hp"]) == ([12, 6], 16, None, None)
    assert [(victim["name"], victim["injury"]) for victim in told["victims"]] == [("B", 12), ("C", 4)]
    assert "lying" in next(one for one in told["figures"] if one["name"] == "C")["conditions"]
    acted = answer(run("act", "blast", "--figure=A", "--hex=12,6", *rolls, "--json"))
    assert (acted["result"], acted["skill"]) == ("success", 14)


def test_the_odds_of_a_blast_count_a_miss_that_lands_near(run):
    told = answer(run("odds", "--attacker=A", "--target=B", "--mode=shell", "--json"))
    assert 1 - Fraction(told["injury"]["0"]) > Fraction(told["hit"])
    assert "C. Expected injury" in run("odds", "--attacker=A", "--hex=12,6").out


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (("--target=B", "--shots=0"), "from 1 to 300"),
        (("--target=B", "--shots=99999999999"), "from 1 to 300"),
        (("--target=B", "--shots=11"), "rate of fire is 10"),
        (("--target=B", "--dive=C"), "only from a blast"),
        (("--hex=999,6",), "off the map"),
        (("--hex=12,6", "--target=B"), "not allowed with"),
        (("--hex=12,6", "--weapon=punch"), "can be aimed at a hex"),
    ],
)
def test_refusals(run, words, reason):
    ran = run("attack", "--attacker=A", *words)
    assert ran.code == 2 and reason in ran.err
