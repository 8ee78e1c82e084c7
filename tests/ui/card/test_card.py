"""The attack card in the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox

from hexbattle.rules.odds import odds
from hexbattle.text import set_language
from hexbattle.text.wording import percent
from hexbattle.ui.session import CalledRoll
from tests.support.battles import AXE, BOW, KNIFE, SWORD, battle, duel, figure, twin, weapon
from tests.support.card import CardUser, click
from tests.support.fights import judged
from tests.support.looks import clipped, nameless

PLATE = [{"pd": 4, "dr": 9, "covers": ["torso"]}]


@pytest.fixture
def play(open_window):
    def start(state=None, target="B"):
        gm = CardUser(open_window(state))
        if target:
            gm.aim_at(target)
        return gm

    return start


def test_an_ordinary_attack_takes_three_clicks_and_a_fourth_ends_the_turn(play):
    gm = play(duel(twin(skill=16), twin(armor=[]), b_state={"surprised": True}, damage="fixed"), None)
    gm.session.document.dice.seed(3)
    gm.aim_at("B")
    gm.next()
    assert not gm.session.document.log
    gm.next()
    assert (gm.hp("B"), gm.figure("B").shock, gm.figure("B").stunned) == (3, 10, True)
    assert gm.card.next.text() == "End turn"


def test_a_whole_turn_from_the_keyboard(play):
    gm = play(target=None)
    gm.window.view.setFocus()
    gm.press("T", "9", "Tab", "1", "5", "Tab", "1", "Return")
    assert "HP 13 → 10" in gm.card.story.text()
    gm.press("Return", "Return")
    assert (gm.hp("B"), gm.session.battle.current.name, gm.session.selection) == (10, "B", ("B",))


def test_the_card_shows_the_exact_odds_part_by_part(play):
    state = duel(twin(KNIFE, skill=17))
    form = play(state).card.form
    chances = odds(judged(state))
    assert [n.text() for n in form.odds.numbers.values[:2]] == ["65%", percent(chances.to_wound)]
    brain = form.outline.parts["brain"]
    assert (brain.penalty, brain.dr, brain.chance) == (-7, 2, odds(judged(state, at="brain")).to_wound)


def test_fixed_damage_shows_its_three_values_or_that_it_cannot_penetrate(play):
    text = play(duel(damage="fixed")).card.form.odds.damage.text()
    assert text == "1d+3 cut, average 7, against DR 2, cut ×1.5: injury 7 (graze 1, full 10)"
    assert "cannot penetrate" in play(duel(b=twin(armor=PLATE), damage="fixed")).card.form.odds.damage.text()


@pytest.mark.parametrize("total", [2, 19])
def test_dice_that_cannot_be_are_refused(play, total):
    gm = play()
    gm.type_dice(attack=total)
    gm.next()
    assert f"never {total}" in gm.card.warning.text()
    assert not gm.card.flow.pending.answers


def test_a_click_on_the_body_aims_an_all_out_attack_that_cripples(play):
    gm = play(duel(b=twin(AXE)))
    outline = gm.card.form.outline
    click(outline, outline.shape_center("weapon_arm").toPoint())
    gm.chip("skill")
    assert gm.card.form.scores.skill_total.text() == "= 16"
    gm.type_dice(attack=12, defense=14, damage=6)
    gm.next()
    gm.next()
    assert gm.figure("B").crippled == {"weapon_arm"}
    assert [(lying.weapon.name, lying.hex) for lying in gm.session.battle.dropped] == [("Axe", (3, 6))]


def test_a_called_four_reads_out_the_critical_table(play):
    gm = play(duel(a_state={"own_dice": True}))
    gm.press("4", "Return")
    assert gm.card.dice.keys() == ["attack", "critical", "damage"]
    gm.press("1", "5", "Return")
    assert "critical table 15: the victim drops a weapon" in gm.card.story.text()


def test_the_card_waits_for_a_players_own_dice_and_calls_the_number(play):
    gm = play(duel(b_state={"own_dice": True}))
    gm.type_dice(attack=9)
    gm.press("Return", "Return", "Return")
    assert gm.card.flow.step == "wait"
    assert gm.session.called_rolls == (CalledRoll("B", "parry", 9),)
    gm.pick(gm.card.form.scores.defense, "Dodge")
    gm.type_dice(defense=7)
    gm.next()
    assert "dodged" in gm.card.story.text()
    assert gm.session.called_rolls == ()


def test_with_fixed_damage_attack_and_defense_go_in_together(play):
    gm = play(duel(damage="fixed"))
    assert gm.card.dice.keys() == ["attack", "defense"]
    assert [roll.key for roll in gm.session.called_rolls] == ["attack", "parry"]
    gm.type_dice(attack=15, defense=10)
    gm.next()
    assert "a nick, ¼: 1 cut, stopped by DR 2" in gm.card.story.text()


def test_any_roll_and_the_injury_can_be_changed_before_apply(play):
    gm = play()
    gm.type_dice(attack=9, defense=15, damage=1)
    gm.next()
    gm.type_dice(damage=2)
    gm.next()
    assert (gm.hp("B"), gm.card.next.text()) == (13, "Apply")
    assert "HP 13 → 9" in gm.card.story.text()
    gm.type_dice(injury=1)
    gm.next()
    gm.next()
    assert gm.hp("B") == 12


def test_back_takes_one_step_and_escape_leaves_nothing(play):
    gm = play()
    before = gm.session.battle
    gm.type_dice(attack=9, defense=15, damage=1)
    gm.next()
    click(gm.card.back)
    assert gm.card.flow.pending.question.slot.key == "damage"
    gm.press("Backspace")
    assert gm.card.flow.pending.question.slot.key == "defense"
    gm.press("Escape")
    assert (gm.session.target, gm.session.battle) == (None, before)


def test_a_refusal_says_why_and_can_be_overruled(play):
    gm = play(duel(twin(KNIFE), yards=2))
    assert (gm.card.warning.text(), gm.card.next.text()) == ("2 yd away; reach C,1", "Move up")
    click(gm.card.anyway)
    gm.type_dice(attack=9, defense=15, damage=4)
    gm.next()
    gm.next()
    assert gm.hp("B") == 9


def test_an_unready_weapon_is_readied_from_the_card(play):
    gm = play(duel(twin(SWORD, KNIFE)))
    gm.pick(gm.card.form.mode, "Large knife")
    assert gm.card.next.text() == "Draw: Large knife"
    gm.next()
    assert [held.name for held in gm.figure("A").held] == ["Large knife"]


def test_an_archer_aims_shoots_and_reloads_with_one_key(play):
    gm = play(duel(twin(BOW, skill=15), yards=10))
    assert "snap shot" in gm.card.form.scores.skill_reasons.text() + gm.card.form.scores.skill.text()
    click(gm.card.form.aim)
    gm.press("N", "N", "T")
    assert gm.card.form.scores.skill_total.text() == "= 13"
    gm.press("1", "6", "Return", "Return", "N", "N")
    for _ in range(2):
        gm.press("R")
        assert gm.figure("A").maneuver == "ready"
        gm.press("N", "N")
    gm.press("R")
    assert (gm.session.target, gm.card.flow.step) == ("B", "apply")


def test_two_blows_have_their_own_choices_and_dice(play):
    gm = play()
    gm.chip("double")
    click(gm.card.form.which_blow.button(1))
    assert gm.card.form.scores.defense.currentText() == "Dodge 5 + PD 2"
    gm.click_part("near_leg")
    gm.type_dice(attack=9, defense=5)
    gm.next()
    gm.type_dice(blow=1, attack=9)
    gm.next()
    gm.next()
    assert [event.headline.at for event in gm.session.document.log] == ["torso", "near_leg"]


def test_modifiers_can_be_changed_and_saved_as_presets(play):
    gm = play(duel(map={"light": -3}))
    scores = gm.card.form.scores
    gm.fill(scores.free["skill"], "-1")
    gm.fill(scores.free["defense"], "2")
    assert (scores.skill_total.text(), scores.defense_total.text()) == ("= 10", "= 11")
    click(scores.more["skill"])
    popup = QApplication.activePopupWidget()
    gm.fill(popup.boxes["light"], "0")
    gm.fill(popup.preset_name, "Mud & <rain>")
    gm.fill(popup.preset_value, "-2")
    click(popup.save_preset)
    assert (scores.skill_total.text(), clipped(popup), nameless(popup)) == ("= 11", [], [])
    popup.close()

    click(gm.card.close_button)
    gm.aim_at("B")
    click(scores.more["skill"])
    popup = QApplication.activePopupWidget()
    QTest.keyClick(popup.findChild(QCheckBox), Qt.Key.Key_Space)
    assert (scores.skill_total.text(), scores.skill_reasons.isVisible()) == ("= 9", True)
    assert "Mud & <rain>" in scores.skill_reasons.text()
    popup.close()


def test_an_other_attack_takes_typed_skill_damage_and_range(play):
    gm = play(duel(yards=5, damage="fixed"))
    other = gm.card.form.other
    gm.pick(gm.card.form.mode, "Other attack")
    gm.fill(other.name, "Fireball")
    gm.fill(other.skill, 15)
    click(other.kind.button("range"))
    gm.fill(other.damage, "2d fire")
    assert ("is not damage" in other.fault.text(), gm.card.next.isEnabled()) == (True, False)
    gm.fill(other.damage, "2d burn")
    gm.type_dice(attack=13, defense=15)
    gm.next()
    gm.next()
    assert (gm.hp("B"), gm.session.document.log[0].headline.weapon) == (8, "Fireball")


def test_damage_that_a_sheet_does_not_give_is_asked_for(play):
    gm = play(duel(twin(weapon("Touch", None)), damage="fixed"))
    assert "damage is not known" in gm.card.warning.text()
    gm.fill(gm.card.form.other.damage, "1d tox")
    gm.type_dice(attack=9, defense=15)
    gm.next()
    gm.next()
    assert gm.hp("B") == 11


def test_the_best_option_is_one_click_away(play, qtbot):
    gm = play(duel(twin(skill=18), twin(armor=PLATE)))
    gm.press("O")
    ranking = gm.card.ranking
    qtbot.waitUntil(lambda: not ranking.is_working, timeout=30_000)
    means = [option.rolled.injury for option in ranking.shown]
    assert means == sorted(means, reverse=True)
    click(ranking.table.viewport(), ranking.table.visualItemRect(ranking.table.topLevelItem(0)).center())
    assert (gm.card.flow.draft.orders.first.at, gm.card.form.isVisible()) == ("brain", True)


def test_each_ht_roll_is_asked_for_as_the_turn_begins(play):
    gm = play(duel(b_state={"hp": -1, "stunned": True, "own_dice": True}), None)
    gm.next()
    assert gm.card.dice.keys() == ["consciousness"]
    gm.press("9", "Return")
    assert gm.card.dice.keys() == ["consciousness", "stun"]
    gm.press("9", "Return", "Return")
    assert (gm.session.battle.current.name, gm.figure("B").stunned) == ("B", False)
    gm.press("N", "N", "1", "5", "Return", "Return")
    assert (gm.session.battle.current.name, gm.figure("B").unconscious) == ("A", True)


def test_a_roll_set_up_before_an_undo_cannot_be_applied_after_it(play):
    gm = play(duel(a_state={"stunned": True}), None)
    gm.next()
    gm.next()
    assert gm.card.flow.pending
    gm.press("Z", modifier=Qt.KeyboardModifier.ControlModifier)
    assert gm.card.flow.pending is None


def test_the_rules_can_be_switched_under_an_open_card(play):
    gm = play()
    gm.press("R", modifier=Qt.KeyboardModifier.ControlModifier)
    popup = QApplication.activePopupWidget()
    click(popup.switches.controls["edition"].button("4e"))
    click(popup.switches.controls["damage"].button("fixed"))
    assert (clipped(popup), nameless(popup)) == ([], [])
    assert ("neck" in gm.card.form.outline.parts, gm.card.dice.keys()) == (True, ["attack", "defense"])
    QTest.keyClick(popup.switches.controls["hit_locations"], Qt.Key.Key_Space)
    popup.close()
    assert not gm.card.form.outline.isVisible()
    assert gm.session.battle.rules.model_dump(exclude_defaults=True) == {
        "edition": "4e",
        "damage": "fixed",
        "hit_locations": False,
    }


def test_the_nearest_foes_are_listed_between_attacks(play):
    foes = figure("Far", [9, 6], "foes"), figure("Near", [3, 6], "foes")
    gm = play(battle(figure("A", [2, 6]), *foes), None)
    attacks = [line for line in gm.card.listing.shown if line.action.key == "attack"]
    assert [(line.title, line.odds, line.reason) for line in attacks] == [
        ("Attack Near", "lands 57%", ""),
        ("Attack Far", "", "7 yd away; reach 1"),
    ]
    gm.choose_action("Attack Near")
    assert gm.session.target == "Near"


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("edition", ["3e", "4e"])
def test_a_busy_card_fits_a_small_screen(play, language, edition):
    set_language(language)
    victim = twin(shield="small", traits=["combat_reflexes"])
    state = duel(twin(BOW), victim, yards=7, map={"light": -1}, edition=edition, damage="fixed")
    gm = play(state)
    assert (clipped(gm.card), nameless(gm.card)) == ([], [])
    assert gm.card.scroll_area.verticalScrollBar().maximum() == 0
