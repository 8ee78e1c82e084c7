"""Figures of several hexes, a sentence of the rules at a time."""

import random
from contextlib import suppress
from functools import partial

import pytest

from hexbattle.battle import reshaping
from hexbattle.battle.actions.holds import Grapple
from hexbattle.battle.fight import placing
from hexbattle.battle.fight.engagement import arc, retreat_hex, situation
from hexbattle.battle.fight.knockback import push_path
from hexbattle.battle.fight.turns import end_turn
from hexbattle.battle.fitting import fits, has_room
from hexbattle.battle.marks import closest_foes, strike_hexes
from hexbattle.battle.moving import advance, movement
from hexbattle.battle.moving.closing import approach
from hexbattle.battle.moving.crowd import Crowd
from hexbattle.battle.occupancy import distance
from hexbattle.battle.players.view import player_view
from hexbattle.hexes import Hex
from hexbattle.messages import Problem, Refusal
from hexbattle.rules.consequences import Push
from hexbattle.rules.table import RollingTable
from tests.support.battles import BOW, battle, figure, twin, weapon
from tests.support.fights import judged, legal_actions, orders

TACTICAL = {"edition": "4e", "tactical": True}


def wall_with_gap(top, bottom, **door):
    """Down the map at x = 10.25. Row 6 lies at y = 5.2."""
    walls = [{"from": [10.25, 0], "to": [10.25, top]}, {"from": [10.25, bottom], "to": [10.25, 20]}]
    return {"walls": [*walls, *([{"from": [10.25, top], "to": [10.25, bottom], **door}] if door else [])]}


DOOR = wall_with_gap(4.6, 5.8, kind="door", open=True)


def big(footprint, place=(4, 6), **more):
    return figure("B", place, "foes", twin(footprint=footprint, move=8), **more)


@pytest.mark.parametrize(("footprint", "hexes"), [(2, [(4, 6), (4, 7)]), (3, [(4, 6), (4, 7), (4, 8)])])
def test_a_line_lies_behind_its_head(footprint, hexes):
    assert list(battle(big(footprint, facing=2)).figure("B").hexes) == hexes


@pytest.mark.parametrize(("footprint", "radius"), [(7, 1), (19, 2)])
def test_a_round_one_lies_about_its_hex(footprint, radius):
    assert set(battle(big(footprint)).figure("B").hexes) == set(Hex(4, 6).within(radius))


@pytest.mark.parametrize(("footprint", "yards"), [(1, 8), (2, 7), (3, 6), (7, 7), (19, 6)])
def test_range_is_between_the_nearest_hexes(footprint, yards):
    field = battle(figure("A", [0, 6], character=twin(BOW)), big(footprint, (8, 6)))
    a, b = field.figures
    assert situation(field, a, b).yards == situation(field, b, a).yards == yards
    assert closest_foes(field, yards) and not closest_foes(field, yards - 1)


def test_two_giants_are_near_across_many_rows():
    field = battle(figure("A", [6, 4], character=twin(footprint=19)), big(19, (6, 9)))
    assert closest_foes(field, 1)
    assert not judged(field).refusal


def test_a_crowd_finds_a_figure_by_its_edge():
    field = battle(big(19, (9, 6)), figure("A", [3, 6]))
    crowd = Crowd(field.figures)
    assert [one.id for one in crowd.around(Hex(6, 6), 1)] == ["B"]
    assert crowd.nearest(Hex(6, 6)).id == "B"


@pytest.mark.parametrize(("footprint", "passes"), [(1, True), (3, True), (7, False), (19, False)])
def test_a_door_keeps_out_only_a_round_figure(footprint, passes):
    field = battle(big(footprint), map=DOOR)
    beyond = [
        place for place in movement.destinations(field, field.figure("B")) if place.q + place.r / 2 > 10.25
    ]
    assert bool(beyond) == passes
    reason = movement.why_no_way(field, field.figure("B"), Hex(11, 6))
    assert (reason and reason.template) == (None if passes else "{name} is too big to get through")


@pytest.mark.parametrize(
    ("gate", "passes"),
    [
        ({}, True),
        ({"kind": "door", "open": True}, True),
        ({"kind": "door"}, False),
        ({"kind": "window"}, False),
    ],
)
def test_a_wide_gate_lets_it_through_while_open(gate, passes):
    field = battle(big(7), map=wall_with_gap(4, 6.4, **gate))
    assert (Hex(10, 6) in movement.destinations(field, field.figure("B"))) == passes


def test_a_step_costs_by_the_center_and_its_own_hexes_are_listed():
    field = battle(big(7), map={"terrain": {"rough": [[6, 5], [6, 7], [7, 6]]}})
    assert [step.cost for step in movement.reach(field, field.figure("B")).way_to(Hex(7, 6))] == [1, 2, 4]
    assert set(Hex(4, 6).neighbors()) <= set(movement.destinations(field, field.figure("B")))


def test_it_is_in_the_way_with_every_hex():
    field = battle(figure("A", [1, 6], character=twin(move=5)), big(7))
    ends = movement.destinations(field, field.figure("A"))
    assert Hex(6, 6) not in ends and not set(ends) & set(field.figure("B").hexes)


def test_a_line_turns_at_the_end_to_give_its_body_room():
    field = battle(big(3), figure("A", [5, 5]), map={"terrain": {"blocked": [[4, 5]]}})
    moved = movement.move(field, "B", Hex(3, 5)).battle
    assert moved.figure("B").hex == (3, 5) and fits(moved, moved.figure("B"), Hex(3, 5))


def test_a_line_cannot_swing_through_a_wall_unless_forced():
    field = battle(big(3, (6, 6)), map=wall_with_gap(10, 11))
    with pytest.raises(Refusal):
        movement.turn(field, {"B": 3})
    assert movement.turn(field, {"B": 3}, force=True).battle.figure("B").facing == 3


@pytest.mark.parametrize("place", [(7, 6), (4, 0), (2, 9)], ids=["wall", "edge", "foe"])
def test_it_is_placed_only_where_it_fits(place):
    field = battle(big(7), figure("A", [2, 10]), map=DOOR)
    with pytest.raises(Refusal):
        movement.place(field, {"B": Hex(*place)})
    assert movement.place(field, {"B": Hex(*place)}, force=True).battle.figure("B").hex == place


@pytest.mark.parametrize("footprint", [2, 3, 7, 19])
def test_newcomers_find_room_on_their_side_of_the_wall(footprint):
    field = battle(figure("A", [5, 6]), map=wall_with_gap(19, 20))
    newcomer = battle(big(footprint, (6, 6))).figure("B")
    after = placing.place(field, [newcomer] * 3).battle
    hexes = [place for one in after.figures for place in one.hexes]
    assert len(set(hexes)) == 1 + 3 * footprint
    assert all(fits(after, one, one.hex) and one.hex.q + one.hex.r / 2 < 10.25 for one in after.figures)


def test_a_map_with_no_room_says_so():
    with pytest.raises(Problem, match="no room"):
        placing.place(battle(map={"width": 3, "height": 3}), [battle(big(19)).figure("B")])


def test_one_that_grows_moves_to_where_it_fits():
    field = battle(big(1, (7, 6)), map=DOOR)
    after = placing.edit_sheet(field, "B", field.figure("B").character.but(footprint=19)).battle
    assert fits(after, after.figure("B"), after.figure("B").hex)


def test_arcs_of_a_line_and_of_a_round_figure():
    field = battle(big(3, (6, 6)), rules=TACTICAL)
    places = [(7, 6), (6, 5), (4, 5), (3, 6), (3, 7)]
    assert [arc(field, field.figure("B"), Hex(*at)) for at in places] == [
        "front",
        "left",
        "left",
        "rear",
        "right",
    ]
    field = battle(big(7, (6, 6)), rules=TACTICAL)
    places = [(8, 6), (7, 4), (6, 4), (4, 6), (4, 8)]
    assert [arc(field, field.figure("B"), Hex(*at)) for at in places] == [
        "front",
        "front",
        "left",
        "rear",
        "right",
    ]


@pytest.mark.parametrize(
    ("facing", "is_wild"), [(0, False), (1, False), (2, False), (3, True), (4, True), (5, False)]
)
def test_a_blow_is_not_wild_if_any_nearest_hex_is_in_front(facing, is_wild):
    field = battle(figure("A", [2, 7], facing=facing), big(7), rules=TACTICAL)
    assert situation(field, *field.figures).is_wild == is_wild


def test_its_own_hexes_are_never_in_the_way_of_a_shot():
    field = battle(figure("A", [0, 6], character=twin(BOW)), big(19, (8, 6)), rules=TACTICAL)
    here = situation(field, *field.figures)
    assert (here.foes_between, here.others_between) == (0, 0)


def test_it_strikes_all_around_its_edge():
    field = battle(big(7))
    assert set(strike_hexes(field, field.figure("B"))) == set(Hex(4, 6).ring(2))


def test_a_tail_that_sticks_out_is_seen_and_shot_at_but_not_struck():
    screen = {"walls": [{"from": [6.5, 4], "to": [6.5, 5.6]}], "fog": True}
    field = battle(figure("A", [0, 6], character=twin(BOW)), big(3, (4, 6), facing=2), map=screen)
    here = situation(field, *field.figures)
    assert (here.yards, here.blocks_shots, here.blocks_blows) == (4, False, True)
    assert player_view(field).board.token("B").hexes == field.figure("B").hexes


def test_it_retreats_only_where_it_fits():
    field = battle(figure("A", [3, 6]), big(7, (5, 6), facing=3))
    assert retreat_hex(field, *field.figures) == (6, 6)
    field = battle(figure("A", [4, 6]), big(7, (6, 6), facing=3), map=DOOR)
    assert retreat_hex(field, *field.figures) is None


def test_a_push_stops_where_it_would_not_fit():
    field = battle(figure("A", [2, 6]), big(7), map=DOOR)
    assert push_path(field, Push("B", "A", 9)) == ((4, 6), (5, 6), (6, 6))


def test_a_big_captive_is_not_dragged_through_a_door():
    holder = figure("A", [6, 6], character={"st": 90, "move": 9}, grip={"target": "B"})
    field = battle(holder, big(7, (5, 6), status="surrendered"), map=DOOR, turn="A")
    field = movement.move(field, "A", Hex(7, 6)).battle
    assert field.figure("B").hex == (6, 6)
    with pytest.raises(Problem, match="too big"):
        movement.move(field, "A", Hex(8, 6), force=True)


def test_it_does_not_squeeze_into_a_doorway_to_grapple():
    figures = figure("A", [8, 6]), figure("B", [6, 6], "foes", {"footprint": 7})
    assert Grapple("B", "A").why_not(battle(*figures, turn="B")) is None
    assert Grapple("B", "A").why_not(battle(*figures, map=DOOR, turn="B"))


@pytest.mark.parametrize("rules", [{}, TACTICAL], ids=["plain", "tactical"])
@pytest.mark.parametrize("footprint", [2, 3, 7, 19])
@pytest.mark.parametrize("mover", "AB")
def test_advancing_and_moving_up_end_edge_to_edge(rules, footprint, mover):
    field = battle(figure("A", [10, 6], facing=3), big(footprint), rules=rules, turn=mover)
    one, other = field.figure(mover), field.figure("B" if mover == "A" else "A")
    advanced = advance.plan(field, advance.Order([mover])).battle
    moved_up = approach(field, one, other, [orders(field, one.id, other.id).first]).change.battle
    assert distance(*advanced.figures) == distance(*moved_up.figures) == 1


@pytest.mark.parametrize("seed", range(6))
def test_nothing_that_the_rules_allow_leaves_a_big_figure_in_a_wall(seed):
    luck = random.Random(seed)
    rules = {"edition": "4e", "tactical": bool(seed % 2), "knockback": True}
    brute = partial(twin, weapon("Maul", "6d cr", "C,1,2"), hp=900, st=12)
    field = battle(
        figure("A", [4, 6], character=brute()),
        figure("Horse", [2, 8], character=brute(footprint=2)),
        figure("B", [6, 6], "foes", brute(footprint=7), facing=3),
        figure("Serpent", [5, 4], "foes", brute(footprint=3), facing=3),
        rules=rules,
        map=DOOR | {"width": 14, "height": 9, "terrain": {"blocked": [[3, 4], [4, 9]]}},
    )
    table = RollingTable(luck, {})
    for _ in range(40):
        actor = field.current
        ends = movement.destinations(field, actor)
        if ends and luck.random() < 0.5:
            with suppress(Problem):
                field = movement.move(field, actor.id, luck.choice(ends)).battle
        actions = legal_actions(field, field.current)
        rough = [one for one in actions if one.key in ("attack", "shove", "slam", "grapple", "advance")]
        if rough:
            field = luck.choice(rough).perform(field, table, False).change.battle
        assert all(has_room(field.map, one.hexes) for one in field.figures)
        field = end_turn(field, table).battle


@pytest.mark.parametrize(("footprint", "reaches"), [(3, False), (7, True), (19, True)])
def test_a_round_ones_reach_c_takes_in_the_hexes_next_to_it(footprint, reaches):
    ooze = twin(weapon("Maw", "1d cr", "C"), footprint=footprint)
    edge = max(place.q for place in battle(big(footprint)).figure("B").hexes)
    near, far = (
        battle(figure("A", [4, 6], character=ooze), figure("B", [edge + yards, 6], "foes"))
        for yards in (1, 2)
    )
    assert (judged(near).refusal is None) == reaches
    assert (near.figure("B").hex in strike_hexes(near, near.figure("A"))) == reaches
    assert "2 yd away; reach C" in str(judged(far).refusal)


def test_a_map_is_not_cut_from_under_any_part_of_it():
    field = battle(big(19, (9, 6)))
    x = field.map.layout.center(Hex(9, 6))[0]
    with pytest.raises(Problem, match="Off the map"):
        reshaping.resized(field, x + 1, field.map.height)
    assert reshaping.resized(field, x + 3, field.map.height).map.width == x + 3


def test_one_that_was_put_over_the_edge_does_not_stop_the_map_from_growing():
    field = battle(big(19, (9, 6)))
    field = field.with_figures(field.figure("B").but(hex=Hex(9, 0)))
    assert reshaping.resized(field, field.map.width + 5, field.map.height).figure("B").hex == (9, 0)


def test_it_is_given_room_on_a_map_of_a_smaller_scale():
    field = battle(big(19, (3, 2)), figure("A", [6, 2]), map={"yards_per_square": 2})
    small = reshaping.rescaled(field, 1)
    giant = small.figure("B")
    assert fits(small, giant, giant.hex) and small.figure("A").hex not in giant.hexes
