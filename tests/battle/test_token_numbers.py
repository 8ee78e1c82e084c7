from hexbattle.battle.board import gm_board
from hexbattle.battle.players.view import player_view
from tests.support.battles import battle, figure


def fight(*foes, hidden=()):
    others = (figure(name, [5 + n, 5], "foes", hidden=name in hidden) for n, name in enumerate(foes))
    return battle(*others, figure("Aldo", [1, 1]), figure("Cook", [2, 2], "bystanders"))


def test_a_copy_keeps_its_own_number_and_the_rest_fill_the_gaps():
    numbered = player_view(fight("Orc 2", "Orc 3", "Wolf 2", "Rat 40")).board.numbered
    assert numbered == ("Aldo", "Orc 2", "Orc 3", "Wolf 2", "Rat 40")


def test_the_gm_has_the_players_numbers_and_the_hidden_come_last():
    ambush = fight("Orc 1", "Orc 2", "Orc 3", hidden=["Orc 1"])
    seen = player_view(ambush).board.numbered
    assert seen == player_view(fight("Orc 2", "Orc 3")).board.numbered
    assert gm_board(ambush).numbered == (*seen, "Orc 1")
