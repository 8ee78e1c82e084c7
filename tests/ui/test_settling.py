"""The maps show a change at once. The panels follow a moment later, and before any key or click."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from hexbattle.battle.events import Change
from hexbattle.battle.moving import movement
from hexbattle.hexes import Hex
from hexbattle.messages import Msg
from hexbattle.ui.card.card import Card
from hexbattle.ui.figure.action_bar import ActionBar
from hexbattle.ui.launcher import Launcher
from hexbattle.ui.projector.control import Projector
from hexbattle.ui.turn_order.panel import TurnList
from tests.support.battles import duel


@pytest.fixture
def prompt_panels():
    """They lag, as they do at the table."""


def rename_foe(window):
    battle = window.session.battle
    window.session.commit(Change(Msg("Rename"), battle.with_figures(battle.figure("B").but(name="Boris"))))


def panels_know_boris(window):
    in_the_list = any("Boris" in line.title for line in window.findChild(Card).listing.shown)
    in_the_order = "Boris" in [figure.name for figure in window.findChild(TurnList).rows.figures]
    assert in_the_list == in_the_order
    return in_the_list


def test_the_map_comes_first_and_the_panels_follow_by_themselves(window, qtbot):
    rename_foe(window)
    assert window.view.map_scene.board.token("B").name == "Boris"
    assert not panels_know_boris(window)
    qtbot.waitUntil(lambda: panels_know_boris(window))


def test_the_tinted_hexes_follow_with_the_panels(window, qtbot):
    battle, scene = window.session.battle, window.view.map_scene
    before = scene.marks.moves
    window.session.commit(Change(Msg("Walk"), battle.with_figures(battle.figure("A").but(hex=Hex(2, 2)))))
    qtbot.waitUntil(lambda: scene.marks.moves != before)
    assert scene.marks.moves == movement.reach(window.session.battle, window.session.actor).hexes()


def test_a_shortcut_that_follows_at_once_finds_its_command_enabled(window):
    rename_foe(window)
    assert not window.action("edit.undo").isEnabled()
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert window.session.battle.figure("B").name == "B"


def test_a_click_that_follows_at_once_meets_the_new_panels(window):
    rename_foe(window)
    spot = window.status_line.mapTo(window, QPoint(200, 5))
    QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=spot)
    assert panels_know_boris(window)


def test_another_battle_is_shown_whole_at_once(window):
    other = duel()
    window.session.document.load(other.with_figures(other.figure("B").but(name="Boris")))
    assert panels_know_boris(window)


def test_the_projector_ends_with_the_picture_that_it_would_open_with(window, qtbot):
    window.view.map_scene.animated = False
    projector = window.findChild(Projector)
    players = projector.open().window
    battle = window.session.battle
    hero = battle.figure("A")
    window.session.commit(
        Change(Msg("Walk"), battle.with_figures(hero.but(hex=hero.hex.neighbor(3), lost=4)))
    )
    assert players.scene.board.token("A").hex == hero.hex.neighbor(3)
    qtbot.waitUntil(lambda: not window.session.settling.is_on)
    settled = players.scene.marks, players.order_panel.grab().toImage()
    projector.close()
    players = projector.open().window
    assert settled == (players.scene.marks, players.order_panel.grab().toImage())


def test_the_card_opens_at_once_and_the_figures_panel_follows_before_a_key(window):
    card, next_step = window.findChild(Card), window.findChild(ActionBar).next
    window.session.aim_at("B")
    assert card.form.odds.isVisible()
    assert next_step.property("primary")
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_O)
    assert card.ranking.isVisible()
    assert not next_step.property("primary")


def label_places(scene):
    pieces = scene.pieces
    return {key: pieces._sprites[key].pos() for key in pieces.labels.keys & pieces._sprites.keys()}


def test_a_name_goes_along_with_its_token_at_once_and_then_finds_its_place(open_window, qtbot):
    battle = duel(yards=4)
    window, foe = open_window(battle), battle.figure("B")
    scene = window.view.map_scene
    scene.animated = False
    before, seat = label_places(scene)["name", "B"], scene.pieces.seats["B"]
    moved = battle.with_figures(foe.but(hex=battle.figure("A").hex.neighbor(0)))
    window.session.commit(Change(Msg("Walk"), moved))
    now = scene.pieces.seats["B"]
    shift = label_places(scene)["name", "B"] - before
    assert shift.toTuple() == pytest.approx((now.x - seat.x, now.y - seat.y), abs=0.5)
    assert ("number", "B") not in label_places(scene)
    qtbot.waitUntil(lambda: not window.session.settling.is_on)
    assert ("number", "B") in label_places(scene)


def test_the_name_of_a_figure_that_hides_leaves_the_projector_at_once(open_window):
    window = open_window(battle := duel(yards=4))
    players = window.findChild(Projector).open().window
    assert ("name", "B") in label_places(players.scene)
    window.session.commit(Change(Msg("Hide"), battle.with_figures(battle.figure("B").but(hidden=True))))
    assert window.session.settling.is_on
    assert [key for key in players.scene.pieces._sprites if "B" in key] == []


def test_an_empty_card_names_the_next_figure_a_moment_later(window, qtbot):
    card = window.findChild(Card)
    window.action("turn.end").trigger()
    qtbot.waitUntil(lambda: not window.session.settling.is_on)
    assert card.title.text() == window.session.battle.current.name == "B"
    assert any("A" in line.title for line in card.listing.shown)


def test_the_start_shows_the_map_and_then_fills_the_panels(qtbot):
    launcher = Launcher()
    window = launcher.window
    try:
        assert window.view.map_scene.board.tokens and not window.findChild(ActionBar)
        qtbot.waitUntil(lambda: not window.session.settling.is_on)
        assert window.findChild(ActionBar).isVisible() and window.findChild(Card).listing.shown
    finally:
        launcher.dispose()


def test_a_number_that_appears_during_a_glide_goes_along_with_its_token(open_window):
    window = open_window(battle := duel(yards=6))
    scene = window.view.map_scene

    def from_its_token():
        return label_places(scene)["number", "A"] - scene.pieces._sprites["token", "A"].pos()

    window.session.commit(movement.move(battle, "A", battle.figure("B").hex.neighbor(3), True))
    window.session.settling.end()
    on_the_way, start = from_its_token(), scene.pieces._sprites["token", "A"].pos()
    scene.finish_animations()
    assert scene.pieces._sprites["token", "A"].pos() != start
    assert from_its_token() == on_the_way
