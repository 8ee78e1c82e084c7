"""What each tactic does in a given place."""

import random

import pytest

from hexbattle.battle.actions.attack import Attack
from hexbattle.battle.tactics.playing import decision, play_turn, turns_of, winner
from hexbattle.hexes import Hex
from hexbattle.rules.locations import ARMOR_ON, locations
from hexbattle.rules.table import RollingTable
from hexbattle.storage import starter
from tests.support.battles import AXE, BOW, KNIFE, SWORD, battle, duel, figure, twin, weapon
from tests.support.fights import dice

PLAIN = {"tactic": "plain"}
MISSES = {"attack": 16}
PIKE = weapon("Pike", "thr+3 imp", "1,2")
WALL = [{"from": [8.2, -1], "to": [8.2, 4.7]}, {"from": [8.2, 5.7], "to": [8.2, 21]}]
DOOR = {"from": [8.2, 4.7], "to": [8.2, 5.7], "kind": "door"}


def keys(scene, table=None, at_the_table=False):
    return [plan.action.key for plan in play_turn(scene, table or dice(**MISSES), at_the_table).plans]


def blow_of(scene):
    plans = play_turn(scene, dice(**MISSES), False).plans
    return next(plan.action for plan in plans if isinstance(plan.action, Attack))


def played(scene, seed=1, rounds=100):
    return list(turns_of(scene, RollingTable(random.Random(seed)), rounds))


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        (duel(a_state=PLAIN), ["attack"]),
        (duel(a_state=PLAIN, yards=4), ["move", "attack"]),
        (duel(a_state=PLAIN, yards=20), ["move"]),
        (duel(a_state=PLAIN, yards=0), ["move", "attack"]),
        (duel(a_state=PLAIN | {"facing": 3}, tactical=True), ["face", "attack"]),
        (duel(a_state=PLAIN | {"stunned": True}), ["do_nothing"]),
        (duel(a_state=PLAIN | {"posture": "lying"}), ["change_posture"]),
        (duel(twin(BOW), a_state=PLAIN, yards=6), ["attack"]),
        (duel(twin(BOW | {"ammo": 0}, SWORD), a_state=PLAIN, yards=9), ["ready", "move"]),
        (duel(twin(BOW | {"ammo": 0}), a_state=PLAIN), ["attack"]),
        (
            duel(twin(AXE), a_state=PLAIN | {"gear": [{"weapon": "w1", "held": True, "readies": 1}]}),
            ["ready"],
        ),
    ],
)
def test_a_plain_turn(scene, expected):
    assert keys(scene) == expected


def test_plain_strikes_the_torso_with_no_options_and_never_retreats():
    orders = blow_of(duel(a_state=PLAIN, b_state=PLAIN, edition="4e")).orders
    assert (orders.first.at, orders.all_out, orders.options, orders.first.retreat) == (
        "torso",
        None,
        {},
        False,
    )
    assert blow_of(duel(a_state=PLAIN)).orders.first.retreat


def test_nobody_retreats_in_a_players_name():
    scene = battle(figure("A", [2, 6], "foes", **PLAIN), figure("B", [3, 6], "party", facing=3))
    assert not decision(scene).plan.action.orders.first.retreat
    assert decision(scene, at_the_table=False).plan.action.orders.first.retreat


def test_plain_fetches_the_sword_that_it_lost():
    scene = duel(a_state=PLAIN, yards=15)
    sword, a = scene.figure("A").held[0], scene.figure("A")
    scene = battle(
        figure("A", [2, 6], character=twin() | {"weapons": []}, **PLAIN),
        figure("B", [20, 6], "foes"),
        dropped=[{"weapon": sword, "hex": [2, 9], "owner": a.id}],
    )
    assert play_turn(scene, dice(), False).change.battle.figure("A").held[0].name == sword.name


def test_skilled_strikes_where_the_armor_is_not():
    plated = twin(armor=[{"pd": 0, "dr": 30, "covers": ["torso"]}])
    assert blow_of(duel(b=plated)).orders.first.at not in ("torso", "vitals")


def test_skilled_goes_all_out_only_when_that_is_safe():
    quick = twin(skill=16, shield="medium", skills={"Shield": 16})
    assert blow_of(duel(quick, quick, edition="4e")).orders.all_out is None
    assert blow_of(duel(quick, quick, b_state={"stunned": True}, edition="4e")).orders.all_out
    assert blow_of(duel(quick, quick, a_state={"tactic": "reckless"}, edition="4e")).orders.all_out


def test_skilled_keeps_its_reach_and_goes_for_a_flank():
    after = play_turn(duel(twin(PIKE), yards=5), dice(**MISSES), False).change.battle
    assert after.figure("A").hex.distance(after.figure("B").hex) == 2
    scene = duel(b_state={"facing": 2}, tactical=True)
    turn = play_turn(scene, dice(**MISSES), False)
    assert turn.plans[0].action.key == "move"
    assert "flank" in str(turn.plans[0].why)


def test_skilled_aims_from_afar_and_draws_a_blade_when_it_is_caught():
    assert keys(duel(twin(BOW, skill=12), yards=14)) == ["aim"]
    empty = {"gear": [{"weapon": "w1", "held": True, "fired": 1}]}
    after = play_turn(duel(twin(BOW, KNIFE, SWORD), a_state=empty), dice(), False).change.battle
    assert [held.name for held in after.figure("A").held] == ["Broadsword"]


def test_skilled_casts_what_it_has_and_keeps_some_fatigue():
    bolt = {"name": "Bolt", "level": 16, "cost": "1-3", "damage": "1d burn"}
    mage = twin(KNIFE, skill=8, spells=[bolt], traits=["magery 2"])
    assert keys(duel(mage, yards=3))[0] == "cast"
    dear = mage | {"spells": [bolt | {"cost": "3"}]}
    assert "cast" not in keys(duel(dear, yards=3, a_state={"fatigue": 8}))


def test_no_grenade_is_thrown_among_friends():
    grenade = weapon("Grenade", "2d cr ex", None, mode={"range": "x3", "thrown": True})
    thrower, foe = (
        figure("A", [2, 6], character=twin(grenade, skill=18), **PLAIN),
        figure("B", [14, 6], "foes"),
    )
    assert keys(battle(thrower, foe)) == ["blast"]
    assert keys(battle(thrower, foe, figure("C", [14, 7])))[0] != "blast"


BREATH = weapon("Breath", "2d burn", None, mode={"range": "10", "cone": 5}) | {"natural": True}
FANGS = weapon("Fangs", "6d cut", "1") | {"natural": True}


@pytest.mark.parametrize("tactic", ["plain", "skilled", "reckless"])
def test_a_cone_is_aimed_at_the_hex_where_nobody_can_defend(tactic):
    scene = duel(twin(BREATH, skill=16), a_state={"tactic": tactic}, yards=4)
    turn = play_turn(scene, dice(attack=10, defense=5), False)
    assert [(plan.action.key, plan.action.direct) for plan in turn.plans] == [("blast", False)]
    assert turn.change.battle.figures[1].lost > 0


def test_a_weak_breath_beats_a_strong_bite_when_it_catches_a_crowd():
    beast = figure("A", [2, 6], character=twin(FANGS, BREATH, skill=16))
    crowd = [figure(f"B{q}", [q, 6], "foes") for q in range(3, 9)]
    assert keys(battle(beast, crowd[0]))[-1] == "attack"
    assert keys(battle(beast, *crowd))[-1] == "blast"


def test_a_poor_blow_is_not_aimed_at_a_small_part():
    scene = duel(twin(KNIFE, skill=9), twin(SWORD, skill=30, dr=3), a_state={"tactic": "reckless"})
    assert blow_of(scene).blow(scene).skill.total >= 7


def test_cautious_defends_when_hurt_and_gives_up_when_beaten():
    def turn(hp, yards=1):
        return keys(duel(a_state={"tactic": "cautious", "hp": hp}, yards=yards))

    assert turn(13) == ["attack"]
    assert turn(6) == ["all_out_defense"]
    assert turn(4) == ["surrender"]
    assert turn(4, yards=8)[0] == "move"


def test_a_guard_waits_until_a_foe_is_within_its_move():
    assert keys(duel(a_state={"tactic": "guard"}, yards=6)) == []
    assert keys(duel(a_state={"tactic": "guard"}, yards=5)) == ["move", "attack"]
    assert keys(duel(twin(BOW, skill=20), a_state={"tactic": "guard"}, yards=12))


def test_a_sheets_tactic_holds_unless_the_figure_has_its_own():
    sheet = twin(tactic="guard")
    assert keys(duel(sheet, yards=9)) == []
    assert keys(duel(sheet, yards=9, a_state=PLAIN)) == ["move"]


@pytest.mark.parametrize("tactical", [False, True])
def test_a_search_opens_a_door_but_a_secret_one_is_wall(tactical):
    def scene(**door):
        return duel(
            yards=12, b_state={"tactic": "guard"}, map={"walls": [*WALL, DOOR | door]}, tactical=tactical
        )

    turns = played(scene())
    assert "door" in [plan.action.key for turn in turns for plan in turn.plans]
    assert winner(turns[-1].change.battle)
    turns = played(scene(secret=True))
    assert len(turns) <= 3
    assert winner(turns[-1].change.battle) is None


def test_at_the_table_the_party_does_not_search_and_the_hidden_wait():
    scene = duel(yards=12, map={"walls": [*WALL, DOOR]})
    assert keys(scene, at_the_table=True) == []
    assert keys(scene)[0] == "move"
    lurking = duel(a_state={"hidden": True})
    assert keys(lurking, at_the_table=True) == []
    assert keys(lurking) == ["attack"]


def test_it_goes_where_it_last_saw_a_foe_and_not_where_the_foe_is():
    seen = {"last_seen": {"foe": "B", "hex": [-4, 14]}}
    scene = duel(yards=12, a_state=seen, map={"walls": [*WALL, DOOR]})
    assert decision(scene, False).plan.action.hex.distance(Hex(-4, 14)) == Hex(2, 6).distance(Hex(-4, 14)) - 5


@pytest.mark.parametrize("tactic", ["plain", "skilled", "reckless", "cautious", "guard"])
@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("unknown", [{"hex": [6, 7]}, {"hex": [3, 7], "hidden": True}, {"hex": [7, 4]}])
def test_a_foe_that_it_cannot_know_of_changes_no_choice(tactic, fog, unknown):
    known = figure("A", [4, 6], "foes", tactic=tactic), figure("B", [-1, 9], "party")
    ground = {"walls": [*WALL, DOOR], "fog": fog}
    other = figure("C", side="party", **unknown)

    def choices(*figures):
        return [plan.action for plan in play_turn(battle(*figures, map=ground), dice(**MISSES)).plans]

    assert choices(*known)
    assert choices(*known, other) == choices(*known)


def test_darkness_hides_a_foe_until_it_is_near():
    dark = {"light": -10, "lighting": True}
    assert "searches" in str(decision(duel(twin(BOW, skill=25), yards=9, map=dark), False).plan.why)
    lit = duel(twin(BOW, skill=25), yards=9, b_state={"light": 2}, map=dark)
    assert decision(lit, False).plan.action.key == "attack"


def test_no_roll_is_made_once_one_side_is_left():
    scene = duel(a_state=PLAIN | {"hp": -2}, b_state=PLAIN | {"hp": -2})
    after = play_turn(scene, dice(attack=16, consciousness=18), False).change.battle
    assert (winner(after), after.figure("A").is_down) == ("party", False)


def test_a_quick_figure_does_not_outrun_its_side():
    quick, foe = figure("A", [2, 6], character=twin(move=8)), figure("B", [24, 6], "foes")

    def yards(*figures):
        return play_turn(battle(*figures), dice(), False).change.battle.figure("A").hex.distance(Hex(2, 6))

    assert (yards(quick, foe), yards(quick, foe, figure("C", [2, 7]))) == (8, 5)


def test_a_poor_shot_is_taken_when_it_can_get_no_nearer():
    archer = twin(BOW, skill=8)
    assert "attack" not in keys(duel(archer, yards=12, map={"light": -5}))
    assert keys(duel(archer, map={"light": -5}))[0] == "attack"


@pytest.mark.parametrize("name", ["Dragon", "Young dragon"])
def test_every_dragon_of_the_library_breathes_on_a_crowd(name):
    dragon = next(sheet for sheet in starter.characters("opponents").values() if sheet.name == name)
    scene = battle(figure("A", [4, 6]), *(figure(f"B{q}", [q, 6], "foes") for q in (10, 11, 12)))
    assert keys(scene.with_figures(scene.figures[0].but(character=dragon, gear=())))[-1] == "blast"


def test_a_serpent_has_no_leg_to_strike():
    serpent = next(sheet for sheet in starter.characters("opponents").values() if "serpent" in sheet.name)
    scene = duel()
    parts = locations(scene.figures[0].but(character=serpent, gear=()), scene.rules)
    assert {ARMOR_ON.get(part) for part in parts}.isdisjoint({"arms", "hands", "legs", "feet"})


@pytest.mark.parametrize("tactic", ["plain", "skilled"])
def test_the_attack_that_a_spell_gives_is_not_made_without_the_spell(tactic):
    jet = weapon("Flame Jet", "6d burn", "1") | {"natural": True}
    mage = twin(jet, KNIFE, spells=[{"name": "Flame Jet", "level": 15, "cost": "1-3"}], tactic=tactic)
    scene = duel(mage)
    assert blow_of(scene).orders.first.weapon.name != "Flame Jet"


def test_an_exploding_missile_is_cast_and_thrown_only_where_no_friend_is_near():
    ball = {
        "name": "Ball",
        "level": 18,
        "kind": "missile",
        "cost": "1+",
        "damage": "1d burn ex",
        "skill": "DX",
    }
    mage = figure("A", [2, 6], character=twin(KNIFE, dx=16, spells=[ball], traits=["magery 3"]))
    foe = figure("B", [12, 6], "foes", tactic="guard")
    turns = played(battle(mage, foe), rounds=3)
    assert {"cast", "blast"} <= {plan.action.key for turn in turns for plan in turn.plans}
    scene = battle(mage, foe, figure("C", [12, 7]))
    assert "cast" not in keys(scene.but(turn=scene.figures[0].id))
