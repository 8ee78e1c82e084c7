"""Habits of Linux and Windows desktops that the window must live with."""

import pytest
from PySide6.QtCore import Qt

from tests.support.mouse import ALT, Mouse


@pytest.mark.parametrize("keys", [ALT, Qt.KeyboardModifier.ControlModifier], ids=["Alt", "Ctrl"])
def test_a_figure_is_placed_anywhere_also_where_the_desktop_keeps_alt_drag(window, keys):
    start = window.session.battle.figure("A").hex
    goal = (start.q + 8, start.r + 2)
    Mouse(window.view).drag("A", goal, keys=keys)
    figure = window.session.battle.figure("A")
    assert (figure.hex, figure.moved) == (goal, 0)
