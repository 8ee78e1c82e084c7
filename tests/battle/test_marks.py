from hexbattle.battle.board import gm_board
from hexbattle.battle.marks import closest_foes, marks_for
from hexbattle.hexes import Hex
from tests.support.battles import AXE, BOW, KNIFE, SWORD, battle, duel, figure, twin


def marks(state, large=True, target=None):
    return marks_for(state, state.figure("A"), target=target, large=large)


def test_a_sword_strikes_all_around_or_with_facing_only_in_front():
    assert set(marks(duel()).strikes) == set(Hex(2, 6).neighbors())
    assert set(marks(duel(tactical=True)).strikes) == {(3, 6), (3, 5), (2, 7)}


def test_nothing_is_struck_through_a_wall():
    assert set(marks(duel(map={"walls": [{"from": [5.2, 0], "to": [5.2, 20]}]})).strikes) == {
        (1, 6),
        (2, 5),
        (1, 7),
    }


def test_range_lines_go_to_foes_on_small_hexes_and_only_to_the_target_on_large():
    state = duel(yards=40)
    assert [line.end for line in marks(state, large=False).ranges] == [(42, 6)]
    assert not marks(state).ranges
    assert marks(state, target="B").ranges[0].is_aimed


def test_closest_foes_leaves_out_bystanders_and_the_fallen():
    state = battle(
        figure("A", [2, 6]),
        figure("Miller", [3, 6], "bystanders"),
        figure("Dead", [4, 6], "foes", dead=True),
        figure("B", [12, 6], "foes"),
    )
    assert {f.id for f in closest_foes(state, 10)} == {"A", "B"}
    assert closest_foes(state, 9) is None


def test_a_token_tells_of_its_figure():
    a, b = gm_board(duel(twin(BOW), twin(AXE), b_state={"hp": 5, "stunned": True})).tokens
    assert (a.emblem, a.health, a.badges, a.facing) == ("bow", 1, (), None)
    assert (b.emblem, b.hp, b.badges) == ("axe", "5/13", ("stunned",))


def test_a_range_line_shows_a_penalty_for_a_bow_or_a_knife_in_hand_but_not_for_one_in_the_belt():
    dagger = KNIFE | {"modes": [*KNIFE["modes"], BOW["modes"][0] | {"name": "thrown"}]}

    def shows(*weapons):
        state = duel({"weapons": list(weapons)}, {"weapons": [SWORD]}, 5)
        return marks(state, target="B").ranges[0].shows_penalty

    assert shows(dagger) and shows(SWORD, BOW) and not shows(SWORD, dagger)
