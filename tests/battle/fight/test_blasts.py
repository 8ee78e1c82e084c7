"""Hexes as targets, scatter, explosions, fragments, areas, cones and diving."""

from collections import Counter
from dataclasses import replace

import pytest

from hexbattle.battle.actions.blast import AttackArea
from hexbattle.battle.actions.focus import Aim
from hexbattle.battle.fight.attacks import attack, first_blow
from hexbattle.battle.fight.blast_odds import blast_odds
from hexbattle.battle.fight.blasts import Blast
from hexbattle.battle.players.view import seen_blast
from hexbattle.battle.players.witness import witnessed
from hexbattle.hexes import Hex
from hexbattle.messages import Problem, Refusal
from tests.support.fights import do
from tests.support.guns import brute_force, dummy, field, fire, gunner, losses, orders_of, rolled

AT = [12, 6]  # ten yards off: -4 for the range
BOMB = gunner(14, damage="2d cr ex")
BREATH = gunner(14, damage="2d burn", range="8", cone=4)


def test_a_hex_is_at_plus_4_but_not_for_a_cone_and_never_for_a_bullet():
    assert fire(field(BOMB, AT), AT, defense=None).blows[0].blow.skill.total == 14
    assert fire(field(BOMB, AT), AT, defense=None).blows[0].landing.defense is None
    assert fire(field(BOMB, AT), "B").blows[0].blow.skill.total == 10
    assert fire(field(BREATH), [4, 6]).blows[0].blow.skill.total == 14
    with pytest.raises(Problem, match="can be aimed at a hex"):
        fire(field(gunner(damage="2d pi")), AT, force=True)


@pytest.mark.parametrize(
    ("facing", "die", "center"),
    [(0, 1, (14, 6)), (0, 2, (12, 8)), (0, 3, (10, 8)), (0, 6, (14, 4)), (1, 2, (14, 6))],
)
def test_the_die_counts_clockwise_from_the_attackers_facing(facing, die, center):
    done = fire(field(BOMB, facing=facing), AT, {"attack": 16, "scatter": die})
    assert done.blasts[0].center == center


def test_a_miss_lands_at_most_half_the_distance_off_rounded_up():
    done = fire(field(gunner(5, damage="2d cr ex")), [7, 6], {"attack": 16, "scatter": 1})
    assert done.blasts[0].center == (10, 6)


@pytest.mark.parametrize(("rolls", "q"), [({"defense": 9}, 12), ({"defense": 6}, 14), ({"attack": 13}, 15)])
def test_at_a_figure_a_hit_centers_on_it_and_a_dodge_or_a_miss_scatters(rolls, q):
    done = fire(field(BOMB, AT), "B", rolls | {"scatter": 1, "damage": 12}, defense="dodge")
    assert (done.blasts[0].center, done.blows[0].injury) == ((q, 6), {12: 12, 14: 2, 15: 1}[q])


def test_an_explosion_thins_with_distance_and_ends_at_two_yards_a_die():
    start = field(gunner(14, damage="2d+20 cr ex"), AT, [13, 6], [16, 6], [17, 6])
    done = fire(start, AT, {"damage": [10]})
    assert (losses(done), rolled(done)) == ({"B": 30, "C": 10, "D": 2}, ["attack", "damage"])
    assert [event.target and event.target.id for event in done.change.events] == [None, "B", "C", "D"]


def test_the_divisor_counts_only_in_the_hex_itself():
    start = field(gunner(14, damage="2d+20(2) cr ex"), (AT, dummy(dr=8)), ([13, 6], dummy(dr=8)))
    assert losses(fire(start, AT, {"damage": 10})) == {"B": 26, "C": 2}


def test_it_strikes_its_own_thrower_and_the_diffuse_in_full():
    start = field(BOMB, ([3, 6], dummy(traits=["diffuse"])))
    assert losses(fire(start, [3, 6], {"damage": 12})) == {"A": 4, "B": 12}


@pytest.mark.parametrize(
    ("wall", "lost"),
    [({}, 0), ({"kind": "door"}, 0), ({"kind": "door", "open": True}, 2), ({"kind": "window"}, 2)],
)
def test_a_wall_or_a_shut_door_shields(wall, lost):
    start = field(BOMB, [14, 6], map={"walls": [{"from": [16.5, 0], "to": [16.5, 12], **wall}]})
    assert fire(start, AT, {"damage": 12}).change.battle.figure("B").lost == lost


def test_fragments_fly_five_yards_a_die_on_15_less_the_range():
    start = field(gunner(14, damage="1d cr ex [1d]"), [15, 6], [17, 6], [18, 6])
    done = fire(start, AT, {"damage": [6, 4], "fragment": 14, "location": 10})
    scores = [
        f.score for event in done.change.events for f in event.facts if getattr(f, "key", "") == "fragment"
    ]
    assert (scores, losses(done)) == ([14, 13], {"B": 6})
    assert rolled(done) == ["attack", "damage", "fragment", "location", "damage", "fragment"]


def test_an_area_strikes_whole_and_a_gas_needs_no_damage():
    places = AT, [14, 6], [15, 6]
    assert losses(fire(field(gunner(14, damage="2d burn", area=3), *places), AT, {"damage": [7]})) == {
        "B": 7,
        "C": 7,
    }
    gas = gunner(14, area=3, follow_up={"resist": "HT", "effect": "stunned"})
    done = fire(field(gas, *places), AT, {"resist": [10, 11]})
    assert [figure.id for figure in done.change.battle.figures if figure.stunned] == ["C"]


@pytest.mark.parametrize("hexes", ["pointy", "flat"])
def test_a_cone_is_a_triangle_to_its_greatest_range(hexes):
    # Along and across: 1 and 0, 8 and 0, 9 and 0, 3.5 and 0.87, 2.5 and 0.87, 8 and 1.73, and behind.
    places = [3, 6], [10, 6], [11, 6], [5, 7], [4, 7], [9, 8], [1, 6]
    done = fire(field(BREATH, *places, map={"hexes": hexes}), [4, 6], {"damage": [7]})
    assert losses(done) == {"B": 7, "C": 7, "E": 7, "G": 7}


@pytest.mark.parametrize(("roll", "lost", "yards"), [(11, 4, 1), (12, 12, 0)])
def test_a_dive_is_a_dodge_at_plus_3_and_ends_lying_either_way(roll, lost, yards):
    done = fire(field(BOMB, AT), AT, {"damage": 12, "defense": roll}, divers=("B",))
    diver = done.change.battle.figure("B")
    assert (diver.lost, diver.hex.distance(Hex(*AT)), diver.posture) == (lost, yards, "lying")


def test_a_dive_can_leave_an_area_and_the_unaware_cannot_dive():
    start = field(gunner(14, damage="2d burn", area=2), [13, 6], (AT, dummy(), {"surprised": True}))
    assert losses(fire(start, AT, {"damage": 7, "defense": 5}, divers=("B",))) == {"C": 7}
    with pytest.raises(Refusal, match="unawares"):
        fire(start, AT, divers=("C",))


def test_an_aim_at_a_figure_serves_for_its_hex_only():
    aiming = do(field(gunner(14, damage="2d cr ex", acc=3), AT), Aim("A", "B"))
    assert [fire(aiming, place).blows[0].blow.skill.total for place in (AT, [11, 7])] == [17, 14]


def test_a_grenade_leaves_nothing_to_pick_up():
    after = fire(field(gunner(14, damage="2d cr ex", thrown=True)), AT).change.battle
    assert (after.dropped, after.figure("A").character.weapons) == ((), ())


def test_with_fixed_damage_a_miss_by_1_scatters_and_is_no_graze():
    done = fire(field(BOMB, [13, 6], damage="fixed"), AT, {"attack": 15, "scatter": 1})
    assert (done.blows[0].landing.result, losses(done)) == ("miss", {"B": 7})


def test_a_big_figure_is_struck_once_by_its_nearest_hex():
    assert losses(fire(field(BOMB, ([14, 6], dummy(footprint=7))), AT, {"damage": 12})) == {"B": 4}


def test_the_players_are_told_the_same_with_or_without_a_hidden_victim():
    def told(*lurker):
        start = field(gunner(14, damage="2d cr ex [1d]"), AT, *lurker)
        change = witnessed(start, fire(start, AT, {"damage": 5, "fragment": 9, "location": 10}).change)
        return [event.seen for event in change.events if event.seen], seen_blast(change.battle, change)

    assert told() == told(([13, 6], dummy(), {"hidden": True}))


@pytest.mark.parametrize(
    ("mode", "aim", "choices"),
    [
        ({"damage": "1d+3 cr ex"}, Hex(6, 6), {}),
        ({"damage": "1d+3 cr ex"}, "B", {"defense": "dodge"}),
        ({"damage": "6 burn", "area": 2, "rof": 2, "shots": 2}, Hex(7, 6), {"divers": ("B",)}),
        ({"damage": "3 burn", "cone": 3, "range": "4/8", "follow_up": {"damage": "1d tox"}}, Hex(6, 6), {}),
        ({"damage": "3 cr ex [1d]"}, Hex(12, 6), {}),
    ],
)
def test_the_odds_of_a_blast_are_those_of_playing_every_throw(mode, aim, choices):
    wall = {"walls": [{"from": [8, 6.5], "to": [12, 6.5]}]}
    start = field(gunner(14, **mode), [6, 6], map=wall, hit_locations=False)
    orders = orders_of(start, **choices)

    def play(table):
        return sum(
            wound.injury for wound in attack(start, "A", aim, orders, table).blasts[0].wounds.get("B", ())
        )

    played = Counter({0: 0})
    played.update(brute_force(play))
    exact = blast_odds(start, Blast.aimed(first_blow(start, "A", aim, orders), start))
    assert exact.injury_of("B").chances == played and len(played) > 1


def test_the_action_lists_those_under_it_and_aims_at_the_ground_unless_told():
    start = field(BOMB, AT, [14, 6], [30, 6])
    (action,) = AttackArea.offered(start, start.figure("A"))
    at_feet = action.at_figure("B")
    assert set(at_feet.odds(start).victims) == {"B", "C"}
    assert at_feet.odds(start).success > at_feet.choose(start, "direct", True).odds(start).success
    switches = at_feet.choose(start, "all_dive", True).choices(start)
    assert [one.key for one in switches if "dive" in one.key and one.value] == [
        "all_dive",
        "dive:B",
        "dive:C",
    ]


def test_those_dive_whom_it_reaches_after_a_new_aim_or_a_miss():
    unaware = [18, 7], dummy(), {"surprised": True}
    start = field(BOMB, [8, 12], AT, [19, 6], [18, 5], unaware)
    (action,) = AttackArea.offered(start, start.figure("A"))
    chosen = action.at_figure("B").choose(start, "all_dive", True).choose(start, "dive:E", False)
    after = do(start, chosen.at_figure("C"), attack=18, scatter=1, damage=2)
    assert [figure.id for figure in after.figures if figure.posture == "lying"] == ["C", "D"]
    after = do(start, chosen.at_figure("C"), attack=10, damage=2)
    assert [figure.id for figure in after.figures if figure.posture == "lying"] == ["C"]


def test_two_who_dive_do_not_take_one_hex():
    done = fire(field(BOMB, AT, AT), AT, {"damage": 2, "defense": 5}, divers=("B", "C"))
    assert len({done.change.battle.figure(key).hex for key in "BC"} - {Hex(*AT)}) == 2


def test_the_odds_know_that_the_only_free_hex_goes_to_the_first_diver():
    ring = [[place.q, place.r] for place in map(Hex(*AT).neighbor, range(5))]
    start = field(gunner(14, damage="6 burn", area=1), AT, AT, *ring)
    orders = orders_of(start, divers=("B", "C"))
    exact = blast_odds(start, Blast.aimed(first_blow(start, "A", Hex(*AT), orders), start))
    assert exact.injury_of("C").chances[6] == exact.results["hit"] > exact.injury_of("B").chances[6]
    assert losses(fire(start, AT, {"defense": 5}, divers=("B", "C"))) == {"C": 6}


def test_a_hidden_diver_takes_no_hex_from_one_in_sight():
    def place(state):
        start = field(BOMB, (AT, dummy(), state), AT)
        return fire(start, AT, {"damage": 2, "defense": 5}, divers=("B", "C")).change.battle.figure("C").hex

    assert place({"hidden": True}) == place({"status": "fled"})


@pytest.mark.parametrize(("footprint", "radius"), [(7, 1), (19, 2)])
def test_a_round_figures_cone_starts_at_its_edge_as_its_range_does(footprint, radius):
    breath = gunner(14, damage="2d burn", range="4/8", cone=4) | {"footprint": footprint}
    start = field(breath, *([2 + radius + yards, 6] for yards in (3, 8, 9)))
    assert losses(fire(start, [10 + radius, 6], {"damage": [8]})) == {"B": 8, "C": 4}


def test_each_of_two_blasts_in_one_hex_pushes():
    start = field(gunner(14, damage="8 cr", area=2, shots=2), [13, 6], edition="3e", knockback=True)
    assert fire(start, AT, {"balance": 5}, all_out="double").change.battle.figure("B").hex == Hex(15, 6)


def test_a_target_that_drops_and_dives_has_the_odds_of_the_card():
    start = field(gunner(14, damage="6 burn", area=1), [4, 6], hit_locations=False)
    orders = replace(orders_of(start, ("B",), defense="dodge"), options={"drop": 1})
    exact = blast_odds(start, Blast.aimed(first_blow(start, "A", "B", orders), start))
    played = brute_force(lambda table: attack(start, "A", "B", orders, table).blows[0].injury)
    assert exact.injury_of("B").chances == played


def test_a_dive_has_the_pd_of_a_shield_as_any_dodge_does():
    start = field(
        BOMB, (AT, dummy(shield="small", st=20, armor=[{"pd": 1, "covers": ["torso"]}])), edition="3e"
    )
    events = fire(start, AT, divers=("B",)).change.events
    assert [f.score for one in events for f in one.facts if f.kind == "roll" and f.key == "defense"] == [11]
