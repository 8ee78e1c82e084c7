"""A rolled or typed result, and each choice on the card, is kept until the GM applies or discards it."""

import os

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from hexbattle.battle.events import Change
from hexbattle.battle.fight import checks, health, readying, roster
from hexbattle.messages import Msg
from hexbattle.rules.dice import Dice
from hexbattle.storage.battles import Saved, save_battle
from hexbattle.ui.app import LANGUAGE, speak_chosen_language
from hexbattle.ui.launcher import Launcher
from tests.support.battles import KNIFE, SWORD, battle, duel, figure, twin, weapon
from tests.support.card import CardUser, click
from tests.support.clumsy import Clumsy, at_the_table
from tests.support.dialogs import press
from tests.support.promises.results import ResultsStay

CTRL = Qt.KeyboardModifier.ControlModifier


def trio():
    return battle(figure("A", [2, 6]), figure("B", [3, 6], "foes"), figure("C", [1, 6], "foes"))


def hit(gm):
    """A blow of 4 on B, waiting for Apply."""
    gm.aim_at("B")
    gm.type_dice(attack=9, defense=15, damage=2)
    gm.next()
    assert "HP 13 → 9" in gm.card.story.text()


def write_a_note(gm, name="A"):
    state = gm.session.battle
    gm.session.commit(Change(Msg("Edit"), state.with_figures(gm.figure(name).but(notes="Owes a horse"))))


def test_ending_the_turn_applies_the_result_first(table):
    gm = table()
    hit(gm)
    gm.press("N")
    assert (gm.hp("B"), gm.session.battle.current.name) == (9, "B")


def test_ending_the_turn_takes_the_dice_that_are_still_in_the_field(table):
    gm = table()
    gm.press("T", "9", "Tab", "1", "5", "Tab", "2", "N")
    assert (gm.hp("B"), gm.session.battle.current.name) == (9, "B")


def test_the_turn_does_not_end_over_half_a_roll(table):
    gm = table(duel(b_state={"own_dice": True}))
    gm.press("T", "9", "Return", "N")
    assert (gm.session.battle.current.name, gm.card.dice.field("attack").text()) == ("A", "9")
    assert "not finished" in gm.card.warning.text()


def test_ending_the_turn_over_the_rolls_between_turns_ends_only_one(table):
    gm = table(duel(b_state={"stunned": True}))
    gm.press("N", "9", "Return", "N")
    assert (gm.session.battle.current.name, gm.figure("B").stunned) == ("B", False)


def test_a_click_on_another_foe_sets_the_result_aside_and_a_click_back_finds_it(table):
    gm = table(trio())
    hit(gm)
    gm.aim_at("C")
    assert "A → B" in gm.card.aside.text.text()
    gm.aim_at("B")
    gm.next()
    assert (gm.hp("B"), gm.card.aside.isVisible()) == (9, False)


@pytest.mark.parametrize("leave", ["escape", "undo", "another roll", "maneuver"])
def test_whatever_takes_the_card_away_offers_the_result_back(table, leave):
    gm = table(trio())
    gm.press("N", "N", "N")
    hit(gm)
    if leave == "escape":
        gm.press("Escape")
    elif leave == "undo":
        gm.press("Z", modifier=CTRL)
        gm.press("Y", modifier=CTRL)
    elif leave == "another roll":
        gm.session.roll("Climb", lambda state, dice: checks.roll_against(state, ["A"], "DX", 0, dice))
    else:
        gm.window.action("maneuver.wait").trigger()
    assert gm.hp("B") == 13
    click(gm.card.aside.bring_back)
    gm.next()
    assert gm.hp("B") == 9


def test_another_roll_outlasts_a_change_of_the_battle(table):
    gm = table(duel(b_state={"hp": 5}))
    gm.session.roll("Salve", lambda state, dice: health.heal(state, ["B"], Dice(1), dice))
    gm.press("3", "Return")
    write_a_note(gm)
    gm.next()
    assert (gm.hp("B"), gm.figure("A").notes) == (8, "Owes a horse")


def test_a_result_on_a_removed_figure_waits_for_the_undo(table):
    gm = table(trio())
    hit(gm)
    gm.session.roll("Remove", lambda state, dice: roster.remove(state, ["B"], dice))
    click(gm.card.aside.bring_back)
    assert gm.window.notices.texts()[-1] == "B is no longer in the battle."
    gm.press("Z", modifier=CTRL)
    click(gm.card.aside.bring_back)
    gm.next()
    assert gm.hp("B") == 9


def test_a_result_comes_back_with_its_battle_after_another_was_opened(table, tmp_path):
    save_battle(tmp_path / "other.hexbattle", Saved(trio()))
    gm = table()
    hit(gm)
    gm.window.open_path(tmp_path / "other.hexbattle")
    gm.aim_at("B")
    assert not gm.card.flow.pending.answers
    click(gm.card.aside.bring_back)
    gm.next()
    assert (gm.hp("B"), len(gm.session.battle.figures), gm.session.document.path) == (9, 2, None)


def test_discard_is_the_way_to_drop_a_result(table):
    gm = table()
    hit(gm)
    click(gm.card.close_button)
    assert not gm.card.aside.isVisible()
    hit(gm)
    gm.press("Escape")
    click(gm.card.aside.discard)
    gm.aim_at("B")
    assert (gm.card.flow.pending.answers, gm.hp("B")) == ({}, 13)


def test_quitting_over_a_result_asks(table, modals):
    gm = table()
    hit(gm)
    modals.expect(press("Cancel"))
    gm.window.close()
    assert gm.window.isVisible()


def test_a_typed_injury_outlasts_a_note(table):
    gm = table()
    hit(gm)
    gm.type_dice(injury=1)
    gm.next()
    write_a_note(gm)
    gm.next()
    assert gm.hp("B") == 12


def test_a_typed_injury_outlasts_a_later_roll(table):
    gm = table(duel(b_state={"own_dice": True}))
    hit(gm)
    gm.type_dice(injury=8)
    gm.next()
    gm.type_dice(knockdown=8)
    gm.next()
    gm.next()
    assert gm.hp("B") == 5


def test_the_second_blow_keeps_its_part(table):
    gm = table()
    gm.aim_at("B")
    gm.chip("double")
    click(gm.card.form.which_blow.button(1))
    gm.click_part("near_leg")
    write_a_note(gm)
    assert (gm.card.flow.draft.blow(index=1).at, gm.card.form.which_blow.value()) == ("near_leg", 1)


def test_typed_damage_outlasts_a_note(table):
    gm = table(duel(twin(weapon("Touch", None)), damage="fixed"))
    gm.aim_at("B")
    gm.fill(gm.card.form.other.damage, "1d tox")
    write_a_note(gm)
    assert gm.card.flow.step == "roll"


def test_the_card_says_which_choices_it_could_not_keep(table):
    gm = table(duel(twin(SWORD, KNIFE), edition="4e"))
    gm.aim_at("B")
    gm.click_part("neck")
    gm.pick(gm.card.form.mode, "Broadsword")
    state = gm.session.battle
    gm.session.commit(Change(Msg("Edit"), state.but(rules=state.rules.but(edition="3e"))))
    assert "can no longer be aimed at" in gm.card.warning.text()
    gm.session.commit(readying.drop(gm.session.battle, "A", gm.figure("A").held[0]))
    assert "Broadsword" in gm.card.warning.text()


@pytest.fixture
def launcher(qtbot, tmp_path):
    save_battle(tmp_path / "trio.hexbattle", Saved(trio()))
    launcher = Launcher(tmp_path / "trio.hexbattle")
    qtbot.waitSignal(launcher.window.started).wait()
    launcher.window.activateWindow()
    QApplication.processEvents()
    yield launcher
    launcher.dispose()
    LANGUAGE.set("")
    speak_chosen_language()


def test_the_card_and_what_is_set_aside_outlast_a_change_of_language(launcher, qtbot):
    old = launcher.window
    gm = CardUser(old)
    gm.session.aim_at("C")
    gm.type_dice(attack=16)
    gm.next()
    hit(gm)
    gm.type_dice(injury=1)
    LANGUAGE.set("ru")
    qtbot.waitUntil(lambda: launcher.window is not old)
    gm = CardUser(launcher.window)
    assert (gm.session.target, gm.card.dice.field("injury").text()) == ("B", "1")
    gm.next()
    assert (gm.hp("B"), "A → C" in gm.card.aside.text.text()) == (12, True)


@pytest.mark.parametrize("seed", range(2))
def test_a_clumsy_gm_who_leaves_dice_on_the_card_loses_none(qtbot, tmp_path, seed, modals):
    modals.finish()  # The random GM answers dialogs itself.

    def roll(gm):
        for name in ("tool.play", "attack.target", "attack.repeat", "attack.repeat"):
            gm.command(name)

    save_battle(tmp_path / "trio.hexbattle", Saved(trio()))
    with at_the_table(tmp_path / "trio.hexbattle", tmp_path, seed, [ResultsStay]) as gm:
        gm.moves |= {
            roll: 30,
            Clumsy.work: 15,
            Clumsy.key: 25,
            Clumsy.change_language: 1,
            Clumsy.open_file: 1,
        }
        at_risk = 0
        for _ in range(int(os.environ.get("HEXBATTLE_STEPS", "50"))):
            gm.step()
            at_risk += len(gm.promises[0].held)
        assert at_risk > 5
