"""Log lines that once said the wrong thing, or said it too often."""

import json
import re
from functools import partial

import pytest

from hexbattle.battle.events import entries
from hexbattle.battle.fight import rulings
from hexbattle.battle.fight.attacks import attack, usual_strike
from hexbattle.battle.fight.engagement import situation
from hexbattle.battle.fight.turns import end_turn
from hexbattle.battle.players.witness import witnessed
from hexbattle.cli.main import main
from hexbattle.rules.arms import parse_reach
from hexbattle.rules.attack import why_not_reach
from hexbattle.rules.facts import EffectInjures, Recovered
from hexbattle.rules.fighter import Effect
from hexbattle.rules.situation import Orders, Strike
from hexbattle.rules.table import RollingTable, Table
from hexbattle.storage.battles import Saved, save_battle
from hexbattle.text import say, tr
from hexbattle.text.catalog import speaking
from hexbattle.text.chronicle import log_markdown
from hexbattle.text.events import details, headline, outcome
from hexbattle.text.facts import spell_out
from hexbattle.text.isolation import isolated, unisolated
from hexbattle.text.labels import effect_name
from hexbattle.ui.projector.results import floats, last_result
from hexbattle.ui.scene.results import results
from tests.support.battles import duel, twin, weapon
from tests.support.fights import dice, fight
from tests.support.hebrew import DAVID, GALIT, hebrew, left_to_right
from tests.support.secrets import blow


def test_the_arrow_between_hebrew_names_points_at_the_victim(qapp):
    assert not left_to_right(f"{DAVID} → {GALIT}", DAVID, GALIT)
    fight = hebrew()
    log = witnessed(fight, blow(fight, "A", "B")).events
    exported = next(line for line in log_markdown("Duel", log).splitlines() if "→" in line)
    assert left_to_right(headline(log[0]), DAVID, GALIT, "injury")
    assert left_to_right(exported, DAVID, GALIT, "injury")
    assert left_to_right(last_result([log[0].seen]).title, DAVID, GALIT)


def test_a_name_in_any_message_is_isolated_once_and_other_names_not_at_all(qapp):
    text = tr("{name} wins by {margin}", name=DAVID, margin=3)
    assert left_to_right(text, DAVID, "wins", "3")
    assert tr("{text} (secret)", text=text) == f"{text} (secret)"
    assert unisolated(text) == f"{DAVID} wins by 3"
    assert [isolated(name) for name in ("Aldo", "Ёж", "")] == ["Aldo", "Ёж", ""]


def test_json_holds_hebrew_names_as_they_are(tmp_path, capsys):
    save_battle(tmp_path / "duel.json", Saved(hebrew()))
    main(["attack", str(tmp_path / "duel.json"), "--attacker", DAVID, "--target", GALIT, "--json"])
    main(["show", str(tmp_path / "duel.json"), "--json"])
    printed = capsys.readouterr().out
    assert not re.search("[\u200e\u2066-\u2069]", printed)
    assert {f["name"] for f in json.loads(printed.splitlines()[-1])["figures"]} == {DAVID, GALIT}


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"tactical": True}, "Facing and tactical movement is on"),
        ({"hit_locations": False, "shock": False}, "Hit locations is off; Shock is off"),
        ({"edition": "4e", "damage": "fixed"}, "Fourth edition · Fixed damage"),
    ],
)
def test_the_log_names_the_rule_that_changed(changes, told):
    fight = duel()
    fight = fight.but(rules=type(fight.rules)())
    change = rulings.set_rules(fight, fight.rules.but(**changes))
    assert headline(change.events[0]) == f"Rule set: {told}"


@pytest.mark.parametrize(("contest", "resist", "word"), [(5, 15, "disarmed"), (15, 5, "holds on")])
def test_a_blow_at_the_weapon_floats_what_came_of_it(contest, resist, word):
    fight = duel()
    one, other = fight.figure("A"), fight.figure("B")
    usual = usual_strike(fight, one, other, situation(fight, one, other))
    table = RollingTable(given={"attack": [7], "defense": [16], "contest": [contest], "resist": [resist]})
    change = attack(fight, "A", "B", Orders(Strike(usual.weapon, usual.mode, "weapon")), table, True).change
    seen = witnessed(fight, change).events[0].seen
    assert outcome(change.events[0]) == word
    assert [text for _, text, _ in results(fight, change)] == [word]
    assert [text for _, text, _ in floats(seen)] == [word]


def test_clicks_on_the_arrows_of_a_number_make_one_line():
    fight, log = duel(), []
    full = fight.hp(fight.figure("A"))
    set_fatigue = partial(rulings.set_fatigue, table=Table())
    steps = [(set_fatigue, "A", n) for n in (1, 2, 3)] + [(set_fatigue, "B", 1)]
    for edit, who, value in steps + [(rulings.set_hp, "A", full - n) for n in (1, 2)]:
        change = edit(fight, who, value)
        fight, log = change.battle, [*log, *change.events]
    assert [headline(told) for told, _ in entries(log)] == [
        "A: fatigue spent: 3",
        "B: fatigue spent: 1",
        f"A: HP {full} → {full - 2}",
    ]


def test_a_refusal_gives_the_reach_as_russian_writes_it(russian):
    fight = duel()
    one, other = fight.figure("A"), fight.figure("B")
    weapon = one.character.weapons[0]
    long = weapon.modes[0].but(reach=parse_reach("1,2"))
    far = situation(fight, one, other.but(hex=one.hex._replace(q=one.hex.q + 4)))
    assert say(why_not_reach(one, weapon, long, far)).endswith("досягаемость 1–2")


@pytest.mark.parametrize(
    ("ammo", "line"), [(1, "the second blow cannot be struck"), (2, "blow 3 cannot be struck")]
)
def test_a_lost_blow_has_its_own_number(ammo, line):
    pistol = weapon("Pistol", "1 pi", None, ammo=ammo, mode={"range": "100/1000", "shots": 6})
    ground = duel(twin(pistol, traits=["extra_attack 2"]), yards=5, edition="4e")
    fought = fight(ground, options={"extra_attack": 2}, defense="none")
    assert unisolated(details(fought.change.events[-1])[-1]) == line


def test_a_beasts_limb_has_a_beasts_name_from_its_crippling_to_its_end():
    numb = Effect(kind="crippled", limb="weapon_arm", turns=1)
    change = rulings.add_effect(duel(twin(body="beast"), twin()), ["A", "B"], numb)
    lines = [headline(event) for event in change.events]
    lines += [headline(event) for event in rulings.remove_effect(change.battle, "A", numb).events]
    assert ["foreleg" in line for line in lines] == [True, False, True]
    ground, told = change.battle, []
    for _ in range(4):
        change = end_turn(ground, dice())
        ground, told = change.battle, [*told, *(line for event in change.events for line in details(event))]
    assert sorted("foreleg" in line for line in told if "no longer" in line) == [False, True]


def test_a_spells_effect_has_its_russian_name_wherever_it_is_told():
    glare = Effect(kind="named", name="Blinding Glare", turns=2)
    events = rulings.add_effect(duel(), ["A"], glare).events
    facts = Recovered("A", "named", name=glare.name), EffectInjures("A", glare.name, 1)
    with speaking("ru"):
        lines = [
            effect_name(glare),
            headline(events[0]),
            "".join(spell_out(facts[:1], {}, "A")),
            "".join(spell_out(facts[1:], {}, "A")),
        ]
    assert all("Слепящий блеск" in line for line in lines), lines


@pytest.mark.parametrize(("total", "part"), [(6, "arm"), (8, "arm"), (7, "hand")])
def test_the_chart_names_no_side_that_a_die_then_chooses(total, part):
    fought = fight(duel(), {"location": total, "side": 4}, at="random")
    assert f"hit location {total}: {part}; which side 4: the left one" in unisolated(
        "; ".join(details(fought.change.events[0]))
    )
