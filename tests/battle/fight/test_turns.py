"""The turn order, those who come and go, and the rolls between turns."""

import pytest

from hexbattle.battle.fight import roster
from hexbattle.battle.fight.turns import end_turn, set_setup
from hexbattle.messages import Problem
from hexbattle.rules import derived
from tests.support.battles import KNIFE, SWORD, battle, duel, figure, twin
from tests.support.fights import after_turns, dice


def three(**more):
    speeds = {"Slow": 4, "Fast": 7, "Mid": 5}
    return battle(
        *(figure(n, [i, 2], character=twin(speed=s)) for i, (n, s) in enumerate(speeds.items())), **more
    )


def turns(state, how_many):
    taken = []
    for _ in range(how_many):
        taken.append((state.round, state.current.name))
        state = after_turns(state)
    return taken


def test_speed_then_move_then_dx_then_placing():
    sheets = {
        "placed first": twin(speed=5),
        "placed second": twin(speed=5),
        "deft": twin(speed=5, dx=10),
        "laden": twin(speed=5, dx=15, gear_weight=20),
        "a quarter faster": twin(speed=5.25, move=1),
    }
    order = battle(
        *(figure(name, [i, 2], character=sheet) for i, (name, sheet) in enumerate(sheets.items()))
    ).order()
    assert [f.name for f in order] == ["a quarter faster", "deft", "placed first", "placed second", "laden"]


def test_rounds():
    assert turns(three(), 4) == [(1, "Fast"), (1, "Mid"), (1, "Slow"), (2, "Fast")]


@pytest.mark.parametrize(
    ("speed", "expected"),
    [(6, ["Mid", "Slow", "Fast", "New", "Mid"]), (4.5, ["Mid", "New", "Slow", "Fast", "Mid"])],
)
def test_a_newcomer_enters_by_speed_without_taking_the_turn(speed, expected):
    newcomer = battle(figure("New", [5, 5], character=twin(speed=speed))).figures
    state = roster.add(after_turns(three()), newcomer).battle
    assert [name for _, name in turns(state, 5)] == expected


@pytest.mark.parametrize("status", ["waiting", "fled", "surrendered"])
def test_a_status_is_skipped_and_can_be_taken_back(status):
    state = roster.set_status(three(), ["Mid"], status, dice()).battle
    assert turns(state, 3) == [(1, "Fast"), (1, "Slow"), (2, "Fast")]
    state = roster.set_status(after_turns(state), ["Mid"], "active", dice()).battle
    assert turns(state, 3) == [(1, "Slow"), (2, "Fast"), (2, "Mid")]


def test_the_turn_passes_on_when_its_owner_leaves():
    assert roster.remove(three(), ["Fast"], dice()).battle.current.name == "Mid"
    assert roster.set_status(three(), ["Fast", "Mid"], "fled", dice()).battle.current.name == "Slow"
    assert roster.set_side(three(), ["Fast"], "bystanders", dice()).battle.current.name == "Mid"
    assert roster.remove(three(), ["Slow"], dice()).battle.current.name == "Fast"


def test_with_nobody_left_there_is_no_turn():
    empty = roster.set_status(three(), ["Fast", "Mid", "Slow"], "fled", dice()).battle
    with pytest.raises(Problem, match="Nobody"):
        end_turn(empty, dice())
    assert roster.set_status(empty, ["Slow"], "active", dice()).battle.current.name == "Slow"


def test_a_change_of_speed_gives_nobody_two_turns():
    state = after_turns(three())
    state = roster.set_character(state, "Fast", state.figure("Fast").character.but(speed=1)).battle
    assert turns(state, 4) == [(1, "Mid"), (1, "Slow"), (2, "Mid"), (2, "Slow")]


def test_set_up_in_mid_fight_keeps_the_turn():
    state = set_setup(after_turns(three()), True, dice()).battle
    assert state.current is None
    assert end_turn(state, dice()).battle.current.name == "Mid"
    assert end_turn(three(setup=True), dice()).battle.current.name == "Fast"


@pytest.mark.parametrize(("total", "stunned"), [(13, False), (14, True)])
def test_stun_ends_at_the_start_of_a_turn_or_in_fourth_edition_at_its_end(total, stunned):
    assert after_turns(duel(b_state={"stunned": True}), stun=total).current.stunned == stunned
    fourth = after_turns(duel(b_state={"stunned": True}, edition="4e"), stun=total)
    assert fourth.current.stunned
    assert after_turns(fourth, stun=total).figure("B").stunned == stunned


def test_at_zero_hp_a_figure_may_pass_out_and_is_then_skipped():
    assert after_turns(duel(b_state={"hp": 1}), consciousness=18).current.id == "B"
    assert after_turns(duel(b_state={"hp": 0}), consciousness=13).current.id == "B"
    state = after_turns(duel(b_state={"hp": 0}), consciousness=14)
    assert state.figure("B").unconscious
    assert turns(state, 2) == [(2, "A"), (3, "A")]


@pytest.mark.parametrize(("edition", "hp", "score"), [("3e", -30, 13), ("4e", -11, 13), ("4e", -24, 11)])
def test_the_consciousness_roll_worsens_in_fourth_edition(edition, hp, score):
    change = end_turn(duel(b_state={"hp": hp}, edition=edition), dice())
    assert next(f.score for f in change.events[0].facts if f.kind == "roll") == score


def test_an_effect_injures_each_turn_until_it_ends():
    burning = {"name": "Burning", "turns": 2, "injury": "1d-1", "move": -2}
    state = after_turns(duel(b_state={"effects": [burning]}), effect=3)
    assert (state.current.lost, state.current.shock, derived.move(state.current, state.rules)) == (2, 2, 3)
    burnt = after_turns(state, 6, effect=3).figure("B")
    assert (burnt.lost, burnt.effects) == (4, ())


def test_an_edited_sheet_keeps_wounds_and_what_is_in_hand():
    state = duel(twin(SWORD, KNIFE), a_state={"hp": 9, "gear": [{"weapon": "w2", "held": True}]})
    character = state.figure("A").character
    edited = roster.set_character(state, "A", character.but(ht=15)).battle
    assert (edited.hp(edited.figure("A")), edited.figure("A").held[0].name) == (11, "Large knife")
    knifeless = roster.set_character(state, "A", character.but(weapons=character.weapons[:1])).battle
    assert knifeless.figure("A").held[0].name == "Broadsword"


@pytest.mark.parametrize("side", ["Party", " party ", "отряд"])
def test_the_party_is_the_party_however_it_is_written(side):
    assert battle(figure("A", [1, 1], side)).figure("A").side == "party"
