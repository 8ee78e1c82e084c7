"""The window with Hebrew names, which must not turn its lines around."""

from tests.support.card import CardUser
from tests.support.hebrew import DAVID, GALIT, hebrew, left_to_right


def test_the_cards_title_points_from_the_attacker_to_the_victim(open_window):
    gm = CardUser(open_window(hebrew()))
    gm.aim_at(GALIT)
    assert left_to_right(gm.card.title.text(), DAVID, GALIT)
