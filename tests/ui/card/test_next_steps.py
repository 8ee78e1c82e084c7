"""The card loses no typed die, and has a next step wherever the GM might be stuck."""

import pytest

from hexbattle.battle.fight import roster
from hexbattle.text.events import headline
from tests.support.battles import BOW, battle, duel, figure, twin
from tests.support.card import CardUser


@pytest.fixture
def play(open_window):
    def start(state=None):
        gm = CardUser(open_window(state))
        gm.session.document.dice.seed(3)
        gm.window.view.setFocus()
        return gm

    return start


def typed(gm):
    answers = gm.card.flow.pending.answers
    return {slot.key: answer.total for slot, answer in answers.items() if answer.is_typed}


def test_tab_goes_to_a_roll_that_the_typed_dice_call_for(play):
    gm = play(duel(b=twin(armor=[]), damage="fixed"))
    gm.press("T", "9", "Tab", "1", "5", "Tab", "8", "Return")
    assert typed(gm) == {"attack": 9, "defense": 15, "knockdown": 8}


def test_a_defense_typed_after_a_miss_does_not_replace_the_attack(play):
    gm = play(duel(damage="fixed"))
    gm.press("T", "1", "6", "Tab", "9")
    assert typed(gm) == {"attack": 16}
    assert gm.card.dice.field("attack").text() == "16"


def test_digits_replace_the_first_roll_that_the_program_made(play):
    gm = play()
    gm.press("T", "1", "8", "Return", "1", "0", "Return")
    assert typed(gm) == {"attack": 18, "fumble": 10}
    assert not gm.session.document.log


def test_dice_typed_after_a_repeat_replace_the_rolled_ones(play):
    gm = play()
    gm.press("R", "1", "6", "Return")
    assert typed(gm) == {"attack": 16}


@pytest.mark.parametrize("key", ["R", "T"])
def test_an_archer_shoots_at_the_foe_it_aimed_at(play, key):
    archer = figure("A", [2, 6], "party", twin(BOW), aim={"target": "Far", "amount": 1})
    gm = play(battle(archer, figure("Near", [5, 6], "foes"), figure("Far", [2, 14], "foes")))
    gm.press(key)
    assert gm.session.target == "Far"


def test_a_hopeless_shot_offers_to_aim_and_the_card_tells_of_it(play):
    gm = play(duel(twin(BOW, skill=11), yards=20))
    gm.press("T")
    assert gm.card.next.text() == "Aim"
    gm.next()
    assert gm.figure("A").aim.target == "B"
    assert "Aim" in gm.card.story.text()


def test_a_foe_out_of_reach_is_one_click_away_around_an_ally(play):
    line = (figure("A", [2, 6]), figure("Ally", [4, 6]), figure("B", [5, 6], "foes"))
    gm = play(battle(*line))
    gm.aim_at("B")
    assert gm.card.next.text() == "Move up"
    gm.next()
    assert (gm.figure("A").hex.distance(gm.figure("B").hex), gm.figure("A").moved) == (1, 3)
    assert gm.card.flow.step == "roll"
    assert gm.card.dice.field("attack").hasFocus()


def test_repeat_moves_up_and_leaves_the_dice_to_be_rolled(play):
    gm = play(duel(yards=4))
    gm.press("R")
    assert (gm.figure("A").moved, gm.card.flow.step) == (3, "roll")


def test_a_foe_beyond_this_turn_is_not_walked_to_unasked(play):
    gm = play(duel(yards=7))
    gm.press("R")
    assert (gm.figure("A").moved, gm.card.flow.step) == (0, "refused")
    assert gm.card.next.text() == "Advance on the foe"


def test_a_roll_between_turns_says_whose_it_is(play):
    gm = play(duel(b_state={"stunned": True}))
    gm.press("N")
    assert gm.card.story.text() == "B\nHT to end stun: 13 or less"


def test_a_long_name_leaves_the_target_in_the_title(play):
    gm = play(battle(figure("Haut-Cornet Louis d'Antares the Younger", [2, 6]), figure("B", [3, 6], "foes")))
    gm.press("T")
    assert gm.card.title.text().endswith("→ B") and not gm.card.title.is_elided()


def test_an_empty_map_leads_to_the_library_and_the_fight_back_to_the_card(play):
    gm = play(battle(setup=True))
    gm.next()
    assert gm.window.dock("library").is_in_front
    gm.window.use_tool("prop")
    gm.session.commit(roster.add(gm.session.battle, duel().figures))
    assert gm.window.view.tool.id == "play"
    gm.window.action("turn.end").trigger()
    assert gm.window.dock("card").is_in_front


def test_the_log_says_how_many_advance(play):
    gm = play(battle(figure("A", [2, 6]), figure("Ally", [2, 8]), figure("B", [22, 6], "foes")))
    gm.press("S", "A")
    assert headline(gm.session.document.log[0]) == "2 figures: advance for 1 turn"


def test_the_target_key_starts_on_the_nearest_foe_who_is_not_behind_a_wall(play):
    figures = (
        figure("A", [2, 6], "party", twin(BOW)),
        figure("Near", [5, 6], "foes"),
        figure("Far", [-1, 12], "foes"),
    )
    gm = play(battle(*figures, map={"walls": [{"from": [6.5, 3], "to": [6.5, 7]}]}))
    gm.press("T")
    assert gm.session.target == "Far"
    gm.press("T")
    assert gm.session.target == "Near"


@pytest.mark.parametrize("attack", ["9", "16"])
def test_a_miss_with_both_dice_typed_takes_as_many_enters_as_a_hit(play, attack):
    gm = play(duel(twin(skill=12), damage="fixed"))
    gm.press("T", *attack, "Tab", "5", "Return")
    assert (gm.card.next.text(), len(gm.session.document.log)) == ("Apply", 0)
    gm.press("Return", "Return")
    assert gm.session.battle.current.name == "B"


def test_repeat_leaves_a_roll_between_turns_on_the_card(play):
    gm = play(duel(b_state={"stunned": True}))
    gm.press("N", "R")
    assert gm.card.dice.keys() == ["stun"]


def test_the_card_says_when_no_foe_is_left(play):
    gm = play(duel(b_state={"status": "fled"}))
    assert gm.card.hint.text() == "A has no foe left in the fight."


def test_the_stunned_are_not_told_to_attack(play):
    gm = play(duel(a_state={"stunned": True}))
    assert gm.card.hint.text() == "A is stunned and must Do Nothing"
    assert gm.window.status_line.hint.text() == "A is stunned and must Do Nothing · N ends the turn"


def test_on_a_tall_card_the_result_follows_the_scores(open_window):
    gm = CardUser(open_window(size=(1920, 1080)))
    gm.aim_at("B")
    gm.type_dice(attack=16)
    gm.next()
    assert gm.card.story.y() < gm.card.form.sizeHint().height() + 20
