import pytest

from hexbattle.ui.maps.tool import show_whole_map
from tests.support.map_tools import Hand


@pytest.fixture
def hand(window):
    """On the duel's 30 x 20 yards of grass, all of them in view."""
    show_whole_map(window.view)
    return Hand(window)
