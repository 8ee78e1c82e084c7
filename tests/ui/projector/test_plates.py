"""The plate with the last result stays small, however much has happened."""

from hexbattle.battle.players.witness import witnessed
from hexbattle.ui.projector.glass import PLAIN
from hexbattle.ui.projector.plates import DOT, _lines
from hexbattle.ui.projector.results import MOST_BLOWS, last_result
from tests.support.battles import duel
from tests.support.secrets import blow


def test_a_plate_tells_only_the_last_blows_of_an_endless_turn():
    fight = duel()
    seen = witnessed(fight, blow(fight, "A", "B")).events[0].seen
    assert last_result([seen] * 100) == last_result([seen] * MOST_BLOWS)
    assert last_result([seen] * MOST_BLOWS) != last_result([seen] * (MOST_BLOWS - 1))


def test_no_more_details_are_passed_over_than_must_be(qapp):
    pieces = [f"roll {number}" for number in range(10, 40)]
    width = 2.5 * PLAIN.width("roll 30") + PLAIN.width(DOT)  # for two, and not for three
    assert _lines(pieces, width, 2) == [f"roll 10{DOT}roll 37", f"roll 38{DOT}roll 39"]
    assert _lines(pieces[:3], width, 2) == [f"roll 10{DOT}roll 11", "roll 12"]
    assert _lines(pieces[:3], PLAIN.width("roll 30") + 20, 1) == ["roll 10", "roll 12"]
    assert _lines([], width, 2) == []
