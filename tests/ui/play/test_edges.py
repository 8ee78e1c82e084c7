"""Knockback, jumps and falls, by mouse and keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication

from hexbattle.battle.actions.holds import Grapple
from hexbattle.battle.events import Change
from hexbattle.hexes import HexSet
from hexbattle.messages import Msg
from hexbattle.ui.card.aiming import Aiming
from hexbattle.ui.card.pushes import arrows
from tests.support.battles import battle, figure, twin, weapon
from tests.support.card import CardUser, click
from tests.support.fights import after_turns, do
from tests.support.mouse import ALT


def ravine(*columns, others=(), at=(2, 6), **more):
    """A acts first. The ravine runs right across the map."""
    maul = twin(weapon("Maul", "4d cr"), speed=6, move=5)
    drop = [[q, r] for q in columns for r in range(12)]
    return battle(
        figure("A", at, character=maul, **more),
        *(others or [figure("B", [12, 6], "foes")]),
        rules={"edition": "4e", "knockback": True},
        map={"width": 20, "height": 9, "terrain": {"drop": drop}, "drop_yards": 2},
    )


@pytest.fixture
def table(open_window):
    def start(state):
        gm = CardUser(open_window(state))
        gm.session.document.dice.seed(3)
        gm.window.view.setFocus()
        QApplication.processEvents()
        return gm

    return start


def roll_and_apply(gm):
    gm.next()
    gm.next()


def answer(gm, text):
    buttons = (b for card in gm.window.notices.cards for b in card.findChildren(QAbstractButton))
    click(next(button for button in buttons if button.text() == text))


def test_knockback_is_foretold_and_shown_before_apply(table):
    gm = table(ravine(5, others=[figure("B", [3, 6], "foes", {"hp": 60}, surprised=True)]))
    gm.aim_at("B")
    assert gm.card.warning.text() == "Knockback of 2 yd sends B over the edge."
    gm.type_dice(attack=9, damage=17)
    gm.press("Return")
    assert gm.card.warning.text() == "B goes over the edge."
    assert "B: knockback of 2 yd" in gm.card.story.text() and "B: falls 2 yd" in gm.card.story.text()
    assert gm.window.findChild(Aiming).marked == HexSet([(4, 6), (5, 6)]) and gm.figure("B").hex == (3, 6)
    assert [arrow.falls for arrow in arrows(gm.card.flow.pending.change)] == [True]
    gm.window.view.grab()
    gm.next()
    assert (gm.figure("B").hex, gm.figure("B").fallen) == ((5, 6), True)
    gm.window.action("edit.undo").trigger()
    assert (gm.figure("B").hex, gm.figure("B").fallen, gm.hp("B")) == ((3, 6), False, 60)


def test_a_drag_across_runs_up_and_jumps_in_one_step_of_undo(table):
    gm = table(ravine(5))
    gm.mouse.press("A")
    gm.mouse.move((6, 6))
    assert gm.window.view.tool.status() == "Run and jump · succeeds 38% · Esc cancels"
    gm.window.view.grab()
    gm.mouse.release((6, 6))
    gm.type_dice(skill=9)
    gm.press("Return")
    gm.next()
    assert (gm.figure("A").hex, gm.figure("A").moved, gm.figure("A").posture) == ((6, 6), 4, "standing")
    gm.window.action("edit.undo").trigger()
    assert gm.figure("A").hex == (2, 6)


def test_a_drag_across_too_wide_a_gap_walks_to_the_edge_and_then_says_why(table):
    gm = table(ravine(5, 6, 7))
    gm.mouse.drag("A", (8, 6))
    assert gm.figure("A").hex.q == 4 and not gm.session.is_card_busy
    gm.mouse.drag("A", (8, 6))
    assert gm.card.warning.text() == "The jump is too long: it clears 2 hexes"
    click(gm.card.anyway)
    gm.type_dice(skill=9)
    gm.press("Return")
    gm.next()
    assert gm.figure("A").hex == (8, 6)


def test_a_drag_into_the_drop_jumps_down_and_another_brings_the_figure_back(table):
    gm = table(ravine(5, 6))
    gm.mouse.drag("A", (5, 6))
    assert gm.card.warning.text() == "A will fall 2 yd, for 2d of damage."
    roll_and_apply(gm)
    assert gm.figure("A").fallen and gm.hp("A") < 12
    gm.mouse.drag("A", (9, 4))
    assert (gm.figure("A").hex, gm.figure("A").fallen) == ((9, 4), False)


def test_a_holder_is_dragged_over_with_its_captive(table):
    state = ravine(4, others=[figure("B", [12, 6], "foes"), figure("C", [3, 6], "bystanders")])
    gm = table(after_turns(do(state, Grapple("A", "C")), 2))
    gm.mouse.drag("A", (4, 6))
    roll_and_apply(gm)
    assert gm.figure("A").fallen and gm.figure("C").fallen


def test_the_gm_puts_a_figure_there_and_it_falls(table):
    gm = table(ravine(5, 6, 7))
    gm.mouse.drag("B", (6, 6), keys=ALT)
    assert gm.figure("B").hex == (12, 6)
    roll_and_apply(gm)
    assert (gm.figure("B").hex, gm.figure("B").fallen) == ((6, 6), True)


def test_an_arrow_key_does_not_walk_off_unasked(table, qtbot):
    gm = table(ravine(3))
    qtbot.keyClick(gm.window.view, Qt.Key.Key_Right)
    assert (gm.card.warning.text(), gm.figure("A").hex) == ("No way leads through a drop", (2, 6))


def test_ground_that_goes_from_under_a_figure_offers_the_fall(table):
    gm = table(ravine())
    gm.session.commit(Change(Msg("Paint the ground"), gm.session.battle.but(map=ravine(2).map)))
    assert not gm.figure("A").fallen
    answer(gm, "Roll the fall")
    roll_and_apply(gm)
    assert gm.figure("A").fallen and gm.window.notices.texts() == ["Nobody is left to fight."]


def test_a_fall_from_the_list_takes_its_height(table):
    gm = table(ravine())
    gm.choose_action("Fall from a height")
    gm.fill(gm.card.action_form.chips.field("yards"), 17)
    gm.press("Tab")
    assert gm.card.warning.text() == "Crushing damage: 5d."
    roll_and_apply(gm)
    assert (gm.figure("A").posture, gm.figure("A").fallen) == ("lying", False)
