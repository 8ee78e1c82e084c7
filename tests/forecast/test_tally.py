import math
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexbattle.battle.map import Background, Note
from hexbattle.battle.tactics.playing import winner
from hexbattle.folders import SAMPLES
from hexbattle.forecast.fights import CancelledError, Ending, Fate, Trial, bare
from hexbattle.forecast.tally import Tally
from hexbattle.model import Picture
from hexbattle.storage.battles import load_battle
from tests.support.battles import battle, duel, figure

WELL, DOWN, DEAD = Fate(13, False, False), Fate(-2, True, False), Fate(-20, True, True)
ENDINGS = [
    Ending(0, "party", 2, 4, (WELL, DEAD)),
    Ending(1, "party", 2, 4, (Fate(5, False, False), DOWN)),
    Ending(2, "foes", 5, 9, (DEAD, WELL)),
    Ending(3, None, 7, 14, (DOWN, DOWN)),
]


def tally_of(endings, of=None):
    tally = Tally(of or duel())
    tally.add(endings)
    return tally


@given(st.permutations(ENDINGS))
def test_the_counts_do_not_depend_on_the_order_of_arrival(endings):
    tally = tally_of(endings)
    assert (tally.fights, tally.wins, tally.draws) == (4, {"party": 2, "foes": 1}, 1)
    assert (tally.mean_rounds, list(tally.by_rounds.items())) == (4, [(2, 2), (5, 1), (7, 1)])
    assert [(p.figure.id, p.down, p.dead, p.hp) for p in tally.prospects()] == [
        ("A", 2, 1, -1),
        ("B", 3, 1, -2.75),
    ]
    assert (tally.typical_fight(), tally.bad_fight(), tally.is_standoff) == (1, 2, False)


@pytest.mark.parametrize(("won", "margin"), [(500, 0.0309), (750, 0.0278), (0, 0.0038), (1000, 0.0038)])
def test_the_margin_reaches_the_far_end_of_wilsons_interval(won, margin):
    assert math.isclose(tally_of(ENDINGS * 250).margin(won), margin, abs_tol=1e-4)


def test_with_no_party_it_is_told_for_the_first_side():
    sides = battle(
        figure("A", [2, 6], "orcs"), figure("B", [3, 6], "foes"), figure("C", [5, 6], "bystanders")
    )
    tally = tally_of([], sides)
    assert (tally.own_side, tally.wins, tally.is_standoff) == ("orcs", {"orcs": 0, "foes": 0}, False)


def as_replayed(trial, number):
    last = [*trial.replay(number)][-1].battle
    return winner(last), tuple(Fate(last.hp(f), f.is_down or f.fallen, f.dead) for f in last.figures)


@pytest.mark.parametrize("rules", [{}, {"edition": "4e", "tactical": True}, {"damage": "fixed"}])
def test_a_replay_ends_as_its_ending_says(rules):
    trial = Trial.of(duel(yards=4, **rules), seed=3)
    for number in range(3):
        ending = trial.ending(number)
        assert as_replayed(trial, number) == (ending.winner, ending.fates)


@pytest.mark.parametrize("name", ["tavern", "crypt"])
def test_what_is_kept_from_the_processes_changes_no_fight(name):
    trial = Trial.of(load_battle(SAMPLES / f"{name}.json").battle, seed=1, rounds=3)
    ending = pickle.loads(pickle.dumps(trial._replace(battle=bare(trial.battle)))).ending(0)
    assert as_replayed(trial, 0) == (ending.winner, ending.fates)


def test_no_picture_or_note_is_sent():
    plain, picture = duel(), Picture(bytes(1_000_000))
    ground = plain.map.but(
        background=Background(picture=picture, at=(1, 1), width=5, height=5),
        notes=(Note(text="trap", at=(1, 1)),),
    )
    first = plain.figures[0]
    rich = plain.but(map=ground).with_figures(first.but(character=first.character.but(portrait=picture)))
    assert bare(rich) == bare(plain)
    assert len(pickle.dumps(bare(rich))) < 20_000


def test_a_cancelled_fight_stops_at_once():
    with pytest.raises(CancelledError):
        Trial.of(duel(), seed=1).ending(0, lambda: True)
