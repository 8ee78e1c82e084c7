import random
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexbattle.battle.headlines import Moved
from hexbattle.battle.moving import advance
from hexbattle.battle.moving.advance import Order
from hexbattle.battle.moving.crowd import Crowd
from hexbattle.hexes import Hex
from hexbattle.messages import Problem, Refusal
from hexbattle.rules.table import RollingTable
from tests.support.battles import battle, figure, twin

PARTY = ["Quick", "Slow"]


def lines(**map):
    """In turn order: Quick (Move 7), Foe (5), Slow (3). The foe is 40 yards off."""
    return battle(
        figure("Quick", [0, 6], character=twin(speed=7)),
        figure("Slow", [0, 8], character=twin(speed=3)),
        figure("Foe", [40, 6], "foes"),
        map={"width": 60} | map,
    )


def advanced(state, order, force=False):
    table = RollingTable(random.Random(1))
    return advance.advance(state, advance.checked_plan(state, order, force), table).battle


def test_each_goes_its_own_move_and_so_has_had_its_turn():
    state = advanced(lines(), Order(PARTY))
    assert state.figure("Quick").hex == (7, 6)
    assert state.figure("Slow").hex.distance(Hex(0, 8)) == 3
    assert (state.round, state.turn, set(state.acted)) == (1, "Foe", set(PARTY))
    with pytest.raises(Refusal, match="had their turn"):
        advanced(state, Order(PARTY))
    assert advanced(state, Order(PARTY), force=True).figure("Quick").hex == (14, 6)


def test_over_several_turns_the_rounds_pass():
    state = advanced(lines(), Order(PARTY, turns=3))
    assert state.figure("Quick").hex == (21, 6)
    assert (state.round, state.turn) == (3, "Foe")
    assert state.figure("Foe").hex == (40, 6)


def test_when_all_advance_a_new_round_begins_with_move_unspent():
    state = advanced(lines(), Order([*PARTY, "Foe"]))
    assert (state.round, state.turn, state.acted) == (2, "Quick", ())
    assert [f.moved for f in state.figures] == [0, 0, 0]


def test_one_who_has_just_spent_its_move_does_not_hold_the_others_up():
    state = advanced(advanced(lines(), Order(["Quick"])), Order([*PARTY, "Foe"]))
    assert (state.round, state.figure("Quick").hex) == (2, (7, 6))


def test_the_current_figure_alone_keeps_its_turn():
    state = advanced(lines(), Order(["Quick"]))
    assert (state.turn, state.figure("Quick").moved) == ("Quick", 7)


@pytest.mark.parametrize("halt", [1, 10])
def test_they_halt_short_of_the_foe(halt):
    state = advanced(lines(), Order(PARTY, turns=60, halt=halt))
    assert state.figure("Quick").hex.distance(Hex(40, 6)) == halt


def test_they_find_the_gap_in_a_wall():
    state = advanced(lines(walls=[{"from": [9.2, 0], "to": [9.2, 16]}]), Order(PARTY, turns=60))
    assert state.figure("Quick").hex.distance(Hex(40, 6)) == 1


def test_a_file_of_allies_spreads_out_around_the_foe():
    names = ["A", "B", "C", "D"]
    state = battle(*(figure(name, [8 - n, 6]) for n, name in enumerate(names)), figure("Foe", [9, 6], "foes"))
    state = advanced(state, Order(names))
    assert {state.figure(name).hex.distance(Hex(9, 6)) for name in names} == {1}
    assert len({f.hex for f in state.figures}) == 5


def test_two_never_end_in_one_hex():
    state = advanced(lines(), Order(PARTY, dict.fromkeys(PARTY, Hex(2, 7)), turns=5))
    assert len({f.hex for f in state.figures}) == 3


def test_with_no_foe_it_says_so():
    with pytest.raises(Problem, match="no foe"):
        advanced(battle(figure("A", [3, 3])), Order(["A"]))


def test_one_who_advances_alone_is_named_in_the_log():
    state = lines()
    plan = advance.checked_plan(state, Order(["Quick"]), False)
    (told,) = advance.advance(state, plan, RollingTable(random.Random(1))).events
    assert (told.actor.name, told.headline) == ("Quick", Moved(7))


def test_with_facing_those_who_spread_out_end_up_looking_at_the_foe():
    names = ["A", "B", "C"]
    file = (figure(name, [7 - n, 6]) for n, name in enumerate(names))
    state = advanced(battle(*file, figure("Foe", [9, 6], "foes"), rules={"tactical": True}), Order(names))
    for walker in map(state.figure, names):
        ahead = [walker.hex.neighbor((walker.facing + side) % 6) for side in (-1, 0, 1)]
        assert Hex(9, 6) in ahead


def test_nobody_stops_on_a_foe_who_is_lying_down():
    figures = figure("A", [6, 6]), figure("B", [8, 6]), figure("Foe", [9, 6], "foes", posture="lying")
    crowd = [figure(f"C{n}", place) for n, place in enumerate(([9, 5], [8, 7], [10, 5], [9, 7], [10, 6]))]
    state = advanced(battle(*figures, *crowd), Order(["A"]))
    assert state.figure("A").hex == (7, 6)


def test_the_work_for_each_figure_does_not_grow_with_the_army(monkeypatch):
    def measurements_each(pairs):
        ranks = [(Hex(-row, 2 * row), Hex(12 - row, 2 * row)) for row in range(pairs)]
        figures = [figure(f"{s} {at}", at, s) for rank in ranks for s, at in zip("ab", rank, strict=True)]
        state, calls, distance = battle(*figures, map={"height": 2 * pairs}), count(), Hex.distance
        with monkeypatch.context() as patch:
            patch.setattr(Hex, "distance", lambda *ends: (next(calls), distance(*ends))[1])
            after = advanced(state, Order([one.id for one in state.figures], turns=2))
        assert all(was.hex != now.hex for was, now in zip(state.figures, after.figures, strict=True))
        return next(calls) / pairs

    assert measurements_each(200) < 1.2 * measurements_each(20)


places = st.builds(Hex, st.integers(-40, 40), st.integers(-40, 40))


@given(st.lists(places, max_size=30), places, st.integers(0, 20))
def test_a_crowd_finds_the_same_figures_as_asking_them_all(hexes, here, yards):
    model = lines().figures[0]
    figures = [model.but(id=str(number), hex=at) for number, at in enumerate(hexes)]
    crowd = Crowd(figures)
    assert crowd.nearest(here) is min(figures, key=lambda one: here.distance(one.hex), default=None)
    near = {one.id for one in figures if here.distance(one.hex) <= yards}
    assert {one.id for one in crowd.around(here, yards)} == near


def test_a_turn_in_plain_sight_does_not_pass_because_a_hidden_figure_has_advanced():
    state = advanced(lines(), Order(["Quick"]))
    state = advanced(state.with_figures(state.figure("Foe").but(hidden=True)), Order(["Quick", "Foe"]))
    assert (state.turn, state.figure("Foe").hex, state.acted) == ("Quick", (35, 6), ("Foe",))
