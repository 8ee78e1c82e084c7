"""`hexbattle act`."""

import ast
import json
from pathlib import Path

import pytest

from hexbattle.battle.actions.action import Action
from hexbattle.battle.actions.choices import Amount, Switch
from hexbattle.battle.actions.listing import KINDS
from hexbattle.battle.actions.outcome import Outcome
from hexbattle.battle.events import Change
from hexbattle.cli import act as act_module
from hexbattle.cli.playing import ROLL_DICE
from hexbattle.frozen import frozen
from hexbattle.messages import Msg
from hexbattle.storage.battles import load_battle
from tests.support.battles import BOW, KNIFE, SWORD, figure, twin
from tests.support.commands import hexbattle

ROOT = Path(__file__).parents[2]


@pytest.fixture
def path(tmp_path):
    figures = [
        figure("A", [2, 6], character=twin(SWORD, KNIFE, BOW)),
        figure("B", [3, 6], "foes", facing=3, fatigue=2),
    ]
    written = tmp_path / "battle.json"
    battle = {"format": 1, "rules": {"edition": "4e"}, "map": {"width": 30, "height": 20}, "figures": figures}
    written.write_text(json.dumps(battle), encoding="utf-8")
    return written


@pytest.fixture
def act(path):
    def run(words, name="A"):
        return hexbattle("act", path, *words.split(), "--figure", name, "--save", path, "--json")

    return run


def saved(path, name="A"):
    return load_battle(path).battle.figure(name)


def entry(ran, name):
    return next(figure for figure in ran.json["figures"] if figure["name"] == name)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.key)
@pytest.mark.parametrize("more", [(), ("--force",), ("--target", "B"), ("--hex", "2,8")])
def test_every_action_answers_or_says_why_not(path, kind, more):
    ran = hexbattle("act", path, kind.key, "--figure", "A", *more)
    assert (ran.code, bool(ran.out), bool(ran.err)) in ((0, True, False), (2, False, True))


def test_a_feint_gives_its_result_and_skill(act):
    won = act("feint --target B --roll contest=8 --roll resist=12").json
    assert (won["result"], won["skill"]) == ("success", 14)
    assert act("feint --roll contest=12 --roll resist=8").json["result"] == "failure"


def test_an_attack_takes_the_flags_of_the_attack_command(act):
    ran = act("attack --target B --modifier -2 --defense none --roll attack=9 --roll damage=2")
    assert (ran.json["result"], ran.json["skill"], entry(ran, "B")["hp"]) == ("success", 12, 8)


def test_it_asks_neither_whose_turn_it_is_nor_who_has_acted(act, path):
    assert act("wait", "B").json["skill"] is None
    assert act("concentrate").code == 0
    assert "all_out_defense" in entry(act("all-out-defense --guard dodge"), "A")["conditions"]
    assert act("drop").code == 0
    assert saved(path).has_acted
    assert entry(act("move --hex 5,6", "B"), "B")["hex"] == [5, 6]


def test_a_walk_out_of_turn_counts_its_steps_and_leaves_the_turn_where_it_was(act, path):
    turn = load_battle(path).battle.turn
    assert turn != saved(path, "B").id
    assert act("move --hex 5,6", "B").code == 0
    assert act("slam --target A --defense none --roll attack=16", "B").code == 0
    assert load_battle(path).battle.turn == turn
    assert saved(path, "B").steps > 1
    assert not saved(path, "B").has_acted


def test_a_contest_is_told_by_the_score_less_the_roll(path):
    battle = json.loads(path.read_text("utf-8"))
    battle["rules"] = {"edition": "3e"}
    battle["figures"][0]["character"] = {"dx": 17}
    path.write_text(json.dumps(battle), encoding="utf-8")
    ran = hexbattle("act", path, "grapple", "--figure=A", "--roll=contest=17")
    assert "17 vs 20: success by 3" in ran.out


def test_figures_tell_fp_and_the_dodge_as_it_is_now(act, path):
    ran = act("change_posture --posture lying", "B")
    assert (entry(ran, "B")["fp"], entry(ran, "B")["dodge"], entry(ran, "A")["dodge"]) == (11, 5, 8)
    assert hexbattle("show", path, "--json").json["figures"] == ran.json["figures"]
    attacked = hexbattle("attack", path, "--attacker=A", "--target=B", "--roll=attack=16", "--json")
    assert entry(attacked, "B") == entry(ran, "B")


def test_a_ready_is_found_by_any_of_its_choices(act, path):
    assert act("ready --weapon bow").code == 0
    assert [weapon.name for weapon in saved(path).held] == ["Bow"]
    assert act("ready --task stow").code == 0
    assert not saved(path).held


def test_a_hex_may_be_negative(act):
    assert entry(act("move --hex -1,6"), "A")["hex"] == [-1, 6]


def test_ending_the_turn_takes_the_rolls_that_begin_the_next(act, path):
    battle = json.loads(path.read_text("utf-8"))
    battle["figures"][1]["hp"] = 0
    path.write_text(json.dumps(battle), encoding="utf-8")
    assert "unconscious" in entry(act("end_turn --roll consciousness=17"), "B")["conditions"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("dance", "“dance” is no action; there are: attack"),
        ("move", "choose a hex"),
        ("move --hex north", "write it like 4,6"),
        ("move --hex 999999999999,1 --force", "off the map"),
        ("move --hex 2,16", "too little Move"),
        ("feint --target Z", "no figure is named “Z”"),
        ("feint --target A --force", "itself"),
        ("aim", "nothing to shoot"),
        ("wait --turns 3", "--turns does not apply to wait"),
        ("attack --turns 3", "--turns does not apply to attack"),
        ("advance --turns 61", "from 1 to 60"),
        ("advance --turns 0", "from 1 to 60"),
        ("change_posture --posture flying", "choose one of kneeling, sitting, lying"),
        ("drop --weapon Bow", "choose one of Broadsword"),
        ("door --force", "no door"),
        ("fall --yards=", "give a whole number"),
        ("drop --weapon=", "choose one of Broadsword"),
        ("change_posture --posture=", "choose one of kneeling"),
        ("attack --hex 3,6", "--hex does not apply to attack"),
        ("feint --hex 3,6", "--hex does not apply to feint"),
        ("feint --roll contest=2", "3d shows 3 to 18"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(act, path, words, cause):
    before = path.read_bytes()
    ran = act(words)
    assert (ran.code, ran.out, path.read_bytes()) == (2, "", before)
    assert cause in ran.err


def test_a_new_action_needs_no_code_here(act, monkeypatch):
    @frozen
    class Sprint(Action):
        laps: int = 1
        up_hill: bool = False
        key, name, icon = "sprint", Msg("Sprint"), "move"

        def choices(self, battle):
            return Amount("laps", self.name, self.laps, 1, 9), Switch("up_hill", self.name, self.up_hill)

        def carry_out(self, battle, table, force):
            tired = self.actor(battle).but(fatigue=self.laps * (2 if self.up_hill else 1))
            return Outcome(Change(self.name, battle.with_figures(tired)))

    monkeypatch.setattr(act_module, "KINDS", (*KINDS, Sprint))
    assert entry(act("sprint --laps 3 --up-hill"), "A")["fp"] == 7


def test_every_roll_of_an_action_can_be_given():
    asked = {
        call.args[0].value
        for package in ("rules", "battle")
        for source in (ROOT / "hexbattle" / package).rglob("*.py")
        for call in ast.walk(ast.parse(source.read_bytes()))
        if isinstance(call, ast.Call) and getattr(call.func, "attr", "") == "roll" and call.args
        if isinstance(call.args[0], ast.Constant)
    }
    assert asked - set(ROLL_DICE) == {
        "check",
        "recovery",
    }  # the GM's own roll and a day's rest are no actions
