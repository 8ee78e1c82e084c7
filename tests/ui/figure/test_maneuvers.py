"""Every maneuver but the attacks, by key, button and right click."""

import pytest

from tests.support.battles import AXE, BOW, KNIFE, SWORD, battle, duel, figure, twin, weapon
from tests.support.mouse import RIGHT, Mouse

UNLOADED = {"gear": [{"weapon": "w1", "held": True, "fired": 1}]}
UNREADY = {"gear": [{"weapon": "w1", "held": True, "readies": 1}]}
PIKE = weapon("Pike", "thr+3 imp", "1,2*")


def archery(**state):
    foes = figure("Far", [12, 6], "foes"), figure("Near", [6, 6], "foes")
    return battle(figure("A", [2, 6], "party", twin(BOW), **state), *foes)


def test_the_plain_maneuvers_have_a_key_and_a_button(play):
    gm = play()
    keys = {"move": 1, "all_out_defense": 2, "wait": 6, "concentrate": 7, "do_nothing": 0}
    for maneuver, digit in keys.items():
        gm.press(f"Alt+{digit}")
        assert (gm["A"].maneuver, gm["A"].has_acted) == (maneuver, True)
        assert [key for key, face in gm.view.bar.buttons.items() if face.isChecked()] == [maneuver]
        gm.press("Ctrl+Z")
        gm.click(gm.view.bar.buttons[maneuver])
        assert gm["A"].maneuver == maneuver
        gm.press("Ctrl+Z")


def test_a_refusal_says_why_and_can_be_overruled(play):
    gm = play(duel(a_state={"stunned": True}))
    gm.click(gm.view.bar.buttons["wait"])
    assert gm.refusal == "A is stunned and must Do Nothing"
    assert gm["A"].maneuver is None and not gm.view.bar.buttons["wait"].isChecked()
    gm.overrule()
    gm.press("Return")
    assert gm["A"].maneuver == "wait"


def test_fourth_edition_asks_which_all_out_defense(play):
    gm = play(duel(edition="4e"))
    assert gm.view.bar.next.property("primary")
    gm.press("Alt+2")
    assert not gm["A"].has_acted
    assert not gm.view.bar.next.property("primary")  # The card has the one gold button.
    gm.click_on_card("Parry +2")
    gm.press("Return")
    assert "All-Out Defense, parry +2" in gm.chips
    assert gm.view.scores.defenses["parry"].reading.value == "12"


def test_evaluate_is_fourth_editions(play):
    gm = play(duel())
    assert not gm.view.bar.buttons["evaluate"].isVisible()
    gm.press("Alt+9")
    assert gm.refusal == "These rules have no Evaluate maneuver"
    gm = play(duel(edition="4e"))
    gm.click(gm.view.bar.buttons["evaluate"])
    assert "Evaluate: B, 1 turn" in gm.chips


def test_an_archer_reloads_with_one_click_a_turn(play):
    gm = play(duel(twin(BOW), yards=9, a_state=UNLOADED))
    step = gm.view.bar.next
    for left in ("1 turn to load", "loaded"):
        assert step.title == "Reload: Bow"
        gm.click(step)
        assert (gm.view.weapons.rows[0].state.text(), step.title) == (left, "End turn")
        gm.click(step)
        gm.press("N")
    assert step.title == "Attack B"
    gm.click(step)
    assert gm.session.engagement == ("A", "B")


@pytest.mark.parametrize(
    ("fight", "title"),
    [
        (duel(twin(AXE), a_state=UNREADY), "Make ready: Axe"),
        (duel(a_state={"gear": []}), "Draw: Broadsword"),
        (duel(twin(PIKE), yards=2), "Change to reach 2: Pike"),
        (duel(a_state={"stunned": True}), "Do Nothing"),
        (duel(a_state={"posture": "lying"}), "Kneel"),
        (duel(a_state={"posture": "kneeling"}), "Stand up"),
        (duel(yards=9), "Advance on the foe"),
        (duel(b_state={"status": "fled"}), "End the fight"),
    ],
)
def test_the_next_step_is_one_click(play, fight, title):
    gm = play(fight)
    assert gm.view.bar.next.title == title
    gm.click(gm.view.bar.next)
    assert len(gm.log) == 1 and gm.session.battle != fight


def test_out_of_turn_the_next_step_leads_back_unless_the_figure_waits(play):
    gm = play(duel())
    gm.press("Alt+6", "N", "[")
    assert (gm.session.selection, gm.view.bar.next.title) == (("A",), "Attack B")
    gm.click(gm.chips["Wait"].cross)
    assert gm.view.bar.next.title == "Back to B"
    gm.click(gm.view.bar.next)
    assert gm.session.selection == ("B",)


def test_the_ready_key_does_what_is_pressing_and_otherwise_asks(play):
    gm = play(duel(twin(AXE, KNIFE), a_state=UNREADY))
    gm.press("Alt+3")
    assert gm.log == ["A: readies: Axe"]
    gm.press("N", "N", "Alt+3")
    draws = ["Draw: Large knife", "Draw with the off hand: Large knife"]
    assert gm.entries == [*draws, "Stow: Axe", "Drop: Axe"]
    gm.choose(draws[1])
    assert [line.name.text() for line in gm.view.weapons.rows] == ["Axe", "Large knife"]
    assert gm.view.weapons.rows[1].state.text() == "reach C,1 · off hand"


def test_with_nothing_to_ready_it_says_so(play):
    gm = play(duel({"st": 10, "ht": 20}))
    gm.click(gm.view.bar.buttons["ready"])
    assert "A has nothing to ready." in gm.window.notices.texts()


def test_a_weapon_on_the_ground_is_picked_up_by_right_click(play):
    ground = [{"weapon": AXE, "hex": [2, 7]}]
    gm = play(battle(figure("A", [2, 6]), figure("B", [5, 6], "foes"), dropped=ground))
    Mouse(gm.window.view).click((2, 7), RIGHT)
    gm.choose("Pick up: Axe")
    assert [held.name for held in gm["A"].held] == ["Axe"] and not gm.session.battle.dropped


def test_the_battle_menu_lists_the_weapon_choices(play):
    gm = play()
    gm.open_menu("battle")
    gm.choose("Weapon", "Stow: Broadsword")
    assert gm["A"].held == ()


def test_aim_asks_for_a_foe_nearest_first_and_then_stays_on_it(play):
    gm = play(archery())
    gm.press("Alt+4")
    assert gm.entries == ["Near, 4 yd", "Far, 10 yd"]
    gm.choose("Far, 10 yd")
    gm.press("N", "N", "N", "Alt+4")
    assert "Aim: Far, 2 turns" in gm.chips


def test_aim_takes_the_cards_target_before_the_habit_and_frees_enter(play):
    gm = play(archery(habit={"target": "Far", "weapon": "w1", "mode": 0}))
    gm.press("Alt+4")
    assert gm["A"].aim.target == "Far"
    gm.press("Ctrl+Z")
    Mouse(gm.window.view).click("Near")
    gm.press("Alt+4")
    assert gm["A"].aim.target == "Near" and gm.session.engagement is None
    gm.press("Return")
    assert gm.session.battle.turn != "A"


def test_a_right_click_on_a_foe_offers_the_current_figures_aim(play):
    gm = play(archery())
    Mouse(gm.window.view).click("Far", RIGHT)
    gm.choose("A: Aim at Far")
    assert gm["A"].aim.target == "Far" and gm.session.selection == ("A",)


def test_a_feint_takes_real_dice(play):
    gm = play()
    gm.press("Alt+5")
    assert not gm["A"].has_acted
    gm.roll(8, 12)
    assert "Feint: B, −4" in gm.chips


def test_a_feint_out_of_reach_is_refused_before_any_dice(play):
    gm = play(duel(twin(SWORD), yards=3))
    gm.press("Alt+5")
    assert (gm.refusal, gm.card.flow.step) == ("3 yd away; reach 1", "refused")
    gm.overrule()
    gm.roll(10, 16)
    assert gm["A"].feint.amount == 4


def test_standing_up_from_lying_is_refused_and_can_be_overruled(play):
    gm = play(duel(a_state={"posture": "lying"}))
    gm.press("Alt+8")
    assert gm.entries == ["Stand up", "Kneel", "Sit down"]
    gm.choose("Stand up")
    assert gm["A"].posture == "lying"
    gm.overrule()
    gm.press("Return")
    assert (gm["A"].posture, gm["A"].maneuver) == ("standing", "change_posture")


def test_a_bystander_is_not_told_that_its_foes_are_gone(play):
    gm = play(battle(figure("A", [2, 6]), figure("B", [5, 6], "foes"), figure("C", [8, 6], "bystanders")))
    Mouse(gm.window.view).click("C", RIGHT)
    gm.choose("Maneuver", "Aim")
    assert "C is a bystander, and has no foes." in gm.window.notices.texts()
