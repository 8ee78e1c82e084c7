"""What the GM does to a selection: status, sides, conditions, effects, rolls, wounds, the fight's end."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QScreen

from hexbattle.rules.dice import Dice
from hexbattle.text.events import details
from hexbattle.ui.context import ContextSpot
from hexbattle.ui.figure.pages.effects import RECENT, offered
from tests.support.battles import AXE, SWORD, battle, duel, figure, twin
from tests.support.figure_panel import Hands
from tests.support.mouse import RIGHT, Mouse


@pytest.fixture
def gm(play):
    trio = figure("A", [2, 6]), figure("B", [3, 6], "foes"), figure("C", [5, 6], "foes")
    return play(battle(*trio))


def test_a_figure_flees_by_right_click_and_comes_back_by_its_chip(gm):
    Mouse(gm.window.view).click("B", RIGHT)
    gm.choose("Status", "Fled")
    gm.press("N")
    assert gm.session.battle.turn == "C"
    gm.press("[")
    gm.click(gm.chips["fled"].cross)
    assert gm["B"].status == "active"


def test_removing_the_current_figure_asks_for_the_next_ones_rolls(play):
    gm = play(duel(b_state={"stunned": True}))
    gm.press("Del")
    gm.roll(9)
    assert [f.id for f in gm.session.battle.figures] == ["B"] and not gm["B"].stunned
    gm.press("Ctrl+Z")
    assert gm.session.battle.turn == "A"


def test_a_new_side_is_named_once_and_then_offered(gm):
    gm.click(gm.view.header.side)
    gm.choose("New side…")
    gm.type("Cats & dogs")
    gm.press("Return", "]")
    gm.click(gm.view.header.side)
    assert gm.entries == ["Party", "Foes", "Bystanders", "Cats && dogs", "New side…"]
    gm.choose("Cats && dogs")
    assert [f.side for f in gm.session.battle.figures] == ["Cats & dogs", "Cats & dogs", "foes"]


def test_a_built_in_side_typed_in_russian_is_that_side(russian, window):
    gm = Hands(window)
    gm.panel.open_page("side")
    gm.type("враги")
    gm.press("Return")
    assert gm["A"].side == "foes"


def test_renaming_numbers_a_group_and_wants_a_name(gm):
    gm.session.select(["C", "B"])
    gm.press("F2", "Backspace", "Return")
    assert gm.panel.page.answer.text() == "Type a name."
    gm.type("Orc")
    gm.press("Return")
    assert [f.name for f in gm.session.battle.figures] == ["A", "Orc 1", "Orc 2"]
    assert gm.panel.page is None and gm.session.battle.turn == "A"


def test_keys_on_a_page_never_reach_the_battle(gm):
    gm.press("C", "Del", "Backspace", "Return")
    assert gm.panel.page is None
    gm.press("W", "Tab", "Del", "Esc")
    assert gm.panel.page is None and gm.window.view.hasFocus()
    assert not gm.session.document.is_modified


def test_a_page_reopens_a_closed_panel_and_leaves_with_its_figures(gm):
    gm.window.dock("figure").close()
    gm.press("W")
    assert gm.panel.page.damage.hasFocus()
    gm.session.select([])
    assert gm.panel.page is None


def test_conditions_are_switched_for_the_whole_selection(gm):
    gm.session.select(["B", "C"])
    gm.press("C")
    page = gm.panel.page
    for name in ("stunned", "surprised", "sitting", "sitting", "blinded"):
        gm.click(page.switches[name])
    gm.fill(page.shock, "3")
    gm.press("Return")
    for key in "BC":
        assert (gm[key].stunned, gm[key].surprised, gm[key].posture, gm[key].shock) == (
            True,
            True,
            "sitting",
            3,
        )
    assert [n for n, s in page.switches.items() if s.isChecked()] == [
        "stunned",
        "surprised",
        "sitting",
        "blinded",
    ]
    gm.click(page.switches["blinded"])
    assert gm["B"].effects == gm["C"].effects == () and not gm["A"].stunned


def test_a_limb_is_crippled_for_some_turns(gm):
    gm.press("C")
    gm.fill(gm.panel.page.duration, "6")
    gm.click(gm.panel.page.limbs)
    gm.choose("weapon arm")
    gm.press("Esc")
    assert "crippled: weapon arm, 6 turns" in gm.chips and len(gm.session.battle.dropped) == 1


def test_the_battle_menu_sets_a_condition(gm):
    gm.open_menu("battle")
    gm.choose("Set a condition", "Dead")
    assert gm["A"].dead and gm.window.action("figure.lying").isChecked()


def test_a_ready_effect_is_a_few_letters_and_burns_each_turn(gm):
    gm.press("]", "X")
    gm.type("bur")
    gm.press("Return")
    assert gm["B"].effects[0].injury == Dice(1, -1) and "Burning" in gm.chips
    gm.press("N")
    gm.roll(4)
    assert gm["B"].lost == 3


def test_a_new_effect_changes_the_numbers_is_remembered_and_can_be_changed(gm):
    gm.press("X")
    page = gm.panel.page
    gm.type("Hasted twice")
    assert page.bonuses["move"].value() == 0
    for field, text in ((page.duration, "2"), (page.bonuses["move"], "-2"), (page.bonuses["dr"], "+3")):
        gm.fill(field, text)
    gm.press("Return")
    assert (gm.view.scores.move_left.reading.value, gm.view.scores.dr.reading.value) == ("3", "5")
    assert offered()[0] == gm["A"].effects[0]
    gm.click(gm.chips["Hasted twice, 2 turns"])
    gm.fill(page.duration, "5")
    gm.press("Return")
    assert list(gm.chips) == ["Hasted twice, 5 turns"] and gm["A"].effects[0].dr == 3


def test_damaged_recent_effects_are_passed_over():
    RECENT.set([5, {"name": "Curse", "attack": "much"}, {"name": "Hex", "attack": -1}])
    assert [effect.name for effect in offered()][:2] == ["Hex", "Burning"]


def test_a_group_rolls_a_skill_with_real_dice(play):
    sneak = figure("B", [3, 6], "party", twin(skills={"Stealth": 13}))
    gm = play(battle(figure("A", [2, 6]), sneak))
    gm.press("Ctrl+A", "D")
    gm.type("stea")
    gm.fill(gm.panel.page.modifier, "-2")
    assert gm.panel.page.answer.text() == "A: 2 by default · 2%\nB: 11 · 62%"
    gm.press("Return")
    assert gm.session.called_rolls
    gm.roll(9, 9)
    assert gm.log == ["A: rolls against Stealth −2", "B: rolls against Stealth −2"]
    assert details(gm.session.document.log[1]) == ["9 vs 11: success by 2"]


def test_a_secret_roll_shows_the_players_nothing(gm):
    gm.click(gm.view.scores.attributes["ht"])
    gm.click(gm.panel.page.secret)
    gm.press("Return")
    assert gm.card.flow.pending and gm.session.called_rolls == ()
    gm.press("Return", "Return")
    (event,) = gm.session.document.log
    assert gm.log == ["A: rolls against HT"] and event.secret and event.seen is None


def test_an_unknown_skill_is_not_rolled_at_a_default(gm):
    gm.press("D")
    gm.type("Juggling")
    gm.press("Return")
    assert gm.panel.page.answer.text() == "No such skill is known: “Juggling”"
    assert gm.card.flow.pending is None


def test_russian_names_and_dice_are_understood(russian, window):
    gm = Hands(window)
    gm.press("D")
    gm.type("воля")
    gm.press("Return")
    gm.roll(9)
    gm.press("W")
    gm.type("1к+2 реж")
    gm.press("Return")
    gm.roll(4)
    assert gm.session.document.log[0].headline.skill == "Will" and gm["A"].lost == 6


def test_a_quick_contest_is_against_the_nearest_foe_at_first(gm):
    gm.press("K")
    page = gm.panel.page
    gm.type("ST")
    gm.fill(page.second.skill.lineEdit(), "HT")
    assert page.answer.text() == "A: 12 · wins 36%\nB: 13 · wins 55%"
    gm.press("Return")
    gm.roll(8, 12)
    assert details(gm.session.document.log[0])[-1] == "A wins by 3"


def test_a_falling_rock_strikes_a_random_location(gm):
    gm.press("W")
    page = gm.panel.page
    gm.type("2d")
    assert page.answer.text() == "2d cr\nA: DR 2, injury 0…10"
    gm.press("Tab", "Down")
    gm.fill(page.cause, "Rock")
    gm.press("Return")
    gm.roll(8, 2, 9, 10)
    assert gm.log == ["A: Rock — a hit, weapon arm, injury 7"]
    assert gm["A"].crippled == {"weapon_arm"} and gm["A"].stunned


def test_plain_damage_needs_no_dice_and_may_pass_armor(gm):
    gm.press("W")
    gm.type("3")
    gm.press("Return", "W")
    assert gm["A"].lost == 1
    gm.click(gm.panel.page.ignores_dr)
    gm.press("Return")
    assert gm["A"].lost == 4


def test_bad_damage_is_named_and_kept_for_mending(gm):
    gm.press("W")
    for typed, fault in (
        ("lots", "“lots” is not damage"),
        ("sw+1 cut", "no thrust or swing"),
        ("999d", "100"),
    ):
        gm.fill(gm.panel.page.damage, typed)
        gm.press("Return")
        assert fault in gm.panel.page.answer.text() and gm.panel.page.damage.text() == typed
    assert not gm.session.document.is_modified


def test_healing_by_dice_by_a_number_and_fully(play):
    gm = play(duel(a_state={"hp": 4, "fatigue": 4}))
    gm.press("L")
    gm.type("1d-2")
    assert gm.panel.page.answer.text() == "A: HP 4 → 4…8"
    gm.press("Return")
    gm.roll(5)
    gm.press("L")
    gm.type("4")
    gm.press("Return", "L")
    assert gm.session.battle.hp(gm["A"]) == 11
    gm.click(gm.panel.page.fully)
    assert (gm["A"].lost, gm["A"].fatigue) == (0, 0)
    gm.press("L", "Return")
    assert gm.panel.page.answer.text() == "Nobody here has a wound that can be healed."


def test_the_end_of_a_fight(play):
    figures = (
        figure("A", [2, 6], "party", twin(SWORD), hp=5, stunned=True, shock=4),
        figure("B", [3, 6], "foes", hp=-20, dead=True),
        figure("C", [5, 6], "foes", hp=3, status="surrendered"),
    )
    gm = play(battle(*figures, dropped=[{"weapon": AXE, "hex": [9, 9], "owner": "B"}]))
    gm.click(gm.view.weapons.rows[0].drop)
    gm.open_menu("battle")
    gm.choose("End the fight")
    page = gm.panel.page
    assert gm.session.battle.setup and not gm["A"].stunned and not gm["A"].shock
    listed = [(key, line.hp.text(), line.box.isChecked()) for key, line in page.rows.items()]
    assert listed == [("A", "5/13", True), ("C", "3/13", False), ("B", "−20/13", False)]
    gm.click(page.rows["C"].box)
    gm.fill(page.amount, "1d")
    gm.press("Return")
    gm.roll(6, 2)
    assert [line.hp.text() for line in page.rows.values()] == ["11/13", "5/13", "−20/13"]
    gm.click(page.gather)
    assert [face.title for face in page.weapons] == ["Axe · B"] and not page.gather.isVisible()
    gm.click(page.weapons[0])
    gm.choose("A")
    assert [weapon.name for weapon in gm["A"].character.weapons] == ["Broadsword", "Axe"]
    gm.click(page.go)
    assert gm.panel.page is None


def test_the_end_is_offered_when_the_last_foe_is_out(gm):
    for name in ("B", "C"):
        assert gm.window.notices.offer() is None
        gm.session.select([name])
        gm.window.action("figure.surrendered").trigger()
    assert gm.window.notices.texts() == ["Nobody is left to fight."]
    gm.press("Ctrl+Z")
    assert gm.window.notices.offer() is None
    gm.session.document.redo()
    gm.click(gm.window.notices.offer().buttons[0])
    assert gm.session.battle.setup and gm.window.notices.offer() is None


def test_undoing_the_end_of_a_fight_closes_its_page(gm):
    gm.window.action("fight.end").trigger()
    assert gm.panel.page.nobody.isVisible()
    gm.press("Ctrl+Z")
    assert gm.panel.page is None and gm.session.selection == ("A",)


def test_the_list_of_wounds_gives_way_to_a_clicked_figure(gm):
    gm.window.action("fight.end").trigger()
    Mouse(gm.window.view).click("B")
    assert gm.view.header.name.text() == "B"


def test_a_right_click_offers_the_pages_without_a_submenu(window):
    menu = window.show_context(ContextSpot("A"), QPoint())
    assert window.action("figure.damage") in menu.actions()
    assert window.action("figure.damage") not in window.commands.menus["battle"].actions()
    menu.close()


def test_a_right_click_on_a_foe_fits_a_low_screen_in_one_column(gm, monkeypatch):
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(0, 0, 1366, 728))
    Mouse(gm.window.view).click("B", RIGHT)
    menu = gm.menu
    boxes = [box for box in map(menu.actionGeometry, menu.actions()) if box.isValid()]
    assert menu.height() <= 728 and len({box.left() for box in boxes}) == 1
    assert gm.window.action("figure.hide") in menu.actions()
    count = len(gm.session.battle.figures)
    gm.choose("More", "Duplicate")
    assert len(gm.session.battle.figures) == count + 1
