"""The figure panel shows a figure's numbers and lets the GM set them."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from hexbattle.folders import SAMPLES
from hexbattle.storage.battles import load_battle
from hexbattle.ui.figure.rulings import PAGES
from tests.support import catalog
from tests.support.battles import AXE, BOW, SWORD, battle, duel, figure, twin
from tests.support.figure_panel import Hands
from tests.support.looks import clipped, nameless
from tests.support.mouse import SHIFT, Mouse

SHIELDED = twin(shield="small", skills={"Shield": 12})
BATTERED = {
    "hp": 2,
    "stunned": True,
    "shock": 4,
    "posture": "kneeling",
    "blocks": 1,
    "effects": [{"name": "Burning", "turns": 3, "injury": "1d"}, {"kind": "crippled", "limb": "shield_arm"}],
}


def settle():
    for _ in range(8):  # A change of size climbs one layout with each pass.
        QApplication.processEvents()


def test_the_numbers_are_shown_and_explained(play):
    scores = play(duel(SHIELDED, a_state={"moved": 2})).view.scores
    assert [tile.reading.value for tile in scores.attributes.values()] == ["12", "9", "9", "13"]
    assert (scores.speed.reading.value, scores.dr.reading.value) == ("5.5", "2")
    assert scores.move_left.accessibleName() == "Move 3 /5"
    shown = {kind: (tile.reading.value, tile.reading.note) for kind, tile in scores.defenses.items()}
    assert shown == {"dodge": ("9", "5+4"), "block": ("10", "6+4"), "parry": ("11", "7+4")}
    assert "Carries 21 lb" in scores.move_left.toolTip()
    assert "Broadsword" in scores.defenses["parry"].toolTip()


def test_fourth_edition_counts_db_and_no_pd(play):
    dodge = play(duel(SHIELDED, edition="4e")).view.scores.defenses["dodge"]
    assert (dodge.reading.value, dodge.reading.note) == ("9", "")
    assert "DB +1" in " ".join(dodge.accessibleDescription().split())


def test_a_spent_defense_is_struck_out_and_says_why(play):
    defenses = play(duel(SHIELDED, a_state={"parries": 1})).view.scores.defenses
    assert [tile.value.font().strikeOut() for tile in defenses.values()] == [False, False, True]
    assert "No parry is left this turn" in defenses["parry"].toolTip()


def test_hp_is_set_by_typing_and_brings_no_shock(play):
    gm = play()
    gm.fill(gm.view.vitals.hp, "-2")
    assert gm["A"].lost == 0
    gm.press("Return")
    assert (gm["A"].lost, gm["A"].shock, gm.session.battle.turn) == (15, 0, "A")
    assert gm.log == ["A: HP 13 → −2"] and gm.view.vitals.hp_bar.share == 0
    assert gm.window.view.hasFocus()
    gm.press("Ctrl+Z")
    assert gm.view.vitals.hp.text() == "13 / 13" and gm.view.vitals.hp_bar.share == 1


def test_a_number_that_was_not_confirmed_is_set_on_nobody(play):
    gm = play()
    gm.fill(gm.view.vitals.hp, "4")
    gm.press("Esc")
    gm.fill(gm.view.vitals.hp, "5")
    gm.session.select(["B"])
    gm.window.view.setFocus()
    assert not gm.session.document.is_modified and gm.view.vitals.hp.value() == 13


def test_scrolling_past_a_counter_does_not_change_it(play):
    gm = play()
    field, at = gm.view.vitals.hp, QPointF(5, 5)
    plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(field, QWheelEvent(at, at, QPoint(), QPoint(0, -120), *plain, False))
    assert not gm.window.session.document.is_modified


def test_fatigue_counts_down_and_never_above_full(play):
    gm = play()
    gm.fill(gm.view.vitals.fp, "9")
    gm.press("Return")
    assert gm["A"].fatigue == 3
    gm.fill(gm.view.vitals.fp, "40")
    gm.press("Return")
    assert gm["A"].fatigue == 0 and gm.view.vitals.fp.text() == "12 / 12"


def test_a_bow_shows_its_loading_and_takes_a_count_of_arrows(play):
    gm = play(duel(twin(BOW), a_state={"gear": [{"weapon": "w1", "held": True, "fired": 1}]}))
    bow = gm.view.weapons.rows[0]
    assert (bow.name.text(), bow.state.text()) == ("Bow", "2 turns to load")
    gm.fill(bow.ammo, "0")
    gm.press("Return")
    assert gm["A"].held[0].ammo == 0 and bow.state.text() == "no ammunition"


def test_dropping_a_weapon_takes_no_turn(play):
    gm = play()
    line = gm.view.weapons.rows[0]
    assert not line.ammo.isVisible() and line.state.text() == "reach 1"
    gm.click(line.drop)
    assert [d.weapon.name for d in gm.session.battle.dropped] == ["Broadsword"] and not gm["A"].has_acted
    assert line.name.text() == "Bare hands" and not line.drop.isVisible()


def test_every_chip_but_reeling_comes_off(play):
    state = BATTERED | {"gear": [{"weapon": "w1", "held": True, "readies": 1}], "maneuver": "all_out_attack"}
    gm = play(duel(twin(AXE), a_state=state | {"aim": {"target": "B", "amount": 2}}))
    lasting = ["stunned", "Burning, 3 turns", "crippled: shield arm", "shock −4"]
    passing = ["unready", "All-Out Attack", "Aim: B, 2 turns"]
    gm.session.select(["A"])
    assert list(gm.chips) == [*lasting, "reeling", *passing]
    for text in lasting + passing:
        gm.click(gm.chips[text].cross)
        assert text not in gm.chips
    assert list(gm.chips) == ["reeling"] and not gm.chips["reeling"].cross.isVisible()


def test_the_posture_chip_takes_no_turn(play):
    gm = play()
    gm.click(gm.view.chips.posture)
    gm.choose("Lying")
    assert (gm["A"].posture, gm["A"].has_acted, gm.view.chips.posture.text()) == ("lying", False, "lying")


def test_notes_take_every_key_and_are_kept_as_one_step(play):
    gm = play()
    gm.fill(gm.view.notes, "<b>Needs gold")
    gm.press("Return", "Del")
    gm.type("& wine")
    gm.press("Esc")
    assert gm["A"].notes == "<b>Needs gold\n& wine" and gm.session.battle.turn == "A"
    gm.press("Ctrl+Z")
    assert gm.view.notes.toPlainText() == "" and not gm.session.document.is_modified


def test_notes_are_kept_before_a_click_starts_something_else(play):
    gm = play(duel(b_state={"stunned": True}))
    gm.fill(gm.view.notes, "limps")
    gm.click(gm.window.dock("turns").content.end_turn)
    assert gm["A"].notes == "limps"
    gm.roll(5)
    assert gm.session.battle.turn == "B" and gm.view.notes.toPlainText() == ""


def test_notes_go_to_the_figure_that_they_were_typed_for(play, qtbot):
    gm = play()
    gm.fill(gm.view.notes, "limps")
    gm.session.select(["B"])
    qtbot.waitUntil(lambda: gm["A"].notes == "limps")
    assert gm["B"].notes == ""


def test_a_figure_with_its_own_dice_is_waited_for(play):
    gm = play()
    gm.click(gm.view.own_dice)
    gm.press("D", "Return")
    assert gm["A"].own_dice and gm.card.flow.step == "wait"


def test_the_pencil_opens_the_editor(play):
    gm, ran = play(), []
    gm.window.commands.ran.connect(ran.append)
    gm.click(gm.view.header.edit)
    editors = [w for w in QApplication.topLevelWidgets() if w.isVisible() and w is not gm.window]
    assert ran == ["edit.character"] and len(editors) == 1
    editors[0].close()


def test_several_figures_are_summed_up_and_ruled_together(play):
    trio = figure("A", [2, 6]), figure("B", [5, 6], "foes", hp=9, stunned=True), figure("C", [6, 6], "foes")
    gm = play(battle(*trio))
    gm.session.select(["B"])
    Mouse(gm.window.view).click("C", keys=SHIFT)
    group = gm.panel.currentWidget()
    assert (group.title.text(), group.names.text()) == ("2 figures", "B, C")
    assert group.summary.text() == "Foes: 2\nHP 22 of 26\nstunned: 1"
    gm.click(group.statuses["surrendered"])
    assert [f.status for f in gm.session.battle.figures] == ["active", "surrendered", "surrendered"]
    assert [status for status, face in group.statuses.items() if face.isChecked()] == ["surrendered"]
    gm.click(group.remove)
    assert [f.id for f in gm.session.battle.figures] == ["A"]


def test_with_nobody_selected_the_sides_are_counted(play):
    trio = figure("A", [2, 6]), figure("B", [5, 6], "foes", dead=True), figure("C", [6, 6], "foes")
    gm = play(battle(*trio, setup=True))
    sides = gm.panel.currentWidget()
    assert [face.title for face in sides.buttons.values()] == ["Party: 1 of 1 up", "Foes: 1 of 2 up"]
    gm.click(sides.buttons["foes"])
    assert gm.session.selection == ("B", "C")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_it_fits_a_small_screen(request, open_window, language):
    if language == "ru":
        request.getfixturevalue("russian")
    gm = Hands(open_window(load_battle(SAMPLES / "skirmish.json").battle))
    dock, ids = gm.window.dock("figure"), [f.id for f in gm.session.battle.figures]
    width = dock.width()

    def assert_fits():
        settle()
        assert clipped(dock) == nameless(dock) == [] and dock.width() == width
        assert gm.panel.currentWidget().findChild(QScrollArea).verticalScrollBar().maximum() == 0

    for selection in (ids[:1], ids[1:2], [], ids):
        gm.session.select(selection)
        assert_fits()
    for page in (*PAGES, "rename", "side", "aftermath"):
        gm.panel.open_page(page)
        assert_fits()


def test_a_battered_figure_with_a_long_name_scrolls_and_keeps_its_maneuvers(russian, open_window):
    sheet = twin(SWORD | {"name": "Меч " * 40}, st=12_000, hp=100_000, shield="large")
    gm = Hands(open_window(battle(figure("<h1>Ёж&" * 25, [2, 6], "party", sheet, **BATTERED))))
    dock = gm.window.dock("figure")
    settle()
    assert clipped(dock) == [] and dock.width() < 250
    assert not gm.view.bar.next.visibleRegion().isEmpty()
    assert gm.view.header.name.textFormat() == Qt.TextFormat.PlainText


def test_own_dice_makes_way_for_the_chips(open_window):
    state = {"hp": 3, "stunned": True, "shock": 4, "effects": [{"name": "Burning", "turns": 3}]}
    gm = Hands(open_window(duel(b_state=state), size=(1920, 1080)))
    for figure_id in "BAB":
        settle()
        gm.session.select([figure_id])
        settle()
        box = gm.view.own_dice.geometry()
        assert [text for text, chip in gm.chips.items() if box.intersects(chip.geometry())] == []


@pytest.mark.parametrize("name", ["hp", "fp"])
def test_after_a_click_on_a_numbers_arrow_the_keys_are_the_maps(play, name):
    gm = play()
    field = getattr(gm.view.vitals, name)
    before = field.value()
    for _ in range(2):
        field.setFocus()
        QTest.mouseClick(field, Qt.MouseButton.LeftButton, pos=field.rect().bottomRight() - QPoint(5, 5))
    assert field.value() == before - 2
    gm.press("T")
    assert gm.session.engagement == ("A", "B")


def test_the_first_to_wake_rolls_on_the_card(play):
    down = {"unconscious": True, "hp": -1}
    gm = play(duel(a_state=down, b_state=down, edition="4e"))
    gm.session.select(["A"])
    gm.click(gm.chips["unconscious"].cross)
    assert gm.card.flow.pending.question.slot.key == "consciousness"
    gm.roll(5)
    assert gm.session.battle.turn == "A"


def test_a_lying_figure_is_not_said_to_be_on_its_feet():
    russian = {message: words for _, message, words in catalog.translated()}
    assert "ног" not in russian["reeling"]
