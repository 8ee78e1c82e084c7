import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexbattle.battle.actions.light import DropLight, Kindle, PickUpLight, PutOut
from hexbattle.battle.actions.listing import actions_of
from hexbattle.battle.fight.engagement import situation
from hexbattle.battle.ground.barriers import is_line_blocked
from hexbattle.battle.map import Light, Prop
from hexbattle.battle.players.view import player_view
from hexbattle.battle.players.witness import witnessed
from hexbattle.battle.reshaping import resized
from hexbattle.battle.sight.fog_view import seen_ids
from hexbattle.battle.sight.knowledge import known_figures
from hexbattle.battle.sight.light import light_at, lighting
from hexbattle.hexes import POINTY, Hex
from hexbattle.messages import Problem
from hexbattle.rules.derived import felt_darkness
from hexbattle.rules.fighter import Effect
from hexbattle.rules.ranges import range_penalty
from tests.support.battles import battle, duel, figure, twin
from tests.support.fights import do
from tests.support.secrets import BEYOND, HERO, edit, random_rooms, two_rooms, with_door, with_map

NIGHT = {"light": -10, "lighting": True, "fog": True}


def along_the_row(fight, count):
    return [light_at(fight, Hex(2 + yards, 6)) for yards in range(count)]


def test_a_torch_has_no_penalty_for_two_yards_and_minus_three_for_six():
    assert along_the_row(duel(a_state={"light": 2}, map=NIGHT), 8) == [0, 0, 0, -3, -3, -3, -3, -10]


def test_a_hex_takes_the_best_of_the_lights_and_the_map():
    dusk = duel(a_state={"light": 2}, b_state={"light": 2}, yards=8, map=NIGHT | {"light": -2})
    assert along_the_row(dusk, 12) == [0, 0, 0, -2, -2, -2, 0, 0, 0, 0, 0, -2]


@pytest.mark.parametrize(
    ("kind", "radius"), [("altar", 2), ("campfire", 4), ("hearth", 4), ("brazier", 4), ("table", 0)]
)
def test_fires_among_the_props(kind, radius):
    fight = duel(map=NIGHT | {"props": [{"kind": kind, "at": [5, 5.196]}]})
    row = along_the_row(fight, 15)[1:]
    assert (row.count(0), row.count(-3)) == (radius, 2 * radius)


def test_a_spell_lights_like_a_torch():
    fight = duel(a_state={"effects": [Effect(name="Light", light=1)]}, map=NIGHT)
    assert along_the_row(fight, 5) == [0, 0, -3, -3, -10]


@pytest.mark.parametrize("state", [{"hidden": True}, {"status": "fled"}])
def test_one_who_is_out_of_play_lights_nothing(state):
    assert along_the_row(duel(a_state={"light": 2, **state}, map=NIGHT), 2) == [-10, -10]


def test_a_hidden_lamp_or_one_off_the_map_lights_nothing():
    lights = Light(at=(5, 5), hidden=True), Light(at=(-2, 5))
    fight = with_map(duel(map=NIGHT), lights=lights, props=(Prop(kind="campfire", at=(6, 5), hidden=True),))
    assert along_the_row(fight, 2) == [-10, -10]


def test_with_lighting_off_nothing_shines_and_darkness_hides_nobody():
    fight = duel(a_state={"light": 2}, yards=20, map=NIGHT | {"lighting": False})
    assert lighting(fight) is None and light_at(fight, Hex(2, 6)) == -10 and seen_ids(fight) == {"A", "B"}


def test_light_passes_an_open_door_or_a_window_but_not_a_shut_door():
    fight = with_map(two_rooms(), **NIGHT, lights=(Light(at=POINTY.center(BEYOND)),))
    ways = fight, with_door(fight, open=True), with_door(fight, kind="window")
    assert [light_at(one, HERO) for one in ways] == [-10, -3, -3]


def test_an_attack_takes_the_light_of_its_target():
    fight = duel(a_state={"light": 2}, yards=4, map=NIGHT)
    a, b = fight.figures
    assert (situation(fight, a, b).light, situation(fight, b, a).light) == (-3, 0)


@pytest.mark.parametrize(
    ("light", "traits", "yards"),
    [
        (-3, [], 30),
        (-7, [], 7),
        (-9, [], 3),
        (-10, [], 1),
        (-9, ["night_vision 2"], 7),
        (-10, ["night_vision 9"], 1),
    ],
)
def test_how_far_each_side_sees(light, traits, yards):
    for apart, is_seen in ((yards, True), (yards + 1, False)):
        eyes = twin(traits=traits)
        fight = duel(eyes, eyes, yards=apart, map=NIGHT | {"light": light})
        assert [len(known_figures(fight, one)) == 2 for one in fight.figures] == [is_seen, is_seen]


def test_a_lantern_is_seen_from_afar_before_its_bearer_sees():
    fight = duel(b_state={"light": 4}, yards=200, map=NIGHT)
    assert [len(known_figures(fight, one)) for one in fight.figures] == [2, 1]


def test_dark_vision_shows_the_party_what_the_others_cannot_see():
    fight = duel(yards=60, map=NIGHT)
    dwarf = battle(figure("Dwarf", [2, 7], character=twin(traits=["dark_vision"]))).figures
    assert seen_ids(fight) == {"A"} and "B" in seen_ids(fight.but(figures=fight.figures + dwarf))


@given(random_rooms(), st.integers(-10, -1), st.integers(0, 10**6))
def test_light_and_sight_agree_with_the_rule_worked_out_hex_by_hex(fight, darkness, seed):
    dice = random.Random(seed)
    pillars = tuple(Prop(kind="pillar", at=(dice.uniform(1, 11), dice.choice((0.5, 12.6)))) for _ in range(3))
    fight = with_map(fight, lighting=True, light=darkness, props=pillars)
    fight = fight.with_figures(*(f.but(light=dice.choice((0, 0, 0, 1, 2))) for f in fight.figures))

    def penalty(place):
        found = [darkness]
        for bearer in fight.figures:
            yards = math.dist(POINTY.center(bearer.hex), POINTY.center(place)) - 1e-6
            if (
                bearer.light
                and yards <= 3 * bearer.light
                and not is_line_blocked(fight.map, bearer.hex, place)
            ):
                found.append(0 if yards <= bearer.light else -3)
        return max(found)

    def sees(eye, other):
        felt, yards = felt_darkness(eye.character, penalty(other.hex)), eye.hex.distance(other.hex)
        is_near = yards <= 1 if felt == -10 else not felt or felt + range_penalty(yards) >= -10
        return is_near and not is_line_blocked(fight.map, eye.hex, other.hex)

    places = [place for place in HERO.within(6) if fight.map.has(place) and 1 < place.r < 14]
    assert [light_at(fight, place) for place in places] == [penalty(place) for place in places]
    for asker in fight.figures:
        allies = [f for f in fight.figures if f.side == asker.side]
        expected = [f for f in fight.figures if f in allies or any(sees(ally, f) for ally in allies)]
        assert list(known_figures(fight, asker)) == expected


def test_a_walk_explores_what_the_torch_lit_on_the_way_and_no_more():
    fight = duel(a_state={"light": 2}, yards=50, map=NIGHT)
    path = tuple(Hex(2 + step, 6) for step in range(31))
    after = fight.with_figures(fight.figure("A").but(hex=path[-1]))
    explored = witnessed(fight, edit(after, paths=(("A", path),))).battle.sight.explored
    assert explored.has(20, 11) and not explored.has(20, 12.2)


def test_a_torch_is_lit_dropped_picked_up_and_put_out():
    fight = do(duel(map=NIGHT), Kindle("A"))
    assert (fight.figure("A").light, fight.figure("A").maneuver) == (2, "ready")
    fight = do(fight, DropLight("A"))
    assert not fight.figure("A").light and along_the_row(fight, 4) == [0, 0, 0, -3]
    assert [loot.emblem for loot in player_view(fight).board.dropped] == ["torch"]
    fight = do(fight, PickUpLight("B"), force=True)
    assert (fight.figure("B").light, fight.map.lights) == (2, ())
    assert along_the_row(do(fight, PutOut("B"), force=True), 2) == [-10, -10]


def test_the_light_of_a_fallen_figure_burns_on_and_can_be_taken():
    fight = duel(b_state={"light": 4, "dead": True}, map=NIGHT)
    assert light_at(fight, Hex(2, 6)) == 0
    assert [f.light for f in do(fight, PickUpLight("A")).figures] == [4, 0]


@pytest.mark.parametrize("light", [Light(at=(6, 5.196)), Light(at=(7, 5.196), portable=True)])
def test_a_fixed_lamp_or_a_far_torch_cannot_be_picked_up(light):
    with pytest.raises(Problem):
        do(with_map(duel(map=NIGHT), lights=(light,)), PickUpLight("A"), force=True)


def test_no_light_is_offered_where_it_would_make_no_difference():
    def offers(map):
        fight = duel(map=map)
        return [action for action in actions_of(fight, fight.figure("A")) if isinstance(action, Kindle)]

    assert [len(offers(map)) for map in (NIGHT, {"light": -5}, {"lighting": True})] == [2, 0, 0]


def test_lamps_move_with_a_map_that_grows():
    fight = resized(with_map(duel(map=NIGHT), lights=(Light(at=(5, 5)),)), 40, 20, anchor=(1, 0))
    assert fight.map.lights[0].at == (15, 5)
