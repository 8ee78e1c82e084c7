import pytest

from hexbattle.battle.ground import barriers
from hexbattle.battle.moving import movement
from hexbattle.hexes import Hex
from hexbattle.messages import Problem, Refusal
from tests.support.battles import battle, figure

TACTICAL = {"tactical": True}
WALL = {"from": [12.25, 0], "to": [12.25, 20]}


def field(*others, rules=None, map=None, **state):
    """A, with Move 5, stands at (6, 10), which is x = 11, facing east."""
    return battle(figure("A", [6, 10], **state), *others, rules=rules, map=map, turn="A")


def go(state, *goals, who="A", force=False):
    for goal in goals:
        state = movement.move(state, who, Hex(*goal), force).battle
    return state


def face(state, facing):
    return movement.turn(state, {"A": facing}).battle


def reached(state):
    return set(movement.reach(state, state.figure("A")).hexes())


def test_a_move_past_move_stops_at_the_last_hex_it_can_afford():
    change = movement.move(field(), "A", Hex(16, 10))
    a = change.battle.figure("A")
    assert (a.hex, a.moved, a.steps, a.began_at) == ((11, 10), 5, 5, (6, 10))
    assert change.paths == (("A", tuple(Hex(q, 10) for q in range(6, 12))),)


def test_two_parts_share_one_move():
    state = go(field(), (9, 10), (16, 10))
    assert state.figure("A").hex == (11, 10)
    with pytest.raises(Refusal, match="5 of 5"):
        go(state, (12, 10))
    assert go(state, (13, 10), force=True).figure("A").hex == (13, 10)


def test_a_move_does_not_end_on_an_ally():
    state = field(figure("Friend", [11, 10]), figure("Near", [7, 10]))
    assert go(state, (16, 10)).figure("A").hex == (10, 10)
    with pytest.raises(Problem, match="ally"):
        go(state, (7, 10))
    assert movement.step(state, "A", 0).battle.figure("A").hex == (8, 10)


def test_entering_a_standing_foes_hex_ends_the_move():
    state = go(field(figure("B", [8, 10], "foes")), (8, 10))
    assert state.figure("A").hex == (8, 10)
    with pytest.raises(Refusal, match="close combat"):
        go(state, (9, 10))


def test_a_figure_that_begins_in_close_combat_may_leave():
    assert len(reached(field(figure("B", [6, 10], "foes")))) == 90


@pytest.mark.parametrize("state", [{"posture": "lying"}, {"dead": True}, {"status": "fled"}])
def test_a_foe_who_is_not_standing_there_is_crossed(state):
    assert (11, 10) in reached(field(figure("B", [7, 10], "foes", **state)))
    assert (11, 10) not in reached(field(figure("B", [7, 10], "foes")))


def test_one_hex_can_always_be_moved_but_only_one():
    state = field(rules=TACTICAL, posture="kneeling", hp=3, map={"terrain": {"rough": [[5, 10]]}})
    assert reached(state) == set(Hex(6, 10).neighbors())
    after = go(state, (5, 10))
    assert after.figure("A").moved == 2
    assert not reached(after)


def test_posture_counts_only_with_tactical_on():
    assert len(reached(field(posture="lying"))) == 90
    assert len(reached(field(rules=TACTICAL, posture="lying"))) == 6
    assert not reached(go(field(rules=TACTICAL, posture="lying"), (7, 10)))


@pytest.mark.parametrize(("goal", "cost", "facing"), [((7, 9), 1, 1), ((6, 9), 2, 0), ((5, 10), 2, 0)])
def test_a_front_hex_turns_the_figure_and_the_others_cost_two(goal, cost, facing):
    a = go(field(rules=TACTICAL), goal).figure("A")
    assert (a.moved, a.facing) == (cost, facing)


def test_after_half_its_move_a_figure_turns_freely_and_after_more_one_side():
    assert face(go(field(rules=TACTICAL), (8, 10)), 3).figure("A").moved == 2
    spent = face(go(field(rules=TACTICAL), (11, 10)), 1)
    with pytest.raises(Refusal, match="one side"):
        face(spent, 2)
    assert face(spent, 5).figure("A").facing == 5


def test_further_sides_are_paid_from_what_is_left():
    assert face(go(field(rules=TACTICAL), (9, 10)), 3).figure("A").moved == 5


def test_the_free_turn_does_not_cheapen_a_move_after_it():
    state = field(rules=TACTICAL)
    assert reached(face(state, 3)) == reached(state)


def test_moving_out_of_turn_is_refused_but_can_be_forced():
    state = field(figure("B", [10, 5], "foes"), figure("Miller", [10, 3], "bystanders"))
    with pytest.raises(Refusal, match="out of turn"):
        go(state, (11, 5), who="B")
    assert go(state, (20, 5), who="B", force=True).figure("B").hex == (15, 5)
    assert go(state, (11, 3), who="Miller").figure("Miller").hex == (11, 3)


def test_a_stunned_figure_stays_put():
    assert not reached(field(stunned=True))
    with pytest.raises(Refusal):
        go(field(stunned=True), (7, 10))


def test_a_drag_through_a_wall_stops_at_it():
    assert go(field(map={"walls": [WALL]}), (12, 10)).figure("A").hex == (7, 10)


def test_placing_costs_nothing_and_stays_on_the_map():
    a = movement.place(field(), {"A": Hex(20, 3)}).battle.figure("A")
    assert (a.hex, a.moved) == ((20, 3), 0)
    with pytest.raises(Problem, match="off the map"):
        movement.place(field(), {"A": Hex(-3, 0)})


@pytest.mark.parametrize(
    ("wall", "stops_steps", "stops_shots"),
    [
        ({}, True, True),
        ({"kind": "window"}, True, False),
        ({"kind": "door"}, True, True),
        ({"kind": "door", "open": True}, False, False),
    ],
)
def test_what_each_kind_of_wall_stops(wall, stops_steps, stops_shots):
    map, here, there = field(map={"walls": [WALL | wall]}).map, Hex(7, 10), Hex(8, 10)
    assert (
        barriers.is_step_blocked(map, here, there)
        == barriers.is_step_blocked(map, there, here)
        == stops_steps
    )
    assert barriers.is_line_blocked(map, here, there, melee=True) == stops_steps
    assert barriers.is_line_blocked(map, here, Hex(14, 8)) == stops_shots


def test_a_pillar_stops_steps_and_shots():
    state = field(map={"props": [{"kind": "pillar", "at": [12, 8.66]}]})
    assert (7, 10) not in reached(state)
    assert barriers.is_line_blocked(state.map, Hex(6, 10), Hex(9, 10))
