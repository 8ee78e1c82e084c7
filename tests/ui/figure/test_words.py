"""What the panel says of a figure is true, and can be read whole."""

import pytest
from PySide6.QtWidgets import QApplication

from hexbattle.battle.figure import BYSTANDERS, FOES, PARTY
from hexbattle.folders import SAMPLES
from hexbattle.storage.battles import load_battle
from hexbattle.ui.figure import readings
from hexbattle.ui.play.telling import figure_tip
from tests.support.battles import battle, duel, figure, twin
from tests.support.figure_panel import Hands
from tests.support.looks import clipped


def test_fatigue_that_halves_move_is_named(play):
    gm = play(duel(a_state={"fatigue": 11}, edition="4e"))
    assert "Halved by fatigue" in gm.view.scores.move_left.toolTip()
    assert "tired" in gm.chips
    assert "no rule" not in gm.view.vitals.fp.toolTip()


@pytest.mark.parametrize(
    ("state", "is_move"),
    [
        (duel(), True),
        (duel(twin(dodge=9)), False),
        (duel(house={"dodge_from": "speed"}), False),
        (duel(edition="4e", house={"passive_defense": True}), False),
    ],
)
def test_dodge_is_called_the_figures_move_only_where_it_is(state, is_move):
    why = readings.defenses(state.figure("A"), state.rules)["dodge"].why
    assert ("Dodge is the figure's Move" in why) == is_move


def test_the_maps_tooltip_names_a_spell_as_the_panel_does(russian, open_window):
    gm = Hands(open_window(duel(a_state={"effects": [{"name": "Shield", "spell": "A-1"}]})))
    (name,) = gm.chips
    assert name != "Shield" and name in figure_tip(gm.session.battle, gm["A"], None)


@pytest.mark.parametrize(("language", "word"), [("en", "hidden"), ("ru", "скрыта")])
def test_that_a_figure_is_hidden_is_said_in_full_and_takes_no_more_room(request, open_window, language, word):
    if language == "ru":
        request.getfixturevalue("russian")
    sample = load_battle(SAMPLES / "skirmish.json").battle
    gm = Hands(open_window(sample, size=(1366, 768)))
    for side in (PARTY, FOES, BYSTANDERS):
        unseen = sample.figures[0].but(hidden=True, side=side)
        gm.session.document.load(sample.with_figures(unseen))
        gm.session.select([unseen.id])
        for _ in range(8):  # A change of size climbs one layout with each pass.
            QApplication.processEvents()
        header = gm.view.header
        assert header.unseen.isVisible() and word in header.unseen.text()
        assert not header.side.is_elided() and clipped(header) == []
        assert gm.view.area.verticalScrollBar().maximum() == 0


@pytest.mark.parametrize("name", ["Главарь разбойников", "Разбойник с тяжёлым арбалетом 12"])
def test_the_next_step_has_room_for_a_long_name(russian, open_window, name):
    gm = Hands(open_window(battle(figure("A", [2, 6]), figure("B", [3, 6], "foes"))))
    step = gm.view.bar.next
    place = step.geometry()
    gm.press("]", "F2", "Ctrl+A")
    gm.type(name)
    gm.press("Return", "[")
    assert step.text().split() == step.title.split() and name in step.title
    lines = step.fontMetrics().size(0, step.text())
    assert lines.width() + step.iconSize().width() < step.width() and lines.height() <= step.height()
    assert step.geometry() == place
    gm.click(step)
    assert gm.session.engagement == ("A", "B")
