"""Bursts, shotguns, magazines and follow-ups."""

from collections import Counter

import pytest

from hexbattle.battle.actions.ready import Drop, Ready
from hexbattle.battle.fight.attacks import attack, first_blow
from hexbattle.battle.tactics.next_step import next_action
from hexbattle.files.validation import validate
from hexbattle.messages import Problem, Refusal
from hexbattle.rules import hands
from hexbattle.rules.arms import parse_damage
from hexbattle.rules.bursts import Volley
from hexbattle.rules.conditions import conditions
from hexbattle.rules.equipment import Mode
from hexbattle.rules.odds import odds
from hexbattle.text import notation, set_language
from tests.support.fights import after_turns, do
from tests.support.guns import brute_force, dummy, field, fire, gunner, losses, orders_of, rolled

SMG = {"damage": "1d pi", "rof": 10, "rcl": 2, "shots": 30}
SHOTGUN = {"damage": "1d+1 pi", "rof": "3x9", "shots": 5, "range": "50/125"}
VENOM = {"damage": "2d tox", "resist": "HT-2", "effect": "stunned"}
NEAR = [4, 6]


def hits(done):
    return done.blows[0].landing.hits


def loaded(battle):
    figure = battle.figure("A")
    weapon = figure.character.weapons[0]
    return hands.loaded(figure, weapon, weapon.modes[0])


def test_the_bonus_at_each_edge_of_the_table():
    edges = {1: 0, 4: 0, 5: 1, 8: 1, 9: 2, 12: 2, 13: 3, 16: 3, 17: 4, 24: 4, 25: 5, 49: 5, 50: 6, 99: 6}
    edges |= {100: 7, 199: 7, 200: 8, 399: 8, 400: 9}
    assert {shots: Volley(most_hits=shots).bonus for shots in edges} == edges


@pytest.mark.parametrize(
    ("roll", "shots", "landed"), [(14, 10, 1), (13, 10, 1), (12, 10, 2), (5, 10, 5), (5, 2, 2)]
)
def test_a_hit_lands_one_and_one_more_for_each_recoil_of_margin(roll, shots, landed):
    done = fire(field(gunner(**SMG), NEAR), rolls={"attack": roll, "damage": 2}, shots=shots)
    assert (hits(done), losses(done), loaded(done.change.battle)) == (landed, {"B": 2 * landed}, 30 - shots)


@pytest.mark.parametrize(("roll", "left"), [(9, 8), (8, 7), (5, 4), (4, 0), (3, 0)])
def test_a_dodge_avoids_one_and_its_margin_and_a_3_or_4_all(roll, left):
    start = field(gunner(**SMG | {"rcl": 1}), NEAR)
    done = fire(start, rolls={"attack": 7, "defense": roll}, defense="dodge")
    assert (hits(done), done.blows[0].landing.result) == (left, "hit" if left else "defended")


def test_a_burst_cannot_be_blocked_but_one_shot_can():
    start = field(gunner(**SMG), (NEAR, dummy(shield="small", skills={"Shield": 20})))
    with pytest.raises(Refusal, match="cannot be blocked"):
        fire(start, defense="block")
    assert fire(start, defense=None).blows[0].blow.tries[0].kind == "dodge"
    assert fire(start, defense=None, shots=1).blows[0].blow.tries[0].kind == "block"


def test_it_fires_no_more_than_its_rate_its_magazine_and_its_ammunition():
    assert fire(field(gunner(**SMG | {"shots": 4}), NEAR)).blows[0].blow.volley.shots == 4
    after = fire(field(gunner(ammo=3, **SMG), NEAR)).change.battle
    assert after.figure("A").character.weapons[0].ammo == 0
    with pytest.raises(Refusal, match="rate of fire is 10"):
        fire(field(gunner(**SMG), NEAR), shots=11)
    with pytest.raises(Refusal, match="only 3 loaded"):
        fire(field(gunner(ammo=3, **SMG), NEAR), shots=4)


def test_a_second_blow_fires_what_the_first_has_left():
    done = fire(field(gunner(**SMG | {"shots": 14}), NEAR, edition="3e"), all_out="double", shots=10)
    assert [struck.blow.volley.shots for struck in done.blows] == [10, 4]


def test_each_hit_meets_dr_alone_and_rolls_its_own_location():
    rolls = {"attack": 9, "damage": [3, 5, 6], "location": [10, 4, 10]}
    done = fire(field(gunner(**SMG), (NEAR, dummy(dr=3))), rolls=rolls, at="random")
    assert [(w.location, w.injury) for w in done.blows[0].wounds] == [
        ("torso", 0),
        ("brain", 0),
        ("torso", 3),
    ]
    aimed = fire(field(gunner(15, **SMG), NEAR), rolls={"attack": 9}, at="vitals")
    assert [wound.location for wound in aimed.blows[0].wounds] == ["vitals"] * 3


def test_a_critical_row_is_for_the_first_hit_only():
    done = fire(field(gunner(**SMG), NEAR), rolls={"attack": 4, "critical": 3, "damage": 2}, shots=3)
    assert [wound.basic for wound in done.blows[0].wounds] == [6, 2, 2]
    assert rolled(done).count("critical") == 1


def test_a_graze_is_for_the_first_hit_only_and_a_miss_by_1_lands_one():
    start = field(gunner(**SMG), NEAR, damage="fixed")
    grazed = fire(start, rolls={"attack": 9, "defense": 9}, defense="dodge")
    assert [wound.basic for wound in grazed.blows[0].wounds] == [2, 4, 4]
    assert [wound.basic for wound in fire(start, rolls={"attack": 15}).blows[0].wounds] == [2]
    strayed = fire(field(gunner(**SMG), NEAR), rolls={"attack": 12}, at="vitals")
    assert [wound.location for wound in strayed.blows[0].wounds] == ["torso"]


@pytest.mark.parametrize(("yards", "bonus", "dice", "dr"), [(4, 0, "4d+4", 8), (5, 5, "1d+1", 2)])
def test_a_shotgun_goes_by_shells_only_nearer_than_a_tenth_of_its_half_range(yards, bonus, dice, dr):
    done = fire(field(gunner(**SHOTGUN), ([2 + yards, 6], dummy(dr=2))), rolls={"attack": 6})
    blow = done.blows[0].blow
    assert (blow.volley.bonus, str(blow.force.damage.dice), done.blows[0].wound.dr) == (bonus, dice, dr)
    assert (hits(done), loaded(done.change.battle)) == (3 if yards == 4 else 10, 2)


def reload(battle):
    ready = next(one for one in Ready.offered(battle, battle.figure("A")) if one.readying.task == "reload")
    return after_turns(do(battle, ready, force=True), 2)


def test_a_gun_that_loads_one_by_one_fires_what_is_in_it():
    empty = fire(
        field(gunner(**SHOTGUN | {"shots": 3, "reload": 2, "reload_each": True}), NEAR)
    ).change.battle
    states = [empty]
    for _ in range(6):
        states.append(reload(states[-1]))
    assert list(map(loaded, states)) == [0, 0, 1, 1, 2, 2, 3]
    assert fire(states[2]).blows[0].blow.volley.shots == 1
    with pytest.raises(Refusal, match="not loaded"):
        fire(states[1])
    assert all(one.readying.task != "reload" for one in Ready.offered(states[-1], states[-1].figure("A")))


def test_topping_up_takes_the_whole_time_and_is_never_pressing():
    used = after_turns(fire(field(gunner(**SMG, reload=2), NEAR), rolls={"attack": 16}).change.battle, 2)
    assert next_action(used, used.figure("A")).key == "attack"
    assert [loaded(used), loaded(reload(used)), loaded(reload(reload(used)))] == [20, 20, 30]
    spent = fire(field(gunner(ammo=30, **SMG), NEAR)).change.battle
    assert all(one.readying.task != "reload" for one in Ready.offered(spent, spent.figure("A")))


def test_a_dropped_gun_keeps_its_rounds():
    used = fire(field(gunner(**SMG), NEAR)).change.battle
    dropped = do(used, Drop("A", weapon="w1"))
    pick_up = next(one for one in Ready.offered(dropped, dropped.figure("A")) if one.readying.dropped)
    assert loaded(do(dropped, pick_up, force=True)) == 20


@pytest.mark.parametrize(("bite", "resist", "lost"), [(2, 18, 0), (3, 8, 1), (3, 9, 8)])
def test_a_follow_up_needs_an_injury_and_a_failed_roll_and_passes_dr(bite, resist, lost):
    start = field(gunner(damage="1d pi", follow_up=VENOM), (NEAR, dummy(dr=2)))
    done = fire(start, rolls={"damage": [bite, 7], "resist": resist})
    after = done.change.battle.figure("B")
    assert (after.lost, done.blows[0].injury, after.stunned, "resist" in rolled(done)) == (
        lost,
        lost,
        lost == 8,
        bite > 2,
    )


def test_a_follow_up_comes_once_after_all_the_hits():
    done = fire(
        field(gunner(**SMG, follow_up=VENOM), NEAR), rolls={"attack": 12, "damage": [1, 2, 9], "resist": 12}
    )
    assert (rolled(done), losses(done)) == (["attack", "damage", "damage", "resist", "damage"], {"B": 12})


@pytest.mark.parametrize(("traits", "resist", "score"), [(["fit 2"], "ht-2", 10), (["fit 2"], "Воля+1", 11)])
def test_the_roll_to_resist_counts_fit_but_not_shock(traits, resist, score):
    start = field(gunner(damage="1d pi", follow_up={"resist": resist}), (NEAR, dummy(traits=traits, hp=10)))
    facts = fire(start, rolls={"damage": 3}).blows[0].facts
    assert [fact.score for fact in facts if fact.kind == "roll" and fact.key == "resist"] == [score]


@pytest.mark.parametrize(
    "effect", ["stunned", "unconscious", "lying", "blinded", "dazed", "kneeling", "dead"]
)
def test_a_mode_with_no_damage_gives_its_effect_on_any_hit(effect):
    start = field(gunner(follow_up={"effect": effect}), (NEAR, dummy(dr=50)))
    done = fire(start, rolls={"attack": 3})
    assert effect in conditions(done.change.battle.figure("B"), start.rules) and rolled(done) == ["attack"]
    assert conditions(fire(start, rolls={"attack": 14}).change.battle.figure("B"), start.rules) == ()


def test_a_named_effect_is_laid_on_the_victim():
    start = field(gunner(follow_up={"effect": {"name": "Numb", "turns": 3, "attack": -2}}), NEAR)
    (effect,) = fire(start).change.battle.figure("B").effects
    assert (effect.name, effect.turns, effect.attack) == ("Numb", 3, -2)


@pytest.mark.parametrize(
    ("mode", "rules", "choices"),
    [
        ({"damage": "1d-1 pi", "rof": 2, "rcl": 3}, {}, {"defense": "dodge"}),
        ({"damage": "2 pi", "rof": 30, "follow_up": {"damage": "1d tox"}}, {}, {"defense": "dodge"}),
        (
            {"damage": "1d pi", "rof": 9, "follow_up": VENOM},
            {"damage": "fixed", "edition": "3e"},
            {"defense": "dodge"},
        ),
        (
            {"damage": "4 imp", "rof": 2, "rcl": 7},
            {"house": {"critical_damage": "maximum"}},
            {"at": "random"},
        ),
        ({"damage": "1dx500 cr", "rof": 2}, {}, {}),
        ({"follow_up": {"damage": "1d tox", "resist": "HT"}, "rof": 3}, {}, {}),
    ],
)
def test_the_odds_of_a_burst_are_those_of_playing_every_throw(mode, rules, choices):
    start = field(gunner(10, shots=30, **mode), (NEAR, dummy(dr=1, hp=100_000)), **rules)
    orders = orders_of(start, **choices)

    def play(table):
        (struck,) = attack(start, "A", "B", orders, table).blows
        return struck.landing.result, struck.injury

    injuries, results = Counter({0: 0}), Counter()
    for (result, injury), chance in brute_force(play).items():
        injuries[injury] += chance
        results[result] += chance
    exact = odds(first_blow(start, "A", "B", orders))
    assert (exact.injury, {result: exact.chance(result) for result in results}) == (injuries, results)


def test_a_burst_of_too_many_dice_keeps_its_mean_and_its_chance_to_wound():
    start = field(gunner(16, **SMG, follow_up=VENOM), (NEAR, dummy(dr=3)))
    blow = first_blow(start, "A", "B", orders_of(start, defense="dodge", at="random"))
    whole, brief = odds(blow), odds(blow, most_dice=1)
    assert (whole.is_summary, brief.is_summary) == (False, True)
    assert (brief.expected, brief.to_wound) == (whole.expected, whole.to_wound)


@pytest.mark.parametrize("text", ["4d cr ex [2d]", "4d[2d] cr ex", "4к дроб взр [2к]", "4D CR EXP. [2d cut]"])
def test_an_explosion_as_people_write_it(text):
    assert str(parse_damage(text)) == "4d cr ex [2d]"
    set_language("ru")
    assert notation(parse_damage(text)) == "4к дроб взр [2к]"


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"rof": 5000}, "at most 300"),
        ({"rof": "2x999"}, "at most 300"),
        ({"rof": 0}, "not a rate of fire"),
        ({"rcl": 0}, "1"),
        ({"area": 101}, "100"),
        ({"cone": 101}, "100"),
        ({"area": 2, "cone": 2}, "not both"),
        ({"damage": "4d cr [2d]"}, "fragments"),
        ({"follow_up": {"resist": "luck"}}, "like HT-2"),
        ({"follow_up": {"effect": "sleepy"}}, "stunned, unconscious"),
    ],
)
def test_what_is_beyond_reason_is_refused_with_its_limit(fields, words):
    with pytest.raises(Problem, match=words):
        validate(Mode, {"range": "10", **fields})


@pytest.mark.parametrize(("fired", "can"), [(0, True), (28, True), (29, False)])
def test_a_mode_that_names_no_magazine_shoots_twice_from_that_of_the_first(fired, can):
    sheet = gunner(**SMG)
    sheet["weapons"][0]["modes"].append({"damage": "1d pi", "range": "100/1000"})
    start = field(sheet, NEAR)
    gun = start.figure("A").character.weapons[0]
    shooter = start.figure("A").with_state(gun, fired=fired)
    assert [hands.can_strike_twice(shooter, gun, mode, start.rules) for mode in gun.modes] == [can, can]
